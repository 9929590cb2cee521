#include "formats.h"

#include "build/toolchain.h"
#include "commands.h"
#include "compiler/facts.h"
#include "config.h"
#include "overloads.h"
#include "support/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct list messages;

// Shows what the tools have said, which on failure is the reason.
static struct bytes checked(struct bytes output) {
  fputs(join(messages, ""), stderr);
  messages = (struct list){0};
  if (!output.data)
    exit(failure_status);
  return output;
}

static struct bytes through(struct list command, struct bytes input) {
  return checked(run_tool(command, input, &messages));
}

static const char *stock_library(const struct target *target) {
  if (!kernel_library(target))
    die("this needs the builtins of a stock pocl, which a wheel does not have");
  return kernel_library(target);
}

static struct bytes compile_for_target(const struct compilation *compilation, const char *mode) {
  struct bytes ir = checked(compile_source(compilation->target, compilation->source, &messages));
  struct list compiler = compiler_command(compilation->target, compilation->source.options.flags);
  APPEND(&compiler, compilation->explains ? "--explain" : NULL);
  APPEND(&compiler, mode);
  if (!compilation->links)
    APPEND(&compiler, format("--stock-library=%s", stock_library(compilation->target)));
  return through(compiler, ir);
}

// It may be linked with what a stock pocl has compiled, so it passes vectors as that does.
struct bytes emit_bitcode(const struct compilation *compilation) {
  struct compilation native = *compilation;
  native.source.options.is_for_this_cpu = true;
  return compile_for_target(&native, compilation->links ? "--portable" : "--passes=names");
}

// A link lists the library's version of OpenCL C after the program's, and the translator aborts on
// a module with two.
static struct bytes with_first_version(struct bytes listing) {
  const char *versions = find_text(listing, "\n!opencl.ocl.version = "),
             *end = listing.data + listing.size;
  const char *close = versions ? memchr(versions, '}', (size_t)(end - versions)) : NULL;
  const char *comma = close ? memchr(versions, ',', (size_t)(close - versions)) : NULL;
  if (!comma)
    return listing;
  return concatenate((struct bytes){listing.data, (size_t)(comma - listing.data)},
                     (struct bytes){close, (size_t)(end - close)});
}

static struct bytes assemble(struct bytes listing) {
  struct list assembler = {0};
  APPEND(&assembler, path_of(LLVM_LINK), "-", "-o", "-");
  return through(assembler, listing);
}

struct bytes emit_spir(const struct compilation *compilation) {
  struct bytes spir = checked(compile_source(NULL, compilation->source, &messages));
  if (!compilation->links)
    return spir;
  struct list link = {0};
  APPEND(&link, path_of(LLVM_LINK), "--only-needed", "--internalize", "-",
         format("%s/builtins/spir64.bc", private_folder()), "-S", "-o", "-");
  return assemble(with_first_version(through(link, spir)));
}

struct bytes emit_spirv(const struct compilation *compilation) {
  // The translator would turn a call back into the standard instruction, even with our body there.
  struct list inliner = {0}, translator = {0};
  APPEND(&inliner, path_of(CLANG), CLANG_SPIR_FLAGS, "-O0", "-w", "-emit-llvm", "-S", "-o", "-",
         "-x", "ir", "-");
  struct bytes spir = assemble(rename_overloads(through(inliner, emit_spir(compilation))));
  static const char extensions[] = "--spirv-ext=+SPV_INTEL_subgroups,+SPV_KHR_subgroup_rotate,"
                                   "+SPV_KHR_bit_instructions,+SPV_KHR_integer_dot_product";
  // The names of a module's symbols stand in it as plain text.
  APPEND(&translator, path_of(LLVM_SPIRV), "-", "-o", "-", extensions,
         find_text(spir, "sub_group") ? NULL : "--spirv-max-version=1.2");
  return through(translator, spir);
}

struct bytes emit_assembly(const struct compilation *compilation) {
  struct bytes listing = compile_for_target(compilation, "--emit=assembly");
  if (!find_text(listing, ENTRY_POINT))
    die("there is no assembly to list, because the source has no kernel function");
  return listing;
}

struct bytes emit_kernel_library(const struct target *target) {
  const char *stock = stock_library(target);
  struct list compiler = compiler_command(target, 0), link = {0};
  APPEND(&compiler, "--portable", format("--stock-library=%s", stock),
         "--passes=stand-ins,image-calls,link,calls,total,cpu,dot,math,exports");
  APPEND(&link, path_of(LLVM_LINK), "--suppress-warnings", stock, "--override", "-", "--override",
         format("%s/builtins/%s.bc", private_folder(), target->name), "-o", "-");
  return through(link, through(compiler, text_bytes("")));
}
