// demicl run and demicl env: two ways to hand the same settings to a program.
#include "commands.h"
#include "environment.h"
#include "supervise.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_CANNOT_PREPARE = 125, EXIT_CANNOT_EXECUTE = 126, EXIT_NOT_FOUND = 127 };

// Returns its absolute path. Each process appends its events, with a comma before each.
static const char *start_trace(const char *path) {
  static const char start[] =
      "[{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":0,\"args\":{\"name\":\"demicl\"}}";
  char absolute[PATH_MAX];
  FILE *file = fopen(path, "w");
  if (!file || fputs(start, file) < 0 || fclose(file) != 0 || !realpath(path, absolute))
    die("cannot write the trace %s: %s", path, strerror(errno));
  return format("%s", absolute);
}

static struct list parse_settings(int argc, char **argv,
                                  void (*check_rest)(int argc, char **argv)) {
  // Each feature has two options, one after the other.
  enum {
    CLBLAST = 256,
    CHECK,
    PROFILE,
    FP16,
    NO_FP16,
    SUB_GROUPS,
    NO_SUB_GROUPS,
    VECTORIZE,
    NO_VECTORIZE
  };
  static const char *const features[] = {"fp16", "sub-groups", "vectorize"};
  static const struct option options[] = {{"clblast", no_argument, NULL, CLBLAST},
                                          {"check", no_argument, NULL, CHECK},
                                          {"profile", optional_argument, NULL, PROFILE},
                                          {"fp16", no_argument, NULL, FP16},
                                          {"no-fp16", no_argument, NULL, NO_FP16},
                                          {"sub-groups", no_argument, NULL, SUB_GROUPS},
                                          {"no-sub-groups", no_argument, NULL, NO_SUB_GROUPS},
                                          {"vectorize", no_argument, NULL, VECTORIZE},
                                          {"no-vectorize", no_argument, NULL, NO_VECTORIZE},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  struct list asked = {0};
  const char *trace = NULL;
  bool has_clblast = false, is_off[COUNT(features)] = {0};
  for (int option; (option = next_option(argc, argv, "+:h", options)) != -1;) {
    if (option == CLBLAST)
      has_clblast = true;
    else if (option == CHECK || option == PROFILE)
      APPEND(&asked, option == CHECK ? "DEMICL_CHECK=1" : "DEMICL_PROFILE=1");
    else
      is_off[(option - FP16) / 2] = (option - FP16) % 2;
    trace = option == PROFILE ? optarg : trace;
  }
  check_rest(argc, argv);
  struct list disabled = {0};
  for (size_t i = 0; i < COUNT(features); i++)
    if (is_off[i])
      APPEND(&disabled, features[i]);
  struct list settings = driver_settings(disabled);
  if (has_clblast)
    append_all(&settings, clblast_settings().items);
  append_all(&settings, asked.items);
  APPEND(&settings, trace ? format("DEMICL_TRACE=%s", start_trace(trace)) : NULL);
  return settings;
}

static void require_program(int argc, char **argv) {
  (void)argv;
  if (optind == argc)
    die_of_usage("run needs a program: demicl run -- PROGRAM [ARGUMENT...]");
}

int run_command(int argc, char **argv) {
  failure_status = EXIT_CANNOT_PREPARE;
  struct list settings = parse_settings(argc, argv, require_program);
  apply_settings(settings);
  if (contains(settings, "DEMICL_CHECK=1"))
    supervise_checks();
  // The program takes this process over, with its status and signals.
  char **program = argv + optind;
  execvp(program[0], program);
  failure_status = errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_EXECUTE;
  die("cannot run %s: %s", program[0], strerror(errno));
}

static void print_export(const char *setting) {
  if (!strchr(setting, '=')) {
    printf("unset %s\n", setting);
    return;
  }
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
  struct list settings = parse_settings(argc, argv, refuse_arguments);
  for (size_t i = 0; i < settings.count; i++)
    print_export(settings.items[i]);
  return EXIT_SUCCESS;
}
