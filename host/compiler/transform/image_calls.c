// Turns each call of an image builtin into one of kernel-lib/image, which has a function for all
// the types of image and access qualifiers. The image's kind goes into the first argument:
//
//   call @read_imagef(image2d_ro %in, sampler %s, int2 %at)
//     =>    call @demicl_image_read_imagef_int2(i32 IMAGE_2D, ptr %in, i32 %s, int2 %at)
#include "image/facts.h"
#include "transform.h"

#include <stdlib.h>
#include <string.h>

#define SAMPLER_TYPE "11ocl_sampler"

struct builtin {
  // In the library, or NULL if it is no image function.
  const char *name;
  enum image_kind kind;
  bool reads, has_sampler;
  unsigned arguments;
};

static enum image_kind kind_of(const char *type) {
  if (starts_with(type, "ocl_image1d"))
    return strstr(type, "array") ? IMAGE_1D_ARRAY : IMAGE_1D;
  return starts_with(type, "ocl_image3d") ? IMAGE_3D
         : strstr(type, "array")          ? IMAGE_2D_ARRAY
                                          : IMAGE_2D;
}

// Of the mangled type that `parameters` starts with.
static const char *coordinates_type(const char *parameters) {
  if (!starts_with(parameters, "Dv") || strlen(parameters) < strlen("Dv2_f"))
    return *parameters == 'f' ? "float" : "int";
  return format("%s%c", parameters[strlen("Dv2_")] == 'f' ? "float" : "int", parameters[2]);
}

static struct builtin identify(LLVMValueRef function) {
  const char *name = source_name(function), *parameters = mangled_parameters(function);
  char *rest;
  size_t length = parameters ? strtoul(parameters, &rest, 10) : 0;
  if (!length || length > strlen(rest) || !starts_with(rest, "ocl_image") || strstr(rest, "msaa"))
    return (struct builtin){0};
  const char *type = format("%.*s", (int)length, rest);
  rest += length;
  struct builtin found = {.kind = kind_of(type), .arguments = 1};
  if (starts_with(name, "get_image_")) {
    bool is_volume = found.kind == IMAGE_3D && ends_with(name, "_dim");
    found.name = format("%s%s", name, is_volume ? "_3d" : "");
  } else if (starts_with(name, "read_image") || starts_with(name, "write_image")) {
    found.reads = starts_with(name, "read");
    found.has_sampler = starts_with(rest, SAMPLER_TYPE);
    found.arguments = found.reads && !found.has_sampler ? 2 : 3;
    found.name = format("%.*s%s%s_%s", (int)strlen(name) - 2 * ends_with(name, "ui"), name,
                        ends_with(name, "ui") ? "i" : "", strstr(type, "depth") ? "_depth" : "",
                        coordinates_type(rest + (found.has_sampler ? strlen(SAMPLER_TYPE) : 0)));
  }
  return found;
}

static void lower(LLVMValueRef call, struct builtin builtin) {
  LLVMPositionBuilderBefore(builder, call);
  struct values arguments = {0};
  push(&arguments, constant(32, builtin.kind << KIND_FACT));
  push(&arguments, LLVMBuildPointerCast(builder, LLVMGetOperand(call, 0), bytes_type(), ""));
  if (builtin.reads)
    push(&arguments, builtin.has_sampler
                         ? LLVMBuildPtrToInt(builder, LLVMGetOperand(call, 1), integer_type(32), "")
                         : constant(32, 0));
  for (unsigned i = 1 + builtin.has_sampler; i < builtin.arguments; i++)
    push(&arguments, LLVMGetOperand(call, i));
  LLVMTypeRef *types = allocate(arguments.count * sizeof *types);
  for (size_t i = 0; i < arguments.count; i++)
    types[i] = LLVMTypeOf(arguments.items[i]);
  unsigned count = (unsigned)arguments.count;
  // The call keeps the program's way of passing vectors, which adapt_calls sees to.
  LLVMValueRef function =
      declare(format(IMAGE_FUNCTION "%s", builtin.name), LLVMTypeOf(call), types, count);
  replace(call, LLVMBuildCall2(builder, LLVMFunctionType(LLVMTypeOf(call), types, count, false),
                               function, arguments.items, count, ""));
}

// A sampler is its CLK_ bits, held in a pointer.
static void make_samplers(LLVMValueRef initialiser) {
  EACH(call, users(initialiser)) {
    LLVMPositionBuilderBefore(builder, call);
    replace(call, LLVMBuildIntToPtr(builder, LLVMGetOperand(call, 0), LLVMTypeOf(call), ""));
  }
}

void lower_image_calls(LLVMModuleRef module) {
  EACH(function, functions(module)) {
    if (!LLVMIsDeclaration(function))
      continue;
    if (strcmp(name_of(function), "__translate_sampler_initializer") == 0)
      make_samplers(function);
    struct builtin builtin = identify(function);
    if (!builtin.name)
      continue;
    EACH(call, users(function)) {
      // One with a level of detail stays, and is defined nowhere.
      if (callee(call) == function && LLVMGetNumArgOperands(call) == builtin.arguments)
        lower(call, builtin);
    }
  }
}
