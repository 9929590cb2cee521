#define TO int
#include "convert/to_integer.h"
