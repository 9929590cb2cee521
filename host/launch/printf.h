// OpenCL C's printf, by the C library's.
#ifndef DEMICL_PRINTF_H
#define DEMICL_PRINTF_H

#include "compiler/facts.h"

// Each call is one write to standard output. Returns 0, or -1 if the format does not fit the
// arguments.
int print_for_kernel(const char *format, const struct printed *arguments, uint64_t count);

#endif
