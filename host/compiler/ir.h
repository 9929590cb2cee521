// What the compiler needs beyond LLVM's C interface. It is a short-lived program, so nothing is
// freed, and a failure prints its cause and exits.
#ifndef DEMICL_IR_H
#define DEMICL_IR_H

#include "support/text.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>

extern LLVMContextRef context;
extern LLVMBuilderRef builder;

_Noreturn void die(const char *message, ...) __attribute__((format(printf, 1, 2)));
LLVMTargetMachineRef target_machine(void);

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

// Maps a value or a block to anything. A key that was never put gives NULL.
struct map {
  struct map_entry *entries;
  size_t count, capacity;
};

void *get(const struct map *map, const void *key);
void put(struct map *map, const void *key, void *value);

const char *name_of(LLVMValueRef value);
void set_name(LLVMValueRef value, const char *name);
// A function's name as a kernel spells it: without mangling, and without pocl's prefix or ours.
const char *source_name(LLVMValueRef function);
// The mangled types that follow that name, or NULL if the name is not mangled.
const char *mangled_parameters(LLVMValueRef function);
bool is_kernel(LLVMValueRef function);

// NULL unless the instruction is a direct call.
LLVMValueRef callee(LLVMValueRef instruction);
// The source name of the builtin that the instruction calls, or "" if it calls none.
const char *called_builtin(LLVMValueRef instruction);
bool calls(LLVMValueRef instruction, const char *builtin);

// A load or a store.
bool is_access(LLVMValueRef instruction);
LLVMValueRef address_of(LLVMValueRef access);
LLVMTypeRef accessed_type(LLVMValueRef access);

unsigned attribute_kind(const char *name);
bool has_attribute(LLVMValueRef function, const char *name);
void add_attribute(LLVMValueRef function, const char *name);
void remove_attribute(LLVMValueRef function, const char *name);
void force_inline(LLVMValueRef function);
// NULL if the function has no such attribute.
const char *text_attribute(LLVMValueRef function, const char *name);
unsigned metadata_kind(const char *name);
// NULL if the function has no such node.
LLVMValueRef find_metadata(LLVMValueRef function, const char *name);

LLVMTypeRef integer_type(unsigned bits);
LLVMTypeRef bytes_type(void);
bool is_pointer(LLVMTypeRef type);
bool is_void(LLVMTypeRef type);
bool is_integer(LLVMTypeRef type);
bool is_vector(LLVMTypeRef type);
bool is_aggregate(LLVMTypeRef type);
// A scalar counts as a vector of one.
unsigned length_of(LLVMTypeRef type);
LLVMTypeRef element_of(LLVMTypeRef type);
// A scalar or a vector, as `shape` is.
LLVMTypeRef with_element(LLVMTypeRef shape, LLVMTypeRef element);
// Of a struct or an array.
unsigned field_count(LLVMTypeRef type);
LLVMTypeRef field_of(LLVMTypeRef type, unsigned index);
// In bytes, with any padding after it.
uint64_t size_of(LLVMTypeRef type);
unsigned bits_of(LLVMTypeRef type);
LLVMTargetDataRef data_layout(void);
LLVMValueRef constant(unsigned bits, unsigned long long value);

// These build at the builder's position.
LLVMValueRef build_call(LLVMValueRef function, LLVMValueRef *arguments);
// The address `offset` bytes past `base`. Either may be a vector.
LLVMValueRef build_address(LLVMValueRef base, LLVMValueRef offset);
// Of an intrinsic that is overloaded on the first `overloads` of `types`.
LLVMValueRef build_intrinsic(const char *name, LLVMTypeRef *types, size_t overloads,
                             LLVMValueRef *arguments);
// A copy of an instruction, with other operands.
LLVMValueRef build_copy(LLVMValueRef instruction, const LLVMValueRef *operands);
// A block at the end of the builder's function.
LLVMBasicBlockRef new_block(const char *name);
// Jumps to the block, and moves the builder there.
void go_on_in(LLVMBasicBlockRef block);
// A call of get_local_size or its like. `dimension` is an i32, or NULL if it takes none.
LLVMValueRef build_query(const char *name, LLVMValueRef dimension);
// Room in the function's entry block.
LLVMValueRef build_entry_alloca(LLVMTypeRef type, unsigned alignment);
// The function of that name in the builder's module, declared if need be.
LLVMValueRef declare(const char *name, LLVMTypeRef result, LLVMTypeRef *parameters, unsigned count);

// The instruction itself, or the first after it, that is not a phi.
LLVMValueRef after_phis(LLVMValueRef instruction);
void replace(LLVMValueRef instruction, LLVMValueRef with);
void move_to_builder(LLVMValueRef instruction);
// An internal function beside `neighbour`, with a parameter of each value's type.
LLVMValueRef new_function_like(LLVMValueRef neighbour, const char *name, LLVMTypeRef result,
                               struct values arguments);
void move_blocks(LLVMValueRef from, LLVMValueRef to);
// Moves what precedes the instruction, and the edges into its block, to a new block ahead of that
// one.
LLVMBasicBlockRef split_before(LLVMValueRef instruction);
struct values operands_of(LLVMValueRef instruction);
// Gives nsw, inbounds and the fast-math flags of one instruction to another, if that is one.
LLVMValueRef with_flags_of(LLVMValueRef original, LLVMValueRef value);
void drop_poison_flags(LLVMValueRef value);
// Whether an addition, subtraction, multiplication or left shift has nsw, or nuw.
bool cannot_wrap(LLVMValueRef operation, bool is_signed);

struct loop_hint {
  const char *name;
  // 0 if it takes none.
  unsigned number;
};

// For the loop of this back edge. The last of the hints has no name.
void set_loop_hints(LLVMValueRef jump, const struct loop_hint *hints);

// How often a branch goes to its first target, against its second.
void set_odds(LLVMValueRef branch, unsigned taken, unsigned not_taken);

#endif
