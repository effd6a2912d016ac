// Random soft bodies, and edits to them. They are coarse, so that a scene is quick to play.
#include "accuracy/random/script.h"
#include "physics/topple_soft.h"

#include <string.h>

#define PIN_REACH 3.0f // m: a node that is further from the chosen body is pinned to the world

static const tp_aabb EVERYWHERE = {{{-1e5f, -1e5f, -1e5f}}, {{1e5f, 1e5f, 1e5f}}};

static tp_soft_def any_soft(const RunningScript *running, Random *random) {
  bool wild = running->difficulty == WILD;
  tp_soft_def def = tp_default_soft(below(random, TP_SOFT_TYPES));
  float size = log_uniform(random, 0.5f, 1.5f);
  def.to = vec(size, 0, 0);
  def.length = size * uniform(random, 1, 1.3f);
  def.segments = 1 + below(random, 12);
  def.bending = one_in(random, 2);
  def.size = glms_vec3_adds(any_point(random, 0.3f * size), 0.7f * size);
  if (def.type == TP_BALLOON || (def.type == TP_SOLID && one_in(random, 3))) def.radius = size / 2;
  for (int i = 0; i < 3; i++) def.cells[i] = 1 + below(random, def.type == TP_CLOTH ? 6 : 2);
  def.position = any_point(random, 1.5f);
  def.position.y += wild ? 1.5f : 1.5f + 1.5f * size;
  def.rotation = any_rotation(random);
  def.velocity = any_point(random, log_uniform(random, 0.1f, wild ? 100 : 10));
  def.angular_velocity = any_point(random, log_uniform(random, 0.1f, wild ? 50 : 5));
  def.density = log_uniform(random, 100, 2000);
  if (def.type == TP_BALLOON) def.thickness = 0.01f; // With a lighter skin its gas vibrates fast.
  def.young = def.density * log_uniform(random, wild ? 0.1f : 100, 3000);
  def.poisson = uniform(random, 0, 0.49f);
  def.break_strain = one_in(random, 4) ? log_uniform(random, 0.01f, 0.5f) : 0;
  def.friction = fmaxf(0, uniform(random, -0.2f, 1.2f));
  def.damping = fmaxf(0, uniform(random, -4, 4));
  def.self_collision = !one_in(random, 4);
  return def;
}

static void add_soft(RunningScript *running, Random *random) {
  tp_soft_def def = any_soft(running, random);
  tp_soft soft = tp_add_soft(running->world, &def);
  OK(tp_last_error(running->world));
  log_action(running, "add soft body %u: a %s, young %g, density %g, break_strain %g", soft.index,
             tp_soft_type_name(def.type), def.young, def.density, def.break_strain);
}

static void edit_soft(RunningScript *running, Random *random, tp_soft soft) {
  tp_world *world = running->world;
  tp_soft_nodes nodes = tp_get_soft_nodes(world, soft);
  int node = below(random, nodes.count), number = below(random, running->body_count);
  tp_body body = running->bodies[number];
  if (!tp_body_exists(world, body) ||
      length(sub(position_of(world, body), nodes.positions[node])) > PIN_REACH)
    body = WORLD;
  static const char *const verbs[] = {"pin", "pin", "kick", "drag", "tear", "free", "remove"};
  int edit = below(random, COUNT(verbs));
  log_action(running, "%s soft body %u at node %d", verbs[edit], soft.index, node);
  if (edit <= 1) {
    OK(tp_pin_soft(world, soft, (tp_aabb){nodes.loaded[node], nodes.loaded[node]}, body));
  } else if (edit == 2) {
    OK(tp_apply_soft_impulse(world, soft, node, any_point(random, 8 * nodes.masses[node])));
  } else if (edit == 3) {
    OK(tp_grab_soft(world, soft, node, 200));
    OK(tp_move_soft_grab(world, add(vec(0, 2, 0), any_point(random, 3))));
  } else if (edit == 4) {
    OK(tp_tear_elements(world, soft, (int[]){0}, 1));
  } else if (edit == 5) {
    if (tp_get_soft_pins(world, soft, NULL, 0) > 0) OK(tp_unpin_soft(world, soft, EVERYWHERE));
  } else {
    OK(tp_remove_soft(world, soft));
  }
}

void change_any_soft(RunningScript *running, Random *random) {
  tp_soft soft = tp_soft_at(running->world, below(random, SCRIPT_SOFTS));
  if (soft.generation)
    edit_soft(running, random, soft);
  else
    add_soft(running, random);
}

bool holds_a_pin(const tp_world *world, tp_body body) {
  for (int i = 0; i < tp_soft_slots(world); i++) {
    tp_soft_pin pins[SOFT_ACTIONS];
    int count = tp_get_soft_pins(world, tp_soft_at(world, i), pins, COUNT(pins));
    for (int k = 0; k < count; k++)
      if (memcmp(&pins[k].body, &body, sizeof body) == 0) return true;
  }
  return false;
}

int count_softs(const tp_world *world) {
  int count = 0;
  for (int i = 0; i < tp_soft_slots(world); i++)
    count += tp_soft_exists(world, tp_soft_at(world, i));
  return count;
}

// A step removes a soft body only if it is not finite, or has left the world.
Outcome check_softs(const RunningScript *running, int count_before) {
  if (count_softs(running->world) < count_before) return NOT_FINITE;
  for (int i = 0; i < tp_soft_slots(running->world); i++) {
    tp_soft_nodes nodes = tp_get_soft_nodes(running->world, tp_soft_at(running->world, i));
    float top = nodes.count > 0 ? -INFINITY : 0;
    for (int k = 0; k < nodes.count; k++) {
      if (!is_finite(nodes.positions[k]) || !is_finite(nodes.velocities[k])) return NOT_FINITE;
      top = fmaxf(top, nodes.positions[k].y);
    }
    if (running->difficulty != WILD && top < -FLOOR_DEPTH) return THROUGH_THE_FLOOR;
  }
  return PASSED;
}
