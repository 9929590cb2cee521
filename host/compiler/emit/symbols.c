// Renames what the back end or pocl would take for something else.
#include "emit.h"

#include <string.h>

void rename_own_symbols(LLVMModuleRef module) {
  // The back end calls memcpy, floorf and others of the C library by name.
  EACH_FUNCTION(function, module) {
    if (LLVMGetLinkage(function) == LLVMInternalLinkage && !mangled_parameters(function) &&
        !strchr(name_of(function), '.'))
      set_name(function, format("%s.own", name_of(function)));
  }
  // pocl 3.1 takes a kernel's static variable for a local one, since both bear the kernel's name.
  EACH_VARIABLE(variable, module) {
    if (LLVMGetLinkage(variable) == LLVMInternalLinkage && refers_to_variable(variable) &&
        !is_local_memory(variable))
      set_name(variable, format("static.%s", name_of(variable)));
  }
}
