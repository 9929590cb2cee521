// Each kernel's machine code is a library of its own, so a program's variables lie in a block that
// the driver keeps. Each becomes a declaration that tells its offset, and a kernel sets their
// initial values.
#include "transform.h"

#include <llvm-c/Comdat.h>

// NOLINTNEXTLINE(misc-no-recursion): as deep as a struct.
static bool is_held_by_variable(LLVMValueRef constant_value) {
  EACH(user, users(constant_value)) {
    if (LLVMIsAGlobalVariable(user) ? !LLVMIsGlobalConstant(user)
                                    : LLVMIsAConstant(user) && is_held_by_variable(user))
      return true;
  }
  return false;
}

// Names such as llvm.used are LLVM's own lists.
static bool is_candidate(LLVMValueRef variable) {
  return !LLVMIsDeclaration(variable) && !is_local_memory(variable) &&
         !starts_with(name_of(variable), "llvm.");
}

// A constant that holds a variable's address must be stored to, and one whose address a variable
// holds must have that one address in all kernels.
static void turn_constants_into_variables(LLVMModuleRef module) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    EACH_VARIABLE(each, module) {
      if (is_candidate(each) && LLVMIsGlobalConstant(each) &&
          (refers_to_variable(LLVMGetInitializer(each)) || is_held_by_variable(each))) {
        LLVMSetGlobalConstant(each, false);
        has_changed = true;
      }
    }
  }
}

// Returns the constant without the addresses of variables, which it stores. `place` is where it
// lies. NOLINTNEXTLINE(misc-no-recursion): as deep as a struct.
static LLVMValueRef store_addresses(LLVMValueRef value, LLVMValueRef place) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (!refers_to_variable(value))
    return value;
  if (!is_aggregate(type)) {
    LLVMSetAlignment(LLVMBuildStore(builder, value, place), 1);
    return LLVMConstNull(type);
  }
  struct values fields = operands_of(value);
  for (unsigned i = 0; i < fields.count; i++)
    fields.items[i] = store_addresses(
        fields.items[i], LLVMBuildGEP2(builder, type, place,
                                       (LLVMValueRef[]){constant(32, 0), constant(32, i)}, 2, ""));
  return LLVMGetTypeKind(type) == LLVMArrayTypeKind
             ? LLVMConstArray(LLVMGetElementType(type), fields.items, (unsigned)fields.count)
             : LLVMConstNamedStruct(type, fields.items, (unsigned)fields.count);
}

static void initialise(LLVMValueRef variable) {
  LLVMTypeRef type = LLVMGlobalGetValueType(variable);
  LLVMValueRef copy = LLVMAddGlobal(LLVMGetGlobalParent(variable), type, ".initial");
  LLVMSetGlobalConstant(copy, true);
  LLVMSetLinkage(copy, LLVMPrivateLinkage);
  LLVMBuildMemCpy(builder, variable, 1, copy, 1, constant(64, size_of(type)));
  LLVMSetInitializer(copy, store_addresses(LLVMGetInitializer(variable), variable));
}

void place_variables(LLVMModuleRef module) {
  turn_constants_into_variables(module);
  struct values variables = {0}, initialised = {0};
  EACH_VARIABLE(each, module) {
    if (!is_candidate(each) || LLVMIsGlobalConstant(each))
      continue;
    push(&variables, each);
    if (!LLVMIsNull(LLVMGetInitializer(each)) && !LLVMIsUndef(LLVMGetInitializer(each)))
      push(&initialised, each);
  }
  if (initialised.count) {
    begin_kernel(module, INITIALISER_KERNEL);
    EACH(variable, initialised) { initialise(variable); }
    LLVMBuildRetVoid(builder);
  }
  uint64_t size = 0;
  EACH(variable, variables) {
    LLVMSetAlignment(variable, alignment_of_variable(variable));
    uint64_t offset = take_room(&size, variable);
    set_name(variable, format(PROGRAM_VARIABLE "%llu", (unsigned long long)offset));
    LLVMSetInitializer(variable, NULL);
    LLVMSetComdat(variable, NULL);
    LLVMSetLinkage(variable, LLVMExternalLinkage);
  }
}
