// What a lenient handle accepts, and a strict one does not: a list of products whose inputs' lines
// overlap, into a buffer that is read-only.
#include "tester.h"

#include <stdlib.h>

struct filled {
  demicl_matrix matrix;
  void *elements;
  size_t count;
};

enum { MEMBERS = 2, STRIDE = 8 };

static size_t place_in(demicl_matrix x, size_t row, size_t column) {
  return x.layout == DEMICL_ROW_MAJOR ? row * x.leading + column : row + column * x.leading;
}

// The buffer ends at the last element of the last member.
static struct filled fill(struct tester *tester, demicl_matrix matrix, size_t stride) {
  const size_t count =
      (MEMBERS - 1) * stride + place_in(matrix, matrix.rows - 1, matrix.columns - 1) + 1;
  const size_t size = facts[tester->type].size;
  void *elements = checked_calloc(count, size);
  for (size_t i = 0; i < count; i++)
    store_element(tester->type, elements, i, random_element(tester, 3));
  cl_int status;
  matrix.buffer = clCreateBuffer(tester->device.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                 count * size, elements, &status);
  CHECK_CL(status);
  return (struct filled){matrix, elements, count};
}

static number element_of(const struct tester *tester, struct filled x, size_t offset, size_t row,
                         size_t column) {
  return load_element(tester->type, x.elements, offset + place_in(x.matrix, row, column));
}

static void try_leading(struct tester *tester, size_t leading, unsigned layouts) {
  const size_t m = tester->size == SMALL ? 17 : 81, n = m - 8, k = m + 2;
  begin_case(tester, "gemm_batched with a leading dimension of %zu, layouts %u", leading, layouts);
  const struct filled x[] = {
      fill(tester, (demicl_matrix){NULL, 0, m, k, leading, (demicl_layout)(layouts % 2), 0},
           STRIDE),
      fill(tester, (demicl_matrix){NULL, 0, k, n, leading, (demicl_layout)(layouts / 2), 0},
           STRIDE),
      fill(tester, (demicl_matrix){NULL, 0, m, n, m, DEMICL_COLUMN_MAJOR, 0}, m * n)};
  const demicl_batch_item items[MEMBERS] = {{.alpha = {1, 0}},
                                            {{1, 0}, {0, 0}, STRIDE, STRIDE, m * n}};
  for (int is_lenient = 0; is_lenient <= 1; is_lenient++) {
    CHECK_BLAS(tester, demicl_set_lenient(tester->call.handle, is_lenient));
    const demicl_status status = demicl_gemm_batched(&tester->call, tester->type, MEMBERS, items,
                                                     x[0].matrix, x[1].matrix, x[2].matrix);
    if (status != (is_lenient ? DEMICL_SUCCESS : DEMICL_INVALID_ARGUMENT))
      fail_case(tester, "a %s handle gave %d", is_lenient ? "lenient" : "strict", (int)status);
  }
  CHECK_BLAS(tester, demicl_set_lenient(tester->call.handle, 0));

  read_buffer(tester->device, x[2].matrix.buffer, x[2].count * facts[tester->type].size,
              x[2].elements);
  for (size_t i = 0; i < x[2].count; i++) {
    const size_t offset = i / (m * n) * STRIDE;
    number sum = 0;
    for (size_t p = 0; p < k; p++)
      sum += element_of(tester, x[0], offset, i % m, p) *
             element_of(tester, x[1], offset, p, i / m % n);
    if (load_element(tester->type, x[2].elements, i) != rounded(tester->type, sum))
      fail_case(tester, "element %zu is wrong", i);
  }
  for (size_t i = 0; i < COUNT(x); i++) {
    CHECK_CL(clReleaseMemObject(x[i].matrix.buffer));
    free(x[i].elements);
  }
}

void check_lenient(struct tester *tester) {
  static const size_t leadings[] = {0, 1, 3, 8};
  for (unsigned turn = 0; turn < 4 * COUNT(leadings); turn++)
    try_leading(tester, leadings[turn / 4], turn % 4);
  if (demicl_set_lenient(NULL, 1) != DEMICL_INVALID_ARGUMENT)
    fail_case(tester, "NULL was not refused");
}
