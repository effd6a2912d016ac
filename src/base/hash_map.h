// A hash map from byte strings to indices. It starts zeroed, and keeps copies of its keys.
#ifndef BASE_HASH_MAP_H
#define BASE_HASH_MAP_H

#include <stddef.h>

typedef struct Lookup {
  struct HashMapSlot *slots;
  size_t capacity, count;
} Lookup;

int look_up(const Lookup *map, const void *key, size_t size); // -1 if it is not there
// Adds the key, with the value -1, unless it is already there. Returns the address of its value,
// which is valid until the next insertion.
int *lookup_place(Lookup *map, const void *key, size_t size);
void free_lookup(Lookup *map);

#endif
