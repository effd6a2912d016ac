// Dealing islands into jobs. Small islands of one sort share a job, to fill the lanes of its
// batches, and one worker takes such a job from start to finish. A large island is a job of its
// own, and has a region for each worker.
//
// Islands do not affect each other, so how they are dealt changes no result.
#include "physics/solver/soft_step/group.h"

enum { JOB_WEIGHT = 1200, SORTS = 8 * 9 };

static int weight_of(const Island *island) { return island->body_count + island->edge_count; }

// Within a step, different numbers of sub-steps are different powers of two.
static int sort_of(const Island *island) {
  return 8 * __builtin_ctz((unsigned)island->substeps) + 4 * island->fast_rotating +
         2 * island->jointed + island->has_restitution;
}

static int new_job(SoftStep *solver, const Island *island) {
  solver->jobs.items[solver->jobs.count] = (Job){.substeps = island->substeps,
                                                 .jointed = island->jointed,
                                                 .has_restitution = island->has_restitution,
                                                 .fast_rotating = island->fast_rotating,
                                                 .direct = island->direct};
  return solver->jobs.count++;
}

static void add_to_job(SoftStep *solver, int job, int number, const Island *island) {
  solver->job_of.items[number] = job;
  solver->jobs.items[job].adapts |= island->adapts;
  solver->jobs.items[job].body_count += island->body_count;
  solver->jobs.items[job].edge_count += island->edge_count;
}

static void deal_islands(const SolverData *data, SoftStep *solver) {
  int open[SORTS];
  for (int sort = 0; sort < SORTS; sort++) open[sort] = NONE;
  solver->jobs.count = 0;
  for (int i = 0; i < data->islands->count; i++) {
    const Island *island = &data->islands->items[i];
    if (weight_of(island) > JOB_WEIGHT) continue;
    int own = NONE, *job = island->direct ? &own : &open[sort_of(island)];
    if (*job == NONE) *job = new_job(solver, island);
    add_to_job(solver, *job, i, island);
    if (solver->jobs.items[*job].body_count + solver->jobs.items[*job].edge_count >= JOB_WEIGHT)
      *job = NONE;
  }
  solver->small_jobs = solver->jobs.count;
  for (int i = 0; i < data->islands->count; i++) {
    const Island *island = &data->islands->items[i];
    if (weight_of(island) > JOB_WEIGHT) add_to_job(solver, new_job(solver, island), i, island);
  }
}

// Nothing has counted a region's links, so each gets room for all of its job's.
static bool make_regions(const SolverData *data, SoftStep *solver) {
  int workers = pool_workers(data->context->pool), bodies = 0, edges = 0;
  solver->regions.count = 0;
  for (int i = 0; i < solver->jobs.count; i++) {
    Job *job = &solver->jobs.items[i];
    job->first_body = bodies;
    bodies += job->body_count;
    job->body_count = 0; // counted again as they are dealt
    job->first_region = solver->regions.count;
    job->regions = i < solver->small_jobs ? 1 : workers < MOST_REGIONS ? workers : MOST_REGIONS;
    for (int region = 0; region < job->regions; region++, edges += job->edge_count)
      if (!PUSH(solver->regions, (Region){.first_edge = edges})) return false;
  }
  return RESERVE_ANEW(solver->edges, edges);
}

static void deal_bodies(const SolverData *data, SoftStep *solver) {
  for (int i = 0; i < data->bodies->awake.count; i++) {
    int body = data->bodies->awake.items[i], island = data->islands->island_of.items[body];
    if (island == NONE) continue;
    Job *job = &solver->jobs.items[solver->job_of.items[island]];
    solver->slot_of.items[body] = job->body_count;
    solver->bodies.items[job->first_body + job->body_count++] = body;
  }
  for (const Job *job = solver->jobs.items; job < solver->jobs.items + solver->jobs.count; job++)
    for (int region = 0, slot = 0; region < job->regions; region++)
      for (int end = job->body_count * (region + 1) / job->regions; slot < end; slot++)
        solver->region_of.items[solver->bodies.items[job->first_body + slot]] =
            job->first_region + region;
}

// Links without a colour are solved in the order of the list, so they all stay in one region.
static int region_for(const SolverData *data, const SoftStep *solver, const ConstraintEdge *edge) {
  int body = dynamic_end(edge);
  if (edge->color != NO_COLOR) return solver->region_of.items[body];
  return solver->jobs.items[solver->job_of.items[data->islands->island_of.items[body]]]
      .first_region;
}

static void deal_edges(const SolverData *data, SoftStep *solver) {
  for (int i = 0; i < data->graph->edges.count; i++) {
    const ConstraintEdge *edge = &data->graph->edges.items[i];
    Region *region = &solver->regions.items[region_for(data, solver, edge)];
    solver->edges.items[region->first_edge + region->edge_count++] = i;
    if (edge->a_is_dynamic && edge->b_is_dynamic) continue;
    ++*(kinematic_end(data->bodies, edge) == NONE ? &region->still_anchors
                                                  : &region->moving_anchors);
  }
}

bool plan_jobs(const SolverData *data, SoftStep *solver) {
  if (!RESERVE(solver->jobs, data->islands->count) ||
      !RESIZE(solver->job_of, data->islands->count) ||
      !RESIZE(solver->bodies, data->bodies->awake.count) ||
      !RESIZE(solver->slot_of, data->bodies->count) ||
      !RESIZE(solver->region_of, data->bodies->count))
    return false;
  deal_islands(data, solver);
  if (!make_regions(data, solver)) return false;
  deal_bodies(data, solver);
  deal_edges(data, solver);
  return true;
}
