#include "sources.h"

#include "build/front_end.h"
#include "build/steps.h"
#include "support/hash.h"

#include <string.h>

#define SOURCE_NAME "demicl-program.cl"

// Of two with one name, the first counts.
static bool write_headers(const char *folder, struct headers headers) {
  struct list written = {0};
  for (cl_uint i = 0; i < headers.count; i++) {
    const char *name = headers.names[i];
    if (!contains(written, name) &&
        !ensure_file(format("%s/%s", folder, name), headers.programs[i]->source))
      return false;
    APPEND(&written, name);
  }
  return true;
}

// So deep within `folder` that no header's name can lead out of it.
static const char *nested_folder(const char *folder, struct headers headers) {
  size_t depth = 0;
  for (cl_uint i = 0; i < headers.count; i++) {
    struct list steps = split(headers.names[i], "/");
    for (size_t j = 0, climbed = 0; j < steps.count; j++)
      if (strcmp(steps.items[j], "..") == 0 && ++climbed > depth)
        folder = format("%s/demicl-%zu", folder, ++depth);
  }
  return folder;
}

// The folder is named after its content, so the IR, which may hold the name, is the same each time.
static const char *write_files(struct bytes source, struct headers headers) {
  struct list parts = {0};
  APPEND(&parts, digest(source));
  for (cl_uint i = 0; i < headers.count; i++)
    APPEND(&parts, headers.names[i], digest(headers.programs[i]->source));
  const char *folder = format("%s/%s", program_cache(), digest(text_bytes(join(parts, "\n"))));
  touch(folder);
  folder = nested_folder(folder, headers);
  return ensure_file(format("%s/" SOURCE_NAME, folder), source) && write_headers(folder, headers)
             ? folder
             : NULL;
}

struct bytes compile_with_headers(struct bytes source, struct headers headers,
                                  struct options options, struct list *log) {
  struct list clang = {0};
  const char *path = "-";
  // A debugger, or a report, needs a file to show.
  if (headers.count || pocl.checks || options.flags & DEBUG_INFO) {
    const char *folder = write_files(source, headers);
    if (!folder) {
      APPEND(log, format("demicl: %s\n", last_error()));
      return (struct bytes){0};
    }
    path = format("%s/" SOURCE_NAME, folder);
    APPEND(&clang, format("-I%s", folder));
  }
  APPEND(&clang, "-I.");
  append_all(&clang, options.clang.items);
  options.clang = clang;
  return compile_source(pocl.target, (struct source){path, source, options}, log);
}
