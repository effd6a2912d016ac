// The stretching of cloth and of a balloon's skin: Hooke's law in a plane, in a frame that turns
// with each triangle.
//
//   deformation   F = [fu fv]     what the triangle's own unit axes have become
//                 F = R S         a stretch S, which is symmetric, and then a rotation R
//   strain        e = S - I
//   stress        s1 = E (e1 + nu e2) / (1 - nu^2), and likewise s2, along the principal axes
//   force         f_i = -volume R s g_i     g_i: the gradient of node i's shape function
//
// A thin sheet that is compressed forms wrinkles, which are too fine for the mesh. So no principal
// stress may fall below the one at which a cell would buckle. Without that, stiff triangles could
// fold only along their edges, and cloth would hang like paper.
//
// Mueller and Gross, "Interactive Virtual Materials", 2004. Pipkin, "The Relaxed Energy Density for
// Isotropic Elastic Membranes", 1986.
#include "physics/soft_bodies/simd/lanes.h"

typedef struct PlaneTensor {
  Float xx, yy, xy;
} PlaneTensor;

typedef struct Deformation {
  Vec fu, fv;
  Vec normal;
  Float area; // over the area at rest. It is the length of `normal`.
} Deformation;

typedef struct Stretch {
  Vec ru, rv; // the columns of R
  PlaneTensor strain;
  Float radius, inverse_radius; // of the strain's Mohr's circle
} Stretch;

SIMD_INLINE Deformation deformation_of(const ElementBatch *batch, int part, const Vec edges[2]) {
  Vec fu = vscale(edges[0], batch->triangle.u1.part[part]);
  Vec fv = vadd_scaled(vscale(edges[0], batch->triangle.v1.part[part]), edges[1],
                       batch->triangle.v2.part[part]);
  Vec normal = vcross(fu, fv);
  return (Deformation){fu, fv, normal, simd_sqrt(vdot(normal, normal) + TINY_SQUARE)};
}

// In a plane, R has a closed form: it is F plus F with its columns exchanged and turned a right
// angle, scaled to unit length. This returns that scale.
SIMD_INLINE Float rotation_scale(const Deformation *f) {
  Float trace = simd_sqrt(vdot(f->fu, f->fu) + vdot(f->fv, f->fv) + 2 * f->area); // of S
  return 1 / (f->area * trace);
}

SIMD_INLINE Stretch stretch_of(const Deformation *f, Float factor) {
  Vec ru = vscale(vadd_scaled(vcross(f->fv, f->normal), f->fu, f->area), factor);
  Vec rv = vscale(vadd_scaled(vcross(f->normal, f->fu), f->fv, f->area), factor);
  PlaneTensor e = {vdot(ru, f->fu) - 1, vdot(rv, f->fv) - 1, vdot(ru, f->fv)};
  Float half_difference = (e.xx - e.yy) * 0.5f;
  Float radius = simd_sqrt(half_difference * half_difference + e.xy * e.xy + TINY_SQUARE);
  return (Stretch){ru, rv, e, radius, 1 / radius};
}

// The stress is in units of Young's modulus. Its Mohr's circle has the same axes as the strain's.
SIMD_INLINE PlaneTensor stress_of(const Stretch *stretch, float nu, Float buckling) {
  PlaneTensor strain = stretch->strain;
  Float mean = (strain.xx + strain.yy) * 0.5f, half_difference = (strain.xx - strain.yy) * 0.5f;
  Float e1 = mean + stretch->radius, e2 = mean - stretch->radius;
  Float s2 = (e2 + nu * e1) * (1 / (1 - nu * nu)), s1 = e1 + nu * s2;

  Float wrinkled2 = simd_max(s2, -buckling), wrinkled1 = simd_max(e1 + nu * wrinkled2, -buckling);
  s1 = wrinkled1 + WRINKLED_STIFFNESS * (s1 - wrinkled1);
  s2 = wrinkled2 + WRINKLED_STIFFNESS * (s2 - wrinkled2);

  Float center = (s1 + s2) * 0.5f, ratio = (s1 - center) * stretch->inverse_radius;
  return (PlaneTensor){center + ratio * half_difference, center - ratio * half_difference,
                       ratio * strain.xy};
}

// A square root is slow, so each loop ends with one, and nothing in that loop waits for it.
static void triangle_law(const ElementPass *pass, ElementBatch *batches, int count,
                         ChunkVectors vectors) {
  const ElementPass shared = *pass; // The compiler can see that nothing changes this copy.
  Deformation deformations[CHUNK_PARTS];
  Float factors[CHUNK_PARTS];
  Stretch stretches[CHUNK_PARTS];
  FOR_EACH_PART(batch, part, batches, count) {
    deformations[unit] = deformation_of(batch, part, vectors[unit]);
  }
  for (int i = 0; i < count * BATCH_PARTS; i++) factors[i] = rotation_scale(&deformations[i]);
  for (int i = 0; i < count * BATCH_PARTS; i++)
    stretches[i] = stretch_of(&deformations[i], factors[i]);
  FOR_EACH_PART(batch, part, batches, count) {
    Stretch now = stretches[unit];
    PlaneTensor s = stress_of(&now, shared.poisson, batch->triangle.buckling.part[part]);
    s.xx += viscous_strain(&shared, &batch->strain[XX].part[part], now.strain.xx);
    s.yy += viscous_strain(&shared, &batch->strain[YY].part[part], now.strain.yy);
    s.xy += viscous_strain(&shared, &batch->strain[XY].part[part], now.strain.xy);

    Float k = -batch->stiffness.part[part];
    Float u1 = k * batch->triangle.u1.part[part], v1 = k * batch->triangle.v1.part[part];
    Float v2 = k * batch->triangle.v2.part[part];
    Vec *forces = vectors[unit];
    forces[1] = vadd_scaled(vscale(now.ru, s.xx * u1 + s.xy * v1), now.rv, s.xy * u1 + s.yy * v1);
    forces[2] = vadd_scaled(vscale(now.ru, s.xy * v2), now.rv, s.yy * v2);
    forces[0] = vnegate(vadd(forces[1], forces[2]));
    if (shared.pressure != 0) {
      Vec third = vscale(deformations[unit].normal,
                         batch->triangle.area.part[part] * (shared.pressure / 3));
#pragma GCC unroll 3
      for (int i = 0; i < 3; i++) forces[i] = vadd(forces[i], third);
    }
  }
}

void OWN(triangle_forces)(const ElementPass *pass, int first, int end) {
  apply_law(pass, first, end, triangle_law, 3);
}

void OWN(triangle_strains)(ElementBatch *batches, int count) {
  FOR_EACH_PART(batch, part, batches, count) {
    Vec edges[2] = {vec_of(&batch->edges[0], part), vec_of(&batch->edges[1], part)};
    Deformation f = deformation_of(batch, part, edges);
    PlaneTensor strain = stretch_of(&f, rotation_scale(&f)).strain;
    batch->strain[XX].part[part] = strain.xx;
    batch->strain[YY].part[part] = strain.yy;
    batch->strain[XY].part[part] = strain.xy;
  }
}

// Each triangle is the base of a pyramid whose apex is `center`. There are always sixteen partial
// sums, so that the total is the same for any number of lanes.
double OWN(volume_in_triangles)(const ElementPass *pass, int count, Float4 center) {
  Vec apex = {simd_splat(center[0]), simd_splat(center[1]), simd_splat(center[2])};
  Column sums = {0};
  FOR_EACH_PART(batch, part, pass->batches, count) {
    Vec edges[2];
    current_edges(pass, batch, part, edges, 2);
    Vec corner = vadd(vsub(gather_nodes(pass->nodes.start, batch->nodes[0], part), apex),
                      gather_nodes(pass->nodes.displacement, batch->nodes[0], part));
    sums.part[part] += simd_zero_unless(batch->triangle.area.part[part] > 0,
                                        vdot(corner, vcross(edges[0], edges[1])));
  }
  double volume = 0;
  for (int i = 0; i < BATCH_SIZE; i++) volume += sums.of[i];
  return volume / 6;
}
