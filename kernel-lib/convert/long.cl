#define TO long
#include "convert/to_integer.h"
