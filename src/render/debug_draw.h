// The debug draw list holds what is drawn besides the bodies: lines, points, triangles, labels and
// translucent shapes. Overlays, tools and panels add to one list, which is cleared for every frame.
//
// Positions are in the world and colours are 0xRRGGBB. A zeroed list is empty.
#ifndef RENDER_DEBUG_DRAW_H
#define RENDER_DEBUG_DRAW_H

#include "physics/topple.h"

typedef struct LineStyle {
  uint32_t color;
  float width; // pixels at a scale of 1: a line's thickness or a point's diameter
  bool on_top; // it is drawn at full strength behind a body, where it would otherwise be faint
} LineStyle;

typedef struct DebugLine {
  vec3s from, to; // a point has both the same
  LineStyle style;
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

// These two are added by screen_draw.h.
typedef struct ScreenVertex {
  vec2s at;
  uint32_t packed_color;
} ScreenVertex;

typedef struct ScreenText {
  vec2s at;
  float height;
  uint32_t color;
  int text;           // as in a label
  int after_vertices; // the number of screen vertices that are drawn before it
} ScreenText;

enum {
  MAX_LABEL_CHARACTERS = 48
}; // A longer text would hide the scene, so it ends in an ellipsis.

typedef struct DebugDrawList {
  DebugLine *lines; // all are stb_ds arrays
  DebugTriangle *triangles;
  DebugLabel *labels;
  char *letters;
  DebugShape *shapes;
  ScreenVertex *screen_vertices; // three for each triangle
  ScreenText *screen_texts;
} DebugDrawList;

uint32_t blend_colors(uint32_t from, uint32_t to, float fraction);

void clear_debug_draw_list(DebugDrawList *list); // keeps the memory
void free_debug_draw_list(DebugDrawList *list);

void add_debug_line(DebugDrawList *list, vec3s from, vec3s to, LineStyle style);
void add_debug_point(DebugDrawList *list, vec3s at, LineStyle style);
void add_debug_arrow(DebugDrawList *list, vec3s from, vec3s to, LineStyle style);
void add_debug_circle(DebugDrawList *list, vec3s center, vec3s axis, float radius, LineStyle style);
void add_debug_box(DebugDrawList *list, tp_aabb box, LineStyle style);
// The triangle is filled, and is seen from both sides and through bodies.
void add_debug_triangle(DebugDrawList *list, vec3s a, vec3s b, vec3s c, uint32_t color,
                        float opacity);
// The text is one line of UTF-8, and is copied. A label that would cover an earlier one is left
// out.
void add_debug_label(DebugDrawList *list, vec3s at, const char *text, uint32_t color);
void add_debug_shape(DebugDrawList *list, const tp_shape *shape, tp_pose pose, uint32_t color,
                     float opacity);

#endif
