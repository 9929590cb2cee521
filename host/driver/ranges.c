// The sizes of a launch.
#include "contexts.h"
#include "kernel.h"

bool is_ragged(const struct range *range) {
  for (unsigned i = 0; i < DIMENSIONS; i++)
    if (range->local[i] && range->global[i] % range->local[i])
      return true;
  return false;
}

static cl_int check_local_size(const struct range *range, struct range_rules rules) {
  uint64_t items = 1;
  for (unsigned i = 0; i < DIMENSIONS; i++) {
    if (!range->local[i] || (rules.required_items[i] && range->local[i] != rules.required_items[i]))
      return CL_INVALID_WORK_GROUP_SIZE;
    items *= range->local[i] > device_limits.group_items ? device_limits.group_items + 1
                                                         : range->local[i];
  }
  if (items > device_limits.group_items || (rules.has_uniform_groups && is_ragged(range)))
    return CL_INVALID_WORK_GROUP_SIZE;
  return CL_SUCCESS;
}

cl_int take_range(struct range *range, struct range_rules rules, cl_uint dimensions,
                  const size_t *offset, const size_t *global, const size_t *local) {
  if (dimensions < 1 || dimensions > DIMENSIONS)
    return CL_INVALID_WORK_DIMENSION;
  *range = (struct range){.dimensions = dimensions};
  uint64_t items = 1;
  for (unsigned i = 0; i < DIMENSIONS; i++) {
    bool is_used = i < dimensions;
    range->offset[i] = is_used && offset ? offset[i] : 0;
    range->global[i] = !is_used ? 1 : global ? global[i] : 0;
    range->local[i] = !local ? rules.required_items[i] : is_used ? local[i] : 1;
    if (range->global[i] > UINT64_MAX - range->offset[i])
      return CL_INVALID_GLOBAL_OFFSET;
    if (__builtin_mul_overflow(items, range->global[i], &items) || items > INT64_MAX)
      return CL_INVALID_GLOBAL_WORK_SIZE;
  }
  return items && (local || rules.required_items[0]) ? check_local_size(range, rules) : CL_SUCCESS;
}

const struct range *range_of(const struct command *launch) {
  return &((const struct ranged_command *)launch)->range;
}

cl_int change_range(struct command *command, const size_t *offset, const size_t *global,
                    const size_t *local) {
  struct ranged_command *launch = (struct ranged_command *)command;
  struct range old = launch->range, range;
  cl_int status = take_range(&range, launch->rules, old.dimensions, offset ? offset : old.offset,
                             global ? global : old.global,
                             local          ? local
                             : old.local[0] ? old.local
                                            : NULL);
  if (!status)
    launch->range = range;
  return status;
}
