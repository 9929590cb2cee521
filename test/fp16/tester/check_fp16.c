// Checks a family of half functions: the first width against its reference, and each further width
// against the bits of the first. x takes every value.
//
//   check-fp16 [--widths 1,2,3,4,8,16] [--options TEXT] [--print-source] [--program FILE] FAMILY
//
// --print-source and --program serve one width, and let a test compile the kernel in another way.
#include "functions.h"
#include "opencl.h"
#include "random.h"

#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Past the 65,536 halves come cases with a chosen x. Every width divides a round into work-groups.
enum { HALVES = 1 << 16, GROUP = 16, CASES = 96 * 48 * GROUP, NEAR_TIES = 512, MOST_REPORTS = 20 };

static struct {
  cl_half halves[3][CASES];
  int32_t n[CASES];
  int64_t wide[CASES];
} inputs;

static const cl_half specials[] = {0,      1,      0x03ff, 0x0400, 0x3800, 0x3bff, 0x3c00, 0x3c01,
                                   0x3e00, 0x4000, 0x4200, 0x4700, 0x6801, 0x7bff, 0x7c00, 0x7e00};
enum { SPECIALS = 2 * COUNT(specials) };

static cl_half special(size_t index) { return specials[index % SPECIALS / 2] | index % 2 << 15; }

static cl_half random_half(uint64_t *seed) {
  switch (random_below(seed, 8)) {
  case 0:
    return special(random_below(seed, SPECIALS));
  case 1:
    return nearest_half(rint(random_real(seed) * 12));
  case 2:
  case 3:
    return nearest_half(fabs(random_real(seed)));
  case 4:
    return nearest_half(random_real(seed) * 8);
  default:
    return (cl_half)random_bits(seed);
  }
}

static int32_t random_exponent(uint64_t *seed) {
  const int32_t extremes[] = {INT32_MIN, INT32_MAX};
  if (random_below(seed, 64) == 0)
    return extremes[random_below(seed, 2)];
  return (int32_t)(random_real(seed) * (random_below(seed, 4) ? 9 : 1 << random_below(seed, 26)));
}

// An integer of any size, or a float or double at or next to a midpoint between halves.
static int64_t random_source(uint64_t *seed) {
  cl_half below = (cl_half)random_bits(seed);
  double midpoint = (value_of(below) + value_of(below + 1)) / 2;
  union {
    int64_t bits;
    float as_float;
    double as_double;
  } source = {(int64_t)random_bits(seed) >> random_below(seed, 64)};
  uint64_t kind = random_below(seed, 3);
  if (kind == 0)
    source.as_float = (float)midpoint;
  else if (kind == 1)
    source.as_double = midpoint;
  return (int64_t)((uint64_t)source.bits + random_below(seed, 3) - 1);
}

// Makes x y + z land a hair from a midpoint, where a sum in float lands on it. Either the product
// is a midpoint and z is tiny, or the product is a hair from half of the last place of z.
static void choose_near_tie(size_t i, uint64_t *seed) {
  double x, y, z, hair = (double)(1 + random_below(seed, 3)) * 0x1p-10;
  if (random_below(seed, 2)) {
    x = 1.5;
    y = ldexp((double)(1025 + 2 * random_below(seed, 128)), (int)random_below(seed, 6));
    z = hair * 0x1p-14;
  } else {
    int last_place = (int)random_below(seed, 30) - 24;
    x = ldexp(1 + hair, last_place / 2);
    y = ldexp(1 - hair, last_place - 1 - last_place / 2);
    z = ldexp((double)(1 + random_below(seed, 2047)), last_place);
  }
  inputs.halves[0][i] = nearest_half(copysign(x, random_real(seed)));
  inputs.halves[1][i] = nearest_half(y);
  inputs.halves[2][i] = nearest_half(copysign(z, random_real(seed)));
}

static void choose_inputs(void) {
  uint64_t seed = 16;
  for (size_t i = 0; i < CASES; i++) {
    bool is_special_pair = i >= HALVES && i - HALVES < (size_t)4 * SPECIALS * SPECIALS;
    inputs.halves[0][i] = i < HALVES        ? (cl_half)i
                          : is_special_pair ? special(i)
                                            : random_half(&seed);
    inputs.halves[1][i] = is_special_pair ? special(i / SPECIALS) : random_half(&seed);
    inputs.halves[2][i] = random_half(&seed);
    inputs.n[i] = random_exponent(&seed);
    inputs.wide[i] = random_source(&seed);
  }
  for (size_t i = CASES - NEAR_TIES; i < CASES; i++)
    choose_near_tie(i, &seed);
}

static struct operands operands_at(size_t i, unsigned uniform) {
  return (struct operands){
      .x = uniform & UNIFORM_X ? UNIFORM_OPERANDS.x : inputs.halves[0][i],
      .y = uniform & UNIFORM_Y ? UNIFORM_OPERANDS.y : inputs.halves[1][i],
      .z = uniform & UNIFORM_Z ? UNIFORM_OPERANDS.z : inputs.halves[2][i],
      .n = uniform & UNIFORM_N ? UNIFORM_OPERANDS.n : inputs.n[i],
      .wide = inputs.wide[i],
  };
}

static char *kernel_source(struct family family, int width) {
  char *source, *prelude = read_whole_file(PRELUDE_PATH, NULL);
  size_t size;
  FILE *text = open_memstream(&source, &size);
  if (!text)
    die("out of memory");
  fprintf(text, "#define WIDTH %d\n#define SUFFIX %.0d\n#define CASES %d\n%s", width,
          width > 1 ? width : 0, CASES, prelude);
  fputs("kernel void apply(global const half *restrict halves, global long *restrict out,\n"
        "                  half X0, half Y0, half Z0, int N0) {\n"
        "  global const int *ns = (global const int *)(halves + 3 * CASES);\n"
        "  V(half) x = LOAD(halves), y = LOAD(halves + CASES), z = LOAD(halves + 2 * CASES), h;\n"
        "  V(int) n = LOAD(ns), k;\n"
        "  V(long) wide = LOAD((global const long *)(ns + CASES));\n",
        text);
  for (size_t i = 0; i < family.count; i++)
    fprintf(text, "  PUT(%zu, %s);\n", i, family.functions[i].expression);
  fputs("}\n", text);
  fclose(text);
  free(prelude);
  return source;
}

static int64_t *run(struct device device, cl_program program, size_t rows, int width) {
  size_t size = rows * CASES * sizeof(int64_t);
  int64_t *results = checked_calloc(size, 1);
  cl_kernel kernel = make_kernel(program, "apply");
  cl_mem in = make_buffer(device, sizeof inputs, &inputs), out = make_buffer(device, size, NULL);
  struct operands uniform = UNIFORM_OPERANDS;
  set_buffer(kernel, 0, in);
  set_buffer(kernel, 1, out);
  CHECK_CL(clSetKernelArg(kernel, 2, sizeof uniform.x, &uniform.x));
  CHECK_CL(clSetKernelArg(kernel, 3, sizeof uniform.y, &uniform.y));
  CHECK_CL(clSetKernelArg(kernel, 4, sizeof uniform.z, &uniform.z));
  CHECK_CL(clSetKernelArg(kernel, 5, sizeof uniform.n, &uniform.n));
  launch(device, kernel, CASES / width, GROUP);
  read_buffer(device, out, size, results);
  clReleaseMemObject(in);
  clReleaseMemObject(out);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  return results;
}

// What a result has to be. Within a tolerance, that is the result itself.
static int64_t wanted(const struct function *function, struct operands operands, int64_t got) {
  if (!function->tolerance) {
    int64_t want = function->reference(function, operands);
    return function->result == HALF_RESULT && is_same_half(got, want) ? got : want;
  }
  double exact, tolerance = function->tolerance(operands, &exact), value = value_of((cl_half)got);
  bool is_near = value >= value_of(nearest_half(exact - tolerance)) &&
                 value <= value_of(nearest_half(exact + tolerance));
  return is_near || isinf(tolerance) || (isnan(exact) && isnan(value)) ? got : nearest_half(exact);
}

// `first` is NULL for the first width.
static size_t count_errors(struct family family, int width, const int64_t *results,
                           const int64_t *first) {
  size_t errors = 0;
  for (size_t row = 0; row < family.count; row++) {
    const struct function *function = &family.functions[row];
    // Which NaN an operator or a cast gives is the compiler's choice.
    bool is_builtin =
        !strchr(function->expression, '(') ? false : strncmp(function->expression, "CAST", 4) != 0;
    for (size_t i = 0, reports = 0; i < CASES; i++) {
      struct operands o = operands_at(i, function->uniform);
      int64_t got = results[row * CASES + i];
      int64_t want = first ? first[row * CASES + i] : wanted(function, o, got);
      if (got == want || (!is_builtin && is_same_half(got, want)))
        continue;
      errors++;
      if (reports++ < MOST_REPORTS)
        printf("%s in width %d: x=0x%04x y=0x%04x z=0x%04x n=%d wide=0x%" PRIx64
               " gives 0x%04" PRIx64 ", not 0x%04" PRIx64 "\n",
               function->expression, width, o.x, o.y, o.z, o.n, o.wide, got, want);
    }
  }
  return errors;
}

static struct family find_family(const char *name) {
  static const struct {
    const char *name;
    struct family (*get)(void);
  } families[] = {{"unary", unary_family},
                  {"binary", binary_family},
                  {"exact", exact_family},
                  {"convert", convert_family}};
  for (size_t i = 0; name && i < COUNT(families); i++)
    if (strcmp(name, families[i].name) == 0)
      return families[i].get();
  die("name a family: unary, binary, exact or convert");
}

int main(int argc, char **argv) {
  static const struct option options[] = {{"widths", required_argument, NULL, 'w'},
                                          {"options", required_argument, NULL, 'o'},
                                          {"program", required_argument, NULL, 'p'},
                                          {"print-source", no_argument, NULL, 's'},
                                          {0}};
  char every_width[] = "1,2,3,4,8,16", *widths = every_width;
  const char *build_options = "-w", *path = NULL;
  bool print_source = false;
  for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
    if (option == '?')
      return EXIT_FAILURE;
    widths = option == 'w' ? optarg : widths;
    build_options = option == 'o' ? optarg : build_options;
    path = option == 'p' ? optarg : path;
    print_source |= option == 's';
  }
  struct family family = find_family(argv[optind]);
  if (print_source) {
    char *source = kernel_source(family, atoi(widths));
    fputs(source, stdout);
    free(source);
    return EXIT_SUCCESS;
  }

  choose_inputs();
  struct device device = open_device();
  int64_t *first = NULL;
  size_t errors = 0, width_count = 0;
  for (const char *word; (word = strsep(&widths, ",")); width_count++) {
    int width = atoi(word);
    char *source = kernel_source(family, width);
    cl_program program =
        path ? build_file(device, path, "") : build_source(device, source, build_options);
    int64_t *results = run(device, program, family.count, width);
    errors += count_errors(family, width, results, first);
    free(source);
    if (first)
      free(results);
    else
      first = results;
  }
  free(first);
  close_device(device);
  printf("%zu functions in %zu widths on %d cases: %zu errors\n", family.count, width_count, CASES,
         errors);
  return errors ? EXIT_FAILURE : EXIT_SUCCESS;
}
