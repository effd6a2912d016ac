// The soft step: several small steps with one pass each, rather than one step with many passes.
//
// A rigid constraint that finds an error C has no natural way to remove it. So each is treated as a
// stiff, heavily damped spring of angular frequency w and damping ratio z, stepped implicitly. With
// m the constraint's effective mass, v its speed and p the impulse so far, that comes to
//
//   change in p = -gain m (v + rate C) - leak p
//
//   rate = w / (2z + hw)      leak = 1 / (1 + hw (2z + hw))      gain = 1 - leak
//
// The speed that removes an error must not outlast it, or overlaps would fling bodies apart. So
// once the bodies have moved, a second pass without the spring takes that speed out again:
// "relaxing".
//
// Where one pass is far from enough, as under a heavy load, the impulse lags behind the error, and
// the load rings. The ringing dies away only if (hw)^2 < 2, which bounds the frequencies. A large
// net has no sub-steps to spare and needs its stiffness more, so the coarsest step goes a little
// beyond that.
//
// Catto, "Soft Constraints", 2011, and "Solver2D", 2024. Macklin et al., "Small Steps in Physics
// Simulation", 2019.
#include "physics/solver/soft_step/soft_step.h"

#include "physics/solver/soft_step/group.h"

#define STATIC_CONTACT_FREQUENCY 0.2f
#define CONTACT_DAMPING_RATIO 10.0f
#define JOINT_FREQUENCY 0.2f
#define COARSE_JOINT_FREQUENCY 0.255f // with the fewest sub-steps
#define JOINT_DAMPING_RATIO 2.0f

// ---- Passes. With a pool, the workers share each; without, the caller does it all.

enum { LEAST_SHARED = 96, PIECES = 4 }; // constraints or bodies; of a region's share

typedef struct Sweeping {
  const Group *group;
  Pass pass;
  int first_color, end_color;
  bool shared;
} Sweeping;

static void run(const Sweeping *s, int first, int end, int worker) {
  TouchLog *scratch = &s->group->data->events->logs.items[s->shared ? worker : s->group->worker];
  s->group->kernels->run(s->group, s->pass, first, end, scratch);
}

static void run_bodies(void *context, int first, int end, int worker) {
  run(context, first, end, worker);
}

static void over_bodies(const Group *group, Pool *pool, Pass pass) {
  Sweeping sweeping = {group, pass, .shared = pool};
  pool_for(pool, group->body_batch_count, 4 * LEAST_SHARED / group->kernels->lanes, run_bodies,
           &sweeping);
}

static void run_pieces(void *context, int first, int end, int worker) {
  const Sweeping *s = context;
  for (int piece = first; piece < end; piece++) {
    const int *starts = s->group->color_start[piece / PIECES];
    int start = starts[s->first_color], count = starts[s->end_color] - start, part = piece % PIECES;
    run(s, start + count * part / PIECES, start + count * (part + 1) / PIECES, worker);
  }
}

static void over_colors(const Group *group, Pool *pool, Pass pass, int first, int end) {
  Sweeping sweeping = {group, pass, first, end, pool};
  int batches = 0;
  for (int region = 0; region < group->job.regions; region++)
    batches += group->color_start[region][end] - group->color_start[region][first];
  bool one_by_one = group->overflows && first == group->color_count - 1;
  if (pool && !one_by_one && batches * group->kernels->lanes >= 2 * LEAST_SHARED)
    pool_for(pool, group->job.regions * PIECES, 1, run_pieces, &sweeping);
  else
    for (int region = 0; region < group->job.regions; region++)
      run(&sweeping, group->color_start[region][first], group->color_start[region][end], 0);
}

static void follow_directly(const Group *group, Pass pass) {
  if (!group->job.direct) return;
  if (pass == MEASURE) measure_directly(group);
  if (pass == WARM_START) warm_start_directly(group);
  if (pass == SOLVE || pass == RELAX) solve_directly(group, pass == SOLVE ? group->joint.rate : 0);
  if (pass == STORE_FORCES) store_directly(group);
}

// For a pass that changes no body.
static void over_constraints(const Group *group, Pool *pool, Pass pass) {
  over_colors(group, pool, pass, 0, group->color_count);
  follow_directly(group, pass);
}

static void color_by_color(const Group *group, Pool *pool, Pass pass) {
  if (group->job.direct && pass == RELAX) { // so that contacts let go of the speed that it added
    measure_directly(group);
    solve_directly(group, 0);
  }
  for (int color = 0; color < group->color_count; color++)
    over_colors(group, pool, pass, color, color + 1);
  follow_directly(group, pass);
}

// ---- One job

static Softness softness(const Group *group, float cycles_per_substep, float damping_ratio) {
  if (!group->data->context->settings.position_correction) return (Softness){.gain = 1};
  float hw = 2 * GLM_PIf * cycles_per_substep, leak = 1 / (1 + hw * (2 * damping_ratio + hw));
  return (Softness){hw / group->h / (2 * damping_ratio + hw), 1 - leak, leak};
}

static bool begin_job(Group *group, Pool *pool, Job job) {
  const SolverData *data = group->data;
  group->job = job;
  group->h = data->context->dt / (float)job.substeps;
  group->contact = softness(group, CONTACT_FREQUENCY, CONTACT_DAMPING_RATIO);
  group->static_contact = softness(group, STATIC_CONTACT_FREQUENCY, CONTACT_DAMPING_RATIO);
  group->joint =
      softness(group, job.substeps > MIN_SUBSTEPS ? JOINT_FREQUENCY : COARSE_JOINT_FREQUENCY,
               JOINT_DAMPING_RATIO);
  group->carries = !job.jointed && !job.has_restitution && !job.fast_rotating &&
                   data->context->settings.warm_start;
  if (!lay_out(group, pool)) {
    group->out_of_memory = true;
    return false;
  }
  over_bodies(group, pool, LOAD_BODIES);
  over_constraints(group, pool, PREPARE);
  group->out_of_memory |= job.direct && !prepare_directly(group);
  return !group->out_of_memory;
}

static void take_substep(Group *group, Pool *pool, int number) {
  group->is_first_substep = number == 0;
  group->is_last_substep = number == group->job.substeps - 1;

  if (group->job.has_restitution && bounce(group)) over_constraints(group, pool, MEASURE);
  over_bodies(group, pool, KICK); // gravity, forces and damping change the velocities
  if (group->is_first_substep || !group->carries)
    color_by_color(group, pool, WARM_START); // the last sub-step's impulses, again
  color_by_color(group, pool, SOLVE);        // correct them, as springs
  over_bodies(group, pool, INTEGRATE);       // move
  color_by_color(group, pool, RELAX);        // measure the errors anew; correct without the springs
}

static void store_results(const Group *group, Pool *pool) {
  over_constraints(group, pool, STORE_FORCES);
  over_bodies(group, pool, STORE_BODIES);
}

static void solve_job(Group *group, Pool *pool, Job job) {
  if (!begin_job(group, pool, job)) return;
  for (int number = 0; number < job.substeps; number++) take_substep(group, pool, number);
  store_results(group, pool);
}

// ---- The whole world

static bool make_groups(const SolverData *data, SoftStep *solver, int lanes, int count) {
  if (!EXTEND_ZEROED(solver->groups, count)) return false;
  for (int i = 0; i < count; i++) {
    solver->groups.items[i].data = data;
    solver->groups.items[i].solver = solver;
    solver->groups.items[i].kernels = kernels_for(lanes);
  }
  return true;
}

static void report_failures(const StepContext *context, SoftStep *solver) {
  for (int i = 0; i < solver->groups.count; i++) {
    check_alloc(context, !solver->groups.items[i].out_of_memory);
    solver->groups.items[i].out_of_memory = false;
  }
}

static void solve_small_jobs(void *context, int first, int end, int worker) {
  SoftStep *solver = context;
  solver->groups.items[worker].worker = worker;
  for (int i = first; i < end; i++)
    solve_job(&solver->groups.items[worker], NULL, solver->jobs.items[i]);
}

void soft_step(const SolverData *data, SoftStep *solver, int lanes) {
  Pool *pool = data->context->pool;
  if (!check_alloc(data->context,
                   plan_jobs(data, solver) && make_groups(data, solver, lanes, pool_workers(pool))))
    return;
  pool_for(pool, solver->small_jobs, 1, solve_small_jobs, solver);
  for (int i = solver->small_jobs; i < solver->jobs.count; i++)
    solve_job(&solver->groups.items[0], pool, solver->jobs.items[i]);
  report_failures(data->context, solver);
}

bool soft_step_round(const SolverData *data, SoftStep *solver, int lanes, int round) {
  const StepContext *context = data->context;
  if (round == 0 && !check_alloc(context, plan_jobs(data, solver) &&
                                              make_groups(data, solver, lanes, solver->jobs.count)))
    return true;
  bool finished = true;
  for (int i = 0; i < solver->jobs.count; i++) {
    Group *group = &solver->groups.items[i];
    Job job = solver->jobs.items[i];
    group->worker = 0;
    if (round == 0 && !begin_job(group, context->pool, job)) break;
    if (round >= job.substeps) continue;
    take_substep(group, context->pool, round);
    store_results(group, context->pool);
    finished &= group->is_last_substep;
  }
  report_failures(context, solver);
  return finished || *context->out_of_memory;
}

SoftStep *soft_step_create(void) { return calloc(1, sizeof(SoftStep)); }

void soft_step_destroy(SoftStep *solver) {
  if (!solver) return;
  for (int i = 0; i < solver->groups.count; i++) free_group(&solver->groups.items[i]);
  FREE_ARRAY(solver->groups);
  FREE_ARRAY(solver->jobs);
  FREE_ARRAY(solver->regions);
  FREE_ARRAY(solver->bodies);
  FREE_ARRAY(solver->edges);
  FREE_ARRAY(solver->job_of);
  FREE_ARRAY(solver->slot_of);
  FREE_ARRAY(solver->region_of);
  free(solver);
}
