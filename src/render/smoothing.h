// Smooths a picture's edges after it is drawn, where multisampling would cost too much.
#ifndef RENDER_SMOOTHING_H
#define RENDER_SMOOTHING_H

#include "render/camera.h"
#include "render/instances.h"

typedef struct Smoother {
  GLuint program;
  Stream stream;
  bool *tiles; // both are stb_ds arrays
  FlatVertex *corners;
} Smoother;

void init_smoother(Smoother *smoother);
void free_smoother(Smoother *smoother);
// Draws over a copy of the picture, in one call. The camera's size is the framebuffer's.
void smooth_edges(Smoother *smoother, const Instances *instances, const Camera *camera,
                  GLuint picture);

#endif
