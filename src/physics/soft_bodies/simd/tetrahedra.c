// The elasticity of a solid: Hooke's law, in a frame that turns with each tetrahedron.
//
//   deformation   F = R S                           a symmetric stretch S, and then a rotation R
//   strain        e = S - I
//   stress        s = 2 mu e + lambda trace(e) I    mu, lambda: Lame's constants
//   force         f_i = -volume R s g_i             g_i: the gradient of node i's shape function
//
// R is kept from one sub-step to the next, and is turned a little towards F each time. It is always
// a rotation and never a reflection. So a tetrahedron that is flat has a strain of -1, one that is
// inside out has still more, and the stress restores both.
//
// Mueller et al., "A Robust Method to Extract the Rotational Part of Deformations", 2016.
#include "physics/soft_bodies/simd/lanes.h"

typedef struct Matrix {
  Vec x, y, z; // its columns
} Matrix;

SIMD_INLINE Vec matrix_times(const Matrix *m, Vec v) {
  return vadd_scaled(vadd_scaled(vscale(m->x, v.x), m->y, v.y), m->z, v.z);
}

SIMD_INLINE Matrix matrix_of(FourFields q) {
  Float x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
  Float xx = x2 * q.x, yy = y2 * q.y, zz = z2 * q.z, xy = x2 * q.y, xz = x2 * q.z, yz = y2 * q.z;
  Float wx = x2 * q.w, wy = y2 * q.w, wz = z2 * q.w;
  return (Matrix){{1 - (yy + zz), xy + wz, xz - wy},
                  {xy - wz, 1 - (xx + zz), yz + wx},
                  {xz + wy, yz - wx, 1 - (xx + yy)}};
}

SIMD_INLINE Matrix deformation_of(const ElementBatch *batch, int part, const Matrix *edges) {
  const VectorColumn *gradients = batch->tetrahedron.gradients;
  Vec a = vec_of(gradients, part), b = vec_of(gradients + 1, part), c = vec_of(gradients + 2, part);
  return (Matrix){matrix_times(edges, (Vec){a.x, b.x, c.x}),
                  matrix_times(edges, (Vec){a.y, b.y, c.y}),
                  matrix_times(edges, (Vec){a.z, b.z, c.z})};
}

// The columns of F pull on those of R like three springs, and R turns by their torque over their
// stiffness. That is Newton's method if the stretch is the same in every direction.
SIMD_INLINE Matrix follow_rotation(ElementBatch *batch, int part, const Matrix *f) {
  FourFields q =
      with_w(vec_of(&batch->tetrahedron.axis, part), batch->tetrahedron.cosine.part[part]);
  Matrix r = matrix_of(q);
  Vec torque = vadd(vadd(vcross(r.x, f->x), vcross(r.y, f->y)), vcross(r.z, f->z));
  Float squares = vdot(f->x, f->x) + vdot(f->y, f->y) + vdot(f->z, f->z);
  Float stiffness = simd_sqrt(squares * (4.0f / 3) + TINY_SQUARE);
  q = vcompose(with_w(torque, stiffness + stiffness), q);
  Float inverse = 1 / simd_sqrt(vdot(xyz(q), xyz(q)) + q.w * q.w);
  q = with_w(vscale(xyz(q), inverse), q.w * inverse);
  store_vec(&batch->tetrahedron.axis, part, xyz(q));
  batch->tetrahedron.cosine.part[part] = q.w;
  return matrix_of(q);
}

SIMD_INLINE void find_strain(const Matrix *r, const Matrix *f, Float e[TENSOR_COMPONENTS]) {
  e[XX] = vdot(r->x, f->x) - 1;
  e[YY] = vdot(r->y, f->y) - 1;
  e[ZZ] = vdot(r->z, f->z) - 1;
  e[XY] = (vdot(r->x, f->y) + vdot(r->y, f->x)) * 0.5f;
  e[XZ] = (vdot(r->x, f->z) + vdot(r->z, f->x)) * 0.5f;
  e[YZ] = (vdot(r->y, f->z) + vdot(r->z, f->y)) * 0.5f;
}

// Hooke's law alone lets a stress of E press a tetrahedron flat. So one that has lost much of its
// volume also pushes along the gradient of that volume, which is the cofactor matrix of S.
SIMD_INLINE SymMatrix crushing_stress(const Float e[TENSOR_COMPONENTS]) {
  Float xx = e[XX] + 1, yy = e[YY] + 1, zz = e[ZZ] + 1, xy = e[XY], xz = e[XZ], yz = e[YZ];
  SymMatrix c = {yy * zz - yz * yz, xx * zz - xz * xz, xx * yy - xy * xy,
                 xz * yz - xy * zz, xy * yz - xz * yy, xy * xz - xx * yz};
  Float volume = xx * c.xx + xy * c.xy + xz * c.xz;
  Float crush = simd_clamp(CRUSHED_VOLUME - volume, (Float){0}, simd_splat(CRUSHED_VOLUME));
  // A tetrahedron that has spread sideways has a larger gradient, and would be too stiff.
  Float squares =
      c.xx * c.xx + c.yy * c.yy + c.zz * c.zz + 2 * (c.xy * c.xy + c.xz * c.xz + c.yz * c.yz);
  Float k = -CRUSHED_STIFFNESS * crush / simd_max(squares, simd_splat(1));
  return (SymMatrix){k * c.xx, k * c.yy, k * c.zz, k * c.xy, k * c.xz, k * c.yz};
}

// R lags a little behind a body that spins, and the stress would then have a torque. This returns
// the axis of the antisymmetric stress that cancels it, to first order.
SIMD_INLINE Vec lag_stress(const Matrix *r, const Matrix *f, const SymMatrix *s) {
  Vec lag = {vdot(r->z, f->y) - vdot(r->y, f->z), vdot(r->x, f->z) - vdot(r->z, f->x),
             vdot(r->y, f->x) - vdot(r->x, f->y)};
  return vscale(vsub(vscale(lag, s->xx + s->yy + s->zz), vtimes(s, lag)), simd_splat(0.25f));
}

static void tetrahedron_law(const ElementPass *pass, ElementBatch *batches, int count,
                            ChunkVectors vectors) {
  float nu = pass->poisson, two_mu = 1 / (1 + nu), lambda = two_mu * nu / (1 - 2 * nu); // over E
  Matrix deformations[CHUNK_PARTS], rotations[CHUNK_PARTS];
  FOR_EACH_PART(batch, part, batches, count) {
    const Vec *edges = vectors[unit];
    deformations[unit] = deformation_of(batch, part, &(Matrix){edges[0], edges[1], edges[2]});
  }
  FOR_EACH_PART(batch, part, batches, count) {
    rotations[unit] = follow_rotation(batch, part, &deformations[unit]);
  }
  FOR_EACH_PART(batch, part, batches, count) {
    const Matrix *f = &deformations[unit], *r = &rotations[unit];
    Float e[TENSOR_COMPONENTS];
    find_strain(r, f, e);
    SymMatrix s = crushing_stress(e);
#pragma GCC unroll 6
    for (int i = 0; i < TENSOR_COMPONENTS; i++)
      e[i] += viscous_strain(pass, &batch->strain[i].part[part], e[i]);

    Float bulk = lambda * (e[XX] + e[YY] + e[ZZ]);
    s = (SymMatrix){s.xx + two_mu * e[XX] + bulk, s.yy + two_mu * e[YY] + bulk,
                    s.zz + two_mu * e[ZZ] + bulk, s.xy + two_mu * e[XY],
                    s.xz + two_mu * e[XZ],        s.yz + two_mu * e[YZ]};
    Vec *forces = vectors[unit], twist = lag_stress(r, f, &s);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
      Vec gradient = vec_of(&batch->tetrahedron.gradients[i], part);
      Vec traction = vadd(vtimes(&s, gradient), vcross(twist, gradient));
      forces[i + 1] = matrix_times(r, vscale(traction, -batch->stiffness.part[part]));
    }
    forces[0] = vnegate(vadd(vadd(forces[1], forces[2]), forces[3]));
  }
}

void OWN(tetrahedron_forces)(const ElementPass *pass, int first, int end) {
  apply_law(pass, first, end, tetrahedron_law, 4);
}

// With no earlier R to start from, this iterates. A guess that is wrong by exactly half a turn
// would feel no torque, so the first guess is a rotation that no tidy scene has.
void OWN(tetrahedron_strains)(ElementBatch *batches, int count) {
  enum { ITERATIONS = 32 };
  FOR_EACH_PART(batch, part, batches, count) {
    batch->tetrahedron.axis.x.part[part] = simd_splat(1.0f / 9);
    batch->tetrahedron.axis.y.part[part] = simd_splat(4.0f / 9);
    batch->tetrahedron.axis.z.part[part] = simd_splat(2.0f / 9);
    batch->tetrahedron.cosine.part[part] = simd_splat(sqrtf(60) / 9);
    Matrix edges = {vec_of(batch->edges, part), vec_of(batch->edges + 1, part),
                    vec_of(batch->edges + 2, part)};
    Matrix f = deformation_of(batch, part, &edges), r;
    for (int i = 0; i < ITERATIONS; i++) r = follow_rotation(batch, part, &f);
    Float e[TENSOR_COMPONENTS];
    find_strain(&r, &f, e);
    for (int i = 0; i < TENSOR_COMPONENTS; i++) batch->strain[i].part[part] = e[i];
  }
}
