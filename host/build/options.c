#include "options.h"

#include "support/error.h"

#include <ctype.h>
#include <string.h>

// The first row that fits a word counts. A name that ends in '*' fits any word that starts so.
static const struct option {
  const char *name;
  unsigned stages, flags;
  // Clang's words for it, where they differ.
  const char *clang;
} known[] = {
    {"-cl-denorms-are-zero", COMPILING | LINKING, FLUSH_DENORMALS,
     "-fdenormal-fp-math=positive-zero"},
    {"-cl-fast-relaxed-math", COMPILING | LINKING, 0, NULL},
    {"-cl-finite-math-only", COMPILING | LINKING, 0, NULL},
    {"-cl-no-signed-zeros", COMPILING | LINKING, 0, NULL},
    {"-cl-unsafe-math-optimizations", COMPILING | LINKING, 0, NULL},
    {"-cl-no-subgroup-ifp", COMPILING | LINKING, 0, ""},
    {"-cl-fp32-correctly-rounded-divide-sqrt", COMPILING, 0, NULL},
    {"-cl-intel-no-prera-scheduling", COMPILING, 0, ""},
    {"-cl-kernel-arg-info", COMPILING, ARGUMENT_INFO, ""},
    {"-cl-mad-enable", COMPILING, 0, NULL},
    {"-cl-opt-disable", COMPILING, UNOPTIMISED, NULL},
    {"-cl-single-precision-constant", COMPILING, 0, NULL},
    {"-cl-std=CL1.0", COMPILING, 0, ""},
    {"-cl-std=CL1.1", COMPILING, 0, ""},
    {"-cl-std=CL1.2", COMPILING, 0, ""},
    {"-cl-std=CL2.0", COMPILING, 0, ""},
    {"-cl-std=CL3.0", COMPILING, 0, ""},
    {"-cl-std=CLC++", COMPILING, 0, ""},
    {"-cl-std=CLC++1.0", COMPILING, 0, ""},
    {"-cl-std=CLC++2021", COMPILING, 0, ""},
    {"-cl-strict-aliasing", COMPILING, 0, ""},
    {"-cl-uniform-work-group-size", COMPILING, UNIFORM_GROUPS, NULL},
    {"-cl-*", COMMAND, 0, NULL},
    {"-g*", COMPILING, DEBUG_INFO,
     "-debug-info-kind=limited -dwarf-version=4 -debugger-tuning=gdb"},
    {"-profiling", COMPILING, 0, ""},
    {"-spir-std=1.2", COMPILING, 0, ""},
    {"-w", COMPILING, 0, NULL},
    {"-Wp,*", COMMAND, 0, ""},
    {"-W*", COMPILING, 0, NULL},
    {"-create-library", LINKING, 0, ""},
    {"-enable-link-options", LINKING, 0, ""},
};

// Double quotes keep spaces within a word, and \" is a quote that stays. Fails if one is left open.
static bool split_words(const char *text, struct list *words) {
  char *end = allocate(strlen(text) + 1), *word = end;
  bool is_quoted = false;
  for (;; text++) {
    if (*text == '"') {
      is_quoted = !is_quoted;
    } else if (*text && (is_quoted || !isspace((unsigned char)*text))) {
      text += text[0] == '\\' && text[1] == '"';
      *end++ = *text;
    } else if (end > word) {
      APPEND(words, word);
      word = ++end;
    }
    if (!*text)
      return !is_quoted;
  }
}

static bool fits(const char *word, const char *name) {
  size_t stem = strcspn(name, "*");
  return strncmp(word, name, name[stem] ? stem : stem + 1) == 0;
}

static bool take_flag(const char *word, unsigned stages, struct options *options) {
  const struct option *option = known;
  while (option < known + COUNT(known) && !fits(word, option->name))
    option++;
  if (option == known + COUNT(known) || !(option->stages & stages))
    return false;
  if (option->clang)
    append_all(&options->clang, split(option->clang, " ").items);
  else
    APPEND(&options->clang, word);
  if (starts_with(word, "-Wp,"))
    append_all(&options->clang, split(word + strlen("-Wp,"), ",").items);
  if (starts_with(word, "-cl-std="))
    options->standard = word + strlen("-cl-std=");
  options->flags |= option->flags;
  return true;
}

// As on Clang's command line, a value ends with its line. The empty line takes any last backslash.
static void add_macro(struct options *options, const char *text, bool is_defined) {
  const char *name = format("%.*s", (int)strcspn(text, "(= \t\r\n"), text);
  int head = (int)strcspn(text, "=\r\n");
  const char *value = text[head] == '=' ? text + head + 1 : "1";
  APPEND(&options->macros, format("#undef %s\n", name));
  if (is_defined)
    APPEND(&options->macros,
           format("#define %.*s %.*s\n\n", head, text, (int)strcspn(value, "\r\n"), value));
  if (strcmp(name, "DEMICL_THIS_CPU") == 0)
    options->is_for_this_cpu = is_defined;
}

// Returns how many words the option takes up, or 0 if it is not valid.
static size_t take_option(const char *const *words, unsigned stages, struct options *options) {
  const char *word = words[0];
  if (stages & COMPILING && word[0] == '-' && word[1] && strchr("DUI", word[1])) {
    const char *value = word[2] ? word + 2 : words[1];
    if (!value)
      return 0;
    // In one word, so that Clang cannot take the value for an option or a file of options.
    if (word[1] == 'I')
      APPEND(&options->clang, format("-I%s", value));
    else
      add_macro(options, value, word[1] == 'D');
    return word[2] ? 1 : 2;
  }
  // Intel's runtime takes the source's name for its debugger after -s.
  if (stages & COMPILING && words[1] &&
      (strcmp(word, "-s") == 0 || (strcmp(word, "-x") == 0 && strcmp(words[1], "spir") == 0)))
    return 2;
  return take_flag(word, stages, options);
}

bool parse_option_words(struct list words, unsigned stages, struct options *options) {
  *options = (struct options){0};
  for (size_t i = 0, taken; i < words.count; i += taken) {
    taken = take_option(&words.items[i], stages, options);
    if (!taken)
      return fail("invalid %s option: %s", stages == LINKING ? "link" : "build", words.items[i]);
  }
  options->creates_library = contains(words, "-create-library");
  if (contains(words, "-enable-link-options"))
    return options->creates_library ||
           fail("the option -enable-link-options needs -create-library");
  if (options->creates_library)
    options->flags |= REFUSES_LINK_OPTIONS;
  return true;
}

bool parse_options(const char *text, unsigned stages, struct options *options) {
  const char *extra = stages & COMPILING ? variable("POCL_EXTRA_BUILD_FLAGS") : NULL;
  struct list words = {0};
  if (!split_words(format("%s %s", text ? text : "", extra ? extra : ""), &words))
    return fail("a double quote in the options is never closed");
  if (!parse_option_words(words, stages, options))
    return false;
  // As on pocl, no options at all keep the information about arguments.
  options->flags |= text ? 0 : ARGUMENT_INFO;
  return true;
}
