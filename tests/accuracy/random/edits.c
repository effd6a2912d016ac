// Random edits to a world that is running.
#include "accuracy/random/script.h"

// The body that an edit is about. It exists.
typedef struct Target {
  int number;
  tp_body body;
  tp_body_def def;
} Target;

static void remove_body(RunningScript *running, Random *random, Target target) {
  (void)random;
  log_action(running, "remove body %d", target.number);
  OK(tp_remove_body(running->world, target.body));
}

static void remove_joint(RunningScript *running, Random *random, Target target) {
  (void)target;
  int number = below(random, SCRIPT_JOINTS);
  if (!tp_joint_exists(running->world, running->joints[number])) return;
  log_action(running, "remove joint %d", number);
  OK(tp_remove_joint(running->world, running->joints[number]));
}

static bool is_jointed(const RunningScript *running, tp_body body) {
  for (int i = 0; i < SCRIPT_JOINTS; i++) {
    tp_joint_def def;
    if (tp_get_joint(running->world, running->joints[i], &def) == TP_OK &&
        (def.a.index == body.index || (def.b.generation && def.b.index == body.index)))
      return true;
  }
  return holds_a_pin(running->world, body);
}

static void teleport(RunningScript *running, Random *random, Target target) {
  tp_body_def *def = &target.def;
  def->position = any_place(running, random, &def->shape);
  def->rotation = any_rotation(random);
  if (running->difficulty != WILD && is_jointed(running, target.body)) return;
  if (!has_room(running, def, target.body)) return;
  log_body(running, "teleport", target.number, def);
  OK(tp_set_pose(running->world, target.body, (tp_pose){def->position, def->rotation}));
}

static void reshape(RunningScript *running, Random *random, Target target) {
  target.def.shape = any_shape(running, random);
  if (has_room(running, &target.def, target.body)) {
    log_body(running, "reshape", target.number, &target.def);
    OK(tp_set_body(running->world, target.body, &target.def));
  }
  tp_release_shape(&target.def.shape);
}

static void change_attributes(RunningScript *running, Random *random, Target target) {
  give_any_attributes(running, random, &target.def);
  if (target.def.type == TP_STATIC) target.def.velocity = target.def.angular_velocity = ZERO;
  log_body(running, "change", target.number, &target.def);
  OK(tp_set_body(running->world, target.body, &target.def));
}

static void kick(RunningScript *running, Random *random, Target target) {
  if (target.def.type != TP_DYNAMIC) return;
  vec3s change = any_point(random, running->small ? running->size / time_unit(running->size) : 8);
  vec3s point = add(target.def.position, any_point(random, 0.03f * running->size));
  log_action(running, "kick body %d by [%g, %g, %g] m/s", target.number, change.x, change.y,
             change.z);
  OK(tp_apply_impulse(running->world, target.body, scale(change, target.def.mass), point));
}

static void sleep_or_wake(RunningScript *running, Random *random, Target target) {
  if (target.def.type != TP_DYNAMIC) return;
  bool wake = one_in(random, 2);
  log_action(running, "%s body %d", wake ? "wake" : "put to sleep", target.number);
  (wake ? tp_wake : tp_sleep)(running->world, target.body);
}

static void change_settings(RunningScript *running, Random *random, Target target) {
  (void)target;
  tp_settings s = tp_get_settings(running->world);
  s.gravity = add(DOWN, any_point(random, 3));
  s.broadphase = below(random, 3);
  s.narrowphase = below(random, 3);
  s.sleep = !one_in(random, 3);
  if (running->difficulty == WILD) {
    s.solver = below(random, 3);
    s.substeps = one_in(random, 2) ? TP_AUTO : 1 + below(random, 9);
    s.iterations = 1 + below(random, 15);
    s.rate = log_uniform(random, 20, 240);
    bool *switches[] = {&s.ccd, &s.warm_start, &s.gyroscopic, &s.position_correction};
    for (int i = 0; i < COUNT(switches); i++) *switches[i] = !one_in(random, 4);
  }
  log_action(
      running,
      "set gravity [%g, %g, %g], broadphase %d, narrowphase %d, sleep %d, solver %d, substeps %d,\n"
      "    iterations %d, rate %g, ccd %d, warm_start %d, gyroscopic %d, position_correction %d",
      s.gravity.x, s.gravity.y, s.gravity.z, s.broadphase, s.narrowphase, s.sleep, s.solver,
      s.substeps, s.iterations, s.rate, s.ccd, s.warm_start, s.gyroscopic, s.position_correction);
  OK(tp_set_settings(running->world, &s));
}

static void ignore_line(void *context, tp_body body, vec3s from, vec3s to, uint32_t color) {
  (void)context, (void)body, (void)from, (void)to, (void)color;
}

// These change nothing, but they read every structure that the edits have left behind.
static void look_around(RunningScript *running, Random *random, Target target) {
  log_action(running, "query and draw around body %d", target.number);
  vec3s away = scale(any_direction(random), 6), from = add(target.def.position, away);
  tp_hit hits[4];
  tp_cast_ray_all(running->world, (tp_ray){from, negate(away), 20}, NULL, hits, COUNT(hits));
  tp_sweep_shape(running->world, &target.def.shape, (tp_pose){from, target.def.rotation},
                 negate(away), NULL, hits);
  tp_contact contacts[4];
  tp_get_contacts(running->world, target.body, contacts, COUNT(contacts));
  tp_draw_world(running->world, &(tp_drawer){.categories = ~0u, .line = ignore_line});
}

static void push(RunningScript *running, Random *random, Target target) {
  if (target.def.type != TP_DYNAMIC) return;
  vec3s force = any_point(random, 300 * target.def.mass);
  log_action(running, "push body %d with [%g, %g, %g] N", target.number, force.x, force.y, force.z);
  OK(tp_apply_force(running->world, target.body, force, target.def.position));
  OK(tp_apply_torque(running->world, target.body, any_point(random, target.def.mass)));
}

// The mouse joint may pull towards a point under the floor, as a user's may.
static void grab(RunningScript *running, Random *random, Target target) {
  tp_release_grab(running->world);
  if (target.def.type != TP_DYNAMIC) return;
  tp_grab_def grab = tp_default_grab();
  grab.body = target.body;
  grab.point = any_point(random, 0.1f);
  grab.hold_rotation = one_in(random, 2);
  vec3s goal = add(vec(0, 2, 0), any_point(random, 3));
  log_action(running, "drag body %d to [%g, %g, %g]", target.number, goal.x, goal.y, goal.z);
  OK(tp_grab(running->world, &grab));
  OK(tp_move_grab(running->world, (tp_pose){goal, any_rotation(random)}));
}

static void drive(RunningScript *running, Random *random, Target target) {
  target.def.type = TP_KINEMATIC;
  vec3s goal = any_place(running, random, &target.def.shape);
  float seconds = log_uniform(random, 0.01f, 2);
  log_action(running, "drive body %d to [%g, %g, %g] in %g s", target.number, goal.x, goal.y,
             goal.z, seconds);
  OK(tp_set_body(running->world, target.body, &target.def));
  OK(tp_move_to(running->world, target.body, (tp_pose){goal, any_rotation(random)}, seconds));
}

static const struct {
  void (*make)(RunningScript *running, Random *random, Target target);
  Difficulty from;
} edits[] = {
    {remove_body, CALM}, {remove_joint, CALM},  {teleport, CALM},        {reshape, CALM},
    {kick, CALM},        {sleep_or_wake, CALM}, {change_settings, CALM}, {change_attributes, CALM},
    {look_around, CALM}, {push, ROUGH},         {grab, ROUGH},           {drive, WILD},
};

void make_any_edit(RunningScript *running, Random *random) {
  int edit = below(random, COUNT(edits));
  Target target = {.number = below(random, running->body_count)};
  target.body = running->bodies[target.number];
  if (running->difficulty < edits[edit].from) return;
  if (running->small && !one_in(random, 4)) return; // so that each body has as many edits
  if (tp_get_body(running->world, target.body, &target.def) == TP_OK)
    edits[edit].make(running, random, target);
}
