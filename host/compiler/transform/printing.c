// Prints each vector of more than 16 bytes as its elements: %v8hlf becomes %f,%f and so on. How
// such a vector reaches a variadic function depends on the CPU, and pocl gets some of the ways
// wrong.
#include "transform.h"

#include <stdlib.h>
#include <string.h>

enum { WIDEST_PASSED = 16 };

// NULL unless it is the address of a whole string.
static const char *text_at(LLVMValueRef address) {
  LLVMValueRef variable = underlying_object(address);
  LLVMValueRef value = LLVMIsAGlobalVariable(variable) ? LLVMGetInitializer(variable) : NULL;
  size_t length;
  if (!value || !LLVMIsAConstantDataArray(value) || !LLVMIsConstantString(value))
    return NULL;
  for (; address != variable; address = LLVMGetOperand(address, 0))
    for (int i = 1; i < LLVMGetNumOperands(address); i++)
      if (!LLVMIsAConstant(LLVMGetOperand(address, (unsigned)i)) ||
          !LLVMIsNull(LLVMGetOperand(address, (unsigned)i)))
        return NULL;
  const char *text = LLVMGetAsString(value, &length);
  return format("%.*s", (int)length, text);
}

// NULL unless the argument is a wide vector, by value or in memory.
static LLVMValueRef wide_argument(LLVMValueRef call, unsigned index) {
  LLVMValueRef value = LLVMGetOperand(call, index);
  LLVMAttributeRef in_memory =
      LLVMGetCallSiteEnumAttribute(call, index + 1, attribute_kind("byval"));
  LLVMTypeRef type = in_memory ? LLVMGetTypeAttributeValue(in_memory) : LLVMTypeOf(value);
  if (!is_vector(type) || size_of(type) <= WIDEST_PASSED)
    return NULL;
  return in_memory ? LLVMBuildLoad2(builder, type, value, "") : value;
}

static LLVMValueRef build_promotion(LLVMValueRef value, bool is_signed) {
  if (!is_integer(LLVMTypeOf(value)))
    return LLVMBuildFPCast(builder, value, LLVMDoubleTypeInContext(context), "");
  return bits_of(LLVMTypeOf(value)) < 32
             ? LLVMBuildIntCast2(builder, value, integer_type(32), is_signed, "")
             : value;
}

// `conversion` is such as %8.3v4lf. Returns what takes its place.
static const char *push_elements(struct values *arguments, LLVMValueRef vector,
                                 const char *conversion) {
  char letter = conversion[strlen(conversion) - 1];
  LLVMTypeRef element = element_of(LLVMTypeOf(vector));
  const char *scalar = format("%.*s%s%c", (int)strcspn(conversion, "v"), conversion,
                              is_integer(element) && bits_of(element) == 64 ? "l" : "", letter);
  struct list parts = {0};
  unsigned long count = strtoul(strchr(conversion, 'v') + 1, NULL, 10);
  for (unsigned i = 0; i < count && i < length_of(LLVMTypeOf(vector)); i++) {
    push(arguments, build_promotion(LLVMBuildExtractElement(builder, vector, constant(32, i), ""),
                                    strchr("di", letter)));
    APPEND(&parts, scalar);
  }
  return join(parts, ",");
}

static LLVMValueRef add_string(LLVMModuleRef module, const char *text, LLVMTypeRef pointer) {
  LLVMValueRef value = LLVMConstStringInContext(context, text, (unsigned)strlen(text), false);
  LLVMValueRef variable = LLVMAddGlobalInAddressSpace(module, LLVMTypeOf(value), ".format",
                                                      LLVMGetPointerAddressSpace(pointer));
  LLVMSetInitializer(variable, value);
  LLVMSetGlobalConstant(variable, true);
  LLVMSetLinkage(variable, LLVMPrivateLinkage);
  return variable;
}

static void split_vectors(LLVMValueRef call, const char *text) {
  struct values arguments = {0};
  struct list pieces = {0};
  bool has_wide = false;
  unsigned next = 1;
  LLVMPositionBuilderBefore(builder, call);
  push(&arguments, LLVMGetOperand(call, 0));
  while (*text) {
    size_t length = *text == '%' ? 1 + strspn(text + 1, "-+ #.0123456789vhl") : strcspn(text, "%");
    length += *text == '%' && text[length];
    const char *piece = format("%.*s", (int)length, text);
    text += length;
    if (*piece == '%' && piece[length - 1] != '%' && next < LLVMGetNumArgOperands(call)) {
      LLVMValueRef vector = strchr(piece, 'v') ? wide_argument(call, next) : NULL;
      if (vector)
        piece = push_elements(&arguments, vector, piece);
      else
        push(&arguments, LLVMGetOperand(call, next));
      has_wide |= vector != NULL;
      next++;
    }
    APPEND(&pieces, piece);
  }
  if (!has_wide)
    return;
  LLVMValueRef function = callee(call);
  arguments.items[0] =
      add_string(LLVMGetGlobalParent(function), join(pieces, ""), LLVMTypeOf(arguments.items[0]));
  LLVMValueRef copy = LLVMBuildCall2(builder, LLVMGetCalledFunctionType(call), function,
                                     arguments.items, (unsigned)arguments.count, "");
  LLVMSetInstructionCallConv(copy, LLVMGetInstructionCallConv(call));
  replace(call, copy);
}

void split_printed_vectors(LLVMModuleRef module) {
  LLVMValueRef function = LLVMGetNamedFunction(module, "printf");
  if (!function || !LLVMIsDeclaration(function))
    return;
  EACH(call, users(function)) {
    if (callee(call) == function && LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(call)) &&
        text_at(LLVMGetOperand(call, 0)))
      split_vectors(call, text_at(LLVMGetOperand(call, 0)));
  }
}
