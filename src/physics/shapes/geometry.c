// Reference counting of shared geometry. Geometry never changes once it is built, so the count is
// the only thing that threads write.
#include "physics/shapes/kind.h"

Geometry *create_geometry(tp_shape_type type) {
  Geometry *geometry = calloc(1, sizeof *geometry);
  if (!geometry) return NULL;
  atomic_init(&geometry->references, 1);
  geometry->type = type;
  return geometry;
}

static void free_geometry(Geometry *geometry) {
  if (geometry->original) {
    tp_release_shape(&(tp_shape){.geometry = geometry->original});
  } else {
    shape_kinds[geometry->type]->free_geometry(geometry);
    tree_free(&geometry->tree);
  }
  free(geometry->materials);
  free(geometry);
}

tp_status finish_geometry(Geometry *geometry, tp_status status, tp_shape *shape) {
  if (status == TP_OK)
    *shape = (tp_shape){.type = geometry->type, .geometry = geometry};
  else
    free_geometry(geometry);
  return status;
}

void tp_retain_shape(const tp_shape *shape) {
  if (shape && shape->geometry)
    atomic_fetch_add_explicit(&shape->geometry->references, 1, memory_order_relaxed);
}

void tp_release_shape(const tp_shape *shape) {
  if (shape && shape->geometry &&
      atomic_fetch_sub_explicit(&shape->geometry->references, 1, memory_order_acq_rel) == 1)
    free_geometry(shape->geometry);
}

tp_status check_geometry(const tp_shape *shape) {
  return shape->geometry && shape->geometry->type == shape->type ? TP_OK : TP_EMPTY_SHAPE;
}

tp_mass geometry_mass(const tp_shape *shape) { return shape->geometry->unit_mass; }

static const Geometry *geometry_of(const tp_shape *shape) {
  return shape && check_geometry(shape) == TP_OK ? shape->geometry : NULL;
}

tp_triangles tp_shape_triangles(const tp_shape *shape) {
  const Geometry *geometry = geometry_of(shape);
  if (!geometry || !shape_kind(shape)->triangles) return (tp_triangles){0};
  return shape_kind(shape)->triangles(geometry);
}

const tp_part *tp_shape_parts(const tp_shape *shape, int *count) {
  const Geometry *geometry = shape && shape->type == TP_COMPOUND ? geometry_of(shape) : NULL;
  if (count) *count = geometry ? geometry->compound.part_count : 0;
  return geometry ? geometry->compound.parts : NULL;
}

vec3s *stretched_points(const vec3s *points, int count, mat3s stretch) {
  vec3s *stretched = calloc((size_t)count, sizeof *stretched);
  for (int i = 0; stretched && i < count; i++) stretched[i] = glms_mat3_mulv(stretch, points[i]);
  return stretched;
}
