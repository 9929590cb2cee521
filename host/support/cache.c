#include "cache.h"

#include "hash.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pwd.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// NULL if the user has no home.
static const char *chosen_folder(void) {
  if (variable("DEMICL_CACHE_DIR"))
    return variable("DEMICL_CACHE_DIR");
  // It is that pocl's only cache, so it goes where pocl's users are used to sending it.
  if (DEMICL_INSIDE_POCL && variable("POCL_CACHE_DIR"))
    return format("%s/demicl", variable("POCL_CACHE_DIR"));
  if (variable("XDG_CACHE_HOME"))
    return format("%s/demicl", variable("XDG_CACHE_HOME"));
  if (variable("HOME"))
    return format("%s/.cache/demicl", variable("HOME"));
  const struct passwd *user = getpwuid(getuid());
  return user ? format("%s/.cache/demicl", user->pw_dir) : NULL;
}

static const char *if_writable(const char *folder) {
  if (make_folders(folder) && access(format("%s/", folder), W_OK | X_OK) == 0)
    return folder;
  fail("cannot write to the cache folder %s: %s. Set DEMICL_CACHE_DIR to a writable folder.",
       folder, strerror(errno));
  return NULL;
}

const char *cache_folder(void) {
  const char *folder = chosen_folder();
  char current[PATH_MAX];
  if (!folder)
    fail("there is no home folder to keep a cache in. Set DEMICL_CACHE_DIR to a writable folder.");
  else if (folder[0] == '/')
    return if_writable(folder);
  else if (getcwd(current, sizeof current))
    return if_writable(format("%s/%s", current, folder));
  else
    fail("cannot tell the current folder: %s", strerror(errno));
  return NULL;
}

const char *cache_subfolder(const char *kind, const char *identity) {
  const char *cache = cache_folder();
  if (!cache)
    return NULL;
  const char *folder = format("%s/%s-%.16s", cache, kind, digest(text_bytes(identity)));
  touch(folder);
  return if_writable(folder);
}

// The descriptor stays open, and any exit releases its lock.
void hold_folder(const char *folder) {
  int first = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // An application that has closed a standard stream may later put another there.
  flock(fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), LOCK_SH);
  close(first);
}

struct bytes read_entry(const char *path) {
  touch(path);
  return unseal(read_file(path), digest);
}

void write_entry(const char *path, struct bytes content) {
  if (make_folders(parent_folder(path)))
    replace_file(path, seal(content, digest));
}
