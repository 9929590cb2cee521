// Which lanes are active together follows the source's structure, whatever an optimiser would do.
// RUN: %run run-grid --options -cl-std=CL3.0 %s twins:8 waterfall:12:2 leaving:8:2 continued:8 \
// RUN:   either:8 shared_case:8:2 returned:8:2 forward_goto:8:2 goto_out:8 goto_loop:8 \
// RUN:   irreducible:8:2 | FileCheck %s --match-full-lines
// RUN: %run run-grid --options '-cl-std=CL3.0 -cl-opt-disable -g' %s twins:8 waterfall:12:2 \
// RUN:   leaving:8:2 continued:8 either:8 shared_case:8:2 returned:8:2 forward_goto:8:2 \
// RUN:   goto_out:8 goto_loop:8 irreducible:8:2 | FileCheck %s --match-full-lines
#define KERNEL __attribute__((intel_reqd_sub_group_size(8))) kernel void

uint active(void) { return sub_group_ballot(1).x; }

// CHECK: twins: 7 7 7 248 248 248 248 248
KERNEL twins(global uint *out) {
  uint i = get_global_id(0), r;
  if (i < 3)
    r = sub_group_ballot(1).x;
  else
    r = sub_group_ballot(1).x;
  out[i] = r;
}

// Each round serves the lanes that have the first remaining lane's key.
// CHECK: waterfall: 73 0 146 1 36 2 73 0 146 1 36 2 73 0 146 1 9 0 2 1 4 2 9 0
KERNEL waterfall(global uint *out) {
  uint i = get_global_id(0), key = i % 3;
  for (uint round = 0;; round++)
    if (sub_group_broadcast_first(key) == key) {
      out[2 * i] = active();
      out[2 * i + 1] = round;
      break;
    }
}

// A call before `break` is in the loop, though no path from it leads back.
// CHECK: leaving: 17 255 34 255 68 255 136 255 17 255 34 255 68 255 136 255
KERNEL leaving(global uint *out) {
  uint i = get_global_id(0), trip = 0;
  while (true)
    if (trip++ == i % 4) {
      out[2 * i] = active();
      break;
    }
  out[2 * i + 1] = active();
}

// Lanes that continue wait for the rest of their iteration.
// CHECK: continued: 171020 341020 171020 341020 171020 341020 171020 341020
KERNEL continued(global uint *out) {
  uint i = get_global_id(0), trip = 0, sum = 0;
  while (trip++ < 4) {
    sum += active();
    if ((i + trip) % 2 == 0)
      continue;
    sum += 1000 * active();
  }
  out[i] = sum;
}

// Both ways into a branch lead to one active set.
// CHECK: either: 171 171 84 171 84 171 84 171
KERNEL either(global uint *out) {
  uint i = get_global_id(0);
  if (i == 0 || sub_group_non_uniform_scan_inclusive_add(1) % 2)
    out[i] = active();
  else
    out[i] = active();
}

// CHECK: shared_case: 9 255 2 255 - 255 9 255 240 255 240 255 240 255 240 255
KERNEL shared_case(global uint *out) {
  uint i = get_global_id(0);
  switch (i) {
  case 0:
  case 3:
    out[2 * i] = active();
    break;
  case 1:
    out[2 * i] = active();
    // Falls through.
  case 2:
    break;
  default:
    out[2 * i] = active();
  }
  out[2 * i + 1] = active();
}

uint search(uint wanted) {
  for (uint row = 0; row < 2; row++)
    for (uint column = 0; column < 2; column++)
      if (2 * row + column == wanted)
        return active();
  return 1000 + active();
}

// CHECK: returned: 33 191 66 191 4 191 8 191 1144 191 33 191 66 - 1144 191
KERNEL returned(global uint *out) {
  uint i = get_global_id(0);
  out[2 * i] = search(i == 7 ? 4 : i % 5);
  if (i == 6)
    return;
  out[2 * i + 1] = active();
}

// CHECK: forward_goto: - 255 170 255 - 255 170 255 - 255 170 255 - 255 170 255
KERNEL forward_goto(global uint *out) {
  uint i = get_global_id(0);
  if (i % 2 == 0)
    goto done;
  out[2 * i] = active();
done:
  out[2 * i + 1] = active();
}

// CHECK: goto_out: 510 764 1016 1264 1504 1728 1920 2048
KERNEL goto_out(global uint *out) {
  uint i = get_global_id(0), sum = 0;
  for (uint row = 0; row < 4; row++)
    for (uint column = 0; column < 2; column++) {
      sum += active();
      if (2 * row + column == i)
        goto done;
    }
done:
  out[i] = sum + active();
}

// CHECK: goto_loop: 255008 255014 255018 255020 255008 255014 255018 255020
KERNEL goto_loop(global uint *out) {
  uint i = get_global_id(0), trip = 0, sum = 0;
again:
  sum += sub_group_non_uniform_reduce_add(1);
  if (trip++ < i % 4)
    goto again;
  out[i] = sum + 1000 * active();
}

// A loop with two entries has no structure to say who meets inside it. But each lane must make its
// own calls, among lanes that are at the same call, and all must meet afterwards.
// CHECK: irreducible: 11 255 12 255 33 255 1 255 22 255 23 255 11 255 12 255
KERNEL irreducible(global uint *out) {
  uint i = get_global_id(0), trip = 0, sum = 0;
  if (i % 2)
    goto second;
first:
  sum += sub_group_non_uniform_reduce_max(10);
second:
  sum += sub_group_non_uniform_reduce_max(1);
  if (trip++ < i % 3)
    goto first;
  out[2 * i] = sum;
  out[2 * i + 1] = active();
}
