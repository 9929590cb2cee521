// What the program `lower` and its callers agree on. It is run as `lower INPUT OUTPUT` on
// bitcode that has not been linked with pocl's library, and says on standard error why it fails.
#ifndef DEMICL_LOWERING_H
#define DEMICL_LOWERING_H

// Its exit status for a program that makes no use of sub-groups. It then writes nothing.
enum { NOTHING_TO_LOWER = 3 };

// The sizes are the powers of two between the least and the most.
enum { LEAST_LANES = 4, DEFAULT_LANES = 8, MOST_LANES = 32 };

// A kernel that requires a size leaves a symbol: this, its name, '=', the size and ';'. Binaries
// that applications have saved hold it, so it must keep this form.
#define REQUIRED_SIZE_MARK "demicl.lanes:"

#endif
