#include "metadata.h"

#include "types.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

unsigned metadata_kind(const char *name) {
  return LLVMGetMDKindIDInContext(context, name, (unsigned)strlen(name));
}

LLVMValueRef find_metadata(LLVMValueRef function, const char *name) {
  size_t count;
  LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
  LLVMValueRef found = NULL;
  for (unsigned i = 0; i < count; i++)
    if (LLVMValueMetadataEntriesGetKind(entries, i) == metadata_kind(name))
      found = LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, i));
  LLVMDisposeValueMetadataEntries(entries);
  return found;
}

void set_loop_hints(LLVMValueRef jump, const struct loop_hint *hints) {
  // A loop's node starts with itself.
  LLVMMetadataRef operands[4] = {LLVMTemporaryMDNode(context, NULL, 0)};
  size_t count = 1;
  for (; hints->name && count < COUNT(operands); hints++) {
    LLVMMetadataRef hint[] = {LLVMMDStringInContext2(context, hints->name, strlen(hints->name)),
                              LLVMValueAsMetadata(constant(32, hints->number))};
    operands[count++] = LLVMMDNodeInContext2(context, hint, hints->number ? 2 : 1);
  }
  LLVMValueRef node = LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, operands, count));
  LLVMMetadataReplaceAllUsesWith(operands[0], LLVMValueAsMetadata(node));
  LLVMSetMetadata(jump, metadata_kind("llvm.loop"), node);
}

void set_odds(LLVMValueRef branch, unsigned taken, unsigned not_taken) {
  static const char name[] = "branch_weights";
  LLVMValueRef weights[] = {LLVMMDStringInContext(context, name, sizeof name - 1),
                            constant(32, taken), constant(32, not_taken)};
  LLVMSetMetadata(branch, metadata_kind("prof"),
                  LLVMMDNodeInContext(context, weights, COUNT(weights)));
}
