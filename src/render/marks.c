#include "render/marks.h"

#include "render/camera.h"
#include "render/lists.h"

#include <cglm/struct.h>
#include <string.h>

#define CIRCLE_SIDES 48
#define ARROW_HEAD 0.18f // of the arrow's length

uint32_t blend_colors(uint32_t from, uint32_t to, float share) {
  uint32_t color = 0;
  for (int shift = 0; shift < 24; shift += 8)
    color |= (uint32_t)lroundf(glm_lerp(from >> shift & 255, to >> shift & 255, share)) << shift;
  return color;
}

void marks_clear(Marks *marks) {
  arrclear(marks->lines);
  arrclear(marks->triangles);
  arrclear(marks->labels);
  arrclear(marks->letters);
  arrclear(marks->ghosts);
}

void marks_free(Marks *marks) {
  arrfree(marks->lines);
  arrfree(marks->triangles);
  arrfree(marks->labels);
  arrfree(marks->letters);
  arrfree(marks->ghosts);
}

void mark_line(Marks *marks, vec3s from, vec3s to, Pen pen) {
  arrput(marks->lines, ((MarkLine){from, to, pen}));
}

void mark_point(Marks *marks, vec3s at, Pen pen) { mark_line(marks, at, at, pen); }

// A point of the circle about `axis`.
static vec3s round_axis(vec3s center, vec3s axis, float radius, float angle) {
  axis = glms_vec3_normalize(axis);
  vec3s other = fabsf(axis.y) < 0.9f ? (vec3s){{0, 1, 0}} : (vec3s){{1, 0, 0}};
  vec3s u = glms_vec3_crossn(axis, other), v = glms_vec3_cross(axis, u);
  vec3s out = glms_vec3_add(glms_vec3_scale(u, cosf(angle)), glms_vec3_scale(v, sinf(angle)));
  return glms_vec3_add(center, glms_vec3_scale(out, radius));
}

void mark_arrow(Marks *marks, vec3s from, vec3s to, Pen pen) {
  vec3s shaft = glms_vec3_sub(to, from), neck = glms_vec3_lerp(to, from, ARROW_HEAD);
  float head = 0.35f * ARROW_HEAD * glms_vec3_norm(shaft);
  if (!(head > 0)) return;
  mark_line(marks, from, to, pen);
  for (int i = 0; i < 4; i++)
    mark_line(marks, to, round_axis(neck, shaft, head, i * GLM_PI_2f), pen);
}

void mark_circle(Marks *marks, vec3s center, vec3s axis, float radius, Pen pen) {
  float step = 2 * GLM_PIf / CIRCLE_SIDES;
  for (int i = 0; i < CIRCLE_SIDES; i++)
    mark_line(marks, round_axis(center, axis, radius, i * step),
              round_axis(center, axis, radius, (i + 1) * step), pen);
}

void mark_box(Marks *marks, tp_aabb box, Pen pen) {
  for (int corner = 0; corner < 8; corner++)
    for (int bit = 1; bit < 8; bit *= 2)
      if (!(corner & bit))
        mark_line(marks, box_corner(box, corner), box_corner(box, corner | bit), pen);
}

void mark_triangle(Marks *marks, vec3s a, vec3s b, vec3s c, uint32_t color, float opacity) {
  arrput(marks->triangles, ((MarkTriangle){{a, b, c}, color, opacity}));
}

void mark_label(Marks *marks, vec3s at, const char *text, uint32_t color) {
  size_t size = strlen(text) + 1;
  arrput(marks->labels, ((MarkLabel){at, color, arrlen(marks->letters)}));
  memcpy(arraddnptr(marks->letters, size), text, size);
}

void mark_ghost(Marks *marks, const tp_shape *shape, tp_pose pose, uint32_t color, float opacity) {
  arrput(marks->ghosts, ((MarkGhost){*shape, pose, color, opacity}));
}
