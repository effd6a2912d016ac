// The nodes of a soft body: reading, placing, pinning and grabbing them, and tearing between them.
#include "physics/solver/soft_step/soft_step.h"
#include "physics/world/world.h"

#define MAX_SET_SPEED 1e4f // m/s: the most that a node can have

tp_soft_nodes tp_get_soft_nodes(const tp_world *world, tp_soft soft_id) {
  const SoftBody *soft = soft_of(world, soft_id);
  if (!soft) return (tp_soft_nodes){0};
  return (tp_soft_nodes){node_count(soft),     soft->positions.items, soft->velocities.items,
                         soft->previous.items, soft->loaded.items,    soft->masses.items};
}

tp_soft_surface tp_get_soft_surface(const tp_world *world, tp_soft soft_id) {
  const SoftBody *soft = soft_of(world, soft_id);
  if (!soft) return (tp_soft_surface){0};
  tp_soft_surface surface = {.radius = skin_radius(soft, RIGID_CLEARANCE),
                             .version = soft->version};
  if (soft->def.type == TP_CABLE) {
    surface.radius = soft->def.radius;
    surface.segments = soft->outline.items;
    surface.segment_count = soft->outline.count / 2;
  } else {
    surface.triangles = soft->outline.items;
    surface.triangle_count = soft->outline.count / 3;
  }
  return surface;
}

int tp_get_soft_strains(const tp_world *world, tp_soft soft_id, float *strains, int capacity) {
  const SoftBody *soft = soft_of(world, soft_id);
  if (!soft) return 0;
  int count = strains ? smaller_int(capacity, node_count(soft)) : 0;
  int *sharing = count > 0 ? calloc((size_t)count, sizeof *sharing) : NULL;
  for (int i = 0; i < count; i++) strains[i] = 0;
  for (int i = 0; sharing && i < soft->elements.count; i++) {
    if (soft->elements.items[i].torn) continue;
    tp_range range = principal_strains(soft, i);
    float strain = range.high >= -range.low ? range.high : range.low;
    for (int k = 0; k < corner_count(soft); k++) {
      int node = soft->elements.items[i].nodes[k];
      if (node < count) strains[node] += (strain - strains[node]) / (float)++sharing[node];
    }
  }
  free(sharing);
  return node_count(soft);
}

// ---- Placing

static void anchor_pin(const tp_world *world, const SoftBody *soft, Pin *pin) {
  const Body *body = body_of(world, pin->body);
  vec3s point = soft->positions.items[pin->node];
  pin->anchor = body ? to_local(body->pose, point) : point;
  pin->latest = ZERO;
}

static tp_status check_nodes(const vec3s *positions, const vec3s *velocities, int count) {
  for (int i = 0; i < count; i++) {
    tp_status status = positions ? check_pose((tp_pose){positions[i], NO_ROTATION}) : TP_OK;
    if (status) return status;
    if (velocities && !(length(velocities[i]) <= 2 * MAX_SET_SPEED)) return TP_NOT_FINITE;
  }
  return TP_OK;
}

tp_status tp_set_soft_nodes(tp_world *world, tp_soft soft_id, const tp_vec3 *positions,
                            const tp_vec3 *velocities, int count) {
  tp_status status;
  SoftBody *soft = soft_to_edit(world, soft_id, &status);
  if (!soft) return status;
  status = count == node_count(soft) ? check_nodes(positions, velocities, count) : TP_BAD_CHOICE;
  if (status) return status;
  wake_for_soft_edit(world, soft);
  if (velocities) memmove(soft->velocities.items, velocities, ARRAY_BYTES(soft->velocities));
  if (!positions) {
    measure_soft_motion(soft);
    return edit_status(world);
  }
  memmove(soft->positions.items, positions, ARRAY_BYTES(soft->positions));
  memcpy(soft->previous.items, soft->positions.items, ARRAY_BYTES(soft->positions));
  memset(soft->remainders.items, 0, ARRAY_BYTES(soft->remainders));
  soft->touches.count = 0;
  for (int i = 0; i < soft->pins.count; i++) anchor_pin(world, soft, &soft->pins.items[i]);
  remeasure_soft_body(soft, soft_kernels_for(world->solver.lanes));
  return edit_status(world);
}

tp_status tp_apply_soft_impulse(tp_world *world, tp_soft soft_id, int node, tp_vec3 impulse) {
  tp_status status;
  SoftBody *soft = soft_to_edit(world, soft_id, &status);
  if (!soft) return status;
  if (node < 0 || node >= node_count(soft)) return TP_BAD_CHOICE;
  vec3s velocity = add_scaled(soft->velocities.items[node], impulse, 1 / soft->masses.items[node]);
  status = check_nodes(NULL, &velocity, 1);
  if (status) return status;
  soft->velocities.items[node] = velocity;
  soft->max_speed = glm_max(soft->max_speed, length(velocity));
  wake_soft_body(soft);
  return TP_OK;
}

// ---- Pins

static bool is_within(const SoftBody *soft, int node, tp_aabb box) {
  return aabb_contains(box, (tp_aabb){soft->loaded.items[node], soft->loaded.items[node]});
}

// A cable may be pinned to the middle of a ball. Its nodes in there must not be pushed out.
static void exempt_buried_nodes(SoftBody *soft, const Body *body, int index) {
  const float buried = 0.5f; // of the radius; a node that only rests on the body is not this deep
  tp_shape sphere = tp_sphere(buried * skin_radius(soft, RIGID_CLEARANCE));
  tp_aabb bounds = aabb_grown(tp_shape_bounds(&body->def.shape, body->pose), sphere.radius);
  for (int i = 0; i < node_count(soft); i++) {
    vec3s point = soft->positions.items[i];
    if (aabb_contains(bounds, (tp_aabb){point, point}) &&
        shapes_overlap((Collider){&body->def.shape, body->pose},
                       (Collider){&sphere, {point, NO_ROTATION}}))
      soft->exempt.items[i] = index;
  }
}

static void remove_pins_within(SoftBody *soft, tp_aabb within) {
  int kept = 0;
  for (int i = 0; i < soft->pins.count; i++) {
    Pin pin = soft->pins.items[i];
    if (is_within(soft, pin.node, within))
      soft->exempt.items[pin.node] = NONE;
    else
      soft->pins.items[kept++] = pin;
  }
  soft->pins.count = kept;
}

static SoftBody *soft_to_pin(tp_world *world, tp_soft soft_id, tp_aabb within, tp_status *status) {
  SoftBody *soft = soft_to_edit(world, soft_id, status);
  if (!soft) return NULL;
  int count = 0;
  for (int i = 0; i < node_count(soft); i++) count += is_within(soft, i, within);
  if (count == 0)
    *status = TP_EMPTY_PIN;
  else if (!RESERVE(soft->pins, soft->pins.count + count) || !drop_lost_pins(&world->bodies, soft))
    *status = TP_OUT_OF_MEMORY;
  return *status ? NULL : soft;
}

tp_status tp_pin_soft(tp_world *world, tp_soft soft_id, tp_aabb within, tp_body body_id) {
  const Body *body = body_of(world, body_id);
  if (world && body_id.generation && !body) return TP_NO_SUCH_BODY;
  tp_status status;
  SoftBody *soft = soft_to_pin(world, soft_id, within, &status);
  if (!soft) return status;
  wake_for_soft_edit(world, soft);
  remove_pins_within(soft, within);
  if (body) exempt_buried_nodes(soft, body, (int)body_id.index);
  for (int i = 0; i < node_count(soft); i++) {
    if (!is_within(soft, i, within)) continue;
    Pin *pin = &soft->pins.items[soft->pins.count++];
    *pin = (Pin){.node = i, .body = body ? body_id : (tp_body){0}};
    anchor_pin(world, soft, pin);
    if (body) soft->exempt.items[i] = (int)body_id.index;
  }
  check_alloc(&world->context, set_soft_material(soft));
  return edit_status(world);
}

tp_status tp_unpin_soft(tp_world *world, tp_soft soft_id, tp_aabb within) {
  tp_status status;
  SoftBody *soft = soft_to_pin(world, soft_id, within, &status);
  if (!soft) return status;
  wake_for_soft_edit(world, soft);
  remove_pins_within(soft, within);
  for (int i = 0; i < node_count(soft); i++) {
    bool is_held = false;
    for (int k = 0; k < soft->pins.count && soft->exempt.items[i] != NONE && !is_held; k++) {
      tp_body body = soft->pins.items[k].body;
      is_held = body.generation && (int)body.index == soft->exempt.items[i];
    }
    if (!is_held) soft->exempt.items[i] = NONE;
  }
  check_alloc(&world->context, set_soft_material(soft));
  return edit_status(world);
}

int tp_get_soft_pins(const tp_world *world, tp_soft soft_id, tp_soft_pin *pins, int capacity) {
  const SoftBody *soft = soft_of(world, soft_id);
  int count = 0;
  for (int i = 0; soft && i < soft->pins.count; i++) {
    const Pin *pin = &soft->pins.items[i];
    if (pin->body.generation && !body_of(world, pin->body)) continue;
    if (pins && count < capacity)
      pins[count] = (tp_soft_pin){pin->node, pin->body, pin->anchor, pin->force};
    count++;
  }
  return count;
}

// ---- Tearing

int tp_get_torn_elements(const tp_world *world, tp_soft soft_id, int *elements, int capacity) {
  const SoftBody *soft = soft_of(world, soft_id);
  if (!soft) return 0;
  for (int i = 0, count = 0; elements && i < soft->elements.count && count < capacity; i++)
    if (soft->elements.items[i].torn) elements[count++] = i;
  return soft->torn_count;
}

tp_status tp_tear_elements(tp_world *world, tp_soft soft_id, const int *elements, int count) {
  tp_status status;
  SoftBody *soft = soft_to_edit(world, soft_id, &status);
  if (!soft || count == 0) return status;
  if (!elements) return TP_NULL_ARGUMENT;
  for (int i = 0; i < count; i++)
    if (elements[i] < 0 || elements[i] >= soft->elements.count) return TP_BAD_CHOICE;
  if (count < 0) return TP_BAD_CHOICE;
  wake_for_soft_edit(world, soft);
  for (int i = 0; i < count; i++) tear_element(soft, elements[i]);
  check_alloc(&world->context, mend_after_tearing(soft));
  return edit_status(world);
}

// ---- Grabbing

tp_status tp_grab_soft(tp_world *world, tp_soft soft_id, int node, float max_acceleration) {
  tp_status status;
  SoftBody *soft = soft_to_edit(world, soft_id, &status);
  if (!soft) return status;
  if (node < 0 || node >= node_count(soft)) return TP_BAD_CHOICE;
  if (!isfinite(max_acceleration)) return TP_NOT_FINITE;
  if (max_acceleration < 0) return TP_BAD_MATERIAL;
  world->softs.grab = (SoftGrab){soft_id, node, soft->positions.items[node], max_acceleration};
  wake_soft_body(soft);
  return TP_OK;
}

tp_status tp_move_soft_grab(tp_world *world, tp_vec3 target) {
  tp_status status;
  SoftBody *soft = soft_to_edit(world, tp_grabbed_soft(world), &status);
  if (soft) status = check_pose((tp_pose){target, NO_ROTATION});
  if (!soft || status) return status;
  world->softs.grab.target = target;
  wake_soft_body(soft);
  return TP_OK;
}

void tp_release_soft_grab(tp_world *world) {
  if (!world || !world->softs.grab.soft.generation) return;
  SoftBody *soft = soft_to_edit(world, world->softs.grab.soft, &world->last_error);
  if (!soft) return;
  world->softs.grab = (SoftGrab){0};
  wake_soft_body(soft);
}

tp_soft tp_grabbed_soft(const tp_world *world) {
  return world ? world->softs.grab.soft : (tp_soft){0};
}
