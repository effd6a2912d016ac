// The hinges with which a cable or a sheet resists bending. simd/hinges.c finds their forces.
//
//   cable   energy = E I / (2 l^3) |x0 - 2 x1 + x2|^2              I = pi r^4 / 4
//   sheet   energy = D e^2 / (A1 + A2) (1 - cos(angle - rest))     D = E t^3 / (12 (1 - nu^2))
//
// Here l is a segment's length, and e is that of the edge between triangles of areas A1 and A2. As
// the mesh is refined, these become the energies of a beam and of a plate that is bent one way.
//
// Grinspun et al., "Discrete Shells", 2003.
#include "physics/soft_bodies/body/soft_body.h"

#include <string.h>

// A sheet's hinge may become this much more sensitive than it is at rest: see simd/hinges.c.
#define GRADIENT_ALLOWANCE 1.2f

typedef struct Hinge {
  int nodes[4];
  float geometry;     // its stiffness over E I, or over D
  float gradients[4]; // how much its measure of bending changes for each metre that a node moves
  float cosine, sine;
} Hinge;

typedef ARRAY(Hinge) HingeArray;

static Hinge measure_sheet_hinge(const vec3s *points, int a, int b, int left, int right) {
  vec3s edge = sub(points[b], points[a]);
  vec3s p = sub(points[left], points[a]), q = sub(points[right], points[a]);
  vec3s first = cross(edge, p), second = cross(q, edge);
  float size = length(edge), up = size / length(first), down = size / length(second);
  float s = dot(p, edge) / (size * size), t = dot(q, edge) / (size * size);
  vec3s n1 = direction_or(first, ZERO), n2 = direction_or(second, ZERO);
  return (Hinge){
      {a, b, left, right},
      2 * size * size / (length(first) + length(second)),
      {fabsf(1 - s) * up + fabsf(1 - t) * down, fabsf(s) * up + fabsf(t) * down, up, down},
      dot(n1, n2),
      dot(cross(n2, n1), direction_or(edge, ZERO))};
}

static bool list_hinges(const SoftBody *soft, HingeArray *hinges) {
  for (int i = 0; i < soft->facets.count && soft->def.type != TP_SOLID; i++) {
    const Facet *facet = &soft->facets.items[i];
    const int *nodes = facet->nodes;
    if (facet->corners == 2 && facet->beyond[1] != NONE) {
      float l = soft->elements.items[0].size;
      Hinge hinge = {.nodes = {nodes[0], nodes[1], facet->beyond[1], nodes[1]},
                     .geometry = 1 / (l * l * l),
                     .gradients = {1, 2, 1, 0}};
      if (!PUSH(*hinges, hinge)) return false;
    }
    for (int k = 0; k < 3 && facet->corners == 3; k++)
      if (facet->neighbors[k] > i &&
          !PUSH(*hinges, measure_sheet_hinge(soft->rest.items, nodes[k], nodes[(k + 1) % 3],
                                             nodes[(k + 2) % 3], facet->beyond[k])))
        return false;
  }
  return true;
}

static double flexural_rigidity(const tp_soft_def *def) {
  double r = def->radius, t = def->thickness;
  if (def->type == TP_CABLE) return def->bending ? def->young * GLM_PI * r * r * r * r / 4 : 0;
  return def->young * t * t * t / (12 * (1 - def->poisson * def->poisson));
}

// A hinge stands for the material that is half a cell to each side. If one side is pinned, only the
// other can bend, so the hinge is twice as stiff. That puts a clamp exactly at the last pinned
// node.
static bool is_clamped(const SoftBody *soft, const Hinge *hinge, const bool *pinned) {
  const int *n = hinge->nodes;
  if (soft->def.type == TP_CABLE) return pinned[n[1]] && pinned[n[0]] != pinned[n[2]];
  return pinned[n[0]] && pinned[n[1]] && pinned[n[2]] != pinned[n[3]];
}

static float total_gradient(const Hinge *hinge) {
  return hinge->gradients[0] + hinge->gradients[1] + hinge->gradients[2] + hinge->gradients[3];
}

// `bounds` is Gershgorin's bound on w^2 at each node for a rigidity of 1, as in material.c.
static void fill_batches(SoftBody *soft, const HingeArray *hinges, const double *bounds,
                         double max_frequency) {
  for (int i = 0; i < soft->hinges.count * BATCH_SIZE; i++) {
    const Hinge *hinge = &hinges->items[smaller_int(i, hinges->count - 1)];
    double bound = 0, geometry = i < hinges->count ? hinge->geometry : 0;
    for (int k = 0; k < 4; k++) bound = fmax(bound, bounds[hinge->nodes[k]]);
    double rigidity = fmin(flexural_rigidity(&soft->def), max_frequency * max_frequency / bound);
    double frequency = sqrt(rigidity * bound);
    soft->bending_frequency = glm_max(soft->bending_frequency, (float)frequency);
    if (rigidity > 0)
      soft->softening = glm_min(soft->softening, (float)(rigidity / flexural_rigidity(&soft->def)));

    HingeBatch *batch = &soft->hinges.items[i / BATCH_SIZE];
    int place = i % BATCH_SIZE;
    for (int k = 0; k < 4; k++) batch->nodes[k][place] = offset_of_node(hinge->nodes[k]);
    batch->stiffness.of[place] = (float)(geometry * rigidity);
    batch->viscosity.of[place] =
        (float)(geometry * (ZIGZAG_DECAY + viscosity_of(soft) * frequency) / bound);
    batch->rest_cosine.of[place] = hinge->cosine;
    batch->rest_sine.of[place] = hinge->sine;
    batch->max_gradient.of[place] = GRADIENT_ALLOWANCE * total_gradient(hinge);
  }
}

bool make_hinges(SoftBody *soft, float max_frequency) {
  HingeArray hinges = {0};
  double *bounds = calloc((size_t)soft->rest.count, sizeof *bounds);
  bool *pinned = calloc((size_t)soft->rest.count, sizeof *pinned);
  bool made = bounds && pinned && list_hinges(soft, &hinges) &&
              RESIZE(soft->hinges, (hinges.count + BATCH_SIZE - 1) / BATCH_SIZE);
  if (made) {
    for (int i = 0; i < soft->pins.count; i++) pinned[soft->pins.items[i].node] = true;
    float allowance = soft->def.type == TP_CABLE ? 1 : glm_pow2(GRADIENT_ALLOWANCE);
    for (int i = 0; i < hinges.count; i++) {
      Hinge *hinge = &hinges.items[i];
      if (is_clamped(soft, hinge, pinned)) hinge->geometry *= 2;
      for (int k = 0; k < 4; k++)
        bounds[hinge->nodes[k]] += (double)allowance * hinge->geometry * hinge->gradients[k] *
                                   total_gradient(hinge) / soft->masses.items[hinge->nodes[k]];
    }
    soft->bending_frequency = 0;
    fill_batches(soft, &hinges, bounds, max_frequency);
  }
  FREE_ARRAY(hinges);
  free(bounds);
  free(pinned);
  return made;
}

double bending_energy(const SoftBody *soft) {
  const vec3s *x = soft->positions.items;
  double energy = 0;
  for (int i = 0; i < soft->hinges.count * BATCH_SIZE; i++) {
    const HingeBatch *batch = &soft->hinges.items[i / BATCH_SIZE];
    int place = i % BATCH_SIZE, n[4];
    for (int k = 0; k < 4; k++) n[k] = node_at_offset(batch->nodes[k][place]);
    vec3s bend = add(sub(x[n[0]], x[n[1]]), sub(x[n[2]], x[n[1]]));
    if (soft->def.type != TP_CABLE) { // The squared length of this is 2 (1 - cos(angle - rest)).
      Hinge now = measure_sheet_hinge(x, n[0], n[1], n[2], n[3]);
      bend =
          vec(now.cosine - batch->rest_cosine.of[place], now.sine - batch->rest_sine.of[place], 0);
    }
    energy += (double)batch->stiffness.of[place] * length_squared(bend) / 2;
  }
  return energy;
}
