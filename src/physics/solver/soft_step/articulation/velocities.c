// The impulses of an articulation's joints in one sub-step.
#include "physics/solver/soft_step/articulation/articulation.h"

// ---- Bounded impulses, by an active-set method
//
// The active rows are solved as equalities. A row whose impulse would then pass a bound is fixed at
// that bound, a fixed row that is not satisfied becomes active, and the solve is repeated.
//
// Judice and Pires, "A Block Principal Pivoting Algorithm for Large-Scale Strictly Monotone Linear
// Complementarity Problems", 1994.

// Fixing many rows at once is quick, but can cycle. After this many rounds they are fixed one at a
// time, which lowers the energy in every round and so cannot.
enum { BLOCK_ROUNDS = 8 };
// After this one no more rows become active, because rounding error could keep the method going.
enum { LAST_ROUND = 2 * BLOCK_ROUNDS };

static double residual_of(const Mechanism *m, const LinkRow *row) {
  return row->target - row->curvature - rate_of(m, row) - row->compliance * row->impulse;
}

static void set_active(const Mechanism *m, LinkRow *row, bool active) {
  if (row->active != active) m->whole->factored = false;
  row->active = active;
}

static void change_impulse(const Mechanism *m, LinkRow *row, double impulse) {
  apply_impulse(m, row, impulse - row->impulse);
  row->impulse = impulse;
}

// Returns whether any row became active.
static bool activate_unsatisfied(const Mechanism *m) {
  bool any = false;
  for (LinkRow *row = m->rows; row < m->end_row; row++) {
    if (row->active || row->redundant || row->low == row->high) continue;
    double residual = residual_of(m, row);
    // A limit that is already passed is kept active at rest, so that its error is corrected.
    bool passed = row->kind == ROW_LIMIT && row->error < 0 && residual == 0;
    if (!passed && (row->impulse <= row->low ? residual <= 0 : residual >= 0)) continue;
    set_active(m, row, true);
    any = true;
  }
  return any;
}

// Returns whether the solution passed any bound.
static bool fix_at_bounds(const Mechanism *m) {
  bool any = false;
  for (LinkRow *row = m->rows; row < m->end_row; row++) {
    double impulse = row->impulse + row->x;
    if (!row->active || !(impulse < row->low || impulse > row->high)) continue;
    change_impulse(m, row, impulse < row->low ? row->low : row->high);
    set_active(m, row, false);
    any = true;
  }
  return any;
}

// Moves towards the solution only as far as the first bound. Returns whether there was one.
static bool fix_at_first_bound(const Mechanism *m) {
  LinkRow *first = NULL;
  double fraction = 1;
  for (LinkRow *row = m->rows; row < m->end_row; row++) {
    double room = (row->x < 0 ? row->low : row->high) - row->impulse;
    if (!row->active || row->x == 0 || !(room / row->x < fraction)) continue;
    fraction = room / row->x;
    first = row;
  }
  if (!first) return false;
  for (LinkRow *row = m->rows; row < m->end_row; row++)
    if (row->active) change_impulse(m, row, row->impulse + fraction * row->x);
  change_impulse(m, first, first->x < 0 ? first->low : first->high);
  set_active(m, first, false);
  return true;
}

void solve_velocities(const Mechanism *m) {
  for (LinkRow *row = m->rows; row < m->end_row; row++)
    set_active(m, row, !row->redundant && row->impulse > row->low && row->impulse < row->high);
  for (int round = 0;; round++) {
    factor(m);
    for (LinkRow *row = m->rows; row < m->end_row; row++)
      row->x = row->active ? residual_of(m, row) : 0;
    substitute(m);
    if (round < BLOCK_ROUNDS ? fix_at_bounds(m) : fix_at_first_bound(m)) continue;
    for (LinkRow *row = m->rows; row < m->end_row; row++)
      if (row->active) change_impulse(m, row, row->impulse + row->x);
    if (round >= LAST_ROUND || !activate_unsatisfied(m)) return;
  }
}

// ---- Curvature
//
// A pendulum's bob moves in a straight line during a sub-step. If that line is the tangent, the bob
// leaves its circle, and turning its velocity back in every sub-step drains its energy. It must
// move along the chord. So a row asks that the mean of its rates at the start and the end be zero:
//
//   J v + (J' v' - J v) / 2 = 0          J', v': at the end of the sub-step
//
// The second term is the curvature. With it, the method conserves energy as SHAKE does (Ryckaert,
// Ciccotti and Berendsen, 1977).

// A rotating body's angular velocity changes by itself, at the rate I^-1 (L x w).
static Vec6 velocity_after_substep(const Mechanism *m, int slot) {
  const Workspace *work = m->work;
  Vec6 velocity = m->links[slot].velocity;
  if (slot >= work->job.body_count || !work->data->context->settings.gyroscopic) return velocity;
  const Body *body = &work->data->bodies->items[work->body_of.items[slot]];
  if (!has_changing_inertia(body)) return velocity;
  const SolverMass *mass = mass_in(work, slot);
  vec3s w = angular_part(&velocity);
  vec3s momentum = momentum_at(body, compose(mass->delta_rotation, body->pose.rotation), w);
  Vec6 acceleration = make_vec6(ZERO, symmetric_times(mass->inverse_inertia, cross(momentum, w)));
  add_scaled6(&velocity, &acceleration, work->h);
  return velocity;
}

void measure_curvature(const Mechanism *m) {
  for (const LinkJoint *joint = m->joints; joint < m->end_joint; joint++) {
    const Vec6 *a = &m->links[joint->constraint.a].velocity;
    const Vec6 *b = &m->links[joint->constraint.b].velocity;
    Row later[MAX_JOINT_ROWS];
    predict_rows(joint, a, b, m->work->h, later);
    Vec6 after[2] = {velocity_after_substep(m, joint->constraint.a),
                     velocity_after_substep(m, joint->constraint.b)};
    bool resolved =
        glm_max(length(angular_part(a)), length(angular_part(b))) * m->work->h < MAX_SERIES_ANGLE;
    for (int i = 0; i < joint->row_count; i++) {
      LinkRow *row = &m->all_rows[joint->first_row + i];
      Vec6 on_a = make_vec6(later[i].linear_a, later[i].angular_a);
      Vec6 on_b = make_vec6(later[i].linear_b, later[i].angular_b);
      bool is_rigid = row->kind == ROW_EQUAL || row->kind == ROW_LIMIT;
      // A row's direction can flip, as that of a slack rope does when its ends pass each other.
      bool is_smooth = dot6(&on_a, &row->jacobian[0]) > 0;
      double change = dot6(&on_a, &after[0]) + dot6(&on_b, &after[1]) - rate_of(m, row);
      row->curvature = is_rigid && resolved && is_smooth ? (float)change / 2 : 0;
    }
  }
}

// ---- Geometric stiffness
//
// A force F that pulls at a lever arm r swings a link about its centre, with the squared angular
// frequency F r / I. A light link in a taut chain therefore vibrates quickly, as a string does. The
// sub-steps are chosen to resolve that, but a sudden jerk can outrun them.

// This is the sum of the inverse moments of inertia about two axes across the arm, times its
// length.
static float swing_response(const SymMat3 *w, vec3s arm) {
  float r = length(arm);
  return r > 0 ? (w->xx + w->yy + w->zz) * r - dot(arm, symmetric_times(*w, arm)) / r : 0;
}

float joint_force(const Mechanism *m, const LinkJoint *joint) {
  Vec6 impulse = {0};
  for (int i = joint->first_row; i < joint->first_row + joint->row_count; i++)
    add_scaled6(&impulse, &m->all_rows[i].jacobian[0], m->all_rows[i].impulse);
  const double *p = impulse.at;
  return (float)(sqrt(p[0] * p[0] + p[1] * p[1] + p[2] * p[2]) / m->work->h);
}

void measure_geometric_stiffness(const Mechanism *m) {
  for (const LinkJoint *joint = m->joints; joint < m->end_joint; joint++)
    m->links[joint->constraint.a].geometric_stiffness =
        m->links[joint->constraint.b].geometric_stiffness = 0;
  for (const LinkJoint *joint = m->joints; joint < m->end_joint; joint++) {
    float force = joint_force(m, joint);
    for (int side = 0; side < 2; side++) {
      int slot = side ? joint->constraint.b : joint->constraint.a;
      vec3s arm = joint_lever(&joint->source->spec, &joint->frames, side);
      m->links[slot].geometric_stiffness +=
          force * swing_response(&mass_in(m->work, slot)->inverse_inertia, arm);
    }
  }
}

// A vibration that is too fast for the sub-step is integrated implicitly, which damps it. That is
// the same as giving the link more inertia for this sub-step while it keeps its angular momentum.
//
// Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics",
// 2017.
bool damp_unresolved_links(const Mechanism *m) {
  measure_geometric_stiffness(m);
  bool any = false;
  for (const int *slot = m->slots; slot < m->end_slot; slot++) {
    Link *link = &m->links[*slot];
    float excess = link->geometric_stiffness * m->work->h * m->work->h / 2;
    if (!(excess > 1)) continue;
    SymMat3 w = link->inverse_inertia;
    link->inverse_inertia = (SymMat3){w.xx / excess, w.yy / excess, w.zz / excess,
                                      w.xy / excess, w.xz / excess, w.yz / excess};
    for (int i = 3; i < 6; i++) link->velocity.at[i] /= excess;
    any = true;
  }
  if (any) update_responses(m);
  return any;
}
