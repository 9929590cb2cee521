// From a program's code to the one program of pocl's that serves some of its devices.
#ifndef DEMICL_EXECUTABLES_H
#define DEMICL_EXECUTABLES_H

#include "program.h"

// `code` is for those of the devices that are ours, and `options` for the others.
struct executable make_executable(cl_program program, struct device_list devices, struct code code,
                                  const char *options, struct list *log);

#endif
