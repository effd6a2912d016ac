#include "accuracy/lab.h"
#include "physics/topple_forces.h"
#include "physics/topple_joints.h"

#include <stdlib.h>

tp_world *open_world(vec3s gravity, bool sleep) {
  tp_world *world = tp_create_world();
  tp_settings settings = tp_default_settings();
  settings.gravity = gravity;
  settings.sleep = sleep;
  OK(tp_set_settings(world, &settings));
  return world;
}

void run_steps(tp_world *world, int steps) {
  for (int i = 0; i < steps; i++) OK(tp_step(world));
}

tp_body_def body_of(tp_shape shape, vec3s position) {
  tp_body_def def = tp_default_body();
  def.shape = shape;
  def.position = position;
  def.mass = 1;
  return def;
}

tp_body_def cube(float x, float y, float z) { return body_of(tp_box(1, 1, 1), vec(x, y, z)); }

tp_body_def fixed(tp_shape shape, vec3s position) {
  tp_body_def def = body_of(shape, position);
  def.type = TP_STATIC;
  return def;
}

tp_body_def ground(void) { return fixed(tp_box(200, 2, 200), vec(0, -1, 0)); }

const tp_shape_type movable_shapes[6] = {TP_SPHERE,   TP_CAPSULE, TP_BOX,
                                         TP_CYLINDER, TP_HULL,    TP_COMPOUND};

const char *shape_name(tp_shape_type type) {
  static const char *const names[] = {"sphere", "capsule", "box",      "cylinder", "hull",
                                      "plane",  "mesh",    "compound", "cone"};
  return names[type];
}

// A five-sided bucket, narrower at the top.
static tp_shape bucket(float size) {
  vec3s points[10];
  for (int i = 0; i < 10; i++) {
    float angle = 2 * GLM_PIf * (i % 5) / 5, radius = i < 5 ? 0.5f : 0.3f;
    points[i] = scale(vec(radius * cosf(angle), i < 5 ? -0.5f : 0.5f, radius * sinf(angle)), size);
  }
  tp_shape shape;
  OK(tp_hull(points, COUNT(points), &shape));
  return shape;
}

// A top on two legs.
static tp_shape stool(float size) {
  tp_part parts[] = {
      {tp_box(size, 0.3f * size, size), {vec(0, 0.35f * size, 0), NO_ROTATION}},
      {tp_box(0.3f * size, 0.7f * size, size), {scale(vec(-0.35f, -0.15f, 0), size), NO_ROTATION}},
      {tp_cylinder(0.15f * size, 0.7f * size), {scale(vec(0.35f, -0.15f, 0), size), NO_ROTATION}},
  };
  tp_shape shape;
  OK(tp_compound(parts, COUNT(parts), &shape));
  return shape;
}

tp_shape shape_of(tp_shape_type type, float size) {
  switch (type) {
  case TP_SPHERE:
    return tp_sphere(size / 2);
  case TP_CAPSULE:
    return tp_capsule(size / 4, size / 2);
  case TP_BOX:
    return tp_box(size, size, size);
  case TP_CYLINDER:
    return tp_cylinder(size / 2, size);
  case TP_CONE:
    return tp_cone(size / 2, size, 0.3f * size);
  case TP_HULL:
    return bucket(size);
  case TP_COMPOUND:
    return stool(size);
  case TP_MESH:
    return flat_mesh(-size / 2, size / 2, 2);
  default:
    return tp_plane();
  }
}

tp_shape flat_mesh(float corner, float cell, int cells) {
  int side = cells + 1, count = 0;
  vec3s *vertices = malloc(sizeof *vertices * side * side);
  int *indices = malloc(sizeof *indices * 6 * cells * cells);
  for (int i = 0; i < side; i++)
    for (int k = 0; k < side; k++) {
      int a = i * side + k;
      vertices[a] = vec(corner + i * cell, 0, corner + k * cell);
      if (i == cells || k == cells) continue;
      int square[] = {a, a + 1, a + side, a + 1, a + side + 1, a + side};
      for (int n = 0; n < 6; n++) indices[count++] = square[n];
    }
  tp_shape shape;
  OK(tp_mesh(vertices, side * side, indices, count / 3, &shape));
  free(vertices);
  free(indices);
  return shape;
}

tp_body put(tp_world *world, tp_body_def def) {
  tp_body body = tp_add_body(world, &def);
  tp_release_shape(&def.shape);
  if (!tp_body_exists(world, body)) fail_msg("%s", tp_status_text(tp_last_error(world)));
  return body;
}

tp_body put_turned(tp_world *world, tp_body_def def, versors frame) {
  def.position = rotate(frame, def.position);
  def.rotation = compose(frame, def.rotation);
  def.velocity = rotate(frame, def.velocity);
  def.angular_velocity = rotate(frame, def.angular_velocity);
  return put(world, def);
}

tp_body_def def_of(const tp_world *world, tp_body body) {
  tp_body_def def;
  OK(tp_get_body(world, body, &def));
  return def;
}

tp_joint_def joint_at(const tp_world *world, tp_joint_type type, tp_body a, tp_body b, vec3s anchor,
                      vec3s axis) {
  tp_joint_def def = tp_default_joint(type);
  def.a = a;
  def.b = b;
  OK(tp_place_joint(world, &def, anchor, axis));
  return def;
}

tp_joint_def tether(tp_joint_type type, tp_body a, tp_body b, vec3s point) {
  tp_joint_def def = tp_default_joint(type);
  def.a = a;
  def.b = b;
  def.frame_b.position = point;
  return def;
}

tp_joint join(tp_world *world, tp_joint_def def) {
  tp_joint joint = tp_add_joint(world, &def);
  if (!tp_joint_exists(world, joint)) fail_msg("%s", tp_status_text(tp_last_error(world)));
  return joint;
}

tp_joint_spec spec_at(const tp_world *world, tp_joint_type type, tp_body a, tp_body b, vec3s axis) {
  tp_joint_spec spec = tp_default_joint_spec(type);
  spec.def = joint_at(world, type, a, b, position_of(world, a), axis);
  return spec;
}

tp_joint join_spec(tp_world *world, tp_joint_spec spec) {
  tp_joint joint = tp_add_joint_spec(world, &spec);
  OK(tp_last_error(world));
  tp_release_path(spec.path);
  return joint;
}

tp_body_state state_of(const tp_world *world, tp_body body) {
  tp_body_state state;
  OK(tp_get_state(world, body, &state));
  assert_true(is_finite(state.pose.position) && isfinite(glms_quat_norm(state.pose.rotation)) &&
              is_finite(state.velocity) && is_finite(state.angular_velocity));
  return state;
}

vec3s position_of(const tp_world *world, tp_body body) {
  return state_of(world, body).pose.position;
}

vec3s velocity_of(const tp_world *world, tp_body body) { return state_of(world, body).velocity; }

float distance_moved(tp_world *world, tp_body body, int steps) {
  vec3s start = position_of(world, body);
  run_steps(world, steps);
  return length(sub(position_of(world, body), start));
}

bool same_state(tp_body_state a, tp_body_state b) {
  return glms_vec3_eqv(a.pose.position, b.pose.position) &&
         glm_vec4_eqv(a.pose.rotation.raw, b.pose.rotation.raw) &&
         glms_vec3_eqv(a.velocity, b.velocity) &&
         glms_vec3_eqv(a.angular_velocity, b.angular_velocity);
}

static double spring_energy(const tp_world *world) {
  double energy = 0;
  for (int i = 0; i < tp_joint_slots(world); i++) {
    tp_joint joint = tp_joint_at(world, i);
    tp_joint_spec spec;
    tp_joint_state state;
    if (tp_get_joint_spec(world, joint, &spec) != TP_OK) continue;
    OK(tp_get_joint_state(world, joint, &state));
    vec3s offset = to_local(state.frame_b, state.frame_a.position);
    double stretch = length(offset) - spec.def.length;
    double travel = (spec.def.type == TP_WHEEL ? offset.y : state.position) - spec.spring.rest;
    if (spec.def.type == TP_SPRING) energy += spec.def.stiffness * stretch * stretch / 2;
    if (spec.def.type == TP_HINGE || spec.def.type == TP_SLIDER || spec.def.type == TP_WHEEL)
      energy += spec.spring.stiffness * travel * travel / 2;
  }
  return energy;
}

Motion motion_of(const tp_world *world) {
  Motion sum = {.energy = spring_energy(world)};
  for (int i = 0; i < tp_body_slots(world); i++) {
    tp_body body = tp_body_at(world, i);
    tp_body_def def;
    if (tp_get_body(world, body, &def) != TP_OK || def.type != TP_DYNAMIC) continue;
    tp_body_state state = state_of(world, body);
    tp_mass mass;
    OK(tp_get_mass(world, body, &mass));

    vec3s own_spin = unrotate(state.pose.rotation, state.angular_velocity);
    vec3s spin = rotate(state.pose.rotation, glms_mat3_mulv(mass.inertia, own_spin));
    vec3s momentum = scale(state.velocity, mass.mass);
    vec3s gravity = def.has_gravity ? def.gravity : tp_get_settings(world).gravity;
    sum.mass += mass.mass;
    sum.kinetic += (dot(momentum, state.velocity) + dot(spin, state.angular_velocity)) / 2;
    sum.energy += tp_force_potential(world, body) - mass.mass * dot(gravity, state.center);
    sum.momentum = add(sum.momentum, momentum);
    sum.angular_momentum = add(sum.angular_momentum, add(spin, cross(state.center, momentum)));
  }
  sum.energy += sum.kinetic;
  return sum;
}
