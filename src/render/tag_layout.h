// Finds places for the tags of a diagram, so that none covers another tag or an arrow.
#ifndef RENDER_TAG_LAYOUT_H
#define RENDER_TAG_LAYOUT_H

#include "render/screen_draw.h"

typedef struct TagLayout {
  ScreenRect room;   // Every tag is inside this.
  float gap;         // pixels that a tag keeps clear around itself
  ScreenRect *taken; // an stb_ds array
  vec2s *line_ends;  // an stb_ds array, with two points for each line
} TagLayout;

void reserve_rect(TagLayout *layout, ScreenRect rect);
void reserve_line(TagLayout *layout, vec2s from, vec2s to);
// Reserves a free place of this size near `tip`, as nearly as possible in the unit direction
// `ahead`. Returns false if there is none.
bool place_tag(TagLayout *layout, vec2s tip, vec2s ahead, vec2s size, ScreenRect *place);
void free_tag_layout(TagLayout *layout);

#endif
