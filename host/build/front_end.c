#include "front_end.h"

#include "clashes.h"
#include "config.h"
#include "pocl/capabilities.h"
#include "steps.h"
#include "support/hash.h"
#include "support/process.h"
#include "toolchain.h"

#include <ctype.h>
#include <string.h>

// Version 15 of the SPIR-V translator needs typed pointers.
#define SPIR_POINTERS (strcmp(POCL_LLVM_MAJOR, "15") == 0 ? "-no-opaque-pointers" : NULL)
// OpenCL never destroys a program's variables.
#define NO_DESTRUCTORS                                                                             \
  (strcmp(POCL_LLVM_MAJOR, "20") < 0 ? "-fno-c++-static-destructors"                               \
                                     : "-fc++-static-destructors=none")

// What Clang reads beside the source. The options are in files, since a command's length is
// limited.
enum { OPTIONS_FILE, MACROS_FILE, HEADER_FILE, FILES };

struct job {
  struct source source;
  // All of Clang's arguments but those for the builtins, the user's options and the source.
  struct list arguments;
  struct bytes files[FILES];
  bool is_cpp, redefines_inline;
};

static struct list machine_arguments(const struct target *target, struct options options) {
  struct list clang = {0};
  if (target)
    APPEND(&clang, "-triple", POCL_TRIPLE, "-target-cpu",
           options.is_for_this_cpu ? target->cpu : any_cpu_of(POCL_TRIPLE), "-pic-level", "2",
           // The compiler reads from the scopes which calls the source has in which loops.
           "-debug-info-kind=limited", "-fdebug-compilation-dir=.");
  else
    APPEND(&clang, "-triple", "spir64", SPIR_POINTERS);
  return clang;
}

// The device decides which extensions a kernel sees.
static struct list language_arguments(const char *standard, bool is_cpp) {
  struct list names = device_extensions(pocl.device), enabled = {0}, clang = {0};
  if (strcasecmp(standard, "CL3.0") == 0 || strcasecmp(standard, "CLC++2021") == 0) {
    append_all(&names, device_features(pocl.device).items);
    // pocl 3.1 lacks these, which the first version of C++ for OpenCL has in any case.
    if (is_cpp)
      APPEND(&names, "__opencl_c_generic_address_space",
             "__opencl_c_program_scope_global_variables");
  }
  APPEND(&enabled, "-cl-ext=-all");
  for (size_t i = 0; i < names.count; i++) {
    APPEND(&enabled, names.items[i]);
    APPEND(&clang, format("-D%s=1", names.items[i]));
  }
  // Clang's header takes SPIR to have this, which a pocl built for conformance lacks.
  if (!contains(names, "__opencl_c_read_write_images"))
    APPEND(&clang, "-D__undef___opencl_c_read_write_images");
  APPEND(&clang, join(enabled, ",+"), format("-cl-std=%s", standard), "-cl-kernel-arg-info",
         "-D__OPENCL_VERSION__=300", "-D__IMAGE_SUPPORT__=1", "-D__ENDIAN_LITTLE__=1");
  if (is_cpp)
    APPEND(&clang, "-fno-rtti", "-fno-threadsafe-statics", NO_DESTRUCTORS);
  else
    // For a program that does without kernel-lib/inline.h.
    APPEND(&clang, "-fgnu89-inline");
  // The optimiser would merge and move sub-group calls, which changes the lanes that meet in them,
  // and a variable's lifetime would make the ways out of its scope share a block.
  APPEND(&clang, "-disable-llvm-passes", "-disable-lifetime-markers");
  return clang;
}

// The macros that pocl's own front end defines.
static void append_pocl_macros(struct list *clang) {
  size_t largest_variable = 0;
  pocl.api.clGetDeviceInfo(pocl.device, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, sizeof largest_variable,
                           &largest_variable, NULL);
  APPEND(clang, "-Dcl_khr_int64", "-DPOCL_DEVICE_ADDRESS_BITS=64",
         format("-DCL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE=%zu", largest_variable));
}

// In a file of options, a backslash makes any character stand for itself.
static struct bytes as_file_of_options(struct list words) {
  char *text = allocate(2 * strlen(join(words, "\n")) + 2), *end = text;
  for (size_t i = 0; i < words.count; i++) {
    for (const char *each = words.items[i]; *each; each++) {
      if (isspace((unsigned char)*each) || strchr("\\\"'", *each))
        *end++ = '\\';
      *end++ = *each;
    }
    *end++ = '\n';
  }
  return text_bytes(text);
}

static const char *our_header(const char *name) { return format("%s/%s", private_folder(), name); }

static const char *pocl_header(const char *name) {
  return format("%s/%s", path_of(POCL_HEADERS), name);
}

static struct bytes run_clang(const struct job *job, struct list builtins, struct list *messages) {
  struct list clang = {0};
  append_all(&clang, job->arguments.items);
  append_all(&clang, builtins.items);
  if (job->redefines_inline)
    APPEND(&clang, "-include", our_header("inline.h"));
  APPEND(&clang, format("-D__DEMICL_OPTION_MACROS=\"%s\"", tool_file(MACROS_FILE)), "-include",
         our_header("option_macros.h"), format("@%s", tool_file(OPTIONS_FILE)), "-emit-llvm-bc",
         "-o", "-", "-x", job->is_cpp ? "clcpp" : "cl", job->source.path);
  *messages = (struct list){0};
  return run_tool_with_files(clang, job->source.text, job->files, FILES, messages);
}

// In Clang's table, a function of the program's hides all builtins of its name. The guards make
// such a function an error.
static struct bytes with_table(const struct job *job, struct list *messages) {
  struct list builtins = {0};
  APPEND(&builtins, "-finclude-default-header", "-fdeclare-opencl-builtins", "-include",
         our_header("prelude.h"), "-include", our_header("guards.h"));
  return run_clang(job, builtins, messages);
}

// Each round takes out of the header what the program's own declarations clashed with in the last.
static struct bytes with_header(struct job job, struct list *messages) {
  const char *path = pocl_header("opencl-c.h");
  for (struct bytes header = read_file(path);; path = tool_file(HEADER_FILE)) {
    struct list builtins = {0};
    APPEND(&builtins, "-include", path, "-include", pocl_header("_clang_opencl.h"), "-include",
           our_header("prelude.h"), "-include", our_header("pocl_macros.h"));
    struct bytes ir = run_clang(&job, builtins, messages);
    header = ir.data ? (struct bytes){0} : without_clashes(header, path, join(*messages, ""));
    if (!header.data)
      return ir;
    job.files[HEADER_FILE] = header;
  }
}

// The table takes a tenth of the header's time. The header has the last word on what it refuses.
static struct bytes with_any_builtins(struct job job, struct list *messages) {
  struct bytes ir = with_table(&job, messages);
  return ir.data ? ir : with_header(job, messages);
}

// It errs on the safe side: a comment may have the word too.
static bool may_read_more(struct bytes source) {
  static const char *const words[] = {"include",  "import",   "embed",
                                      "__DATE__", "__TIME__", "__TIMESTAMP__"};
  char *text = allocate(source.size + 1), *end = text;
  for (size_t i = 0; i < source.size; i++) {
    // A backslash may join the halves of a word.
    if (source.data[i] == '\\')
      while (i + 1 < source.size && isspace((unsigned char)source.data[i + 1]))
        i++;
    else if (source.data[i])
      *end++ = source.data[i];
  }
  for (size_t i = 0; i < COUNT(words); i++)
    for (const char *found = text; (found = strstr(found, words[i])); found++)
      if (!islower((unsigned char)found[strlen(words[i])]))
        return true;
  return false;
}

// NULL unless the IR depends on nothing but the job.
static const char *cached_path(const struct job *job) {
  const char *options = job->files[OPTIONS_FILE].data, *macros = job->files[MACROS_FILE].data;
  if (strcmp(job->source.path, "-") != 0 || !keeps_tools || may_read_more(job->source.text) ||
      may_read_more(job->files[MACROS_FILE]))
    return NULL;
  struct list key = {0};
  APPEND(&key, join(job->arguments, "\n"), options, macros, digest(job->source.text));
  return step_path(key);
}

struct bytes compile_source(const struct target *target, struct source source, struct list *log) {
  const char *standard = source.options.standard ? source.options.standard : "CL3.0";
  const char *macros = format("#line 1 \"<command line>\"\n%s", join(source.options.macros, ""));
  struct job job = {.source = source,
                    .files = {[OPTIONS_FILE] = as_file_of_options(source.options.clang),
                              [MACROS_FILE] = text_bytes(macros)},
                    .is_cpp = strncasecmp(standard, "CLC++", strlen("CLC++")) == 0,
                    .redefines_inline = true};
  APPEND(&job.arguments, path_of(CLANG), "-cc1", "-fno-builtin", "-Wno-psabi", "-ferror-limit",
         "50", "-disable-free", "-internal-isystem", path_of(CLANG_HEADERS));
  append_all(&job.arguments, machine_arguments(target, source.options).items);
  append_all(&job.arguments, language_arguments(standard, job.is_cpp).items);
  append_pocl_macros(&job.arguments);
  // A program that names no version may count on the rules of 1.2.
  APPEND(&job.arguments, source.options.standard ? NULL : "-cl-uniform-work-group-size");
  const char *path = cached_path(&job);
  struct bytes ir = recall_step(path, log);
  if (ir.data)
    return ir;
  start_tools();
  struct list messages = {0};
  ir = with_any_builtins(job, &messages);
  // Two attributes need the word as it is: __attribute__((inline)), and gnu_inline.
  const char *said = join(messages, "");
  if (!ir.data && (strstr(said, "__DEMICL_INLINE") || strstr(said, "gnu_inline"))) {
    job.redefines_inline = false;
    ir = with_any_builtins(job, &messages);
  }
  remember_step(path, ir, messages);
  append_all(log, messages.items);
  return ir;
}
