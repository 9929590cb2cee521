// The commands that move bytes between buffers, images and the host's memory.
#include "commands.h"
#include "formats.h"
#include "reply.h"
#include "transfer.h"

#include <string.h>

static const size_t ZERO[DIMENSIONS];
enum { CANNOT_READ = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS };
enum { CANNOT_WRITE = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS };

static bool require(struct transfer *transfer, bool holds, cl_int status) {
  refuse(&transfer->command, holds ? CL_SUCCESS : status);
  return holds && !transfer->command.failure;
}

static struct transfer *of_bytes(size_t size) {
  struct transfer *transfer = new_transfer();
  memcpy(transfer->box, (size_t[]){size, 1, 1}, sizeof transfer->box);
  return transfer;
}

static struct transfer *of_region(const size_t *region) {
  struct transfer *transfer = new_transfer();
  if (require(transfer, region && region[0] && region[1] && region[2], CL_INVALID_VALUE))
    memcpy(transfer->box, region, sizeof transfer->box);
  return transfer;
}

static bool adds_up(size_t *sum, size_t count, size_t size) {
  return !__builtin_mul_overflow(count, size, &size) && !__builtin_add_overflow(*sum, size, sum);
}

// A pitch of 0 leaves no gap.
static void place(struct transfer *transfer, struct side *side, const size_t *origin,
                  size_t row_pitch, size_t slice_pitch) {
  const size_t *box = transfer->box;
  size_t rows = 0, reach = 0;
  side->row_pitch = row_pitch ? row_pitch : box[0];
  bool fits = origin && side->row_pitch >= box[0] && adds_up(&rows, box[1], side->row_pitch);
  side->slice_pitch = slice_pitch ? slice_pitch : rows;
  fits = fits && side->slice_pitch >= rows && adds_up(&reach, box[2], side->slice_pitch) &&
         adds_up(&side->offset, origin[0], 1) &&
         adds_up(&side->offset, origin[1], side->row_pitch) &&
         adds_up(&side->offset, origin[2], side->slice_pitch);
  require(transfer, fits, CL_INVALID_VALUE);
  side->address += side->offset;
}

static void in_host(struct transfer *transfer, struct side *side, const void *host,
                    const size_t *origin, size_t row_pitch, size_t slice_pitch) {
  require(transfer, host, CL_INVALID_VALUE);
  side->address = (uintptr_t)host;
  place(transfer, side, origin, row_pitch, slice_pitch);
}

static bool hold(struct site site, struct transfer *transfer, struct side *side, cl_mem handle,
                 bool is_image) {
  side->memory = use_memory(&transfer->command, site.context, handle, &side->address);
  return require(transfer, side->memory && (side->memory->type != CL_MEM_OBJECT_BUFFER) == is_image,
                 CL_INVALID_MEM_OBJECT);
}

static void in_buffer(struct site site, struct transfer *transfer, struct side *side, cl_mem buffer,
                      const size_t *origin, size_t row_pitch, size_t slice_pitch) {
  if (hold(site, transfer, side, buffer, false))
    place(transfer, side, origin, row_pitch, slice_pitch);
}

static void at_offset(struct site site, struct transfer *transfer, struct side *side, cl_mem buffer,
                      size_t offset) {
  in_buffer(site, transfer, side, buffer, (size_t[]){offset, 0, 0}, 0, 0);
}

// It also sets the box, in bytes. An array of rows has its layers as its second coordinate.
static void in_image(struct site site, struct transfer *transfer, struct side *side, cl_mem handle,
                     const size_t *origin, const size_t *region) {
  if (!hold(site, transfer, side, handle, true) ||
      !require(transfer, origin && region, CL_INVALID_VALUE))
    return;
  const struct memory *image = side->memory;
  size_t extent[DIMENSIONS], start[DIMENSIONS], pixel = pixel_bytes(&image->view);
  extent_of(image, extent);
  for (unsigned i = 0; i < DIMENSIONS; i++) {
    unsigned given = i && image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? DIMENSIONS - i : i;
    require(transfer,
            region[given] && region[given] <= extent[i] &&
                origin[given] <= extent[i] - region[given],
            CL_INVALID_VALUE);
    start[i] = origin[given] * (i ? 1 : pixel);
    transfer->box[i] = region[given] * (i ? 1 : pixel);
  }
  size_t row_pitch = extent[1] * extent[2] > 1 ? (size_t)image->view.row_pitch : extent[0] * pixel;
  place(transfer, side, start, row_pitch,
        extent[2] > 1 ? (size_t)image->view.slice_pitch : row_pitch * extent[1]);
}

static struct command *for_host(struct transfer *transfer, const struct side *side,
                                cl_mem_flags forbidden) {
  require(transfer, !side->memory || !(side->memory->flags & forbidden), CL_INVALID_OPERATION);
  return finish_transfer(transfer);
}

static struct command *with_pattern(struct transfer *transfer, const void *pattern, size_t size) {
  if (require(transfer,
              pattern && size && size <= sizeof transfer->pattern && !(size & (size - 1)) &&
                  transfer->box[0] % size == 0 &&
                  (transfer->to.memory ? transfer->to.offset : transfer->to.address) % size == 0,
              CL_INVALID_VALUE)) {
    transfer->pattern_size = size;
    memcpy(transfer->pattern, pattern, size);
  }
  return finish_transfer(transfer);
}

struct command *read_buffer(struct site site, cl_mem buffer, size_t offset, size_t size,
                            void *host) {
  struct transfer *transfer = of_bytes(size);
  at_offset(site, transfer, &transfer->from, buffer, offset);
  in_host(transfer, &transfer->to, host, ZERO, 0, 0);
  return for_host(transfer, &transfer->from, CANNOT_READ);
}

struct command *write_buffer(struct site site, cl_mem buffer, size_t offset, size_t size,
                             const void *host) {
  struct transfer *transfer = of_bytes(size);
  at_offset(site, transfer, &transfer->to, buffer, offset);
  in_host(transfer, &transfer->from, host, ZERO, 0, 0);
  return for_host(transfer, &transfer->to, CANNOT_WRITE);
}

struct command *copy_buffer(struct site site, cl_mem from, cl_mem to, size_t from_offset,
                            size_t to_offset, size_t size) {
  struct transfer *transfer = of_bytes(size);
  at_offset(site, transfer, &transfer->from, from, from_offset);
  at_offset(site, transfer, &transfer->to, to, to_offset);
  return finish_transfer(transfer);
}

struct command *fill_buffer(struct site site, cl_mem buffer, const void *pattern,
                            size_t pattern_size, size_t offset, size_t size) {
  struct transfer *transfer = of_bytes(size);
  at_offset(site, transfer, &transfer->to, buffer, offset);
  return with_pattern(transfer, pattern, pattern_size);
}

struct command *read_box(struct site site, cl_mem buffer, const size_t *origin,
                         const size_t *host_origin, const size_t *region, size_t row_pitch,
                         size_t slice_pitch, size_t host_row_pitch, size_t host_slice_pitch,
                         void *host) {
  struct transfer *transfer = of_region(region);
  in_buffer(site, transfer, &transfer->from, buffer, origin, row_pitch, slice_pitch);
  in_host(transfer, &transfer->to, host, host_origin, host_row_pitch, host_slice_pitch);
  return for_host(transfer, &transfer->from, CANNOT_READ);
}

struct command *write_box(struct site site, cl_mem buffer, const size_t *origin,
                          const size_t *host_origin, const size_t *region, size_t row_pitch,
                          size_t slice_pitch, size_t host_row_pitch, size_t host_slice_pitch,
                          const void *host) {
  struct transfer *transfer = of_region(region);
  in_buffer(site, transfer, &transfer->to, buffer, origin, row_pitch, slice_pitch);
  in_host(transfer, &transfer->from, host, host_origin, host_row_pitch, host_slice_pitch);
  return for_host(transfer, &transfer->to, CANNOT_WRITE);
}

struct command *copy_box(struct site site, cl_mem from, cl_mem to, const size_t *from_origin,
                         const size_t *to_origin, const size_t *region, size_t from_row_pitch,
                         size_t from_slice_pitch, size_t to_row_pitch, size_t to_slice_pitch) {
  struct transfer *transfer = of_region(region);
  in_buffer(site, transfer, &transfer->from, from, from_origin, from_row_pitch, from_slice_pitch);
  in_buffer(site, transfer, &transfer->to, to, to_origin, to_row_pitch, to_slice_pitch);
  require(transfer,
          from != to || transfer->from.row_pitch == transfer->to.row_pitch ||
              transfer->from.slice_pitch == transfer->to.slice_pitch,
          CL_INVALID_VALUE);
  return finish_transfer(transfer);
}

// Only an image with slices has a pitch for them.
static void beside_image(struct transfer *transfer, struct side *side, const void *host,
                         size_t row_pitch, size_t slice_pitch) {
  in_host(transfer, side, host, ZERO, row_pitch, transfer->box[2] > 1 ? slice_pitch : 0);
}

struct command *read_image(struct site site, cl_mem image, const size_t *origin,
                           const size_t *region, size_t row_pitch, size_t slice_pitch, void *host) {
  struct transfer *transfer = new_transfer();
  in_image(site, transfer, &transfer->from, image, origin, region);
  beside_image(transfer, &transfer->to, host, row_pitch, slice_pitch);
  return for_host(transfer, &transfer->from, CANNOT_READ);
}

struct command *write_image(struct site site, cl_mem image, const size_t *origin,
                            const size_t *region, size_t row_pitch, size_t slice_pitch,
                            const void *host) {
  struct transfer *transfer = new_transfer();
  in_image(site, transfer, &transfer->to, image, origin, region);
  beside_image(transfer, &transfer->from, host, row_pitch, slice_pitch);
  return for_host(transfer, &transfer->to, CANNOT_WRITE);
}

// Layers of one row each may meet the rows of one slice.
static void match_layers(struct transfer *transfer) {
  struct side *to = &transfer->to, *from = &transfer->from;
  bool to_has_layers = to->memory->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  if (to_has_layers && from->memory->type != CL_MEM_OBJECT_IMAGE1D_ARRAY)
    from->slice_pitch = from->row_pitch;
  else if (!to_has_layers && from->memory->type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
    from->row_pitch = from->slice_pitch;
}

struct command *copy_image(struct site site, cl_mem from, cl_mem to, const size_t *from_origin,
                           const size_t *to_origin, const size_t *region) {
  struct transfer *transfer = new_transfer();
  in_image(site, transfer, &transfer->from, from, from_origin, region);
  in_image(site, transfer, &transfer->to, to, to_origin, region);
  if (transfer->command.failure)
    return &transfer->command;
  const struct image_view *a = &transfer->from.memory->view, *b = &transfer->to.memory->view;
  require(transfer, a->order == b->order && a->type == b->type, CL_IMAGE_FORMAT_MISMATCH);
  match_layers(transfer);
  return finish_transfer(transfer);
}

struct command *copy_image_to_buffer(struct site site, cl_mem image, cl_mem buffer,
                                     const size_t *origin, const size_t *region, size_t offset) {
  struct transfer *transfer = new_transfer();
  in_image(site, transfer, &transfer->from, image, origin, region);
  at_offset(site, transfer, &transfer->to, buffer, offset);
  return finish_transfer(transfer);
}

struct command *copy_buffer_to_image(struct site site, cl_mem buffer, cl_mem image, size_t offset,
                                     const size_t *origin, const size_t *region) {
  struct transfer *transfer = new_transfer();
  in_image(site, transfer, &transfer->to, image, origin, region);
  at_offset(site, transfer, &transfer->from, buffer, offset);
  return finish_transfer(transfer);
}

struct command *fill_image(struct site site, cl_mem image, const void *colour, const size_t *origin,
                           const size_t *region) {
  struct transfer *transfer = new_transfer();
  in_image(site, transfer, &transfer->to, image, origin, region);
  if (require(transfer, colour, CL_INVALID_VALUE)) {
    pack_colour(&transfer->to.memory->view, colour, transfer->pattern);
    transfer->pattern_size = pixel_bytes(&transfer->to.memory->view);
  }
  return finish_transfer(transfer);
}

struct command *copy_shared_box(struct site site, void *to, const void *from,
                                const size_t *to_origin, const size_t *from_origin,
                                const size_t *region, size_t to_row_pitch, size_t to_slice_pitch,
                                size_t from_row_pitch, size_t from_slice_pitch) {
  (void)site;
  struct transfer *transfer = of_region(region);
  in_host(transfer, &transfer->to, to, to_origin, to_row_pitch, to_slice_pitch);
  in_host(transfer, &transfer->from, from, from_origin, from_row_pitch, from_slice_pitch);
  return finish_transfer(transfer);
}

struct command *copy_shared(struct site site, void *to, const void *from, size_t size) {
  return size ? copy_shared_box(site, to, from, ZERO, ZERO, (size_t[]){size, 1, 1}, 0, 0, 0, 0)
              : do_nothing(site);
}

struct command *fill_shared_box(struct site site, void *to, const size_t *origin,
                                const size_t *region, size_t row_pitch, size_t slice_pitch,
                                const void *pattern, size_t pattern_size) {
  (void)site;
  struct transfer *transfer = of_region(region);
  in_host(transfer, &transfer->to, to, origin, row_pitch, slice_pitch);
  return with_pattern(transfer, pattern, pattern_size);
}

struct command *fill_shared(struct site site, void *to, const void *pattern, size_t pattern_size,
                            size_t size) {
  return size ? fill_shared_box(site, to, ZERO, (size_t[]){size, 1, 1}, 0, 0, pattern, pattern_size)
              : do_nothing(site);
}

enum { MAPS_TO_WRITE = CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION };

static bool can_map(size_t size, cl_map_flags flags) {
  return size &&
         (flags == CL_MAP_WRITE_INVALIDATE_REGION || !(flags & ~(CL_MAP_READ | CL_MAP_WRITE)));
}

struct command *map_shared(struct site site, cl_map_flags flags, const void *address, size_t size) {
  return refuse(touch_shared(site, address), can_map(size, flags) ? CL_SUCCESS : CL_INVALID_VALUE);
}

// The host sees the storage itself, so there is only the order of commands to keep.
static void *map(cl_command_queue queue, struct transfer *transfer, cl_bool blocks,
                 cl_map_flags flags, cl_uint count, const cl_event *awaited, cl_event *event,
                 cl_int *place_of_status) {
  require(transfer, can_map(transfer->box[0], flags), CL_INVALID_VALUE);
  struct command *command = for_host(transfer, &transfer->from,
                                     (flags & CL_MAP_READ ? CANNOT_READ : 0) |
                                         (flags & MAPS_TO_WRITE ? CANNOT_WRITE : 0));
  command->job.units = 0;
  struct memory *memory = (struct memory *)transfer->from.memory;
  char *address =
      command->failure ? NULL : memory->root_address + memory->origin + transfer->from.offset;
  cl_int status = submit(queue, command, blocks, count, awaited, event);
  if (!status)
    add_mapping(memory, address);
  return with_status(status ? NULL : address, status, place_of_status);
}

void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                 size_t offset, size_t size, cl_uint count, const cl_event *awaited,
                 cl_event *event, cl_int *status) {
  cl_int problem = check_queue(queue);
  if (problem)
    return with_status(NULL, problem, status);
  struct transfer *transfer = of_bytes(size);
  transfer->command.type = CL_COMMAND_MAP_BUFFER;
  at_offset(site_of(queue), transfer, &transfer->from, buffer, offset);
  return map(queue, transfer, blocks, flags, count, awaited, event, status);
}

void *map_image(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags flags,
                const size_t *origin, const size_t *region, size_t *row_pitch, size_t *slice_pitch,
                cl_uint count, const cl_event *awaited, cl_event *event, cl_int *status) {
  cl_int problem = check_queue(queue);
  if (problem)
    return with_status(NULL, problem, status);
  struct transfer *transfer = new_transfer();
  transfer->command.type = CL_COMMAND_MAP_IMAGE;
  in_image(site_of(queue), transfer, &transfer->from, image, origin, region);
  size_t slices = transfer->command.failure ? 0 : (size_t)transfer->from.memory->view.slice_pitch;
  if (require(transfer, row_pitch && (slice_pitch || !slices), CL_INVALID_VALUE)) {
    *row_pitch = transfer->from.row_pitch;
    *(slice_pitch ? slice_pitch : &slices) = slices;
  }
  return map(queue, transfer, blocks, flags, count, awaited, event, status);
}
