// Flat figures and text that are drawn over the picture, for diagrams and instruments. They join
// the debug draw list, and later ones cover earlier ones.
//
// Positions and lengths are in the camera's pixels (camera.h), and colours are 0xRRGGBB.
#ifndef RENDER_SCREEN_DRAW_H
#define RENDER_SCREEN_DRAW_H

#include "render/debug_draw.h"

#include <cglm/struct.h>

enum { INK_COLOR = 0x1f2733, PAPER_COLOR = 0xffffff };

typedef struct ScreenRect {
  vec2s lower, upper; // the top left and bottom right corners
} ScreenRect;

static inline vec2s step_along(vec2s point, vec2s direction, float distance) {
  return glms_vec2_add(point, glms_vec2_scale(direction, distance));
}

static inline vec2s quarter_turn(vec2s v) { return (vec2s){{-v.y, v.x}}; }

// The polygon must be convex. Its corners may run either way round.
void add_screen_polygon(DebugDrawList *list, const vec2s *corners, int count, uint32_t color,
                        float opacity);
void add_screen_line(DebugDrawList *list, vec2s from, vec2s to, float width, uint32_t color);
void add_dashed_line(DebugDrawList *list, vec2s from, vec2s to, float width, uint32_t color);
void add_screen_disc(DebugDrawList *list, vec2s center, float radius, uint32_t color);
// The arrow has a white border, so that it shows on a body of any colour.
void add_screen_arrow(DebugDrawList *list, vec2s from, vec2s to, float width, uint32_t color,
                      bool dashed);
// A plate is a white rectangle with round corners, on which text can be read.
void add_screen_plate(DebugDrawList *list, ScreenRect rect, float radius);

// The text is one line of UTF-8, and is copied. `at` is its top left corner.
void add_screen_text(DebugDrawList *list, vec2s at, float height, const char *text, uint32_t color);
float screen_text_width(const char *text, float height);
// A tag is a text on a plate that fits it.
vec2s screen_tag_size(const char *text, float height);
void add_screen_tag(DebugDrawList *list, vec2s center, float height, const char *text,
                    uint32_t color);

// Gives three significant figures, and an SI prefix if the number needs one: "4.90 N", "12.0 kN".
typedef struct MeasureText {
  char text[40];
} MeasureText;
MeasureText measure_text(double value, const char *unit);
double round_number_below(double limit); // the largest of 1, 2 and 5 times a power of ten

#endif
