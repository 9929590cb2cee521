// The builtins that only move halves. All but the loads and stores are those for integers.
#include "fp16/lanes.h"

#define WIDTH_BODY "fp16/move.inc"
#include "each_width.h"
