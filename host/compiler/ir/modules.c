#include "modules.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Target.h>
#include <string.h>

static void move_to_our_target(LLVMModuleRef module) {
  const char *triple = LLVMGetTarget(module);
  const char *architecture = format("%s-", split(settings.triple, "-").items[0]);
  if (*triple && !starts_with(triple, "spir64") && !starts_with(triple, architecture))
    die("the bitcode is for %s, and this device takes spir64 or %s", triple, settings.triple);
  LLVMSetTarget(module, settings.triple);
  LLVMSetModuleDataLayout(module, data_layout());
}

LLVMModuleRef read_program(struct bytes content) {
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRangeCopy(content.data, content.size, "");
  LLVMModuleRef module;
  char *problem;
  if (LLVMParseIRInContext(context, buffer, &module, &problem) ||
      LLVMVerifyModule(module, LLVMReturnStatusAction, &problem))
    die("the program is not valid bitcode: %s", problem);
  move_to_our_target(module);
  // There is no C library, but LLVM would turn a printf from SPIR-V into puts.
  EACH_FUNCTION(function, module) {
    if (!LLVMIsDeclaration(function))
      LLVMAddTargetDependentFunctionAttr(function, "no-builtins", "");
  }
  return module;
}

LLVMModuleRef open_library(const char *path) {
  LLVMMemoryBufferRef buffer;
  char *problem;
  if (LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &problem))
    die("cannot read %s: %s", path, problem);
  LLVMModuleRef module;
  if (LLVMGetBitcodeModuleInContext2(context, buffer, &module))
    die("%s is not LLVM bitcode", path);
  return module;
}

// LLVM has said why.
static void link_modules(LLVMModuleRef program, LLVMModuleRef other) {
  LLVMSetTarget(other, LLVMGetTarget(program));
  LLVMSetDataLayout(other, LLVMGetDataLayoutStr(program));
  if (LLVMLinkModules2(program, other))
    die("the link failed");
}

// Each object that includes an inline function has a definition of it.
void link_object(LLVMModuleRef program, LLVMModuleRef object) {
  EACH_FUNCTION(function, object) {
    if (!LLVMIsDeclaration(function) && LLVMGetLinkage(function) == LLVMExternalLinkage &&
        has_attribute(function, "inlinehint"))
      LLVMSetLinkage(function, LLVMWeakODRLinkage);
  }
  link_modules(program, object);
}

static void offer(LLVMValueRef global) {
  if (!LLVMIsDeclaration(global) && LLVMGetLinkage(global) == LLVMExternalLinkage)
    LLVMSetLinkage(global, LLVMLinkOnceODRLinkage);
}

void link_library(LLVMModuleRef program, LLVMModuleRef library) {
  EACH_FUNCTION(function, library) { offer(function); }
  EACH_VARIABLE(each, library) { offer(each); }
  link_modules(program, library);
}

bool defines(LLVMModuleRef library, const char *name) {
  LLVMValueRef function = LLVMGetNamedFunction(library, name);
  return function && !LLVMIsDeclaration(function);
}
