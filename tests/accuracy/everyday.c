#include "accuracy/everyday.h"

#include <stdlib.h>

float trial_size(int n, Random *random) {
  const float ends[] = {0.005f, 10};
  return n < COUNT(ends) ? ends[n] : log_uniform(random, ends[0], ends[1]);
}

float time_unit(float size) { return sqrtf(size / G); }

float long_enough(float units, float size) { return fmaxf(2, units * time_unit(size)); }

int steps_in(float seconds) { return (int)lroundf(seconds * RATE); }

float buildable(float length) { return fmaxf(length, TP_MIN_LENGTH); }

Reading at_least(double expected, double measured) {
  return (Reading){expected, measured, measured >= expected ? 0 : 1 - measured / expected};
}

versors turn_about(vec3s axis, float angle) { return glms_quatv(angle, axis); }

vec3s tilted_gravity(float slope, vec3s downhill) {
  return add_scaled(scale(DOWN, cosf(slope)), downhill, G * sinf(slope));
}

tp_body_def solid(tp_shape shape, vec3s position) {
  tp_body_def def = body_of(shape, position);
  def.mass = TP_AUTO;
  return def;
}

tp_body_def solid_box(vec3s size, vec3s position) {
  return solid(tp_box(buildable(size.x), buildable(size.y), buildable(size.z)), position);
}

tp_body_def with_friction(tp_body_def def, float friction) {
  def.friction = friction;
  return def;
}

tp_body_def bar(vec3s p, vec3s q, float thickness) {
  vec3s along = sub(q, p);
  tp_body_def def = solid_box(vec(length(along), thickness, thickness), glms_vec3_center(p, q));
  def.rotation = turn_about(Z_AXIS, atan2f(along.y, along.x));
  def.mask = 0;
  return def;
}

tp_joint pin(tp_world *world, tp_body a, tp_body b, vec3s point) {
  return join(world, joint_at(world, TP_HINGE, a, b, point, Z_AXIS));
}

tp_joint add_motor(tp_world *world, tp_body body, vec3s point, vec3s axis, float speed,
                   float max_torque) {
  tp_joint_def def = joint_at(world, TP_HINGE, body, WORLD, point, axis);
  def.motor_speed = speed;
  def.motor_max_force = max_torque;
  return join(world, def);
}

tp_body build_wall(tp_world *world, int rows, int bricks_in_row, float brick_length) {
  float factor = brick_length / BRICK.x, gap = 0.002f * factor, pitch = brick_length + gap;
  vec3s brick = scale(BRICK, factor);
  tp_body middle = {0};
  for (int row = 0; row < rows; row++) {
    int shifted = row % 2; // such a row has half a brick at each end
    for (int i = 0; i < bricks_in_row + shifted; i++) {
      float from = fmaxf(i - 0.5f * shifted, 0) * pitch;
      float to = fminf(i + 1 - 0.5f * shifted, bricks_in_row) * pitch;
      tp_body_def def = solid_box(vec(to - from - gap, brick.y, brick.z),
                                  vec((from + to) / 2, (row + 0.5f) * brick.y, 0));
      def.density = 1900;
      tp_body body = put(world, def);
      if (i == bricks_in_row / 2) middle = body;
    }
  }
  return middle;
}

tp_shape top_shape(float diameter) {
  float tip = buildable(0.05f * diameter), thickness = buildable(0.15f * diameter);
  tp_part parts[] = {
      {tp_cylinder(diameter / 2, thickness), {vec(0, 0.375f * diameter, 0), NO_ROTATION}},
      {tp_capsule(tip, 0.3f * diameter), {vec(0, tip + 0.15f * diameter, 0), NO_ROTATION}},
  };
  tp_shape shape;
  OK(tp_compound(parts, COUNT(parts), &shape));
  return shape;
}

tp_shape pebble_shape(vec3s half_axes, int point_count, Random *random) {
  vec3s *points = malloc(sizeof *points * point_count);
  for (int i = 0; i < point_count; i++) points[i] = glms_vec3_mul(any_direction(random), half_axes);
  tp_shape shape;
  OK(tp_hull(points, point_count, &shape));
  free(points);
  return shape;
}

bool is_asleep(const tp_world *world) { return tp_get_stats(world).awake == 0; }

float greatest_move(tp_world *world, float seconds, float enough) {
  int count = tp_body_slots(world);
  vec3s *starts = malloc(sizeof *starts * count);
  for (int i = 0; i < count; i++) starts[i] = position_of(world, tp_body_at(world, i));
  float greatest = 0;
  for (int step = 0; step < steps_in(seconds) && greatest <= enough; step++) {
    run_steps(world, 1);
    for (int i = 0; i < count; i++)
      greatest = fmaxf(greatest, length(sub(position_of(world, tp_body_at(world, i)), starts[i])));
    if (is_asleep(world)) break;
  }
  free(starts);
  return greatest;
}
