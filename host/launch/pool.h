// The threads that run jobs: a worker for each CPU, and any thread that waits for its own jobs.
//
// Waking a thread costs more than a short job does. So such a job wakes nobody, and is run by the
// thread that comes to wait for it. Failing that, one worker looks for neglected jobs each
// millisecond, for as long as there are new ones.
#ifndef DEMICL_POOL_H
#define DEMICL_POOL_H

#include "jobs.h"

// Call it once, before any other.
void size_pool(unsigned threads);
// 0 before that.
unsigned pool_size(void);

void post_job(struct job *job);
// Has a worker start on what has been posted, however short it is.
void hurry(void);

struct wish {
  bool (*is_met)(const struct wish *wish);
  const void *subject;
  // The thread runs only jobs of this owner whose ranks are in this range. Any other may never end.
  const void *owner;
  uint64_t first_rank, last_rank;
};

void work_until(const struct wish *wish);
// After anything that may have met a wish.
void check_wishes(void);

#endif
