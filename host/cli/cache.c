// demicl cache: shows the cache, or empties it.
#include "support/cache.h"
#include "commands.h"

#include <stdio.h>
#include <stdlib.h>

int cache_command(int argc, char **argv) {
  static const struct option options[] = {
      {"clear", no_argument, NULL, 'c'}, {"help", no_argument, NULL, 'h'}, {0}};
  bool clears = false;
  while (next_option(argc, argv, ":h", options) != -1)
    clears = true;
  refuse_arguments(argc, argv);
  uint64_t limit = 0;
  const char *cache = cache_folder();
  require(cache && cache_limit(&limit));
  if (clears)
    clear_cache(cache);
  printf("folder: %s\nsize:   %.2f MiB\nlimit:  %.1f MiB\n", cache,
         (double)cache_size(cache) / (1 << 20), (double)limit / (1 << 20));
  return EXIT_SUCCESS;
}
