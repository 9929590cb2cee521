#include "program.h"

#include "compiler/interface.h"
#include "registry.h"

#include <stdlib.h>
#include <string.h>

// For each executable, its build.
static struct registry builds = EMPTY_REGISTRY;

bool is_our_program(cl_program program) { return program && program->table == &our_table; }

cl_program new_program(cl_context context, struct device_list devices) {
  cl_program program = keep(NULL, sizeof *program);
  program->table = &our_table;
  program->loader_data = ((void **)context)[1];
  program->references = 1;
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

const cl_program *executables_of(cl_program program) {
  cl_program *found = allocate((program->ids.count + 1) * sizeof *found);
  for (cl_uint i = 0; i < program->ids.count; i++) {
    const struct build *build = program->devices[i].build;
    cl_program *place = found;
    while (build && *place && *place != build->executable)
      place++;
    if (build)
      *place = build->executable;
  }
  return found;
}

void set_bytes(struct bytes *place, struct bytes bytes) {
  void *old = (void *)place->data;
  *place = (struct bytes){bytes.data ? keep(bytes.data, bytes.size) : NULL, bytes.size};
  free(old);
}

static void append_marks(struct list *marks, struct bytes code, const char *kind) {
  const char *end = code.data + code.size;
  for (const char *mark, *last;
       (mark = find_text(code, kind)) && (last = memchr(mark, ';', (size_t)(end - mark)));
       code = (struct bytes){last, (size_t)(end - last)})
    APPEND(marks, format("%.*s;", (int)(last - mark), mark));
}

static const char *marks_in(struct bytes code) {
  struct list marks = {0};
  append_marks(&marks, code, REQUIRED_SIZE_MARK);
  append_marks(&marks, code, ATTRIBUTES_MARK);
  append_marks(&marks, code, FULL_NAME_MARK);
  return join(marks, "");
}

static const char *keep_text(const char *text) { return text ? keep(text, strlen(text)) : NULL; }

struct build *keep_build(struct build build, struct bytes executable_code) {
  struct build *kept = keep(&build, sizeof build);
  kept->options = keep_text(build.options);
  kept->log = keep_text(build.log);
  kept->code.bytes = (struct bytes){0};
  set_bytes(&kept->code.bytes, build.code.bytes);
  if (build.executable) {
    kept->marks = keep_text(marks_in(executable_code));
    enter(&builds, build.executable, kept);
  }
  return kept;
}

void set_build(struct program_device *device, struct build *build) {
  struct build *old = device->build;
  device->build = build;
  if (build)
    build->users++;
  if (!old || --old->users)
    return;
  if (old->executable) {
    unregister(&builds, old->executable);
    pocl.api.clReleaseProgram(old->executable);
  }
  const void *owned[] = {old->options, old->log, old->code.bytes.data, old->marks, old};
  for (size_t i = 0; i < COUNT(owned); i++)
    free((void *)owned[i]);
}

const struct build *build_of_kernel(cl_kernel kernel) {
  cl_program executable = NULL;
  pocl.api.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof executable, &executable, NULL);
  return look_up(&builds, executable);
}

cl_program program_of_kernel(cl_kernel kernel) {
  const struct build *build = build_of_kernel(kernel);
  return build ? build->program : NULL;
}

const char *find_mark(cl_program executable, const char *kind, const char *name) {
  const struct build *build = look_up(&builds, executable);
  const char *wanted = format("%s%s=", kind, name), *found = strstr(build->marks, wanted);
  found = found ? found + strlen(wanted) : "";
  return format("%.*s", (int)strcspn(found, ";"), found);
}

const char *kernel_mark(cl_kernel kernel, const char *kind) {
  const struct build *build = build_of_kernel(kernel);
  size_t size = 0;
  if (!build || pocl.api.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size))
    return "";
  char *name = allocate(size);
  pocl.api.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, name, NULL);
  return find_mark(build->executable, kind, name);
}

cl_int retain_program(cl_program program) {
  if (!is_our_program(program))
    return pocl.api.clRetainProgram(program);
  program->references++;
  return CL_SUCCESS;
}

void keep_for_good(cl_program program) {
  static struct registry kept = EMPTY_REGISTRY;
  enter(&kept, program, program);
  program->is_kept_for_good = true;
}

cl_int release_program(cl_program program) {
  if (!is_our_program(program))
    return pocl.api.clReleaseProgram(program);
  if (--program->references)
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
  pocl.api.clReleaseContext(context);
  pthread_mutex_destroy(&program->lock);
  const void *owned[] = {program->source.data, program->spirv.data, program->specialised.data,
                         program->ids.items,   program->devices,    program};
  for (size_t i = 0; i < COUNT(owned); i++)
    free((void *)owned[i]);
  return CL_SUCCESS;
}

cl_int set_release_callback(cl_program program, notifier notify, void *data) {
  if (!is_our_program(program))
    return pocl.api.clSetProgramReleaseCallback(program, notify, data);
  // The specification allows this only where program-scope variables can have destructors.
  return CL_INVALID_OPERATION;
}
