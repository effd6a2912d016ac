#include "render/soft_marks.h"

#include "base/lists.h"
#include "render/renderer.h"

#include <cglm/struct.h>

// The scale of strain is logarithmic, so that one scale serves steel and jelly. It has a colour for
// each power of ten from this strain up to 1.
#define LEAST_STRAIN 1e-4f
#define STRAIN_COLORS 5
#define LABEL_COLOR 0xffffffu

uint32_t soft_color(const SceneSoft *soft) {
  return body_color(&(SceneBody){.id = soft->id, .color = soft->color, .def.type = TP_DYNAMIC});
}

uint32_t strain_color(float strain) {
  static const uint32_t stretched[STRAIN_COLORS] = {0xdfe3dc, 0xf4dc62, 0xf0933b, 0xd63a2f,
                                                    0x5e1030};
  static const uint32_t compressed[STRAIN_COLORS] = {0xdfe3dc, 0x9fdfe0, 0x55a8e0, 0x3558c8,
                                                     0x221a66};
  const uint32_t *colors = strain < 0 ? compressed : stretched;
  float decades = fminf(log10f(fmaxf(fabsf(strain) / LEAST_STRAIN, 1)), STRAIN_COLORS - 1);
  int below = (int)fminf(decades, STRAIN_COLORS - 2);
  return blend_colors(colors[below], colors[below + 1], decades - (float)below);
}

void add_soft_wireframe(DebugDrawList *list, const ShownSoft *soft, LineStyle style) {
  const int *triangles = soft->body.surface->triangles, *segments = soft->body.surface->segments;
  for (int i = 0; i < arrlen(segments); i += 2)
    add_debug_line(list, soft->positions[segments[i]], soft->positions[segments[i + 1]], style);
  // Two triangles list the edge between them in opposite directions, and one of those is enough. A
  // cloth or a torn body also has edges with only one triangle, so all of its edges are drawn.
  bool is_closed = soft->body.description->def.type != TP_CLOTH && !soft->body.nodes->torn;
  for (int i = 0; i < arrlen(triangles); i++) {
    int from = triangles[i], to = triangles[i % 3 == 2 ? i - 2 : i + 1];
    if (from < to || !is_closed)
      add_debug_line(list, soft->positions[from], soft->positions[to], style);
  }
}

void add_soft_names(DebugDrawList *list, const View *view) {
  for (int i = 0; i < arrlen(view->soft); i++) {
    const ShownSoft *soft = &view->soft[i];
    char buffer[BODY_LABEL_SIZE];
    add_debug_label(list, glms_vec3_center(soft->bounds.lower, soft->bounds.upper),
                    soft_label(soft->body.description, i, buffer), LABEL_COLOR);
  }
}

void add_strain_labels(DebugDrawList *list, const View *view) {
  for (int i = 0; i < arrlen(view->soft); i++) {
    const float *strains = view->soft[i].body.nodes->strains;
    if (!strains) continue;
    int most = 0;
    for (int node = 1; node < arrlen(strains); node++)
      if (fabsf(strains[node]) > fabsf(strains[most])) most = node;
    if (fabsf(strains[most]) < LEAST_STRAIN) continue;
    char text[32];
    snprintf(text, sizeof text, "%+.3g%%", 100 * strains[most]);
    add_debug_label(list, view->soft[i].positions[most], text, LABEL_COLOR);
  }
}
