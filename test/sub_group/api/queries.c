// What the device and its kernels say about sub-groups, and that kernels see the same.
#include "api.h"

#include <CL/cl_ext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef cl_int (*sub_group_query)(cl_kernel, cl_device_id, cl_uint, size_t, const void *, size_t,
                                  void *, size_t *);

static const char *const extensions[] = {"cl_khr_subgroups",
                                         "cl_khr_subgroup_extended_types",
                                         "cl_khr_subgroup_non_uniform_vote",
                                         "cl_khr_subgroup_ballot",
                                         "cl_khr_subgroup_non_uniform_arithmetic",
                                         "cl_khr_subgroup_shuffle",
                                         "cl_khr_subgroup_shuffle_relative",
                                         "cl_khr_subgroup_clustered_reduce",
                                         "cl_khr_subgroup_rotate",
                                         "cl_intel_required_subgroup_size"};

// Also checks that the answer's size is the same however it is asked for.
static void *device_info(struct device device, cl_device_info name, size_t *size) {
  size_t again = 0;
  CHECK_CL(clGetDeviceInfo(device.id, name, 0, NULL, size));
  void *answer = checked_calloc(*size, 1);
  EXPECT_EQUAL(clGetDeviceInfo(device.id, name, *size - 1, answer, NULL), CL_INVALID_VALUE);
  CHECK_CL(clGetDeviceInfo(device.id, name, *size, answer, &again));
  EXPECT_EQUAL(again, *size);
  return answer;
}

static cl_uint device_number(struct device device, cl_device_info name) {
  size_t size;
  cl_uint *answer = device_info(device, name, &size), number = *answer;
  EXPECT_EQUAL(size, sizeof number);
  free(answer);
  return number;
}

static int count_word(const char *text, const char *word) {
  int count = 0;
  for (const char *at = text; (at = strstr(at, word)); at++)
    count += (at == text || at[-1] == ' ') && strchr(" ", at[strlen(word)]);
  return count;
}

static int count_name(struct device device, cl_device_info list, const char *name) {
  size_t size;
  cl_name_version *names = device_info(device, list, &size);
  int count = 0;
  for (size_t i = 0; i < size / sizeof *names; i++)
    count += strcmp(names[i].name, name) == 0 && names[i].version >= CL_MAKE_VERSION(1, 0, 0);
  free(names);
  return count;
}

void check_device(struct device device) {
  size_t size;
  char *listed = device_info(device, CL_DEVICE_EXTENSIONS, &size);
  EXPECT_EQUAL(size, strlen(listed) + 1);
  for (size_t i = 0; i < COUNT(extensions); i++) {
    const char *name = extensions[i];
    expect_equal(count_word(listed, name), 1, name, __FILE__, __LINE__);
    expect_equal(count_name(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, name), 1, name, __FILE__,
                 __LINE__);
  }
  free(listed);
  EXPECT_EQUAL(count_name(device, CL_DEVICE_OPENCL_C_FEATURES, "__opencl_c_subgroups"), 1);
  EXPECT_EQUAL(device_number(device, CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS), CL_TRUE);

  size_t *items = device_info(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, &size);
  EXPECT_EQUAL(device_number(device, CL_DEVICE_MAX_NUM_SUB_GROUPS), *items / 4);
  free(items);
  size_t *sizes = device_info(device, CL_DEVICE_SUB_GROUP_SIZES_INTEL, &size);
  EXPECT_EQUAL(size, 4 * sizeof *sizes);
  for (size_t i = 0; i < size / sizeof *sizes; i++)
    EXPECT_EQUAL(sizes[i], 4 << i);
  free(sizes);
}

static sub_group_query khr_query(struct device device) {
  cl_platform_id platform;
  CHECK_CL(clGetDeviceInfo(device.id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL));
  void *query = clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSubGroupInfoKHR");
  if (!query)
    die("there is no clGetKernelSubGroupInfoKHR");
  return (sub_group_query)query;
}

static size_t ask(sub_group_query query, cl_kernel kernel, cl_device_id device, cl_uint name,
                  const struct grid *grid) {
  size_t answer = SIZE_MAX, size = 0;
  EXPECT_EQUAL(query(kernel, device, name, grid ? grid->dimensions * sizeof(size_t) : 0,
                     grid ? grid->local : NULL, sizeof answer, &answer, &size),
               CL_SUCCESS);
  EXPECT_EQUAL(size, sizeof answer);
  return answer;
}

// A `grid` with no dimensions leaves the work-group size to the device.
static void check_view_from_inside(struct device device, cl_kernel kernel, size_t size,
                                   struct grid grid) {
  size_t items = product(grid.local);
  cl_uint4 *seen = checked_calloc(items, sizeof *seen);
  cl_mem out = make_poisoned_buffer(device, items * sizeof *seen);
  set_buffer(kernel, 0, out);
  if (grid.dimensions)
    launch_grid(device, kernel, &grid);
  else
    launch(device, kernel, items, 0);
  read_buffer(device, out, items * sizeof *seen, seen);
  size_t group = grid.dimensions ? items : seen->s[3], wrong = 0;
  const cl_uint4 wanted = {{size, (group + size - 1) / size, 0, group}};
  for (size_t i = 0; i < items; i++)
    wrong += memcmp(seen[i].s, wanted.s, sizeof wanted.s) != 0;
  EXPECT_EQUAL(wrong, 0);
  clReleaseMemObject(out);
  free(seen);
}

static void check_local_sizes(struct device device, cl_kernel kernel, size_t size, size_t most) {
  const size_t counts[] = {1, 3, most, most + 1, SIZE_MAX / size + 2};
  for (size_t dimensions = 1; dimensions <= 3; dimensions++)
    for (size_t i = 0; i < COUNT(counts); i++) {
      size_t local[] = {7, 7, 7, 7}, written = 0;
      EXPECT_EQUAL(clGetKernelSubGroupInfo(kernel, device.id,
                                           CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, sizeof *counts,
                                           &counts[i], dimensions * sizeof *local, local, &written),
                   CL_SUCCESS);
      EXPECT_EQUAL(written, dimensions * sizeof *local);
      bool possible = counts[i] <= most;
      EXPECT_EQUAL(local[0], possible ? counts[i] * size : 0);
      for (size_t d = 1; d < COUNT(local); d++)
        EXPECT_EQUAL(local[d], d < dimensions ? possible : 7);
    }
}

// `launched` is a work-group size, "most", "any", or NULL for a kernel that reports nothing.
static void check_kernel(struct device device, const char *options, size_t required,
                         const char *launched) {
  cl_program program = build_file(device, INPUTS "/queries.cl", options);
  cl_kernel kernel = make_kernel(program, "queries");
  size_t size = required ? required : 8, most_items;
  const sub_group_query queries[] = {clGetKernelSubGroupInfo, khr_query(device)};
  const char *const shapes[] = {"32", "33", "100", "7x5", "32x3", "5x3x3", "1x1x64"};
  for (size_t q = 0; q < COUNT(queries); q++) {
    for (size_t i = 0; i < COUNT(shapes); i++) {
      const char *shape = shapes[i];
      struct grid grid = parse_grid(&shape);
      // A kernel with one device needs none named.
      cl_device_id id = i % 2 ? NULL : device.id;
      EXPECT_EQUAL(ask(queries[q], kernel, id, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, &grid),
                   size);
      EXPECT_EQUAL(ask(queries[q], kernel, id, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, &grid),
                   (product(grid.local) + size - 1) / size);
    }
    EXPECT_EQUAL(ask(queries[q], kernel, device.id, CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL, NULL),
                 required);
  }
  CHECK_CL(clGetKernelWorkGroupInfo(kernel, device.id, CL_KERNEL_WORK_GROUP_SIZE, sizeof most_items,
                                    &most_items, NULL));
  EXPECT_EQUAL(ask(*queries, kernel, device.id, CL_KERNEL_MAX_NUM_SUB_GROUPS, NULL),
               most_items / size);
  EXPECT_EQUAL(ask(*queries, kernel, device.id, CL_KERNEL_COMPILE_NUM_SUB_GROUPS, NULL), 0);
  check_local_sizes(device, kernel, size, most_items / size);
  cl_ulong spilled;
  EXPECT_EQUAL(clGetKernelWorkGroupInfo(kernel, device.id, CL_KERNEL_SPILL_MEM_SIZE_INTEL,
                                        sizeof spilled, &spilled, NULL),
               CL_SUCCESS);

  if (launched) {
    struct grid grid = strcmp(launched, "any") == 0 ? (struct grid){0, .local = {1000, 1, 1}}
                       : strcmp(launched, "most") == 0
                           ? (struct grid){1, {most_items, 1, 1}, .groups = {1, 1, 1}}
                           : parse_grid(&launched);
    check_view_from_inside(device, kernel, size, grid);
  }
  clReleaseKernel(kernel);
  clReleaseProgram(program);
}

void check_kernel_queries(struct device device) {
  check_kernel(device, "", 0, "any");
  check_kernel(device, "-DSIZE=4", 4, "most");
  check_kernel(device, "-DSIZE=8", 8, "7x5");
  check_kernel(device, "-DSIZE=16", 16, "5x3x3");
  check_kernel(device, "-DSIZE=32", 32, "100");
  check_kernel(device, "-DNO_CALLS", 0, NULL);
  check_kernel(device, "-DNO_CALLS -DSIZE=16", 16, NULL);
}

void check_query_errors(struct device device) {
  cl_program program = build_file(device, INPUTS "/queries.cl", "");
  cl_kernel kernel = make_kernel(program, "queries");
  const sub_group_query queries[] = {clGetKernelSubGroupInfo, khr_query(device)};
  const cl_uint names[] = {CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                           CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
                           CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT};
  const size_t word = sizeof(size_t), in[] = {8, 1, 1, 1};
  size_t out, size;
  for (size_t q = 0; q < COUNT(queries); q++) {
    sub_group_query query = queries[q];
    EXPECT_EQUAL(query(NULL, device.id, *names, word, in, word, &out, NULL), CL_INVALID_KERNEL);
    EXPECT_EQUAL(query(kernel, device.id, 0x1234, word, in, word, &out, NULL), CL_INVALID_VALUE);
    // The extension has only the first two.
    for (size_t i = 0; i < COUNT(names) - q; i++) {
      cl_uint name = names[i];
      EXPECT_EQUAL(query(kernel, device.id, name, word, in, 1, &out, NULL), CL_INVALID_VALUE);
      EXPECT_EQUAL(query(kernel, device.id, name, word, NULL, word, &out, NULL), CL_INVALID_VALUE);
      EXPECT_EQUAL(query(kernel, device.id, name, 0, in, word, &out, NULL), CL_INVALID_VALUE);
      EXPECT_EQUAL(query(kernel, device.id, name, word + 1, in, word, &out, NULL),
                   CL_INVALID_VALUE);
      EXPECT_EQUAL(query(kernel, device.id, name, sizeof in, in, word, &out, NULL),
                   CL_INVALID_VALUE);
    }
    size = 0;
    EXPECT_EQUAL(query(kernel, device.id, *names, word, in, 0, NULL, &size), CL_SUCCESS);
    EXPECT_EQUAL(size, word);
  }
  clReleaseKernel(kernel);
  clReleaseProgram(program);
}
