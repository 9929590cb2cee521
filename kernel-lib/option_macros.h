// The macros of -D and -U come after all our headers, so that no name of the user's can upset
// those. Clang leaves what a system header includes out of its lists of dependencies.
#pragma clang system_header

#include __DEMICL_OPTION_MACROS
