// Random lasting forces. Those of a calm scene have a potential, or only take energy away.
#include "accuracy/random/script.h"
#include "physics/topple_forces.h"

static tp_force_def any_push(Random *random, float mass) {
  tp_force_def def = tp_default_force(TP_PUSH);
  def.force = any_point(random, 20 * mass);
  def.torque = any_point(random, 0.1f * mass);
  def.has_at = one_in(random, 2);
  def.at = any_point(random, 0.1f);
  def.local = one_in(random, 2);
  def.frequency = one_in(random, 2) ? 0 : log_uniform(random, 0.1f, 10);
  def.from = uniform(random, 0, 1);
  def.until = one_in(random, 2) ? TP_AUTO : def.from + uniform(random, 0, 1);
  return def;
}

// A fluid's density is chosen from this, since a far lighter body takes hundreds of sub-steps.
static float lightest_mass(const RunningScript *running) {
  float lightest = 1000;
  for (int i = 0; i < SCRIPT_BODIES; i++) {
    tp_mass mass;
    if (tp_get_mass(running->world, running->bodies[i], &mass) == TP_OK && mass.mass > 0)
      lightest = fminf(lightest, mass.mass);
  }
  return lightest;
}

static tp_force_def any_force(const RunningScript *running, Random *random, tp_body body) {
  bool calm = running->difficulty == CALM;
  float size = running->size, total = fmaxf((float)motion_of(running->world).mass, 1e-3f);
  tp_force_def def = tp_default_force(below(random, calm ? TP_WATER : TP_USER_FORCE));
  tp_mass mass = {0};
  tp_get_mass(running->world, body, &mass);
  if (def.type == TP_PUSH) def = any_push(random, mass.mass);
  // Gravitation on one body alone has no potential.
  if (def.type == TP_PUSH || (def.type != TP_GRAVITATION && one_in(random, 4))) def.body = body;
  def.position = add(vec(0, 3 * size, 0), any_point(random, 2 * size));
  def.gm = uniform(random, 0, G) * size * size;
  def.g = uniform(random, 0, G) * size * size / total;
  def.level = uniform(random, 0, 3);
  def.density = log_uniform(random, 0.01f, 100) * lightest_mass(running) / (size * size * size);
  if (!calm) def.flow = any_point(random, 5);
  return def;
}

void change_any_force(RunningScript *running, Random *random) {
  tp_world *world = running->world;
  tp_body body = running->bodies[below(random, running->body_count)];
  if (!tp_body_exists(world, body)) return;
  tp_force old = tp_force_at(world, below(random, SCRIPT_FORCES));
  if (old.generation) {
    log_action(running, "remove force %u", old.index);
    OK(tp_remove_force(world, old));
    return;
  }
  tp_force_def def = any_force(running, random, body);
  tp_fluid_coefficients coefficients = {uniform(random, 0, 2), 0};
  if (running->difficulty != CALM) coefficients.lift = uniform(random, -1, 1);
  log_action(running, "add a force of type %d: gm %g, g %g, density %g, level %g", def.type, def.gm,
             def.g, def.density, def.level);
  OK(tp_set_fluid_coefficients(world, body, coefficients));
  assert_true(tp_force_exists(world, tp_add_force(world, &def)));
}
