// The islands stage finds which bodies depend on each other.
//
// The islands are found again in each step, by union-find (Tarjan, 1975). Each body points to an
// earlier body of its island, and the one that points to itself is the root. An edge joins two
// islands by pointing the later root at the earlier one. Workers may do that at the same time
// (Anderson and Woll, 1991): in any order, an island's first body ends up as its root.
#include "physics/islands/islands.h"
#include "physics/islands/substeps.h"

enum { GRAIN = 256 }; // bodies: a smaller task costs more to hand to a worker than to do

typedef struct IslandTask {
  const StepContext *context;
  const ConstraintGraph *graph;
  BodySet *bodies;
  IslandSet *islands;
} IslandTask;

// ---- Union-find. Bodies are named by their index in the awake list.

static int parent_of(atomic_int *parents, int body) {
  return atomic_load_explicit(&parents[body], memory_order_relaxed);
}

static void set_parent(atomic_int *parents, int body, int parent) {
  atomic_store_explicit(&parents[body], parent, memory_order_relaxed);
}

static int find_root(atomic_int *parents, int body) {
  for (;;) {
    int parent = parent_of(parents, body), grandparent = parent_of(parents, parent);
    if (grandparent == parent) return parent;
    set_parent(parents, body, grandparent); // Path halving makes later searches shorter.
    body = grandparent;
  }
}

static void unite(atomic_int *parents, int a, int b) {
  while ((a = find_root(parents, a)) != (b = find_root(parents, b))) {
    int later = a > b ? a : b;
    if (atomic_compare_exchange_strong(&parents[later], &later, a > b ? b : a)) return;
  }
}

// ---- The passes, in order

// Every dynamic body starts as an island of its own.
static void make_singletons(void *argument, int first, int end, int worker) {
  (void)worker;
  const IslandTask task = *(IslandTask *)argument;
  vec3s up = direction_or(negate(task.context->settings.gravity), ZERO);
  for (int i = first; i < end; i++) {
    const Body *body = visit_awake(task.bodies, i, offsetof(Body, previous), false);
    find_body_stats(task.context, body, up, &task.islands->body_stats.items[i]);
    set_parent(task.islands->parents.items, i, body->mass > 0 ? i : NONE);
    // Workers share these cache lines, so an entry is written only when it changes.
    int *awake_index = &task.islands->awake_indices.items[task.bodies->awake.items[i]];
    if (*awake_index != i) *awake_index = i;
  }
}

static void unite_along_edges(void *argument, int first, int end, int worker) {
  (void)worker;
  const IslandTask *task = argument;
  atomic_int *parents = task->islands->parents.items;
  const int *awake_indices = task->islands->awake_indices.items;
  const ConstraintEdge *edges = task->graph->edges.items;
  for (int i = first; i < end; i++) {
    if (!edges[i].a_is_dynamic || !edges[i].b_is_dynamic) continue;
    int a = awake_indices[edges[i].a], b = awake_indices[edges[i].b];
    if (parent_of(parents, a) != parent_of(parents, b)) unite(parents, a, b);
  }
}

// This replaces each body's parent by its island's number. A parent comes before its children, so
// a child finds that number in its parent's entry.
static void number_islands(const BodySet *bodies, IslandSet *islands) {
  atomic_int *parents = islands->parents.items;
  int count = 0;
  for (int i = 0; i < bodies->awake.count; i++) {
    int parent = parent_of(parents, i);
    if (parent == i) islands->roots.items[count] = i;
    int island = parent == i ? count++ : parent == NONE ? NONE : parent_of(parents, parent);
    set_parent(parents, i, island);
    islands->island_of.items[bodies->awake.items[i]] = island;
  }
  islands->roots.count = count;
}

// A shower has an island for each body, and the heap that it becomes has only a few. So this array
// is given back once most of it is unused.
static bool reserve_islands(IslandSet *islands) {
  int count = islands->roots.count;
  if (islands->capacity / 8 > count + GRAIN) FREE_ARRAY(*islands);
  return RESIZE(*islands, count);
}

static void choose_all_substeps(void *argument, int first, int end, int worker) {
  (void)worker;
  const IslandTask *task = argument;
  for (int i = first; i < end; i++) choose_substeps(task->context, &task->islands->items[i]);
}

// An island lasts for one step, so its bodies store what the next step must remember.
static void copy_to_bodies(void *argument, int first, int end, int worker) {
  (void)worker;
  const IslandTask task = *(IslandTask *)argument;
  for (int i = first; i < end; i++) {
    int index = task.bodies->awake.items[i], number = task.islands->island_of.items[index];
    if (number == NONE) continue;
    const Island *island = &task.islands->items[number];
    Body *body = &task.bodies->items[index];
    body->island = number;
    body->substeps = (int16_t)island->substeps;
    body->collision_steps = (int16_t)island->collision_steps;
    body->remembered_need = island->remembered_need;
  }
}

static bool reserve_scratch(const BodySet *bodies, IslandSet *islands, int workers) {
  int awake = bodies->awake.count;
  return EXTEND_ZEROED(islands->awake_indices, bodies->count) &&
         EXTEND_ZEROED(islands->workers, workers) && RESIZE(islands->island_of, bodies->count) &&
         RESERVE(islands->roots, awake) && RESIZE(islands->body_stats, awake) &&
         RESIZE(islands->parents, awake);
}

void build_islands(const StepContext *context, const ConstraintGraph *graph, BodySet *bodies,
                   IslandSet *islands) {
  Pool *pool = context->pool;
  IslandTask task = {context, graph, bodies, islands};
  islands->count = 0;
  if (!check_alloc(context, reserve_scratch(bodies, islands, pool_workers(pool)))) return;
  pool_for(pool, bodies->awake.count, GRAIN, make_singletons, &task);
  pool_for(pool, graph->edges.count, 4 * GRAIN, unite_along_edges, &task);
  number_islands(bodies, islands);
  if (!check_alloc(context, reserve_islands(islands))) return;
  gather_island_stats(context, bodies, graph, islands);
  pool_for(pool, islands->count, GRAIN, choose_all_substeps, &task);
  pool_for(pool, bodies->awake.count, GRAIN, copy_to_bodies, &task);

  islands->max_substeps = islands->limited_count = islands->max_needed_substeps = 0;
  for (const Island *island = islands->items; island < islands->items + islands->count; island++) {
    if (island->substeps > islands->max_substeps) islands->max_substeps = island->substeps;
    if (island->substeps >= island->needed_substeps) continue;
    islands->limited_count++;
    if (island->needed_substeps > islands->max_needed_substeps)
      islands->max_needed_substeps = island->needed_substeps;
  }
}

// ---- Copying and freeing

bool island_set_reserve_copy(IslandSet *to, const IslandSet *from) {
  return RESERVE(*to, from->count);
}

void island_set_copy(IslandSet *to, const IslandSet *from) {
  (void)COPY_ARRAY(*to, *from);
  to->contact_count = from->contact_count;
  to->color_count = from->color_count;
  to->max_substeps = from->max_substeps;
  to->limited_count = from->limited_count;
  to->max_needed_substeps = from->max_needed_substeps;
}

size_t island_set_bytes(const IslandSet *islands) { return ARRAY_BYTES(*islands); }

void island_set_free(IslandSet *islands) {
  for (int i = 0; i < islands->workers.count; i++)
    FREE_ARRAY(islands->workers.items[i].partial_stats);
  FREE_ARRAY(*islands);
  FREE_ARRAY(islands->island_of);
  FREE_ARRAY(islands->awake_indices);
  FREE_ARRAY(islands->roots);
  FREE_ARRAY(islands->parents);
  FREE_ARRAY(islands->body_stats);
  FREE_ARRAY(islands->workers);
}
