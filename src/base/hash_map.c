// Open addressing with linear probing, kept at most half full.
#include "base/hash_map.h"

#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct HashMapSlot {
  void *key; // NULL in an empty slot
  size_t size;
  uint32_t hash;
  int index;
} Slot;

// The 64-bit FNV-1a hash, with its two halves combined by exclusive or.
static uint32_t hash_of(const unsigned char *key, size_t size) {
  uint64_t hash = 0xcbf29ce484222325u;
  for (size_t i = 0; i < size; i++) hash = (hash ^ key[i]) * 0x100000001b3u;
  return (uint32_t)(hash ^ hash >> 32);
}

static Slot *slot_for(const HashMap *map, const void *key, size_t size, uint32_t hash) {
  for (size_t i = hash;; i++) {
    Slot *slot = &map->slots[i & (map->capacity - 1)];
    if (!slot->key) return slot;
    if (slot->hash == hash && slot->size == size && memcmp(slot->key, key, size) == 0) return slot;
  }
}

static void grow(HashMap *map) {
  HashMap old = *map;
  map->capacity = old.capacity ? 2 * old.capacity : 16;
  map->slots = allocate(map->capacity, sizeof(Slot));
  for (size_t i = 0; i < old.capacity; i++) {
    Slot slot = old.slots[i];
    if (slot.key) *slot_for(map, slot.key, slot.size, slot.hash) = slot;
  }
  free(old.slots);
}

int hash_map_find(const HashMap *map, const void *key, size_t size) {
  const Slot *slot = map->count ? slot_for(map, key, size, hash_of(key, size)) : NULL;
  return slot && slot->key ? slot->index : -1;
}

int *hash_map_insert(HashMap *map, const void *key, size_t size) {
  if (2 * map->count >= map->capacity) grow(map);
  uint32_t hash = hash_of(key, size);
  Slot *slot = slot_for(map, key, size, hash);
  if (!slot->key) {
    *slot = (Slot){duplicate(key, size, 1), size, hash, -1};
    map->count++;
  }
  return &slot->index;
}

void free_hash_map(HashMap *map) {
  for (size_t i = 0; i < map->capacity; i++) free(map->slots[i].key);
  free(map->slots);
  *map = (HashMap){0};
}
