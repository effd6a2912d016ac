// Draws the labels of a debug draw list, each on a dark background beside its point, and then
// its screen figures (screen_draw.h).
#ifndef RENDER_LABELS_H
#define RENDER_LABELS_H

#include "render/camera.h"
#include "render/debug_draw.h"
#include "render/gpu.h"

typedef struct Labels Labels;

Labels *create_labels(void); // NULL if the driver rejects a shader
void destroy_labels(Labels *labels);
// The camera must have the framebuffer's size. `density` is the framebuffer's pixels for each
// pixel of the screen figures. Returns the number of draw calls.
int draw_labels(Labels *labels, const DebugDrawList *list, const Camera *camera, float scale,
                float density);

#endif
