// In `for (...) if (c) { f(); break; }`, lanes that call f in different iterations do not meet. But
// f is outside the loop as LLVM sees loops. An edge from f back to the header, which is never
// taken, puts it inside. This goes by SOURCE_LOOPS.
#include "analysis/graph.h"
#include "transform.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

// A loop as the source has it.
struct text {
  const struct loop *loop;
  // With debug information: the scope that the statement stands in, and its own among those in
  // that.
  LLVMMetadataRef outer_scope;
  struct map scopes;
  // Without: its blocks, which Clang and the SPIR-V translator keep in the source's order.
  struct map blocks;
};

static LLVMMetadataRef parent_scope(LLVMMetadataRef scope) {
  LLVMMetadataKind kind = LLVMGetMetadataKind(scope);
  if (kind != LLVMDILexicalBlockMetadataKind && kind != LLVMDILexicalBlockFileMetadataKind)
    return NULL;
  return LLVMValueAsMetadata(LLVMGetOperand(LLVMMetadataAsValue(context, scope), 1));
}

// The scope around the instruction that stands directly in `outer`, or NULL.
static LLVMMetadataRef scope_within(LLVMValueRef instruction, LLVMMetadataRef outer) {
  LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
  LLVMMetadataRef scope = location ? LLVMDILocationGetScope(location) : NULL;
  while (scope && parent_scope(scope) != outer)
    scope = parent_scope(scope);
  return scope;
}

// Clang marks each back edge of a loop statement with the place where that statement starts.
static LLVMMetadataRef scope_of_statement(const struct block *header) {
  for (size_t i = 0; i < header->predecessors.count; i++) {
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(header->predecessors.items[i]->ref);
    LLVMValueRef node = LLVMGetMetadata(jump, metadata_kind("llvm.loop"));
    if (!node || !is_in_loop(header->predecessors.items[i], header->loop) ||
        LLVMGetMDNodeNumOperands(node) < 2)
      continue;
    LLVMMetadataRef start = LLVMValueAsMetadata(LLVMGetOperand(node, 1));
    if (LLVMGetMetadataKind(start) == LLVMDILocationMetadataKind)
      return LLVMDILocationGetScope(start);
  }
  return NULL;
}

static bool is_named(const struct block *block, const char *for_part, const char *while_part) {
  const char *name = LLVMGetBasicBlockName(block->ref);
  return starts_with(name, for_part) || starts_with(name, while_part);
}

// Up to the last jump back. Where that is a `continue`, Clang's names tell how far the text goes
// on.
static void find_blocks(struct text *text, const struct graph *graph) {
  const struct block *header = text->loop->header, *inner = NULL;
  size_t latches = 0;
  for (size_t i = 0; i < header->predecessors.count; i++)
    latches += is_in_loop(header->predecessors.items[i], text->loop);
  // In optimised code, which has phis, the order and the names mean nothing.
  if (LLVMIsAPHINode(LLVMGetFirstInstruction(header->ref)))
    return;
  for (LLVMBasicBlockRef ref = header->ref; ref; ref = LLVMGetNextBasicBlock(ref)) {
    const struct block *block = get(&graph->by_ref, ref);
    if (!block)
      continue;
    bool is_in_inner = inner && dominates(inner, block);
    bool is_end = is_named(block, "for.end", "while.end");
    if (!latches &&
        (!is_named(header, "for.", "while.") || !strchr(LLVMGetBasicBlockName(ref), '.') ||
         (is_end && !is_in_inner) || !dominates(header, block)))
      return;
    if (is_end && is_in_inner && !is_in_loop(block, inner->loop))
      inner = NULL;
    if (block != header && is_header(block) && !is_in_inner)
      inner = block;
    put(&text->blocks, block, text);
    for (size_t i = 0; i < block->successors.count; i++)
      latches -= block->successors.items[i] == header;
  }
}

static struct text find_text_of(const struct loop *loop, const struct graph *graph) {
  struct text text = {.loop = loop, .outer_scope = scope_of_statement(loop->header)};
  if (!text.outer_scope)
    find_blocks(&text, graph);
  for (size_t i = loop->header->index; text.outer_scope && i < graph->order.count; i++) {
    if (!is_in_loop(graph->order.items[i], loop))
      continue;
    EACH_INSTRUCTION(each, graph->order.items[i]->ref) {
      // A jump with no statement of its own may carry the place of whatever came before.
      bool is_implicit = LLVMIsABranchInst(each) && !LLVMIsConditional(each);
      LLVMMetadataRef scope = is_implicit ? NULL : scope_within(each, text.outer_scope);
      if (scope)
        put(&text.scopes, scope, scope);
    }
  }
  return text;
}

static bool has_call_in(const struct block *block, const struct text *text) {
  EACH_INSTRUCTION(each, block->ref) {
    if (!LLVMIsACallInst(each) || is_hint(each) || calls(each, OPAQUE_ZERO))
      continue;
    LLVMMetadataRef scope = text->outer_scope ? scope_within(each, text->outer_scope) : NULL;
    if (scope ? get(&text->scopes, scope) : get(&text->blocks, block))
      return true;
  }
  return false;
}

static void add_false_edge(LLVMBasicBlockRef block, LLVMBasicBlockRef header) {
  LLVMValueRef jump = LLVMGetBasicBlockTerminator(split_before(LLVMGetBasicBlockTerminator(block)));
  LLVMPositionBuilderBefore(builder, jump);
  LLVMValueRef never = LLVMBuildIsNotNull(builder, build_marker(OPAQUE_ZERO, integer_type(32)), "");
  LLVMBuildCondBr(builder, never, header, block);
  LLVMInstructionEraseFromParent(jump);
}

static void keep_calls_in_loops(LLVMValueRef function) {
  struct graph graph = build_graph(function);
  struct blocks sources = {0}, headers = {0};
  for (size_t i = 0; i < graph.order.count; i++) {
    struct block *header = graph.order.items[i];
    if (!is_header(header) || LLVMIsAPHINode(LLVMGetFirstInstruction(header->ref)))
      continue;
    struct text text = find_text_of(header->loop, &graph);
    for (size_t k = i; k < graph.order.count; k++) {
      struct block *block = graph.order.items[k];
      if (!is_in_loop(block, header->loop) && has_call_in(block, &text) &&
          dominates(header, block)) {
        push_block(&sources, block);
        push_block(&headers, header);
      }
    }
  }
  // Splitting gives a block's start a new name, so the headers are found by their first
  // instruction.
  struct values starts = {0};
  for (size_t i = 0; i < headers.count; i++)
    push(&starts, LLVMGetFirstInstruction(headers.items[i]->ref));
  for (size_t i = 0; i < sources.count; i++)
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): each source has a header.
    add_false_edge(sources.items[i]->ref, LLVMGetInstructionParent(starts.items[i]));
}

void record_structure(LLVMModuleRef module) {
  bool has_sub_groups = false;
  EACH_FUNCTION(function, module) { has_sub_groups |= is_sub_group_function(function); }
  EACH(function, functions(module)) {
    if (has_sub_groups && settings.sub_groups && !LLVMIsDeclaration(function))
      keep_calls_in_loops(function);
  }
}

void remove_false_edges(LLVMValueRef function) {
  EACH(each, instructions(function)) {
    if (calls(each, OPAQUE_ZERO))
      replace(each, constant(32, 0));
  }
}
