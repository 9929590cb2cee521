#define TO double
#include "convert/to_real.h"
