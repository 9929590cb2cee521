#include "binaries.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct bytes new_bytes(size_t size) {
  char *data = calloc(1, size + 1);
  return (struct bytes){data, data ? size : 0};
}

static struct bytes kept_if(bool is_good, struct bytes bytes) {
  if (is_good)
    return bytes;
  free(bytes.data);
  return (struct bytes){0};
}

struct bytes copy_bytes(const void *data, size_t size) {
  struct bytes copy = new_bytes(size);
  if (copy.data && size)
    memcpy(copy.data, data, size);
  return copy;
}

struct bytes read_descriptor(int descriptor) {
  struct stat status;
  if (fstat(descriptor, &status) != 0)
    return (struct bytes){0};
  struct bytes content = new_bytes((size_t)status.st_size);
  return kept_if(content.data && pread(descriptor, content.data, content.size, 0) == status.st_size,
                 content);
}

bool write_descriptor(int descriptor, struct bytes bytes) {
  for (size_t done = 0; done < bytes.size;) {
    ssize_t written = pwrite(descriptor, bytes.data + done, bytes.size - done, (off_t)done);
    if (written < 0 && errno != EINTR)
      return false;
    done += written < 0 ? 0 : (size_t)written;
  }
  return true;
}

struct bytes program_info(cl_program program, cl_program_info what) {
  size_t size = 0;
  if (next->clGetProgramInfo(program, what, 0, NULL, &size) != CL_SUCCESS || !size)
    return (struct bytes){0};
  struct bytes value = new_bytes(size);
  return kept_if(value.data && !next->clGetProgramInfo(program, what, size, value.data, NULL),
                 value);
}

struct bytes build_log(cl_program program, cl_device_id device) {
  size_t size = 0;
  next->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  struct bytes log = new_bytes(size);
  return kept_if(log.data && !next->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG,
                                                          size, log.data, NULL),
                 log);
}

struct binaries new_binaries(cl_uint count, const cl_device_id *devices) {
  struct binaries binaries = {.devices = calloc(count + 1, sizeof *devices),
                              .items = calloc(count + 1, sizeof(struct bytes))};
  if (binaries.devices && binaries.items) {
    binaries.count = count;
    for (cl_uint i = 0; i < count; i++)
      binaries.devices[i] = devices[i];
  }
  return binaries;
}

void free_binaries(struct binaries *binaries) {
  for (cl_uint i = 0; i < binaries->count; i++)
    free(binaries->items[i].data);
  free(binaries->items);
  free(binaries->devices);
  *binaries = (struct binaries){0};
}

static bool read_binaries(cl_program program, const size_t *sizes, struct binaries *all) {
  char **places = calloc(all->count + 1, sizeof *places);
  bool is_good = places;
  for (cl_uint i = 0; is_good && i < all->count; i++) {
    all->items[i] = new_bytes(sizes[i]);
    places[i] = all->items[i].data;
    is_good = places[i];
  }
  is_good = is_good && !next->clGetProgramInfo(program, CL_PROGRAM_BINARIES,
                                               all->count * sizeof *places, places, NULL);
  free(places);
  return is_good;
}

struct binaries program_binaries(cl_program program) {
  struct bytes devices = program_info(program, CL_PROGRAM_DEVICES);
  struct bytes sizes = program_info(program, CL_PROGRAM_BINARY_SIZES);
  struct binaries all = new_binaries(devices.size / sizeof(cl_device_id), (void *)devices.data);
  if (!sizes.data || !read_binaries(program, (void *)sizes.data, &all))
    free_binaries(&all);
  free(devices.data);
  free(sizes.data);

  cl_uint built = 0;
  for (cl_uint i = 0; i < all.count; i++) {
    if (!all.items[i].size) {
      free(all.items[i].data);
      continue;
    }
    all.devices[built] = all.devices[i];
    all.items[built++] = all.items[i];
  }
  all.count = built;
  return all;
}

bool holds(struct bytes bytes, const char *text) {
  return bytes.data && memmem(bytes.data, bytes.size, text, strlen(text));
}

bool is_bitcode(struct bytes bytes) {
  return bytes.size >= 4 && memcmp(bytes.data, "BC\xc0\xde", 4) == 0;
}

// pocl's binary is an archive of files, each as a name, a 32-bit size and the content.
struct bytes bitcode_within(struct bytes binary) {
  static const char name[] = "/program.bc";
  if (is_bitcode(binary))
    return binary;
  char *found = binary.data ? memmem(binary.data, binary.size, name, strlen(name)) : NULL;
  uint32_t size;
  size_t start = found ? (size_t)(found - binary.data) + strlen(name) + sizeof size : SIZE_MAX;
  if (start > binary.size)
    return (struct bytes){0};
  memcpy(&size, binary.data + start - sizeof size, sizeof size);
  struct bytes bitcode = {binary.data + start, size};
  return size <= binary.size - start && is_bitcode(bitcode) ? bitcode : (struct bytes){0};
}
