// Open addressing with linear probing, kept at most half full.
#include "base/hash_map.h"

#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct LookupSlot {
  void *key; // NULL in an empty slot
  size_t size;
  uint32_t hash;
  int index;
} Slot;

static uint32_t hash_of(const unsigned char *key, size_t size) { // FNV-1a, folded
  uint64_t hash = 0xcbf29ce484222325u;
  for (size_t i = 0; i < size; i++) hash = (hash ^ key[i]) * 0x100000001b3u;
  return (uint32_t)(hash ^ hash >> 32);
}

static Slot *slot_for(const Lookup *lookup, const void *key, size_t size, uint32_t hash) {
  for (size_t i = hash;; i++) {
    Slot *slot = &lookup->slots[i & (lookup->capacity - 1)];
    if (!slot->key) return slot;
    if (slot->hash == hash && slot->size == size && memcmp(slot->key, key, size) == 0) return slot;
  }
}

static void grow(Lookup *lookup) {
  Lookup old = *lookup;
  lookup->capacity = old.capacity ? 2 * old.capacity : 16;
  lookup->slots = allocate(lookup->capacity, sizeof(Slot));
  for (size_t i = 0; i < old.capacity; i++) {
    Slot slot = old.slots[i];
    if (slot.key) *slot_for(lookup, slot.key, slot.size, slot.hash) = slot;
  }
  free(old.slots);
}

int look_up(const Lookup *lookup, const void *key, size_t size) {
  const Slot *slot = lookup->count ? slot_for(lookup, key, size, hash_of(key, size)) : NULL;
  return slot && slot->key ? slot->index : -1;
}

int *lookup_place(Lookup *lookup, const void *key, size_t size) {
  if (2 * lookup->count >= lookup->capacity) grow(lookup);
  uint32_t hash = hash_of(key, size);
  Slot *slot = slot_for(lookup, key, size, hash);
  if (!slot->key) {
    *slot = (Slot){duplicate(key, size, 1), size, hash, -1};
    lookup->count++;
  }
  return &slot->index;
}

void free_lookup(Lookup *lookup) {
  for (size_t i = 0; i < lookup->capacity; i++) free(lookup->slots[i].key);
  free(lookup->slots);
  *lookup = (Lookup){0};
}
