// The first of pocl's work-items runs the whole group, in a function of its own. pocl would inline
// one that asks about its work-group, uses a local or global variable, or has an `unreachable`, and
// then put it through its own passes. So the kernel passes in the answers and the addresses.
#include "emit.h"
#include "system.h"
#include "transform/transform.h"

#include <llvm-c/DebugInfo.h>

enum { MOST_ON_STACK = THREAD_STACK_BYTES / 2, ROOM_ALIGNMENT = 128 };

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

static bool is_input(LLVMValueRef value) {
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

// A function with the body's parameters but the last, which is the room that it gets for the body.
static LLVMValueRef build_room_keeper(LLVMValueRef body, struct values inputs, LLVMValueRef room) {
  enum { READ_AND_WRITE = 3, PRIVATE_ANONYMOUS_UNRESERVED = 0x4022 };
  LLVMValueRef keeper =
      new_function_like(body, "demicl.keep_room", LLVMVoidTypeInContext(context), inputs);
  copy_attributes(body, keeper);
  struct values arguments = {0};
  LLVMValueRef items = constant(64, 1);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, keeper, ""));
  for (unsigned i = 0; i < inputs.count; i++) {
    push(&arguments, LLVMGetParam(keeper, i));
    if (calls(inputs.items[i], "get_local_size"))
      items = LLVMBuildMul(builder, items, LLVMGetParam(keeper, i), "");
  }
  LLVMValueRef size =
      LLVMBuildMul(builder, build_whole_vectors(items), LLVMGetOperand(room, 1), "");
  size = LLVMBuildAdd(builder, size, LLVMGetOperand(room, 0), "");
  LLVMValueRef is_large = LLVMBuildICmp(builder, LLVMIntUGT, size, constant(64, MOST_ON_STACK), "");
  LLVMValueRef stack = LLVMBuildArrayAlloca(
      builder, integer_type(8), LLVMBuildSelect(builder, is_large, constant(64, 0), size, ""), "");
  LLVMSetAlignment(stack, ROOM_ALIGNMENT);
  LLVMBasicBlockRef small = new_block("stack"), large = new_block("heap");
  LLVMBuildCondBr(builder, is_large, large, small);

  push(&arguments, stack);
  LLVMPositionBuilderAtEnd(builder, small);
  build_call(body, arguments.items);
  LLVMBuildRetVoid(builder);

  LLVMPositionBuilderAtEnd(builder, large);
  LLVMValueRef mapping[] = {constant(64, 0), size, constant(64, READ_AND_WRITE),
                            constant(64, PRIVATE_ANONYMOUS_UNRESERVED), constant(64, UINT64_MAX)};
  mapping[0] = build_system_call(MMAP, mapping, COUNT(mapping));
  arguments.items[inputs.count] = LLVMBuildIntToPtr(builder, mapping[0], bytes_type(), "");
  build_call(body, arguments.items);
  build_system_call(MUNMAP, mapping, 2);
  LLVMBuildRetVoid(builder);
  return keeper;
}

static void call_from_first_item(LLVMValueRef kernel, LLVMValueRef body, struct values inputs) {
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, kernel, ""));
  LLVMValueRef ids = constant(64, 0);
  for (unsigned dimension = 0; dimension < DIMENSIONS; dimension++)
    ids = LLVMBuildOr(builder, ids, build_query("get_local_id", constant(32, dimension)), "");
  LLVMBasicBlockRef first = new_block("first"), end = new_block("end");
  LLVMBuildCondBr(builder, LLVMBuildIsNull(builder, ids, ""), first, end);
  LLVMPositionBuilderAtEnd(builder, first);
  struct values arguments = {0};
  EACH(input, inputs) {
    push(&arguments, callee(input) ? build_call(callee(input), operands_of(input).items) : input);
  }
  build_call_in_mode(body, arguments.items);
  // Only our runtime has this.
  if (!settings.is_portable)
    build_marker(LEAVE, LLVMVoidTypeInContext(context));
  go_on_in(end);
  LLVMBuildRetVoid(builder);
}

static void set_body_attributes(LLVMValueRef body, LLVMValueRef kernel) {
  copy_attributes(kernel, body);
  // pocl 7.1 inlines a function whose attribute says that it needs wide vectors, and works out the
  // attributes anew below a kernel that has none. Having none puts no limit on a function.
  LLVMAddTargetDependentFunctionAttr(kernel, "min-legal-vector-width", "1024");
  tune_features(body, kernel);
}

// pocl gives each work-group its own copy of a local variable only if that bears the kernel's name,
// which one of a kernel that this one calls does not.
static void adopt_local_variables(LLVMValueRef kernel) {
  const char *prefix = format("%s.", name_of(kernel));
  struct map adopted = {0};
  EACH(each, instructions(kernel)) {
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(each); i++) {
      LLVMValueRef old = LLVMIsAGlobalVariable(LLVMGetOperand(each, i));
      if (!old || !is_local_memory(old) || starts_with(name_of(old), prefix))
        continue;
      if (!get(&adopted, old)) {
        LLVMTypeRef type = LLVMGlobalGetValueType(old);
        LLVMValueRef own = LLVMAddGlobalInAddressSpace(LLVMGetGlobalParent(kernel), type,
                                                       format("%s%s", prefix, name_of(old)),
                                                       LLVMGetPointerAddressSpace(LLVMTypeOf(old)));
        LLVMSetInitializer(own, LLVMGetUndef(type));
        LLVMSetLinkage(own, LLVMInternalLinkage);
        LLVMSetAlignment(own, LLVMGetAlignment(old));
        put(&adopted, old, own);
      }
      LLVMSetOperand(each, i, get(&adopted, old));
    }
  }
}

// Returns the body.
static LLVMValueRef build_launcher(LLVMValueRef kernel) {
  // So that each variable is passed in once, and whole.
  expand_constants(kernel);
  adopt_local_variables(kernel);
  struct values all = instructions(kernel), inputs = {0};
  LLVMValueRef room = NULL;
  bool prints = false;
  for (unsigned i = 0; i < LLVMCountParams(kernel); i++)
    push(&inputs, LLVMGetParam(kernel, i));
  EACH(each, all) {
    room = calls(each, ROOM) ? each : room;
    prints |= calls(each, "printf");
    EACH(operand, operands_of(each)) {
      if (is_input(operand))
        index_among(&inputs, operand);
    }
  }
  LLVMPositionBuilderBefore(builder, all.items[0]);
  for (unsigned dimension = 0; room && dimension < DIMENSIONS; dimension++)
    index_among(&inputs, build_query("get_local_size", constant(32, dimension)));
  struct values parameters = {0};
  EACH(input, inputs) { push(&parameters, input); }
  if (room)
    push(&parameters, room);

  LLVMValueRef body =
      new_function_like(kernel, "demicl.work_group", LLVMVoidTypeInContext(context), parameters);
  set_body_attributes(body, kernel);
  mark_distinct_inputs(body, kernel, inputs);
  move_body(kernel, body);
  LLVMSetCurrentDebugLocation2(builder, NULL);
  LLVMValueRef entry = room ? build_room_keeper(body, inputs, room) : body;
  call_from_first_item(kernel, entry, inputs);
  // LLVM gives an internal function another calling convention, which pocl 3.1 forgets when it
  // passes that function the buffer for printf.
  if (prints) {
    LLVMSetLinkage(body, LLVMExternalLinkage);
    LLVMSetLinkage(entry, LLVMExternalLinkage);
  }
  if (room) {
    mark_distinct(body, (unsigned)inputs.count);
    replace(room, LLVMGetLastParam(body));
  }
  all = instructions(body);
  EACH(each, all) {
    for (unsigned k = 0; k < (unsigned)LLVMGetNumOperands(each); k++)
      if (is_input(LLVMGetOperand(each, k)) &&
          LLVMGetOperand(each, k) != (room ? LLVMGetLastParam(body) : NULL))
        LLVMSetOperand(each, k, LLVMGetParam(body, index_among(&inputs, LLVMGetOperand(each, k))));
  }
  EACH(each, all) {
    if (is_group_query(each))
      LLVMInstructionEraseFromParent(each);
  }
  return body;
}

static void return_from_unreachables(LLVMValueRef body) {
  EACH(each, instructions(body)) {
    if (LLVMIsAUnreachableInst(each)) {
      LLVMPositionBuilderBefore(builder, each);
      LLVMBuildRetVoid(builder);
      LLVMInstructionEraseFromParent(each);
    }
  }
}

void build_launchers(LLVMModuleRef module) {
  struct values bodies = {0};
  EACH(kernel, our_kernels(module)) { push(&bodies, build_launcher(kernel)); }
  // pocl optimises the rest of the way.
  run_passes_on(bodies, "function(simplifycfg,sroa,sccp,simplifycfg,early-cse,adce)");
  EACH(body, bodies) {
    shield_swizzles(body);
    return_from_unreachables(body);
  }
  run_passes(module, "globaldce");
}
