// Loads of 1 to 8 bytes, from lanes that are near each other, overlap or go backwards, give what
// volatile loads give. They reach both ends of a buffer that lies between pages which fault.
// UNSUPPORTED: sanitized
// VARIANTS: avx2 avx512; full: sse2
// RUN: for form in 8:uchar:3 32:uchar:3 16:uchar:4 16:ushort:3 32:uint:2; do IFS=: read -r width type count <<<$form; \
// RUN:   env DEMICL_WIDTH=$width %run run-guarded --options "-DT=$type -DN=$count" %s same:2048:64:0:u32=2048,const-u32=2048 \
// RUN:   | FileCheck %s || exit 1; done
// CHECK: same: 0[2047]=0{{$}}
#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)

enum { BYTES = 8192, LAST = BYTES / sizeof(T) - N };

uint differs(global const T *p, int at) {
  volatile global const T *plain = p + at;
  JOIN(T, N) x = JOIN(vload, N)(0, p + at);
  return (x[0] != plain[0]) + (x[1] != plain[1]) + (x[N - 1] != plain[N - 1]);
}

// It writes only where it finds a difference, and once at the end.
kernel void same(global uint *out, global const T *p) {
  int i = get_global_id(0), scaled = (int)(i * (LAST / 2047.0f)), jitter = i * i % 5 - 2;
  uint wrong = differs(p, min(scaled, (int)LAST)) +
               differs(p, clamp(scaled + jitter, 0, (int)LAST)) + differs(p, abs(i % 512 - 40)) +
               differs(p, i * 977 % LAST);
  if (i <= LAST)
    wrong += differs(p, i) + differs(p, LAST - i);
  if (jitter > 0 && i % 128 > 20)
    wrong +=
        differs(p, LAST - (2047 - i) / 3) + (p[i / 3] != ((volatile global const T *)p)[i / 3]);
  if (wrong || i == 2047)
    out[i] = wrong;
}
