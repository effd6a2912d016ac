// Growable arrays and hash maps from stb_ds, and two operations that it lacks.
#ifndef BASE_LISTS_H
#define BASE_LISTS_H

#define typeof __typeof__ // stb_ds uses the GNU spelling, which strict C17 lacks
#include <stb_ds.h>
#include <string.h>

// Removes every item and keeps the memory.
#define arrclear(array) ((array) ? (void)(stbds_header(array)->length = 0) : (void)0)

// Adds copies of `count` items to the end of an array.
#define arrappend(array, items, count)                                                             \
  do {                                                                                             \
    ptrdiff_t added = (count);                                                                     \
    if (added > 0) memcpy(arraddnptr(array, added), (items), added * sizeof *(array));             \
  } while (0)

// Lengthens an array to at least `count` items. The new items are zeroed.
#define arrextend(array, count)                                                                    \
  do {                                                                                             \
    ptrdiff_t missing = (ptrdiff_t)(count)-arrlen(array);                                          \
    if (missing > 0) memset(arraddnptr(array, missing), 0, missing * sizeof *(array));             \
  } while (0)

#endif
