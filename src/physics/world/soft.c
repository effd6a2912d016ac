// Adding, changing and removing soft bodies, and reading them as a whole.
#include "physics/solver/soft_step/soft_step.h"
#include "physics/world/world.h"

SoftSurroundings soft_surroundings(tp_world *world) {
  return (SoftSurroundings){.context = &world->context,
                            .kernels = soft_kernels_for(world->solver.lanes),
                            .broad = world->broad,
                            .forces = &world->forces,
                            .bodies = &world->bodies,
                            .bounds = &world->bounds,
                            .pairs = &world->pairs,
                            .graph = &world->graph,
                            .islands = &world->islands};
}

SoftBody *soft_to_edit(tp_world *world, tp_soft handle, tp_status *status) {
  SoftBody *soft = soft_of(world, handle);
  *status = world && !soft ? TP_NO_SUCH_SOFT : check_editable(world);
  return *status ? NULL : soft;
}

static const SoftBody *soft_to_read(const tp_world *world, tp_soft soft_id, const void *result,
                                    tp_status *status) {
  const SoftBody *soft = soft_of(world, soft_id);
  *status = !world || !result ? TP_NULL_ARGUMENT : !soft ? TP_NO_SUCH_SOFT : TP_OK;
  return *status ? NULL : soft;
}

void wake_for_soft_edit(tp_world *world, const SoftBody *soft) {
  SoftSurroundings surroundings = soft_surroundings(world);
  wake_around_soft(&surroundings, &world->softs, soft);
}

// ---- Adding and removing

// A soft body cannot be wrong about its stiffness without its user being told.
static void warn_if_softened(const tp_world *world, const SoftBody *soft) {
  const float noticeable = 0.95f;
  if (soft->softening >= noticeable) return;
  lock_world(world);
  warn(&world->context, (tp_body){0},
       "a soft body is too stiff for its mass and its cells, and is simulated as softer; give it "
       "fewer cells, more mass or a lower Young's modulus");
  unlock_world(world);
}

static tp_status make_body(const tp_world *world, const tp_soft_def *def, SoftBody *soft) {
  *soft = (SoftBody){0};
  tp_status status = make_soft_body(soft, def, soft_kernels_for(world->solver.lanes));
  if (status) free_soft_body(soft);
  return status;
}

tp_soft tp_add_soft(tp_world *world, const tp_soft_def *def) {
  if (!world) return (tp_soft){0};
  SoftSet *softs = &world->softs;
  int slot = 0;
  while (slot < softs->count && softs->items[slot].generation) slot++;
  SoftBody soft;
  world->last_error = check_editable(world);
  if (!world->last_error && !RESERVE(*softs, slot + 1)) world->last_error = TP_OUT_OF_MEMORY;
  if (!world->last_error) world->last_error = make_body(world, def, &soft);
  if (world->last_error) return (tp_soft){0};

  if (slot < softs->count) free_soft_body(&softs->items[slot]); // A restore may have left memory.
  soft.generation = ++softs->last_generation;
  softs->items[slot] = soft;
  softs->count = larger_int(softs->count, slot + 1);
  softs->live_count++;
  warn_if_softened(world, &soft);
  return (tp_soft){(uint32_t)slot, soft.generation};
}

static void remove_soft(tp_world *world, SoftBody *soft) {
  if (find_soft(&world->softs, world->softs.grab.soft) == soft) world->softs.grab = (SoftGrab){0};
  free_soft_body(soft);
  world->softs.live_count--;
}

tp_status tp_remove_soft(tp_world *world, tp_soft soft_id) {
  tp_status status;
  SoftBody *soft = soft_to_edit(world, soft_id, &status);
  if (!soft) return status;
  wake_for_soft_edit(world, soft);
  remove_soft(world, soft);
  return edit_status(world);
}

void remove_departed_softs(tp_world *world) {
  for (int i = 0; i < world->softs.count; i++) {
    SoftBody *soft = &world->softs.items[i];
    if (!soft->generation || is_in_world(soft)) continue;
    warn(&world->context, (tp_body){0},
         "a soft body left the world, which ends 100 km from the origin, and was removed");
    remove_soft(world, soft);
  }
}

bool tp_soft_exists(const tp_world *world, tp_soft soft_id) { return soft_of(world, soft_id); }
int tp_soft_slots(const tp_world *world) { return world ? world->softs.count : 0; }

tp_soft tp_soft_at(const tp_world *world, int index) {
  if (index < 0 || index >= tp_soft_slots(world)) return (tp_soft){0};
  uint32_t generation = world->softs.items[index].generation;
  return (tp_soft){generation ? (uint32_t)index : 0, generation};
}

// ---- Changing

tp_status tp_get_soft(const tp_world *world, tp_soft soft_id, tp_soft_def *def) {
  tp_status status;
  const SoftBody *soft = soft_to_read(world, soft_id, def, &status);
  if (soft) *def = soft->def;
  return status;
}

static tp_status change_material(tp_world *world, SoftBody *soft, const tp_soft_def *def) {
  tp_status status = check_soft_mass(soft, def);
  if (status) return status;
  wake_for_soft_edit(world, soft);
  soft->def = *def;
  soft->touches.count = 0; // Their forces were for the old mass.
  for (int i = 0; i < soft->pins.count; i++) soft->pins.items[i].latest = ZERO;
  check_alloc(&world->context, set_soft_material(soft));
  return edit_status(world);
}

static tp_status start_again(tp_world *world, SoftBody *soft, const tp_soft_def *def) {
  SoftBody fresh;
  tp_status status = make_body(world, def, &fresh);
  if (status) return status;
  fresh.generation = soft->generation;
  wake_for_soft_edit(world, soft);
  remove_soft(world, soft);
  *soft = fresh;
  world->softs.live_count++;
  return edit_status(world);
}

tp_status tp_set_soft(tp_world *world, tp_soft soft_id, const tp_soft_def *def) {
  tp_status status;
  SoftBody *soft = soft_to_edit(world, soft_id, &status);
  if (soft) status = check_soft_definition(def);
  if (!soft || status) return status;
  tp_soft_def wanted = *def;
  wanted.rotation = unit_rotation(def->rotation);
  status = have_same_form(&soft->def, &wanted) ? change_material(world, soft, &wanted)
                                               : start_again(world, soft, &wanted);
  if (!status) warn_if_softened(world, soft);
  return status;
}

// ---- Its state

tp_status tp_get_soft_state(const tp_world *world, tp_soft soft_id, tp_soft_state *state) {
  tp_status status;
  const SoftBody *soft = soft_to_read(world, soft_id, state, &status);
  if (!soft) return status;
  SoftSurroundings surroundings = soft_surroundings((tp_world *)world); // It is only read.
  *state = soft_state_of(soft, world->context.settings.gravity);
  state->potential += soft_field_energy(&surroundings, &world->softs, soft);
  return TP_OK;
}

void add_soft_totals(const tp_world *world, tp_totals *totals) {
  for (int i = 0; i < world->softs.count; i++) {
    tp_soft_state state;
    if (tp_get_soft_state(world, tp_soft_at(world, i), &state) != TP_OK) continue;
    vec3s momentum = scale(state.velocity, state.mass);
    totals->kinetic += state.kinetic;
    totals->potential += state.potential;
    totals->momentum = add(totals->momentum, momentum);
    totals->angular_momentum =
        add(totals->angular_momentum, add(state.angular_momentum, cross(state.center, momentum)));
  }
}

bool tp_soft_is_asleep(const tp_world *world, tp_soft soft_id) {
  const SoftBody *soft = soft_of(world, soft_id);
  return soft && soft->asleep;
}

tp_status tp_wake_soft(tp_world *world, tp_soft soft_id) {
  tp_status status;
  SoftBody *soft = soft_to_edit(world, soft_id, &status);
  if (soft) wake_soft_body(soft);
  return status;
}

tp_status tp_sleep_soft(tp_world *world, tp_soft soft_id) {
  tp_status status;
  SoftBody *soft = soft_to_edit(world, soft_id, &status);
  if (!soft) return status;
  SoftSurroundings surroundings = soft_surroundings(world);
  put_soft_to_sleep(&surroundings, soft);
  return TP_OK;
}
