#include "executable.h"

#include "cache.h"
#include "records.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// pocl generates code for every kernel of a program when asked for its binary. With more kernels
// than this, that waits until the program is built a second time.
enum { FEW_KERNELS = 4 };

// NULL on failure, with pocl's reason added to the log.
static cl_program build_binaries(cl_program program, struct binaries binaries,
                                 struct request request, FILE *log) {
  cl_context context = NULL;
  next->clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof(cl_context), &context, NULL);
  size_t sizes[binaries.count];
  const unsigned char *data[binaries.count];
  for (cl_uint i = 0; i < binaries.count; i++) {
    sizes[i] = binaries.items[i].size;
    data[i] = (const unsigned char *)binaries.items[i].data;
  }
  cl_int status;
  cl_program built = next->clCreateProgramWithBinary(context, binaries.count, binaries.devices,
                                                     sizes, data, NULL, &status);
  if (built)
    status = next->clBuildProgram(built, request.device_count, request.devices, request.options,
                                  NULL, NULL);
  if (status == CL_SUCCESS)
    return built;
  struct bytes reason = built ? build_log(built, binaries.devices[0]) : (struct bytes){0};
  if (log)
    fprintf(log, "%s\ndemicl: pocl could not build the lowered program: error %d\n",
            reason.data ? reason.data : "", status);
  free(reason.data);
  if (built)
    next->clReleaseProgram(built);
  return NULL;
}

static enum outcome lower_each(struct binaries objects, struct binaries lowered, FILE *log) {
  enum outcome overall = NOT_NEEDED;
  for (cl_uint i = 0; i < objects.count; i++) {
    struct bytes bitcode = bitcode_within(objects.items[i]), *result = &lowered.items[i];
    enum outcome outcome = is_pocl_cpu(objects.devices[i]) ? lower(bitcode, result) : NOT_NEEDED;
    if (outcome == FAILED) {
      fputs(result->data ? result->data : "demicl: out of memory\n", log);
      return FAILED;
    }
    if (outcome == LOWERED) {
      overall = LOWERED;
      continue;
    }
    free(result->data);
    *result = copy_bytes(bitcode.data, bitcode.size);
  }
  return overall;
}

// From bitcode, pocl reads its whole library again at each start. From its own binary it does not.
// Returns the executable to use, since asking for a binary makes pocl 7.1 skip the initialisers of
// program-scope variables.
static cl_program remember(cache_key key, cl_program executable, struct request request,
                           bool was_built_before, FILE *log) {
  size_t kernels = 0;
  next->clGetProgramInfo(executable, CL_PROGRAM_NUM_KERNELS, sizeof kernels, &kernels, NULL);
  if (!was_built_before && kernels > FEW_KERNELS) {
    write_cache(key, (struct bytes){0});
    return executable;
  }
  struct binaries saved = program_binaries(executable);
  cl_program reloaded = NULL;
  if (saved.count)
    reloaded = build_binaries(executable, saved, request, log);
  else
    fputs("demicl: pocl could not generate code for the lowered program\n", log);
  if (reloaded)
    write_cache(key, saved.items[0]);
  free_binaries(&saved);
  next->clReleaseProgram(executable);
  return reloaded;
}

// `code` has room for each device's, and gets what the executable was made from.
static enum outcome make_executable(cl_program program, struct binaries objects,
                                    struct request request, struct binaries code,
                                    cl_program *executable, FILE *log) {
  bool is_cached = is_cache_on() && objects.count == 1;

  cache_key key = is_cached ? new_key(objects.items[0], request.options) : 0;
  code.items[0] = is_cached ? read_cache(key) : (struct bytes){0};
  // pocl refuses a binary that is for another device.
  *executable = code.items[0].size ? build_binaries(program, code, request, NULL) : NULL;
  if (*executable)
    return LOWERED;
  bool was_built_before = code.items[0].data;
  free(code.items[0].data);
  code.items[0] = (struct bytes){0};

  enum outcome outcome = lower_each(objects, code, log);
  if (outcome != LOWERED)
    return outcome;
  *executable = build_binaries(program, code, request, log);
  if (*executable && is_cached)
    *executable = remember(key, *executable, request, was_built_before, log);
  return *executable ? LOWERED : FAILED;
}

enum outcome build_lowered(cl_program program, struct binaries objects, struct request request,
                           const char *compiler_log) {
  struct build build = {.options = strdup(request.options)};
  struct binaries code = new_binaries(objects.count, objects.devices);
  size_t log_size;
  FILE *log = open_memstream(&build.log, &log_size);
  enum outcome outcome = FAILED;
  if (log) {
    fputs(compiler_log ? compiler_log : "", log);
    if (code.count)
      outcome = make_executable(program, objects, request, code, &build.executable, log);
    else
      fputs("demicl: pocl gave no binary to lower sub-groups in\n", log);
    fclose(log);
  }

  struct record *record = outcome == NOT_NEEDED ? NULL : find_or_add_record(program);
  if (record) {
    set_build(record, build);
    for (cl_uint i = 0; i < code.count; i++)
      if (is_pocl_cpu(code.devices[i]))
        read_marks(record, code.items[i]);
  } else {
    free_build(build);
  }
  free_binaries(&code);
  return record || outcome == NOT_NEEDED ? outcome : FAILED;
}
