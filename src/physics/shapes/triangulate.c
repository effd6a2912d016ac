// Triangles for any convex shape, from its support function alone.
//
// Support points lie on the surface. We take them in directions that are spaced like the crossings
// of a globe's meridians and parallels, and wrap them in a convex hull.
#include "physics/shapes/kind.h"

#include <stdlib.h>

tp_status tp_triangulate_shape(const tp_shape *shape, int segments, tp_shape *hull) {
  tp_status status = hull ? tp_check_shape(shape) : TP_EMPTY_SHAPE;
  if (status != TP_OK) return status;
  if (!shape_is_convex(shape)) return TP_PART_NOT_CONVEX;
  if (segments < TP_MIN_SEGMENTS || segments > TP_MAX_SEGMENTS) return TP_BAD_CHOICE;
  if (shape->type == TP_HULL) {
    tp_retain_shape(shape);
    *hull = *shape;
    return TP_OK;
  }

  int parallels = segments / 4, count = 0;
  vec3s *points = calloc(2 * (size_t)(parallels + 1) * segments, sizeof *points);
  if (!points) return TP_OUT_OF_MEMORY;
  // Each hemisphere has its own equator, with y = +0 or -0, to find both ends of a straight side.
  for (int side = -1; side <= 1; side += 2) {
    for (int i = 0; i <= parallels; i++) {
      float latitude = GLM_PI_2f * (float)i / (float)parallels;
      float y = (float)side * portable_sinf(latitude);
      float across = i < parallels ? portable_cosf(latitude) : POLE_TILT;
      for (int j = 0; j < segments; j++) {
        float longitude = 2 * GLM_PIf * (float)j / (float)segments;
        points[count++] = shape_support(
            shape, vec(across * portable_cosf(longitude), y, across * portable_sinf(longitude)));
      }
    }
  }
  status = tp_hull(points, count, hull);
  free(points);
  return status;
}
