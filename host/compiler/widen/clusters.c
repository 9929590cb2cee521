// An index such as i / 8 * n + i % 8 has no stride, but its lanes lie in a few clusters. Each of
// those is one load or store, if a test finds the lanes where they were guessed to be.
#include "widener.h"

// Of a row's vectors, which must all have the same clusters.
enum { VECTORS_TRIED = 4 };
// A cluster must have so many lanes on average.
enum { LEAST_LANES_OF_CLUSTER = 4 };
// An index is within this range, or the test fails. So no sum with it has wrapped.
enum { INDEX_BITS = 30 };

// The lane with the least index that has no cluster yet, or -1.
static int next_lane(const struct clusters *clusters, const int64_t *lanes, unsigned width) {
  int next = -1;
  for (unsigned i = 0; i < width; i++)
    if (clusters->leaders[i] < 0 && (next < 0 || lanes[i] < lanes[next]))
      next = (int)i;
  return next;
}

// A store's cluster has no gap, and no lane twice.
static void form_clusters(struct clusters *clusters, LLVMValueRef access, const int64_t *lanes,
                          unsigned width) {
  uint64_t size = bits_of(accessed_type(access)) / 8, scale = clusters->address.scale, end = 0;
  for (unsigned i = 0; i < width; i++)
    clusters->leaders[i] = -1;
  for (int lane, leader = -1; (lane = next_lane(clusters, lanes, width)) >= 0;) {
    uint64_t distance = leader < 0 ? UINT64_MAX : (uint64_t)lanes[lane] - (uint64_t)lanes[leader];
    bool joins = distance < machine->vector_bits &&
                 distance * scale + size <= machine->vector_bits / 8 &&
                 (LLVMIsALoadInst(access) || distance * scale == end);
    if (!joins) {
      leader = lane;
      distance = 0;
      clusters->count++;
    }
    clusters->leaders[lane] = leader;
    clusters->distances[lane] = distance;
    end = distance * scale + size;
  }
}

static bool fits_clusters(const struct clusters *clusters, const int64_t *lanes, unsigned width) {
  for (unsigned i = 0; lanes && i < width; i++)
    if ((uint64_t)lanes[i] - (uint64_t)lanes[clusters->leaders[i]] != clusters->distances[i])
      return false;
  return lanes;
}

static bool has_stride(const int64_t *lanes, unsigned width) {
  for (unsigned i = 2; i < width; i++)
    if ((uint64_t)lanes[i] - (uint64_t)lanes[i - 1] != (uint64_t)lanes[1] - (uint64_t)lanes[0])
      return false;
  return true;
}

struct clusters *find_clusters(struct widener *widener, LLVMValueRef access) {
  unsigned width = widener->width;
  struct clusters *clusters = allocate(sizeof *clusters);
  LLVMValueRef index = (clusters->address = find_index(widener, address_of(access))).index;
  uint64_t scale = clusters->address.scale;
  if (!index || bits_of(LLVMTypeOf(index)) < 32 || !scale || scale > machine->vector_bits ||
      scale % size_of(element_of(accessed_type(access))) || LLVMGetVolatile(access) ||
      widener->analysis->layout != ROW)
    return NULL;
  // Accesses at fixed distances then share one test.
  if (has_operands_at_hand(widener, index) && LLVMIsABinaryOperator(index) &&
      LLVMIsAConstantInt(LLVMGetOperand(index, 1)) &&
      (LLVMGetInstructionOpcode(index) == LLVMAdd ||
       (LLVMGetInstructionOpcode(index) == LLVMOr && is_disjoint_or(index))) &&
      !(LLVMConstIntGetZExtValue(LLVMGetOperand(index, 1)) >> INDEX_BITS)) {
    clusters->addend = LLVMConstIntGetZExtValue(LLVMGetOperand(index, 1));
    index = LLVMGetOperand(index, 0);
  }
  clusters->index = index;
  const int64_t *lanes = guess_lanes(widener->analysis, index, width, 0);
  if (!lanes || (has_stride(lanes, width) && shape_of(widener->analysis, index).kind != VARYING))
    return NULL;
  form_clusters(clusters, access, lanes, width);
  for (unsigned vector = 1; vector < VECTORS_TRIED; vector++)
    if (!fits_clusters(clusters, guess_lanes(widener->analysis, index, width, vector), width))
      return NULL;
  return clusters->count * LEAST_LANES_OF_CLUSTER <= width ? clusters : NULL;
}

static LLVMValueRef build_indices(struct widener *widener, const struct clusters *clusters) {
  return LLVMBuildFreeze(builder, vector_of(widener, clusters->index), "");
}

LLVMValueRef build_clusters_hold(struct widener *widener, const struct clusters *clusters) {
  LLVMTypeRef type = LLVMTypeOf(clusters->index);
  LLVMValueRef indices = build_indices(widener, clusters), distances[MOST_LANES];
  for (unsigned i = 0; i < widener->width; i++)
    distances[i] = LLVMConstInt(type, clusters->distances[i], false);
  LLVMValueRef expected =
      LLVMBuildAdd(builder, build_shuffle(indices, NULL, clusters->leaders, widener->width),
                   LLVMConstVector(distances, widener->width), "");
  LLVMValueRef wrong = LLVMBuildXor(builder, indices, expected, "");
  if (bits_of(type) < 64)
    wrong = LLVMBuildOr(
        builder, wrong,
        LLVMBuildLShr(builder, indices,
                      build_splat(LLVMConstInt(type, INDEX_BITS, false), widener->width), ""),
        "");
  return build_all(LLVMBuildIsNull(builder, wrong, ""));
}

LLVMValueRef build_clustered(struct widener *widener, LLVMValueRef access,
                             const struct clusters *clusters) {
  LLVMTypeRef element = element_of(accessed_type(access));
  unsigned width = widener->width, length = length_of(accessed_type(access));
  unsigned step = (unsigned)(clusters->address.scale / size_of(element)),
           most = machine->vector_bits / bits_of(element);
  // For each element of each lane: its place among the parts that are loaded.
  int *places = allocate((size_t)width * length * sizeof *places);
  struct values parts = {0};
  for (unsigned leader = 0; leader < width; leader++) {
    // For each element of the cluster: where it is among the lanes.
    int *sources = allocate(most * sizeof *sources);
    unsigned span = 0;
    for (unsigned i = 0; i < width * length; i++) {
      if (clusters->leaders[i / length] != (int)leader)
        continue;
      unsigned at = (unsigned)clusters->distances[i / length] * step + i % length;
      places[i] = (int)(parts.count * most + at);
      sources[at] = (int)i;
      span = at < span ? span : at + 1;
    }
    if (!span)
      continue;
    LLVMValueRef index = LLVMBuildExtractElement(builder, build_indices(widener, clusters),
                                                 constant(32, leader), "");
    index =
        LLVMBuildAdd(builder, index, LLVMConstInt(LLVMTypeOf(index), clusters->addend, false), "");
    LLVMValueRef address = build_address_at(widener, clusters->address, index);
    LLVMValueRef part =
        LLVMIsALoadInst(access)
            ? LLVMBuildLoad2(builder, LLVMVectorType(element, span), address, "")
            : LLVMBuildStore(
                  builder,
                  build_shuffle(vector_of(widener, LLVMGetOperand(access, 0)), NULL, sources, span),
                  address);
    LLVMSetAlignment(part, 1);
    if (LLVMIsALoadInst(access))
      push(&parts, build_slice(part, 0, most));
  }
  return parts.count ? build_shuffle(build_concatenation(parts), NULL, places, width * length)
                     : NULL;
}
