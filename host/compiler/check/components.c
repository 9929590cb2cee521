// For `v.x`, Clang loads all of v, and for `v.x = 1` it also stores all of it back. Work-items may
// share a vector of local memory, so each component gets an access of its own.
#include "check.h"

static LLVMValueRef build_component(LLVMValueRef access, LLVMValueRef index, LLVMValueRef value) {
  LLVMTypeRef type = element_of(accessed_type(access));
  LLVMValueRef address = build_step(address_of(access), (int64_t)size_of(type), index);
  LLVMValueRef part =
      value ? LLVMBuildStore(builder, value, address) : LLVMBuildLoad2(builder, type, address, "");
  LLVMSetVolatile(part, LLVMGetVolatile(access));
  LLVMSetMetadata(part, metadata_kind(COPIED), LLVMGetMetadata(access, metadata_kind(COPIED)));
  if (LLVMGetAlignment(part) > LLVMGetAlignment(access))
    LLVMSetAlignment(part, LLVMGetAlignment(access));
  return part;
}

static LLVMValueRef only_user(LLVMValueRef value) {
  struct values all = users(value);
  return all.count == 1 ? all.items[0] : NULL;
}

// The store that puts the changed vector back before anything else can touch it, or NULL.
static LLVMValueRef find_store(LLVMValueRef load, LLVMValueRef changed) {
  LLVMValueRef next = LLVMGetNextInstruction(load);
  while (next && !LLVMIsAStoreInst(next) && !LLVMIsACallInst(next))
    next = LLVMGetNextInstruction(next);
  return LLVMIsAStoreInst(next) && next == only_user(changed) &&
                 address_of(next) == address_of(load)
             ? next
             : NULL;
}

static void narrow_store(LLVMValueRef store, LLVMValueRef changed) {
  LLVMPositionBuilderBefore(builder, store);
  unsigned length = length_of(LLVMTypeOf(changed));
  if (LLVMIsAInsertElementInst(changed))
    build_component(store, LLVMGetOperand(changed, 2), LLVMGetOperand(changed, 1));
  for (unsigned i = 0; LLVMIsAShuffleVectorInst(changed) && i < length; i++)
    if (LLVMGetMaskValue(changed, i) != (int)i)
      build_component(store, constant(32, i),
                      LLVMBuildExtractElement(builder, changed, constant(32, i), ""));
  LLVMInstructionEraseFromParent(store);
}

// The vector with only those components that a shuffle moves, or also those that it keeps.
static LLVMValueRef build_shuffled(LLVMValueRef load, LLVMValueRef shuffle, bool needs_kept) {
  LLVMValueRef vector = LLVMConstNull(LLVMTypeOf(load));
  for (unsigned i = 0; i < LLVMGetNumMaskElements(shuffle); i++) {
    int from = LLVMGetMaskValue(shuffle, i);
    if (from < 0 || from >= (int)length_of(LLVMTypeOf(load)) || (from == (int)i && !needs_kept))
      continue;
    LLVMValueRef index = constant(32, (unsigned)from);
    vector = LLVMBuildInsertElement(builder, vector, build_component(load, index, NULL), index, "");
  }
  return vector;
}

static void narrow(LLVMValueRef load) {
  LLVMValueRef user = only_user(load);
  if (!user || LLVMGetOperand(user, 0) != load)
    return;
  bool is_shuffle = LLVMIsAShuffleVectorInst(user);
  LLVMValueRef store = is_shuffle || LLVMIsAInsertElementInst(user) ? find_store(load, user) : NULL;
  store = store && LLVMTypeOf(user) == LLVMTypeOf(load) ? store : NULL;
  LLVMPositionBuilderBefore(builder, load);
  LLVMValueRef vector = LLVMConstNull(LLVMTypeOf(load));
  if (is_shuffle) {
    vector = build_shuffled(load, user, !store);
  } else if (LLVMIsAExtractElementInst(user) && LLVMIsAConstantInt(LLVMGetOperand(user, 1))) {
    LLVMValueRef index = LLVMGetOperand(user, 1);
    vector = LLVMBuildInsertElement(builder, vector, build_component(load, index, NULL), index, "");
  } else if (!store) {
    return;
  }
  replace(load, vector);
  if (store)
    narrow_store(store, user);
}

void narrow_to_components(LLVMModuleRef module) {
  EACH(kernel, our_kernels(module)) {
    struct values loads = {0};
    EACH(each, instructions(kernel)) {
      if (LLVMIsALoadInst(each) && is_vector(LLVMTypeOf(each)) &&
          is_in_local_object(address_of(each)))
        push(&loads, each);
    }
    EACH(load, loads) { narrow(load); }
  }
}
