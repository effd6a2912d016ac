// Growable arrays and hash maps, from stb_ds.
#ifndef RENDER_LISTS_H
#define RENDER_LISTS_H

#define typeof __typeof__ // stb_ds uses the GNU spelling, which strict C17 lacks
#include <stb_ds.h>

#define arrclear(array) ((array) ? (void)(stbds_header(array)->length = 0) : (void)0)

#endif
