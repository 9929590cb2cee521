// Fits each kernel to a stock pocl. The first of pocl's work-items runs the whole group, in a
// function of its own. pocl would inline one that asks about its work-group, uses a local or global
// variable, or has an `unreachable`, and then put it through its own passes.
#include "outline.h"
#include "system.h"
#include "transform/transform.h"

#include <llvm-c/DebugInfo.h>

enum { MOST_ON_STACK = THREAD_STACK_BYTES / 2, ROOM_ALIGNMENT = 128 };

// A function with the body's parameters but the last, which is the room that it gets for the body.
static LLVMValueRef build_room_keeper(LLVMValueRef body, struct values inputs, LLVMValueRef room) {
  enum { READ_AND_WRITE = 3, PRIVATE_ANONYMOUS_UNRESERVED = 0x4022 };
  LLVMValueRef keeper =
      new_function_like(body, ROOM_KEEPER, LLVMVoidTypeInContext(context), inputs);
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

static bool prints(LLVMValueRef function) {
  EACH(each, instructions(function)) {
    if (calls(each, "printf"))
      return true;
  }
  return false;
}

static void call_from_first_item(LLVMValueRef kernel, const struct outline *outline) {
  LLVMValueRef entry = outline->room
                           ? build_room_keeper(outline->body, outline->inputs, outline->room)
                           : outline->body;
  // LLVM gives an internal function another calling convention, which pocl 3.1 forgets when it
  // passes that function the buffer for printf.
  if (prints(outline->body)) {
    LLVMSetLinkage(outline->body, LLVMExternalLinkage);
    LLVMSetLinkage(entry, LLVMExternalLinkage);
  }
  // pocl 7.1 inlines a function whose attribute says that it needs wide vectors, and works out the
  // attributes anew below a kernel that has none. Having none puts no limit on a function.
  LLVMAddTargetDependentFunctionAttr(kernel, "min-legal-vector-width", "1024");
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, kernel, ""));
  LLVMValueRef ids = constant(64, 0);
  for (unsigned dimension = 0; dimension < DIMENSIONS; dimension++)
    ids = LLVMBuildOr(builder, ids, build_query("get_local_id", constant(32, dimension)), "");
  LLVMBasicBlockRef first = new_block("first"), end = new_block("end");
  LLVMBuildCondBr(builder, LLVMBuildIsNull(builder, ids, ""), first, end);
  LLVMPositionBuilderAtEnd(builder, first);
  struct values arguments = {0};
  EACH(input, outline->inputs) {
    push(&arguments, callee(input) ? build_call(callee(input), operands_of(input).items) : input);
  }
  build_call_in_mode(entry, arguments.items);
  go_on_in(end);
  LLVMBuildRetVoid(builder);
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

static void return_from_unreachables(LLVMValueRef body) {
  EACH(each, instructions(body)) {
    if (LLVMIsAUnreachableInst(each)) {
      LLVMPositionBuilderBefore(builder, each);
      LLVMBuildRetVoid(builder);
      LLVMInstructionEraseFromParent(each);
    }
  }
}

// pocl 3.1 takes a kernel's static variable for a local one, since both bear the kernel's name.
static void rename_static_variables(LLVMModuleRef module) {
  EACH_VARIABLE(variable, module) {
    if (LLVMGetLinkage(variable) == LLVMInternalLinkage && refers_to_variable(variable) &&
        !is_local_memory(variable))
      set_name(variable, format("static.%s", name_of(variable)));
  }
}

// pocl would act on the attribute for sub-groups of its own. A symbol tells our driver instead.
static void hide_required_lanes(LLVMValueRef kernel) {
  LLVMValueRef mark =
      LLVMAddFunction(LLVMGetGlobalParent(kernel),
                      format(REQUIRED_SIZE_MARK "%s=%u;", name_of(kernel), required_lanes(kernel)),
                      LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false));
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, mark, ""));
  LLVMSetCurrentDebugLocation2(builder, NULL);
  LLVMBuildRetVoid(builder);
  LLVMGlobalEraseMetadata(kernel, metadata_kind(REQUIRED_LANES));
}

void fit_to_stock_pocl(LLVMModuleRef module) {
  struct values bodies = {0};
  EACH(kernel, our_kernels(module)) {
    // So that each variable is passed in once, and whole.
    expand_constants(kernel);
    adopt_local_variables(kernel);
    push(&bodies, outline_group(kernel, true, call_from_first_item));
  }
  tidy_groups(bodies);
  EACH(body, bodies) { return_from_unreachables(body); }
  run_passes(module, "globaldce");
  rename_static_variables(module);
  EACH(function, functions(module)) {
    if (!is_kernel(function) || text_attribute(function, FINISHED))
      continue;
    if (settings.sub_groups && required_lanes(function))
      hide_required_lanes(function);
    remove_attribute(function, ITEM_BY_ITEM);
    LLVMAddTargetDependentFunctionAttr(function, FINISHED, "");
  }
}
