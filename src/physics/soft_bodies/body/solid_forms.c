// The tetrahedra of a solid. Each form begins as a lattice of cubic cells.
//
//   a box    Each cell is cut into five. Neighbouring cells are mirror images, so their faces
//   match. a ball   Each cell is cut into six around its outward diagonal, and the cube is made
//   round. a mesh   The tetrahedra of its box that lie inside it are kept. Their outer nodes then
//   move
//            towards its surface, for as long as no tetrahedron becomes too flat.
#include "physics/collision/convex/axis.h"
#include "physics/soft_bodies/body/soft_body.h"

#include <string.h>

// A flat tetrahedron needs short sub-steps, so each keeps this fraction of its volume.
#define MIN_FITTED_VOLUME 0.4f
enum { FITTING_ROUNDS = 6 };

static bool is_ball(const tp_soft_def *def) { return !def->mesh.geometry && def->radius > 0; }

static tp_aabb box_of_solid(const tp_soft_def *def) {
  if (def->mesh.geometry) return def->mesh.geometry->bounds;
  return aabb_around(ZERO, is_ball(def) ? glms_vec3_fill(def->radius) : scale(def->size, 0.5f));
}

void cells_in_solid(const tp_soft_def *def, int cells[3]) {
  tp_aabb box = box_of_solid(def);
  vec3s size = sub(box.upper, box.lower);
  for (int axis = 0; axis < 3; axis++) {
    cells[axis] = is_ball(def) ? def->cells[0] + def->cells[0] % 2 : def->cells[axis];
    if (!def->mesh.geometry) continue;
    cells[axis] =
        (int)glm_max(size.raw[axis] / glms_vec3_max(size) * (float)def->cells[0] + 0.5f, 1);
  }
}

static float signed_volume(const vec3s *points, const int nodes[4]) {
  vec3s a = points[nodes[0]];
  return dot(sub(points[nodes[1]], a), cross(sub(points[nodes[2]], a), sub(points[nodes[3]], a))) /
         6;
}

// ---- The lattice

static bool add_lattice_nodes(SoftBody *soft, const int cells[3]) {
  tp_aabb box = box_of_solid(&soft->def);
  vec3s size = sub(box.upper, box.lower), middle = scale(add(box.lower, box.upper), 0.5f);
  int nx = cells[0] + 1, ny = cells[1] + 1;
  for (int node = 0; node < nx * ny * (cells[2] + 1); node++) {
    int at[3] = {node % nx, node / nx % ny, node / nx / ny};
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
      point.raw[axis] = size.raw[axis] * ((float)at[axis] / (float)cells[axis] - 0.5f);
    if (is_ball(&soft->def))
      point = scale(direction_or(point, ZERO), glms_vec3_max(absolute(point)));
    if (!PUSH(soft->rest, add(middle, point))) return false;
  }
  return true;
}

// Bits 0, 1 and 2 of a cell's corner are its x, y and z.
static bool add_cell(SoftBody *soft, const int cells[3], const int at[3]) {
  static const int five[][4] = {
      {1, 0, 3, 5}, {2, 0, 3, 6}, {4, 0, 5, 6}, {7, 3, 5, 6}, {0, 3, 5, 6}};
  static const int six[][4] = {{0, 1, 3, 7}, {0, 1, 5, 7}, {0, 2, 3, 7},
                               {0, 2, 6, 7}, {0, 4, 5, 7}, {0, 4, 6, 7}};
  bool round = is_ball(&soft->def);
  for (int i = 0; i < (round ? 6 : 5); i++) {
    Element element = {0};
    for (int k = 0; k < 4; k++)
      for (int axis = 2; axis >= 0; axis--) {
        bool mirrored = round ? 2 * at[axis] < cells[axis] : at[axis] % 2;
        int side = ((round ? six[i][k] : five[i][k]) >> axis & 1) ^ mirrored;
        element.nodes[k] = element.nodes[k] * (cells[axis] + 1) + at[axis] + side;
      }
    element.size = signed_volume(soft->rest.items, element.nodes);
    const int *n = element.nodes;
    if (element.size < 0) element = (Element){{n[0], n[1], n[3], n[2]}, .size = -element.size};
    if (!PUSH(soft->elements, element)) return false;
  }
  return true;
}

// ---- Fitting it to a mesh

typedef struct MeshProbe {
  const Mesh *mesh;
  vec3s point;
  int crossings; // of the ray from the point along +x
  vec3s gap;     // to the point from the nearest triangle so far
} MeshProbe;

// Is the ray on the left of the edge, as seen along x? An edge gives opposite answers to the two
// triangles that share it, even if the ray meets it exactly, so no crossing is counted twice.
static bool passes_left(const MeshProbe *probe, int from, int to) {
  const vec3s *vertices = probe->mesh->vertices;
  vec3s a = sub(vertices[from], probe->point), b = sub(vertices[to], probe->point);
  double turn = (double)a.y * b.z - (double)a.z * b.y;
  return turn != 0 ? turn > 0 : a.z != b.z ? a.z > b.z : b.y > a.y;
}

static bool count_crossing(void *context, int triangle) {
  MeshProbe *probe = context;
  const int *corners = &probe->mesh->indices[3 * (size_t)triangle];
  int lefts = 0;
  for (int i = 0; i < 3; i++) lefts += passes_left(probe, corners[i], corners[(i + 1) % 3]);
  vec3s normal = probe->mesh->triangles[triangle].normal;
  float depth = dot(normal, sub(mesh_corner(probe->mesh, triangle, 0), probe->point));
  probe->crossings += lefts % 3 == 0 && depth * normal.x > 0;
  return true;
}

static bool is_inside_mesh(const Geometry *geometry, vec3s point) {
  MeshProbe probe = {.mesh = &geometry->mesh, .point = point};
  tp_aabb ray = {point, vec(geometry->bounds.upper.x, point.y, point.z)};
  tree_query(&geometry->tree, ray, count_crossing, &probe);
  return probe.crossings % 2;
}

static bool keep_if_nearer(void *context, int triangle) {
  MeshProbe *probe = context;
  vec3s corners[3], normal = probe->mesh->triangles[triangle].normal, gap;
  for (int i = 0; i < 3; i++) corners[i] = mesh_corner(probe->mesh, triangle, i);
  if (!is_beside_triangle(corners, normal, probe->point, &gap))
    gap = scale(normal, dot(normal, sub(probe->point, corners[0])));
  if (length_squared(gap) < length_squared(probe->gap)) probe->gap = gap;
  return true;
}

// Keeps the elements whose centres are inside, and the nodes that those use.
static bool keep_inside(SoftBody *soft, const Geometry *geometry) {
  int *numbers = calloc((size_t)soft->rest.count, sizeof *numbers), kept = 0, nodes = 0;
  if (!numbers) return false;
  for (int i = 0; i < soft->elements.count; i++) {
    Element element = soft->elements.items[i];
    vec3s center = ZERO;
    for (int k = 0; k < 4; k++)
      center = add_scaled(center, soft->rest.items[element.nodes[k]], 0.25f);
    if (!is_inside_mesh(geometry, center)) continue;
    for (int k = 0; k < 4; k++) numbers[element.nodes[k]] = 1;
    soft->elements.items[kept++] = element;
  }
  for (int i = 0; i < soft->rest.count; i++) {
    if (numbers[i]) soft->rest.items[nodes++] = soft->rest.items[i];
    numbers[i] = nodes - 1;
  }
  for (int i = 0; i < 4 * kept; i++) {
    int *node = &soft->elements.items[i / 4].nodes[i % 4];
    *node = numbers[*node];
  }
  soft->elements.count = kept;
  soft->rest.count = nodes;
  free(numbers);
  return true;
}

// Moves the outer nodes a fraction of the way to the surface, and then undoes the moves that
// flattened a tetrahedron. `loaded` holds the nodes as they were.
static void move_towards_mesh(SoftBody *soft, const Geometry *geometry, float cell,
                              float fraction) {
  vec3s *rest = soft->rest.items, *before = soft->loaded.items;
  memcpy(before, rest, ARRAY_BYTES(soft->rest));
  for (int i = 0; i < soft->outer_nodes.count; i++) {
    vec3s *point = &rest[soft->outer_nodes.items[i]];
    MeshProbe probe = {.mesh = &geometry->mesh, .point = *point, .gap = vec(2 * cell, 0, 0)};
    tree_query(&geometry->tree, aabb_around(*point, glms_vec3_fill(cell)), keep_if_nearer, &probe);
    if (length(probe.gap) <= cell) *point = add_scaled(*point, probe.gap, -fraction);
  }
  for (bool undone = true; undone;) {
    undone = false;
    for (int i = 0; i < soft->elements.count; i++) {
      const Element *element = &soft->elements.items[i];
      if (signed_volume(rest, element->nodes) >= MIN_FITTED_VOLUME * element->size) continue;
      for (int k = 0; k < 4; k++) {
        undone |= !glms_vec3_eqv(rest[element->nodes[k]], before[element->nodes[k]]);
        rest[element->nodes[k]] = before[element->nodes[k]];
      }
    }
  }
}

static tp_status fit_to_mesh(SoftBody *soft, float *volume) {
  tp_triangles outside = tp_shape_triangles(&soft->def.mesh);
  tp_shape mesh = soft->def.mesh;
  tp_status status = TP_OK;
  if (mesh.type == TP_HULL)
    status = tp_mesh(outside.vertices, outside.vertex_count, outside.indices,
                     outside.triangle_count, &mesh);
  if (status) return status;
  *volume = fabsf((float)volume_inside(outside.vertices, outside.indices, outside.triangle_count));
  tp_aabb box = mesh.geometry->bounds;
  float cell = glms_vec3_max(sub(box.upper, box.lower)) / (float)soft->def.cells[0];

  if (!keep_inside(soft, mesh.geometry)) status = TP_OUT_OF_MEMORY;
  if (!status && soft->elements.count == 0) status = TP_BAD_SOFT_FORM;
  if (!status && (!COPY_ARRAY(soft->loaded, soft->rest) || !find_soft_surface(soft)))
    status = TP_OUT_OF_MEMORY;
  for (int left = FITTING_ROUNDS; !status && left > 0; left--)
    move_towards_mesh(soft, mesh.geometry, cell, 1 / (float)left);
  if (soft->def.mesh.type == TP_HULL) tp_release_shape(&mesh);
  return status;
}

// ---- Mass

// In a box, a corner tetrahedron gives most of its volume to the corner, which has no other in that
// cell. Every node then gets an eighth of each of its cells.
static void share_volume(SoftBody *soft, float volume) {
  bool is_box = !soft->def.mesh.geometry && !is_ball(&soft->def);
  double total = 0;
  memset(soft->shares.items, 0, ARRAY_BYTES(soft->shares));
  for (int i = 0; i < soft->elements.count; i++) {
    Element *element = &soft->elements.items[i];
    element->size = signed_volume(soft->rest.items, element->nodes);
    total += element->size;
    for (int k = 0; k < 4; k++) {
      float fraction = !is_box || i % 5 == 4 ? 0.25f : k == 0 ? 0.75f : 0.25f / 3;
      soft->shares.items[element->nodes[k]] += fraction * element->size;
    }
  }
  // Flat faces cut a little off a curved form, whose mass should be right all the same.
  for (int i = 0; i < soft->shares.count; i++) soft->shares.items[i] *= (float)(volume / total);
}

tp_status make_solid_form(SoftBody *soft) {
  const tp_soft_def *def = &soft->def;
  int cells[3];
  cells_in_solid(def, cells);
  if (!add_lattice_nodes(soft, cells)) return TP_OUT_OF_MEMORY;
  for (int i = 0; i < cells[0] * cells[1] * cells[2]; i++)
    if (!add_cell(soft, cells,
                  (int[]){i % cells[0], i / cells[0] % cells[1], i / cells[0] / cells[1]}))
      return TP_OUT_OF_MEMORY;

  float volume = is_ball(def) ? 4 * GLM_PIf / 3 * def->radius * def->radius * def->radius
                              : def->size.x * def->size.y * def->size.z;
  tp_status status = def->mesh.geometry ? fit_to_mesh(soft, &volume) : TP_OK;
  if (status) return status;
  if (!RESIZE(soft->shares, soft->rest.count) || !COPY_ARRAY(soft->loaded, soft->rest))
    return TP_OUT_OF_MEMORY;
  share_volume(soft, volume);
  return TP_OK;
}
