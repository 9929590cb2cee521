// The passes of --check. Each adds tests to the code of one work-item, which is then widened as any
// other. They do nothing unless settings.checks is set.
#ifndef DEMICL_CHECK_CHECK_H
#define DEMICL_CHECK_CHECK_H

#include "analysis/calls.h"
#include "analysis/objects.h"
#include "facts.h"

// program.c: before the link, marks what is the program's own, and checks its images' coordinates.
void mark_program(LLVMModuleRef module);
void check_image_calls(LLVMModuleRef module);
// After the link, gives this metadata to what an asynchronous copy loads and stores.
#define COPIED "demicl.copied"
void mark_copies(LLVMModuleRef module);
// components.c
void narrow_to_components(LLVMModuleRef module);
// bounds.c
void check_private_arrays(LLVMModuleRef module);
void check_bounds(LLVMModuleRef module);
// races.c
void check_races(LLVMModuleRef module);
// barriers.c
void check_barriers(LLVMModuleRef module);
// needless.c. It goes by this metadata: of an access to a barrier's note, and of the load after a
// store.
#define NOTE "demicl.note"
#define SECOND_LOOK "demicl.second_look"
void drop_needless_tests(LLVMModuleRef module);

// origins.c: where an address points. These are values of the running kernel.
struct origin {
  LLVMValueRef offset, object_size, name;
};
// `known` keeps what has been built. No name if the object cannot be told.
struct origin origin_of(LLVMValueRef address, struct map *known);
// Whether it surely points into local memory of the program's.
bool is_in_local_object(LLVMValueRef address);
// Metadata of a variable of the program's: its name in the source.
#define SOURCE_NAME "demicl.source_name"
// A call that gives the name of the object that its operand points into.
#define NAME_OF "demicl.name_of"

// phases.c
enum { LOCAL_FENCE = 1 };
// Whether it is a barrier that surely orders local memory.
bool is_local_fence(LLVMValueRef instruction);
// Of a load, a store or an atomic that reads and writes. Otherwise NULL.
LLVMValueRef address_in(LLVMValueRef instruction);
// Maps each access to an unsigned, with a bit for each kind that may reach its object in one phase.
enum { MEETS_LOAD = 1, MEETS_STORE = 2, MEETS_ATOMIC = 4 };
struct map find_company(LLVMValueRef kernel, struct values accesses);

// reports.c
struct finding {
  enum fault fault;
  LLVMValueRef name;
  // As enum fault tells. Any may be NULL.
  LLVMValueRef numbers[FAULT_NUMBERS];
  // The instruction whose line is named, if not the one that the report comes before.
  LLVMValueRef culprit;
};
LLVMValueRef text_constant(const char *text);
// Where `is_sound` is false, reports the finding at the instruction's line. Both leave the builder
// before the instruction. Gives the call that reports, or NULL if there is none.
LLVMValueRef report_unless(LLVMValueRef is_sound, LLVMValueRef instruction, struct finding finding);
bool is_report_of(LLVMValueRef instruction, enum fault fault);
// For a number that is worth computing only after the fault.
void set_last_number(LLVMValueRef report, LLVMValueRef number);
// The instruction is then also left out, and gives zeros.
void guard(LLVMValueRef is_sound, LLVMValueRef instruction, struct finding finding);
// One of the checker's own, which no pass merges, drops or checks. `value` is NULL for a load.
LLVMValueRef build_shadow_access(LLVMTypeRef type, LLVMValueRef address, LLVMValueRef value);
#define CHECKED "demicl.checked"
// Gives it empty metadata of that name.
void mark(LLVMValueRef instruction, const char *name);

// barriers.c: a private count of the barriers that the work-item has passed: all, or those with
// a local fence.
LLVMValueRef count_barriers(LLVMValueRef kernel, bool needs_fence);

#endif
