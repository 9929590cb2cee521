#include "machine.h"

#include "passes.h"

#include <string.h>

static bool is_x86(void) { return starts_with(settings.triple, "x86_64"); }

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
  const struct convention *kernel = is_x86() ? &x86 : &aarch64;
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
  if (settings.flushes_denormals && !is_x86()) {
    old = build_intrinsic("llvm.aarch64.get.fpcr", NULL, 0, NULL);
    set_control_register(LLVMBuildOr(builder, old, constant(64, FLUSH_TO_ZERO), ""));
  }
  build_call(function, arguments);
  if (old)
    set_control_register(old);
}

// Slices, concatenations and splats do not count.
static bool shuffles_narrow_elements(LLVMValueRef instruction) {
  LLVMTypeRef type = LLVMTypeOf(instruction);
  if (!LLVMIsAShuffleVectorInst(instruction) || bits_of(type) < 256 ||
      (bits_of(element_of(type)) != 8 && bits_of(element_of(type)) != 16))
    return false;
  bool is_run = true, is_splat = true;
  int first = LLVMGetMaskValue(instruction, 0);
  for (unsigned i = 1; i < length_of(type); i++) {
    int index = LLVMGetMaskValue(instruction, i);
    is_run &= index < 0 || index == first + (int)i;
    is_splat &= index < 0 || index == first;
  }
  return !is_run && !is_splat;
}

// With AVX-512BW, these versions join two blends of 16-bit words under a wrong mask. See
// https://github.com/llvm/llvm-project/pull/82155.
static bool risks_wrong_blends(LLVMValueRef kernel) {
  enum { FIRST = 17, LAST = 18 };
  if (LLVM_VERSION_MAJOR < FIRST || LLVM_VERSION_MAJOR > LAST || settings.vector_bits < 512)
    return false;
  EACH(each, instructions(kernel)) {
    if (shuffles_narrow_elements(each))
      return true;
  }
  return false;
}

void tune_features(LLVMValueRef function, LLVMValueRef kernel) {
  struct list features = split(text_attribute(kernel, "target-features"), ",");
  // LLVM takes AVX2's gathers for slow unless the CPU is Intel's, but its own way is no faster.
  if (is_x86())
    APPEND(&features, "+fast-gather", risks_wrong_blends(kernel) ? "-avx512bw" : NULL);
  // That pass is quadratic in the length of a block, and widening makes long ones.
  else
    APPEND(&features, "-use-postra-scheduler");
  LLVMAddTargetDependentFunctionAttr(function, "target-features", join(features, ","));
}
