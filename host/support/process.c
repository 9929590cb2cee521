#include "process.h"

#include "files.h"
#include "servers.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3 };

int above(int descriptor, int least) {
  if (descriptor < 0 || descriptor >= least)
    return descriptor;
  int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, least);
  close(descriptor);
  return moved;
}

int file_in_memory(const char *name, struct bytes content) {
  int file = memfd_create(name, MFD_CLOEXEC);
  if (file < 0 || (write_descriptor(file, content) && lseek(file, 0, SEEK_SET) == 0))
    return file;
  close(file);
  return -1;
}

// The child has none of the application's signal settings or descriptors.
int spawn(struct list command, struct list environment, const int *streams, int count,
          pid_t *child) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t all, none;
  sigfillset(&all);
  sigemptyset(&none);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  int error = posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < count && !error; i++)
    error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  error = error ? error : posix_spawn_file_actions_addclosefrom_np(&actions, count);
  if (!error)
    error =
        posix_spawn(child, command.items[0], &actions, &attributes, (char *const *)command.items,
                    environment.count ? (char *const *)environment.items : (char *[]){NULL});
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return error;
}

void wait_for_process(pid_t child, int *status) {
  while (waitpid(child, status, 0) < 0 && errno == EINTR)
    continue;
}

// Returns an errno.
static int run(struct list command, const int *streams, int count, int *status) {
  if (run_on_server(command, streams, count, status))
    return 0;
  for (int i = 0; i < count; i++)
    if (lseek(streams[i], 0, SEEK_SET) != 0 ||
        ((i == STDOUT_FILENO || i == STDERR_FILENO) && ftruncate(streams[i], 0) != 0))
      return errno;
  pid_t child;
  int error = spawn(command, (struct list){0}, streams, count, &child);
  if (!error)
    wait_for_process(child, status);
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
    streams[i] = above(file_in_memory("demicl", i < STREAMS ? content : files[i - STREAMS]), total);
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
