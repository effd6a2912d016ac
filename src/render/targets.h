// The framebuffers that a picture passes through on its way to the screen.
#ifndef RENDER_TARGETS_H
#define RENDER_TARGETS_H

#include "render/gpu.h"

typedef struct Target {
  GLuint framebuffer, color, depth; // either texture may be 0
} Target;

typedef struct Targets {
  int width, height, samples, shadow_size;
  Target scene, shadow, mask;
  GLuint multisampled, sample_buffers[2]; // drawn into first, if there are samples
} Targets;

// Makes them anew if anything differs from the last call. `samples` is 0 for no multisampling.
void fit_targets(Targets *targets, int width, int height, int samples, int shadow_size);
void free_targets(Targets *targets);

#endif
