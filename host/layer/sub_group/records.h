// What the layer knows of a program that has to do with sub-groups. Other programs have no record.
//
// pocl cannot give a program new code. So the lowered code is a second program, the executable,
// which the application never sees: its kernels and binaries are passed off as the first one's.
#ifndef DEMICL_RECORDS_H
#define DEMICL_RECORDS_H

#include "binaries.h"

struct specialisation {
  cl_uint id;
  struct bytes value;
  struct specialisation *next;
};

// The result of the last build, where it differs from what pocl says of the program.
struct build {
  // NULL if pocl's answers stand.
  char *options;
  // NULL if pocl's log and status stand.
  char *log;
  // NULL if the build failed, or is pocl's.
  cl_program executable;
};

struct record {
  cl_program program;
  struct build build;
  // The program's REQUIRED_SIZE_MARKs, or NULL.
  char *marks;
  // What it was created from, if binaries. pocl gives them back only after a build.
  struct binaries given;
  // In the order in which they were set.
  struct specialisation *specialisations;
  // The application's references to the program and to its kernels, and to the kernels alone.
  _Atomic unsigned references, kernel_references;
  struct record *next;
};

// Looks up the program or its executable. A record lasts while the caller holds either.
struct record *find_record(cl_program program);
struct record *find_record_of_kernel(cl_kernel kernel);
// The program must have no kernels, unless it has a record. NULL if memory is short.
struct record *find_or_add_record(cl_program program);
// Drops one of its references.
void release_record(struct record *record);

void free_build(struct build build);
// Takes over what `build` holds, and frees the one before.
void set_build(struct record *record, struct build build);
void read_marks(struct record *record, struct bytes binary);
// The size that the kernel requires, or 0.
size_t required_lanes(cl_kernel kernel);

#endif
