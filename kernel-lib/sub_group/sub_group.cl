// The sub-group functions. They are compiled once, as SPIR, and host/compiler links them into the
// kernels that call them.
#include "sub_group/exchange.h"

#include "sub_group/queries.inc"

#define TYPE_BODY "each_width.h"
#define WIDTH_BODY "sub_group/move.inc"
#include "sub_group/each_type.h"
#undef WIDTH_BODY
#undef TYPE_BODY

#define WIDTH_SUFFIX
#define TYPE_BODY "sub_group/arithmetic.inc"
#include "sub_group/each_type.h"
#undef TYPE_BODY

#include "sub_group/vote.inc"

#define TYPE_BODY "sub_group/all_equal.inc"
#include "sub_group/each_type.h"
#undef TYPE_BODY
#undef WIDTH_SUFFIX

#define WIDTH_BODY "sub_group/blocks.inc"
#define BLOCK_BODY "sub_group/block.inc"
#include "each_width.h"
#undef WIDTH_BODY
