// What our device offers: pocl's extensions and features, and ours. Queries and kernels both get
// them from here.
#ifndef DEMICL_CAPABILITIES_H
#define DEMICL_CAPABILITIES_H

#include "instance.h"

struct list added_extensions(void);
struct list added_features(void);

// No variant asks for it, so it depends on this machine.
bool has_vnni(const struct target *target);
bool has_vbmi(const struct target *target);

struct list device_extensions(cl_device_id device);
struct list device_features(cl_device_id device);

#endif
