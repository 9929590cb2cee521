#include "instance.h"

#include "config.h"
#include "launch/cpus.h"
#include "support/cache.h"

#include <CL/cl_ext.h>
#include <ctype.h>
#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

struct instance pocl;

// Those of pocl's devices that run on this machine's CPU.
static cl_device_id our_roots[64];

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
  for (cl_device_id each = device; each; each = parent_device(each))
    for (const cl_device_id *root = our_roots; *root; root++)
      if (*root == each)
        return true;
  return false;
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

static bool open_platform(void) {
  void *library = dlopen(path_of(POCL_LIBRARY), RTLD_LAZY);
  if (!library)
    return fail("cannot load pocl: %s", dlerror());
  // In a pocl with our patch, the usual name leads to a driver of ours.
  *(void **)&pocl.function_address = dlsym(library, "POclGetExtensionFunctionAddress");
  if (!pocl.function_address)
    *(void **)&pocl.function_address = dlsym(library, "clGetExtensionFunctionAddress");
  clIcdGetPlatformIDsKHR_fn list_platforms = NULL;
  if (pocl.function_address)
    *(void **)&list_platforms = pocl.function_address("clIcdGetPlatformIDsKHR");
  if (!list_platforms || list_platforms(1, &pocl.platform, NULL) != CL_SUCCESS)
    return fail("%s is not the pocl " POCL_VERSION " that demicl was built for.",
                path_of(POCL_LIBRARY));
  // Every object of a driver starts with a pointer to its table.
  pocl.api = **(cl_icd_dispatch **)pocl.platform;
  return true;
}

static bool check_version(void) {
  static const char wanted[] = "PoCL " POCL_VERSION;
  char version[512] = "";
  pocl.api.clGetPlatformInfo(pocl.platform, CL_PLATFORM_VERSION, sizeof version, version, NULL);
  pocl.has_llvm = !strstr(version, "without LLVM");
  const char *found = strstr(version, wanted);
  if (found && !isdigit((unsigned char)found[strlen(wanted)]) &&
      (!pocl.has_llvm || strstr(version, "LLVM " POCL_LLVM_MAJOR ".")))
    return true;
  return fail("pocl has changed: demicl was built for %s with LLVM " POCL_LLVM_MAJOR
              ", and found '%s'. Build or install a demicl for the pocl that you have.",
              wanted, version);
}

// Returns the value that it had. NULL stands for none.
static const char *swap_variable(const char *name, const char *value) {
  const char *old = getenv(name) ? format("%s", getenv(name)) : NULL;
  if (value)
    setenv(name, value, true);
  else
    unsetenv(name);
  return old;
}

static const char threads[] = "POCL_MAX_PTHREAD_COUNT";

static bool has_chosen_threads(void) {
  return variable(threads) || variable("POCL_CPU_MAX_CU_COUNT");
}

// pocl reads these once, as it starts its devices. Its folder is for the few programs that stay its
// own, and must be writable. It would count all the machine's CPUs.
static cl_uint list_devices(cl_device_id *devices, cl_uint capacity) {
  bool is_chosen = has_chosen_threads();
  const char *folder = swap_variable("POCL_CACHE_DIR", pocl.kernel_cache);
  const char *old = is_chosen ? NULL : swap_variable(threads, format("%u", usable_cpus()));
  cl_uint count = 0;
  pocl.api.clGetDeviceIDs(pocl.platform, CL_DEVICE_TYPE_ALL, capacity, devices, &count);
  swap_variable("POCL_CACHE_DIR", folder);
  if (!is_chosen)
    swap_variable(threads, old);
  return count < capacity ? count : capacity;
}

static bool find_device(void) {
  cl_device_id devices[COUNT(our_roots) - 1], *root = our_roots;
  for (cl_uint i = 0, count = list_devices(devices, COUNT(devices)); i < count; i++)
    if (cpu_of(devices[i]))
      *root++ = devices[i];
  // The device `basic` has one, whatever was chosen.
  for (cl_device_id *each = our_roots; each < root && has_chosen_threads(); each++) {
    cl_uint units = 0;
    pocl.api.clGetDeviceInfo(*each, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    pocl.chosen_threads = units > pocl.chosen_threads ? units : pocl.chosen_threads;
  }
  pocl.device = our_roots[0];
  if (!pocl.device)
    return true;
  pocl.target = pocl.has_llvm ? target_for_cpu(cpu_of(pocl.device)) : best_target();
  if (!pocl.target && !pocl.has_llvm)
    return fail("this CPU can run none of the variants that demicl was built for. Build it again "
                "with DEMICL_VARIANTS=all.");
  if (!pocl.target)
    return fail("pocl compiles for the CPU '%s', which is not among the variants that demicl was "
                "built for. Build it again with DEMICL_VARIANTS=all.",
                cpu_of(pocl.device));
  return true;
}

bool load_pocl(void) {
  const char *identity = has_room_for(path_of(POCL_LIBRARY)) && cache_limit(&(uint64_t){0})
                             ? describe_installation()
                             : NULL;
  const char *cache = identity ? cache_subfolder("kernels", identity) : NULL;
  if (!cache)
    return false;
  hold_folder(cache);
  pocl.kernel_cache = keep(cache, strlen(cache));
  struct list disabled = split(variable("DEMICL_DISABLE"), ",");
  pocl.features = (struct features){.fp16 = !DEMICL_WITHOUT_FP16 && !contains(disabled, "fp16"),
                                    .sub_groups = !contains(disabled, "sub-groups"),
                                    .vectorize = !contains(disabled, "vectorize")};
  pocl.checks = variable("DEMICL_CHECK");
  return open_platform() && check_version() && find_device();
}
