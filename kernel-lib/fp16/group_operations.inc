// OpenCL's three operations of a group, under the names that GROUP gives them.

#define OPERATION add
#include "fp16/group.inc"
#undef OPERATION

#define OPERATION min
#include "fp16/group.inc"
#undef OPERATION

#define OPERATION max
#include "fp16/group.inc"
#undef OPERATION
