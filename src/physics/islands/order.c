// Now and then the step's lists are sorted by place, so that neighbours in the world are neighbours
// in memory. A loop then finds its data in the cache, and each worker keeps to a region of its own
// rather than fetching from the others' caches.
//
// The key is Morton's (1966): the bits of two level coordinates, interleaved. Height is left out,
// so that each region has its share of both the busy top of a heap and its still bottom.
#include "physics/world/world.h"

#include <string.h>

enum { STEPS_BETWEEN = 16, FEWEST_BODIES = 512, BITS = 6, KEYS = 1 << 2 * BITS };

// A counting sort of `count` items by their keys, with no second copy of them. Each key becomes
// the place that its item is bound for. An item that is put there displaces another, and so on
// until the chain comes back to where it began.
__attribute__((always_inline)) static inline void sort_by_keys(int *keys, void *items, int count,
                                                               size_t size) {
  int starts[KEYS + 1] = {0};
  for (int i = 0; i < count; i++) starts[keys[i] + 1]++;
  for (int key = 1; key < KEYS; key++) starts[key] += starts[key - 1];
  for (int i = 0; i < count; i++) keys[i] = starts[keys[i]]++;

  char held[sizeof(Link)], displaced[sizeof held];
  for (int i = 0; i < count; i++) {
    memcpy(held, (char *)items + (size_t)i * size, size);
    for (int to = keys[i], next; keys[to] != to; to = next) {
      char *place = (char *)items + (size_t)to * size;
      memcpy(displaced, place, size);
      memcpy(place, held, size);
      memcpy(held, displaced, size);
      next = keys[to];
      keys[to] = to;
    }
  }
}

_Static_assert(sizeof(ActivePair) <= sizeof(Link), "a link is the largest item that is sorted");

static void sort_bodies(tp_world *world) {
  Body *bodies = world->bodies.items;
  int *awake = world->awake.items, count = world->awake.count;
  tp_aabb all = {bodies[awake[0]].center, bodies[awake[0]].center};
  for (int i = 1; i < count; i++)
    all = aabb_union(all, (tp_aabb){bodies[awake[i]].center, bodies[awake[i]].center});

  vec3s pull = absolute(world->settings.gravity), size = sub(all.upper, all.lower);
  int up = pull.x > glm_max(pull.y, pull.z) ? 0 : pull.z > pull.y ? 2 : 1;
  int longer = (up + 1) % 3, shorter = (up + 2) % 3;
  // Only a clear difference changes the axes, since that hands every worker another region.
  if (size.raw[shorter] > 1.25f * size.raw[longer]) longer = shorter;
  shorter = 3 - up - longer;
  float cells =
      (1 << BITS) / (1.001f * glm_max(size.raw[longer], size.raw[shorter]) + TP_MIN_LENGTH);

  for (int i = 0; i < count; i++) {
    vec3s cell = scale(sub(bodies[awake[i]].center, all.lower), cells);
    int u = (int)cell.raw[longer], v = (int)cell.raw[shorter], key = 0;
    for (int bit = 0; bit < BITS; bit++)
      key |= (u >> bit & 1) << (2 * bit + 1) | (v >> bit & 1) << 2 * bit;
    world->keys.items[i] = world->places.items[awake[i]] = key;
  }
  sort_by_keys(world->keys.items, awake, count, sizeof *awake);
  for (int i = 0; i < count; i++) bodies[awake[i]].awake_index = i;
}

static void sort_pairs(tp_world *world, int *keys) {
  ActivePair *pairs = world->active_pairs.items;
  int count = world->active_pairs.count;
  for (int i = 0; i < count; i++) {
    const Body *a = &world->bodies.items[pairs[i].a], *b = &world->bodies.items[pairs[i].b];
    keys[i] = is_awake(b)   ? world->places.items[pairs[i].b]
              : is_awake(a) ? world->places.items[pairs[i].a]
                            : 0;
  }
  sort_by_keys(keys, pairs, count, sizeof *pairs);
  for (int i = 0; i < count; i++) world->pairs.items[pairs[i].pair].active_index = i;
}

static void sort_links(tp_world *world, int *keys) {
  Link *links = world->links.items;
  for (int i = 0; i < world->links.count; i++)
    keys[i] = world->places.items[linked_body(&links[i])];
  sort_by_keys(keys, links, world->links.count, sizeof *links);
  for (int i = 0; i < world->links.count; i++) *link_index(world, &links[i]) = i;
}

// The two lists have nothing in common, so two workers can take one each.
static void sort_lists(void *context, int first, int end, int worker) {
  (void)worker;
  tp_world *world = context;
  if (first == 0) sort_pairs(world, world->keys.items);
  if (end == 2) sort_links(world, world->keys.items + world->active_pairs.count);
}

void order_by_place(tp_world *world) {
  if (world->ledger.stats.steps % STEPS_BETWEEN != 1 || world->awake.count < FEWEST_BODIES) return;
  int most = world->awake.count + world->active_pairs.count + world->links.count;
  if (!grew(world,
            RESERVE_ANEW(world->keys, most) && RESERVE_ANEW(world->places, world->bodies.count)))
    return;
  sort_bodies(world);
  pool_for(world->pool, 2, 1, sort_lists, world);
}
