// For --explain: the lines of a kernel that gain little from lanes, and what would help.
#include "analysis.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

// NOLINTNEXTLINE(misc-no-recursion): `depth` ends it.
static bool depends_on_load(const struct analysis *analysis, LLVMValueRef value, unsigned depth) {
  if (!LLVMIsAInstruction(value) || shape_of(analysis, value).kind <= STRIDED || !depth)
    return false;
  if (LLVMIsALoadInst(value))
    return true;
  EACH(operand, operands_of(value)) {
    if (depends_on_load(analysis, operand, depth - 1))
      return true;
  }
  return false;
}

static const char *about_access(const struct analysis *analysis, LLVMValueRef access) {
  enum { DEPTH = 8 };
  LLVMValueRef address = address_of(access);
  const char *name = name_of(underlying_object(address));
  // Clang puts the kernel's name before a local variable's.
  const char *prefix = format("%s.", name_of(analysis->kernel));
  name += starts_with(name, prefix) ? strlen(prefix) : 0;
  const char *what =
      format("%s%s", LLVMIsALoadInst(access) ? "a gather" : "a scatter",
             *name ? format(" %s '%s'", LLVMIsALoadInst(access) ? "from" : "to", name) : "");
  struct shape shape = shape_of(analysis, address);
  if (shape.kind != VARYING)
    return format(
        "%s, as neighbouring work-items are %lld bytes apart. An array for each field, or "
        "get_global_id(0) as the last index, makes it one access.",
        what, (long long)shape.stride);
  if (depends_on_load(analysis, address, DEPTH))
    return format(
        "%s, at an index that comes from memory. Data in the work-items' order, or a small "
        "constant table, avoids it.",
        what);
  return format("%s, as the index does not go up by one with get_global_id(0). Let neighbouring "
                "work-items use neighbouring elements.",
                what);
}

static const char *about_serial(LLVMValueRef instruction) {
  if (!LLVMIsACallInst(instruction))
    return "an atomic, lane by lane. Combine values in private memory or in a sub-group first.";
  if (calls(instruction, "printf"))
    return "printf, lane by lane. Keep it behind a condition that is seldom true.";
  return format(
      "a call of %s, lane by lane. Without noinline, or with fewer calls if it is large, it "
      "would be inlined.",
      callee(instruction) ? split(source_name(callee(instruction)), ".").items[0] : "assembly");
}

void advise(const struct analysis *analysis, struct values slow) {
  EACH(each, slow) {
    unsigned length = 0, line = LLVMInstructionGetDebugLoc(each) ? LLVMGetDebugLocLine(each) : 0;
    const char *file = line ? LLVMGetDebugLocFilename(each, &length) : NULL;
    const char *text =
        format("%sin %s, %s\n", line ? format("%.*s:%u: ", (int)length, file, line) : "",
               name_of(analysis->kernel),
               is_access(each) ? about_access(analysis, each) : about_serial(each));
    if (!contains(advice, text))
      APPEND(&advice, text);
  }
}
