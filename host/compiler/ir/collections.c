#include "collections.h"

void push(struct values *values, LLVMValueRef value) {
  values->items = grow(values->items, values->count, sizeof value);
  values->items[values->count++] = value;
}

struct values functions(LLVMModuleRef module) {
  struct values all = {0};
  EACH_FUNCTION(function, module) { push(&all, function); }
  return all;
}

void push_instructions(struct values *values, LLVMBasicBlockRef block) {
  for (LLVMValueRef each = LLVMGetFirstInstruction(block); each;
       each = LLVMGetNextInstruction(each))
    push(values, each);
}

struct values block_instructions(LLVMBasicBlockRef block) {
  struct values all = {0};
  push_instructions(&all, block);
  return all;
}

struct values instructions(LLVMValueRef function) {
  struct values all = {0};
  EACH_BLOCK(block, function) { push_instructions(&all, block); }
  return all;
}

struct values users(LLVMValueRef value) {
  struct values all = {0};
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
    push(&all, LLVMGetUser(use));
  return all;
}

struct values operands_of(LLVMValueRef instruction) {
  struct values all = {0};
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    push(&all, LLVMGetOperand(instruction, (unsigned)i));
  return all;
}

struct map_entry {
  const void *key;
  void *value;
};

static struct map_entry *entry_for(const struct map *map, const void *key) {
  size_t i = (uintptr_t)key * 0x9e3779b97f4a7c15 >> 32;
  size_t last = map->capacity - 1;
  while (map->entries[i & last].key && map->entries[i & last].key != key)
    i++;
  return &map->entries[i & last];
}

void *get(const struct map *map, const void *key) {
  return map->capacity ? entry_for(map, key)->value : NULL;
}

void put(struct map *map, const void *key, void *value) {
  if (2 * map->count >= map->capacity) {
    struct map grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
    grown.entries = allocate(grown.capacity * sizeof *grown.entries);
    for (size_t i = 0; i < map->capacity; i++)
      if (map->entries[i].key)
        *entry_for(&grown, map->entries[i].key) = map->entries[i];
    *map = grown;
  }
  struct map_entry *entry = entry_for(map, key);
  map->count += !entry->key;
  *entry = (struct map_entry){key, value};
}
