// The private pocl: a folder of links to the stock one, with our small runtime in place of each of
// its kernel libraries. libpocl looks for those beside the path by which it was loaded.
// A pocl that we are built into needs no links, since it can be told where the runtime is.
#ifndef DEMICL_PREFIX_H
#define DEMICL_PREFIX_H

#include <stdbool.h>

struct prefix {
  const char *library;      // the libpocl to load
  const char *runtime;      // the folder of our kernel libraries
  const char *kernel_cache; // shared with no other pocl and no other build of demicl
};

// Makes or mends the prefix in the cache, and holds it for as long as the process lives.
bool prepare_prefix(struct prefix *prefix);

#endif
