#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

const char *variable(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

const char *absolute_path(const char *path) {
  if (path[0] == '/')
    return path;
  char current[PATH_MAX];
  if (!getcwd(current, sizeof current))
    fail("cannot tell the current folder: %s", strerror(errno));
  return format("%s/%s", current, path);
}

const char *base_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *parent_folder(const char *path) { return dirname(format("%s", path)); }

const char *program_folder(void) {
  char *path = allocate(PATH_MAX);
  if (!realpath("/proc/self/exe", path))
    fail("cannot tell where this command is installed: %s", strerror(errno));
  return parent_folder(path);
}

bool exists(const char *path) { return access(path, F_OK) == 0; }

bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

struct list list_folder(const char *path) {
  struct list names = {0};
  struct dirent **entries = NULL;
  int count = scandir(path, &entries, NULL, alphasort);
  for (int i = 0; i < count; i++) {
    if (entries[i]->d_name[0] != '.')
      APPEND(&names, format("%s", entries[i]->d_name));
    free(entries[i]);
  }
  free(entries);
  return names;
}

struct list find_files(const char *folder, const char *suffix) {
  struct list found = {0}, pending = {0};
  APPEND(&pending, folder);
  for (size_t next = 0; next < pending.count; next++) {
    const char *path = pending.items[next];
    struct list names = list_folder(path);
    for (size_t i = 0; i < names.count; i++)
      APPEND(&pending, format("%s/%s", path, names.items[i]));
    if (ends_with(path, suffix) && !is_folder(path))
      APPEND(&found, path);
  }
  return found;
}

char *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file)
    return NULL;
  struct stat status;
  char *content = NULL;
  if (fstat(fileno(file), &status) == 0) {
    content = allocate((size_t)status.st_size + 1);
    size_t length = fread(content, 1, (size_t)status.st_size, file);
    if (size)
      *size = length;
    if (ferror(file))
      content = NULL;
  }
  int error = errno;
  fclose(file);
  errno = error;
  return content;
}

void write_file(const char *path, const void *content, size_t size) {
  FILE *file = fopen(path, "wb");
  if (!file || fwrite(content, 1, size, file) != size || fclose(file) != 0)
    fail("cannot write %s: %s", path, strerror(errno));
}

bool make_folders(const char *path) {
  char *partial = format("%s/", path);
  for (char *slash = partial; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    if (!is_folder(partial) && mkdir(partial, 0700) != 0 && errno != EEXIST)
      return false;
    *slash = '/';
  }
  return true;
}

void make_link(const char *target, const char *path) {
  if (symlink(target, path) != 0)
    fail("cannot link %s to %s: %s", path, target, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
  (void)status, (void)type, (void)walk;
  remove(path);
  return 0;
}

void remove_tree(const char *path) { nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }

int lock_file(const char *path) {
  int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0)
    fail("cannot write %s: %s", path, strerror(errno));
  flock(descriptor, LOCK_EX);
  return descriptor;
}

#define SCRATCH_PREFIX "demicl-scratch-"

static void remove_abandoned_scratch_folders(const char *parent) {
  enum { DAY = 24 * 60 * 60 };
  struct list names = list_folder(parent);
  for (size_t i = 0; i < names.count; i++) {
    const char *path = format("%s/%s", parent, names.items[i]);
    struct stat status;
    if (starts_with(names.items[i], SCRATCH_PREFIX) && lstat(path, &status) == 0 &&
        status.st_mtime < time(NULL) - DAY)
      remove_tree(path);
  }
}

static struct list scratch_folders;

static void remove_scratch_folders(void) {
  for (size_t i = 0; i < scratch_folders.count; i++)
    remove_tree(scratch_folders.items[i]);
}

const char *make_scratch_folder(const char *parent) {
  remove_abandoned_scratch_folders(parent);
  char *path = format("%s/" SCRATCH_PREFIX "XXXXXX", parent);
  if (!mkdtemp(path))
    fail("cannot make a folder in %s: %s", parent, strerror(errno));
  if (scratch_folders.count == 0)
    atexit(remove_scratch_folders);
  APPEND(&scratch_folders, path);
  return path;
}
