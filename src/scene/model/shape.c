#include "scene/model/shape.h"

#include "scene/model/geometry_asset.h"

#include <string.h>

#define SAME_OFFSET(member) (offsetof(SceneShape, member) == offsetof(tp_shape, member))
_Static_assert(SAME_OFFSET(size) && SAME_OFFSET(radius) && SAME_OFFSET(length),
               "a SceneShape must start like a tp_shape");

#define HEIGHTFIELD_WIDTH 10 // m, by default

const tp_shape_info *describe_scene_shape(tp_shape_type type) {
  static const tp_shape_info heightfield = {
      .name = "heightfield",
      .help = "Terrain from a grid of heights, or from a grey picture.",
      .flags = TP_SHAPE_HAS_GEOMETRY};
  return type == SCENE_HEIGHTFIELD ? &heightfield : tp_describe_shape(type);
}

bool shape_type_has(tp_shape_type type, unsigned flag) {
  const tp_shape_info *info = describe_scene_shape(type);
  return info && info->flags & flag;
}

static void set_default_parameters(SceneShape *shape, tp_shape_type type) {
  const tp_shape_info *info = describe_scene_shape(type);
  for (int i = 0; info && i < info->parameter_count; i++) {
    const tp_shape_parameter *parameter = &info->parameters[i];
    for (int k = 0; k < parameter->count; k++)
      shape_parameter(shape, parameter)[k] = parameter->default_value;
  }
}

SceneShape default_scene_shape(tp_shape_type type) {
  SceneShape shape = {.type = type, .scale = {{1, 1, 1}}};
  // The other types' parameters get values too, so the shape stays valid if its type is edited.
  for (int other = TP_SHAPE_TYPES - 1; other >= 0; other--) set_default_parameters(&shape, other);
  set_default_parameters(&shape, type);
  if (type == SCENE_HEIGHTFIELD) shape.size = (vec3s){{HEIGHTFIELD_WIDTH, 1, HEIGHTFIELD_WIDTH}};
  return shape;
}

static tp_status unscaled_shape(const SceneShape *written, tp_shape *shape) {
  const tp_shape_info *info = describe_scene_shape(written->type);
  if (!info || info->flags & TP_SHAPE_HAS_GEOMETRY) {
    if (!written->asset || written->asset->shape.type != written->type) return TP_EMPTY_SHAPE;
    *shape = written->asset->shape;
    return TP_OK;
  }
  *shape = tp_default_shape(written->type);
  for (int i = 0; i < info->parameter_count; i++) {
    const tp_shape_parameter *parameter = &info->parameters[i];
    memcpy((char *)shape + parameter->offset, shape_parameter(written, parameter),
           parameter->count * sizeof(float));
  }
  return TP_OK;
}

static tp_status make_heightfield(const SceneShape *written, tp_shape *shape) {
  const GeometryAsset *asset = written->asset;
  if (!asset || !asset->heights) return TP_EMPTY_SHAPE;
  vec3s size = written->size;
  for (int axis = 0; axis < 3; axis++) size.raw[axis] *= written->scale.raw[axis];
  return tp_heightfield(asset->heights, asset->columns, asset->rows, size, shape);
}

tp_status make_shape(const SceneShape *written, tp_shape *shape) {
  if (written->type == SCENE_HEIGHTFIELD) return make_heightfield(written, shape);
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
