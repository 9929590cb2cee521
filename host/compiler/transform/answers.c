// Only a kernel's own code can ask for an index, a size or a variable's address. A function that
// asks, and is too large to inline, is given a table of the answers:
//
//   f(x) { ... get_global_id(0) ... }    =>    f(x) { table = {get_global_id(0), ...}; f.body(x,
//   table); }
//                                              f.body(x, table) { ... table[0] ... }
//
// The new f is then inlined, and one body calls another with the table that it has.
#include "transform.h"

enum { ANSWER_BYTES = 8 };

struct table {
  // Variables, and the functions of queries.
  struct values questions;
  struct map offsets;
  uint64_t size;
};

// One with a dimension has an answer for each, and one for any other number.
static unsigned answer_count(LLVMValueRef question) {
  return LLVMIsAFunction(question) && LLVMCountParams(question) ? DIMENSIONS + 1 : 1;
}

static uint64_t offset_of(struct table *table, LLVMValueRef question) {
  uint64_t *offset = get(&table->offsets, question);
  if (!offset) {
    put(&table->offsets, question, offset = allocate(sizeof *offset));
    push(&table->questions, question);
    *offset = table->size;
    table->size += (uint64_t)answer_count(question) * ANSWER_BYTES;
  }
  return *offset;
}

static LLVMValueRef build_lookup(LLVMValueRef body, LLVMValueRef offset, LLVMTypeRef type) {
  return LLVMBuildLoad2(builder, type, build_address(LLVMGetLastParam(body), offset), "");
}

static void look_up_query(LLVMValueRef query, LLVMValueRef body, struct table *table) {
  LLVMValueRef offset = constant(64, offset_of(table, callee(query)));
  if (LLVMGetNumArgOperands(query)) {
    LLVMValueRef dimension =
        build_least(LLVMBuildZExt(builder, LLVMGetOperand(query, 0), integer_type(64), ""),
                    constant(64, DIMENSIONS));
    offset = build_step(offset, ANSWER_BYTES, dimension);
  }
  replace(query, build_lookup(body, offset, LLVMTypeOf(query)));
}

static LLVMValueRef build_call_with(LLVMValueRef body, const LLVMValueRef *arguments,
                                    LLVMValueRef table) {
  struct values all = {0};
  for (unsigned i = 0; i + 1 < LLVMCountParams(body); i++)
    push(&all, arguments[i]);
  push(&all, table);
  return build_call(body, all.items);
}

static void look_up_answers(LLVMValueRef body, const struct map *bodies, struct table *table) {
  expand_constants(body);
  EACH(each, instructions(body)) {
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(each); i++) {
      LLVMValueRef operand = LLVMGetOperand(each, i);
      if (!refers_to_variable(operand))
        continue;
      LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(body)));
      LLVMSetOperand(
          each, i,
          build_lookup(body, constant(64, offset_of(table, operand)), LLVMTypeOf(operand)));
    }
    LLVMPositionBuilderBefore(builder, each);
    if (is_item_query(each) || is_group_query(each))
      look_up_query(each, body, table);
    else if (callee(each) && get(bodies, callee(each)))
      replace(each, build_call_with(get(bodies, callee(each)), operands_of(each).items,
                                    LLVMGetLastParam(body)));
  }
}

static struct values parameters_of(LLVMValueRef function) {
  struct values parameters = {0};
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    push(&parameters, LLVMGetParam(function, i));
  return parameters;
}

static LLVMValueRef split_off_body(LLVMValueRef function) {
  struct values parameters = parameters_of(function);
  push(&parameters, LLVMConstNull(bytes_type()));
  LLVMValueRef body =
      new_function_like(function, format("%s.body", name_of(function)),
                        LLVMGetReturnType(LLVMGlobalGetValueType(function)), parameters);
  for (unsigned i = 0; i < LLVMCountParams(function); i++) {
    copy_attributes_at(function, body, i + 1);
    LLVMReplaceAllUsesWith(parameters.items[i], LLVMGetParam(body, i));
  }
  copy_attributes(function, body);
  move_body(function, body);
  return body;
}

static void build_wrapper(LLVMValueRef function, LLVMValueRef body, struct table *table) {
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
  LLVMSetCurrentDebugLocation2(builder, NULL);
  LLVMValueRef room =
      build_entry_alloca(LLVMArrayType(integer_type(8), (unsigned)table->size), ANSWER_BYTES);
  EACH(question, table->questions) {
    for (unsigned i = 0; i < answer_count(question); i++)
      LLVMBuildStore(
          builder,
          LLVMIsAFunction(question) ? build_call(question, &(LLVMValueRef){constant(32, i)})
                                    : question,
          build_address(room,
                        constant(64, offset_of(table, question) + (uint64_t)i * ANSWER_BYTES)));
  }
  LLVMValueRef result = build_call_with(body, parameters_of(function).items, room);
  LLVMBuildRet(builder, is_void(LLVMTypeOf(result)) ? NULL : result);
  force_inline(function);
}

void pass_answers(struct values asking) {
  if (!asking.count)
    return;
  struct map bodies = {0};
  struct table table = {0};
  EACH(function, asking) { put(&bodies, function, split_off_body(function)); }
  EACH(function, asking) { look_up_answers(get(&bodies, function), &bodies, &table); }
  EACH(function, asking) { build_wrapper(function, get(&bodies, function), &table); }
  run_passes(LLVMGetGlobalParent(asking.items[0]), "always-inline,globaldce");
}
