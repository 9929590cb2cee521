// What the compiler knows about the functions that a kernel calls.
#ifndef DEMICL_ANALYSIS_CALLS_H
#define DEMICL_ANALYSIS_CALLS_H

#include "ir/ir.h"

// Of a function that a program declares and calls.
bool is_sub_group_function(LLVMValueRef function);
bool is_primitive_function(LLVMValueRef function);
// to_global, to_local or to_private.
bool is_space_cast(LLVMValueRef function);
// Of the source name of a work-item function, such as get_local_id.
bool is_query(const char *name);

bool is_primitive(LLVMValueRef instruction);
// A primitive that needs the other lanes.
bool is_meeting(LLVMValueRef instruction);
bool has_meetings(LLVMValueRef function);
// get_local_id and the others that differ between work-items.
bool is_item_query(LLVMValueRef instruction);
// get_group_id and the others that do not.
bool is_group_query(LLVMValueRef instruction);
// Either of those, if its argument is a dimension.
bool asks_about_dimension(LLVMValueRef instruction);
bool is_barrier(LLVMValueRef instruction);
// A barrier or a yield: other work-items run before this one goes on.
bool is_cut(LLVMValueRef instruction);
// How pocl's work-group functions get room that the whole group shares.
bool is_group_allocation(LLVMValueRef instruction);
// Whether it reads what another work-item may be about to write, so that a loop could wait on it;
// or is a fence, after which any load may.
bool is_poll(LLVMValueRef instruction);

// A call that only informs the optimiser or the CPU.
bool is_hint(LLVMValueRef instruction);
// A call that does the same to each element of a vector.
bool is_elementwise(LLVMValueRef instruction);
// A call that writes no memory, and gives all work-items the same for the same arguments.
bool is_pure_call(LLVMValueRef instruction);

// One of the few that no library defines: a launch does, or a stock pocl.
bool is_in_runtime(LLVMValueRef function);

#endif
