// demicl compile: Clang, set up as pocl sets it up, then our library, then the chosen format.
#include "commands.h"
#include "config.h"
#include "device.h"
#include "environment.h"
#include "extensions.h"
#include "lowering.h"
#include "process.h"
#include "system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum output_format { BITCODE, SPIR, SPIRV, ASSEMBLY };

struct request {
  const char *source;
  const char *output;
  const char *variant;
  enum output_format format;
  bool link;
  bool has_sub_groups;
  struct list clang_options;
};

static enum output_format choose_format(const char *name, const char *output) {
  static const char *const names[] = {"bitcode", "spir", "spirv", "asm"};
  if (!name)
    return ends_with(output, ".spv") ? SPIRV : ends_with(output, ".s") ? ASSEMBLY : BITCODE;
  for (enum output_format i = BITCODE; i <= ASSEMBLY; i++)
    if (strcmp(name, names[i]) == 0)
      return i;
  fail_usage("unknown format '%s'; --emit takes bitcode, spir, spirv or asm", name);
}

static bool is_spir(const struct request *request) {
  return request->format == SPIR || request->format == SPIRV;
}

static struct request parse_request(int argc, char **argv) {
  enum { EMIT = 256, NO_LINK, VARIANT };
  static const struct option options[] = {
      {"output", required_argument, NULL, 'o'},
      {"emit", required_argument, NULL, EMIT},
      {"variant", required_argument, NULL, VARIANT},
      {"no-link", no_argument, NULL, NO_LINK},
      {"help", no_argument, NULL, 'h'},
      {0},
  };
  struct request request = {.link = true};
  const char *format_name = NULL;
  for (int option; (option = next_option(argc, argv, ":ho:SD:U:I:W::c::wg", options)) != -1;) {
    switch (option) {
    case 'o':
      request.output = optarg;
      break;
    case 'S':
      format_name = "asm";
      break;
    case EMIT:
      format_name = optarg;
      break;
    case NO_LINK:
      request.link = false;
      break;
    case VARIANT:
      request.variant = find_variant(optarg).name;
      break;
    default:
      // getopt sees -cl-std=CL1.2 as -c with a value.
      if (option == 'c' && !(optarg && starts_with(optarg, "l-")))
        fail_usage("unknown option '%s' for compile", argv[optind - 1]);
      APPEND(&request.clang_options, format("-%c%s", option, optarg ? optarg : ""));
    }
  }
  if (argc - optind != 1)
    fail_usage("compile takes one source file, but got %d", argc - optind);
  request.source = argv[optind];
  request.format = choose_format(format_name, request.output ? request.output : "");
  if (!request.output && request.format != ASSEMBLY)
    fail_usage("compile needs an output file: -o FILE");
  if (!request.output)
    request.output = "-";
  if (request.variant && is_spir(&request))
    fail_usage("--variant does not apply to SPIR and SPIR-V, which suit any CPU");
  return request;
}

static void check_files(const struct request *request) {
  struct stat source, output;
  if (stat(request->source, &source) != 0 || access(request->source, R_OK) != 0)
    fail("cannot read %s: %s", request->source, strerror(errno));
  if (S_ISDIR(source.st_mode))
    fail("cannot read %s: %s", request->source, strerror(EISDIR));
  if (stat(request->output, &output) == 0 && source.st_dev == output.st_dev &&
      source.st_ino == output.st_ino)
    fail("the output %s is the source file. Give -o another name.", request->output);
}

// The device decides which extensions a kernel sees, as it does in clBuildProgram.
static void append_language_options(struct list *clang, const struct request *request) {
  const char *standard = "-cl-std=CL3.0";
  for (size_t i = 0; i < request->clang_options.count; i++)
    if (starts_with(request->clang_options.items[i], "-cl-std="))
      standard = request->clang_options.items[i];
  APPEND(clang, "-x", "cl", standard, "-cl-kernel-arg-info", "-D__OPENCL_VERSION__=300",
         "-D__IMAGE_SUPPORT__=1");

  const char *enabled = "-cl-ext=-all";
  struct list capabilities = device_capabilities();
  // For pocl's targets its headers add the extensions, along with the names of their builtins.
  if (is_spir(request))
    APPEND(&capabilities, "cl_khr_fp16", SUB_GROUP_EXTENSIONS, "__opencl_c_subgroups");
  for (size_t i = 0; i < capabilities.count; i++) {
    const char *name = capabilities.items[i];
    if (starts_with(name, "__opencl_c_") && strcasecmp(standard, "-cl-std=CL3.0") != 0)
      continue;
    enabled = format("%s,+%s", enabled, name);
    APPEND(clang, format("-D%s=1", name));
  }
  APPEND(clang, "-Xclang", enabled);
}

static void append_pocl_target(struct list *clang, struct variant variant, const char *headers) {
  APPEND(clang, format("--target=%s", POCL_TRIPLE), format("-march=%s", variant.cpu), "-fPIC",
         "-fno-builtin", "-Wno-psabi", "-cl-no-stdinc", "-Dinline=", "-Dcl_khr_int64",
         "-DPOCL_DEVICE_ADDRESS_BITS=64", "-D__USE_CLANG_OPENCL_C_H", "-isystem", headers);
  // pocl vectorises later, across work-items.
  APPEND(clang, "-fno-vectorize", "-fno-slp-vectorize", "-fno-unroll-loops");
  static const char *const preludes[] = {"pocl_types.h", "_builtin_renames.h", "opencl-c-base.h",
                                         "opencl-c.h", "_kernel.h"};
  for (size_t i = 0; i < sizeof preludes / sizeof *preludes; i++)
    APPEND(clang, "-include", preludes[i]);
}

static const char *compile_source(const struct request *request, struct variant variant,
                                  const char *headers, const char *scratch) {
  const char *bitcode = format("%s/kernel.bc", scratch);
  struct list clang = {0};
  APPEND(&clang, CLANG);
  append_language_options(&clang, request);
  if (is_spir(request))
    APPEND(&clang, CLANG_SPIR_FLAGS);
  else
    append_pocl_target(&clang, variant, headers);
  // The translator rejects some optimised IR, and the device optimises SPIR-V anyway.
  if (request->format == SPIRV)
    APPEND(&clang, "-Xclang", "-disable-llvm-passes");
  append_all(&clang, request->clang_options.items);
  const char *source = request->source;
  APPEND(&clang, "-emit-llvm", "-c", "-o", bitcode,
         source[0] == '-' ? format("./%s", source) : source);
  run_tool(clang, NULL);
  return bitcode;
}

// Whether the bitcode, whose symbols are plain text, may call a sub-group function.
static bool mentions_sub_groups(const char *bitcode) {
  size_t size;
  const char *content = read_file(bitcode, &size);
  return content && memmem(content, size, "sub_group", strlen("sub_group"));
}

// NULL if it has nothing to lower.
static const char *lower_sub_groups(const char *bitcode, const char *scratch) {
  const char *lowered = format("%s/lowered.bc", scratch);
  struct list command = {0};
  APPEND(&command, format("%s/sub-group/lower", private_folder()), bitcode, lowered);
  return offer_to_tool(command, NOTHING_TO_LOWER) ? lowered : NULL;
}

// A kernel with sub-groups is compiled again without the optimiser, which would change the lanes
// that meet in a call. Where it is not lowered here, the layer does that when it is loaded.
static const char *compile_kernels(struct request *request, struct variant variant,
                                   const char *headers, const char *scratch) {
  const char *bitcode = compile_source(request, variant, headers, scratch);
  if (is_spir(request) ? !mentions_sub_groups(bitcode) : !lower_sub_groups(bitcode, scratch))
    return bitcode;
  request->has_sub_groups = true;
  APPEND(&request->clang_options, "-cl-opt-disable", "-O0", "-fno-discard-value-names", "-w");
  bitcode = compile_source(request, variant, headers, scratch);
  if (is_spir(request) || (request->format == BITCODE && !request->link))
    return bitcode;
  const char *lowered = lower_sub_groups(bitcode, scratch);
  return lowered ? lowered : bitcode;
}

static const char *link_builtins(const char *bitcode, const char *target, const char *scratch) {
  const char *linked = format("%s/linked.bc", scratch);
  struct list command = {0};
  APPEND(&command, LLVM_LINK, "--only-needed", "--internalize", bitcode,
         format("%s/builtins/%s.bc", private_folder(), target), "-o", linked);
  run_tool(command, NULL);
  return linked;
}

static const char *translate_to_spirv(const char *bitcode, bool has_sub_groups,
                                      const char *scratch) {
  // The translator would turn a call back into the standard instruction, even with our body there.
  const char *inlined = format("%s/inlined.bc", scratch);
  struct list clang = {0};
  APPEND(&clang, CLANG, CLANG_SPIR_FLAGS, "-O0", "-w", "-emit-llvm", "-c", bitcode, "-o", inlined);
  run_tool(clang, NULL);

  const char *spirv = format("%s/kernel.spv", scratch);
  struct list command = {0};
  APPEND(&command, LLVM_SPIRV, inlined, "-o", spirv);
  if (has_sub_groups)
    APPEND(&command, "--spirv-ext=+SPV_INTEL_subgroups,+SPV_KHR_subgroup_rotate");
  else
    APPEND(&command, "--spirv-max-version=1.2");
  run_tool(command, NULL);
  return spirv;
}

// Only pocl's own output shows the loop over work-items, which is where most vectors come from.
static const char *list_assembly(const char *bitcode, const char *kernel_cache,
                                 const char *scratch) {
  generate_machine_code(bitcode);
  const char *listing = format("%s/kernel.s", scratch);
  struct list objects = find_files(kernel_cache, ".so");
  struct list command = {0};
  APPEND(&command, LLVM_OBJDUMP, "--disassemble", "--section=.text", "--no-show-raw-insn",
         "--no-leading-addr", "--symbolize-operands");
  size_t options = command.count;
  for (size_t i = 0; i < objects.count; i++)
    if (!ends_with(objects.items[i], "/" PROBE_KERNEL ".so"))
      APPEND(&command, objects.items[i]);
  if (command.count == options)
    fail("there is no assembly to list, because the source has no kernel function");
  run_tool(command, listing);
  return listing;
}

static void deliver(const char *result, const char *output) {
  size_t size;
  const char *content = read_file(result, &size);
  if (!content)
    fail("cannot read %s: %s", result, strerror(errno));
  if (strcmp(output, "-") == 0)
    fwrite(content, 1, size, stdout);
  else
    write_file(output, content, size);
}

static struct variant choose_variant(const struct request *request) {
  if (is_spir(request))
    return (struct variant){.name = "spir64"};
  if (request->variant && request->format != ASSEMBLY)
    return find_variant(request->variant);
  struct variant variant = probe_device().variant;
  if (request->variant && strcmp(request->variant, variant.name) != 0)
    fail("pocl will not generate code for the variant %s on this CPU. Leave out --variant to get "
         "%s, or emit bitcode.",
         request->variant, variant.name);
  return variant;
}

int compile_command(int argc, char **argv) {
  struct request request = parse_request(argc, argv);
  check_files(&request);
  struct prefix prefix = prepare_prefix(extension_headers(ALL_EXTENSIONS));
  const char *scratch = make_scratch_folder(cache_folder());
  if (request.format == ASSEMBLY)
    prefix.kernel_cache = format("%s/kernels", scratch);
  struct list settings = device_settings(prefix);
  if (request.format == ASSEMBLY)
    APPEND(&settings, "POCL_KERNEL_CACHE=1");
  APPEND(&settings, extension_layers((struct extensions){0}));
  if (request.variant)
    APPEND(&settings, format("POCL_KERNELLIB_NAME=%s", request.variant));
  apply_settings(settings);

  struct variant variant = choose_variant(&request);
  const char *result = compile_kernels(&request, variant, prefix.headers, scratch);
  if (request.link)
    result = link_builtins(result, variant.name, scratch);
  if (request.format == SPIRV)
    result = translate_to_spirv(result, request.has_sub_groups, scratch);
  if (request.format == ASSEMBLY)
    result = list_assembly(result, prefix.kernel_cache, scratch);
  deliver(result, request.output);
  return EXIT_SUCCESS;
}
