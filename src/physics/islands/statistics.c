// The statistics of each island, from which substeps.c chooses its sub-steps.
//
// Each worker counts one part of the lists. It writes straight to the islands whose roots are in
// that part, and makes notes on any others, which are added in afterwards. Every figure is a count,
// a least or a most, so it comes out the same wherever the lists are cut.
#include "physics/islands/islands.h"

enum { MIN_PART_SIZE = 1024 }; // bodies and links, for each part

static const Island NOTHING = {.size = INFINITY,
                               .lightest = INFINITY,
                               .top = -INFINITY,
                               .bottom = INFINITY,
                               .hysteresis_time = INFINITY,
                               .sleeper = NONE};

static inline void add_bodies(Island *to, const Island *more) {
  to->body_count += more->body_count;
  to->top = glm_max(to->top, more->top);
  to->bottom = glm_min(to->bottom, more->bottom);
  to->lightest = glm_min(to->lightest, more->lightest);
  to->heaviest = glm_max(to->heaviest, more->heaviest);
  to->impact_mass = glm_max(to->impact_mass, more->impact_mass);
  to->hysteresis_time = glm_min(to->hysteresis_time, more->hysteresis_time);
  to->stiffness_ramp = glm_max(to->stiffness_ramp, more->stiffness_ramp);
  if (more->substeps > to->substeps) to->substeps = more->substeps;
  if (more->needed > to->needed) to->needed = more->needed;
}

static inline void add_edges(Island *to, const Island *more) {
  to->edge_count += more->edge_count;
  if (more->error > to->error) to->error = more->error;
  if (more->size < to->size) to->size = more->size;
  if (more->has_restitution) to->has_restitution = true;
  if (more->cannot_sleep) to->cannot_sleep = true;
  if (!more->jointed) return;
  to->jointed = true;
  to->joint_count += more->joint_count;
  to->joint_rows += more->joint_rows;
  to->inverse_effective_mass = glm_max(to->inverse_effective_mass, more->inverse_effective_mass);
}

static inline Island stats_of_body(const IslandBodyStats *body) {
  return (Island){.body_count = 1,
                  .top = body->height,
                  .bottom = body->height,
                  .lightest = body->mass,
                  .heaviest = body->mass,
                  .impact_mass = body->unconstrained ? body->mass : 0,
                  .hysteresis_time = body->hysteresis_time,
                  .stiffness_ramp = body->stiffness_ramp,
                  .substeps = body->substeps,
                  .needed = body->needed};
}

static inline Island stats_of_edge(const BodySet *bodies, const ConstraintEdge *edge) {
  bool kinematic_driven =
      !(edge->a_is_dynamic && edge->b_is_dynamic) && kinematic_end(bodies, edge) != NONE;
  return (Island){.edge_count = 1,
                  .error = edge->error / edge->size,
                  .size = edge->size,
                  .has_restitution = edge->has_restitution,
                  .cannot_sleep = edge->driven || kinematic_driven,
                  .jointed = is_joint(edge),
                  .joint_count = 1,
                  .joint_rows = edge->rows ? edge->rows : POINT_ROWS,
                  .inverse_effective_mass = edge->inverse_effective_mass};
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
  IslandWorker *scratch;
  int first_island, end_island; // its own
  PartialStats partial;         // on the latest of the others
} Part;

static void save_partial(Part *part) {
  if (part->partial.island != NONE && !PUSH(part->scratch->partial_stats, part->partial))
    part->scratch->out_of_memory = true;
}

static inline Island *stats_for(Part *part, int island) {
  if (island >= part->first_island && island < part->end_island)
    return &part->islands->items[island];
  if (island != part->partial.island) {
    save_partial(part);
    part->partial = (PartialStats){island, NOTHING};
  }
  return &part->partial.stats;
}

static int first_island_from(const IslandSet *islands, int member) {
  int low = 0, high = islands->roots.count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (islands->roots.items[middle] < member)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static int cut(const StatsTask *task, int count, int part) {
  return (int)((int64_t)count * part / task->part_count);
}

static void count_parts(void *context, int first, int end, int worker) {
  const StatsTask *task = context;
  const BodySet *bodies = task->bodies;
  const ConstraintGraph *graph = task->graph;
  IslandSet *islands = task->islands;
  int first_body = cut(task, bodies->awake.count, first),
      end_body = cut(task, bodies->awake.count, end);
  Part part = {islands, &islands->workers.items[worker], first_island_from(islands, first_body),
               first_island_from(islands, end_body), .partial.island = NONE};
  for (int i = part.first_island; i < part.end_island; i++) islands->items[i] = NOTHING;

  for (int i = first_body; i < end_body; i++) {
    int island = islands->island_of.items[bodies->awake.items[i]];
    Island stats = stats_of_body(&islands->body_stats.items[i]);
    if (island != NONE) add_bodies(stats_for(&part, island), &stats);
  }

  uint64_t colors = 0;
  const ConstraintEdge *edges = graph->edges.items;
  for (int i = cut(task, graph->edges.count, first), stop = cut(task, graph->edges.count, end);
       i < stop; i++) {
    Island stats = stats_of_edge(bodies, &edges[i]);
    add_edges(stats_for(&part, islands->island_of.items[dynamic_end(&edges[i])]), &stats);
    colors |= (uint64_t)(edges[i].color != NO_COLOR) << edges[i].color % COLORS;
  }
  part.scratch->colors |= colors;
  save_partial(&part);
}

void gather_island_stats(const StepContext *context, const BodySet *bodies,
                         const ConstraintGraph *graph, IslandSet *islands) {
  int workers = pool_workers(context->pool),
      most = (bodies->awake.count + graph->edges.count) / MIN_PART_SIZE + 1;
  StatsTask task = {bodies, graph, islands, workers < most ? workers : most};
  pool_for(context->pool, task.part_count, 1, count_parts, &task);

  uint64_t colors = 0;
  for (int worker = 0; worker < islands->workers.count; worker++) {
    IslandWorker *scratch = &islands->workers.items[worker];
    for (int i = 0; i < scratch->partial_stats.count; i++) {
      const PartialStats *partial = &scratch->partial_stats.items[i];
      add_bodies(&islands->items[partial->island], &partial->stats);
      add_edges(&islands->items[partial->island], &partial->stats);
    }
    check_alloc(context, !scratch->out_of_memory);
    scratch->out_of_memory = false;
    colors |= scratch->colors;
    scratch->colors = scratch->partial_stats.count = 0;
  }
  islands->color_count = __builtin_popcountll(colors);

  islands->contact_count = graph->edges.count;
  for (int i = 0; i < islands->count; i++) islands->contact_count -= islands->items[i].joint_count;
}
