# The one list of builtins. A new family adds its source, and a pattern for the names whose every
# overload in pocl it must replace.
set(DEMICL_BUILTIN_SOURCES
  vload_half/vload_half.cl
  vstore_half/vstore_half.cl
  common/common.cl
  blas/work_group.cl
  fp16/common.cl
  fp16/convert.cl
  fp16/convert_unsaturated.cl
  fp16/exact.cl
  fp16/geometric.cl
  fp16/group.cl
  fp16/image.cl
  fp16/math.cl
  fp16/move.cl
  fp16/relational.cl
  fp16/second_result.cl
)
if("kernel-printf" IN_LIST POCL_FACTS)
  list(APPEND DEMICL_BUILTIN_SOURCES fp16/printf.c)
endif()
set(DEMICL_BUILTIN_DEFINITIONS "")
if(POCL_FLUSHES_PRINTF)
  list(APPEND DEMICL_BUILTIN_DEFINITIONS -DPOCL_FLUSHES_PRINTF)
endif()
if("plain-sub-groups" IN_LIST POCL_FACTS)
  list(APPEND DEMICL_BUILTIN_DEFINITIONS -DPOCL_KEEPS_SUB_GROUP_NAMES)
endif()
# These go only into pocl. A portable kernel leaves such calls to its device.
set(DEMICL_POCL_ONLY_SOURCES fp16/sub_group.cl)
# These suit any device. They are compiled once, as SPIR, for the portable library and the compiler.
set(DEMICL_ANY_DEVICE_SOURCES
  convert/char.cl
  convert/uchar.cl
  convert/short.cl
  convert/ushort.cl
  convert/int.cl
  convert/uint.cl
  convert/long.cl
  convert/ulong.cl
  convert/float.cl
  convert/double.cl
  integer/arithmetic.cl
  integer/bits.cl
  relational/select.cl
  relational/tests.cl
  shuffle/shuffle.cl
  vload/vload.cl
)
# These are compiled once, as SPIR, and host/compiler fits them to the CPU as it links them. It
# opens only the sources whose functions a program calls.
set(DEMICL_ANY_CPU_SOURCES
  async_copy/async_copy.cl
  atomic/fences.cl
  common/common.cl
  image/blocks.cl
  image/queries.cl
  image/read.cl
  image/texel.cl
  image/write.cl
  integer/bfloat16.cl
  integer/bit_ops.cl
  integer/dot_product.cl
  math/accurate.cl
  math/double.cl
  math/double/big.cl
  math/double/hard.cl
  math/exact.cl
  math/extremes.cl
  math/float.cl
  math/geometric.cl
  math/short.cl
  math/special.cl
  sub_group/rows.cl
  sub_group/sub_group.cl
  work_group/work_group.cl
)
# The same, but for the architecture, since Clang has no atomic instructions for SPIR.
set(DEMICL_ATOMIC_SOURCES atomic/c11.cl atomic/old.cl)
set(DEMICL_REPLACED_NAMES
  "vloada?_half[0-9]*"
  "vstorea?_half[0-9]*(_rt[ezpn])?"
  clamp degrees max min mix radians sign smoothstep step
)
# LLVM may put a loop's exit ahead of its body, which SPIR-V forbids and the translator leaves.
set(DEMICL_UNOPTIMISED_IN_SPIR blas/work_group.cl)
