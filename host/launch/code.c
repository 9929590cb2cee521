#include "code.h"

#include "items.h"
#include "printf.h"
#include "reports.h"
#include "scratch.h"
#include "support/error.h"
#include "support/files.h"
#include "support/process.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

static const struct host_calls host_calls = {print_for_kernel, cast_to_space, current_group,
                                             wait_at_barrier, report_fault};

// The loader takes two libraries with one path for the same, and descriptors are reused. So each
// path spells a serial number, in steps that lead nowhere. A debugger's /proc/self is its own.
static const char *unique_path(int descriptor) {
  static _Atomic unsigned serial;
  char self[PATH_MAX] = "self";
  const char *steps = "";
  for (unsigned bits = ++serial; bits; bits /= 2)
    steps = format("%s%s", steps, bits % 2 ? "./" : "/");
  ssize_t length = readlink("/proc/self", self, sizeof self - 1);
  return format("/proc/%.*s/fd/%s%d", (int)(length > 0 ? length : 4), self, steps, descriptor);
}

// For a cache that is full, gone, or on a file system that runs no code.
static void *open_in_memory(struct bytes content, bool is_debugged, int *descriptor) {
  int file = above(file_in_memory("demicl-kernel", content), STDERR_FILENO + 1);
  void *library = file >= 0 ? dlopen(unique_path(file), RTLD_NOW) : NULL;
  if (!library)
    fail("%s", file >= 0 ? dlerror() : strerror(errno));
  if (library && is_debugged)
    *descriptor = file;
  else if (file >= 0)
    close(file);
  return library;
}

// A file that could not be mended is still there.
static bool holds(const char *path, struct bytes content) {
  struct bytes found = path ? read_file(path) : (struct bytes){0};
  return found.data && found.size >= content.size &&
         memcmp(found.data, content.data, content.size) == 0;
}

bool load_code(struct bytes content, const char *path, bool is_debugged,
               struct machine_code *code) {
  *code = (struct machine_code){.size = content.size, .descriptor = -1};
  memcpy(&code->facts, content.data + content.size - sizeof code->facts, sizeof code->facts);
  code->library = holds(path, content) ? dlopen(path, RTLD_NOW) : NULL;
  if (!code->library)
    code->library = open_in_memory(content, is_debugged, &code->descriptor);
  if (!code->library)
    return false;
  // Another program may have the same library, and be running it.
  struct host_calls *calls = dlsym(code->library, HOST_CALLS);
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  if (calls && !calls->print)
    *calls = host_calls;
  pthread_mutex_unlock(&lock);
  *(void **)&code->entry = dlsym(code->library, ENTRY_POINT);
  return true;
}

void unload_code(const struct machine_code *code) {
  dlclose(code->library);
  if (code->descriptor >= 0)
    close(code->descriptor);
}
