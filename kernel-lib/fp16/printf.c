// printf for a pocl that formats in the kernel, as all did before 7. Its formatter has no case for
// %vNhf, and some round a double to a float unless the conversion has an l. So this takes the place
// of the function that pocl turns each printf into, and hands that formatter each such number as
// %lf. It is C, because OpenCL C cannot take a variable number of arguments.
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) || defined(__aarch64__)

// pocl links by name alone, so a function that stayed in the library would give way to a program's
// own of that name. The one that cannot be inlined has a reserved name.
#define HELPER static inline __attribute__((always_inline))

// These are passed as vectors of halves are.
typedef uint16_t bits2 __attribute__((ext_vector_type(2)));
typedef uint16_t bits4 __attribute__((ext_vector_type(4)));
typedef uint16_t bits8 __attribute__((ext_vector_type(8)));
typedef uint16_t bits16 __attribute__((ext_vector_type(16)));

float vload_half(size_t offset, const void *p) __asm__("_Z14_cl_vload_halfmPU9CLprivateKDh");

// pocl gives a format the address space that it has in SPIR.
typedef const __attribute__((address_space(2))) char *pocl_format;

// The state of pocl's formatter. Only the buffer is the caller's to fill in.
struct output {
  void *scratch;
  char *buffer;
  uint32_t position, capacity;
  uint32_t conversion[4];
};

// Both CPUs pass a va_list by address, so each piece of a format goes on where the last one
// stopped.
int __pocl_printf_format_full(pocl_format format, struct output *output, va_list *arguments);
int __pocl_printf(char *buffer, uint32_t *position, uint32_t capacity, pocl_format whole, ...);

// A format is cut into pieces, each plain text or one conversion. The widest field and precision
// that pocl accepts leave room to spare in this.
enum { PIECE_CAPACITY = 62 };

HELPER int print_list(struct output *output, const char *format, va_list *arguments) {
  return __pocl_printf_format_full((pocl_format)format, output, arguments);
}

static int __demicl_print(struct output *output, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int status = print_list(output, format, &arguments);
  va_end(arguments);
  return status;
}

HELPER bool is_one_of(char c, const char *set) {
  while (*set && *set != c)
    set++;
  return *set;
}

HELPER int piece_length(const char *format) {
  int length = 1;
  if (*format != '%') {
    while (format[length] && format[length] != '%' && length < PIECE_CAPACITY)
      length++;
    return length;
  }
  while (is_one_of(format[length], "-+ #0123456789.vhl"))
    length++;
  return format[length] ? length + 1 : length;
}

// %-8.2v4hf has 4 lanes, and its options end at the v. A piece that takes no argument
// has no lanes.
struct conversion {
  int lanes, options_end;
  bool is_made_double;
};

HELPER struct conversion parse(const char *piece, int length) {
  char letter = piece[length - 1];
  if (*piece != '%' || !is_one_of(letter, "aAcdeEfFgGiopsuxX"))
    return (struct conversion){0};
  int end = 1, lanes = 1;
  while (end < length - 1 && !is_one_of(piece[end], "vhl"))
    end++;
  const char *size = piece + end;
  if (size[0] == 'v' && is_one_of(size[1], "2348")) {
    lanes = size[1] - '0';
    size += 2;
  } else if (size[0] == 'v' && size[1] == '1' && size[2] == '6') {
    lanes = 16;
    size += 3;
  }
  bool is_half = size[0] == 'h' && size + 2 == piece + length, is_plain = end == length - 1;
  return (struct conversion){lanes, end, (is_half || is_plain) && is_one_of(letter, "aAeEfFgG")};
}

// pocl drops the mark from an argument that is passed `byval`, which leaves its address.
HELPER void take_vector(va_list *arguments, int lanes, bits16 *vector) {
  if (lanes == 2)
    vector->s01 = va_arg(*arguments, bits2);
  else if (lanes <= 4)
    vector->s0123 = va_arg(*arguments, bits4);
  else if (lanes == 8)
    vector->lo = va_arg(*arguments, bits8);
  else
#ifdef __AVX__
    *vector = va_arg(*arguments, bits16);
#else
    *vector = *va_arg(*arguments, const bits16 *);
#endif
}

HELPER int print_piece(struct output *output, const char *piece, int length, va_list *arguments) {
  if (length > PIECE_CAPACITY)
    return -1;
  struct conversion conversion = parse(piece, length);
  char after_comma[sizeof ",l" + PIECE_CAPACITY] = ",", *format = after_comma + 1;
  for (int i = 0; i < (conversion.is_made_double ? conversion.options_end : length); i++)
    format[i] = piece[i];
  if (conversion.is_made_double) {
    format[conversion.options_end] = 'l';
    format[conversion.options_end + 1] = piece[length - 1];
  }
  // A scalar half arrives as a double.
  if (!conversion.is_made_double || conversion.lanes == 1)
    return print_list(output, format, arguments);

  bits16 vector = 0;
  take_vector(arguments, conversion.lanes, &vector);
  int status = 0;
  for (size_t i = 0; i < (size_t)conversion.lanes && status == 0; i++)
    status = __demicl_print(output, i ? after_comma : format, (double)vload_half(i, &vector));
  return status;
}

HELPER int print_pieces(struct output *output, const char *format, va_list *arguments) {
  int status = 0;
  for (int length; *format && status == 0; format += length) {
    length = piece_length(format);
    status = print_piece(output, format, length, arguments);
  }
  return status;
}

#ifdef POCL_FLUSHES_PRINTF

// Such a pocl passes no buffer: each call's text goes to standard output at once.
enum { STANDARD_OUTPUT = 1, CALL_CAPACITY = 1 << 14 };
ptrdiff_t write(int descriptor, const void *bytes, size_t size);

int __pocl_printf(__attribute__((unused)) char *buffer, __attribute__((unused)) uint32_t *position,
                  __attribute__((unused)) uint32_t capacity, pocl_format whole, ...) {
  char text[CALL_CAPACITY];
  struct output output = {.buffer = text, .capacity = CALL_CAPACITY};
  va_list arguments;
  va_start(arguments, whole);
  int status = print_pieces(&output, (const char *)whole, &arguments);
  va_end(arguments);
  return write(STANDARD_OUTPUT, text, output.position) == output.position ? status : -1;
}

#else

int __pocl_printf(char *buffer, uint32_t *position, uint32_t capacity, pocl_format whole, ...) {
  struct output output = {.buffer = buffer, .position = *position, .capacity = capacity};
  va_list arguments;
  va_start(arguments, whole);
  int status = print_pieces(&output, (const char *)whole, &arguments);
  va_end(arguments);
  *position = output.position;
  return status;
}

#endif
#endif
