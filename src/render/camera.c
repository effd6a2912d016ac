// A pinhole camera. In its own frame it looks along -z, and with t = tan(field of view / 2):
//
//   pixel to ray     direction = ((x - width / 2) / f, (height / 2 - y) / f, -1)
//   point to pixel   x = width / 2 + f px / -pz,   y = height / 2 - f py / -pz
//   focal length     f = height / (2 t), in pixels
//
// An orthographic camera uses its distance from the target in place of -pz.
#include "render/camera.h"

#include <cglm/struct.h>

#define ORBIT_PER_VIEW 3.6f  // rad for a drag over the view's height: a little over half a turn
#define ZOOM_PER_NOTCH 0.88f // multiplies the distance, so about five notches halve it
#define MAX_PITCH 1.56f      // rad: just short of straight down, where yaw would lose its meaning
#define MIN_DISTANCE (2 * TP_MIN_LENGTH)     // m: close enough to frame the smallest shape
#define MAX_DISTANCE (4 * TP_MAX_COORDINATE) // m: far enough to see across the whole world
#define FRAME_FILL 0.86f // the fraction of the view that a framed box fills, leaving a border

static float view_width(const Camera *camera) { return fmaxf(camera->width, 1); }
static float view_height(const Camera *camera) { return fmaxf(camera->height, 1); }

static float focal_length(const Camera *camera) {
  return view_height(camera) / (2 * tanf(camera->field_of_view / 2));
}

Camera default_camera(void) {
  return (Camera){.target = {{0, 1, 0}},
                  .distance = 14,
                  .yaw = 0.55f,
                  .pitch = 0.3f,
                  .field_of_view = glm_rad(40),
                  .width = 1280,
                  .height = 720};
}

versors camera_rotation(const Camera *camera) {
  return glms_quat_mul(glms_quat(camera->yaw, 0, 1, 0), glms_quat(-camera->pitch, 1, 0, 0));
}

static vec3s from_view(const Camera *camera, float x, float y, float z) {
  return glms_quat_rotatev(camera_rotation(camera), (vec3s){{x, y, z}});
}

static vec3s to_view(const Camera *camera, vec3s offset) {
  return glms_quat_rotatev(glms_quat_conjugate(camera_rotation(camera)), offset);
}

vec3s camera_forward(const Camera *camera) { return from_view(camera, 0, 0, -1); }
vec3s camera_right(const Camera *camera) { return from_view(camera, 1, 0, 0); }
vec3s camera_up(const Camera *camera) { return from_view(camera, 0, 1, 0); }

vec3s camera_eye(const Camera *camera) {
  return glms_vec3_add(camera->target, from_view(camera, 0, 0, camera->distance));
}

vec3s camera_ray_origin(const Camera *camera) {
  float back = camera->orthographic ? ORTHOGRAPHIC_DEPTH * camera->distance : camera->distance;
  return glms_vec3_add(camera->target, from_view(camera, 0, 0, back));
}

void camera_look_at(Camera *camera, vec3s eye, vec3s target) {
  vec3s back = glms_vec3_sub(eye, target);
  camera->target = target;
  camera->distance = glm_clamp(glms_vec3_norm(back), MIN_DISTANCE, MAX_DISTANCE);
  camera->yaw = atan2f(back.x, back.z);
  camera->pitch = atan2f(back.y, hypotf(back.x, back.z));
  // A plan view must look exactly straight down.
  if (!camera->orthographic) camera->pitch = glm_clamp(camera->pitch, -MAX_PITCH, MAX_PITCH);
}

void camera_frame(Camera *camera, tp_aabb bounds) {
  vec3s half = glms_vec3_scale(glms_vec3_sub(bounds.upper, bounds.lower), 0.5f);
  float reach = 2 * focal_length(camera) / FRAME_FILL, distance = MIN_DISTANCE;
  for (int i = 0; i < 8; i++) {
    vec3s signs = {{i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1}};
    vec3s corner = to_view(camera, glms_vec3_mul(half, signs));
    float fraction =
        fmaxf(fabsf(corner.x) / view_width(camera), fabsf(corner.y) / view_height(camera));
    distance = fmaxf(distance, (camera->orthographic ? 0 : corner.z) + fraction * reach);
  }
  camera->target = glms_vec3_add(bounds.lower, half);
  camera->distance = fminf(distance, MAX_DISTANCE);
}

void camera_orbit(Camera *camera, float right, float down) {
  float radians_per_pixel = ORBIT_PER_VIEW / view_height(camera);
  camera->yaw = remainderf(camera->yaw - right * radians_per_pixel, 2 * GLM_PIf);
  camera->pitch = glm_clamp(camera->pitch + down * radians_per_pixel, -MAX_PITCH, MAX_PITCH);
}

void camera_pan(Camera *camera, float right, float down) {
  float metres_per_pixel = camera->distance / focal_length(camera);
  camera->target = glms_vec3_add(
      camera->target, from_view(camera, -right * metres_per_pixel, down * metres_per_pixel, 0));
}

void camera_zoom(Camera *camera, float notches) {
  camera->distance =
      glm_clamp(camera->distance * powf(ZOOM_PER_NOTCH, notches), MIN_DISTANCE, MAX_DISTANCE);
}

tp_ray camera_ray(const Camera *camera, float x, float y) {
  if (camera->orthographic) {
    float metres = camera->distance / focal_length(camera);
    vec3s aside = from_view(camera, (x - view_width(camera) / 2) * metres,
                            (view_height(camera) / 2 - y) * metres, 0);
    return (tp_ray){glms_vec3_add(camera_ray_origin(camera), aside), camera_forward(camera),
                    INFINITY};
  }
  vec3s direction = from_view(camera, x - view_width(camera) / 2, view_height(camera) / 2 - y,
                              -focal_length(camera));
  return (tp_ray){camera_eye(camera), glms_vec3_normalize(direction), INFINITY};
}

bool camera_project(const Camera *camera, vec3s point, vec2s *pixel) {
  vec3s in_view = to_view(camera, glms_vec3_sub(point, camera_eye(camera)));
  if (camera->orthographic) in_view.z = -camera->distance;
  if (!(in_view.z < 0)) return false;
  float pixels_per_metre = focal_length(camera) / -in_view.z;
  *pixel = (vec2s){{view_width(camera) / 2 + in_view.x * pixels_per_metre,
                    view_height(camera) / 2 - in_view.y * pixels_per_metre}};
  return true;
}

float camera_pixel_size(const Camera *camera, vec3s point) {
  float depth = -to_view(camera, glms_vec3_sub(point, camera_eye(camera))).z;
  return (camera->orthographic ? camera->distance : fabsf(depth)) / focal_length(camera);
}

void camera_project_box(const Camera *camera, tp_aabb box, float margin, vec2s *lower,
                        vec2s *upper) {
  vec2s size = {{camera->width, camera->height}};
  *lower = size;
  *upper = glms_vec2_zero();
  for (int i = 0; i < 8; i++) {
    vec2s pixel;
    bool ahead = camera_project(camera, box_corner(box, i), &pixel);
    *lower = ahead ? glms_vec2_minv(glms_vec2_subs(pixel, margin), *lower) : glms_vec2_zero();
    *upper = ahead ? glms_vec2_maxv(glms_vec2_adds(pixel, margin), *upper) : size;
  }
  *lower = glms_vec2_maxv(*lower, glms_vec2_zero());
  *upper = glms_vec2_minv(*upper, size);
}
