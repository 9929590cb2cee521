// Running LLVM's tools and our compiler. Each is a process of its own, so that an application
// shares no LLVM with it, and outlives a crash in it.
#ifndef DEMICL_PROCESS_H
#define DEMICL_PROCESS_H

#include "text.h"

#include <sys/types.h>

// Runs a tool in an empty environment, and returns its standard output, or no data if it fails.
// What it says on its standard error is appended to `log`, and so is any other reason for a
// failure.
struct bytes run_tool(struct list command, struct bytes input, struct list *log);

// The same, for a tool that reads more than its standard input. It finds each of `files` at the
// path that tool_file() gives for its index.
struct bytes run_tool_with_files(struct list command, struct bytes input, const struct bytes *files,
                                 int count, struct list *log);
const char *tool_file(int index);

// Starts a program whose descriptors are `streams`, all of which must be `count` or more. Returns
// an errno.
int spawn(struct list command, struct list environment, const int *streams, int count,
          pid_t *child);
// Leaves `status` alone if the application has reaped the child, or ignores its children.
void wait_for_process(pid_t child, int *status);
// The same file under a number that is at least `least`. An application may have closed its
// standard streams, so a new descriptor can have any number.
int above(int descriptor, int least);
// Returns its descriptor, or -1.
int file_in_memory(const char *name, struct bytes content);

#endif
