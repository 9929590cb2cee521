// What the compiler and the driver agree on.
#ifndef DEMICL_INTERFACE_H
#define DEMICL_INTERFACE_H

#include <stdint.h>
#include <string.h>

// What a build's options mean after the front end. Saved binaries hold these values.
enum build_flag {
  ARGUMENT_INFO = 1,
  FLUSH_DENORMALS = 2,
  DEBUG_INFO = 4,
  UNOPTIMISED = 8,
  // A library that was made without -enable-link-options.
  REFUSES_LINK_OPTIONS = 16,
  UNIFORM_GROUPS = 32
};

// With --objects, this stands before each object of the input.
struct object_header {
  uint64_t size, flags;
};

// The CPU that a program is compiled for when it is to suit them all.
static inline const char *any_cpu_of(const char *triple) {
  return strstr(triple, "x86_64") ? "x86-64" : "generic";
}

// Those of these kernels that a program has must run once, in this order, before any other.
#define INITIALISER_KERNEL "__demicl_initialise"
#define CONSTRUCTOR_KERNEL "__demicl_construct"

// The sizes of sub-groups are the powers of two between the least and the most.
enum { LEAST_LANES = 4, DEFAULT_LANES = 8, MOST_LANES = 32 };
enum { DIMENSIONS = 3 };

// A symbol in code for a stock pocl: this, a kernel's name, '=', the size of its sub-groups and
// ';'. Stored files hold it, so it must keep this form.
#define REQUIRED_SIZE_MARK "demicl.lanes:"

#endif
