// Random gears, pulleys, paths and wheels, and joints with springs, friction, servos and strengths.
#include "accuracy/random/script.h"
#include "physics/topple_joints.h"

// A few points that wander away from the anchor on both sides of it, above the floor.
static void lay_path(const RunningScript *running, Random *random, tp_joint_spec *spec) {
  vec3s points[5],
      anchor = to_world(tp_get_pose(running->world, spec->def.a), spec->def.frame_a.position);
  tp_pose frame = pose_to_world(tp_get_pose(running->world, spec->def.b), spec->def.frame_b);
  vec3s heading = vec(1, 0, uniform(random, -1, 1));
  for (int i = 0; i < COUNT(points); i++) {
    vec3s point = add_scaled(anchor, heading, (float)(i - 2));
    if (i != 2)
      point =
          add(point, add(any_point(random, 0.3f), vec(0, 0.3f * (float)((i - 2) * (i - 2)), 0)));
    points[i] = to_local(frame, point);
  }
  OK(tp_create_path(points, COUNT(points), &spec->path));
  spec->closed = one_in(random, 3);
}

static void hang_from_pulleys(const RunningScript *running, Random *random, tp_joint_spec *spec) {
  vec3s on_a = position_of(running->world, spec->def.a), on_b = add(on_a, vec(2, 0, 0));
  spec->def = tether(TP_PULLEY, spec->def.a, spec->def.b, spec->def.b.generation ? ZERO : on_b);
  if (spec->def.b.generation) on_b = position_of(running->world, spec->def.b);
  spec->via[0] = add(on_a, add(any_point(random, 1), vec(0, 20, 0)));
  spec->via[1] = add(on_b, add(any_point(random, 1), vec(0, 20, 0)));
  spec->ratio = log_uniform(random, 0.3f, 4);
}

static void add_fittings(const RunningScript *running, Random *random, tp_joint_spec *spec,
                         float mass) {
  float most = running->difficulty == WILD ? 1e6f : 100;
  if (one_in(random, 2)) spec->spring.stiffness = mass * log_uniform(random, 1, most);
  if (one_in(random, 3)) spec->spring.damping = mass * uniform(random, 0, 2);
  if (one_in(random, 3)) spec->friction = mass * log_uniform(random, 0.01f, most);
  if (one_in(random, 3)) spec->break_force = mass * log_uniform(random, 3, 300);
  if (one_in(random, 5)) spec->break_torque = mass * log_uniform(random, 1, 100);
  if (running->difficulty == CALM || one_in(random, 2)) return;
  spec->def.motor_speed = uniform(random, -5, 5);
  spec->def.motor_max_force = mass * log_uniform(random, 1, most / 2);
  spec->has_target = one_in(random, 2);
  spec->target = uniform(random, -1, 1);
  spec->steering.target = uniform(random, -1, 1);
  spec->steering.max_force = spec->def.motor_max_force;
}

// Tries the earlier joints until it finds one that this one can be geared to.
static void add_any_gear(RunningScript *running, Random *random, int number) {
  tp_joint_spec gear = tp_default_joint_spec(TP_GEAR);
  gear.joint_a = running->joints[number];
  gear.ratio = log_uniform(random, 0.2f, 5);
  if (one_in(random, 2)) gear.ratio *= -1;
  gear.def.collide = true;
  for (int i = 0; i < number; i++) {
    gear.joint_b = running->joints[i];
    if (!tp_add_joint_spec(running->world, &gear).generation) continue;
    log_action(running, "gear joint %d to joint %d by %g", number, i, gear.ratio);
    return;
  }
}

void add_any_mechanism(RunningScript *running, Random *random, int number) {
  static const tp_joint_type types[] = {TP_HINGE, TP_HINGE,  TP_HINGE, TP_SLIDER, TP_SLIDER,
                                        TP_BALL,  TP_PULLEY, TP_PATH,  TP_WHEEL};
  tp_world *world = running->world;
  int first = below(random, running->body_count);
  // Body 0 is chosen often, so that it carries some gears.
  int second = one_in(random, 3) ? -1 : one_in(random, 2) ? 0 : below(random, running->body_count);
  tp_body a = running->bodies[first], b = second < 0 ? (tp_body){0} : running->bodies[second];
  if (first == second || !tp_body_exists(world, a) || (second >= 0 && !tp_body_exists(world, b)))
    return;
  float mass = fminf(inertial_mass(world, a), inertial_mass(world, b));
  if (isinf(mass)) return;

  tp_joint_spec spec = tp_default_joint_spec(types[below(random, COUNT(types))]);
  vec3s anchor = add(position_of(world, a), any_point(random, 0.3f));
  spec.def = joint_at(world, spec.def.type, a, b, anchor, any_direction(random));
  if (spec.def.type == TP_PATH) lay_path(running, random, &spec);
  if (spec.def.type == TP_PULLEY) hang_from_pulleys(running, random, &spec);
  add_fittings(running, random, &spec, mass);
  spec.def.collide = true;
  log_action(running,
             "add joint %d: %s from body %d to %d, anchor [%g, %g, %g], spring %g, friction %g,\n"
             "    breaks at %g and %g, motor %g with %g",
             number, tp_describe_joint(spec.def.type)->name, first, second, anchor.x, anchor.y,
             anchor.z, spec.spring.stiffness, spec.friction, spec.break_force, spec.break_torque,
             spec.def.motor_speed, spec.def.motor_max_force);
  running->joints[number] = tp_add_joint_spec(world, &spec);
  assert_true(tp_joint_exists(world, running->joints[number]));
  tp_release_path(spec.path);
  add_any_gear(running, random, number);
}
