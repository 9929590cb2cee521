#include "context.h"

#include "settings.h"
#include "support/serve.h"

#include <errno.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm/Config/llvm-config.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

LLVMContextRef context;
LLVMBuilderRef builder;

static void on_fatal_error(const char *reason) { bug("LLVM gave up: %s", reason); }

void open_context(void) {
  LLVMInstallFatalErrorHandler(on_fatal_error);
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMInitializeNativeAsmParser();
  context = LLVMContextCreate();
#if LLVM_VERSION_MAJOR == 15
  // Otherwise the first module decides, and SPIR has typed pointers.
  LLVMContextSetOpaquePointers(context, true);
#endif
  builder = LLVMCreateBuilderInContext(context);
}

void die(const char *message, ...) {
  va_list arguments;
  va_start(arguments, message);
  fprintf(stderr, "demicl: %s\n", format_list(message, arguments));
  va_end(arguments);
  end_job(EXIT_FAILURE);
}

void bug(const char *message, ...) {
  va_list arguments;
  va_start(arguments, message);
  fprintf(stderr, "demicl: internal error: %s\n", format_list(message, arguments));
  va_end(arguments);
  end_job(EXIT_BUG);
}

LLVMTargetMachineRef target_machine(void) {
  static LLVMTargetMachineRef machine;
  LLVMTargetRef target;
  char *problem;
  if (machine)
    return machine;
  if (LLVMGetTargetFromTriple(settings.triple, &target, &problem))
    die("LLVM has no target for %s", settings.triple);
  return machine =
             LLVMCreateTargetMachine(target, settings.triple, settings.cpu, "",
                                     LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelDefault);
}

LLVMTargetDataRef data_layout(void) {
  static LLVMTargetDataRef layout;
  return layout ? layout : (layout = LLVMCreateTargetDataLayout(target_machine()));
}

pid_t start_child(void) {
  // Whoever started us may have left it ignored, and we would get no status.
  signal(SIGCHLD, SIG_DFL);
  pid_t child = fork();
  if (child < 0)
    die("cannot start a process: %s", strerror(errno));
  return child;
}
