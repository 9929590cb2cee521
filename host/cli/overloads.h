// The translator to SPIR-V takes any call with a builtin's name for that builtin, also where the
// module defines the function.
#ifndef DEMICL_CLI_OVERLOADS_H
#define DEMICL_CLI_OVERLOADS_H

#include "support/text.h"

// Gives such functions other names, in a listing of IR.
struct bytes rename_overloads(struct bytes listing);

#endif
