// check-device: prints what the device says of cl_khr_fp16, then builds a kernel that needs it.
#include "opencl.h"

#include <CL/cl_ext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_queries(cl_device_id device) {
  static char names[1 << 14];
  static cl_name_version versions[256];
  size_t size;
  CHECK_CL(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof names, names, &size));
  printf("listed: %d, sized: %d\n", strstr(names, " cl_khr_fp16") != NULL,
         size == strlen(names) + 1);
  printf("short buffer: %d\n",
         clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, size - 1, names, NULL));
  CHECK_CL(
      clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof versions, versions, &size));
  int listings = 0;
  for (size_t i = 0; i < size / sizeof *versions; i++)
    listings += strcmp(versions[i].name, "cl_khr_fp16") == 0;
  cl_ulong config = 0;
  cl_uint preferred = 0, native = 0;
  clGetDeviceInfo(device, CL_DEVICE_HALF_FP_CONFIG, sizeof config, &config, NULL);
  clGetDeviceInfo(device, CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, sizeof native, &preferred, NULL);
  clGetDeviceInfo(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, sizeof native, &native, NULL);
  printf("versioned: %d, config: 0x%x, widths: %u %u\n", listings, (unsigned)config, preferred,
         native);
}

int main(void) {
  struct device device = open_device();
  print_queries(device.id);
  clReleaseProgram(build_source(device,
                                "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                                "kernel void halve(global half *p) { *p /= 2; }",
                                ""));
  puts("a kernel with halves builds");
  close_device(device);
  return EXIT_SUCCESS;
}
