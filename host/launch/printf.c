#include "printf.h"

#include "support/files.h"

#include <fenv.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct conversion {
  // The percent sign, the flags, the width and the precision.
  const char *head;
  // The elements of a vector, or 0; and the bytes that the length modifier tells, or 0.
  unsigned long count, size;
  char letter;
};

// Returns what follows it.
static const char *parse(const char *text, struct conversion *conversion) {
  static const struct {
    const char *name;
    unsigned size;
  } lengths[] = {{"hh", 1}, {"hl", 4}, {"h", 2}, {"ll", 8}, {"l", 8}, {"z", 8}, {"", 0}};
  char *rest = (char *)text + 1;
  rest += strspn(rest, "-+ #0");
  rest += strspn(rest, "0123456789");
  if (*rest == '.')
    rest += 1 + strspn(rest + 1, "0123456789");
  *conversion = (struct conversion){.head = format("%.*s", (int)(rest - text), text)};
  if (*rest == 'v')
    conversion->count = strtoul(rest + 1, &rest, 10);
  size_t i = 0;
  while (!starts_with(rest, lengths[i].name))
    i++;
  rest += strlen(lengths[i].name);
  conversion->size = lengths[i].size;
  conversion->letter = *rest;
  return rest + (*rest != '\0');
}

static double real_from_half(uint16_t bits) {
  int exponent = bits >> 10 & 31, fraction = bits & 1023;
  double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                : exponent     ? ldexp(1024 + fraction, exponent - 25)
                               : ldexp(fraction, -24);
  return bits >> 15 ? -size : size;
}

static void print_number(FILE *output, struct conversion conversion, const void *data,
                         size_t size) {
  union {
    uint64_t bits;
    float single;
    double real;
  } value = {0};
  memcpy(&value, data, size);
  unsigned unused = 64 - 8 * (unsigned)size;
  if (strchr("di", conversion.letter)) {
    fprintf(output, format("%slld", conversion.head), (long long)(value.bits << unused) >> unused);
  } else if (strchr("ouxX", conversion.letter)) {
    fprintf(output, format("%sll%c", conversion.head, conversion.letter),
            (unsigned long long)value.bits);
  } else {
    double real = size == sizeof(double)  ? value.real
                  : size == sizeof(float) ? value.single
                                          : real_from_half((uint16_t)value.bits);
    // CPUs differ in the sign of a NaN that they make.
    fprintf(output, format("%s%c", conversion.head, conversion.letter), isnan(real) ? NAN : real);
  }
}

static bool print_vector(FILE *output, struct conversion conversion, const struct printed *argument,
                         const char *address) {
  size_t places = conversion.count == 3 ? 4 : conversion.count;
  size_t size = conversion.size        ? conversion.size
                : argument->is_address ? sizeof(float)
                                       : argument->size / places;
  if (places > 16 || !size || size > sizeof(uint64_t) ||
      (!argument->is_address && size * conversion.count > argument->size))
    return false;
  const char *data = argument->is_address ? address : (const char *)argument->bytes;
  for (size_t i = 0; i < conversion.count; i++) {
    fputs(i ? "," : "", output);
    print_number(output, conversion, data + i * size, size);
  }
  return true;
}

static bool print_argument(FILE *output, struct conversion conversion,
                           const struct printed *argument) {
  const char *address = NULL;
  memcpy(&address, argument->bytes, argument->size == sizeof address ? sizeof address : 0);
  bool is_real = strchr("aAeEfFgG", conversion.letter);
  size_t size = is_real ? sizeof(double) : conversion.size ? conversion.size : sizeof(int);
  if (conversion.letter == 's' && (argument->is_address || !address))
    fprintf(output, format("%ss", conversion.head), address ? address : "(null)");
  else if (conversion.letter == 'p')
    fprintf(output, format("%ss", conversion.head), format("0x%jx", (uintmax_t)(uintptr_t)address));
  else if (conversion.letter == 'c')
    fprintf(output, format("%sc", conversion.head), *argument->bytes);
  else if (!argument->size || !(is_real || strchr("diouxX", conversion.letter)))
    return false;
  else if (conversion.count)
    return print_vector(output, conversion, argument, address);
  else
    print_number(output, conversion, argument->bytes,
                 size < argument->size ? size : argument->size);
  return true;
}

static bool print_all(FILE *output, const char *text, const struct printed *arguments,
                      uint64_t count) {
  for (;;) {
    text += fwrite(text, 1, strcspn(text, "%"), output);
    if (*text != '%')
      return !*text;
    struct conversion conversion;
    text = parse(text, &conversion);
    if (conversion.letter == '%')
      fputc('%', output);
    else if (!conversion.letter || !count-- || !print_argument(output, conversion, arguments++))
      return false;
  }
}

// The thread may be the application's, with its locale and its way of rounding.
int print_for_kernel(const char *text, const struct printed *arguments, uint64_t count) {
  arena_mark mark = mark_arena();
  fenv_t environment;
  fegetenv(&environment);
  fesetenv(FE_DFL_ENV);
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), before = uselocale(plain);
  char *line = NULL;
  size_t size = 0;
  FILE *output = open_memstream(&line, &size);
  bool is_right = output && print_all(output, text, arguments, count);
  is_right &= output && fclose(output) == 0;
  is_right &= write_descriptor(STDOUT_FILENO, (struct bytes){line, size});
  free(line);
  uselocale(before);
  freelocale(plain);
  fesetenv(&environment);
  release_arena(mark);
  return is_right ? 0 : -1;
}
