// The branches and calls with which a checked kernel reports a fault.
#include "check.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

LLVMValueRef text_constant(const char *text) {
  LLVMModuleRef module = LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
  const char *name = format("demicl.text.%s", text);
  LLVMValueRef variable = LLVMGetNamedGlobal(module, name);
  if (variable)
    return variable;
  LLVMValueRef value = LLVMConstStringInContext(context, text, (unsigned)strlen(text), false);
  variable = LLVMAddGlobal(module, LLVMTypeOf(value), name);
  LLVMSetInitializer(variable, value);
  LLVMSetGlobalConstant(variable, true);
  LLVMSetLinkage(variable, LLVMPrivateLinkage);
  return variable;
}

static LLVMValueRef build_place(LLVMValueRef instruction) {
  unsigned length = 0;
  const char *file =
      LLVMInstructionGetDebugLoc(instruction) ? LLVMGetDebugLocFilename(instruction, &length) : "";
  return text_constant(
      length ? format("%.*s:%u", (int)length, file, LLVMGetDebugLocLine(instruction)) : "");
}

static LLVMValueRef build_report(LLVMValueRef instruction, struct finding finding) {
  struct values arguments = {0};
  push(&arguments, build_place(instruction));
  push(&arguments, finding.name ? finding.name : text_constant(""));
  push(&arguments, constant(64, finding.fault));
  for (unsigned i = 0; i < FAULT_NUMBERS; i++)
    push(&arguments, finding.numbers[i]
                         ? LLVMBuildSExtOrBitCast(builder, finding.numbers[i], integer_type(64), "")
                         : constant(64, 0));
  for (unsigned i = 0; i < DIMENSIONS; i++)
    push(&arguments, build_query("get_global_id", constant(32, i)));
  LLVMTypeRef *types = allocate(arguments.count * sizeof *types);
  for (size_t i = 0; i < arguments.count; i++)
    types[i] = LLVMTypeOf(arguments.items[i]);
  LLVMValueRef report =
      declare(REPORT, LLVMVoidTypeInContext(context), types, (unsigned)arguments.count);
  add_attribute(report, "nounwind");
  add_attribute(report, "cold");
  return build_call(report, arguments.items);
}

bool is_report_of(LLVMValueRef instruction, enum fault fault) {
  return calls(instruction, REPORT) && LLVMGetOperand(instruction, 2) == constant(64, fault);
}

void set_last_number(LLVMValueRef report, LLVMValueRef number) {
  LLVMSetOperand(report, LLVMGetNumArgOperands(report) - DIMENSIONS - 1,
                 LLVMBuildZExt(builder, number, integer_type(64), ""));
}

// Ends `ahead` with a choice between its successor and a new block, which reports and goes to
// `after`. Gives the report.
static LLVMValueRef add_way_out(LLVMBasicBlockRef ahead, LLVMBasicBlockRef after,
                                LLVMValueRef is_sound, LLVMValueRef instruction,
                                struct finding finding) {
  enum { ODDS = 100000 };
  if (finding.culprit)
    instruction = finding.culprit;
  LLVMValueRef jump = LLVMGetBasicBlockTerminator(ahead);
  LLVMBasicBlockRef faulty = LLVMInsertBasicBlockInContext(context, after, "fault");
  LLVMPositionBuilderBefore(builder, jump);
  LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(instruction));
  set_odds(LLVMBuildCondBr(builder, is_sound, LLVMGetSuccessor(jump, 0), faulty), ODDS, 1);
  LLVMInstructionEraseFromParent(jump);
  LLVMPositionBuilderAtEnd(builder, faulty);
  LLVMValueRef report = build_report(instruction, finding);
  LLVMBuildBr(builder, after);
  return report;
}

static bool is_true(LLVMValueRef value) { return LLVMIsAConstantInt(value) && !LLVMIsNull(value); }

LLVMValueRef report_unless(LLVMValueRef is_sound, LLVMValueRef instruction,
                           struct finding finding) {
  LLVMBasicBlockRef after = LLVMGetInstructionParent(instruction);
  LLVMValueRef report = is_true(is_sound) ? NULL
                                          : add_way_out(split_before(instruction), after, is_sound,
                                                        instruction, finding);
  LLVMPositionBuilderBefore(builder, instruction);
  return report;
}

void guard(LLVMValueRef is_sound, LLVMValueRef instruction, struct finding finding) {
  if (is_true(is_sound))
    return;
  LLVMBasicBlockRef after = LLVMGetInstructionParent(instruction),
                    ahead = split_before(instruction);
  LLVMBasicBlockRef ways[] = {split_before(LLVMGetNextInstruction(instruction)), NULL};
  ways[1] = LLVMGetInstructionParent(add_way_out(ahead, after, is_sound, instruction, finding));
  if (LLVMGetFirstUse(instruction)) {
    LLVMPositionBuilder(builder, after, LLVMGetFirstInstruction(after));
    LLVMValueRef phi = LLVMBuildPhi(builder, LLVMTypeOf(instruction), "");
    LLVMReplaceAllUsesWith(instruction, phi);
    LLVMAddIncoming(phi, (LLVMValueRef[]){instruction, LLVMConstNull(LLVMTypeOf(phi))}, ways, 2);
  }
  LLVMPositionBuilderBefore(builder, instruction);
}

void mark(LLVMValueRef instruction, const char *name) {
  LLVMSetMetadata(instruction, metadata_kind(name), LLVMMDNodeInContext(context, NULL, 0));
}

LLVMValueRef build_shadow_access(LLVMTypeRef type, LLVMValueRef address, LLVMValueRef value) {
  LLVMValueRef access =
      value ? LLVMBuildStore(builder, value, address) : LLVMBuildLoad2(builder, type, address, "");
  LLVMSetVolatile(access, true);
  LLVMSetAlignment(access, (unsigned)size_of(element_of(type)));
  mark(access, CHECKED);
  return access;
}
