// read-quota ROOT GROUP: prints the CPUs that a control group's quotas allow.
#include "launch/cpus.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  return argc == 3 && printf("%u\n", quota_under(argv[1], argv[2])) > 0 ? EXIT_SUCCESS
                                                                        : EXIT_FAILURE;
}
