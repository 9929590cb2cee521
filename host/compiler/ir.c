#include "ir.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>

LLVMContextRef context;
LLVMBuilderRef builder;

void push(struct values *values, LLVMValueRef value) {
  values->items = grow(values->items, values->count, sizeof value);
  values->items[values->count++] = value;
}

struct values functions(LLVMModuleRef module) {
  struct values all = {0};
  EACH_FUNCTION(function, module) { push(&all, function); }
  return all;
}

void push_instructions(struct values *values, LLVMBasicBlockRef block) {
  for (LLVMValueRef each = LLVMGetFirstInstruction(block); each;
       each = LLVMGetNextInstruction(each))
    push(values, each);
}

struct values block_instructions(LLVMBasicBlockRef block) {
  struct values all = {0};
  push_instructions(&all, block);
  return all;
}

struct values instructions(LLVMValueRef function) {
  struct values all = {0};
  EACH_BLOCK(block, function) { push_instructions(&all, block); }
  return all;
}

struct values users(LLVMValueRef value) {
  struct values all = {0};
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
    push(&all, LLVMGetUser(use));
  return all;
}

struct map_entry {
  const void *key;
  void *value;
};

static struct map_entry *entry_for(const struct map *map, const void *key) {
  size_t i = (uintptr_t)key * 0x9e3779b97f4a7c15 >> 32;
  size_t last = map->capacity - 1;
  while (map->entries[i & last].key && map->entries[i & last].key != key)
    i++;
  return &map->entries[i & last];
}

void *get(const struct map *map, const void *key) {
  return map->capacity ? entry_for(map, key)->value : NULL;
}

void put(struct map *map, const void *key, void *value) {
  if (2 * map->count >= map->capacity) {
    struct map grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
    grown.entries = allocate(grown.capacity * sizeof *grown.entries);
    for (size_t i = 0; i < map->capacity; i++)
      if (map->entries[i].key)
        *entry_for(&grown, map->entries[i].key) = map->entries[i];
    *map = grown;
  }
  struct map_entry *entry = entry_for(map, key);
  map->count += !entry->key;
  *entry = (struct map_entry){key, value};
}

const char *name_of(LLVMValueRef value) {
  size_t length;
  return LLVMGetValueName2(value, &length);
}

void set_name(LLVMValueRef value, const char *name) {
  LLVMSetValueName2(value, name, strlen(name));
}

// Splits _Z, a length, an identifier and the parameters. Returns the identifier.
static const char *demangle(const char *name, const char **parameters) {
  *parameters = NULL;
  if (!starts_with(name, "_Z"))
    return name;
  char *identifier;
  size_t length = strtoul(name + 2, &identifier, 10);
  if (!length || length > strlen(identifier))
    return name;
  *parameters = identifier + length;
  return format("%.*s", (int)length, identifier);
}

// A name is asked for at each call, in many passes.
static const char *identifier_of(const char *name) {
  static struct map known;
  const char **entry = get(&known, name), *parameters;
  // LLVM may have reused the memory for another name.
  if (!entry || strcmp(entry[0], name) != 0) {
    put(&known, name, entry = allocate(2 * sizeof *entry));
    entry[0] = format("%s", name);
    entry[1] = demangle(entry[0], &parameters);
  }
  return entry[1];
}

const char *source_name(LLVMValueRef function) {
  const char *name = identifier_of(name_of(function));
  if (starts_with(name, "_cl_") || starts_with(name, "_demicl_"))
    return strchr(name + 1, '_') + 1;
  return name;
}

const char *mangled_parameters(LLVMValueRef function) {
  const char *parameters;
  demangle(name_of(function), &parameters);
  return parameters;
}

LLVMValueRef find_metadata(LLVMValueRef function, const char *name) {
  size_t count;
  LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
  LLVMValueRef found = NULL;
  for (unsigned i = 0; i < count; i++)
    if (LLVMValueMetadataEntriesGetKind(entries, i) == metadata_kind(name))
      found = LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, i));
  LLVMDisposeValueMetadataEntries(entries);
  return found;
}

// Once pocl has linked a module, only the metadata tells.
bool is_kernel(LLVMValueRef function) {
  return !LLVMIsDeclaration(function) &&
         (LLVMGetFunctionCallConv(function) == LLVMSPIRKERNELCallConv ||
          find_metadata(function, "kernel_arg_access_qual"));
}

LLVMValueRef callee(LLVMValueRef instruction) {
  return LLVMIsACallInst(instruction) ? LLVMIsAFunction(LLVMGetCalledValue(instruction)) : NULL;
}

const char *called_builtin(LLVMValueRef instruction) {
  LLVMValueRef function = callee(instruction);
  return function && LLVMIsDeclaration(function) ? source_name(function) : "";
}

bool calls(LLVMValueRef instruction, const char *builtin) {
  return strcmp(called_builtin(instruction), builtin) == 0;
}

unsigned attribute_kind(const char *name) {
  return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

bool has_attribute(LLVMValueRef function, const char *name) {
  return LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute_kind(name));
}

void add_attribute(LLVMValueRef function, const char *name) {
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                          LLVMCreateEnumAttribute(context, attribute_kind(name), 0));
}

void remove_attribute(LLVMValueRef function, const char *name) {
  if (attribute_kind(name))
    LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute_kind(name));
  else
    LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, name,
                                     (unsigned)strlen(name));
}

void force_inline(LLVMValueRef function) {
  remove_attribute(function, "optnone");
  remove_attribute(function, "noinline");
  add_attribute(function, "alwaysinline");
  struct values all = users(function);
  for (size_t i = 0; i < all.count; i++)
    if (callee(all.items[i]) == function)
      LLVMRemoveCallSiteEnumAttribute(all.items[i], LLVMAttributeFunctionIndex,
                                      attribute_kind("noinline"));
}

unsigned metadata_kind(const char *name) {
  return LLVMGetMDKindIDInContext(context, name, (unsigned)strlen(name));
}

LLVMTypeRef integer_type(unsigned bits) { return LLVMIntTypeInContext(context, bits); }

LLVMTypeRef bytes_type(void) { return LLVMPointerType(integer_type(8), 0); }

LLVMValueRef constant(unsigned bits, unsigned long long value) {
  return LLVMConstInt(integer_type(bits), value, false);
}

LLVMValueRef build_call(LLVMValueRef function, LLVMValueRef *arguments) {
  LLVMValueRef call = LLVMBuildCall2(builder, LLVMGlobalGetValueType(function), function, arguments,
                                     LLVMCountParams(function), "");
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
  return call;
}

LLVMValueRef build_address(LLVMValueRef base, LLVMValueRef offset) {
  return LLVMBuildGEP2(builder, integer_type(8), base, &offset, 1, "");
}

static LLVMValueRef current_function(void) {
  return LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder));
}

LLVMValueRef build_intrinsic(const char *name, LLVMTypeRef *types, size_t overloads,
                             LLVMValueRef *arguments) {
  return build_call(LLVMGetIntrinsicDeclaration(LLVMGetGlobalParent(current_function()),
                                                LLVMLookupIntrinsicID(name, strlen(name)), types,
                                                overloads),
                    arguments);
}

LLVMValueRef build_copy(LLVMValueRef instruction, const LLVMValueRef *operands) {
  LLVMValueRef copy = LLVMInstructionClone(instruction);
  for (int i = 0; i < LLVMGetNumOperands(copy); i++)
    LLVMSetOperand(copy, (unsigned)i, operands[i]);
  LLVMInsertIntoBuilder(builder, copy);
  return copy;
}

LLVMBasicBlockRef new_block(const char *name) {
  return LLVMAppendBasicBlockInContext(context, current_function(), name);
}

void go_on_in(LLVMBasicBlockRef block) {
  LLVMBuildBr(builder, block);
  LLVMPositionBuilderAtEnd(builder, block);
}

LLVMValueRef declare(const char *name, LLVMTypeRef result, LLVMTypeRef *parameters,
                     unsigned count) {
  LLVMModuleRef module = LLVMGetGlobalParent(current_function());
  LLVMValueRef function = LLVMGetNamedFunction(module, name);
  return function
             ? function
             : LLVMAddFunction(module, name, LLVMFunctionType(result, parameters, count, false));
}

LLVMValueRef build_query(const char *name, LLVMValueRef dimension) {
  const char *mangled = format("_Z%zu%s%c", strlen(name), name, dimension ? 'j' : 'v');
  bool is_size_t = dimension || ends_with(name, "_linear_id");
  LLVMTypeRef parameter = integer_type(32);
  return build_call(
      declare(mangled, integer_type(is_size_t ? 64 : 32), &parameter, dimension != NULL),
      &dimension);
}

LLVMValueRef build_entry_alloca(LLVMTypeRef type, unsigned alignment) {
  static LLVMBuilderRef at_entry;
  at_entry = at_entry ? at_entry : LLVMCreateBuilderInContext(context);
  LLVMBasicBlockRef entry =
      LLVMGetEntryBasicBlock(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
  LLVMPositionBuilder(at_entry, entry, LLVMGetFirstInstruction(entry));
  LLVMValueRef room = LLVMBuildAlloca(at_entry, type, "");
  if (alignment)
    LLVMSetAlignment(room, alignment);
  return room;
}

bool is_pointer(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMPointerTypeKind; }

bool is_void(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMVoidTypeKind; }

LLVMValueRef after_phis(LLVMValueRef instruction) {
  while (LLVMIsAPHINode(instruction))
    instruction = LLVMGetNextInstruction(instruction);
  return instruction;
}

void replace(LLVMValueRef instruction, LLVMValueRef with) {
  LLVMReplaceAllUsesWith(instruction, with);
  LLVMInstructionEraseFromParent(instruction);
}

void move_to_builder(LLVMValueRef instruction) {
  LLVMInstructionRemoveFromParent(instruction);
  LLVMInsertIntoBuilder(builder, instruction);
}

LLVMValueRef new_function_like(LLVMValueRef neighbour, const char *name, LLVMTypeRef result,
                               struct values arguments) {
  LLVMTypeRef *types = allocate(arguments.count * sizeof *types);
  for (size_t i = 0; i < arguments.count; i++)
    types[i] = LLVMTypeOf(arguments.items[i]);
  LLVMValueRef function =
      LLVMAddFunction(LLVMGetGlobalParent(neighbour), name,
                      LLVMFunctionType(result, types, (unsigned)arguments.count, false));
  LLVMSetLinkage(function, LLVMInternalLinkage);
  return function;
}

void move_blocks(LLVMValueRef from, LLVMValueRef to) {
  for (LLVMBasicBlockRef block; (block = LLVMGetFirstBasicBlock(from));) {
    LLVMRemoveBasicBlockFromParent(block);
    LLVMAppendExistingBasicBlock(to, block);
  }
}

LLVMBasicBlockRef split_before(LLVMValueRef instruction) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
  LLVMBasicBlockRef ahead = LLVMInsertBasicBlockInContext(context, block, "");
  EACH(jump, users(LLVMBasicBlockAsValue(block))) {
    for (unsigned i = 0; i < LLVMGetNumSuccessors(jump); i++)
      if (LLVMGetSuccessor(jump, i) == block)
        LLVMSetSuccessor(jump, i, ahead);
  }
  LLVMPositionBuilderAtEnd(builder, ahead);
  // The builder would give its own location to what it inserts.
  LLVMSetCurrentDebugLocation2(builder, NULL);
  for (LLVMValueRef first; (first = LLVMGetFirstInstruction(block)) != instruction;)
    move_to_builder(first);
  LLVMBuildBr(builder, block);
  return ahead;
}

struct values operands_of(LLVMValueRef instruction) {
  struct values all = {0};
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    push(&all, LLVMGetOperand(instruction, (unsigned)i));
  return all;
}

// The C interface has no way to these flags before LLVM 18, and none to all of them yet.
void copy_flags(LLVMValueRef to, LLVMValueRef from,
                bool with_wrap_flags) __asm__("_ZN4llvm11Instruction11copyIRFlagsEPKNS_5ValueEb");
void drop_flags(LLVMValueRef instruction) __asm__(
    "_ZN4llvm11Instruction25dropPoisonGeneratingFlagsEv");

bool has_nsw(LLVMValueRef operation) __asm__("_ZNK4llvm11Instruction15hasNoSignedWrapEv");
bool has_nuw(LLVMValueRef operation) __asm__("_ZNK4llvm11Instruction17hasNoUnsignedWrapEv");

bool cannot_wrap(LLVMValueRef operation, bool is_signed) {
  return is_signed ? has_nsw(operation) : has_nuw(operation);
}

LLVMValueRef with_flags_of(LLVMValueRef original, LLVMValueRef value) {
  if (LLVMIsAInstruction(value))
    copy_flags(value, original, true);
  return value;
}

void drop_poison_flags(LLVMValueRef value) {
  if (LLVMIsAInstruction(value))
    drop_flags(value);
}

void set_loop_hints(LLVMValueRef jump, const struct loop_hint *hints) {
  // A loop's node starts with itself.
  LLVMMetadataRef operands[4] = {LLVMTemporaryMDNode(context, NULL, 0)};
  size_t count = 1;
  for (; hints->name && count < COUNT(operands); hints++) {
    LLVMMetadataRef hint[] = {LLVMMDStringInContext2(context, hints->name, strlen(hints->name)),
                              LLVMValueAsMetadata(constant(32, hints->number))};
    operands[count++] = LLVMMDNodeInContext2(context, hint, hints->number ? 2 : 1);
  }
  LLVMValueRef node = LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, operands, count));
  LLVMMetadataReplaceAllUsesWith(operands[0], LLVMValueAsMetadata(node));
  LLVMSetMetadata(jump, metadata_kind("llvm.loop"), node);
}

bool is_access(LLVMValueRef instruction) {
  return LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction);
}

LLVMValueRef address_of(LLVMValueRef access) {
  return LLVMGetOperand(access, LLVMIsAStoreInst(access) ? 1 : 0);
}

LLVMTypeRef accessed_type(LLVMValueRef access) {
  return LLVMTypeOf(LLVMIsAStoreInst(access) ? LLVMGetOperand(access, 0) : access);
}

void set_odds(LLVMValueRef branch, unsigned taken, unsigned not_taken) {
  static const char name[] = "branch_weights";
  LLVMValueRef weights[] = {LLVMMDStringInContext(context, name, sizeof name - 1),
                            constant(32, taken), constant(32, not_taken)};
  LLVMSetMetadata(branch, metadata_kind("prof"),
                  LLVMMDNodeInContext(context, weights, COUNT(weights)));
}

bool is_integer(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMIntegerTypeKind; }

bool is_vector(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMVectorTypeKind; }

static bool is_struct(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMStructTypeKind; }

bool is_aggregate(LLVMTypeRef type) {
  return is_struct(type) || LLVMGetTypeKind(type) == LLVMArrayTypeKind;
}

unsigned length_of(LLVMTypeRef type) { return is_vector(type) ? LLVMGetVectorSize(type) : 1; }

LLVMTypeRef element_of(LLVMTypeRef type) {
  return is_vector(type) ? LLVMGetElementType(type) : type;
}

LLVMTypeRef with_element(LLVMTypeRef shape, LLVMTypeRef element) {
  return is_vector(shape) ? LLVMVectorType(element, length_of(shape)) : element;
}

unsigned field_count(LLVMTypeRef type) {
  return is_struct(type) ? LLVMCountStructElementTypes(type) : LLVMGetArrayLength(type);
}

LLVMTypeRef field_of(LLVMTypeRef type, unsigned index) {
  return is_struct(type) ? LLVMStructGetTypeAtIndex(type, index) : LLVMGetElementType(type);
}

LLVMTargetDataRef data_layout(void) {
  static LLVMTargetDataRef layout;
  return layout ? layout : (layout = LLVMCreateTargetDataLayout(target_machine()));
}

uint64_t size_of(LLVMTypeRef type) { return LLVMABISizeOfType(data_layout(), type); }

unsigned bits_of(LLVMTypeRef type) { return (unsigned)LLVMSizeOfTypeInBits(data_layout(), type); }

const char *text_attribute(LLVMValueRef function, const char *name) {
  LLVMAttributeRef attribute = LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                                             name, (unsigned)strlen(name));
  unsigned length;
  const char *value = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
  return attribute ? format("%.*s", (int)length, length ? value : "") : NULL;
}
