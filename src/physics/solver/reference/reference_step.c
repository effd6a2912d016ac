// The step of the textbooks, around either readable solver.
//
//   1. Integrate gravity and springs, as if nothing touched.      free_motion.c
//   2. Write every contact and joint as rows.                     contact_rows.c, joint_rows.c
//   3. Warm start: apply the impulses that they last needed.
//   4. Pass over the rows `iterations` times.                     sequential_impulse.c or pgs.c
//   5. Solve again, for velocities that only remove errors.
//   6. Move each body by both velocities, and keep the first.
//
// A stack needs far more passes than one step can afford. The warm start lets the passes of many
// steps add up. Step 5 is known as split impulses. The older way is to add a share of each error to
// the targets of step 4 (Baumgarte, 1972). But bodies then keep the speed that parted them, and
// with a warm start it feeds on itself: a hanging chain of twenty links shakes itself apart.
#include "physics/solver/reference/reference_step.h"
#include "physics/world/plugins/plugins.h"

#define PLAIN_CORRECTION_SHARE 0.2f // of an overlap or a joint's error, removed in each step

// ---- Passes, by the chosen solver

static void prepare_passes(tp_world *world, PlainSolver *solver, System *system) {
  tp_system view = system_view(system);
  solver->has_matrix = world->settings.solver == TP_PGS && build_matrix(&solver->matrix, &view);
  if (world->settings.solver == TP_PGS && !solver->has_matrix && !solver->told_of_size) {
    warn(world, NONE,
         "the matrix for PGS is too large to store, so sequential impulses give the same answer "
         "without it");
    solver->told_of_size = true;
  }
}

static void pass(tp_world *world, PlainSolver *solver, System *system) {
  if (world->settings.solver == TP_PLUGIN_SOLVER && plugin_solves(world, system, &solver->lent))
    return;
  tp_system view = system_view(system);
  if (solver->has_matrix)
    pgs_pass(&solver->matrix, &view);
  else
    tp_solve_rows(&view);
}

// ---- 1 to 3

static bool gather_bodies(const tp_world *world, PlainSolver *solver) {
  int count = world->awake.count + 1;
  if (!RESIZE(solver->velocities.bodies, count) || !RESIZE(solver->corrections.bodies, count))
    return false;
  for (int i = 0; i < count; i++) {
    tp_solver_body body = solver_body(world, i == 0 ? NONE : world->awake.items[i - 1]);
    const Body *real = find_body(world, body.body);
    if (real && is_dynamic(real))
      body.inverse_inertia = glms_mat3_scale(body.inverse_inertia, 1 / twang_factor(world, real));
    solver->velocities.bodies.items[i] = body;
    body.velocity = body.angular_velocity = ZERO;
    solver->corrections.bodies.items[i] = body;
  }
  return true;
}

static bool gather_rows(tp_world *world, PlainSolver *solver) {
  System *system = &solver->velocities;
  system->rows.count = 0;
  if (!RESIZE(solver->blocks, world->links.count)) return false;
  for (int i = 0; i < world->links.count; i++) {
    const Link *link = &world->links.items[i];
    int first = system->rows.count;
    if (!RESERVE(system->rows, first + MAX_LINK_ROWS)) return false;
    if (is_joint(link))
      add_joint_rows(world, link, system);
    else
      add_contact_rows(world, link, system);
    solver->blocks.items[i] = (Block){*link, first, system->rows.count - first};
  }
  return true;
}

bool begin_plain_step(tp_world *world, PlainSolver *solver) {
  if (!gather_bodies(world, solver) || !predict_velocities(world, solver) ||
      !gather_rows(world, solver))
    return false;

  System *system = &solver->velocities;
  for (int i = 0; i < system->rows.count; i++) {
    tp_row *row = &system->rows.items[i];
    row->effective_mass = effective_mass(row, system->bodies.items);
    bool warm = world->settings.warm_start && row->effective_mass > 0;
    row->impulse = warm ? clamp_to(row_bounds(row, system->rows.items), row->impulse) : 0;
    apply_impulse(row, system->bodies.items, row->impulse);
  }
  prepare_passes(world, solver, system);
  return true;
}

// ---- 4

void iterate_plain_step(tp_world *world, PlainSolver *solver) {
  pass(world, solver, &solver->velocities);
}

// ---- 5

void add_correction(const tp_world *world, PlainSolver *solver, int index, float error, float slop,
                    float fastest) {
  const float h = step_time(world);
  tp_row row = solver->velocities.rows.items[index];
  row.impulse = 0;
  error += h * row_rate(&row, solver->velocities.bodies.items); // as the step would leave it
  bool one_way = row.low == 0;
  if (one_way && error > 0) {
    row.target = -error / h;
  } else {
    float share = world->settings.position_correction ? PLAIN_CORRECTION_SHARE : 0;
    float excess = one_way ? fminf(error + slop, 0) : error;
    row.target = clamp_to((tp_range){-fastest, fastest}, -share * excess / h);
  }
  solver->corrections.rows.items[solver->corrections.rows.count++] = row;
}

static bool correct_positions(tp_world *world, PlainSolver *solver) {
  System *system = &solver->corrections;
  system->rows.count = 0;
  if (!RESERVE(system->rows, solver->velocities.rows.count)) return false;
  predict_drift(world, solver);
  for (int i = 0; i < solver->blocks.count; i++) {
    const Block *block = &solver->blocks.items[i];
    if (is_joint(&block->link))
      add_joint_corrections(world, block, solver);
    else
      add_contact_corrections(world, block, solver);
  }
  if (system_residual(system) == 0) return true;

  prepare_passes(world, solver, system);
  for (int i = 0; i < world->settings.iterations; i++) pass(world, solver, system);
  return true;
}

// ---- 6

void store_plain_step(tp_world *world, const PlainSolver *solver) {
  const float h = step_time(world);
  for (int i = 0; i < world->awake.count; i++) {
    Body *body = &world->bodies.items[world->awake.items[i]];
    if (!is_dynamic(body)) continue;
    const tp_solver_body *kept = &solver->velocities.bodies.items[i + 1];
    const tp_solver_body *extra = &solver->corrections.bodies.items[i + 1];
    body->velocity = kept->velocity;
    body->angular_velocity = kept->angular_velocity;
    body->travel = scale(add(kept->velocity, extra->velocity), h);
    body->turned = rotation_by(scale(add(kept->angular_velocity, extra->angular_velocity), h));
    body->in_flight = true;
  }
  for (int i = 0; i < solver->velocities.rows.count; i++) {
    const tp_row *row = &solver->velocities.rows.items[i];
    if (row->impulse == 0) continue;
    if (row->a) world->bodies.items[world->awake.items[row->a - 1]].in_flight = false;
    if (row->b) world->bodies.items[world->awake.items[row->b - 1]].in_flight = false;
  }

  for (int i = 0; i < solver->blocks.count; i++) {
    const Block *block = &solver->blocks.items[i];
    if (block->count == 0) continue;
    const tp_row *rows = &solver->velocities.rows.items[block->first];
    if (is_joint(&block->link))
      store_joint_forces(world, block, rows);
    else
      store_contact_forces(world, block, rows);
  }
}

bool finish_plain_step(tp_world *world, PlainSolver *solver) {
  if (!correct_positions(world, solver)) return false;
  store_plain_step(world, solver);
  for (int i = 0; i < solver->blocks.count; i++)
    if (!is_joint(&solver->blocks.items[i].link))
      advance_separations(world, &solver->blocks.items[i], solver);
  return true;
}

static void free_system(System *system) {
  FREE_ARRAY(system->bodies);
  FREE_ARRAY(system->rows);
}

void free_plain_solver(PlainSolver *solver) {
  free_system(&solver->velocities);
  free_system(&solver->corrections);
  free_system(&solver->lent);
  free_matrix(&solver->matrix);
  FREE_ARRAY(solver->blocks);
  FREE_ARRAY(solver->start_speeds);
  FREE_ARRAY(solver->positions);
  FREE_ARRAY(solver->speeds);
  FREE_ARRAY(solver->scratch);
  FREE_ARRAY(solver->pushes);
  FREE_ARRAY(solver->handles);
}
