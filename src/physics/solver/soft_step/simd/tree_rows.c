// The rows of a batch of trees. joints/parts/ derives them, in point.c, swing.c and twist.c.
#include "physics/joints/parts.h"
#include "physics/solver/soft_step/simd/free_rotation.h"
#include "physics/solver/soft_step/simd/tree_batch.h"

// ---- As the step begins

static void prepare_joint(const TreeView *tree, SimdLink *link, const TreeLink lanes[]) {
  TreeJointStart starts[LANES];
  LaneAddresses at;
  link->row_count = 0;
  for (int lane = 0; lane < LANES; lane++) {
    link->is_a[lane] = -lanes[lane].is_a;
    at.at[lane] = (char *)&starts[lane < tree->batch->count ? lane : 0];
    if (lane >= tree->batch->count) continue;
    load_tree_joint(tree->work, lanes[lane], &starts[lane]);
    if (starts[lane].row_count > link->row_count) link->row_count = starts[lane].row_count;
  }
  FourFields arm = simd_gather(&at, offsetof(TreeJointStart, arm));
  FourFields parent_arm = simd_gather(&at, offsetof(TreeJointStart, parent_arm));
  FourFields gap = simd_gather(&at, offsetof(TreeJointStart, gap));
  FourFields force = simd_gather(&at, offsetof(TreeJointStart, force));
  FourFields torques = simd_gather(&at, offsetof(TreeJointStart, torques));
  link->first_frame_a = simd_gather(&at, offsetof(TreeJointStart, frame_a));
  link->first_frame_b = simd_gather(&at, offsetof(TreeJointStart, frame_b));
  link->first_arm = xyz(arm);
  link->first_parent_arm = xyz(parent_arm);
  link->first_gap = xyz(gap);
  link->first_twist = parent_arm.w;

  Float h = simd_splat(tree->work->h), swing = arm.w, unlimited = simd_splat(INFINITY);
  link->impulse = vscale(xyz(force), h);
  link->curvature = vsplat(0);
  link->is_aligned = swing == 0;
  Float low = simd_zero_unless(~link->is_aligned, -unlimited);
  link->rows[0] = (AngleRow){.low = gap.w, .high = force.w, .impulse = torques.x * h};
  link->rows[1] = (AngleRow){
      .low = low, .high = simd_select(swing < GLM_PIf, swing, unlimited), .impulse = torques.y * h};
  link->rows[2] = (AngleRow){.low = low, .high = -low, .impulse = torques.z * h};
}

// A lane that is not in use repeats the first, and so writes the same results to the same slots.
void OWN(prepare_trees)(const TreeView *tree) {
  const TreeBatch *batch = tree->batch;
  for (int i = 0; i < tree->count; i++) {
    TreeLink lanes[LANES];
    for (int lane = 0; lane < LANES; lane++) {
      lanes[lane] =
          tree->work->trees->links.items[batch->roots[lane < batch->count ? lane : 0] + i];
      tree->links[i].slots.at[lane] = (char *)body_in(tree->work, lanes[lane].slot);
    }
    if (i > 0) prepare_joint(tree, &tree->links[i], lanes);
  }
  tree->links[0].arm = (Vec){0};
}

// ---- Angles

// The angle of the point (x, y), from -pi to pi. The point is reflected into the first eighth of
// the circle. Beyond half of that, it is turned back by pi / 4, which leaves a short series.
SIMD_INLINE Float simd_atan2(Float y, Float x) {
  const float tangent_of_half = 0.41421356f;
  Float near = simd_min(simd_abs(x), simd_abs(y)), far = simd_max(simd_abs(x), simd_abs(y));
  Mask turned = near > tangent_of_half * far;
  Float t = (near - simd_zero_unless(turned, far)) *
            inverse_or_zero(far + simd_zero_unless(turned, near));
  Float series = simd_splat(0); // atan t = t - t^3 / 3 + t^5 / 5 - ...
#pragma GCC unroll 8
  for (int power = 15; power > 0; power -= 2) series = 1.0f / (float)power - t * t * series;
  Float angle = t * series + simd_zero_unless(turned, simd_splat(GLM_PI_4f));
  angle = simd_select(simd_abs(y) > simd_abs(x), GLM_PI_2f - angle, angle);
  angle = simd_select(x < 0, GLM_PIf - angle, angle);
  return simd_select(y < 0, -angle, angle);
}

// As nearest_turn(). Adding this number leaves a float no digits for a fraction, which rounds it.
SIMD_INLINE Float simd_nearest_turn(Float angle, Float reference) {
  const float turn = 2 * GLM_PIf, rounder = 0x1.8p23f;
  return angle + turn * (((reference - angle) * (1 / turn) + rounder) - rounder);
}

typedef struct Directions {
  Vec rows[ANGLE_ROWS]; // An angle's rate is its direction . (wa - wb).
  Vec m;                // the axis of the swing
  Float sine;           // of the swing
} Directions;

SIMD_INLINE Directions find_directions(const SimdLink *link, JointAxes axes) {
  Vec k = vcross(axes.n, axes.u), bisector = vadd(axes.n, axes.u);
  Float sine = vlength(k), size = vlength(bisector), per_size = 1 / size;
  Vec m = vselect(sine > PARALLEL_AXES_SINE, vscale(k, 1 / sine), axes.across);
  Vec twist = vselect(size > PARALLEL_AXES_SINE, vscale(bisector, per_size), axes.n);
  Float gearing = simd_min(2 * per_size, simd_splat(MAX_ANGLE_GEARING));
  return (Directions){{vscale(twist, gearing), vselect(link->is_aligned, axes.across, m),
                       vcross(axes.n, axes.across)},
                      m,
                      sine};
}

// The link's angular velocity less its parent's is wa - wb times this.
SIMD_INLINE Float sign_of(const SimdLink *link) {
  return simd_select(link->is_a, simd_splat(1), simd_splat(-1));
}

SIMD_INLINE FourFields select_rotation(Mask mask, FourFields yes, FourFields no) {
  return with_w(vselect(mask, xyz(yes), xyz(no)), simd_select(mask, yes.w, no.w));
}

SIMD_INLINE Vec x_axis(FourFields q) {
  return (Vec){1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z),
               2 * (q.x * q.z - q.w * q.y)};
}
SIMD_INLINE Vec y_axis(FourFields q) {
  return (Vec){2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z),
               2 * (q.y * q.z + q.w * q.x)};
}

// `own` and `parents` are the rotations of the two bodies since the step began.
SIMD_INLINE void measure_angles(SimdLink *link, FourFields own, FourFields parents, float h) {
  FourFields a = vcompose(select_rotation(link->is_a, own, parents), link->first_frame_a);
  FourFields b = vcompose(select_rotation(link->is_a, parents, own), link->first_frame_b);
  link->axes = (JointAxes){x_axis(a), x_axis(b), y_axis(b)};
  Directions d = find_directions(link, link->axes);
  FourFields q = vcompose(with_w(xyz(b), -b.w), a);
  Float swing = simd_atan2(d.sine, vdot(link->axes.n, link->axes.u));
  link->rows[0].angle = simd_nearest_turn(2 * simd_atan2(q.x, q.w), link->first_twist);
  link->rows[1].angle = simd_select(link->is_aligned, swing * vdot(d.m, d.rows[1]), swing);
  link->rows[2].angle = swing * vdot(d.m, d.rows[2]);
  FOR_EACH_ROW(k, link) {
    AngleRow *row = &link->rows[k];
    Mask is_limit = row->low < row->high;
    row->direction = vscale(d.rows[k], sign_of(link));
    row->min_speed =
        simd_zero_unless(is_limit, simd_min(row->low - row->angle, (Float){0})) * (1 / h);
    row->max_speed =
        simd_zero_unless(is_limit, simd_max(row->high - row->angle, (Float){0})) * (1 / h);
  }
}

void OWN(measure_trees)(const TreeView *tree) {
  FourFields rotations[MAX_TREE_LINKS];
  Vec displacements[MAX_TREE_LINKS];
  for (int i = 0; i < tree->count; i++) {
    SimdLink *link = &tree->links[i];
    Mass mass = gather_mass(tree->work, &link->slots);
    link->inverse_mass = mass.inverse_mass.x;
    link->inverse_inertia = mass.inverse_inertia;
    rotations[i] = simd_gather(&link->slots, IN_MASS(tree->work, delta_rotation));
    displacements[i] = xyz(simd_gather(&link->slots, offsetof(SolverBody, displacement)));
    if (i == 0) continue;

    int parent = tree->parents[i];
    link->arm = vrotate(rotations[i], link->first_arm);
    link->parent_arm = vrotate(rotations[parent], link->first_parent_arm);
    Vec moved = vadd(displacements[i], vsub(link->arm, link->first_arm));
    Vec parent_moved = vadd(displacements[parent], vsub(link->parent_arm, link->first_parent_arm));
    link->gap = vadd(link->first_gap, vsub(moved, parent_moved));
  }
  for (int i = 1; i < tree->count; i++)
    if (tree->links[i].row_count > 0)
      measure_angles(&tree->links[i], rotations[i], rotations[tree->parents[i]], tree->work->h);
}

// ---- Curvature: half of the change in a row's rate over the sub-step

typedef struct Prediction {
  FourFields rotation;  // in the sub-step
  Vec angular_velocity; // at its end
} Prediction;

// A rotating body's angular velocity changes by itself, at the rate I^-1 (L x w).
SIMD_INLINE Prediction predict(const TreeView *tree, int i) {
  Vec w = tree->links[i].velocity.angular;
  Float h = simd_splat(tree->work->h);
  Prediction later = {rotation_of(vscale(w, h)), w};
  if (i < tree->first_dynamic || !tree->work->data->context->settings.gyroscopic) return later;
  Vec torque = vcross(vtimes(&tree->subtrees[i].inertia, w), w);
  later.angular_velocity = vadd_scaled(w, vtimes(&tree->links[i].inverse_inertia, torque), h);
  return later;
}

SIMD_INLINE Vec change_at_arm(const SimdLink *link, const Prediction *later, Vec arm) {
  return vsub(vcross(later->angular_velocity, vrotate(later->rotation, arm)),
              vcross(link->velocity.angular, arm));
}

void OWN(measure_tree_curvature)(const TreeView *tree) {
  Prediction later[MAX_TREE_LINKS];
  later[0] = predict(tree, 0);
  for (int i = 1; i < tree->count; i++) {
    SimdLink *link = &tree->links[i], *parent = parent_of(tree, i);
    later[i] = predict(tree, i);
    const Prediction *own = &later[i], *parents = &later[tree->parents[i]];
    Mask resolved = is_resolved(tree->work, link->velocity.angular) &
                    is_resolved(tree->work, parent->velocity.angular);
    Vec change =
        vsub(change_at_arm(link, own, link->arm), change_at_arm(parent, parents, link->parent_arm));
    link->curvature = vselect(resolved, vscale(change, simd_splat(0.5f)), (Vec){0});
    if (link->row_count == 0) continue;

    FourFields a = select_rotation(link->is_a, own->rotation, parents->rotation);
    FourFields b = select_rotation(link->is_a, parents->rotation, own->rotation);
    Directions d =
        find_directions(link, (JointAxes){vrotate(a, link->axes.u), vrotate(b, link->axes.n),
                                          vrotate(b, link->axes.across)});
    Vec spin = vsub(own->angular_velocity, parents->angular_velocity);
    FOR_EACH_ROW(k, link) {
      AngleRow *row = &link->rows[k];
      Vec direction = vscale(d.rows[k], sign_of(link));
      Mask is_smooth = vdot(direction, row->direction) > 0;
      Float rate = vdot(row->direction, relative_spin(link, parent));
      row->curvature =
          simd_zero_unless(resolved & is_smooth, (vdot(direction, spin) - rate) * 0.5f);
    }
  }
}
