#include "serve.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct running {
  pid_t process;
  int status_socket;
};

enum { MOST_JOBS = 512 };
static struct running jobs[MOST_JOBS];
static size_t job_count;

// Returns how many came, or 0 once the client has gone.
static size_t receive(int *descriptors) {
  _Alignas(struct cmsghdr) char space[CMSG_SPACE(MOST_DESCRIPTORS * sizeof(int))];
  struct msghdr message = {.msg_iov = &(struct iovec){&(char){0}, 1},
                           .msg_iovlen = 1,
                           .msg_control = space,
                           .msg_controllen = sizeof space};
  struct cmsghdr *header = recvmsg(SERVER_SOCKET, &message, 0) > 0 ? CMSG_FIRSTHDR(&message) : NULL;
  if (!header || message.msg_flags & MSG_CTRUNC)
    return 0;
  memcpy(descriptors, CMSG_DATA(header), header->cmsg_len - CMSG_LEN(0));
  return (header->cmsg_len - CMSG_LEN(0)) / sizeof(int);
}

static void report_finished(int signals) {
  struct signalfd_siginfo unused;
  int status;
  if (read(signals, &unused, sizeof unused) < 0)
    return;
  for (pid_t process; (process = waitpid(-1, &status, WNOHANG)) > 0;) {
    for (size_t i = 0; i < job_count; i++) {
      if (jobs[i].process != process)
        continue;
      send(jobs[i].status_socket, &status, sizeof status, MSG_NOSIGNAL);
      close(jobs[i].status_socket);
      jobs[i] = jobs[--job_count];
    }
  }
}

static void take_arguments(int file, int *argc, char ***argv) {
  size_t size = (size_t)lseek(file, 0, SEEK_END);
  char *text = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
  if (text == MAP_FAILED || !(*argv = calloc(size + 1, sizeof **argv)))
    _exit(EXIT_FAILURE);
  *argc = 0;
  for (char *word = text; word < text + size; word += strlen(word) + 1)
    (*argv)[(*argc)++] = word;
}

static void become_job(int *descriptors, size_t count, int *argc, char ***argv) {
  take_arguments(descriptors[ARGUMENT_FILE], argc, argv);
  if (fchdir(descriptors[WORKING_FOLDER]) != 0)
    _exit(EXIT_FAILURE);
  for (size_t i = FIRST_STREAM; i < count; i++)
    descriptors[i] = fcntl(descriptors[i], F_DUPFD, MOST_DESCRIPTORS);
  for (size_t i = FIRST_STREAM; i < count; i++)
    dup2(descriptors[i], (int)(i - FIRST_STREAM));
  closefrom((int)(count - FIRST_STREAM));
}

void serve_if_asked(int *argc, char ***argv) {
  if (!getenv(SERVING))
    return;
  clearenv();
  // An application that waits for all its children must not wait for this one.
  if (fork() != 0)
    _exit(EXIT_SUCCESS);
  sigset_t ending;
  sigemptyset(&ending);
  sigaddset(&ending, SIGCHLD);
  sigprocmask(SIG_BLOCK, &ending, NULL);
  struct pollfd waits[] = {{signalfd(-1, &ending, 0), POLLIN, 0}, {SERVER_SOCKET, POLLIN, 0}};
  if (setsid() < 0 || chdir("/") != 0 || write(SERVER_SOCKET, "", 1) != 1)
    _exit(EXIT_FAILURE);
  for (;;) {
    bool has_room = job_count < MOST_JOBS;
    if (poll(waits, 1 + has_room, -1) > 0 && waits[0].revents)
      report_finished(waits[0].fd);
    if (!has_room || !waits[1].revents)
      continue;
    int descriptors[MOST_DESCRIPTORS] = {0};
    size_t count = receive(descriptors);
    if (count <= FIRST_STREAM)
      kill(0, SIGKILL);
    pid_t process = fork();
    if (process == 0) {
      sigprocmask(SIG_UNBLOCK, &ending, NULL);
      become_job(descriptors, count, argc, argv);
      return;
    }
    if (process > 0)
      jobs[job_count++] = (struct running){process, descriptors[STATUS_SOCKET]};
    for (size_t i = process > 0 ? STATUS_SOCKET + 1 : 0; i < count; i++)
      close(descriptors[i]);
  }
}
