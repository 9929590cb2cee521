#!/bin/bash
# list_undefined.sh CLANG LLVM_NM PYTHON BUILD STEM
set -euo pipefail
nm=$2 python=$3 library=$4/lib/demicl/any-cpu.a stem=$5
clang=("$1" -x cl -cl-std=CL2.0 --target=spir64 -w -cl-no-stdinc -include opencl-c.h)
header=$("$1" -print-resource-dir)/include/opencl-c.h

names=$(sed -n '/- Math functions/,/- Integer Functions/p; /- Geometric Functions/,/- Relational Functions/p' "$header" |
  sed -n 's/.* __ovld \(__cnfn \)\?\([a-z0-9_]*\)(.*/\2/p' | sort -u | paste -sd '|')
names+='|bitfield_\w+|bit_reverse|dot_\w+|work_group_(all|any|broadcast|reduce_\w+|scan_\w+)'

"${clang[@]}" -fsyntax-only -Xclang -ast-dump -fno-color-diagnostics /dev/null |
  grep -E "FunctionDecl .* ($names) '" |
  "$python" "$(dirname "$0")/../../support/call_declared.py" '^(?!.*half)' >"$stem.cl"
"${clang[@]}" -O0 -emit-llvm -c "$stem.cl" -o "$stem.bc"
# The library has only private pointers.
"$nm" -uj "$stem.bc" | sed 's/U3AS4//' | sort >"$stem.declared"
echo "$(wc -l <"$stem.declared") declared"
"$nm" -j --defined-only "$library" | sort | comm -13 - "$stem.declared" | sed 's/^/undefined: /'
