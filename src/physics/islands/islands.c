// The islands stage: which bodies depend on each other?
//
// Islands are found anew in each step, by union-find (Tarjan, 1975). Each body points to an earlier
// one of its island, and the one that points to itself is the root. A link joins two islands by
// pointing the later root at the earlier. Workers may do that at the same time (Anderson and Woll,
// 1991): in whatever order they do, an island's root ends up being its first body.
#include "physics/world/world.h"

enum { GRAIN = 256 };

static int parent_of(atomic_int *parents, int member) {
  return atomic_load_explicit(&parents[member], memory_order_relaxed);
}

static void set_parent(atomic_int *parents, int member, int parent) {
  atomic_store_explicit(&parents[member], parent, memory_order_relaxed);
}

static void enrol_members(void *context, int first, int end, int worker) {
  (void)worker;
  tp_world *world = context;
  vec3s up = direction_or(negate(world->settings.gravity), ZERO);
  for (int i = first; i < end; i++) {
    const Body *body = visit_awake(world, i, offsetof(Body, previous), 0);
    world->members.items[i] = describe_member(world, body, up);
    set_parent(world->parents.items, i, body->mass > 0 ? i : NONE);
    // Workers share these cache lines, so an entry is written only when it changes.
    int *number = &world->member_of.items[world->awake.items[i]];
    if (*number != i) *number = i;
  }
}

static int find_root(atomic_int *parents, int member) {
  for (;;) {
    int parent = parent_of(parents, member), above = parent_of(parents, parent);
    if (above == parent) return parent;
    set_parent(parents, member, above); // halving the path
    member = above;
  }
}

static void unite(atomic_int *parents, int a, int b) {
  while ((a = find_root(parents, a)) != (b = find_root(parents, b))) {
    int later = a > b ? a : b;
    if (atomic_compare_exchange_strong(&parents[later], &later, a > b ? b : a)) return;
  }
}

static void unite_linked(void *context, int first, int end, int worker) {
  (void)worker;
  tp_world *world = context;
  atomic_int *parents = world->parents.items;
  for (const Link *link = world->links.items + first; link < world->links.items + end; link++) {
    if (!link->a_is_dynamic || !link->b_is_dynamic) continue;
    int a = world->member_of.items[link->a], b = world->member_of.items[link->b];
    if (parent_of(parents, a) != parent_of(parents, b)) unite(parents, a, b);
  }
}

// A body's parent comes before it, so by its turn the parent's entry is an island's number.
static void number_islands(tp_world *world) {
  atomic_int *parents = world->parents.items;
  int count = 0;
  for (int i = 0; i < world->awake.count; i++) {
    int parent = parent_of(parents, i);
    if (parent == i) world->roots.items[count] = i;
    int island = parent == i ? count++ : parent == NONE ? NONE : parent_of(parents, parent);
    set_parent(parents, i, island);
    world->island_of.items[world->awake.items[i]] = island;
  }
  world->islands.count = world->roots.count = count;
}

static void choose_for_some(void *context, int first, int end, int worker) {
  (void)worker;
  tp_world *world = context;
  for (int i = first; i < end; i++) choose_substeps(world, &world->islands.items[i]);
}

static void tell_bodies(void *context, int first, int end, int worker) {
  (void)worker;
  tp_world *world = context;
  for (int i = first; i < end; i++) {
    int index = world->awake.items[i], island = world->island_of.items[index];
    if (island == NONE) continue;
    Body *body = &world->bodies.items[index];
    body->island = island;
    body->substeps = world->islands.items[island].substeps;
    body->calm_time = world->islands.items[island].calm_time;
    body->firmness = world->islands.items[island].firmness;
    body->towering = world->islands.items[island].towering;
  }
}

static bool make_room(tp_world *world) {
  while (world->member_of.count < world->bodies.count)
    if (!PUSH(world->member_of, NONE)) return false;
  return RESIZE(world->island_of, world->bodies.count) &&
         RESERVE(world->islands, world->awake.count) && RESERVE(world->roots, world->awake.count) &&
         RESIZE(world->members, world->awake.count) && RESIZE(world->parents, world->awake.count);
}

void build_islands(tp_world *world) {
  world->islands.count = 0;
  if (!grew(world, make_room(world))) return;
  pool_for(world->pool, world->awake.count, GRAIN, enrol_members, world);
  pool_for(world->pool, world->links.count, 4 * GRAIN, unite_linked, world);
  number_islands(world);
  take_census(world);
  pool_for(world->pool, world->islands.count, GRAIN, choose_for_some, world);
  pool_for(world->pool, world->awake.count, GRAIN, tell_bodies, world);

  tp_stats *stats = &world->ledger.stats;
  stats->most_substeps = 0;
  for (int i = 0; i < world->islands.count; i++)
    if (world->islands.items[i].substeps > stats->most_substeps)
      stats->most_substeps = world->islands.items[i].substeps;
}
