#include "layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

const cl_icd_dispatch *next;

cl_int answer(struct reply reply, const void *value, size_t size) {
  if (reply.value && reply.capacity < size)
    return CL_INVALID_VALUE;
  if (reply.value)
    memcpy(reply.value, value, size);
  if (reply.size)
    *reply.size = size;
  return CL_SUCCESS;
}

bool is_pocl_platform(cl_platform_id platform) {
  char name[64] = "";
  if (platform)
    next->clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
  return strcmp(name, "Portable Computing Language") == 0;
}

bool is_pocl_cpu(cl_device_id device) {
  cl_device_type type = 0;
  cl_platform_id platform = NULL;
  next->clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
  next->clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
  return (type & CL_DEVICE_TYPE_CPU) && is_pocl_platform(platform);
}

// pocl's answer, with room after it for an entry for each name. The caller frees it.
static cl_int read_list(cl_device_id device, cl_device_info what, const char *const *names,
                        void **list, size_t *size) {
  cl_int status = next->clGetDeviceInfo(device, what, 0, NULL, size);
  if (status != CL_SUCCESS)
    return status;
  size_t room = *size + 1;
  for (; *names; names++)
    room += sizeof(cl_name_version);
  *list = calloc(1, room);
  return *list ? next->clGetDeviceInfo(device, what, *size, *list, NULL) : CL_OUT_OF_HOST_MEMORY;
}

static bool has_word(const char *text, const char *word) {
  size_t length = strlen(word);
  for (const char *found = text; (found = strstr(found, word)); found += length)
    if ((found == text || found[-1] == ' ') && (found[length] == ' ' || !found[length]))
      return true;
  return false;
}

cl_int answer_with_words(struct reply reply, cl_device_id device, cl_device_info what,
                         const char *const *names) {
  void *list = NULL;
  size_t size;
  cl_int status = read_list(device, what, names, &list, &size);
  if (status == CL_SUCCESS) {
    for (; *names; names++)
      if (!has_word(list, *names))
        snprintf(strchr(list, '\0'), sizeof(cl_name_version), " %s", *names);
    status = answer(reply, list, strlen(list) + 1);
  }
  free(list);
  return status;
}

static bool has_entry(const cl_name_version *entries, size_t count, const char *name) {
  for (size_t i = 0; i < count; i++)
    if (strcmp(entries[i].name, name) == 0)
      return true;
  return false;
}

cl_int answer_with_versions(struct reply reply, cl_device_id device, cl_device_info what,
                            const char *const *names, cl_version version) {
  void *list = NULL;
  size_t size;
  cl_int status = read_list(device, what, names, &list, &size);
  if (status == CL_SUCCESS) {
    cl_name_version *entries = list;
    // pocl 7.1 lists a feature twice.
    size_t count = 0;
    for (size_t i = 0; i < size / sizeof *entries; i++)
      if (!has_entry(entries, count, entries[i].name))
        entries[count++] = entries[i];
    for (; *names; names++) {
      if (has_entry(entries, count, *names))
        continue;
      entries[count].version = version;
      snprintf(entries[count++].name, sizeof entries->name, "%s", *names);
    }
    status = answer(reply, entries, count * sizeof *entries);
  }
  free(list);
  return status;
}

EXPORTED cl_int CL_API_CALL clGetLayerInfo(cl_layer_info what, size_t capacity, void *value,
                                           size_t *size) {
  static const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  struct reply reply = {capacity, value, size};
  if (what == CL_LAYER_API_VERSION)
    return answer(reply, &version, sizeof version);
  return what == CL_LAYER_NAME ? answer(reply, layer_name, strlen(layer_name) + 1)
                               : CL_INVALID_VALUE;
}

EXPORTED cl_int CL_API_CALL clInitLayer(cl_uint entries, const cl_icd_dispatch *target,
                                        cl_uint *own_entries, const cl_icd_dispatch **own) {
  const cl_uint needed =
      offsetof(cl_icd_dispatch, clSetProgramSpecializationConstant) / sizeof(void *) + 1;
  if (!target || !own_entries || !own || entries < needed)
    return CL_INVALID_VALUE;
  next = target;
  *own = &layer_dispatch;
  *own_entries = sizeof layer_dispatch / sizeof(void *);
  return CL_SUCCESS;
}
