// The extensions that demicl adds to pocl. For each, a header gives it to kernels, and a layer of
// the loader makes the device report it.
#ifndef DEMICL_EXTENSIONS_H
#define DEMICL_EXTENSIONS_H

#include <stdbool.h>

struct extensions {
  bool fp16;
  bool sub_groups;
};

#define ALL_EXTENSIONS ((struct extensions){.fp16 = true, .sub_groups = true})

// For prepare_prefix: pocl's headers, with the extensions switched on ahead of them. NULL for none.
const char *extension_headers(struct extensions extensions);

// OPENCL_LAYERS=..., with the user's layers and those of these extensions.
const char *extension_layers(struct extensions extensions);

#endif
