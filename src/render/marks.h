// Things drawn besides the bodies: lines, points, labels and translucent ghosts. Whoever has
// something to show adds it to one list, which is cleared for every frame.
//
// Positions are in the world and colours are 0xRRGGBB. A zeroed list is empty.
#ifndef RENDER_MARKS_H
#define RENDER_MARKS_H

#include "physics/topple.h"

typedef struct Pen {
  uint32_t color;
  float width; // pixels at a scale of 1: a line's thickness or a point's diameter
  bool on_top; // full strength even behind a body, where a mark is otherwise faint
} Pen;

typedef struct MarkLine {
  vec3s from, to; // the same for a point
  Pen pen;
} MarkLine;

typedef struct MarkTriangle {
  vec3s corners[3];
  uint32_t color;
  float opacity;
} MarkTriangle;

typedef struct MarkLabel {
  vec3s at;
  uint32_t color;
  int text; // where it starts in Marks.letters
} MarkLabel;

typedef struct MarkGhost {
  tp_shape shape; // borrowed until the frame is drawn
  tp_pose pose;
  uint32_t color;
  float opacity;
} MarkGhost;

typedef struct Marks {
  MarkLine *lines; // all are stb_ds arrays
  MarkTriangle *triangles;
  MarkLabel *labels;
  char *letters;
  MarkGhost *ghosts;
} Marks;

uint32_t blend_colors(uint32_t from, uint32_t to, float share);

void marks_clear(Marks *marks); // keeps the memory
void marks_free(Marks *marks);

void mark_line(Marks *marks, vec3s from, vec3s to, Pen pen);
void mark_point(Marks *marks, vec3s at, Pen pen);
void mark_arrow(Marks *marks, vec3s from, vec3s to, Pen pen);
void mark_circle(Marks *marks, vec3s center, vec3s axis, float radius, Pen pen);
void mark_box(Marks *marks, tp_aabb box, Pen pen);
// A filled triangle, seen from both sides and through bodies.
void mark_triangle(Marks *marks, vec3s a, vec3s b, vec3s c, uint32_t color, float opacity);
// One line of UTF-8, copied. A label that would cover an earlier one is left out.
void mark_label(Marks *marks, vec3s at, const char *text, uint32_t color);
void mark_ghost(Marks *marks, const tp_shape *shape, tp_pose pose, uint32_t color, float opacity);

#endif
