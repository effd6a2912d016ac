// A camera that orbits a target, and the two conversions that picking and labels need: from a pixel
// to a ray, and from a point in the world to a pixel.
//
// Pixels count from the top left corner, in whatever unit `width` and `height` are in. So with the
// window's size, they are the cursor's coordinates even where the framebuffer is larger.
#ifndef RENDER_CAMERA_H
#define RENDER_CAMERA_H

#include "physics/topple.h"

typedef struct Camera {
  vec3s target;
  float distance;      // m from the target to the eye
  float yaw;           // rad about +y; at 0 the eye is on the target's +z side
  float pitch;         // rad of the eye above the target's level
  float field_of_view; // rad, vertical
  float width, height; // of the view; anything below 1 counts as 1
  // Its rays are parallel, and everything is drawn as large as it would be at the target.
  bool orthographic;
} Camera;

// An orthographic camera sees this many times its distance before and behind its target.
#define ORTHOGRAPHIC_DEPTH 16.0f

Camera default_camera(void);
void camera_look_at(Camera *camera, vec3s eye, vec3s target);
// Keeps the direction of view, and moves so that the box just fits the picture.
void camera_frame(Camera *camera, tp_aabb bounds);

// Both take the cursor's movement in pixels, and make the scene follow it.
void camera_orbit(Camera *camera, float right, float down);
void camera_pan(Camera *camera, float right, float down);
void camera_zoom(Camera *camera, float notches); // of the wheel; positive moves closer

vec3s camera_eye(const Camera *camera);
vec3s camera_ray_origin(const Camera *camera); // of its middle ray; the eye, unless orthographic
versors camera_rotation(const Camera *camera); // it looks along its own -z, with +y up
vec3s camera_forward(const Camera *camera);
vec3s camera_right(const Camera *camera);
vec3s camera_up(const Camera *camera);

tp_ray camera_ray(const Camera *camera, float x, float y); // from the eye; the direction is unit
// Returns false for a point behind the eye. The pixel may lie outside the view.
bool camera_project(const Camera *camera, vec3s point, vec2s *pixel);
float camera_pixel_size(const Camera *camera, vec3s point); // m that a pixel covers at that depth
// Finds the rectangle on the screen that covers a box, widened by `margin` pixels and clipped to
// the view. If a corner of the box is behind the eye, it is the whole view.
void camera_project_box(const Camera *camera, tp_aabb box, float margin, vec2s *lower,
                        vec2s *upper);

// Returns one of the corners 0 to 7 of a box. Each bit chooses the upper end of one axis.
static inline vec3s box_corner(tp_aabb box, int bits) {
  for (int axis = 0; axis < 3; axis++)
    if (bits >> axis & 1) box.lower.raw[axis] = box.upper.raw[axis];
  return box.lower;
}

#endif
