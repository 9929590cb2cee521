// An archive of bitcode, as llvm-ar writes it in GNU's format.
#ifndef DEMICL_ARCHIVE_H
#define DEMICL_ARCHIVE_H

#include "ir.h"

struct symbol {
  const char *name;
  size_t member;
};

struct archive {
  // The last has no name.
  const struct symbol *symbols;
  struct bytes *members;
  size_t count;
};

// Reads only its index.
struct archive open_archive(const char *path);
// NULL if no member defines it.
const struct symbol *find_symbol(const struct archive *archive, const char *name);

#endif
