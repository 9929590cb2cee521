#!/bin/bash
# list_undefined.sh CLANG LLVM_NM PYTHON STEM STANDARD
# Calls each builtin that Clang's header declares for the device, links the calls as the driver does,
# and lists what is left undefined.
set -euo pipefail
nm=$2 python=$3 stem=$4 standard=-cl-std=$5
clang=("$1" -x cl -cl-no-stdinc -w "$standard" -D__IMAGE_SUPPORT__=1 -Xclang -cl-ext=-all)
for name in $(list-capabilities); do
  [[ $5 == CL3.0 || $name != __* ]] || continue
  clang+=(-Xclang "-cl-ext=+$name" "-D$name=1")
done

"${clang[@]}" -include opencl-c.h -fsyntax-only -Xclang -ast-dump -fno-color-diagnostics /dev/null |
  "$python" "$(dirname "$0")/../../support/call_declared.py" . >"$stem.cl"
"${clang[@]}" -include opencl-c.h -O0 -emit-llvm -c "$stem.cl" -o "$stem.bc"
echo "$("$nm" -u "$stem.bc" | wc -l) declared"
"${@:6}" --portable --passes=image-calls,link,calls <"$stem.bc" >"$stem.linked.bc"
"$nm" -ujC "$stem.linked.bc" | sed 's/^/undefined: /'
