#include "render/model_table.h"

#include "base/lists.h"
#include "physics/topple_shapes.h"

#include <cglm/struct.h>

// An edge that bends by more than the crease angle is drawn sharp, and any other is shaded
// smoothly.
#define SMOOTH_CREASE_ANGLE 0.6f // rad, for triangles that approximate a curved surface
#define FLAT_CREASE_ANGLE 0.02f  // rad, for a polyhedron: its faces are what collides, so all show
#define MAX_FLAT_TRIANGLES 400   // a hull with more than this probably stands for a curved surface
#define MIN_BUCKETS 64           // a power of two, so that a mask can wrap an index

// Sides for each full circle, at each level of detail. Even the coarsest bends by less than
// SMOOTH_CREASE_ANGLE from one side to the next.
static const int convex_segments[DETAIL_LEVELS] = {16, 24, 48};
// The built-in models have exact normals, so they can be coarser.
static const int built_in_segments[DETAIL_LEVELS] = {8, 20, 48};

// Describes the vertices from `first` to the end of the table as one model.
static ModelRange model_since(const ModelTable *models, int first) {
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

// A shape's dimensions are compared as bits, because those that its type ignores may be NaN.
typedef struct Dimensions {
  uint32_t bits[5];
} Dimensions;

static Dimensions dimensions_of(const tp_shape *shape) {
  float values[] = {shape->size.x, shape->size.y, shape->size.z, shape->radius, shape->length};
  Dimensions dimensions;
  memcpy(dimensions.bits, values, sizeof values);
  return dimensions;
}

static bool is_model_of(const CachedModel *cached, const tp_shape *shape, int detail) {
  Dimensions a = dimensions_of(&cached->shape), b = dimensions_of(shape);
  return cached->shape.geometry == shape->geometry && cached->shape.type == shape->type &&
         cached->detail == detail && memcmp(a.bits, b.bits, sizeof a.bits) == 0;
}

// Fibonacci hashing: the multiplier is 2^64 divided by the golden ratio (Knuth, volume 3, 6.4).
static uint32_t hash_shape(const tp_shape *shape) {
  Dimensions dimensions = dimensions_of(shape);
  uint64_t key = (uintptr_t)shape->geometry;
  for (int i = 0; i < 5; i++) key = 31 * key + dimensions.bits[i];
  return key * 0x9e3779b97f4a7c15u >> 32;
}

// Returns the bucket that holds this model, or else the empty bucket where it belongs.
static int *find_bucket(const ModelTable *models, const tp_shape *shape, int detail) {
  size_t mask = arrlenu(models->buckets) - 1, at = hash_shape(shape) & mask;
  while (models->buckets[at] >= 0 &&
         !is_model_of(&models->cached[models->buckets[at]], shape, detail))
    at = (at + 1) & mask;
  return &models->buckets[at];
}

static void rehash(ModelTable *models, size_t size) {
  arrsetlen(models->buckets, size);
  for (size_t i = 0; i < size; i++) models->buckets[i] = -1;
  for (int i = 0; i < arrlen(models->cached); i++)
    *find_bucket(models, &models->cached[i].shape, models->cached[i].detail) = i;
}

static void clear_cache(ModelTable *models) {
  for (int i = 0; i < arrlen(models->cached); i++) tp_release_shape(&models->cached[i].shape);
  arrclear(models->cached);
  arrsetlen(models->vertices, (size_t)models->built_in_count);
  rehash(models, MIN_BUCKETS);
  models->changed = true;
}

void init_model_table(ModelTable *models, int capacity) {
  *models = (ModelTable){.capacity = capacity};
  for (int level = 0; level < DETAIL_LEVELS; level++) {
    int first = arrlen(models->vertices);
    add_cylinder_mesh(&models->vertices, built_in_segments[level]);
    models->cylinders[level] = model_since(models, first);
    first = arrlen(models->vertices);
    add_capsule_mesh(&models->vertices, built_in_segments[level]);
    models->capsules[level] = model_since(models, first);
  }
  int first = arrlen(models->vertices);
  add_spring_mesh(&models->vertices);
  models->spring = model_since(models, first);
  first = arrlen(models->vertices);
  add_square_mesh(&models->vertices);
  models->square = model_since(models, first);
  models->built_in_count = arrlen(models->vertices);
  clear_cache(models);
}

void free_model_table(ModelTable *models) {
  clear_cache(models);
  arrfree(models->vertices);
  arrfree(models->cached);
  arrfree(models->buckets);
}

void begin_model_frame(ModelTable *models) {
  int unused_count = arrlen(models->vertices) - models->built_in_count - models->used_count;
  if (unused_count > (models->overflowed ? 0 : models->used_count)) clear_cache(models);
  models->used_count = 0;
  models->overflowed = false;
  models->frame++;
}

// A hull or a mesh has triangles of its own. The engine can triangulate any other convex shape.
static void add_shape_vertices(ModelTable *models, const tp_shape *shape, int detail) {
  tp_shape hull = {0};
  tp_triangles triangles = tp_shape_triangles(shape);
  if (triangles.triangle_count == 0) {
    if (tp_triangulate_shape(shape, convex_segments[detail], &hull) != TP_OK) return;
    triangles = tp_shape_triangles(&hull);
  }
  unsigned flags = tp_describe_shape(shape->type)->flags;
  bool flat = flags & TP_SHAPE_CONVEX && !(flags & TP_SHAPE_CURVED) &&
              triangles.triangle_count <= MAX_FLAT_TRIANGLES;
  if (triangles.triangle_count <= (models->capacity - arrlen(models->vertices)) / 3) {
    add_triangle_mesh(&models->vertices, triangles, flat ? FLAT_CREASE_ANGLE : SMOOTH_CREASE_ANGLE);
    models->changed = true;
  }
  tp_release_shape(&hull);
}

static int cache_model(ModelTable *models, const tp_shape *shape, int detail) {
  int first = arrlen(models->vertices), index = arrlen(models->cached);
  add_shape_vertices(models, shape, detail);
  tp_retain_shape(shape);
  if (2 * index >= arrlen(models->buckets)) rehash(models, 2 * arrlenu(models->buckets));
  *find_bucket(models, shape, detail) = index;
  arrput(models->cached, ((CachedModel){*shape, detail, model_since(models, first), UINT64_MAX}));
  return index;
}

ModelRange model_of(ModelTable *models, const tp_shape *shape, int detail) {
  int index = *find_bucket(models, shape, detail);
  if (index < 0) index = cache_model(models, shape, detail);
  CachedModel *cached = &models->cached[index];
  if (cached->last_frame != models->frame) models->used_count += cached->model.count;
  cached->last_frame = models->frame;
  models->overflowed |= cached->model.count == 0;
  return cached->model;
}
