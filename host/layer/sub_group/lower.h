// Runs host/sub_group's program. It is a process of its own, so that the application need not share
// an LLVM with it, and outlives a crash in it.
#ifndef DEMICL_LOWER_H
#define DEMICL_LOWER_H

#include "binaries.h"

#include <limits.h>

#define LOWER "lower"

enum outcome { LOWERED, NOT_NEEDED, FAILED };

// `result` is the new bitcode, or a line for the build log if it failed. The caller frees it.
enum outcome lower(struct bytes bitcode, struct bytes *result);

bool path_beside_layer(char path[static PATH_MAX], const char *name);

#endif
