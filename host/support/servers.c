#include "servers.h"

#include "process.h"
#include "serve.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static struct server {
  const char *path;
  // An application may close our descriptor, and reuse its number.
  ino_t inode;
  int socket;
  // Until the server has said that it is ready, the process that it came from.
  pid_t starter;
  bool is_running, cannot_serve;
} servers[4];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// An unused one if the tool has none yet.
static struct server *server_of(const char *path) {
  struct server *server = servers;
  while (server + 1 < servers + COUNT(servers) && server->path && strcmp(server->path, path) != 0)
    server++;
  return server;
}

static ino_t inode_of(int descriptor) {
  struct stat status;
  return fstat(descriptor, &status) == 0 ? status.st_ino : 0;
}

static void start(struct server *server, const char *preload) {
  enum { LIBRARY = SERVER_SOCKET + 1, STREAMS };
  int ends[2], streams[STREAMS];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return;
  server->socket = above(ends[0], STREAMS);
  streams[SERVER_SOCKET] = above(ends[1], STREAMS);
  // LD_PRELOAD cannot hold a path with a space.
  for (int i = 0; i < STREAMS; i++)
    if (i != SERVER_SOCKET)
      streams[i] = above(i == LIBRARY && preload ? open(preload, O_RDONLY | O_CLOEXEC)
                                                 : open("/dev/null", O_RDWR | O_CLOEXEC),
                         STREAMS);
  struct list command = {0}, environment = {0};
  APPEND(&command, server->path);
  APPEND(&environment, format("%s=1", SERVING), "LD_BIND_NOW=1",
         // Huge pages save a job thousands of faults.
         "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=8388608",
         preload ? format("LD_PRELOAD=/proc/self/fd/%d", LIBRARY) : NULL);
  server->inode = inode_of(server->socket);
  server->is_running = spawn(command, environment, streams, STREAMS, &server->starter) == 0;
  for (int i = 0; i < STREAMS; i++)
    close(streams[i]);
  if (!server->is_running)
    close(server->socket);
}

void keep_tool_alive(const char *path, const char *preload) {
  pthread_mutex_lock(&lock);
  struct server *server = server_of(path);
  server->path = server->path ? server->path : keep(path, strlen(path));
  if (!server->is_running && !server->cannot_serve)
    start(server, preload);
  pthread_mutex_unlock(&lock);
}

static void drop(struct server *server) {
  if (inode_of(server->socket) == server->inode)
    close(server->socket);
  server->is_running = false;
}

// A tool for another architecture, as under an emulator, ignores the preloaded library.
static void await_start(struct server *server) {
  ssize_t size;
  while ((size = read(server->socket, &(char){0}, 1)) < 0 && errno == EINTR)
    continue;
  server->cannot_serve = size != 1;
}

static bool send_descriptors(int socket, const int *descriptors, size_t count) {
  _Alignas(struct cmsghdr) char space[CMSG_SPACE(MOST_DESCRIPTORS * sizeof(int))] = {0};
  struct msghdr message = {.msg_iov = &(struct iovec){&(char){0}, 1},
                           .msg_iovlen = 1,
                           .msg_control = space,
                           .msg_controllen = CMSG_SPACE(count * sizeof(int))};
  struct cmsghdr *header = CMSG_FIRSTHDR(&message);
  header->cmsg_len = CMSG_LEN(count * sizeof(int));
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  memcpy(CMSG_DATA(header), descriptors, count * sizeof(int));
  return sendmsg(socket, &message, MSG_NOSIGNAL | MSG_DONTWAIT) == 1;
}

static bool request(const char *path, const int *descriptors, size_t count) {
  pthread_mutex_lock(&lock);
  struct server *server = server_of(path);
  bool is_ours = server->is_running && inode_of(server->socket) == server->inode;
  if (server->is_running && server->starter) {
    if (is_ours)
      await_start(server);
    wait_for_process(server->starter, &(int){0});
    server->starter = 0;
  }
  bool is_sent = is_ours && send_descriptors(server->socket, descriptors, count);
  if (server->is_running && !is_sent && (!is_ours || errno != EAGAIN))
    drop(server);
  pthread_mutex_unlock(&lock);
  return is_sent;
}

static struct bytes with_nuls(struct list words) {
  char *text = allocate(strlen(join(words, " ")) + 1), *end = text;
  for (size_t i = 0; i < words.count; i++)
    end = stpcpy(end, words.items[i]) + 1;
  return (struct bytes){text, (size_t)(end - text)};
}

bool run_on_server(struct list command, const int *streams, int count, int *status) {
  int ends[2], descriptors[MOST_DESCRIPTORS];
  if (FIRST_STREAM + count > MOST_DESCRIPTORS ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return false;
  descriptors[STATUS_SOCKET] = ends[1];
  descriptors[WORKING_FOLDER] = open(".", O_PATH | O_CLOEXEC);
  descriptors[ARGUMENT_FILE] = file_in_memory("demicl", with_nuls(command));
  memcpy(descriptors + FIRST_STREAM, streams, (size_t)count * sizeof *streams);
  bool is_sent = descriptors[WORKING_FOLDER] >= 0 && descriptors[ARGUMENT_FILE] >= 0 &&
                 request(command.items[0], descriptors, FIRST_STREAM + (size_t)count);
  for (int i = 0; i < FIRST_STREAM; i++)
    close(descriptors[i]);
  ssize_t size = 0;
  while (is_sent && (size = read(ends[0], status, sizeof *status)) < 0 && errno == EINTR)
    continue;
  close(ends[0]);
  return size == sizeof *status;
}
