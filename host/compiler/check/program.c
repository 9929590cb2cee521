// What --check does to a program while its own code can still be told from the builtins'.
#include "check.h"
#include "image/facts.h"

#include <stddef.h>
#include <string.h>

void mark_program(LLVMModuleRef module) {
  EACH_VARIABLE(variable, module) {
    // A kernel's variable has the kernel's name and a dot before its own.
    const char *name = name_of(variable), *dot = strchr(name, '.');
    name = dot && dot != name ? dot + 1 : name;
    LLVMMetadataRef text = LLVMMDStringInContext2(context, name, strlen(name));
    if (!LLVMIsDeclaration(variable))
      LLVMGlobalSetMetadata(variable, metadata_kind(SOURCE_NAME),
                            LLVMMDNodeInContext2(context, &text, 1));
  }
  // Only what is inlined into a kernel is checked.
  EACH_FUNCTION(function, module) {
    if (!LLVMIsDeclaration(function) && !is_kernel(function))
      force_inline(function);
  }
}

void mark_copies(LLVMModuleRef module) {
  EACH_FUNCTION(function, module) {
    if (LLVMIsDeclaration(function) || !strstr(name_of(function), "async_work_group"))
      continue;
    EACH(each, instructions(function)) {
      if (is_access(each))
        mark(each, COPIED);
    }
  }
}

static LLVMValueRef build_extent(LLVMValueRef image, size_t field) {
  return LLVMBuildLoad2(builder, integer_type(32), build_address(image, constant(64, field)), "");
}

// With a sampler, only CLK_ADDRESS_NONE leaves it undefined, and a layer is clamped in any case.
static void check_coordinates(LLVMValueRef call, bool reads, unsigned length) {
  enum { ADDRESS_BITS = 0xe };
  static const size_t fields[][DIMENSIONS + 1] = {
      [IMAGE_1D] = {offsetof(struct image_view, width)},
      [IMAGE_1D_ARRAY] = {offsetof(struct image_view, width), offsetof(struct image_view, layers)},
      [IMAGE_2D] = {offsetof(struct image_view, width), offsetof(struct image_view, height)},
      [IMAGE_2D_ARRAY] = {offsetof(struct image_view, width), offsetof(struct image_view, height),
                          offsetof(struct image_view, layers)},
      [IMAGE_3D] = {offsetof(struct image_view, width), offsetof(struct image_view, height),
                    offsetof(struct image_view, depth)}};
  const size_t *field =
      fields[LLVMConstIntGetZExtValue(LLVMGetOperand(call, 0)) >> KIND_FACT & FACT_MASK];
  LLVMPositionBuilderBefore(builder, call);
  LLVMValueRef image = LLVMGetOperand(call, 1), is_inside = constant(1, true);
  LLVMValueRef sampler = reads ? LLVMGetOperand(call, 2) : constant(32, 0);
  LLVMValueRef place = LLVMBuildBitCast(builder, LLVMGetOperand(call, 2 + reads),
                                        LLVMVectorType(integer_type(32), length), "");
  struct finding finding = {
      reads ? READS_OUTSIDE_IMAGE : WRITES_OUTSIDE_IMAGE,
      build_call(declare(NAME_OF, bytes_type(), &(LLVMTypeRef){bytes_type()}, 1), &image),
      {0},
      NULL};
  finding.numbers[0] = LLVMBuildPtrToInt(builder, image, integer_type(64), "");
  for (unsigned i = 0; field[i] && i < length; i++) {
    LLVMValueRef at = finding.numbers[i + 1] =
        LLVMBuildExtractElement(builder, place, constant(32, i), "");
    LLVMValueRef fits = LLVMBuildICmp(builder, LLVMIntULT, at, build_extent(image, field[i]), "");
    if (field[i] == offsetof(struct image_view, layers))
      fits = LLVMBuildOr(builder, fits, LLVMBuildIsNotNull(builder, sampler, ""), "");
    is_inside = LLVMBuildAnd(builder, is_inside, fits, "");
  }
  LLVMValueRef addressing = LLVMBuildAnd(builder, sampler, constant(32, ADDRESS_BITS), "");
  guard(LLVMBuildOr(builder, is_inside, LLVMBuildIsNotNull(builder, addressing, ""), ""), call,
        finding);
}

void check_image_calls(LLVMModuleRef module) {
  EACH(function, functions(module)) {
    const char *name = name_of(function), *type = strrchr(name, '_');
    if (!starts_with(name, IMAGE_FUNCTION) || !starts_with(type, "_int"))
      continue;
    unsigned length = type[strlen("_int")] ? (unsigned)(type[strlen("_int")] - '0') : 1;
    EACH(call, users(function)) { check_coordinates(call, strstr(name, "read"), length); }
  }
}
