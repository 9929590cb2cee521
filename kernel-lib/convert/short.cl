#define TO short
#include "convert/to_integer.h"
