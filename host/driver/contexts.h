// The devices of a context.
#ifndef DEMICL_CONTEXTS_H
#define DEMICL_CONTEXTS_H

#include "build/executable.h"

// Those that the application gave it. None if the context is not valid.
struct device_list context_devices(cl_context context);
// Those that pocl keeps, where a parent may stand for its sub-devices.
struct device_list pocls_devices(cl_context context);
bool has_our_device(struct device_list devices);
// The device itself if it is among them, or else one with the same root. NULL if there is none.
cl_device_id nearest_among(struct device_list devices, cl_device_id device);

#endif
