// Two properties that few bodies have, and that a step never needs to look up.
//
// A disabled body is a static body in no collision group, whose joints are suspended. What it was
// before is kept in its BodyOverride. An inertia that the user set is kept there too, so that it
// outlasts a change to the body's definition.
#include "physics/topple_bodies.h"
#include "physics/world/world.h"

// m^2: the range of a moment of inertia for each kilogram. It is the square of a radius of
// gyration, and covers the shapes from TP_MIN_LENGTH to TP_MAX_LENGTH.
#define MIN_UNIT_MOMENT 1e-8f
#define MAX_UNIT_MOMENT 1e8f
#define MAX_ASYMMETRY 1e-4f // of the matrix's trace: a smaller difference is only rounding

static BodyOverride *make_override(tp_world *world, tp_body body) {
  return EXTEND_ZEROED(world->overrides, (int)body.index + 1) ? &world->overrides.items[body.index]
                                                              : NULL;
}

// ---- Disabling

tp_body_def disable_definition(BodyOverride *override, tp_body_def def) {
  override->type = def.type;
  override->group = def.group;
  override->mask = def.mask;
  override->velocity = def.velocity;
  override->angular_velocity = def.angular_velocity;
  def.type = TP_STATIC;
  def.group = def.mask = 0;
  return def;
}

tp_body_def enable_definition(const BodyOverride *override, tp_body_def def) {
  def.type = override->type;
  def.group = override->group;
  def.mask = override->mask;
  def.velocity = override->velocity;
  def.angular_velocity = override->angular_velocity;
  return def;
}

tp_status tp_set_enabled(tp_world *world, tp_body body_id, bool enabled) {
  tp_status status;
  Body *body = body_to_edit(world, body_id, &status);
  if (!body || enabled == tp_is_enabled(world, body_id)) return status;
  BodyOverride *override = make_override(world, body_id);
  if (!override) return TP_OUT_OF_MEMORY;

  int index = (int)body_id.index;
  cancel_target(body);
  tp_body_def def = definition_of(world, index);
  if (!enabled) suspend_joints(world, index);
  override->disabled = !enabled;
  redefine_body(world, index, def);
  if (enabled) resume_joints(world);
  return edit_status(world);
}

bool tp_is_enabled(const tp_world *world, tp_body body) {
  return body_of(world, body) && !is_disabled(world, (int)body.index);
}

// ---- Inertia

static tp_status check_unit_inertia(mat3s m) {
  if (!is_usable(m.col[0]) || !is_usable(m.col[1]) || !is_usable(m.col[2])) return TP_NOT_FINITE;
  vec3s asymmetry = vec(m.m01 - m.m10, m.m02 - m.m20, m.m12 - m.m21);
  if (length(asymmetry) > MAX_ASYMMETRY * (m.m00 + m.m11 + m.m22)) return TP_BAD_INERTIA;
  Body trial = {.mass = 1};
  set_inertia(&trial, m);
  bool fits = trial.moments.x >= MIN_UNIT_MOMENT && trial.moments.z <= MAX_UNIT_MOMENT;
  return fits ? TP_OK : TP_BAD_INERTIA;
}

tp_status tp_set_inertia(tp_world *world, tp_body body_id, const tp_mat3 *inertia) {
  tp_status status;
  if (!body_to_edit(world, body_id, &status)) return status;
  tp_body_def def = definition_of(world, (int)body_id.index);
  if (def.type != TP_DYNAMIC) return TP_NOT_DYNAMIC;

  mat3s unit = {0};
  if (inertia) {
    unit = glms_mat3_scale(*inertia, 1 / mass_of_definition(&def));
    status = check_unit_inertia(unit);
    if (status) return status;
  }
  BodyOverride *override = make_override(world, body_id);
  if (!override) return TP_OUT_OF_MEMORY;
  override->has_inertia = inertia != NULL;
  override->unit_inertia = unit;
  redefine_body(world, (int)body_id.index, def);
  return edit_status(world);
}
