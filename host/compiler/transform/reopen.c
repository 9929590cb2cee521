// Takes back the kernels of a program that `demicl compile` has finished for a stock pocl. One
// whose first work-item runs the whole group stays as it is. The others are plain kernels again.
#include "transform.h"

#include <stdlib.h>
#include <string.h>

static bool runs_whole_group(LLVMValueRef kernel) {
  EACH(each, instructions(kernel)) {
    const char *name = callee(each) ? name_of(callee(each)) : "";
    if (starts_with(name, GROUP_BODY) || starts_with(name, ROOM_KEEPER))
      return true;
  }
  return false;
}

static void restore_required_lanes(LLVMValueRef mark) {
  char *name = format("%s", name_of(mark) + strlen(REQUIRED_SIZE_MARK)), *size = strrchr(name, '=');
  if (!size)
    return;
  *size++ = '\0';
  LLVMValueRef kernel = LLVMGetNamedFunction(LLVMGetGlobalParent(mark), name);
  LLVMMetadataRef lanes = LLVMValueAsMetadata(constant(32, strtoul(size, NULL, 10)));
  if (kernel)
    LLVMGlobalSetMetadata(kernel, metadata_kind(REQUIRED_LANES),
                          LLVMMDNodeInContext2(context, &lanes, 1));
}

void reopen_kernels(LLVMModuleRef module) {
  EACH_FUNCTION(function, module) {
    if (starts_with(name_of(function), REQUIRED_SIZE_MARK))
      restore_required_lanes(function);
    if (text_attribute(function, FINISHED) && !runs_whole_group(function))
      remove_attribute(function, FINISHED);
  }
}
