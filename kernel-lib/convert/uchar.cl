#define TO uchar
#include "convert/to_integer.h"
