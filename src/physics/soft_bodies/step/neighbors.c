// Which bodies take part in the soft bodies' step, how they form islands, and when those sleep.
//
// A soft body and the rigid bodies near it are awake or asleep together. A sleeping one keeps a
// hash of those bodies, so it notices when any of them is moved, changed or removed.
#include "physics/soft_bodies/step/island.h"

// m: how far a soft body may reach in this step.
static float reach_of(const SoftSurroundings *world, const SoftBody *soft) {
  float dt = world->context->dt, falling = length(world->context->settings.gravity) * dt;
  return skin_radius(soft, SOFT_CLEARANCE) + 2 * RESTING_REACH * soft->cell +
         (soft->asleep ? 0 : (soft->max_speed + falling) * dt);
}

static bool are_near(const SoftSurroundings *world, const SoftBody *a, const SoftBody *b) {
  return aabbs_overlap(aabb_grown(a->bounds, reach_of(world, a) + reach_of(world, b)), b->bounds) &&
         groups_agree(&a->def, b->def.group, b->def.mask);
}

// ---- The rigid bodies near a soft body

typedef struct NeighborSearch {
  const SoftSurroundings *world;
  const SoftBody *soft;
  float reach;
  float fastest; // m: the furthest that a neighbour moves in this step
  IntArray *list;
  uint64_t hash;
  bool any_awake;
} NeighborSearch;

static bool stop_at_once(void *context, int item) {
  (void)context, (void)item;
  return false;
}

static bool is_neighbor(const NeighborSearch *search, int index) {
  const Body *body = &search->world->bodies->items[index];
  tp_aabb box = aabb_grown(search->world->bounds->items[index].swept, search->reach);
  return touches_body(search->soft, body) &&
         !tree_query(&search->soft->tree, box, stop_at_once, NULL);
}

static void search_neighbors(NeighborSearch *search, BodyVisitor *visit) {
  broadphase_query(search->world->broad, aabb_grown(search->soft->bounds, search->reach), visit,
                   search);
}

static bool list_neighbor(void *context, int index) {
  NeighborSearch *search = context;
  if (!is_neighbor(search, index)) return true;
  const Body *body = &search->world->bodies->items[index];
  search->fastest =
      glm_max(search->fastest, length(body->predicted_displacement) + body->predicted_arc);
  return check_alloc(search->world->context, PUSH(*search->list, index));
}

// The hashes of the bodies are added, so their order does not matter.
static void add_to_hash(NeighborSearch *search, const Body *body) {
  vec3s size = body->def.shape.size, at = body->pose.position;
  versors q = body->pose.rotation;
  const float values[] = {at.x,
                          at.y,
                          at.z,
                          q.x,
                          q.y,
                          q.z,
                          q.w,
                          size.x,
                          size.y,
                          size.z,
                          body->def.shape.radius,
                          body->def.shape.length,
                          body->def.friction,
                          body->mass,
                          body->surface_velocity.x,
                          body->surface_velocity.y,
                          body->surface_velocity.z,
                          body->extent.max_extent};
  uint64_t hash = body->generation + 1;
  for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
    uint32_t bits;
    memcpy(&bits, &values[i], sizeof bits);
    hash = (hash ^ bits ^ hash >> 32) * 0x100000001b3;
  }
  search->hash += hash;
  search->any_awake |= is_awake(body);
}

static bool hash_neighbor(void *context, int index) {
  NeighborSearch *search = context;
  if (is_neighbor(search, index)) add_to_hash(search, &search->world->bodies->items[index]);
  return true;
}

static NeighborSearch survey(const SoftSurroundings *world, const SoftBody *soft) {
  NeighborSearch search = {.world = world, .soft = soft, .reach = reach_of(world, soft)};
  search_neighbors(&search, hash_neighbor);
  for (int i = 0; i < soft->pins.count; i++) {
    const Body *body = find_body(world->bodies, soft->pins.items[i].body);
    if (body) add_to_hash(&search, body);
  }
  return search;
}

static void wake_rigid(const SoftSurroundings *world, int index) {
  if (is_asleep(&world->bodies->items[index]))
    wake_body(world->context, world->bodies, world->bounds, world->pairs, world->graph, index);
}

static int compare_ints(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void list_neighbors(const SoftSurroundings *world, Member *member) {
  const SoftBody *soft = member->soft;
  IntArray *list = &member->neighbors;
  NeighborSearch search = {
      .world = world, .soft = soft, .reach = reach_of(world, soft), .list = list};
  list->count = 0;
  search_neighbors(&search, list_neighbor);
  if (search.fastest > RESTING_REACH * soft->cell) { // A blow may carry it to something else.
    search.reach += search.fastest;
    list->count = 0;
    search_neighbors(&search, list_neighbor);
  }
  for (int i = 0; i < soft->pins.count; i++) {
    tp_body body = soft->pins.items[i].body;
    if (body.generation) check_alloc(world->context, PUSH(*list, (int)body.index));
  }
  // The order must not depend on the broad phase.
  if (list->count > 1) qsort(list->items, (size_t)list->count, sizeof(int), compare_ints);
  int kept = 0;
  for (int i = 0; i < list->count; i++)
    if (i == 0 || list->items[i] != list->items[i - 1]) list->items[kept++] = list->items[i];
  list->count = kept;
  for (int i = 0; i < kept; i++) wake_rigid(world, list->items[i]);
}

bool drop_lost_pins(const BodySet *bodies, SoftBody *soft) {
  int kept = 0, count = soft->pins.count, cleared = NONE;
  for (int i = 0; i < count; i++) {
    Pin pin = soft->pins.items[i];
    if (!pin.body.generation || find_body(bodies, pin.body)) {
      soft->pins.items[kept++] = pin;
    } else if (cleared != (int)pin.body.index) {
      cleared = (int)pin.body.index;
      for (int k = 0; k < node_count(soft); k++)
        if (soft->exempt.items[k] == cleared) soft->exempt.items[k] = NONE;
    }
  }
  soft->pins.count = kept;
  return kept == count || set_soft_material(soft);
}

// ---- Waking

static bool is_disturbed(const SoftSurroundings *world, const SoftSet *softs,
                         const SoftBody *soft) {
  NeighborSearch around = survey(world, soft);
  if (around.any_awake || around.hash != soft->surroundings || pushes_change(world)) return true;
  for (int i = 0; i < softs->count; i++) {
    const SoftBody *other = &softs->items[i];
    if (other->generation && !other->asleep && are_near(world, soft, other)) return true;
  }
  return false;
}

void find_soft_neighbors(const SoftSurroundings *world, SoftSet *softs) {
  if (!softs->scratch) softs->scratch = calloc(1, sizeof *softs->scratch);
  SoftScratch *scratch = softs->scratch;
  if (!check_alloc(world->context, scratch && EXTEND_ZEROED(scratch->members, softs->count)))
    return;
  for (int i = 0; i < softs->count; i++) scratch->members.items[i].root = NONE;
  // Each body that wakes may wake others, so this goes on until none does.
  for (bool changed = true; changed;) {
    changed = false;
    for (int i = 0; i < softs->count; i++) {
      Member *member = &scratch->members.items[i];
      SoftBody *soft = &softs->items[i];
      if (!soft->generation || member->root != NONE) continue;
      if (soft->asleep && !is_disturbed(world, softs, soft)) continue;
      if (soft->asleep) wake_soft_body(soft);
      member->soft = soft;
      member->slot = member->root = i;
      check_alloc(world->context, drop_lost_pins(world->bodies, soft));
      list_neighbors(world, member);
      changed = true;
    }
  }
}

static bool wake_neighbor(void *context, int index) {
  const NeighborSearch *search = context;
  if (is_neighbor(search, index)) wake_rigid(search->world, index);
  return true;
}

void wake_around_soft(const SoftSurroundings *world, SoftSet *softs, const SoftBody *soft) {
  search_neighbors(&(NeighborSearch){.world = world, .soft = soft, .reach = reach_of(world, soft)},
                   wake_neighbor);
  for (int i = 0; i < soft->pins.count; i++)
    if (find_body(world->bodies, soft->pins.items[i].body))
      wake_rigid(world, (int)soft->pins.items[i].body.index);
  for (int i = 0; i < softs->count; i++) {
    SoftBody *other = &softs->items[i];
    if (other == soft || (other->generation && are_near(world, soft, other))) wake_soft_body(other);
  }
}

// ---- Islands, by union-find

static int find_root(Member *members, int slot) {
  while (members[slot].root != slot) slot = members[slot].root = members[members[slot].root].root;
  return slot;
}

static void unite(Member *members, int a, int b) {
  a = find_root(members, a);
  b = find_root(members, b);
  members[larger_int(a, b)].root = smaller_int(a, b);
}

static void unite_neighbors(const SoftSurroundings *world, SoftScratch *scratch, int slot) {
  Member *members = scratch->members.items, *member = &members[slot];
  for (int i = 0; i < slot; i++)
    if (members[i].root != NONE && are_near(world, member->soft, members[i].soft))
      unite(members, i, slot);
  for (int i = 0; i < member->neighbors.count; i++) {
    const Body *body = &world->bodies->items[member->neighbors.items[i]];
    if (!is_dynamic(body)) continue;
    int *owner = &scratch->owners.items[body->island];
    if (*owner != NONE) unite(members, *owner, slot);
    *owner = slot;
  }
}

bool group_soft_islands(const SoftSurroundings *world, SoftSet *softs) {
  SoftScratch *scratch = softs->scratch;
  Member *members = scratch->members.items;
  scratch->island_count = 0;
  if (!RESIZE(scratch->owners, world->islands->count)) return false;
  for (int i = 0; i < scratch->owners.count; i++) scratch->owners.items[i] = NONE;
  for (int i = 0; i < softs->count; i++)
    if (members[i].root != NONE) unite_neighbors(world, scratch, i);

  for (int i = 0; i < softs->count; i++) {
    if (members[i].root == NONE) continue;
    int root = find_root(members, i);
    if (root == i) {
      if (!EXTEND_ZEROED(scratch->islands, scratch->island_count + 1)) return false;
      members[i].island = scratch->island_count++;
      SoftIsland *fresh = &scratch->islands.items[members[i].island];
      fresh->members.count = fresh->element_count = 0;
      fresh->world = world;
      fresh->grabbed = NULL;
    }
    SoftIsland *island = &scratch->islands.items[members[root].island];
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!PUSH(island->members, &members[i])) return false;
    island->element_count += members[i].soft->elements.count;
    island->grab = &softs->grab;
    if (find_soft(softs, softs->grab.soft) == members[i].soft) island->grabbed = &members[i];
  }
  return true;
}

// ---- Sleep

static Island *rigid_island_of(const SoftSurroundings *world, const Proxy *proxy) {
  return proxy->movable ? &world->islands->items[world->bodies->items[proxy->body].island] : NULL;
}

static bool is_at_rest(const SoftSurroundings *world, const SoftIsland *island) {
  const tp_settings *settings = &world->context->settings;
  if (!settings->sleep || island->grabbed) return false;
  for (int i = 0; i < island->members.count; i++) {
    const SoftBody *soft = island->members.items[i]->soft;
    if (!soft->def.can_sleep || soft->rest_time == 0 || soft->rest_time < settings->sleep_time)
      return false;
  }
  for (int i = 1; i < island->proxies.count; i++) {
    const Proxy *proxy = &island->proxies.items[i];
    const Body *body = &world->bodies->items[proxy->body];
    if (proxy->movable ? rigid_island_of(world, proxy)->cannot_sleep
                       : !is_dynamic(body) && is_awake(body))
      return false;
  }
  return true;
}

void put_soft_to_sleep(const SoftSurroundings *world, SoftBody *soft) {
  stop_soft_body(soft);
  soft->surroundings = survey(world, soft).hash;
}

void sleep_soft_islands(const SoftSurroundings *world, SoftSet *softs) {
  for (int i = 0; i < softs->scratch->island_count; i++) {
    const SoftIsland *island = &softs->scratch->islands.items[i];
    bool sleeps = is_at_rest(world, island);
    for (int k = 1; k < island->proxies.count; k++) {
      Island *rigid = rigid_island_of(world, &island->proxies.items[k]);
      if (rigid) rigid->cannot_sleep = !sleeps;
      if (rigid && sleeps) rigid->excess_energy = -INFINITY; // The soft bodies have judged that.
    }
    for (int k = 0; sleeps && k < island->members.count; k++)
      put_soft_to_sleep(world, island->members.items[k]->soft);
  }
}

void free_soft_scratch(SoftScratch *scratch) {
  if (!scratch) return;
  for (int i = 0; i < scratch->members.count; i++) {
    Member *member = &scratch->members.items[i];
    FREE_ARRAY(member->neighbors);
    FREE_ARRAY(member->proxies);
    FREE_ARRAY(member->contacts);
    FREE_ARRAY(member->pinned);
    FREE_ARRAY(member->points);
    FREE_ARRAY(member->normals);
    FREE_ARRAY(member->facet_normals);
    FREE_ARRAY(member->boxes);
    FREE_ARRAY(member->latest);
    FREE_ARRAY(member->sides);
    FREE_ARRAY(member->edges);
    FREE_ARRAY(member->prominences);
    FREE_ARRAY(member->probes);
  }
  for (int i = 0; i < scratch->islands.count; i++) {
    SoftIsland *island = &scratch->islands.items[i];
    FREE_ARRAY(island->members);
    FREE_ARRAY(island->proxies);
    FREE_ARRAY(island->links);
    FREE_ARRAY(island->pins);
    FREE_ARRAY(island->runs);
    FREE_ARRAY(island->batches);
    FREE_ARRAY(island->singles);
    FREE_ARRAY(island->node_colors);
    FREE_ARRAY(island->memory);
  }
  FREE_ARRAY(scratch->members);
  FREE_ARRAY(scratch->islands);
  FREE_ARRAY(scratch->owners);
  FREE_ARRAY(scratch->proxy_of);
  free(scratch);
}
