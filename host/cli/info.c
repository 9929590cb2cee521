// demicl info: what is in use, as a kernel on the device tells it.
#include "commands.h"
#include "config.h"
#include "device.h"
#include "environment.h"
#include "extensions.h"

#include <stdio.h>
#include <stdlib.h>

#define NO_LAYERS                                                                                  \
  "because this OpenCL loader ignores OPENCL_LAYERS. Use ocl-icd 2.3 or later, or Khronos's "      \
  "loader."

int info_command(int argc, char **argv) {
  static const struct option options[] = {{"help", no_argument, NULL, 'h'}, {0}};
  next_option(argc, argv, ":h", options);
  if (optind < argc)
    fail_usage("info takes no argument, but got '%s'", argv[optind]);

  struct prefix prefix = prepare_prefix(extension_headers(ALL_EXTENSIONS));
  struct list settings = device_settings(prefix);
  APPEND(&settings, extension_layers(ALL_EXTENSIONS));
  apply_settings(settings);
  printf("demicl:     " DEMICL_VERSION " (%s)\n", private_folder());
  printf("pocl:       %s (" POCL_LIBRARY ")\n", device_text(CL_DRIVER_VERSION));
  printf("LLVM:       " POCL_LLVM_VERSION " (" CLANG ")\n");
  printf("device:     %s\n", device_text(CL_DEVICE_NAME));
  printf("cache:      %s\n", prefix.kernel_cache);
  fflush(stdout);

  struct probe probe = probe_device();
  printf("variant:    %s (%s), %s conversion\n", probe.variant.name, probe.variant.cpu,
         probe.has_half_conversion ? "hardware" : "portable");
  if (probe.stored_nan != PROBE_NAN_AS_HALF)
    fail("vstore_half of the NaN 0x%x gave 0x%04x, not 0x%04x: the builtin is not demicl's",
         PROBE_NAN, probe.stored_nan, PROBE_NAN_AS_HALF);
  printf("check:      demicl answers (a kernel stored the NaN 0x%x as 0x%04x)\n", PROBE_NAN,
         probe.stored_nan);
  struct list capabilities = device_capabilities();
  if (contains(capabilities, "cl_khr_fp16"))
    puts("fp16:       the device reports cl_khr_fp16");
  else
    puts("fp16:       kernels have cl_khr_fp16, but the device does not report it, " NO_LAYERS);
  if (contains(capabilities, "cl_khr_subgroup_rotate"))
    puts("sub-groups: of 8 lanes, or of 4, 16 or 32 on request");
  else
    puts("sub-groups: kernels that use them do not build, " NO_LAYERS);
  return EXIT_SUCCESS;
}
