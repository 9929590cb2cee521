// Images as the specification describes them, in doubles.
#ifndef DEMICL_TEST_IMAGES_MODEL_H
#define DEMICL_TEST_IMAGES_MODEL_H

#include "opencl.h"

struct image {
  cl_image_format format;
  // The last is that of an array's layers too. One that the type lacks is 1.
  int size[3];
  int axes;
  bool is_array;
  const unsigned char *bytes;
};

struct sampler {
  cl_bool is_normalised;
  cl_addressing_mode addressing;
  cl_filter_mode filter;
};

size_t pixel_bytes(cl_image_format format);
bool is_integer(cl_image_format format);
bool is_signed(cl_image_format format);
bool is_srgb(cl_image_format format);

// A NULL pixel is the border.
void decode(cl_image_format format, const unsigned char *pixel, double colour[4]);
// Whether writing the colour may give that pixel.
bool encodes(cl_image_format format, const double colour[4], const unsigned char *pixel);
// The layer of an array follows its other coordinates.
void sample(const struct image *image, struct sampler sampler, const float *at, double colour[4]);

#endif
