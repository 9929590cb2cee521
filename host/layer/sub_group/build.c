// Finds the builds that involve sub-groups, and gets their bitcode from pocl's own compiler.
#include "cache.h"
#include "executable.h"
#include "hooks.h"
#include "records.h"
#include "spirv.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// LLVM's optimiser would merge and move sub-group calls, which changes the lanes that meet in them.
#define UNOPTIMISED " -cl-opt-disable"

typedef void(CL_CALLBACK *notifier)(cl_program, void *);

// NULL if there is none among the devices.
static cl_device_id pocl_cpu_among(cl_uint count, const cl_device_id *devices) {
  for (cl_uint i = 0; devices && i < count; i++)
    if (is_pocl_cpu(devices[i]))
      return devices[i];
  return NULL;
}

static cl_device_id pocl_cpu_of(cl_program program, struct request request) {
  if (request.devices)
    return pocl_cpu_among(request.device_count, request.devices);
  struct bytes devices = program_info(program, CL_PROGRAM_DEVICES);
  cl_device_id device = pocl_cpu_among(devices.size / sizeof device, (void *)devices.data);
  free(devices.data);
  return device;
}

static char *without_optimising(const char *options) {
  char *all;
  return asprintf(&all, "%s" UNOPTIMISED, options) < 0 ? NULL : all;
}

static bool any_mentions_sub_groups(struct binaries binaries) {
  for (cl_uint i = 0; i < binaries.count; i++)
    if (holds(binaries.items[i], "sub_group"))
      return true;
  return false;
}

static bool object_may_use_sub_groups(cl_program object) {
  const struct record *record = find_record(object);
  if (record && record->given.count)
    return any_mentions_sub_groups(record->given);
  struct bytes module = program_info(object, CL_PROGRAM_IL);
  struct binaries binaries = module.size ? (struct binaries){0} : program_binaries(object);
  bool may = spirv_may_use_sub_groups(module) || any_mentions_sub_groups(binaries);
  free(module.data);
  free_binaries(&binaries);
  return may;
}

// A second program of the same source or SPIR-V, since pocl cannot always build one twice.
static cl_program copy_program(cl_program program, struct bytes source, struct bytes module) {
  cl_context context = NULL;
  next->clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof(cl_context), &context, NULL);
  if (!module.size)
    return next->clCreateProgramWithSource(context, 1, (const char **)&source.data, NULL, NULL);
  cl_program copy = next->clCreateProgramWithIL(context, module.data, module.size, NULL);
  const struct record *record = find_record(program);
  for (const struct specialisation *each = record ? record->specialisations : NULL; each && copy;
       each = each->next)
    next->clSetProgramSpecializationConstant(copy, each->id, each->value.size, each->value.data);
  return copy;
}

// The copy is compiled for every device, so that the executable has the same ones as the program.
// A copy that does not compile is NOT_NEEDED too, so that pocl's own build reports the error.
static enum outcome build_copy(cl_program program, cl_program copy, cl_device_id device,
                               struct request request) {
  char *options = without_optimising(request.options);
  enum outcome outcome = NOT_NEEDED;
  if (copy && options &&
      !next->clCompileProgram(copy, 0, NULL, options, 0, NULL, NULL, NULL, NULL)) {
    struct binaries objects = program_binaries(copy);
    struct bytes log = build_log(copy, device);
    outcome = build_lowered(program, objects, request, log.data);
    free(log.data);
    free_binaries(&objects);
  }
  free(options);
  if (copy)
    next->clReleaseProgram(copy);
  return outcome;
}

static cl_int build_plainly(cl_program program, struct request request, const char *options) {
  return next->clBuildProgram(program, request.device_count, request.devices, options, NULL, NULL);
}

static cl_int status_of(enum outcome outcome) {
  return outcome == LOWERED ? CL_SUCCESS : CL_BUILD_PROGRAM_FAILURE;
}

static bool lacks_sub_group_function(cl_program program, cl_device_id device) {
  struct bytes log = build_log(program, device);
  bool lacks = holds(log, "Cannot find symbol") && holds(log, "sub_group");
  free(log.data);
  return lacks;
}

// A required size alone fails no link.
static bool names_a_size(struct bytes source, const char *options) {
  return holds(source, "reqd_sub_group_size") || strstr(options, "reqd_sub_group_size");
}

// Only pocl's linker can tell for certain, through includes and macros, that a source calls a
// sub-group function. A note in the cache spares the next start that failed build.
static bool is_likely_to_need_lowering(cl_program program, cl_device_id device, bool has_size,
                                       cache_key note) {
  cl_build_status status = CL_BUILD_NONE;
  next->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status,
                              NULL);
  // It may have kernels, which only pocl knows of.
  if (status == CL_BUILD_SUCCESS)
    return false;
  struct bytes noted = read_cache(note);
  bool is_noted = noted.data;
  free(noted.data);
  return is_noted || has_size;
}

static cl_int build_source(cl_program program, cl_device_id device, struct bytes source,
                           struct request request, const char *options) {
  cache_key note = new_key(source, request.options);
  cl_int status = CL_BUILD_PROGRAM_FAILURE;
  bool has_size = names_a_size(source, request.options);
  bool is_likely = is_likely_to_need_lowering(program, device, has_size, note);
  if (!is_likely) {
    status = build_plainly(program, request, options);
    bool needs_lowering = status == CL_SUCCESS ? has_size
                                               : status == CL_BUILD_PROGRAM_FAILURE &&
                                                     lacks_sub_group_function(program, device);
    if (!needs_lowering)
      return status;
    write_cache(note, (struct bytes){0});
  }
  enum outcome outcome =
      build_copy(program, copy_program(program, source, (struct bytes){0}), device, request);
  if (outcome != NOT_NEEDED)
    return status_of(outcome);
  return is_likely ? build_plainly(program, request, options) : status;
}

// False while the program has kernels, which forbid another build. `record` may be NULL.
static bool forget_last_build(struct record *record) {
  if (record && record->kernel_references)
    return false;
  if (record)
    set_build(record, (struct build){0});
  return true;
}

static cl_int build(cl_program program, cl_device_id device, struct request request,
                    const char *options) {
  struct record *record = find_record(program);
  if (!forget_last_build(record))
    return CL_INVALID_OPERATION;
  struct bytes source = program_info(program, CL_PROGRAM_SOURCE);
  struct bytes module = program_info(program, CL_PROGRAM_IL);
  cl_int status;
  if (source.size > 1) {
    status = build_source(program, device, source, request, options);
  } else {
    enum outcome outcome = NOT_NEEDED;
    if (spirv_may_use_sub_groups(module))
      outcome = build_copy(program, copy_program(program, source, module), device, request);
    else if (record && record->given.count && is_bitcode(record->given.items[0]))
      outcome = build_lowered(program, record->given, request, NULL);
    status = outcome == NOT_NEEDED ? build_plainly(program, request, options) : status_of(outcome);
  }
  free(source.data);
  free(module.data);
  return status;
}

cl_int build_program(cl_program program, cl_uint device_count, const cl_device_id *devices,
                     const char *options, notifier notify, void *data) {
  struct request request = {device_count, devices, options ? options : ""};
  cl_device_id device = pocl_cpu_of(program, request);
  if (!device || (data && !notify) || !device_count != !devices)
    return next->clBuildProgram(program, device_count, devices, options, notify, data);
  cl_int status = build(program, device, request, options);
  if (notify)
    notify(program, data);
  return status;
}

cl_int compile_program(cl_program program, cl_uint device_count, const cl_device_id *devices,
                       const char *options, cl_uint header_count, const cl_program *headers,
                       const char **header_names, notifier notify, void *data) {
  struct request request = {device_count, devices, options ? options : ""};
  if (!pocl_cpu_of(program, request) || (data && !notify))
    return next->clCompileProgram(program, device_count, devices, options, header_count, headers,
                                  header_names, notify, data);
  struct record *record = find_record(program);
  if (!forget_last_build(record))
    return CL_INVALID_OPERATION;
  cl_int status = next->clCompileProgram(program, device_count, devices, options, header_count,
                                         headers, header_names, NULL, NULL);
  struct bytes source = program_info(program, CL_PROGRAM_SOURCE);
  if (status == CL_SUCCESS && source.size > 1 && object_may_use_sub_groups(program)) {
    char *unoptimised = without_optimising(request.options);
    record = unoptimised ? find_or_add_record(program) : NULL;
    status = CL_OUT_OF_HOST_MEMORY;
    if (record) {
      set_build(record, (struct build){.options = strdup(request.options)});
      status = next->clCompileProgram(program, device_count, devices, unoptimised, header_count,
                                      headers, header_names, NULL, NULL);
    }
    free(unoptimised);
  }
  free(source.data);
  if (notify)
    notify(program, data);
  return status;
}

static bool link_needs_lowering(struct request request, cl_uint count, const cl_program *objects) {
  if (!objects || strstr(request.options, "-create-library"))
    return false;
  for (cl_uint i = 0; i < count; i++)
    if (objects[i] && pocl_cpu_of(objects[i], request) && object_may_use_sub_groups(objects[i]))
      return true;
  return false;
}

// The application gets the library that its objects make, and that stands for the executable.
cl_program link_program(cl_context context, cl_uint device_count, const cl_device_id *devices,
                        const char *options, cl_uint count, const cl_program *objects,
                        notifier notify, void *data, cl_int *status) {
  struct request request = {device_count, devices, options ? options : ""};
  cl_program library = NULL;
  cl_int library_status = CL_LINK_PROGRAM_FAILURE;
  if ((notify || !data) && link_needs_lowering(request, count, objects))
    library = next->clLinkProgram(context, device_count, devices, "-create-library", count, objects,
                                  NULL, NULL, &library_status);
  enum outcome outcome = NOT_NEEDED;
  if (library_status == CL_SUCCESS) {
    struct binaries linked = program_binaries(library);
    outcome = build_lowered(library, linked, request, NULL);
    free_binaries(&linked);
  }
  if (outcome == NOT_NEEDED) {
    if (library)
      next->clReleaseProgram(library);
    return next->clLinkProgram(context, device_count, devices, options, count, objects, notify,
                               data, status);
  }
  if (status)
    *status = outcome == LOWERED ? CL_SUCCESS : CL_LINK_PROGRAM_FAILURE;
  if (notify)
    notify(library, data);
  return library;
}
