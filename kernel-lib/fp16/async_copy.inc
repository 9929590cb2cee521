// pocl's copy of a scalar ushort tells the optimiser that it touches no half. A vector may alias
// anything.
#if WIDTH == 1
#define COPIED uchar2
#else
#define COPIED ushortn
#endif

IMPORTED event_t NAME(async_work_group_copy)(TO COPIED *to, const FROM COPIED *from, size_t count,
                                             event_t event);
BUILTIN event_t NAME(async_work_group_copy)(TO halfn *to, const FROM halfn *from, size_t count,
                                            event_t event) {
  return NAME(async_work_group_copy)((TO COPIED *)to, (const FROM COPIED *)from, count, event);
}

IMPORTED event_t NAME(async_work_group_strided_copy)(TO COPIED *to, const FROM COPIED *from,
                                                     size_t count, size_t stride, event_t event);
BUILTIN event_t NAME(async_work_group_strided_copy)(TO halfn *to, const FROM halfn *from,
                                                    size_t count, size_t stride, event_t event) {
  return NAME(async_work_group_strided_copy)((TO COPIED *)to, (const FROM COPIED *)from, count,
                                             stride, event);
}

#undef COPIED
