// Keeps the cache within its limit.
#include "cache.h"

#include <ctype.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define DEFAULT_LIMIT "1G"
// Holds a bound on the size, so that few builds have to measure it.
#define ESTIMATE "demicl-size"
#define HEX_4 "[0-9a-f][0-9a-f][0-9a-f][0-9a-f]"

// A build may be reading a header there, so what is this fresh stays.
enum { BUSY_SECONDS = 60 };

struct entry {
  const char *path;
  uint64_t size;
  struct timespec used;
};

struct entries {
  struct entry *items;
  size_t count;
  uint64_t size;
};

bool cache_limit(uint64_t *limit) {
  static const char units[] = "KMGT";
  const char *text = variable("DEMICL_CACHE_SIZE") ? variable("DEMICL_CACHE_SIZE") : DEFAULT_LIMIT;
  char *end;
  *limit = strtoull(text, &end, 10);
  const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
  uint64_t scale = unit ? (uint64_t)1024 << 10 * (unit - units) : 1;
  if (!isdigit((unsigned char)*text) || end[unit != NULL] ||
      __builtin_mul_overflow(*limit, scale, limit))
    return fail("DEMICL_CACHE_SIZE is '%s', which is no size such as 500M or 2G.", text);
  return true;
}

static int compare_dates(struct timespec a, struct timespec b) {
  if (a.tv_sec != b.tv_sec)
    return a.tv_sec < b.tv_sec ? -1 : 1;
  return (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

static _Thread_local struct entry measured;

static int measure(const char *path, const struct stat *status, int type, struct FTW *walk) {
  (void)path, (void)walk;
  if (type == FTW_NS)
    return 0;
  measured.size += (uint64_t)status->st_blocks * 512;
  if (compare_dates(status->st_mtim, measured.used) > 0)
    measured.used = status->st_mtim;
  return 0;
}

static void add_entry(struct entries *entries, const char *path) {
  measured = (struct entry){.path = path};
  nftw(path, measure, 16, FTW_PHYS);
  entries->items = grow(entries->items, entries->count, sizeof measured);
  entries->items[entries->count++] = measured;
  entries->size += measured.size;
}

// The user may keep other things in the folder.
static bool is_ours(const char *name) {
  static const char pattern[] = "@(kernels|pocl|vendors)-" HEX_4 HEX_4 HEX_4 HEX_4;
  return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

static bool is_held(const char *folder) {
  int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
  bool held = descriptor >= 0 && flock(descriptor, LOCK_SH | LOCK_NB) == 0 &&
              flock(descriptor, LOCK_EX | LOCK_NB) != 0;
  close(descriptor);
  return held;
}

// `folders` gets those that only hold entries, each after the ones in it.
static struct entries find_entries(const char *cache, struct list *folders) {
  struct entries entries = {0};
  struct list names = list_folder(cache);
  for (size_t i = 0; i < names.count; i++) {
    const char *top = format("%s/%s", cache, names.items[i]);
    if (!is_ours(names.items[i]))
      continue;
    if (!starts_with(names.items[i], "kernels-")) {
      add_entry(&entries, top);
      continue;
    }
    struct list groups = list_folder(top);
    for (size_t j = 0; j < groups.count; j++) {
      const char *group = format("%s/%s", top, groups.items[j]);
      struct list members = list_folder(group);
      for (size_t k = 0; k < members.count; k++)
        add_entry(&entries, format("%s/%s", group, members.items[k]));
      if (is_folder(group))
        APPEND(folders, group);
      else
        add_entry(&entries, group);
    }
    APPEND(folders, top);
  }
  return entries;
}

uint64_t cache_size(const char *cache) { return find_entries(cache, &(struct list){0}).size; }

static int by_use(const void *a, const void *b) {
  return compare_dates(((const struct entry *)a)->used, ((const struct entry *)b)->used);
}

// Returns the size that is left. A running process needs its kernels' folder and groups to stay.
static uint64_t trim(const char *cache, uint64_t above, uint64_t down_to, time_t used_before) {
  struct list folders = {0};
  struct entries entries = find_entries(cache, &folders);
  if (!entries.count || entries.size < above)
    return entries.size;
  qsort(entries.items, entries.count, sizeof *entries.items, by_use);
  for (size_t i = 0; i < entries.count && (!down_to || entries.size > down_to); i++) {
    if (entries.items[i].used.tv_sec >= used_before || is_held(entries.items[i].path))
      continue;
    remove_tree(entries.items[i].path);
    entries.size -= entries.items[i].size;
  }
  for (size_t i = 0; i < folders.count; i++)
    if (!is_held(folders.items[i]) && !is_held(parent_folder(folders.items[i])))
      rmdir(folders.items[i]);
  return entries.size;
}

void charge_cache(const char *cache, uint64_t bytes) {
  uint64_t limit, size;
  int file = open(format("%s/" ESTIMATE, cache), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0)
    return;
  flock(file, LOCK_EX);
  if (cache_limit(&limit)) {
    bool is_known = pread(file, &size, sizeof size, 0) == sizeof size && size <= limit;
    // The gap between these shares is what keeps measuring rare in a full cache.
    if (!is_known || size + bytes > limit)
      size = trim(cache, limit / 10 * 9, limit / 10 * 8, time(NULL) - BUSY_SECONDS);
    size += bytes;
    if (pwrite(file, &size, sizeof size, 0) != sizeof size)
      unlink(format("%s/" ESTIMATE, cache));
  }
  // A process that was forked meanwhile would keep the lock.
  flock(file, LOCK_UN);
  close(file);
}

void clear_cache(const char *cache) {
  trim(cache, 0, 0, INT64_MAX);
  unlink(format("%s/" ESTIMATE, cache));
}
