// One call of a routine: its checks, then its kernels, then their launch.
//
// The first failure sticks and makes every later step do nothing, so a routine reads straight
// through. Nothing is enqueued before finish_job.
#ifndef DEMICL_JOB_H
#define DEMICL_JOB_H

#include "error.h"
#include "handle.h"

enum { MOST_STEPS = 4, MOST_ARGUMENTS = 16, ARGUMENT_BYTES = 512 };

struct argument {
  const void *value;
  size_t size;
};
#define ARGUMENT(lvalue)                                                                           \
  { &(lvalue), sizeof(lvalue) }

// Work-groups and their size. A dimension left at 0 is unused.
struct grid {
  size_t groups[3], local[3];
};

struct step {
  cl_kernel kernel;
  struct grid grid;
  size_t sizes[MOST_ARGUMENTS];
  cl_uint argument_count;
  unsigned char bytes[ARGUMENT_BYTES];
};

struct job {
  const demicl_call *call;
  demicl_handle *handle; // locked, unless NULL
  demicl_type type;
  demicl_status status;
  struct scratch scratch;
  cl_mem upload;
  struct step steps[MOST_STEPS];
  int step_count;
};

void start_job(struct job *job, const demicl_call *call, demicl_type type);
static inline bool failed(const struct job *job) { return job->status != DEMICL_SUCCESS; }
#define FAIL(job, status_, ...)                                                                    \
  ((void)(failed(job) || ((job)->status = report(status_, __VA_ARGS__))))

// Each of these two at most once a job. Scratch memory starts with any content.
cl_mem job_scratch(struct job *job, size_t size);
cl_mem job_upload(struct job *job, const void *data, size_t size);
// On a CPU, after job_scratch: a uint that starts as 0, and that the job must leave as 0.
cl_mem job_counter(struct job *job);

// Steps run one after another. The arguments are copied.
void add_step(struct job *job, struct kernel_name name, struct grid grid,
              const struct argument *arguments, size_t count);
#define ADD_STEP(job, name, grid, arguments)                                                       \
  add_step(job, name, grid, arguments, sizeof(arguments) / sizeof *(arguments))

demicl_status finish_job(struct job *job);

#endif
