#include "toolchain.h"

#include "compiler/interface.h"
#include "config.h"
#include "pocl/capabilities.h"
#include "support/process.h"
#include "support/servers.h"

#include <string.h>

bool keeps_tools;

static const char *compiler_path(void) { return format("%s/compiler", private_folder()); }

static void keep_alive(const char *tool, bool is_ours) {
  if (keeps_tools)
    keep_tool_alive(tool, is_ours ? NULL : format("%s/libdemicl-preload.so", private_folder()));
}

void start_tools(void) {
  keep_alive(path_of(CLANG), false);
  keep_alive(compiler_path(), true);
}

struct bytes run_compiler(struct list command, struct bytes input, struct list *log) {
  keep_alive(compiler_path(), true);
  return run_tool(command, input, log);
}

// OpenCL 2.0's names are needed for its atomics, but bring generic pointers with them.
struct bytes translate_spirv(struct bytes module, struct list *log) {
  struct list command = {0};
  APPEND(&command, path_of(LLVM_SPIRV), "-r", "--spirv-ext=+all",
         pocl_has("generic-space") ? "--spirv-target-env=CL2.0" : "--spirv-target-env=CL1.2", "-o",
         "-", "/dev/stdin");
  keep_alive(path_of(LLVM_SPIRV), false);
  return run_tool(command, module, log);
}

struct list compiler_command(const struct target *target, unsigned flags) {
  const char *ours = private_folder();
  struct list command = {0};
  APPEND(&command, compiler_path(), format("--linker=%s", path_of(LINKER)),
         format("--triple=%s", POCL_TRIPLE), format("--cpu=%s", target->cpu),
         format("--cpu-flags=%s%s%s", target->flags, has_vnni(target) ? ",avx512_vnni" : "",
                has_vbmi(target) ? ",avx512vbmi" : ""),
         format("--vector-bits=%u", target->vector_bits),
         format("--library=%s/builtins/%s.bc", ours, target->name),
         format("--any-cpu=%s/any-cpu.a", ours));
  APPEND(&command, pocl.features.sub_groups ? "--sub-groups" : NULL);
  APPEND(&command, flags & DEBUG_INFO ? "--debug-info" : NULL);
  APPEND(&command, flags & UNOPTIMISED ? "--unoptimised" : NULL);
  APPEND(&command, flags & FLUSH_DENORMALS ? "--flush-denormals" : NULL);
  const char *width = pocl.features.vectorize ? variable("DEMICL_WIDTH") : "1";
  APPEND(&command, width ? format("--width=%s", width) : NULL);
  APPEND(&command, flags & UNIFORM_GROUPS ? "--uniform-groups" : NULL);
  APPEND(&command, variable("DEMICL_VERIFY") ? "--verify" : NULL);
  APPEND(&command, variable("DEMICL_PRINT") ? "--print" : NULL);
  return command;
}

// The objects go one after another, so that their number is limited neither by that of open files
// nor by the length of a command.
static struct bytes in_one_stream(const struct code *objects, size_t count) {
  size_t size = count * sizeof(struct object_header);
  for (size_t i = 0; i < count; i++)
    size += objects[i].bytes.size;
  char *all = allocate(size), *end = all;
  for (size_t i = 0; i < count; i++) {
    struct object_header header = {objects[i].bytes.size, objects[i].flags};
    end = mempcpy(mempcpy(end, &header, sizeof header), objects[i].bytes.data, header.size);
  }
  return (struct bytes){all, size};
}

struct code link_objects(const struct code *objects, size_t count, unsigned link_flags,
                         struct list *log) {
  struct list command = compiler_command(pocl.target, link_flags);
  APPEND(&command, "--objects", "--passes=");
  unsigned any = 0, all = ~0U;
  for (size_t i = 0; i < count; i++) {
    any |= objects[i].flags;
    all &= objects[i].flags;
  }
  // Each function now carries its own options. These are what the whole needs of later steps.
  unsigned flags = ((any | link_flags) & (ARGUMENT_INFO | DEBUG_INFO | UNOPTIMISED)) |
                   (all & FLUSH_DENORMALS) | (link_flags & REFUSES_LINK_OPTIONS);
  return (struct code){.flags = flags,
                       .bytes = run_compiler(command, in_one_stream(objects, count), log)};
}
