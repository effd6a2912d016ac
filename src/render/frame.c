#include "render/frame.h"

#include <cglm/struct.h>

// In units of the camera's distance from its target.
#define NEAR_DISTANCE 0.01f
#define HAZE_DISTANCE 9.0f
#define SHADOW_WIDTH 2.8f
#define SHADOW_LEAD 0.35f // how far beyond the target the map is centred: most of a view lies there
#define GRID_SPACING (1 / 7.0f)

#define SHADOW_DEPTH 2.5f // in widths of the map
#define SHADOW_RIM 0.06f  // of the map's width, over which shaders/light.glsl fades shadows out
#define NARROWEST 0.3f    // of the map's width: finer shadows than that would not show
#define SHADOW_ZOOM 1.25f // the map's width changes by whole powers of this

// A perspective with no far plane: depth = 1 - near / distance.
static mat4s projection(const FrameBlock *frame) {
  vec3s x = glms_vec3_divs(frame->view_right, glms_vec3_norm2(frame->view_right));
  vec3s y = glms_vec3_divs(frame->view_up, glms_vec3_norm2(frame->view_up));
  mat4s rows = {.col = {glms_vec4(x, 0), glms_vec4(y, 0),
                        glms_vec4(frame->view_forward, -2 * frame->near_distance),
                        glms_vec4(frame->view_forward, 0)}};
  return glms_mat4_transpose(rows);
}

// The map moves by whole texels, so the edges of shadows hold still while the camera moves.
static void place_shadow(FrameBlock *frame, const Camera *camera) {
  float width = powf(SHADOW_ZOOM, ceilf(logf(SHADOW_WIDTH * camera->distance) / logf(SHADOW_ZOOM)));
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

// Again the map moves by whole texels, counted from where the world's origin falls in it.
void narrow_shadow(FrameBlock *frame, vec2s lower, vec2s upper) {
  float needed = fmaxf(upper.x - lower.x, upper.y - lower.y) / (1 - 2 * SHADOW_RIM);
  float share = powf(SHADOW_ZOOM, ceilf(logf(fmaxf(needed, NARROWEST)) / logf(SHADOW_ZOOM)));
  if (share >= 1) return;
  vec4 *m = frame->to_shadow.raw;
  double texel = share / frame->shadow_size;
  for (int i = 0; i < 2; i++) {
    double origin = m[3][i], middle = (lower.raw[i] + upper.raw[i]) / 2;
    for (int k = 0; k < 3; k++) origin -= (double)m[k][i] * frame->eye.raw[k];
    middle = origin + round((middle - origin) / texel) * texel;
    for (int k = 0; k < 3; k++) m[k][i] /= share;
    m[3][i] = 0.5 + (m[3][i] - middle) / share;
  }
  frame->shadow_texel *= share;
}

FrameBlock describe_frame(const Camera *camera, float pixel_scale, int shadow_size) {
  float half_height = tanf(camera->field_of_view / 2);
  float decade = log10f(GRID_SPACING * camera->distance);
  FrameBlock frame = {
      .eye = camera_eye(camera),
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
  frame.to_clip = projection(&frame);
  place_shadow(&frame, camera);
  return frame;
}
