// The operations that reduce and scan TYPE.

#if TYPE_IS_INTEGER
// Unsigned, so that overflow wraps.
HELPER TYPE add(TYPE a, TYPE b) { return (TYPE)((ulong)a + (ulong)b); }
HELPER TYPE mul(TYPE a, TYPE b) { return (TYPE)((ulong)a * (ulong)b); }
HELPER TYPE min(TYPE a, TYPE b) { return b < a ? b : a; }
HELPER TYPE max(TYPE a, TYPE b) { return b > a ? b : a; }
HELPER TYPE and (TYPE a, TYPE b) { return a & b; }
HELPER TYPE or (TYPE a, TYPE b) { return a | b; }
HELPER TYPE xor (TYPE a, TYPE b) { return a ^ b; }
#else
HELPER TYPE add(TYPE a, TYPE b) { return a + b; }
HELPER TYPE mul(TYPE a, TYPE b) { return a * b; }
// A NaN loses, as in fmin and fmax.
HELPER TYPE min(TYPE a, TYPE b) { return ((b < a) | (a != a)) ? b : a; }
HELPER TYPE max(TYPE a, TYPE b) { return ((b > a) | (a != a)) ? b : a; }
#endif

#define OPERATION add
#define IS_CORE
#define IDENTITY 0
#include "sub_group/scan.inc"

#define OPERATION min
#define IS_CORE
#define IDENTITY TYPE_MAX
#include "sub_group/scan.inc"

#define OPERATION max
#define IS_CORE
#define IDENTITY TYPE_MIN
#include "sub_group/scan.inc"

#define OPERATION mul
#define IDENTITY 1
#include "sub_group/scan.inc"

#if TYPE_IS_INTEGER
#define OPERATION and
#define IDENTITY ~0
#include "sub_group/scan.inc"

#define OPERATION or
#define IDENTITY 0
#include "sub_group/scan.inc"

#define OPERATION xor
#define IDENTITY 0
#include "sub_group/scan.inc"
#endif
