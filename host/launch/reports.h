// What checked kernels find.
#ifndef DEMICL_REPORTS_H
#define DEMICL_REPORTS_H

#include "compiler/facts.h"

// The name of the one that this thread runs.
extern _Thread_local const char *running_kernel;

// For struct host_calls. Each kind of fault is printed once for each place, and the process will
// exit with a failure.
fault_reporter report_fault;

// The variable that names a file, which gets a byte for each fault.
#define FAULT_TALLY "DEMICL_FAULT_TALLY"

#endif
