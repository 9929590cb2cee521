#include "calls.h"

#include "opencl.h"
#include "random.h"

#include <stdarg.h>
#include <stdio.h>

static const char *const operations[] = {"add", "min", "max",         "mul",        "and",
                                         "or",  "xor", "logical_and", "logical_or", "logical_xor"};
static const char *const folds[] = {"reduce", "scan_inclusive", "scan_exclusive"};
static const int vector_widths[] = {2, 3, 4, 8, 16};

__attribute__((format(printf, 3, 4))) static void add(struct calls *calls, struct call call,
                                                      const char *format, ...) {
  if (calls->count == MAX_CALLS)
    die("too many calls");
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(call.text, sizeof call.text, format, arguments);
  va_end(arguments);
  call.width += !call.width;
  calls->list[calls->count++] = call;
}

static int draw_cluster(int size, uint64_t *seed) {
  return 1 << random_below(seed, 1 + (uint64_t)__builtin_ctz(size));
}

static void add_non_uniform_folds(struct calls *calls, enum operation operation, int size,
                                  uint64_t *seed) {
  // The logical forms promise only "non-zero" for true.
  const char *truth = operation >= LOGICAL_AND ? "!!" : "", *name = operations[operation];
  for (enum meaning fold = REDUCE; fold <= EXCLUSIVE; fold++)
    add(calls, (struct call){.meaning = fold, .operation = operation},
        "%ssub_group_non_uniform_%s_%s(*x)", truth, folds[fold], name);
  int drawn = draw_cluster(size, seed);
  for (int cluster = 1; cluster <= size; cluster *= 2)
    if (cluster == drawn || operation == ADD)
      add(calls, (struct call){.meaning = REDUCE, .operation = operation, .cluster = cluster},
          "%ssub_group_clustered_reduce_%s(*x, %d)", truth, name, cluster);
}

void list_typed_calls(struct calls *calls, const struct type *type, int size, uint64_t *seed) {
  for (enum operation operation = ADD; operation <= MAX; operation++)
    for (enum meaning fold = REDUCE; fold <= EXCLUSIVE; fold++)
      add(calls, (struct call){.meaning = fold, .operation = operation, .needs_all_lanes = true},
          "sub_group_%s_%s(*x)", folds[fold], operations[operation]);
  for (enum operation operation = ADD; operation <= (type->kind == REAL ? MUL : XOR); operation++)
    add_non_uniform_folds(calls, operation, size, seed);

  for (int all = 0; all < 2; all++) {
    const char *name = all ? "sub_group_broadcast" : "sub_group_non_uniform_broadcast";
    struct call call = {.meaning = BROADCAST, .needs_all_lanes = all};
    add(calls, call, "%s(*x, a.shared_lane)", name);
    for (size_t i = 0; i < COUNT(vector_widths); i++) {
      call.width = vector_widths[i];
      add(calls, call, "%s(*(global const %s%d *)x, a.shared_lane)", name, type->name, call.width);
    }
  }
  add(calls, (struct call){.meaning = FIRST}, "sub_group_broadcast_first(*x)");
  add(calls, (struct call){.meaning = SHUFFLE}, "sub_group_shuffle(*x, a.index)");
  add(calls, (struct call){.meaning = SHUFFLE_XOR}, "sub_group_shuffle_xor(*x, a.index)");
  add(calls, (struct call){.meaning = SHUFFLE_UP}, "sub_group_shuffle_up(*x, a.index)");
  add(calls, (struct call){.meaning = SHUFFLE_DOWN}, "sub_group_shuffle_down(*x, a.index)");
  add(calls, (struct call){.meaning = ROTATE}, "sub_group_rotate(*x, a.shared_delta)");
  int cluster = draw_cluster(size, seed);
  add(calls, (struct call){.meaning = ROTATE, .cluster = cluster},
      "sub_group_clustered_rotate(*x, a.shared_delta, %d)", cluster);
  add(calls, (struct call){.meaning = ALL_EQUAL, .gives_uint = true},
      "!!sub_group_non_uniform_all_equal(*x)");
}

#define OWN_BITS "(*(global const uint4 *)x"

static const struct call untyped[] = {
    {"get_sub_group_local_id()", .meaning = LANE_ID},
    {"get_sub_group_size()", .meaning = LANE_COUNT},
    {"get_max_sub_group_size()", .meaning = MAX_LANE_COUNT},
    {"get_sub_group_id()", .meaning = SUB_GROUP_ID},
    {"get_num_sub_groups()", .meaning = SUB_GROUP_COUNT},
    {"get_enqueued_num_sub_groups()", .meaning = SUB_GROUP_COUNT},
    {"!!sub_group_any(*x)", REDUCE, LOGICAL_OR, .needs_all_lanes = true},
    {"!!sub_group_all(*x)", REDUCE, LOGICAL_AND, .needs_all_lanes = true},
    {"!!sub_group_non_uniform_any(*x)", REDUCE, .operation = LOGICAL_OR},
    {"!!sub_group_non_uniform_all(*x)", REDUCE, .operation = LOGICAL_AND},
    {"!!sub_group_elect()", .meaning = ELECT},
    {"sub_group_ballot(*x)", BALLOT, .width = 4},
    {"!!sub_group_inverse_ballot(a.shared_bits)", .meaning = INVERSE_BALLOT},
    {"!!sub_group_ballot_bit_extract" OWN_BITS ", a.index)", .meaning = BIT_EXTRACT},
    {"sub_group_ballot_bit_count" OWN_BITS ")", .meaning = BIT_COUNT},
    {"sub_group_ballot_inclusive_scan" OWN_BITS ")", .meaning = BITS_THROUGH},
    {"sub_group_ballot_exclusive_scan" OWN_BITS ")", .meaning = BITS_BELOW},
    {"sub_group_ballot_find_lsb" OWN_BITS ")", .meaning = FIND_LSB},
    {"sub_group_ballot_find_msb" OWN_BITS ")", .meaning = FIND_MSB},
    {"get_sub_group_eq_mask()", MASK_EQ, .width = 4},
    {"get_sub_group_ge_mask()", MASK_GE, .width = 4},
    {"get_sub_group_gt_mask()", MASK_GT, .width = 4},
    {"get_sub_group_le_mask()", MASK_LE, .width = 4},
    {"get_sub_group_lt_mask()", MASK_LT, .width = 4}};

void list_untyped_calls(struct calls *calls, int size, uint64_t *seed) {
  for (size_t i = 0; i < COUNT(untyped); i++)
    add(calls, untyped[i], "%s", untyped[i].text);
  for (enum operation operation = LOGICAL_AND; operation <= LOGICAL_XOR; operation++)
    add_non_uniform_folds(calls, operation, size, seed);
}

static void add_intel_shuffles(struct calls *calls, const struct type *type, int width) {
  char x[40] = "*x", y[40] = "x[16]";
  if (width > 1) {
    snprintf(x, sizeof x, "*(global const %s%d *)x", type->name, width);
    snprintf(y, sizeof y, "*(global const %s%d *)(x + 16)", type->name, width);
  }
  add(calls, (struct call){.meaning = SHUFFLE, .width = width},
      "intel_sub_group_shuffle(%s, a.index)", x);
  add(calls, (struct call){.meaning = SHUFFLE_XOR, .width = width},
      "intel_sub_group_shuffle_xor(%s, a.index)", x);
  add(calls, (struct call){.meaning = PAIR_UP, .width = width},
      "intel_sub_group_shuffle_up(%s, %s, a.index)", y, x);
  add(calls, (struct call){.meaning = PAIR_DOWN, .width = width},
      "intel_sub_group_shuffle_down(%s, %s, a.index)", x, y);
}

void list_intel_calls(struct calls *calls, const struct type *type) {
  add_intel_shuffles(calls, type, 1);
  bool has_vectors = type->bytes == 4 || (type->bytes < 4 && type->kind != REAL);
  for (size_t i = 0; has_vectors && i < COUNT(vector_widths); i++)
    add_intel_shuffles(calls, type, vector_widths[i]);
}
