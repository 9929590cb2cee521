// Seeded copies and fills of buffers and images, against a model that moves one byte at a time.
#include "harness.h"
#include "random.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Some boxes are large enough to be shared among threads.
enum { SIZE = 1 << 18, TRIALS = 400, PIXEL = 4 };

static uint64_t seed = 1;
static unsigned char host[SIZE], host_model[SIZE];

static size_t below(size_t limit) { return random_below(&seed, limit); }

// From 1 to the limit, and mostly small.
static size_t some(size_t limit) { return 1 + below(1 + (limit - 1) / ((size_t)1 << below(8))); }

static void scramble(unsigned char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    bytes[i] = (unsigned char)random_bits(&seed);
}

struct place {
  unsigned char *model;
  size_t origin[3], row, slice;
};

static unsigned char *byte_at(struct place place, const size_t *box, size_t number) {
  size_t row = number / box[0];
  return place.model + place.origin[0] + number % box[0] +
         (place.origin[1] + row % box[1]) * place.row +
         (place.origin[2] + row / box[1]) * place.slice;
}

static size_t volume(const size_t *box) { return box[0] * box[1] * box[2]; }

static void copy_model(struct place to, struct place from, const size_t *box) {
  for (size_t i = 0; i < volume(box); i++)
    *byte_at(to, box, i) = *byte_at(from, box, i);
}

static bool fits(struct place place, const size_t *box) {
  return byte_at(place, box, volume(box) - 1) < place.model + SIZE;
}

static bool meet(struct place a, struct place b, const size_t *box) {
  bool *is_taken = checked_calloc(SIZE, 1), do_meet = false;
  for (size_t i = 0; i < volume(box); i++)
    is_taken[byte_at(a, box, i) - a.model] = true;
  for (size_t i = 0; i < volume(box); i++)
    do_meet |= is_taken[byte_at(b, box, i) - b.model];
  free(is_taken);
  return do_meet;
}

static struct place place_for(unsigned char *model, const size_t *box) {
  struct place place = {model, {below(40), below(4), below(3)}, box[0] + below(2) * below(50), 0};
  place.slice = place.row * (box[1] + below(2) * below(4));
  return place;
}

static void expect_same(const void *found, const void *wanted, size_t size, int trial) {
  if (memcmp(found, wanted, size) != 0)
    die("trial %d went wrong", trial);
}

static void move_box(const cl_mem *buffers, unsigned char (*models)[SIZE]) {
  size_t box[] = {some(below(4) ? 300 : 100000), some(30), some(8)}, a = below(2), b = below(2);
  struct place from = place_for(models[a], box), to = place_for(models[b], box),
               outside = place_for(host_model, box);
  if (a == b)
    to.row = from.row, to.slice = from.slice;
  size_t kind = below(3);
  if (kind < 2 && !fits(outside, box))
    return;
  cl_int wanted = !fits(from, box) || (kind == 2 && !fits(to, box)) ? CL_INVALID_VALUE
                  : kind == 2 && a == b && meet(from, to, box)      ? CL_MEM_COPY_OVERLAP
                                                                    : CL_SUCCESS;
  if (kind == 0)
    EXPECT(clEnqueueReadBufferRect(cpu.queue, buffers[a], CL_FALSE, from.origin, outside.origin,
                                   box, from.row, from.slice, outside.row, outside.slice, host, 0,
                                   NULL, NULL),
           wanted);
  else if (kind == 1)
    EXPECT(clEnqueueWriteBufferRect(cpu.queue, buffers[a], CL_FALSE, from.origin, outside.origin,
                                    box, from.row, from.slice, outside.row, outside.slice, host, 0,
                                    NULL, NULL),
           wanted);
  else
    EXPECT(clEnqueueCopyBufferRect(cpu.queue, buffers[a], buffers[b], from.origin, to.origin, box,
                                   from.row, from.slice, to.row, to.slice, 0, NULL, NULL),
           wanted);
  if (!wanted)
    copy_model(kind == 0 ? outside : kind == 1 ? from : to, kind == 1 ? outside : from, box);
}

static void fill_some(cl_mem buffer, unsigned char *model) {
  unsigned char pattern[128];
  scramble(pattern, sizeof pattern);
  size_t unit = (size_t)1 << below(8), size = some(SIZE / unit) * unit,
         offset = below((SIZE - size) / unit + 1) * unit;
  CHECK_CL(clEnqueueFillBuffer(cpu.queue, buffer, pattern, unit, offset, size, 0, NULL, NULL));
  for (size_t i = 0; i < size; i++)
    model[offset + i] = pattern[i % unit];
}

// They are the halves of one, so that a stray write shows.
static void buffers(void) {
  static unsigned char models[2][SIZE];
  scramble((unsigned char *)models, sizeof models);
  cl_mem whole = make_buffer(cpu, sizeof models, models), parts[2];
  for (size_t i = 0; i < 2; i++)
    parts[i] = MADE(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                      &(cl_buffer_region){i * SIZE, SIZE}, &made));
  for (int trial = 0; trial < TRIALS; trial++) {
    if (trial % 4)
      move_box(parts, models);
    else
      fill_some(parts[trial / 4 % 2], models[trial / 4 % 2]);
    expect_same(words_of(whole), models, sizeof models, trial);
    expect_same(host, host_model, SIZE, trial);
  }
  for (size_t i = 0; i < 2; i++)
    CHECK_CL(clReleaseMemObject(parts[i]));
  CHECK_CL(clReleaseMemObject(whole));
}

struct image {
  cl_mem handle;
  bool has_row_layers;
  size_t extent[3], size;
  unsigned char *storage;
  struct place place;
};

// It lies in the host's memory, with gaps after its rows and slices.
static struct image new_image(cl_mem_object_type type) {
  bool is_row = type == CL_MEM_OBJECT_IMAGE1D,
       has_slices = type == CL_MEM_OBJECT_IMAGE3D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  struct image image = {.has_row_layers = type == CL_MEM_OBJECT_IMAGE1D_ARRAY,
                        .extent = {some(60), is_row ? 1 : some(20), has_slices ? 1 + some(8) : 1}};
  size_t row = image.place.row = (image.extent[0] + below(3)) * PIXEL;
  image.place.slice = row * (image.extent[1] + (has_slices ? below(3) : 0));
  image.size = image.place.slice * image.extent[2];
  image.storage = checked_calloc(image.size, 1);
  scramble(image.storage, image.size);
  image.place.model = memcpy(checked_calloc(image.size, 1), image.storage, image.size);
  cl_image_desc description = {
      .image_type = type,
      .image_width = image.extent[0],
      .image_height = image.extent[1],
      .image_depth = image.extent[2],
      .image_array_size = image.extent[image.has_row_layers ? 1 : 2],
      .image_row_pitch = row,
      .image_slice_pitch = has_slices ? image.place.slice : 0,
  };
  image.handle = MADE(clCreateImage(cpu.context, CL_MEM_USE_HOST_PTR,
                                    &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT8}, &description,
                                    image.storage, &made));
  return image;
}

static void choose_origin(struct image *image, const size_t *region, size_t *origin) {
  for (size_t i = 0; i < 3; i++) {
    origin[i] = below(image->extent[i] - region[i] + 1);
    image->place.origin[i] = origin[i] * (i ? 1 : PIXEL);
  }
}

static void move_pixels(struct image *image, struct image *other, cl_mem over_host) {
  size_t region[3], origin[3], other_origin[3], kind = below(6);
  for (size_t i = 0; i < 3; i++)
    region[i] = 1 + below(kind == 2 && other->extent[i] < image->extent[i] ? other->extent[i]
                                                                           : image->extent[i]);
  choose_origin(image, region, origin);
  size_t box[] = {region[0] * PIXEL, region[1], region[2]}, offset = below(100);
  struct place padded = place_for(host_model, box),
               packed = {host_model + offset, {0}, box[0], box[0] * box[1]};
  memset(padded.origin, 0, sizeof padded.origin);
  size_t slice = image->has_row_layers ? padded.row : image->extent[2] > 1 ? padded.slice : 0;
  cl_uint colour[] = {below(256), below(256), below(256), below(256)};
  cl_mem handle = image->handle;
  switch (kind) {
  case 0:
    CHECK_CL(clEnqueueReadImage(cpu.queue, handle, CL_FALSE, origin, region, padded.row, slice,
                                host, 0, NULL, NULL));
    copy_model(padded, image->place, box);
    break;
  case 1:
    CHECK_CL(clEnqueueWriteImage(cpu.queue, handle, CL_FALSE, origin, region, padded.row, slice,
                                 host, 0, NULL, NULL));
    copy_model(image->place, padded, box);
    break;
  case 2:
    choose_origin(other, region, other_origin);
    CHECK_CL(clEnqueueCopyImage(cpu.queue, other->handle, handle, other_origin, origin, region, 0,
                                NULL, NULL));
    copy_model(image->place, other->place, box);
    break;
  case 3:
    CHECK_CL(clEnqueueCopyImageToBuffer(cpu.queue, handle, over_host, origin, region, offset, 0,
                                        NULL, NULL));
    copy_model(packed, image->place, box);
    break;
  case 4:
    CHECK_CL(clEnqueueCopyBufferToImage(cpu.queue, over_host, handle, offset, origin, region, 0,
                                        NULL, NULL));
    copy_model(image->place, packed, box);
    break;
  default:
    CHECK_CL(clEnqueueFillImage(cpu.queue, handle, colour, origin, region, 0, NULL, NULL));
    for (size_t i = 0; i < volume(box); i++)
      *byte_at(image->place, box, i) = (unsigned char)colour[i % PIXEL];
  }
}

static void images(void) {
  static const cl_mem_object_type types[] = {CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_ARRAY,
                                             CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY,
                                             CL_MEM_OBJECT_IMAGE3D};
  scramble(host, SIZE);
  memcpy(host_model, host, SIZE);
  cl_mem over_host = MADE(clCreateBuffer(cpu.context, CL_MEM_USE_HOST_PTR, SIZE, host, &made));
  for (int trial = 0; trial < 5 * TRIALS; trial++) {
    struct image pair[] = {new_image(types[trial % 5]), new_image(types[trial / 5 % 5])};
    move_pixels(&pair[0], &pair[1], over_host);
    CHECK_CL(clFinish(cpu.queue));
    expect_same(host, host_model, SIZE, trial);
    for (size_t i = 0; i < 2; i++) {
      expect_same(pair[i].storage, pair[i].place.model, pair[i].size, trial);
      CHECK_CL(clReleaseMemObject(pair[i].handle));
      free(pair[i].storage);
      free(pair[i].place.model);
    }
  }
  CHECK_CL(clReleaseMemObject(over_host));
}

static void mappings(void) {
  cl_mem buffer = zeroed_words(8);
  cl_uint *words = MADE(
      clEnqueueMapBuffer(cpu.queue, buffer, CL_TRUE, CL_MAP_WRITE, 8, 4, 0, NULL, NULL, &made));
  *words = 6;
  EXPECT(clEnqueueUnmapMemObject(cpu.queue, buffer, words + 1, 0, NULL, NULL), CL_INVALID_VALUE);
  // A call that fails leaves the mapping.
  EXPECT(clEnqueueUnmapMemObject(cpu.queue, buffer, words, 1, NULL, NULL),
         CL_INVALID_EVENT_WAIT_LIST);
  CHECK_CL(clEnqueueUnmapMemObject(cpu.queue, buffer, words, 0, NULL, NULL));
  EXPECT(clEnqueueUnmapMemObject(cpu.queue, buffer, words, 0, NULL, NULL), CL_INVALID_VALUE);
  EXPECT(words_of(buffer)[2], 6);
}

static size_t allocated_bytes(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }

// Released storage is used again, but never by two buffers, and is soon given back.
static void turnover(void) {
  enum { LIVE = 6, ROUNDS = 120, LEAST_WORDS = 1 << 14, SLACK = 1 << 20 };
  cl_mem live[LIVE] = {0};
  size_t words[LIVE] = {0};
  cl_uint marks[LIVE] = {0};
  EXPECT(words_of(zeroed_words(1))[0], 0);
  size_t before = allocated_bytes();
  for (cl_uint round = 0; round < ROUNDS + LIVE; round++) {
    size_t i = round < ROUNDS ? random_below(&seed, LIVE) : round - ROUNDS;
    for (size_t at = 0; live[i] && at < words[i]; at += words[i] - 1) {
      cl_uint found;
      CHECK_CL(clEnqueueReadBuffer(cpu.queue, live[i], CL_TRUE, 4 * at, 4, &found, 0, NULL, NULL));
      EXPECT(found, marks[i]);
    }
    if (live[i])
      CHECK_CL(clReleaseMemObject(live[i]));
    if (round >= ROUNDS)
      continue;
    words[i] = (LEAST_WORDS + random_below(&seed, 4000)) << random_below(&seed, 8);
    marks[i] = round;
    live[i] = MADE(clCreateBuffer(cpu.context, 0, 4 * words[i], NULL, &made));
    CHECK_CL(clEnqueueFillBuffer(cpu.queue, live[i], &round, 4, 0, 4 * words[i], 0, NULL, NULL));
  }
  CHECK_CL(clFinish(cpu.queue));
  alarm(600);
  while (allocated_bytes() > before + SLACK)
    pause_briefly();
}

const struct test_case cases[] = {{"buffers", buffers, false},
                                  {"images", images, false},
                                  {"mappings", mappings, false},
                                  {"turnover", turnover, false},
                                  {0}};
