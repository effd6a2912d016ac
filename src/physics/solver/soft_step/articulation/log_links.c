// Logging the impulses of an articulation's joints, for free-body diagrams.
#include "physics/solver/log_constraints.h"
#include "physics/solver/soft_step/articulation/articulation.h"

// Logs J^T (impulse_weight x impulse + x_weight x x) for each joint.
static void log_rows(const Mechanism *m, double impulse_weight, double x_weight) {
  const SolverData *data = m->work->data;
  if (!data->context->force_log) return;
  for (const LinkJoint *joint = m->joints; joint < m->end_joint; joint++) {
    const ConstraintEdge *edge = &data->graph->edges.items[joint->constraint.edge];
    if (!is_logged_edge(data, edge)) continue;
    Vec6 on[2] = {0};
    for (int i = 0; i < joint->row_count; i++) {
      const LinkRow *row = &m->all_rows[joint->first_row + i];
      double impulse = impulse_weight * row->impulse + (x_weight != 0 ? x_weight * row->x : 0);
      for (int side = 0; side < 2; side++) add_scaled6(&on[side], &row->jacobian[side], impulse);
    }
    log_joint_impulse(data, edge, linear_part(&on[0]), linear_part(&on[1]));
  }
}

void log_link_impulses(const Mechanism *m, double sign) { log_rows(m, sign, 0); }

// Sharing a load among redundant joints changes no body's net force. The shares are found in the
// last sub-step only, and stand for all of them.
void log_shared_loads(const Mechanism *m) {
  log_rows(m, -m->work->job.substeps, m->work->job.substeps);
}
