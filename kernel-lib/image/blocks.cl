// Intel's block reads and writes of 2D images.
#include "sub_group/exchange.h"

#include "image/image.h"

#define WIDTH_BODY "sub_group/blocks.inc"
#define BLOCK_BODY "image/block.inc"
#include "each_width.h"
