// An optimisation of mesh_triangles.c: a sphere or a capsule on a mesh, in closed form.
//
// A sphere touches a triangle at the point nearest to its centre. A capsule is two spheres and the
// segment between them. The segment adds a contact only where it crosses a sharp edge, because over
// a face or a concave edge one of its ends is always nearer.
#include "physics/collision/concave/mesh.h"
#include "physics/collision/tolerances.h"

static Axis sphere_contact(vec3s center, float radius, vec3s normal, float distance) {
  return (Axis){normal, distance - radius, add_scaled(center, normal, -(radius + distance) / 2)};
}

// `gap` is the vector from an edge or a vertex of the triangle to the core.
static Outcome collide_feature(const MeshPair *pair, int t, vec3s center, vec3s gap) {
  float radius = pair->shape.radius, distance = length(gap);
  if (distance - radius > pair->margin) return DONE;
  if (distance < SHALLOW_OVERLAP * radius) return NOT_APPLICABLE;
  vec3s normal = scale(gap, 1 / distance), face_normal = pair->mesh->triangles[t].normal;
  // Over a ridge that is too slight to be sharp, the core may be above neither of its faces.
  if (dot(normal, face_normal) >= MESH_FLAT_COSINE)
    normal = face_normal;
  else if (!is_surface_normal(pair->mesh, t, normal, MESH_SHARP_ANGLE))
    return DONE;
  return add_axis_manifold(pair, sphere_contact(center, radius, normal, distance)) ? DONE
                                                                                   : NO_MEMORY;
}

static Outcome collide_sphere(const MeshPair *pair, int t, const vec3s corners[3], vec3s center) {
  vec3s normal = pair->mesh->triangles[t].normal, gap;
  float radius = pair->shape.radius, height = dot(normal, sub(center, corners[0]));
  if (height - radius > pair->margin) return DONE;
  if (is_beside_triangle(corners, normal, center, &gap))
    return collide_feature(pair, t, center, gap);
  if (height < 0) return NOT_APPLICABLE;
  return add_axis_manifold(pair, sphere_contact(center, radius, normal, height)) ? DONE : NO_MEMORY;
}

// `edges` has a bit for each to test. Both triangles at an edge may see the same contact, which
// merging makes one.
static Outcome collide_segment(const MeshPair *pair, int t, const vec3s corners[3], vec3s half,
                               unsigned edges) {
  Outcome outcome = DONE;
  for (int i = 0; i < 3 && outcome == DONE; i++) {
    if (!(edges >> i & 1)) continue;
    vec3s along = scale(sub(corners[(i + 1) % 3], corners[i]), 0.5f),
          middle = add(corners[i], along);
    // The distance between the infinite lines is a cheap lower bound on that between the segments.
    vec3s across = cross(along, half);
    if (glm_pow2(dot(across, middle)) >
        glm_pow2(pair->shape.radius + pair->margin) * length_squared(across))
      continue;
    float on_edge, on_core;
    nearest_on_segments(middle, along, ZERO, half, &on_edge, &on_core);
    if (fabsf(on_core) >= 1) continue;
    vec3s center = scale(half, on_core);
    outcome = collide_feature(pair, t, center, sub(center, add_scaled(middle, along, on_edge)));
    // A capsule that lies along the edge gets a contact at each end of the edge that it reaches.
    float squared = length_squared(half);
    if (length_squared(across) > glm_pow2(ALIGNED_SINE) * squared * length_squared(along)) continue;
    for (int end = 0; end < 2 && outcome == DONE; end++) {
      vec3s corner = corners[(i + end) % 3];
      center = scale(half, glm_clamp(dot(corner, half) / squared, -1, 1));
      outcome = collide_feature(pair, t, center, sub(center, corner));
    }
  }
  return outcome;
}

// The planes through the triangle's edges rule out most of the tests. A contact's normal stays in
// the triangle's cone, so the core can be only a little way outside those planes.
static Outcome collide_triangle(const MeshPair *pair, int t, vec3s half) {
  const MeshTriangle *triangle = &pair->mesh->triangles[t];
  vec3s corners[3] = {pair_corner(pair, t, 0), pair_corner(pair, t, 1), pair_corner(pair, t, 2)};
  TriangleSides sides = triangle_sides(corners, triangle->normal);
  Float4 outside[2] = {distances_outside(&sides, half), distances_outside(&sides, negate(half))};
  float reach = (pair->shape.radius + pair->margin) * triangle->cone_sine + pair->slack;
  if (simd_any(simd_min(outside[0], outside[1]) > reach)) return DONE;
  if (pair->shape.core == CORE_POINT) return collide_sphere(pair, t, corners, ZERO);
  if (fabsf(dot(triangle->normal, half)) > -dot(triangle->normal, corners[0]))
    return NOT_APPLICABLE; // It may pierce the triangle.

  Outcome outcome = DONE;
  for (int end = 0; end < 2 && outcome == DONE; end++)
    if (!simd_any(outside[end] > reach))
      outcome = collide_sphere(pair, t, corners, end ? negate(half) : half);
  unsigned near = simd_sign_bits(simd_max(outside[0], outside[1]) >= -reach);
  return outcome == DONE ? collide_segment(pair, t, corners, half, near & triangle->sharp_edges)
                         : outcome;
}

Outcome collide_mesh_round(const MeshPair *pair) {
  const IntArray *triangles = &pair->scratch->triangles;
  vec3s half = scale(pair->shape.axes.col[1], pair->shape.half.y);
  Outcome outcome = DONE;
  for (int i = 0; i < triangles->count && outcome == DONE; i++)
    outcome = collide_triangle(pair, triangles->items[i], half);
  return outcome;
}
