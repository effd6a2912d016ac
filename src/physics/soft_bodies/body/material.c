// From a material to masses and stiffnesses, and from those to the longest stable sub-step.
//
// An explicit sub-step h is stable if h w < 2 for the fastest vibration w. Gershgorin's theorem
// bounds that without solving for it: w^2 is at most the largest, over the nodes, of
//
//   (the sum of the sizes of the stiffnesses that act on the node) / its mass
//
// This is the condition of Courant, Friedrichs and Lewy: sound may cross about one cell in a
// sub-step. Very stiff or very light material would need too many sub-steps, so an element that
// would vibrate faster than a limit is made just soft enough.
#include "physics/soft_bodies/body/soft_body.h"

#include <string.h>

// The shortest sub-step that a body may ask for is this many seconds for each of its elements, so
// the work that it may cause in a second is about the same for any body.
#define SUBSTEP_PER_ELEMENT 1e-8f
#define SHORTEST_SUBSTEP 2e-6f       // s, for a body of few elements
#define LARGE_BODY_SUBSTEP 1.25e-4f  // s, for a body of very many
#define LONGEST_SUBSTEP (1.0f / 240) // s, so that contacts and drag are followed well
#define STABILITY_MARGIN 0.97f

// With a damping ratio z the limit on h w falls from 2 to 2 (sqrt(1 + z^2) - z).
static float stable_phase(const SoftBody *soft) {
  float z = viscosity_of(soft) / 2;
  return STABILITY_MARGIN * 2 * (sqrtf(1 + z * z) - z);
}

// ---- The shape functions. Each is 1 at its own node, 0 at the others, and linear between.

static void find_gradients(const SoftBody *soft, const Element *element, vec3s gradients[4]) {
  const vec3s *rest = soft->rest.items;
  const int *nodes = element->nodes;
  vec3s a = sub(rest[nodes[1]], rest[nodes[0]]), b = sub(rest[nodes[2]], rest[nodes[0]]);
  gradients[1] = gradients[2] = gradients[3] = ZERO;
  if (corner_count(soft) == 2) {
    gradients[1].x = 1 / element->size;
  } else if (corner_count(soft) == 3) { // Its own x axis lies along its first edge.
    float base = length(a), height = 2 * element->size / base;
    gradients[1] = vec(1 / base, -dot(a, b) / (base * base * height), 0);
    gradients[2].y = 1 / height;
  } else {
    vec3s c = sub(rest[nodes[3]], rest[nodes[0]]);
    gradients[1] = scale(cross(b, c), 1 / (6 * element->size));
    gradients[2] = scale(cross(c, a), 1 / (6 * element->size));
    gradients[3] = scale(cross(a, b), 1 / (6 * element->size));
  }
  gradients[0] = negate(add(gradients[1], add(gradients[2], gradients[3])));
}

static void fill_place(SoftBody *soft, int index) {
  const Element *element = &soft->elements.items[smaller_int(index, soft->elements.count - 1)];
  ElementBatch *batch = &soft->batches.items[index / BATCH_SIZE];
  int place = index % BATCH_SIZE;
  vec3s gradients[4];
  find_gradients(soft, element, gradients);
  for (int k = 0; k < 4; k++) batch->nodes[k][place] = offset_of_node(element->nodes[k]);
  if (corner_count(soft) == 2) {
    batch->inverse_length.of[place] = gradients[1].x;
  } else if (corner_count(soft) == 3) {
    batch->triangle.u1.of[place] = gradients[1].x;
    batch->triangle.v1.of[place] = gradients[1].y;
    batch->triangle.v2.of[place] = gradients[2].y;
    batch->triangle.area.of[place] = index < soft->elements.count ? element->size : 0;
  } else {
    for (int k = 0; k < 3; k++)
      set_vector(&batch->tetrahedron.gradients[k], place, gradients[k + 1]);
  }
}

static bool color_runs(SoftBody *soft) {
  enum { RUN = RUN_BATCHES * BATCH_SIZE };
  uint32_t *used = calloc((size_t)soft->rest.count, sizeof *used); // a bit for each colour
  bool colored = used;
  for (int first = 0; colored && first < soft->elements.count; first += RUN) {
    const Element *run = soft->elements.items + first;
    int count = smaller_int(RUN, soft->elements.count - first), corners = corner_count(soft),
        color = 0;
    uint32_t taken = 0;
    for (int i = 0; i < count * corners; i++) taken |= used[run[i / corners].nodes[i % corners]];
    while (color < RUN_COLORS - 1 && taken >> color & 1) color++;
    for (int i = 0; i < count * corners; i++)
      used[run[i / corners].nodes[i % corners]] |= 1u << color;
    colored = PUSH(soft->run_colors, color);
  }
  free(used);
  return colored;
}

bool make_element_batches(SoftBody *soft) {
  if (!RESIZE(soft->batches, (soft->elements.count + BATCH_SIZE - 1) / BATCH_SIZE)) return false;
  memset(soft->batches.items, 0, ARRAY_BYTES(soft->batches));
  for (int i = 0; i < soft->batches.count * BATCH_SIZE; i++) fill_place(soft, i);
  return color_runs(soft);
}

// The difference of two nearby positions is exact, however far they are from the origin.
void load_element_edges(SoftBody *soft) {
  const vec3s *positions = soft->positions.items;
  int corners = corner_count(soft);
  for (int i = 0; i < soft->batches.count; i++) {
    ElementBatch *batch = &soft->batches.items[i];
    for (int place = 0; place < BATCH_SIZE; place++) {
      vec3s first = positions[node_at_offset(batch->nodes[0][place])];
      for (int k = 1; k < corners; k++)
        set_vector(&batch->edges[k - 1], place,
                   sub(positions[node_at_offset(batch->nodes[k][place])], first));
    }
  }
}

// ---- Stiffness

// The most stress that any strain of unit size can cause in a cable or a solid, over Young's
// modulus.
static float stiffest_response(const SoftBody *soft) {
  float nu = soft->def.poisson;
  if (corner_count(soft) == 2) return 1;
  float confined = (1 - nu) / ((1 + nu) * (1 - 2 * nu));
  return glm_max(1 / (1 - 2 * nu), confined + CRUSHED_STIFFNESS);
}

// The sum of the sizes of the stiffnesses between one corner and all, if stress equalled strain.
static double row_sum(const SoftBody *soft, const vec3s gradients[4], int a) {
  double sum = 0;
  for (int b = 0; b < corner_count(soft); b++) sum += fabsf(dot(gradients[a], gradients[b]));
  return sum;
}

// Gives each node its bound on w^2 for such a material.
static void bound_frequencies(const SoftBody *soft, double *bounds) {
  for (int i = 0; i < soft->elements.count; i++) {
    const Element *element = &soft->elements.items[i];
    vec3s gradients[4];
    find_gradients(soft, element, gradients);
    for (int a = 0; a < corner_count(soft); a++)
      bounds[element->nodes[a]] += (double)section_of(&soft->def) * element->size *
                                   row_sum(soft, gradients, a) /
                                   soft->masses.items[element->nodes[a]];
  }
}

// A triangle allows a closer bound. Share each node's mass among its triangles by their row sums.
// No vibration of the sheet is then faster than that of its fastest triangle alone, in which the
// principal stretches p and q are coupled by Poisson's ratio.
static double triangle_bound(const SoftBody *soft, const Element *element, const double *bounds) {
  vec3s g[4];
  find_gradients(soft, element, g);
  double xx = 0, yy = 0, xy = 0, nu = soft->def.poisson;
  for (int a = 0; a < 3; a++) {
    double inverse_mass = bounds[element->nodes[a]] / row_sum(soft, g, a);
    xx += inverse_mass * g[a].x * g[a].x;
    yy += inverse_mass * g[a].y * g[a].y;
    xy += inverse_mass * g[a].x * g[a].y;
  }
  double mean = (xx + yy) / 2, product = xx * yy - xy * xy; // of p and q
  return (mean + sqrt(fmax(mean * mean - (1 - nu * nu) * product, 0))) / (1 - nu * nu);
}

// Returns a bound on w^2 for a Young's modulus of 1.
static double element_bound(const SoftBody *soft, const Element *element, const double *bounds) {
  if (corner_count(soft) == 3) return triangle_bound(soft, element, bounds);
  double bound = 0;
  for (int k = 0; k < corner_count(soft); k++) bound = fmax(bound, bounds[element->nodes[k]]);
  return bound * stiffest_response(soft);
}

// A strip of thickness t and length l buckles at the stress pi^2 E t^2 / (12 (1 - nu^2) l^2).
static float buckling_stress(const tp_soft_def *def, float area) {
  float slenderness = def->thickness * def->thickness / (2 * area);
  return GLM_PIf * GLM_PIf * slenderness / (12 * (1 - def->poisson * def->poisson));
}

static void set_stiffnesses(SoftBody *soft, const double *bounds, double max_frequency) {
  double highest = 0;
  soft->softening = 1;
  for (int i = 0; i < soft->elements.count; i++) {
    const Element *element = &soft->elements.items[i];
    double bound = element_bound(soft, element, bounds);
    double young = fmin(soft->def.young, max_frequency * max_frequency / bound);
    highest = fmax(highest, young * bound);
    soft->softening = glm_min(soft->softening, (float)(young / soft->def.young));

    ElementBatch *batch = &soft->batches.items[i / BATCH_SIZE];
    batch->stiffness.of[i % BATCH_SIZE] =
        element->torn ? 0 : (float)(young * section_of(&soft->def) * element->size);
    if (corner_count(soft) == 3)
      batch->triangle.buckling.of[i % BATCH_SIZE] =
          buckling_stress(&soft->def, element->size) * (float)(soft->def.young / young);
  }
  soft->stretch_frequency = (float)sqrt(highest);
}

static double total_share(const SoftBody *soft) {
  double total = 0;
  for (int i = 0; i < soft->shares.count; i++) total += soft->shares.items[i];
  return total;
}

float mass_of_soft(const SoftBody *soft, const tp_soft_def *def) {
  if (def->mass != TP_AUTO) return def->mass;
  return def->density * (float)(total_share(soft) * section_of(def));
}

bool set_soft_material(SoftBody *soft) {
  double *bounds = calloc((size_t)soft->rest.count, sizeof *bounds);
  if (!bounds) return false;
  soft->mass = mass_of_soft(soft, &soft->def);
  double density = soft->mass / total_share(soft);
  for (int i = 0; i < soft->shares.count; i++)
    soft->masses.items[i] = (float)(density * soft->shares.items[i]);

  soft->min_substep = glm_clamp(SUBSTEP_PER_ELEMENT * (float)soft->elements.count, SHORTEST_SUBSTEP,
                                LARGE_BODY_SUBSTEP);
  float max_frequency = stable_phase(soft) / soft->min_substep;
  bound_frequencies(soft, bounds);
  set_stiffnesses(soft, bounds, max_frequency);
  free(bounds);
  return make_hinges(soft, max_frequency);
}

// ---- The sub-step

// A gas whose absolute pressure is P resists a change of its volume V like a spring of stiffness
// P A^2 / V behind the area A. Pressure p also pushes harder on a triangle as that turns or grows.
// An impact may squeeze the gas during the step. The most that it can sweep out is the travel times
// the silhouette, which is a quarter of the area on average.
static float squared_gas_frequency(const SoftBody *soft, float dt) {
  if (!holds_gas(soft)) return 0;
  const float margin = 2; // for a blow from something faster than itself
  float area = 0;
  for (int i = 0; i < soft->facets.count; i++)
    area += length(facet_normal(soft->positions.items, &soft->facets.items[i])) / 2;
  float volume = glm_max(enclosed_volume(soft) - area / 4 * soft->max_speed * dt,
                         MIN_GAS_VOLUME * soft->rest_volume);
  float spring = gas_stiffness(soft) * (soft->rest_volume / volume) * area / volume;
  float turning = 4 * fabsf(gas_pressure(soft, volume)) / soft->cell;
  return margin * (spring + turning) * area / soft->mass;
}

float stable_substep(const SoftBody *soft, float dt) {
  float frequency = sqrtf(glm_pow2(soft->stretch_frequency) + glm_pow2(soft->bending_frequency) +
                          squared_gas_frequency(soft, dt));
  return glm_clamp(stable_phase(soft) / (frequency + ZIGZAG_DECAY), soft->min_substep / 4,
                   LONGEST_SUBSTEP);
}
