// What machine code asks of the driver, through the table that the loader fills in.
#include "emit.h"

#include <stddef.h>
#include <string.h>

static LLVMValueRef build_field(LLVMValueRef base, size_t offset) {
  return build_address(base, constant(64, offset));
}

LLVMValueRef build_host_call(size_t offset, LLVMTypeRef result, struct values arguments) {
  LLVMModuleRef module = LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
  LLVMValueRef table = LLVMGetNamedGlobal(module, HOST_CALLS);
  if (!table) {
    LLVMTypeRef type = LLVMArrayType(bytes_type(), sizeof(struct host_calls) / sizeof(void *));
    table = LLVMAddGlobal(module, type, HOST_CALLS);
    LLVMSetInitializer(table, LLVMConstNull(type));
  }
  LLVMTypeRef *types = allocate(arguments.count * sizeof *types);
  for (size_t i = 0; i < arguments.count; i++)
    types[i] = LLVMTypeOf(arguments.items[i]);
  return LLVMBuildCall2(builder, LLVMFunctionType(result, types, (unsigned)arguments.count, false),
                        LLVMBuildLoad2(builder, bytes_type(), build_field(table, offset), ""),
                        arguments.items, (unsigned)arguments.count, "");
}

static void store_printed(LLVMValueRef call, unsigned index, LLVMValueRef place) {
  LLVMValueRef value = LLVMGetOperand(call, index);
  LLVMAttributeRef by_value =
      LLVMGetCallSiteEnumAttribute(call, index + 1, attribute_kind("byval"));
  if (by_value)
    value = LLVMBuildLoad2(builder, LLVMGetTypeAttributeValue(by_value), value, "");
  LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(value));
  if (kind == LLVMHalfTypeKind || kind == LLVMFloatTypeKind)
    value = LLVMBuildFPExt(builder, value, LLVMDoubleTypeInContext(context), "");
  uint64_t size = size_of(LLVMTypeOf(value));
  if (size > sizeof((struct printed *)NULL)->bytes)
    size = 0;
  LLVMBuildStore(builder, constant(64, size), build_field(place, offsetof(struct printed, size)));
  LLVMBuildStore(builder, constant(64, kind == LLVMPointerTypeKind),
                 build_field(place, offsetof(struct printed, is_address)));
  if (size)
    LLVMSetAlignment(
        LLVMBuildStore(builder, value, build_field(place, offsetof(struct printed, bytes))), 1);
}

// A function's calls share one array, of the length that any call in the program needs.
static void call_print(LLVMValueRef function) {
  struct values all = users(function);
  unsigned most = 0;
  EACH(call, all) {
    most = LLVMGetNumArgOperands(call) > most ? LLVMGetNumArgOperands(call) : most;
  }
  struct map arrays = {0};
  EACH(call, all) {
    LLVMPositionBuilderBefore(builder, call);
    LLVMValueRef caller = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
    if (!get(&arrays, caller))
      put(&arrays, caller,
          build_entry_alloca(LLVMArrayType(integer_type(8), most * sizeof(struct printed)),
                             _Alignof(struct printed)));
    unsigned count = LLVMGetNumArgOperands(call) - 1;
    for (unsigned i = 0; i < count; i++)
      store_printed(call, i + 1, build_field(get(&arrays, caller), i * sizeof(struct printed)));
    LLVMValueRef arguments[] = {LLVMGetOperand(call, 0), get(&arrays, caller), constant(64, count)};
    replace(call, build_host_call(offsetof(struct host_calls, print), LLVMTypeOf(call),
                                  (struct values){arguments, COUNT(arguments)}));
  }
}

static void call_cast(LLVMValueRef function) {
  enum space space = ends_with(name_of(function), "global")  ? GLOBAL_SPACE
                     : ends_with(name_of(function), "local") ? LOCAL_SPACE
                                                             : PRIVATE_SPACE;
  EACH(call, users(function)) {
    LLVMPositionBuilderBefore(builder, call);
    LLVMValueRef arguments[] = {LLVMGetOperand(call, 0), constant(64, space)};
    replace(call, build_host_call(offsetof(struct host_calls, cast_to_space), LLVMTypeOf(call),
                                  (struct values){arguments, COUNT(arguments)}));
  }
}

static void call_report(LLVMValueRef function) {
  EACH(call, users(function)) {
    struct values arguments = operands_of(call);
    arguments.count--;
    LLVMPositionBuilderBefore(builder, call);
    build_host_call(offsetof(struct host_calls, report), LLVMTypeOf(call), arguments);
    LLVMInstructionEraseFromParent(call);
  }
}

void call_host(LLVMModuleRef module) {
  EACH_FUNCTION(function, module) {
    if (LLVMIsDeclaration(function) && strcmp(name_of(function), "printf") == 0)
      call_print(function);
    else if (LLVMIsDeclaration(function) && is_space_cast(function))
      call_cast(function);
    else if (strcmp(name_of(function), REPORT) == 0)
      call_report(function);
  }
}
