// Leaves get_local_id of a constant as a kernel's only question about a work-item.
#include "transform.h"

static LLVMValueRef build_sum(LLVMValueRef a, LLVMValueRef b, LLVMValueRef addend) {
  return LLVMBuildAdd(builder, LLVMBuildMul(builder, a, b, ""), addend, "");
}

// As the launch has it, where a row may span several work-groups.
static LLVMValueRef build_raw(LLVMValueRef kernel, const char *name, unsigned dimension) {
  bool is_size = ends_with(name, "_size") || ends_with(name, "_groups");
  if (dimension >= DIMENSIONS)
    return constant(64, is_size);
  unsigned required = required_items(kernel, dimension);
  if (required && ends_with(name, "local_size"))
    return constant(64, required);
  if (required == 1 && ends_with(name, "local_id") && (dimension || settings.is_portable))
    return constant(64, 0);
  return build_query(ends_with(name, "local_size") && has_uniform_groups(kernel) ? "get_local_size"
                                                                                 : name,
                     constant(32, dimension));
}

static LLVMValueRef build_asked(LLVMValueRef kernel, const char *name, unsigned dimension) {
  LLVMValueRef raw = build_raw(kernel, name, dimension);
  if (dimension || !text_attribute(kernel, GROUPS_AS_LANES))
    return raw;
  LLVMValueRef size = constant(64, required_items(kernel, 0));
  if (ends_with(name, "group_id"))
    return LLVMBuildAdd(builder, raw,
                        LLVMBuildUDiv(builder, build_raw(kernel, "get_local_id", 0), size, ""), "");
  return ends_with(name, "local_id") ? LLVMBuildURem(builder, raw, size, "") : raw;
}

// The group's first index, plus `offset`, plus the local one.
static LLVMValueRef build_position(LLVMValueRef kernel, unsigned dimension, LLVMValueRef offset) {
  LLVMValueRef first = build_sum(build_raw(kernel, "get_group_id", dimension),
                                 build_raw(kernel, "get_enqueued_local_size", dimension), offset);
  return LLVMBuildAdd(builder, first, build_raw(kernel, "get_local_id", dimension), "");
}

static LLVMValueRef build_in_dimension(LLVMValueRef kernel, LLVMValueRef query,
                                       unsigned dimension) {
  return calls(query, "get_global_id")
             ? build_position(kernel, dimension, build_raw(kernel, "get_global_offset", dimension))
             : build_asked(kernel, called_builtin(query), dimension);
}

static LLVMValueRef build_linear_id(LLVMValueRef kernel, bool is_global) {
  LLVMValueRef id = constant(64, 0);
  for (unsigned each = DIMENSIONS; each--;)
    id = build_sum(id, build_asked(kernel, is_global ? "get_global_size" : "get_local_size", each),
                   is_global ? build_position(kernel, each, constant(64, 0))
                             : build_asked(kernel, "get_local_id", each));
  return id;
}

static LLVMValueRef build_answer(LLVMValueRef kernel, LLVMValueRef query) {
  if (ends_with(called_builtin(query), "_linear_id"))
    return build_linear_id(kernel, calls(query, "get_global_linear_id"));
  LLVMValueRef dimension = LLVMGetOperand(query, 0);
  if (LLVMIsAConstantInt(dimension))
    return build_in_dimension(kernel, query, (unsigned)LLVMConstIntGetZExtValue(dimension));
  LLVMValueRef answer = build_in_dimension(kernel, query, DIMENSIONS);
  for (unsigned each = 0; each < DIMENSIONS; each++)
    answer = LLVMBuildSelect(builder,
                             LLVMBuildICmp(builder, LLVMIntEQ, dimension, constant(32, each), ""),
                             build_in_dimension(kernel, query, each), answer, "");
  return answer;
}

static bool asks_for_place_in_group(LLVMValueRef instruction, unsigned dimension) {
  if (calls(instruction, "get_local_id") || calls(instruction, "get_group_id"))
    return !LLVMIsAConstantInt(LLVMGetOperand(instruction, 0)) ||
           LLVMGetOperand(instruction, 0) == constant(32, dimension);
  return calls(instruction, "get_local_linear_id");
}

static bool shares_with_group(LLVMValueRef instruction) {
  EACH(operand, operands_of(instruction)) {
    if (refers_to_variable(operand) || is_local_memory(operand))
      return true;
  }
  return is_primitive(instruction);
}

void reduce_queries(LLVMValueRef function, LLVMValueRef kernel) {
  bool shares = false, asks = false;
  EACH(each, instructions(function)) {
    shares |= shares_with_group(each);
    asks |= asks_for_place_in_group(each, 0);
    if (asks_for_place_in_group(each, 1))
      LLVMAddTargetDependentFunctionAttr(kernel, SEES_ROW_EDGES, "");
    LLVMPositionBuilderBefore(builder, each);
    if (is_item_query(each) || asks_about_dimension(each))
      replace(each, build_answer(kernel, each));
  }
  if (shares || (asks && !text_attribute(kernel, GROUPS_AS_LANES)))
    LLVMAddTargetDependentFunctionAttr(kernel, SEES_GROUP_EDGES, "");
  if (!shares && !text_attribute(kernel, ITEM_BY_ITEM))
    LLVMAddTargetDependentFunctionAttr(kernel, SHARES_NOTHING, "");
}
