// Surfaces that move, and surfaces that stick.
//
// A conveyor changes only the slip that friction opposes: see surface_slip() in graph/contact.c.
//
// A sticky body is stopped by an ordinary contact, without restitution, and a fixed joint then
// takes that contact's place. Both act equally on the two bodies, so the collision is perfectly
// inelastic and keeps their momentum. The joint can only be added between steps, and by then a fast
// body has slid on. So a sweep finds where the two will meet, and after the step they are put back
// there.
#include "physics/topple_bodies.h"
#include "physics/world/world.h"

// ---- Conveyors

tp_status tp_set_surface_velocity(tp_world *world, tp_body body_id, tp_vec3 velocity) {
  tp_status status;
  Body *body = body_to_edit(world, body_id, &status);
  if (!body) return status;
  if (!is_usable(velocity)) return TP_NOT_FINITE;
  if (glms_vec3_eqv(velocity, body->surface_velocity)) return TP_OK;
  body->surface_velocity = velocity;
  set_role(body, ROLE_CONVEYOR, length_squared(velocity) > 0);
  wake_for_edit(world, (int)body_id.index);
  return edit_status(world);
}

tp_vec3 tp_get_surface_velocity(const tp_world *world, tp_body body_id) {
  const Body *body = body_of(world, body_id);
  return body ? body->surface_velocity : ZERO;
}

// ---- Welds

static bool either_is_sticky(const tp_world *world, int a, int b) {
  return (world->bodies.items[a].roles | world->bodies.items[b].roles) & ROLE_STICKY;
}

// The joint ends the pair, so two bodies are welded only once.
static void weld(tp_world *world, int a, int b, vec3s point) {
  tp_joint_spec spec = tp_default_joint_spec(TP_FIXED);
  spec.def.a = body_handle(&world->bodies, a);
  spec.def.b = body_handle(&world->bodies, b);
  if (tp_place_joint(world, &spec.def, point, vec(1, 0, 0)) != TP_OK) return;
  tp_joint joint = add_checked_joint(world, &spec);
  check_alloc(&world->context, joint.generation && PUSH(world->roles.welds, joint));
}

// Returns a point of the pair's contacts whose gap is within the slop, if there is one.
static bool find_touching_point(const tp_world *world, const ActivePair *pair, vec3s *point) {
  const ContactSet *contacts = &world->graph.contacts;
  for (int i = pair->first_contact; i != NONE; i = contacts->items[i].next) {
    const Contact *contact = &contacts->items[i];
    for (int k = 0; k < contact->point_count; k++) {
      if (contact->points[k].separation > contact_slop(contact->size / 2)) continue;
      *point = contact_point(world, contact, contact->points[k].arm);
      return true;
    }
  }
  return false;
}

static Sweep predicted_path(const tp_world *world, const Body *body, vec3s origin) {
  return (Sweep){&body->def.shape,
                 {sub(body->pose.position, origin), body->pose.rotation},
                 sub(body->center, origin),
                 body->predicted_displacement,
                 scale(body->angular_velocity, world->context.dt)};
}

static void predict_impact(tp_world *world, int a, int b) {
  const Body *first = &world->bodies.items[a], *second = &world->bodies.items[b];
  if (!aabbs_overlap(world->bounds.items[a].swept, world->bounds.items[b].swept)) return;
  Sweep of_a = predicted_path(world, first, first->center);
  Sweep of_b = predicted_path(world, second, first->center);
  float slop = contact_slop(glm_min(first->extent.min_extent, second->extent.min_extent));
  StickyImpact impact = {.a = a, .b = b};
  if (!time_of_impact(&of_a, &of_b, slop, NULL, &impact.fraction)) return;
  impact.b_in_a =
      pose_to_local(sweep_pose(&of_a, impact.fraction), sweep_pose(&of_b, impact.fraction));
  check_alloc(&world->context, PUSH(world->roles.impacts, impact));
}

// The list is taken backwards, because the last active pair takes the place of one that ends.
void weld_near_bodies(tp_world *world) {
  world->roles.impacts.count = 0;
  for (int i = world->pairs.active.count - 1; i >= 0 && world->roles.sticky_count > 0; i--) {
    ActivePair pair = world->pairs.active.items[i];
    vec3s point;
    if (!either_is_sticky(world, pair.a, pair.b)) continue;
    if (find_touching_point(world, &pair, &point))
      weld(world, pair.a, pair.b, point);
    else
      predict_impact(world, pair.a, pair.b);
  }
}

static int compare_impacts(const void *first, const void *second) {
  const StickyImpact *p = first, *q = second;
  if (p->fraction != q->fraction) return p->fraction < q->fraction ? -1 : 1;
  return p->a != q->a ? p->a - q->a : p->b - q->b;
}

static bool came_true(const tp_world *world, const StickyImpact *impact) {
  for (int i = 0; i < world->events.of_step.count; i++) {
    const tp_contact_event *event = &world->events.of_step.items[i];
    if (event->began && (int)event->a.index == impact->a && (int)event->b.index == impact->b)
      return is_in_bounds(&world->bodies.items[impact->a]) &&
             is_in_bounds(&world->bodies.items[impact->b]);
  }
  return false;
}

// Returns the inverse of its mass, or 0 if it may not be moved. An earlier impact in this step, of
// those that are kept, has changed its path, so later ones were predicted wrongly.
static float mobility(const tp_world *world, int index, int earlier_impacts) {
  const Body *body = &world->bodies.items[index];
  for (int i = 0; i < earlier_impacts; i++)
    if (world->roles.impacts.items[i].a == index || world->roles.impacts.items[i].b == index)
      return 0;
  return is_dynamic(body) && is_awake(body) && body->joint_count == 0 ? 1 / body->mass : 0;
}

static void shift_body(tp_world *world, Body *body, vec3s shift, versors rotation) {
  int index = index_of(&world->bodies, body);
  body->center = add(body->center, shift);
  body->delta_position = add(body->delta_position, shift);
  body->pose.rotation = quat_normalize(rotation);
  body->pose.position = sub(body->center, rotate(body->pose.rotation, body->local_center));
  update_inverse_inertia(body);
  reset_bounds(body, &world->bounds.items[index]);
  broadphase_move(world->broad, index, world->bounds.items[index].fat);
}

// The lighter body turns. Both shift, so that their centre of mass stays where it is.
static void put_back(tp_world *world, Body *light, Body *heavy, tp_pose light_in_heavy,
                     float share) {
  tp_pose wanted = pose_to_world(heavy->pose, light_in_heavy);
  vec3s error = sub(to_world(wanted, light->local_center), light->center);
  shift_body(world, light, scale(error, share), wanted.rotation);
  if (share < 1) shift_body(world, heavy, scale(error, share - 1), heavy->pose.rotation);
}

// Two bodies of which neither may be moved are left to weld_near_bodies() in the next step.
void place_struck_bodies(tp_world *world) {
  StickyImpact *impacts = world->roles.impacts.items;
  int count = world->roles.impacts.count, kept = 0;
  if (count > 1) qsort(impacts, (size_t)count, sizeof *impacts, compare_impacts);
  for (int i = 0; i < count; i++) {
    StickyImpact impact = impacts[i];
    if (!came_true(world, &impact)) continue;
    Body *a = &world->bodies.items[impact.a], *b = &world->bodies.items[impact.b];
    float of_a = mobility(world, impact.a, kept), of_b = mobility(world, impact.b, kept);
    if (of_a + of_b == 0) continue;
    if (of_b >= of_a)
      put_back(world, b, a, impact.b_in_a, of_b / (of_a + of_b));
    else
      put_back(world, a, b, pose_to_local(impact.b_in_a, IDENTITY_POSE), of_a / (of_a + of_b));
    impacts[kept++] = impact;
  }
  world->roles.impacts.count = kept;
}

// The joint goes at the centre of the smaller body.
void weld_struck_bodies(tp_world *world) {
  for (int i = 0; i < world->roles.impacts.count; i++) {
    int a = world->roles.impacts.items[i].a, b = world->roles.impacts.items[i].b;
    const Body *first = &world->bodies.items[a], *second = &world->bodies.items[b];
    weld(world, a, b,
         (first->extent.max_extent < second->extent.max_extent ? first : second)->center);
  }
}

// Removes the welds of `body`, which may be NONE, and those that have no sticky body left.
void release_welds(tp_world *world, int body) {
  int kept = 0;
  for (int i = 0; i < world->roles.welds.count; i++) {
    tp_joint handle = world->roles.welds.items[i];
    const Joint *joint = find_joint(world, handle);
    if (!joint) continue;
    int a = joint->ends[0].body, b = joint->ends[1].body;
    if (b == NONE) continue; // The user has made it into a joint of their own.
    if (a == body || b == body || !either_is_sticky(world, a, b))
      remove_joint(world, (int)handle.index);
    else
      world->roles.welds.items[kept++] = handle;
  }
  world->roles.welds.count = kept;
}

tp_status tp_set_sticky(tp_world *world, tp_body body_id, bool sticky) {
  tp_status status;
  Body *body = body_to_edit(world, body_id, &status);
  if (!body || sticky == tp_is_sticky(world, body_id)) return status;
  set_role(body, ROLE_STICKY, sticky);
  world->roles.sticky_count += sticky ? 1 : -1;
  if (!sticky) release_welds(world, NONE);
  wake_for_edit(world, (int)body_id.index);
  return edit_status(world);
}

bool tp_is_sticky(const tp_world *world, tp_body body_id) {
  const Body *body = body_of(world, body_id);
  return body && body->roles & ROLE_STICKY;
}
