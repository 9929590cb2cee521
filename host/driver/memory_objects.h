// What the driver knows of a memory object. Its handle is pocl's. In a context of only our devices,
// that is a buffer over storage of ours, also for an image, and pocl never touches the content.
#ifndef DEMICL_MEMORY_OBJECTS_H
#define DEMICL_MEMORY_OBJECTS_H

#include "compiler/facts.h"
#include "objects.h"
#include "storage.h"

struct memory {
  _Atomic cl_uint references;
  cl_mem handle;
  cl_context context;
  cl_mem_object_type type;
  cl_mem_flags flags;
  size_t size;
  // The object whose storage it is in, which may be itself, and where in that it starts.
  cl_mem root;
  size_t origin;
  // NULL where the storage is pocl's.
  char *root_address;
  // Of an image. It has no pixels.
  struct image_view view;

  // The rest is only where the storage is ours.
  struct memory *parent;
  struct storage storage;
  // An image of pocl's over the same storage, for pocl's own kernels, or NULL.
  cl_mem twin;
  // memory_objects.c
  struct mapping *mappings;
  struct destructor *destructors;
};

// NULL, with a status, unless it is a memory object of that context.
struct memory *hold_memory(cl_context context, cl_mem handle, cl_int *status);
void drop_memory(struct memory *memory);
// NULL unless its storage is ours. It takes no reference.
struct memory *find_memory(cl_mem handle);

// Makes the handle of an object whose type, flags, size and view are set. It lies in its parent if
// it has one, and otherwise at `host` or in new storage, as the flags say. Nothing is copied.
cl_mem create_memory(struct memory memory, const cl_mem_properties *properties, void *host,
                     cl_int *status);
// Adds to the flags of an object within another what it inherits. Fails if they conflict.
bool inherit_flags(cl_mem_flags *flags, cl_mem_flags parents);
cl_int check_flags(cl_mem_flags flags, const void *host);

void add_mapping(struct memory *memory, void *address);
bool has_mapping(struct memory *memory, void *address);
void remove_mapping(struct memory *memory, void *address);

// images.c: the pixels of a row, the rows of a slice, and the slices or layers.
void extent_of(const struct memory *image, size_t *extent);
cl_mem pocls_image(struct memory *image);

#endif
