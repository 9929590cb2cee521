// demicl compile and demicl library: their options, input and output.
#include "commands.h"
#include "environment.h"
#include "formats.h"
#include "pocl/instance.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct format {
  const char *name, *suffix;
  struct bytes (*emit)(const struct compilation *compilation);
  bool has_variant;
} formats[] = {{"spirv", ".spv", emit_spirv, false},
               {"asm", ".s", emit_assembly, true},
               {"bitcode", "", emit_bitcode, true},
               {"spir", "", emit_spir, false}};

struct request {
  struct compilation compilation;
  const char *output;
  const struct format *format;
};

static const struct format *choose_format(const char *name, const char *output) {
  for (size_t i = 0; i < COUNT(formats); i++)
    if (name ? strcmp(name, formats[i].name) == 0 : ends_with(output, formats[i].suffix))
      return &formats[i];
  die_of_usage("unknown format '%s'; --emit takes bitcode, spir, spirv or asm", name);
}

static const struct target *choose_target(const char *name) {
  struct list known = {0};
  for (const struct target *each = targets; each->name; each++)
    APPEND(&known, each->name);
  if (!target_named(name))
    die_of_usage("unknown variant '%s'; this pocl has %s", name, join(known, ", "));
  return target_named(name);
}

static struct request parse_request(int argc, char **argv) {
  enum { EMIT = 256, NO_LINK, VARIANT, EXPLAIN };
  static const struct option options[] = {
      {"output", required_argument, NULL, 'o'},
      {"emit", required_argument, NULL, EMIT},
      {"variant", required_argument, NULL, VARIANT},
      {"no-link", no_argument, NULL, NO_LINK},
      {"explain", no_argument, NULL, EXPLAIN},
      {"help", no_argument, NULL, 'h'},
      {0},
  };
  struct request request = {.compilation.links = true};
  const char *format_name = NULL;
  struct list words = {0};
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
      request.compilation.links = false;
      break;
    case EXPLAIN:
      request.compilation.explains = true;
      break;
    case VARIANT:
      request.compilation.target = choose_target(optarg);
      break;
    default:
      // getopt sees -cl-std=CL1.2 as -c with a value.
      if (option == 'c' && !(optarg && starts_with(optarg, "l-")))
        die_of_usage("unknown option '%s' for compile", argv[optind - 1]);
      APPEND(&words, format("-%c%s", option, optarg ? optarg : ""));
      // An empty value must not take the next option in its place.
      APPEND(&words, optarg && !*optarg ? "" : NULL);
    }
  }
  if (!parse_option_words(words, COMPILING | COMMAND, &request.compilation.source.options))
    die_of_usage("%s", last_error());
  if (argc - optind != 1)
    die_of_usage("compile takes one source file, but got %d", argc - optind);
  request.compilation.source.path = argv[optind];
  request.format = choose_format(format_name, request.output ? request.output : "");
  if (request.compilation.explains && !(request.format->has_variant && request.compilation.links))
    die_of_usage("--explain does not apply where widening is left to the device: to SPIR, SPIR-V "
                 "and --no-link");
  if (!request.output && request.compilation.explains && !format_name)
    request.output = "/dev/null";
  if (!request.output && request.format->emit != emit_assembly)
    die_of_usage("compile needs an output file: -o FILE");
  if (!request.output)
    request.output = "-";
  if (request.compilation.target && !request.format->has_variant)
    die_of_usage("--variant does not apply to SPIR and SPIR-V, which suit any CPU");
  return request;
}

// Clang opens a plain file itself, to name it and to find headers beside it. Anything else can be
// read only once, and perhaps only by this process.
static void read_source(struct source *source, const char *output_path) {
  const char *path = source->path;
  bool is_input = strcmp(path, "-") == 0;
  source->text = is_input ? read_descriptor(STDIN_FILENO) : read_file(path);
  if (!source->text.data)
    die("cannot read %s: %s", is_input ? "standard input" : path, strerror(errno));
  struct stat input = {0}, output;
  bool is_plain = !is_input && stat(path, &input) == 0 && S_ISREG(input.st_mode);
  if (is_plain && stat(output_path, &output) == 0 && input.st_dev == output.st_dev &&
      input.st_ino == output.st_ino)
    die("the output %s is the source file. Give -o another name.", output_path);
  if (!is_plain || starts_with(path, "/dev/std") || starts_with(path, "/dev/fd/") ||
      starts_with(path, "/proc/self/"))
    source->path = "-";
  else if (path[0] == '-' || path[0] == '@')
    source->path = format("./%s", path);
}

// A plain file is replaced whole, behind any link to it. A device or a pipe is written in place.
static void deliver(struct bytes result, const char *path) {
  struct stat old;
  char resolved[PATH_MAX];
  bool is_output = strcmp(path, "-") == 0, is_new = !is_output && stat(path, &old) != 0;
  if (is_new) {
    require(replace_file(path, result));
  } else if (!is_output && S_ISREG(old.st_mode) && realpath(path, resolved)) {
    require(replace_file(resolved, result));
    chmod(resolved, old.st_mode);
  } else if (!write_descriptor(is_output ? STDOUT_FILENO : open(path, O_WRONLY), result)) {
    die("cannot write %s: %s", is_output ? "to standard output" : path,
        strerror(is_folder(path) ? EISDIR : errno));
  }
}

// The device's variant, unless one has been chosen.
static const struct target *load_device(const struct target *chosen) {
  struct list settings = {0};
  APPEND(&settings, "DEMICL_DISABLE");
  apply_settings(settings);
  require(load_pocl());
  if (!pocl.device)
    die("pocl has no CPU device. Check that POCL_DEVICES does not leave it out.");
  return chosen ? chosen : pocl.target;
}

int compile_command(int argc, char **argv) {
  struct request request = parse_request(argc, argv);
  struct compilation *compilation = &request.compilation;
  read_source(&compilation->source, request.output);
  compilation->target = load_device(compilation->target);
  deliver(request.format->emit(compilation), request.output);
  return EXIT_SUCCESS;
}

int library_command(int argc, char **argv) {
  enum { VARIANT = 256 };
  static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                          {"variant", required_argument, NULL, VARIANT},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  const char *output = NULL;
  const struct target *target = NULL;
  for (int option; (option = next_option(argc, argv, ":ho:", options)) != -1;) {
    if (option == VARIANT)
      target = choose_target(optarg);
    else
      output = optarg;
  }
  refuse_arguments(argc, argv);
  if (!output)
    die_of_usage("library needs an output file or folder: -o PATH");
  target = load_device(target);
  struct bytes library = emit_kernel_library(target);
  deliver(library,
          is_folder(output) ? format("%s/%s", output, base_name(kernel_library(target))) : output);
  return EXIT_SUCCESS;
}
