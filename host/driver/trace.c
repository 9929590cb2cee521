// The command starts the file, and each process appends to it. The format needs no closing bracket.
#include "profile.h"
#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct span {
  enum track track;
  const char *name;
  uint64_t began, ended;
};

enum { BATCH = 4096, ROWS = 16 };
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct span *spans;
static size_t count;
static int file = -1;

void open_trace(const char *path) {
  file = above(open(path, O_WRONLY | O_APPEND | O_CLOEXEC), STDERR_FILENO + 1);
  if (file < 0)
    fprintf(stderr, "demicl: cannot write the trace %s: %s\n", path, strerror(errno));
  else
    spans = reserve(BATCH * sizeof *spans);
}

// A name from SPIR-V may hold anything.
static void print_name(FILE *output, const char *name) {
  for (; *name; name++) {
    if ((unsigned char)*name < ' ' || *name == '"' || *name == '\\')
      fprintf(output, "\\u%04x", (unsigned)*name);
    else
      fputc_unlocked(*name, output);
  }
}

// Spans of one row must not overlap, so those that run side by side get further rows.
static void print_span(FILE *output, const struct span *span, pid_t process) {
  static const char *const titles[] = {"kernels", "transfers", "builds"};
  static uint64_t ends[COUNT(titles)][ROWS];
  unsigned row = 0;
  while (row + 1 < ROWS && ends[span->track][row] > span->began)
    row++;
  unsigned thread = 1 + span->track * ROWS + row;
  if (!ends[span->track][row])
    fprintf(output,
            ",\n{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":%d,\"tid\":%u,\"args\":{\"name\":\"%"
            "s\"}}",
            process, thread, titles[span->track]);
  ends[span->track][row] = span->ended;
  uint64_t length = span->ended - span->began;
  fprintf(output,
          ",\n{\"ph\":\"X\",\"pid\":%d,\"tid\":%u,\"ts\":%" PRIu64 ".%03" PRIu64 ",\"dur\":%" PRIu64
          ".%03" PRIu64 ",\"name\":\"",
          process, thread, span->began / 1000, span->began % 1000, length / 1000, length % 1000);
  print_name(output, span->name);
  fputs("\"}", output);
}

// It is called with the lock. One write keeps the lines of several processes apart.
static void write_spans(void) {
  char *text = NULL;
  size_t size = 0;
  FILE *output = open_memstream(&text, &size);
  pid_t process = getpid();
  for (size_t i = 0; output && i < count; i++)
    print_span(output, &spans[i], process);
  if (!output || fclose(output) != 0 || !write_descriptor(file, (struct bytes){text, size}))
    fprintf(stderr, "demicl: the trace lacks %zu events: %s\n", count, strerror(errno));
  free(text);
  count = 0;
}

void trace(enum track track, const char *name, uint64_t began, uint64_t ended) {
  if (!spans)
    return;
  pthread_mutex_lock(&lock);
  spans[count++] = (struct span){track, name, began, ended};
  if (count == BATCH)
    write_spans();
  pthread_mutex_unlock(&lock);
}

void flush_trace(void) {
  pthread_mutex_lock(&lock);
  if (count)
    write_spans();
  pthread_mutex_unlock(&lock);
}
