#include "cpus.h"

#include "support/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

cpu_set_t allowed_cpus(void) {
  cpu_set_t cpus;
  // The machine has more than a set holds.
  if (sched_getaffinity(getpid(), sizeof cpus, &cpus) != 0)
    memset(&cpus, 0xff, sizeof cpus);
  return cpus;
}

static long long number_in(const char *folder, const char *file, size_t index) {
  struct list words = split(read_file(format("%s/%s", folder, file)).data, " \n");
  return index < words.count ? strtoll(words.items[index], NULL, 10) : 0;
}

static unsigned least(unsigned a, unsigned b) { return a && (!b || a < b) ? a : b; }

unsigned quota_under(const char *root, const char *group) {
  unsigned cpus = 0;
  for (char *path = format("%s/", group), *end; (end = strrchr(path, '/'));) {
    *end = '\0';
    const char *folder = format("%s%s", root, path);
    // Version 2 has the first file, and version 1 the other two.
    long long quota = number_in(folder, "cpu.max", 0) + number_in(folder, "cpu.cfs_quota_us", 0),
              period = number_in(folder, "cpu.max", 1) + number_in(folder, "cpu.cfs_period_us", 0);
    if (quota > 0 && period > 0)
      cpus = least(cpus, (unsigned)((quota + period - 1) / period));
  }
  return cpus;
}

unsigned usable_cpus(void) {
  arena_mark mark = mark_arena();
  cpu_set_t set = allowed_cpus();
  unsigned cpus = (unsigned)CPU_COUNT(&set);
  // A line is a number, the controllers and a path, with colons between. Version 2 names none.
  struct list lines = split(read_file("/proc/self/cgroup").data, "\n");
  for (size_t i = 0; i < lines.count; i++) {
    char *names = strchr(format("%s", lines.items[i]), ':'),
         *path = names ? strchr(++names, ':') : NULL;
    if (!path)
      continue;
    *path++ = '\0';
    if (!*names || contains(split(names, ","), "cpu"))
      cpus = least(cpus, quota_under(format("/sys/fs/cgroup/%s", names), path));
  }
  release_arena(mark);
  return cpus;
}
