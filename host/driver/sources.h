// From a program's source and its embedded headers to IR.
#ifndef DEMICL_SOURCES_H
#define DEMICL_SOURCES_H

#include "build/options.h"
#include "program.h"

struct headers {
  cl_uint count;
  const cl_program *programs;
  const char **names;
};

struct bytes compile_with_headers(struct bytes source, struct headers headers,
                                  struct options options, struct list *log);

#endif
