// The islands stage: which bodies depend on each other?
//
// Islands are found anew in each step, by union-find (Tarjan, 1975). Each body points to another of
// its island, and the one that points to itself is the root. A link joins two islands by pointing
// one root at the other.
#include "physics/world.h"

enum { GRAIN = 256 };

static void describe_members(void *context, int first, int end, int worker) {
  (void)worker;
  tp_world *world = context;
  vec3s up = direction_or(negate(world->settings.gravity), ZERO);
  for (int i = first; i < end; i++)
    world->members.items[i] =
        describe_member(world, visit_awake(world, i, offsetof(Body, previous), 0), up);
}

static int find_root(int *parent, int body) {
  while (parent[body] != body) body = parent[body] = parent[parent[body]]; // halving the path
  return body;
}

static void unite(tp_world *world, int *parent) {
  for (int i = 0; i < world->awake.count; i++)
    parent[world->awake.items[i]] = world->awake.items[i];
  for (int i = 0; i < world->links.count; i++) {
    const Link *link = &world->links.items[i];
    if (!link->a_is_dynamic || !link->b_is_dynamic || parent[link->a] == parent[link->b]) continue;
    int a = find_root(parent, link->a), b = find_root(parent, link->b);
    parent[a > b ? a : b] = a > b ? b : a;
  }
  for (int i = 0; i < world->awake.count; i++)
    parent[world->awake.items[i]] = find_root(parent, world->awake.items[i]);
}

// A root's entry becomes ~number, which is negative, until all of its bodies have read it.
static void gather_bodies(tp_world *world, int *root) {
  for (int i = 0; i < world->awake.count; i++) {
    int index = world->awake.items[i];
    const Member *body = &world->members.items[i];
    if (body->mass == 0) continue;
    int own_root = root[index] < 0 ? index : root[index];
    if (root[own_root] >= 0) {
      root[own_root] = ~world->islands.count;
      world->islands.items[world->islands.count++] = (Island){.size = INFINITY,
                                                              .lightest = INFINITY,
                                                              .top = -INFINITY,
                                                              .bottom = INFINITY,
                                                              .calm_time = INFINITY,
                                                              .sleeper = NONE};
    }
    root[index] = root[own_root];

    Island *island = &world->islands.items[~root[index]];

    island->body_count++;
    island->top = glm_max(island->top, body->height);
    island->bottom = glm_min(island->bottom, body->height);
    island->lightest = glm_min(island->lightest, body->mass);
    island->heaviest = glm_max(island->heaviest, body->mass);
    island->calm_time = glm_min(island->calm_time, body->calm_time);
    if (body->in_flight) island->arriving = glm_max(island->arriving, body->mass);
    island->firmness = glm_max(island->firmness, body->firmness);
    if (body->substeps > island->substeps) island->substeps = body->substeps;
    if (body->needed > island->needed) island->needed = body->needed;
  }
  for (int i = 0; i < world->awake.count; i++) {
    int *entry = &root[world->awake.items[i]];
    *entry = *entry < 0 ? ~*entry : NONE;
  }
}

static bool is_moved_from_outside(const tp_world *world, const Link *link) {
  if (link->a_is_dynamic && link->b_is_dynamic) return false;
  int anchor = link->a_is_dynamic ? link->b : link->a;
  return anchor != NONE && is_awake(&world->bodies.items[anchor]);
}

static void count_joint(Island *island, const Link *link) {
  island->jointed = true;
  island->joint_count++;
  island->joint_rows += link->rows ? link->rows : POINT_ROWS;
  island->response = glm_max(island->response, link->response);
}

static void gather_links(tp_world *world) {
  uint64_t colors = 0;
  int contacts = 0;
  for (int i = 0; i < world->links.count; i++) {
    const Link *link = &world->links.items[i];
    Island *island = &world->islands.items[world->island_of.items[linked_body(link)]];
    island->link_count++;
    if (link->error > island->error * link->size) island->error = link->error / link->size;
    if (link->size < island->size) island->size = link->size;
    if (is_joint(link)) count_joint(island, link);
    if (link->bouncy) island->bouncy = true;
    if (link->driven || is_moved_from_outside(world, link)) island->restless = true;
    contacts += !is_joint(link);
    colors |= (uint64_t)(link->color != NO_COLOR) << link->color % COLORS;
  }
  world->ledger.stats.contacts = contacts;
  world->ledger.stats.colors = __builtin_popcountll(colors);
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
  }
}

void build_islands(tp_world *world) {
  world->islands.count = 0;
  if (!grew(world, RESIZE(world->island_of, world->bodies.count) &&
                       RESERVE(world->islands, world->awake.count) &&
                       RESIZE(world->members, world->awake.count)))
    return;
  pool_for(world->pool, world->awake.count, GRAIN, describe_members, world);
  unite(world, world->island_of.items);
  gather_bodies(world, world->island_of.items);
  gather_links(world);

  tp_stats *stats = &world->ledger.stats;
  stats->islands = world->islands.count;
  stats->most_substeps = 0;
  for (int i = 0; i < world->islands.count; i++) {
    Island *island = &world->islands.items[i];
    choose_substeps(world, island);
    if (island->substeps > stats->most_substeps) stats->most_substeps = island->substeps;
  }
  pool_for(world->pool, world->awake.count, GRAIN, tell_bodies, world);
}
