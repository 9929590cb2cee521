// A CPU passes a narrow vector as a scalar and a wide one by address, and how wide is wide depends
// on its registers. SPIR passes all as they are, and has address spaces.
#include "target/machine.h"
#include "transform.h"

// The size of the widest type, a double16.
enum { WIDEST = 128 };

static LLVMValueRef build_room(void) {
  return build_entry_alloca(LLVMArrayType(integer_type(8), WIDEST), WIDEST);
}

static LLVMValueRef build_conversion(LLVMValueRef value, LLVMTypeRef type) {
  LLVMTypeRef given = LLVMTypeOf(value);
  if (given == type)
    return value;
  if (!is_pointer(given)) {
    LLVMValueRef room = build_room();
    LLVMBuildStore(builder, value, room);
    value = room;
  }
  if (is_pointer(type))
    return LLVMBuildPointerCast(builder, value, type, "");
  LLVMValueRef load = LLVMBuildLoad2(builder, type, value, "");
  LLVMSetAlignment(load, 1);
  return load;
}

// Where an argument lies is up to attributes such as byval, which the call must have too.
static void copy_passing(LLVMValueRef function, LLVMValueRef call) {
  for (unsigned index = 1; index <= LLVMCountParams(function); index++) {
    unsigned count = LLVMGetAttributeCountAtIndex(function, index);
    LLVMAttributeRef *attributes = allocate(count * sizeof *attributes);
    LLVMGetAttributesAtIndex(function, index, attributes);
    for (unsigned i = 0; i < count; i++)
      LLVMAddCallSiteAttribute(call, index, attributes[i]);
  }
}

static void adapt(LLVMValueRef call, LLVMValueRef function) {
  LLVMTypeRef result_type = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  // A result in memory is one more argument, ahead of the others.
  bool call_has_room = LLVMGetCallSiteEnumAttribute(call, 1, attribute_kind("sret"));
  bool function_wants_room = LLVMGetEnumAttributeAtIndex(function, 1, attribute_kind("sret"));
  if (LLVMGetNumArgOperands(call) - call_has_room !=
          LLVMCountParams(function) - function_wants_room ||
      (is_void(result_type) && !function_wants_room && !is_void(LLVMTypeOf(call))))
    die("the function %s is called with other arguments than it has", source_name(function));
  LLVMPositionBuilderBefore(builder, call);
  struct values arguments = {0};
  if (function_wants_room)
    push(&arguments, call_has_room ? LLVMGetOperand(call, 0) : build_room());
  for (unsigned i = call_has_room; i < LLVMGetNumArgOperands(call); i++) {
    LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, (unsigned)arguments.count));
    push(&arguments, build_conversion(LLVMGetOperand(call, i), type));
  }
  LLVMValueRef result = build_call(function, arguments.items);
  copy_passing(function, result);
  if (call_has_room && !function_wants_room)
    LLVMSetAlignment(LLVMBuildStore(builder, result, LLVMGetOperand(call, 0)), 1);
  if (LLVMGetFirstUse(call))
    LLVMReplaceAllUsesWith(call, build_conversion(function_wants_room ? arguments.items[0] : result,
                                                  LLVMTypeOf(call)));
  LLVMInstructionEraseFromParent(call);
}

// Clang marks one of eight bytes `byval` once the registers are used up, and pocl drops that mark.
static LLVMValueRef build_without_byval(LLVMValueRef call, unsigned index) {
  LLVMValueRef value = LLVMGetOperand(call, index);
  LLVMAttributeRef mark = LLVMGetCallSiteEnumAttribute(call, index + 1, attribute_kind("byval"));
  if (!mark || size_of(LLVMGetTypeAttributeValue(mark)) != sizeof(double))
    return value;
  LLVMRemoveCallSiteEnumAttribute(call, index + 1, attribute_kind("byval"));
  LLVMRemoveCallSiteEnumAttribute(call, index + 1, attribute_kind("align"));
  return LLVMBuildLoad2(builder, LLVMDoubleTypeInContext(context), value, "");
}

static LLVMValueRef build_variadic_argument(LLVMValueRef call, unsigned index) {
  LLVMValueRef value = LLVMGetOperand(call, index);
  LLVMTypeRef type = LLVMTypeOf(value);
  if (!is_vector(type))
    return build_without_byval(call, index);
  unsigned bits = 8 * (unsigned)size_of(type);
  if (bits <= 32)
    return build_conversion(value, integer_type(machine->is_x86 ? bits : 32));
  if (bits == 64 && machine->is_x86)
    return build_conversion(value, LLVMDoubleTypeInContext(context));
  if (bits <= machine->vector_bits)
    return value;
#if LLVM_VERSION_MAJOR >= 18
  // pocl 7 needs the mark. Those before drop it, which leaves a tail call with a dead address.
  LLVMSetTailCallKind(call, LLVMTailCallKindNoTail);
  if (machine->is_x86)
    LLVMAddCallSiteAttribute(call, index + 1,
                             LLVMCreateTypeAttribute(context, attribute_kind("byval"), type));
#endif
  // pocl 7 takes the size from this.
  LLVMValueRef copy = build_entry_alloca(type, bits / 8);
  LLVMBuildStore(builder, value, copy);
  return copy;
}

// A stock pocl's printf reads each vector where C would pass it.
static void adapt_variadic(LLVMValueRef call) {
  LLVMPositionBuilderBefore(builder, call);
  unsigned first = LLVMCountParamTypes(LLVMGetCalledFunctionType(call));
  for (unsigned i = first; i < LLVMGetNumArgOperands(call); i++)
    LLVMSetOperand(call, i, build_variadic_argument(call, i));
}

// Clang 21 puts a pointer to a function in the generic address space, and the cast outlasts
// inlining.
static void call_directly(LLVMValueRef function) {
  EACH(cast, users(function)) {
    if (!LLVMIsAConstantExpr(cast) || LLVMGetConstOpcode(cast) != LLVMAddrSpaceCast)
      continue;
    EACH(call, users(cast)) {
      if (LLVMIsACallInst(call) && LLVMGetCalledValue(call) == cast)
        redirect_call(call, function);
    }
  }
}

void adapt_calls(LLVMModuleRef module) {
  EACH_FUNCTION(function, module) {
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    // pocl's runtime has the CPU's convention.
    if (LLVMIsDeclaration(function) && LLVMGetFunctionCallConv(function) == LLVMSPIRFUNCCallConv)
      LLVMSetFunctionCallConv(function, LLVMCCallConv);
    call_directly(function);
    struct values all = users(function);
    for (size_t i = 0; i < all.count; i++) {
      if (callee(all.items[i]) != function)
        continue;
      LLVMSetInstructionCallConv(all.items[i], LLVMGetFunctionCallConv(function));
      if (LLVMIsFunctionVarArg(type) && settings.is_portable)
        adapt_variadic(all.items[i]);
      else if (!LLVMIsFunctionVarArg(type) && LLVMGetCalledFunctionType(all.items[i]) != type)
        adapt(all.items[i], function);
    }
  }
}
