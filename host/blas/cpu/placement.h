// Keeps a stock pocl's threads on separate cores.
#ifndef DEMICL_PLACEMENT_H
#define DEMICL_PLACEMENT_H

#include <CL/cl.h>

// It does not wait, and is only for speed, so a failure is not reported.
void place_threads(cl_context context, cl_device_id device);

#endif
