#define TO ushort
#include "convert/to_integer.h"
