// A template over T and SUFFIX: the widths that every type has.
#define WIDTH
#include "block.inc"
#define WIDTH 2
#include "block.inc"
#define WIDTH 4
#include "block.inc"
#define WIDTH 8
#include "block.inc"

uint JOIN(check_all, SUFFIX, )(global uint *scratch) {
  return JOIN(check, SUFFIX, )(scratch) + JOIN(check, SUFFIX, 2)(scratch) +
         JOIN(check, SUFFIX, 4)(scratch) + JOIN(check, SUFFIX, 8)(scratch);
}
#undef T
#undef SUFFIX
