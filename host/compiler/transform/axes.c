// Lanes lie along the first dimension, but many kernels walk along memory in the second:
//
//   a[get_global_id(0) * n + get_global_id(1)]
//
// Such a kernel has the two dimensions exchanged, and the driver does the same to its launches.
#include "analysis/analysis.h"
#include "transform.h"

// The exchange must save more than an estimate can be out by.
static const double WORTHWHILE = 0.6;

static void exchange_dimensions(struct values all) {
  EACH(each, all) {
    if (!asks_about_dimension(each))
      continue;
    uint64_t dimension = LLVMConstIntGetZExtValue(LLVMGetOperand(each, 0));
    if (dimension < 2)
      LLVMSetOperand(each, 0, constant(32, 1 - dimension));
  }
}

// Its groups are then merged along the new rows, so that their shape does not matter. What printf
// writes keeps its order. A check's reports ask for every dimension, used or not.
static bool may_exchange(LLVMValueRef kernel, struct values all) {
  bool has_rows = false, prints = false;
  EACH(each, all) {
    has_rows |= calls(each, "get_local_id") && LLVMGetOperand(each, 0) == constant(32, 1);
    prints |= calls(each, "printf");
  }
  return has_rows && !prints && !settings.checks && !required_items(kernel, 0) &&
         !is_widening_off(kernel) && !text_attribute(kernel, SEES_GROUP_EDGES) &&
         !text_attribute(kernel, SEES_ROW_EDGES);
}

void choose_axes(LLVMModuleRef module) {
  EACH(kernel, our_kernels(module)) {
    struct values all = instructions(kernel);
    const struct analysis *analysis = may_exchange(kernel, all) ? analyse_rows(kernel) : NULL;
    if (!analysis || !can_merge_groups(analysis))
      continue;
    double cycles = plan_kernel(analysis).cycles;
    exchange_dimensions(all);
    if (plan_kernel(analyse_rows(kernel)).cycles < WORTHWHILE * cycles)
      LLVMAddTargetDependentFunctionAttr(kernel, TRANSPOSED, "");
    else
      exchange_dimensions(all);
  }
}
