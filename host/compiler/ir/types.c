#include "types.h"

LLVMTypeRef integer_type(unsigned bits) { return LLVMIntTypeInContext(context, bits); }

LLVMTypeRef bytes_type(void) { return LLVMPointerType(integer_type(8), 0); }

bool is_pointer(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMPointerTypeKind; }

bool is_void(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMVoidTypeKind; }

bool is_integer(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMIntegerTypeKind; }

bool is_vector(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMVectorTypeKind; }

static bool is_struct(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMStructTypeKind; }

bool is_aggregate(LLVMTypeRef type) {
  return is_struct(type) || LLVMGetTypeKind(type) == LLVMArrayTypeKind;
}

unsigned length_of(LLVMTypeRef type) { return is_vector(type) ? LLVMGetVectorSize(type) : 1; }

LLVMTypeRef element_of(LLVMTypeRef type) {
  return is_vector(type) ? LLVMGetElementType(type) : type;
}

LLVMTypeRef with_element(LLVMTypeRef shape, LLVMTypeRef element) {
  return is_vector(shape) ? LLVMVectorType(element, length_of(shape)) : element;
}

unsigned field_count(LLVMTypeRef type) {
  return is_struct(type) ? LLVMCountStructElementTypes(type) : LLVMGetArrayLength(type);
}

LLVMTypeRef field_of(LLVMTypeRef type, unsigned index) {
  return is_struct(type) ? LLVMStructGetTypeAtIndex(type, index) : LLVMGetElementType(type);
}

uint64_t size_of(LLVMTypeRef type) { return LLVMABISizeOfType(data_layout(), type); }

unsigned bits_of(LLVMTypeRef type) { return (unsigned)LLVMSizeOfTypeInBits(data_layout(), type); }

LLVMValueRef constant(unsigned bits, unsigned long long value) {
  return LLVMConstInt(integer_type(bits), value, false);
}
