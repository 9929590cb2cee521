#include "overloads.h"

#include "build/toolchain.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

static const char *symbol_at(const char *text) {
  return format("%.*s", (int)strcspn(text, "(), \n"), text);
}

// Any other function keeps its name, since another module may call it.
static struct list find_overloads(const char *listing) {
  struct bytes header = read_file(format("%s/opencl-c.h", path_of(POCL_HEADERS)));
  struct list found = {0}, lines = split(listing, "\n");
  for (size_t i = 0; i < lines.count; i++) {
    const char *symbol =
        starts_with(lines.items[i], "define ") ? strchr(lines.items[i], '@') : NULL;
    if (!symbol || !starts_with(symbol, "@_Z"))
      continue;
    char *name;
    int length = (int)strtol(symbol + strlen("@_Z"), &name, 10);
    if (find_text(header, format(" %.*s(", length, name)))
      APPEND(&found, symbol_at(symbol + 1));
  }
  return found;
}

// A function's name follows @, and that of its comdat $.
struct bytes rename_overloads(struct bytes listing) {
  const char *text = format("%.*s", (int)listing.size, listing.data), *copied = text;
  struct list overloads = find_overloads(text), parts = {0};
  for (const char *sign = text; overloads.count && (sign = strpbrk(sign, "@$")); sign++) {
    if (starts_with(sign + 1, "_Z") && contains(overloads, symbol_at(sign + 1))) {
      APPEND(&parts, format("%.*sown.", (int)(sign + 1 - copied), copied));
      copied = sign + 1;
    }
  }
  APPEND(&parts, copied);
  return text_bytes(join(parts, ""));
}
