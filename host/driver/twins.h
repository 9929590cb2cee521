// A kernel of a program whose devices were built apart. Each executable then has a kernel of that
// name. The application holds the first, and the others are its twins.
#ifndef DEMICL_TWINS_H
#define DEMICL_TWINS_H

#include <CL/cl.h>

// The application's kernel is the first of these, and NULL follows the last.
void join_twins(const cl_kernel *kernels);
// NULL if it has none. NULL follows the last.
const cl_kernel *twins_of(cl_kernel kernel);
// They last as long as the application holds a reference to the kernel.
void retain_twins(cl_kernel kernel);
void release_twins(cl_kernel kernel);
// The kernel itself, or the twin that was built for the device.
cl_kernel twin_for(cl_kernel kernel, cl_device_id device);

#endif
