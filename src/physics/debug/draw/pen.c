// Figures made of lines.
#include "physics/debug/draw/pen.h"

#include <stdarg.h>
#include <stdio.h>

#define CIRCLE_PIECES 24      // line segments, which are enough to look round
#define CONE_SIDES 8          // lines from the tip to the rim
#define MAX_FORCE_ARROW 8.0f  // canvas sizes: the full force of an impact would leave the picture
#define MIN_FORCE_ARROW 0.02f // canvas sizes: a shorter arrow could not be seen

uint32_t numbered_color(int number) {
  static const uint32_t colors[] = {RED,  BLUE, GREEN,    ORANGE,   VIOLET,   CYAN,
                                    PINK, INK,  0x8fbf1f, 0x9c6b3c, 0x127a6e, YELLOW};
  return colors[(unsigned)number % (sizeof colors / sizeof *colors)];
}

void pen_line(Pen pen, vec3s from, vec3s to) {
  if (pen.drawer->line) pen.drawer->line(pen.drawer->context, pen.body, from, to, pen.color);
}

void pen_point(Pen pen, vec3s at) {
  if (pen.drawer->point) pen.drawer->point(pen.drawer->context, pen.body, at, pen.color);
}

void pen_text(Pen pen, vec3s at, const char *format, ...) {
  if (!pen.drawer->text) return;
  char text[64];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  pen.drawer->text(pen.drawer->context, pen.body, at, text, pen.color);
}

// The head is two barbs in each of two planes, so that it shows from any side.
static void arrow_with_head(Pen pen, vec3s from, vec3s along, float head) {
  if (!(length_squared(along) > 0)) return;
  vec3s tip = add(from, along), n = direction_or(along, vec(0, 1, 0));
  vec3s back = add_scaled(tip, n, -head), side = scale(perpendicular(n), 0.35f * head);
  pen_line(pen, from, tip);
  for (int i = 0; i < 4; i++, side = cross(n, side)) pen_line(pen, tip, add(back, side));
}

void pen_arrow(Pen pen, vec3s from, vec3s along) {
  arrow_with_head(pen, from, along, 0.2f * length(along));
}

void pen_force(const Canvas *canvas, Pen pen, vec3s at, vec3s force) {
  vec3s along = scale(force, canvas->force_scale);
  float drawn = length(along);
  if (!(drawn > MIN_FORCE_ARROW * canvas->size) || !isfinite(drawn)) return;
  along = scale(along, fminf(1, MAX_FORCE_ARROW * canvas->size / drawn));
  arrow_with_head(pen, at, along, fminf(0.3f * drawn, 0.15f * canvas->size));
  if (!canvas->labels) return;
  // The tip of a long arrow may be beside another body, so its label stays near the foot.
  vec3s label_at = add_scaled(at, along, fminf(1, 0.5f * canvas->size / length(along)));
  float newtons = drawn / canvas->force_scale;
  if (newtons < 999.5f)
    pen_text(pen, label_at, "%.3g N", newtons);
  else
    pen_text(pen, label_at, "%.3g kN", newtons / 1000);
}

void pen_arc(Pen pen, vec3s center, vec3s u, vec3s v, float from, float to) {
  float sweep = glm_clamp(to - from, 0, 2 * GLM_PIf);
  int pieces = (int)ceilf(CIRCLE_PIECES * sweep / (2 * GLM_PIf));
  vec3s last = add_scaled(add_scaled(center, u, portable_cosf(from)), v, portable_sinf(from));
  for (int i = 1; i <= pieces; i++) {
    float angle = from + sweep * (float)i / (float)pieces;
    vec3s next = add_scaled(add_scaled(center, u, portable_cosf(angle)), v, portable_sinf(angle));
    pen_line(pen, last, next);
    last = next;
  }
}

void pen_circle(Pen pen, vec3s center, vec3s axis, float radius) {
  vec3s u = scale(perpendicular(axis), radius);
  pen_arc(pen, center, u, cross(axis, u), 0, 2 * GLM_PIf);
}

void pen_cone(Pen pen, vec3s tip, vec3s axis, float half_angle, float side) {
  vec3s center = add_scaled(tip, axis, side * portable_cosf(half_angle));
  float radius = side * portable_sinf(half_angle);
  pen_circle(pen, center, axis, radius);
  for (int i = 0; i < CONE_SIDES; i++) {
    versors around = rotation_by(scale(axis, 2 * GLM_PIf * (float)i / CONE_SIDES));
    pen_line(pen, tip, add_scaled(center, rotate(around, perpendicular(axis)), radius));
  }
}

// Corners are numbered by three bits, and an edge joins two that differ in one.
void pen_box(Pen pen, tp_pose pose, vec3s half) {
  vec3s corners[8];
  for (int i = 0; i < 8; i++)
    corners[i] = to_world(
        pose, vec(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z));
  for (int i = 0; i < 8; i++)
    for (int bit = 1; bit < 8; bit *= 2)
      if (!(i & bit)) pen_line(pen, corners[i], corners[i | bit]);
}

void pen_aabb(Pen pen, tp_aabb box) {
  vec3s half = scale(sub(box.upper, box.lower), 0.5f);
  if (glms_vec3_min(half) >= 0 && glms_vec3_max(half) < TP_MAX_COORDINATE / 2)
    pen_box(pen, (tp_pose){add(box.lower, half), NO_ROTATION}, half);
}

void pen_axes(Pen pen, tp_pose pose, vec3s size) {
  pen_line(in_color(pen, RED), pose.position, to_world(pose, vec(size.x, 0, 0)));
  pen_line(in_color(pen, GREEN), pose.position, to_world(pose, vec(0, size.y, 0)));
  pen_line(in_color(pen, BLUE), pose.position, to_world(pose, vec(0, 0, size.z)));
}
