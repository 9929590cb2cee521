// Includes SOURCE_BODY once for each width that can be shuffled into the one that each_width.h has
// set.
#define SOURCE(type) JOIN(type, SOURCE_WIDTH)

#if WIDTH > 1 && WIDTH != 3
#define SOURCE_WIDTH 2
#include SOURCE_BODY
#undef SOURCE_WIDTH

#define SOURCE_WIDTH 4
#include SOURCE_BODY
#undef SOURCE_WIDTH

#define SOURCE_WIDTH 8
#include SOURCE_BODY
#undef SOURCE_WIDTH

#define SOURCE_WIDTH 16
#include SOURCE_BODY
#undef SOURCE_WIDTH
#endif
