// The table of shape types, and the public descriptions that come from it.
//
// To add a convex shape, give it a value in tp_shape_type, fill in a ShapeKind in a file of its
// own, and add one line to the list below.
#include "physics/shapes/kind.h"

#define EACH_SHAPE(ENTRY)                                                                          \
  ENTRY(TP_SPHERE, sphere_kind)                                                                    \
  ENTRY(TP_CAPSULE, capsule_kind)                                                                  \
  ENTRY(TP_BOX, box_kind)                                                                          \
  ENTRY(TP_CYLINDER, cylinder_kind)                                                                \
  ENTRY(TP_HULL, hull_kind)                                                                        \
  ENTRY(TP_PLANE, plane_kind)                                                                      \
  ENTRY(TP_MESH, mesh_kind)                                                                        \
  ENTRY(TP_COMPOUND, compound_kind)                                                                \
  ENTRY(TP_CONE, cone_kind)

#define DECLARE(type, kind) extern const ShapeKind kind;
EACH_SHAPE(DECLARE)

#define TABLE_ROW(type, kind) [type] = &kind,
const ShapeKind *const shape_kinds[TP_SHAPE_TYPES] = {EACH_SHAPE(TABLE_ROW)};

// This counts the list, so that a type that is missing or listed twice fails to compile.
#define COUNT(type, kind) LISTED_##type,
enum { EACH_SHAPE(COUNT) LISTED_TYPES };
_Static_assert((int)LISTED_TYPES == TP_SHAPE_TYPES, "every shape type needs a line in EACH_SHAPE");

const tp_shape_info *tp_describe_shape(tp_shape_type type) {
  return (unsigned)type < TP_SHAPE_TYPES ? &shape_kinds[type]->info : NULL;
}

tp_shape tp_default_shape(tp_shape_type type) {
  tp_shape shape = {.type = type};
  const tp_shape_info *info = tp_describe_shape(type);
  for (int p = 0; info && p < info->parameter_count; p++) {
    const tp_shape_parameter *parameter = &info->parameters[p];
    float *values = (float *)((char *)&shape + parameter->offset);
    for (int i = 0; i < parameter->count; i++) values[i] = parameter->default_value;
  }
  return shape;
}
