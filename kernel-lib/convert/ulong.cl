#define TO ulong
#include "convert/to_integer.h"
