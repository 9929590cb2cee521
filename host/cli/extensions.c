#include "extensions.h"

#include "config.h"
#include "prefix.h"
#include "system.h"

#include <errno.h>
#include <string.h>

#define POCL_HEADERS POCL_DATA_DIR "/include"
// What pocl includes before anything else.
#define FIRST_HEADER "pocl_types.h"

static void fill_overlay(const char *folder, const void *first_header) {
  const char *include = format("%s/include", folder);
  if (!make_folders(include))
    fail("cannot make %s: %s", include, strerror(errno));
  write_file(format("%s/" FIRST_HEADER, include), first_header, strlen(first_header));
  struct list names = list_folder(POCL_HEADERS);
  for (size_t i = 0; i < names.count; i++)
    if (strcmp(names.items[i], FIRST_HEADER) != 0)
      make_link(format(POCL_HEADERS "/%s", names.items[i]),
                format("%s/%s", include, names.items[i]));
}

// The names of their folders among our files.
static struct list folders_of(struct extensions extensions) {
  struct list folders = {0};
  if (extensions.fp16)
    APPEND(&folders, "fp16");
  if (extensions.sub_groups)
    APPEND(&folders, "sub-group");
  return folders;
}

const char *extension_headers(struct extensions extensions) {
  struct list folders = folders_of(extensions), parts = {0};
  if (!folders.count)
    return NULL;
  for (size_t i = 0; i < folders.count; i++)
    APPEND(&parts, read_private_file(format("%s/extension.h", folders.items[i])));
  APPEND(&parts, "#include \"" POCL_HEADERS "/" FIRST_HEADER "\"\n");
  const char *first_header = join(parts, "");
  const char *identity =
      digest(format("%s%s", first_header, join(list_folder(POCL_HEADERS), "\n")));
  return cached_folder(format("headers-%s", identity), fill_overlay, first_header);
}

static const char *layer_name(const char *folder) {
  return format("libdemicl-%s-layer.so", folder);
}

static bool is_our_layer(const char *path) {
  struct list folders = folders_of(ALL_EXTENSIONS);
  for (size_t i = 0; i < folders.count; i++)
    if (strcmp(base_name(path), layer_name(folders.items[i])) == 0)
      return true;
  return false;
}

// The first in the list is the nearest to pocl, so the user's layers see the device with ours.
const char *extension_layers(struct extensions extensions) {
  struct list folders = folders_of(extensions), layers = {0};
  if (folders.count && strchr(private_folder(), ':'))
    fail("OPENCL_LAYERS cannot hold %s. Move demicl to a path without a colon, or use --no-fp16 "
         "and --no-sub-groups.",
         private_folder());
  for (size_t i = 0; i < folders.count; i++)
    APPEND(&layers,
           format("%s/%s/%s", private_folder(), folders.items[i], layer_name(folders.items[i])));
  const char *inherited = variable("OPENCL_LAYERS");
  struct list listed = split(inherited ? inherited : "", ":");
  for (size_t i = 0; i < listed.count; i++)
    if (!is_our_layer(listed.items[i]))
      APPEND(&layers, listed.items[i]);
  return format("OPENCL_LAYERS=%s", join(layers, ":"));
}
