#define TO float
#include "convert/to_real.h"
