// The ways to make a program.
#include "binary.h"
#include "program.h"
#include "reply.h"

#include <string.h>

// NULL if the context is not valid, or has none of our devices.
static cl_program new_program_for(cl_context context) {
  arena_mark mark = mark_arena();
  struct device_list devices = context_devices(context);
  cl_program program = has_our_device(devices) ? new_program(context, devices) : NULL;
  release_arena(mark);
  return program;
}

cl_program create_with_source(cl_context context, cl_uint count, const char **strings,
                              const size_t *lengths, cl_int *status) {
  bool is_valid = count && strings;
  for (cl_uint i = 0; is_valid && i < count; i++)
    is_valid = strings[i];
  cl_program program = is_valid ? new_program_for(context) : NULL;
  if (!program)
    return pocl.api.clCreateProgramWithSource(context, count, strings, lengths, status);
  arena_mark mark = mark_arena();
  struct list parts = {0};
  // A length often counts the NUL as well.
  for (cl_uint i = 0; i < count; i++)
    APPEND(&parts,
           lengths && lengths[i] ? format("%.*s", (int)lengths[i], strings[i]) : strings[i]);
  set_bytes(&program->source, text_bytes(join(parts, "")));
  release_arena(mark);
  return with_status(program, CL_SUCCESS, status);
}

cl_program create_with_il(cl_context context, const void *module, size_t size, cl_int *status) {
  cl_program program = new_program_for(context);
  if (!program)
    return pocl.api.clCreateProgramWithIL(context, module, size, status);
  set_bytes(&program->spirv, (struct bytes){module, size});
  set_bytes(&program->specialised, program->spirv);
  bool is_valid = is_spirv(program->spirv);
  if (!is_valid)
    release_program(program);
  return with_status(is_valid ? program : NULL, is_valid ? CL_SUCCESS : CL_INVALID_VALUE, status);
}

static cl_int take_binary(cl_program program, struct program_device *device, struct bytes binary) {
  if (!binary.data || !binary.size)
    return CL_INVALID_VALUE;
  struct code code = is_our_device(device->id) ? read_binary(program->context, device->id, binary)
                                               : (struct code){.bytes = binary};
  device->binary = code;
  device->binary.bytes = (struct bytes){0};
  set_bytes(&device->binary.bytes, code.bytes);
  return code.bytes.data ? CL_SUCCESS : CL_INVALID_BINARY;
}

static cl_program load_binaries(cl_context context, struct device_list devices, const size_t *sizes,
                                const unsigned char **binaries, cl_int *statuses, cl_int *status) {
  for (cl_uint i = 0; i < devices.count; i++)
    if (!nearest_among(context_devices(context), devices.items[i]))
      return with_status(
          NULL, context_devices(context).count ? CL_INVALID_DEVICE : CL_INVALID_CONTEXT, status);
  cl_program program = new_program(context, devices);
  program->is_from_binary = true;
  cl_int worst = CL_SUCCESS;
  for (cl_uint i = 0; i < devices.count; i++) {
    cl_int each = take_binary(program, &program->devices[i],
                              (struct bytes){(const char *)binaries[i], sizes[i]});
    worst = each ? each : worst;
    if (statuses)
      statuses[i] = each;
  }
  if (worst)
    release_program(program);
  return with_status(worst ? NULL : program, worst, status);
}

cl_program create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                              const size_t *sizes, const unsigned char **binaries, cl_int *statuses,
                              cl_int *status) {
  struct device_list list = {devices, count};
  if (!devices || !has_our_device(list))
    return pocl.api.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses,
                                              status);
  if (!sizes || !binaries)
    return with_status(NULL, CL_INVALID_VALUE, status);
  arena_mark mark = mark_arena();
  cl_program program = load_binaries(context, list, sizes, binaries, statuses, status);
  release_arena(mark);
  return program;
}
