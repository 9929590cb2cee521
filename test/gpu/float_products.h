#ifndef DEMICL_TEST_FLOAT_PRODUCTS_H
#define DEMICL_TEST_FLOAT_PRODUCTS_H

#include "tester.h"

void check_float_products(struct tester *tester);

#endif
