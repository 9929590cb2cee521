// Images take coordinates as vectors, and give four channels even where they have one. An element
// that is taken from such a vector is computed by itself, so it has a shape of its own, and the
// other elements need not be computed at all:
//
//   %at = add <2 x i32> %id, %offset           %x = add i32 %id.x, %offset.x
//   %x = extractelement %at, 0           =>
//
// What comes from a pixel that was loaded as four floats stays a vector.
#include "transform.h"

struct splitter {
  // The vectors that stay whole; and for each other, its elements as far as they are built.
  struct map whole, elements;
  // Phis whose operands are yet to be split: a vector's, its element's, and the index.
  struct values phis;
};

// Whether each element of the result comes from one of each operand.
static bool is_by_element(LLVMValueRef value) {
  if (LLVMIsACastInst(value))
    return is_vector(LLVMTypeOf(LLVMGetOperand(value, 0))) &&
           length_of(LLVMTypeOf(value)) % length_of(LLVMTypeOf(LLVMGetOperand(value, 0))) == 0;
  if (LLVMIsAInsertElementInst(value))
    return LLVMIsAConstantInt(LLVMGetOperand(value, 2));
  if (LLVMIsACallInst(value))
    return is_elementwise(value) && LLVMGetIntrinsicID(callee(value)) &&
           LLVMTypeOf(LLVMGetOperand(value, 0)) == LLVMTypeOf(value);
  return LLVMIsABinaryOperator(value) || LLVMIsAUnaryOperator(value) || LLVMIsACmpInst(value) ||
         LLVMIsASelectInst(value) || LLVMIsAPHINode(value) || LLVMIsAFreezeInst(value) ||
         LLVMIsAShuffleVectorInst(value);
}

static bool has_elements(LLVMValueRef value) { return length_of(LLVMTypeOf(value)) > 1; }

static struct map find_whole(struct values all) {
  enum { SHORT_BITS = 64 };
  struct map whole = {0};
  struct values pending = {0};
  EACH(each, all) {
    LLVMTypeRef type = LLVMTypeOf(each);
    if (has_elements(each) && !is_by_element(each) && bits_of(type) > SHORT_BITS &&
        !is_integer(element_of(type)))
      push(&pending, each);
  }
  for (size_t next = 0; next < pending.count; next++) {
    if (get(&whole, pending.items[next]))
      continue;
    put(&whole, pending.items[next], pending.items[next]);
    EACH(user, users(pending.items[next])) {
      if (has_elements(user))
        push(&pending, user);
    }
  }
  return whole;
}

// NOLINTBEGIN(misc-no-recursion): as deep as a chain of operations.
static LLVMValueRef element_at(struct splitter *splitter, LLVMValueRef vector, unsigned index);

static LLVMValueRef build_operation(LLVMValueRef vector, LLVMValueRef *operands) {
  LLVMTypeRef type = element_of(LLVMTypeOf(vector));
  LLVMOpcode opcode = LLVMGetInstructionOpcode(vector);
  switch (opcode) {
  case LLVMICmp:
    return LLVMBuildICmp(builder, LLVMGetICmpPredicate(vector), operands[0], operands[1], "");
  case LLVMFCmp:
    return LLVMBuildFCmp(builder, LLVMGetFCmpPredicate(vector), operands[0], operands[1], "");
  case LLVMSelect:
    return LLVMBuildSelect(builder, operands[0], operands[1], operands[2], "");
  case LLVMFNeg:
    return LLVMBuildFNeg(builder, operands[0], "");
  case LLVMFreeze:
    return LLVMBuildFreeze(builder, operands[0], "");
  case LLVMCall:
    return build_call(LLVMGetIntrinsicDeclaration(LLVMGetGlobalParent(callee(vector)),
                                                  LLVMGetIntrinsicID(callee(vector)), &type, 1),
                      operands);
  default:
    return LLVMIsACastInst(vector) ? LLVMBuildCast(builder, opcode, operands[0], type, "")
                                   : LLVMBuildBinOp(builder, opcode, operands[0], operands[1], "");
  }
}

// Of a cast to more elements, which is how LLVM writes an element's truncation.
static LLVMValueRef build_part(struct splitter *splitter, LLVMValueRef cast, unsigned index) {
  LLVMValueRef source = LLVMGetOperand(cast, 0);
  LLVMTypeRef type = element_of(LLVMTypeOf(cast));
  unsigned parts = length_of(LLVMTypeOf(cast)) / length_of(LLVMTypeOf(source)),
           bits = bits_of(type);
  LLVMValueRef all = element_at(splitter, source, index / parts);
  LLVMPositionBuilderBefore(builder, cast);
  all = LLVMBuildLShr(builder, LLVMBuildBitCast(builder, all, integer_type(parts * bits), ""),
                      constant(parts * bits, (uint64_t)index % parts * bits), "");
  return LLVMBuildBitCast(builder, LLVMBuildTrunc(builder, all, integer_type(bits), ""), type, "");
}

static LLVMValueRef build_element(struct splitter *splitter, LLVMValueRef vector, unsigned index) {
  LLVMTypeRef type = element_of(LLVMTypeOf(vector));
  if (LLVMIsAInsertElementInst(vector))
    return LLVMConstIntGetZExtValue(LLVMGetOperand(vector, 2)) == index
               ? LLVMGetOperand(vector, 1)
               : element_at(splitter, LLVMGetOperand(vector, 0), index);
  if (LLVMIsAShuffleVectorInst(vector)) {
    int from = LLVMGetMaskValue(vector, index);
    unsigned length = length_of(LLVMTypeOf(LLVMGetOperand(vector, 0)));
    return from < 0 ? LLVMGetUndef(type)
                    : element_at(splitter, LLVMGetOperand(vector, (unsigned)from >= length),
                                 (unsigned)from % length);
  }
  if (LLVMIsABitCastInst(vector))
    return build_part(splitter, vector, index);
  if (LLVMIsAPHINode(vector)) {
    LLVMPositionBuilderBefore(builder, vector);
    LLVMValueRef phi = LLVMBuildPhi(builder, type, "");
    push(&splitter->phis, vector);
    push(&splitter->phis, phi);
    push(&splitter->phis, constant(32, index));
    return phi;
  }
  struct values operands = operands_of(vector);
  for (size_t i = 0; i < operands.count; i++)
    if (is_vector(LLVMTypeOf(operands.items[i])))
      operands.items[i] = element_at(splitter, operands.items[i], index);
  LLVMPositionBuilderBefore(builder, vector);
  LLVMValueRef last = LLVMGetPreviousInstruction(vector),
               result = build_operation(vector, operands.items);
  // The builder may have folded it to what was there.
  return LLVMGetPreviousInstruction(vector) == last ? result : with_flags_of(vector, result);
}

static LLVMValueRef element_at(struct splitter *splitter, LLVMValueRef vector, unsigned index) {
  LLVMValueRef *elements = get(&splitter->elements, vector);
  if (!elements)
    put(&splitter->elements, vector,
        elements = allocate(length_of(LLVMTypeOf(vector)) * sizeof *elements));
  if (elements[index])
    return elements[index];
  if (LLVMIsAInstruction(vector) && is_by_element(vector))
    return elements[index] = build_element(splitter, vector, index);
  if (LLVMIsAConstant(vector))
    return LLVMConstExtractElement(vector, constant(32, index));
  LLVMPositionBuilderBefore(
      builder, LLVMIsAInstruction(vector)
                   ? LLVMGetNextInstruction(vector)
                   : LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(LLVMGetParamParent(vector))));
  return elements[index] = LLVMBuildExtractElement(builder, vector, constant(32, index), "");
}
// NOLINTEND(misc-no-recursion)

static void fill_phis(struct splitter *splitter) {
  for (size_t next = 0; next < splitter->phis.count; next += 3) {
    LLVMValueRef vector = splitter->phis.items[next], phi = splitter->phis.items[next + 1];
    unsigned index = (unsigned)LLVMConstIntGetZExtValue(splitter->phis.items[next + 2]);
    for (unsigned i = 0; i < LLVMCountIncoming(vector); i++) {
      LLVMValueRef value = element_at(splitter, LLVMGetIncomingValue(vector, i), index);
      LLVMAddIncoming(phi, &value, &(LLVMBasicBlockRef){LLVMGetIncomingBlock(vector, i)}, 1);
    }
  }
}

static void split_elements_of(LLVMValueRef kernel) {
  struct values all = instructions(kernel);
  struct splitter splitter = {.whole = find_whole(all)};
  struct values taken = {0}, elements = {0};
  EACH(each, all) {
    if (!LLVMIsAExtractElementInst(each) || !LLVMIsAConstantInt(LLVMGetOperand(each, 1)))
      continue;
    LLVMValueRef vector = LLVMGetOperand(each, 0);
    uint64_t index = LLVMConstIntGetZExtValue(LLVMGetOperand(each, 1));
    if (has_elements(vector) && !get(&splitter.whole, vector) &&
        index < length_of(LLVMTypeOf(vector))) {
      push(&taken, each);
      push(&elements, element_at(&splitter, vector, (unsigned)index));
    }
  }
  fill_phis(&splitter);
  // An element may itself be one that was taken, so it is left to LLVM to replace them.
  for (size_t i = 0; i < taken.count; i++) {
    LLVMPositionBuilderBefore(builder, taken.items[i]);
    LLVMValueRef alone = LLVMBuildInsertElement(
        builder, LLVMGetPoison(LLVMTypeOf(LLVMGetOperand(taken.items[i], 0))), elements.items[i],
        LLVMGetOperand(taken.items[i], 1), "");
    LLVMSetOperand(taken.items[i], 0, alone);
  }
}

void split_elements(LLVMModuleRef module) {
  struct values kernels = {0};
  EACH(kernel, our_kernels(module)) {
    if (text_attribute(kernel, USES_IMAGES) && !has_meetings(kernel))
      push(&kernels, kernel);
  }
  EACH(kernel, kernels) { split_elements_of(kernel); }
  run_passes_on(kernels, "function(early-cse,adce," INSTCOMBINE ",loop-mssa(licm),simplifycfg)");
}
