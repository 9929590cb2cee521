// Contexts are pocl's. Their devices decide what in them is ours.
#ifndef DEMICL_CONTEXTS_H
#define DEMICL_CONTEXTS_H

#include "pocl/instance.h"

struct device_list {
  const cl_device_id *items;
  cl_uint count;
};

// Of our devices. They are set with the first context.
extern struct device_limits {
  size_t group_items;
  cl_ulong local_bytes, global_bytes, allocation_bytes;
} device_limits;

// Those that the application gave it. None if the context is not valid.
struct device_list context_devices(cl_context context);
// Those that pocl keeps, where a parent may stand for its sub-devices.
struct device_list pocls_devices(cl_context context);
bool has_our_device(struct device_list devices);
// False too if the context is not valid.
bool has_only_our_devices(cl_context context);
// device.c: how many threads run a launch on it.
cl_uint compute_units(cl_device_id device);
// The device itself if it is among them, or else one with the same root. NULL if there is none.
cl_device_id nearest_among(struct device_list devices, cl_device_id device);

#endif
