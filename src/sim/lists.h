// Growable arrays, from stb_ds.
#ifndef SIM_LISTS_H
#define SIM_LISTS_H

#include <stb_ds.h>
#include <string.h>

// Lengthens an array to at least `count` items, of which the new ones are zeroed.
#define LENGTHEN(array, count)                                                                     \
  do {                                                                                             \
    ptrdiff_t missing = (ptrdiff_t)(count)-arrlen(array);                                          \
    if (missing > 0) memset(arraddnptr(array, missing), 0, missing * sizeof *(array));             \
  } while (0)

#define EMPTY(array) ((array) ? (void)(stbds_header(array)->length = 0) : (void)0)

#endif
