#include "system.h"

#include "emit.h"

#include <string.h>

LLVMValueRef build_system_call(enum system_call call, LLVMValueRef *arguments, unsigned count) {
  static const struct convention {
    const char *code, *constraints;
    uint64_t numbers[2];
  } x86 = {"syscall",
           "={rax},{rax},{rdi},{rsi},{rdx},{r10},{r8},{r9},~{rcx},~{r11},~{memory}",
           {[MMAP] = 9, [MUNMAP] = 11}},
    aarch64 = {"svc #0",
               "={x0},{x8},{x0},{x1},{x2},{x3},{x4},{x5},~{memory}",
               {[MMAP] = 222, [MUNMAP] = 215}};
  const struct convention *kernel = machine->is_x86 ? &x86 : &aarch64;
  LLVMTypeRef word = integer_type(64), types[7];
  LLVMValueRef all[COUNT(types)] = {constant(64, kernel->numbers[call])};
  for (unsigned i = 0; i < COUNT(types); i++) {
    types[i] = word;
    all[i] = i == 0 ? all[0] : i <= count ? arguments[i - 1] : constant(64, 0);
  }
  LLVMTypeRef type = LLVMFunctionType(word, types, COUNT(types), false);
  LLVMValueRef code = LLVMGetInlineAsm(type, (char *)kernel->code, strlen(kernel->code),
                                       (char *)kernel->constraints, strlen(kernel->constraints),
                                       true, false, LLVMInlineAsmDialectATT, false);
  return LLVMBuildCall2(builder, type, code, all, COUNT(all), "");
}

static void set_control_register(LLVMValueRef value) {
  build_intrinsic("llvm.aarch64.set.fpcr", NULL, 0, &value);
}

void build_call_in_mode(LLVMValueRef function, LLVMValueRef *arguments) {
  enum { FLUSH_TO_ZERO = 1 << 24 };
  LLVMValueRef old = NULL;
  if (settings.flushes_denormals && !machine->is_x86) {
    old = build_intrinsic("llvm.aarch64.get.fpcr", NULL, 0, NULL);
    set_control_register(LLVMBuildOr(builder, old, constant(64, FLUSH_TO_ZERO), ""));
  }
  build_call(function, arguments);
  if (old)
    set_control_register(old);
}
