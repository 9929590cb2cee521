// A kernel's text, with what the analyses say beside each block and value.
#include "analysis.h"

#include <inttypes.h>
#include <string.h>

static const char *describe_value(const struct analysis *analysis, const struct liveness *liveness,
                                  LLVMValueRef value) {
  static const char *const kinds[] = {"unreachable", "group",  "uniform",
                                      "strided",     "likely", "varying"};
  struct shape shape = shape_of(analysis, value);
  bool has_stride = shape.kind == STRIDED || shape.kind == LIKELY;
  return format("%s%s%s%s", kinds[shape.kind], has_stride ? format(" %" PRId64, shape.stride) : "",
                is_tested_ahead(analysis, value) ? ", tested ahead" : "",
                get(&liveness->crossing, value) ? ", kept across a cut" : "");
}

static const char *describe_block(const struct analysis *analysis, const struct block *block) {
  struct list facts = {0};
  APPEND(&facts, format("block %zu", block->index));
  APPEND(&facts, block->dominator ? format("under %zu", block->dominator->index) : NULL);
  APPEND(&facts, block->loop ? format("in the loop of %zu", block->loop->header->index) : NULL);
  struct flow flow = analysis->lanes[block->index];
  APPEND(&facts, flow.is_join ? "lanes join" : NULL);
  for (size_t i = 0; i < flow.waiting.count; i++)
    APPEND(&facts, format("lanes wait at %zu", flow.waiting.items[i]->index));
  return join(facts, ", ");
}

// To print each instruction alone, LLVM would number the whole function's values again. A canonical
// kernel has one line for each, and only those are indented by two.
void print_analysis(FILE *file, const struct analysis *analysis) {
  struct plan plan = plan_kernel(analysis);
  fprintf(file, "; width %u%s\n", plan.width,
          plan.reason ? format(", because %s", plan.reason) : "");
  struct liveness liveness = find_liveness(analysis);
  struct list lines = split(LLVMPrintValueToString(analysis->kernel), "\n");
  LLVMValueRef *next = instructions(analysis->kernel).items;
  for (size_t i = 0; i < lines.count; i++) {
    if (strspn(lines.items[i], " ") != 2 || !*next) {
      fprintf(file, "%s\n", lines.items[i]);
      continue;
    }
    const struct block *block = block_of(analysis->graph, *next);
    if (block && !LLVMGetPreviousInstruction(*next))
      fprintf(file, "  ; %s\n", describe_block(analysis, block));
    fprintf(file, "%-72s ; %s\n", lines.items[i], describe_value(analysis, &liveness, *next++));
  }
}
