// Checks a routine's arguments, and turns them into operands. A failure goes to the job, under the
// argument's name.
#ifndef DEMICL_CHECKS_H
#define DEMICL_CHECKS_H

#include "operands.h"

#include <stdint.h>

// A LISTED_INPUT is a matrix of a batch that is given as a list.
enum role { INPUT, LISTED_INPUT, OUTPUT };

static inline bool is_lenient(const struct job *job) {
  return job->handle && job->handle->is_lenient;
}

// An argument, as a message and a demicl_fault call it.
struct name {
  const char *text;
  demicl_argument argument;
};
#define NAME(text, argument) ((struct name){text, DEMICL_ARGUMENT_##argument})
#define NAME_A NAME("a", A)
#define NAME_B NAME("b", B)
#define NAME_C NAME("c", C)
#define NAME_X NAME("x", X)
#define NAME_Y NAME("y", Y)

// The message starts with the name.
#define REFUSE(job, name, field, format, ...)                                                      \
  BLAME(job, DEMICL_INVALID_ARGUMENT, (name).argument, DEMICL_FIELD_##field, "%s" format,          \
        (name).text, ##__VA_ARGS__)

// No buffer comes near this, and it leaves kernels room to round up and to count in reals.
#define LARGEST_SIZE ((size_t)INT64_MAX >> 8)

// start + count * step, or SIZE_MAX if that overflows.
size_t advance(size_t start, size_t count, size_t step);

struct number take_number(struct job *job, const char *name, demicl_scalar scalar);
// `count` elements of `size` bytes.
struct element take_elements(struct job *job, struct name name, demicl_element first, size_t count,
                             size_t size, enum role role);
// `reach` is how much further on the last member of a batch starts.
struct vector take_vectors(struct job *job, struct name name, demicl_type type,
                           demicl_vector vector, size_t reach, enum role role);
struct matrix take_matrices(struct job *job, struct name name, demicl_type type,
                            demicl_matrix matrix, size_t reach, enum role role);

static inline struct vector take_vector(struct job *job, struct name name, demicl_vector vector,
                                        enum role role) {
  return take_vectors(job, name, job->type, vector, 0, role);
}
static inline struct matrix take_matrix(struct job *job, struct name name, demicl_matrix matrix,
                                        enum role role) {
  return take_matrices(job, name, job->type, matrix, 0, role);
}

// What a routine accepts: a bit for each demicl_structure, and one for each demicl_storage.
enum {
  MIRRORED = 1 << DEMICL_SYMMETRIC | 1 << DEMICL_HERMITIAN,
  TRIANGULAR = 1 << DEMICL_TRIANGULAR | 1 << DEMICL_UNIT_TRIANGULAR,
  ANY_STRUCTURE = 1 << DEMICL_GENERAL | MIRRORED | TRIANGULAR,
  FULL = 1 << DEMICL_FULL,
  FULL_OR_PACKED = FULL | 1 << DEMICL_PACKED,
  ANY_STORAGE = FULL_OR_PACKED | 1 << DEMICL_BANDED,
};
// A real Hermitian matrix comes back as symmetric.
struct structured take_structured(struct job *job, struct name name, demicl_structured a,
                                  unsigned structures, unsigned storages, enum role role);

// `field` is such as ".rows".
void require_equal(struct job *job, struct name name, const char *field, size_t size,
                   const char *other_name, size_t other_size);
void require_side(struct job *job, demicl_side side);
void require_real_type(struct job *job);
// For a scalar that must keep `a` Hermitian.
void require_real(struct job *job, const char *name, struct number number, struct structured a);

#endif
