// The integrator's part of the reference step: motion under gravity, other forces and springs.
//
// The integrator first runs as if nothing touched, to give the velocities that the solver then
// corrects. Moving each body by h times its final velocity would turn every integrator into
// semi-implicit Euler. So any other integrator runs again, with the solver's changes as one more
// constant force, and the difference
//
//   drift = (x' - x) / h - v'
//
// is added to the motion. It is zero for a body at rest, on which the forces cancel.
#include "physics/forces/evaluate.h"
#include "physics/solver/reference/reference_step.h"

#include "physics/solver/log_constraints.h"

#include <string.h>

#define MAX_LINEAR_SPEED 1e6f  // m/s: an unstable integrator stops here, far short of overflow
#define MAX_ANGULAR_SPEED 1e4f // rad/s, likewise

void tp_integrate(tp_integrator integrator, tp_motion *motion) {
  if (integrator == TP_EXPLICIT)
    explicit_euler(motion);
  else if (integrator == TP_RK4)
    runge_kutta(motion);
  else
    semi_implicit_euler(motion);
}

// ---- Accelerations in any state

static const Body *awake_body(const SolverData *data, int index) {
  return &data->bodies->items[data->bodies->awake.items[index]];
}

// One end of a spring, in the state that an integrator is trying.
typedef struct TrialBody {
  int entry;      // the first of its two entries in tp_motion; negative if it is not awake
  tp_pose motion; // since the step began
  tp_solver_body body;
} TrialBody;

static TrialBody try_body(const SolverData *data, int body, const vec3s *x, const vec3s *v) {
  int awake = system_index(data->bodies, body) - 1;
  TrialBody trial = {2 * awake, IDENTITY_POSE, solver_body(data->bodies, body)};
  if (awake == NONE) return trial;
  trial.motion.position = sub(x[trial.entry], awake_body(data, awake)->center);
  trial.motion.rotation = rotation_by(x[trial.entry + 1]);
  trial.body.velocity = v[trial.entry];
  trial.body.angular_velocity = v[trial.entry + 1];
  return trial;
}

static void push(const TrialBody *trial, vec3s linear, vec3s angular, float force, vec3s *a) {
  if (trial->entry < 0) return;
  VelocityChange change = velocity_change(&trial->body, linear, angular);
  a[trial->entry] = add_scaled(a[trial->entry], change.linear, force);
  a[trial->entry + 1] = add_scaled(a[trial->entry + 1], change.angular, force);
}

// The integrator chooses where to evaluate the lasting forces, so nothing here looks ahead.
static Acceleration acceleration_at(const ReferenceSolver *solver, int awake, const vec3s *x,
                                    const vec3s *v) {
  const SolverData *data = solver->data;
  const Body *body = awake_body(data, awake);
  if (!has_forces(data->forces))
    return (Acceleration){body->acceleration, body->angular_acceleration};
  ForceQuery query = {.body = data->bodies->awake.items[awake],
                      .duration = data->context->dt,
                      .center = x[2 * awake],
                      .velocity = v[2 * awake],
                      .angular_velocity = v[2 * awake + 1],
                      .rotation = compose(rotation_by(x[2 * awake + 1]), body->pose.rotation),
                      .weight = solver->trial_weight};
  return total_acceleration(data->context, data->bodies, data->forces, &query);
}

// The share of the next trial in the records of the forces. A plugin's weights are not known, so
// its first trial stands for them all.
static float next_trial_weight(ReferenceSolver *solver) {
  if (solver->trials == NONE) return 0;
  int trial = solver->trials++;
  if (solver->data->context->settings.integrator != TP_RK4) return trial == 0;
  return trial == 0 || trial == 3 ? 1.0f / 6 : 1.0f / 3;
}

static void accelerate(const tp_motion *motion, const vec3s *x, const vec3s *v, vec3s *a) {
  ReferenceSolver *solver = (ReferenceSolver *)motion->engine; // It is const only to plugins.
  const SolverData *data = solver->data;
  solver->trial_weight = next_trial_weight(solver);
  float logged_time = solver->trial_weight * motion->step;
  if (data->forces->has_gravitation)
    check_alloc(data->context, find_gravitation_at(data->context, data->bodies, data->forces, x));
  memcpy(a, solver->added_accelerations.items, (size_t)motion->count * sizeof *a);
  for (int i = 0; i < data->bodies->awake.count; i++) {
    if (!is_dynamic(awake_body(data, i))) continue;
    Acceleration own = acceleration_at(solver, i, x, v);
    a[2 * i] = add(a[2 * i], own.linear);
    a[2 * i + 1] = add(a[2 * i + 1], own.angular);
  }

  for (int i = 0; i < data->graph->edges.count; i++) {
    const ConstraintEdge *edge = &data->graph->edges.items[i];
    if (!is_joint(edge)) continue;
    const Joint *joint = &data->graph->joints.items[edge->id];
    if (!joint_kind(&joint->def)->info.is_spring) continue;
    TrialBody on_a = try_body(data, edge->a, x, v), on_b = try_body(data, edge->b, x, v);
    JointFrames frames = moved_frames(joint_frames(data->bodies, joint), on_a.motion, on_b.motion);
    Row rows[MAX_JOINT_ROWS];
    joint_rows(&joint->spec, &frames, rows);
    float force = spring_force(rows, &on_a.body, &on_b.body);
    push(&on_a, rows->linear_a, rows->angular_a, force, a);
    push(&on_b, rows->linear_b, rows->angular_b, force, a);
    if (logged_time > 0 && is_logged_edge(data, edge))
      log_joint_impulse(data, edge, scale(rows->linear_a, force * logged_time),
                        scale(rows->linear_b, force * logged_time));
  }
}

// ---- Running the integrator

void begin_motion(const SolverData *data, ReferenceSolver *solver, tp_motion *motion) {
  *motion = (tp_motion){.step = data->context->dt,
                        .count = 2 * data->bodies->awake.count,
                        .positions = solver->positions.items,
                        .velocities = solver->speeds.items,
                        .accelerate = accelerate,
                        .bodies = solver->handles.items,
                        .engine = solver};
  solver->data = data;
  for (int i = 0; i < TP_MOTION_SCRATCH; i++)
    motion->scratch[i] = solver->scratch.items + i * motion->count;
  for (int i = 0; i < data->bodies->awake.count; i++) {
    solver->handles.items[i] = body_handle(data->bodies, data->bodies->awake.items[i]);
    motion->positions[2 * i] = awake_body(data, i)->center;
    motion->positions[2 * i + 1] = ZERO;
  }
  memcpy(motion->velocities, solver->start_speeds.items, ARRAY_BYTES(solver->start_speeds));
}

static void integrate(const SolverData *data, ReferenceSolver *solver) {
  if (data->context->settings.integrator == TP_PLUGIN_INTEGRATOR && plugin_integrates(data, solver))
    return;
  tp_motion motion;
  begin_motion(data, solver, &motion);
  tp_integrate(data->context->settings.integrator, &motion);
}

// A student should see an unstable integrator diverge, but the numbers must stay finite.
static vec3s at_most(vec3s v, float most) {
  float size = length(v);
  return size <= most ? v : isfinite(size) ? scale(v, most / size) : ZERO;
}

static void set_speeds(tp_solver_body *body, vec3s linear, vec3s angular) {
  body->velocity = at_most(linear, MAX_LINEAR_SPEED);
  body->angular_velocity = at_most(angular, MAX_ANGULAR_SPEED);
}

bool predict_velocities(const SolverData *data, ReferenceSolver *solver) {
  int count = 2 * data->bodies->awake.count;
  if (count == 0) return true;
  if (!RESIZE(solver->positions, count) || !RESIZE(solver->speeds, count) ||
      !RESIZE(solver->start_speeds, count) || !RESIZE(solver->added_accelerations, count) ||
      !RESIZE(solver->scratch, TP_MOTION_SCRATCH * count) || !RESIZE(solver->handles, count / 2))
    return false;
  memset(solver->added_accelerations.items, 0, ARRAY_BYTES(solver->added_accelerations));
  for (int i = 0; i < data->bodies->awake.count; i++) {
    solver->start_speeds.items[2 * i] = awake_body(data, i)->velocity;
    solver->start_speeds.items[2 * i + 1] = awake_body(data, i)->angular_velocity;
    clear_force_records(data->forces, data->bodies->awake.items[i]);
  }
  solver->trials = 0;
  integrate(data, solver);
  solver->trials = NONE;

  const float h = data->context->dt;
  for (int i = 0; i < data->bodies->awake.count; i++) {
    const Body *body = awake_body(data, i);
    if (!is_dynamic(body)) continue;
    vec3s linear = scale(solver->speeds.items[2 * i], portable_expf(-body->def.damping * h));
    if (is_logged(data->context, data->bodies->awake.items[i]))
      log_impulse(data->context, data->bodies->awake.items[i], TP_FROM_DAMPING, NONE,
                  scale(sub(linear, solver->speeds.items[2 * i]), body->mass), ZERO);
    vec3s angular =
        scale(solver->speeds.items[2 * i + 1], portable_expf(-body->def.angular_damping * h));
    vec3s tumbled = angular;
    // A lock supplies the torque that cancels the gyroscopic one, so a locked body does not tumble.
    if (data->context->settings.gyroscopic && !(body->def.lock & ROTATION_LOCKS))
      tumbled = tumble_freely(body, angular, h);
    set_speeds(&solver->velocities.bodies.items[i + 1], linear, tumbled);
    // The gyroscopic term has its own integrator, so predict_drift() must not count it as a force.
    solver->speeds.items[2 * i + 1] = add(solver->speeds.items[2 * i + 1], sub(tumbled, angular));
  }
  return true;
}

void predict_drift(const SolverData *data, ReferenceSolver *solver) {
  bool semi_implicit = data->context->settings.integrator == TP_SEMI_IMPLICIT ||
                       data->plugins->rejected[TP_KIND_INTEGRATOR];
  if (semi_implicit || data->bodies->awake.count == 0) return;
  const float rate = data->context->settings.rate;
  vec3s *x = solver->positions.items, *v = solver->speeds.items;
  for (int i = 0; i < data->bodies->awake.count; i++) {
    const tp_solver_body *solved = &solver->velocities.bodies.items[i + 1];
    solver->added_accelerations.items[2 * i] = scale(sub(solved->velocity, v[2 * i]), rate);
    solver->added_accelerations.items[2 * i + 1] =
        scale(sub(solved->angular_velocity, v[2 * i + 1]), rate);
  }
  integrate(data, solver);

  for (int i = 0; i < data->bodies->awake.count; i++) {
    const Body *body = awake_body(data, i);
    if (!is_dynamic(body)) continue;
    vec3s travel = sub(x[2 * i], body->center), turn = x[2 * i + 1];
    set_speeds(&solver->corrections.bodies.items[i + 1], sub(scale(travel, rate), v[2 * i]),
               sub(scale(turn, rate), v[2 * i + 1]));
  }
}
