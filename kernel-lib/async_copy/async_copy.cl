// Asynchronous copies and prefetch, of all types but half. Each work-item copies its share at once,
// and host/compiler makes wait_group_events a barrier.
#include "builtin.h"

IMPORTED size_t get_local_size(uint dimension);
IMPORTED size_t get_local_linear_id(void);

// An event says nothing. It is a pointer on a CPU, where SPIR may have a type of its own for it.
#define EVENT                                                                                      \
private                                                                                            \
  void *

#define WIDTH_BODY "each_element.h"
#define ELEMENT_BODY "async_copy/async_copy.inc"
#include "each_width.h"
