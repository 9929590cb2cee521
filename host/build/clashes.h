// Room in Clang's header of builtins for a program's own declarations.
#ifndef DEMICL_CLASHES_H
#define DEMICL_CLASHES_H

#include "support/text.h"

// The header without the declarations that Clang's messages say a program has clashed with. No data
// if there are none. `name` is the header's in those messages.
struct bytes without_clashes(struct bytes header, const char *name, const char *messages);

#endif
