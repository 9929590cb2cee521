// What the passes know of the CPU.
#ifndef DEMICL_TARGET_MACHINE_H
#define DEMICL_TARGET_MACHINE_H

#include "ir/ir.h"

// In cycles.
struct costs {
  double simple, load, store, slow, shuffle, call, atomic, misprediction, float_latency;
  // For each lane.
  double gather, scatter, lane_loop;
  // Of a cache line that is not in the first level.
  double new_line;
  // Of the work that the CPU has in flight.
  double overlapped;
};

struct machine {
  bool is_x86;
  unsigned vector_bits;
  // The vector registers that a kernel is planned for.
  unsigned registers;
  // The words of a table that a few permutations read faster than a gather does.
  unsigned table_words;
  // With these, elements of any size are loaded and stored under a mask at little cost.
  bool has_mask_registers;
  // For elements of 32 and 64 bits.
  bool has_masked_moves, gathers, scatters;
  const struct costs *costs;
};

// The one that the settings describe.
extern const struct machine *machine;
void choose_machine(void);

// As in /proc/cpuinfo.
bool cpu_has(const char *flag);
// Whether it has an instruction that chooses words by indices in a register.
bool can_permute(void);
// The same for the bytes of 128 bits.
bool can_shuffle_bytes(void);
// How many bits of such elements an x86 can put in any order at little cost.
unsigned permutable_bits(unsigned element_bits);
bool uses_vnni(void);
bool uses_vbmi(void);
bool has_fma(void);

// features.c: of the longest pshufb or tbl.
unsigned byte_lookup_bits(void);
// Gives a function, which will hold the kernel's code, the features that suit it.
void tune_features(LLVMValueRef function, LLVMValueRef kernel);

#endif
