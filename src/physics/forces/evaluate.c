// Adding up the forces on one body, and their potential energies.
#include "physics/base/checks.h"
#include "physics/forces/laws.h"

void exert(Evaluation *evaluation, int effect, vec3s force, vec3s arm, vec3s torque) {
  torque = add(torque, cross(arm, force));
  Acceleration *sum = &evaluation->result.acceleration;
  sum->linear = add(sum->linear, glms_vec3_mul(evaluation->body->inverse_mass, force));
  sum->angular = add(sum->angular, symmetric_times(evaluation->inverse_inertia, torque));
  if (!evaluation->record) return;
  tp_wrench *mean = &evaluation->record->effects[effect];
  mean->force = add_scaled(mean->force, force, evaluation->query->weight);
  mean->torque = add_scaled(mean->torque, torque, evaluation->query->weight);
  evaluation->record->arm = arm;
}

void clear_force_records(const ForceSet *forces, int body) {
  FOR_EACH_FORCE(force, forces, body) * record_of(forces, force, body) = (ForceRecord){0};
}

// ---- A user's force

tp_force_input force_input(const BodySet *bodies, int index, double time) {
  const Body *body = &bodies->items[index];
  return (tp_force_input){
      body_handle(bodies, index), time,      body->pose, body->center, body->velocity,
      body->angular_velocity,     body->mass};
}

tp_wrench call_user_force(const tp_force_def *def, const tp_force_input *input) {
  tp_wrench wrench = def->law(def->context, input);
  bool usable = is_usable(scale(wrench.force, 1 / input->mass)) &&
                is_usable(scale(wrench.torque, 1 / input->mass));
  return usable ? wrench : (tp_wrench){0};
}

static void apply_user_force(Evaluation *evaluation, const BodySet *bodies,
                             const tp_force_def *def) {
  const ForceQuery *query = evaluation->query;
  const Acceleration *so_far = &evaluation->result.acceleration;
  float ahead = query->lookahead * query->duration;
  tp_force_input input = force_input(bodies, query->body, evaluation->time + query->duration / 2);
  input.center = evaluation->center;
  input.pose =
      (tp_pose){sub(input.center, rotate(evaluation->rotation, evaluation->body->local_center)),
                evaluation->rotation};
  input.velocity =
      add_scaled(query->velocity, add(evaluation->steady.linear, so_far->linear), ahead);
  input.angular_velocity = query->angular_velocity;
  tp_wrench wrench = call_user_force(def, &input);
  // The law may depend on the velocity, which the force itself changes before that moment.
  if (ahead > 0) {
    input.velocity = add_scaled(input.velocity,
                                glms_vec3_mul(evaluation->body->inverse_mass, wrench.force), ahead);
    input.angular_velocity = add_scaled(
        input.angular_velocity, symmetric_times(evaluation->inverse_inertia, wrench.torque), ahead);
    wrench = call_user_force(def, &input);
  }
  exert(evaluation, 0, wrench.force, ZERO, wrench.torque);
}

// ---- All the forces

static Evaluation start_evaluation(const StepContext *context, const BodySet *bodies,
                                   const ForceSet *forces, const ForceQuery *query) {
  const Body *body = &bodies->items[query->body];
  float ahead = query->lookahead * query->duration;
  return (Evaluation){
      .query = query,
      .body = body,
      .state = &forces->states.items[query->body],
      .time = forces->time + query->start,
      .gravity = gravity_on(context, body),
      .inverse_inertia =
          is_isotropic(body) ? body->inverse_inertia : inverse_inertia_at(body, query->rotation),
      .center = add_scaled(query->center, query->velocity, ahead),
      .rotation = compose(rotation_by(scale(query->angular_velocity, ahead)), query->rotation),
      .steady = steady_acceleration(context, bodies, body)};
}

ForceResult evaluate_forces(const StepContext *context, const BodySet *bodies,
                            const ForceSet *forces, const ForceQuery *query) {
  if (first_force(forces, query->body) == NONE) return (ForceResult){0};
  Evaluation evaluation = start_evaluation(context, bodies, forces, query);
  // Fluids come last, because drag depends on the velocity that the other forces bring about.
  for (int fluids = 0; fluids < 2; fluids++) FOR_EACH_FORCE(force, forces, query->body) {
      if (is_fluid(force) != fluids) continue;
      const tp_force_def *def = &force->def;
      evaluation.record = query->weight > 0 ? record_of(forces, force, query->body) : NULL;
      if (fluids) apply_fluid(&evaluation, force);
      if (def->type == TP_ATTRACTOR) apply_attractor(&evaluation, def);
      if (def->type == TP_GRAVITATION) apply_gravitation(&evaluation, forces, def);
      if (def->type == TP_PUSH) apply_push(&evaluation, def);
      if (def->type == TP_USER_FORCE) apply_user_force(&evaluation, bodies, def);
    }
  return evaluation.result;
}

Acceleration total_acceleration(const StepContext *context, const BodySet *bodies,
                                const ForceSet *forces, const ForceQuery *query) {
  Acceleration steady = steady_acceleration(context, bodies, &bodies->items[query->body]);
  Acceleration lasting = evaluate_forces(context, bodies, forces, query).acceleration;
  return (Acceleration){add(steady.linear, lasting.linear), add(steady.angular, lasting.angular)};
}

// ---- Potential energy

static double potential_without_gravitation(const StepContext *context, const BodySet *bodies,
                                            const ForceSet *forces, int index, double time) {
  const Body *body = &bodies->items[index];
  double energy = 0;
  FOR_EACH_FORCE(force, forces, index) {
    const tp_force_def *def = &force->def;
    if (def->type == TP_ATTRACTOR) energy += attractor_potential(def, body);
    if (is_fluid(force)) energy += fluid_potential(force, body, gravity_on(context, body));
    if (def->type != TP_USER_FORCE || !def->potential) continue;
    tp_force_input input = force_input(bodies, index, time);
    energy += def->potential(def->context, &input);
  }
  return energy;
}

double body_force_potential(const StepContext *context, const BodySet *bodies,
                            const ForceSet *forces, int index, double time) {
  return potential_without_gravitation(context, bodies, forces, index, time) +
         (forces->has_gravitation ? gravitation_potential(bodies, forces, index) : 0);
}

double total_force_potential(const StepContext *context, const BodySet *bodies, ForceSet *forces,
                             double time) {
  double energy = forces->has_gravitation ? total_gravitation_potential(bodies, forces) : 0;
  for (int i = 0; i < bodies->count && has_forces(forces); i++)
    if (feels_forces(&bodies->items[i]))
      energy += potential_without_gravitation(context, bodies, forces, i, time);
  return energy;
}
