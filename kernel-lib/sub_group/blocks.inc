// Intel's block reads and writes of buffers, at the current width.
#if WIDTH != 3

#define TYPE uint
#define TYPE_SUFFIX
#include "sub_group/block.inc"

#define TYPE uint
#define TYPE_SUFFIX _ui
#include "sub_group/block.inc"

#define TYPE ushort
#define TYPE_SUFFIX _us
#include "sub_group/block.inc"

#define TYPE uchar
#define TYPE_SUFFIX _uc
#include "sub_group/block.inc"

#endif
