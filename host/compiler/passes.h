// The passes, each in a file of transform/ or in widen/, and what they are told. pipeline.c has
// their order.
#ifndef DEMICL_PASSES_H
#define DEMICL_PASSES_H

#include "ir.h"

#include <llvm/Config/llvm-config.h>

#if LLVM_VERSION_MAJOR < 19
#define LOWER_SWITCH "lowerswitch"
#else
#define LOWER_SWITCH "lower-switch"
#endif

struct settings {
  const char *triple, *cpu;
  unsigned vector_bits, threads;
  // As in /proc/cpuinfo.
  struct list cpu_flags;
  // Of builtins. The first that has one provides it.
  struct list libraries;
  // The library of our sub-group functions, or NULL to leave sub-groups to pocl.
  const char *sub_groups;
  // The library of maths and other functions that is compiled once for any CPU.
  const char *any_cpu;
  // The lanes of every kernel without sub-groups, or 0 to choose them by cost.
  unsigned width;
  bool keeps_debug_info, is_unoptimised, flushes_denormals, explains;
  // The output may be linked further, and may run on a stock pocl.
  bool is_portable;
};

extern struct settings settings;

static inline bool cpu_has(const char *flag) { return contains(settings.cpu_flags, flag); }

// Runs the passes that are named, or all of them for NULL.
void run_pipeline(LLVMModuleRef module, const char *names);
// LLVM's own.
void run_passes(LLVMModuleRef module, const char *pipeline);
// For passes that work on a function at a time.
void run_passes_on(struct values chosen, const char *pipeline);

// kernels.c
// The kernels that are still on their way. Any other is finished, or left to pocl's loop.
struct values our_kernels(LLVMModuleRef module);
void finish_kernel(LLVMValueRef kernel);
// For --explain.
void explain(LLVMValueRef kernel, const char *fate);

// link.c
const char *mangle(const char *name, const char *parameters);
bool defines(LLVMModuleRef library, const char *name);
void use_library_names(LLVMModuleRef module);
void link_builtins(LLVMModuleRef module);
// The part of a library that is left to pocl.
LLVMModuleRef extract_runtime(const char *library);

// any_cpu.c
void link_any_cpu(LLVMModuleRef module, struct values wanted);
void lower_dot_products(LLVMModuleRef module);

// calls.c: makes each call fit its function, where one of them is SPIR and the other is the CPU's.
void adapt_calls(LLVMModuleRef module);

// casts.c
void cast_through_float(LLVMModuleRef module);

// structure.c: gives each call that the source has in a loop a false edge back to that loop's
// header.
void record_structure(LLVMModuleRef module);
void remove_false_edges(LLVMValueRef function);

// inline.c
void inline_into_kernels(LLVMModuleRef module);

// simplify.c
void simplify_kernels(LLVMModuleRef module);
// Splits the vectors of OpenCL C into their elements.
void scalarise(struct values kernels);

// canonical.c: the form that analysis/ and widen/ take.
void canonicalise_kernels(LLVMModuleRef module);
// The part of that which LLVM's passes undo.
void canonicalise_control(struct values kernels);
// Whether a kernel's results could show where, in the first dimension, one work-group ends.
bool sees_group_edges(LLVMValueRef kernel);

// private.c: lays private arrays out so that the lanes' elements of one index are neighbours.
void interleave_private_arrays(LLVMModuleRef module);
// How far apart the lanes' copies of a private variable start.
uint64_t lane_distance(LLVMValueRef variable);
uint64_t private_size(LLVMValueRef variable);
bool is_interleaved(LLVMValueRef variable);

// coalesce.c: merges the accesses of one work-item to neighbouring elements.
void coalesce_accesses(LLVMModuleRef module);

// widen/
void widen_kernels(LLVMModuleRef module);

// launch.c: moves each kernel's body out of the reach of pocl's passes.
void build_launchers(LLVMModuleRef module);

#endif
