#include "archive.h"

#include "modules.h"

#include <ar.h>
#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

static struct bytes member_at(struct bytes file, size_t offset, const char *path) {
  struct ar_hdr header;
  if (!begins_with(file, ARMAG) || offset + sizeof header > file.size)
    die("%s is not a whole archive", path);
  memcpy(&header, file.data + offset, sizeof header);
  size_t size = strtoul(format("%.*s", (int)sizeof header.ar_size, header.ar_size), NULL, 10);
  if (offset + sizeof header + size > file.size)
    die("%s is not a whole archive", path);
  return (struct bytes){file.data + offset + sizeof header, size};
}

static size_t word_at(struct bytes index, size_t position, const char *path) {
  uint32_t word;
  if ((position + 1) * sizeof word > index.size)
    die("%s has no index", path);
  memcpy(&word, index.data + position * sizeof word, sizeof word);
  return ntohl(word);
}

// The first member is a count, the offset of each symbol's member, and then their names.
struct archive open_archive(const char *path) {
  struct bytes file = map_library(path), index = member_at(file, SARMAG, path);
  size_t count = word_at(index, 0, path);
  word_at(index, count, path);
  struct symbol *symbols = allocate((count + 1) * sizeof *symbols);
  struct archive archive = {.symbols = symbols};
  const char *name = index.data + (count + 1) * sizeof(uint32_t), *end = index.data + index.size;
  for (size_t i = 0; i < count; i++) {
    size_t offset = word_at(index, i + 1, path);
    if (!i || offset != word_at(index, i, path)) {
      archive.members = grow(archive.members, archive.count, sizeof *archive.members);
      archive.members[archive.count++] = member_at(file, offset, path);
    }
    symbols[i] = (struct symbol){name, archive.count - 1};
    name = memchr(name, '\0', (size_t)(end - name));
    if (!name++)
      die("%s has no index", path);
  }
  return archive;
}

const struct symbol *find_symbol(const struct archive *archive, const char *name) {
  for (const struct symbol *each = archive->symbols; each->name; each++)
    if (strcmp(each->name, name) == 0)
      return each;
  return NULL;
}
