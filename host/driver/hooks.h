// The functions that take the place of pocl's. Each has the arguments of the one that icd.c pairs
// it with, and hands on to pocl what is not for our device.
#ifndef DEMICL_HOOKS_H
#define DEMICL_HOOKS_H

#include "pocl/instance.h"

// What our programs start with, and pocl's do not. It is a copy of pocl's table, hooks included.
extern cl_icd_dispatch our_table;

typedef void(CL_CALLBACK *notifier)(cl_program program, void *data);
typedef void(CL_CALLBACK *error_notifier)(const char *text, const void *details, size_t size,
                                          void *data);

// contexts.c
cl_context create_context(const cl_context_properties *properties, cl_uint count,
                          const cl_device_id *devices, error_notifier notify, void *data,
                          cl_int *status);
cl_int get_context_info(cl_context context, cl_context_info what, size_t capacity, void *value,
                        size_t *size);

// device.c
cl_int get_device_info(cl_device_id device, cl_device_info what, size_t capacity, void *value,
                       size_t *size);

// create.c
cl_program create_with_source(cl_context context, cl_uint count, const char **strings,
                              const size_t *lengths, cl_int *status);
cl_program create_with_il(cl_context context, const void *module, size_t size, cl_int *status);
cl_program create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                              const size_t *sizes, const unsigned char **binaries, cl_int *statuses,
                              cl_int *status);

// program.c
cl_int retain_program(cl_program program);
cl_int release_program(cl_program program);
cl_int set_release_callback(cl_program program, notifier notify, void *data);

// spirv.c
cl_int set_specialisation(cl_program program, cl_uint id, size_t size, const void *value);

// build.c
cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                     const char *options, notifier notify, void *data);
cl_int compile_program(cl_program program, cl_uint count, const cl_device_id *devices,
                       const char *options, cl_uint header_count, const cl_program *headers,
                       const char **header_names, notifier notify, void *data);
cl_program link_program(cl_context context, cl_uint count, const cl_device_id *devices,
                        const char *options, cl_uint object_count, const cl_program *objects,
                        notifier notify, void *data, cl_int *status);

// program_info.c
cl_int get_program_info(cl_program program, cl_program_info what, size_t capacity, void *value,
                        size_t *size);
cl_int get_build_info(cl_program program, cl_device_id device, cl_program_build_info what,
                      size_t capacity, void *value, size_t *size);

// kernels.c
cl_kernel create_kernel(cl_program program, const char *name, cl_int *status);
cl_int create_kernels(cl_program program, cl_uint capacity, cl_kernel *kernels, cl_uint *count);
cl_kernel clone_kernel(cl_kernel kernel, cl_int *status);
cl_int retain_kernel(cl_kernel kernel);
cl_int release_kernel(cl_kernel kernel);
cl_int get_kernel_info(cl_kernel kernel, cl_kernel_info what, size_t capacity, void *value,
                       size_t *size);

// twins.c
cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value);
cl_int set_shared_argument(cl_kernel kernel, cl_uint index, const void *address);
cl_int set_unified_argument(cl_kernel kernel, cl_uint index, cl_ulong address);
cl_int set_address_argument(cl_kernel kernel, cl_uint index, cl_ulong address);
cl_int set_execution_info(cl_kernel kernel, cl_kernel_exec_info what, size_t size,
                          const void *value);
cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local, cl_uint count,
                     const cl_event *awaited, cl_event *event);
cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint count,
                    const cl_event *awaited, cl_event *event);
cl_int record_range(void *buffer, cl_command_queue queue, const void *properties, cl_kernel kernel,
                    cl_uint dimensions, const size_t *offset, const size_t *global,
                    const size_t *local, cl_uint count, const void *awaited, void *point,
                    void *handle);

// fill.c
#ifdef POCL_HAS_COMMAND_PROPERTIES
#define WITH_PROPERTIES(parameter) parameter,
#else
#define WITH_PROPERTIES(parameter)
#endif
cl_int enqueue_image_fill(cl_command_queue queue, cl_mem image, const void *colour,
                          const size_t *origin, const size_t *region, cl_uint count,
                          const cl_event *awaited, cl_event *event);
cl_int record_image_fill(void *buffer, cl_command_queue queue,
                         WITH_PROPERTIES(const void *properties) cl_mem image, const void *colour,
                         const size_t *origin, const size_t *region, cl_uint count,
                         const void *awaited, void *point, void *handle);

// sub_groups.c
cl_int get_work_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what,
                           size_t capacity, void *value, size_t *size);
cl_int get_sub_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info what,
                          size_t input_size, const void *input, size_t capacity, void *value,
                          size_t *size);

#endif
