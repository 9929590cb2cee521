// The user's cache. Anything in it may be missing or damaged, and is then made again.
//
//   vendors-ID/                what a process needs in order to start
//   kernels-ID/GROUP/ENTRY     what is kept of programs: pocl's groups, and ours
#ifndef DEMICL_CACHE_H
#define DEMICL_CACHE_H

#include "files.h"

// The cache's absolute path, made if need be. NULL if it cannot be written.
const char *cache_folder(void);

// The folder KIND-ID of the cache, for the thing that `identity` describes. NULL on failure.
const char *cache_subfolder(const char *kind, const char *identity);
// Keeps such a folder from being trimmed or cleared while this process lives.
void hold_folder(const char *folder);

// No data if the entry is missing or damaged.
struct bytes read_entry(const char *path);
// A failure only costs time later, so none is reported.
void write_entry(const char *path, struct bytes content);

// The limit in bytes, from DEMICL_CACHE_SIZE. Fails if that is no size.
bool cache_limit(uint64_t *limit);
// Bytes on disk.
uint64_t cache_size(const char *cache);
// Counts `bytes` more towards the limit, and if that may be reached, removes what was least
// recently used.
void charge_cache(const char *cache, uint64_t bytes);
// Removes all of ours that is not held.
void clear_cache(const char *cache);

#endif
