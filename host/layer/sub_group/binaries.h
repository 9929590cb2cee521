// Programs as bytes.
#ifndef DEMICL_BINARIES_H
#define DEMICL_BINARIES_H

#include "layer.h"

// Empty when `data` is NULL. Otherwise it is on the heap, and a NUL follows it.
struct bytes {
  char *data;
  size_t size;
};

struct binaries {
  cl_uint count;
  cl_device_id *devices;
  struct bytes *items;
};

// These give an empty result on failure.
struct bytes copy_bytes(const void *data, size_t size);
struct bytes read_descriptor(int descriptor);
struct bytes program_info(cl_program program, cl_program_info what);
struct bytes build_log(cl_program program, cl_device_id device);
struct binaries new_binaries(cl_uint count, const cl_device_id *devices);
// Those of the devices that the program is built for.
struct binaries program_binaries(cl_program program);

void free_binaries(struct binaries *binaries);
bool write_descriptor(int descriptor, struct bytes bytes);

bool holds(struct bytes bytes, const char *text);
bool is_bitcode(struct bytes bytes);
// The bitcode within one of pocl's binaries, not copied. Empty if there is none.
struct bytes bitcode_within(struct bytes binary);

#endif
