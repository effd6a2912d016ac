// A body's definition, and adding, changing and removing a body.
#include "physics/topple_bodies.h"
#include "physics/world/world.h"

#define MIN_MASS 1e-18f // kg: between these two, a mass and its inverse keep full precision
#define MAX_MASS 1e21f

tp_body_def tp_default_body(void) {
  tp_material material = tp_default_material();
  return (tp_body_def){.shape = tp_box(1, 1, 1),
                       .rotation = NO_ROTATION,
                       .mass = TP_AUTO,
                       .density = 1000,
                       .friction = material.friction,
                       .static_friction = material.static_friction,
                       .can_sleep = true,
                       .sleep_time = TP_AUTO,
                       .group = 1,
                       .mask = UINT32_MAX};
}

// ---- Checks

float mass_of_definition(const tp_body_def *def) {
  return def->mass == TP_AUTO ? def->density * tp_shape_mass(&def->shape, 1).mass : def->mass;
}

static tp_status check_attributes(const tp_body_def *def) {
  if (!is_usable(def->velocity) || !is_usable(def->angular_velocity) || !is_usable(def->gravity) ||
      !is_usable(def->center_of_mass) || !isfinite(def->mass) || !isfinite(def->density) ||
      !is_usable(vec(def->damping, def->angular_damping, 0)) || !isfinite(def->sleep_time))
    return TP_NOT_FINITE;
  tp_status status = check_material(material_of_definition(def));
  if (status) return status;
  if (def->damping < 0 || def->angular_damping < 0) return TP_BAD_MATERIAL;
  if (def->sleep_time < 0 && def->sleep_time != TP_AUTO) return TP_BAD_SETTING;
  if (def->has_center_of_mass && length(def->center_of_mass) > TP_MAX_LENGTH) return TP_BAD_LENGTH;
  return TP_OK;
}

tp_status tp_check_body(const tp_body_def *def) {
  if (!def) return TP_NULL_ARGUMENT;
  if ((unsigned)def->type > TP_KINEMATIC || def->lock >= 2 * TP_LOCK_RZ) return TP_BAD_CHOICE;
  tp_status status = tp_check_shape(&def->shape);
  if (!status) status = check_pose((tp_pose){def->position, def->rotation});
  if (!status) status = check_attributes(def);
  if (status) return status;

  if (shape_has_flag(&def->shape, TP_SHAPE_MUST_BE_STATIC) && def->type != TP_STATIC)
    return TP_MUST_BE_STATIC;
  if (def->type != TP_DYNAMIC) return TP_OK;
  if (!shape_has_flag(&def->shape, TP_SHAPE_HAS_VOLUME)) return TP_MUST_BE_STATIC;
  float mass = mass_of_definition(def);
  return mass >= MIN_MASS && mass <= MAX_MASS ? TP_OK : TP_BAD_MASS;
}

Body *body_to_edit(tp_world *world, tp_body handle, tp_status *status) {
  Body *body = body_of(world, handle);
  *status = world && !body ? TP_NO_SUCH_BODY : check_editable(world);
  return *status ? NULL : body;
}

const Body *body_to_read(const tp_world *world, tp_body handle, const void *result,
                         tp_status *status) {
  const Body *body = body_of(world, handle);
  *status = !world || !result ? TP_NULL_ARGUMENT : body ? TP_OK : TP_NO_SUCH_BODY;
  return *status ? NULL : body;
}

// ---- Adding

static void define(Body *body, const tp_body_def *def, const BodyOverride *override) {
  body->def = *def;
  set_mass(body);
  if (override && override->has_inertia && is_dynamic(body))
    set_inertia(body, override->unit_inertia);
  set_pose(body, (tp_pose){def->position, def->rotation});
  body->velocity = def->velocity;
  body->angular_velocity = def->angular_velocity;
  apply_locks(body);
  body->predicted_displacement = ZERO;
  body->predicted_arc = 0;
  body->unconstrained = is_dynamic(body);
}

static bool enter_broad_phase(tp_world *world, int index) {
  reset_bounds(&world->bodies.items[index], &world->bounds.items[index]);
  const tp_body_def *def = &world->bodies.items[index].def;
  unsigned traits = (def->type == TP_STATIC ? PROXY_STATIC : 0) |
                    (def->group && def->mask ? 0 : PROXY_QUERY_ONLY);
  return broadphase_add(world->broad, index, world->bounds.items[index].fat, traits);
}

static tp_status add_body(tp_world *world, const tp_body_def *def, int *added) {
  int slots = world->bodies.count, index = world->bodies.first_free;
  if (!RESERVE(world->bodies, slots + 1) || !RESERVE(world->bounds, slots + 1) ||
      !RESERVE(world->bodies.inputs, slots + 1) ||
      !RESERVE(world->bodies.awake, world->bodies.awake.count + 1))
    return TP_OUT_OF_MEMORY;
  if (index == NONE) {
    index = world->bodies.first_free = slots;
    world->bodies.items[index] = (Body){.next = NONE};
    world->bodies.count = world->bounds.count = world->bodies.inputs.count = slots + 1;
  }

  Body *body = &world->bodies.items[index];
  uint32_t generation = body->generation;
  int next_free = body->next;
  *body = (Body){.generation = generation,
                 .awake_index = NONE,
                 .next = next_free,
                 .first_pair = NONE,
                 .first_joint = NONE,
                 .island = NONE,
                 .collision_steps = 1,
                 .target_steps = NONE};
  world->bounds.items[index] = (Bounds){0};
  define(body, def, NULL);
  if (!enter_broad_phase(world, index)) return TP_OUT_OF_MEMORY;

  world->bodies.first_free = next_free;
  world->bodies.live_count++;
  body->generation = next_generation(&world->body_generations, index, generation);
  body->next = NONE;
  tp_retain_shape(&def->shape);
  wake(world, index);
  world->roles.edited = true;
  *added = index;
  return TP_OK;
}

tp_body tp_add_body(tp_world *world, const tp_body_def *def) {
  if (!world) return (tp_body){0};
  int index = NONE;
  tp_status status = check_editable(world);
  if (!status) status = tp_check_body(def);
  if (!status) status = add_body(world, def, &index);
  world->last_error = status;
  if (status) world->has_unread_failure = true;
  return body_handle(&world->bodies, index);
}

// ---- Removing

// The broad phase reports them again once the body has been added to it again.
void remove_pairs_of(tp_world *world, int body) {
  const int *first = &world->bodies.items[body].first_pair;
  while (*first != NONE)
    remove_pair(&world->context, &world->bodies, &world->pairs, &world->graph, &world->events,
                entry_index(*first));
}

void remove_body(tp_world *world, int index) {
  Body *body = &world->bodies.items[index];
  wake_for_edit(world, index);
  remove_pairs_of(world, index);
  drop_roles(world, index);
  remove_joints_of(world, index);
  remove_forces_of(world, index);
  if (override_of(world, index)) *override_of(world, index) = (BodyOverride){0};
  leave_awake_list(&world->bodies, index);
  broadphase_remove(world->broad, index);
  tp_release_shape(&body->def.shape);

  body->generation++;
  body->next = world->bodies.first_free;
  world->bodies.first_free = index;
  world->bodies.live_count--;
}

tp_status tp_remove_body(tp_world *world, tp_body body_id) {
  tp_status status;
  if (!body_to_edit(world, body_id, &status)) return status;
  remove_body(world, (int)body_id.index);
  return edit_status(world);
}

// ---- Changing

static void add_joints_to_graph(tp_world *world, int body) {
  for (int entry = world->bodies.items[body].first_joint; entry != NONE;
       entry = next_joint_entry(&world->graph.joints, entry))
    add_joint_to_graph(&world->context, &world->bodies, &world->graph, entry_index(entry));
}

static void remove_joints_from_graph(tp_world *world, int body) {
  for (int entry = world->bodies.items[body].first_joint; entry != NONE;
       entry = next_joint_entry(&world->graph.joints, entry))
    remove_joint_from_graph(&world->bodies, &world->graph, entry_index(entry));
}

// An edge stores the sizes and masses of its bodies, so it is rebuilt when they change. The forces
// for the warm start are scaled too, because a force that held up a heavy body would launch a light
// one.
static void rebuild_edges(tp_world *world, int index, float force_factor) {
  const Body *body = &world->bodies.items[index];
  ConstraintGraph *graph = &world->graph;
  for (int entry = body->first_pair; entry != NONE; entry = next_pair_entry(&world->pairs, entry)) {
    const Pair *pair = &world->pairs.items[entry_index(entry)];
    for (int i = pair->first_contact; i != NONE; i = graph->contacts.items[i].next) {
      scale_contact_forces(&graph->contacts.items[i], force_factor);
      remove_edge(graph, graph->contacts.items[i].edge);
      add_contact_edge(&world->context, &world->bodies, graph, i, pair->ends);
    }
  }
  for (int entry = body->first_joint; entry != NONE;
       entry = next_joint_entry(&graph->joints, entry)) {
    Joint *joint = &graph->joints.items[entry_index(entry)];
    for (int row = 0; row < MAX_JOINT_ROWS; row++) joint->forces[row] *= force_factor;
    remove_edge(graph, joint->edge);
    add_joint_edge(&world->context, &world->bodies, graph, entry_index(entry));
  }
}

void redefine_body(tp_world *world, int index, tp_body_def given) {
  Body *body = &world->bodies.items[index];
  BodyOverride *override = override_of(world, index);
  if (is_disabled(world, index)) given = disable_definition(override, given);
  if (character_of(world, index)) {
    character_of(world, index)->own_lock = given.lock;
    given.lock |= ROTATION_LOCKS;
  }
  const tp_body_def *def = &given;
  bool new_type = def->type != body->def.type;
  bool new_pairs = new_type || def->group != body->def.group || def->mask != body->def.mask;
  wake_for_edit(world, index);
  if (new_pairs) remove_pairs_of(world, index);
  if (new_type) {
    if (tp_grabbed_body(world).generation && (int)tp_grabbed_body(world).index == index)
      tp_release_grab(world);
    remove_joints_from_graph(world, index);
    leave_awake_list(&world->bodies, index);
    body->target_steps = body->island = NONE;
    body->has_force = false;
  }

  tp_retain_shape(&def->shape); // This comes first, because it may be the same shape.
  tp_release_shape(&body->def.shape);
  float old_mass = body->mass;
  vec3s old_moments = body->moments;
  define(body, def, override);
  wake(world, index);

  if (new_type) {
    add_joints_to_graph(world, index);
  } else if (body->mass != old_mass || !glms_vec3_eqv(body->moments, old_moments)) {
    refit_mouse_joint(world, index, old_mass);
    rebuild_edges(world, index, glm_min(1, body->mass / old_mass));
  }
  if (new_pairs) {
    broadphase_remove(world->broad, index);
    check_alloc(&world->context, enter_broad_phase(world, index));
  } else {
    reset_bounds(&world->bodies.items[index], &world->bounds.items[index]);
    broadphase_move(world->broad, index, world->bounds.items[index].fat);
  }
}

tp_status tp_set_body(tp_world *world, tp_body body_id, const tp_body_def *def) {
  tp_status status;
  Body *body = body_to_edit(world, body_id, &status);
  if (body) status = tp_check_body(def);
  if (!body || status) return status;

  // A new pose or velocity has the same effect on a target as tp_set_pose() or tp_set_velocity().
  tp_body_def changed = *def;
  bool teleports = !poses_are_equal(body->pose, (tp_pose){def->position, def->rotation});
  if (!glms_vec3_eqv(def->velocity, body->velocity) ||
      !glms_vec3_eqv(def->angular_velocity, body->angular_velocity)) {
    body->target_steps = NONE;
  } else if (teleports && body->target_steps != NONE) {
    cancel_target(body);
    changed.velocity = changed.angular_velocity = ZERO;
  }
  if (teleports) release_welds(world, (int)body_id.index);
  if (teleports) check_alloc(&world->context, mark_displaced(world, (int)body_id.index));
  redefine_body(world, (int)body_id.index, changed);
  return edit_status(world);
}

// ---- Reading

bool tp_body_exists(const tp_world *world, tp_body body) { return body_of(world, body); }
int tp_body_slots(const tp_world *world) { return world ? world->bodies.count : 0; }

tp_body tp_body_at(const tp_world *world, int index) {
  bool live = index >= 0 && index < tp_body_slots(world) && is_live(&world->bodies.items[index]);
  return live ? body_handle(&world->bodies, index) : (tp_body){0};
}

tp_body_def definition_of(const tp_world *world, int index) {
  const Body *body = &world->bodies.items[index];
  tp_body_def def = body->def;
  def.position = body->pose.position;
  def.rotation = body->pose.rotation;
  def.velocity = body->velocity;
  def.angular_velocity = body->angular_velocity;
  if (character_of(world, index)) def.lock = character_of(world, index)->own_lock;
  return is_disabled(world, index) ? enable_definition(override_of(world, index), def) : def;
}

tp_status tp_get_body(const tp_world *world, tp_body body_id, tp_body_def *def) {
  tp_status status;
  if (body_to_read(world, body_id, def, &status)) *def = definition_of(world, (int)body_id.index);
  return status;
}

void *tp_body_user_data(const tp_world *world, tp_body body_id) {
  const Body *body = body_of(world, body_id);
  return body ? body->def.user_data : NULL;
}

tp_status tp_get_mass(const tp_world *world, tp_body body_id, tp_mass *mass) {
  tp_status status;
  const Body *body = body_to_read(world, body_id, mass, &status);
  if (!body) return status;
  Body enabled;
  if (is_disabled(world, (int)body_id.index)) {
    tp_body_def def = definition_of(world, (int)body_id.index);
    define(&enabled, &def, override_of(world, (int)body_id.index));
    body = &enabled;
  }
  *mass = (tp_mass){.mass = body->mass, .center = body->local_center};
  for (int axis = 0; axis < 3; axis++)
    mass->inertia.col[axis] = momentum_at(body, NO_ROTATION, vec(axis == 0, axis == 1, axis == 2));
  return TP_OK;
}
