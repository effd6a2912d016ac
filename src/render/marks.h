// The debug draw list holds what is drawn besides the bodies: lines, points, triangles, labels and
// translucent shapes. Overlays, tools and panels add to one list, which is cleared for every frame.
//
// Positions are in the world and colours are 0xRRGGBB. A zeroed list is empty.
#ifndef RENDER_DEBUG_DRAW_H
#define RENDER_DEBUG_DRAW_H

#include "physics/topple.h"

typedef struct Pen {
  uint32_t color;
  float width; // pixels at a scale of 1: a line's thickness or a point's diameter
  bool on_top; // it is drawn at full strength behind a body, where it would otherwise be faint
} Pen;

typedef struct DebugLine {
  vec3s from, to; // a point has both the same
  Pen style;
} DebugLine;

typedef struct DebugTriangle {
  vec3s corners[3];
  uint32_t color;
  float opacity;
} DebugTriangle;

typedef struct DebugLabel {
  vec3s at;
  uint32_t color;
  int text; // the index of its first byte in the list's `letters`
} DebugLabel;

typedef struct DebugShape {
  tp_shape shape; // borrowed until the frame is drawn
  tp_pose pose;
  uint32_t color;
  float opacity;
} DebugShape;

typedef struct Marks {
  DebugLine *lines; // all are stb_ds arrays
  DebugTriangle *triangles;
  DebugLabel *labels;
  char *letters;
  DebugShape *shapes;
} Marks;

uint32_t blend_colors(uint32_t from, uint32_t to, float fraction);

void marks_clear(Marks *list); // keeps the memory
void marks_free(Marks *list);

void mark_line(Marks *list, vec3s from, vec3s to, Pen style);
void mark_point(Marks *list, vec3s at, Pen style);
void mark_arrow(Marks *list, vec3s from, vec3s to, Pen style);
void mark_circle(Marks *list, vec3s center, vec3s axis, float radius, Pen style);
void mark_box(Marks *list, tp_aabb box, Pen style);
// The triangle is filled, and is seen from both sides and through bodies.
void mark_triangle(Marks *list, vec3s a, vec3s b, vec3s c, uint32_t color, float opacity);
// The text is one line of UTF-8, and is copied. A label that would cover an earlier one is left
// out.
void mark_label(Marks *list, vec3s at, const char *text, uint32_t color);
void mark_ghost(Marks *list, const tp_shape *shape, tp_pose pose, uint32_t color, float opacity);

#endif
