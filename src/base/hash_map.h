// A hash map from byte strings to indices. It starts zeroed, and keeps copies of its keys.
#ifndef BASE_HASH_MAP_H
#define BASE_HASH_MAP_H

#include <stddef.h>

typedef struct HashMap {
  struct HashMapSlot *slots;
  size_t capacity, count;
} HashMap;

int hash_map_find(const HashMap *map, const void *key, size_t size); // -1 if it is not there
// Adds the key, with the value -1, unless it is already there. Returns the address of its value,
// which is valid until the next insertion.
int *hash_map_insert(HashMap *map, const void *key, size_t size);
void free_hash_map(HashMap *map);

#endif
