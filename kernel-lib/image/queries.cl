// get_image_*.
#include "image/image.h"

// Most need none of the facts.
#pragma clang diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

BY_FACTS int demicl_image_get_image_width(uint facts, image_t image) { return image->width; }

BY_FACTS int demicl_image_get_image_height(uint facts, image_t image) { return image->height; }

BY_FACTS int demicl_image_get_image_depth(uint facts, image_t image) { return image->depth; }

BY_FACTS size_t demicl_image_get_image_array_size(uint facts, image_t image) {
  return (size_t)image->layers;
}

BY_FACTS int2 demicl_image_get_image_dim(uint facts, image_t image) {
  return (int2)(image->width, image->height);
}

BY_FACTS int4 demicl_image_get_image_dim_3d(uint facts, image_t image) {
  return (int4)(image->width, image->height, image->depth, 0);
}

// NOLINTEND(misc-unused-parameters)

BY_FACTS int demicl_image_get_image_channel_order(uint facts, image_t image) {
  return order_of(facts, image);
}

BY_FACTS int demicl_image_get_image_channel_data_type(uint facts, image_t image) {
  return type_of(facts, image);
}
