// What the compiler knows of an image and its sampler. Each function of this folder takes it as
// one word, and host/compiler/transform/images.c makes a copy of the function for each such word.
#ifndef DEMICL_IMAGE_FACTS_H
#define DEMICL_IMAGE_FACTS_H

// A 1D buffer is a 1D image here, and a depth image is told by its channel order.
enum image_kind { IMAGE_1D, IMAGE_1D_ARRAY, IMAGE_2D, IMAGE_2D_ARRAY, IMAGE_3D };

// Where each byte starts. The order and the type are the low bytes of their CLK_ names. Those and
// the sampler are 0 if they must be read as the kernel runs.
enum { KIND_FACT = 0, ORDER_FACT = 8, TYPE_FACT = 16, SAMPLER_FACT = 24, FACT_MASK = 0xff };
// A known sampler has this beside its CLK_ bits, which may all be 0.
enum { KNOWN_SAMPLER = 0x80 };

#endif
