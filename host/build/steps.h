// The cache around each step of a build.
#ifndef DEMICL_STEPS_H
#define DEMICL_STEPS_H

#include "support/text.h"

// Our group in the kernel cache.
const char *program_cache(void);

// Where the result of a step is kept. `key` has all that the result depends on, apart from the
// installation. NULL if the cache is switched off.
const char *step_path(struct list key);
// No data if it is not there whole. What the step said is appended to `log`.
struct bytes recall_step(const char *path, struct list *log);
// The file starts with `result`. A result with no data is not kept.
void remember_step(const char *path, struct bytes result, struct list messages);

#endif
