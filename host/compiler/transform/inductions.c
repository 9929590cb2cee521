// A pointer that all lanes move by the same steps keeps its lanes' distances. As a fixed pointer
// and a uniform offset, it takes no vectors to move, and its stride is tested ahead of the loop:
//
//   %p = phi [%start, ...], [%q, ...]            %offset = phi [0, ...], [%next, ...]
//   %q = getelementptr i8, %p, %step       =>    %p = getelementptr i8, %start, %offset
//                                                %next = add %offset, %step
#include "analysis/analysis.h"
#include "transform.h"

// The pointers that a phi comes from, back to the one that they all start at.
struct family {
  LLVMValueRef root;
  struct values phis;
  struct map is_member, offsets;
};

static bool keeps_distances(const struct analysis *analysis, LLVMValueRef value) {
  if (LLVMIsAPHINode(value))
    return !analysis->lanes[block_of(analysis->graph, value)->index].is_join;
  for (unsigned i = 1; LLVMIsAGetElementPtrInst(value) && i < (unsigned)LLVMGetNumOperands(value);
       i++)
    if (!is_uniform(analysis, LLVMGetOperand(value, i)))
      return false;
  return LLVMIsAGetElementPtrInst(value);
}

// It has no root if there are several.
static struct family find_family(const struct analysis *analysis, LLVMValueRef phi) {
  struct family family = {0};
  struct values pending = {0};
  push(&pending, phi);
  for (size_t next = 0; next < pending.count; next++) {
    LLVMValueRef value = pending.items[next];
    if (value == family.root || get(&family.is_member, value))
      continue;
    if (!keeps_distances(analysis, value)) {
      if (family.root)
        return (struct family){0};
      family.root = value;
      continue;
    }
    put(&family.is_member, value, value);
    if (LLVMIsAPHINode(value))
      push(&family.phis, value);
    for (unsigned i = 0; i < (LLVMIsAPHINode(value) ? LLVMCountIncoming(value) : 1); i++)
      push(&pending, LLVMGetOperand(value, i));
  }
  return family;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as a chain of getelementptrs.
static LLVMValueRef offset_of(struct family *family, LLVMValueRef member) {
  if (!get(&family->offsets, member)) {
    LLVMValueRef before = offset_of(family, LLVMGetOperand(member, 0));
    LLVMPositionBuilderBefore(builder, member);
    put(&family->offsets, member, build_index_sum(member, before));
  }
  return get(&family->offsets, member);
}

static void split_family(struct family family) {
  put(&family.offsets, family.root, constant(64, 0));
  EACH(phi, family.phis) {
    LLVMPositionBuilderBefore(builder, phi);
    put(&family.offsets, phi, LLVMBuildPhi(builder, integer_type(64), ""));
  }
  EACH(phi, family.phis) {
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
      LLVMAddIncoming(get(&family.offsets, phi),
                      &(LLVMValueRef){offset_of(&family, LLVMGetIncomingValue(phi, i))},
                      &(LLVMBasicBlockRef){LLVMGetIncomingBlock(phi, i)}, 1);
  }
  // The analysis still has the phis' addresses, so they stay until dce.
  EACH(phi, family.phis) {
    LLVMPositionBuilderBefore(builder, first_after_phis(phi));
    LLVMReplaceAllUsesWith(phi, build_address(family.root, get(&family.offsets, phi)));
  }
}

// Returns whether it found any.
static bool split_inductions_of(LLVMValueRef kernel) {
  const struct analysis *analysis = NULL;
  bool has_split = false;
  EACH(each, instructions(kernel)) {
    if (!LLVMIsAPHINode(each) || !is_pointer(LLVMTypeOf(each)) || !LLVMGetFirstUse(each))
      continue;
    analysis = analysis ? analysis : analyse_rows(kernel);
    if (!is_header(block_of(analysis->graph, each)) || shape_of(analysis, each).kind <= STRIDED)
      continue;
    struct family family = find_family(analysis, each);
    if (family.root && family.root != each) {
      split_family(family);
      has_split = true;
    }
  }
  return has_split;
}

void split_inductions(LLVMModuleRef module) {
  struct values changed = {0};
  EACH(kernel, our_kernels(module)) {
    if (!is_widening_off(kernel) && split_inductions_of(kernel))
      push(&changed, kernel);
  }
  run_passes_on(changed, "function(dce,lcssa)");
}
