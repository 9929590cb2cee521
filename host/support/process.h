// Running LLVM's tools and our compiler. Each is a process of its own, so that an application
// shares no LLVM with it, and outlives a crash in it.
#ifndef DEMICL_PROCESS_H
#define DEMICL_PROCESS_H

#include "text.h"

// Runs a tool in an empty environment, and returns its standard output, or no data if it fails.
// What it says on its standard error is appended to `log`, and so is any other reason for a
// failure.
struct bytes run_tool(struct list command, struct bytes input, struct list *log);

// The same, for a tool that reads more than its standard input. It finds each of `files` at the
// path that tool_file() gives for its index.
struct bytes run_tool_with_files(struct list command, struct bytes input, const struct bytes *files,
                                 int count, struct list *log);
const char *tool_file(int index);

#endif
