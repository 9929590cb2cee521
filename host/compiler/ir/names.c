#include "names.h"

#include "collections.h"

#include <stdlib.h>
#include <string.h>

const char *name_of(LLVMValueRef value) {
  size_t length;
  return LLVMGetValueName2(value, &length);
}

void set_name(LLVMValueRef value, const char *name) {
  LLVMSetValueName2(value, name, strlen(name));
}

// Splits _Z, a length, an identifier and the parameters. Returns the identifier.
static const char *demangle(const char *name, const char **parameters) {
  *parameters = NULL;
  if (!starts_with(name, "_Z"))
    return name;
  char *identifier;
  size_t length = strtoul(name + 2, &identifier, 10);
  if (!length || length > strlen(identifier))
    return name;
  *parameters = identifier + length;
  return format("%.*s", (int)length, identifier);
}

// A name is asked for at each call, in many passes.
static const char *identifier_of(const char *name) {
  static struct map known;
  const char **entry = get(&known, name), *parameters;
  // LLVM may have reused the memory for another name.
  if (!entry || strcmp(entry[0], name) != 0) {
    put(&known, name, entry = allocate(2 * sizeof *entry));
    entry[0] = format("%s", name);
    entry[1] = demangle(entry[0], &parameters);
  }
  return entry[1];
}

const char *source_name(LLVMValueRef function) {
  const char *name = identifier_of(name_of(function));
  if (starts_with(name, "_cl_") || starts_with(name, "_demicl_"))
    return strchr(name + 1, '_') + 1;
  return name;
}

const char *mangled_parameters(LLVMValueRef function) {
  const char *parameters;
  demangle(name_of(function), &parameters);
  return parameters;
}

const char *mangle(const char *name, const char *parameters) {
  return format("_Z%zu%s%s", strlen(name), name, parameters);
}
