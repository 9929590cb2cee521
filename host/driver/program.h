// Our program objects. pocl cannot give a program other code than its own compiler makes, so the
// application holds one of these, and pocl gets only the finished executables. A context that has
// none of our devices gets pocl's own programs.
#ifndef DEMICL_PROGRAM_H
#define DEMICL_PROGRAM_H

#include "build/toolchain.h"
#include "contexts.h"
#include "hooks.h"

#include <pthread.h>

// What one request made. The devices for which it had the same input share it, and it never
// changes.
struct build {
  cl_program program;
  unsigned users;
  cl_build_status status;
  const char *options, *log;
  struct code code;
  cl_program executable;
  // The executable's marks, as in compiler/interface.h.
  const char *marks;
};

struct program_device {
  cl_device_id id;
  // From clCreateProgramWithBinary. For a device that is not ours, it has only bytes, which a build
  // from source sets too.
  struct code binary;
  // NULL before the first.
  struct build *build;
};

// All that it points to is its own, and outlasts the arena.
struct _cl_program {
  const cl_icd_dispatch *table;
  // Version 2 of cl_khr_icd finds a loader's own table here.
  void *loader_data;

  // The application's references to the program and to its kernels, and to the kernels alone.
  _Atomic cl_uint references, kernel_references;
  cl_context context;
  // At most one of these three tells where it came from; with none, clLinkProgram made it.
  struct bytes source, spirv;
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

bool is_our_program(cl_program program);
cl_program new_program(cl_context context, struct device_list devices);
// For the program of a failed link, which PyOpenCL releases several times. Its last release
// only lets go of the context.
void keep_for_good(cl_program program);
// NULL if no device with the same root belongs to the program.
struct program_device *find_device(cl_program program, cl_device_id device);
// That of its last build if that succeeded, or else its binary's.
struct code code_of(const struct program_device *device);
// Each of the program's executables once, and then NULL.
const cl_program *executables_of(cl_program program);

// Frees what was there, and keeps a copy.
void set_bytes(struct bytes *place, struct bytes bytes);
// A copy that outlasts the arena and owns the executable. Some device must then be given it.
struct build *keep_build(struct build build, struct bytes executable_code);
// `build` may be NULL.
void set_build(struct program_device *device, struct build *build);

// NULL if the kernel is not from one of our programs.
const struct build *build_of_kernel(cl_kernel kernel);
cl_program program_of_kernel(cl_kernel kernel);
// The value of its mark of that kind, in the arena, or "".
const char *kernel_mark(cl_kernel kernel, const char *kind);
// The same by the name that pocl knows the kernel by.
const char *find_mark(cl_program executable, const char *kind, const char *name);

#endif
