#include "call.h"

#include "handles.h"
#include "status.h"

#include <stdlib.h>

// Returns the complaint about the first that is not one of its enum's values, or NULL.
static const char *bad_choice(const struct arguments *given) {
  const struct {
    struct choice choice;
    int first, last;
    const char *complaint;
  } enums[] = {
      {given->layout, CLBlastLayoutRowMajor, CLBlastLayoutColMajor,
       "layout: is not a CLBlastLayout"},
      {given->a_transpose, CLBlastTransposeNo, CLBlastTransposeConjugate,
       "a_transpose: is not a CLBlastTranspose"},
      {given->b_transpose, CLBlastTransposeNo, CLBlastTransposeConjugate,
       "b_transpose: is not a CLBlastTranspose"},
      {given->triangle, CLBlastTriangleUpper, CLBlastTriangleLower,
       "triangle: is not a CLBlastTriangle"},
      {given->diagonal, CLBlastDiagonalNonUnit, CLBlastDiagonalUnit,
       "diagonal: is not a CLBlastDiagonal"},
      {given->side, CLBlastSideLeft, CLBlastSideRight, "side: is not a CLBlastSide"},
      {given->kernel_mode, CLBlastKernelModeCrossCorrelation, CLBlastKernelModeConvolution,
       "kernel_mode: is not a CLBlastKernelMode"},
  };
  for (size_t i = 0; i < sizeof enums / sizeof *enums; i++) {
    struct choice choice = enums[i].choice;
    if (choice.is_given && (choice.value < enums[i].first || choice.value > enums[i].last))
      return enums[i].complaint;
  }
  return NULL;
}

// CLBlast's arithmetic wraps, so a stride may be negative. demicl takes such a batch as a list.
static bool walks_backwards(const struct arguments *given) {
  return given->count > 1 && (ptrdiff_t)(given->a.stride | given->b.stride | given->c.stride) < 0;
}

static size_t member_offset(struct operand x, size_t i) {
  return x.offsets ? x.offsets[i] : x.offset + i * x.stride;
}

// A batch of axpys has x in the place of a, y in that of c, and no list of betas.
static demicl_batch_item item_number(const struct arguments *given, size_t i) {
  const size_t place = i * size_of(given->type);
  const char *alphas = given->alphas, *betas = given->betas;
  const demicl_scalar alpha = alphas ? scalar_at(given->type, alphas + place) : given->alpha;
  if (given->x.offsets)
    return (demicl_batch_item){alpha, given->beta, given->x.offsets[i], 0, given->y.offsets[i]};
  return (demicl_batch_item){alpha, betas ? scalar_at(given->type, betas + place) : given->beta,
                             member_offset(given->a, i), member_offset(given->b, i),
                             member_offset(given->c, i)};
}

static CLBlastStatusCode run(const char *routine, adapter *adapt, const struct arguments *given) {
  struct loan loan;
  CLBlastStatusCode code = borrow_handle(routine, given->queue, given->event, &loan);
  if (code != CLBlastSuccess)
    return code;
  code = translate_status(routine, adapt(&loan.call, given));
  return_handle(loan);
  return code;
}

CLBlastStatusCode call_routine(const char *routine, adapter *adapt, struct arguments *given) {
  const char *complaint = bad_choice(given);
  if (complaint)
    return refuse(routine, CLBlastInvalidValue, complaint);
  if (given->lacks_pointer && adapt == adapt_temp_size)
    return refuse(routine, CLBlastInvalidValue, "temp_buffer_size: is NULL");
  if (given->lacks_pointer && given->count)
    return refuse(routine, CLBlastInvalidValue, "a list of scalars or of offsets is NULL");
  if (walks_backwards(given))
    adapt = adapt_gemm_batched;
  else if (!given->alphas || !given->count)
    return run(routine, adapt, given);

  demicl_batch_item *items = calloc(given->count, sizeof *items);
  if (!items)
    return refuse(routine, CLBlastOpenCLOutOfHostMemory, "out of memory for batch_count items");
  for (size_t i = 0; i < given->count; i++)
    items[i] = item_number(given, i);
  given->items = items;
  given->a.offset = given->b.offset = given->c.offset = 0;
  CLBlastStatusCode code = run(routine, adapt, given);
  free(items);
  return code;
}
