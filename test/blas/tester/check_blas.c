// check-blas: what libdemicl must do on any device.
#include "tester.h"

enum {
  NARROW = 1 << DEMICL_HALF | 1 << DEMICL_BFLOAT16,
  REAL_BUT_HALF = 1 << DEMICL_FLOAT | 1 << DEMICL_DOUBLE | 1 << DEMICL_BFLOAT16,
};

const struct check checks[] = {
    {"nrm2", "routines", check_nrm2, EVERY_TYPE},
    {"dot", "routines", check_dot, EVERY_TYPE},
    {"gemv", "routines", check_gemv, EVERY_TYPE},
    {"ger", "routines", check_ger, EVERY_TYPE},
    {"gemm", "routines", check_gemm, EVERY_TYPE},
    {"gemm-strided", "routines", check_gemm_strided, EVERY_TYPE},
    {"gemm-batched", "routines", check_gemm_batched, EVERY_TYPE},
    {"gemm-mixed", "routines", check_gemm_mixed, NARROW},
    {"convert", "routines", check_convert, REAL_BUT_HALF},
    {"ramp", "routines", check_ramp, EVERY_TYPE},
    {"nrm2-extremes", "edges", check_nrm2_extremes, EVERY_TYPE},
    {"known-answers", "edges", check_known_answers, EVERY_TYPE},
    {"events", "queues", check_events, EVERY_TYPE},
    {"threads", "queues", check_threads, EVERY_TYPE},
    {"release", "queues", check_release, EVERY_TYPE},
    {"huge", "huge", check_huge, 1 << DEMICL_HALF},
    {"axpby", "vectors", check_vectors, EVERY_TYPE},
    {"rot", "vectors", check_rot, EVERY_TYPE},
    {"givens", "vectors", check_givens, EVERY_TYPE},
    {"reduce", "vectors", check_reduce, EVERY_TYPE},
    {"mv", "structures", check_mv, EVERY_TYPE},
    {"trmv", "structures", check_trmv, EVERY_TYPE},
    {"trsv", "structures", check_trsv, EVERY_TYPE},
    {"syr", "structures", check_syr, EVERY_TYPE},
    {"symm", "structures", check_symm, EVERY_TYPE},
    {"syrk", "structures", check_syrk, EVERY_TYPE},
    {"trmm", "structures", check_trmm, EVERY_TYPE},
    {"trsm", "structures", check_trsm, EVERY_TYPE},
    {"omatcopy", "structures", check_omatcopy, EVERY_TYPE},
    {"convolution", "structures", check_convolution, EVERY_TYPE},
    {"long-sums", "long", check_long_sums, NARROW | 1 << DEMICL_FLOAT},
    {"sub-device", "devices", check_sub_device, 1 << DEMICL_FLOAT},
    {"exact-products", "edges", check_exact_products, NARROW},
    {"lenient", "edges", check_lenient, EVERY_TYPE},
    {"gemm-few", "long", check_gemm_few, EVERY_TYPE},
};
const size_t check_count = COUNT(checks);
