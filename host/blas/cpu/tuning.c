#include "tuning.h"

#include "cpu/gemm_plan.h"

struct tuning tuning_for(const struct job *job, int unit) {
  static const struct tuning sixteen_registers = {2, 6, 512, 288 << 10, .tile_bytes = 4 << 20};
  static const struct tuning avx512 = {4, 6, 384, 576 << 10, .tile_bytes = 4 << 20};
  static const struct tuning tiles = {2, 32, 512, 512 << 10, .tile_bytes = 1 << 20};
  const index_t planes = job->type == DEMICL_HALF ? 2 : 1;
  struct tuning tuning = unit ? tiles : cpu_vector_bytes(job) == 64 ? avx512 : sixteen_registers;
  // NEON takes a factor from any lane of a register, so 24 sums, 4 registers of a and b fit in 32.
  // A vector of doubles is two registers.
  if (job->handle->traits.has_neon && real_size(job->type) == sizeof(cl_float))
    tuning.micro_vectors = 4;
  if (unit)
    tuning.depth /= planes;
  else if (real_size(job->type) == sizeof(cl_double))
    tuning.depth = tuning.depth * 3 / 4;
  tuning.unit = unit;
  tuning.lanes = unit ? 16 : cpu_lanes(job);
  tuning.micro_rows = (index_t)tuning.micro_vectors * tuning.lanes / parts(job->type);
  tuning.micro_columns = tuning.micro_reals / parts(job->type);
  tuning.packed_bytes = unit ? 2 * planes : (index_t)number_size(job->type);
  tuning.depth_unit = unit ? UNIT_DEPTH : 1;
  return tuning;
}

struct kernel_name name_tuned(const struct job *job, const char *source, const char *function,
                              const struct tuning *tuning) {
  struct kernel_name name =
      name_kernel(job, source, function, (struct width){"LANES", tuning->lanes});
  define_macro(&name, "MICRO_VECTORS", tuning->micro_vectors);
  define_macro(&name, "MICRO_REALS", tuning->micro_reals);
  define_macro(&name, "MATRIX_UNIT", tuning->unit);
  return name;
}

index_t packed_size(const struct job *job, const struct tuning *tuning, index_t lines,
                    index_t width, index_t depth) {
  index_t bytes = width * round_up(depth, tuning->depth_unit) * tuning->packed_bytes;
  return divide_up(lines, width) * (bytes / (index_t)real_size(job->type) + PANEL_SLACK);
}

index_t even_pieces(index_t length, index_t most, index_t unit) {
  index_t pieces = greatest(1, divide_up(length, greatest(unit, most / unit * unit)));
  return greatest(unit, round_up(divide_up(length, pieces), unit));
}
