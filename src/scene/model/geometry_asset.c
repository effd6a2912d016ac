#include "scene/model/model.h"

#include "base/memory.h"

#include <stdlib.h>

static Model *new_asset(tp_shape shape) {
  Model *model = allocate(1, sizeof *model);
  atomic_init(&model->references, 1);
  model->shape = shape;
  return model;
}

static Model *new_asset_with_points(tp_shape shape, const vec3s *points, int count) {
  Model *model = new_asset(shape);
  model->points = duplicate(points, count, sizeof *points);
  model->point_count = count;
  return model;
}

tp_status make_hull_model(const vec3s *points, int count, Model **model) {
  tp_shape shape;
  tp_status status = tp_hull(points, count, &shape);
  if (!status) *model = new_asset_with_points(shape, points, count);
  return status;
}

tp_status make_mesh_model(const vec3s *points, int count, const int *indices, int triangle_count,
                          Model **model) {
  tp_shape shape;
  tp_status status = tp_mesh(points, count, indices, triangle_count, &shape);
  if (status) return status;
  *model = new_asset_with_points(shape, points, count);
  (*model)->indices = duplicate(indices, triangle_count, 3 * sizeof *indices);
  (*model)->triangle_count = triangle_count;
  return TP_OK;
}

tp_status make_compound_model(const ScenePart *parts, int count, Model **model) {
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

  *model = new_asset(shape);
  (*model)->parts = duplicate(parts, count, sizeof *parts);
  (*model)->part_count = count;
  for (int i = 0; i < count; i++) retain_model(parts[i].shape.model);
  return TP_OK;
}

Model *retain_model(Model *model) {
  if (model) atomic_fetch_add_explicit(&model->references, 1, memory_order_relaxed);
  return model;
}

void release_model(Model *model) {
  if (!model || atomic_fetch_sub_explicit(&model->references, 1, memory_order_acq_rel) > 1) return;
  for (int i = 0; i < model->part_count; i++) release_model(model->parts[i].shape.model);
  tp_release_shape(&model->shape);
  free(model->path);
  free(model->points);
  free(model->indices);
  free(model->parts);
  free(model);
}
