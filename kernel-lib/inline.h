// Under C99's rules or GNU's, Clang leaves some inline functions without a definition, and programs
// call them all the same. So each becomes an ordinary function, with an attribute that changes no
// code and tells the linker that other objects may define it too.
#pragma clang system_header

#ifndef __cplusplus
#define __DEMICL_INLINE __attribute__((__no_profile_instrument_function__, __unused__))
#define inline __DEMICL_INLINE
#define __inline __DEMICL_INLINE
#define __inline__ __DEMICL_INLINE
#endif
