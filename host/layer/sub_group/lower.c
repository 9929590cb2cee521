#include "lower.h"

#include "lowering.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3, UNKNOWN_STATUS = -1 };

bool path_beside_layer(char path[static PATH_MAX], const char *name) {
  Dl_info layer;
  const char *slash = dladdr(layer_name, &layer) ? strrchr(layer.dli_fname, '/') : NULL;
  return slash && snprintf(path, PATH_MAX, "%.*s/%s", (int)(slash - layer.dli_fname),
                           layer.dli_fname, name) < PATH_MAX;
}

// Its number is above the standard ones, even if the application has closed those.
static int new_stream(void) {
  int first = memfd_create("demicl", MFD_CLOEXEC);
  if (first < 0)
    return first;
  int stream = fcntl(first, F_DUPFD_CLOEXEC, STREAMS);
  close(first);
  return stream;
}

// Returns an errno.
static int run(const int streams[STREAMS], int *status) {
  char path[PATH_MAX];
  posix_spawn_file_actions_t actions;
  int error = path_beside_layer(path, LOWER) ? posix_spawn_file_actions_init(&actions) : ENOENT;
  if (error)
    return error;
  for (int i = 0; i < STREAMS && !error; i++)
    error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  pid_t child;
  if (!error)
    error = posix_spawn(&child, path, &actions, NULL, (char *[]){path, "/dev/stdin", "-", NULL},
                        (char *[]){NULL});
  posix_spawn_file_actions_destroy(&actions);
  // An application that reaps or ignores its children leaves us no status.
  *status = UNKNOWN_STATUS;
  while (!error && waitpid(child, status, 0) < 0 && errno == EINTR)
    continue;
  return error;
}

static enum outcome fail(struct bytes *result, const char *what, const char *cause) {
  int size = asprintf(&result->data, "demicl: the lowering of sub-groups %s: %s\n", what, cause);
  *result = size < 0 ? (struct bytes){0} : (struct bytes){result->data, (size_t)size};
  return FAILED;
}

static enum outcome read_outcome(const int streams[STREAMS], int status, struct bytes *result) {
  if (status != UNKNOWN_STATUS && WIFSIGNALED(status))
    return fail(result, "was stopped by a signal", strsignal(WTERMSIG(status)));
  *result = read_descriptor(streams[STDOUT_FILENO]);
  if (is_bitcode(*result) && (status == UNKNOWN_STATUS || status == 0))
    return LOWERED;
  free(result->data);
  *result = read_descriptor(streams[STDERR_FILENO]);
  bool is_unneeded =
      status == UNKNOWN_STATUS ? !result->size : WEXITSTATUS(status) == NOTHING_TO_LOWER;
  return is_unneeded ? NOT_NEEDED : FAILED;
}

enum outcome lower(struct bytes bitcode, struct bytes *result) {
  int streams[STREAMS], error = 0, status = UNKNOWN_STATUS;
  for (int i = 0; i < STREAMS; i++) {
    streams[i] = new_stream();
    if (streams[i] < 0)
      error = errno;
  }
  if (!error)
    error = write_descriptor(streams[STDIN_FILENO], bitcode) ? run(streams, &status) : errno;
  enum outcome outcome = error ? fail(result, "could not start", strerror(error))
                               : read_outcome(streams, status, result);
  for (int i = 0; i < STREAMS; i++)
    if (streams[i] >= 0)
      close(streams[i]);
  return outcome;
}
