// All that the compiler needs beyond LLVM's C interface.
#ifndef DEMICL_IR_IR_H
#define DEMICL_IR_IR_H

#include "assumptions.h"
#include "attributes.h"
#include "build.h"
#include "collections.h"
#include "context.h"
#include "edit.h"
#include "instructions.h"
#include "interface.h"
#include "kernels.h"
#include "markers.h"
#include "metadata.h"
#include "names.h"
#include "optimise.h"
#include "options.h"
#include "settings.h"
#include "types.h"
#include "vectors.h"

#endif
