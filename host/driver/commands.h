// The functions that make commands. Each returns one in any case, which may have been refused.
// commands.txt tells the calls that use them.
#ifndef DEMICL_COMMANDS_H
#define DEMICL_COMMANDS_H

#include "command.h"
#include "forks.h"

typedef void(CL_CALLBACK *native_function)(void *arguments);
typedef void(CL_CALLBACK *shared_freer)(cl_command_queue queue, cl_uint number, void **addresses,
                                        void *data);

static inline struct command *with_type(struct command *command, cl_command_type type) {
  command->type = type;
  return command;
}

// transfers.c
struct command *read_buffer(struct site site, cl_mem buffer, size_t offset, size_t size,
                            void *host);
struct command *write_buffer(struct site site, cl_mem buffer, size_t offset, size_t size,
                             const void *host);
struct command *copy_buffer(struct site site, cl_mem from, cl_mem to, size_t from_offset,
                            size_t to_offset, size_t size);
struct command *fill_buffer(struct site site, cl_mem buffer, const void *pattern,
                            size_t pattern_size, size_t offset, size_t size);
struct command *read_box(struct site site, cl_mem buffer, const size_t *origin,
                         const size_t *host_origin, const size_t *region, size_t row_pitch,
                         size_t slice_pitch, size_t host_row_pitch, size_t host_slice_pitch,
                         void *host);
struct command *write_box(struct site site, cl_mem buffer, const size_t *origin,
                          const size_t *host_origin, const size_t *region, size_t row_pitch,
                          size_t slice_pitch, size_t host_row_pitch, size_t host_slice_pitch,
                          const void *host);
struct command *copy_box(struct site site, cl_mem from, cl_mem to, const size_t *from_origin,
                         const size_t *to_origin, const size_t *region, size_t from_row_pitch,
                         size_t from_slice_pitch, size_t to_row_pitch, size_t to_slice_pitch);
struct command *read_image(struct site site, cl_mem image, const size_t *origin,
                           const size_t *region, size_t row_pitch, size_t slice_pitch, void *host);
struct command *write_image(struct site site, cl_mem image, const size_t *origin,
                            const size_t *region, size_t row_pitch, size_t slice_pitch,
                            const void *host);
struct command *copy_image(struct site site, cl_mem from, cl_mem to, const size_t *from_origin,
                           const size_t *to_origin, const size_t *region);
struct command *copy_image_to_buffer(struct site site, cl_mem image, cl_mem buffer,
                                     const size_t *origin, const size_t *region, size_t offset);
struct command *copy_buffer_to_image(struct site site, cl_mem buffer, cl_mem image, size_t offset,
                                     const size_t *origin, const size_t *region);
struct command *fill_image(struct site site, cl_mem image, const void *colour, const size_t *origin,
                           const size_t *region);
struct command *copy_shared_box(struct site site, void *to, const void *from,
                                const size_t *to_origin, const size_t *from_origin,
                                const size_t *region, size_t to_row_pitch, size_t to_slice_pitch,
                                size_t from_row_pitch, size_t from_slice_pitch);
struct command *copy_shared(struct site site, void *to, const void *from, size_t size);
struct command *fill_shared_box(struct site site, void *to, const size_t *origin,
                                const size_t *region, size_t row_pitch, size_t slice_pitch,
                                const void *pattern, size_t pattern_size);
struct command *fill_shared(struct site site, void *to, const void *pattern, size_t pattern_size,
                            size_t size);
struct command *map_shared(struct site site, cl_map_flags flags, const void *address, size_t size);
void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                 size_t offset, size_t size, cl_uint count, const cl_event *awaited,
                 cl_event *event, cl_int *status);
void *map_image(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags flags,
                const size_t *origin, const size_t *region, size_t *row_pitch, size_t *slice_pitch,
                cl_uint count, const cl_event *awaited, cl_event *event, cl_int *status);

// host_commands.c
struct command *do_nothing(struct site site);
struct command *touch_shared(struct site site, const void *address);
struct command *migrate_shared(struct site site, cl_uint number, const void **addresses,
                               cl_mem_migration_flags flags);
struct command *migrate(struct site site, cl_uint number, const cl_mem *objects,
                        cl_mem_migration_flags flags);
struct command *unmap(struct site site, cl_mem object, void *address);
struct command *call_native(struct site site, native_function function, void *arguments,
                            size_t size, cl_uint number, const cl_mem *buffers,
                            const void **places);
struct command *free_shared(struct site site, cl_uint number, void **addresses, shared_freer freer,
                            void *data);

// launches.c
struct command *launch_kernel(struct site site, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local);

#endif
