// Moves a work-group's code into a function of its own, whose parameters are the kernel's, and
// whatever else depends on the launch: the answers to queries, variables' addresses, and the room.
#include "outline.h"

#include "transform/transform.h"

#include <llvm-c/DebugInfo.h>

static bool is_same_input(LLVMValueRef a, LLVMValueRef b) {
  return a == b ||
         (callee(a) && callee(a) == callee(b) && LLVMGetOperand(a, 0) == LLVMGetOperand(b, 0));
}

static unsigned index_among(struct values *inputs, LLVMValueRef value) {
  unsigned i = 0;
  while (i < inputs->count && !is_same_input(inputs->items[i], value))
    i++;
  if (i == inputs->count)
    push(inputs, value);
  return i;
}

bool is_input(LLVMValueRef value) {
  return LLVMIsAArgument(value) || is_group_query(value) || refers_to_variable(value);
}

static void mark_distinct(LLVMValueRef function, unsigned parameter) {
  LLVMAddAttributeAtIndex(function, parameter + 1,
                          LLVMCreateEnumAttribute(context, attribute_kind("noalias"), 0));
}

// By ONE_THREAD, nothing else reaches the group's local memory.
static void mark_distinct_inputs(LLVMValueRef body, LLVMValueRef kernel, struct values inputs) {
  for (unsigned i = 0; i < inputs.count; i++) {
    bool is_argument = i < LLVMCountParams(kernel);
    if (is_argument ? is_local_memory(inputs.items[i]) ||
                          LLVMGetEnumAttributeAtIndex(kernel, i + 1, attribute_kind("noalias"))
                    : is_local_memory(inputs.items[i]))
      mark_distinct(body, i);
  }
}

static void use_parameters(struct outline *outline) {
  struct values all = instructions(outline->body);
  EACH(each, all) {
    for (unsigned k = 0; k < (unsigned)LLVMGetNumOperands(each); k++) {
      LLVMValueRef operand = LLVMGetOperand(each, k);
      if (operand == outline->room)
        LLVMSetOperand(each, k, LLVMGetLastParam(outline->body));
      else if (is_input(operand))
        LLVMSetOperand(each, k,
                       LLVMGetParam(outline->body, index_among(&outline->inputs, operand)));
    }
  }
  EACH(each, all) {
    if (is_group_query(each) || each == outline->room)
      LLVMInstructionEraseFromParent(each);
  }
}

LLVMValueRef outline_group(LLVMValueRef kernel, bool wants_sizes,
                           void (*call)(LLVMValueRef kernel, const struct outline *outline)) {
  struct values all = instructions(kernel), parameters = {0};
  struct outline outline = {0};
  for (unsigned i = 0; i < LLVMCountParams(kernel); i++)
    push(&outline.inputs, LLVMGetParam(kernel, i));
  EACH(each, all) {
    outline.room = calls(each, ROOM) ? each : outline.room;
    EACH(operand, operands_of(each)) {
      if (is_input(operand))
        index_among(&outline.inputs, operand);
    }
  }
  LLVMPositionBuilderBefore(builder, all.items[0]);
  for (unsigned dimension = 0; wants_sizes && outline.room && dimension < DIMENSIONS; dimension++)
    index_among(&outline.inputs, build_query("get_local_size", constant(32, dimension)));
  EACH(input, outline.inputs) { push(&parameters, input); }
  if (outline.room)
    push(&parameters, outline.room);

  outline.body = new_function_like(kernel, GROUP_BODY, LLVMVoidTypeInContext(context), parameters);
  copy_attributes(kernel, outline.body);
  tune_features(outline.body, kernel);
  mark_distinct_inputs(outline.body, kernel, outline.inputs);
  if (outline.room)
    mark_distinct(outline.body, (unsigned)outline.inputs.count);
  move_body(kernel, outline.body);
  LLVMSetCurrentDebugLocation2(builder, NULL);
  call(kernel, &outline);
  use_parameters(&outline);
  return outline.body;
}

void tidy_groups(struct values bodies) {
  run_passes_on(bodies, "function(simplifycfg,sroa,sccp,simplifycfg,early-cse,adce)");
  EACH(body, bodies) { shield_swizzles(body); }
}
