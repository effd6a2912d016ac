#include "render/models.h"

#include "render/lists.h"

#include <cglm/struct.h>

#define MESH_CREASE 0.6f  // rad: a mesh stands for a smooth surface unless it bends by more
#define HULL_CREASE 0.02f // rad: a hull's faces are what collides, so all of them show
#define ROUND_HULL 400    // triangles above which a hull is shaded like a mesh
#define SMALLEST_TABLE 64

static ModelRange model_since(const Models *models, int first) {
  ModelRange model = {.first = first, .count = arrlen(models->vertices) - first};
  tp_aabb box = {glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX)};
  for (int i = first; i < first + model.count; i++) {
    box.lower = glms_vec3_minv(box.lower, models->vertices[i].position);
    box.upper = glms_vec3_maxv(box.upper, models->vertices[i].position);
  }
  model.center = glms_vec3_center(box.lower, box.upper);
  for (int i = first; i < first + model.count; i++)
    model.radius =
        fmaxf(model.radius, glms_vec3_distance(model.center, models->vertices[i].position));
  return model;
}

// Where in the table a geometry is, or else the free place where it belongs.
static int *table_place(const Models *models, const struct tp_geometry *geometry) {
  size_t mask = arrlenu(models->table) - 1;
  size_t at = (uintptr_t)geometry * 0x9e3779b97f4a7c15u >> 32 & mask;
  while (models->table[at] >= 0 && models->kept[models->table[at]].shape.geometry != geometry)
    at = (at + 1) & mask;
  return &models->table[at];
}

static void rebuild_table(Models *models, size_t size) {
  arrsetlen(models->table, size);
  for (size_t i = 0; i < size; i++) models->table[i] = -1;
  for (int i = 0; i < arrlen(models->kept); i++)
    *table_place(models, models->kept[i].shape.geometry) = i;
}

static void drop_kept(Models *models) {
  for (int i = 0; i < arrlen(models->kept); i++) tp_release_shape(&models->kept[i].shape);
  arrclear(models->kept);
  arrsetlen(models->vertices, (size_t)models->built_in_count);
  rebuild_table(models, SMALLEST_TABLE);
  models->changed = true;
}

void init_models(Models *models) {
  static const int sides[DETAIL_LEVELS] = {8, 20, 48};
  *models = (Models){0};
  for (int level = 0; level < DETAIL_LEVELS; level++) {
    int first = arrlen(models->vertices);
    add_cylinder_surface(&models->vertices, sides[level]);
    models->cylinders[level] = model_since(models, first);
    first = arrlen(models->vertices);
    add_capsule_surface(&models->vertices, sides[level]);
    models->capsules[level] = model_since(models, first);
  }
  int first = arrlen(models->vertices);
  add_spring_surface(&models->vertices);
  models->spring = model_since(models, first);
  first = arrlen(models->vertices);
  add_square_surface(&models->vertices);
  models->square = model_since(models, first);
  models->built_in_count = arrlen(models->vertices);
  drop_kept(models);
}

void free_models(Models *models) {
  drop_kept(models);
  arrfree(models->vertices);
  arrfree(models->kept);
  arrfree(models->table);
}

void age_models(Models *models) {
  if (arrlen(models->vertices) - models->built_in_count > 2 * models->used_count) drop_kept(models);
  models->used_count = 0;
  models->frame++;
}

static int keep_model(Models *models, const tp_shape *shape) {
  tp_triangles triangles = tp_shape_triangles(shape);
  bool faceted = shape->type == TP_HULL && triangles.triangle_count <= ROUND_HULL;
  int first = arrlen(models->vertices), index = arrlen(models->kept);
  add_triangle_surface(&models->vertices, triangles, faceted ? HULL_CREASE : MESH_CREASE);
  models->changed = true;

  tp_retain_shape(shape);
  if (2 * index >= arrlen(models->table)) rebuild_table(models, 2 * arrlenu(models->table));
  *table_place(models, shape->geometry) = index;
  arrput(models->kept, ((KeptModel){*shape, model_since(models, first), UINT64_MAX}));
  return index;
}

ModelRange model_of(Models *models, const tp_shape *shape) {
  int index = *table_place(models, shape->geometry);
  if (index < 0) index = keep_model(models, shape);
  KeptModel *kept = &models->kept[index];
  if (kept->last_frame != models->frame) models->used_count += kept->model.count;
  kept->last_frame = models->frame;
  return kept->model;
}
