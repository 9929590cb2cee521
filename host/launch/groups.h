// Runs the work-groups of a launch, as the units of a job.
#ifndef DEMICL_GROUPS_H
#define DEMICL_GROUPS_H

#include "code.h"
#include "shapes.h"

struct grid {
  const struct machine_code *code;
  const char *arguments;
  uint64_t local_argument_bytes;
  char *program_variables;
  bool has_barriers;
  const char *name;
  // As in struct group, or NULL if it is not checked.
  const uint64_t *extents;

  // lay_out_grid sets the rest.
  struct group first;
  // A unit is so many neighbouring groups.
  uint64_t groups_a_unit, units_a_row, room_bytes;
};

// Returns the number of units.
uint64_t lay_out_grid(struct grid *grid, const struct range *range, unsigned threads);
// Fails if there is not enough memory.
bool run_units(const struct grid *grid, uint64_t first, uint64_t count);

#endif
