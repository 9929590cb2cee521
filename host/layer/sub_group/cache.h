// Files beside pocl's own kernel cache, and off when that is. A failure only costs time.
#ifndef DEMICL_CACHE_H
#define DEMICL_CACHE_H

#include "binaries.h"

typedef uint64_t cache_key;

// Keys start from the lowering in use, so another build of demicl shares no entry.
cache_key new_key(struct bytes content, const char *options);

bool is_cache_on(void);
// No data if there is no entry. An entry may have the size 0.
struct bytes read_cache(cache_key key);
void write_cache(cache_key key, struct bytes content);

#endif
