// An image's patches, and convolution as a product with them.
#include "core/checks.h"
#include "level3.h"
#include "patches.h"

extern const char patches_source[];

// Small enough that no position along an axis overflows.
static const size_t longest_axis = (size_t)1 << 30;

static struct axis take_axis(struct job *job, const char *name, demicl_axis axis) {
  const struct name blamed = NAME(name, CONVOLUTION);
  if (!axis.window || !axis.stride || (!axis.dilation && !is_lenient(job)))
    REFUSE(job, blamed, SIZE, ": its window, stride and dilation must be at least 1");
  if ((axis.size | axis.window | axis.padding | axis.stride | axis.dilation) >= longest_axis)
    REFUSE(job, blamed, SIZE, ": overflows");
  if (failed(job))
    return (struct axis){0};
  struct axis taken = {(index_t)axis.size,   (index_t)axis.window,   (index_t)axis.padding,
                       (index_t)axis.stride, (index_t)axis.dilation, 1};
  index_t room = taken.size + 2 * taken.padding - taken.dilation * (taken.window - 1) - 1;
  // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a stride of 0 has failed the job.
  taken.places += greatest(room, 0) / taken.stride;
  return taken;
}

// With the numbers of elements in an image, and of rows and columns in its patches.
struct geometry {
  struct convolution view;
  size_t pixels, rows, places;
};

static struct geometry take_convolution(struct job *job, demicl_convolution convolution) {
  struct axis height = take_axis(job, "convolution.height", convolution.height);
  struct axis width = take_axis(job, "convolution.width", convolution.width);
  struct geometry geometry = {
      {(index_t)convolution.channels, height, width, convolution.flip != 0},
      advance(0, convolution.channels, (size_t)(height.size * width.size)),
      advance(0, convolution.channels, (size_t)(height.window * width.window)),
      advance(0, (size_t)height.places, (size_t)width.places)};
  if ((geometry.pixels | geometry.rows | geometry.places) >= LARGEST_SIZE)
    REFUSE(job, NAME("convolution", CONVOLUTION), SIZE, ": its size overflows");
  return geometry;
}

// Writes, with no gaps, `places` columns from `first_place` on of each of `count` images' patches.
static void add_im2col(struct job *job, struct geometry geometry, struct element images,
                       index_t count, index_t first_place, index_t places, struct element patches) {
  index_t total = count * (index_t)geometry.rows * places;
  struct elementwise_plan plan = family_of(job)->plan_elementwise(job, total, 2);
  const struct argument arguments[] = {
      ARGUMENT(total),         ARGUMENT(plan.run),       ARGUMENT(geometry.view),
      ARGUMENT(first_place),   ARGUMENT(places),         ARGUMENT(images.buffer),
      ARGUMENT(images.offset), ARGUMENT(patches.buffer), ARGUMENT(patches.offset)};
  ADD_STEP(job, name_elementwise(job, patches_source, "im2col", plan), plan.grid, arguments);
}

demicl_status demicl_im2col(const demicl_call *call, demicl_type type,
                            demicl_convolution convolution, demicl_element image,
                            demicl_element patches) {
  struct job job;
  start_job(&job, call, type);
  const size_t size = element_size(job.type);
  struct geometry geometry = take_convolution(&job, convolution);
  struct element from = take_elements(&job, NAME("image", A), image, geometry.pixels, size, INPUT);
  struct element to = take_elements(&job, NAME("patches", B), patches,
                                    advance(0, geometry.rows, geometry.places), size, OUTPUT);
  if (!failed(&job) && to.buffer)
    add_im2col(&job, geometry, from, 1, 0, (index_t)geometry.places, to);
  return finish_job(&job);
}

demicl_status demicl_col2im(const demicl_call *call, demicl_type type,
                            demicl_convolution convolution, demicl_element patches,
                            demicl_element image) {
  struct job job;
  start_job(&job, call, type);
  const size_t size = element_size(job.type);
  struct geometry geometry = take_convolution(&job, convolution);
  struct element from = take_elements(&job, NAME("patches", B), patches,
                                      advance(0, geometry.rows, geometry.places), size, INPUT);
  struct element to = take_elements(&job, NAME("image", A), image, geometry.pixels, size, OUTPUT);
  if (!failed(&job) && to.buffer) {
    index_t pixels = (index_t)geometry.pixels;
    struct elementwise_plan plan = family_of(&job)->plan_scalars(
        &job, pixels, (index_t)(geometry.rows / convolution.channels));
    const struct argument arguments[] = {
        ARGUMENT(pixels),      ARGUMENT(plan.run),  ARGUMENT(geometry.view), ARGUMENT(from.buffer),
        ARGUMENT(from.offset), ARGUMENT(to.buffer), ARGUMENT(to.offset)};
    ADD_STEP(&job, name_elementwise(&job, patches_source, "col2im", plan), plan.grid, arguments);
  }
  return finish_job(&job);
}

static struct matrix row_major(struct element first, index_t rows, index_t columns,
                               index_t batch_step) {
  return (struct matrix){
      first.buffer, {first.offset, greatest(columns, 1), 1, batch_step, 0}, rows, columns};
}

// The patches pass through scratch memory: several images' at a time, or a part of one's.
static void add_convgemm(struct job *job, struct geometry geometry, index_t count,
                         struct element images, struct matrix filters, struct element outputs) {
  const index_t rows = filters.columns, places = (index_t)geometry.places;
  const index_t width = lines_to_stage(job, job->type, greatest(rows, 1), places);
  const index_t bytes = greatest(rows, 1) * width * (index_t)element_size(job->type);
  const index_t group = least(count, greatest(1, family_of(job)->staging_bytes / bytes));
  const struct element patches = {job_scratch(job, (size_t)(group * bytes)), 0};
  for (index_t image = 0; image < count; image += group) {
    for (index_t place = 0; place < places; place += width) {
      index_t members = least(group, count - image), columns = least(width, places - place);
      struct element from = {images.buffer, images.offset + image * (index_t)geometry.pixels};
      struct element to = {outputs.buffer, outputs.offset + image * filters.rows * places};
      struct matrix results = row_major(to, filters.rows, places, filters.rows * places);
      if (rows)
        add_im2col(job, geometry, from, members, place, columns, patches);
      add_products(
          job,
          (struct product){real_number(job, 1), filters,
                           row_major(patches, rows, columns, rows * columns), real_number(job, 0),
                           block_of(results, 0, place, filters.rows, columns), .triangle = WHOLE},
          members);
    }
  }
}

demicl_status demicl_convgemm(const demicl_call *call, demicl_type type,
                              demicl_convolution convolution, size_t count, demicl_element images,
                              size_t filter_count, demicl_element filters, demicl_element outputs) {
  struct job job;
  start_job(&job, call, type);
  const size_t size = element_size(job.type);
  struct geometry geometry = take_convolution(&job, convolution);
  struct element from = take_elements(&job, NAME("images", A), images,
                                      advance(0, count, geometry.pixels), size, INPUT);
  struct element weights = take_elements(&job, NAME("filters", B), filters,
                                         advance(0, filter_count, geometry.rows), size, INPUT);
  struct element to =
      take_elements(&job, NAME("outputs", C), outputs,
                    advance(0, count, advance(0, filter_count, geometry.places)), size, OUTPUT);
  if (!failed(&job) && to.buffer)
    add_convgemm(&job, geometry, (index_t)count, from,
                 row_major(weights, (index_t)filter_count, (index_t)geometry.rows, 0), to);
  return finish_job(&job);
}
