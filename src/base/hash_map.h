// A hash table from strings of bytes to indices. It starts zeroed, and keeps copies of its keys.
#ifndef SCENE_LOOKUP_H
#define SCENE_LOOKUP_H

#include <stddef.h>

typedef struct Lookup {
  struct LookupSlot *slots;
  size_t capacity, count;
} Lookup;

int look_up(const Lookup *lookup, const void *key, size_t size); // -1 if it is not there
// Where the key's index is kept, until the next call. For a new key it holds -1.
int *lookup_place(Lookup *lookup, const void *key, size_t size);
void free_lookup(Lookup *lookup);

#endif
