// The subcommands. Each takes its own name as argv[0], and returns the exit status.
#ifndef DEMICL_COMMANDS_H
#define DEMICL_COMMANDS_H

#include "support/files.h"

#include <getopt.h>

int run_command(int argc, char **argv);
int env_command(int argc, char **argv);
int info_command(int argc, char **argv);
int compile_command(int argc, char **argv);
int library_command(int argc, char **argv);
int cache_command(int argc, char **argv);
int register_command(int argc, char **argv);
int unregister_command(int argc, char **argv);

// getopt_long, except that it answers --help (as 'h') and reports a bad option itself. The short
// options must begin with a colon, after any plus.
int next_option(int argc, char **argv, const char *short_options,
                const struct option *long_options);
void refuse_arguments(int argc, char **argv);

// The status that die() exits with.
extern int failure_status;

_Noreturn void die(const char *message, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void die_of_usage(const char *message, ...) __attribute__((format(printf, 1, 2)));
// Dies of the last error unless the call that left it succeeded.
void require(bool has_succeeded);

#endif
