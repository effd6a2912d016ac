// Draws the labels among a picture's marks, each on a dark plate beside its point.
#ifndef RENDER_LABELS_H
#define RENDER_LABELS_H

#include "render/camera.h"
#include "render/gpu.h"
#include "render/marks.h"

typedef struct Labels Labels;

Labels *create_labels(void);
void destroy_labels(Labels *labels);
// The camera's size is the framebuffer's. Returns the number of draw calls.
int draw_labels(Labels *labels, const Marks *marks, const Camera *camera, float scale);

#endif
