#include "profile.h"

#include "forks.h"
#include "launch/threads.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Kernels of one name in several programs have one row.
struct tally {
  struct tally *next;
  const char *name;
  bool is_transfer;
  _Atomic uint64_t count, running, building, bytes;
  // Of its last machine code.
  struct code_facts code;
};

bool is_profiling;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct tally transfers[] = {[READING] = {transfers + WRITING, "read", .is_transfer = true},
                                   [WRITING] = {transfers + COPYING, "write", .is_transfer = true},
                                   [COPYING] = {transfers + FILLING, "copy", .is_transfer = true},
                                   [FILLING] = {NULL, "fill", .is_transfer = true}},
                    *tallies = transfers;
static _Atomic uint64_t builds, building;

static void count_job(struct tally *tally, const struct job *job) {
  uint64_t began = job->began, ended = job->ended;
  tally->count++;
  tally->running += ended - began;
  trace(tally->is_transfer ? TRANSFERS : KERNELS, tally->name, began, ended);
}

void count_launch(struct compilation *compilation, const struct job *job) {
  count_job(compilation->tally, job);
}

void count_transfer(enum transfer_kind kind, const struct job *job, uint64_t bytes) {
  count_job(&transfers[kind], job);
  transfers[kind].bytes += bytes;
}

void count_compilation(struct compilation *compilation, uint64_t began) {
  const char *name = source_of(compilation).name;
  uint64_t ended = nanoseconds();
  pthread_mutex_lock(&lock);
  struct tally *tally = tallies;
  while (!tally->is_transfer && strcmp(tally->name, name) != 0)
    tally = tally->next;
  if (tally->is_transfer)
    tally = tallies =
        keep(&(struct tally){.next = tallies, .name = keep(name, strlen(name))}, sizeof *tally);
  tally->building += ended - began;
  tally->code = compilation->code.facts;
  pthread_mutex_unlock(&lock);
  compilation->tally = tally;
  trace(BUILDS, tally->name, began, ended);
}

void count_build(uint64_t began) {
  uint64_t ended = nanoseconds();
  builds++;
  building += ended - began;
  trace(BUILDS, "a program", began, ended);
}

static int by_falling_time(const void *first, const void *second) {
  uint64_t a = (*(const struct tally *const *)first)->running,
           b = (*(const struct tally *const *)second)->running;
  return (a < b) - (a > b);
}

// In whole numbers, since the application may trap on any rounding.
static const char *millions(uint64_t number) {
  return format("%" PRIu64 ".%02" PRIu64, number / 1000000, number / 10000 % 100);
}

static void print_rows(struct tally **rows, size_t count, bool of_transfers, int width) {
  for (size_t i = 0, printed = 0; i < count; i++) {
    const struct tally *row = rows[i];
    if (row->is_transfer != of_transfers || (of_transfers && !row->count))
      continue;
    if (!printed++)
      fprintf(stderr, "%-*s %10s %12s %10s%s\n", width, of_transfers ? "transfer" : "kernel",
              of_transfers ? "commands" : "launches", "run, ms", of_transfers ? "MB" : "build, ms",
              of_transfers ? "" : "  lanes");
    fprintf(stderr, "%-*s %10" PRIu64 " %12s %10s", width, row->name, row->count,
            millions(row->running), millions(of_transfers ? row->bytes : row->building));
    if (!of_transfers)
      fprintf(stderr, "  %" PRIu32 "%s%s", row->code.lanes, *row->code.reason ? ", because " : "",
              row->code.reason);
    fputc('\n', stderr);
  }
}

__attribute__((destructor)) static void print_profile(void) {
  enum { WIDEST = 48 };
  if (!is_profiling || is_late_child)
    return;
  flush_trace();
  fflush(NULL);
  arena_mark mark = mark_arena();
  struct tally **rows = NULL;
  size_t count = 0, width = strlen("transfer");
  pthread_mutex_lock(&lock);
  for (struct tally *each = tallies; each; each = each->next) {
    rows = grow(rows, count, sizeof(struct tally *));
    rows[count++] = each;
    width = strlen(each->name) > width && strlen(each->name) <= WIDEST ? strlen(each->name) : width;
  }
  fprintf(stderr, "demicl: the profile of %s, which built %" PRIu64 " %s in %s ms\n",
          program_invocation_short_name, builds, builds == 1 ? "program" : "programs",
          millions(building));
  if (count)
    qsort(rows, count, sizeof(struct tally *), by_falling_time);
  print_rows(rows, count, false, (int)width);
  print_rows(rows, count, true, (int)width);
  pthread_mutex_unlock(&lock);
  release_arena(mark);
}

void start_profile(void) {
  is_profiling = variable("DEMICL_PROFILE");
  if (is_profiling && variable("DEMICL_TRACE"))
    open_trace(variable("DEMICL_TRACE"));
}
