// From IR to machine code, by LLVM's back end and the system's linker.
#include "emit.h"
#include "support/process.h"

#include <dlfcn.h>
#include <llvm-c/Object.h>
#include <stdlib.h>
#include <string.h>

static LLVMMemoryBufferRef generate(LLVMModuleRef module, LLVMCodeGenFileType type) {
  LLVMMemoryBufferRef output;
  char *problem;
  if (LLVMTargetMachineEmitToMemoryBuffer(target_machine(), module, type, &problem, &output))
    bug("LLVM cannot make machine code: %s", problem);
  return output;
}

static struct bytes bytes_of(LLVMMemoryBufferRef buffer) {
  return (struct bytes){LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)};
}

struct bytes emit_assembly(LLVMModuleRef module) {
  return bytes_of(generate(module, LLVMAssemblyFile));
}

// Nothing recurses, so the stack needs no more than all frames together.
static void add_frame(LLVMDiagnosticInfoRef diagnostic, void *unused) {
  static const char frame[] = "stack frame size (";
  (void)unused;
  const char *text = LLVMGetDiagInfoDescription(diagnostic), *size = strstr(text, frame);
  if (size)
    code_facts.stack_bytes += strtoull(size + strlen(frame), NULL, 10);
  else if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
    die("%s", text);
}

// The back end tells a frame's size only in a warning.
static void measure_stack(LLVMModuleRef module) {
  LLVMContextSetDiagnosticHandler(context, add_frame, NULL);
  EACH_FUNCTION(function, module) {
    LLVMAddTargetDependentFunctionAttr(function, "warn-stack-size", "0");
    EACH(each, instructions(function)) {
      if (LLVMIsAAllocaInst(each) && !LLVMIsAConstantInt(LLVMGetOperand(each, 0)))
        code_facts.stack_bytes += THREAD_STACK_BYTES;
    }
  }
}

// The back end calls some functions of the C library and of the compiler's runtime, all of which
// LLVM has brought into this process too.
static struct list needed_libraries(LLVMMemoryBufferRef object) {
  char *problem;
  LLVMBinaryRef binary = LLVMCreateBinary(object, context, &problem);
  if (!binary)
    bug("LLVM cannot read its own machine code: %s", problem);
  struct list paths = {0};
  LLVMSectionIteratorRef section = LLVMObjectFileCopySectionIterator(binary);
  for (LLVMSymbolIteratorRef each = LLVMObjectFileCopySymbolIterator(binary);
       !LLVMObjectFileIsSymbolIteratorAtEnd(binary, each); LLVMMoveToNextSymbol(each)) {
    LLVMMoveToContainingSection(section, each);
    Dl_info found;
    if (LLVMObjectFileIsSectionIteratorAtEnd(binary, section) &&
        dladdr(dlsym(RTLD_DEFAULT, LLVMGetSymbolName(each)), &found) &&
        !contains(paths, found.dli_fname))
      APPEND(&paths, found.dli_fname);
  }
  return paths;
}

struct bytes emit_library(LLVMModuleRef module) {
  measure_stack(module);
  LLVMMemoryBufferRef object = generate(module, LLVMObjectFile);
  struct list linker = {0}, log = {0};
  APPEND(&linker, settings.linker, "-shared", "-Bsymbolic", "--eh-frame-hdr", "-z", "noexecstack",
         "-o", "/proc/self/fd/1", "/proc/self/fd/0");
  append_all(&linker, needed_libraries(object).items);
  struct bytes library = run_tool(linker, bytes_of(object), &log);
  if (!library.data)
    die("the machine code cannot be linked:\n%s", join(log, ""));
  return concatenate(library, (struct bytes){(const char *)&code_facts, sizeof code_facts});
}
