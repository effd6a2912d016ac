// Post-process anti-aliasing: blurs the edges of a finished picture. It replaces multisampling on a
// software renderer, where that would cost too much.
#ifndef RENDER_ANTIALIASING_H
#define RENDER_ANTIALIASING_H

#include "render/camera.h"
#include "render/instances.h"

typedef struct AntialiasPass {
  GLuint program;
  VertexStream stream;
  bool *tiles; // both are stb_ds arrays
  FlatVertex *corners;
} AntialiasPass;

bool init_antialias_pass(AntialiasPass *pass); // false if the driver rejects a shader
void free_antialias_pass(AntialiasPass *pass);
// Reads the texture `picture`, and draws in one call over the bound framebuffer, which must hold a
// copy of it. The camera's width and height must be those of the framebuffer.
void draw_antialias_pass(AntialiasPass *pass, const Instances *instances, const Camera *camera,
                         GLuint picture);

#endif
