// The compiler: IR on standard input, and on standard output the bitcode that pocl generates code
// from. When it fails, it says why on standard error, and writes nothing.
#include "emit/emit.h"
#include "ir/modules.h"
#include "pipeline.h"
#include "support/files.h"

#include <getopt.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct settings settings = {
    .triple = LLVM_HOST_TRIPLE, .cpu = "", .vector_bits = 128, .threads = 64};

// For LeakSanitizer: what LLVM allocates here is meant to last until the exit.
int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void) { return 1; }

struct job {
  // The sizes of the objects that follow one another in the input, if there are several.
  const char *objects;
  const char *passes, *runtime_source, *output;
  bool writes_text;
};

static struct job parse_options(int argc, char **argv) {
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
                                          {"portable", no_argument, NULL, 'P'},
                                          {"objects", required_argument, NULL, 'O'},
                                          {"passes", required_argument, NULL, 'p'},
                                          {"extract-runtime", required_argument, NULL, 'r'},
                                          {"output", required_argument, NULL, 'o'},
                                          {0}};
  struct job job = {0};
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
    case 'P':
      settings.is_portable = true;
      break;
    case 'O':
      job.objects = optarg;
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
  return job;
}

static LLVMModuleRef read_input(const char *objects) {
  struct bytes input = read_descriptor(STDIN_FILENO);
  struct list sizes = split(objects, ",");
  LLVMModuleRef program = sizes.count ? NULL : read_program(input);
  for (size_t i = 0; i < sizes.count; i++) {
    input.size = strtoul(sizes.items[i], NULL, 10);
    if (program)
      link_object(program, read_program(input));
    else
      program = read_program(input);
    input.data += input.size;
  }
  return program;
}

static struct bytes serialise(LLVMModuleRef module, bool as_text) {
  char *problem;
  if (LLVMVerifyModule(module, LLVMReturnStatusAction, &problem))
    die("the compiler made invalid code, which is a bug in demicl:\n%s", problem);
  if (as_text)
    return text_bytes(LLVMPrintModuleToString(module));
  LLVMMemoryBufferRef buffer = LLVMWriteBitcodeToMemoryBuffer(module);
  return (struct bytes){LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)};
}

int main(int argc, char **argv) {
  struct job job = parse_options(argc, argv);
  open_context();
  choose_machine();
  LLVMModuleRef module =
      job.runtime_source ? extract_runtime(job.runtime_source) : read_input(job.objects);
  if (!job.runtime_source)
    run_pipeline(module, job.passes);
  struct bytes output = serialise(module, job.writes_text);
  if (job.output ? !replace_file(job.output, output) : !write_descriptor(STDOUT_FILENO, output))
    die("cannot write the output");
  // LLVM's destructors would only cost time.
  _exit(EXIT_SUCCESS);
}
