#include "clashes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_"
#define BAIT "(struct __none *)"

// NULL if the text has no such place. Both numbers count from 1.
static char *place_in(char *text, size_t line, size_t column) {
  while (text && --line) {
    text = strchr(text, '\n');
    text = text ? text + 1 : NULL;
  }
  return text && column && column <= strcspn(text, "\n") ? text + column - 1 : NULL;
}

// The name keeps its length, and so the places in other messages stay right.
static void hide(char *builtin) { *builtin = (char)toupper((unsigned char)*builtin); }

static void hide_all(char *text, const char *name) {
  for (char *each = text; (each = strstr(each + 1, name));)
    if (!strchr(LETTERS, tolower((unsigned char)each[-1])) && strspn(each, LETTERS) == strlen(name))
      hide(each);
}

// A variable, a type or a function that is not overloadable has its name to itself, as in C.
static bool takes_whole_name(const char *error) {
  return strstr(error, "different kind of symbol") || strstr(error, "'overloadable' attribute");
}

struct bytes without_clashes(struct bytes header, const char *name, const char *messages) {
  char *text = format("%.*s", (int)header.size, header.data ? header.data : "");
  struct list lines = split(messages, "\n"), overloaded = {0}, taken = {0};
  const char *error = "";
  for (size_t i = 0; i < lines.count; i++) {
    const char *said = lines.items[i];
    error = strstr(said, ": error: ") ? said : error;
    if (!starts_with(said, format("%s:", name)) || !strstr(said, ": note: previous "))
      continue;
    char *rest;
    size_t line = strtoul(said + strlen(name) + 1, &rest, 10);
    char *builtin = place_in(text, line, strtoul(rest + 1, NULL, 10));
    if (!builtin || !islower((unsigned char)*builtin))
      continue;
    size_t length = strspn(builtin, LETTERS);
    bool is_taken = takes_whole_name(error) || starts_with(builtin + length, BAIT);
    APPEND(is_taken ? &taken : &overloaded, format("%.*s", (int)length, builtin));
    hide(builtin);
  }
  // Only one function of a name may lack the attribute, so a plain one will now clash with this.
  for (size_t i = 0; i < overloaded.count; i++)
    text = format("%s\nstruct __none; void %s" BAIT ";", text, overloaded.items[i]);
  for (size_t i = 0; i < taken.count; i++)
    hide_all(text, taken.items[i]);
  return overloaded.count || taken.count ? text_bytes(text) : (struct bytes){0};
}
