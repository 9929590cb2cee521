// Deals a module's functions out to this process and a child, which make machine code side by side.
#include "emit.h"
#include "support/files.h"
#include "support/process.h"

#include <stdlib.h>
#include <unistd.h>

struct share {
  LLVMValueRef function;
  size_t size;
  bool is_childs;
};

static int by_falling_size(const void *a, const void *b) {
  size_t first = ((const struct share *)a)->size, second = ((const struct share *)b)->size;
  return (first < second) - (first > second);
}

// The other half can then refer to it. The linker makes it local again.
static void expose(LLVMValueRef global) {
  LLVMLinkage linkage = LLVMGetLinkage(global);
  if (linkage != LLVMInternalLinkage && linkage != LLVMPrivateLinkage)
    return;
  if (LLVMIsAGlobalVariable(global))
    set_name(global, format("data.%s", name_of(global)));
  LLVMSetLinkage(global, LLVMExternalLinkage);
  LLVMSetVisibility(global, LLVMHiddenVisibility);
}

static void keep_half(LLVMModuleRef module, const struct share *shares, bool is_child) {
  for (; shares->function; shares++)
    if (shares->is_childs != is_child)
      LLVMSetLinkage(shares->function, LLVMAvailableExternallyLinkage);
  EACH_VARIABLE(variable, module) {
    if (is_child && !LLVMIsDeclaration(variable) && !starts_with(name_of(variable), "llvm."))
      LLVMSetLinkage(variable, LLVMAvailableExternallyLinkage);
  }
  run_passes(module, "elim-avail-extern");
}

int emit_in_halves(LLVMModuleRef module, struct bytes (*emit)(LLVMModuleRef module),
                   struct bytes *outputs) {
  struct share *shares = allocate((functions(module).count + 1) * sizeof *shares);
  size_t count = 0, totals[2] = {0};
  EACH_FUNCTION(function, module) {
    if (!LLVMIsDeclaration(function))
      shares[count++] = (struct share){function, instructions(function).count, false};
  }
  qsort(shares, count, sizeof *shares, by_falling_size);
  for (size_t i = 0; i < count; i++) {
    shares[i].is_childs = totals[true] < totals[false];
    totals[shares[i].is_childs] += shares[i].size;
  }
  if (totals[true] < WORTH_A_PROCESS / 4) {
    outputs[0] = emit(module);
    return 1;
  }
  EACH_FUNCTION(function, module) { expose(function); }
  EACH_VARIABLE(variable, module) { expose(variable); }
  int file = file_in_memory("demicl", (struct bytes){0}), status = -1;
  pid_t child = start_child();
  keep_half(module, shares, !child);
  outputs[0] = emit(module);
  if (!child)
    _exit(write_descriptor(file, outputs[0]) ? EXIT_SUCCESS : EXIT_FAILURE);
  wait_for_process(child, &status);
  if (status != 0 || lseek(file, 0, SEEK_SET) != 0)
    bug("half of the machine code is missing");
  outputs[1] = read_descriptor(file);
  return 2;
}
