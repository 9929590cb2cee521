// The one path of every build: get IR, and for an executable, compile it and hand it to pocl.
#include "executables.h"
#include "reply.h"
#include "sources.h"

#include <string.h>

// The arguments of clBuildProgram and its like.
struct request {
  unsigned stages;
  // None for all of the program's.
  struct device_list devices;
  const char *options;
  struct headers headers;
  const cl_program *objects;
  cl_uint object_count;
};

// What a device's build starts from, other than source and SPIR-V: its objects, or its binary.
struct inputs {
  const struct code *items;
  cl_uint count;
};

// Devices that have the same inputs, and so share a build.
struct group {
  struct device_list devices;
  struct inputs inputs;
};

// A copy, since another thread may build the object again. No bytes if it is not to be linked.
static struct code code_to_link(cl_program object, cl_device_id device) {
  pthread_mutex_lock(&object->lock);
  const struct program_device *found = find_device(object, device);
  struct code code = found ? code_of(found) : (struct code){0};
  if (code.type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT ||
      code.type == CL_PROGRAM_BINARY_TYPE_LIBRARY)
    code.bytes = concatenate(code.bytes.data ? code.bytes : text_bytes(""), text_bytes(""));
  else
    code.bytes = (struct bytes){0};
  pthread_mutex_unlock(&object->lock);
  return code;
}

static struct inputs inputs_for(cl_program program, struct request request, cl_device_id device) {
  if (!request.objects)
    return (struct inputs){&find_device(program, device)->binary, program->is_from_binary};
  struct code *objects = allocate(request.object_count * sizeof *objects);
  cl_uint count = 0;
  for (cl_uint i = 0; i < request.object_count; i++) {
    objects[count] = code_to_link(request.objects[i], device);
    count += objects[count].bytes.data != NULL;
  }
  return (struct inputs){objects, count};
}

static bool are_same(struct inputs first, struct inputs second) {
  for (cl_uint i = 0; i < first.count && i < second.count; i++) {
    struct code a = first.items[i], b = second.items[i];
    if (a.flags != b.flags || a.bytes.size != b.bytes.size ||
        memcmp(a.bytes.data, b.bytes.data, a.bytes.size) != 0)
      return false;
  }
  return first.count == second.count;
}

static bool is_requested(cl_program program, cl_device_id id, struct device_list requested) {
  for (cl_uint i = 0; i < requested.count; i++)
    if (nearest_among(program->ids, requested.items[i]) == id)
      return true;
  return !requested.count;
}

// A group with no device follows the last. A device that is not ours joins the first.
static const struct group *form_groups(cl_program program, struct request request) {
  struct group *groups = allocate((program->ids.count + 1) * sizeof *groups);
  for (int is_ours = 1; is_ours >= 0; is_ours--) {
    for (cl_uint i = 0; i < program->ids.count; i++) {
      cl_device_id id = program->ids.items[i];
      if (is_our_device(id) != is_ours || !is_requested(program, id, request.devices))
        continue;
      struct inputs inputs = inputs_for(program, request, id);
      // No link is made for a device that none of the objects is for.
      if (request.objects && !inputs.count)
        continue;
      struct group *group = groups;
      while (is_ours && group->devices.count && !are_same(group->inputs, inputs))
        group++;
      if (!group->devices.count)
        *group = (struct group){{allocate(program->ids.count * sizeof id), 0}, inputs};
      ((cl_device_id *)group->devices.items)[group->devices.count++] = id;
    }
  }
  return groups;
}

static struct code get_code(cl_program program, struct request request, struct inputs inputs,
                            struct options options, struct list *log) {
  if (request.objects)
    return link_objects(inputs.items, inputs.count, options.flags, log);
  struct code code = inputs.count ? *inputs.items : (struct code){.bytes = program->specialised};
  if (program->source.data)
    code.bytes = compile_with_headers(program->source, request.headers, options, log);
  else if (begins_with(code.bytes, SPIRV_MAGIC))
    code.bytes = translate_spirv(code.bytes, log);
  code.flags |= options.flags;
  return code;
}

// On failure, there is no code and no executable.
static cl_int run_stages(cl_program program, struct request request, struct group group,
                         struct code *result, struct executable *executable, struct list *log) {
  static const cl_int bad_options[] = {[COMPILING] = CL_INVALID_COMPILER_OPTIONS,
                                       [LINKING] = CL_INVALID_LINKER_OPTIONS,
                                       [COMPILING | LINKING] = CL_INVALID_BUILD_OPTIONS};
  static const cl_int failure[] = {[COMPILING] = CL_COMPILE_PROGRAM_FAILURE,
                                   [LINKING] = CL_LINK_PROGRAM_FAILURE,
                                   [COMPILING | LINKING] = CL_BUILD_PROGRAM_FAILURE};
  struct options options;
  if (!parse_options(request.options, request.stages, &options)) {
    APPEND(log, format("demicl: %s\n", last_error()));
    return bad_options[request.stages];
  }
  struct code code = {.flags = options.flags};
  if (has_our_device(group.devices)) {
    code = get_code(program, request, group.inputs, options, log);
    if (!code.bytes.data)
      return failure[request.stages];
  }
  code.type = request.stages == COMPILING ? CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT
              : options.creates_library   ? CL_PROGRAM_BINARY_TYPE_LIBRARY
                                          : CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  if (code.type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
    *executable = make_executable(program, group.devices, code, request.options, log);
    if (!executable->program)
      return failure[request.stages];
  }
  *result = code;
  return CL_SUCCESS;
}

static cl_int build_group(cl_program program, struct request request, struct group group) {
  struct build made = {.program = program, .options = request.options};
  struct executable executable = {0};
  struct list log = {0};
  cl_int status = run_stages(program, request, group, &made.code, &executable, &log);
  made.status = status == CL_SUCCESS ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
  made.log = join(log, "");
  made.executable = executable.program;
  struct build *kept = keep_build(made, executable.code);
  for (cl_uint i = 0; i < group.devices.count; i++)
    set_build(find_device(program, group.devices.items[i]), kept);
  return status;
}

static cl_int check_request(cl_program program, struct request request) {
  for (cl_uint i = 0; i < request.devices.count; i++)
    if (!find_device(program, request.devices.items[i]))
      return CL_INVALID_DEVICE;
  for (cl_uint i = 0; i < request.headers.count; i++) {
    cl_program header = request.headers.programs[i];
    if (!is_our_program(header) || !header->source.data)
      return CL_INVALID_PROGRAM;
    if (!request.headers.names[i])
      return CL_INVALID_VALUE;
  }
  bool has_source = program->source.data || program->spirv.data;
  bool has_input = request.stages == COMPILING
                       ? has_source
                       : has_source || program->is_from_binary || request.objects;
  return has_input && !program->kernel_references ? CL_SUCCESS : CL_INVALID_OPERATION;
}

static cl_int build(cl_program program, struct request request) {
  arena_mark mark = mark_arena();
  pthread_mutex_lock(&program->lock);
  cl_int status = check_request(program, request);
  const struct group *group = status == CL_SUCCESS ? form_groups(program, request) : NULL;
  for (; group && group->devices.count; group++) {
    cl_int each = build_group(program, request, *group);
    status = each ? each : status;
  }
  pthread_mutex_unlock(&program->lock);
  release_arena(mark);
  return status;
}

static bool are_valid(struct device_list devices, notifier notify, const void *data) {
  return !devices.count == !devices.items && (notify || !data);
}

static cl_int build_and_notify(cl_program program, struct request request, notifier notify,
                               void *data) {
  if (!are_valid(request.devices, notify, data))
    return CL_INVALID_VALUE;
  cl_int status = build(program, request);
  if (notify)
    notify(program, data);
  return status;
}

cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                     const char *options, notifier notify, void *data) {
  if (!is_our_program(program))
    return pocl.api.clBuildProgram(program, count, devices, options, notify, data);
  struct request request = {
      .stages = COMPILING | LINKING, .devices = {devices, count}, .options = options};
  return build_and_notify(program, request, notify, data);
}

cl_int compile_program(cl_program program, cl_uint count, const cl_device_id *devices,
                       const char *options, cl_uint header_count, const cl_program *headers,
                       const char **header_names, notifier notify, void *data) {
  if (!is_our_program(program))
    return pocl.api.clCompileProgram(program, count, devices, options, header_count, headers,
                                     header_names, notify, data);
  if (!header_count != !headers || !header_count != !header_names)
    return CL_INVALID_VALUE;
  struct request request = {.stages = COMPILING,
                            .devices = {devices, count},
                            .options = options,
                            .headers = {header_count, headers, header_names}};
  return build_and_notify(program, request, notify, data);
}

static cl_int check_link(cl_context context, struct request request) {
  if (!request.object_count || !request.objects)
    return CL_INVALID_VALUE;
  for (cl_uint i = 0; i < request.object_count; i++)
    if (!is_our_program(request.objects[i]) || request.objects[i]->context != context)
      return CL_INVALID_PROGRAM;
  struct device_list devices = request.devices.count ? request.devices : context_devices(context);
  bool has_work = false;
  for (cl_uint i = 0; i < devices.count; i++) {
    if (!nearest_among(context_devices(context), devices.items[i]))
      return CL_INVALID_DEVICE;
    cl_uint count = inputs_for(NULL, request, devices.items[i]).count;
    if (count && count != request.object_count)
      return CL_INVALID_OPERATION;
    has_work |= count > 0;
  }
  return has_work ? CL_SUCCESS : CL_INVALID_OPERATION;
}

// A link that fails still gives a program, for its log.
static cl_program link_ours(cl_context context, struct request request, notifier notify, void *data,
                            cl_int *place) {
  cl_int status =
      are_valid(request.devices, notify, data) ? check_link(context, request) : CL_INVALID_VALUE;
  if (status != CL_SUCCESS)
    return with_status(NULL, status, place);
  cl_program program =
      new_program(context, request.devices.count ? request.devices : context_devices(context));
  status = build(program, request);
  if (status == CL_INVALID_LINKER_OPTIONS) {
    release_program(program);
    return with_status(NULL, status, place);
  }
  if (status != CL_SUCCESS)
    keep_for_good(program);
  if (notify)
    notify(program, data);
  return with_status(program, status, place);
}

cl_program link_program(cl_context context, cl_uint count, const cl_device_id *devices,
                        const char *options, cl_uint object_count, const cl_program *objects,
                        notifier notify, void *data, cl_int *status) {
  struct request request = {.stages = LINKING,
                            .devices = {devices, count},
                            .options = options,
                            .objects = objects,
                            .object_count = object_count};
  arena_mark mark = mark_arena();
  cl_program program = has_our_device(context_devices(context))
                           ? link_ours(context, request, notify, data, status)
                           : pocl.api.clLinkProgram(context, count, devices, options, object_count,
                                                    objects, notify, data, status);
  release_arena(mark);
  return program;
}
