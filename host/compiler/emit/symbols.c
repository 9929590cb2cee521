// The back end calls memcpy, floorf and others of the C library by name, so a program's own
// functions make way.
#include "emit.h"

#include <string.h>

void rename_own_symbols(LLVMModuleRef module) {
  EACH_FUNCTION(function, module) {
    if (LLVMGetLinkage(function) == LLVMInternalLinkage && !mangled_parameters(function) &&
        !strchr(name_of(function), '.'))
      set_name(function, format("%s.own", name_of(function)));
  }
}
