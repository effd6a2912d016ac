// Descriptions of the shape types. With these, a scene reader, an editor or a renderer can handle a
// type without naming it.
//
//   const tp_shape_info *info = tp_describe_shape(shape.type);
//   for (int i = 0; i < info->parameter_count; i++) {
//     const tp_shape_parameter *parameter = &info->parameters[i];
//     show(parameter->name, (float *)((char *)&shape + parameter->offset), parameter->count);
//   }
#ifndef TOPPLE_SHAPES_H
#define TOPPLE_SHAPES_H

#include "topple.h"

#ifdef __cplusplus
extern "C" {
#endif

// One dimension of a shape. Each value must be from TP_MIN_LENGTH to TP_MAX_LENGTH, except that one
// whose default is 0 may be as small as that.
typedef struct tp_shape_parameter {
  const char *name; // its key in a scene file, such as "radius"
  size_t offset;    // of its first float in tp_shape
  int count;        // of floats: 1 for a number, 3 for a vector
  const char *unit;
  float default_value; // of each float
  const char *help;
} tp_shape_parameter;

enum {
  // It is finite and convex. Only such a shape may be a part of a compound.
  TP_SHAPE_CONVEX = 1,
  // Its surface is curved, so its triangles are an approximation and should be shaded smoothly.
  TP_SHAPE_CURVED = 2,
  // It is built from points, triangles or parts, which it keeps in `geometry`.
  TP_SHAPE_HAS_GEOMETRY = 4,
  // It has a finite volume and so a mass. Only such a shape may belong to a dynamic body.
  TP_SHAPE_HAS_VOLUME = 8,
  // It may belong only to a static body, and not even to a kinematic one.
  TP_SHAPE_MUST_BE_STATIC = 16,
  // It has no end, so its bounds say nothing about its size.
  TP_SHAPE_UNBOUNDED = 32
};

typedef struct tp_shape_info {
  const char *name; // its name in a scene file, such as "sphere"
  const char *help;
  unsigned flags; // TP_SHAPE_ bits
  const tp_shape_parameter *parameters;
  int parameter_count;
} tp_shape_info;

// Returns NULL if there is no such type. The description lasts as long as the program.
const tp_shape_info *tp_describe_shape(tp_shape_type type);

// Returns a shape with every parameter at its default. A type that has geometry gets none, so
// tp_check_shape() refuses it.
tp_shape tp_default_shape(tp_shape_type type);

// Returns the support point of a convex shape: its furthest point along `direction`. Both are in
// the shape's frame. Any other shape gives the origin.
tp_vec3 tp_shape_support(const tp_shape *shape, tp_vec3 direction);

#define TP_MIN_SEGMENTS 8
#define TP_MAX_SEGMENTS 128

// Makes a hull whose vertices lie on the surface of any convex shape, with `segments` sides for
// each full circle. Draw it from tp_shape_triangles(), and free it with tp_release_shape().
tp_status tp_triangulate_shape(const tp_shape *shape, int segments, tp_shape *hull);

#ifdef __cplusplus
}
#endif
#endif
