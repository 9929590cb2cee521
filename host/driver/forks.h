// A child of fork has none of its parent's threads, and locks that they held stay held. So it can
// use the device only if it was forked before the first context.
#ifndef DEMICL_FORKS_H
#define DEMICL_FORKS_H

#include <stdbool.h>

void watch_for_forks(void);
void note_first_context(void);

// In a child that was forked too late, calls that would wait fail, and releases do nothing.
extern bool is_late_child;
// The same, but it also says why on standard error, once.
bool refuses_late_child(void);
// In any child: pocl cannot run a command.
extern bool has_lost_pocls_threads;

#endif
