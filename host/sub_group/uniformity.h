// Finds the values that need not be kept for each lane. Addresses made from them stay visibly
// consecutive across lanes, so that LLVM loads whole vectors instead of gathering.
#ifndef DEMICL_UNIFORMITY_H
#define DEMICL_UNIFORMITY_H

#include "regions.h"

struct uniformity {
  // Values that may differ between the lanes that use them together.
  struct map varying;
  // Integers and addresses that follow from the lane's indices and from uniform values alone.
  struct map recomputable;
};

// `lane_inputs` are the values from outside the kernel that differ between lanes.
struct uniformity find_uniformity(LLVMValueRef kernel, const struct regions *regions,
                                  struct values lane_inputs);

#endif
