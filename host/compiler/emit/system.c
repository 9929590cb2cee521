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

static LLVMValueRef get_mode(void) {
  if (!machine->is_x86)
    return build_intrinsic("llvm.aarch64.get.fpcr", NULL, 0, NULL);
  LLVMValueRef place = build_entry_alloca(integer_type(32), 4);
  build_intrinsic("llvm.x86.sse.stmxcsr", NULL, 0, &place);
  return LLVMBuildLoad2(builder, integer_type(32), place, "");
}

static void set_mode(LLVMValueRef mode) {
  if (!machine->is_x86) {
    build_intrinsic("llvm.aarch64.set.fpcr", NULL, 0, &mode);
    return;
  }
  LLVMValueRef place = build_entry_alloca(integer_type(32), 4);
  LLVMBuildStore(builder, mode, place);
  build_intrinsic("llvm.x86.sse.ldmxcsr", NULL, 0, &place);
}

void build_call_in_mode(LLVMValueRef function, LLVMValueRef *arguments) {
  enum { X86_FLUSHES = 1 << 15 | 1 << 6, AARCH64_FLUSHES = 1 << 24 };
  LLVMValueRef old = is_built_with(function, FLUSH_DENORMALS) ? get_mode() : NULL;
  if (old)
    set_mode(LLVMBuildOr(
        builder, old,
        LLVMConstInt(LLVMTypeOf(old), machine->is_x86 ? X86_FLUSHES : AARCH64_FLUSHES, false), ""));
  build_call(function, arguments);
  if (old)
    set_mode(old);
}
