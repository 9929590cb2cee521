// Once its format is known, neighbouring pixels are one load and one store, and only the channel
// that the image has is computed.
//
// REQUIRES: x86_64
// RUN: demicl compile --no-link %s -o %t.bc
// RUN: %build/lib/demicl/compiler -S --portable --triple=%triple --cpu=haswell --vector-bits=256 \
// RUN:   --width=8 --any-cpu=%build/lib/demicl/any-cpu.a --library=%builtins/%any-variant.bc \
// RUN:   --formats=$((0x10b010d2)),$((0x10b010de)),$((0x12)) < %t.bc \
// RUN:   | FileCheck %s --implicit-check-not=@image. --implicit-check-not='<32 x float>'
// CHECK-COUNT-2: load <8 x i8>
// CHECK: store <8 x {{i32|float}}>

kernel void add(read_only image2d_t in, write_only image2d_t out, sampler_t edge) {
  int2 at = (int2)((int)get_global_id(0), (int)get_global_id(1));
  float4 left = read_imagef(in, edge, at - (int2)(1, 0));
  write_imagef(out, at, left + read_imagef(in, edge, (float2)((float)at.x, (float)at.y) + 0.5f));
}
