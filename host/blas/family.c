// What the plans of both families share.
#include "family.h"

#include <stdio.h>

struct kernel_name name_kernel(const struct job *job, const char *source, const char *function,
                               struct width width) {
  struct kernel_name name = {.source = source, .function = function};
  snprintf(name.options, sizeof name.options, "-w -DPRECISION=%d -D%s=%d", (int)job->type,
           width.macro, (int)width.value);
  return name;
}

struct reduction start_reduction(struct job *job, index_t groups, index_t most_groups) {
  return (struct reduction){
      groups, groups > 1 ? job_scratch(job, (size_t)most_groups * sizeof(cl_double4)) : NULL};
}

void finish_reduction(struct job *job, struct kernel_name name, const char *function,
                      struct grid one_group, struct reduction plan, struct element result) {
  const struct argument arguments[] = {ARGUMENT(plan.groups), ARGUMENT(plan.partial),
                                       ARGUMENT(result.buffer), ARGUMENT(result.offset)};
  name.function = function;
  if (plan.groups > 1)
    ADD_STEP(job, name, one_group, arguments);
}
