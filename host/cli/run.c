// demicl run and demicl env: two ways to hand the same settings to a program.
#include "commands.h"
#include "environment.h"
#include "extensions.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_CANNOT_EXECUTE = 126, EXIT_NOT_FOUND = 127 };

struct choices {
  bool clblast;
  struct extensions extensions;
};

static struct choices parse_options(int argc, char **argv) {
  enum { CLBLAST = 256, FP16, NO_FP16, SUB_GROUPS, NO_SUB_GROUPS };
  static const struct option options[] = {{"clblast", no_argument, NULL, CLBLAST},
                                          {"fp16", no_argument, NULL, FP16},
                                          {"no-fp16", no_argument, NULL, NO_FP16},
                                          {"sub-groups", no_argument, NULL, SUB_GROUPS},
                                          {"no-sub-groups", no_argument, NULL, NO_SUB_GROUPS},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  struct choices choices = {.extensions = ALL_EXTENSIONS};
  for (int option; (option = next_option(argc, argv, "+:h", options)) != -1;) {
    if (option == CLBLAST)
      choices.clblast = true;
    if (option == FP16 || option == NO_FP16)
      choices.extensions.fp16 = option == FP16;
    if (option == SUB_GROUPS || option == NO_SUB_GROUPS)
      choices.extensions.sub_groups = option == SUB_GROUPS;
  }
  return choices;
}

static struct list settings_for(struct choices choices) {
  struct list settings = device_settings(prepare_prefix(extension_headers(choices.extensions)));
  APPEND(&settings, extension_layers(choices.extensions));
  if (choices.clblast)
    append_all(&settings, clblast_settings().items);
  return settings;
}

int run_command(int argc, char **argv) {
  struct choices choices = parse_options(argc, argv);
  char **program = argv + optind;
  if (!*program)
    fail_usage("run needs a program: demicl run -- PROGRAM [ARGUMENT...]");

  failure_status = EXIT_CANNOT_PREPARE;
  apply_settings(settings_for(choices));
  // The program takes this process over, so its status and signals need no relay.
  execvp(program[0], program);
  failure_status = errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_EXECUTE;
  fail("cannot run %s: %s", program[0], strerror(errno));
}

static void print_export(const char *setting) {
  const char *value = strchr(setting, '=') + 1;
  printf("export %.*s'", (int)(value - setting), setting);
  for (; *value; value++) {
    if (*value == '\'')
      fputs("'\\''", stdout);
    else
      putchar(*value);
  }
  puts("'");
}

int env_command(int argc, char **argv) {
  struct choices choices = parse_options(argc, argv);
  if (optind < argc)
    fail_usage("env takes no argument, but got '%s'", argv[optind]);
  struct list settings = settings_for(choices);
  for (size_t i = 0; i < settings.count; i++)
    print_export(settings.items[i]);
  return EXIT_SUCCESS;
}
