// Solving the joints of a tree in linear time, with articulated inertias.
//
// A link and its descendants resist being moved at the link's anchor. To change the anchor's
// velocity by u and the link's angular velocity by w takes a moment t and an impulse f:
//
//   t = A w + B u + t0              A, B and C: the articulated inertia
//   f = B^T w + C u + f0            t0 and f0: the bias, which the descendants' joints ask for
//
// A joint gives whatever f is needed, but it gives moments only along its active rows. So w is
// eliminated. With E = A^-1 B:
//
//   w = A^-1 (t - t0) - E u
//   f = E^T (t - t0) + (C - B^T E) u + f0
//
// The parent thus feels the mass C - B^T E at the anchor. Each active row r adds the inertia
// 1 / (r . A^-1 r) along (r, E^T r), once the rows are independent as in row_joints.c. This works
// from the leaves to the root. The root's motion is then known, and so in turn is each link's.
//
// Featherstone, "The Calculation of Robot Dynamics Using Articulated-Body Inertias", 1983.
#include "physics/solver/soft_step/simd/tree_batch.h"

SIMD_INLINE Vec times(const Matrix *m, Vec v) {
  return vadd_scaled(vadd_scaled(vscale(m->columns[0], v.x), m->columns[1], v.y), m->columns[2],
                     v.z);
}

SIMD_INLINE Vec transpose_times(const Matrix *m, Vec v) {
  return (Vec){vdot(m->columns[0], v), vdot(m->columns[1], v), vdot(m->columns[2], v)};
}

// Adds p q^T, which must be symmetric.
SIMD_INLINE void add_outer_product(SymMatrix *m, Vec p, Vec q) {
  *m = (SymMatrix){m->xx + p.x * q.x, m->yy + p.y * q.y, m->zz + p.z * q.z,
                   m->xy + p.x * q.y, m->xz + p.x * q.z, m->yz + p.y * q.z};
}

// From the parent's anchor to the link's.
SIMD_INLINE Vec lever_of(const TreeView *tree, int i) {
  return vsub(tree->links[i].parent_arm, parent_of(tree, i)->arm);
}

// ---- The articulated inertias

// This is the link alone, by the parallel-axis theorem.
SIMD_INLINE void begin_subtree(const SimdLink *link, Subtree *own) {
  Float mass = 1 / link->inverse_mass, zero = {0};
  Vec r = link->arm, p = vscale(r, mass);
  const SymMatrix *inertia = &own->inertia;
  Float xx = p.x * r.x, yy = p.y * r.y, zz = p.z * r.z;
  own->a = (SymMatrix){inertia->xx + (yy + zz), inertia->yy + (xx + zz), inertia->zz + (xx + yy),
                       inertia->xy - p.x * r.y, inertia->xz - p.x * r.z, inertia->yz - p.y * r.z};
  own->b = (Matrix){{{zero, -p.z, p.y}, {p.z, zero, -p.x}, {-p.y, p.x, zero}}};
  own->c = (SymMatrix){mass, mass, mass, zero, zero, zero};
}

// Replaces B and C by E and C - B^T E. A must have been replaced by its inverse already.
SIMD_INLINE void eliminate_rotation(Subtree *own) {
  Vec x = own->b.columns[0], y = own->b.columns[1], z = own->b.columns[2];
  Vec ex = vtimes(&own->a, x), ey = vtimes(&own->a, y), ez = vtimes(&own->a, z);
  SymMatrix c = own->c;
  own->b = (Matrix){{ex, ey, ez}};
  own->c = (SymMatrix){c.xx - vdot(x, ex), c.yy - vdot(y, ey), c.zz - vdot(z, ez),
                       c.xy - vdot(x, ey), c.xz - vdot(x, ez), c.yz - vdot(y, ez)};
}

// A mass C at the lever arm d adds [d] C to B, and [d] C [d]^T to A.
SIMD_INLINE void add_mass(Subtree *to, const SymMatrix *c, Vec d) {
  Vec x = vcross(d, (Vec){c->xx, c->xy, c->xz}), y = vcross(d, (Vec){c->xy, c->yy, c->yz});
  Vec z = vcross(d, (Vec){c->xz, c->yz, c->zz});
  Vec ax = vcross(d, (Vec){x.x, y.x, z.x}), ay = vcross(d, (Vec){x.y, y.y, z.y});
  Vec az = vcross(d, (Vec){x.z, y.z, z.z});
  to->a = symmetric_sum(&to->a, &(SymMatrix){ax.x, ay.y, az.z, ax.y, ax.z, ay.z});
  to->b =
      (Matrix){{vadd(to->b.columns[0], x), vadd(to->b.columns[1], y), vadd(to->b.columns[2], z)}};
  to->c = symmetric_sum(&to->c, c);
}

SIMD_INLINE void add_row(Subtree *to, Float mass, Vec angular, Vec linear, Vec d) {
  Vec moment = vadd(angular, vcross(d, linear)), scaled = vscale(moment, mass);
  add_outer_product(&to->a, scaled, moment);
  to->b = (Matrix){{vadd_scaled(to->b.columns[0], scaled, linear.x),
                    vadd_scaled(to->b.columns[1], scaled, linear.y),
                    vadd_scaled(to->b.columns[2], scaled, linear.z)}};
  add_outer_product(&to->c, vscale(linear, mass), linear);
}

// A row that is not active gets no mass, and so has no effect on anything.
SIMD_INLINE void make_rows_independent(const SimdLink *link, Subtree *own) {
  Vec responses[ANGLE_ROWS] = {vsplat(0), vsplat(0), vsplat(0)};
  FOR_EACH_ROW(k, link) {
    const AngleRow *row = &link->rows[k];
    Vec r = row->direction;
#pragma GCC unroll 2
    for (int j = 0; j < k; j++) {
      Float coefficient = own->independent[k].coefficients[j] =
          vdot(row->direction, responses[j]) * own->independent[j].mass;
      r = vadd_scaled(r, own->independent[j].direction, -coefficient);
    }
    responses[k] = vtimes(&own->a, r);
    Mask active = row->at_low | row->at_high;
    own->independent[k].direction = r;
    own->independent[k].mass = simd_zero_unless(active, inverse_or_zero(vdot(r, responses[k])));
  }
}

SIMD_INLINE void add_to_parent(const TreeView *tree, int i) {
  const SimdLink *link = &tree->links[i];
  Subtree *own = &tree->subtrees[i], *parents = &tree->subtrees[tree->parents[i]];
  eliminate_rotation(own);
  if (tree->parents[i] < tree->first_dynamic) return;
  Vec lever = lever_of(tree, i);
  add_mass(parents, &own->c, lever);
  FOR_EACH_ROW(k, link) {
    if (!simd_any(link->rows[k].at_low | link->rows[k].at_high)) continue;
    Vec r = own->independent[k].direction;
    add_row(parents, own->independent[k].mass, r, transpose_times(&own->b, r), lever);
  }
}

// The links are in breadth-first order, so none of those from `first` to `end` is another's parent.
// Taking them through each part together lets the processor overlap their slow divisions.
void OWN(factor_trees)(const TreeView *tree) {
  Subtree *subtrees = tree->subtrees;
  for (int i = tree->first_dynamic; i < tree->count; i++)
    begin_subtree(&tree->links[i], &subtrees[i]);
  for (int end = tree->count; end > 1;) {
    int first = tree->parents[end - 1] + 1;
    for (int i = first; i < end; i++) subtrees[i].a = inverted(subtrees[i].a);
    for (int i = first; i < end; i++) make_rows_independent(&tree->links[i], &subtrees[i]);
    for (int i = first; i < end; i++) add_to_parent(tree, i);
    end = first;
  }
  if (tree->first_dynamic > 0) return;
  subtrees[0].a = inverted(subtrees[0].a);
  eliminate_rotation(&subtrees[0]);
  subtrees[0].c = inverted(subtrees[0].c);
}

// ---- From the leaves to the root: what each joint would give if its parent stood still

SIMD_INLINE void pass_bias_inward(const TreeView *tree, int i) {
  Subtree *own = &tree->subtrees[i], *parents = &tree->subtrees[tree->parents[i]];
  Vec backward = vadd(vtimes(&own->a, own->bias.angular), times(&own->b, own->wanted)),
      moment = {0};
  FOR_EACH_ROW(k, &tree->links[i]) {
#pragma GCC unroll 2
    for (int j = 0; j < k; j++)
      own->wanted_rates[k] -= own->independent[k].coefficients[j] * own->wanted_rates[j];
    Vec r = own->independent[k].direction;
    own->moments[k] = own->independent[k].mass * (own->wanted_rates[k] + vdot(r, backward));
    moment = vadd_scaled(moment, r, own->moments[k]);
  }
  own->change.angular = vsub(vtimes(&own->a, moment), backward);
  own->impulse = vadd(vadd(own->bias.linear, vtimes(&own->c, own->wanted)),
                      transpose_times(&own->b, vsub(moment, own->bias.angular)));
  parents->bias.linear = vadd(parents->bias.linear, own->impulse);
  parents->bias.angular =
      vadd(parents->bias.angular, vadd(moment, vcross(lever_of(tree, i), own->impulse)));
}

// Nothing pushes a free root, so t = f = 0. Its C has been inverted.
SIMD_INLINE Spatial change_of_root(const Subtree *root) {
  Vec u = vtimes(&root->c, vsub(transpose_times(&root->b, root->bias.angular), root->bias.linear));
  return (Spatial){u, vnegate(vadd(vtimes(&root->a, root->bias.angular), times(&root->b, u)))};
}

// ---- From the root to the leaves: what the parent's motion adds to that

SIMD_INLINE void pass_motion_outward(const TreeView *tree, int i) {
  Subtree *own = &tree->subtrees[i];
  Spatial parents = tree->subtrees[tree->parents[i]].change;
  Vec u = at_arm(parents, lever_of(tree, i)), backward = times(&own->b, u);
  Vec resisted = vadd(parents.angular, backward), moment = {0};
  int count = tree->links[i].row_count;
#pragma GCC unroll 3
  for (int k = ANGLE_ROWS - 1; k >= 0; k--) {
    if (k >= count) continue;
    Vec r = own->independent[k].direction;
    Float added = own->independent[k].mass * vdot(r, resisted);
    moment = vadd_scaled(moment, r, added);
    // This also turns the moments along the independent rows into those along the joint's own.
    own->moments[k] += added;
#pragma GCC unroll 2
    for (int j = k + 1; j < ANGLE_ROWS && j < count; j++)
      own->moments[k] -= own->independent[j].coefficients[k] * own->moments[j];
  }
  own->change.linear = vadd(u, own->wanted);
  own->change.angular = vadd(own->change.angular, vsub(vtimes(&own->a, moment), backward));
  own->impulse = vadd(own->impulse, vadd(vtimes(&own->c, u), transpose_times(&own->b, moment)));
}

void OWN(substitute_trees)(const TreeView *tree) {
  for (Subtree *own = tree->subtrees; own < tree->subtrees + tree->count; own++)
    own->bias.linear = own->bias.angular = vsplat(0);
  for (int i = tree->count - 1; i > 0; i--) pass_bias_inward(tree, i);
  tree->subtrees->change =
      tree->first_dynamic > 0 ? (Spatial){vsplat(0), vsplat(0)} : change_of_root(tree->subtrees);
  for (int i = 1; i < tree->count; i++) pass_motion_outward(tree, i);
}
