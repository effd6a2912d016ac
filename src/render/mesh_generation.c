// Generates the built-in models from their formulas, and normals and creases for any triangle mesh.
#include "render/mesh_generation.h"

#include "base/lists.h"

#include <cglm/struct.h>
#include <stdlib.h>

#define SPRING_TURNS 8 // enough to look like a coil, and few enough to keep gaps when it is short
#define SPRING_WIRE 0.19f // the wire's radius as a fraction of the coil's: thick enough to see

// The corners run counter-clockwise. Bit 0 of `creases` marks the edge 0-1, and bit 1 the edge 2-3.
static void add_quad(ModelVertex **vertices, const ModelVertex corners[4], int creases, int flags) {
  for (int half = 0; half < 2; half++)
    for (int i = 0; i < 3; i++) {
      ModelVertex corner = corners[(2 * half + i) % 4];
      corner.flags = flags | (creases >> half & 1 ? CREASE_OPPOSITE << 2 : 0);
      arrput(*vertices, corner);
    }
}

static vec3s on_sphere(float longitude, float latitude) {
  float ring = cosf(latitude);
  return (vec3s){{ring * sinf(longitude), sinf(latitude), ring * cosf(longitude)}};
}

// Adds one strip of the straight part that cylinders and capsules share.
static void add_side(ModelVertex **vertices, vec3s a, vec3s b, int creases) {
  ModelVertex corners[] = {{a, -1, a, 0}, {b, -1, b, 0}, {b, 1, b, 0}, {a, 1, a, 0}};
  add_quad(vertices, corners, creases, SHOWS_SPIN);
}

void add_cylinder_mesh(ModelVertex **vertices, int sides) {
  float step = 2 * GLM_PIf / sides, flags = SHOWS_SPIN | CREASE_OPPOSITE;
  for (int i = 0; i < sides; i++) {
    vec3s a = on_sphere(i * step, 0), b = on_sphere((i + 1) % sides * step, 0);
    add_side(vertices, a, b, 3);
    for (int end = -1; end <= 1; end += 2) {
      vec3s corners[] = {{{0, 0, 0}}, end > 0 ? a : b, end > 0 ? b : a};
      for (int k = 0; k < 3; k++)
        arrput(*vertices, ((ModelVertex){corners[k], end, {{0, end, 0}}, flags}));
    }
  }
}

void add_capsule_mesh(ModelVertex **vertices, int sides) {
  float step = 2 * GLM_PIf / sides;
  for (int i = 0; i < sides; i++) {
    float west = i * step, east = (i + 1) % sides * step;
    add_side(vertices, on_sphere(west, 0), on_sphere(east, 0), 0);
    for (int ring = -sides / 4; ring < sides / 4; ring++) {
      ModelVertex corners[4];
      for (int k = 0; k < 4; k++) {
        vec3s at = on_sphere(k == 1 || k == 2 ? east : west, (ring + (k >> 1)) * step);
        corners[k] = (ModelVertex){at, ring < 0 ? -1 : 1, at, 0};
      }
      add_quad(vertices, corners, 0, SHOWS_SPIN);
    }
  }
}

// Returns a vertex of the wire, `along` its length from 0 to 1 and `around` it in radians.
// The coil winds out from its axis at one end and back at the other.
static ModelVertex on_spring(float along, float around) {
  float turns = along * SPRING_TURNS, coil = fminf(1, 3 * fminf(turns, SPRING_TURNS - turns));
  vec3s normal = on_sphere(2 * GLM_PIf * turns, around);
  vec3s position = glms_vec3_scale(on_sphere(2 * GLM_PIf * turns, 0), coil);
  position = glms_vec3_add(position, glms_vec3_scale(normal, SPRING_WIRE));
  return (ModelVertex){position, 2 * along - 1, normal, 0};
}

void add_spring_mesh(ModelVertex **vertices) {
  const int pieces = 15 * SPRING_TURNS, sides = 5;
  for (int i = 0; i < pieces; i++)
    for (int side = 0; side < sides; side++) {
      ModelVertex corners[4];
      for (int k = 0; k < 4; k++)
        corners[k] = on_spring((float)(i + (k == 1 || k == 2)) / pieces,
                               (side + (k >> 1)) * 2 * GLM_PIf / sides);
      add_quad(vertices, corners, 0, 0);
    }
}

void add_square_mesh(ModelVertex **vertices) {
  ModelVertex corners[4];
  for (int k = 0; k < 4; k++)
    corners[k] = (ModelVertex){{{k == 1 || k == 2 ? 1 : -1, 0, k < 2 ? 1 : -1}}, 0, {{0, 1, 0}}, 0};
  add_quad(vertices, corners, 0, 0);
}

// ---- Triangle meshes ----------------------------------------------------------------------------
// Corner c of a list belongs to triangle c / 3, and starts the edge that ends at next_corner(c).

typedef struct Edge {
  int low, high, corner;
} Edge;

static int next_corner(int corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

static int compare_edges(const void *left, const void *right) {
  const Edge *a = left, *b = right;
  if (a->low != b->low) return a->low - b->low;
  return a->high != b->high ? a->high - b->high : a->corner - b->corner;
}

static Edge *sorted_edges(tp_triangles triangles) {
  Edge *edges = NULL;
  for (int corner = 0; corner < 3 * triangles.triangle_count; corner++) {
    int from = triangles.indices[corner], to = triangles.indices[next_corner(corner)];
    arrput(edges, ((Edge){from < to ? from : to, from < to ? to : from, corner}));
  }
  if (edges) qsort(edges, arrlenu(edges), sizeof *edges, compare_edges);
  return edges;
}

// Corners that meet across smooth edges form a set, which shares one normal (union-find).
typedef struct Corner {
  int parent;
  vec3s area;     // of its triangle, as a vector along the normal
  vec3s area_sum; // the set's sum, kept at its root
} Corner;

static int root_of(Corner *corners, int corner) {
  while (corners[corner].parent != corner) {
    corners[corner].parent = corners[corners[corner].parent].parent;
    corner = corners[corner].parent;
  }
  return corner;
}

static void join_corners(Corner *corners, int a, int b) {
  a = root_of(corners, a);
  b = root_of(corners, b);
  if (a == b) return;
  corners[a].parent = b;
  corners[b].area_sum = glms_vec3_add(corners[b].area_sum, corners[a].area_sum);
}

// cglm's normalize returns zero for a vector as short as the area of a millimetre-sized triangle.
static vec3s unit(vec3s v) {
  float length = glms_vec3_norm(v);
  return length > 0 ? glms_vec3_divs(v, length) : (vec3s){{0, 1, 0}};
}

void add_triangle_mesh(ModelVertex **vertices, tp_triangles triangles, float crease_angle) {
  int count = 3 * triangles.triangle_count;
  Corner *corners = calloc(count, sizeof *corners);
  if (!corners) return;
  ModelVertex *added = arraddnptr(*vertices, count);
  for (int c = 0; c < count; c++) {
    vec3s a = triangles.vertices[triangles.indices[c]];
    vec3s b = triangles.vertices[triangles.indices[next_corner(c)]];
    vec3s third = triangles.vertices[triangles.indices[next_corner(next_corner(c))]];
    vec3s area = glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(third, a));
    corners[c] = (Corner){c, area, area};
    added[c] = (ModelVertex){.position = a, .flags = 7 * CREASE_OPPOSITE};
  }

  // After sorting, two triangles that share an edge are neighbours in the list. If they meet at
  // less than the crease angle, their corners are joined at both ends and the edge stops being a
  // crease.
  Edge *edges = sorted_edges(triangles);
  for (int i = 0; i + 1 < arrlen(edges); i++) {
    int pair[] = {edges[i].corner, edges[i + 1].corner};
    if (edges[i].low != edges[i + 1].low || edges[i].high != edges[i + 1].high) continue;
    if (triangles.indices[pair[0]] == triangles.indices[pair[1]]) continue;
    float bend = glms_vec3_dot(unit(corners[pair[0]].area), unit(corners[pair[1]].area));
    if (bend < cosf(crease_angle)) continue;
    for (int side = 0; side < 2; side++) {
      int corner = pair[side], first = corner - corner % 3;
      join_corners(corners, corner, next_corner(pair[!side]));
      int flags = (int)added[first].flags & ~(CREASE_OPPOSITE << (corner + 2) % 3);
      for (int k = 0; k < 3; k++) added[first + k].flags = flags;
    }
  }
  for (int c = 0; c < count; c++) added[c].normal = unit(corners[root_of(corners, c)].area_sum);
  arrfree(edges);
  free(corners);
}
