// The loops over a work-group's vectors.
//
// Where every work-item provably comes to each barrier, each region between barriers gets a loop of
// its own. Otherwise one loop resumes each vector where it left off, until all have finished.
#include "widener.h"

struct range {
  LLVMValueRef begin, end;
  struct counted_loop rows, row;
};

LLVMValueRef build_local_size(LLVMValueRef kernel, unsigned dimension) {
  unsigned required = required_items(kernel, dimension);
  return required ? constant(64, required) : build_query("get_local_size", constant(32, dimension));
}

static LLVMValueRef build_numbers(LLVMValueRef first, unsigned width) {
  return build_steps(LLVMBuildTrunc(builder, first, integer_type(32), ""), 1, width);
}

static LLVMValueRef build_lanes_before(LLVMValueRef end, LLVMValueRef first, unsigned width) {
  end = build_splat(LLVMBuildTrunc(builder, end, integer_type(32), ""), width);
  return build_masked(NULL,
                      LLVMBuildICmp(builder, LLVMIntULT, build_numbers(first, width), end, ""));
}

static void set_linear_ids(struct widener *widener, LLVMValueRef first, const LLVMValueRef *sizes) {
  LLVMTypeRef word = integer_type(32);
  unsigned width = widener->width;
  LLVMValueRef rest = build_numbers(first, width);
  for (unsigned dimension = 0; dimension < DIMENSIONS; dimension++) {
    LLVMValueRef size = build_splat(LLVMBuildTrunc(builder, sizes[dimension], word, ""), width);
    widener->local_ids[dimension] = LLVMBuildZExt(builder, LLVMBuildURem(builder, rest, size, ""),
                                                  wide_type(integer_type(64), width), "");
    rest = LLVMBuildUDiv(builder, rest, size, "");
  }
}

// Leaves the builder in the entry of a new region, for one vector.
static void open_items(struct widener *widener, struct range *range, struct blocks blocks,
                       struct blocks entries) {
  LLVMValueRef sizes[DIMENSIONS];
  for (unsigned dimension = 0; dimension < DIMENSIONS; dimension++)
    sizes[dimension] = build_local_size(widener->analysis->kernel, dimension);
  bool is_linear = widener->analysis->layout == LINEAR;
  range->rows =
      open_loop(constant(64, 0), 1,
                is_linear ? constant(64, 1) : LLVMBuildMul(builder, sizes[1], sizes[2], ""));
  LLVMValueRef row = range->rows.counter;
  widener->local_ids[1] = LLVMBuildURem(builder, row, sizes[1], "");
  widener->local_ids[2] = LLVMBuildUDiv(builder, row, sizes[1], "");
  range->row = open_loop(range->begin, widener->width, range->end);
  widener->local_ids[0] = range->row.counter;
  widener->full_mask = is_linear || widener->is_ragged
                           ? build_lanes_before(range->end, range->row.counter, widener->width)
                           : NULL;
  if (is_linear)
    set_linear_ids(widener, range->row.counter, sizes);
  if (widener->is_ragged)
    sizes[0] =
        LLVMBuildAnd(builder, LLVMBuildAdd(builder, sizes[0], constant(64, widener->width - 1), ""),
                     constant(64, -(uint64_t)widener->width), "");
  LLVMValueRef first =
      LLVMBuildAdd(builder, LLVMBuildMul(builder, row, sizes[0], ""), range->row.counter, "");
  widener->number = LLVMBuildExactUDiv(builder, first, constant(64, widener->width), "");
  widener->frame = widener->room->frames;
  if (widener->analysis->has_cuts)
    widener->frame = build_step(widener->frame, (int64_t)widener->frame_size, widener->number);
  begin_region(widener, blocks, entries);
}

static void close_items(const struct widener *widener, const struct range *range,
                        LLVMBasicBlockRef latch) {
  promote_variables(&widener->region);
  LLVMPositionBuilderAtEnd(builder, latch);
  LLVMValueRef jump = close_loop(range->row, widener->is_remainder);
  if (widener->is_remainder)
    LLVMSetMetadata(jump, metadata_kind(REMAINDER), LLVMMDNodeInContext(context, NULL, 0));
  close_loop(range->rows, true);
}

static bool is_cut_block(const struct block *block) {
  return is_cut(LLVMGetFirstInstruction(block->ref));
}

// A place from which vectors go on: the kernel's start, or a cut.
struct origin {
  // NULL for the start.
  const struct block *cut;
  struct block *first;
  struct blocks region;
  LLVMBasicBlockRef code;
};

struct origins {
  struct origin *items;
  size_t count;
  struct map by_cut;
};

static struct origins find_origins(const struct analysis *analysis) {
  struct blocks order = analysis->graph->order;
  struct origins origins = {.items = allocate((order.count + 1) * sizeof(struct origin)),
                            .count = 1};
  origins.items[0].first = order.items[0];
  for (size_t i = 0; i < order.count; i++) {
    if (!is_cut_block(order.items[i]))
      continue;
    origins.items[origins.count] =
        (struct origin){.cut = order.items[i], .first = next_block(analysis, order.items[i], NULL)};
    put(&origins.by_cut, order.items[i], &origins.items[origins.count++]);
  }
  return origins;
}

// The number of the origin that follows a block which ends a region. One past the last is the end.
static LLVMValueRef number_after(struct origins origins, const struct block *block) {
  const struct origin *origin = get(&origins.by_cut, block);
  return constant(32, origin ? (size_t)(origin - origins.items) : origins.count);
}

static bool ends_region(const struct block *block) {
  return !block->successors.count || is_cut_block(block);
}

static LLVMValueRef shared_variable(struct map *variables, LLVMValueRef value) {
  if (!get(variables, value))
    put(variables, value, build_entry_alloca(LLVMTypeOf(value), 0));
  return get(variables, value);
}

// Every vector leaves the same shareable values, and the same next region.
static void emit_region(struct widener *widener, struct range range, struct origins origins,
                        const struct origin *origin, struct map *shared, LLVMBasicBlockRef done) {
  LLVMPositionBuilderAtEnd(builder, origin->code);
  struct values live =
                    origin->cut ? widener->liveness.shared[origin->cut->index] : (struct values){0},
                loaded = {0};
  for (size_t i = 0; i < live.count; i++)
    push(&loaded, LLVMBuildLoad2(builder, LLVMTypeOf(live.items[i]),
                                 shared_variable(shared, live.items[i]), ""));
  open_items(widener, &range, origin->region, (struct blocks){&(struct block *){origin->first}, 1});
  for (size_t i = 0; i < live.count; i++)
    define_at_entry(widener, live.items[i], loaded.items[i]);
  LLVMBuildBr(builder, widener->region.starts[origin->first->index]);

  LLVMBasicBlockRef latch = new_block("next");
  LLVMPositionBuilderAtEnd(builder, latch);
  LLVMValueRef next = LLVMBuildPhi(builder, integer_type(32), "");
  struct blocks ends = {0};
  for (size_t i = 0; i < origin->region.count; i++) {
    struct block *block = origin->region.items[i];
    emit_block(widener, block);
    if (!ends_region(block))
      continue;
    EACH(value, widener->liveness.shared[block->index]) {
      LLVMBuildStore(builder, value_of(widener, value), shared_variable(shared, value));
    }
    LLVMAddIncoming(next, &(LLVMValueRef){number_after(origins, block)},
                    &(LLVMBasicBlockRef){LLVMGetInsertBlock(builder)}, 1);
    LLVMBuildBr(builder, latch);
    push_block(&ends, block);
  }
  // A region that never ends leaves the phi empty.
  if (!ends.count) {
    LLVMInstructionEraseFromParent(next);
    next = constant(32, 0);
  }
  close_items(widener, &range, latch);
  LLVMValueRef choice = LLVMBuildSwitch(builder, next, done, 2);
  for (size_t i = 0; i < ends.count; i++)
    if (is_cut_block(ends.items[i]))
      LLVMAddCase(choice, number_after(origins, ends.items[i]),
                  ((struct origin *)get(&origins.by_cut, ends.items[i]))->code);
}

static void emit_in_step(struct widener *widener, struct range range, struct origins origins) {
  struct map shared = {0};
  LLVMBasicBlockRef done = new_block("done");
  for (size_t i = 0; i < origins.count; i++)
    origins.items[i].code = new_block("region");
  LLVMBuildBr(builder, origins.items[0].code);
  for (size_t i = 0; i < origins.count; i++)
    emit_region(widener, range, origins, &origins.items[i], &shared, done);
  LLVMPositionBuilderAtEnd(builder, done);
}

// What a sweep over the vectors finds, and what it is told by the one before.
struct sweep {
  LLVMValueRef has_yielded, has_waiting;
  LLVMValueRef is_first, opens_barrier;
  LLVMBasicBlockRef latch;
};

static void emit_resumption(struct widener *widener, struct origins origins, struct sweep sweep) {
  LLVMValueRef state =
      LLVMBuildSelect(builder, sweep.is_first, constant(32, 0),
                      LLVMBuildLoad2(builder, integer_type(32), widener->frame, ""), "");
  LLVMValueRef choice = LLVMBuildSwitch(builder, state, sweep.latch, (unsigned)origins.count);
  for (size_t i = 0; i < origins.count; i++) {
    const struct origin *origin = &origins.items[i];
    LLVMBasicBlockRef resume = new_block("resume"),
                      first = widener->region.starts[origin->first->index];
    LLVMAddCase(choice, constant(32, i), resume);
    LLVMPositionBuilderAtEnd(builder, resume);
    struct blocks order = widener->analysis->graph->order;
    for (size_t k = 0; !origin->cut && k < order.count; k++)
      if (widener->liveness.waits_across[k])
        store_mask(widener, order.items[k], LLVMConstNull(mask_type(widener->width)));
    if (origin->cut && is_barrier(LLVMGetFirstInstruction(origin->cut->ref))) {
      LLVMBasicBlockRef stay = new_block("stay");
      LLVMBuildCondBr(builder, sweep.opens_barrier, first, stay);
      LLVMPositionBuilderAtEnd(builder, stay);
      LLVMBuildStore(builder, constant(1, true), sweep.has_waiting);
      first = sweep.latch;
    }
    LLVMBuildBr(builder, first);
  }
}

// A barrier opens once no vector has yielded. Those that have returned do not hold it up.
static void emit_in_turns(struct widener *widener, struct range range, struct origins origins) {
  struct blocks entries = {0};
  for (size_t i = 0; i < origins.count; i++)
    push_block(&entries, origins.items[i].first);
  struct blocks region = find_region(widener, entries);
  LLVMTypeRef flag = integer_type(1);
  LLVMBasicBlockRef blocks[2] = {LLVMGetInsertBlock(builder)}, header = new_block("sweep"),
                    done = new_block("done");
  struct sweep sweep = {.has_yielded = build_entry_alloca(flag, 0),
                        .has_waiting = build_entry_alloca(flag, 0),
                        .latch = new_block("next")};
  go_on_in(header);
  sweep.is_first = LLVMBuildPhi(builder, flag, "");
  sweep.opens_barrier = LLVMBuildPhi(builder, flag, "");
  LLVMBuildStore(builder, constant(1, false), sweep.has_yielded);
  LLVMBuildStore(builder, constant(1, false), sweep.has_waiting);
  open_items(widener, &range, region, entries);
  emit_resumption(widener, origins, sweep);
  for (size_t i = 0; i < region.count; i++) {
    const struct block *block = region.items[i];
    emit_block(widener, block);
    if (!ends_region(block))
      continue;
    LLVMBuildStore(builder, number_after(origins, block), widener->frame);
    if (is_cut_block(block))
      LLVMBuildStore(builder, constant(1, true),
                     is_barrier(LLVMGetFirstInstruction(block->ref)) ? sweep.has_waiting
                                                                     : sweep.has_yielded);
    LLVMBuildBr(builder, sweep.latch);
  }
  close_items(widener, &range, sweep.latch);
  blocks[1] = LLVMGetInsertBlock(builder);
  LLVMValueRef has_yielded = LLVMBuildLoad2(builder, flag, sweep.has_yielded, "");
  LLVMAddIncoming(sweep.is_first, (LLVMValueRef[]){constant(1, true), constant(1, false)}, blocks,
                  2);
  LLVMAddIncoming(sweep.opens_barrier,
                  (LLVMValueRef[]){constant(1, true), LLVMBuildNot(builder, has_yielded, "")},
                  blocks, 2);
  LLVMBuildCondBr(
      builder,
      LLVMBuildOr(builder, has_yielded, LLVMBuildLoad2(builder, flag, sweep.has_waiting, ""), ""),
      header, done);
  LLVMPositionBuilderAtEnd(builder, done);
}

// Finds each origin's region, unless the copies of the blocks that they share would be too many.
static bool can_go_in_step(const struct widener *widener, struct origins origins) {
  const struct analysis *analysis = widener->analysis;
  size_t copies = 0, most = 3 * analysis->graph->order.count + 64;
  for (size_t i = 0; i < origins.count && copies <= most; i++) {
    struct origin *origin = &origins.items[i];
    if (origin->cut && (analysis->has_yields || analysis->items[origin->cut->index].waiting.count ||
                        analysis->lanes[origin->cut->index].waiting.count))
      return false;
    origin->region = find_region(widener, (struct blocks){&origin->first, 1});
    copies += origin->region.count;
  }
  return copies <= most;
}

void emit_group(struct widener *widener, LLVMValueRef begin, LLVMValueRef end) {
  struct origins origins = find_origins(widener->analysis);
  widener->is_in_step = can_go_in_step(widener, origins);
  // A frame then starts with the number of the vector's origin.
  widener->frame_size = widener->is_in_step ? 0 : sizeof(uint32_t);
  lay_out_frame(widener);
  uint64_t *bytes = widener->analysis->has_cuts ? &widener->room->per_item : &widener->room->fixed;
  uint64_t needed = widener->analysis->has_cuts
                        ? (widener->frame_size + widener->width - 1) / widener->width
                        : widener->frame_size;
  if (widener->analysis->has_cuts && needed > widener->room->used)
    widener->room->used = needed;
  needed *= widener->is_ragged ? 2 : 1;
  *bytes = needed > *bytes ? needed : *bytes;
  (widener->is_in_step ? emit_in_step : emit_in_turns)(
      widener, (struct range){.begin = begin, .end = end}, origins);
}
