#include "serve.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// The job's own process, since a child of that has the socket too.
static pid_t job;
static int status_socket;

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

static void take_arguments(int file, int *argc, char ***argv) {
  size_t size = (size_t)lseek(file, 0, SEEK_END);
  char *text = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
  *argv = calloc(size + 1, sizeof **argv);
  if (text == MAP_FAILED || !*argv)
    _exit(EXIT_FAILURE);
  *argc = 0;
  for (char *word = text; word < text + size; word += strlen(word) + 1)
    (*argv)[(*argc)++] = word;
}

static void become_job(int *descriptors, size_t count, int *argc, char ***argv) {
  take_arguments(descriptors[ARGUMENT_FILE], argc, argv);
  if (fchdir(descriptors[WORKING_FOLDER]) != 0)
    _exit(EXIT_FAILURE);
  int streams = (int)count - FIRST_STREAM;
  for (size_t i = 0; i < count; i++)
    descriptors[i] = fcntl(descriptors[i], F_DUPFD, 2 * MOST_DESCRIPTORS);
  for (int i = 0; i < streams; i++)
    dup2(descriptors[FIRST_STREAM + i], i);
  status_socket = dup2(descriptors[STATUS_SOCKET], streams);
  closefrom(streams + 1);
  job = getpid();
}

// Returns in a child that has a job. The next child is forked meanwhile.
static void serve(int *argc, char ***argv) {
  for (;;) {
    int taken[2], descriptors[MOST_DESCRIPTORS] = {0};
    pid_t spare = pipe(taken) == 0 ? fork() : -1;
    if (spare == 0) {
      signal(SIGCHLD, SIG_DFL);
      size_t count = receive(descriptors);
      if (count <= FIRST_STREAM || write(taken[1], "", 1) != 1)
        _exit(EXIT_SUCCESS);
      become_job(descriptors, count, argc, argv);
      return;
    }
    close(taken[1]);
    // Jobs that nobody waits for any more go too.
    if (spare < 0 || read(taken[0], &(char){0}, 1) != 1)
      kill(0, SIGKILL);
    close(taken[0]);
  }
}

void serve_if_asked(int *argc, char ***argv) {
  if (!getenv(SERVING))
    return;
  clearenv();
  // An application that waits for all its children must not wait for this one.
  if (fork() != 0)
    _exit(EXIT_SUCCESS);
  if (setsid() < 0 || chdir("/") != 0 || write(SERVER_SOCKET, "", 1) != 1)
    _exit(EXIT_FAILURE);
  signal(SIGCHLD, SIG_IGN);
  serve(argc, argv);
}

void end_job(int status) {
  fflush(NULL);
  if (job == getpid())
    send(status_socket, &(int){W_EXITCODE(status, 0)}, sizeof(int), MSG_NOSIGNAL);
  _exit(status);
}
