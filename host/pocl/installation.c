#include "installation.h"

#include "config.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

static const char *const names[] = {
    [POCL_LIBRARY] = "libpocl.so.2",   [POCL_HEADERS] = "pocl-headers",
    [POCL_BUILTINS] = "pocl-builtins", [CLANG] = "clang",
    [CLANG_HEADERS] = "clang-headers", [LLVM_LINK] = "llvm-link",
    [LLVM_SPIRV] = "llvm-spirv",       [LINKER] = "ld"};
static const char *paths[COUNT(names)];

static const char *absolute(const char *path) {
  const char *start = folder;
  for (; starts_with(path, "../"); path += strlen("../"))
    start = parent_folder(start);
  return *path == '/' ? path : format("%s/%s", start, path);
}

static struct bytes read_paths(void) { return read_file(format("%s/paths.txt", folder)); }

static void find_paths(void) {
  struct list lines = split(read_paths().data, "\n");
  for (size_t i = 0; i < lines.count; i++) {
    for (size_t j = 0; j < COUNT(names); j++) {
      if (starts_with(lines.items[i], format("%s ", names[j]))) {
        const char *path = absolute(lines.items[i] + strlen(names[j]) + 1);
        paths[j] = keep(path, strlen(path));
      }
    }
  }
}

const char *path_of(enum outside what) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, find_paths);
  return paths[what] ? paths[what] : "";
}

const char *kernel_library(const struct target *target) {
  const char *builtins = path_of(POCL_BUILTINS);
  return *builtins ? format("%s/kernel-" POCL_TRIPLE "-%s.bc", builtins, target->name) : NULL;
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
  if (!ours || !read_paths().data) {
    fail("%s. Build or install demicl again.", last_error());
    return NULL;
  }
  APPEND(&lines, folder, ours);
  bool is_whole = describe_file(&lines, path_of(POCL_LIBRARY));
  // Without Clang, binaries still load.
  describe_file(&lines, path_of(CLANG));
  for (const struct target *each = targets; is_whole && each->name && kernel_library(each); each++)
    is_whole = describe_file(&lines, kernel_library(each));
  return is_whole ? join(lines, "\n") : NULL;
}
