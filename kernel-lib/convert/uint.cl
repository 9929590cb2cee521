#define TO uint
#include "convert/to_integer.h"
