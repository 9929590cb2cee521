// Walking the IR, and lists and maps of its values.
#ifndef DEMICL_IR_COLLECTIONS_H
#define DEMICL_IR_COLLECTIONS_H

#include "context.h"

#define EACH_FUNCTION(function, module)                                                            \
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;                             \
       (function) = LLVMGetNextFunction(function))
#define EACH_VARIABLE(variable, module)                                                            \
  for (LLVMValueRef variable = LLVMGetFirstGlobal(module); variable;                               \
       (variable) = LLVMGetNextGlobal(variable))
#define EACH_BLOCK(block, function)                                                                \
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;                          \
       (block) = LLVMGetNextBasicBlock(block))
#define EACH_INSTRUCTION(instruction, block)                                                       \
  for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction;                     \
       (instruction) = LLVMGetNextInstruction(instruction))
#define EACH(value, values)                                                                        \
  for (LLVMValueRef *value##_at = (values).items, value; value##_at && ((value) = *value##_at);    \
       value##_at++)
// A growing array, which may be walked while the IR changes. A NULL follows its last item.
struct values {
  LLVMValueRef *items;
  size_t count;
};
void push(struct values *values, LLVMValueRef value);
void push_instructions(struct values *values, LLVMBasicBlockRef block);
struct values block_instructions(LLVMBasicBlockRef block);
struct values instructions(LLVMValueRef function);
struct values functions(LLVMModuleRef module);
struct values users(LLVMValueRef value);
struct values operands_of(LLVMValueRef instruction);
// Maps a value or a block to anything. A key that was never put gives NULL.
struct map {
  struct map_entry *entries;
  size_t count, capacity;
};
void *get(const struct map *map, const void *key);
void put(struct map *map, const void *key, void *value);

#endif
