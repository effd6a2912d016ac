#include "render/debug_draw.h"

#include "base/lists.h"
#include "render/camera.h"

#include <cglm/struct.h>
#include <string.h>

#define CIRCLE_SIDES 48  // within half a pixel of a true circle, up to a radius of 200 pixels
#define ARROW_HEAD 0.18f // the head's length, as a fraction of the arrow's

uint32_t blend_colors(uint32_t from, uint32_t to, float fraction) {
  uint32_t color = 0;
  for (int shift = 0; shift < 24; shift += 8)
    color |= (uint32_t)lroundf(glm_lerp(from >> shift & 255, to >> shift & 255, fraction)) << shift;
  return color;
}

void clear_debug_draw_list(DebugDrawList *list) {
  arrclear(list->lines);
  arrclear(list->triangles);
  arrclear(list->labels);
  arrclear(list->letters);
  arrclear(list->shapes);
  arrclear(list->screen_vertices);
  arrclear(list->screen_texts);
}

void free_debug_draw_list(DebugDrawList *list) {
  arrfree(list->lines);
  arrfree(list->triangles);
  arrfree(list->labels);
  arrfree(list->letters);
  arrfree(list->shapes);
  arrfree(list->screen_vertices);
  arrfree(list->screen_texts);
}

void add_debug_line(DebugDrawList *list, vec3s from, vec3s to, LineStyle style) {
  arrput(list->lines, ((DebugLine){from, to, style}));
}

void add_debug_point(DebugDrawList *list, vec3s at, LineStyle style) {
  add_debug_line(list, at, at, style);
}

static vec3s point_on_circle(vec3s center, vec3s axis, float radius, float angle) {
  axis = glms_vec3_normalize(axis);
  vec3s other = fabsf(axis.y) < 0.9f ? (vec3s){{0, 1, 0}} : (vec3s){{1, 0, 0}};
  vec3s u = glms_vec3_crossn(axis, other), v = glms_vec3_cross(axis, u);
  vec3s out = glms_vec3_add(glms_vec3_scale(u, cosf(angle)), glms_vec3_scale(v, sinf(angle)));
  return glms_vec3_add(center, glms_vec3_scale(out, radius));
}

void add_debug_arrow(DebugDrawList *list, vec3s from, vec3s to, LineStyle style) {
  vec3s shaft = glms_vec3_sub(to, from), neck = glms_vec3_lerp(to, from, ARROW_HEAD);
  float head = 0.35f * ARROW_HEAD * glms_vec3_norm(shaft);
  if (!(head > 0)) return;
  add_debug_line(list, from, to, style);
  for (int i = 0; i < 4; i++)
    add_debug_line(list, to, point_on_circle(neck, shaft, head, i * GLM_PI_2f), style);
}

void add_debug_circle(DebugDrawList *list, vec3s center, vec3s axis, float radius,
                      LineStyle style) {
  float step = 2 * GLM_PIf / CIRCLE_SIDES;
  for (int i = 0; i < CIRCLE_SIDES; i++)
    add_debug_line(list, point_on_circle(center, axis, radius, i * step),
                   point_on_circle(center, axis, radius, (i + 1) * step), style);
}

void add_debug_box(DebugDrawList *list, tp_aabb box, LineStyle style) {
  for (int corner = 0; corner < 8; corner++)
    for (int bit = 1; bit < 8; bit *= 2)
      if (!(corner & bit))
        add_debug_line(list, box_corner(box, corner), box_corner(box, corner | bit), style);
}

void add_debug_triangle(DebugDrawList *list, vec3s a, vec3s b, vec3s c, uint32_t color,
                        float opacity) {
  arrput(list->triangles, ((DebugTriangle){{a, b, c}, color, opacity}));
}

void add_debug_label(DebugDrawList *list, vec3s at, const char *text, uint32_t color) {
  size_t size = strlen(text) + 1;
  arrput(list->labels, ((DebugLabel){at, color, arrlen(list->letters)}));
  memcpy(arraddnptr(list->letters, size), text, size);
}

void add_debug_shape(DebugDrawList *list, const tp_shape *shape, tp_pose pose, uint32_t color,
                     float opacity) {
  arrput(list->shapes, ((DebugShape){*shape, pose, color, opacity}));
}
