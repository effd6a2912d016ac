// The exact mass, centre and inertia of a polyhedron.
//
// Join every triangle (a, b, c) of the surface to one origin, and add up the tetrahedra. For each,
// with s = a + b + c and v^T the transpose:
//
//   volume          V = a . (b x c) / 6
//   first moment    V s / 4
//   second moment   V (a a^T + b b^T + c c^T + s s^T) / 20
//
// The centre g is the first moment over the volume. About it the second moment is C = sum - V g
// g^T, and the inertia is trace(C) 1 - C.
//
// Blow and Binstock, "How to find the inertia tensor (or other mass properties) of a 3D solid body
// represented by a triangle mesh", 2004.
#include "physics/base/double_vector.h"
#include "physics/shapes/hull.h"

static void add_outer_product(double sum[3][3], Vec3d v, double weight) {
  double parts[3] = {v.x, v.y, v.z};
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++) sum[i][j] += weight * (parts[i] * parts[j]);
}

tp_mass hull_unit_mass(const Hull *hull) {
  vec3s origin = hull->vertices[0]; // near by, however far the hull is from its frame's origin
  double volume = 0, second[3][3] = {{0}};
  Vec3d first = {0};
  for (int t = 0; t < hull->triangle_count; t++) {
    Vec3d corners[3], sum = {0};
    for (int i = 0; i < 3; i++) {
      corners[i] = vec3d_between(origin, hull->vertices[hull->indices[3 * t + i]]);
      sum = vec3d_add(sum, corners[i]);
    }
    double piece = vec3d_dot(corners[0], vec3d_cross(corners[1], corners[2])) / 6;
    volume += piece;
    first = vec3d_add(first, vec3d_scale(sum, piece / 4));
    for (int i = 0; i < 3; i++) add_outer_product(second, corners[i], piece / 20);
    add_outer_product(second, sum, piece / 20);
  }
  Vec3d center = vec3d_scale(first, 1 / volume);
  add_outer_product(second, center, -volume);

  tp_mass mass = {.mass = (float)volume, .center = to_vec3(vec3d_add(to_vec3d(origin), center))};
  double trace = second[0][0] + second[1][1] + second[2][2];
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      mass.inertia.raw[i][j] = (float)((i == j ? trace : 0) - second[i][j]);
  return mass;
}
