// What the driver needs of a linked program before any of its kernels has machine code.
#include "analysis/summaries.h"
#include "emit.h"

#include <llvm-c/BitWriter.h>
#include <stdio.h>
#include <string.h>

// Returns where in the output the bytes start.
static uint64_t add_bytes(FILE *output, const void *data, size_t size) {
  while (ftell(output) % sizeof(uint64_t))
    fputc(0, output);
  uint64_t start = (uint64_t)ftell(output);
  fwrite(data, 1, size, output);
  return start;
}

static uint64_t add_text(FILE *output, const char *text) {
  return add_bytes(output, text, strlen(text) + 1);
}

static const char *hinted_type(LLVMValueRef hint) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(hint, 0)), element = element_of(type);
  static const char *const integers[] = {"char", "short", "int", "long"}, *const reals[] = {
                                                                              "", "half", "float",
                                                                              "double"};
  bool is_unsigned = is_integer(element) && LLVMIsNull(LLVMGetOperand(hint, 1));
  return format("%s%s%.0u", is_unsigned ? "u" : "",
                (is_integer(element) ? integers : reals)[__builtin_ctzll(size_of(element)) % 4],
                is_vector(type) ? length_of(type) : 0);
}

static const char *describe_attributes(LLVMValueRef kernel) {
  static const char *const names[] = {"vec_type_hint", "work_group_size_hint",
                                      "reqd_work_group_size", REQUIRED_LANES};
  struct list attributes = {0};
  for (size_t i = 0; i < COUNT(names); i++) {
    LLVMValueRef node = find_metadata(kernel, names[i]);
    struct list arguments = {0};
    for (unsigned k = 0; node && i && k < LLVMGetMDNodeNumOperands(node); k++)
      APPEND(&arguments, format("%llu", LLVMConstIntGetZExtValue(LLVMGetOperand(node, k))));
    if (node)
      APPEND(&attributes, format("%s(%s)", names[i], i ? join(arguments, ",") : hinted_type(node)));
  }
  return join(attributes, " ");
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as an expression.
static bool is_used_in(LLVMValueRef value, const struct map *reached) {
  EACH(user, users(value)) {
    if (LLVMIsAInstruction(user)
            ? get(reached, LLVMGetBasicBlockParent(LLVMGetInstructionParent(user))) != NULL
            : !LLVMIsAGlobalValue(user) && is_used_in(user, reached))
      return true;
  }
  return false;
}

static uint64_t local_bytes_of(LLVMValueRef kernel, struct values locals) {
  struct map reached = {0};
  uint64_t size = 0;
  if (locals.count)
    find_reached(kernel, &reached);
  EACH(variable, locals) {
    size += is_used_in(variable, &reached) ? size_of(LLVMGlobalGetValueType(variable)) : 0;
  }
  return size;
}

static struct kernel_facts describe_kernel(FILE *output, LLVMValueRef kernel,
                                           const struct summary *summary, struct values locals) {
  struct kernel_facts facts = {.name_at = add_text(output, name_of(kernel)),
                               .attributes_at = add_text(output, describe_attributes(kernel)),
                               .argument_count = LLVMCountParams(kernel),
                               .local_bytes = local_bytes_of(kernel, locals),
                               .private_bytes = summary->stack,
                               .required_lanes = settings.sub_groups
                                                     ? required_lanes(kernel)
                                                     : number_in(kernel, REQUIRED_LANES, 0),
                               .has_uniform_groups = has_uniform_groups(kernel),
                               .has_barriers = summary->has_barriers};
  for (unsigned i = 0; i < DIMENSIONS; i++)
    facts.required_items[i] = required_items(kernel, i);
  struct argument_facts *arguments = lay_out_arguments(kernel, &facts.argument_bytes);
  for (unsigned i = 0; i < facts.argument_count; i++) {
    arguments[i].name_at = add_text(output, argument_text(kernel, "kernel_arg_name", i));
    arguments[i].type_at = add_text(output, argument_text(kernel, "kernel_arg_type", i));
    arguments[i].base_type_at = add_text(output, argument_text(kernel, "kernel_arg_base_type", i));
    arguments[i].access_at = add_text(output, argument_text(kernel, "kernel_arg_access_qual", i));
    arguments[i].qualifiers_at = add_text(output, argument_text(kernel, "kernel_arg_type_qual", i));
  }
  facts.arguments_at = add_bytes(output, arguments, facts.argument_count * sizeof *arguments);
  return facts;
}

static void measure_variable(struct program_facts *facts, LLVMValueRef variable) {
  uint64_t end = offset_of_program_variable(variable) + size_of(LLVMGlobalGetValueType(variable));
  facts->variable_bytes = end > facts->variable_bytes ? end : facts->variable_bytes;
  if (LLVMGetAlignment(variable) > facts->variable_alignment)
    facts->variable_alignment = LLVMGetAlignment(variable);
}

struct bytes describe_program(LLVMModuleRef module) {
  char *data;
  size_t size;
  FILE *output = open_memstream(&data, &size);
  struct program_facts facts = {.variable_alignment = 1};
  add_bytes(output, &facts, sizeof facts);
  struct values locals = {0};
  EACH_VARIABLE(variable, module) {
    if (is_local_memory(variable))
      push(&locals, variable);
    else if (starts_with(name_of(variable), PROGRAM_VARIABLE))
      measure_variable(&facts, variable);
  }
  struct map summaries = summarise_functions(module);
  struct kernel_facts *kernels = NULL;
  EACH_FUNCTION(function, module) {
    if (!is_kernel(function))
      continue;
    kernels = grow(kernels, facts.kernel_count, sizeof *kernels);
    kernels[facts.kernel_count++] =
        describe_kernel(output, function, get(&summaries, function), locals);
  }
  facts.kernels_at = kernels ? add_bytes(output, kernels, facts.kernel_count * sizeof *kernels) : 0;
  LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
  facts.bitcode_at = add_bytes(output, LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode));
  if (fclose(output) != 0)
    die("out of memory");
  return (struct bytes){memcpy(data, &facts, sizeof facts), size};
}
