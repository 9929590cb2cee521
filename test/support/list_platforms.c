// Prints the name of each platform that the loader shows, and the path of each libpocl or driver of
// ours that is loaded.
#include "opencl.h"

#include <link.h>
#include <stdio.h>
#include <string.h>

static int print_if_pocl(struct dl_phdr_info *library, size_t size, void *data) {
  (void)size, (void)data;
  if (strstr(library->dlpi_name, "libpocl.so") || strstr(library->dlpi_name, "libdemicl-opencl.so"))
    printf("loaded: %s\n", library->dlpi_name);
  return 0;
}

int main(void) {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  CHECK_CL(clGetPlatformIDs(COUNT(platforms), platforms, &count));
  printf("platforms: %u\n", count);
  for (cl_uint i = 0; i < count && i < COUNT(platforms); i++) {
    char name[256];
    CHECK_CL(clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL));
    printf("platform: %s\n", name);
  }
  return dl_iterate_phdr(print_if_pocl, NULL);
}
