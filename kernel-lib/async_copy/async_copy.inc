// A kernel for a CPU has all its pointers in the address space that `private` has here.
HELPER void copy(VEC(ELEMENT) *to, size_t to_stride, const VEC(ELEMENT) *from, size_t from_stride,
                 size_t count) {
  size_t items = get_local_size(0) * get_local_size(1) * get_local_size(2);
  for (size_t i = get_local_linear_id(); i < count; i += items)
    ((private VEC(ELEMENT) *)to)[i * to_stride] =
        ((const private VEC(ELEMENT) *)from)[i * from_stride];
}

BUILTIN EVENT async_work_group_copy(private VEC(ELEMENT) *to, const private VEC(ELEMENT) *from,
                                    size_t count, EVENT event) {
  copy(to, 1, from, 1, count);
  return event;
}

// The stride is that of the global side.
BUILTIN EVENT async_work_group_strided_copy(local VEC(ELEMENT) *to, const global VEC(ELEMENT) *from,
                                            size_t count, size_t stride, EVENT event) {
  copy(to, 1, from, stride, count);
  return event;
}

BUILTIN EVENT async_work_group_strided_copy(global VEC(ELEMENT) *to, const local VEC(ELEMENT) *from,
                                            size_t count, size_t stride, EVENT event) {
  copy(to, stride, from, 1, count);
  return event;
}

// The CPU's own prefetcher does better.
BUILTIN void prefetch(UNUSED const private VEC(ELEMENT) *p, UNUSED size_t count) {}
