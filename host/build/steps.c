#include "steps.h"

#include "pocl/instance.h"
#include "support/cache.h"
#include "support/hash.h"

#include <stdlib.h>
#include <string.h>

const char *program_cache(void) { return format("%s/demicl", pocl.kernel_cache); }

const char *step_path(struct list key) {
  const char *choice = getenv("POCL_KERNEL_CACHE");
  return !choice || *choice == '1'
             ? format("%s/%s", program_cache(), digest(text_bytes(join(key, "\n"))))
             : NULL;
}

// A NUL and the messages follow the result.
struct bytes recall_step(const char *path, struct list *log) {
  struct bytes entry = path ? read_entry(path) : (struct bytes){0};
  const char *end = entry.size ? memrchr(entry.data, '\0', entry.size) : NULL;
  if (!end)
    return (struct bytes){0};
  size_t size = (size_t)(end - entry.data);
  APPEND(log, format("%.*s", (int)(entry.size - size - 1), end + 1));
  return (struct bytes){entry.data, size};
}

void remember_step(const char *path, struct bytes result, struct list messages) {
  enum { BLOCK = 4096 };
  if (!path || !result.data)
    return;
  struct bytes entry =
      concatenate(result, concatenate((struct bytes){"", 1}, text_bytes(join(messages, ""))));
  write_entry(path, entry);
  charge_cache(parent_folder(pocl.kernel_cache), entry.size + BLOCK);
}
