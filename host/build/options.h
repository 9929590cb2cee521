// Build options: those of clBuildProgram, clCompileProgram and clLinkProgram, and of the command.
#ifndef DEMICL_OPTIONS_H
#define DEMICL_OPTIONS_H

#include "compiler/interface.h"
#include "support/text.h"

// A build does the first two. The command compiles, and also takes options that only Clang knows.
enum stage { COMPILING = 1, LINKING = 2, COMMAND = 4 };

struct options {
  // For Clang's front end.
  struct list clang;
  // The lines of a header that does what -D and -U ask.
  struct list macros;
  // The last -cl-std, or NULL.
  const char *standard;
  // Of enum build_flag.
  unsigned flags;
  bool is_for_this_cpu, creates_library;
};

// On failure, last_error() names the option.
bool parse_option_words(struct list words, unsigned stages, struct options *options);
// `text` may be NULL.
bool parse_options(const char *text, unsigned stages, struct options *options);

#endif
