// Loads from a constant table of which the part that they can reach fits in a few registers.
#ifndef DEMICL_ANALYSIS_TABLES_H
#define DEMICL_ANALYSIS_TABLES_H

#include "ir/ir.h"

// A load reads one of `count` entries, which are `step` bytes apart from `first` on.
struct column {
  LLVMValueRef table;
  uint64_t first, step, count;
  // The entry's number is the sum of `bias` and of each index times its factor.
  struct values indices;
  int64_t *factors, bias;
  // The instructions that make the address.
  struct values addresses;
};

// Its table is NULL if the load is not of that kind.
struct column find_column(LLVMValueRef load);

#endif
