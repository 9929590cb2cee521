#include "installation.h"

#include "config.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const struct target targets[] = {POCL_TARGETS, {0}};

static char folder[PATH_MAX];

// At load time, while a relative path still means what it meant to the loader.
__attribute__((constructor)) static void find_folder(void) {
  Dl_info self;
  bool is_driver = dladdr(folder, &self) && realpath(self.dli_fname, folder) &&
                   strcmp(base_name(folder), DRIVER_NAME) == 0;
  if (is_driver) {
    *strrchr(folder, '/') = '\0';
  } else if (realpath("/proc/self/exe", folder)) {
    *strrchr(folder, '/') = '\0';
    char *bin = strrchr(folder, '/');
    if (bin && (size_t)(bin - folder) + sizeof "/lib/demicl" <= sizeof folder)
      memcpy(bin, "/lib/demicl", sizeof "/lib/demicl");
  }
}

const char *private_folder(void) { return folder; }

// Inside pocl, POCL_PREFIX is empty, and pocl's files are found from ours.
static const char *root(void) {
  return DEMICL_INSIDE_POCL ? parent_folder(parent_folder(folder)) : "";
}

const char *pocl_library(void) {
  return format("%s" POCL_PREFIX "/" POCL_LIBDIR "/libpocl.so.2", root());
}

const char *pocl_data(const char *name) {
  return format("%s" POCL_PREFIX "/share/pocl/%s", root(), name);
}

const struct target *target_named(const char *name) {
  for (const struct target *each = targets; name && each->name; each++)
    if (strcmp(each->name, name) == 0)
      return each;
  return NULL;
}

// Two variants can be for one CPU. pocl then takes the one that it was told to, or the later.
// A pocl that is not for distribution falls back on the variant that it was built with.
const struct target *target_for_cpu(const char *cpu) {
  const struct target *asked = target_named(variable("POCL_KERNELLIB_NAME")), *found = NULL;
  // Debian's 3.1 generates the code of its variant for x86-64 as if for this one.
  cpu = strcmp(cpu, "athlon64") == 0 ? "x86-64" : cpu;
  for (const struct target *each = targets; each->name; each++)
    if (strcmp(each->cpu, cpu) == 0 && (!found || found != asked))
      found = each;
  return found || POCL_IS_FOR_DISTRIBUTION ? found : targets;
}

const char *kernel_library_name(const struct target *target) {
  return format("kernel-" POCL_TRIPLE "-%s.bc", target->name);
}

bool pocl_has(const char *fact) { return contains(split(POCL_FACTS, " "), fact); }

static bool describe_file(struct list *lines, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return fail("pocl is missing: there is no %s. Install pocl " POCL_VERSION
                " again, or rebuild demicl against the pocl that you have.",
                path);
  APPEND(lines, format("%jd %jd.%09ld %s", (intmax_t)status.st_size, (intmax_t)status.st_mtime,
                       status.st_mtim.tv_nsec, path));
  return true;
}

const char *describe_installation(void) {
  struct list lines = {0};
  const char *ours = read_file(format("%s/library.sha256", folder)).data;
  if (!ours) {
    fail("%s. Build or install demicl again.", last_error());
    return NULL;
  }
  APPEND(&lines, folder, ours);
  bool is_whole = describe_file(&lines, pocl_library());
  // Without Clang, binaries still load.
  describe_file(&lines, CLANG);
  for (const struct target *each = targets; is_whole && each->name; each++)
    is_whole = describe_file(&lines, pocl_data(kernel_library_name(each)));
  return is_whole ? join(lines, "\n") : NULL;
}
