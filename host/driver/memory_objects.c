#include "memory_objects.h"

#include "command.h"
#include "contexts.h"
#include "forks.h"
#include "formats.h"
#include "hooks.h"
#include "registry.h"
#include "reply.h"

#include <stdlib.h>
#include <string.h>

enum {
  ACCESS = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY,
  HOST_ACCESS = CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY,
  STORAGE = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR,
};

struct mapping {
  struct mapping *next;
  void *address;
};

struct destructor {
  struct destructor *next;
  memory_notifier notify;
  void *data;
};

static struct registry objects = EMPTY_REGISTRY;
// Guards the mappings and destructors of all.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

struct memory *find_memory(cl_mem handle) { return look_up(&objects, handle); }

#define ASK(function, handle, what, place)                                                         \
  pocl.api.function(handle, what, sizeof(place), &(place), NULL)

static void describe_pocls_image(struct memory *image) {
  static const cl_image_info questions[] = {CL_IMAGE_WIDTH,     CL_IMAGE_HEIGHT,
                                            CL_IMAGE_DEPTH,     CL_IMAGE_ARRAY_SIZE,
                                            CL_IMAGE_ROW_PITCH, CL_IMAGE_SLICE_PITCH};
  struct image_view *view = &image->view;
  int32_t *places[] = {&view->width,  &view->height,    &view->depth,
                       &view->layers, &view->row_pitch, &view->slice_pitch};
  for (size_t i = 0, answer = 0; i < COUNT(questions); i++) {
    ASK(clGetImageInfo, image->handle, questions[i], answer);
    *places[i] = (int32_t)answer;
  }
  cl_image_format format = {0};
  ASK(clGetImageInfo, image->handle, CL_IMAGE_FORMAT, format);
  describe_format(format, view);
}

// It lasts as long as its holder needs it.
static struct memory *describe_pocls(cl_mem handle) {
  struct memory memory = {.references = 1, .handle = handle};
  if (!handle || table_of(handle) != table_of(pocl.platform) ||
      ASK(clGetMemObjectInfo, handle, CL_MEM_TYPE, memory.type) != CL_SUCCESS)
    return NULL;
  ASK(clGetMemObjectInfo, handle, CL_MEM_CONTEXT, memory.context);
  ASK(clGetMemObjectInfo, handle, CL_MEM_FLAGS, memory.flags);
  ASK(clGetMemObjectInfo, handle, CL_MEM_SIZE, memory.size);
  for (cl_mem each = handle; each;
       ASK(clGetMemObjectInfo, memory.root, CL_MEM_ASSOCIATED_MEMOBJECT, each)) {
    size_t offset = 0;
    ASK(clGetMemObjectInfo, each, CL_MEM_OFFSET, offset);
    memory.origin += offset;
    memory.root = each;
    each = NULL;
  }
  if (memory.type != CL_MEM_OBJECT_BUFFER)
    describe_pocls_image(&memory);
  pocl.api.clRetainMemObject(handle);
  return keep(&memory, sizeof memory);
}

struct memory *hold_memory(cl_context context, cl_mem handle, cl_int *status) {
  struct memory *memory = find_memory(handle);
  if (memory)
    memory->references++;
  else if (!has_only_our_devices(context))
    memory = describe_pocls(handle);
  if (!memory || memory->context == context)
    return with_status(memory, memory ? CL_SUCCESS : CL_INVALID_MEM_OBJECT, status);
  drop_memory(memory);
  return with_status(NULL, CL_INVALID_CONTEXT, status);
}

void drop_memory(struct memory *memory) {
  while (memory && !--memory->references) {
    if (memory->root_address)
      unregister(&objects, memory->handle);
    if (memory->twin)
      pocl.api.clReleaseMemObject(memory->twin);
    for (struct destructor *each; (each = memory->destructors); free(each)) {
      memory->destructors = each->next;
      each->notify(memory->handle, each->data);
    }
    pocl.api.clReleaseMemObject(memory->handle);
    while (memory->mappings)
      remove_mapping(memory, memory->mappings->address);
    struct memory *parent = memory->parent;
    release_storage(memory->storage);
    free(memory);
    memory = parent;
  }
}

static bool has_several(cl_mem_flags flags) { return flags & (flags - 1); }

cl_int check_flags(cl_mem_flags flags, const void *host) {
  if (has_several(flags & ACCESS) || has_several(flags & HOST_ACCESS) ||
      (flags & CL_MEM_USE_HOST_PTR && has_several(flags & STORAGE)))
    return CL_INVALID_VALUE;
  return !host == !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) ? CL_SUCCESS
                                                                          : CL_INVALID_HOST_PTR;
}

bool inherit_flags(cl_mem_flags *flags, cl_mem_flags parents) {
  cl_mem_flags access = *flags & ACCESS, host = *flags & HOST_ACCESS;
  if (*flags & STORAGE || (access && !(parents & (access | CL_MEM_READ_WRITE))) ||
      (host && host != CL_MEM_HOST_NO_ACCESS && parents & HOST_ACCESS & ~host))
    return false;
  *flags |= parents & (STORAGE | (access ? 0 : ACCESS) | (host ? 0 : HOST_ACCESS));
  return true;
}

static cl_mem adopt(struct memory memory) {
  memory.references = 1;
  memory.root = memory.parent ? memory.parent->root : memory.handle;
  if (memory.parent)
    memory.parent->references++;
  enter(&objects, memory.handle, keep(&memory, sizeof memory));
  return memory.handle;
}

cl_mem create_memory(struct memory memory, const cl_mem_properties *properties, void *host,
                     cl_int *status) {
  if (refuses_late_child())
    return with_status(NULL, CL_OUT_OF_RESOURCES, status);
  memory.flags |= memory.flags & ACCESS ? 0 : CL_MEM_READ_WRITE;
  memory.origin = memory.parent ? memory.parent->origin : 0;
  if (!memory.parent && !(memory.flags & CL_MEM_USE_HOST_PTR))
    memory.storage = allocate_storage(memory.size);
  memory.root_address = memory.parent                        ? memory.parent->root_address
                        : memory.flags & CL_MEM_USE_HOST_PTR ? host
                                                             : memory.storage.start;
  if (!memory.root_address)
    return with_status(NULL, CL_MEM_OBJECT_ALLOCATION_FAILURE, status);
  memory.handle = pocl.api.clCreateBufferWithProperties(
      memory.context, properties, (memory.flags & ~(cl_mem_flags)STORAGE) | CL_MEM_USE_HOST_PTR,
      memory.size, memory.root_address + memory.origin, status);
  if (memory.handle)
    return adopt(memory);
  release_storage(memory.storage);
  return NULL;
}

cl_mem create_buffer_with_properties(cl_context context, const cl_mem_properties *properties,
                                     cl_mem_flags flags, size_t size, void *host, cl_int *status) {
  if (!has_only_our_devices(context))
    return pocl.api.clCreateBufferWithProperties(context, properties, flags, size, host, status);
  cl_int problem = size && size <= device_limits.allocation_bytes ? check_flags(flags, host)
                                                                  : CL_INVALID_BUFFER_SIZE;
  if (problem)
    return with_status(NULL, problem, status);
  cl_mem handle = create_memory(
      (struct memory){
          .context = context, .type = CL_MEM_OBJECT_BUFFER, .flags = flags, .size = size},
      properties, host, status);
  if (handle && flags & CL_MEM_COPY_HOST_PTR)
    memcpy(find_memory(handle)->root_address, host, size);
  return handle;
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                     cl_int *status) {
  return create_buffer_with_properties(context, NULL, flags, size, host, status);
}

cl_mem create_sub_buffer(cl_mem handle, cl_mem_flags flags, cl_buffer_create_type type,
                         const void *details, cl_int *status) {
  if (refuses_late_child())
    return with_status(NULL, CL_OUT_OF_RESOURCES, status);
  struct memory *parent = find_memory(handle);
  cl_mem_flags whole = flags;
  if (parent && parent->type != CL_MEM_OBJECT_BUFFER)
    return with_status(NULL, CL_INVALID_MEM_OBJECT, status);
  if (parent && !inherit_flags(&whole, parent->flags))
    return with_status(NULL, CL_INVALID_VALUE, status);
  cl_mem part = pocl.api.clCreateSubBuffer(handle, flags, type, details, status);
  if (part && !parent)
    note_pocls_sub_buffer(part);
  if (!part || !parent)
    return part;
  const cl_buffer_region *region = details;
  return adopt((struct memory){.handle = part,
                               .context = parent->context,
                               .type = CL_MEM_OBJECT_BUFFER,
                               .flags = whole,
                               .size = region->size,
                               .origin = region->origin,
                               .root_address = parent->root_address,
                               .parent = parent});
}

cl_int retain_memory(cl_mem handle) {
  struct memory *memory = is_late_child ? NULL : find_memory(handle);
  if (memory)
    memory->references++;
  return memory || is_late_child ? CL_SUCCESS : pocl.api.clRetainMemObject(handle);
}

cl_int release_memory(cl_mem handle) {
  struct memory *memory = is_late_child ? NULL : find_memory(handle);
  drop_memory(memory);
  return memory || is_late_child ? CL_SUCCESS : pocl.api.clReleaseMemObject(handle);
}

cl_int set_memory_destructor(cl_mem handle, memory_notifier notify, void *data) {
  struct memory *memory = notify ? find_memory(handle) : NULL;
  if (!memory)
    return pocl.api.clSetMemObjectDestructorCallback(handle, notify, data);
  pthread_mutex_lock(&lock);
  memory->destructors =
      keep(&(struct destructor){memory->destructors, notify, data}, sizeof(struct destructor));
  pthread_mutex_unlock(&lock);
  return CL_SUCCESS;
}

void add_mapping(struct memory *memory, void *address) {
  pthread_mutex_lock(&lock);
  memory->mappings = keep(&(struct mapping){memory->mappings, address}, sizeof(struct mapping));
  pthread_mutex_unlock(&lock);
}

// It is called with the lock.
static struct mapping **link_to_mapping(struct memory *memory, void *address) {
  struct mapping **link = &memory->mappings;
  while (*link && (*link)->address != address)
    link = &(*link)->next;
  return link;
}

bool has_mapping(struct memory *memory, void *address) {
  pthread_mutex_lock(&lock);
  bool is_found = *link_to_mapping(memory, address);
  pthread_mutex_unlock(&lock);
  return is_found;
}

void remove_mapping(struct memory *memory, void *address) {
  pthread_mutex_lock(&lock);
  struct mapping **link = link_to_mapping(memory, address), *found = *link;
  *link = found ? found->next : NULL;
  pthread_mutex_unlock(&lock);
  free(found);
}

static cl_uint count_mappings(const struct memory *memory) {
  cl_uint count = 0;
  pthread_mutex_lock(&lock);
  for (const struct mapping *each = memory->mappings; each; each = each->next)
    count++;
  pthread_mutex_unlock(&lock);
  return count;
}

cl_int get_memory_info(cl_mem handle, cl_mem_info what, size_t capacity, void *value,
                       size_t *size) {
  struct reply reply = {capacity, value, size};
  const struct memory *memory = find_memory(handle);
  switch (memory ? what : 0) {
  case CL_MEM_TYPE:
    return ANSWER(reply, cl_mem_object_type, memory->type);
  case CL_MEM_CONTEXT:
    return ANSWER(reply, cl_context, memory->context);
  case CL_MEM_SIZE:
    return ANSWER(reply, size_t, memory->size);
  case CL_MEM_FLAGS:
    return ANSWER(reply, cl_mem_flags, memory->flags);
  case CL_MEM_HOST_PTR:
    return ANSWER(reply, void *,
                  memory->flags &CL_MEM_USE_HOST_PTR ? memory->root_address + memory->origin
                                                     : NULL);
  case CL_MEM_MAP_COUNT:
    return ANSWER(reply, cl_uint, count_mappings(memory));
  case CL_MEM_REFERENCE_COUNT:
    return ANSWER(reply, cl_uint, memory->references);
  case CL_MEM_ASSOCIATED_MEMOBJECT:
    return ANSWER(reply, cl_mem, memory->parent ? memory->parent->handle : NULL);
  default:
    return pocl.api.clGetMemObjectInfo(handle, what, capacity, value, size);
  }
}
