// Shapes as a scene writes them. The engine's tp_describe_shape() lists the types and their
// parameters, so a new convex shape needs no change here.
#ifndef SCENE_MODEL_SHAPE_H
#define SCENE_MODEL_SHAPE_H

#include "scene/model/scene_data.h"

// As tp_describe_shape(), but it also knows SCENE_HEIGHTFIELD.
const tp_shape_info *describe_scene_shape(tp_shape_type type);
bool shape_type_has(tp_shape_type type, unsigned flag); // one of the TP_SHAPE_ flags
// The address of a parameter's first value.
static inline float *shape_parameter(const SceneShape *shape, const tp_shape_parameter *parameter) {
  return (float *)((char *)shape + parameter->offset);
}

SceneShape default_scene_shape(tp_shape_type type);
// Makes the engine's shape, with the scale applied. The caller releases it with tp_release_shape().
tp_status make_shape(const SceneShape *written, tp_shape *shape);

#endif
