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

SceneShape default_scene_shape(tp_shape_type type) {
  return (SceneShape){
      .type = type, .size = {{1, 1, 1}}, .radius = 0.5f, .length = 1, .scale = {{1, 1, 1}}};
}

static tp_status unscaled_shape(const SceneShape *written, tp_shape *shape) {
  switch (written->type) {
  case TP_SPHERE:
    *shape = tp_sphere(written->radius);
    return TP_OK;
  case TP_CAPSULE:
    *shape = tp_capsule(written->radius, written->length);
    return TP_OK;
  case TP_BOX:
    *shape = tp_box(written->size.x, written->size.y, written->size.z);
    return TP_OK;
  case TP_CYLINDER:
    *shape = tp_cylinder(written->radius, written->length);
    return TP_OK;
  case TP_PLANE:
    *shape = tp_plane();
    return TP_OK;
  default:
    if (!written->model || written->model->shape.type != written->type) return TP_EMPTY_SHAPE;
    *shape = written->model->shape;
    return TP_OK;
  }
}

tp_status make_shape(const SceneShape *written, tp_shape *shape) {
  tp_shape unscaled;
  tp_status status = unscaled_shape(written, &unscaled);
  if (status) return status;
  vec3s scale = written->scale;
  if (scale.x != 1 || scale.y != 1 || scale.z != 1) return tp_scale_shape(&unscaled, scale, shape);
  status = tp_check_shape(&unscaled);
  if (status) return status;
  tp_retain_shape(&unscaled);
  *shape = unscaled;
  return TP_OK;
}
