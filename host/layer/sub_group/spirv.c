// The numbers are from the SPIR-V specification, section 3.
#include "spirv.h"

#include <byteswap.h>
#include <string.h>

enum { MAGIC = 0x07230203, HEADER_WORDS = 5 };
enum { OP_CAPABILITY = 17, OP_CONSTANT = 43, OP_DECORATE = 71, OP_CONTROL_BARRIER = 224 };
enum { DECORATION_BUILT_IN = 11, SCOPE_SUBGROUP = 3 };

static uint32_t word(struct bytes module, size_t index) {
  uint32_t magic = 0, value = 0;
  if (index < module.size / sizeof value) {
    memcpy(&magic, module.data, sizeof magic);
    memcpy(&value, module.data + index * sizeof value, sizeof value);
  }
  return magic == MAGIC ? value : bswap_32(value);
}

// 0 at the end, and for an instruction that is damaged.
static size_t length_at(struct bytes module, size_t index) { return word(module, index) >> 16; }

static uint32_t opcode_at(struct bytes module, size_t index) {
  return word(module, index) & 0xffff;
}

// Groups, SubgroupDispatch, the GroupNonUniform ones, and Intel's shuffles and blocks.
static bool is_sub_group_capability(uint32_t capability) {
  return capability == 18 || capability == 58 || (capability >= 61 && capability <= 68) ||
         capability == 4423 || (capability >= 5568 && capability <= 5570) || capability == 6026;
}

// SubgroupSize to SubgroupLocalInvocationId.
static bool is_sub_group_variable(uint32_t built_in) { return built_in >= 36 && built_in <= 41; }

static bool may_be_sub_group_scope(struct bytes module, uint32_t id) {
  for (size_t i = HEADER_WORDS; length_at(module, i); i += length_at(module, i))
    if (opcode_at(module, i) == OP_CONSTANT && word(module, i + 2) == id)
      return word(module, i + 3) == SCOPE_SUBGROUP;
  return true;
}

bool spirv_may_use_sub_groups(struct bytes module) {
  for (size_t i = HEADER_WORDS; length_at(module, i); i += length_at(module, i)) {
    uint32_t opcode = opcode_at(module, i), first = word(module, i + 1);
    if ((opcode == OP_CAPABILITY && is_sub_group_capability(first)) ||
        (opcode == OP_DECORATE && word(module, i + 2) == DECORATION_BUILT_IN &&
         is_sub_group_variable(word(module, i + 3))) ||
        (opcode == OP_CONTROL_BARRIER && may_be_sub_group_scope(module, first)))
      return true;
  }
  // A function that the translator does not know stays a call by name.
  return holds(module, "sub_group");
}
