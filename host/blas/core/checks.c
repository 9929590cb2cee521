#include "checks.h"

size_t advance(size_t start, size_t count, size_t step) {
  size_t end;
  return __builtin_mul_overflow(count, step, &end) || __builtin_add_overflow(start, end, &end)
             ? SIZE_MAX
             : end;
}

struct number take_number(struct job *job, const char *name, demicl_scalar scalar) {
  if (!is_complex(job->type) && scalar.imaginary != 0)
    FAIL(job, DEMICL_INVALID_ARGUMENT, "%s: has an imaginary part, but the type is real", name);
  return number_of(job->type, scalar);
}

static void check_buffer(struct job *job, struct name name, cl_mem buffer, size_t last, size_t size,
                         enum role role) {
  if (last >= LARGEST_SIZE)
    REFUSE(job, name, BUFFER, ": its size and offset overflow");
  if (failed(job))
    return;
  cl_context context = NULL;
  cl_mem_object_type kind = 0;
  cl_mem_flags flags = 0;
  size_t capacity = 0;
  if (buffer) {
    clGetMemObjectInfo(buffer, CL_MEM_TYPE, sizeof kind, &kind, NULL);
    clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof context, &context, NULL);
    clGetMemObjectInfo(buffer, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof capacity, &capacity, NULL);
  }
  if (kind != CL_MEM_OBJECT_BUFFER)
    REFUSE(job, name, BUFFER, ": has no valid buffer");
  else if (context != job->handle->context)
    REFUSE(job, name, BUFFER, ": its buffer belongs to another context");
  else if (role == OUTPUT && (flags & CL_MEM_READ_ONLY) && !is_lenient(job))
    REFUSE(job, name, BUFFER, ": is an output, but its buffer is read-only");
  else if (capacity < (last + 1) * size)
    BLAME(job, DEMICL_BUFFER_TOO_SMALL, name.argument, DEMICL_FIELD_BUFFER,
          "%s: needs %zu bytes, but its buffer has %zu", name.text, (last + 1) * size, capacity);
}

static void check_conjugate(struct job *job, struct name name, int conjugate, enum role role) {
  if (conjugate && role == OUTPUT)
    REFUSE(job, name, OTHER, ".conjugate: an output cannot be conjugated");
}

struct element take_elements(struct job *job, struct name name, demicl_element first, size_t count,
                             size_t size, enum role role) {
  if (count == 0)
    return (struct element){0};
  check_buffer(job, name, first.buffer, advance(first.offset, 1, count - 1), size, role);
  return (struct element){first.buffer, (index_t)first.offset};
}

struct vector take_vectors(struct job *job, struct name name, demicl_type type,
                           demicl_vector vector, size_t reach, enum role role) {
  check_conjugate(job, name, vector.conjugate, role);
  if (vector.increment == 0 && role == OUTPUT)
    REFUSE(job, name, INCREMENT, ".increment: is 0 for an output");
  if (vector.length >= LARGEST_SIZE)
    REFUSE(job, name, SIZE, ".length: %zu overflows", vector.length);
  if (vector.length == 0 || failed(job))
    return (struct vector){.view.step = 1};

  size_t distance = vector.increment < 0 ? -(size_t)vector.increment : (size_t)vector.increment;
  size_t last = advance(vector.offset, vector.length - 1, distance);
  check_buffer(job, name, vector.buffer, advance(last, 1, reach), element_size(type), role);
  struct vector_view view = {.first = (index_t)(vector.increment < 0 ? last : vector.offset),
                             .step = vector.length == 1 ? 1 : vector.increment,
                             .conjugate = vector.conjugate != 0};
  return (struct vector){vector.buffer, view, (index_t)vector.length};
}

static void check_shape(struct job *job, struct name name, demicl_matrix matrix, enum role role) {
  check_conjugate(job, name, matrix.conjugate, role);
  if ((unsigned)matrix.layout > DEMICL_COLUMN_MAJOR)
    REFUSE(job, name, OTHER, ".layout: %d is not a demicl_layout", (int)matrix.layout);
  if (matrix.rows >= LARGEST_SIZE || matrix.columns >= LARGEST_SIZE)
    REFUSE(job, name, SIZE, ": its size overflows");
}

struct matrix take_matrices(struct job *job, struct name name, demicl_type type,
                            demicl_matrix matrix, size_t reach, enum role role) {
  bool by_rows = matrix.layout == DEMICL_ROW_MAJOR;
  size_t lines = by_rows ? matrix.rows : matrix.columns;
  size_t length = by_rows ? matrix.columns : matrix.rows;
  check_shape(job, name, matrix, role);
  if (matrix.leading < length && !(role == LISTED_INPUT && is_lenient(job)))
    REFUSE(job, name, LEADING, ".leading: is %zu, but a %s has %zu elements", matrix.leading,
           by_rows ? "row" : "column", length);
  if (failed(job))
    return (struct matrix){0};

  struct matrix taken = {.rows = (index_t)matrix.rows, .columns = (index_t)matrix.columns};
  index_t leading = lines > 1 && length ? (index_t)matrix.leading : greatest((index_t)length, 1);
  taken.view = (struct matrix_view){.row_step = by_rows ? leading : 1,
                                    .column_step = by_rows ? 1 : leading,
                                    .conjugate = matrix.conjugate != 0};
  if (lines && length) {
    size_t last = advance(advance(matrix.offset, 1, reach), lines - 1, matrix.leading);
    check_buffer(job, name, matrix.buffer, advance(last, 1, length - 1), element_size(type), role);
    taken.buffer = matrix.buffer;
    taken.view.first = (index_t)matrix.offset;
  }
  return taken;
}

static bool is_among(unsigned value, unsigned bits) { return value < 32 && bits >> value & 1; }

static void check_structure(struct job *job, struct name name, demicl_structured a,
                            unsigned structures, unsigned storages) {
  if (!is_among(a.structure, structures))
    REFUSE(job, name, OTHER, ".structure: %d is not one that this routine takes", (int)a.structure);
  if (!is_among(a.storage, storages))
    REFUSE(job, name, OTHER, ".storage: %d is not one that this routine takes", (int)a.storage);
  if (a.structure == DEMICL_GENERAL) {
    if (a.storage == DEMICL_PACKED)
      REFUSE(job, name, OTHER, ".storage: a general matrix cannot be packed");
    return;
  }
  if ((unsigned)a.triangle > DEMICL_LOWER)
    REFUSE(job, name, OTHER, ".triangle: %d is not a demicl_triangle", (int)a.triangle);
  if (a.matrix.rows != a.matrix.columns)
    REFUSE(job, name, SIZE, ".rows: is %zu, but it has %zu columns and must be square",
           a.matrix.rows, a.matrix.columns);
}

// This and the next take a column-major matrix, and return the index of the last stored element.
static size_t place_band(struct job *job, struct name name, demicl_structured a,
                         struct structured_view *view) {
  bool is_general = a.structure == DEMICL_GENERAL;
  size_t below = is_general || a.triangle == DEMICL_LOWER ? a.below : 0;
  size_t above = is_general || a.triangle == DEMICL_UPPER ? a.above : 0;
  size_t diagonals = advance(advance(1, 1, below), 1, above);
  if (diagonals >= LARGEST_SIZE)
    REFUSE(job, name, SIZE, ": its band's width overflows");
  if (a.matrix.leading < diagonals)
    REFUSE(job, name, LEADING, ".leading: is %zu, but the band has %zu diagonals", a.matrix.leading,
           diagonals);
  if (failed(job) || !view->rows || !view->columns)
    return 0;
  view->below = least((index_t)below, view->rows);
  view->above = least((index_t)above, view->columns);
  index_t column = least(view->columns, view->rows + view->above) - 1;
  view->first = (index_t)(a.matrix.offset + above);
  view->step = column ? (index_t)(a.matrix.leading - 1) : 0;
  size_t start = advance(advance(a.matrix.offset, 1, above), (size_t)column, a.matrix.leading - 1);
  return advance(start, 1, (size_t)end_row(*view, column) - 1);
}

static size_t place_packed(demicl_structured a, struct structured_view *view) {
  bool lower = a.triangle == DEMICL_LOWER;
  size_t order = a.matrix.rows;
  view->below = lower ? view->rows : 0;
  view->above = lower ? 0 : view->rows;
  view->first = (index_t)a.matrix.offset;
  view->step = lower ? view->rows - 1 : 1;
  view->growth = lower ? -1 : 1;
  return advance(a.matrix.offset, 1, advance(0, order, order + 1) / 2 - 1);
}

struct structured take_structured(struct job *job, struct name name, demicl_structured a,
                                  unsigned structures, unsigned storages, enum role role) {
  check_shape(job, name, a.matrix, role);
  check_structure(job, name, a, structures, storages);
  if (failed(job))
    return (struct structured){0};
  if (a.structure == DEMICL_HERMITIAN && !is_complex(job->type))
    a.structure = DEMICL_SYMMETRIC;
  if (a.storage == DEMICL_FULL)
    return with_structure(take_matrix(job, name, a.matrix, role), a.structure,
                          a.triangle == DEMICL_LOWER ? LOWER : UPPER);

  bool by_rows = a.matrix.layout == DEMICL_ROW_MAJOR;
  if (by_rows)
    a = demicl_structured_transposed(a);
  struct structured_view view = {.rows = (index_t)a.matrix.rows,
                                 .columns = (index_t)a.matrix.columns,
                                 .structure = a.structure,
                                 .transposed = by_rows,
                                 .conjugate = a.matrix.conjugate != 0};
  size_t last =
      a.storage == DEMICL_BANDED ? place_band(job, name, a, &view) : place_packed(a, &view);
  if (!view.rows || !view.columns)
    return (struct structured){NULL, view};
  check_buffer(job, name, a.matrix.buffer, last, element_size(job->type), role);
  return (struct structured){a.matrix.buffer, view};
}

void require_equal(struct job *job, struct name name, const char *field, size_t size,
                   const char *other_name, size_t other_size) {
  if (size != other_size)
    REFUSE(job, name, SIZE, "%s: is %zu, but %s is %zu", field, size, other_name, other_size);
}

void require_side(struct job *job, demicl_side side) {
  if ((unsigned)side > DEMICL_RIGHT)
    FAIL(job, DEMICL_INVALID_ARGUMENT, "side: %d is not a demicl_side", (int)side);
}

void require_real(struct job *job, const char *name, struct number number, struct structured a) {
  if (a.view.structure == DEMICL_HERMITIAN && number.scalar.imaginary != 0)
    FAIL(job, DEMICL_INVALID_ARGUMENT, "%s: has an imaginary part, but the result is Hermitian",
         name);
}

void require_real_type(struct job *job) {
  if (is_complex(job->type))
    FAIL(job, DEMICL_INVALID_ARGUMENT, "type: is complex, but this routine is for real types");
}
