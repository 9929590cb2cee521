// Runs kernels of one program and prints what each wrote, a line each, in decimal.
//
//   run-grid [--options TEXT] FILE KERNEL:LOCAL[:WORDS[:GROUPS]]...
//
// LOCAL is a work-group size such as 12 or 5x3x2. A kernel's one argument is a buffer of WORDS
// uints for each work-item. A word that was never written prints as "-".
#include "grid.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t parse_count(const char **text) {
  return **text == ':' ? strtoul(*text + 1, (char **)text, 10) : 1;
}

static void run(struct device device, cl_program program, const char *job) {
  char *name = strndup(job, strcspn(job, ":"));
  const char *rest = job + strlen(name);
  if (*rest++ != ':')
    die("bad launch '%s'", job);
  struct grid grid = parse_grid(&rest);
  size_t words = parse_count(&rest);
  grid.groups[0] = parse_count(&rest);
  words *= product(grid.local) * grid.groups[0];
  if (*rest || words == 0)
    die("bad launch '%s'", job);

  cl_kernel kernel = make_kernel(program, name);
  cl_uint *output = checked_calloc(words, sizeof *output);
  cl_mem buffer = make_poisoned_buffer(device, words * sizeof *output);
  set_buffer(kernel, 0, buffer);
  launch_grid(device, kernel, &grid);
  read_buffer(device, buffer, words * sizeof *output, output);
  printf("%s:", name);
  for (size_t i = 0; i < words; i++)
    printf(output[i] == POISON * 0x01010101U ? " -" : " %u", output[i]);
  putchar('\n');
  fflush(stdout);
  clReleaseMemObject(buffer);
  clReleaseKernel(kernel);
  free(output);
  free(name);
}

int main(int argc, char **argv) {
  bool has_options = argc > 2 && strcmp(argv[1], "--options") == 0;
  int file = has_options ? 3 : 1;
  if (argc < file + 2)
    die("usage: run-grid [--options TEXT] FILE KERNEL:LOCAL[:WORDS[:GROUPS]]...");
  struct device device = open_device();
  cl_program program = build_file(device, argv[file], has_options ? argv[2] : "");
  for (int i = file + 1; i < argc; i++)
    run(device, program, argv[i]);
  clReleaseProgram(program);
  close_device(device);
  return EXIT_SUCCESS;
}
