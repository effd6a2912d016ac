// A body's mass and inertia.
//
// Every inertia matrix is diagonal in some axes, the principal ones. With those as the columns of R
// and the moments as the diagonal of D:
//
//   I = R D R^T        I^-1 = R D^-1 R^T
//
// A body therefore stores three moments and one rotation, and no matrix has to be inverted as it
// rotates.
#include "physics/bodies/body.h"

#include "physics/shapes/geometry.h"

#define EQUAL_MOMENTS 1e-5 // moments that differ by a smaller fraction differ only by rounding

// A Jacobi rotation: it rotates axes p and q of the symmetric matrix m so that m[p][q] becomes
// zero.
static void cancel_entry(double m[3][3], double axes[3][3], int p, int q) {
  double ratio = (m[q][q] - m[p][p]) / (2 * m[p][q]);
  double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(ratio * ratio + 1));
  double c = 1 / sqrt(tangent * tangent + 1), s = tangent * c;
  int r = 3 - p - q;
  double rp = m[r][p], rq = m[r][q];
  m[p][p] -= tangent * m[p][q];
  m[q][q] += tangent * m[p][q];
  m[p][q] = m[q][p] = 0;
  m[r][p] = m[p][r] = c * rp - s * rq;
  m[r][q] = m[q][r] = s * rp + c * rq;
  for (int k = 0; k < 3; k++) {
    double along_p = axes[p][k], along_q = axes[q][k];
    axes[p][k] = c * along_p - s * along_q;
    axes[q][k] = s * along_p + c * along_q;
  }
}

// Jacobi's eigenvalue method (1846). Each rotation partly undoes the earlier ones, but by less
// every time.
static void find_principal_axes(Body *body, mat3s inertia, double factor) {
  double m[3][3], axes[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (int i = 0; i < 9; i++) m[i / 3][i % 3] = inertia.raw[i / 3][i % 3] * factor;
  double negligible = 1e-12 * (m[0][0] + m[1][1] + m[2][2]);
  for (int turn = 0; turn < 24; turn++) {
    int p = turn % 3, q = (turn + 1) % 3;
    if (fabs(m[p][q]) > negligible) cancel_entry(m, axes, p, q);
  }

  int least = 0, most = 2;
  for (int i = 0; i < 3; i++)
    if (m[i][i] < m[least][least]) least = i;
  if (least == most) most = 0;
  if (m[3 - least - most][3 - least - most] > m[most][most]) most = 3 - least - most;
  int middle = 3 - least - most;

  if (m[most][most] - m[least][least] <= EQUAL_MOMENTS * m[most][most]) {
    body->moments = glms_vec3_broadcast((float)m[middle][middle]);
    return;
  }
  body->moments = vec((float)m[least][least], (float)m[middle][middle], (float)m[most][most]);
  vec3s x = vec((float)axes[least][0], (float)axes[least][1], (float)axes[least][2]);
  vec3s y = vec((float)axes[middle][0], (float)axes[middle][1], (float)axes[middle][2]);
  body->principal = quat_normalize(glms_mat3_quat((mat3s){.col = {x, y, cross(x, y)}}));
}

static vec3s without_locked(vec3s v, unsigned lock) {
  return vec(lock & 1 ? 0 : v.x, lock & 2 ? 0 : v.y, lock & 4 ? 0 : v.z);
}

// Each part of a compound has manifolds of its own, so it is judged as a body by itself would be.
// Its turn is set against its thickness, and the way that it is carried against its length.
static float find_arc_scale(const Body *body) {
  int count;
  const tp_part *parts = tp_shape_parts(&body->def.shape, &count);
  if (count == 0) return body->extent.min_extent;
  float ratio = 0; // the most that a part moves for each radian, over those lengths
  for (int i = 0; i < count; i++) {
    BoundingSphere sphere = body->def.shape.geometry->compound.part_spheres[i];
    float reach = length(sub(sphere.center, body->local_center)) + sphere.radius;
    ratio = glm_max(ratio, sphere.radius / shape_min_extent(&parts[i].shape));
    ratio = glm_max(ratio, reach / sphere.radius);
  }
  return glm_max(body->extent.max_extent / ratio, body->extent.min_extent);
}

void set_mass(Body *body) {
  const tp_body_def *def = &body->def;
  tp_mass unit = tp_shape_mass(&def->shape, 1);
  body->local_center = def->has_center_of_mass ? def->center_of_mass : unit.center;
  body->extent = shape_extent(&def->shape, body->local_center);
  body->rounding = shape_rounding(&def->shape);
  body->sweep_radius =
      def->shape.type == TP_SPHERE ? length(body->local_center) : body->extent.max_extent;

  body->mass = 0;
  body->moments = body->inverse_mass = ZERO;
  body->principal = NO_ROTATION;
  if (!is_dynamic(body)) return;
  tp_aabb box = tp_shape_bounds(&def->shape, (tp_pose){negate(body->local_center), NO_ROTATION});
  body->half_box = glms_vec3_maxv(box.upper, negate(box.lower));
  body->arc_scale = find_arc_scale(body);
  body->mass = def->mass == TP_AUTO ? def->density * unit.mass : def->mass;
  body->inverse_mass = without_locked(glms_vec3_broadcast(1 / body->mass), def->lock);
  find_principal_axes(body, unit.inertia, (double)body->mass / unit.mass);
}

void set_inertia(Body *body, mat3s unit) {
  body->principal = NO_ROTATION;
  find_principal_axes(body, unit, body->mass);
}

// A lock supplies whatever torque prevents rotation about its axis e. That changes the inverse
// inertia W to W - (W e)(W e)^T / (e . W e).
static SymMat3 lock_axis(SymMat3 w, int axis) {
  vec3s response = symmetric_times(w, vec(axis == 0, axis == 1, axis == 2));
  vec3s ratio = glms_vec3_divs(response, response.raw[axis]); // exactly 1 along the axis
  vec3s kept = without_locked(glms_vec3_one(), 1u << axis);
  return (SymMat3){w.xx - response.x * ratio.x,
                   w.yy - response.y * ratio.y,
                   w.zz - response.z * ratio.z,
                   (w.xy - response.x * ratio.y) * kept.x * kept.y,
                   (w.xz - response.x * ratio.z) * kept.x * kept.z,
                   (w.yz - response.y * ratio.z) * kept.y * kept.z};
}

SymMat3 inverse_inertia_at(const Body *body, versors rotation) {
  if (!is_dynamic(body)) return (SymMat3){0};
  vec3s d = glms_vec3_div(glms_vec3_one(), body->moments);
  SymMat3 w = {d.x, d.y, d.z, 0, 0, 0};
  if (!is_isotropic(body)) {
    mat3s r = rotation_axes(compose(rotation, body->principal));
    vec3s x = vec(r.m00, r.m10, r.m20), y = vec(r.m01, r.m11, r.m21), z = vec(r.m02, r.m12, r.m22);
    vec3s dx = glms_vec3_mul(d, x), dy = glms_vec3_mul(d, y), dz = glms_vec3_mul(d, z);
    w = (SymMat3){dot(dx, x), dot(dy, y), dot(dz, z), dot(dx, y), dot(dx, z), dot(dy, z)};
  }
  for (int axis = 0; axis < 3 && body->def.lock & ROTATION_LOCKS; axis++)
    if (body->def.lock & (TP_LOCK_RX << axis)) w = lock_axis(w, axis);
  return w;
}

void update_inverse_inertia(Body *body) {
  body->inverse_inertia = inverse_inertia_at(body, body->pose.rotation);
}

vec3s momentum_at(const Body *body, versors rotation, vec3s angular_velocity) {
  if (is_isotropic(body)) return scale(angular_velocity, body->moments.x);
  versors axes = compose(rotation, body->principal);
  return rotate(axes, glms_vec3_mul(body->moments, unrotate(axes, angular_velocity)));
}

vec3s angular_momentum(const Body *body) {
  return momentum_at(body, body->pose.rotation, body->angular_velocity);
}

void apply_locks(Body *body) {
  unsigned lock = body->def.type == TP_STATIC ? ~0u : is_dynamic(body) ? body->def.lock : 0;
  body->velocity = without_locked(body->velocity, lock);
  body->angular_velocity = without_locked(body->angular_velocity, lock >> 3);
}
