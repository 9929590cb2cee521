#include "process.h"

#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3 };

// Its number is above those that the tool gets, even if the application has closed them.
static int new_stream(struct bytes content, int count) {
  int first = memfd_create("demicl", MFD_CLOEXEC);
  if (first < 0)
    return first;
  bool is_filled = write_descriptor(first, content) && lseek(first, 0, SEEK_SET) == 0;
  int stream = is_filled ? fcntl(first, F_DUPFD_CLOEXEC, count) : -1;
  close(first);
  return stream;
}

// Returns an errno.
static int run(struct list command, const int *streams, int count, int *status) {
  posix_spawn_file_actions_t actions;
  int error = posix_spawn_file_actions_init(&actions);
  if (error)
    return error;
  for (int i = 0; i < count && !error; i++)
    error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  pid_t child;
  if (!error)
    error = posix_spawn(&child, command.items[0], &actions, NULL, (char *const *)command.items,
                        (char *[]){NULL});
  posix_spawn_file_actions_destroy(&actions);
  while (!error && waitpid(child, status, 0) < 0 && errno == EINTR)
    continue;
  return error;
}

static struct bytes written_to(int stream) {
  lseek(stream, 0, SEEK_SET);
  return read_descriptor(stream);
}

const char *tool_file(int index) { return format("/proc/self/fd/%d", STREAMS + index); }

struct bytes run_tool(struct list command, struct bytes input, struct list *log) {
  return run_tool_with_files(command, input, NULL, 0, log);
}

struct bytes run_tool_with_files(struct list command, struct bytes input, const struct bytes *files,
                                 int count, struct list *log) {
  int total = STREAMS + count, error = 0, status = 0;
  int *streams = allocate((size_t)total * sizeof *streams);
  for (int i = 0; i < total; i++) {
    struct bytes content = i == STDIN_FILENO ? input : (struct bytes){0};
    streams[i] = new_stream(i < STREAMS ? content : files[i - STREAMS], total);
    if (streams[i] < 0)
      error = errno;
  }
  error = error ? error : run(command, streams, total, &status);
  struct bytes output = {0};
  if (error) {
    APPEND(log, format("demicl: cannot run %s: %s\n", command.items[0], strerror(error)));
  } else {
    APPEND(log, written_to(streams[STDERR_FILENO]).data);
    output = written_to(streams[STDOUT_FILENO]);
  }
  if (WIFSIGNALED(status))
    APPEND(log,
           format("demicl: %s was stopped: %s\n", command.items[0], strsignal(WTERMSIG(status))));
  for (int i = 0; i < total; i++)
    if (streams[i] >= 0)
      close(streams[i]);
  // An application that reaps or ignores its children leaves us no status, but a tool that fails
  // also writes nothing.
  return status == 0 && output.size ? output : (struct bytes){0};
}
