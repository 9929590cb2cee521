#include "vectors.h"

#include "passes.h"

// NOLINTBEGIN(misc-no-recursion): as deep as a struct.

// Arrays become structs too.
static LLVMTypeRef map_fields(LLVMTypeRef type, LLVMTypeRef (*map)(LLVMTypeRef, unsigned),
                              unsigned width) {
  LLVMTypeRef *fields = allocate(field_count(type) * sizeof *fields);
  for (unsigned i = 0; i < field_count(type); i++)
    fields[i] = map(field_of(type, i), width);
  return LLVMStructTypeInContext(context, fields, field_count(type), false);
}

LLVMTypeRef wide_type(LLVMTypeRef type, unsigned width) {
  return is_aggregate(type) ? map_fields(type, wide_type, width)
                            : LLVMVectorType(element_of(type), length_of(type) * width);
}

LLVMValueRef build_shuffle(LLVMValueRef first, LLVMValueRef second, const int *indices,
                           unsigned count) {
  LLVMValueRef *mask = allocate(count * sizeof *mask);
  for (unsigned i = 0; i < count; i++)
    mask[i] = indices[i] < 0 ? LLVMGetUndef(integer_type(32)) : constant(32, (unsigned)indices[i]);
  return LLVMBuildShuffleVector(builder, first, second ? second : LLVMGetUndef(LLVMTypeOf(first)),
                                LLVMConstVector(mask, count), "");
}

LLVMValueRef build_slice(LLVMValueRef vector, unsigned start, unsigned count) {
  unsigned length = length_of(LLVMTypeOf(vector));
  int *indices = allocate(count * sizeof *indices);
  for (unsigned i = 0; i < count; i++)
    indices[i] = start + i < length ? (int)(start + i) : -1;
  return !start && count == length ? vector : build_shuffle(vector, NULL, indices, count);
}

static LLVMValueRef build_joined(const LLVMValueRef *parts, size_t count) {
  if (count == 1)
    return parts[0];
  LLVMValueRef first = build_joined(parts, (count + 1) / 2),
               second = build_joined(parts + (count + 1) / 2, count / 2);
  unsigned half = length_of(LLVMTypeOf(first)), length = half + length_of(LLVMTypeOf(second));
  int *indices = allocate(length * sizeof *indices);
  for (unsigned i = 0; i < length; i++)
    indices[i] = (int)i;
  return build_shuffle(first, build_slice(second, 0, half), indices, length);
}

LLVMValueRef build_concatenation(struct values parts) {
  LLVMTypeRef type = LLVMTypeOf(parts.items[0]);
  if (is_vector(type))
    return build_joined(parts.items, parts.count);
  LLVMValueRef whole = LLVMGetUndef(LLVMVectorType(type, (unsigned)parts.count));
  for (size_t i = 0; i < parts.count; i++)
    whole = LLVMBuildInsertElement(builder, whole, parts.items[i], constant(32, i), "");
  return whole;
}

LLVMValueRef build_splat(LLVMValueRef value, unsigned times) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (is_aggregate(type)) {
    LLVMValueRef whole = LLVMGetUndef(wide_type(type, times));
    for (unsigned i = 0; i < field_count(type); i++)
      whole = LLVMBuildInsertValue(
          builder, whole, build_splat(LLVMBuildExtractValue(builder, value, i, ""), times), i, "");
    return whole;
  }
  unsigned length = length_of(type);
  int *indices = allocate((size_t)length * times * sizeof *indices);
  for (unsigned i = 0; i < length * times; i++)
    indices[i] = (int)(i % length);
  if (!is_vector(type))
    value = LLVMBuildInsertElement(builder, LLVMGetPoison(LLVMVectorType(type, times)), value,
                                   constant(32, 0), "");
  return build_shuffle(value, NULL, indices, length * times);
}

LLVMValueRef build_repeats(LLVMValueRef vector, unsigned times) {
  unsigned count = length_of(LLVMTypeOf(vector)) * times;
  int *indices = allocate(count * sizeof *indices);
  for (unsigned i = 0; i < count; i++)
    indices[i] = (int)(i / times);
  return times == 1 ? vector : build_shuffle(vector, NULL, indices, count);
}

static LLVMTypeRef offset_type(LLVMValueRef base) {
  return is_pointer(LLVMTypeOf(base)) ? integer_type(64) : LLVMTypeOf(base);
}

LLVMValueRef build_step(LLVMValueRef base, int64_t stride, LLVMValueRef lane) {
  LLVMTypeRef type = offset_type(base);
  LLVMValueRef offset = LLVMBuildMul(builder, LLVMBuildIntCast2(builder, lane, type, false, ""),
                                     LLVMConstInt(type, (uint64_t)stride, true), "");
  return is_pointer(LLVMTypeOf(base)) ? build_address(base, offset)
                                      : LLVMBuildAdd(builder, base, offset, "");
}

LLVMValueRef build_steps(LLVMValueRef base, int64_t stride, unsigned width) {
  bool is_address = is_pointer(LLVMTypeOf(base));
  // x86 gathers twice as many at once by 32-bit offsets.
  LLVMTypeRef type = is_address && stride == (int32_t)(stride * width) / (int64_t)width
                         ? integer_type(32)
                         : offset_type(base);
  LLVMValueRef *offsets = allocate(width * sizeof *offsets);
  for (unsigned lane = 0; lane < width; lane++)
    offsets[lane] = LLVMConstInt(type, (uint64_t)stride * lane, true);
  LLVMValueRef steps = LLVMConstVector(offsets, width);
  return is_address ? build_address(base, steps)
                    : LLVMBuildAdd(builder, build_splat(base, width), steps, "");
}

LLVMValueRef build_blend(LLVMValueRef bits, LLVMValueRef chosen, LLVMValueRef otherwise) {
  LLVMTypeRef type = LLVMTypeOf(chosen);
  if (!is_aggregate(type))
    return LLVMBuildSelect(builder,
                           build_repeats(bits, length_of(type) / length_of(LLVMTypeOf(bits))),
                           chosen, otherwise, "");
  for (unsigned i = 0; i < field_count(type); i++)
    chosen = LLVMBuildInsertValue(builder, chosen,
                                  build_blend(bits, LLVMBuildExtractValue(builder, chosen, i, ""),
                                              LLVMBuildExtractValue(builder, otherwise, i, "")),
                                  i, "");
  return chosen;
}

LLVMValueRef build_as_integer(LLVMValueRef bits) {
  unsigned length = length_of(LLVMTypeOf(bits));
  if (!cpu_has("asimd") || LLVM_VERSION_MAJOR >= 17 || length < 4 || length > 32)
    return LLVMBuildBitCast(builder, bits, integer_type(length), "");
  // NEON has no instruction for it, and older LLVMs move each bit alone.
  struct values weights = {0};
  for (unsigned i = 0; i < length; i++)
    push(&weights, constant(length <= 16 ? 16 : 32, 1U << i));
  LLVMValueRef all = LLVMConstVector(weights.items, length);
  LLVMTypeRef type = LLVMTypeOf(all);
  LLVMValueRef chosen = LLVMBuildAnd(builder, LLVMBuildSExt(builder, bits, type, ""), all, "");
  return LLVMBuildTrunc(builder, build_intrinsic("llvm.vector.reduce.add", &type, 1, &chosen),
                        integer_type(length), "");
}

LLVMValueRef build_all(LLVMValueRef bits) {
  LLVMValueRef number = build_as_integer(bits);
  return LLVMBuildICmp(builder, LLVMIntEQ, number, LLVMConstAllOnes(LLVMTypeOf(number)), "");
}

static bool has_mask_registers(void) { return settings.vector_bits == 512; }

LLVMTypeRef mask_type(unsigned width) {
  return LLVMVectorType(integer_type(has_mask_registers() ? 1 : 32), width);
}

// The fence costs nothing, and keeps LLVM from narrowing the words back to i1s.
static LLVMValueRef build_words(LLVMValueRef bits) {
  unsigned length = length_of(LLVMTypeOf(bits));
  LLVMTypeRef words = LLVMVectorType(integer_type(32), length),
              floats = LLVMVectorType(LLVMFloatTypeInContext(context), length);
  LLVMValueRef value = LLVMBuildSExt(builder, bits, words, "");
  if (has_mask_registers() || LLVMIsAConstant(value))
    return value;
  value = LLVMBuildBitCast(builder, value, floats, "");
  return LLVMBuildBitCast(builder, build_intrinsic("llvm.arithmetic.fence", &floats, 1, &value),
                          words, "");
}

static LLVMValueRef build_signs(LLVMValueRef words) {
  return LLVMBuildICmp(builder, LLVMIntSLT, words, LLVMConstNull(LLVMTypeOf(words)), "");
}

LLVMValueRef build_bits(LLVMValueRef mask) {
  return has_mask_registers() ? mask : build_signs(mask);
}

LLVMValueRef build_masked(LLVMValueRef mask, LLVMValueRef bits) {
  LLVMValueRef chosen = has_mask_registers() ? bits : build_words(bits);
  return mask ? LLVMBuildAnd(builder, mask, chosen, "") : chosen;
}

LLVMValueRef build_any(LLVMValueRef mask) {
  return LLVMBuildIsNotNull(builder, build_as_integer(build_bits(mask)), "");
}

static LLVMTypeRef memory_field(LLVMTypeRef type, unsigned unused) {
  (void)unused;
  return memory_type(type);
}

LLVMTypeRef memory_type(LLVMTypeRef type) {
  if (is_aggregate(type))
    return map_fields(type, memory_field, 0);
  unsigned bits = bits_of(element_of(type)), room = 32;
  if (bits >= 8 && !(bits & (bits - 1)))
    return type;
  while (room < bits)
    room *= 2;
  return with_element(type, integer_type(room));
}

static LLVMValueRef build_resized(LLVMValueRef value, LLVMTypeRef type) {
  LLVMTypeRef given = LLVMTypeOf(value);
  if (given == type)
    return value;
  if (is_aggregate(type)) {
    LLVMValueRef whole = LLVMGetUndef(type);
    for (unsigned i = 0; i < field_count(type); i++)
      whole = LLVMBuildInsertValue(
          builder, whole,
          build_resized(LLVMBuildExtractValue(builder, value, i, ""), field_of(type, i)), i, "");
    return whole;
  }
  if (element_of(type) == integer_type(1))
    return build_signs(value);
  return is_vector(given) && element_of(given) == integer_type(1)
             ? build_words(value)
             : LLVMBuildIntCast2(builder, value, type, true, "");
}

LLVMValueRef build_to_memory(LLVMValueRef value) {
  return build_resized(value, memory_type(LLVMTypeOf(value)));
}

LLVMValueRef build_from_memory(LLVMValueRef stored, LLVMTypeRef type) {
  return build_resized(stored, type);
}

// NOLINTEND(misc-no-recursion)
