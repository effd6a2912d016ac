#include "scene/model/poses.h"

#include "physics/topple_math.h"

#include <cglm/struct.h>

// Removes rounding error near zero. For example, cos(pi / 2) evaluates to 6e-17.
static float snap_to_zero(double value) { return fabs(value) < 1e-12 ? 0 : (float)value; }

versors rotation_from_degrees(vec3s degrees) {
  double c[3], s[3];
  for (int i = 0; i < 3; i++) {
    c[i] = tp_cos(degrees.raw[i] * DEGREE / 2);
    s[i] = tp_sin(degrees.raw[i] * DEGREE / 2);
  }
  // This is the product of the quaternions for z, y and x, multiplied out.
  return (versors){{snap_to_zero(s[0] * c[1] * c[2] - c[0] * s[1] * s[2]),
                    snap_to_zero(c[0] * s[1] * c[2] + s[0] * c[1] * s[2]),
                    snap_to_zero(c[0] * c[1] * s[2] - s[0] * s[1] * c[2]),
                    snap_to_zero(c[0] * c[1] * c[2] + s[0] * s[1] * s[2])}};
}

// Rounds to 0.0001 degrees, which hides the rounding error of a float quaternion.
static float rounded_degrees(double radians) {
  return snap_to_zero(round(remainder(radians / DEGREE, 360) * 1e4) / 1e4);
}

// Bernardes and Viollet, "Quaternion to Euler angles conversion", 2022: the half sum and the half
// difference of the first and last angles can be read straight from the quaternion.
vec3s degrees_from_rotation(versors rotation) {
  double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
  double down = tp_hypot(w - y, x + z), up = tp_hypot(w + y, z - x);
  double sum = tp_atan2(x + z, w - y), difference = tp_atan2(z - x, w + y);
  // At gimbal lock only the sum or the difference is defined. Choose a rotation of zero about x.
  if (down < 1e-6) sum = difference;
  if (up < 1e-6) difference = sum;
  return (vec3s){{rounded_degrees(sum - difference),
                  rounded_degrees(2 * tp_atan2(up, down) - GLM_PI / 2),
                  rounded_degrees(sum + difference)}};
}

static versors compose(versors second, versors first) {
  return tp_quat_normalize(tp_quat_multiply(second, first));
}

tp_pose pose_from_frame(tp_pose frame, tp_pose local) {
  vec3s offset = tp_quat_rotate(frame.rotation, local.position);
  return (tp_pose){glms_vec3_add(frame.position, offset), compose(frame.rotation, local.rotation)};
}

tp_pose pose_in_frame(tp_pose frame, tp_pose world) {
  versors q = frame.rotation, back = {{-q.x, -q.y, -q.z, q.w}};
  return (tp_pose){tp_quat_rotate(back, glms_vec3_sub(world.position, frame.position)),
                   compose(back, world.rotation)};
}

// This avoids cglm's function for it, which returns the identity for nearly equal directions.
versors rotation_of_x_to(vec3s axis) {
  double x = axis.x, y = axis.y, z = axis.z, w = x + sqrt(x * x + y * y + z * z);
  double size = sqrt(y * y + z * z + w * w);
  if (size <= 1e-7 * fabs(x)) return (versors){{0, 1, 0, 0}};
  return (versors){{0, snap_to_zero(-z / size), snap_to_zero(y / size), snap_to_zero(w / size)}};
}

bool turn_y_towards(versors *rotation, vec3s up) {
  versors q = *rotation;
  vec3s local = tp_quat_rotate((versors){{-q.x, -q.y, -q.z, q.w}}, up);
  // Within a thousandth of a radian of x, rounding would decide the direction.
  if (tp_hypot(local.y, local.z) <= 1e-3 * fabsf(local.x)) return false;
  double half = tp_atan2(local.z, local.y) / 2;
  *rotation = compose(q, (versors){{snap_to_zero(tp_sin(half)), 0, 0, snap_to_zero(tp_cos(half))}});
  return true;
}

bool same_floats(const float *a, const float *b, int count) {
  for (int i = 0; i < count; i++)
    if (a[i] != b[i] || !signbit(a[i]) != !signbit(b[i])) return false;
  return true;
}
