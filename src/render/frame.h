// Works out what is the same for a whole picture: the projection, where the shadow map lies, and
// the scale of the grid and the haze. All of it follows the camera's distance, so a scene of
// centimetres looks like one of hundreds of metres.
#ifndef RENDER_FRAME_H
#define RENDER_FRAME_H

#include "render/camera.h"
#include "render/gpu.h"

// The camera's size is the framebuffer's. `shadow_size` is in texels.
FrameBlock describe_frame(const Camera *camera, float pixel_scale, int shadow_size);
// Spends the shadow map on the part of it that anything casts a shadow in, given from 0 to 1.
void narrow_shadow(FrameBlock *frame, vec2s lower, vec2s upper);

#endif
