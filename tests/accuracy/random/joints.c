// Random joints.
#include "accuracy/random/script.h"

// Free, locked, or limited on both sides of where it stands.
static tp_range any_range(Random *random, float reach) {
  int kind = below(random, 3);
  float low = uniform(random, -reach, 0), high = uniform(random, 0, reach);
  return kind == 0 ? (tp_range){-INFINITY, INFINITY}
                   : (tp_range){kind == 1 ? 0 : low, kind == 1 ? 0 : high};
}

float inertial_mass(const tp_world *world, tp_body body) {
  tp_body_def def;
  return tp_get_body(world, body, &def) == TP_OK && def.type == TP_DYNAMIC ? def.mass : INFINITY;
}

void add_any_joint(RunningScript *running, Random *random, int number) {
  static const char *const names[] = {"ball",     "hinge", "slider", "cone-twist", "six-dof",
                                      "distance", "rope",  "spring", "fixed"};
  tp_world *world = running->world;
  int first = below(random, running->body_count);
  int second = one_in(random, 5) ? -1 : below(random, running->body_count);
  tp_body a = running->bodies[first], b = second < 0 ? (tp_body){0} : running->bodies[second];
  if (first == second || !tp_body_exists(world, a) || (second >= 0 && !tp_body_exists(world, b)))
    return;
  float mass = fminf(inertial_mass(world, a), inertial_mass(world, b));
  // Most small bodies are left loose, so that they can spin and roll.
  if (isinf(mass) || (running->small && !one_in(random, 4))) return;

  tp_joint_type type = below(random, COUNT(names));
  vec3s anchor = add(position_of(world, a), any_point(random, 0.5f * running->size));
  vec3s far =
      second < 0 ? add(anchor, scale(vec(0.3f, 1, 0), running->size)) : position_of(world, b);
  if (one_in(random, 2)) anchor = glms_vec3_center(anchor, far);
  vec3s axis = any_direction(random);
  tp_joint_def def = joint_at(world, type, a, b, anchor, axis);
  if (type == TP_DISTANCE || type == TP_ROPE || type == TP_SPRING)
    def = tether(type, a, b, second < 0 ? far : ZERO);

  def.limits = any_range(random, 2);
  def.swing = uniform(random, 0.1f, 2);
  for (int i = 0; i < COUNT(def.axes); i++) def.axes[i] = any_range(random, 1);
  def.stiffness =
      mass * log_uniform(random, 1, running->difficulty == WILD ? 1e7f : 200) / running->size;
  def.damping = mass * fmaxf(0, uniform(random, -2, 2));
  // Two bodies that have passed into each other would be pushed apart when their joint goes.
  def.collide = running->difficulty == CALM || one_in(random, 2);
  if (running->difficulty != CALM && (type == TP_HINGE || type == TP_SLIDER) && one_in(random, 2)) {
    def.motor_speed = uniform(random, -5, 5);
    def.motor_max_force = mass * log_uniform(random, 1, running->difficulty == WILD ? 1e5f : 50);
  }
  bool apart = running->difficulty == WILD && one_in(random, 4);
  if (apart) def.frame_b = (tp_pose){add(def.frame_b.position, axis), any_rotation(random)};

  log_action(running,
             "add joint %d: %s from body %d to %d, anchor [%g, %g, %g], axis [%g, %g, %g]%s,\n"
             "    limits [%g, %g], swing %g, stiffness %g, motor %g with %g, collide %d",
             number, names[type], first, second, anchor.x, anchor.y, anchor.z, axis.x, axis.y,
             axis.z, apart ? " (frames apart)" : "", def.limits.low, def.limits.high, def.swing,
             def.stiffness, def.motor_speed, def.motor_max_force, def.collide);
  running->joints[number] = join(world, def);
}
