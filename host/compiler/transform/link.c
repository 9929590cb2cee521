// Brings the builtins that a program calls into it. The few that pocl's own passes work on are left
// to pocl, which links them from a library of only those.
#include "ir/modules.h"
#include "transform.h"

#include <llvm-c/Comdat.h>
#include <string.h>

static bool is_left_to_pocl(LLVMValueRef function) {
  const char *name = name_of(function);
  return is_in_runtime(function) || LLVMGetIntrinsicID(function) || starts_with(name, "__pocl_") ||
         starts_with(name, "__to_") || starts_with(name, "demicl.");
}

static bool is_wanted(LLVMValueRef function) {
  return LLVMIsDeclaration(function) && LLVMGetFirstUse(function) && !is_left_to_pocl(function) &&
         !is_primitive_function(function);
}

static struct values wanted_functions(LLVMModuleRef module) {
  struct values wanted = {0};
  EACH_FUNCTION(function, module) {
    if (is_wanted(function))
      push(&wanted, function);
  }
  return wanted;
}

static void rename_declaration(LLVMValueRef function, const char *name) {
  LLVMValueRef other = LLVMGetNamedFunction(LLVMGetGlobalParent(function), name);
  if (!other) {
    set_name(function, name);
  } else if (other != function) {
    LLVMReplaceAllUsesWith(function, other);
    LLVMDeleteFunction(function);
  }
}

// Mangled parameters, with the address spaces of SPIR's pointers spelled as they are for a CPU.
static const char *in_cpu_spaces(const char *parameters) {
  static const char *const spaces[] = {"9CLprivate", "8CLglobal", "10CLconstant", "7CLlocal",
                                       "9CLgeneric"};
  const char *done = "";
  for (const char *pointer; (pointer = strchr(parameters, 'P'));) {
    done = format("%s%.*s", done, (int)(pointer + 1 - parameters), parameters);
    parameters = pointer + 1;
    size_t space = starts_with(parameters, "U3AS") ? (size_t)(parameters[strlen("U3AS")] - '0') : 0;
    if (space < COUNT(spaces) && (space || *parameters != 'U')) {
      done = format("%sU%s", done, spaces[space]);
      parameters += space ? strlen("U3AS1") : 0;
    }
  }
  return format("%s%s", done, parameters);
}

static const char *with_first_replaced(const char *text, const char *old, const char *new) {
  const char *found = strstr(text, old);
  return found ? format("%.*s%s%s", (int)(found - text), text, new, found + strlen(old)) : text;
}

// NULL if it has none. pocl 3.1 has no builtins for generic pointers, but on a CPU those for any
// other space do the same.
static const char *overload_in(LLVMModuleRef library, const char *name, const char *parameters) {
  static const char *const spaces[] = {"U9CLgeneric", "U8CLglobal", "U9CLprivate"};
  for (size_t first = 0; first < COUNT(spaces); first++) {
    const char *rest = with_first_replaced(parameters, spaces[0], spaces[first]);
    for (size_t second = 0; second < COUNT(spaces); second++) {
      const char *symbol = mangle(name, with_first_replaced(rest, spaces[0], spaces[second]));
      if (defines(library, symbol))
        return symbol;
    }
  }
  return NULL;
}

// In pocl's libraries and ours, a builtin is _cl_NAME. The plain name is a wrapper for SPIR. pocl's
// wrappers pass vectors as x86 does on any CPU, so its builtins are always called directly.
static void use_names_of(LLVMModuleRef library, bool is_ours, LLVMModuleRef module) {
  struct values wanted = wanted_functions(module);
  for (size_t i = 0; i < wanted.count; i++) {
    const char *parameters = mangled_parameters(wanted.items[i]);
    parameters = parameters && !is_ours ? in_cpu_spaces(parameters) : parameters;
    const char *name =
        parameters
            ? overload_in(library, format("_cl_%s", source_name(wanted.items[i])), parameters)
            : NULL;
    if (name && !(settings.sub_groups && is_sub_group_function(wanted.items[i])))
      rename_declaration(wanted.items[i], name);
  }
}

static void turn_into_barriers(LLVMValueRef function) {
  struct values all = users(function);
  for (size_t i = 0; i < all.count; i++) {
    LLVMPositionBuilderBefore(builder, all.items[i]);
    build_barrier();
    LLVMInstructionEraseFromParent(all.items[i]);
  }
  LLVMDeleteFunction(function);
}

// pocl leaves an asynchronous copy to the first work-item, so the others must wait for that one.
static void unify_barriers(LLVMModuleRef module) {
  EACH(function, functions(module)) {
    if (LLVMIsDeclaration(function) && (strcmp(source_name(function), "wait_group_events") == 0 ||
                                        strcmp(source_name(function), "work_group_barrier") == 0))
      turn_into_barriers(function);
  }
}

void use_library_names(LLVMModuleRef module) {
  unify_barriers(module);
  // No library has these names, so a stock pocl cannot answer with sub-groups of another size.
  EACH(function, functions(module)) {
    if (is_sub_group_function(function))
      rename_declaration(function, mangle(format("_demicl_%s", source_name(function)),
                                          mangled_parameters(function)));
  }
  for (size_t i = 0; i < settings.libraries.count; i++)
    use_names_of(open_library(settings.libraries.items[i]), i == 0, module);
}

// pocl's library reads indices and sizes from variables such as _local_size_x. pocl resolves those
// only where it has linked them itself, so each read becomes the call that a kernel would make.
static void read_by_query(LLVMValueRef variable) {
  const char *name = name_of(variable);
  size_t length = strlen(name);
  bool has_dimension = length > 2 && name[length - 2] == '_';
  const char *query = strcmp(name, "_pocl_sub_group_size") == 0
                          ? "get_max_sub_group_size"
                          : format("get%.*s", (int)length - 2 * has_dimension, name);
  if (!is_query(query) && !ends_with(query, "sub_group_size"))
    return;
  struct values loads = users(variable);
  for (size_t i = 0; i < loads.count; i++) {
    LLVMPositionBuilderBefore(builder, loads.items[i]);
    LLVMValueRef answer =
        build_query(query, has_dimension ? constant(32, (unsigned)(name[length - 1] - 'x')) : NULL);
    replace(loads.items[i],
            LLVMBuildIntCast2(builder, answer, LLVMTypeOf(loads.items[i]), false, ""));
  }
}

// The declaration gets the type of a call, since pocl passes over a printf whose two disagree.
static void drop_body(LLVMValueRef function) {
  const char *name = format("%s", name_of(function));
  LLVMValueRef call = LLVMGetFirstUse(function) ? LLVMGetUser(LLVMGetFirstUse(function)) : NULL;
  set_name(function, "");
  LLVMSetLinkage(function, LLVMInternalLinkage);
  if (call && LLVMIsACallInst(call))
    LLVMReplaceAllUsesWith(function, LLVMAddFunction(LLVMGetGlobalParent(function), name,
                                                     LLVMGetCalledFunctionType(call)));
}

// A program's own function does not stand in for one that a builtin calls. What we made of a
// kernel earlier stays as it is.
static void internalise(LLVMModuleRef module, bool (*is_affected)(LLVMValueRef function)) {
  EACH_FUNCTION(function, module) {
    if (!LLVMIsDeclaration(function) && !is_kernel(function) && is_affected(function) &&
        !starts_with(name_of(function), "demicl.")) {
      LLVMSetComdat(function, NULL);
      LLVMSetLinkage(function, LLVMInternalLinkage);
    }
  }
}

static bool is_not_exported(LLVMValueRef function) {
  return !settings.is_portable || LLVMGetLinkage(function) != LLVMExternalLinkage;
}

static void resolve_aliases(LLVMModuleRef module) {
  for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(module); alias;
       alias = LLVMGetNextGlobalAlias(alias)) {
    LLVMReplaceAllUsesWith(alias, LLVMAliasGetAliasee(alias));
    if (!settings.is_portable)
      LLVMSetLinkage(alias, LLVMInternalLinkage);
  }
}

// pocl has variables such as _group_id_x, and knows them by name.
static void rename_own_variables(LLVMModuleRef module) {
  EACH_VARIABLE(variable, module) {
    bool is_exported = settings.is_portable && LLVMGetLinkage(variable) == LLVMExternalLinkage;
    if (!LLVMIsDeclaration(variable) && !is_exported && starts_with(name_of(variable), "_") &&
        !is_local_memory(variable))
      set_name(variable, format("own.%s", name_of(variable)));
  }
}

// Returns whether it had any that the program wants.
static bool link_from(size_t index, LLVMModuleRef module) {
  LLVMModuleRef library = open_library(settings.libraries.items[index]);
  use_names_of(library, index == 0, module);
  bool has_any = false;
  EACH(function, wanted_functions(module)) { has_any |= defines(library, name_of(function)); }
  if (has_any)
    link_library(module, library);
  return has_any;
}

// The archive comes first, since it costs little to look into. Each library may call the others.
static void link_libraries(LLVMModuleRef module) {
  for (bool has_grown = true; has_grown && wanted_functions(module).count;) {
    has_grown = settings.any_cpu && link_any_cpu(module, wanted_functions(module));
    for (size_t i = 0; !has_grown && i < settings.libraries.count; i++)
      has_grown = link_from(i, module);
  }
  answer_about_cpu(module);
}

void link_builtins(LLVMModuleRef module) {
  resolve_aliases(module);
  rename_own_variables(module);
  internalise(module, is_not_exported);
  run_passes(module, "globaldce");
  unify_barriers(module);
  link_libraries(module);
  EACH(function, functions(module)) {
    if (LLVMGetLinkage(function) == LLVMLinkOnceODRLinkage && is_in_runtime(function))
      drop_body(function);
  }
  if (LLVMGetNamedFunction(module, "pocl.barrier"))
    turn_into_barriers(LLVMGetNamedFunction(module, "pocl.barrier"));
  internalise(module, is_not_exported);
  EACH_VARIABLE(each, module) {
    if (LLVMIsDeclaration(each))
      read_by_query(each);
    else if (LLVMGetLinkage(each) == LLVMLinkOnceODRLinkage)
      LLVMSetLinkage(each, LLVMInternalLinkage);
  }
  run_passes(module, "globaldce");
  struct values missing = wanted_functions(module);
  if (missing.count && !settings.is_portable)
    die("the function %s is called, but defined nowhere (%s)", source_name(missing.items[0]),
        name_of(missing.items[0]));
}
