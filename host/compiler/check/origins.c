// Follows an address back to its object, through sums, choices and loops. One that has been through
// memory or an integer cannot be followed.
#include "check.h"

#include <string.h>

// Of what cannot be told: an object so large that any offset from its middle is within it.
static struct origin unknown(void) {
  return (struct origin){constant(64, UNKNOWN_SIZE / 2), constant(64, UNKNOWN_SIZE), NULL};
}

static LLVMOpcode opcode_of(LLVMValueRef value) {
  return LLVMIsAInstruction(value)    ? LLVMGetInstructionOpcode(value)
         : LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value)
                                      : LLVMUnreachable;
}

static struct origin whole(uint64_t size, const char *name) {
  // LLVM numbers the copies of what it inlines.
  return (struct origin){constant(64, 0), constant(64, size),
                         text_constant(format("%.*s", (int)strcspn(name, "."), name))};
}

static struct origin of_argument(LLVMValueRef argument) {
  LLVMValueRef kernel = LLVMGetParamParent(argument);
  unsigned index = parameter_index(argument);
  const char *name = argument_text(kernel, "kernel_arg_name", index);
  name = *name ? name : format("argument %u", index);
  LLVMAttributeRef by_value =
      LLVMGetEnumAttributeAtIndex(kernel, index + 1, attribute_kind("byval"));
  if (by_value)
    return whole(size_of(LLVMGetTypeAttributeValue(by_value)), name);
  LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(kernel)));
  return (struct origin){build_query(EXTENT, constant(32, 2ULL * index)),
                         build_query(EXTENT, constant(32, 2ULL * index + 1)), text_constant(name)};
}

static struct origin of_variable(LLVMValueRef variable) {
  LLVMValueRef node = find_metadata(variable, SOURCE_NAME);
  if (!node)
    return unknown();
  unsigned length;
  const char *name = LLVMGetMDString(LLVMGetOperand(node, 0), &length);
  return whole(size_of(LLVMGlobalGetValueType(variable)), format("%.*s", (int)length, name));
}

static struct origin remember(struct map *known, LLVMValueRef address, struct origin origin) {
  put(known, address, memcpy(allocate(sizeof origin), &origin, sizeof origin));
  return origin;
}

static LLVMValueRef name_in(struct origin origin) {
  return origin.name ? origin.name : text_constant("");
}

// NOLINTBEGIN(misc-no-recursion): as deep as an address is computed.
static struct origin of_phi(LLVMValueRef phi, struct map *known) {
  LLVMPositionBuilderBefore(builder, phi);
  struct origin own = remember(known, phi,
                               (struct origin){LLVMBuildPhi(builder, integer_type(64), ""),
                                               LLVMBuildPhi(builder, integer_type(64), ""),
                                               LLVMBuildPhi(builder, bytes_type(), "")});
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    struct origin each = origin_of(LLVMGetIncomingValue(phi, i), known);
    LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
    LLVMAddIncoming(own.offset, &each.offset, &from, 1);
    LLVMAddIncoming(own.object_size, &each.object_size, &from, 1);
    LLVMAddIncoming(own.name, &(LLVMValueRef){name_in(each)}, &from, 1);
  }
  return own;
}

static struct origin of_select(LLVMValueRef select, struct map *known) {
  struct origin a = origin_of(LLVMGetOperand(select, 1), known),
                b = origin_of(LLVMGetOperand(select, 2), known);
  LLVMValueRef condition = LLVMGetOperand(select, 0);
  LLVMPositionBuilderBefore(builder, select);
  return (struct origin){LLVMBuildSelect(builder, condition, a.offset, b.offset, ""),
                         LLVMBuildSelect(builder, condition, a.object_size, b.object_size, ""),
                         LLVMBuildSelect(builder, condition, name_in(a), name_in(b), "")};
}

static struct origin follow(LLVMValueRef address, struct map *known) {
  LLVMOpcode opcode = opcode_of(address);
  if (opcode == LLVMBitCast || opcode == LLVMAddrSpaceCast || opcode == LLVMFreeze)
    return origin_of(LLVMGetOperand(address, 0), known);
  if (opcode == LLVMGetElementPtr) {
    struct origin origin = origin_of(LLVMGetOperand(address, 0), known);
    if (LLVMIsAInstruction(address))
      LLVMPositionBuilderBefore(builder, address);
    origin.offset = build_index_sum(address, origin.offset);
    return origin;
  }
  if (LLVMIsAAllocaInst(address) && LLVMIsAConstantInt(LLVMGetOperand(address, 0)))
    return whole(private_size(address), name_of(address));
  return LLVMIsAPHINode(address)          ? of_phi(address, known)
         : LLVMIsASelectInst(address)     ? of_select(address, known)
         : LLVMIsAArgument(address)       ? of_argument(address)
         : LLVMIsAGlobalVariable(address) ? of_variable(address)
                                          : unknown();
}

struct origin origin_of(LLVMValueRef address, struct map *known) {
  const struct origin *found = get(known, address);
  return found ? *found : remember(known, address, follow(address, known));
}

static bool are_local(LLVMValueRef address, struct map *seen) {
  address = underlying_object(address);
  if (get(seen, address))
    return true;
  put(seen, address, address);
  if (!LLVMIsAPHINode(address) && !LLVMIsASelectInst(address))
    return is_local_memory(address) &&
           (LLVMIsAArgument(address) ||
            (LLVMIsAGlobalVariable(address) && find_metadata(address, SOURCE_NAME)));
  for (int i = LLVMIsASelectInst(address) ? 1 : 0; i < LLVMGetNumOperands(address); i++)
    if (!are_local(LLVMGetOperand(address, (unsigned)i), seen))
      return false;
  return true;
}
// NOLINTEND(misc-no-recursion)

bool is_in_local_object(LLVMValueRef address) { return are_local(address, &(struct map){0}); }
