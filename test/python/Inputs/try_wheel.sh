#!/bin/bash
# try_wheel.sh WHEEL: uses it as a new user would, on a system that has nothing but Python.
set -euxo pipefail
wheel=$(realpath "$1")
source=$(realpath "$(dirname "$0")/../../..")
(($(stat --format=%s "$wheel") < 100000000))
for tool in cc clang ld; do [[ -z $(command -v $tool) ]]; done
[[ ! -e /etc/OpenCL ]]

cd "$(mktemp --directory)"
python3 -m venv 'an env'
export PATH="$PWD/an env/bin:$PATH"
pip install --quiet --no-compile "$wheel" numba
awk '/^```/ { inside = /python/; next } inside' "$source/README.md" >readme.py
python readme.py | grep -Fx '[[7.0, 10.0], [15.0, 22.0]]'
python "$source/test/python/Inputs/beside_numba.py" numba
python "$source/test/python/Inputs/beside_numba.py" device

demicl info | grep 'demicl answers'
python "$source/test/python/Inputs/check.py" 8 | grep -x 'written: 8'
python "$source/test/python/Inputs/check.py" 9 2>reports && exit 1
grep 'the check found 5 faults' reports

# SPIR-V needs the other tools, and a function with a builtin's name needs Clang's whole header.
echo 'kernel void k(global float *x) { *x += cos(*x); }' >k.cl
demicl compile k.cl -o k.spv
demicl run -- python - <<'END'
import numpy as np, pyopencl as cl, pyopencl.array as arrays
queue = cl.CommandQueue(cl.create_some_context(interactive=False))
x = arrays.zeros(queue, 1, np.float32)
source = """float __attribute__((overloadable)) dot(int x) { return x; }
kernel void k(global float *x) { *x += dot(3); }"""
for program in (open("k.spv", "rb").read(), source):
    cl.Program(queue.context, program).build().k(queue, (1,), None, x.data)
assert x.get()[0] == 4
END

cd 'an env'/lib/python3*/site-packages
licences=$(echo demicl-*.dist-info/licenses/bundled)
ls "$licences"/{pocl-source,libllvm*,clang-*,binutils*,libnettle*,common-licenses/GPL-3,sources.txt}
[[ $(find demicl -name 'libdemicl.so*' -size +1k | wc -l) == 1 ]]
