#include "scene/model/geometry_asset.h"

#include "base/memory.h"

#include <stdlib.h>

static GeometryAsset *new_asset(tp_shape shape) {
  GeometryAsset *asset = allocate(1, sizeof *asset);
  atomic_init(&asset->references, 1);
  asset->shape = shape;
  return asset;
}

static GeometryAsset *new_asset_with_points(tp_shape shape, const vec3s *points, int count) {
  GeometryAsset *asset = new_asset(shape);
  asset->points = duplicate(points, count, sizeof *points);
  asset->point_count = count;
  return asset;
}

tp_status make_hull_asset(const vec3s *points, int count, GeometryAsset **asset) {
  tp_shape shape;
  tp_status status = tp_hull(points, count, &shape);
  if (!status) *asset = new_asset_with_points(shape, points, count);
  return status;
}

tp_status make_mesh_asset(const vec3s *points, int count, const int *indices, int triangle_count,
                          GeometryAsset **asset) {
  tp_shape shape;
  tp_status status = tp_mesh(points, count, indices, triangle_count, &shape);
  if (status) return status;
  *asset = new_asset_with_points(shape, points, count);
  (*asset)->indices = duplicate(indices, triangle_count, 3 * sizeof *indices);
  (*asset)->triangle_count = triangle_count;
  return TP_OK;
}

tp_status make_compound_asset(const ScenePart *parts, int count, GeometryAsset **asset) {
  tp_part *made = allocate(count, sizeof *made);
  tp_status status = TP_OK;
  for (int i = 0; i < count && !status; i++) {
    made[i].pose = parts[i].pose;
    status = make_shape(&parts[i].shape, &made[i].shape);
  }
  tp_shape shape;
  if (!status) status = tp_compound(made, count, &shape);
  for (int i = 0; i < count; i++) tp_release_shape(&made[i].shape);
  free(made);
  if (status) return status;

  *asset = new_asset(shape);
  (*asset)->parts = duplicate(parts, count, sizeof *parts);
  (*asset)->part_count = count;
  for (int i = 0; i < count; i++) retain_asset(parts[i].shape.asset);
  return TP_OK;
}

GeometryAsset *make_heightfield_asset(const float *heights, int columns, int rows) {
  GeometryAsset *asset = new_asset((tp_shape){.type = SCENE_HEIGHTFIELD});
  asset->heights = duplicate(heights, (size_t)columns * rows, sizeof *heights);
  asset->columns = columns;
  asset->rows = rows;
  return asset;
}

GeometryAsset *retain_asset(GeometryAsset *asset) {
  if (asset) atomic_fetch_add_explicit(&asset->references, 1, memory_order_relaxed);
  return asset;
}

void release_asset(GeometryAsset *asset) {
  if (!asset || atomic_fetch_sub_explicit(&asset->references, 1, memory_order_acq_rel) > 1) return;
  for (int i = 0; i < asset->part_count; i++) release_asset(asset->parts[i].shape.asset);
  tp_release_shape(&asset->shape);
  free(asset->path);
  free(asset->heights);
  free(asset->points);
  free(asset->indices);
  free(asset->parts);
  free(asset);
}
