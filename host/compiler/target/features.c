// Chooses the features that LLVM's back end may use for a kernel.
#include "machine.h"

// Slices, concatenations and splats do not count.
static bool shuffles_narrow_elements(LLVMValueRef instruction) {
  LLVMTypeRef type = LLVMTypeOf(instruction);
  if (!LLVMIsAShuffleVectorInst(instruction))
    return false;
  // The bits of a long mask are shuffled as bytes.
  unsigned bits = bits_of(element_of(type)) == 1 ? 8 : bits_of(element_of(type));
  if (bits > 16 || bits * length_of(type) < 256)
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
static bool has_wrong_blends(void) {
  enum { FIRST = 17, LAST = 18 };
  return LLVM_VERSION_MAJOR >= FIRST && LLVM_VERSION_MAJOR <= LAST && machine->vector_bits == 512;
}

unsigned byte_lookup_bits(void) {
  return !can_permute() ? 128 : has_wrong_blends() ? 256 : machine->vector_bits;
}

static bool risks_wrong_blends(LLVMValueRef kernel) {
  if (!has_wrong_blends())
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
  if (machine->is_x86)
    APPEND(&features, "+fast-gather",
           risks_wrong_blends(kernel) ? "-avx512bw"
           : uses_vbmi()              ? "+avx512vbmi"
                                      : NULL);
  // That pass is quadratic in the length of a block, and widening makes long ones.
  else
    APPEND(&features, "-use-postra-scheduler", settings.is_portable ? NULL : "-outline-atomics");
  LLVMAddTargetDependentFunctionAttr(function, "target-features", join(features, ","));
}
