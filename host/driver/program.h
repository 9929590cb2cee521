// Our program objects. A context that has none of our devices gets pocl's own.
#ifndef DEMICL_PROGRAM_H
#define DEMICL_PROGRAM_H

#include "build/toolchain.h"
#include "contexts.h"
#include "hooks.h"
#include "modules.h"

#include <pthread.h>

// What one request made. The devices for which it had the same input share it, and it never
// changes.
struct build {
  unsigned users;
  cl_build_status status;
  const char *options, *log;
  struct code code;
  // An executable is one of these: ours, or a program of pocl's.
  struct module *module;
  cl_program executable;
};

struct program_device {
  cl_device_id id;
  // From clCreateProgramWithBinary. For a device that is not ours, it has only bytes, which a build
  // from source sets too.
  struct code binary;
  // NULL before the first.
  struct build *build;
  bool has_own_build;
};

// All that it points to is its own, and outlasts the arena.
struct _cl_program {
  // Each kernel has a reference.
  struct object object;
  _Atomic cl_uint kernel_count;
  cl_context context;
  // At most one of these four tells where it came from; with none, clLinkProgram made it.
  struct bytes source, spirv;
  cl_program built_in;
  bool is_from_binary;
  bool is_kept_for_good;
  // The ids of `devices`.
  struct device_list ids;

  // Guards what follows.
  pthread_mutex_t lock;
  struct program_device *devices;
  // `spirv` with the constants that were set.
  struct bytes specialised;
};

cl_program new_program(cl_context context, struct device_list devices);
// For the program of a failed link, which PyOpenCL releases several times. Its last release
// only lets go of the context.
void keep_for_good(cl_program program);
// NULL if no device with the same root belongs to the program.
struct program_device *find_device(cl_program program, cl_device_id device);
// That of its last build if that succeeded, or else its binary's.
struct code code_of(const struct program_device *device);
// `build` may be NULL.
bool is_executable(const struct build *build);
// NULL if it has none.
const struct build *first_executable_build(cl_program program);

// Frees what was there, and keeps a copy.
void set_bytes(struct bytes *place, struct bytes bytes);
// A copy that outlasts the arena and owns the executable. Some device must then be given it.
struct build *keep_build(struct build build);
// `build` may be NULL.
void set_build(struct program_device *device, struct build *build);

// spirv.c: whether it has a module's form; and a copy that the translator can take.
bool is_spirv(struct bytes module);
struct bytes mend_spirv(struct bytes module);

#endif
