#include "prefix.h"

#include "config.h"
#include "process.h"
#include "system.h"

#include <errno.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define KERNEL_LIBRARY_PREFIX "kernel-" POCL_TRIPLE "-"

const char *private_folder(void) {
  return format("%s/lib/demicl", parent_folder(program_folder()));
}

const char *read_private_file(const char *name) {
  const char *path = format("%s/%s", private_folder(), name);
  const char *content = read_file(path, NULL);
  if (!content)
    fail("cannot read %s: %s. Build or install demicl again.", path, strerror(errno));
  return content;
}

static const char *choose_cache_folder(void) {
  if (variable("DEMICL_CACHE_DIR"))
    return variable("DEMICL_CACHE_DIR");
  if (variable("XDG_CACHE_HOME"))
    return format("%s/demicl", variable("XDG_CACHE_HOME"));
  if (variable("HOME"))
    return format("%s/.cache/demicl", variable("HOME"));
  const struct passwd *user = getpwuid(getuid());
  if (!user)
    fail("there is no home folder to keep a cache in. Set DEMICL_CACHE_DIR to a writable folder.");
  return format("%s/.cache/demicl", user->pw_dir);
}

static void require_writable(const char *folder) {
  if (!make_folders(folder) || access(format("%s/", folder), W_OK | X_OK) != 0)
    fail("cannot write to the cache folder %s: %s. Set DEMICL_CACHE_DIR to a writable folder.",
         folder, strerror(errno));
}

const char *cache_folder(void) {
  const char *folder = absolute_path(choose_cache_folder());
  if (strchr(folder, ':'))
    fail("the cache folder %s has a colon in its name, which OpenCL loaders take for a separator. "
         "Set DEMICL_CACHE_DIR to another folder.",
         folder);
  require_writable(folder);
  return folder;
}

const char *cached_folder(const char *name, void (*fill)(const char *folder, const void *data),
                          const void *data) {
  const char *folder = format("%s/%s", cache_folder(), name);
  if (exists(folder))
    return folder;
  const char *scratch = make_scratch_folder(cache_folder());
  fill(scratch, data);
  if (rename(scratch, folder) != 0) {
    if (!exists(folder))
      fail("cannot make %s: %s", folder, strerror(errno));
    remove_tree(scratch);
  }
  return folder;
}

// A file's line in a stamp: size, date and path.
static const char *stamp_line(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    fail("pocl is missing: there is no %s. Install pocl " POCL_VERSION
         " again, or rebuild demicl against the pocl that you have.",
         path);
  return format("%jd %jd %s", (intmax_t)status.st_size, (intmax_t)status.st_mtime, path);
}

// How pocl's files compare with those that the build saw.
struct pocl_state {
  const char *stamp;
  struct list changed;
};

static struct pocl_state inspect_pocl(void) {
  struct list built = split(read_private_file("pocl.stamp"), "\n"), now = {0}, changed = {0};
  for (size_t i = 0; i < built.count; i++) {
    const char *path = strchr(built.items[i], '/');
    if (!path)
      fail("%s/pocl.stamp is damaged. Build or install demicl again.", private_folder());
    APPEND(&now, stamp_line(path));
    if (strcmp(now.items[i], built.items[i]) != 0)
      APPEND(&changed, path);
  }
  return (struct pocl_state){join(now, "\n"), changed};
}

// libpocl names its LLVM in the platform's version: "PoCL 3.1 Linux, RELOC, LLVM 15.0.6, ...".
static void require_same_llvm(const char *library) {
  static const char marker[] = ", LLVM ";
  size_t size;
  const char *content = read_file(library, &size);
  if (!content)
    fail("cannot read %s: %s", library, strerror(errno));
  const char *found = memmem(content, size, marker, strlen(marker));
  const char *version = found ? found + strlen(marker) : "";
  if (!starts_with(version, POCL_LLVM_MAJOR "."))
    fail("pocl has changed, and no longer uses LLVM " POCL_LLVM_MAJOR " (%s has LLVM '%.*s'). "
         "Build or install a demicl for the pocl that you have.",
         library, (int)strspn(version, "0123456789."), version);
}

// The CPU decides how vectors are passed, and llvm-link accepts a mismatch silently.
static const char *target_cpu(const char *bitcode, const char *scratch) {
  static const char marker[] = "\"target-cpu\"=\"";
  const char *listing = format("%s/function.ll", scratch);
  struct list command = {0};
  APPEND(&command, LLVM_EXTRACT, "-S", "--func=_Z14_cl_vload_halfmPU8CLglobalKDh", bitcode, "-o",
         listing);
  run_tool(command, NULL);
  const char *ir = read_file(listing, NULL);
  remove_tree(listing);
  const char *found = ir ? strstr(ir, marker) : NULL;
  return found ? split(found + strlen(marker), "\"").items[0] : "no particular CPU";
}

static struct list relink_command(const char *stock, const char *folder) {
  const char *variant = base_name(stock) + strlen(KERNEL_LIBRARY_PREFIX);
  const char *ours = format("%s/builtins/%s", private_folder(), variant);
  const char *stock_cpu = target_cpu(stock, folder), *our_cpu = target_cpu(ours, folder);
  if (strcmp(stock_cpu, our_cpu) != 0)
    fail("pocl has changed: %s is now for %s, not %s. Build or install a demicl for the pocl that "
         "you have.",
         stock, stock_cpu, our_cpu);
  struct list command = {0};
  APPEND(&command, LLVM_LINK, stock, "--override", ours, "-o",
         format("%s/%s", folder, base_name(stock)));
  return command;
}

static void relink_libraries(const char *folder, const void *data) {
  const struct list *changed = data;
  struct list *commands = allocate(changed->count * sizeof *commands);
  size_t count = 0;
  // The stamp has libpocl first, so another LLVM is refused before its bitcode is read.
  for (size_t i = 0; i < changed->count; i++) {
    if (starts_with(base_name(changed->items[i]), KERNEL_LIBRARY_PREFIX))
      commands[count++] = relink_command(changed->items[i], folder);
    else
      require_same_llvm(changed->items[i]);
  }
  if (count)
    fprintf(stderr, "demicl: pocl has changed; relinking its kernel libraries, once\n");
  run_tools(commands, count);
}

// The lock only saves work: runs at the same time wait for the first instead of repeating it.
static const char *relinked_folder(const char *identity, const struct list *changed) {
  int lock = lock_file(format("%s/relink.lock", cache_folder()));
  const char *folder = cached_folder(format("relinked-%s", identity), relink_libraries, changed);
  close(lock);
  return folder;
}

static void link_entries(const char *source, const char *prefix, const char *subfolder,
                         bool (*wanted)(const char *name)) {
  const char *destination = format("%s/%s", prefix, subfolder);
  require_writable(destination);
  struct list names = list_folder(source);
  for (size_t i = 0; i < names.count; i++) {
    const char *link = format("%s/%s", destination, names.items[i]);
    if ((!wanted || wanted(names.items[i])) && !exists(link))
      make_link(format("%s/%s", source, names.items[i]), link);
  }
}

// A pocl outside the system's folders finds its own dependencies beside itself, by $ORIGIN.
static bool is_needed_beside_pocl(const char *name) {
  return strcmp(POCL_PREFIX, "/usr") != 0 || strstr(name, "pocl");
}

// For a variant that we did not build, pocl must fail rather than use its own builtins.
static bool is_not_kernel_library(const char *name) {
  return !starts_with(name, KERNEL_LIBRARY_PREFIX);
}

static void fill_prefix(const char *prefix, const void *data) {
  const struct list *our_folders = data;
  link_entries(POCL_PREFIX "/" POCL_LIBDIR, prefix, POCL_LIBDIR, is_needed_beside_pocl);
  for (size_t i = 0; i < our_folders->count; i++)
    link_entries(our_folders->items[i], prefix, "share/pocl", NULL);
  link_entries(POCL_DATA_DIR, prefix, "share/pocl", is_not_kernel_library);
}

struct prefix prepare_prefix(const char *overlay) {
  struct pocl_state pocl = inspect_pocl();
  const char *libraries = format("%s%s", read_private_file("library.sha256"), pocl.stamp);

  // The first folder that has a name provides it.
  struct list our_folders = {0};
  APPEND(&our_folders, overlay);
  if (pocl.changed.count)
    APPEND(&our_folders, relinked_folder(digest(libraries), &pocl.changed));
  APPEND(&our_folders, format("%s/pocl", private_folder()));
  const char *identity = digest(format("%s%s", libraries, join(our_folders, "\n")));
  const char *folder = cached_folder(format("pocl-%s", identity), fill_prefix, &our_folders);

  struct prefix prefix = {
      .library = format("%s/" POCL_LIBDIR "/%s", folder, base_name(POCL_LIBRARY)),
      .headers = format("%s/share/pocl/include", folder),
      .kernel_cache = format("%s/kernels-%s", cache_folder(), identity),
  };
  require_writable(prefix.kernel_cache);
  return prefix;
}
