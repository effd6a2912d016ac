#include "support/specimen.h"

#include "support/check.h"

enum { HULL_POINTS = 8, GRID = 4 };

static void add_triangle(Piece *piece, vec3s a, vec3s b, vec3s c) {
  assert_true(piece->triangle_count < PIECE_TRIANGLES);
  vec3s *corners = piece->triangles[piece->triangle_count++];
  corners[0] = a, corners[1] = b, corners[2] = c;
}

static vec3s normal_of(vec3s a, vec3s b, vec3s c) {
  return direction_or(cross(sub(b, a), sub(c, a)), ZERO);
}

// Three points make a face if all the others are behind it.
static void make_hull(Random *random, float size, Piece *piece) {
  vec3s p[HULL_POINTS];
  for (int i = 0; i < HULL_POINTS; i++) p[i] = any_point(random, 0.57f * size);
  for (int a = 0; a < HULL_POINTS; a++)
    for (int b = a + 1; b < HULL_POINTS; b++)
      for (int c = a + 1; c < HULL_POINTS; c++) {
        bool is_face = b != c;
        for (int i = 0; i < HULL_POINTS && is_face; i++)
          if (i != a && i != b && i != c)
            is_face = dot(normal_of(p[a], p[b], p[c]), sub(p[i], p[a])) < 0;
        if (is_face) add_triangle(piece, p[a], p[b], p[c]);
      }
  assert_ok(tp_hull(p, HULL_POINTS, &piece->part.shape));
}

// A patch of hills.
static void make_mesh(Random *random, float size, Piece *piece) {
  vec3s p[GRID][GRID];
  for (int i = 0; i < GRID; i++)
    for (int k = 0; k < GRID; k++) {
      float height = uniform(random, -0.3f, 0.3f);
      p[i][k] = scale(vec(0.44f * i - 0.66f, height, 0.44f * k - 0.66f), size);
    }
  for (int i = 1; i < GRID; i++)
    for (int k = 1; k < GRID; k++) {
      add_triangle(piece, p[i - 1][k - 1], p[i - 1][k], p[i][k]);
      add_triangle(piece, p[i - 1][k - 1], p[i][k], p[i][k - 1]);
    }
  vec3s vertices[3 * PIECE_TRIANGLES];
  int indices[3 * PIECE_TRIANGLES], count = piece->triangle_count;
  for (int i = 0; i < 3 * count; i++) vertices[indices[i] = i] = piece->triangles[i / 3][i % 3];
  assert_ok(tp_mesh(vertices, 3 * count, indices, count, &piece->part.shape));
}

static void make_piece(Random *random, tp_shape_type type, float size, Piece *piece) {
  vec3s d = scale(glms_vec3_adds(any_point(random, 0.4f), 0.6f), size);
  *piece = (Piece){.part = {tp_plane(), IDENTITY_POSE}};
  if (type == TP_SPHERE) piece->part.shape = tp_sphere(d.x);
  if (type == TP_CAPSULE) piece->part.shape = tp_capsule(d.x / 2, d.y);
  if (type == TP_BOX) piece->part.shape = tp_box(d.x, d.y, d.z);
  if (type == TP_CYLINDER) piece->part.shape = tp_cylinder(0.8f * d.x, d.y);
  if (type == TP_CONE) piece->part.shape = tp_cone(0.8f * d.x, d.y, fmaxf(d.z - 0.5f * size, 0));
  if (type == TP_HULL) make_hull(random, size, piece);
  if (type == TP_MESH) make_mesh(random, size, piece);
}

Specimen make_specimen(Random *random, tp_shape_type type, vec3s position, float size) {
  Specimen specimen = {.pose = {position, any_rotation(random)}, .piece_count = 1};
  if (type != TP_COMPOUND) {
    make_piece(random, type, size, specimen.pieces);
    specimen.shape = specimen.pieces[0].part.shape;
    return specimen;
  }
  tp_part parts[SPECIMEN_PIECES];
  specimen.piece_count = SPECIMEN_PIECES;
  for (int i = 0; i < SPECIMEN_PIECES; i++) {
    Piece *piece = &specimen.pieces[i];
    make_piece(random, (tp_shape_type)below(random, TP_HULL + 1), 0.8f * size, piece);
    piece->part.pose.position.raw[i] = 1.15f * size;
    piece->part.pose.rotation = any_rotation(random);
    parts[i] = piece->part;
  }
  assert_ok(tp_compound(parts, SPECIMEN_PIECES, &specimen.shape));
  for (int i = 0; i < SPECIMEN_PIECES; i++) tp_release_shape(&parts[i].shape);
  return specimen;
}

static float segment_distance(vec3s a, vec3s b, vec3s p) {
  float t = glm_clamp_zo(dot(sub(p, a), sub(b, a)) / length_squared(sub(b, a)));
  return length(sub(p, glms_vec3_lerp(a, b, t)));
}

static float faceted_distance(const Piece *piece, vec3s p) {
  float nearest = INFINITY;
  bool inside = piece->part.shape.type == TP_HULL;
  for (int t = 0; t < piece->triangle_count; t++) {
    const vec3s *c = piece->triangles[t];
    vec3s normal = normal_of(c[0], c[1], c[2]);
    float height = dot(normal, sub(p, c[0]));
    inside &= height < 0;
    if (fabsf(height) >= nearest) continue;
    bool over_face = true;
    for (int i = 0; i < 3; i++) {
      vec3s from = c[i], to = c[(i + 1) % 3];
      if (dot(cross(sub(to, from), sub(p, from)), normal) >= 0) continue;
      over_face = false;
      nearest = fminf(nearest, segment_distance(from, to, p));
    }
    if (over_face) nearest = fabsf(height);
  }
  return inside ? -nearest : nearest;
}

// Given how far a point is beyond each of up to three sides that meet at right angles.
static float corner_distance(vec3s beyond) {
  return length(glms_vec3_maxv(beyond, ZERO)) + fminf(glms_vec3_max(beyond), 0);
}

// In the plane through its axis and the point, half of a cone is bounded by three segments.
static float cone_distance(const tp_shape *cone, vec3s point) {
  float half = cone->length / 2;
  vec3s p = vec(hypotf(point.x, point.z), point.y, 0);
  vec3s base = vec(cone->radius, -half, 0), top = vec(cone->size.x, half, 0);
  float nearest =
      fminf(segment_distance(base, top, p), fminf(segment_distance(base, vec(-base.x, -half, 0), p),
                                                  hypotf(fmaxf(p.x - top.x, 0), p.y - half)));
  return fabsf(p.y) < half && cross(sub(top, base), sub(p, base)).z > 0 ? -nearest : nearest;
}

static float piece_distance(const Piece *piece, vec3s p) {
  const tp_shape *shape = &piece->part.shape;
  vec3s end = vec(0, shape->length / 2, 0);
  switch (shape->type) {
  case TP_SPHERE:
    return length(p) - shape->radius;
  case TP_CAPSULE:
    return segment_distance(negate(end), end, p) - shape->radius;
  case TP_BOX:
    return corner_distance(sub(glms_vec3_maxv(p, negate(p)), scale(shape->size, 0.5f)));
  case TP_CYLINDER:
    return corner_distance(vec(hypotf(p.x, p.z) - shape->radius, fabsf(p.y) - end.y, -INFINITY));
  case TP_CONE:
    return cone_distance(shape, p);
  case TP_PLANE:
    return p.y;
  default:
    return faceted_distance(piece, p);
  }
}

float signed_distance(const Specimen *specimen, vec3s point) {
  float nearest = INFINITY;
  for (int i = 0; i < specimen->piece_count; i++) {
    const Piece *piece = &specimen->pieces[i];
    vec3s local = to_local(piece->part.pose, to_local(specimen->pose, point));
    nearest = fminf(nearest, piece_distance(piece, local));
  }
  return nearest;
}
