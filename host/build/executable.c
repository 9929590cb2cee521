#include "executable.h"

#include "compiler/interface.h"
#include "support/cache.h"
#include "support/hash.h"
#include "support/process.h"
#include "toolchain.h"

#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *program_cache(void) { return format("%s/demicl", pocl.kernel_cache); }

const char *pocl_options(unsigned flags) {
  return format("%s%s%s", flags & ARGUMENT_INFO ? " -cl-kernel-arg-info" : "",
                flags & FLUSH_DENORMALS ? " -cl-denorms-are-zero" : "",
                flags & DEBUG_INFO ? " -g" : "");
}

void append_pocl_log(cl_program program, cl_device_id device, struct list *log) {
  size_t size = 0;
  pocl.api.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  char *text = allocate(size + 1);
  pocl.api.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, text, NULL);
  APPEND(log, text);
}

struct list executable_kernels(cl_program executable) {
  size_t size = 0;
  pocl.api.clGetProgramInfo(executable, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size);
  char *names = allocate(size + 1);
  pocl.api.clGetProgramInfo(executable, CL_PROGRAM_KERNEL_NAMES, size, names, NULL);
  return split(names, ";");
}

cl_program load_executable(cl_context context, struct device_list devices,
                           const struct bytes *foreign, struct bytes code, const char *options,
                           struct list *log) {
  size_t *sizes = allocate(devices.count * sizeof *sizes);
  const unsigned char **binaries = allocate(devices.count * sizeof *binaries);
  for (cl_uint i = 0; i < devices.count; i++) {
    struct bytes binary = foreign && foreign[i].data ? foreign[i] : code;
    sizes[i] = binary.size;
    binaries[i] = (const unsigned char *)binary.data;
  }
  cl_int status;
  cl_program program = pocl.api.clCreateProgramWithBinary(context, devices.count, devices.items,
                                                          sizes, binaries, NULL, &status);
  if (status == CL_SUCCESS)
    status = pocl.api.clBuildProgram(program, 0, NULL, options, NULL, NULL);
  if (status == CL_SUCCESS)
    return program;
  if (program) {
    append_pocl_log(program, devices.items[0], log);
    pocl.api.clReleaseProgram(program);
  }
  APPEND(log, format("demicl: pocl could not load the program: error %d\n", status));
  return NULL;
}

// An entry of the cache is three lines, the compiler's messages, a NUL and the code. The salt goes
// into pocl's options, and so gives the build a folder of pocl's that no other process knows until
// the entry appears. That avoids pocl 3.1's race between first builds, and leaves a damaged folder
// behind for good.
struct entry {
  const char *salt, *folder, *linked_digest, *messages;
  struct bytes code;
};

static const char *take_until(struct bytes *text, char last) {
  const char *end = text->size ? memchr(text->data, last, text->size) : NULL, *start = text->data;
  if (!end)
    return "";
  *text = (struct bytes){end + 1, text->size - (size_t)(end + 1 - start)};
  return format("%.*s", (int)(end - start), start);
}

static const char *linked_digest(const char *folder) {
  struct bytes linked = read_file(format("%s/program.bc", folder));
  return digest(linked.data ? linked : text_bytes(""));
}

// The table of sections comes last in the file.
static bool is_whole_library(const char *path) {
  Elf64_Ehdr header;
  struct stat status;
  int file = open(path, O_RDONLY | O_CLOEXEC);
  bool is_whole =
      read(file, &header, sizeof header) == sizeof header && fstat(file, &status) == 0 &&
      memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
      header.e_shoff + (uint64_t)header.e_shnum * header.e_shentsize <= (uint64_t)status.st_size;
  close(file);
  return is_whole;
}

// pocl would crash on a damaged file. One whose name has "parallel" is still being written.
static bool is_sound(struct entry entry) {
  if (!entry.code.size || strcmp(linked_digest(entry.folder), entry.linked_digest) != 0)
    return false;
  struct list kernels = find_files(entry.folder, ".so");
  for (size_t i = 0; i < kernels.count; i++)
    if (!starts_with(base_name(kernels.items[i]), "parallel_") &&
        !is_whole_library(kernels.items[i]))
      return false;
  return true;
}

// No code if it is missing or damaged.
static struct entry find_entry(const char *path) {
  struct entry entry = {.code = read_entry(path)};
  entry.salt = take_until(&entry.code, '\n');
  entry.folder = format("%s%s", pocl.kernel_cache, take_until(&entry.code, '\n'));
  entry.linked_digest = take_until(&entry.code, '\n');
  entry.messages = take_until(&entry.code, '\0');
  return is_sound(entry) ? entry : (struct entry){0};
}

static void add_entry(const char *path, struct entry entry, cl_program program) {
  // pocl adds machine code at each kernel's first launch with each work-group size.
  enum { BYTES_A_KERNEL = 128 << 10 };
  size_t kernels = executable_kernels(program).count;
  const char *folder = program_folder(program);
  const char *lines = format("%s\n%s\n%s\n%s", entry.salt, folder + strlen(pocl.kernel_cache),
                             linked_digest(folder), entry.messages);
  write_entry(path, concatenate((struct bytes){lines, strlen(lines) + 1}, entry.code));
  charge_cache(parent_folder(pocl.kernel_cache),
               8 * entry.code.size + (kernels + 1) * BYTES_A_KERNEL);
}

static bool is_cache_on(void) {
  const char *choice = getenv("POCL_KERNEL_CACHE");
  return !choice || *choice == '1';
}

// The key has all that pocl's has, so that an entry's folder is the one that pocl will use.
static const char *entry_path(struct list key, struct bytes ir, struct device_list devices,
                              unsigned flags) {
  struct list parts = {0};
  APPEND(&parts, join(key, " "), digest(ir), pocl_options(flags),
         device_info(devices.items[0], CL_DEVICE_VERSION).data);
  APPEND(&parts, variable("POCL_WORK_GROUP_METHOD"));
  APPEND(&parts, variable("POCL_EXTRA_BUILD_FLAGS"));
  return format("%s/%s", program_cache(), digest(text_bytes(join(parts, "\n"))));
}

struct executable build_executable(cl_context context, struct device_list devices,
                                   const struct bytes *foreign, struct bytes ir, unsigned flags,
                                   struct list *log) {
  struct list compiler = compiler_command(pocl.target, flags);
  const cl_uint *threads = (const void *)device_info(pocl.device, CL_DEVICE_MAX_COMPUTE_UNITS).data;
  APPEND(&compiler, format("--threads=%u", *threads));
  const char *path = is_cache_on() && !foreign ? entry_path(compiler, ir, devices, flags) : NULL;
  struct entry entry = path ? find_entry(path) : (struct entry){0};
  bool is_new = !entry.code.data;
  if (is_new) {
    struct list messages = {0};
    entry = (struct entry){.salt = unique_name(), .code = run_tool(compiler, ir, &messages)};
    entry.messages = join(messages, "");
  }
  APPEND(log, entry.messages);
  // The cache may have been deleted since the process began.
  if (!entry.code.data || !make_folders(pocl.kernel_cache))
    return (struct executable){0};
  const char *options = format("-DSALT_%s%s", entry.salt, pocl_options(flags));
  cl_program program = load_executable(context, devices, foreign, entry.code, options, log);
  if (program && path && is_new)
    add_entry(path, entry, program);
  return (struct executable){program, entry.code};
}
