// pocl 6.0 asks for instcombine by its bare name. LLVM 18 takes that for a test of the pass, and
// aborts the process if a second round would still change something. See
// https://github.com/pocl/pocl/issues/1608. This library, loaded before pocl, mends the request.
#include "config.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// llvm::PassBuilder::parsePassPipeline(ModulePassManager &, StringRef). On x86-64, the address of
// its result comes first and is returned.
#define PARSE_PIPELINE                                                                             \
  "_ZN4llvm11PassBuilder17parsePassPipelineERNS_11PassManagerINS_6ModuleENS_15AnalysisManagerIS2_" \
  "JEEEJEEENS_9StringRefE"
typedef void *parser(void *error, void *builder, void *passes, const char *text, size_t length);
parser parse_pipeline __asm__(PARSE_PIPELINE);

void *parse_pipeline(void *error, void *builder, void *passes, const char *text, size_t length) {
  static const char bare[] = "(instcombine)";
  parser *llvms;
  *(void **)&llvms = dlsym(dlopen(LLVM_LIBRARY, RTLD_LAZY), PARSE_PIPELINE);
  const char *found = memmem(text, length, bare, strlen(bare));
  char *mended;
  if (!found ||
      asprintf(&mended, "%.*s(instcombine<no-verify-fixpoint>)%.*s", (int)(found - text), text,
               (int)(length - (size_t)(found - text) - strlen(bare)), found + strlen(bare)) < 0)
    return llvms(error, builder, passes, text, length);
  llvms(error, builder, passes, mended, strlen(mended));
  free(mended);
  return error;
}
