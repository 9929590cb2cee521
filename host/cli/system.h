// Files, folders and variables. A function that does not return a status exits on failure.
#ifndef DEMICL_SYSTEM_H
#define DEMICL_SYSTEM_H

#include "text.h"

// NULL when the variable is unset or empty.
const char *variable(const char *name);
const char *absolute_path(const char *path);
const char *base_name(const char *path);
const char *parent_folder(const char *path);
// Where the running program is, with links resolved.
const char *program_folder(void);
bool exists(const char *path);
bool is_folder(const char *path);
// The sorted names in a folder; none if it cannot be read.
struct list list_folder(const char *path);
// The paths of the files at any depth below a folder whose names end in `suffix`.
struct list find_files(const char *folder, const char *suffix);

// Returns NULL and sets errno on failure. The content ends with a NUL; `size` may be NULL.
char *read_file(const char *path, size_t *size);
void write_file(const char *path, const void *content, size_t size);
// Returns false and sets errno on failure.
bool make_folders(const char *path);
void make_link(const char *target, const char *path);
void remove_tree(const char *path);
// Waits for other processes that hold this lock, where the file system has locks. Closing the
// descriptor releases it, and so does any exit.
int lock_file(const char *path);
// A new folder in `parent`, which is removed at exit unless it has been renamed. Those that killed
// runs left behind are removed here, after a day.
const char *make_scratch_folder(const char *parent);

#endif
