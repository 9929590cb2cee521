#include "transfer.h"

#include "profile.h"

#include <stddef.h>
#include <string.h>

// A unit of the job is so many bytes of one row. A transfer of at most two is run at once.
enum { PIECE = 32 << 10 };
// Estimates, for data in the cache.
enum { BYTES_A_NANOSECOND = 16, NANOSECONDS_A_ROW = 4 };

typedef __int128 wide;

static void account_for_transfer(struct command *command) {
  const struct transfer *transfer = (const struct transfer *)command;
  count_transfer(transfer->pattern_size                           ? FILLING
                 : !transfer->to.memory == !transfer->from.memory ? COPYING
                 : transfer->to.memory                            ? WRITING
                                                                  : READING,
                 &command->job, transfer->box[0] * transfer->box[1] * transfer->box[2]);
}

struct transfer *new_transfer(void) {
  static const struct command_kind counted = {.account = account_for_transfer};
  return new_command(is_profiling ? &counted : NULL, offsetof(struct transfer, pattern),
                     sizeof(struct transfer), 2);
}

static void fill(char *to, size_t size, const unsigned char *pattern, size_t pattern_size) {
  enum { BLOCK = 4096 };
  if (memcmp(pattern, pattern + 1, pattern_size - 1) == 0) {
    memset(to, *pattern, size);
    return;
  }
  memcpy(to, pattern, pattern_size);
  for (size_t done = pattern_size, step; done < size; done += step) {
    step = done < BLOCK ? done : BLOCK;
    step = step < size - done ? step : size - done;
    memcpy(to + done, to, step);
  }
}

static char *place_in(const struct side *side, size_t byte, size_t row, size_t slice) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): an offset may be there before its base is.
  return (char *)(side->address + byte + row * side->row_pitch + slice * side->slice_pitch);
}

static size_t pieces_a_row(const struct transfer *transfer) {
  return (transfer->box[0] + PIECE - 1) / PIECE;
}

static void run_transfer(struct job *job, uint64_t first, uint64_t count) {
  const struct transfer *transfer = (const struct transfer *)job;
  size_t pieces = pieces_a_row(transfer), rows = transfer->box[1];
  for (size_t row = first / pieces, piece = first % pieces; count; row++, piece = 0) {
    size_t taken = count < pieces - piece ? count : pieces - piece, start = piece * PIECE;
    size_t size = piece + taken == pieces ? transfer->box[0] - start : taken * PIECE;
    char *to = place_in(&transfer->to, start, row % rows, row / rows);
    if (transfer->pattern_size)
      fill(to, size, transfer->pattern, transfer->pattern_size);
    else
      memmove(to, place_in(&transfer->from, start, row % rows, row / rows), size);
    count -= taken;
  }
}

static wide span_of(const struct side *side, const size_t *box) {
  return box[0] + (wide)(box[1] - 1) * side->row_pitch + (wide)(box[2] - 1) * side->slice_pitch;
}

static bool is_within(const struct side *side, const size_t *box) {
  return !side->memory || side->offset + span_of(side, box) <= side->memory->size;
}

// Whether `distance` is some slices, rows and bytes, each fewer than the box has.
static bool is_step_within(wide distance, const struct side *side, const size_t *box) {
  for (wide slices = distance / side->slice_pitch, last = slices + 1; slices <= last; slices++) {
    wide rest = distance - slices * side->slice_pitch;
    rest = rest < 0 ? -rest : rest;
    wide rows = rest / side->row_pitch, bytes = rest % side->row_pitch;
    if (slices < box[2] && ((rows < box[1] && bytes < box[0]) ||
                            (rows + 1 < box[1] && side->row_pitch - bytes < box[0])))
      return true;
  }
  return false;
}

static bool overlaps(const struct transfer *transfer) {
  const struct side *to = &transfer->to, *from = &transfer->from;
  if (transfer->pattern_size || !to->memory != !from->memory ||
      (to->memory && to->memory->root != from->memory->root) || to->row_pitch != from->row_pitch ||
      to->slice_pitch != from->slice_pitch)
    return false;
  wide distance = to->memory ? (wide)(to->memory->origin + to->offset) -
                                   (wide)(from->memory->origin + from->offset)
                             : (wide)to->address - (wide)from->address;
  return is_step_within(distance < 0 ? -distance : distance, to, transfer->box);
}

// Rows that follow each other on both sides are one row.
static void join_rows(struct transfer *transfer) {
  size_t *box = transfer->box;
  const struct side *to = &transfer->to, *from = transfer->pattern_size ? to : &transfer->from;
  if (box[1] > 1 && (to->row_pitch != box[0] || from->row_pitch != box[0]))
    return;
  box[0] *= box[1];
  box[1] = 1;
  if (to->slice_pitch == box[0] && from->slice_pitch == box[0]) {
    box[0] *= box[2];
    box[2] = 1;
  }
}

struct command *finish_transfer(struct transfer *transfer) {
  struct command *command = &transfer->command;
  size_t *box = transfer->box;
  if (command->failure)
    return command;
  if (!is_within(&transfer->to, box) || !is_within(&transfer->from, box))
    return refuse(command, CL_INVALID_VALUE);
  if (box[0] && overlaps(transfer))
    return refuse(command, CL_MEM_COPY_OVERLAP);
  join_rows(transfer);
  size_t rows = box[1] * box[2];
  command->job.run = run_transfer;
  command->job.units = rows * pieces_a_row(transfer);
  command->job.estimate = rows * (box[0] / BYTES_A_NANOSECOND + NANOSECONDS_A_ROW);
  command->is_instant = command->job.estimate <= 2 * PIECE / BYTES_A_NANOSECOND;
  return command;
}
