#include "program.h"

#include "forks.h"
#include "registry.h"

#include <stdlib.h>
#include <string.h>

cl_program new_program(cl_context context, struct device_list devices) {
  cl_program program = keep(NULL, sizeof *program);
  program->object = (struct object)NEW_OBJECT(PROGRAM);
  program->context = context;
  pocl.api.clRetainContext(context);
  pthread_mutex_init(&program->lock, NULL);
  program->devices = keep(NULL, devices.count * sizeof *program->devices);
  program->ids = (struct device_list){keep(devices.items, devices.count * sizeof *devices.items),
                                      devices.count};
  for (cl_uint i = 0; i < devices.count; i++) {
    program->devices[i].id = devices.items[i];
    pocl.api.clRetainDevice(devices.items[i]);
  }
  return program;
}

struct program_device *find_device(cl_program program, cl_device_id device) {
  cl_device_id nearest = nearest_among(program->ids, device);
  for (cl_uint i = 0; i < program->ids.count; i++)
    if (program->devices[i].id == nearest)
      return &program->devices[i];
  return NULL;
}

struct code code_of(const struct program_device *device) {
  return device->build && device->build->status == CL_BUILD_SUCCESS ? device->build->code
                                                                    : device->binary;
}

bool is_executable(const struct build *build) {
  return build && (build->module || build->executable);
}

const struct build *first_executable_build(cl_program program) {
  for (cl_uint i = 0; i < program->ids.count; i++)
    if (is_executable(program->devices[i].build))
      return program->devices[i].build;
  return NULL;
}

void set_bytes(struct bytes *place, struct bytes bytes) {
  void *old = (void *)place->data;
  *place = (struct bytes){bytes.data ? keep(bytes.data, bytes.size) : NULL, bytes.size};
  free(old);
}

static const char *keep_text(const char *text) { return text ? keep(text, strlen(text)) : NULL; }

struct build *keep_build(struct build build) {
  struct build *kept = keep(&build, sizeof build);
  kept->options = keep_text(build.options);
  kept->log = keep_text(build.log);
  kept->code.bytes = (struct bytes){0};
  set_bytes(&kept->code.bytes, build.code.bytes);
  return kept;
}

void set_build(struct program_device *device, struct build *build) {
  struct build *old = device->build;
  device->build = build;
  if (build)
    build->users++;
  if (!old || --old->users)
    return;
  if (old->executable)
    pocl.api.clReleaseProgram(old->executable);
  release_module(old->module);
  const void *owned[] = {old->options, old->log, old->code.bytes.data, old};
  for (size_t i = 0; i < COUNT(owned); i++)
    free((void *)owned[i]);
}

cl_int retain_program(cl_program program) {
  if (!is_a(PROGRAM, program))
    return CL_INVALID_PROGRAM;
  program->object.references++;
  return CL_SUCCESS;
}

void keep_for_good(cl_program program) {
  static struct registry kept = EMPTY_REGISTRY;
  enter(&kept, program, program);
  program->is_kept_for_good = true;
}

cl_int release_program(cl_program program) {
  if (!is_a(PROGRAM, program))
    return CL_INVALID_PROGRAM;
  if (is_late_child || --program->object.references)
    return CL_SUCCESS;
  cl_context context = program->context;
  program->context = NULL;
  if (program->is_kept_for_good)
    return context ? pocl.api.clReleaseContext(context) : CL_SUCCESS;
  for (cl_uint i = 0; i < program->ids.count; i++) {
    set_build(&program->devices[i], NULL);
    free((void *)program->devices[i].binary.bytes.data);
    pocl.api.clReleaseDevice(program->devices[i].id);
  }
  if (program->built_in)
    pocl.api.clReleaseProgram(program->built_in);
  pocl.api.clReleaseContext(context);
  pthread_mutex_destroy(&program->lock);
  const void *owned[] = {program->source.data, program->spirv.data, program->specialised.data,
                         program->ids.items,   program->devices,    program};
  for (size_t i = 0; i < COUNT(owned); i++)
    free((void *)owned[i]);
  return CL_SUCCESS;
}

cl_int set_release_callback(cl_program program, notifier notify, void *data) {
  (void)program, (void)notify, (void)data;
  // The specification allows this only where program-scope variables can have destructors.
  return CL_INVALID_OPERATION;
}
