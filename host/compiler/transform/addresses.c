// pocl moves a program's variables to a buffer, and does not follow their addresses within an
// array's or a struct's initial value. So those addresses start as null, and a function stores
// them.
#include "transform.h"

// Returns the constant without them. `place` is where it lies.
// NOLINTNEXTLINE(misc-no-recursion): as deep as a struct.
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

// Names such as llvm.used are LLVM's own lists.
static bool holds_addresses(LLVMValueRef variable) {
  return !LLVMIsDeclaration(variable) && !starts_with(name_of(variable), "llvm.") &&
         refers_to_variable(LLVMGetInitializer(variable));
}

// A constant that is stored to is a variable, whose own address others may hold.
static struct values find_holders(LLVMModuleRef module) {
  struct values holders = {0};
  struct map is_found = {0};
  for (size_t before = SIZE_MAX; before != holders.count;) {
    before = holders.count;
    EACH_VARIABLE(variable, module) {
      if (get(&is_found, variable) || !holds_addresses(variable))
        continue;
      put(&is_found, variable, variable);
      push(&holders, variable);
      LLVMSetGlobalConstant(variable, false);
      if (LLVMGetLinkage(variable) == LLVMPrivateLinkage)
        LLVMSetLinkage(variable, LLVMInternalLinkage);
    }
  }
  return holders;
}

LLVMValueRef defer_addresses(LLVMModuleRef module) {
  struct values holders = find_holders(module);
  if (!holders.count)
    return NULL;
  LLVMValueRef function = new_function_like(holders.items[0], "demicl.store_addresses",
                                            LLVMVoidTypeInContext(context), (struct values){0});
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
  LLVMSetCurrentDebugLocation2(builder, NULL);
  EACH(holder, holders) {
    LLVMSetInitializer(holder, store_addresses(LLVMGetInitializer(holder), holder));
  }
  LLVMBuildRetVoid(builder);
  return function;
}
