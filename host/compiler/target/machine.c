#include "machine.h"

// As measured on Zen 3 and Golden Cove, to within a factor of two. No Arm core has been measured.
static const struct costs costs = {.simple = 0.35,
                                   .load = 0.5,
                                   .store = 0.8,
                                   .slow = 4,
                                   .shuffle = 0.8,
                                   .call = 15,
                                   .atomic = 10,
                                   .misprediction = 3,
                                   .float_latency = 3.5,
                                   .gather = 1.3,
                                   .scatter = 1.6,
                                   .lane_loop = 2,
                                   .new_line = 8,
                                   .overlapped = 12};

// clang-format off
static const struct machine machines[] = {
    // x86  bits registers table masks  moves  gathers scatters
    {false, 128, 16,       32,   false, false, false,  false,   &costs}, // NEON
    {true,  128, 16,       0,    false, false, false,  false,   &costs}, // SSE
    {true,  256, 16,       32,   false, true,  true,   false,   &costs}, // AVX
    {true,  512, 32,       128,  true,  true,  true,   true,    &costs}, // AVX-512
};
// clang-format on

const struct machine *machine;

void choose_machine(void) {
  for (machine = machines; machine < machines + COUNT(machines); machine++)
    if (machine->is_x86 == starts_with(settings.triple, "x86_64") &&
        machine->vector_bits == settings.vector_bits)
      return;
  die("%s has no vectors of %u bits", settings.triple, settings.vector_bits);
}

bool cpu_has(const char *flag) { return contains(settings.cpu_flags, flag); }

bool can_shuffle_bytes(void) {
  return can_permute() || cpu_has("ssse3") || cpu_has("sse4_1") || cpu_has("avx");
}

bool uses_vbmi(void) { return cpu_has("avx512vbmi") && !settings.is_portable; }

unsigned permutable_bits(unsigned element_bits) {
  bool is_whole = element_bits >= 32   ? can_permute()
                  : element_bits == 16 ? machine->vector_bits == 512
                                       : uses_vbmi();
  return is_whole ? machine->vector_bits : 128;
}

// It takes assembly, on which pocl 6.0 aborts in a kernel that is left to its own loop.
bool uses_vnni(void) {
  return cpu_has("avx512_vnni") && !settings.is_portable && !settings.is_unoptimised;
}

bool can_permute(void) { return cpu_has("avx2") || cpu_has("avx512f") || cpu_has("asimd"); }

bool has_fma(void) {
  return cpu_has("fma") || cpu_has("fma4") || cpu_has("avx512f") || cpu_has("asimd");
}
