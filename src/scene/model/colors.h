// Colours by their common names.
#ifndef SCENE_MODEL_COLORS_H
#define SCENE_MODEL_COLORS_H

#include <stddef.h>
#include <stdint.h>

extern const char *const color_names[]; // ends with NULL
extern const uint32_t color_values[];   // 0xRRGGBB, in the same order

#endif
