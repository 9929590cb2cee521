// Chooses a product's tile and schedule, by estimating the time of each.
#include "hopper.h"

#include <math.h>

// With more, the stages of shared tiles could not be counted in 32 bits.
enum { MOST_SHARED_STAGES = 1 << 21 };

// Nanoseconds, fitted by least squares to the times of every choice for some seventy shapes on an
// H100. Only their proportions matter.
struct costs {
  double sum, stage; // for each sum of a stage, and for the stage itself
  double line;       // for TMA to load one cache line
  double gather[2];  // a line by cp.async, across k and along it
  double store, job; // for each result, and for the job itself
  double split;      // for a tile to be shared at all
  double reload;     // a partial sum
  double drift;      // more for a line in stream-K, whose work-groups share less in the cache
  double byte;       // of the operands, from memory
  double copy, copied_byte;
};

// More for a stage, if work-groups share a multiprocessor: their short rings hide less latency.
enum { SHORT_RING = 175 };
// And if a goes through registers.
enum { THROUGH_REGISTERS = 85 };

static const struct costs *costs_of(demicl_type type) {
  // The narrow types, float and double.
  static const struct costs costs[] = {
      {0.0167, 34.4, 1.14, {0}, 0.0451, 360, 889, 0.0703, 0.602, 0.000321, 6340, 0.00115},
      {0.162, 254, 1, {1.3, 4}, 0.156, 140, 1360, 0.0461, 0.229, 0.000359, 2770, 0.000551},
      {0.062, 70.1, 1.07, {0.75, 0.75}, 0.167, 149, 1330, 0.0922, 0.376, 0.000345, 1910, 0.00062}};
  return &costs[element_size(type) / 4];
}

// A stage is a chunk, and the copy is the cutting and the launch that stands by.
static const struct costs piece_costs = {0.11, 100,  0,   {0},      0.1,  500,
                                         1000, 0.07, 0.6, 0.000321, 5000, 0.00065};

// Every tile goes to one work-group.
static struct schedule data_parallel(unsigned tiles, unsigned stages, unsigned room) {
  return (struct schedule){tiles < room ? tiles : room, stages, tiles, 0, stages, stages};
}

// The tiles that would not fill a last round are shared.
static struct schedule sharing(unsigned tiles, unsigned stages, unsigned room, unsigned pitch,
                               unsigned share) {
  const unsigned shared = tiles % room;
  const unsigned groups = shared < tiles ? room : (shared * pitch + share - 1) / share;
  return (struct schedule){groups, stages, tiles - shared, shared, pitch, share};
}

static struct schedule split_k(unsigned tiles, unsigned stages, unsigned room, unsigned parts) {
  const unsigned share = (stages + parts - 1) / parts;
  return sharing(tiles, stages, room, (stages + share - 1) / share * share, share);
}

static struct schedule stream_k(unsigned tiles, unsigned stages, unsigned room) {
  return sharing(tiles, stages, room, stages, (tiles % room * stages + room - 1) / room);
}

struct search {
  demicl_type type;
  bool in_pieces, overwrites;
  const struct gemm_shape *shape;
  struct misalignment misaligned;
  unsigned compute_units;
  struct hopper_choice best;
};

static double larger(double a, double b) { return a > b ? a : b; }

// How many cache lines a line of a panel lies in. A copy's lie in one.
static double lines_touched(const struct search *search, struct matrix_view view, bool is_copied) {
  const index_t bytes =
      (view.first | view.row_step * view.column_step) * (index_t)element_size(search->type);
  return is_copied || bytes % LINE_BYTES == 0 ? 1 : 2;
}

// The partial sums that the last part of a tile reads, on its way up the tree.
static double parts_reloaded(struct schedule s) {
  unsigned parts = (s.stages + s.share - 1) / s.share + (s.pitch % s.share != 0), reloaded = 0;
  for (; parts > FAN_IN; parts = (parts + FAN_IN - 1) / FAN_IN)
    reloaded += FAN_IN;
  return reloaded + parts;
}

static double estimate(const struct search *search, struct hopper_choice choice) {
  const struct costs *cost = search->in_pieces ? &piece_costs : costs_of(search->type);
  const struct gemm_shape *shape = search->shape;
  const struct hopper_kernel *tile = choice.kernel;
  const struct misalignment misaligned = search->misaligned;
  const struct schedule s = choice.schedule;
  const bool copies = misaligned.bytes > 0 && !choice.gathers;
  // A narrower wgmma takes no less time.
  const double area =
      (double)greatest(tile->rows, is_narrow(search->type) ? 64 : 0) * tile->columns;
  const double rows = (double)least(tile->rows, shape->m),
               columns = (double)least(tile->columns, shape->n);
  const double a_lines = takes_flat_a(tile)
                             ? (double)shape->a.column_step
                             : rows * lines_touched(search, shape->a, copies && misaligned.a);
  const double lines = a_lines + columns * lines_touched(search, shape->b, copies && misaligned.b);
  const double a_gathered = choice.gathers && misaligned.a ? rows : 0;
  const double b_gathered = choice.gathers && misaligned.b ? columns : 0;
  const double gathering =
      a_gathered * cost->gather[a_along_k(shape)] + b_gathered * cost->gather[b_along_k(shape)];
  const double residents = (double)divide_up(s.groups, search->compute_units);
  const double latency = cost->stage + (tile->residents > 1 ? SHORT_RING : 0) +
                         (takes_flat_a(tile) ? THROUGH_REGISTERS : 0);
  // The cache is slower to serve cp.async than TMA.
  const double stage = larger(residents * (area * cost->sum + gathering) + latency,
                              residents * (lines + a_gathered + b_gathered) * cost->line);

  double jobs = (double)divide_up(s.whole_tiles, greatest(s.groups, 1)), stages = jobs * s.stages;
  double extra = copies ? cost->copy + misaligned.bytes * cost->copied_byte : 0;
  // A triangular input leaves the average tile a little over half of k, and the deepest all of it.
  if (skips_zeros(*shape)) {
    const double side = shape->a_triangle ? tile->rows : tile->columns << shape->row_shift;
    stages = s.stages * larger(1, (1 + side / (double)shape->k) / 2 * s.whole_tiles / s.groups);
  }
  if (s.shared_tiles) {
    jobs++;
    stages += s.share;
    extra += cost->split + parts_reloaded(s) * area * cost->reload +
             (s.pitch % s.share ? s.share * lines * cost->drift : 0);
  }
  const double m = (double)shape->m, n = (double)shape->n, k = (double)shape->k;
  const double computing = stages * stage + jobs * (residents * area * cost->store + cost->job);
  const double streaming = (double)shape->count * (m * k + k * n + m * n) *
                           (double)element_size(search->type) * cost->byte;
  // Most of the shorter hides behind the longer.
  return larger(computing + streaming / 10, streaming + computing / 10) + extra;
}

static void consider(struct search *search, const struct hopper_kernel *kernel,
                     struct schedule schedule) {
  // cp.async moves no less than four bytes.
  const bool may_gather =
      search->misaligned.bytes > 0 && !is_narrow(search->type) && !search->in_pieces;
  const bool may_copy = search->misaligned.bytes <= MOST_COPIED || search->in_pieces;
  for (int gathers = !may_copy; gathers <= may_gather; gathers++) {
    struct hopper_choice choice = {kernel, schedule, .gathers = gathers};
    choice.time = estimate(search, choice);
    if (choice.time < search->best.time)
      search->best = choice;
  }
}

// Its columns are at most a cache line apart, and each matrix starts on one.
static bool can_be_flat(const struct search *search, struct matrix_view a) {
  const index_t line = LINE_BYTES / (index_t)element_size(search->type);
  return !search->misaligned.a && a.column_step <= line && (a.first | a.batch_step) % line == 0;
}

static bool serves(const struct search *search, const struct hopper_kernel *kernel) {
  const struct gemm_shape *shape = search->shape;
  return kernel->type == search->type && kernel->takes_pieces == search->in_pieces &&
         (!takes_flat_a(kernel) || can_be_flat(search, shape->a)) &&
         (!is_ragged(kernel) || (search->overwrites && !shape->c_triangle && !skips_zeros(*shape) &&
                                 hopper_name(kernel, shape).source));
}

static void consider_schedules(struct search *search, const struct hopper_kernel *kernel) {
  const struct gemm_shape *shape = search->shape;
  const index_t count = count_tiles(*shape, kernel->rows, kernel->columns);
  const unsigned tiles = (unsigned)count,
                 room = search->compute_units * (unsigned)kernel->residents;
  const index_t depth =
      search->in_pieces ? CHUNK : LINE_BYTES / (index_t)element_size(search->type);
  const unsigned stages = (unsigned)divide_up(shape->k, depth);
  if (count > INT32_MAX)
    return;
  consider(search, kernel, data_parallel(tiles, stages, room));
  if (tiles % room == 0 || is_ragged(kernel) || skips_zeros(*shape) || stages > MOST_SHARED_STAGES)
    return;
  const struct schedule stream = stream_k(tiles, stages, room);
  if (stream.share < stages)
    consider(search, kernel, stream);
  const unsigned most_parts = (unsigned)least(room / (tiles % room), stages);
  for (unsigned parts = most_parts; parts > 1 && parts >= most_parts / 4; parts /= 2)
    consider(search, kernel, split_k(tiles, stages, room, parts));
}

// Tier 2 has smaller tiles and needs no copies, but has no split-K.
static bool suits_tier_2(demicl_type type, const struct gemm_shape *shape, bool needs_copies) {
  const double work = (double)shape->count * (double)shape->m * (double)shape->n * (double)shape->k;
  const index_t side = greatest(shape->m, shape->n);
  return is_narrow(type) && shape->k < 1024 &&
         (needs_copies ? side <= 128 || work < 1 << 26 : side <= 32);
}

static struct hopper_choice find_best(struct search search) {
  for (const struct hopper_kernel *const *kernel = hopper_kernels; *kernel; kernel++)
    if (serves(&search, *kernel))
      consider_schedules(&search, *kernel);
  return search.best;
}

struct hopper_choice choose_hopper_tiles(demicl_type type, const struct gemm_shape *shape,
                                         bool overwrites, struct misalignment misaligned,
                                         unsigned compute_units) {
  if (suits_tier_2(type, shape, misaligned.bytes > 0) ||
      (type == DEMICL_FLOAT && is_swarm_of_products(shape, compute_units)))
    return (struct hopper_choice){0};
  return find_best((struct search){
      type, false, overwrites, shape, misaligned, compute_units, {.time = INFINITY}});
}

struct hopper_choice choose_piece_tiles(const struct gemm_shape *shape, double bytes,
                                        double time_to_beat, unsigned compute_units) {
  // The search itself would slow a small product down.
  if (time_to_beat < piece_costs.copy + bytes * piece_costs.copied_byte)
    return (struct hopper_choice){0};
  return find_best((struct search){DEMICL_FLOAT,
                                   true,
                                   false,
                                   shape,
                                   {true, true, bytes},
                                   compute_units,
                                   {.time = time_to_beat}});
}
