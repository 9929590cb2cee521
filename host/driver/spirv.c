// What the driver does to a SPIR-V module itself, such as writing specialisation constants into it.
// The numbers are from the SPIR-V specification, section 3.
#include "program.h"

#include <string.h>

enum { HEADER_WORDS = 5, DECORATION_SPEC_ID = 1 };
enum { OP_TYPE_INT = 21, OP_TYPE_FLOAT = 22, OP_DECORATE = 71 };
enum { OP_SPEC_CONSTANT_TRUE = 48, OP_SPEC_CONSTANT_FALSE = 49, OP_SPEC_CONSTANT = 50 };

static uint32_t opcode_of(const uint32_t *instruction) { return *instruction & 0xffff; }

static uint32_t length_of(const uint32_t *instruction) { return *instruction >> 16; }

// The next instruction with an opcode in the range and that operand, or NULL. `after` may be NULL.
static uint32_t *find(struct bytes module, const uint32_t *after, uint32_t least, uint32_t most,
                      unsigned position, uint32_t operand) {
  uint32_t *words = (uint32_t *)module.data;
  size_t count = module.size / sizeof *words;
  size_t i = after ? (size_t)(after - words) + length_of(after) : HEADER_WORDS;
  for (; i < count && length_of(&words[i]); i += length_of(&words[i])) {
    uint32_t *each = &words[i];
    if (opcode_of(each) >= least && opcode_of(each) <= most && position < length_of(each) &&
        length_of(each) <= count - i && each[position] == operand &&
        (opcode_of(each) != OP_DECORATE || each[2] == DECORATION_SPEC_ID))
      return each;
  }
  return NULL;
}

bool is_spirv(struct bytes module) {
  enum { OP_CAPABILITY = 17, KERNEL_CAPABILITY = 6 };
  return module.data && begins_with(module, SPIRV_MAGIC) && module.size % sizeof(uint32_t) == 0 &&
         find(module, NULL, OP_CAPABILITY, OP_CAPABILITY, 1, KERNEL_CAPABILITY);
}

// Some producers cast the pointer of a compare-exchange to another type than its result's, just
// before it, and the translator then calls a function that does not exist.
static void mend_cast(struct bytes module, uint32_t *cast, const uint32_t *exchange) {
  enum { OP_TYPE_POINTER = 32 };
  const uint32_t *old = find(module, NULL, OP_TYPE_POINTER, OP_TYPE_POINTER, 1, cast[1]),
                 *type = NULL;
  while (old && length_of(old) > 2 &&
         (type = find(module, type, OP_TYPE_POINTER, OP_TYPE_POINTER, 3, exchange[1])))
    cast[1] = type[2] == old[2] ? type[1] : cast[1];
}

struct bytes mend_spirv(struct bytes module) {
  enum { OP_BITCAST = 124, OP_EXCHANGE = 230, OP_WEAK_EXCHANGE = 231, LEAST_WORDS = 4 };
  module = concatenate(module, text_bytes(""));
  uint32_t *words = (uint32_t *)module.data, *cast = NULL;
  for (size_t i = HEADER_WORDS;
       i + LEAST_WORDS <= module.size / sizeof *words && length_of(&words[i]);
       i += length_of(&words[i])) {
    uint32_t opcode = opcode_of(&words[i]);
    if (cast && (opcode == OP_EXCHANGE || opcode == OP_WEAK_EXCHANGE) && words[i + 3] == cast[2])
      mend_cast(module, cast, &words[i]);
    cast = opcode == OP_BITCAST ? &words[i] : NULL;
  }
  return module;
}

static cl_int set_constant(struct bytes module, uint32_t *constant, size_t size,
                           const void *value) {
  if (opcode_of(constant) != OP_SPEC_CONSTANT) {
    if (!value || size != sizeof(cl_uchar))
      return CL_INVALID_VALUE;
    *constant = length_of(constant) << 16 |
                (*(const cl_uchar *)value ? OP_SPEC_CONSTANT_TRUE : OP_SPEC_CONSTANT_FALSE);
    return CL_SUCCESS;
  }
  const uint32_t *type = find(module, NULL, OP_TYPE_INT, OP_TYPE_FLOAT, 1, constant[1]);
  size_t room = (length_of(constant) - 3) * sizeof *constant;
  if (!value || !type || length_of(type) < 3 || size != type[2] / 8 || size > room)
    return CL_INVALID_VALUE;
  memcpy(memset(&constant[3], 0, room), value, size);
  return CL_SUCCESS;
}

// Several constants may have one id.
static cl_int specialise(struct bytes module, cl_uint id, size_t size, const void *value) {
  cl_int status = CL_INVALID_SPEC_ID;
  for (const uint32_t *decoration = NULL;
       status != CL_INVALID_VALUE &&
       (decoration = find(module, decoration, OP_DECORATE, OP_DECORATE, 3, id));) {
    uint32_t *constant =
        find(module, NULL, OP_SPEC_CONSTANT_TRUE, OP_SPEC_CONSTANT, 2, decoration[1]);
    if (constant)
      status = set_constant(module, constant, size, value);
  }
  return status;
}

cl_int set_specialisation(cl_program program, cl_uint id, size_t size, const void *value) {
  if (!is_a(PROGRAM, program))
    return CL_INVALID_PROGRAM;
  if (!program->spirv.data)
    return CL_INVALID_PROGRAM;
  pthread_mutex_lock(&program->lock);
  // A value that does not fit all of the constants changes none.
  struct bytes draft = {0};
  set_bytes(&draft, program->specialised);
  cl_int status = specialise(draft, id, size, value);
  if (status == CL_SUCCESS)
    set_bytes(&program->specialised, draft);
  set_bytes(&draft, (struct bytes){0});
  pthread_mutex_unlock(&program->lock);
  return status;
}
