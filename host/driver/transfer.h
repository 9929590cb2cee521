// A copy or a fill of a box of bytes: so many in a row, so many rows, so many slices.
#ifndef DEMICL_TRANSFER_H
#define DEMICL_TRANSFER_H

#include "command.h"

struct side {
  // Of the box's first byte.
  uintptr_t address;
  size_t row_pitch, slice_pitch;
  // NULL for the host's memory.
  const struct memory *memory;
  // Within that object.
  size_t offset;
};

struct transfer {
  struct command command;
  struct side to, from;
  size_t box[DIMENSIONS];
  // 0 for a copy.
  size_t pattern_size;
  unsigned char pattern[128];
};

struct transfer *new_transfer(void);
// Once its sides and box are set. It refuses a box that is out of bounds, or that overlaps itself.
struct command *finish_transfer(struct transfer *transfer);

#endif
