#!/bin/bash
# link_declared.sh CLANG LLVM_LINK LLVM_NM PYTHON BUILD STEM VARIANT STANDARD [FEATURE...]
# Calls each half builtin that pocl's headers declare, links the calls with pocl's library and ours,
# and lists what is left undefined.
set -euo pipefail
link=$2 nm=$3 python=$4 private=$5/lib/demicl stem=$6 variant=$7
headers=$(sed -n 's|^[0-9 ]*\(/.*\)/kernel-.*|\1/include|p' "$private/pocl.stamp" | head -n 1)
clang=("$1" -x cl -cl-no-stdinc -w "-cl-std=$8" -D__OPENCL_VERSION__=300 -D__USE_CLANG_OPENCL_C_H
  -DPOCL_DEVICE_ADDRESS_BITS=64 -Dcl_khr_int64 -isystem "$headers" -Xclang -cl-ext=-all)
# pocl 3.1 renames every builtin but these.
for name in {read,write}_imageh convert_half{,2,3,4,8,16}{,_rte,_rtz,_rtp,_rtn}; do
  clang+=("-D$name=_cl_$name")
done
for feature in cl_khr_fp16 cl_khr_fp64 cl_khr_3d_image_writes "${@:9}"; do
  clang+=(-Xclang "-cl-ext=+$feature" "-D$feature=1")
done
for header in pocl_types.h _builtin_renames.h opencl-c-base.h opencl-c.h _kernel.h; do
  clang+=(-include "$header")
done

"${clang[@]}" -fsyntax-only -Xclang -ast-dump -fno-color-diagnostics /dev/null |
  "$python" "$(dirname "$0")/../../support/call_declared.py" '\bhalf\d*\b' >"$stem.cl"
"${clang[@]}" -O0 -emit-llvm -c "$stem.cl" -o "$stem.bc"
"$link" --suppress-warnings "$headers"/../kernel-*-"$variant".bc --override "$private/builtins/$variant.bc" -o "$stem.both.bc"
"$link" --suppress-warnings --only-needed "$stem.bc" "$stem.both.bc" -o "$stem.linked.bc"
echo "$("$nm" -u "$stem.bc" | wc -l) called"
"$nm" -uj "$stem.linked.bc" | sed -n 's/^_Z/undefined: &/p'
