// The colours of soft bodies, and what overlays draw on them.
#ifndef RENDER_SOFT_MARKS_H
#define RENDER_SOFT_MARKS_H

#include "render/debug_draw.h"
#include "sim/view.h"

uint32_t soft_color(const SceneSoft *soft); // its own, or the one that the palette gives it
// Pale for no strain, yellow to dark red for stretching, and blue for compression.
uint32_t strain_color(float strain);

// Draws a cable's segments, or the edges of a surface's triangles.
void add_soft_wireframe(DebugDrawList *list, const ShownSoft *soft, LineStyle style);
void add_soft_names(DebugDrawList *list, const View *view);
// Labels the node of each body at which the strain is largest, if the snapshot has strains.
void add_strain_labels(DebugDrawList *list, const View *view);

#endif
