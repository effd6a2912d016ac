// When an island looks for contacts, and how each one is set up and matched with its predecessor.
//
// A contact is a plane that a point may not cross. It is made before the features meet, and it is
// good for as long as they move by less than a cell. So a fast island searches several times a
// step.
#include "physics/soft_bodies/step/island.h"

#define MAX_TRAVEL 0.75f   // cells, between two searches
enum { MAX_SEARCHES = 8 }; // that are planned for one step
// A node may be struck as hard as the fastest thing in the island. It looks that far, but at most:
#define MAX_EXTRA_REACH 0.5f   // cells
#define SOLID_EXTRA_REACH 0.1f // A solid needs less, because it can tell what has got inside it.
#define SLOP 0.25f             // of the tolerance
// A rigid body's contacts are good until its turning has moved its surface by this much of its
// smallest extent.
#define MAX_ARC 0.25f

// Contacts of one feature with the same body are the same if their normals have this cosine, and
// they are within this many cells.
#define DUPLICATE_COSINE 0.97f
#define DUPLICATE_DISTANCE 0.02f
// A new contact takes over the impulses of an old one if their normals have this cosine.
#define MATCHING_COSINE 0.7f
// A contact is left out if more than this share of each side is pinned, as it could never be met.
#define MAX_PINNED_SHARE 0.7f

vec3s nearest_on_facet(const vec3s *points, const Facet *facet, vec3s point, float weights[3]) {
  vec3s corners[3] = {points[facet->nodes[0]], points[facet->nodes[1]], points[facet->nodes[2]]};
  vec3s u = sub(corners[1], corners[0]), v = sub(corners[2], corners[0]),
        p = sub(point, corners[0]);
  vec3s normal = cross(u, v);
  float squared = length_squared(normal), inverse = squared > FLT_MIN ? 1 / squared : 0;
  float s = dot(cross(p, v), normal) * inverse, t = dot(cross(u, p), normal) * inverse;
  float inside[3] = {1 - s - t, s, t}, least = INFINITY;
  memcpy(weights, inside, sizeof inside);
  vec3s nearest = add_scaled(add_scaled(corners[0], u, s), v, t);
  for (int i = 0; i < 3; i++) { // It may be beyond the edge that is opposite a negative weight.
    int j = (i + 1) % 3, k = (i + 2) % 3;
    if (inside[k] >= 0 && inverse > 0) continue;
    vec3s edge = sub(corners[j], corners[i]);
    float along = dot(sub(point, corners[i]), edge) / glm_max(length_squared(edge), FLT_MIN);
    along = glm_clamp(along, 0, 1);
    vec3s on_edge = add_scaled(corners[i], edge, along);
    if (length_squared(sub(point, on_edge)) >= least) continue;
    least = length_squared(sub(point, on_edge));
    nearest = on_edge;
    weights[i] = 1 - along;
    weights[j] = along;
    weights[k] = 0;
  }
  return nearest;
}

vec3s meeting_velocity(const SoftIsland *island, const Meeting *meeting) {
  Float4 sum = {0};
  for (int i = 0; i < meeting->count; i++)
    sum += meeting->weights[i] * island->nodes.velocity[meeting->nodes[i]];
  return vec3_of(sum);
}

// ---- New contacts

static vec3s place_of(const Member *member, const Meeting *meeting) {
  vec3s place = ZERO;
  for (int i = 0; i < meeting->count; i++)
    if (meeting->weights[i] > 0)
      place = add_scaled(place, member->soft->rest.items[meeting->nodes[i] - member->first],
                         meeting->weights[i]);
  return place;
}

// Returns the room for a new contact, or NULL if the same one is there already and is nearer.
// Until the search ends, a contact's `gap` is the present one.
static SoftContact *claim_contact(Member *member, const Meeting *meeting, int other) {
  int *latest = &member->latest.items[meeting->feature];
  vec3s place = place_of(member, meeting);
  float near = glm_pow2(DUPLICATE_DISTANCE * member->soft->cell);
  for (int i = *latest; i != NONE; i = member->contacts.items[i].next) {
    SoftContact *known = &member->contacts.items[i];
    if (known->other == other && dot(vec3_of(known->normal), meeting->normal) > DUPLICATE_COSINE &&
        length_squared(sub(known->place, place)) < near) {
      if (meeting->gap >= known->gap) return NULL;
      known->place = place;
      return known;
    }
  }
  if (!RESERVE(member->contacts, member->contacts.count + 1)) {
    member->out_of_memory = true;
    return NULL;
  }
  member->contacts.items[member->contacts.count].next = *latest;
  member->contacts.items[member->contacts.count].place = place;
  *latest = member->contacts.count++;
  return &member->contacts.items[*latest];
}

// The nodes with negative weights belong to `other`.
static void fill_contact(SoftContact *contact, const Member *member, const Member *other,
                         const Meeting *meeting) {
  *contact =
      (SoftContact){.normal = float4_from_vec3(meeting->normal),
                    .gap = meeting->gap,
                    .slop = SLOP * glm_min(tolerance_of(member->soft), tolerance_of(other->soft)),
                    .obstacle = NONE,
                    .proxy = NONE,
                    .feature = meeting->feature,
                    .facet = meeting->facet,
                    .place = contact->place,
                    .next = contact->next};
  for (int i = 0; i < meeting->count; i++) {
    const Member *owner = meeting->weights[i] > 0 ? member : other;
    if (meeting->weights[i] == 0) continue;
    int k = contact->count++;
    contact->nodes[k] = meeting->nodes[i];
    contact->weights[k] = meeting->weights[i];
    contact->responses[k] =
        meeting->weights[i] / owner->soft->masses.items[meeting->nodes[i] - owner->first];
  }
}

static bool is_pinned_side(const Member *member, const Meeting *meeting, float sign) {
  float share = 0;
  for (int i = 0; i < meeting->count; i++)
    if (sign * meeting->weights[i] > 0 && member->pinned.items[meeting->nodes[i] - member->first])
      share += sign * meeting->weights[i];
  return share > MAX_PINNED_SHARE;
}

void add_soft_contact(const SoftIsland *island, Member *member, const Member *other,
                      const Meeting *meeting) {
  float closing = -dot(meeting->normal, meeting_velocity(island, meeting));
  if (meeting->gap > glm_min(member->reach, other->reach) + glm_max(closing, 0) * island->span)
    return;
  if (is_pinned_side(member, meeting, 1) && is_pinned_side(other, meeting, -1)) return;
  SoftContact *contact = claim_contact(member, meeting, 2 * other->slot + 1);
  if (!contact) return;
  fill_contact(contact, member, other, meeting);
  contact->inverse_tangent_mass = nodes_inverse_mass(contact);
  contact->mass = contact->tangent_mass = 1 / contact->inverse_tangent_mass;
  contact->other = 2 * other->slot + 1;
  contact->friction = sqrtf(member->soft->def.friction * other->soft->def.friction);
}

// Sets all that depends on the contact's normal and on the point of the rigid surface.
void aim_at_proxy(const SoftIsland *island, const Member *member, int index, vec3s point,
                  SoftContact *contact) {
  const Proxy *proxy = &island->proxies.items[index];
  vec3s n = vec3_of(contact->normal), arm = sub(point, proxy_center(proxy));
  vec3s surface = negate(island->frame_velocity);
  float along = nodes_inverse_mass(contact), across = along;
  if (proxy->movable) {
    contact->proxy = index;
    contact->arm = arm;
    vec3s t1 = perpendicular(n), t2 = cross(n, t1);
    along += proxy_inverse_mass(proxy, n, cross(arm, n));
    // Friction uses one mass for every direction, so it takes a bound that cannot overshoot.
    across += proxy_inverse_mass(proxy, t1, cross(arm, t1)) +
              proxy_inverse_mass(proxy, t2, cross(arm, t2));
  } else {
    surface = add(surface, proxy_velocity(proxy, arm));
  }
  const Body *body = body_of_proxy(island, proxy);
  if (body->roles & (ROLE_CONVEYOR | ROLE_CHARACTER)) {
    vec3s belt = surface_velocity_of(body, negate(n));
    surface = add(surface, add_scaled(belt, n, -dot(belt, n)));
  }
  contact->surface_velocity = float4_from_vec3(surface);
  contact->mass = 1 / along;
  contact->tangent_mass = 1 / across;
  contact->inverse_tangent_mass = across;
  const tp_material *parts = tp_shape_materials(&body->def.shape);
  contact->friction = sqrtf(member->soft->def.friction *
                            (parts ? parts[contact->piece].friction : body->def.friction));
}

void add_rigid_contact(const SoftIsland *island, Member *member, int index,
                       const Meeting *meeting) {
  const Proxy *proxy = &island->proxies.items[index];
  vec3s n = meeting->normal, first = member->points.items[meeting->nodes[0] - member->first];
  vec3s point = add_scaled(first, n, -meeting->gap - skin_radius(member->soft, RIGID_CLEARANCE));
  for (int i = 0; i < meeting->count; i++) {
    int node = meeting->nodes[i] - member->first;
    if (member->soft->exempt.items[node] == proxy->body && meeting->weights[i] > 0) return;
    point = add_scaled(point, sub(member->points.items[node], first), meeting->weights[i]);
  }
  vec3s surface =
      sub(proxy_velocity(proxy, sub(point, proxy_center(proxy))), island->frame_velocity);
  float closing = dot(n, sub(surface, meeting_velocity(island, meeting)));
  if (meeting->gap > member->reach + glm_max(closing, 0) * island->span) return;
  if (!proxy->movable && is_pinned_side(member, meeting, 1)) return;
  SoftContact *contact = claim_contact(member, meeting, 2 * proxy->body);
  if (!contact) return;
  fill_contact(contact, member, member, meeting);
  contact->piece = meeting->facet;
  aim_at_proxy(island, member, index, point, contact);
  contact->other = 2 * proxy->body;
  contact->obstacle = meeting->is_unconfirmed ? index : NONE;
}

// ---- The warm start

void remember_contacts(const SoftIsland *island, Member *member) {
  SoftBody *soft = member->soft;
  soft->touches.count = 0;
  member->out_of_memory |= !RESERVE(soft->touches, member->contacts.capacity);
  for (int i = 0; i < member->contacts.count && !member->out_of_memory; i++) {
    const SoftContact *contact = &member->contacts.items[i];
    // One that overlaps is kept even without a force, because it knows which side is which.
    if (contact->impulse == 0 && contact_gap(island, contact) >= 0) continue;
    soft->touches.items[soft->touches.count++] =
        (Touch){.feature = contact->feature,
                .other = contact->other,
                .facet = contact->facet,
                .place = contact->place,
                .normal = vec3_of(contact->normal),
                .force = vec3_of(impulse_of(contact) / island->h)};
  }
}

static SoftContact *successor_of(const Member *member, const Touch *touch) {
  SoftContact *best = NULL;
  float best_score = -INFINITY;
  for (int i = member->latest.items[touch->feature]; i != NONE;
       i = member->contacts.items[i].next) {
    SoftContact *contact = &member->contacts.items[i];
    float cosine = dot(vec3_of(contact->normal), touch->normal);
    float score = cosine - length(sub(contact->place, touch->place)) / member->soft->cell;
    if (contact->other != touch->other || cosine < MATCHING_COSINE || score <= best_score) continue;
    best = contact;
    best_score = score;
  }
  return best;
}

static void match_contacts(const SoftIsland *island, Member *member) {
  for (int i = 0; i < member->soft->touches.count; i++) {
    const Touch *touch = &member->soft->touches.items[i];
    SoftContact *contact = length_squared(touch->force) > 0 ? successor_of(member, touch) : NULL;
    if (!contact) continue;
    contact->obstacle = NONE;
    // The normal may have turned, so the force is resolved again.
    vec3s n = vec3_of(contact->normal), impulse = scale(touch->force, island->h);
    contact->impulse += glm_max(dot(impulse, n), 0);
    contact->friction_impulse += float4_from_vec3(add_scaled(impulse, n, -dot(impulse, n)));
  }
  for (int i = 0; i < member->contacts.count; i++) {
    SoftContact *contact = &member->contacts.items[i];
    contact->gap -= contact_gap(island, contact) - contact->gap;
  }
}

// ---- One search

void locate_nodes(const SoftIsland *island, Member *member) {
  Float4 frame = float4_from_vec3(island->frame_velocity) * island->time;
  for (int i = 0; i < node_count(member->soft); i++)
    member->points.items[i] =
        vec3_of(member->nodes.start[i] + (member->nodes.displacement[i] + frame));
}

void find_normals(Member *member) {
  const SoftBody *soft = member->soft;
  memset(member->normals.items, 0, ARRAY_BYTES(member->normals));
  for (int i = 0; i < soft->facets.count; i++) {
    const Facet *facet = &soft->facets.items[i];
    vec3s normal = facet_normal(member->points.items, facet);
    member->facet_normals.items[i] = direction_or(normal, ZERO);
    for (int k = 0; k < 3; k++) {
      vec3s *sum = &member->normals.items[facet->nodes[k]];
      *sum = add_scaled(*sum, normal, 1.0f / 6);
    }
  }
}

static void prepare_search(const SoftIsland *island, Member *member) {
  SoftBody *soft = member->soft;
  if (island->substep > 0) remember_contacts(island, member);
  member->contacts.count = 0;
  for (int i = 0; i < member->latest.count; i++) member->latest.items[i] = NONE;
  float falling = length(island->world->context->settings.gravity) * island->span * island->span;
  float most = soft->def.type == TP_SOLID ? SOLID_EXTRA_REACH : MAX_EXTRA_REACH;
  member->reach = RESTING_REACH * soft->cell + glm_min(island->travel + falling, most * soft->cell);

  locate_nodes(island, member);
  if (soft->def.self_collision || island->members.count > 1 || soft->def.type == TP_SOLID)
    find_normals(member);
  for (int i = 0; i < node_count(soft); i++) {
    Float4 from = float4_from_vec3(member->points.items[i]);
    Float4 to = from + member->nodes.velocity[i] * island->span;
    member->boxes.items[i] = (PackedBox){simd_min(from, to), simd_max(from, to)};
  }
  member->bounds = refit_facets(soft, member->boxes.items);
  prepare_mesh_contacts(island, member);
}

static void search(const SoftIsland *island, Member *member) {
  find_mesh_contacts(island, member);
  find_rigid_contacts(island, member);
  match_contacts(island, member);
}

// Returns the highest speed of a node or of a rigid neighbour, in the island's frame.
static float highest_speed(const SoftIsland *island) {
  float squared = 0, speed = 0;
  for (int i = 0; i < island->node_count; i++)
    squared = glm_max(squared, length_squared(vec3_of(island->nodes.velocity[i])));
  for (int m = 0; m < island->members.count; m++) {
    const IntArray *proxies = &island->members.items[m]->proxies;
    for (int i = 0; i < proxies->count; i++) {
      const Proxy *proxy = &island->proxies.items[proxies->items[i]];
      float spin = length(proxy->now.angular_velocity);
      float turning = spin > 0 ? spin * body_of_proxy(island, proxy)->sweep_radius : 0;
      speed = glm_max(speed, length(sub(proxy->now.velocity, island->frame_velocity)) + turning);
    }
  }
  return glm_max(speed, sqrtf(squared));
}

bool has_turned_too_far(const SoftIsland *island) {
  for (int i = 1; i < island->proxies.count; i++) {
    const Proxy *proxy = &island->proxies.items[i];
    if (length_squared(proxy->carried.linear) == 0 || !proxy->movable) continue;
    const Body *body = body_of_proxy(island, proxy);
    float turn = length(sub(proxy->now.turn, proxy->searched_turn));
    if (turn * body->sweep_radius > MAX_ARC * body->extent.min_extent) return true;
  }
  return false;
}

int find_soft_contacts(SoftIsland *island) {
  float speed = highest_speed(island), cell = INFINITY;
  for (int m = 0; m < island->members.count; m++)
    cell = glm_min(cell, island->members.items[m]->soft->cell);
  for (int i = 1; i < island->proxies.count; i++) // A small body needs them as a small cell does.
    if (island->proxies.items[i].movable)
      cell = glm_min(cell, body_of_proxy(island, &island->proxies.items[i])->extent.max_extent);
  int left = island->substeps - island->substep;
  float needed = speed * island->h * (float)left / (MAX_TRAVEL * cell);
  int allowed = MAX_SEARCHES * left / island->substeps;
  int searches = 1 + (int)glm_min(needed, (float)allowed);
  int interval = (left + searches - 1) / searches;
  island->span = island->h * (float)interval;
  island->travel = speed * island->span;

  unbatch_contacts(island);
  for_each_member(island, prepare_search);
  for_each_member(island, search);

  memset(island->nodes.push, 0, (size_t)island->node_count * sizeof(Float4));
  for (int i = 0; i < island->proxies.count; i++) {
    Proxy *proxy = &island->proxies.items[i];
    proxy->carried = (Impulse){0};
    proxy->searched_turn = proxy->now.turn;
  }
  island->out_of_memory |= !batch_contacts(island);
  island->proxy_passes = count_proxy_passes(island);
  carry_contacts(island);
  carry_pins(island);
  return interval;
}
