// A growable array of any type. A zeroed one is empty. An array never shrinks, so a world in a
// steady state allocates nothing.
#ifndef PHYSICS_ARRAY_H
#define PHYSICS_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define ARRAY(Type)                                                                                \
  struct {                                                                                         \
    Type *items;                                                                                   \
    int count, capacity;                                                                           \
  }

typedef ARRAY(int) IntArray;

// `items` is the address of an array's pointer. Storage is aligned to a cache line.
bool array_grow(void *items, int *capacity, int wanted, size_t item_size);
bool array_renew(void *items, int *capacity, int wanted, size_t item_size);
void array_free(void *items); // This one takes the pointer itself.
bool array_assign(void *items, int *count, int *capacity, const void *from, int from_count,
                  size_t item_size);

// Returns zeroed memory that is aligned to a cache line, or NULL. Free it with array_free().
void *allocate_aligned(size_t size);

// Each of these is false when memory runs out, and then leaves the array as it was.
#define RESERVE(array, wanted)                                                                     \
  ((wanted) <= (array).capacity ||                                                                 \
   array_grow(&(array).items, &(array).capacity, (wanted), sizeof *(array).items))
#define RESIZE(array, wanted) (RESERVE(array, wanted) && ((array).count = (wanted), true))
#define PUSH(array, ...)                                                                           \
  (RESERVE(array, (array).count + 1) &&                                                            \
   ((array).items[(array).count] = (__VA_ARGS__), (array).count++, true))
// This one is for scratch memory. When it grows, it discards the contents and allocates extra room.
#define RESERVE_ANEW(array, wanted)                                                                \
  ((wanted) <= (array).capacity ||                                                                 \
   ((array).count = 0,                                                                             \
    array_renew(&(array).items, &(array).capacity, (wanted), sizeof *(array).items)))
#define COPY_ARRAY(to, from)                                                                       \
  array_assign(&(to).items, &(to).count, &(to).capacity, (from).items, (from).count,               \
               sizeof *(to).items)

#define ARRAY_BYTES(array) ((size_t)(array).count * sizeof *(array).items)
#define FREE_ARRAY(array)                                                                          \
  (array_free((array).items), (array).items = NULL, (array).count = (array).capacity = 0)

#endif
