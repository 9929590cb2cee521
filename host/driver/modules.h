// A program as our compiler has linked it, and the machine code that its kernels get as they are
// used.
#ifndef DEMICL_MODULES_H
#define DEMICL_MODULES_H

#include "build/back_end.h"
#include "launch/code.h"

#include <pthread.h>

// It only ever goes down this list.
enum progress { COLD, FORESEEN, NEEDED, COMPILING_NOW, READY, FAILED };

// Of one kernel, for one variant. It lasts as long as the module.
struct compilation {
  struct compilation *next;
  struct routine *routine;
  struct variant variant;
  _Atomic enum progress progress;
  // It ends once the compilation is ready or has failed.
  cl_event done;
  struct machine_code code;
  // In nanoseconds: what launches that could have used it have taken.
  _Atomic uint64_t heat;
  // What a work-item took lately, or 0.
  _Atomic uint64_t picoseconds;
  // compilations.c
  struct compilation *next_wanted;
  // profile.c
  struct tally *tally;
};

struct routine {
  struct module *module;
  const struct kernel_facts *facts;
  struct compilation *_Atomic compilations;
};

struct module {
  _Atomic cl_uint references;
  // Its name and variant are not set.
  struct kernel_source source;
  // The block of the program's variables, or NULL.
  char *variables;
  struct routine routines[];
};

// NULL on failure.
struct module *new_module(struct code code, struct list *log);
void release_module(struct module *module);

static inline const struct program_facts *facts_of(const struct module *module) {
  return (const struct program_facts *)module->source.program.data;
}

// For a field whose name ends in _at.
static inline const void *at(const struct module *module, uint64_t offset) {
  return module->source.program.data + offset;
}

// NULL if there is none.
struct routine *find_routine(struct module *module, const char *name);

// compilations.c: adds it if it is new, unless the routine has `most` already. It then gives NULL.
struct compilation *find_compilation(struct routine *routine, const struct variant *variant,
                                     size_t most);
// `urgency` is FORESEEN or NEEDED. It returns at once.
void request(struct compilation *compilation, enum progress urgency);
struct kernel_source source_of(const struct compilation *compilation);

#endif
