#include "options.h"

#include "ir.h"

#include <stdlib.h>

// Saved binaries hold this.
#define OPTIONS "demicl-options"

static unsigned options_of(LLVMValueRef function, unsigned otherwise) {
  const char *recorded = text_attribute(function, OPTIONS);
  return recorded ? (unsigned)strtoul(recorded, NULL, 10) : otherwise;
}

bool is_built_with(LLVMValueRef function, unsigned flags) {
  unsigned usual = (settings.keeps_debug_info ? DEBUG_INFO : 0) |
                   (settings.is_unoptimised ? UNOPTIMISED : 0) |
                   (settings.flushes_denormals ? FLUSH_DENORMALS : 0) |
                   (settings.has_uniform_groups ? UNIFORM_GROUPS : 0);
  return (options_of(function, usual) & flags) == flags;
}

void record_options(LLVMModuleRef object, unsigned flags) {
  EACH_FUNCTION(function, object) {
    if (LLVMIsDeclaration(function))
      continue;
    unsigned own = options_of(function, flags) | (flags & REFUSES_LINK_OPTIONS);
    if (settings.flushes_denormals && !(own & REFUSES_LINK_OPTIONS))
      own |= FLUSH_DENORMALS;
    LLVMAddTargetDependentFunctionAttr(function, OPTIONS, format("%u", own));
  }
}
