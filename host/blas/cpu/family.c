// The CPU's plans for the routines that are bound by memory.
#include "cpu.h"

extern const char cpu_nrm2_source[], cpu_dot_source[], cpu_gemv_source[], cpu_ger_source[];

enum {
  // A multiple of every vector's length and of a cache line, so that no cut falls inside either.
  GRAIN = 32,
  // What a core reads in about the time that it takes to wake.
  BYTES_FOR_A_CORE = 1 << 18,
  MOST_CHUNKS = 1024,
  // Cores wake at different times and run at different speeds, so the quick ones should take more.
  PIECES_FOR_A_CORE = 16,
};

int cpu_vector_bytes(const struct job *job) {
  cl_uint floats = job->handle->traits.float_lanes;
  return floats >= 16 ? 64 : floats >= 8 ? 32 : 16;
}

int cpu_lanes(const struct job *job) {
  return (int)greatest(4, cpu_vector_bytes(job) / (int)real_size(job->type));
}

index_t cpu_workers(const struct job *job, double work, double work_each) {
  double units = job->handle->traits.compute_units;
  return greatest(1, (index_t)(work < units * work_each ? work / work_each : units));
}

static double bytes_of(const struct job *job, index_t rows, index_t columns) {
  return (double)rows * (double)columns * (double)element_size(job->type);
}

static index_t workers_for(const struct job *job, index_t rows, index_t columns) {
  return cpu_workers(job, bytes_of(job, rows, columns), BYTES_FOR_A_CORE);
}

// As many for each worker, and none too small to be worth a core.
static index_t pieces_for(const struct job *job, index_t rows, index_t columns) {
  index_t workers = workers_for(job, rows, columns);
  double each = bytes_of(job, rows, columns) / BYTES_FOR_A_CORE / (double)workers;
  return workers * (each < PIECES_FOR_A_CORE ? greatest(1, (index_t)each) : PIECES_FOR_A_CORE);
}

static struct width lane_width(const struct job *job) {
  return (struct width){"LANES", cpu_lanes(job)};
}

// Depends on the length alone, so that the number of cores cannot change a sum.
static struct reduction plan_reduction(struct job *job, index_t length, index_t *chunk) {
  const index_t shortest = BYTES_FOR_A_CORE / (index_t)element_size(job->type);
  *chunk = round_up(greatest(1, divide_up(length, MOST_CHUNKS)), shortest);
  return start_reduction(job, greatest(1, divide_up(length, *chunk)), MOST_CHUNKS);
}

static void nrm2(struct job *job, struct vector x, struct element result) {
  struct kernel_name name = name_kernel(job, cpu_nrm2_source, "nrm2", lane_width(job));
  index_t chunk;
  struct reduction plan = plan_reduction(job, x.length, &chunk);
  const struct argument arguments[] = {
      ARGUMENT(x.length),     ARGUMENT(chunk),         ARGUMENT(x.buffer),     ARGUMENT(x.view),
      ARGUMENT(plan.partial), ARGUMENT(result.buffer), ARGUMENT(result.offset)};
  ADD_STEP(job, name, cpu_grid(plan.groups), arguments);
  finish_reduction(job, name, "finish_nrm2", cpu_grid(1), plan, result);
}

static void dot(struct job *job, struct vector x, struct vector y, struct element result) {
  struct kernel_name name = name_kernel(job, cpu_dot_source, "dot_product", lane_width(job));
  index_t chunk;
  struct reduction plan = plan_reduction(job, x.length, &chunk);
  const struct argument arguments[] = {
      ARGUMENT(x.length),     ARGUMENT(chunk),         ARGUMENT(x.buffer),
      ARGUMENT(x.view),       ARGUMENT(y.buffer),      ARGUMENT(y.view),
      ARGUMENT(plan.partial), ARGUMENT(result.buffer), ARGUMENT(result.offset)};
  ADD_STEP(job, name, cpu_grid(plan.groups), arguments);
  finish_reduction(job, name, "finish_dot", cpu_grid(1), plan, result);
}

static index_t cut(index_t length, index_t pieces) {
  return round_up(divide_up(length, pieces), GRAIN);
}

static void gemv(struct job *job, struct number alpha, struct matrix a, struct vector x,
                 struct number beta, struct vector y) {
  // A narrow band of a column-major matrix would be read in short stretches.
  index_t band = cut(a.rows, a.view.column_step == 1 ? pieces_for(job, a.rows, a.columns + 1)
                                                     : workers_for(job, a.rows, a.columns + 1));
  const struct argument arguments[] = {
      ARGUMENT(a.rows),      ARGUMENT(a.columns), ARGUMENT(band),     NUMBER_ARGUMENT(alpha),
      ARGUMENT(a.buffer),    ARGUMENT(a.view),    ARGUMENT(x.buffer), ARGUMENT(x.view),
      NUMBER_ARGUMENT(beta), ARGUMENT(y.buffer),  ARGUMENT(y.view)};
  ADD_STEP(job, name_kernel(job, cpu_gemv_source, "gemv", lane_width(job)),
           cpu_grid(divide_up(a.rows, band)), arguments);
}

static void ger(struct job *job, struct number alpha, struct vector x, struct vector y,
                struct matrix a) {
  index_t workers = workers_for(job, a.rows, a.columns);
  bool by_columns = a.columns >= GRAIN * workers;
  index_t rows = by_columns ? a.rows : cut(a.rows, workers);
  index_t columns =
      by_columns ? divide_up(a.columns, pieces_for(job, a.rows, a.columns)) : a.columns;
  const struct argument arguments[] = {
      ARGUMENT(a.rows),       ARGUMENT(a.columns), ARGUMENT(rows),   ARGUMENT(columns),
      NUMBER_ARGUMENT(alpha), ARGUMENT(x.buffer),  ARGUMENT(x.view), ARGUMENT(y.buffer),
      ARGUMENT(y.view),       ARGUMENT(a.buffer),  ARGUMENT(a.view)};
  struct grid grid = cpu_grid(divide_up(a.rows, rows) * divide_up(a.columns, columns));
  ADD_STEP(job, name_kernel(job, cpu_ger_source, "ger", lane_width(job)), grid, arguments);
}

static struct elementwise_plan plan_elementwise(const struct job *job, index_t length) {
  index_t run = cut(length, workers_for(job, length, 1));
  return (struct elementwise_plan){cpu_lanes(job), run, cpu_grid(divide_up(length, run))};
}

const struct family cpu_family = {nrm2, dot, gemv, ger, cpu_gemm, plan_elementwise};
