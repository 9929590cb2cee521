"""Prints a kernel over DEPTH functions, each of which has CALL in it, and the last LEAF."""

import sys

depth, call, leaf = int(sys.argv[1]), sys.argv[2], sys.argv[3]
print(f"uint f0(uint x, local uint *p) {{ {leaf} }}")
for i in range(depth):
    print(f"uint f{i + 1}(uint x, local uint *p) {{ return {call.replace('F', f'f{i}')}; }}")
print(f"""kernel void k(global uint *out) {{
  local uint seven;
  if (get_local_id(0) == 0) seven = 7;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = f{depth}(get_global_id(0), &seven);
}}""")
