// Dealing islands into jobs. Small islands of one sort share a job, to fill the lanes of its
// batches, and one worker takes such a job from start to finish. A large island is a job of its
// own.
//
// Islands do not affect each other, so how they are dealt changes no result.
#include "physics/solver/group.h"

enum { JOB_WEIGHT = 1200, SORTS = 8 * 9 };

static int weight_of(const Island *island) { return island->body_count + island->link_count; }

// Within a step, different numbers of sub-steps are different powers of two.
static int sort_of(const Island *island) {
  return 8 * __builtin_ctz((unsigned)island->substeps) + 4 * island->whirling +
         2 * island->jointed + island->bouncy;
}

static int new_job(SoftStep *solver, const Island *island) {
  solver->jobs.items[solver->jobs.count] = (Job){.substeps = island->substeps,
                                                 .jointed = island->jointed,
                                                 .bouncy = island->bouncy,
                                                 .whirling = island->whirling,
                                                 .direct = island->direct};
  return solver->jobs.count++;
}

static void add_to_job(SoftStep *solver, int job, int number, const Island *island) {
  solver->job_of.items[number] = job;
  solver->jobs.items[job].adapts |= island->adapts;
  solver->jobs.items[job].body_count += island->body_count;
  solver->jobs.items[job].link_count += island->link_count;
}

static void deal_islands(const tp_world *world, SoftStep *solver) {
  int open[SORTS];
  for (int sort = 0; sort < SORTS; sort++) open[sort] = NONE;
  solver->jobs.count = 0;
  for (int i = 0; i < world->islands.count; i++) {
    const Island *island = &world->islands.items[i];
    if (weight_of(island) > JOB_WEIGHT) continue;
    int own = NONE, *job = island->direct ? &own : &open[sort_of(island)];
    if (*job == NONE) *job = new_job(solver, island);
    add_to_job(solver, *job, i, island);
    if (solver->jobs.items[*job].body_count + solver->jobs.items[*job].link_count >= JOB_WEIGHT)
      *job = NONE;
  }
  solver->small_jobs = solver->jobs.count;
  for (int i = 0; i < world->islands.count; i++) {
    const Island *island = &world->islands.items[i];
    if (weight_of(island) > JOB_WEIGHT) add_to_job(solver, new_job(solver, island), i, island);
  }
}

bool plan_jobs(const tp_world *world, SoftStep *solver) {
  if (!RESERVE(solver->jobs, world->islands.count) ||
      !RESIZE(solver->job_of, world->islands.count) ||
      !RESIZE(solver->bodies, world->awake.count) || !RESIZE(solver->links, world->links.count) ||
      !RESIZE(solver->slot_of, world->bodies.count))
    return false;
  deal_islands(world, solver);

  int bodies = 0, links = 0;
  for (int i = 0; i < solver->jobs.count; i++) {
    Job *job = &solver->jobs.items[i];
    job->first_body = bodies;
    job->first_link = links;
    bodies += job->body_count;
    links += job->link_count;
    job->body_count = job->link_count = 0; // counted again as they are filled
  }

  const int *island_of = world->island_of.items;
  for (int i = 0; i < world->awake.count; i++) {
    int body = world->awake.items[i];
    if (island_of[body] == NONE) continue;
    Job *job = &solver->jobs.items[solver->job_of.items[island_of[body]]];
    solver->slot_of.items[body] = job->body_count;
    solver->bodies.items[job->first_body + job->body_count++] = body;
  }
  for (int i = 0; i < world->links.count; i++) {
    int island = island_of[linked_body(&world->links.items[i])];
    Job *job = &solver->jobs.items[solver->job_of.items[island]];
    solver->links.items[job->first_link + job->link_count++] = i;
  }
  return true;
}
