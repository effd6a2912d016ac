// What can be read from a soft body: strain, volume, pressure, momentum and energy.
#include "physics/soft_bodies/body/soft_body.h"

typedef struct Strain {
  float xx, yy, xy, zz, xz, yz;
} Strain;

static Strain strain_of(const SoftBody *soft, int element) {
  const Column *strain = soft->batches.items[element / BATCH_SIZE].strain;
  int i = element % BATCH_SIZE;
  return (Strain){strain[XX].of[i], strain[YY].of[i], strain[XY].of[i],
                  strain[ZZ].of[i], strain[XZ].of[i], strain[YZ].of[i]};
}

static Strain shifted(Strain e, float shift) {
  return (Strain){e.xx + shift, e.yy + shift, e.xy, e.zz + shift, e.xz, e.yz};
}

static float determinant(Strain e) {
  return e.xx * (e.yy * e.zz - e.yz * e.yz) - e.xy * (e.xy * e.zz - e.yz * e.xz) +
         e.xz * (e.xy * e.yz - e.yy * e.xz);
}

static float sum_of_squares(Strain e) {
  return e.xx * e.xx + e.yy * e.yy + e.zz * e.zz + 2 * (e.xy * e.xy + e.xz * e.xz + e.yz * e.yz);
}

// The largest root of x^3 - 3 x = c, for c from -2 to 2, by Newton's method from above.
static float largest_root(float c) {
  enum { ITERATIONS = 6 };
  float x = 2;
  for (int i = 0; i < ITERATIONS; i++) x -= (x * x * x - 3 * x - c) / (3 * x * x - 3);
  return x;
}

// They are the eigenvalues of the strain. In a plane those are the ends of Mohr's circle, and in
// space they are the roots of a cubic.
tp_range principal_strains(const SoftBody *soft, int element) {
  Strain e = strain_of(soft, element);
  if (corner_count(soft) == 2) return (tp_range){e.xx, e.xx};
  if (corner_count(soft) == 3) {
    float mean = (e.xx + e.yy) / 2, radius = sqrtf(glm_pow2(e.xx - mean) + e.xy * e.xy);
    return (tp_range){mean - radius, mean + radius};
  }
  float mean = (e.xx + e.yy + e.zz) / 3, size = sqrtf(sum_of_squares(shifted(e, -mean)) / 6);
  float cube = size * size * size;
  float c = cube >= FLT_MIN ? glm_clamp(determinant(shifted(e, -mean)) / cube, -2, 2) : 0;
  return (tp_range){mean - size * largest_root(-c), mean + size * largest_root(c)};
}

float volume_ratio(const SoftBody *soft, int element) {
  return determinant(shifted(strain_of(soft, element), 1));
}

// ---- Gas

float enclosed_volume(const SoftBody *soft) {
  if (soft->def.type != TP_SOLID && !holds_gas(soft)) return 0;
  return (float)volume_inside(soft->positions.items, soft->outline.items, soft->outline.count / 3);
}

// By Boyle's law this is the absolute pressure as loaded. It is less only if the skin is so light
// that the gas would shake it faster than the shortest sub-step can follow.
float gas_stiffness(const SoftBody *soft) {
  float area = (float)soft->elements.count * soft->cell * soft->cell / 2; // roughly
  float limit = soft->mass * soft->rest_volume / glm_pow2(area * soft->min_substep);
  return glm_min(TP_ATMOSPHERE + soft->def.pressure, limit);
}

float gas_pressure(const SoftBody *soft, float volume) {
  if (!holds_gas(soft)) return 0;
  volume = glm_max(volume, MIN_GAS_VOLUME * soft->rest_volume);
  return soft->def.pressure + gas_stiffness(soft) * (soft->rest_volume - volume) / volume;
}

// This is minus the integral of the pressure over the change of volume.
static double gas_energy(const SoftBody *soft, float volume) {
  if (!holds_gas(soft)) return 0;
  double ratio = fmax((double)volume / soft->rest_volume, MIN_GAS_VOLUME);
  return soft->rest_volume *
         (gas_stiffness(soft) * (ratio - 1 - tp_log(ratio)) - soft->def.pressure * (ratio - 1));
}

// ---- Energy. Each density is in units of Young's modulus, and matches the stress in simd/.

static float sheet_energy_density(tp_range e, float nu, float buckling) {
  float low = glm_max((e.low + nu * e.high) / (1 - nu * nu), -buckling);
  float high = glm_max(e.high + nu * low, -buckling);
  return high * e.high + low * e.low - (high * high + low * low - 2 * nu * high * low) / 2;
}

static float energy_density(const SoftBody *soft, int element) {
  Strain e = strain_of(soft, element);
  float nu = soft->def.poisson;
  if (corner_count(soft) == 2) return e.xx * e.xx / 2;
  if (corner_count(soft) == 3) {
    const Column *buckling = &soft->batches.items[element / BATCH_SIZE].triangle.buckling;
    tp_range strains = principal_strains(soft, element);
    float wrinkled = sheet_energy_density(strains, nu, buckling->of[element % BATCH_SIZE]);
    return wrinkled + WRINKLED_STIFFNESS * (sheet_energy_density(strains, nu, INFINITY) - wrinkled);
  }
  float crush = glm_clamp(CRUSHED_VOLUME - volume_ratio(soft, element), 0, CRUSHED_VOLUME);
  return (sum_of_squares(e) + nu / (1 - 2 * nu) * glm_pow2(e.xx + e.yy + e.zz)) / (2 * (1 + nu)) +
         CRUSHED_STIFFNESS * crush * crush / 2;
}

vec3s mean_by_mass(const SoftBody *soft, const vec3s *values) {
  double sum[3] = {0}, mass = 0;
  for (int i = 0; i < node_count(soft); i++) {
    mass += soft->masses.items[i];
    for (int axis = 0; axis < 3; axis++)
      sum[axis] += (double)soft->masses.items[i] * values[i].raw[axis];
  }
  return vec((float)(sum[0] / mass), (float)(sum[1] / mass), (float)(sum[2] / mass));
}

tp_soft_state soft_state_of(const SoftBody *soft, vec3s gravity) {
  tp_soft_state state = {.mass = soft->mass,
                         .center = mean_by_mass(soft, soft->positions.items),
                         .velocity = mean_by_mass(soft, soft->velocities.items),
                         .bounds = aabb_grown(soft->bounds, skin_radius(soft, RIGID_CLEARANCE)),
                         .volume = enclosed_volume(soft),
                         .elements = soft->elements.count,
                         .torn = soft->torn_count,
                         .substeps = soft->substeps,
                         .asleep = soft->asleep,
                         .softening = soft->softening};
  for (int i = 0; i < node_count(soft); i++) {
    vec3s velocity = soft->velocities.items[i], arm = sub(soft->positions.items[i], state.center);
    float mass = soft->masses.items[i];
    state.kinetic += (double)mass * length_squared(velocity) / 2;
    state.angular_momentum =
        add_scaled(state.angular_momentum, cross(arm, sub(velocity, state.velocity)), mass);
  }
  state.pressure = gas_pressure(soft, state.volume);
  state.elastic = bending_energy(soft) + gas_energy(soft, state.volume);
  state.max_strain = soft->torn_count < soft->elements.count ? -INFINITY : 0;
  for (int i = 0; i < soft->elements.count; i++) {
    if (soft->elements.items[i].torn) continue;
    state.max_strain = glm_max(state.max_strain, principal_strains(soft, i).high);
    state.elastic += (double)soft->batches.items[i / BATCH_SIZE].stiffness.of[i % BATCH_SIZE] *
                     energy_density(soft, i);
  }
  state.potential = state.elastic - (double)soft->mass * dot(gravity, state.center);
  return state;
}
