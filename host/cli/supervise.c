#include "supervise.h"

#include "commands.h"
#include "launch/reports.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// The child has a terminal's signals already.
static int relay_until_end(pid_t child, const sigset_t *signals) {
  int status = 0;
  for (siginfo_t got; waitpid(child, &status, WNOHANG) == 0;)
    if (sigwaitinfo(signals, &got) > 0 && got.si_code <= 0)
      kill(child, got.si_signo);
  return status;
}

static void die_of_signal(int number) {
  sigset_t none;
  sigemptyset(&none);
  // Only the child's core is of use.
  prctl(PR_SET_DUMPABLE, 0);
  signal(number, SIG_DFL);
  sigprocmask(SIG_SETMASK, &none, NULL);
  raise(number);
}

void supervise_checks(void) {
  static const int relayed[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
  char *path = format("%s/demicl-faults-XXXXXX", variable("TMPDIR") ? variable("TMPDIR") : "/tmp");
  int tally = mkostemp(path, O_CLOEXEC);
  path = tally < 0 ? NULL : realpath(path, NULL);
  if (!path)
    die("cannot make a temporary file: %s", strerror(errno));
  setenv(FAULT_TALLY, path, true);
  sigset_t signals, before;
  sigemptyset(&signals);
  for (size_t i = 0; i < COUNT(relayed); i++)
    sigaddset(&signals, relayed[i]);
  sigprocmask(SIG_BLOCK, &signals, &before);
  signal(SIGCHLD, SIG_DFL);
  pid_t child = fork();
  if (child < 0)
    die("cannot start a process: %s", strerror(errno));
  if (!child) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &before, NULL);
    free(path);
    return;
  }
  int status = relay_until_end(child, &signals);
  unlink(path);
  free(path);
  if (WIFSIGNALED(status))
    die_of_signal(WTERMSIG(status));
  if (status || lseek(tally, 0, SEEK_END) <= 0)
    exit(WEXITSTATUS(status));
  fputs("demicl: the check found faults, so the run fails\n", stderr);
  exit(EXIT_FAILURE);
}
