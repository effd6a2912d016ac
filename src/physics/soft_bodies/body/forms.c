// The nodes and elements of a cable, a cloth and a balloon. solid_forms.c has those of a solid.
#include "physics/soft_bodies/body/soft_body.h"

#include <string.h>

// ---- A cable

// Equal segments that each turn by the same angle lie on a circle. This finds the total turn for
// which their ends are `span` apart, by bisection.
static double turn_of_arc(double span, double segment, int count) {
  enum { BISECTIONS = 48 };
  double low = 0, high = 2 * GLM_PI;
  for (int i = 0; i < BISECTIONS; i++) {
    double turn = (low + high) / 2;
    double chord = segment * tp_sin(turn / 2) / tp_sin(turn / 2 / count);
    *(chord > span ? &low : &high) = turn;
  }
  return low;
}

static bool make_cable(SoftBody *soft) {
  const tp_soft_def *def = &soft->def;
  int count = def->segments;
  vec3s chord = sub(def->to, def->from), along = direction_or(chord, vec(1, 0, 0));
  float span = length(chord), total = def->length == TP_AUTO ? span : def->length;
  double segment = (double)total / count;
  double turn = total > span && count > 1 ? turn_of_arc(span, segment, count) : 0;
  vec3s up = unrotate(def->rotation, vec(0, 1, 0));
  up = direction_or(cross(cross(along, up), along), perpendicular(along));

  double x = 0, y = 0;
  for (int i = 0; i <= count; i++) {
    vec3s point = add_scaled(add_scaled(def->from, along, (float)x), up, (float)y);
    float share = (float)(i == 0 || i == count ? segment / 2 : segment);
    if (!PUSH(soft->rest, vec((float)(i * segment), 0, 0)) || !PUSH(soft->shares, share) ||
        !PUSH(soft->loaded, i == count ? def->to : point) ||
        (i < count && !PUSH(soft->elements, (Element){{i, i + 1}, .size = (float)segment})))
      return false;
    double slope = turn * ((i + 0.5) / count - 0.5);
    x += turn > 0 ? segment * tp_cos(slope) : (double)span / count;
    y += segment * tp_sin(slope);
  }
  return true;
}

// ---- Sheets

static bool add_triangle(SoftBody *soft, int a, int b, int c) {
  const vec3s *rest = soft->rest.items;
  float area = length(cross(sub(rest[b], rest[a]), sub(rest[c], rest[a]))) / 2;
  return PUSH(soft->elements, (Element){{a, b, c}, .size = area});
}

// The diagonals alternate, so that the cloth folds equally well both ways.
static bool make_rectangle(SoftBody *soft) {
  int nx = soft->def.cells[0], nz = soft->def.cells[2];
  vec3s size = soft->def.size;
  for (int k = 0; k <= nz; k++)
    for (int i = 0; i <= nx; i++)
      if (!PUSH(soft->rest, vec(size.x * ((float)i / (float)nx - 0.5f), 0,
                                size.z * ((float)k / (float)nz - 0.5f))))
        return false;
  for (int k = 0; k < nz; k++)
    for (int i = 0; i < nx; i++) {
      int a = k * (nx + 1) + i, b = a + nx + 1, c = b + 1, d = a + 1;
      bool made = (i + k) % 2 ? add_triangle(soft, a, b, d) && add_triangle(soft, c, d, b)
                              : add_triangle(soft, b, c, a) && add_triangle(soft, d, a, c);
      if (!made) return false;
    }
  return true;
}

double volume_inside(const vec3s *points, const int *triangles, int count) {
  double volume = 0;
  for (const int *corners = triangles; corners < triangles + 3 * (size_t)count; corners += 3) {
    vec3s a = points[corners[0]];
    volume += dot(sub(a, points[triangles[0]]),
                  cross(sub(points[corners[1]], a), sub(points[corners[2]], a)));
  }
  return volume / 6;
}

// A vertex that no triangle uses gets no node.
static bool copy_mesh(SoftBody *soft) {
  tp_triangles mesh = tp_shape_triangles(&soft->def.mesh);
  bool inside_out = soft->def.type == TP_BALLOON &&
                    volume_inside(mesh.vertices, mesh.indices, mesh.triangle_count) < 0;
  int *node_of = calloc((size_t)mesh.vertex_count, sizeof *node_of);
  if (!node_of) return false;
  for (int i = 0; i < 3 * mesh.triangle_count; i++) node_of[mesh.indices[i]] = 1;
  bool made = true;
  for (int i = 0; made && i < mesh.vertex_count; i++) {
    if (node_of[i]) made = PUSH(soft->rest, mesh.vertices[i]);
    node_of[i] = soft->rest.count - 1;
  }
  for (int i = 0; made && i < 3 * mesh.triangle_count; i += 3)
    made = add_triangle(soft, node_of[mesh.indices[i]], node_of[mesh.indices[i + 1 + inside_out]],
                        node_of[mesh.indices[i + 2 - inside_out]]);
  free(node_of);
  return made;
}

// ---- A geodesic sphere: an icosahedron whose faces are cut into n x n triangles

enum { ICOSAHEDRON = 12 };

typedef struct Geodesic {
  SoftBody *soft;
  int n;
  vec3s corners[ICOSAHEDRON];
  int edge_start[ICOSAHEDRON][ICOSAHEDRON]; // the first inner node from one corner to a later one
} Geodesic;

// An edge of the icosahedron is about 0.6 of its diameter.
static double geodesic_divisions(int cells) { return floor(0.6 * cells + 0.5); }

static bool are_adjacent(const Geodesic *sphere, int a, int b) {
  return dot(sphere->corners[a], sphere->corners[b]) > 0;
}

// Adds the node that is i parts of corner a, j parts of b and k parts of c.
static bool add_blend(const Geodesic *sphere, const int abc[3], int i, int j, int k) {
  vec3s sum = scale(sphere->corners[abc[0]], (float)i);
  sum = add_scaled(sum, sphere->corners[abc[1]], (float)j);
  sum = add_scaled(sum, sphere->corners[abc[2]], (float)k);
  return PUSH(sphere->soft->rest, scale(sum, sphere->soft->def.radius / length(sum)));
}

static int face_node(const Geodesic *sphere, const int abc[3], int first_inner, int j, int k) {
  int n = sphere->n, i = n - j - k;
  if (i == n || j == n || k == n) return abc[i == n ? 0 : j == n ? 1 : 2];
  if (k == 0) return sphere->edge_start[abc[0]][abc[1]] + j - 1;
  if (j == 0) return sphere->edge_start[abc[0]][abc[2]] + k - 1;
  if (i == 0) return sphere->edge_start[abc[1]][abc[2]] + k - 1;
  return first_inner + (j - 1) * (2 * n - 2 - j) / 2 + k - 1;
}

static bool add_geodesic_face(const Geodesic *sphere, const int abc[3]) {
  SoftBody *soft = sphere->soft;
  const vec3s *corners = sphere->corners;
  int n = sphere->n, first = soft->rest.count;
  bool flips = dot(corners[abc[0]], cross(corners[abc[1]], corners[abc[2]])) < 0;
  for (int j = 1; j < n; j++)
    for (int k = 1; j + k < n; k++)
      if (!add_blend(sphere, abc, n - j - k, j, k)) return false;
  for (int j = 0; j < n; j++)
    for (int k = 0; j + k < n; k++) {
      int b = face_node(sphere, abc, first, j + !flips, k + flips);
      int c = face_node(sphere, abc, first, j + flips, k + !flips);
      if (!add_triangle(soft, face_node(sphere, abc, first, j, k), b, c)) return false;
      if (j + k + 1 < n && !add_triangle(soft, face_node(sphere, abc, first, j + 1, k + 1), c, b))
        return false;
    }
  return true;
}

static bool make_geodesic(SoftBody *soft) {
  Geodesic sphere = {.soft = soft, .n = (int)geodesic_divisions(soft->def.cells[0])};
  const float golden = (1 + sqrtf(5)) / 2;
  for (int a = 0; a < ICOSAHEDRON; a++) {
    sphere.corners[a].raw[a % 3] = a / 3 % 2 ? 1 : -1;
    sphere.corners[a].raw[(a + 1) % 3] = a / 6 ? golden : -golden;
    if (!add_blend(&sphere, (int[]){a, a, a}, 1, 0, 0)) return false;
  }
  for (int a = 0; a < ICOSAHEDRON; a++)
    for (int b = a + 1; b < ICOSAHEDRON; b++) {
      sphere.edge_start[a][b] = soft->rest.count;
      for (int j = 1; j < sphere.n && are_adjacent(&sphere, a, b); j++)
        if (!add_blend(&sphere, (int[]){a, b, b}, sphere.n - j, j, 0)) return false;
    }
  for (int a = 0; a < ICOSAHEDRON; a++)
    for (int b = a + 1; b < ICOSAHEDRON; b++)
      for (int c = b + 1; c < ICOSAHEDRON && are_adjacent(&sphere, a, b); c++)
        if (are_adjacent(&sphere, a, c) && are_adjacent(&sphere, b, c) &&
            !add_geodesic_face(&sphere, (int[]){a, b, c}))
          return false;
  return true;
}

// Each corner gets the part of a triangle that is nearest to it, so a regular grid has equal
// masses. An obtuse corner gets half. Meyer et al., "Discrete Differential-Geometry Operators",
// 2003.
static void share_area(SoftBody *soft, const Element *triangle) {
  float squared[3], corner[3], total = 0; // the opposite edge, and the dot product of the other two
  for (int i = 0; i < 3; i++) {
    vec3s at = soft->rest.items[triangle->nodes[i]];
    vec3s p = sub(soft->rest.items[triangle->nodes[(i + 1) % 3]], at);
    vec3s q = sub(soft->rest.items[triangle->nodes[(i + 2) % 3]], at);
    squared[i] = length_squared(sub(p, q));
    corner[i] = dot(p, q);
    total += squared[i] * corner[i];
  }
  bool obtuse = corner[0] <= 0 || corner[1] <= 0 || corner[2] <= 0;
  for (int i = 0; i < 3; i++) {
    float fraction = corner[i] <= 0 ? 0.5f : 0.25f;
    if (!obtuse) fraction = (1 - squared[i] * corner[i] / total) / 2;
    soft->shares.items[triangle->nodes[i]] += fraction * triangle->size;
  }
}

static bool make_sheet(SoftBody *soft) {
  bool made = soft->def.mesh.geometry        ? copy_mesh(soft)
              : soft->def.type == TP_BALLOON ? make_geodesic(soft)
                                             : make_rectangle(soft);
  if (!made || !RESIZE(soft->shares, soft->rest.count)) return false;
  memset(soft->shares.items, 0, ARRAY_BYTES(soft->shares));
  for (int i = 0; i < soft->elements.count; i++) share_area(soft, &soft->elements.items[i]);
  return COPY_ARRAY(soft->loaded, soft->rest);
}

// ---- Any form

double nodes_in_form(const tp_soft_def *def) {
  if (def->type == TP_CABLE) return def->segments + 1.0;
  if (def->type == TP_SOLID) {
    if (def->cells[0] > TP_MAX_SOFT_NODES) return def->cells[0];
    int cells[3];
    cells_in_solid(def, cells);
    return (cells[0] + 1.0) * (cells[1] + 1.0) * (cells[2] + 1.0);
  }
  if (def->mesh.geometry) return tp_shape_triangles(&def->mesh).vertex_count;
  if (def->type == TP_CLOTH) return (def->cells[0] + 1.0) * (def->cells[2] + 1.0);
  double n = geodesic_divisions(def->cells[0]);
  return 10 * n * n + 2;
}

tp_status make_soft_form(SoftBody *soft) {
  if (soft->def.type == TP_SOLID) return make_solid_form(soft);
  bool made = soft->def.type == TP_CABLE ? make_cable(soft) : make_sheet(soft);
  return made ? TP_OK : TP_OUT_OF_MEMORY;
}
