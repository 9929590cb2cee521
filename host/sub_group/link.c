#include "link.h"

#include <llvm-c/Linker.h>
#include <llvm-c/Target.h>
#include <string.h>

// The size of the widest type, a double16.
enum { WIDEST = 128 };

static bool declares(LLVMModuleRef module, const char *name_part) {
  EACH_FUNCTION(function, module) {
    if (LLVMIsDeclaration(function) && strstr(source_name(function), name_part))
      return true;
  }
  return false;
}

// Links only what the module calls, and only those functions by name that have `name_part`.
static void link_needed(LLVMModuleRef module, LLVMModuleRef library, const char *name_part) {
  LLVMSetTarget(library, LLVMGetTarget(module));
  LLVMSetDataLayout(library, LLVMGetDataLayoutStr(module));
  EACH_FUNCTION(function, library) {
    if (LLVMIsDeclaration(function))
      continue;
    bool is_offered =
        strstr(name_of(function), name_part) && LLVMGetLinkage(function) == LLVMExternalLinkage;
    LLVMSetLinkage(function, is_offered ? LLVMLinkOnceODRLinkage : LLVMInternalLinkage);
    remove_attribute(function, "target-cpu");
    remove_attribute(function, "target-features");
    force_inline(function);
  }
  if (LLVMLinkModules2(module, library))
    fail("cannot link the builtins into the program");
}

// The library is SPIR, which spells the global address space another way.
static const char *spir_name(LLVMValueRef function) {
  static const char native[] = "U8CLglobal";
  const char *name = source_name(function), *parameters = mangled_parameters(function);
  const char *space = strstr(parameters, native);
  if (space)
    parameters =
        format("%.*sU3AS1%s", (int)(space - parameters), parameters, space + strlen(native));
  return format("_Z%zu%s%s", strlen(name), name, parameters);
}

static bool is_pointer(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMPointerTypeKind; }

// x86 passes a narrow vector as a scalar, and a wide one by address.
static LLVMValueRef build_reinterpretation(LLVMValueRef value, LLVMTypeRef type) {
  LLVMTypeRef given = LLVMTypeOf(value);
  if (given == type)
    return value;
  if (is_pointer(type))
    return LLVMBuildPointerCast(builder, value, type, "");
  if (!is_pointer(given)) {
    LLVMValueRef room = LLVMBuildAlloca(builder, LLVMArrayType(integer_type(8), WIDEST), "");
    LLVMSetAlignment(room, WIDEST);
    LLVMBuildStore(builder, value, build_address(room, constant(64, 0), given));
    value = room;
  }
  LLVMValueRef load =
      LLVMBuildLoad2(builder, type, build_address(value, constant(64, 0), type), "");
  LLVMSetAlignment(load, 1);
  return load;
}

// Gives `adapter` a body that passes its arguments on to `function`.
static void define_adapter(LLVMValueRef adapter, LLVMValueRef function) {
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, adapter, ""));
  struct values arguments = {0};
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    push(&arguments,
         build_reinterpretation(LLVMGetParam(adapter, i), LLVMTypeOf(LLVMGetParam(function, i))));
  LLVMValueRef result = build_call(function, arguments.items);
  LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(adapter));
  if (LLVMGetTypeKind(type) == LLVMVoidTypeKind)
    LLVMBuildRetVoid(builder);
  else
    LLVMBuildRet(builder, build_reinterpretation(result, type));
  LLVMSetLinkage(adapter, LLVMInternalLinkage);
  force_inline(adapter);
}

bool link_sub_group_functions(LLVMModuleRef module, const char *library_path) {
  if (!declares(module, "sub_group"))
    return false;
  LLVMModuleRef library = read_module(library_path);
  struct values adapters = {0}, originals = {0};
  EACH_FUNCTION(function, module) {
    if (!LLVMIsDeclaration(function) || !LLVMGetFirstUse(function) ||
        !mangled_parameters(function) || !strstr(source_name(function), "sub_group"))
      continue;
    LLVMValueRef original = LLVMGetNamedFunction(library, spir_name(function));
    if (!original || LLVMCountParams(original) != LLVMCountParams(function))
      fail("%s is not supported for these arguments (%s)", source_name(function),
           spir_name(function));
    push(&adapters, function);
    push(&originals, original);
  }
  for (size_t i = 0; i < adapters.count; i++)
    set_name(adapters.items[i], "adapter");
  for (size_t i = 0; i < adapters.count; i++) {
    const char *name = name_of(originals.items[i]);
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    if (!function)
      function = LLVMAddFunction(module, name, LLVMGlobalGetValueType(originals.items[i]));
    LLVMSetFunctionCallConv(function, LLVMGetFunctionCallConv(originals.items[i]));
    define_adapter(adapters.items[i], function);
  }
  link_needed(module, library, "sub_group");
  return adapters.count > 0;
}

// pocl's library reads indices and sizes from variables such as _local_size_x. pocl resolves those
// only where it has linked them itself, so each read becomes the call that a kernel would make.
static void read_by_query(LLVMValueRef variable) {
  const char *name = name_of(variable);
  const char *query = format("get%.*s", (int)strlen(name) - 2, name);
  LLVMValueRef dimension = constant(32, (unsigned)(name[strlen(name) - 1] - 'x'));
  struct values loads = users(variable);
  for (size_t i = 0; i < loads.count; i++) {
    LLVMPositionBuilderBefore(builder, loads.items[i]);
    replace(loads.items[i], build_query(query, dimension));
  }
}

void link_work_group_functions(LLVMModuleRef module, const char *library_path) {
  bool is_needed = false;
  EACH_FUNCTION(function, module) {
    const char *name = source_name(function);
    is_needed |= LLVMIsDeclaration(function) && strstr(name, "work_group_") &&
                 !ends_with(name, "_barrier") && !ends_with(name, "_size");
  }
  if (!is_needed)
    return;
  LLVMModuleRef library = read_module(library_path);
  for (LLVMValueRef each = LLVMGetFirstGlobal(library); each; each = LLVMGetNextGlobal(each)) {
    const char *name = name_of(each);
    if (!LLVMIsDeclaration(each))
      LLVMSetLinkage(each, LLVMInternalLinkage);
    else if (ends_with(name, "_x") || ends_with(name, "_y") || ends_with(name, "_z"))
      read_by_query(each);
  }
  link_needed(module, library, "work_group_");
}
