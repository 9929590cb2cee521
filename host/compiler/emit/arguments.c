// Where a kernel's arguments lie in the block that the driver fills.
#include "emit.h"

#include <string.h>

const char *argument_text(LLVMValueRef kernel, const char *list, unsigned index) {
  LLVMValueRef node = find_metadata(kernel, list);
  unsigned length = 0;
  const char *text = node && index < LLVMGetMDNodeNumOperands(node)
                         ? LLVMGetMDString(LLVMGetOperand(node, index), &length)
                         : NULL;
  return format("%.*s", (int)length, text ? text : "");
}

static enum argument_kind kind_of(LLVMValueRef kernel, unsigned index) {
  enum { CONSTANT = 2, LOCAL = 3 };
  const char *type = argument_text(kernel, "kernel_arg_base_type", index),
             *access = argument_text(kernel, "kernel_arg_access_qual", index);
  unsigned space = number_in(kernel, "kernel_arg_addr_space", index);
  if (strcmp(type, "sampler_t") == 0)
    return SAMPLER;
  if (starts_with(type, "image") && *access && strcmp(access, "none") != 0)
    return IMAGE;
  if (!is_pointer(LLVMTypeOf(LLVMGetParam(kernel, index))) ||
      LLVMGetEnumAttributeAtIndex(kernel, index + 1, attribute_kind("byval")))
    return BY_VALUE;
  return space == LOCAL ? LOCAL_POINTER : space == CONSTANT ? CONSTANT_POINTER : GLOBAL_POINTER;
}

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
    enum argument_kind kind = kind_of(kernel, i);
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
