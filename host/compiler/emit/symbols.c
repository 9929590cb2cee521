// The back end calls memcpy, floorf and others of the C library by name, and would reach a function
// of the program's that has one of those names.
#include "emit.h"

#include <string.h>

void rename_own_functions(LLVMModuleRef module) {
  EACH_FUNCTION(function, module) {
    if (LLVMGetLinkage(function) == LLVMInternalLinkage && !mangled_parameters(function) &&
        !strchr(name_of(function), '.'))
      set_name(function, format("%s.own", name_of(function)));
  }
}
