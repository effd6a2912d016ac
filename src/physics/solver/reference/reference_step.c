// The textbook step, which both reference solvers share.
//
//   1. Integrate gravity and springs, as if nothing touched.      free_motion.c
//   2. Write every contact and joint as rows.                     contact_rows.c, joint_rows.c
//   3. Warm start: apply the impulses that they last needed.
//   4. Pass over the rows `iterations` times.                     sequential_impulse.c or pgs.c
//   5. Solve again, for velocities that only remove errors.
//   6. Move each body by both velocities, and keep the first.
//
// A stack needs far more passes than one step can afford. The warm start lets the passes of many
// steps add up. Step 5 is known as split impulses. The older method adds a fraction of each error
// to the targets of step 4 (Baumgarte, 1972). But bodies then keep the speed that separated them,
// and the warm start amplifies it: a hanging chain of twenty links shakes itself apart.
#include "physics/solver/reference/reference_step.h"

#include "physics/solver/log_constraints.h"

#define CORRECTION_FRACTION 0.2f // of an error, removed in each step; more would cause jitter

// ---- Passes, by the chosen solver

static void prepare_passes(const SolverData *data, ReferenceSolver *solver, System *system) {
  tp_system view = system_view(system);
  solver->has_matrix =
      data->context->settings.solver == TP_PGS && build_matrix(&solver->matrix, &view);
  if (data->context->settings.solver == TP_PGS && !solver->has_matrix && !solver->warned_of_size) {
    warn(data->context, (tp_body){0},
         "the matrix for PGS is too large to store, so sequential impulses give the same answer "
         "without it");
    solver->warned_of_size = true;
  }
}

static void pass(const SolverData *data, ReferenceSolver *solver, System *system) {
  solve_general_rows(system);
  if (data->context->settings.solver == TP_PLUGIN_SOLVER &&
      plugin_solves(data, system, &solver->plugin_copy))
    return;
  tp_system view = system_view(system);
  if (solver->has_matrix && system->general_rows.count > 0) find_right_side(&solver->matrix, &view);
  if (solver->has_matrix)
    pgs_pass(&solver->matrix, &view);
  else
    tp_solve_rows(&view);
}

// ---- Steps 1 to 3: build the rows and warm start them

static bool gather_bodies(const SolverData *data, ReferenceSolver *solver) {
  int count = data->bodies->awake.count + 1;
  if (!RESIZE(solver->velocities.bodies, count) || !RESIZE(solver->corrections.bodies, count))
    return false;
  for (int i = 0; i < count; i++) {
    tp_solver_body body =
        solver_body(data->bodies, i == 0 ? NONE : data->bodies->awake.items[i - 1]);
    const Body *real = find_body(data->bodies, body.body);
    if (real && is_dynamic(real))
      body.inverse_inertia =
          glms_mat3_scale(body.inverse_inertia, 1 / geometric_stiffness_factor(data, real));
    solver->velocities.bodies.items[i] = body;
    body.velocity = body.angular_velocity = ZERO;
    solver->corrections.bodies.items[i] = body;
  }
  return true;
}

static bool gather_rows(const SolverData *data, ReferenceSolver *solver) {
  System *system = &solver->velocities;
  system->rows.count = system->general_rows.count = 0;
  if (!RESIZE(solver->blocks, data->graph->edges.count)) return false;
  for (int i = 0; i < data->graph->edges.count; i++) {
    const ConstraintEdge *edge = &data->graph->edges.items[i];
    int first = system->rows.count;
    if (!RESERVE(system->rows, first + MAX_EDGE_ROWS) ||
        !RESERVE(system->general_rows, system->general_rows.count + 1))
      return false;
    if (is_joint(edge))
      add_joint_rows(data, edge, system);
    else
      add_contact_rows(data, edge, system);
    solver->blocks.items[i] = (Block){*edge, first, system->rows.count - first};
  }
  return true;
}

bool begin_reference_step(const SolverData *data, ReferenceSolver *solver) {
  if (!gather_bodies(data, solver) || !predict_velocities(data, solver) ||
      !gather_rows(data, solver))
    return false;

  System *system = &solver->velocities;
  for (int i = 0; i < system->rows.count; i++) {
    tp_row *row = &system->rows.items[i];
    row->effective_mass = effective_mass(row, system->bodies.items);
    bool warm = data->context->settings.warm_start && row->effective_mass > 0;
    row->impulse = warm ? clamp_to(row_bounds(row, system->rows.items), row->impulse) : 0;
    apply_impulse(row, system->bodies.items, row->impulse);
  }
  warm_start_general_rows(system, data->context->settings.warm_start);
  prepare_passes(data, solver, system);
  return true;
}

// ---- Step 4: solve for the velocities

void iterate_reference_step(const SolverData *data, ReferenceSolver *solver) {
  pass(data, solver, &solver->velocities);
}

// ---- Step 5: correct the positions

// Returns a solved row, whose rate is now `rate`, with the target that corrects its error.
static tp_row correcting_row(const SolverData *data, tp_row row, float rate, float error,
                             float slop, float max_speed) {
  const float h = data->context->dt;
  row.impulse = 0;
  error += h * rate; // the error after this step
  bool one_way = row.low == 0;
  if (one_way && error > 0) {
    row.target = -error / h;
  } else {
    float fraction = data->context->settings.position_correction ? CORRECTION_FRACTION : 0;
    float excess = one_way ? fminf(error + slop, 0) : error;
    row.target = clamp_to((tp_range){-max_speed, max_speed}, -fraction * excess / h);
  }
  return row;
}

void add_correction(const SolverData *data, ReferenceSolver *solver, int index, float error,
                    float slop, float max_speed) {
  const tp_row *row = &solver->velocities.rows.items[index];
  solver->corrections.rows.items[solver->corrections.rows.count++] = correcting_row(
      data, *row, row_rate(row, solver->velocities.bodies.items), error, slop, max_speed);
}

static bool add_general_corrections(const SolverData *data, ReferenceSolver *solver) {
  if (!COPY_ARRAY(solver->corrections.general_rows, solver->velocities.general_rows)) return false;
  for (int i = 0; i < solver->corrections.general_rows.count; i++) {
    GeneralRow *general = &solver->corrections.general_rows.items[i];
    float rate = general_row_rate(general, solver->velocities.bodies.items);
    general->row =
        correcting_row(data, general->row, rate, general->error, 0, MAX_JOINT_CORRECTION_SPEED);
  }
  return true;
}

static bool correct_positions(const SolverData *data, ReferenceSolver *solver) {
  System *system = &solver->corrections;
  system->rows.count = 0;
  if (!RESERVE(system->rows, solver->velocities.rows.count) ||
      !add_general_corrections(data, solver))
    return false;
  predict_drift(data, solver);
  for (int i = 0; i < solver->blocks.count; i++) {
    const Block *block = &solver->blocks.items[i];
    if (is_joint(&block->edge))
      add_joint_corrections(data, block, solver);
    else
      add_contact_corrections(data, block, solver);
  }
  if (system_residual(system) == 0) return true;

  prepare_passes(data, solver, system);
  for (int i = 0; i < data->context->settings.iterations; i++) pass(data, solver, system);
  return true;
}

// ---- Step 6: store the results

static void mark_constrained(const SolverData *data, const tp_row *row) {
  if (row->impulse == 0) return;
  if (row->a) data->bodies->items[data->bodies->awake.items[row->a - 1]].unconstrained = false;
  if (row->b) data->bodies->items[data->bodies->awake.items[row->b - 1]].unconstrained = false;
}

void store_reference_step(const SolverData *data, const ReferenceSolver *solver) {
  const float h = data->context->dt;
  for (int i = 0; i < data->bodies->awake.count; i++) {
    Body *body = &data->bodies->items[data->bodies->awake.items[i]];
    if (!is_dynamic(body)) continue;
    const tp_solver_body *kept = &solver->velocities.bodies.items[i + 1];
    const tp_solver_body *extra = &solver->corrections.bodies.items[i + 1];
    body->velocity = kept->velocity;
    body->angular_velocity = kept->angular_velocity;
    body->delta_position = scale(add(kept->velocity, extra->velocity), h);
    body->delta_rotation =
        rotation_by(scale(add(kept->angular_velocity, extra->angular_velocity), h));
    body->unconstrained = true;
  }
  for (int i = 0; i < solver->velocities.rows.count; i++)
    mark_constrained(data, &solver->velocities.rows.items[i]);
  for (int i = 0; i < solver->velocities.general_rows.count; i++) {
    const GeneralRow *general = &solver->velocities.general_rows.items[i];
    mark_constrained(data, &general->row);
    store_joint_forces(data, &(Block){.edge.id = general->joint, .count = 1}, &general->row);
  }

  for (int i = 0; i < solver->blocks.count; i++) {
    const Block *block = &solver->blocks.items[i];
    if (block->count == 0) continue;
    const tp_row *rows = &solver->velocities.rows.items[block->first];
    if (is_joint(&block->edge))
      store_joint_forces(data, block, rows);
    else
      store_contact_forces(data, block, rows);
  }
}

// A spring has no rows here, and free_motion.c logs it.
static void log_constraints(const SolverData *data, const ReferenceSolver *solver) {
  for (int i = 0; i < solver->blocks.count; i++) {
    const ConstraintEdge *edge = &solver->blocks.items[i].edge;
    if (!is_logged_edge(data, edge)) continue;
    if (is_joint(edge)) {
      const Joint *joint = &data->graph->joints.items[edge->id];
      JointFrames frames = joint_frames(data->bodies, joint);
      if (!joint_kind(&joint->def)->info.is_spring)
        log_joint_forces(data, edge, &frames, data->context->dt);
    } else if (solver->blocks.items[i].count > 0) {
      log_contact_forces(data, edge, data->context->dt);
    }
  }
}

bool finish_reference_step(const SolverData *data, ReferenceSolver *solver) {
  if (!correct_positions(data, solver)) return false;
  store_reference_step(data, solver);
  if (data->context->force_log) log_constraints(data, solver);
  for (int i = 0; i < solver->blocks.count; i++) {
    const Block *block = &solver->blocks.items[i];
    if (is_joint(&block->edge)) continue;
    advance_separations(data, block, solver);
    log_touch(&data->graph->contacts.items[block->edge.id], &data->events->logs.items[0]);
  }
  return true;
}

static void free_system(System *system) {
  FREE_ARRAY(system->bodies);
  FREE_ARRAY(system->rows);
  FREE_ARRAY(system->general_rows);
}

void free_reference_solver(ReferenceSolver *solver) {
  free_system(&solver->velocities);
  free_system(&solver->corrections);
  free_system(&solver->plugin_copy);
  free_matrix(&solver->matrix);
  FREE_ARRAY(solver->blocks);
  FREE_ARRAY(solver->start_speeds);
  FREE_ARRAY(solver->positions);
  FREE_ARRAY(solver->speeds);
  FREE_ARRAY(solver->scratch);
  FREE_ARRAY(solver->added_accelerations);
  FREE_ARRAY(solver->handles);
}
