// demicl's BLAS: half, bfloat16, float, double and complex routines on any OpenCL 1.2 device.
//
// A routine checks its arguments, enqueues its work on the caller's queue and returns. It never
// waits for the device, though its first use in a type builds a program. Any number of threads may
// share a handle. Sizes, offsets and strides count elements.
#ifndef DEMICL_BLAS_H
#define DEMICL_BLAS_H

#include <CL/cl.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// After any of the first five failures, nothing was enqueued. Later releases may add values.
typedef enum demicl_status {
  DEMICL_SUCCESS = 0,
  DEMICL_INVALID_ARGUMENT = 1,
  DEMICL_BUFFER_TOO_SMALL = 2,
  DEMICL_UNSUPPORTED = 3, // such as double on a device without it
  DEMICL_BUILD_FAILED = 4,
  DEMICL_OUT_OF_MEMORY = 5,
  DEMICL_OPENCL_FAILED = 6
} demicl_status;

// The narrow types, half and bfloat16, are computed in float and rounded once. A complex element is
// a real and an imaginary part. Later releases may add values.
typedef enum demicl_type {
  DEMICL_HALF = 0,
  DEMICL_FLOAT = 1,
  DEMICL_DOUBLE = 2,
  DEMICL_COMPLEX_FLOAT = 3,
  DEMICL_COMPLEX_DOUBLE = 4,
  DEMICL_BFLOAT16 = 5 // the upper 16 bits of a float
} demicl_type;

typedef enum demicl_layout { DEMICL_ROW_MAJOR = 0, DEMICL_COLUMN_MAJOR = 1 } demicl_layout;

typedef enum demicl_rounding {
  DEMICL_TO_NEAREST_EVEN = 0,
  DEMICL_TOWARD_ZERO = 1,
  DEMICL_TOWARD_POSITIVE = 2,
  DEMICL_TOWARD_NEGATIVE = 3
} demicl_rounding;

// The best kind of gemm kernel that a handle uses. Later releases may add values.
typedef enum demicl_tier {
  DEMICL_TIER_CPU = 0,
  DEMICL_TIER_PORTABLE = 1, // standard OpenCL C, shaped for a GPU
  DEMICL_TIER_MMA = 2,      // NVIDIA's tensor cores, from compute capability 8.0
  DEMICL_TIER_WGMMA = 3     // NVIDIA's Hopper
} demicl_tier;

// How DEMICL_TIER_WGMMA multiplies matrices of float and complex float. Tensor cores can take each
// float as three bfloat16 pieces: then a large product is faster and its error smaller, but a
// result that has a single term may be off by 2 ulp. Input that pieces cannot carry gets plain
// multiply-adds, as all does on the other tiers. Later releases may add values.
typedef enum demicl_float_products {
  DEMICL_PRODUCTS_FASTEST = 0, // pieces where they are faster
  DEMICL_PRODUCTS_PLAIN = 1,   // never pieces
  DEMICL_PRODUCTS_PIECES = 2   // pieces even where they are slower
} demicl_float_products;

// Rounded to float for the narrow and float types. For a real type, `imaginary` must be 0.
typedef struct demicl_scalar {
  double real, imaginary;
} demicl_scalar;

// As in BLAS, `offset` is the lowest address, and a negative increment walks down towards it.
// An input may have the increment 0. An output cannot be conjugated.
typedef struct demicl_vector {
  cl_mem buffer;
  size_t offset;
  size_t length;
  ptrdiff_t increment;
  int conjugate;
} demicl_vector;

// `leading` is the distance between rows of a row-major matrix, or columns of a column-major one.
typedef struct demicl_matrix {
  cl_mem buffer;
  size_t offset;
  size_t rows, columns;
  size_t leading;
  demicl_layout layout;
  int conjugate;
} demicl_matrix;

// One element of a buffer, or the first of several that follow each other.
typedef struct demicl_element {
  cl_mem buffer;
  size_t offset;
} demicl_element;

// What the stored elements of a matrix say about the others. All but the first are square, and
// store one triangle: the other is neither read nor written.
typedef enum demicl_structure {
  DEMICL_GENERAL = 0,
  DEMICL_SYMMETRIC = 1,
  DEMICL_HERMITIAN = 2, // the diagonal's imaginary parts are read, and written, as 0
  DEMICL_TRIANGULAR = 3,
  DEMICL_UNIT_TRIANGULAR = 4 // the diagonal is 1, and is not read
} demicl_structure;

typedef enum demicl_triangle { DEMICL_UPPER = 0, DEMICL_LOWER = 1 } demicl_triangle;

// As in CBLAS, where a line is a row of a row-major matrix, or a column of a column-major one.
typedef enum demicl_storage {
  DEMICL_FULL = 0,
  DEMICL_BANDED = 1, // lines hold the band alone, with the diagonal at the same place in each
  DEMICL_PACKED = 2  // the lines of a triangle, end to end; `leading` is ignored
} demicl_storage;

// `below` and `above` count a band's diagonals on either side of the main one. A matrix that stores
// one triangle ignores the count for the other.
typedef struct demicl_structured {
  demicl_matrix matrix;
  demicl_structure structure;
  demicl_triangle triangle;
  demicl_storage storage;
  size_t below, above;
} demicl_structured;

// Where a structured matrix stands in a product.
typedef enum demicl_side { DEMICL_LEFT = 0, DEMICL_RIGHT = 1 } demicl_side;

// As in BLAS, a complex element's magnitude here is |real| + |imaginary|. An index is a cl_uint
// that counts from 0: that of the first among equals, and 0 for an empty vector. A NaN is chosen
// only if it is the first element. As in reference BLAS, a vector counts as empty unless its
// increment is positive.
typedef enum demicl_reduction {
  DEMICL_SUM = 0,  // an element of the vector's own type
  DEMICL_ASUM = 1, // of the magnitudes: a real, whose offset counts reals
  DEMICL_AMAX = 2, // the index of the greatest magnitude
  DEMICL_AMIN = 3,
  DEMICL_MAX = 4, // the index of the greatest real part
  DEMICL_MIN = 5
} demicl_reduction;

// How a window slides along one axis of an image that has `padding` zeros at either end. It stops
// at (size + 2 padding - dilation (window - 1) - 1) / stride + 1 places, and at one at least.
typedef struct demicl_axis {
  size_t size, window, padding, stride, dilation;
} demicl_axis;

// An image is stored as [channel][row][column]. Its patches are a row-major matrix with no gaps: a
// row for each [channel][window row][window column], and a column for each of the window's places.
typedef struct demicl_convolution {
  size_t channels;
  demicl_axis height, width;
  int flip; // turns the window half round, which makes a cross-correlation a convolution
} demicl_convolution;

// The argument that a call refused. Later releases may add values.
typedef enum demicl_argument {
  DEMICL_ARGUMENT_OTHER = 0, // none of these, or no argument at all
  DEMICL_ARGUMENT_A = 1,     // also `image` and `images`
  DEMICL_ARGUMENT_B = 2,     // also `patches` and `filters`
  DEMICL_ARGUMENT_C = 3,     // also `outputs`
  DEMICL_ARGUMENT_X = 4,
  DEMICL_ARGUMENT_Y = 5,
  DEMICL_ARGUMENT_Z = 6,
  DEMICL_ARGUMENT_RESULT = 7, // also each demicl_element of a rotation
  DEMICL_ARGUMENT_COUNT = 8,
  DEMICL_ARGUMENT_CONVOLUTION = 9,
  DEMICL_ARGUMENT_QUEUE = 10
} demicl_argument;

// The part of it that is wrong. Later releases may add values.
typedef enum demicl_field {
  DEMICL_FIELD_OTHER = 0,
  DEMICL_FIELD_BUFFER = 1, // not a buffer that can hold the operand, at its offset
  DEMICL_FIELD_SIZE = 2,   // a length, rows, columns, or an axis
  DEMICL_FIELD_LEADING = 3,
  DEMICL_FIELD_INCREMENT = 4
} demicl_field;

typedef struct demicl_fault {
  demicl_argument argument;
  demicl_field field;
  cl_int opencl_error; // CL_SUCCESS, unless OpenCL or the host's allocator failed
} demicl_fault;

// One product of a batch. Its offsets add to those of the matrices.
typedef struct demicl_batch_item {
  demicl_scalar alpha, beta;
  size_t a_offset, b_offset, c_offset;
} demicl_batch_item;

// Owns the programs and the scratch memory for one device in one context.
typedef struct demicl_handle demicl_handle;

// Where a routine runs, what it waits for, and where to put its event. That one event covers all of
// the routine's work, is given even when there is none, and is the caller's to release. `event` may
// be NULL, and is left alone on failure.
typedef struct demicl_call {
  demicl_handle *handle;
  cl_command_queue queue;
  cl_uint wait_count;
  const cl_event *wait_list;
  cl_event *event;
} demicl_call;

demicl_status demicl_create(cl_context context, cl_device_id device, demicl_handle **handle);

// Work already enqueued still finishes. No other thread may be using the handle. Accepts NULL.
void demicl_release(demicl_handle *handle);

// May build a program, to learn whether the driver accepts the tier.
demicl_status demicl_get_tier(demicl_handle *handle, demicl_tier *tier);

// For the handle's later calls. It starts with the value that DEMICL_BLAS_FLOAT_PRODUCTS names in
// the environment: `fastest`, which is the default, `plain` or `pieces`.
demicl_status demicl_set_float_products(demicl_handle *handle, demicl_float_products products);

// As CLBlast does, a lenient handle accepts an output in a read-only buffer, a dilation of 0, and
// inputs of demicl_gemm_batched whose `leading` is so short that their lines overlap. A new handle
// is not lenient.
demicl_status demicl_set_lenient(demicl_handle *handle, int is_lenient);

// Why this thread's latest failed call failed: the argument at fault, or a build's log. Valid until
// the thread's next call into this library.
const char *demicl_error_message(void);

// The same, as data.
demicl_fault demicl_error_fault(void);

// result[result_offset] = the Euclidean norm of x. For a complex type the result is real, and its
// offset counts reals.
demicl_status demicl_nrm2(const demicl_call *call, demicl_type type, demicl_vector x, cl_mem result,
                          size_t result_offset);

// result[result_offset] = the sum of x[i] y[i]
demicl_status demicl_dot(const demicl_call *call, demicl_type type, demicl_vector x,
                         demicl_vector y, cl_mem result, size_t result_offset);

// y = alpha a x + beta y
demicl_status demicl_gemv(const demicl_call *call, demicl_type type, demicl_scalar alpha,
                          demicl_matrix a, demicl_vector x, demicl_scalar beta, demicl_vector y);

// a[i][j] += alpha x[i] y[j]
demicl_status demicl_ger(const demicl_call *call, demicl_type type, demicl_scalar alpha,
                         demicl_vector x, demicl_vector y, demicl_matrix a);

// c = alpha a b + beta c
demicl_status demicl_gemm(const demicl_call *call, demicl_type type, demicl_scalar alpha,
                          demicl_matrix a, demicl_matrix b, demicl_scalar beta, demicl_matrix c);

// `count` products in one call, each a stride further on than the last. A stride of 0 shares an
// input. The outputs must not overlap.
demicl_status demicl_gemm_strided(const demicl_call *call, demicl_type type, size_t count,
                                  demicl_scalar alpha, demicl_matrix a, size_t a_stride,
                                  demicl_matrix b, size_t b_stride, demicl_scalar beta,
                                  demicl_matrix c, size_t c_stride);

// `count` products in one call. `items` is host memory, and is copied before the call returns.
demicl_status demicl_gemm_batched(const demicl_call *call, demicl_type type, size_t count,
                                  const demicl_batch_item *items, demicl_matrix a, demicl_matrix b,
                                  demicl_matrix c);

// As demicl_gemm_strided, with c in `c_type`: either `type`, or float if `type` is narrow.
demicl_status demicl_gemm_mixed(const demicl_call *call, demicl_type type, demicl_type c_type,
                                size_t count, demicl_scalar alpha, demicl_matrix a, size_t a_stride,
                                demicl_matrix b, size_t b_stride, demicl_scalar beta,
                                demicl_matrix c, size_t c_stride);

// y = x, where one type is narrow and the other is another real type. Widening ignores `rounding`.
demicl_status demicl_convert(const demicl_call *call, demicl_type x_type, demicl_vector x,
                             demicl_type y_type, demicl_vector y, demicl_rounding rounding);

// x[i] = start + i step
demicl_status demicl_ramp(const demicl_call *call, demicl_type type, demicl_scalar start,
                          demicl_scalar step, demicl_vector x);

// The rest of level 1.

// y = alpha x + beta y. It is axpy when beta is 1, and copy, bit for bit, when alpha is 1 and
// beta is 0.
demicl_status demicl_axpby(const demicl_call *call, demicl_type type, demicl_scalar alpha,
                           demicl_vector x, demicl_scalar beta, demicl_vector y);

// `count` of those in one launch. An item's a_offset adds to x's offset, and its c_offset to y's.
demicl_status demicl_axpby_batched(const demicl_call *call, demicl_type type, size_t count,
                                   const demicl_batch_item *items, demicl_vector x,
                                   demicl_vector y);

// x = alpha x. As in reference BLAS, an alpha of 0 multiplies too, so a NaN stays one, and a
// negative increment leaves x alone.
demicl_status demicl_scal(const demicl_call *call, demicl_type type, demicl_scalar alpha,
                          demicl_vector x);

demicl_status demicl_swap(const demicl_call *call, demicl_type type, demicl_vector x,
                          demicl_vector y);

// z[i] = alpha x[i] y[i] + beta z[i]
demicl_status demicl_hadamard(const demicl_call *call, demicl_type type, demicl_scalar alpha,
                              demicl_vector x, demicl_vector y, demicl_scalar beta,
                              demicl_vector z);

// result[result_offset] = a sum over x, or an index into it
demicl_status demicl_reduce(const demicl_call *call, demicl_type type, demicl_reduction reduction,
                            demicl_vector x, cl_mem result, size_t result_offset);

// (x[i], y[i]) = (cosine x[i] + sine y[i], cosine y[i] - conj(sine) x[i])
demicl_status demicl_rot(const demicl_call *call, demicl_type type, demicl_vector x,
                         demicl_vector y, double cosine, demicl_scalar sine);

// The Givens rotation that turns (a, b) into (r, 0). a becomes r, and a real b becomes the number
// from which BLAS recovers the rotation. The cosine is real, and its offset counts reals.
demicl_status demicl_rotg(const demicl_call *call, demicl_type type, demicl_element a,
                          demicl_element b, demicl_element cosine, demicl_element sine);

// The modified rotation, for real types. Its five `parameters` are a flag, h11, h21, h12 and h22.
demicl_status demicl_rotm(const demicl_call *call, demicl_type type, demicl_vector x,
                          demicl_vector y, demicl_element parameters);
demicl_status demicl_rotmg(const demicl_call *call, demicl_type type, demicl_element d1,
                           demicl_element d2, demicl_element x1, demicl_element y1,
                           demicl_element parameters);

// The rest of level 2, in any storage unless it says otherwise. Below, ' is the transpose, and for
// a Hermitian matrix the conjugate transpose.

// y = alpha a x + beta y, for any structure: gbmv, symv, sbmv, spmv, hemv, hbmv and hpmv.
demicl_status demicl_mv(const demicl_call *call, demicl_type type, demicl_scalar alpha,
                        demicl_structured a, demicl_vector x, demicl_scalar beta, demicl_vector y);

// x = a x, for a triangular a.
demicl_status demicl_trmv(const demicl_call *call, demicl_type type, demicl_structured a,
                          demicl_vector x);

// x = inverse(a) x, for a triangular a. As in BLAS, nothing tests whether a is singular.
demicl_status demicl_trsv(const demicl_call *call, demicl_type type, demicl_structured a,
                          demicl_vector x);

// a += alpha x x', for a symmetric or Hermitian a, full or packed. A Hermitian a needs a real
// alpha.
demicl_status demicl_syr(const demicl_call *call, demicl_type type, demicl_scalar alpha,
                         demicl_vector x, demicl_structured a);

// a += alpha x y' + (alpha x y')', for the same.
demicl_status demicl_syr2(const demicl_call *call, demicl_type type, demicl_scalar alpha,
                          demicl_vector x, demicl_vector y, demicl_structured a);

// The rest of level 3, in full storage.

// c = alpha a b + beta c, or alpha b a + beta c, for a symmetric or Hermitian a.
demicl_status demicl_symm(const demicl_call *call, demicl_type type, demicl_side side,
                          demicl_scalar alpha, demicl_structured a, demicl_matrix b,
                          demicl_scalar beta, demicl_matrix c);

// c = alpha a a' + beta c, for a symmetric or Hermitian c. A Hermitian c needs real scalars.
demicl_status demicl_syrk(const demicl_call *call, demicl_type type, demicl_scalar alpha,
                          demicl_matrix a, demicl_scalar beta, demicl_structured c);

// c = alpha a b' + (alpha a b')' + beta c, for the same. A Hermitian c needs a real beta.
demicl_status demicl_syr2k(const demicl_call *call, demicl_type type, demicl_scalar alpha,
                           demicl_matrix a, demicl_matrix b, demicl_scalar beta,
                           demicl_structured c);

// b = alpha a b, or alpha b a, for a triangular a.
demicl_status demicl_trmm(const demicl_call *call, demicl_type type, demicl_side side,
                          demicl_scalar alpha, demicl_structured a, demicl_matrix b);

// b = alpha inverse(a) b, or alpha b inverse(a), for a triangular a.
demicl_status demicl_trsm(const demicl_call *call, demicl_type type, demicl_side side,
                          demicl_scalar alpha, demicl_structured a, demicl_matrix b);

// Beyond BLAS.

// b = alpha a, in any two layouts.
demicl_status demicl_omatcopy(const demicl_call *call, demicl_type type, demicl_scalar alpha,
                              demicl_matrix a, demicl_matrix b);

// Writes an image's patches.
demicl_status demicl_im2col(const demicl_call *call, demicl_type type,
                            demicl_convolution convolution, demicl_element image,
                            demicl_element patches);

// Adds each element of the patches to the pixel that it stands for.
demicl_status demicl_col2im(const demicl_call *call, demicl_type type,
                            demicl_convolution convolution, demicl_element patches,
                            demicl_element image);

// outputs[i] = filters times the patches of images[i], for `count` images. `filters` has a row for
// each of `filter_count` filters. Everything is row-major, with no gaps.
demicl_status demicl_convgemm(const demicl_call *call, demicl_type type,
                              demicl_convolution convolution, size_t count, demicl_element images,
                              size_t filter_count, demicl_element filters, demicl_element outputs);

// The same elements, seen as the transpose.
static inline demicl_matrix demicl_transposed(demicl_matrix matrix) {
  size_t rows = matrix.rows;
  matrix.rows = matrix.columns;
  matrix.columns = rows;
  if (matrix.layout == DEMICL_ROW_MAJOR)
    matrix.layout = DEMICL_COLUMN_MAJOR;
  else if (matrix.layout == DEMICL_COLUMN_MAJOR)
    matrix.layout = DEMICL_ROW_MAJOR;
  return matrix;
}

static inline demicl_structured demicl_structured_transposed(demicl_structured a) {
  size_t below = a.below;
  a.below = a.above;
  a.above = below;
  a.matrix = demicl_transposed(a.matrix);
  if (a.triangle == DEMICL_UPPER)
    a.triangle = DEMICL_LOWER;
  else if (a.triangle == DEMICL_LOWER)
    a.triangle = DEMICL_UPPER;
  return a;
}

#ifdef __cplusplus
}
#endif

#endif
