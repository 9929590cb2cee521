// Brings the builtins that a program calls into it. The few that later passes give their meaning
// stay declarations.
#include "ir/modules.h"
#include "transform.h"

#include <llvm-c/Comdat.h>
#include <string.h>

static bool is_left_to_passes(LLVMValueRef function) {
  const char *name = name_of(function);
  return is_in_runtime(function) || LLVMGetIntrinsicID(function) || starts_with(name, "__pocl_") ||
         starts_with(name, "__to_") || starts_with(name, "demicl.");
}

static bool is_wanted(LLVMValueRef function) {
  return LLVMIsDeclaration(function) && LLVMGetFirstUse(function) && !is_left_to_passes(function) &&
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

// In a variant's library, ours or pocl's, a builtin is _cl_NAME. The plain name is a wrapper for
// SPIR.
static void use_names_of(LLVMModuleRef library, LLVMModuleRef module) {
  EACH(function, wanted_functions(module)) {
    const char *parameters = mangled_parameters(function);
    const char *name =
        parameters ? overload_in(library, format("_cl_%s", source_name(function)), parameters)
                   : NULL;
    if (name && !is_sub_group_function(function))
      rename_declaration(function, name);
  }
}

static void turn_into_barriers(LLVMValueRef function) {
  struct values all = users(function);
  for (size_t i = 0; i < all.count; i++) {
    LLVMPositionBuilderBefore(builder, all.items[i]);
    LLVMValueRef barrier = build_barrier();
    // --check asks for the fences.
    if (calls(all.items[i], "work_group_barrier"))
      LLVMSetOperand(barrier, 0, LLVMGetOperand(all.items[i], 0));
    LLVMInstructionEraseFromParent(all.items[i]);
  }
  LLVMDeleteFunction(function);
}

// Each work-item does its share of an asynchronous copy, and must wait for the others.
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
  use_names_of(open_library(settings.library), module);
  if (settings.stock_library)
    use_names_of(open_library(settings.stock_library), module);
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
static bool link_variant(LLVMModuleRef module) {
  LLVMModuleRef library = open_library(settings.library);
  use_names_of(library, module);
  bool has_any = false;
  EACH(function, wanted_functions(module)) { has_any |= defines(library, name_of(function)); }
  if (has_any)
    link_library(module, library);
  return has_any;
}

// The archive comes first, since it costs little to look into. Each library may call the other.
static void link_libraries(LLVMModuleRef module) {
  for (bool has_grown = true; has_grown && wanted_functions(module).count;)
    has_grown = (settings.any_cpu && link_any_cpu(module, wanted_functions(module))) ||
                (settings.library && link_variant(module));
  answer_about_cpu(module);
}

void link_builtins(LLVMModuleRef module) {
  resolve_aliases(module);
  rename_own_variables(module);
  internalise(module, is_not_exported);
  run_passes(module, "globaldce");
  unify_barriers(module);
  link_libraries(module);
  internalise(module, is_not_exported);
  EACH_VARIABLE(each, module) {
    if (LLVMGetLinkage(each) == LLVMLinkOnceODRLinkage)
      LLVMSetLinkage(each, LLVMInternalLinkage);
  }
  run_passes(module, "globaldce");
  struct values missing = wanted_functions(module);
  if (missing.count && !settings.is_portable)
    die("the function %s is called, but defined nowhere (%s)", source_name(missing.items[0]),
        name_of(missing.items[0]));
}
