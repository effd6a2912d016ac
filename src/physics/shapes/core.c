// The parts from which several shapes make their support faces.
#include "physics/shapes/core.h"

// While a disc is tilted, one corner of its polygon follows the lowest point, so that it rolls on
// its rim. When it is level, the corners are fixed to the body, so that it stands still.
vec3s radial_direction(const Convex *convex, vec3s direction) {
  vec3s local = direction_in(convex, direction);
  float tilt = sqrtf(glm_pow2(local.x) + glm_pow2(local.z));
  return tilt > CAP_LEVEL_ANGLE ? direction_out(convex, vec(local.x / tilt, 0, local.z / tilt))
                                : convex->axes.col[0];
}

// With twelve corners, the polygon's sides are within 3.5% of the radius from the rim.
void disc_face(vec3s center, vec3s normal, vec3s to_rim, Face *face) {
  static const float cosines[12] = {1,  0.8660254f,  0.5f,  0, -0.5f, -0.8660254f,
                                    -1, -0.8660254f, -0.5f, 0, 0.5f,  0.8660254f};
  vec3s across = cross(normal, to_rim);
  face->normal = normal;
  face->count = 12;
  for (int i = 0; i < 12; i++)
    face->corners[i] =
        add_scaled(add_scaled(center, to_rim, cosines[i]), across, cosines[(i + 9) % 12]);
}

void segment_face(const Convex *convex, vec3s middle, Face *face) {
  face->normal = ZERO;
  face->count = convex->half.y > 0 ? 2 : 1;
  face->corners[0] = add_scaled(middle, convex->axes.col[1], -convex->half.y);
  face->corners[1] = add_scaled(middle, convex->axes.col[1], convex->half.y);
}

void whole_core_face(const Convex *convex, vec3s direction, Face *face) {
  (void)direction;
  segment_face(convex, convex->origin, face);
}
