// The private pocl: a folder of links to the stock one, with our kernel libraries in place of its
// own. libpocl looks for those beside the path by which it was loaded.
#ifndef DEMICL_PREFIX_H
#define DEMICL_PREFIX_H

struct prefix {
  const char *library;      // the libpocl to load
  const char *headers;      // what that pocl includes ahead of a kernel
  const char *kernel_cache; // shared with no other pocl and no other build of our library
};

// Makes the prefix unless it exists. If pocl has changed since we were built, relinks its kernel
// libraries into the cache, or exits if our bitcode no longer suits it.
// `overlay` is NULL, or a folder whose entries replace those of pocl's share/pocl.
struct prefix prepare_prefix(const char *overlay);

// Our files: lib/demicl beside the command's own folder.
const char *private_folder(void);
const char *read_private_file(const char *name);

// The user's cache for demicl, made if need be.
const char *cache_folder(void);

// Returns the folder `name` in the cache, once `fill` has filled it. It appears whole or not at
// all, so a kill or a second run at the same time does no harm.
const char *cached_folder(const char *name, void (*fill)(const char *folder, const void *data),
                          const void *data);

#endif
