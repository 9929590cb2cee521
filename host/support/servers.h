// The client's side of serve.h. A tool is served once it has been asked to be, and else is spawned.
#ifndef DEMICL_SERVERS_H
#define DEMICL_SERVERS_H

#include "text.h"

// Starts a server for the tool unless there is one, and does not wait for it. `preload` is the
// library that makes it serve, or NULL if it does so itself.
void keep_tool_alive(const char *path, const char *preload);

// `streams` become the job's descriptors. Fails if the tool has no server, or if the job has
// crashed. A spawned one then shows how.
bool run_on_server(struct list command, const int *streams, int count, int *status);

#endif
