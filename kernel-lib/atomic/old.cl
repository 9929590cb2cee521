// The atomics of OpenCL 1.x, under both prefixes. They order all memory, since programs build locks
// on them. A SPIR-V translator may use either prefix for either size.
#include "types.h"

#define INTEGER_BODY "atomic/old_prefixes.inc"
#include "each_integer.h"

BUILTIN float atomic_xchg(volatile private float *p, float x) {
  return as_float(atomic_xchg((volatile private uint *)p, as_uint(x)));
}

BUILTIN double atom_xchg(volatile private double *p, double x) {
  return as_double(atom_xchg((volatile private ulong *)p, as_ulong(x)));
}
