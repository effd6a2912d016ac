#include "accuracy/textbook.h"

static vec3s level(float heading) { return vec(cosf(heading), 0, sinf(heading)); }

static Reading vector_error(vec3s expected, vec3s measured, float relative_to) {
  return (Reading){length(expected), length(measured),
                   length(sub(measured, expected)) / relative_to};
}

// The greatest height along `up` that a body has in the coming steps.
static float peak(tp_world *world, tp_body body, vec3s up, int steps) {
  float highest = -INFINITY;
  for (int i = 0; i < steps; i++) {
    run_steps(world, 1);
    highest = fmaxf(highest, dot(position_of(world, body), up));
  }
  return highest;
}

// Adds the ground, and a body that stands on it at the origin, both with the same friction.
static tp_body stand(tp_world *world, tp_body_def def, float friction) {
  tp_body_def floor = ground();
  floor.friction = def.friction = friction;
  put(world, floor);
  def.position.y = -tp_shape_bounds(&def.shape, (tp_pose){ZERO, def.rotation}).lower.y;
  return put(world, def);
}

static tp_body drop(tp_world *world, float restitution, float height, float radius, float mass,
                    versors frame) {
  tp_body_def floor = ground(), ball = body_of(tp_sphere(radius), vec(0, height + radius, 0));
  floor.restitution = ball.restitution = restitution;
  ball.mass = mass;
  put_turned(world, floor, frame);
  return put_turned(world, ball, frame);
}

Reading free_fall(vec3s gravity, int seconds) {
  tp_world *world = open_world(gravity, false);
  tp_body ball = put(world, body_of(tp_sphere(0.5f), vec(0, 50, 0)));
  float fallen = distance_moved(world, ball, seconds * RATE);
  tp_destroy_world(world);
  return relative(length(gravity) * seconds * seconds / 2, fallen);
}

Reading first_rebound(float restitution, float height, float radius, float mass, versors frame) {
  vec3s up = rotate(frame, vec(0, 1, 0));
  tp_world *world = open_world(scale(up, -G), false);
  tp_body ball = drop(world, restitution, height, radius, mass, frame);
  for (int i = 0; i < 3 * RATE && dot(velocity_of(world, ball), up) <= 0; i++) run_steps(world, 1);
  float rebound = peak(world, ball, up, 3 * RATE) - radius;
  tp_destroy_world(world);
  return relative(restitution * restitution * height, rebound);
}

Reading elastic(float height, float radius, versors frame) {
  vec3s up = rotate(frame, vec(0, 1, 0));
  tp_world *world = open_world(scale(up, -G), false);
  tp_body ball = drop(world, 1, height, radius, 1, frame);
  run_steps(world, 27 * RATE);
  float rebound = peak(world, ball, up, 3 * RATE) - radius;
  tp_destroy_world(world);
  return relative(height, rebound);
}

Reading cradle(int count, int raised, float speed, float radius, vec3s direction) {
  tp_world *world = open_world(ZERO, false);
  for (int i = 0; i < count; i++) {
    float along = 2 * radius * (i < raised ? i - 0.7f : i);
    tp_body_def ball = body_of(tp_sphere(radius), scale(direction, along));
    ball.restitution = 1;
    ball.friction = 0;
    if (i < raised) ball.velocity = scale(direction, speed);
    put(world, ball);
  }
  run_steps(world, (int)(RATE * (1.4f * radius / speed + 0.65f)));
  Reading result = {0};
  for (int i = count - raised; i < count; i++)
    result =
        worse(result, relative(speed, dot(velocity_of(world, tp_body_at(world, i)), direction)));
  tp_destroy_world(world);
  return result;
}

Reading stick(tp_shape shape, float friction, float heading) {
  float slope = atanf(friction) - glm_rad(1);
  vec3s gravity = add_scaled(scale(DOWN, cosf(slope)), level(heading), G * sinf(slope));
  tp_world *world = open_world(gravity, false);
  float crept = distance_moved(world, stand(world, body_of(shape, ZERO), friction), 10 * RATE);
  tp_destroy_world(world);
  return absolute(0, crept);
}

Reading slide(tp_shape shape, float friction, float speed, float heading) {
  tp_world *world = open_world(DOWN, false);
  tp_body_def def = body_of(shape, ZERO);
  def.velocity = scale(level(heading), speed);
  tp_body slab = stand(world, def, friction);
  run_steps(world, 5 * RATE);
  vec3s end = position_of(world, slab);
  tp_destroy_world(world);
  float reach = speed * speed / (2 * friction * G);
  return vector_error(scale(level(heading), reach), vec(end.x, 0, end.z), reach);
}

Reading roll(tp_shape_type type, float speed, float radius, float heading) {
  tp_world *world = open_world(DOWN, false);
  tp_body_def def = body_of(shape_of(type, 2 * radius), ZERO);
  if (type == TP_CYLINDER) def.rotation = rotation_by(scale(level(heading), GLM_PI_2f));
  def.velocity = scale(level(heading), speed);
  tp_body body = stand(world, def, def.friction);
  run_steps(world, 5 * RATE);
  float rolling = dot(velocity_of(world, body), level(heading));
  tp_destroy_world(world);
  // Angular momentum about the point of contact is kept: v = v0 / (1 + I / m r^2).
  return relative(speed / (type == TP_SPHERE ? 1.4 : 1.5), rolling);
}

Reading tower(int count, float edge, float crooked, int seconds) {
  tp_world *world = open_world(DOWN, false);
  tp_body top = put(world, ground());
  for (int i = 0; i < count; i++) {
    vec3s place = vec(crooked * sinf(7 * i), i + 0.5f, crooked * cosf(5 * i));
    tp_body_def def = body_of(tp_box(edge, edge, edge), scale(place, edge));
    def.mass = TP_AUTO;
    top = put(world, def);
  }
  float moved = distance_moved(world, top, seconds * RATE);
  tp_destroy_world(world);
  return absolute(0, moved / edge);
}

Reading heavy(tp_shape_type type, float ratio, float edge, float light_mass) {
  tp_world *world = open_world(DOWN, false);
  tp_body_def light = body_of(tp_box(edge, edge, edge), ZERO);
  tp_body_def load = body_of(shape_of(type, edge), scale(vec(0.1f, 1.5f, 0), edge));
  light.mass = light_mass;
  load.mass = ratio * light_mass;
  stand(world, light, light.friction);
  float moved = distance_moved(world, put(world, load), 10 * RATE);
  tp_destroy_world(world);
  return absolute(0, moved / edge);
}

Reading spin(vec3s size, float rate, versors frame) {
  tp_world *world = open_world(ZERO, false);
  tp_body_def def = body_of(tp_box(size.x, size.y, size.z), ZERO);
  def.angular_velocity = vec(0.05f, rate, 0.05f);
  tp_body box = put_turned(world, def, frame);
  Motion before = motion_of(world);
  bool flipped = false;
  for (int i = 0; i < 30 * RATE; i++) {
    run_steps(world, 1);
    flipped |= unrotate(frame, rotate(state_of(world, box).pose.rotation, vec(0, 1, 0))).y <= -0.9f;
  }
  Motion after = motion_of(world);
  tp_destroy_world(world);
  Reading drift = worse(relative(before.energy, after.energy),
                        vector_error(before.angular_momentum, after.angular_momentum,
                                     length(before.angular_momentum)));
  if (!flipped) drift.error = INFINITY;
  return drift;
}

int bullet(tp_shape shot, float speed, tp_body_def wall, versors frame) {
  tp_world *world = open_world(ZERO, false);
  tp_body target = put_turned(world, wall, frame);
  tp_body_def def = body_of(shot, vec(-3.1f, 1, 1));
  def.velocity = vec(speed, 0, 0);
  tp_body body = put_turned(world, def, frame);
  run_steps(world, 30);
  vec3s beyond = unrotate(frame, sub(position_of(world, body), position_of(world, target)));
  tp_destroy_world(world);
  return beyond.x > 0;
}

Reading pendulum(float length, float angle, versors frame) {
  vec3s up = rotate(frame, vec(0, 1, 0)), start = scale(vec(sinf(angle), -cosf(angle), 0), length);
  tp_world *world = open_world(scale(up, -G), false);
  tp_body bob = put_turned(world, body_of(tp_sphere(0.2f), start), frame);
  join(world, joint_at(world, TP_HINGE, bob, (tp_body){0}, ZERO, rotate(frame, vec(0, 0, 1))));
  run_steps(world, 30 * RATE - 200);
  float height = peak(world, bob, up, 200);
  tp_destroy_world(world);
  return relative(start.y + length, height + length);
}

Reading chain(int links, float ratio, float heading) {
  tp_world *world = open_world(DOWN, false);
  versors frame = rotation_by(vec(0, -heading, 0));
  float full = 0.5f * links + 0.5f, longest = 0;
  tp_body last = {0};
  for (int i = 0; i <= links; i++) {
    tp_body_def def = i < links ? body_of(tp_box(0.5f, 0.1f, 0.1f), vec(0.5f * i + 0.25f, 0, 0))
                                : body_of(tp_sphere(0.5f), vec(full, 0, 0));
    if (i == links) def.mass = ratio;
    tp_body next = put_turned(world, def, frame);
    join(world,
         joint_at(world, TP_BALL, next, last, scale(level(heading), 0.5f * i), vec(1, 0, 0)));
    last = next;
  }
  for (int i = 0; i < 10 * RATE; i++) {
    run_steps(world, 1);
    longest = fmaxf(longest, length(position_of(world, last)));
  }
  tp_destroy_world(world);
  return at_most(full, longest);
}

Reading seams(tp_shape_type type, float speed, float cell, float heading) {
  tp_world *world = open_world(DOWN, false);
  tp_body_def floor = fixed(flat_mesh(-10, cell, (int)roundf(60 / cell)), ZERO);
  tp_body_def def = body_of(shape_of(type, 1), vec(0, 0.5f, 0));
  if (type == TP_CAPSULE) { // lying down, as it cannot stand
    def.rotation = rotation_by(vec(GLM_PI_2f, 0, 0));
    def.position.y = def.shape.radius;
  }
  floor.friction = def.friction = 0;
  def.velocity = scale(level(heading), speed);
  put(world, floor);
  tp_body glider = put(world, def);
  Reading result = {0};
  for (int i = 0; i < RATE * 35 / speed; i++) {
    run_steps(world, 1);
    result = worse(result, vector_error(def.velocity, velocity_of(world, glider), speed));
  }
  tp_destroy_world(world);
  return result;
}

Collision oblique_collision(float mass_a, float mass_b, float speed, float offset,
                            float restitution, versors frame) {
  tp_world *world = open_world(ZERO, false);
  tp_body_def a = body_of(tp_sphere(0.5f), vec(-2, 1, 0));
  tp_body_def b = body_of(tp_sphere(0.5f), vec(0, 1 + offset, 0));
  a.mass = mass_a;
  b.mass = mass_b;
  a.friction = b.friction = 0;
  a.restitution = b.restitution = restitution;
  a.velocity = vec(speed, 0, 0);
  tp_body first = put_turned(world, a, frame), second = put_turned(world, b, frame);
  Motion before = motion_of(world);
  run_steps(world, (int)(RATE * 2 / speed) + 10);
  Motion after = motion_of(world);

  // The impulse is along the line of centres: j = (1 + e) (v . n) / (1 / ma + 1 / mb).
  vec3s normal = vec(sqrtf(1 - offset * offset), offset, 0);
  float impulse = (1 + restitution) * speed * normal.x / (1 / mass_a + 1 / mass_b);
  vec3s leaves_a = rotate(frame, add_scaled(a.velocity, normal, -impulse / mass_a));
  vec3s leaves_b = rotate(frame, scale(normal, impulse / mass_b));
  Collision result = {
      worse(vector_error(leaves_a, velocity_of(world, first), speed),
            vector_error(leaves_b, velocity_of(world, second), speed)),
      vector_error(before.momentum, after.momentum, length(before.momentum)),
      vector_error(before.angular_momentum, after.angular_momentum,
                   length(before.angular_momentum)),
  };
  tp_destroy_world(world);
  return result;
}
