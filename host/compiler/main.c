// The compiler: IR on standard input, and on standard output the bitcode that pocl generates code
// from. When it fails, it says why on standard error, and writes nothing.
#include "emit/emit.h"
#include "fallback.h"
#include "ir/modules.h"
#include "pipeline.h"
#include "support/files.h"

#include <getopt.h>
#include <llvm-c/BitWriter.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

struct settings settings = {
    .triple = LLVM_HOST_TRIPLE, .cpu = "", .vector_bits = 128, .threads = 64};

// For LeakSanitizer: what LLVM allocates here is meant to last until the exit.
int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void) { return 1; }

static struct job {
  const char *passes, *runtime_source, *output;
  bool links_objects, writes_text;
} job;

static void parse_options(int argc, char **argv) {
  static const struct option options[] = {{"triple", required_argument, NULL, 't'},
                                          {"cpu", required_argument, NULL, 'c'},
                                          {"cpu-flags", required_argument, NULL, 'f'},
                                          {"vector-bits", required_argument, NULL, 'b'},
                                          {"threads", required_argument, NULL, 'T'},
                                          {"library", required_argument, NULL, 'l'},
                                          {"sub-groups", required_argument, NULL, 's'},
                                          {"any-cpu", required_argument, NULL, 'a'},
                                          {"debug-info", no_argument, NULL, 'g'},
                                          {"unoptimised", no_argument, NULL, 'u'},
                                          {"flush-denormals", no_argument, NULL, 'z'},
                                          {"width", required_argument, NULL, 'w'},
                                          {"explain", no_argument, NULL, 'e'},
                                          {"moves-variables", no_argument, NULL, 'm'},
                                          {"verify", no_argument, NULL, 'v'},
                                          {"print", no_argument, NULL, 'd'},
                                          {"break", required_argument, NULL, 'B'},
                                          {"portable", no_argument, NULL, 'P'},
                                          {"objects", no_argument, NULL, 'O'},
                                          {"passes", required_argument, NULL, 'p'},
                                          {"extract-runtime", required_argument, NULL, 'r'},
                                          {"output", required_argument, NULL, 'o'},
                                          {0}};
  for (int option; (option = getopt_long(argc, argv, "S", options, NULL)) != -1;) {
    switch (option) {
    case 't':
      settings.triple = optarg;
      break;
    case 'c':
      settings.cpu = optarg;
      break;
    case 'f':
      settings.cpu_flags = split(optarg, ",");
      break;
    case 'b':
      settings.vector_bits = (unsigned)strtoul(optarg, NULL, 10);
      break;
    case 'T':
      settings.threads = (unsigned)strtoul(optarg, NULL, 10);
      break;
    case 'l':
      APPEND(&settings.libraries, optarg);
      break;
    case 's':
      settings.sub_groups = optarg;
      break;
    case 'a':
      settings.any_cpu = optarg;
      break;
    case 'g':
      settings.keeps_debug_info = true;
      break;
    case 'u':
      settings.is_unoptimised = true;
      break;
    case 'z':
      settings.flushes_denormals = true;
      break;
    case 'w':
      settings.width = (unsigned)strtoul(optarg, NULL, 10);
      if (settings.width > MOST_LANES || (settings.width & (settings.width - 1)))
        die("the width %s is not a power of two up to %d", optarg, MOST_LANES);
      break;
    case 'e':
      settings.explains = true;
      break;
    case 'm':
      settings.moves_variables = true;
      break;
    case 'v':
      settings.verifies = true;
      break;
    case 'd':
      settings.prints = true;
      break;
    case 'B':
      settings.broken = optarg;
      break;
    case 'P':
      settings.is_portable = true;
      break;
    case 'O':
      job.links_objects = true;
      break;
    case 'p':
      job.passes = optarg;
      break;
    case 'r':
      job.runtime_source = optarg;
      break;
    case 'o':
      job.output = optarg;
      break;
    case 'S':
      job.writes_text = true;
      break;
    default:
      exit(EXIT_FAILURE);
    }
  }
}

static struct bytes serialise(LLVMModuleRef module) {
  if (job.writes_text)
    return text_bytes(LLVMPrintModuleToString(module));
  LLVMMemoryBufferRef buffer = LLVMWriteBitcodeToMemoryBuffer(module);
  return (struct bytes){LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)};
}

static void deliver(LLVMModuleRef module) {
  struct bytes output = serialise(module);
  if (settings.explains)
    fputs(join(explanations, ""), stderr);
  if (job.output ? !replace_file(job.output, output) : !write_descriptor(STDOUT_FILENO, output))
    die("cannot write the output");
}

// LLVM and some of our passes recurse along a program's calls and blocks. Linux leaves 128 MiB free
// below the stack, whatever its limit was.
static void deepen_stack(void) {
  const rlim_t wanted = (rlim_t)120 << 20;
  struct rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < wanted)
    setrlimit(RLIMIT_STACK,
              &(struct rlimit){wanted < limit.rlim_max ? wanted : limit.rlim_max, limit.rlim_max});
}

static int compile(void) {
  struct bytes input = read_descriptor(STDIN_FILENO);
  LLVMModuleRef module = job.links_objects ? link_objects(input) : read_program(input);
  run_stage(module, PREPARING, job.passes);
  if (!job.passes && !settings.verifies)
    return generate_with_fallback(module, deliver);
  run_stage(module, GENERATING, job.passes);
  deliver(module);
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  parse_options(argc, argv);
  check_pass_names(job.passes);
  deepen_stack();
  open_context();
  choose_machine();
  if (job.runtime_source)
    deliver(extract_runtime(job.runtime_source));
  // LLVM's destructors would only cost time.
  _exit(job.runtime_source ? EXIT_SUCCESS : compile());
}
