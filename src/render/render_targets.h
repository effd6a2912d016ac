// The framebuffers that the passes draw into before a picture reaches the screen.
#ifndef RENDER_RENDER_TARGETS_H
#define RENDER_RENDER_TARGETS_H

#include "render/gpu.h"

typedef struct RenderTarget {
  GLuint framebuffer, color, depth; // either texture may be 0
} RenderTarget;

// A zeroed struct has no framebuffers yet.
typedef struct RenderTargets {
  int width, height, samples, shadow_size;
  RenderTarget scene, shadow, mask;
  GLuint multisampled, sample_buffers[2]; // with multisampling, the scene is drawn here first
  bool complete;                          // the driver accepted every framebuffer
} RenderTargets;

// Makes the targets again if any argument differs from the last call. `samples` is 0 for no
// multisampling. Returns false if the driver cannot draw into them, as when it runs out of memory.
bool resize_render_targets(RenderTargets *targets, int width, int height, int samples,
                           int shadow_size);
void free_render_targets(RenderTargets *targets);

#endif
