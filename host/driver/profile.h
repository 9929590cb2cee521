// Where the time of a process went, for DEMICL_PROFILE. The table is printed as it exits.
#ifndef DEMICL_PROFILE_H
#define DEMICL_PROFILE_H

#include "command.h"
#include "modules.h"

extern bool is_profiling;
// With the first context.
void start_profile(void);

// Each after the thing has ended. Times are those of nanoseconds().
void count_launch(struct compilation *compilation, const struct job *job);
enum transfer_kind { READING, WRITING, COPYING, FILLING };
void count_transfer(enum transfer_kind kind, const struct job *job, uint64_t bytes);
void count_compilation(struct compilation *compilation, uint64_t began);
void count_build(uint64_t began);

// trace.c: a file of the Trace Event Format. `name` must last for good.
enum track { KERNELS, TRANSFERS, BUILDS };
void open_trace(const char *path);
void trace(enum track track, const char *name, uint64_t began, uint64_t ended);
void flush_trace(void);

#endif
