// check-builtins FAMILY [ONE_IN]: a family's builtins against their oracles, on seeded values.
// Every scalar form is checked, and one in so many of the vector forms. Operands go through vloadn
// and vstoren, at addresses that are aligned only for an element.
#include "calls.h"
#include "opencl.h"
#include "random.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A shuffle may read 8 elements for each that it writes. An array starts one element into its slot.
enum { ELEMENTS = 48 * 64, INPUTS = 8 * ELEMENTS, BATCH = 24, MOST_CALLS = 3 * TYPES * 40 };
static const size_t INPUT_SLOT = sizeof(double) * (INPUTS + 2),
                    OUTPUT_SLOT = sizeof(double) * (ELEMENTS + 2);

static char *inputs;
static struct call calls[MOST_CALLS];
static size_t count;
static uint64_t seed = 22, one_in = 1;

static size_t place(size_t slot, enum type type, size_t element) {
  return slot + (element + 1) * (type_bits(type) / 8);
}

static size_t input_place(enum type type, unsigned index, size_t element) {
  return place((3 * type + index) * INPUT_SLOT, type, element);
}

static uint64_t bits_at(const char *address, enum type type) {
  uint64_t bits = 0;
  memcpy(&bits, address, type_bits(type) / 8);
  return bits;
}

uint64_t argument(const struct call *call, unsigned index, size_t element) {
  return bits_at(inputs + input_place(call->types[index], index, element), call->types[index]);
}

void check(struct call call) {
  if (count == MOST_CALLS)
    die("there are too many calls");
  if (call.width == 1 || !random_below(&seed, one_in))
    calls[count++] = call;
}

static void write_call(FILE *file, const struct call *call, size_t slot) {
  const char *result = type_name(call->result);
  if (call->width > 1)
    fprintf(file, "  vstore%u((%s%u)(", call->width, result, call->width);
  else
    fprintf(file, "  ((global %s *)(out + %zu))[i] = ", result, place(slot, call->result, 0));
  fprintf(file, "%s%.0u%s(", call->name, call->suffix && call->width > 1 ? call->width : 0,
          call->suffix ? call->suffix : "");
  for (unsigned i = 0; i < call->arity; i++) {
    unsigned width = call->source_width && i + 1 < call->arity ? call->source_width : call->width;
    if (width > 1)
      fprintf(file, "vload%u(i, ", width);
    else
      fputs("*(i + ", file);
    fprintf(file, "(global %s *)(in + %zu))%s", type_name(call->types[i]),
            input_place(call->types[i], i, 0), i + 1 < call->arity ? ", " : ")");
  }
  if (call->width > 1)
    fprintf(file, "), i, (global %s *)(out + %zu))", result, place(slot, call->result, 0));
  fputs(";\n", file);
}

static void compare(const struct call *call, const char *slot) {
  enum type type = call->result;
  if (bits_at(slot, type) || bits_at(slot + place(0, type, ELEMENTS), type))
    die("vstore%u of %s writes beyond its elements", call->width, type_name(type));
  for (size_t i = 0; i < ELEMENTS; i++) {
    uint64_t got = bits_at(slot + place(0, type, i), type), want;
    if (!call->oracle(call, i, &want) || got == bits_at((const char *)&want, type))
      continue;
    // A conversion may give any NaN.
    if (!call->suffix || !isnan(value_of(type, got)) || !isnan(value_of(type, want)))
      die("%s%s of %s x %u, element %zu: %#" PRIx64 ", %#" PRIx64 ", %#" PRIx64 " gives %#" PRIx64
          ", not %#" PRIx64,
          call->name, call->suffix ? call->suffix : "", type_name(call->types[0]), call->width, i,
          argument(call, 0, i), argument(call, 1, i), argument(call, 2, i), got, want);
  }
}

static cl_program build_calls(struct device device) {
  char *source;
  size_t size;
  FILE *file = open_memstream(&source, &size);
  for (size_t i = 0; i < count; i++) {
    if (i % BATCH == 0)
      fprintf(file,
              "kernel void k%zu(global char *in, global char *out) {\n"
              "  size_t i = get_global_id(0);\n",
              i);
    write_call(file, &calls[i], i % BATCH * OUTPUT_SLOT);
    if ((i + 1) % BATCH == 0 || i + 1 == count)
      fputs("}\n", file);
  }
  fclose(file);
  cl_program program = build_source(device, source, "-cl-std=CL3.0");
  free(source);
  return program;
}

static void run_calls(struct device device, cl_mem in) {
  cl_program program = build_calls(device);
  for (size_t first = 0; first < count; first += BATCH) {
    char name[32], *results = checked_calloc(BATCH, OUTPUT_SLOT);
    snprintf(name, sizeof name, "k%zu", first);
    cl_kernel kernel = make_kernel(program, name);
    cl_mem out = make_buffer(device, BATCH * OUTPUT_SLOT, results);
    set_buffer(kernel, 0, in);
    set_buffer(kernel, 1, out);
    launch(device, kernel, ELEMENTS / calls[first].width, 64);
    read_buffer(device, out, BATCH * OUTPUT_SLOT, results);
    for (size_t i = first; i < count && i < first + BATCH; i++)
      compare(&calls[i], results + i % BATCH * OUTPUT_SLOT);
    clReleaseMemObject(out);
    clReleaseKernel(kernel);
    free(results);
  }
  clReleaseProgram(program);
}

int main(int argc, char **argv) {
  static const unsigned widths[] = {1, 2, 3, 4, 8, 16};
  static const struct {
    const char *name;
    void (*list)(unsigned width);
  } families[] = {{"conversions", list_conversions},
                  {"integers", list_integers},
                  {"relations", list_relations},
                  {"shuffles", list_shuffles}};
  size_t family = 0, total = 0;
  while (argc > 1 && family < COUNT(families) && strcmp(argv[1], families[family].name) != 0)
    family++;
  one_in = argc > 2 ? strtoul(argv[2], NULL, 10) : 1;
  if (argc < 2 || family == COUNT(families) || !one_in)
    die("usage: check-builtins conversions|integers|relations|shuffles [ONE_IN]");

  inputs = checked_calloc((size_t)3 * TYPES, INPUT_SLOT);
  for (unsigned array = 0; array < 3 * TYPES; array++)
    for (size_t i = 0; i < INPUTS; i++)
      memcpy(inputs + input_place(array / 3, array % 3, i),
             &(uint64_t){random_value(array / 3, &seed)}, type_bits(array / 3) / 8);
  struct device device = open_device();
  cl_mem in = make_buffer(device, INPUT_SLOT * 3 * TYPES, inputs);
  for (size_t i = 0; i < COUNT(widths); i++, total += count) {
    count = 0;
    families[family].list(widths[i]);
    if (count)
      run_calls(device, in);
  }
  printf("%zu %s are right\n", total, argv[1]);
  clReleaseMemObject(in);
  close_device(device);
  free(inputs);
  return EXIT_SUCCESS;
}
