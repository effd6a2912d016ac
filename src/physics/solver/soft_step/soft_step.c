// The soft step takes several small steps with one pass each, in place of one step with many.
//
// A rigid constraint that finds an error C has no natural way to remove it. So each one is treated
// as a stiff, heavily damped spring of angular frequency w and damping ratio z, which is integrated
// implicitly over a sub-step h. With m the constraint's effective mass, v its speed and p its
// impulse so far, that gives
//
//   change in p = -mass_scale m (v + bias_rate C) - impulse_scale p
//
//   bias_rate = w / (2z + hw)      impulse_scale = 1 / (1 + hw (2z + hw)) = 1 - mass_scale
//
// The speed that removes an error must not outlast it, or overlaps would fling bodies apart. So
// after the bodies have moved, a second pass without the spring takes that speed out again. This is
// called relaxing.
//
// Under a heavy load one pass is far from enough, so the impulse lags behind the error and the load
// oscillates. That dies away only if (hw)^2 < 2. Stiffer constraints therefore need more sub-steps,
// which islands/substeps.c chooses. Most joints avoid this limit: articulation/ solves them
// exactly.
//
// Catto, "Soft Constraints", 2011, and "Solver2D", 2024. Macklin et al., "Small Steps in Physics
// Simulation", 2019.
#include "physics/solver/soft_step/soft_step.h"

#include "physics/solver/soft_step/articulation/articulation.h"
#include "physics/solver/soft_step/log_substep.h"
#include "physics/solver/soft_step/trees/trees.h"

// A constraint's spring is given by hw, the angle through which it oscillates in one sub-step.
#define CONTACT_PHASE 1.1f          // between two dynamic bodies
#define STIFF_PHASE 1.257f          // for a joint, or a contact with a body that cannot be pushed
#define CONTACT_DAMPING_RATIO 10.0f // A contact is heavily damped, so that it does not bounce.
#define JOINT_DAMPING_RATIO 2.0f    // A joint is less damped, so that its error closes sooner.

// ---- Passes. With a pool the workers share each pass. Without one, the caller does all of it.

enum { MIN_SHARED = 96 };         // constraints: fewer cost more to hand to a worker than to solve
enum { TASKS_PER_PARTITION = 4 }; // so that an idle worker can take over a part

typedef struct PassTask {
  const Workspace *work;
  Pass pass;
  int first_color, end_color;
  bool shared;
} PassTask;

static void run_batches(void *argument, int first, int end, int worker) {
  const PassTask *task = argument;
  const Workspace *work = task->work;
  TouchLog *log = &work->data->events->logs.items[task->shared ? worker : work->worker];
  work->kernels->run(work, task->pass, first, end, log);
}

static void over_bodies(const Workspace *work, Pool *pool, Pass pass) {
  pool_for(pool, work->body_batch_count, 4 * MIN_SHARED / work->kernels->lanes, run_batches,
           &(PassTask){work, pass, .shared = pool});
}

static void run_parts(void *argument, int first, int end, int worker) {
  const PassTask *task = argument;
  for (int i = first; i < end; i++) {
    const int *starts = task->work->color_start[i / TASKS_PER_PARTITION];
    int start = starts[task->first_color], count = starts[task->end_color] - start;
    int part = i % TASKS_PER_PARTITION;
    run_batches(argument, start + count * part / TASKS_PER_PARTITION,
                start + count * (part + 1) / TASKS_PER_PARTITION, worker);
  }
}

static void over_colors(const Workspace *work, Pool *pool, Pass pass, int first, int end) {
  PassTask task = {work, pass, first, end, pool};
  int batches = 0;
  for (int i = 0; i < work->job.partitions; i++)
    batches += work->color_start[i][end] - work->color_start[i][first];
  bool one_by_one = work->overflows && first == work->color_count - 1;
  if (pool && !one_by_one && batches * work->kernels->lanes >= 2 * MIN_SHARED)
    pool_for(pool, work->job.partitions * TASKS_PER_PARTITION, 1, run_parts, &task);
  else
    for (int i = 0; i < work->job.partitions; i++)
      run_batches(&task, work->color_start[i][first], work->color_start[i][end], 0);
}

// A pass that changes no body can take all the colours at once.
static void over_constraints(const Workspace *work, Pool *pool, Pass pass) {
  over_colors(work, pool, pass, 0, work->color_count);
}

static void color_by_color(const Workspace *work, Pool *pool, Pass pass) {
  for (int color = 0; color < work->color_count; color++)
    over_colors(work, pool, pass, color, color + 1);
}

static void run_trees(void *argument, int first, int end, int worker) {
  (void)worker;
  const PassTask *task = argument;
  for (int i = first; i < end; i++) task->work->kernels->run_trees(task->work, task->pass, i);
}

// Articulations share no body, whether they are trees or not.
static void over_mechanisms(const Workspace *work, Pool *pool, Pass pass) {
  static void (*const visits[])(const Mechanism *) = {[WARM_START] = warm_start_articulation,
                                                      [SOLVE] = solve_articulation,
                                                      [RELAX] = relax_articulation,
                                                      [STORE_FORCES] = store_articulation};
  if (!work->job.jointed) return;
  if (visits[pass]) over_articulations(work, pool, visits[pass]);
  if (work->trees)
    pool_for(pool, work->trees->batches.count, 1, run_trees, &(PassTask){work, .pass = pass});
}

// ---- One job

static Softness make_softness(const Workspace *work, float hw, float damping_ratio) {
  if (!work->data->context->settings.position_correction) return (Softness){.mass_scale = 1};
  float impulse_scale = 1 / (1 + hw * (2 * damping_ratio + hw));
  return (Softness){hw / work->h / (2 * damping_ratio + hw), 1 - impulse_scale, impulse_scale};
}

static bool begin_job(Workspace *work, Pool *pool, Job job) {
  const StepContext *context = work->data->context;
  work->job = job;
  work->h = context->dt / (float)job.substeps;
  work->contact = make_softness(work, CONTACT_PHASE, CONTACT_DAMPING_RATIO);
  work->static_contact = make_softness(work, STIFF_PHASE, CONTACT_DAMPING_RATIO);
  work->joint = make_softness(work, STIFF_PHASE, JOINT_DAMPING_RATIO);
  work->contacts_update_inertia = work->data->subset != NULL;
  work->updates_inertia = job.jointed || job.has_restitution || work->contacts_update_inertia;
  work->bodies_carry_warm_start =
      !job.jointed && !work->contacts_update_inertia && context->settings.warm_start;
  if (!find_articulations(work) || !lay_out(work, pool) || !attach_articulations(work) ||
      !attach_trees(work)) {
    work->out_of_memory = true;
    return false;
  }
  over_bodies(work, pool, LOAD_BODIES);
  over_constraints(work, pool, PREPARE);
  over_mechanisms(work, pool, PREPARE);
  return true;
}

static void take_substep(Workspace *work, Pool *pool, int number) {
  work->substep = number;
  work->is_first_substep = number == 0;
  work->is_last_substep = number == work->job.substeps - 1;

  // An impact is no part of the warm start, so that is set aside first.
  if (work->job.has_restitution) {
    if (work->bodies_carry_warm_start && number > 0) over_bodies(work, pool, KEEP_WARM_START);
    if (apply_restitution(work)) over_constraints(work, pool, MEASURE);
  }

  // Gravity, forces and damping change the velocities.
  log_damping(work);
  over_bodies(work, pool, INTEGRATE_VELOCITIES);

  // The impulses of the last sub-step are applied again, and are then corrected.
  if (work->is_first_substep || !work->bodies_carry_warm_start)
    color_by_color(work, pool, WARM_START);
  over_mechanisms(work, pool, WARM_START);
  color_by_color(work, pool, SOLVE);
  over_mechanisms(work, pool, SOLVE);
  log_after_solving(work);

  // The bodies move, and then lose the speed that served only to remove errors.
  over_bodies(work, pool, INTEGRATE_POSITIONS);
  over_mechanisms(work, pool, RELAX);
  color_by_color(work, pool, RELAX);
  log_after_relaxing(work);
}

static void store_results(const Workspace *work, Pool *pool) {
  over_constraints(work, pool, STORE_FORCES);
  over_mechanisms(work, pool, STORE_FORCES);
  over_bodies(work, pool, STORE_BODIES);
}

static void solve_job(Workspace *work, Pool *pool, Job job) {
  if (!begin_job(work, pool, job)) return;
  for (int number = 0; number < job.substeps; number++) take_substep(work, pool, number);
  store_results(work, pool);
}

// ---- All the jobs

static bool make_workspaces(const SolverData *data, SoftStep *solver, int lanes, int count) {
  if (!EXTEND_ZEROED(solver->workspaces, count)) return false;
  for (int i = 0; i < count; i++) {
    Workspace *work = &solver->workspaces.items[i];
    work->data = data;
    work->solver = solver;
    work->kernels = kernels_for(lanes);
  }
  return true;
}

static void report_failures(const StepContext *context, SoftStep *solver) {
  for (int i = 0; i < solver->workspaces.count; i++) {
    check_alloc(context, !solver->workspaces.items[i].out_of_memory);
    solver->workspaces.items[i].out_of_memory = false;
  }
}

static void solve_small_jobs(void *argument, int first, int end, int worker) {
  SoftStep *solver = argument;
  solver->workspaces.items[worker].worker = worker;
  for (int i = first; i < end; i++)
    solve_job(&solver->workspaces.items[worker], NULL, solver->jobs.items[i]);
}

void soft_step(const SolverData *data, SoftStep *solver, int lanes) {
  Pool *pool = data->context->pool;
  if (!check_alloc(data->context, plan_jobs(data, solver) &&
                                      make_workspaces(data, solver, lanes, pool_workers(pool))))
    return;
  pool_for(pool, solver->small_jobs, 1, solve_small_jobs, solver);
  for (int i = solver->small_jobs; i < solver->jobs.count; i++)
    solve_job(&solver->workspaces.items[0], pool, solver->jobs.items[i]);
  report_failures(data->context, solver);
}

bool soft_step_round(const SolverData *data, SoftStep *solver, int lanes, int round) {
  const StepContext *context = data->context;
  if (round == 0 &&
      !check_alloc(context, plan_jobs(data, solver) &&
                                make_workspaces(data, solver, lanes, solver->jobs.count)))
    return true;
  bool finished = true;
  for (int i = 0; i < solver->jobs.count; i++) {
    Workspace *work = &solver->workspaces.items[i];
    Job job = solver->jobs.items[i];
    work->worker = 0;
    if (round == 0 && !begin_job(work, context->pool, job)) break;
    if (round >= job.substeps) continue;
    take_substep(work, context->pool, round);
    store_results(work, context->pool);
    finished &= work->is_last_substep;
  }
  report_failures(context, solver);
  return finished || *context->out_of_memory;
}

SoftStep *soft_step_create(void) { return calloc(1, sizeof(SoftStep)); }

static void free_workspace(Workspace *work) {
  FREE_ARRAY(work->body_of);
  FREE_ARRAY(work->slots);
  FREE_ARRAY(work->constraints);
  FREE_ARRAY(work->bins);
  FREE_ARRAY(work->batches);
  FREE_ARRAY(work->memory);
  FREE_ARRAY(work->inertias);
  free_impacts(work->impacts);
  free_articulations(work->articulations);
  free_trees(work->trees);
}

void soft_step_destroy(SoftStep *solver) {
  if (!solver) return;
  for (int i = 0; i < solver->workspaces.count; i++) free_workspace(&solver->workspaces.items[i]);
  FREE_ARRAY(solver->workspaces);
  FREE_ARRAY(solver->jobs);
  FREE_ARRAY(solver->partitions);
  FREE_ARRAY(solver->bodies);
  FREE_ARRAY(solver->edges);
  FREE_ARRAY(solver->job_of);
  FREE_ARRAY(solver->slot_of);
  FREE_ARRAY(solver->turns);
  FREE_ARRAY(solver->partition_of);
  FREE_ARRAY(solver->articulated_as);
  free(solver);
}
