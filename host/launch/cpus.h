// The CPUs that this process may use.
#ifndef DEMICL_CPUS_H
#define DEMICL_CPUS_H

#include <sched.h>

// Those of its main thread.
cpu_set_t allowed_cpus(void);
// How many threads can run at once: by that set, and by the quota of its control groups.
unsigned usable_cpus(void);
// The least quota on the way from a group's folder up to `root`, in CPUs and rounded up, or 0.
unsigned quota_under(const char *root, const char *group);

#endif
