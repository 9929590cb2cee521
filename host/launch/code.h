// A kernel's machine code, loaded into this process.
#ifndef DEMICL_CODE_H
#define DEMICL_CODE_H

#include "compiler/facts.h"
#include "support/text.h"

struct machine_code {
  entry_point *entry;
  struct code_facts facts;
  void *library;
  size_t size;
  // Of the file in memory that it came from, or -1.
  int descriptor;
};

// `content` is the compiler's output. If `path` is a file that starts with it, that is loaded,
// since profilers can then read it. With `is_debugged`, a debugger can read it in any case.
bool load_code(struct bytes content, const char *path, bool is_debugged, struct machine_code *code);
void unload_code(const struct machine_code *code);

#endif
