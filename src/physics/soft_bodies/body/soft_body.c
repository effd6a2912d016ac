// Making, copying and freeing a soft body.
#include "physics/soft_bodies/body/soft_body.h"

#include "physics/base/checks.h"

#include <string.h>

#define MIN_CELL 1e-4f // m
// kg. A rigid body has a wider range, because it is not divided among many nodes.
#define MIN_SOFT_MASS 1e-12f
#define MAX_SOFT_MASS 1e15f

tp_status check_soft_mass(const SoftBody *soft, const tp_soft_def *def) {
  float mass = mass_of_soft(soft, def);
  return mass >= MIN_SOFT_MASS && mass <= MAX_SOFT_MASS ? TP_OK : TP_BAD_SOFT_MASS;
}

// It is the edge of the square or cube that two triangles or five tetrahedra would fill.
static float typical_cell(const SoftBody *soft) {
  double size = 0;
  for (int i = 0; i < soft->elements.count; i++) size += soft->elements.items[i].size;
  size /= soft->elements.count;
  if (corner_count(soft) < 4) return (float)(corner_count(soft) == 2 ? size : sqrt(2 * size));
  enum { ITERATIONS = 40 }; // of x = (v x)^(1/4), which converges to the cube root of v
  double edge = 1;
  for (int i = 0; i < ITERATIONS; i++) edge = sqrt(sqrt(5 * size * edge));
  return (float)edge;
}

static tp_status make_checked_form(SoftBody *soft, const tp_soft_def *def) {
  tp_status status = check_soft_definition(def);
  if (status) return status;
  soft->def = *def;
  soft->def.rotation = unit_rotation(def->rotation);
  tp_retain_shape(&def->mesh);
  status = make_soft_form(soft);
  if (status) return status;
  soft->cell = typical_cell(soft);
  for (int i = 0; i < soft->elements.count; i++)
    if (!(soft->elements.items[i].size > 0)) return TP_BAD_SOFT_FORM;
  return soft->cell >= MIN_CELL ? check_soft_mass(soft, def) : TP_BAD_SOFT_FORM;
}

tp_status tp_check_soft(const tp_soft_def *def) {
  SoftBody soft = {0};
  tp_status status = make_checked_form(&soft, def);
  free_soft_body(&soft);
  return status;
}

static bool place_nodes(SoftBody *soft) {
  int count = soft->rest.count;
  if (!RESIZE(soft->remainders, count) || !RESIZE(soft->velocities, count) ||
      !RESIZE(soft->masses, count) || !RESIZE(soft->exempt, count))
    return false;
  for (int i = 0; i < count; i++) {
    vec3s offset = rotate(soft->def.rotation, soft->loaded.items[i]);
    soft->loaded.items[i] = add(soft->def.position, offset);
    soft->remainders.items[i] = sub(offset, sub(soft->loaded.items[i], soft->def.position));
    soft->exempt.items[i] = NONE;
  }
  return COPY_ARRAY(soft->positions, soft->loaded) && COPY_ARRAY(soft->previous, soft->loaded);
}

tp_status make_soft_body(SoftBody *soft, const tp_soft_def *def, const SoftKernels *kernels) {
  tp_status status = make_checked_form(soft, def);
  if (status) return status;
  if (!place_nodes(soft) || !make_element_batches(soft) || !find_soft_surface(soft) ||
      !set_soft_material(soft))
    return TP_OUT_OF_MEMORY;
  if (def->type == TP_SOLID || def->type == TP_BALLOON) {
    soft->rest_volume =
        (float)volume_inside(soft->rest.items, soft->outline.items, soft->outline.count / 3);
    if (soft->rest_volume < MIN_CELL * MIN_CELL * MIN_CELL) return TP_BAD_SOFT_FORM;
  }
  vec3s center = mean_by_mass(soft, soft->positions.items);
  for (int i = 0; i < node_count(soft); i++) {
    vec3s arm = sub(soft->positions.items[i], center);
    soft->velocities.items[i] = add(def->velocity, cross(def->angular_velocity, arm));
  }
  remeasure_soft_body(soft, kernels);
  return is_in_world(soft) ? TP_OK : TP_BAD_POSITION;
}

void measure_soft_motion(SoftBody *soft) {
  soft->bounds = unpack_box(refit_facets(soft, NULL));
  float squared = 0;
  for (int i = 0; i < node_count(soft); i++)
    squared = glm_max(squared, length_squared(soft->velocities.items[i]));
  soft->max_speed = sqrtf(squared);
}

void remeasure_soft_body(SoftBody *soft, const SoftKernels *kernels) {
  load_element_edges(soft);
  kernels->element_strains[corner_count(soft) - 2](soft->batches.items, soft->batches.count);
  measure_soft_motion(soft);
}

void wake_soft_body(SoftBody *soft) {
  if (soft->asleep) soft->peak_speed = 0;
  soft->asleep = false;
  soft->rest_time = 0;
}

void stop_soft_body(SoftBody *soft) {
  soft->asleep = true;
  soft->max_speed = 0;
  memset(soft->velocities.items, 0, ARRAY_BYTES(soft->velocities));
  memcpy(soft->previous.items, soft->positions.items, ARRAY_BYTES(soft->positions));
}

// ---- Copying and freeing

void free_soft_body(SoftBody *soft) {
#define FREE_ONE(name) FREE_ARRAY(soft->name);
  SOFT_BODY_ARRAYS(FREE_ONE)
  tree_free(&soft->tree);
  tp_release_shape(&soft->def.mesh);
  *soft = (SoftBody){0};
}

bool reserve_soft_copy(SoftBody *to, const SoftBody *from) {
#define RESERVE_ONE(name) &&RESERVE(to->name, from->name.count)
  return RESERVE(to->tree.nodes, from->tree.nodes.count) &&
         RESERVE(to->tree.places, from->tree.places.count) SOFT_BODY_ARRAYS(RESERVE_ONE);
}

// The copy takes every number of the original, and keeps its own memory.
void copy_soft_body(SoftBody *to, const SoftBody *from) {
  SoftBody old = *to;
  tp_retain_shape(&from->def.mesh);
  tp_release_shape(&old.def.mesh);
  *to = *from;
#define COPY_ONE(name)                                                                             \
  to->name = old.name;                                                                             \
  (void)COPY_ARRAY(to->name, from->name);
  SOFT_BODY_ARRAYS(COPY_ONE)
  to->tree = old.tree;
  (void)tree_copy(&to->tree, &from->tree);
}

size_t soft_body_bytes(const SoftBody *soft) {
#define ADD_BYTES(name) +ARRAY_BYTES(soft->name) // NOLINT(bugprone-macro-parentheses)
  return sizeof *soft + tree_bytes(&soft->tree) SOFT_BODY_ARRAYS(ADD_BYTES);
}
