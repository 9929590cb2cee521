// pocl's CPU variants, and the choice among them.
#ifndef DEMICL_TARGETS_H
#define DEMICL_TARGETS_H

struct target {
  // The flags are those of targets.txt, with commas between them.
  const char *name, *cpu, *flags;
  // The rank is the number of its kind's row there.
  unsigned vector_bits, rank;
};

// Those that we were built for. The last has no name.
extern const struct target targets[];

// Each gives NULL if there is none.
const struct target *target_named(const char *name);
// The one that pocl has chosen, if it compiles for that CPU.
const struct target *target_for_cpu(const char *cpu);
// Our choice, for a pocl that compiles nothing.
const struct target *best_target(void);

#endif
