// A material for each part of a mesh or a compound.
//
// Geometry never changes, so a shape with materials gets a Geometry of its own. That is a shallow
// copy, which borrows all its arrays from the original and holds a reference to it.
#include "physics/base/checks.h"
#include "physics/shapes/kind.h"

#include <string.h>

tp_material tp_default_material(void) {
  return (tp_material){.friction = 0.6f, .static_friction = TP_AUTO};
}

tp_status check_material(tp_material m) {
  if (!is_usable(vec(m.friction, m.static_friction, m.rolling_friction)) ||
      !is_usable(vec(m.restitution, 0, 0)))
    return TP_NOT_FINITE;
  bool fits = m.friction >= 0 && (m.static_friction >= 0 || m.static_friction == TP_AUTO) &&
              m.rolling_friction >= 0 && m.restitution >= 0 && m.restitution <= 1;
  return fits ? TP_OK : TP_BAD_MATERIAL;
}

int tp_part_count(const tp_shape *shape) { return shape_is_usable(shape) ? piece_count(shape) : 0; }

const tp_material *tp_shape_materials(const tp_shape *shape) {
  return shape_is_usable(shape) && has_pieces(shape) ? shape->geometry->materials : NULL;
}

static void borrow_arrays(Geometry *geometry, const tp_shape *shape) {
  Geometry *from = shape->geometry;
  geometry->bounds = from->bounds;
  geometry->unit_mass = from->unit_mass;
  geometry->min_extent = from->min_extent;
  geometry->max_extent = from->max_extent;
  geometry->tree = from->tree;
  if (shape->type == TP_MESH)
    geometry->mesh = from->mesh;
  else
    geometry->compound = from->compound;
  geometry->original = from->original ? from->original : from;
  tp_retain_shape(&(tp_shape){.geometry = geometry->original});
}

tp_status tp_shape_with_materials(const tp_shape *shape, const tp_material *materials, int count,
                                  tp_shape *result) {
  if (!shape || !materials || !result) return TP_NULL_ARGUMENT;
  tp_status status = tp_check_shape(shape);
  if (!status && (!has_pieces(shape) || count != piece_count(shape))) status = TP_BAD_PART_COUNT;
  for (int i = 0; !status && i < count; i++) status = check_material(materials[i]);
  if (status) return status;

  Geometry *geometry = create_geometry(shape->type);
  if (!geometry) return TP_OUT_OF_MEMORY;
  borrow_arrays(geometry, shape);
  geometry->materials = calloc((size_t)count, sizeof *materials);
  if (geometry->materials)
    memcpy(geometry->materials, materials, (size_t)count * sizeof *materials);
  return finish_geometry(geometry, geometry->materials ? TP_OK : TP_OUT_OF_MEMORY, result);
}

tp_status inherit_materials(const tp_shape *from, tp_shape *scaled) {
  const tp_material *materials = tp_shape_materials(from);
  if (!materials) return TP_OK;
  tp_shape plain = *scaled;
  tp_status status = tp_shape_with_materials(&plain, materials, piece_count(from), scaled);
  tp_release_shape(&plain);
  return status;
}
