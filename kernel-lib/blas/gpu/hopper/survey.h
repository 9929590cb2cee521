// A product whose inputs were cut into pieces is launched twice: first for plain multiply-adds, and
// then for the pieces. The survey of the inputs tells which of the two has to do it.
#ifndef DEMICL_HOPPER_SURVEY_H
#define DEMICL_HOPPER_SURVEY_H

#include "pipeline.h"

// For the whole work-group.
INLINE bool is_left_to_other(struct hopper_plan plan, global struct survey *survey) {
  if (PIECES == 1)
    return PRECISION == 1 && plan.is_standby &&
           from_first_lane(pieces_can_carry(survey->a, survey->b));
  const bool is_carried = from_first_lane(pieces_can_carry(survey->a, survey->b));
  meet_group();
  // This work-item's warp has nothing else to do.
  const uint last = plan.schedule.groups - 1;
  if (item_index() == 32 && raise_counter(&survey->readers, last) == last)
    survey->a = survey->b = (struct extremes){0, 0};
  return !is_carried;
}

#endif
