#include "builtins.h"

#include <string.h>

#define CALLS_ANY(instruction, ...) calls_any((instruction), (const char *[]){__VA_ARGS__, NULL})

static bool calls_any(LLVMValueRef instruction, const char *const *names) {
  for (const char *called = called_builtin(instruction); *called && *names; names++)
    if (strcmp(called, *names) == 0)
      return true;
  return false;
}

bool is_primitive(LLVMValueRef instruction) {
  return CALLS_ANY(instruction, LANES, LANE, SUB_GROUP, WORK_GROUP_SIZE, POSTS, MEET);
}

bool is_item_query(LLVMValueRef instruction) {
  return CALLS_ANY(instruction, "get_local_id", "get_global_id", "get_local_linear_id",
                   "get_global_linear_id");
}

bool is_group_query(LLVMValueRef instruction) {
  return CALLS_ANY(instruction, "get_work_dim", "get_group_id", "get_num_groups", "get_local_size",
                   "get_enqueued_local_size", "get_global_size", "get_global_offset");
}

// pocl leaves an asynchronous copy to the first work-item, so the others must wait for that one.
bool is_barrier(LLVMValueRef instruction) {
  return CALLS_ANY(instruction, "barrier", "work_group_barrier", "wait_group_events");
}

bool is_group_allocation(LLVMValueRef instruction) {
  return calls(instruction, "__pocl_work_group_alloca");
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as an expression.
bool refers_to_variable(LLVMValueRef value) {
  if (LLVMIsAGlobalValue(value))
    return LLVMIsAGlobalVariable(value) && !LLVMIsGlobalConstant(value);
  for (int i = 0; LLVMIsAConstant(value) && i < LLVMGetNumOperands(value); i++)
    if (refers_to_variable(LLVMGetOperand(value, (unsigned)i)))
      return true;
  return false;
}

bool is_poll(LLVMValueRef instruction) {
  if (LLVMIsALoadInst(instruction))
    return LLVMGetVolatile(instruction) ||
           LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
  const char *called = called_builtin(instruction);
  bool is_atomic = LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction) ||
                   starts_with(called, "atom_") || starts_with(called, "atomic_");
  // A compare-exchange also answers through a pointer.
  return is_atomic && (LLVMGetFirstUse(instruction) || strstr(called, "compare_exchange"));
}
