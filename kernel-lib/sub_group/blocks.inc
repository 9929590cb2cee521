// Includes BLOCK_BODY for each type of Intel's block reads and writes, at the current width.
#if WIDTH != 3

#define TYPE uint
#define TYPE_SUFFIX
#include BLOCK_BODY

#define TYPE uint
#define TYPE_SUFFIX _ui
#include BLOCK_BODY

#define TYPE ushort
#define TYPE_SUFFIX _us
#include BLOCK_BODY

#define TYPE uchar
#define TYPE_SUFFIX _uc
#include BLOCK_BODY

#endif
