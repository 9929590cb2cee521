#define TO char
#include "convert/to_integer.h"
