#include "prefix.h"

#include "config.h"
#include "installation.h"
#include "support/cache.h"

#include <string.h>

static bool link_entries(const char *source, const char *destination,
                         bool (*is_wanted)(const char *name)) {
  struct list names = list_folder(source);
  bool is_done = make_folders(destination);
  for (size_t i = 0; is_done && i < names.count; i++)
    if (is_wanted(names.items[i]))
      is_done = ensure_link(format("%s/%s", destination, names.items[i]),
                            format("%s/%s", source, names.items[i]));
  return is_done;
}

// A pocl outside the system's folders finds its own dependencies beside itself, by $ORIGIN.
static bool is_needed_beside_pocl(const char *name) {
  return strstr(name, "pocl") || (strcmp(POCL_PREFIX, "/usr") != 0 && !ends_with(name, ".a"));
}

static bool is_kernel_library(const char *name) {
  return starts_with(name, "kernel-" POCL_TRIPLE "-");
}

static bool is_other_data(const char *name) { return !is_kernel_library(name); }

static bool link_prefix(struct prefix *prefix, const char *identity) {
  const char *folder = cache_subfolder("pocl", identity);
  if (!folder)
    return false;
  hold_folder(folder);
  const char *libraries = format("%s/" POCL_LIBDIR, folder),
             *data = format("%s/share/pocl", folder);
  prefix->library = format("%s/%s", libraries, base_name(pocl_library()));
  return link_entries(parent_folder(pocl_library()), libraries, is_needed_beside_pocl) &&
         link_entries(prefix->runtime, data, is_kernel_library) &&
         link_entries(parent_folder(pocl_data("")), data, is_other_data);
}

bool prepare_prefix(struct prefix *prefix) {
  uint64_t limit;
  const char *identity = cache_limit(&limit) ? describe_installation() : NULL;
  *prefix = (struct prefix){.library = pocl_library(),
                            .runtime = format("%s/runtime", private_folder()),
                            .kernel_cache = identity ? cache_subfolder("kernels", identity) : NULL};
  if (!prefix->kernel_cache)
    return false;
  hold_folder(prefix->kernel_cache);
  return DEMICL_INSIDE_POCL || link_prefix(prefix, identity);
}
