// A joint's rows (joints/rows.h) as targets and bounds for the reference solvers. With a step h:
//
//   kind     target for J v                          impulse
//   equal    0                                       any
//   limit    -C / h, so that it may just arrive      at least 0
//   motor    its speed                               within h max_force
//   spring   see below                               within h max_force
//
// A body steps along the tangent of a curved path, so a joint always separates a little, and
// position correction has to close it. Projecting the velocity onto the new tangent multiplies it
// by the cosine of the angle turned in a step. That is why a pendulum slowly loses energy under
// these solvers.
#include "physics/solver/reference/reference_step.h"

static tp_pose moved_frame(tp_pose frame, vec3s *arm, tp_pose motion) {
  vec3s center = add(sub(frame.position, *arm), motion.position);
  *arm = rotate(motion.rotation, *arm);
  return (tp_pose){add(center, *arm), compose(motion.rotation, frame.rotation)};
}

JointFrames moved_frames(JointFrames frames, tp_pose motion_a, tp_pose motion_b) {
  frames.a = moved_frame(frames.a, &frames.arm_a, motion_a);
  frames.b = moved_frame(frames.b, &frames.arm_b, motion_b);
  return frames;
}

float spring_force(const Row *spring, const tp_solver_body *a, const tp_solver_body *b) {
  return -spring->stiffness * spring->error - spring->damping * joint_row_rate(spring, a, b);
}

// A spring of stiffness k and damping c gives the impulse -h (k (C + s h J v) + c J v). With s = 0
// it acts with the present C and keeps its energy, but a stiff one would overshoot. With s = 1 it
// acts with the C at the end of the step, which is stable at any stiffness. As a row, that is
//
//   J v + impulse / (h d) = -k C / d          where d = c + s h k
//
// The mouse joint always has s = 1. Any other spring has the least s that is safe for it.
static void soften(tp_row *row, const Row *spring, float h, bool is_mouse,
                   const tp_solver_body *bodies) {
  float mass = effective_mass(row, bodies), implicit = 1;
  if (!is_mouse && mass > 0) implicit = implicit_fraction(spring->stiffness / mass, h);
  float d = spring->damping + implicit * h * spring->stiffness;
  if (!is_mouse && h * d <= FLT_EPSILON * mass) { // The impulse does not depend on J v.
    row->low = row->high = -h * spring->stiffness * spring->error;
    return;
  }
  row->softness = 1 / (h * d);
  row->target = -spring->error * (spring->stiffness / d);
}

void add_joint_rows(const SolverData *data, const ConstraintEdge *edge, System *system) {
  Joint *joint = &data->graph->joints.items[edge->id];
  JointFrames frames = joint_frames(data->bodies, joint);
  Row parts[MAX_JOINT_ROWS];
  joint_rows(&joint->spec, &frames, parts);

  // The integrator has already applied a spring, so its force only needs to be recorded.
  if (joint_kind(&joint->def)->info.is_spring) {
    tp_solver_body a = solver_body(data->bodies, edge->a), b = solver_body(data->bodies, edge->b);
    joint->forces[0] = spring_force(parts, &a, &b);
    joint->impulses[0] = joint->forces[0] * data->context->dt;
    return;
  }

  const float h = data->context->dt;
  for (int i = 0, count = joint_row_count(&joint->spec); i < count; i++) {
    const Row *part = &parts[i];
    tp_range force = force_range(part);
    float strength = row_strength(&joint->spec, part);
    force = (tp_range){fmaxf(force.low, -strength), fminf(force.high, strength)};
    tp_row row = {.a = system_index(data->bodies, edge->a),
                  .b = system_index(data->bodies, edge->b),
                  .linear = part->linear_b,
                  .angular_a = part->angular_a,
                  .angular_b = part->angular_b,
                  .low = force.low * h,
                  .high = force.high * h,
                  .normal_row = NONE,
                  .impulse = joint->forces[i] * h};
    if (part->kind == ROW_LIMIT) row.target = -fmaxf(part->error, 0) / h;
    if (part->kind == ROW_MOTOR) row.target = part->speed;
    if (part->kind == ROW_SPRING)
      soften(&row, part, h, joint->def.type == JOINT_MOUSE, system->bodies.items);
    if (joint_kind(&joint->def)->is_supported)
      system->general_rows.items[system->general_rows.count++] =
          (GeneralRow){row, part->linear_a, edge->id, part->error};
    else
      system->rows.items[system->rows.count++] = row;
  }
}

// Geometric stiffness. A tension T at the end of a lever arm r rotates a body back into line, like
// a torsion spring of stiffness T r. If that is too stiff for the step, the body overshoots further
// each time and a taut chain flies apart. The body's inertia is therefore increased just enough to
// keep it stable.
//
// Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics",
// 2017.
float geometric_stiffness_factor(const SolverData *data, const Body *body) {
  float stiffness = 0;
  for (int entry = body->first_joint; entry != NONE;) {
    const Joint *joint = &data->graph->joints.items[entry_index(entry)];
    const tp_joint_def *def = &joint->def;
    float tension = joint_tension(&joint->spec, joint->forces);
    vec3s anchor = (entry_side(entry) ? def->frame_b : def->frame_a).position;
    stiffness += tension * length(sub(anchor, body->local_center));
    entry = joint->ends[entry_side(entry)].next;
  }
  const float h = data->context->dt;
  return fmaxf(1, h * h * stiffness / body->moments.y);
}

// Motors and springs have no position error to correct, so they are left out.
void add_joint_corrections(const SolverData *data, const Block *block, ReferenceSolver *solver) {
  const Joint *joint = &data->graph->joints.items[block->edge.id];
  JointFrames frames = joint_frames(data->bodies, joint);
  Row parts[MAX_JOINT_ROWS];
  joint_rows(&joint->spec, &frames, parts);
  for (int i = 0; i < block->count; i++) {
    if (parts[i].kind != ROW_EQUAL && parts[i].kind != ROW_LIMIT) continue;
    add_correction(data, solver, block->first + i, parts[i].error, 0, MAX_JOINT_CORRECTION_SPEED);
  }
}

void store_joint_forces(const SolverData *data, const Block *block, const tp_row *rows) {
  Joint *joint = &data->graph->joints.items[block->edge.id];
  for (int i = 0; i < block->count; i++) {
    joint->forces[i] = rows[i].impulse * data->context->settings.rate;
    joint->impulses[i] = rows[i].impulse;
  }
}
