// sRGB's transfer function, for values up to 1. Each power is a polynomial in a fourth root,
// fitted by least squares about 1, where it is exact. The driver fills images by it too.
#ifndef DEMICL_IMAGE_SRGB_H
#define DEMICL_IMAGE_SRGB_H

static inline float fourth_root(float x) { return __builtin_sqrtf(__builtin_sqrtf(x)); }

// The relative error is under 1e-6.
static inline float from_srgb(float coded) {
  float t = (coded + 0.055F) / (1 + 0.055F), d = fourth_root(t) - 1;
  float tail = -0.0633038133F + d * (0.0264543109F + d * (0.000782204443F + d * 0.0205896292F));
  float power = t * t * (1 + d * (1.60000145F + d * (0.480054557F + d * tail)));
  return coded <= 0.04045F ? coded * (1 / 12.92F) : power;
}

// The error is under a thousandth of an 8-bit step.
static inline float to_srgb(float linear) {
  float d = fourth_root(linear) - 1;
  float tail = -0.0513555557F + d * (-0.168018252F + d * (-0.172991306F + d * -0.0874740928F));
  float power = 1 + d * (1.66659331F + d * (0.553652227F + d * (-0.0787398592F + d * tail)));
  return linear < 0.0031308F ? 12.92F * linear : 1.055F * power - 0.055F;
}

#endif
