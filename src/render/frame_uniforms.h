// Computes the uniforms of a whole frame: the projection, where the shadow map lies, and
// the scale of the grid and the haze. All of it follows the camera's distance, so a scene of
// centimetres looks like one of hundreds of metres.
#ifndef RENDER_FRAME_UNIFORMS_H
#define RENDER_FRAME_UNIFORMS_H

#include "render/camera.h"
#include "render/gpu.h"

// The camera must have the framebuffer's size. `shadow_size` is in texels.
FrameUniforms make_frame_uniforms(const Camera *camera, float pixel_scale, int shadow_size);
// Shrinks the shadow map to the rectangle that holds the shadow casters, which makes shadows
// sharper. The corners are in the map's coordinates, from 0 to 1.
void fit_shadow_map_to_casters(FrameUniforms *frame, vec2s lower, vec2s upper);

#endif
