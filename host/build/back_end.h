// The last two steps of a build, each by our compiler or from the cache. Each gives no data on
// failure, and appends what the compiler says to `log`.
#ifndef DEMICL_BACK_END_H
#define DEMICL_BACK_END_H

#include "compiler/facts.h"
#include "toolchain.h"

// From IR to a struct program_facts with all that it points to.
struct bytes link_program_ir(struct code code, struct list *log);

struct kernel_source {
  // What link_program_ir gave, and its digest.
  struct bytes program;
  const char *digest;
  // Of enum build_flag.
  unsigned flags;
  const char *name;
  struct variant variant;
};

// A shared library and its struct code_facts. `path` gets that of a file which should start with
// the same bytes, or NULL.
struct bytes make_machine_code(struct kernel_source source, const char **path, struct list *log);
bool has_cached_machine_code(struct kernel_source source);

#endif
