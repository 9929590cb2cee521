// Links the library that is compiled once for any CPU, and fits it to this one.
#include "ir/modules.h"
#include "transform.h"

#include <string.h>

// On a CPU all address spaces are one, so the library has only the overloads of private pointers.
static const char *without_address_space(const char *parameters) {
  static const char *const spaces[] = {"U9CLprivate", "U8CLglobal", "U7CLlocal", "U9CLgeneric",
                                       "U3AS1",       "U3AS3",      "U3AS4"};
  for (size_t i = 0; i < COUNT(spaces); i++) {
    const char *space = strstr(parameters, spaces[i]);
    if (space)
      return format("%.*s%s", (int)(space - parameters), parameters, space + strlen(spaces[i]));
  }
  return parameters;
}

// Whether it was compiled with -cl-fast-relaxed-math, or with the two options that make that up.
static bool is_relaxed(LLVMValueRef function) {
  const char *unsafe = text_attribute(function, "unsafe-fp-math"),
             *finite = text_attribute(function, "no-infs-fp-math");
  return unsafe && finite && strcmp(unsafe, "true") == 0 && strcmp(finite, "true") == 0;
}

// The calls keep their types, which adapt_calls sees to.
static void redirect_calls(LLVMValueRef function, LLVMModuleRef library) {
  LLVMModuleRef module = LLVMGetGlobalParent(function);
  const char *parameters = without_address_space(mangled_parameters(function));
  const char *usual = mangle(source_name(function), parameters),
             *relaxed = mangle(format("relaxed_%s", source_name(function)), parameters);
  if (!defines(library, usual))
    return;
  EACH(call, users(function)) {
    if (callee(call) != function)
      continue;
    LLVMValueRef caller = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
    const char *name = is_relaxed(caller) && defines(library, relaxed) ? relaxed : usual;
    LLVMValueRef target = LLVMGetNamedFunction(module, name);
    // A program's own function does not stand in for one that a builtin calls.
    if (target && !LLVMIsDeclaration(target))
      set_name(target, format("own.%s", name));
    if (!target || !LLVMIsDeclaration(target))
      target = LLVMAddFunction(module, name, LLVMGlobalGetValueType(function));
    redirect_call(call, target);
  }
}

static void answer(LLVMModuleRef module, const char *question, bool is_so) {
  LLVMValueRef function = LLVMGetNamedFunction(module, question);
  if (function) {
    EACH(call, users(function)) { replace(call, constant(1, is_so)); }
  }
}

void link_any_cpu(LLVMModuleRef module, struct values wanted) {
  LLVMModuleRef library = open_library(settings.any_cpu);
  EACH(function, wanted) {
    if (mangled_parameters(function))
      redirect_calls(function, library);
  }
  link_library(module, library);
  answer(module, "demicl_has_fma",
         cpu_has("fma") || cpu_has("fma4") || cpu_has("avx512f") || cpu_has("asimd"));
  answer(module, "demicl_has_rounding",
         cpu_has("sse4_1") || cpu_has("asimd") || machine->vector_bits > 128);
  answer(module, "demicl_has_vnni", uses_vnni());
}
