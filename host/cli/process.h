// Running LLVM's tools.
#ifndef DEMICL_PROCESS_H
#define DEMICL_PROCESS_H

#include "text.h"

// Runs a tool with our standard error, and its output in the file `output` unless that is NULL.
// Exits if the tool fails, since it has said why.
void run_tool(struct list command, const char *output);

// The same, but returns false if the tool exits with the status `declined`.
bool offer_to_tool(struct list command, int declined);

// The same for several tools, as many at a time as there are CPUs.
void run_tools(const struct list *commands, size_t count);

#endif
