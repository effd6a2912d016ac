// Adding, changing and removing lasting forces, and reading what they did.
#include "physics/forces/evaluate.h"
#include "physics/world/world.h"

tp_force_def tp_default_force(tp_force_type type) {
  return (tp_force_def){.type = type,
                        .gm = 100,
                        .g = 6.674e-11f,
                        .density = type == TP_AIR ? 1.2f : 1000,
                        .until = TP_AUTO,
                        .scale = 1};
}

tp_status tp_check_force(const tp_force_def *def) {
  if (!def || (def->type == TP_USER_FORCE && !def->law)) return TP_NULL_ARGUMENT;
  if ((unsigned)def->type >= TP_FORCE_TYPES) return TP_BAD_CHOICE;
  if (!is_usable(def->position) || !is_usable(vec(def->gm, def->g, def->density)) ||
      !is_usable(def->flow) || !is_finite(def->force) || !is_finite(def->torque) ||
      !is_usable(def->at) || !is_usable(vec(def->level, def->frequency, def->phase)) ||
      !is_usable(vec(def->from, def->until, def->scale)))
    return TP_NOT_FINITE;
  bool ends_early = def->until != TP_AUTO && def->until < def->from;
  return def->density < 0 || def->frequency < 0 || def->from < 0 || ends_early ? TP_BAD_FORCE
                                                                               : TP_OK;
}

// ---- Editing

static Force *find_force(const tp_world *world, tp_force handle) {
  if (!world || !handle.generation || handle.index >= (uint32_t)world->forces.count) return NULL;
  Force *force = &world->forces.items[handle.index];
  return force->generation == handle.generation ? force : NULL;
}

static Force *force_to_edit(tp_world *world, tp_force handle, tp_status *status) {
  Force *force = find_force(world, handle);
  *status = world && !force ? TP_NO_SUCH_FORCE : check_editable(world);
  return *status ? NULL : force;
}

static void wake_subjects(tp_world *world, const tp_force_def *def) {
  if (def->body.generation)
    wake(world, (int)def->body.index);
  else
    wake_everything(world);
}

static tp_status prepare_definition(tp_world *world, const tp_force_def *def) {
  tp_status status = tp_check_force(def);
  if (status) return status;
  if (def->body.generation && !body_of(world, def->body)) return TP_NO_SUCH_BODY;
  return EXTEND_ZEROED(world->forces.states, world->bodies.count) ? TP_OK : TP_OUT_OF_MEMORY;
}

static tp_status place_force(tp_world *world, const tp_force_def *def, tp_force *handle) {
  ForceSet *forces = &world->forces;
  int slot = 0;
  while (slot < forces->count && forces->items[slot].generation) slot++;
  if (slot == TP_MAX_FORCES) return TP_TOO_MANY_FORCES;
  if (!EXTEND_ZEROED(*forces, slot + 1)) return TP_OUT_OF_MEMORY;
  *handle = (tp_force){(uint32_t)slot, ++forces->last_generation};
  forces->items[slot] = (Force){.def = *def, .generation = handle->generation, .column = NONE};
  link_forces(forces);
  wake_subjects(world, def);
  return TP_OK;
}

tp_force tp_add_force(tp_world *world, const tp_force_def *def) {
  tp_force handle = {0};
  if (!world) return handle;
  tp_status status = check_editable(world);
  if (!status) status = prepare_definition(world, def);
  // After a body failed to be made, a zeroed handle is probably that body's, and not "every body".
  if (!status && !def->body.generation && world->has_unread_failure) status = TP_NO_SUCH_BODY;
  if (!status) status = place_force(world, def, &handle);
  world->last_error = status;
  return handle;
}

tp_status tp_set_force(tp_world *world, tp_force force_id, const tp_force_def *def) {
  tp_status status;
  Force *force = force_to_edit(world, force_id, &status);
  if (force) status = prepare_definition(world, def);
  if (!force || status) return status;
  wake_subjects(world, &force->def);
  force->def = *def;
  force->record = (ForceRecord){0};
  link_forces(&world->forces);
  wake_subjects(world, def);
  return edit_status(world);
}

tp_status tp_scale_push(tp_world *world, tp_force push, float scale) {
  tp_status status;
  Force *force = force_to_edit(world, push, &status);
  if (!force) return status;
  if (force->def.type != TP_PUSH) return TP_BAD_CHOICE;
  if (!is_usable(vec(scale, 0, 0))) return TP_NOT_FINITE;
  if (scale != force->def.scale) wake_subjects(world, &force->def);
  force->def.scale = scale;
  return edit_status(world);
}

// Without forces, no step would replace the bodies' predictions.
static void relink_after_removal(tp_world *world) {
  link_forces(&world->forces);
  if (has_forces(&world->forces)) return;
  world->bodies.lasting_accelerations.count = 0;
  for (int i = 0; i < world->bodies.count; i++) world->bodies.items[i].force_frequency = 0;
}

tp_status tp_remove_force(tp_world *world, tp_force force_id) {
  tp_status status;
  Force *force = force_to_edit(world, force_id, &status);
  if (!force) return status;
  wake_subjects(world, &force->def);
  force->generation = 0;
  relink_after_removal(world);
  return edit_status(world);
}

static bool has_records(const ForceSet *forces, int body) {
  return (int64_t)(body + 1) * forces->shared_count <= forces->records.count;
}

void remove_forces_of(tp_world *world, int body) {
  ForceSet *forces = &world->forces;
  if (body >= forces->states.count) return;
  if (has_records(forces, body)) clear_force_records(forces, body);
  if (body < world->bodies.lasting_accelerations.count)
    world->bodies.lasting_accelerations.items[body] = ZERO;
  FOR_EACH_FORCE(force, forces, body) if (force->column == NONE) force->generation = 0;
  bool had_own = forces->states.items[body].has_own_force;
  forces->states.items[body] = (BodyForceState){0};
  if (had_own) relink_after_removal(world);
}

tp_status tp_set_fluid_coefficients(tp_world *world, tp_body body, tp_fluid_coefficients values) {
  tp_status status;
  if (!body_to_edit(world, body, &status)) return status;
  if (!is_usable(vec(values.drag, values.lift, 0))) return TP_NOT_FINITE;
  if (values.drag < 0 && values.drag != TP_AUTO) return TP_BAD_FORCE;
  tp_fluid_coefficients old = tp_get_fluid_coefficients(world, body);
  if (values.drag == old.drag && values.lift == old.lift) return TP_OK;
  if (!EXTEND_ZEROED(world->forces.states, (int)body.index + 1)) return TP_OUT_OF_MEMORY;
  BodyForceState *state = &world->forces.states.items[body.index];
  state->has_drag = values.drag != TP_AUTO;
  state->drag = values.drag;
  state->lift = values.lift;
  wake(world, (int)body.index);
  return edit_status(world);
}

// ---- The forces stage

void prepare_forces(tp_world *world) {
  ForceSet *forces = &world->forces;
  if (!has_forces(forces)) return;
  forces->time = world->times.simulated;
  begin_forces(&world->context, &world->bodies, forces);
  for (int i = 0; i < forces->disturbed.count; i++) wake(world, forces->disturbed.items[i]);
  if (!world->out_of_memory) predict_forces(&world->context, forces, &world->bodies);
}

// ---- Reading

tp_status tp_get_force(const tp_world *world, tp_force force_id, tp_force_def *def) {
  if (!world || !def) return TP_NULL_ARGUMENT;
  const Force *force = find_force(world, force_id);
  if (force) *def = force->def;
  return force ? TP_OK : TP_NO_SUCH_FORCE;
}

bool tp_force_exists(const tp_world *world, tp_force force) { return find_force(world, force); }
int tp_force_slots(const tp_world *world) { return world ? world->forces.count : 0; }

tp_force tp_force_at(const tp_world *world, int index) {
  uint32_t generation =
      index >= 0 && index < tp_force_slots(world) ? world->forces.items[index].generation : 0;
  return (tp_force){generation ? (uint32_t)index : 0, generation};
}

tp_fluid_coefficients tp_get_fluid_coefficients(const tp_world *world, tp_body body) {
  if (!body_of(world, body) || (int)body.index >= world->forces.states.count)
    return (tp_fluid_coefficients){TP_AUTO, 0};
  const BodyForceState *state = &world->forces.states.items[body.index];
  return (tp_fluid_coefficients){state->has_drag ? state->drag : TP_AUTO, state->lift};
}

static tp_force_effect first_effect(const Force *force) {
  if (is_fluid(force)) return TP_EFFECT_BUOYANCY;
  if (force->def.type == TP_PUSH) return TP_EFFECT_PUSH;
  return force->def.type == TP_USER_FORCE ? TP_EFFECT_USER : TP_EFFECT_ATTRACTION;
}

int tp_body_forces(const tp_world *world, tp_body body_id, tp_body_force *forces, int capacity) {
  const Body *body = body_of(world, body_id);
  int index = (int)body_id.index, count = 0;
  if (!body || !is_dynamic(body) || !has_records(&world->forces, index)) return 0;
  FOR_EACH_FORCE(force, &world->forces, index) {
    const ForceRecord *record = record_of(&world->forces, force, index);
    for (int i = 0; i < (is_fluid(force) ? EFFECTS : 1); i++) {
      tp_wrench mean = record->effects[i];
      if (glms_vec3_eq(mean.force, 0) && glms_vec3_eq(mean.torque, 0)) continue;
      if (forces && count < capacity)
        forces[count] = (tp_body_force){tp_force_at(world, (int)(force - world->forces.items)),
                                        (tp_force_effect)(first_effect(force) + i), mean.force,
                                        mean.torque, add(body->center, record->arm)};
      count++;
    }
  }
  return count;
}

double tp_force_potential(const tp_world *world, tp_body body_id) {
  const Body *body = body_of(world, body_id);
  if (!body || !is_dynamic(body)) return 0;
  lock_world(world);
  double energy = body_force_potential(&world->context, &world->bodies, &world->forces,
                                       (int)body_id.index, world->times.simulated);
  unlock_world(world);
  return energy;
}

// The tree of gravitation is only working memory, so a const world may use it.
double potential_of_forces(const tp_world *world) {
  if (!has_forces(&world->forces)) return 0;
  lock_world(world);
  double energy = total_force_potential(&world->context, &world->bodies, (ForceSet *)&world->forces,
                                        world->times.simulated);
  unlock_world(world);
  return energy;
}
