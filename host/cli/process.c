#include "process.h"

#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t start_tool(struct list command, const char *output) {
  const char *tool = command.items[0];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (output)
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_APPEND,
                                     0666);
  pid_t child;
  int error = posix_spawn(&child, tool, &actions, NULL, (char *const *)command.items, environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error)
    fail("cannot run %s: %s. Install the tools of LLVM " POCL_LLVM_MAJOR ".", tool,
         strerror(error));
  return child;
}

// Returns false if it exits with the status `declined`.
static bool finish_tool(pid_t child, const char *tool, int declined) {
  int status;
  while (waitpid(child, &status, 0) < 0)
    if (errno != EINTR)
      fail("lost track of %s: %s", tool, strerror(errno));
  if (WIFSIGNALED(status))
    fail("%s was stopped: %s", tool, strsignal(WTERMSIG(status)));
  if (WEXITSTATUS(status) != 0 && WEXITSTATUS(status) != declined)
    exit(failure_status);
  return WEXITSTATUS(status) == 0;
}

void run_tool(struct list command, const char *output) {
  finish_tool(start_tool(command, output), command.items[0], 0);
}

bool offer_to_tool(struct list command, int declined) {
  return finish_tool(start_tool(command, NULL), command.items[0], declined);
}

void run_tools(const struct list *commands, size_t count) {
  cpu_set_t cpus;
  size_t limit = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (size_t)CPU_COUNT(&cpus) : 1;
  pid_t *children = allocate(count * sizeof *children);
  for (size_t started = 0, finished = 0; finished < count; finished++) {
    for (; started < count && started - finished < limit; started++)
      children[started] = start_tool(commands[started], NULL);
    finish_tool(children[finished], commands[finished].items[0], 0);
  }
}
