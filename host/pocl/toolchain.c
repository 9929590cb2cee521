#include "toolchain.h"

#include "capabilities.h"
#include "config.h"
#include "support/process.h"

#include <string.h>

// Version 15 of the SPIR-V translator needs typed pointers.
#define SPIR_POINTERS (strcmp(POCL_LLVM_MAJOR, "15") == 0 ? "-no-opaque-pointers" : NULL)

static const char *standard_among(struct list options) {
  const char *standard = "-cl-std=CL3.0";
  for (size_t i = 0; i < options.count; i++)
    if (starts_with(options.items[i], "-cl-std="))
      standard = options.items[i];
  return standard;
}

// The device decides which extensions a kernel sees.
static struct list language_options(struct list options) {
  const char *standard = standard_among(options);
  struct list names = device_extensions(pocl.device), enabled = {0}, clang = {0};
  if (strcasecmp(standard, "-cl-std=CL3.0") == 0)
    append_all(&names, device_features(pocl.device).items);
  APPEND(&enabled, "-cl-ext=-all");
  for (size_t i = 0; i < names.count; i++) {
    APPEND(&enabled, names.items[i]);
    APPEND(&clang, format("-D%s=1", names.items[i]));
  }
  // Clang's header takes SPIR to have this, which a pocl built for conformance lacks.
  if (!contains(names, "__opencl_c_read_write_images"))
    APPEND(&clang, "-D__undef___opencl_c_read_write_images");
  APPEND(&clang, join(enabled, ",+"), standard, "-cl-kernel-arg-info", "-D__OPENCL_VERSION__=300",
         "-D__IMAGE_SUPPORT__=1", "-D__ENDIAN_LITTLE__=1");
  // In C99 an inline function has no definition that a call could be left to.
  APPEND(&clang, "-fgnu89-inline");
  // The optimiser would merge and move sub-group calls, which changes the lanes that meet in them,
  // and a variable's lifetime would make the ways out of its scope share a block.
  APPEND(&clang, "-disable-llvm-passes", "-disable-lifetime-markers");
  return clang;
}

// The macros that pocl's own front end defines.
static void append_pocl_macros(struct list *clang) {
  size_t largest_variable = 0;
  pocl.api.clGetDeviceInfo(pocl.device, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, sizeof largest_variable,
                           &largest_variable, NULL);
  APPEND(clang, "-Dcl_khr_int64", "-DPOCL_DEVICE_ADDRESS_BITS=64",
         format("-DCL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE=%zu", largest_variable));
}

static struct bytes run_clang(struct list target, struct list builtins, struct source source,
                              struct list *log) {
  struct list clang = {0};
  APPEND(&clang, CLANG, "-cc1", "-fno-builtin", "-Wno-psabi", "-ferror-limit", "50",
         "-disable-free", "-internal-isystem", format("%s/include", CLANG_RESOURCES));
  append_all(&clang, target.items);
  append_all(&clang, builtins.items);
  append_all(&clang, language_options(source.options).items);
  append_pocl_macros(&clang);
  append_all(&clang, source.options.items);
  APPEND(&clang, "-emit-llvm-bc", "-o", "-", "-x", "cl", source.path);
  return run_tool(clang, source.text, log);
}

// Clang's table of builtins takes a tenth of the time of its header, but serves only a program that
// declares no function with a builtin's name. The header has the last word on any that it refuses.
struct bytes compile_source(const struct target *target, struct source source, struct list *log) {
  struct list machine = {0}, table = {0}, header = {0}, messages = {0};
  if (target)
    APPEND(&machine, "-triple", POCL_TRIPLE, "-target-cpu", target->cpu, "-pic-level", "2",
           // The compiler reads from the scopes which calls the source has in which loops.
           "-debug-info-kind=limited", "-fdebug-compilation-dir=.");
  else
    APPEND(&machine, "-triple", "spir64", SPIR_POINTERS);
  const char *prelude = format("%s/prelude.h", private_folder());
  APPEND(&table, "-finclude-default-header", "-fdeclare-opencl-builtins", "-include", prelude,
         "-include", format("%s/guards.h", private_folder()));
  APPEND(&header, "-include", pocl_data("include/opencl-c.h"), "-include",
         pocl_data("include/_clang_opencl.h"), "-include", prelude, "-include",
         format("%s/pocl_macros.h", private_folder()));
  struct bytes ir = run_clang(machine, table, source, &messages);
  if (!ir.data)
    return run_clang(machine, header, source, log);
  append_all(log, messages.items);
  return ir;
}

// OpenCL 2.0's names are needed for its atomics, but bring generic pointers with them.
struct bytes translate_spirv(struct bytes module, struct list *log) {
  struct list command = {0};
  APPEND(&command, LLVM_SPIRV, "-r",
         pocl_has("generic-space") ? "--spirv-target-env=CL2.0" : "--spirv-target-env=CL1.2", "-o",
         "-", "/dev/stdin");
  return run_tool(command, module, log);
}

struct list compiler_command(const struct target *target) {
  const char *ours = private_folder();
  struct list command = {0};
  APPEND(&command, format("%s/compiler", ours), format("--triple=%s", POCL_TRIPLE),
         format("--cpu=%s", target->cpu),
         format("--cpu-flags=%s%s", target->flags, has_vnni(target) ? ",avx512_vnni" : ""),
         format("--vector-bits=%u", target->vector_bits),
         format("--library=%s/builtins/%s.bc", ours, target->name),
         format("--library=%s", pocl_data(kernel_library_name(target))),
         format("--any-cpu=%s/any-cpu.bc", ours));
  if (pocl.features.sub_groups)
    APPEND(&command, format("--sub-groups=%s/sub-groups.bc", ours));
  const char *width = pocl.features.vectorize ? variable("DEMICL_WIDTH") : "1";
  APPEND(&command, width ? format("--width=%s", width) : NULL);
  APPEND(&command, variable("DEMICL_VERIFY") ? "--verify" : NULL);
  APPEND(&command, variable("DEMICL_PRINT") ? "--print" : NULL);
  return command;
}

// The objects go one after another, so that their number is not limited by that of open files.
struct bytes link_objects(const struct bytes *objects, size_t count, struct list *log) {
  if (count == 1)
    return objects[0];
  struct list command = compiler_command(pocl.target), sizes = {0};
  size_t size = 0;
  for (size_t i = 0; i < count; i++) {
    APPEND(&sizes, format("%zu", objects[i].size));
    size += objects[i].size;
  }
  char *all = allocate(size), *end = all;
  for (size_t i = 0; i < count; i++)
    end = mempcpy(end, objects[i].data, objects[i].size);
  APPEND(&command, format("--objects=%s", join(sizes, ",")), "--passes=");
  return run_tool(command, (struct bytes){all, size}, log);
}
