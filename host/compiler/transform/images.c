// Cuts each image function down to what is known of its image and its sampler: a launch tells the
// formats and samplers of the kernel's arguments, and a program's own samplers are constants. One
// for a known format is short, and is inlined. Any other tests the format in each call.
#include "image/facts.h"
#include "transform.h"

#include <string.h>

// Among the arguments of an image function.
enum { FACTS_AT, IMAGE_AT, SAMPLER_AT };

// What is said of an image or a sampler by all the places that it may come from.
struct origin {
  bool is_found, is_unknown;
  uint32_t facts;
  struct map seen;
};

static void add_facts(struct origin *origin, uint32_t facts) {
  origin->is_unknown |= !facts || (origin->is_found && origin->facts != facts);
  origin->is_found = true;
  origin->facts = facts;
}

static uint32_t sampler_facts(uint64_t bits) {
  return (uint32_t)((bits | KNOWN_SAMPLER) & FACT_MASK) << SAMPLER_FACT;
}

static bool has_format(LLVMValueRef kernel, unsigned index) {
  return argument_kind(kernel, index) == IMAGE || argument_kind(kernel, index) == SAMPLER;
}

static uint32_t launch_facts(LLVMValueRef kernel, unsigned index) {
  unsigned earlier = 0;
  for (unsigned i = 0; i < index; i++)
    earlier += has_format(kernel, i);
  if (!has_format(kernel, index) || earlier >= settings.variant.format_count)
    return 0;
  uint32_t told = settings.variant.formats[earlier];
  return argument_kind(kernel, index) == SAMPLER
             ? sampler_facts(told)
             : (told >> 16 & FACT_MASK) << ORDER_FACT | (told & FACT_MASK) << TYPE_FACT;
}

// NOLINTBEGIN(misc-no-recursion): each value is seen once.
static void trace(LLVMValueRef value, struct origin *origin);

static void trace_parameter(LLVMValueRef parameter, struct origin *origin) {
  LLVMValueRef function = LLVMGetParamParent(parameter);
  unsigned index = parameter_index(parameter);
  if (is_kernel(function)) {
    add_facts(origin, launch_facts(function, index));
    return;
  }
  origin->is_unknown |= LLVMGetLinkage(function) != LLVMInternalLinkage;
  EACH(call, users(function)) {
    if (callee(call) == function)
      trace(LLVMGetOperand(call, index), origin);
    else
      origin->is_unknown = true;
  }
}

// Nothing is optimised yet, so each of the source's variables is in memory.
static void trace_variable(LLVMValueRef variable, struct origin *origin) {
  EACH(user, users(variable)) {
    if (LLVMIsAAddrSpaceCastInst(user))
      trace_variable(user, origin);
    else if (LLVMIsAStoreInst(user) && address_of(user) == variable)
      trace(LLVMGetOperand(user, 0), origin);
    else if (!LLVMIsALoadInst(user) && !is_hint(user))
      origin->is_unknown = true;
  }
}

static void trace(LLVMValueRef value, struct origin *origin) {
  if (get(&origin->seen, value))
    return;
  put(&origin->seen, value, value);
  if (LLVMIsAConstantInt(value))
    add_facts(origin, sampler_facts(LLVMConstIntGetZExtValue(value)));
  else if (LLVMIsAArgument(value))
    trace_parameter(value, origin);
  else if (LLVMIsACastInst(value) || LLVMIsAConstantExpr(value))
    trace(LLVMGetOperand(value, 0), origin);
  else if (LLVMIsALoadInst(value) && LLVMIsAAllocaInst(underlying_object(address_of(value))))
    trace_variable(underlying_object(address_of(value)), origin);
  else if (LLVMIsAPHINode(value) || LLVMIsASelectInst(value))
    for (int i = LLVMIsASelectInst(value) != NULL; i < LLVMGetNumOperands(value); i++)
      trace(LLVMGetOperand(value, (unsigned)i), origin);
  else
    origin->is_unknown = true;
}
// NOLINTEND(misc-no-recursion)

static uint32_t known_of(LLVMValueRef value) {
  struct origin origin = {0};
  trace(value, &origin);
  return origin.is_unknown ? 0 : origin.facts;
}

static bool is_image_function(LLVMValueRef function) {
  return function && !LLVMIsDeclaration(function) && starts_with(name_of(function), IMAGE_FUNCTION);
}

static uint32_t facts_of(LLVMValueRef call) {
  uint32_t facts = (uint32_t)LLVMConstIntGetZExtValue(LLVMGetOperand(call, FACTS_AT));
  if (starts_with(name_of(callee(call)), IMAGE_FUNCTION "read_"))
    facts |= known_of(LLVMGetOperand(call, SAMPLER_AT));
  return facts | known_of(LLVMGetOperand(call, IMAGE_AT));
}

// `made` gains each new copy.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the library's calls.
static void specialise(LLVMValueRef call, uint32_t facts, struct values *made) {
  LLVMValueRef function = callee(call);
  const char *name = format("image.%s.%x", name_of(function) + strlen(IMAGE_FUNCTION), facts);
  LLVMValueRef copy = LLVMGetNamedFunction(LLVMGetGlobalParent(function), name);
  if (!copy) {
    push(made, copy = copy_function(function));
    set_name(copy, name);
    remove_attribute(copy, "noinline");
    LLVMReplaceAllUsesWith(LLVMGetParam(copy, FACTS_AT), constant(32, facts));
    EACH(each, instructions(copy)) {
      if (is_image_function(callee(each)))
        specialise(each, facts, made);
      else if (LLVMIsALoadInst(each) &&
               underlying_object(address_of(each)) == LLVMGetParam(copy, IMAGE_AT))
        LLVMSetMetadata(each, metadata_kind("invariant.load"),
                        LLVMMDNodeInContext(context, NULL, 0));
    }
  }
  redirect_call(call, copy);
  if (facts >> TYPE_FACT & FACT_MASK || starts_with(name, "image.get_"))
    force_inline(copy);
}

// So that LLVM reads an image's sizes once, ahead of any loop or branch.
static void promise_descriptors(LLVMValueRef kernel) {
  for (unsigned i = 0; i < LLVMCountParams(kernel); i++) {
    if (argument_kind(kernel, i) != IMAGE)
      continue;
    LLVMAddAttributeAtIndex(kernel, i + 1,
                            LLVMCreateEnumAttribute(context, attribute_kind("dereferenceable"),
                                                    sizeof(struct image_view)));
    LLVMAddAttributeAtIndex(kernel, i + 1,
                            LLVMCreateEnumAttribute(context, attribute_kind("align"), 8));
  }
}

void specialise_images(LLVMModuleRef module) {
  struct values calls = {0}, made = {0};
  EACH_FUNCTION(function, module) {
    if (!is_image_function(function))
      continue;
    EACH(call, users(function)) {
      LLVMValueRef caller = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
      if (is_image_function(caller))
        continue;
      push(&calls, call);
      LLVMAddTargetDependentFunctionAttr(caller, USES_IMAGES, "");
    }
  }
  if (!calls.count)
    return;
  EACH(call, calls) { specialise(call, facts_of(call), &made); }
  EACH(kernel, our_kernels(module)) { promise_descriptors(kernel); }
  run_passes_on(made, "function(sccp,simplifycfg)");
  run_passes(module, "always-inline,globaldce");
}
