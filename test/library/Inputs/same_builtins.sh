#!/bin/bash
# same_builtins.sh CLANG LLVM_NM PYTHON HEADERS STEM STANDARD
# Calls each builtin that pocl's own headers declare, once through them and once through the command,
# and lists the symbols that pocl's library has and that only the first way reaches.
set -euo pipefail
nm=$2 python=$3 headers=$4 stem=$5 standard=-cl-std=$6
clang=("$1" -x cl -cl-no-stdinc -w "$standard" -D__OPENCL_VERSION__=300 -D__USE_CLANG_OPENCL_C_H
  -DPOCL_DEVICE_ADDRESS_BITS=64 -Dcl_khr_int64 -D__IMAGE_SUPPORT__=1 -isystem "$headers"
  -Xclang -cl-ext=-all)
for name in $(list-capabilities); do
  [[ $6 == CL3.0 || $name != __* ]] || continue
  clang+=(-Xclang "-cl-ext=+$name" "-D$name=1")
done
for header in pocl_types.h _builtin_renames.h opencl-c-base.h opencl-c.h; do
  clang+=(-include "$header")
done

# Depth images and some of Intel's functions are in the header alone, and take the slower way.
"${clang[@]}" -fsyntax-only -Xclang -ast-dump -fno-color-diagnostics /dev/null |
  "$python" "$(dirname "$0")/../../support/call_declared.py" . |
  grep -vE 'intel_sub_group|_depth_t' >"$stem.cl"
"${clang[@]}" -O0 -emit-llvm -c "$stem.cl" -o "$stem.pocl.bc"
# Were the driver to fall back on the header, this would compare the header with itself.
printf '#ifdef _OPENCL_H_\n#error the table refused a call\n#endif\n' >>"$stem.cl"
demicl compile --no-link -w "$standard" "$stem.cl" -o "$stem.ours.bc"

# The compiler has its own sub-group functions, and turns the next two into barrier. An atomic's
# operand of the other signedness is converted.
symbols() { "$nm" -j "$@" | grep -vE 'sub_group|wait_group_events|work_group_barrier|Atomic(lm|ml)' | sort; }
comm -12 <(symbols -u "$stem.pocl.bc") <(symbols --defined-only "$headers"/../kernel-*-sse2.bc) \
  >"$stem.wanted"
# Where C11's atomics have generic overloads, the table has those serve the named address spaces.
! grep -q CLgenericVU7_Atomic "$stem.wanted" || sed -Ei '/CL(local|global)VU7_Atomic/d' "$stem.wanted"
echo "$(wc -l <"$stem.wanted") builtins"
comm -23 "$stem.wanted" <(symbols -u "$stem.ours.bc") | sed 's/^/missed: /'
