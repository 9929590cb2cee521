#include "targets.h"

#include "config.h"
#include "support/text.h"

#include <string.h>
#ifdef __x86_64__
#include <sys/platform/x86.h>
#endif

const struct target targets[] = {POCL_TARGETS, {0}};

const struct target *target_named(const char *name) {
  for (const struct target *each = targets; name && each->name; each++)
    if (strcmp(each->name, name) == 0)
      return each;
  return NULL;
}

static const struct target *asked_target(void) {
  return target_named(variable("POCL_KERNELLIB_NAME"));
}

// Two variants can be for one CPU. pocl then takes the one that it was told to, or the later.
// A pocl that is not for distribution falls back on the variant that it was built with.
const struct target *target_for_cpu(const char *cpu) {
  const struct target *asked = asked_target(), *found = NULL;
  // Debian's 3.1 generates the code of its variant for x86-64 as if for this one.
  cpu = strcmp(cpu, "athlon64") == 0 ? "x86-64" : cpu;
  for (const struct target *each = targets; each->name; each++)
    if (strcmp(each->cpu, cpu) == 0 && (!found || found != asked))
      found = each;
  return found || POCL_IS_FOR_DISTRIBUTION ? found : targets;
}

// Unlike /proc/cpuinfo, the C library is right under Valgrind and in an emulator.
static bool has_flag(const char *flag) {
#ifdef __x86_64__
  static const struct {
    const char *flag;
    unsigned feature;
  } features[] = {{"sse2", x86_cpu_SSE2}, {"ssse3", x86_cpu_SSSE3}, {"sse4_1", x86_cpu_SSE4_1},
                  {"avx", x86_cpu_AVX},   {"f16c", x86_cpu_F16C},   {"xop", x86_cpu_XOP},
                  {"fma4", x86_cpu_FMA4}, {"avx2", x86_cpu_AVX2},   {"fma", x86_cpu_FMA},
                  {"bmi1", x86_cpu_BMI1}, {"bmi2", x86_cpu_BMI2},   {"avx512f", x86_cpu_AVX512BW}};
  // The variant avx512 is for Skylake, which has more than the foundation.
  for (size_t i = 0; i < COUNT(features); i++)
    if (strcmp(features[i].flag, flag) == 0)
      return x86_cpu_active(features[i].feature);
#endif
  return strcmp(flag, "asimd") == 0;
}

static bool can_run(const struct target *target) {
  struct list flags = split(target->flags, ",");
  for (size_t i = 0; i < flags.count; i++)
    if (!has_flag(flags.items[i]))
      return false;
  return true;
}

const struct target *best_target(void) {
  const struct target *best = NULL;
  for (const struct target *each = targets; each->name; each++)
    if (can_run(each) && (!best || each->rank >= best->rank))
      best = each;
  return asked_target() ? asked_target() : best;
}
