// Dividing the islands into jobs. Small islands that are solved alike share a job, which fills the
// lanes of its batches, and one worker takes such a job from start to finish. A large island is a
// job of its own, with a partition for each worker.
//
// Islands do not affect each other, so the way in which they are divided changes no result.
#include "physics/solver/soft_step/trees/trees.h"

enum { JOB_SIZE = 1200 }; // bodies and edges: about as many as fit in a second-level cache

// rad in a step: below this, the movement of a contact over its bodies is lost in rounding.
#define NEGLIGIBLE_TURN 1e-3f

static int size_of(const Island *island) { return island->body_count + island->edge_count; }

static Job job_for(const Island *island) {
  return (Job){.substeps = island->substeps / island->collision_steps,
               .jointed = island->joint_count > 0,
               .has_restitution = island->has_restitution};
}

// Islands may share a job only if their jobs have the same key.
enum { JOB_KEYS = 4 * (TP_MAX_SUBSTEPS + 1) };
static int key_of(Job job) { return 4 * job.substeps + 2 * job.jointed + job.has_restitution; }

static void add_to_job(SoftStep *solver, int job, int number, const Island *island) {
  solver->job_of.items[number] = job;
  solver->jobs.items[job].body_count += island->body_count;
  solver->jobs.items[job].edge_count += island->edge_count;
  solver->jobs.items[job].joint_count += island->joint_count;
}

// A batch of trees takes as long with one lane in use as with all. So a job that has reached its
// size still takes islands until they would start another batch. A tree has one more body than it
// has joints, which gives an estimate of their number.
static bool has_room(const Job *job, const Island *island) {
  int size = job->body_count + job->edge_count, trees = job->body_count - job->joint_count;
  if (size < JOB_SIZE) return true;
  if (!job->jointed || trees <= 0 || size >= 2 * JOB_SIZE) return false;
  int spare_lanes = MAX_LANES - 1 - (trees - 1) % MAX_LANES;
  return island->body_count - island->joint_count <= spare_lanes;
}

static void assign_islands(const SolverData *data, SoftStep *solver) {
  const IslandSet *islands = data->islands;
  int collision_steps = data->subset ? data->subset->collision_steps : 1;
  int open[JOB_KEYS] = {0}; // for each key, one more than the number of its latest job
  solver->jobs.count = 0;
  for (int i = 0; i < islands->count; i++) {
    const Island *island = &islands->items[i];
    solver->job_of.items[i] = NONE;
    if (island->collision_steps != collision_steps || size_of(island) > JOB_SIZE) continue;
    int *number = &open[key_of(job_for(island))];
    if (*number == 0 || !has_room(&solver->jobs.items[*number - 1], island)) {
      solver->jobs.items[solver->jobs.count] = job_for(island);
      *number = ++solver->jobs.count;
    }
    add_to_job(solver, *number - 1, i, island);
  }
  solver->small_jobs = solver->jobs.count;
  for (int i = 0; i < islands->count; i++) {
    const Island *island = &islands->items[i];
    if (island->collision_steps != collision_steps || size_of(island) <= JOB_SIZE) continue;
    solver->jobs.items[solver->jobs.count] = job_for(island);
    add_to_job(solver, solver->jobs.count++, i, island);
  }
}

// A partition's edges have not been counted, so each gets room for all the edges of its job.
static bool make_partitions(const SolverData *data, SoftStep *solver) {
  int workers = pool_workers(data->context->pool), bodies = 0, edges = 0;
  solver->partitions.count = 0;
  for (int i = 0; i < solver->jobs.count; i++) {
    Job *job = &solver->jobs.items[i];
    job->first_body = bodies;
    bodies += job->body_count;
    job->body_count = 0; // assign_bodies() counts them again
    job->first_partition = solver->partitions.count;
    job->partitions = i < solver->small_jobs     ? 1
                      : workers < MAX_PARTITIONS ? workers
                                                 : MAX_PARTITIONS;
    for (int k = 0; k < job->partitions; k++, edges += job->edge_count)
      if (!PUSH(solver->partitions, (Partition){.first_edge = edges})) return false;
  }
  return RESERVE_ANEW(solver->edges, edges);
}

static void assign_bodies(const SolverData *data, SoftStep *solver) {
  const IntArray *list = data->subset ? &data->subset->bodies : &data->bodies->awake;
  for (int i = 0; i < list->count; i++) {
    int body = list->items[i], island = data->islands->island_of.items[body];
    solver->partition_of.items[body] = NONE;
    // A body that takes collision steps may have been set turning since its turn was measured.
    solver->turns.items[body] =
        data->subset || data->islands->body_stats.items[i].turn > NEGLIGIBLE_TURN;
    if (island == NONE || solver->job_of.items[island] == NONE) continue;
    Job *job = &solver->jobs.items[solver->job_of.items[island]];
    solver->slot_of.items[body] = job->body_count;
    solver->bodies.items[job->first_body + job->body_count++] = body;
  }
  for (int i = 0; i < solver->jobs.count; i++) {
    const Job *job = &solver->jobs.items[i];
    const int *bodies = solver->bodies.items + job->first_body;
    for (int k = 0, slot = 0; k < job->partitions; k++)
      for (int end = job->body_count * (k + 1) / job->partitions; slot < end; slot++)
        solver->partition_of.items[bodies[slot]] = job->first_partition + k;
  }
}

static void assign_edges(const SolverData *data, SoftStep *solver) {
  int count = data->subset ? data->subset->edges.count : data->graph->edges.count;
  for (int i = 0; i < count; i++) {
    int index = data->subset ? data->subset->edges.items[i] : i;
    const ConstraintEdge *edge = &data->graph->edges.items[index];
    int body = dynamic_end(edge), number = solver->partition_of.items[body];
    if (number == NONE) continue;
    // Edges without a colour are solved in the order of the list, so they stay in one partition.
    if (edge->color == NO_COLOR)
      number = solver->jobs.items[solver->job_of.items[data->islands->island_of.items[body]]]
                   .first_partition;

    Partition *partition = &solver->partitions.items[number];
    solver->edges.items[partition->first_edge + partition->edge_count++] = index;
    if (is_joint(edge)) solver->articulated_as.items[edge->id] = NONE;
    if (edge->a_is_dynamic && edge->b_is_dynamic) continue;
    if (kinematic_end(data->bodies, edge) == NONE)
      partition->static_ends++;
    else
      partition->kinematic_ends++;
  }
}

bool plan_jobs(const SolverData *data, SoftStep *solver) {
  if (!RESERVE(solver->jobs, data->islands->count) ||
      !RESIZE(solver->job_of, data->islands->count) ||
      !RESIZE(solver->bodies, data->bodies->awake.count) ||
      !RESIZE(solver->turns, data->bodies->count) ||
      !RESIZE(solver->slot_of, data->bodies->count) ||
      !RESIZE(solver->partition_of, data->bodies->count) ||
      !RESIZE(solver->articulated_as, data->graph->joints.count))
    return false;
  assign_islands(data, solver);
  if (!make_partitions(data, solver)) return false;
  assign_bodies(data, solver);
  assign_edges(data, solver);
  return true;
}
