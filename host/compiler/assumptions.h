// All that the compiler takes for granted. Whatever else it relies on is proved from the program's
// code or tested as the kernel runs. A guess at a stride or a cost decides only speed.
//
// Rules of the language. A program that breaks one has no defined result.
//
//   NO_RACES         Work-items order their plain accesses by barriers and atomics. So a load from
//                    one address gives one value to all that use it, unless they wait for each
//                    other.
//   NO_OVERFLOW      A signed sum, product or shift whose result is used does not overflow.
//   IN_BOUNDS        An address stays within its object, and is as aligned as its type.
//   ALIASING         Memory is read as the type that it was written as, or as bytes or vectors;
//                    and `restrict` is true.
//
// Where the language promises nothing, and programs expect something.
//
//   WAITS_ARE_POLLS  A work-item that waits for another does so in a loop whose end depends on a
//                    volatile or atomic read, or beside a fence on a plain read of one place. It
//                    may do so by way of values, branches, or what plain stores keep. The lanes of
//                    one sub-group do not wait for each other.
//   NO_FAR_WRAP      Two int indices that differ by a small constant, as mad24 computes them, do
//   not
//                    both lie in one object with one 2 GiB before the pointer and one 2 GiB after.
//   SOURCE_LOOPS     Lanes meet in a sub-group call as the source's loops have it. Without debug
//                    scopes, those are told from the order and names of unoptimised blocks.
//
// Of the launch and the machine.
//
//   ONE_THREAD       One thread runs a whole work-group, so local memory needs no lock.
//   LOCAL_IS_UNDEF   A variable with no initial value is in local memory, and no other is.
//   WHOLE_PAGES      Memory can be read in whole pages of 4 KiB, or not at all.
//   SMALL_BYTES and THREAD_STACK_BYTES, below.
#ifndef DEMICL_ASSUMPTIONS_H
#define DEMICL_ASSUMPTIONS_H

enum {
  // No object in local memory is larger. A work-group gets the size of a CPU's cache.
  SMALL_BYTES = 1 << 30,
  // The least that one of a stock pocl's threads has. Private memory takes at most 3/4 of it.
  THREAD_STACK_BYTES = 2 << 20,
};

#endif
