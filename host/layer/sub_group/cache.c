#include "cache.h"

#include "lower.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// 64-bit FNV-1a.
static cache_key mix(cache_key key, const void *data, size_t size) {
  for (size_t i = 0; i < size; i++)
    key = (key ^ ((const unsigned char *)data)[i]) * 0x100000001b3;
  return key;
}

static cache_key mix_file(cache_key key, const char *name) {
  char path[PATH_MAX];
  struct stat status = {0};
  if (path_beside_layer(path, name))
    stat(path, &status);
  return mix(mix(key, &status.st_size, sizeof status.st_size), &status.st_mtim,
             sizeof status.st_mtim);
}

cache_key new_key(struct bytes content, const char *options) {
  cache_key key = mix_file(mix_file(0xcbf29ce484222325, LOWER), "functions.bc");
  return mix(mix(key, options, strlen(options) + 1), content.data, content.size);
}

bool is_cache_on(void) {
  const char *choice = getenv("POCL_KERNEL_CACHE"), *folder = getenv("POCL_CACHE_DIR");
  return folder && *folder && (!choice || *choice == '1');
}

static bool entry_path(char path[static PATH_MAX], cache_key key, const char *suffix) {
  return is_cache_on() && snprintf(path, PATH_MAX, "%s/sub-groups-%016" PRIx64 "%s",
                                   getenv("POCL_CACHE_DIR"), key, suffix) < PATH_MAX;
}

struct bytes read_cache(cache_key key) {
  char path[PATH_MAX];
  int file = entry_path(path, key, "") ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (file < 0)
    return (struct bytes){0};
  struct bytes content = read_descriptor(file);
  close(file);
  // pocl would crash on a damaged binary.
  uint64_t checksum = 0;
  if (content.size >= sizeof checksum) {
    content.size -= sizeof checksum;
    memcpy(&checksum, content.data + content.size, sizeof checksum);
  }
  if (checksum == mix(key, content.data, content.size))
    return content;
  free(content.data);
  return (struct bytes){0};
}

// The entry appears whole or not at all.
void write_cache(cache_key key, struct bytes content) {
  char path[PATH_MAX], draft[PATH_MAX];
  if (!entry_path(path, key, "") || !entry_path(draft, key, ".XXXXXX"))
    return;
  int file = mkostemp(draft, O_CLOEXEC);
  if (file < 0)
    return;
  uint64_t checksum = mix(key, content.data, content.size);
  bool is_written =
      write_descriptor(file, content) &&
      pwrite(file, &checksum, sizeof checksum, (off_t)content.size) == sizeof checksum;
  if (close(file) != 0 || !is_written || rename(draft, path) != 0)
    unlink(draft);
}
