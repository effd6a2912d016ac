// Every figure is made of convex polygons. Each has a rim a pixel wide that fades to nothing, which
// smooths its edges without multisampling.
#include "render/screen_draw.h"

#include "base/embedded.h"
#include "base/lists.h"
#include "base/utf8.h"
#include "render/gpu.h"

#include <stb_truetype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_CORNERS = 24 }; // enough for a small disc to look round
#define PLATE_OPACITY 0.95f
// In widths of a line.
#define HEAD_LENGTH 4.2f
#define HEAD_HALF_WIDTH 1.9f
#define BORDER 0.3f
#define DASH 3.2f
#define MAX_DASHES 400 // A line that runs far off the screen gets longer dashes.
// In heights of the text.
#define TAG_MARGIN 0.3f
#define TAG_HEIGHT 1.25f

static void add_vertex(DebugDrawList *list, vec2s at, uint32_t packed_color) {
  arrput(list->screen_vertices, ((ScreenVertex){at, packed_color}));
}

static vec2s side_normal(vec2s from, vec2s to) {
  return quarter_turn(glms_vec2_normalize(glms_vec2_sub(from, to)));
}

void add_screen_polygon(DebugDrawList *list, const vec2s *corners, int count, uint32_t color,
                        float opacity) {
  if (count < 3 || count > MAX_CORNERS) return;
  float area = 0;
  for (int i = 2; i < count; i++)
    area += glms_vec2_cross(glms_vec2_sub(corners[i - 1], corners[0]),
                            glms_vec2_sub(corners[i], corners[0]));
  if (area == 0 || !isfinite(area)) return;

  // Moving a corner by (n1 + n2) / (1 + n1 . n2) moves both of its sides outwards by one pixel.
  vec2s inner[MAX_CORNERS], outer[MAX_CORNERS];
  for (int i = 0; i < count; i++) {
    vec2s before = side_normal(corners[(i + count - 1) % count], corners[i]);
    vec2s after = side_normal(corners[i], corners[(i + 1) % count]);
    float reach = copysignf(0.5f, area) / fmaxf(1 + glms_vec2_dot(before, after), 0.2f);
    inner[i] = step_along(corners[i], glms_vec2_add(before, after), -reach);
    outer[i] = step_along(corners[i], glms_vec2_add(before, after), reach);
  }
  uint32_t solid = with_opacity(color, opacity), clear = with_opacity(color, 0);
  for (int i = 2; i < count; i++) {
    add_vertex(list, inner[0], solid);
    add_vertex(list, inner[i - 1], solid);
    add_vertex(list, inner[i], solid);
  }
  for (int i = 0; i < 6 * count; i++) {
    int corner = rectangle_corners[i % 6], index = (i / 6 + (corner & 1)) % count;
    add_vertex(list, corner & 2 ? outer[index] : inner[index], corner & 2 ? clear : solid);
  }
}

void add_screen_line(DebugDrawList *list, vec2s from, vec2s to, float width, uint32_t color) {
  vec2s side = side_normal(from, to);
  float half = fmaxf(width, 1) / 2;
  vec2s corners[] = {step_along(from, side, half), step_along(to, side, half),
                     step_along(to, side, -half), step_along(from, side, -half)};
  add_screen_polygon(list, corners, 4, color, 1);
}

void add_dashed_line(DebugDrawList *list, vec2s from, vec2s to, float width, uint32_t color) {
  int dashes = (int)fminf(glms_vec2_distance(from, to) / (DASH * fmaxf(width, 2)), MAX_DASHES) + 1;
  for (int i = 0; i < dashes; i++)
    add_screen_line(list, glms_vec2_lerp(from, to, (i + 0.35f) / dashes),
                    glms_vec2_lerp(from, to, (i + 1.0f) / dashes), width, color);
}

void add_screen_disc(DebugDrawList *list, vec2s center, float radius, uint32_t color) {
  vec2s corners[MAX_CORNERS];
  for (int i = 0; i < MAX_CORNERS; i++) {
    float angle = 2 * GLM_PIf * i / MAX_CORNERS;
    corners[i] = step_along(center, (vec2s){{cosf(angle), sinf(angle)}}, radius);
  }
  add_screen_polygon(list, corners, MAX_CORNERS, color, 1);
}

static void add_head(DebugDrawList *list, vec2s tip, vec2s along, float length, uint32_t color) {
  vec2s neck = step_along(tip, along, -length), side = quarter_turn(along);
  float half = length * HEAD_HALF_WIDTH / HEAD_LENGTH;
  vec2s corners[] = {tip, step_along(neck, side, half), step_along(neck, side, -half)};
  add_screen_polygon(list, corners, 3, color, 1);
}

void add_screen_arrow(DebugDrawList *list, vec2s from, vec2s to, float width, uint32_t color,
                      bool dashed) {
  float length = glms_vec2_distance(from, to), border = BORDER * width;
  if (!(length >= 1)) return;
  vec2s along = glms_vec2_normalize(glms_vec2_sub(to, from));
  float head = fminf(HEAD_LENGTH * width, 0.8f * length);
  vec2s neck = step_along(to, along, -0.9f * head);
  add_screen_line(list, from, neck, width + 2 * border, PAPER_COLOR);
  // The sides of the head slope, so its border reaches further at the tip.
  add_head(list, step_along(to, along, 2.4f * border), along, head + 3.4f * border, PAPER_COLOR);
  (dashed ? add_dashed_line : add_screen_line)(list, from, neck, width, color);
  add_head(list, to, along, head, color);
}

void add_screen_plate(DebugDrawList *list, ScreenRect rect, float radius) {
  enum { PER_CORNER = 4 };
  vec2s corners[4 * PER_CORNER];
  for (int i = 0; i < 4 * PER_CORNER; i++) {
    int quadrant = i / PER_CORNER;
    float angle = GLM_PI_2f * (quadrant + (i % PER_CORNER) / (PER_CORNER - 1.0f));
    vec2s center = {{quadrant == 0 || quadrant == 3 ? rect.upper.x - radius : rect.lower.x + radius,
                     quadrant < 2 ? rect.upper.y - radius : rect.lower.y + radius}};
    corners[i] = step_along(center, (vec2s){{cosf(angle), sinf(angle)}}, radius);
  }
  add_screen_polygon(list, corners, 4 * PER_CORNER, PAPER_COLOR, PLATE_OPACITY);
}

// ---- Text

void add_screen_text(DebugDrawList *list, vec2s at, float height, const char *text,
                     uint32_t color) {
  size_t size = strlen(text) + 1;
  arrput(list->screen_texts,
         ((ScreenText){at, height, color, arrlen(list->letters), arrlen(list->screen_vertices)}));
  memcpy(arraddnptr(list->letters, size), text, size);
}

float screen_text_width(const char *text, float height) {
  stbtt_fontinfo font;
  stbtt_InitFont(&font, (const unsigned char *)find_embedded_file("font.ttf")->data, 0);
  int width = 0;
  for (int count = 0; *text && count < MAX_LABEL_CHARACTERS; count++) {
    int advance;
    stbtt_GetCodepointHMetrics(&font, next_code_point(&text), &advance, NULL);
    width += advance;
  }
  return width * stbtt_ScaleForPixelHeight(&font, height);
}

vec2s screen_tag_size(const char *text, float height) {
  return (vec2s){{screen_text_width(text, height) + 2 * TAG_MARGIN * height, TAG_HEIGHT * height}};
}

void add_screen_tag(DebugDrawList *list, vec2s center, float height, const char *text,
                    uint32_t color) {
  vec2s size = screen_tag_size(text, height), lower = step_along(center, size, -0.5f);
  add_screen_plate(list, (ScreenRect){lower, glms_vec2_add(lower, size)}, TAG_MARGIN * height);
  add_screen_text(list, (vec2s){{lower.x + TAG_MARGIN * height, center.y - height / 2}}, height,
                  text, color);
}

MeasureText measure_text(double value, const char *unit) {
  static const char *const prefixes[] = {"n", "µ", "m", "", "k", "M", "G"};
  MeasureText result;
  // A prefix would be misread on a compound unit, and the kilogram has one already.
  bool takes_prefix = strlen(unit) == 1 && value != 0 && isfinite(value);
  double size = 1.0005 * fabs(value); // so that 999.9 counts as the 1000 that it rounds to
  int thousands = takes_prefix && (size < 0.1 || size >= 1000) ? (int)floor(log10(size) / 3) : 0;
  if (abs(thousands) > 3) thousands = 0;
  double scale = pow(1000, -thousands);
  size *= scale;
  bool is_plain = size >= 1e-3 && size < 1e6;
  snprintf(result.text, sizeof result.text, is_plain ? "%.*f %s%s" : "%.*g %s%s",
           is_plain ? (int)fmax(0, 2 - floor(log10(size))) : 3, value * scale,
           prefixes[thousands + 3], unit);
  return result;
}

double round_number_below(double limit) {
  double power = pow(10, floor(log10(limit))), digit = limit / power;
  return power * (digit >= 5 ? 5 : digit >= 2 ? 2 : 1);
}
