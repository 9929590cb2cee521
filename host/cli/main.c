#include "commands.h"
#include "config.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: demicl COMMAND [OPTION...]\n"
    "\n"
    "  run [--] PROGRAM [ARGUMENT...]   run a program on pocl with demicl's builtins\n"
    "  env                              print the same settings: eval \"$(demicl env)\"\n"
    "  info                             show which pocl and library are in use, and test them\n"
    "  compile KERNEL.cl -o OUTPUT      compile a kernel against the library; - is standard input\n"
    "  library [--variant NAME] -o PATH write a stock pocl's kernel library with demicl's "
    "builtins\n"
    "  cache [--clear]                  show the cache's folder, size and limit, or empty it\n"
    "  register [--prefix FOLDER]       put demicl in pocl's place for the system, or an "
    "environment\n"
    "  unregister [--prefix FOLDER]     undo that\n"
    "\n"
    "Options of run and env:\n"
    "  --check              report accesses out of bounds, divergent barriers and local races\n"
    "  --profile[=FILE]     print each kernel's time at exit, and write a trace for Perfetto\n"
    "  --clblast            answer CLBlast's calls with demicl's BLAS\n"
    "  --no-fp16            leave out the extension cl_khr_fp16\n"
    "  --no-sub-groups      leave out demicl's sub-groups, and keep any that pocl has\n"
    "  --no-vectorize       run work-items one at a time, except where sub-groups need lanes\n"
    "  --fp16, --sub-groups, --vectorize   undo those; all are the default\n"
    "\n"
    "Options of compile:\n"
    "  -o, --output FILE    where to write; - is standard output\n"
    "  --emit FORMAT        bitcode, spir, spirv or asm; by default .spv is spirv, .s is asm,\n"
    "                       and any other name is bitcode\n"
    "  -S                   --emit asm, to standard output unless -o is given\n"
    "  --no-link            leave calls of our builtins for the device to resolve\n"
    "  --explain            say each kernel's width, and which lines gain little from lanes\n"
    "  --variant NAME       the CPU variant, such as sse2 or avx2; by default the device's\n"
    "  -D, -U, -I, -W, -w, -g, -cl-*   as for Clang\n"
    "\n"
    "  -h, --help           print this text\n"
    "  --version            print the version\n"
    "\n"
    "DEMICL_CACHE_DIR names the cache folder, which is safe to delete (default ~/.cache/demicl).\n"
    "DEMICL_CACHE_SIZE is its limit (default 1G).\n";

enum { EXIT_USAGE = 2 };

int failure_status = EXIT_FAILURE;

void die(const char *message, ...) {
  va_list arguments;
  va_start(arguments, message);
  fprintf(stderr, "demicl: %s\n", format_list(message, arguments));
  va_end(arguments);
  exit(failure_status);
}

void die_of_usage(const char *message, ...) {
  va_list arguments;
  va_start(arguments, message);
  const char *text = format_list(message, arguments);
  va_end(arguments);
  failure_status = EXIT_USAGE;
  die("%s\nRun 'demicl --help' for the commands and their options.", text);
}

void require(bool has_succeeded) {
  if (!has_succeeded)
    die("%s", last_error());
}

void refuse_arguments(int argc, char **argv) {
  if (optind < argc)
    die_of_usage("%s takes no argument, but got '%s'", argv[0], argv[optind]);
}

int next_option(int argc, char **argv, const char *short_options,
                const struct option *long_options) {
  int option = getopt_long(argc, argv, short_options, long_options, NULL);
  if (option == 'h') {
    fputs(usage, stdout);
    exit(EXIT_SUCCESS);
  }
  if (option == ':')
    die_of_usage("the option '%s' needs a value", argv[optind - 1]);
  if (option == '?') {
    bool is_long = optopt == 0 || starts_with(argv[optind - 1], "--");
    die_of_usage("unknown option '%s' for %s", is_long ? argv[optind - 1] : format("-%c", optopt),
                 argv[0]);
  }
  return option;
}

static int dispatch(int argc, char **argv) {
  static const struct {
    const char *name;
    int (*function)(int argc, char **argv);
  } commands[] = {
      {"run", run_command},           {"env", env_command},
      {"info", info_command},         {"compile", compile_command},
      {"library", library_command},   {"cache", cache_command},
      {"register", register_command}, {"unregister", unregister_command},
  };
  if (argc == 0)
    die_of_usage("no command given");
  for (size_t i = 0; i < COUNT(commands); i++)
    if (strcmp(argv[0], commands[i].name) == 0)
      return commands[i].function(argc, argv);

  if (strcmp(argv[0], "--version") == 0)
    puts("demicl " DEMICL_VERSION);
  else if (contains(split("-h --help help", " "), argv[0]))
    fputs(usage, stdout);
  else
    die_of_usage("unknown %s '%s'", argv[0][0] == '-' ? "option" : "command", argv[0]);
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  int status = dispatch(argc - 1, argv + 1);
  if (fflush(stdout) != 0 || ferror(stdout))
    die("cannot write to standard output: %s", strerror(errno));
  return status;
}
