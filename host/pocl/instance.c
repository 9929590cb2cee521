#include "instance.h"

#include "config.h"
#include "prefix.h"

#include <CL/cl_ext.h>
#include <ctype.h>
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

struct instance pocl;

static void (*program_bitcode_path)(char *path, cl_program program, unsigned device_index);

struct bytes device_info(cl_device_id device, cl_device_info what) {
  size_t size = 0;
  if (pocl.api.clGetDeviceInfo(device, what, 0, NULL, &size) != CL_SUCCESS)
    return (struct bytes){0};
  char *value = allocate(size + 1);
  pocl.api.clGetDeviceInfo(device, what, size, value, NULL);
  return (struct bytes){value, size};
}

// The version of a local CPU device ends in "HSTR: DRIVER-TRIPLE-CPU". NULL for any other device.
static const char *cpu_of(cl_device_id device) {
  static const char *const drivers[] = {"pthread", "basic", "cpu", "cpu-minimal", "cpu-tbb", "tbb"};
  const char *version = device_info(device, CL_DEVICE_VERSION).data;
  // A remote device repeats its server's version.
  if (version && strstr(version, "pocl-remote"))
    return NULL;
  for (size_t i = 0; version && i < COUNT(drivers); i++) {
    const char *marker = format("HSTR: %s-" POCL_TRIPLE "-", drivers[i]);
    const char *found = strstr(version, marker);
    if (found)
      return found + strlen(marker);
  }
  return NULL;
}

bool is_our_device(cl_device_id device) {
  arena_mark mark = mark_arena();
  bool is_ours = device && cpu_of(device);
  release_arena(mark);
  return is_ours;
}

cl_device_id parent_device(cl_device_id device) {
  cl_device_id parent = NULL;
  pocl.api.clGetDeviceInfo(device, CL_DEVICE_PARENT_DEVICE, sizeof parent, &parent, NULL);
  return parent;
}

cl_device_id root_device(cl_device_id device) {
  while (parent_device(device))
    device = parent_device(device);
  return device;
}

const char *program_folder(cl_program program) {
  char path[PATH_MAX];
  program_bitcode_path(path, program, 0);
  return parent_folder(path);
}

// One process has room for one pocl: links to one file load once, and two copies make LLVM abort.
static int refuse_pocl(struct dl_phdr_info *library, size_t size, void *unused) {
  (void)size;
  (void)unused;
  return starts_with(base_name(library->dlpi_name), "libpocl.so") &&
         !fail("another pocl is already in this process (%s). Keep it out of the loader's list, as "
               "'demicl run' does.",
               library->dlpi_name);
}

// It may be the pocl that we are built into, which has loaded us.
static bool has_room_for(const char *library) {
  return (DEMICL_INSIDE_POCL && dlopen(library, RTLD_LAZY | RTLD_NOLOAD)) ||
         !dl_iterate_phdr(refuse_pocl, NULL);
}

static bool open_platform(struct prefix prefix) {
  if (POCL_VERIFIES_FIXPOINT &&
      !dlopen(format("%s/libdemicl-no-fixpoint.so", private_folder()), RTLD_LAZY | RTLD_GLOBAL))
    return fail("%s. Build or install demicl again.", dlerror());
  void *library = dlopen(prefix.library, RTLD_LAZY);
  if (!library)
    return fail("cannot load pocl: %s", dlerror());
  // In a pocl with our patch, the usual name leads to a driver of ours.
  const char **kernel_libraries = dlsym(library, "pocl_host_kernellib_dir");
  if (kernel_libraries)
    *kernel_libraries = keep(prefix.runtime, strlen(prefix.runtime));
  *(void **)&pocl.function_address =
      dlsym(library,
            kernel_libraries ? "POclGetExtensionFunctionAddress" : "clGetExtensionFunctionAddress");
  *(void **)&program_bitcode_path = dlsym(library, "pocl_cache_program_bc_path");
  clIcdGetPlatformIDsKHR_fn list_platforms = NULL;
  if (pocl.function_address && program_bitcode_path)
    *(void **)&list_platforms = pocl.function_address("clIcdGetPlatformIDsKHR");
  if (!list_platforms || list_platforms(1, &pocl.platform, NULL) != CL_SUCCESS)
    return fail("%s is not the pocl " POCL_VERSION " that demicl was built for.", pocl_library());
  // Every object of a driver starts with a pointer to its table.
  pocl.api = **(cl_icd_dispatch **)pocl.platform;
  return true;
}

static bool check_version(void) {
  static const char wanted[] = "PoCL " POCL_VERSION;
  char version[512] = "";
  pocl.api.clGetPlatformInfo(pocl.platform, CL_PLATFORM_VERSION, sizeof version, version, NULL);
  const char *found = strstr(version, wanted);
  if (found && !isdigit((unsigned char)found[strlen(wanted)]) &&
      strstr(version, "LLVM " POCL_LLVM_MAJOR "."))
    return true;
  return fail("pocl has changed: demicl was built for %s with LLVM " POCL_LLVM_MAJOR
              ", and found '%s'. Build or install a demicl for the pocl that you have.",
              wanted, version);
}

// pocl reads the variable once, as it starts its devices. A value of the user's may name a folder
// of stock kernels, and is put back for the user's own children.
static bool find_device(void) {
  const char *old = getenv("POCL_CACHE_DIR");
  old = old ? format("%s", old) : NULL;
  setenv("POCL_CACHE_DIR", pocl.kernel_cache, true);
  cl_device_id devices[64];
  cl_uint count = 0;
  pocl.api.clGetDeviceIDs(pocl.platform, CL_DEVICE_TYPE_ALL, COUNT(devices), devices, &count);
  if (old)
    setenv("POCL_CACHE_DIR", old, true);
  else
    unsetenv("POCL_CACHE_DIR");

  for (cl_uint i = 0; i < count && i < COUNT(devices) && !pocl.device; i++)
    if (is_our_device(devices[i]))
      pocl.device = devices[i];
  if (!pocl.device)
    return true;
  pocl.target = target_for_cpu(cpu_of(pocl.device));
  if (!pocl.target)
    return fail("pocl compiles for the CPU '%s', which is not among the variants that demicl was "
                "built for. Build it again with DEMICL_VARIANTS=all.",
                cpu_of(pocl.device));
  return true;
}

bool load_pocl(void) {
  struct prefix prefix;
  if (!has_room_for(pocl_library()) || !prepare_prefix(&prefix))
    return false;
  pocl.kernel_cache = keep(prefix.kernel_cache, strlen(prefix.kernel_cache));
  struct list disabled = split(variable("DEMICL_DISABLE"), ",");
  pocl.features = (struct features){.fp16 = !DEMICL_WITHOUT_FP16 && !contains(disabled, "fp16"),
                                    .sub_groups = !contains(disabled, "sub-groups"),
                                    .vectorize = !contains(disabled, "vectorize")};
  if (pocl_has("reloads-values"))
    setenv("POCL_PREGION_VALUE_REMAT", "0", true);
  return open_platform(prefix) && check_version() && find_device();
}
