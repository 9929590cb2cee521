// Calls half routines of the real CLBlast, whose own kernels need cl_khr_fp16.
#include "opencl.h"

#include <CL/cl_half.h>
#include <clblast_c.h>
#include <stdio.h>

enum { LENGTH = 4 };

static cl_half half(float x) { return cl_half_from_float(x, CL_HALF_RTE); }

static cl_mem vector(struct device device, float a, float b, float c, float d) {
  const cl_half values[LENGTH] = {half(a), half(b), half(c), half(d)};
  return make_buffer(device, sizeof values, values);
}

static void report(struct device device, const char *name, CLBlastStatusCode code, cl_mem result) {
  cl_half values[LENGTH];
  read_buffer(device, result, sizeof values, values);
  printf("%s: status %d,", name, code);
  for (int i = 0; i < LENGTH; i++)
    printf(" %g", cl_half_to_float(values[i]));
  puts("");
}

int main(void) {
  struct device device = open_device();
  cl_mem x = vector(device, 1, 2, 2, 4), y = vector(device, 0.5f, -1, 8, 2048);
  report(device, "Haxpy", CLBlastHaxpy(LENGTH, half(0.25f), x, 0, 1, y, 0, 1, &device.queue, NULL),
         y);
  report(device, "Hnrm2", CLBlastHnrm2(LENGTH, y, 0, x, 0, 1, &device.queue, NULL), y);
  CHECK_CL(CLBlastClearCache());
  CHECK_CL(clReleaseMemObject(x));
  CHECK_CL(clReleaseMemObject(y));
  close_device(device);
  return 0;
}
