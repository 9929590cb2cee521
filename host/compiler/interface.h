// What the compiler and the driver agree on.
#ifndef DEMICL_INTERFACE_H
#define DEMICL_INTERFACE_H

#include "support/hash.h"

#include <stdint.h>
#include <string.h>

// What a build's options mean after the front end. Saved binaries hold these values.
enum build_flag {
  ARGUMENT_INFO = 1,
  FLUSH_DENORMALS = 2,
  DEBUG_INFO = 4,
  UNOPTIMISED = 8,
  // A library that was made without -enable-link-options.
  REFUSES_LINK_OPTIONS = 16
};

// With --objects, this stands before each object of the input.
struct object_header {
  uint64_t size, flags;
};

// The CPU that a program is compiled for when it is to suit them all.
static inline const char *any_cpu_of(const char *triple) {
  return strstr(triple, "x86_64") ? "x86-64" : "generic";
}

// If a program has this kernel, it must run once before any other.
#define CONSTRUCTOR_KERNEL "__demicl_construct"

// The sizes of sub-groups are the powers of two between the least and the most.
enum { LEAST_LANES = 4, DEFAULT_LANES = 8, MOST_LANES = 32 };

// A mark is a symbol: one of these, a kernel's name, '=', a value and ';'. Binaries that
// applications have saved hold the first, so it must keep this form.
#define REQUIRED_SIZE_MARK "demicl.lanes:"
#define ATTRIBUTES_MARK "demicl.attributes:"
#define FULL_NAME_MARK "demicl.name:"

// pocl 3.1 names files after a kernel, so one with a long name goes by a shorter one.
static inline const char *name_for_pocl(const char *name) {
  enum { LONGEST = 160 };
  return strlen(name) > LONGEST ? format("%.64s_%s", name, digest(text_bytes(name))) : name;
}

#endif
