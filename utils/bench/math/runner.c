// bench-math TYPE WIDTH ELEMENTS SOURCE OPTIONS: builds kernels of the arguments (x, y, n, out).
// For each line "KERNEL LOW HIGH FORM" of its input, it draws x and y from that range and n from 2
// to 9, and prints the nanoseconds for an element. With the form "integers", x and y are rounded.
// With "powers", x is then raised to n.
#include "opencl.h"
#include "random.h"
#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
  if (argc != 6)
    die("usage: bench-math TYPE WIDTH ELEMENTS SOURCE OPTIONS");
  bool is_double = strcmp(argv[1], "double") == 0;
  size_t width = strtoul(argv[2], NULL, 10), count = strtoul(argv[3], NULL, 10);
  size_t size = count * (is_double ? sizeof(double) : sizeof(float));
  struct device device = open_device();
  cl_program program = build_file(device, argv[4], argv[5]);
  void *numbers = checked_calloc(size, 1);
  int *wholes = checked_calloc(size, 1);
  uint64_t seed = 1;
  for (size_t i = 0; i < count; i++)
    wholes[i] = 2 + (int)random_below(&seed, 8);
  cl_mem buffers[4];
  for (size_t i = 0; i < COUNT(buffers); i++)
    buffers[i] = make_buffer(device, size, wholes);

  for (char line[256], *rest; fgets(line, sizeof line, stdin);) {
    cl_kernel kernel = make_kernel(program, strtok_r(line, " ", &rest));
    double low = strtod(rest, &rest), high = strtod(rest, &rest);
    bool are_powers = strstr(rest, "powers"), are_whole = are_powers || strstr(rest, "integers");
    for (cl_uint i = 0; i < COUNT(buffers); i++)
      set_buffer(kernel, i, buffers[i]);
    for (int argument = 0; argument < 2; argument++) {
      for (size_t i = 0; i < count; i++) {
        double x = low + (high - low) * (random_real(&seed) + 1) / 2;
        x = are_whole ? rint(x) : x;
        x = are_powers && !argument ? pow(x, wholes[i]) : x;
        if (is_double)
          ((double *)numbers)[i] = x;
        else
          ((float *)numbers)[i] = (float)x;
      }
      write_buffer(device, buffers[argument], size, numbers);
    }
    struct contender contender = {run_kernel_work,
                                  &(struct kernel_work){device, kernel, count / width, 0}, 0};
    time_in_turns(&contender, 1, 7, 0.001);
    printf("%g\n", contender.seconds * 1e9 / (double)count);
    fflush(stdout);
    CHECK_CL(clReleaseKernel(kernel));
  }
  free(wholes);
  free(numbers);
  return EXIT_SUCCESS;
}
