// What a batch of trees does in each pass. The method is that of articulation/, whose files give
// the reason for each part of it.
#include "physics/solver/soft_step/simd/tree_batch.h"

// Changing many rows at once can cycle. After this many rounds, rows may only become inactive.
enum { LAST_ROUND = 8 };
// rad: an angle is no more exact than this, so a limit that is passed by less does not act.
#define ANGLE_ROUNDING 1e-6f

size_t OWN(tree_link_bytes)(void) { return sizeof(SimdLink); }

static void load_velocities(const TreeView *tree) {
  for (int i = 0; i < tree->count; i++)
    tree->links[i].velocity = gather_velocity(&tree->links[i].slots);
}

static void store_velocities(const TreeView *tree) {
  for (int i = tree->first_dynamic; i < tree->count; i++)
    scatter_velocity(&tree->links[i].slots, tree->links[i].velocity);
}

static void find_inertias(const TreeView *tree) {
  for (int i = tree->first_dynamic; i < tree->count; i++)
    tree->subtrees[i].inertia = inverted(tree->links[i].inverse_inertia);
}

SIMD_INLINE void push(SimdLink *link, Vec impulse, Vec moment) {
  link->velocity.linear = vadd_scaled(link->velocity.linear, impulse, link->inverse_mass);
  link->velocity.angular = vadd(link->velocity.angular, vtimes(&link->inverse_inertia, moment));
}

// The link receives an impulse at its anchor and a moment, and its parent receives their opposites.
SIMD_INLINE void apply(SimdLink *link, SimdLink *parent, Vec impulse, Vec moment) {
  push(link, impulse, vadd(moment, vcross(link->arm, impulse)));
  push(parent, vnegate(impulse), vsub(vcross(impulse, link->parent_arm), moment));
}

static TreeLink link_in_lane(const TreeView *tree, int i, int lane) {
  return tree->work->trees->links.items[tree->batch->roots[lane] + i];
}

static void log_impulses(const TreeView *tree, float sign) {
  if (!tree->work->data->context->force_log) return;
  for (int i = 1; i < tree->count; i++) {
    Vec impulse = vscale(tree->links[i].impulse, simd_splat(sign));
    for (int lane = 0; lane < tree->batch->count; lane++)
      log_tree_joint(tree->work, link_in_lane(tree, i, lane), vec_in_lane(&impulse, lane));
  }
}

// ---- Velocities, by an active-set method

// Solves the point constraints and the active rows as equalities. The other lanes get no impulse,
// so no tree's result depends on how many rounds its neighbours take.
static void solve_active_rows(const TreeView *tree, Mask lanes) {
  for (int i = 1; i < tree->count; i++) {
    const SimdLink *link = &tree->links[i], *parent = parent_of(tree, i);
    Subtree *own = &tree->subtrees[i];
    own->wanted = vselect(lanes, vsub(vnegate(link->curvature), gap_rate(link, parent)), (Vec){0});
    Vec spin = relative_spin(link, parent);
    FOR_EACH_ROW(k, link) {
      const AngleRow *row = &link->rows[k];
      Float target = simd_select(row->at_low, row->min_speed, row->max_speed);
      own->wanted_rates[k] = simd_zero_unless(lanes & (row->at_low | row->at_high),
                                              target - row->curvature - vdot(row->direction, spin));
    }
  }
  OWN(substitute_trees)(tree);
  for (int i = 1; i < tree->count; i++) {
    SimdLink *link = &tree->links[i];
    const Subtree *own = &tree->subtrees[i];
    Vec moment = {0};
    FOR_EACH_ROW(k, link) {
      link->rows[k].impulse += own->moments[k];
      moment = vadd_scaled(moment, link->rows[k].direction, own->moments[k]);
    }
    link->impulse = vadd(link->impulse, own->impulse);
    apply(link, parent_of(tree, i), own->impulse, moment);
  }
}

// A limit that would be passed becomes active. Returns the lanes in which one did.
static Mask activate_limits(const TreeView *tree, Mask lanes) {
  float slack = ANGLE_ROUNDING / tree->work->h;
  Mask changed = {0};
  for (int i = 1; i < tree->count; i++) {
    SimdLink *link = &tree->links[i];
    Vec spin = relative_spin(link, parent_of(tree, i));
    for (AngleRow *row = link->rows; row < link->rows + link->row_count; row++) {
      Float speed = vdot(row->direction, spin) + row->curvature;
      Mask idle = lanes & ~(row->at_low | row->at_high);
      Mask below = idle & (speed < row->min_speed - slack);
      Mask above = idle & (speed > row->max_speed + slack);
      row->at_low |= below;
      row->at_high |= above;
      changed |= below | above;
    }
  }
  return changed;
}

// A limit that pulls becomes inactive, and its impulse is taken back. Returns those lanes.
static Mask release_limits(const TreeView *tree) {
  Mask changed = {0};
  for (int i = 1; i < tree->count; i++) {
    SimdLink *link = &tree->links[i];
    for (AngleRow *row = link->rows; row < link->rows + link->row_count; row++) {
      Mask pulls = ((row->impulse < 0) & ~row->at_high) | ((row->impulse > 0) & ~row->at_low);
      if (!simd_any(pulls)) continue;
      Float change = simd_zero_unless(pulls, -row->impulse);
      apply(link, parent_of(tree, i), (Vec){0}, vscale(row->direction, change));
      row->impulse += change;
      row->at_low &= ~pulls;
      row->at_high &= ~pulls;
      changed |= pulls;
    }
  }
  return changed;
}

// The factors must be up to date, and they still are afterwards.
static void solve_velocities(const TreeView *tree, Mask lanes) {
  for (int round = 0;; round++) {
    solve_active_rows(tree, lanes);
    Mask activated = round < LAST_ROUND ? activate_limits(tree, lanes) : (Mask){0};
    lanes = activated | release_limits(tree);
    if (!simd_any(lanes)) return;
    OWN(factor_trees)(tree);
  }
}

// ---- Geometric stiffness

// As swing_response() in articulation/velocities.c.
SIMD_INLINE Float swing_response(const SymMatrix *w, Vec arm) {
  Float r = vlength(arm);
  return (w->xx + w->yy + w->zz) * r - vdot(arm, vtimes(w, arm)) * inverse_or_zero(r);
}

static void measure_geometric_stiffness(const TreeView *tree) {
  tree->links[0].geometric_stiffness = simd_splat(0);
  for (int i = 1; i < tree->count; i++) {
    SimdLink *link = &tree->links[i], *parent = parent_of(tree, i);
    // The length is taken of a velocity, because a squared impulse can overflow.
    Float force =
        vlength(vscale(link->impulse, link->inverse_mass)) / (link->inverse_mass * tree->work->h);
    link->geometric_stiffness = force * swing_response(&link->inverse_inertia, link->arm);
    parent->geometric_stiffness +=
        force * swing_response(&parent->inverse_inertia, link->parent_arm);
  }
}

// Returns the lanes that have a link whose vibration is too fast for the sub-step.
static Mask damp_unresolved_links(const TreeView *tree) {
  measure_geometric_stiffness(tree);
  Mask damped = {0};
  for (SimdLink *link = tree->links; link < tree->links + tree->count; link++) {
    Float excess = link->geometric_stiffness * (tree->work->h * tree->work->h / 2);
    if (!simd_any(excess > 1)) continue;
    Float s = simd_select(excess > 1, 1 / excess, simd_splat(1));
    SymMatrix w = link->inverse_inertia;
    link->inverse_inertia = (SymMatrix){w.xx * s, w.yy * s, w.zz * s, w.xy * s, w.xz * s, w.yz * s};
    link->velocity.angular = vscale(link->velocity.angular, s);
    damped |= excess > 1;
  }
  return damped;
}

// ---- Positions. A tree has no dead points, so Newton's step needs only a limit on its speed.

static void add_corrections(const TreeView *tree) {
  bool corrects = tree->work->data->context->settings.position_correction;
  Float rate = simd_splat(corrects ? -CORRECTED_FRACTION / tree->work->h : 0);
  for (int i = 1; i < tree->count; i++) {
    const SimdLink *link = &tree->links[i];
    tree->subtrees[i].wanted = vscale(link->gap, rate);
    FOR_EACH_ROW(k, link)
    tree->subtrees[i].wanted_rates[k] = error_of(&link->rows[k]) * rate;
  }
  OWN(substitute_trees)(tree);
  Float fastest = {0}; // squared
  for (int i = 0; i < tree->count; i++) {
    Spatial change = tree->subtrees[i].change;
    change.linear = vadd(change.linear, vcross(tree->links[i].arm, change.angular));
    tree->links[i].correction = change;
    fastest = simd_max(fastest, simd_max(vdot(change.linear, change.linear),
                                         vdot(change.angular, change.angular)));
  }
  Float fraction = simd_min(MAX_JOINT_CORRECTION_SPEED / simd_sqrt(fastest), simd_splat(1));
  for (SimdLink *link = tree->links; link < tree->links + tree->count; link++) {
    Spatial kept = {vscale(link->correction.linear, fraction),
                    vscale(link->correction.angular, fraction)};
    link->correction = kept;
    link->velocity = (Spatial){vadd(link->velocity.linear, kept.linear),
                               vadd(link->velocity.angular, kept.angular)};
  }
}

// ---- The passes

// The first guess at the active rows is those that pushed last time, and those that are passed.
static void warm_start(const TreeView *tree) {
  Float kept = warm_start_factor(tree->work);
  OWN(measure_trees)(tree);
  load_velocities(tree);
  for (int i = 1; i < tree->count; i++) {
    SimdLink *link = &tree->links[i];
    Vec moment = {0};
    for (AngleRow *row = link->rows; row < link->rows + link->row_count; row++) {
      row->impulse *= kept;
      Mask locked = row->low == row->high, idle = row->impulse == 0;
      row->at_low = locked | (row->impulse > 0) | (idle & (row->angle < row->low - ANGLE_ROUNDING));
      row->at_high =
          locked | (row->impulse < 0) | (idle & (row->angle > row->high + ANGLE_ROUNDING));
      moment = vadd_scaled(moment, row->direction, row->impulse);
    }
    link->impulse = vscale(link->impulse, kept);
    apply(link, parent_of(tree, i), link->impulse, moment);
  }
  store_velocities(tree);
}

// The first solve uses the curvature of the last sub-step, and the second that of its own result.
static void solve(const TreeView *tree) {
  load_velocities(tree);
  find_inertias(tree);
  OWN(factor_trees)(tree);
  solve_velocities(tree, ~(Mask){0});
  Mask damped = damp_unresolved_links(tree);
  if (simd_any(damped)) {
    find_inertias(tree);
    OWN(factor_trees)(tree);
    solve_velocities(tree, damped);
  }
  OWN(measure_tree_curvature)(tree);
  solve_velocities(tree, ~(Mask){0});
  log_impulses(tree, 1);
  add_corrections(tree);
  store_velocities(tree);
}

// These impulses are not counted in the joints' forces. An idle limit is left to the next step.
static void project_onto_tangent(const TreeView *tree) {
  Vec impulses[MAX_TREE_LINKS];
  Float moments[MAX_TREE_LINKS][ANGLE_ROWS];
  OWN(measure_trees)(tree);
  for (int i = 1; i < tree->count; i++) {
    impulses[i] = tree->links[i].impulse;
    tree->links[i].curvature = vsplat(0);
    for (int k = 0; k < ANGLE_ROWS; k++) {
      moments[i][k] = tree->links[i].rows[k].impulse;
      tree->links[i].rows[k].curvature = simd_splat(0);
    }
  }
  log_impulses(tree, -1);
  find_inertias(tree);
  Mask lanes = ~(Mask){0};
  for (; simd_any(lanes); lanes = release_limits(tree)) {
    OWN(factor_trees)(tree);
    solve_active_rows(tree, lanes);
  }
  log_impulses(tree, 1);
  for (int i = 1; i < tree->count; i++) {
    tree->links[i].impulse = impulses[i];
    for (int k = 0; k < ANGLE_ROWS; k++) tree->links[i].rows[k].impulse = moments[i][k];
  }
}

static void relax(const TreeView *tree) {
  load_velocities(tree);
  for (SimdLink *link = tree->links; link < tree->links + tree->count; link++)
    link->velocity = (Spatial){vsub(link->velocity.linear, link->correction.linear),
                               vsub(link->velocity.angular, link->correction.angular)};
  if (tree->work->is_last_substep) project_onto_tangent(tree);
  store_velocities(tree);
}

static void store(const TreeView *tree) {
  measure_geometric_stiffness(tree);
  Float per_time = simd_splat(1 / tree->work->h);
  for (int i = 1; i < tree->count; i++) {
    const SimdLink *link = &tree->links[i];
    Vec force = vscale(link->impulse, per_time);
    Float frequency =
        simd_sqrt(simd_max(link->geometric_stiffness, parent_of(tree, i)->geometric_stiffness));
    for (int lane = 0; lane < tree->batch->count; lane++) {
      TreeJointResult result = {.force = vec_in_lane(&force, lane),
                                .twist = link->rows[0].angle[lane],
                                .frequency = frequency[lane]};
      for (int k = 0; k < ANGLE_ROWS; k++)
        result.torques[k] = link->rows[k].impulse[lane] * per_time[lane];
      store_tree_joint(tree->work, link_in_lane(tree, i, lane), &result);
    }
  }
}

void OWN(pass_over_trees)(const Workspace *work, Pass pass, int number) {
  const TreeBatch *batch = &work->trees->batches.items[number];
  Subtree subtrees[MAX_TREE_LINKS];
  TreeView tree = {work,
                   batch,
                   batch->topology.link_count,
                   batch->topology.is_supported,
                   batch->topology.parents,
                   (SimdLink *)((char *)work->trees->memory.items + batch->offset),
                   subtrees};
  if (pass == PREPARE) OWN(prepare_trees)(&tree);
  if (pass == WARM_START) warm_start(&tree);
  if (pass == SOLVE) solve(&tree);
  if (pass == RELAX) relax(&tree);
  if (pass == STORE_FORCES) store(&tree);
}
