// Links the library that is compiled once for any CPU, and fits it to this one.
#include "builtins.h"
#include "modules.h"
#include "passes.h"
#include "widen/vectors.h"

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
    LLVMSetOperand(call, (unsigned)LLVMGetNumOperands(call) - 1, target);
  }
}

static void answer(LLVMModuleRef module, const char *question, bool is_so) {
  LLVMValueRef function = LLVMGetNamedFunction(module, question);
  if (function) {
    EACH(call, users(function)) { replace(call, constant(1, is_so)); }
  }
}

// It takes assembly, on which pocl 6.0 aborts in a kernel that is left to its own loop.
static bool uses_vnni(void) {
  return cpu_has("avx512_vnni") && !settings.is_portable && !settings.is_unoptimised;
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
         cpu_has("sse4_1") || cpu_has("asimd") || settings.vector_bits > 128);
  answer(module, "demicl_has_vnni", uses_vnni());
}

// As assembly, it needs no feature that the variant's -march lacks.
static LLVMValueRef build_vpdpbusd(LLVMValueRef of_unsigned, LLVMValueRef of_signed) {
  static char code[] = "vpdpbusd $2, $1, $0", constraints[] = "=v,v,v,0";
  LLVMTypeRef words = LLVMTypeOf(of_unsigned);
  LLVMTypeRef type = LLVMFunctionType(words, (LLVMTypeRef[]){words, words, words}, 3, false);
  LLVMValueRef assembly =
      LLVMGetInlineAsm(type, code, strlen(code), constraints, strlen(constraints), false, false,
                       LLVMInlineAsmDialectATT, false);
  LLVMValueRef call =
      LLVMBuildCall2(builder, type, assembly,
                     (LLVMValueRef[]){of_unsigned, of_signed, LLVMConstNull(words)}, 3, "");
  LLVMAddCallSiteAttribute(
      call, LLVMAttributeFunctionIndex,
      LLVMCreateEnumAttribute(context,
                              attribute_kind(attribute_kind("memory") ? "memory" : "readnone"), 0));
  return call;
}

static LLVMValueRef build_dot_bytes(LLVMValueRef call) {
  unsigned count = length_of(LLVMTypeOf(call)), step = count <= 4 ? 4 : count <= 8 ? 8 : 16;
  LLVMValueRef a = LLVMGetOperand(call, 0), b = LLVMGetOperand(call, 1);
  if (!is_vector(LLVMTypeOf(call)))
    return LLVMBuildExtractElement(
        builder, build_vpdpbusd(build_splat(a, step), build_splat(b, step)), constant(32, 0), "");
  struct values parts = {0};
  for (unsigned start = 0; start < count; start += step)
    push(&parts, build_vpdpbusd(build_slice(a, start, step), build_slice(b, start, step)));
  return build_slice(build_concatenation(parts), 0, count);
}

// Without VNNI, a call is left only in code that never runs.
void lower_dot_products(LLVMModuleRef module) {
  EACH(function, functions(module)) {
    if (!starts_with(name_of(function), DOT_BYTES))
      continue;
    EACH(call, users(function)) {
      LLVMPositionBuilderBefore(builder, call);
      replace(call, uses_vnni() ? build_dot_bytes(call) : LLVMConstNull(LLVMTypeOf(call)));
    }
    LLVMDeleteFunction(function);
  }
}
