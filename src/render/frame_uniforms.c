#include "render/frame_uniforms.h"

#include <cglm/struct.h>

// In units of the camera's distance from its target.
#define NEAR_DISTANCE 0.01f     // a nearer plane would cost depth precision around the target
#define HAZE_DISTANCE 9.0f      // haze takes half of a colour here, and about 1% at the target
#define SHADOW_WIDTH 2.8f       // of the shadow map: it covers most of the ground that is in view
#define SHADOW_LEAD 0.35f       // the map is centred this far past the target, as most of a view is
#define GRID_SPACING (1 / 7.0f) // rounded down to a power of ten, it puts several lines in view

// In widths of the shadow map.
#define SHADOW_DEPTH 2.5f   // its range along the sunlight, which holds the sloping ground and more
#define SHADOW_BORDER 0.06f // has no casters, since shaders/light.glsl fades shadows there
#define MIN_SHADOW_FRACTION 0.3f // the most that it shrinks to: finer shadows would not be seen

// The map's width is a whole power of this, so it seldom changes and shadows do not shimmer.
#define SHADOW_WIDTH_STEP 1.25f

// A perspective projection with no far plane: depth = 1 - near / distance. An orthographic one
// has a depth that grows evenly from 0 at the eye to 1/2 at the target.
static mat4s projection(const FrameUniforms *frame) {
  vec3s x = glms_vec3_divs(frame->view_right, glms_vec3_norm2(frame->view_right));
  vec3s y = glms_vec3_divs(frame->view_up, glms_vec3_norm2(frame->view_up));
  mat4s rows = {.col = {glms_vec4(x, 0), glms_vec4(y, 0),
                        glms_vec4(frame->view_forward, -2 * frame->near_distance),
                        glms_vec4(frame->view_forward, 0)}};
  float distance = frame->orthographic_distance;
  if (distance > 0)
    rows = (mat4s){
        .col = {glms_vec4(glms_vec3_divs(x, distance), 0),
                glms_vec4(glms_vec3_divs(y, distance), 0),
                glms_vec4(glms_vec3_divs(frame->view_forward, ORTHOGRAPHIC_DEPTH * distance), -1),
                {{0, 0, 0, 1}}}};
  return glms_mat4_transpose(rows);
}

// The map moves by whole texels, so the edges of shadows hold still while the camera moves.
static void place_shadow_map(FrameUniforms *frame, const Camera *camera) {
  float width = powf(SHADOW_WIDTH_STEP,
                     ceilf(logf(SHADOW_WIDTH * camera->distance) / logf(SHADOW_WIDTH_STEP)));
  vec3s ahead = {{frame->view_forward.x, 0, frame->view_forward.z}};
  vec3s center =
      glms_vec3_add(camera->target, glms_vec3_scale(ahead, SHADOW_LEAD * camera->distance));
  vec3s right = glms_vec3_crossn((vec3s){{0, 1, 0}}, frame->to_sun);
  vec3s axes[] = {right, glms_vec3_cross(frame->to_sun, right), glms_vec3_negate(frame->to_sun)};
  frame->shadow_texel = width / frame->shadow_size;

  mat4s rows = glms_mat4_identity();
  for (int i = 0; i < 3; i++) {
    double middle = 0, eye = 0, extent = i == 2 ? SHADOW_DEPTH * width : width;
    for (int k = 0; k < 3; k++) {
      middle += (double)axes[i].raw[k] * center.raw[k];
      eye += (double)axes[i].raw[k] * frame->eye.raw[k];
    }
    middle = round(middle / frame->shadow_texel) * frame->shadow_texel;
    rows.col[i] = glms_vec4(glms_vec3_divs(axes[i], extent), 0.5 + (eye - middle) / extent);
  }
  frame->to_shadow = glms_mat4_transpose(rows);
}

// Here too the map moves by whole texels, which are counted from the world's origin.
void fit_shadow_map_to_casters(FrameUniforms *frame, vec2s lower, vec2s upper) {
  float needed = fmaxf(upper.x - lower.x, upper.y - lower.y) / (1 - 2 * SHADOW_BORDER);
  float fraction = powf(SHADOW_WIDTH_STEP,
                        ceilf(logf(fmaxf(needed, MIN_SHADOW_FRACTION)) / logf(SHADOW_WIDTH_STEP)));
  if (fraction >= 1) return;
  vec4 *m = frame->to_shadow.raw;
  double texel = fraction / frame->shadow_size;
  for (int i = 0; i < 2; i++) {
    double origin = m[3][i], middle = (lower.raw[i] + upper.raw[i]) / 2;
    for (int k = 0; k < 3; k++) origin -= (double)m[k][i] * frame->eye.raw[k];
    middle = origin + round((middle - origin) / texel) * texel;
    for (int k = 0; k < 3; k++) m[k][i] /= fraction;
    m[3][i] = 0.5 + (m[3][i] - middle) / fraction;
  }
  frame->shadow_texel *= fraction;
}

FrameUniforms make_frame_uniforms(const Camera *camera, float pixel_scale, int shadow_size) {
  float half_height = tanf(camera->field_of_view / 2);
  float decade = log10f(GRID_SPACING * camera->distance);
  FrameUniforms frame = {
      .eye = camera_ray_origin(camera),
      .haze_distance = HAZE_DISTANCE * camera->distance,
      .to_sun = glms_vec3_normalize((vec3s){{-0.42f, 0.78f, 0.50f}}),
      .view_right =
          glms_vec3_scale(camera_right(camera), half_height * camera->width / camera->height),
      .view_up = glms_vec3_scale(camera_up(camera), half_height),
      .view_forward = camera_forward(camera),
      .shadow_size = shadow_size,
      .pixel_scale = pixel_scale,
      .near_distance = NEAR_DISTANCE * camera->distance,
      .screen = {camera->width, camera->height},
      .grid_spacing = powf(10, floorf(decade)),
      .grid_fade = glm_smoothstep(0.3f, 1, decade - floorf(decade)),
  };
  if (camera->orthographic) {
    frame.orthographic_distance = camera->distance;
    frame.near_distance = 0;
    frame.haze_distance *= 10 * ORTHOGRAPHIC_DEPTH; // so far that no haze is seen
  }
  frame.to_clip = projection(&frame);
  place_shadow_map(&frame, camera);
  return frame;
}
