#ifndef DEMICL_SPIRV_H
#define DEMICL_SPIRV_H

#include "binaries.h"

// False only if the SPIR-V module certainly has nothing to do with sub-groups.
bool spirv_may_use_sub_groups(struct bytes module);

#endif
