// The GPU's plans for the routines that are bound by memory. How a sum is cut up depends on the
// sizes and never on the number of compute units, so that the latter cannot change a result.
#include "gpu.h"
#include "gpu/gemv_plan.h"

extern const char gpu_nrm2_source[], gpu_dot_source[], gpu_gemv_source[], gpu_ger_source[];

enum {
  // The most local memory that any of these kernels takes for each work-item.
  LOCAL_BYTES_EACH = 32,
  // Enough to fill a large GPU a few times over.
  ENOUGH_GROUPS = 2048,
  // The fewest packs that are worth a work-item, when a second launch has to add up the results.
  PACKS_EACH = 8,
  // Work-items that read one stretch of memory together.
  WARP = 32,
};

struct grid gpu_grid(index_t groups, index_t group_size) {
  index_t layers = divide_up(groups, 1 << 22);
  return (struct grid){{(size_t)divide_up(groups, layers), (size_t)layers},
                       {(size_t)group_size, 1}};
}

static index_t group_size(const struct job *job) {
  const struct device_traits *traits = &job->handle->traits;
  size_t size = 256;
  while (size > 1 &&
         (size > traits->largest_group || size * LOCAL_BYTES_EACH > traits->local_memory))
    size /= 2;
  return (index_t)size;
}

// The least power of two that covers `count`, up to `most`.
static index_t width_for(index_t count, index_t most) {
  index_t width = 1;
  while (width < count && width < most)
    width *= 2;
  return width;
}

static struct width group_width(const struct job *job) {
  return (struct width){"GROUP", group_size(job)};
}

static struct reduction plan_reduction(struct job *job, index_t length) {
  index_t groups = divide_up(length, group_size(job) * PACKS_EACH * per_pack(job->type));
  return start_reduction(job, greatest(1, least(groups, ENOUGH_GROUPS)), ENOUGH_GROUPS);
}

static void nrm2(struct job *job, struct vector x, struct element result) {
  struct kernel_name name = name_kernel(job, gpu_nrm2_source, "nrm2", group_width(job));
  struct reduction plan = plan_reduction(job, x.length);
  const struct argument arguments[] = {ARGUMENT(x.length),      ARGUMENT(x.buffer),
                                       ARGUMENT(x.view),        ARGUMENT(plan.partial),
                                       ARGUMENT(result.buffer), ARGUMENT(result.offset)};
  ADD_STEP(job, name, gpu_grid(plan.groups, group_size(job)), arguments);
  finish_reduction(job, name, "finish_nrm2", gpu_grid(1, group_size(job)), plan, result);
}

static void dot(struct job *job, struct vector x, struct vector y, struct element result) {
  struct kernel_name name = name_kernel(job, gpu_dot_source, "dot_product", group_width(job));
  struct reduction plan = plan_reduction(job, x.length);
  const struct argument arguments[] = {
      ARGUMENT(x.length), ARGUMENT(x.buffer),     ARGUMENT(x.view),        ARGUMENT(y.buffer),
      ARGUMENT(y.view),   ARGUMENT(plan.partial), ARGUMENT(result.buffer), ARGUMENT(result.offset)};
  ADD_STEP(job, name, gpu_grid(plan.groups, group_size(job)), arguments);
  finish_reduction(job, name, "finish_dot", gpu_grid(1, group_size(job)), plan, result);
}

static struct gemv_plan plan_gemv(const struct job *job, struct matrix a, bool by_rows) {
  const index_t group = group_size(job), pack = per_pack(job->type);
  struct gemv_plan plan = {.rows = a.rows, .columns = a.columns};
  index_t columns_at_once;
  if (by_rows) {
    index_t packs = divide_up(a.columns, pack);
    plan.width = width_for(greatest(least(packs, WARP), packs / PACKS_EACH), group);
    plan.bands = divide_up(a.rows, group / plan.width);
    columns_at_once = plan.width * pack;
  } else {
    plan.width = width_for(divide_up(a.rows, pack), least(WARP, group));
    plan.bands = divide_up(a.rows, plan.width * pack);
    columns_at_once = group / plan.width;
  }
  // One wave of work-groups is enough, and finish_gemv adds the slices one by one.
  const index_t wave = 512, most_slices = 256;
  index_t slices = least(divide_up(wave, plan.bands), most_slices);
  plan.slice_columns =
      round_up(divide_up(greatest(a.columns, 1), slices), PACKS_EACH * columns_at_once);
  plan.slices = greatest(1, divide_up(a.columns, plan.slice_columns));
  return plan;
}

static void gemv(struct job *job, struct number alpha, struct matrix a, struct vector x,
                 struct number beta, struct vector y) {
  bool by_rows = a.view.column_step == 1 && (a.view.row_step != 1 || a.rows == 1);
  struct kernel_name name =
      name_kernel(job, gpu_gemv_source, by_rows ? "gemv_rows" : "gemv_columns", group_width(job));
  struct gemv_plan plan = plan_gemv(job, a, by_rows);
  cl_mem partial = NULL;
  if (plan.slices > 1)
    partial = job_scratch(job, (size_t)(plan.slices * a.rows) * number_size(job->type));
  const struct argument arguments[] = {
      ARGUMENT(plan),     NUMBER_ARGUMENT(alpha), ARGUMENT(a.buffer),    ARGUMENT(a.view),
      ARGUMENT(x.buffer), ARGUMENT(x.view),       NUMBER_ARGUMENT(beta), ARGUMENT(y.buffer),
      ARGUMENT(y.view),   ARGUMENT(partial)};
  const index_t group = group_size(job);
  ADD_STEP(job, name, gpu_grid(plan.bands * plan.slices, group), arguments);

  const struct argument finishing[] = {ARGUMENT(plan),     NUMBER_ARGUMENT(alpha),
                                       ARGUMENT(partial),  NUMBER_ARGUMENT(beta),
                                       ARGUMENT(y.buffer), ARGUMENT(y.view)};
  name.function = "finish_gemv";
  if (plan.slices > 1)
    ADD_STEP(job, name, gpu_grid(divide_up(a.rows, group), group), finishing);
}

static void ger(struct job *job, struct number alpha, struct vector x, struct vector y,
                struct matrix a) {
  const index_t group = group_size(job), packs = divide_up(a.rows, per_pack(job->type));
  index_t width = width_for(packs, group), span = group / width * 4;
  const struct argument arguments[] = {
      ARGUMENT(a.rows),       ARGUMENT(a.columns), ARGUMENT(width),  ARGUMENT(span),
      NUMBER_ARGUMENT(alpha), ARGUMENT(x.buffer),  ARGUMENT(x.view), ARGUMENT(y.buffer),
      ARGUMENT(y.view),       ARGUMENT(a.buffer),  ARGUMENT(a.view)};
  struct grid grid = gpu_grid(divide_up(packs, width) * divide_up(a.columns, span), group);
  ADD_STEP(job, name_kernel(job, gpu_ger_source, "ger", group_width(job)), grid, arguments);
}

static struct elementwise_plan plan_elementwise(const struct job *job, index_t length) {
  const index_t lanes = 4, run = lanes / parts(job->type), group = group_size(job);
  index_t groups = least(divide_up(length, run * group), (index_t)8 * ENOUGH_GROUPS);
  return (struct elementwise_plan){(int)lanes, run, gpu_grid(groups, group)};
}

const struct family gpu_family = {nrm2, dot, gemv, ger, gpu_gemm, plan_elementwise};
