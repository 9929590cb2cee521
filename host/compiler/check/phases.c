// A phase is what may run between two barriers with a local fence. Two accesses can race only if
// some phase has both, so a kernel that only reads its tile in a phase needs no tests there.
#include "check.h"

bool is_local_fence(LLVMValueRef instruction) {
  LLVMValueRef flags = is_barrier(instruction) ? LLVMGetOperand(instruction, 0) : NULL;
  return LLVMIsAConstantInt(flags) && LLVMConstIntGetZExtValue(flags) & LOCAL_FENCE;
}

LLVMValueRef address_in(LLVMValueRef instruction) {
  return is_access(instruction)              ? address_of(instruction)
         : LLVMIsAAtomicRMWInst(instruction) ? LLVMGetOperand(instruction, 0)
                                             : NULL;
}

static struct values accesses_from(LLVMValueRef start, const struct map *is_wanted) {
  struct values pending = {0}, found = {0};
  struct map seen = {0};
  push(&pending, start);
  for (size_t next = 0; next < pending.count; next++) {
    LLVMValueRef each = pending.items[next];
    for (; !is_local_fence(each) && !LLVMIsATerminatorInst(each);
         each = LLVMGetNextInstruction(each))
      if (get(is_wanted, each))
        push(&found, each);
    for (unsigned i = 0; LLVMIsATerminatorInst(each) && i < LLVMGetNumSuccessors(each); i++) {
      LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetSuccessor(each, i));
      if (!get(&seen, first))
        push(&pending, first);
      put(&seen, first, first);
    }
  }
  return found;
}

static unsigned kind_of(LLVMValueRef access) {
  return LLVMIsALoadInst(access)    ? MEETS_LOAD
         : LLVMIsAStoreInst(access) ? MEETS_STORE
                                    : MEETS_ATOMIC;
}

static LLVMValueRef object_of(LLVMValueRef access) { return underlying_object(address_in(access)); }

static unsigned *entry_of(struct map *kinds, LLVMValueRef key) {
  if (!get(kinds, key))
    put(kinds, key, allocate(sizeof(unsigned)));
  return get(kinds, key);
}

static void add_phase(struct map *company, struct values accesses) {
  struct values objects = {0};
  struct map kinds = {0};
  EACH(access, accesses) {
    if (!get(&kinds, object_of(access)))
      push(&objects, object_of(access));
    *entry_of(&kinds, object_of(access)) |= kind_of(access);
  }
  EACH(access, accesses) {
    EACH(object, objects) {
      if (may_overlap(object_of(access), object))
        *entry_of(company, access) |= *entry_of(&kinds, object);
    }
  }
}

struct map find_company(LLVMValueRef kernel, struct values accesses) {
  struct map company = {0};
  EACH(access, accesses) { entry_of(&company, access); }
  add_phase(&company,
            accesses_from(LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(kernel)), &company));
  EACH(each, instructions(kernel)) {
    if (is_local_fence(each))
      add_phase(&company, accesses_from(LLVMGetNextInstruction(each), &company));
  }
  return company;
}
