// A constraint keeps the sum of the impulses that it has given in a sub-step, warm start included.
// For a contact that sum is read once, at the end.
//
// A joint's rows turn as its bodies move. It gives the impulse p along the old Jacobian J, and then
// relaxes to p' along the new one, so in all it gives J^T p + J'^T (p' - p).
#include "physics/solver/soft_step/log_substep.h"

// As in load_body(), a sub-step turns v into f v + a h (1 + f) / 2. With no damping f is 1, and the
// difference is due to the damping.
void log_damping(const Workspace *work) {
  const StepContext *context = work->data->context;
  for (int slot = 0; context->force_log && slot < work->job.body_count; slot++) {
    int index = work->body_of.items[slot];
    if (!is_logged(context, index)) continue;
    const Body *body = &work->data->bodies->items[index];
    if (body->def.damping == 0) continue;
    vec3s acceleration = has_forces(work->data->forces) ? acceleration_now(work, slot, false).linear
                                                        : body->acceleration;
    vec3s damped = add_scaled(body_in(work, slot)->velocity, acceleration, work->h / 2);
    float lost = 1 - portable_expf(-body->def.damping * work->h);
    log_impulse(context, index, TP_FROM_DAMPING, NONE, scale(damped, -lost * body->mass), ZERO);
  }
}

static const ConstraintEdge *edge_in_lane(const Workspace *work, const Batch *batch, int lane) {
  return &work->data->graph->edges.items[work->constraints.items[batch->first + lane].edge];
}

static bool has_logged_body(const Workspace *work, const Batch *batch) {
  for (int lane = 0; lane < batch->count; lane++)
    if (is_logged_edge(work->data, edge_in_lane(work, batch, lane))) return true;
  return false;
}

static bool holds_joints(const Batch *batch) {
  return batch->kind == BALL_JOINTS || batch->kind == ROW_JOINTS;
}

// Copies a batch's impulses to the graph as forces, without what the end of a step adds to that.
static void store_forces(Workspace *work, int batch) {
  bool is_last_substep = work->is_last_substep;
  work->is_last_substep = false;
  work->kernels->run(work, STORE_FORCES, batch, batch + 1, NULL);
  work->is_last_substep = is_last_substep;
}

static void log_stored_forces(const Workspace *work, const Batch *batch, float time) {
  const SolverData *data = work->data;
  for (int lane = 0; lane < batch->count; lane++) {
    const ConstraintEdge *edge = edge_in_lane(work, batch, lane);
    if (!is_logged_edge(data, edge)) continue;
    if (!is_joint(edge)) {
      log_contact_forces(data, edge, time);
      continue;
    }
    JointFrames start = joint_frames(data->bodies, &data->graph->joints.items[edge->id]);
    JointFrames frames = frames_now(work, work->constraints.items[batch->first + lane], &start);
    log_joint_forces(data, edge, &frames, time);
  }
}

void log_after_solving(Workspace *work) {
  for (int i = 0; work->data->context->force_log && i < work->batches.count; i++) {
    const Batch *batch = &work->batches.items[i];
    if (!holds_joints(batch) || !has_logged_body(work, batch)) continue;
    store_forces(work, i);
    log_stored_forces(work, batch, work->h);
  }
}

void log_after_relaxing(Workspace *work) {
  for (int i = 0; work->data->context->force_log && i < work->batches.count; i++) {
    const Batch *batch = &work->batches.items[i];
    if (!has_logged_body(work, batch)) continue;
    if (holds_joints(batch)) log_stored_forces(work, batch, -work->h);
    store_forces(work, i);
    log_stored_forces(work, batch, work->h);
  }
}
