// Where a kernel's arguments lie in the block that the driver fills.
#include "emit.h"

static uint64_t size_of_value(LLVMValueRef kernel, unsigned index) {
  LLVMAttributeRef by_value =
      LLVMGetEnumAttributeAtIndex(kernel, index + 1, attribute_kind("byval"));
  return size_of(by_value ? LLVMGetTypeAttributeValue(by_value)
                          : LLVMTypeOf(LLVMGetParam(kernel, index)));
}

struct argument_facts *lay_out_arguments(LLVMValueRef kernel, uint64_t *size) {
  struct argument_facts *arguments = allocate(LLVMCountParams(kernel) * sizeof *arguments);
  *size = 0;
  for (unsigned i = 0; i < LLVMCountParams(kernel); i++) {
    enum argument_kind kind = argument_kind(kernel, i);
    uint64_t bytes = kind == BY_VALUE ? size_of_value(kernel, i)
                     : kind == IMAGE  ? sizeof(struct image_view)
                                      : sizeof(uint64_t);
    uint64_t alignment = bytes > sizeof(uint64_t) ? ARGUMENT_ALIGNMENT : sizeof(uint64_t);
    *size = (*size + alignment - 1) / alignment * alignment;
    if (*size + bytes > UINT32_MAX)
      die("the arguments of the kernel %s have over 4 GiB", name_of(kernel));
    arguments[i] =
        (struct argument_facts){.kind = kind, .offset = (uint32_t)*size, .size = (uint32_t)bytes};
    *size += bytes;
  }
  return arguments;
}
