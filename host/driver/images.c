// Making images, and what they say of themselves.
#include "contexts.h"
#include "formats.h"
#include "hooks.h"
#include "memory_objects.h"
#include "reply.h"

#include <pthread.h>
#include <string.h>

static bool has_rows(cl_mem_object_type type) { return type < CL_MEM_OBJECT_IMAGE1D; }

static bool has_layers(cl_mem_object_type type) {
  return type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

static bool has_slices(cl_mem_object_type type) {
  return has_layers(type) || type == CL_MEM_OBJECT_IMAGE3D;
}

void extent_of(const struct memory *image, size_t *extent) {
  const struct image_view *view = &image->view;
  extent[0] = (size_t)view->width;
  extent[1] = has_rows(image->type) ? (size_t)view->height : 1;
  extent[2] = (size_t)(has_layers(image->type)   ? view->layers
                       : has_slices(image->type) ? view->depth
                                                 : 1);
}

static bool fits(size_t size, cl_device_info limit) {
  size_t most = 0;
  pocl.api.clGetDeviceInfo(pocl.device, limit, sizeof most, &most, NULL);
  return size && size <= most && size <= INT32_MAX;
}

static bool take_extent(struct image_view *view, const cl_image_desc *wanted) {
  cl_mem_object_type type = wanted->image_type;
  bool is_3d = type == CL_MEM_OBJECT_IMAGE3D;
  view->width = (int32_t)wanted->image_width;
  view->height = has_rows(type) ? (int32_t)wanted->image_height : 0;
  view->depth = is_3d ? (int32_t)wanted->image_depth : 0;
  view->layers = has_layers(type) ? (int32_t)wanted->image_array_size : 0;
  return fits(wanted->image_width, type == CL_MEM_OBJECT_IMAGE1D_BUFFER
                                       ? CL_DEVICE_IMAGE_MAX_BUFFER_SIZE
                                   : is_3d ? CL_DEVICE_IMAGE3D_MAX_WIDTH
                                           : CL_DEVICE_IMAGE2D_MAX_WIDTH) &&
         (!has_rows(type) || fits(wanted->image_height, is_3d ? CL_DEVICE_IMAGE3D_MAX_HEIGHT
                                                              : CL_DEVICE_IMAGE2D_MAX_HEIGHT)) &&
         (!is_3d || fits(wanted->image_depth, CL_DEVICE_IMAGE3D_MAX_DEPTH)) &&
         (!has_layers(type) || fits(wanted->image_array_size, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE));
}

struct pitches {
  size_t row, slice;
};

// Those of the application's own copy. Fails if they are too small.
static bool take_pitches(const struct memory *image, const cl_image_desc *wanted,
                         struct pitches *pitches) {
  size_t extent[DIMENSIONS], pixel = pixel_bytes(&image->view);
  extent_of(image, extent);
  pitches->row = wanted->image_row_pitch ? wanted->image_row_pitch : extent[0] * pixel;
  pitches->slice = wanted->image_slice_pitch && has_slices(image->type) ? wanted->image_slice_pitch
                                                                        : pitches->row * extent[1];
  return pitches->row >= extent[0] * pixel && pitches->row % pixel == 0 &&
         pitches->slice / extent[1] >= pitches->row;
}

static cl_int lay_out(struct memory *image, struct pitches pitches) {
  size_t extent[DIMENSIONS];
  extent_of(image, extent);
  if ((has_rows(image->type) && pitches.row > INT32_MAX) ||
      (extent[2] > 1 && pitches.slice > INT32_MAX) ||
      __builtin_mul_overflow(pitches.slice, extent[2], &image->size) ||
      image->size > device_limits.allocation_bytes)
    return CL_INVALID_IMAGE_SIZE;
  image->view.row_pitch = (int32_t)(uint32_t)pitches.row;
  image->view.slice_pitch = has_slices(image->type) ? (int32_t)pitches.slice : 0;
  return image->parent && image->size > image->parent->size ? CL_INVALID_IMAGE_SIZE : CL_SUCCESS;
}

static cl_int take_parent(struct memory *image, const cl_image_desc *wanted) {
  if (!wanted->buffer)
    return image->type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? CL_INVALID_IMAGE_DESCRIPTOR : CL_SUCCESS;
  const struct memory *parent = image->parent = find_memory(wanted->buffer);
  if (!parent || parent->context != image->context ||
      (image->type != CL_MEM_OBJECT_IMAGE1D_BUFFER && image->type != CL_MEM_OBJECT_IMAGE2D) ||
      (parent->type != CL_MEM_OBJECT_BUFFER && parent->type != CL_MEM_OBJECT_IMAGE2D))
    return CL_INVALID_IMAGE_DESCRIPTOR;
  return inherit_flags(&image->flags, parent->flags) ? CL_SUCCESS : CL_INVALID_VALUE;
}

// An image over another has its pixels, and may only tell whether they are sRGB or depths.
static bool can_view(const struct image_view *view, const struct image_view *parent) {
  return view->width == parent->width && view->height == parent->height &&
         view->type == parent->type && strcmp(channels_of(view), channels_of(parent)) == 0;
}

static cl_int describe_image(struct memory *image, const cl_image_format *format,
                             const cl_image_desc *wanted, const void *host, struct pitches *given) {
  if (!format || format->image_channel_order < CL_R || format->image_channel_order > CL_ABGR ||
      format->image_channel_data_type < CL_SNORM_INT8 ||
      format->image_channel_data_type > CL_UNORM_INT_101010_2)
    return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
  if (!wanted || !is_image_type(wanted->image_type) || wanted->num_mip_levels ||
      wanted->num_samples)
    return CL_INVALID_IMAGE_DESCRIPTOR;
  image->type = wanted->image_type;
  cl_int status = check_flags(image->flags, host);
  status = status ? status : take_parent(image, wanted);
  if (status)
    return status;
  if (!describe_format(*format, &image->view) ||
      !order_suits(format->image_channel_order, image->type))
    return CL_IMAGE_FORMAT_NOT_SUPPORTED;
  if (!take_extent(&image->view, wanted))
    return CL_INVALID_IMAGE_SIZE;
  cl_image_desc layout = *wanted;
  if (image->parent && image->parent->type == CL_MEM_OBJECT_IMAGE2D) {
    if (!can_view(&image->view, &image->parent->view))
      return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
    layout.image_row_pitch = (size_t)image->parent->view.row_pitch;
  }
  if (!take_pitches(image, &layout, given))
    return CL_INVALID_IMAGE_DESCRIPTOR;
  struct pitches own = *given;
  if (!image->parent && !(image->flags & CL_MEM_USE_HOST_PTR))
    take_pitches(image, &(cl_image_desc){0}, &own);
  return lay_out(image, own);
}

static void copy_pixels(const struct memory *image, const char *host, struct pitches given) {
  size_t extent[DIMENSIONS];
  extent_of(image, extent);
  size_t row = extent[0] * pixel_bytes(&image->view);
  for (size_t z = 0; z < extent[2]; z++)
    for (size_t y = 0; y < extent[1]; y++)
      memcpy(image->root_address + (z * extent[1] + y) * row,
             host + z * given.slice + y * given.row, row);
}

cl_mem create_image_with_properties(cl_context context, const cl_mem_properties *properties,
                                    cl_mem_flags flags, const cl_image_format *format,
                                    const cl_image_desc *wanted, void *host, cl_int *status) {
  if (!has_only_our_devices(context))
    return pocl.api.clCreateImageWithProperties(context, properties, flags, format, wanted, host,
                                                status);
  struct memory image = {.context = context, .flags = flags};
  struct pitches given;
  cl_int problem = describe_image(&image, format, wanted, host, &given);
  if (problem)
    return with_status(NULL, problem, status);
  cl_mem handle = create_memory(image, properties, host, status);
  if (handle && flags & CL_MEM_COPY_HOST_PTR)
    copy_pixels(find_memory(handle), host, given);
  return handle;
}

cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                    const cl_image_desc *wanted, void *host, cl_int *status) {
  return create_image_with_properties(context, NULL, flags, format, wanted, host, status);
}

cl_mem create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                       size_t width, size_t height, size_t row_pitch, void *host, cl_int *status) {
  cl_image_desc wanted = {CL_MEM_OBJECT_IMAGE2D, width, height, .image_row_pitch = row_pitch};
  return create_image(context, flags, format, &wanted, host, status);
}

cl_mem create_image_3d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                       size_t width, size_t height, size_t depth, size_t row_pitch,
                       size_t slice_pitch, void *host, cl_int *status) {
  cl_image_desc wanted = {
      CL_MEM_OBJECT_IMAGE3D,           width, height, depth, .image_row_pitch = row_pitch,
      .image_slice_pitch = slice_pitch};
  return create_image(context, flags, format, &wanted, host, status);
}

static cl_image_format format_of(const struct image_view *view) {
  return (cl_image_format){(cl_channel_order)view->order, (cl_channel_type)view->type};
}

cl_mem pocls_image(struct memory *image) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  const struct image_view *view = &image->view;
  cl_image_format format = format_of(view);
  cl_image_desc layout = {image->type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? CL_MEM_OBJECT_IMAGE1D
                                                                      : image->type,
                          (size_t)view->width,
                          (size_t)view->height,
                          (size_t)view->depth,
                          (size_t)view->layers,
                          (size_t)view->row_pitch,
                          .image_slice_pitch = (size_t)view->slice_pitch};
  pthread_mutex_lock(&lock);
  if (!image->twin)
    image->twin = pocl.api.clCreateImage(image->context, CL_MEM_USE_HOST_PTR, &format, &layout,
                                         image->root_address + image->origin, NULL);
  pthread_mutex_unlock(&lock);
  return image->twin;
}

cl_int get_image_info(cl_mem handle, cl_image_info what, size_t capacity, void *value,
                      size_t *size) {
  struct reply reply = {capacity, value, size};
  const struct memory *image = find_memory(handle);
  if (!image)
    return pocl.api.clGetImageInfo(handle, what, capacity, value, size);
  if (!is_image_type(image->type))
    return CL_INVALID_MEM_OBJECT;
  const struct image_view *view = &image->view;
  cl_image_format format = format_of(view);
  switch (what) {
  case CL_IMAGE_FORMAT:
    return answer(reply, &format, sizeof format);
  case CL_IMAGE_ELEMENT_SIZE:
    return ANSWER(reply, size_t, pixel_bytes(view));
  case CL_IMAGE_ROW_PITCH:
    return ANSWER(reply, size_t,
                  has_rows(image->type) || has_slices(image->type) ? (size_t)view->row_pitch
                                                                   : image->size);
  case CL_IMAGE_SLICE_PITCH:
    return ANSWER(reply, size_t, (size_t)view->slice_pitch);
  case CL_IMAGE_WIDTH:
    return ANSWER(reply, size_t, (size_t)view->width);
  case CL_IMAGE_HEIGHT:
    return ANSWER(reply, size_t, (size_t)view->height);
  case CL_IMAGE_DEPTH:
    return ANSWER(reply, size_t, (size_t)view->depth);
  case CL_IMAGE_ARRAY_SIZE:
    return ANSWER(reply, size_t, (size_t)view->layers);
  case CL_IMAGE_BUFFER:
    return ANSWER(reply, cl_mem, image->parent ? image->parent->handle : NULL);
  case CL_IMAGE_NUM_MIP_LEVELS:
  case CL_IMAGE_NUM_SAMPLES:
    return ANSWER(reply, cl_uint, 0);
  default:
    return CL_INVALID_VALUE;
  }
}
