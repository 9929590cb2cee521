// The kernels of our programs.
#ifndef DEMICL_KERNELS_H
#define DEMICL_KERNELS_H

#include "program.h"

// Those that the application may make. The caller holds the program's lock.
struct list kernel_names(cl_program program);

#endif
