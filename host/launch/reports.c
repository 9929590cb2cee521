#include "reports.h"

#include "support/files.h"

#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

_Thread_local const char *running_kernel;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *reported;
static _Atomic unsigned count;
// A child of fork is not to blame.
static pid_t process;
static int exit_status;

static void note_status(int status, void *unused) {
  (void)unused;
  exit_status = status;
}

// It runs after the application's own handlers, and after the profile is printed.
__attribute__((destructor(101))) static void fail_at_exit(void) {
  if (!count || process != getpid())
    return;
  fflush(NULL);
  fprintf(stderr, "demicl: the check found %u %s\n", count, count == 1 ? "fault" : "faults");
  if (!exit_status)
    _exit(EXIT_FAILURE);
}

static int compare(const void *a, const void *b) { return strcmp(a, b); }

static void add_to_tally(void) {
  int tally =
      variable(FAULT_TALLY) ? open(variable(FAULT_TALLY), O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
  if (tally >= 0) {
    write_descriptor(tally, text_bytes("!"));
    close(tally);
  }
}

static bool is_new(const char *key) {
  pthread_mutex_lock(&lock);
  bool is_absent = !tfind(key, &reported, compare);
  if (is_absent) {
    tsearch(keep(key, strlen(key)), &reported, compare);
    add_to_tally();
  }
  if (is_absent && !count++) {
    process = getpid();
    on_exit(note_status, NULL);
  }
  pthread_mutex_unlock(&lock);
  return is_absent;
}

// `place` is a file, a colon and a line.
static const char *source_line(const char *place) {
  const char *colon = strrchr(place, ':');
  const char *text = colon ? read_file(format("%.*s", (int)(colon - place), place)).data : NULL;
  for (unsigned long line = text ? strtoul(colon + 1, NULL, 10) : 0; text && line > 1; line--)
    text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
  text = text ? text + strspn(text, " \t") : NULL;
  return text && *text
             ? format("    %.*s\n",
                      (int)(strcspn(text, "\r\n") < 200 ? strcspn(text, "\r\n") : 200), text)
             : "";
}

static const char *describe_pixel(const char *verb, const char *name, const int64_t *numbers) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): all of a report's details are numbers.
  const struct image_view *view = (const struct image_view *)numbers[0];
  const int32_t extents[] = {view->width, view->height, view->depth, view->layers};
  struct list place = {0}, size = {0};
  for (size_t i = 0; i < COUNT(extents); i++) {
    if (extents[i] && place.count < DIMENSIONS) {
      APPEND(&place, format("%" PRId64, numbers[1 + place.count]));
      APPEND(&size, format("%" PRId32, extents[i]));
    }
  }
  return format("%s the pixel (%s) of %s, which has %s", verb, join(place, ", "), name,
                join(size, " x "));
}

static const char *describe_rival(int64_t rival) {
  int64_t who = rival & SEVERAL;
  const char *verb = rival & RIVAL_READS ? "read" : "write";
  if (who == SEVERAL)
    return format("several others %s", verb);
  if (who == A_COPY)
    return format("an asynchronous copy %ss", verb);
  return format("%s %" PRId64 " %ss",
                rival & IS_SUB_GROUP ? "the sub-group" : "the one with the linear local id",
                who - 1, verb);
}

static const char *describe(enum fault fault, const char *name, const int64_t *numbers) {
  bool reads = fault == READS_OUTSIDE || fault == READS_OUTSIDE_IMAGE || fault == READS_IN_RACE;
  const char *verb = reads ? "reads" : "writes";
  name = *name ? format("'%s'", name) : "an object with no name";
  if (fault == MISSES_BARRIER)
    return format("waits at a barrier, but the one with the linear local id %" PRId64 " %s",
                  numbers[0], numbers[1] ? "waits at another" : "does not reach it");
  if (fault == READS_OUTSIDE_IMAGE || fault == WRITES_OUTSIDE_IMAGE)
    return describe_pixel(verb, name, numbers);
  const char *access =
      format("%s %" PRId64 " %s at offset %" PRId64 " of %s, which has %" PRId64 " bytes", verb,
             numbers[1], numbers[1] == 1 ? "byte" : "bytes", numbers[0], name, numbers[2]);
  if (fault == READS_IN_RACE || fault == WRITES_IN_RACE)
    return format("%s, and %s there with no barrier(CLK_LOCAL_MEM_FENCE) between", access,
                  describe_rival(numbers[3]));
  return access;
}

void report_fault(const char *place, const char *name, uint64_t fault, int64_t first,
                  int64_t second, int64_t third, int64_t fourth, uint64_t x, uint64_t y,
                  uint64_t z) {
  static const char *const titles[] = {[READS_OUTSIDE] = "out of bounds",
                                       [WRITES_OUTSIDE] = "out of bounds",
                                       [READS_OUTSIDE_IMAGE] = "out of bounds",
                                       [WRITES_OUTSIDE_IMAGE] = "out of bounds",
                                       [READS_IN_RACE] = "race",
                                       [WRITES_IN_RACE] = "race",
                                       [MISSES_BARRIER] = "divergent barrier"};
  arena_mark mark = mark_arena();
  if (is_new(format("%s %s %" PRIu64 " %s", running_kernel, place, fault, name)))
    fprintf(stderr,
            "%s: %s in the kernel %s: work-item (%" PRIu64 ", %" PRIu64 ", %" PRIu64 ") %s\n%s",
            *place ? place : "demicl", titles[fault], running_kernel, x, y, z,
            describe((enum fault)fault, name, (int64_t[]){first, second, third, fourth}),
            source_line(place));
  release_arena(mark);
}
