#include "modules.h"

#include "events.h"
#include "support/hash.h"

#include <stdlib.h>
#include <string.h>

// Fails if there is not enough memory.
static bool allocate_variables(struct module *module) {
  const struct program_facts *facts = facts_of(module);
  size_t alignment = facts->variable_alignment,
         size = (facts->variable_bytes + alignment - 1) / alignment * alignment;
  module->variables = size ? aligned_alloc(alignment, size) : NULL;
  if (module->variables)
    memset(module->variables, 0, size);
  return module->variables || !size;
}

struct module *new_module(struct code code, struct list *log) {
  struct bytes linked = link_program_ir(code, log);
  if (!linked.data)
    return NULL;
  size_t count = ((const struct program_facts *)linked.data)->kernel_count;
  struct module *module = keep(NULL, sizeof *module + count * sizeof *module->routines);
  const char *name = digest(linked);
  module->references = 1;
  module->source = (struct kernel_source){.program = {keep(linked.data, linked.size), linked.size},
                                          .digest = keep(name, strlen(name)),
                                          .flags = code.flags};
  const struct kernel_facts *kernels = at(module, facts_of(module)->kernels_at);
  for (size_t i = 0; i < count; i++)
    module->routines[i] = (struct routine){.module = module, .facts = &kernels[i]};
  if (allocate_variables(module))
    return module;
  APPEND(log, "demicl: there is not enough memory for the program's variables\n");
  release_module(module);
  return NULL;
}

void release_module(struct module *module) {
  if (!module || --module->references)
    return;
  for (size_t i = 0; i < facts_of(module)->kernel_count; i++) {
    for (struct compilation *each = module->routines[i].compilations, *next; each; each = next) {
      next = each->next;
      if (each->progress == READY)
        unload_code(&each->code);
      release_event(each->done);
      free((void *)each->variant.formats);
      free(each);
    }
  }
  free(module->variables);
  free((void *)module->source.program.data);
  free((void *)module->source.digest);
  free(module);
}

struct routine *find_routine(struct module *module, const char *name) {
  for (size_t i = 0; i < facts_of(module)->kernel_count; i++)
    if (strcmp(at(module, module->routines[i].facts->name_at), name) == 0)
      return &module->routines[i];
  return NULL;
}
