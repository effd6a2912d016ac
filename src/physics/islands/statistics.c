// The statistics of each island, from which substeps.c chooses its sub-steps.
//
// Each worker counts one part of the lists. It writes directly to the islands whose roots are in
// that part. For any other island it keeps partial statistics, which are added in afterwards. Every
// statistic is a minimum, a maximum or a sum of integers, so it does not depend on where the lists
// are cut.
#include "physics/islands/islands.h"

enum { MIN_PART_SIZE = 1024 }; // bodies and edges: a smaller part is not worth a worker

static const Island EMPTY = {
    .size = INFINITY, .top = -INFINITY, .bottom = INFINITY, .sleeper = NONE};

static inline void add_value(Summary *to, float value) {
  value = value < MAX_SUMMED ? value : MAX_SUMMED; // This also catches NaN.
  to->sum += (int64_t)(value * SUM_UNITS);
  to->max = glm_max(to->max, value);
}

static inline void add_body(Island *to, const IslandBodyStats *body) {
  to->body_count++;
  to->top = glm_max(to->top, body->height);
  to->bottom = glm_min(to->bottom, body->height);
  if (body->resolves_turn) add_value(&to->turn, body->turn);
  add_value(&to->arc, body->arc);
  add_value(&to->travel, body->travel);
  to->frequency = glm_max(to->frequency, body->frequency);
  to->is_new |= body->substeps == 0;
  to->remembered_need = glm_max(to->remembered_need, body->remembered_need);
  if (body->substeps > to->substeps) to->substeps = body->substeps;
}

static inline void add_edge(Island *to, const BodySet *bodies, const ConstraintEdge *edge) {
  to->edge_count++;
  to->closed_count += !edge->is_open;
  to->face_count += !edge->is_open && edge->points == TP_MANIFOLD_POINTS;
  to->size = glm_min(to->size, edge->size);
  float per_size = 1 / edge->size, lasting = is_joint(edge) ? edge->load : edge->lasting_load;
  add_value(&to->load, edge->load * per_size);
  add_value(&to->lasting_load, glm_min(lasting, edge->load) * per_size);
  if (bounces(edge)) to->has_restitution = true;
  if (!(edge->a_is_dynamic && edge->b_is_dynamic) && kinematic_end(bodies, edge) != NONE)
    to->cannot_sleep = true;
  if (!is_joint(edge)) return;
  to->joint_count++;
  to->frequency = glm_max(to->frequency, edge->frequency);
  to->cannot_sleep |= edge->driven;
}

static Summary merged(Summary a, Summary b) {
  return (Summary){a.sum + b.sum, glm_max(a.max, b.max)};
}

static void merge(Island *to, const Island *more) {
  to->body_count += more->body_count;
  to->edge_count += more->edge_count;
  to->joint_count += more->joint_count;
  to->closed_count += more->closed_count;
  to->face_count += more->face_count;
  to->size = glm_min(to->size, more->size);
  to->top = glm_max(to->top, more->top);
  to->bottom = glm_min(to->bottom, more->bottom);
  to->frequency = glm_max(to->frequency, more->frequency);
  to->load = merged(to->load, more->load);
  to->lasting_load = merged(to->lasting_load, more->lasting_load);
  to->turn = merged(to->turn, more->turn);
  to->arc = merged(to->arc, more->arc);
  to->travel = merged(to->travel, more->travel);
  to->remembered_need = glm_max(to->remembered_need, more->remembered_need);
  if (more->substeps > to->substeps) to->substeps = more->substeps;
  to->has_restitution |= more->has_restitution;
  to->is_new |= more->is_new;
  to->cannot_sleep |= more->cannot_sleep;
}

// ---- One part

typedef struct StatsTask {
  const BodySet *bodies;
  const ConstraintGraph *graph;
  IslandSet *islands;
  int part_count;
} StatsTask;

typedef struct Part {
  IslandSet *islands;
  IslandWorker *worker;
  int first_island, end_island; // the islands that it writes to directly
  PartialStats partial;         // of the other island that it met last
} Part;

static void save_partial(Part *part) {
  if (part->partial.island != NONE && !PUSH(part->worker->partial_stats, part->partial))
    part->worker->out_of_memory = true;
}

static inline Island *stats_for(Part *part, int island) {
  if (island >= part->first_island && island < part->end_island)
    return &part->islands->items[island];
  if (island != part->partial.island) {
    save_partial(part);
    part->partial = (PartialStats){island, EMPTY};
  }
  return &part->partial.stats;
}

// Returns the first island whose root is at or after this place in the awake list.
static int first_island_from(const IslandSet *islands, int awake_index) {
  int low = 0, high = islands->roots.count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (islands->roots.items[middle] < awake_index)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static int part_start(const StatsTask *task, int count, int part) {
  return (int)((int64_t)count * part / task->part_count);
}

static void count_parts(void *argument, int first, int end, int worker) {
  const StatsTask *task = argument;
  const BodySet *bodies = task->bodies;
  IslandSet *islands = task->islands;
  int first_body = part_start(task, bodies->awake.count, first);
  int end_body = part_start(task, bodies->awake.count, end);
  Part part = {islands, &islands->workers.items[worker], first_island_from(islands, first_body),
               first_island_from(islands, end_body), .partial.island = NONE};
  for (int i = part.first_island; i < part.end_island; i++) islands->items[i] = EMPTY;

  for (int i = first_body; i < end_body; i++) {
    int island = islands->island_of.items[bodies->awake.items[i]];
    if (island != NONE) add_body(stats_for(&part, island), &islands->body_stats.items[i]);
  }

  uint64_t colors = 0;
  const ConstraintEdge *edges = task->graph->edges.items;
  int end_edge = part_start(task, task->graph->edges.count, end);
  for (int i = part_start(task, task->graph->edges.count, first); i < end_edge; i++) {
    add_edge(stats_for(&part, islands->island_of.items[dynamic_end(&edges[i])]), bodies, &edges[i]);
    colors |= (uint64_t)(edges[i].color != NO_COLOR) << edges[i].color % COLORS;
  }
  part.worker->colors |= colors;
  save_partial(&part);
}

void gather_island_stats(const StepContext *context, const BodySet *bodies,
                         const ConstraintGraph *graph, IslandSet *islands) {
  int workers = pool_workers(context->pool);
  int most = (bodies->awake.count + graph->edges.count) / MIN_PART_SIZE + 1;
  StatsTask task = {bodies, graph, islands, workers < most ? workers : most};
  pool_for(context->pool, task.part_count, 1, count_parts, &task);

  uint64_t colors = 0;
  for (int k = 0; k < islands->workers.count; k++) {
    IslandWorker *worker = &islands->workers.items[k];
    for (int i = 0; i < worker->partial_stats.count; i++) {
      const PartialStats *partial = &worker->partial_stats.items[i];
      merge(&islands->items[partial->island], &partial->stats);
    }
    check_alloc(context, !worker->out_of_memory);
    worker->out_of_memory = false;
    colors |= worker->colors;
    worker->colors = worker->partial_stats.count = 0;
  }
  islands->color_count = __builtin_popcountll(colors);

  islands->contact_count = graph->edges.count;
  for (int i = 0; i < islands->count; i++) islands->contact_count -= islands->items[i].joint_count;
}
