// What our own objects share. Programs and kernels are ours in any context that has one of our
// devices, and queues and events in one that has no other.
#ifndef DEMICL_OBJECTS_H
#define DEMICL_OBJECTS_H

#include "pocl/instance.h"

// A loader calls through the table that an object starts with.
extern cl_icd_dispatch our_table;

enum object_kind { PROGRAM = 0xde31c1, KERNEL, QUEUE, EVENT, COMMAND_BUFFER };

struct object {
  const cl_icd_dispatch *table;
  enum object_kind kind;
  _Atomic cl_uint references;
};

#define NEW_OBJECT(kind)                                                                           \
  { &our_table, (kind), 1 }

// Of any object, ours or pocl's.
static inline const cl_icd_dispatch *table_of(const void *handle) {
  return *(const cl_icd_dispatch *const *)handle;
}

static inline bool is_a(enum object_kind kind, const void *handle) {
  return handle && table_of(handle) == &our_table && ((const struct object *)handle)->kind == kind;
}

// pocl's function of an extension, with the type of our own.
#define POCLS(ours, name)                                                                          \
  ((__typeof__(&(ours)))pocl.api.clGetExtensionFunctionAddressForPlatform(pocl.platform, (name)))

#endif
