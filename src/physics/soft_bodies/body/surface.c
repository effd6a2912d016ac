// The surface of a soft body: its facets, which of them are neighbours, and their tree of boxes.
// The surface of a solid is made of the faces that belong to only one tetrahedron.
#include "physics/soft_bodies/body/soft_body.h"

#include "physics/base/vector_quad.h"

#include <string.h>

// A face of a tetrahedron, or an edge of a triangle.
typedef struct Side {
  int nodes[3]; // in ascending order; an edge repeats its first
  int partner;  // another side with the same nodes, or NONE
  int next;     // the previous side that has the same first node
} Side;

typedef ARRAY(Side) SideArray;

static Side make_side(int a, int b, int c) {
  int low = smaller_int(a, smaller_int(b, c)), high = larger_int(a, larger_int(b, c));
  return (Side){{low, a + b + c - low - high, high}, NONE, NONE};
}

static bool match_sides(SideArray *sides, int nodes) {
  int *latest = malloc((size_t)nodes * sizeof *latest);
  if (!latest) return false;
  for (int i = 0; i < nodes; i++) latest[i] = NONE;
  for (int i = 0; i < sides->count; i++) {
    Side *side = &sides->items[i];
    side->next = latest[side->nodes[0]];
    latest[side->nodes[0]] = i;
    for (int k = side->next; k != NONE && side->partner == NONE; k = sides->items[k].next) {
      Side *other = &sides->items[k];
      if (other->partner != NONE || memcmp(other->nodes, side->nodes, sizeof side->nodes) != 0)
        continue;
      other->partner = i;
      side->partner = k;
    }
  }
  free(latest);
  return true;
}

static bool add_facet(SoftBody *soft, int a, int b, int c, int corners) {
  for (int i = 0; i < corners && corners > 1; i++)
    if (!PUSH(soft->outline, i == 0 ? a : i == 1 ? b : c)) return false;
  return PUSH(soft->facets, (Facet){{a, b, c}, corners, {NONE, NONE, NONE}, {NONE, NONE, NONE}});
}

static bool add_outer_faces(SoftBody *soft, SideArray *sides) {
  static const int faces[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
  for (int i = 0; i < 4 * soft->elements.count; i++) {
    const int *nodes = soft->elements.items[i / 4].nodes, *face = faces[i % 4];
    Side side = make_side(nodes[face[0]], nodes[face[1]], nodes[face[2]]);
    if (!soft->elements.items[i / 4].torn && !PUSH(*sides, side)) return false;
  }
  if (!match_sides(sides, soft->rest.count)) return false;
  for (int i = 0, side = 0; i < 4 * soft->elements.count && side < sides->count; i++) {
    const int *nodes = soft->elements.items[i / 4].nodes, *face = faces[i % 4];
    if (soft->elements.items[i / 4].torn || sides->items[side++].partner != NONE) continue;
    if (!add_facet(soft, nodes[face[0]], nodes[face[1]], nodes[face[2]], 3)) return false;
  }
  return true;
}

static bool add_whole_elements(SoftBody *soft) {
  const Element *elements = soft->elements.items;
  int corners = corner_count(soft), count = soft->elements.count;
  for (int i = 0; i < count; i++) {
    const int *nodes = elements[i].nodes;
    if (elements[i].torn) continue;
    if (!add_facet(soft, nodes[0], nodes[1], nodes[corners - 1], corners)) return false;
    int *beyond = soft->facets.items[soft->facets.count - 1].beyond;
    if (corners == 2 && i > 0 && !elements[i - 1].torn) beyond[0] = i - 1;
    if (corners == 2 && i + 1 < count && !elements[i + 1].torn) beyond[1] = i + 2;
  }
  return true;
}

static bool link_triangles(SoftBody *soft, SideArray *sides) {
  Facet *facets = soft->facets.items;
  sides->count = 0;
  for (int i = 0; i < 3 * soft->facets.count; i++) {
    int a = facets[i / 3].nodes[i % 3], b = facets[i / 3].nodes[(i + 1) % 3];
    if (!PUSH(*sides, make_side(a, b, smaller_int(a, b)))) return false;
  }
  if (!match_sides(sides, soft->rest.count)) return false;
  for (int i = 0; i < sides->count; i++) {
    int partner = sides->items[i].partner;
    if (partner == NONE) continue;
    facets[i / 3].neighbors[i % 3] = partner / 3;
    facets[i / 3].beyond[i % 3] = facets[partner / 3].nodes[(partner + 2) % 3];
  }
  return true;
}

// A node that has lost all its elements still has mass, so it still collides.
static bool list_outer_nodes(SoftBody *soft) {
  enum { LOOSE, INNER, OUTER };
  char *kinds = calloc((size_t)soft->rest.count, 1);
  if (!kinds) return false;
  for (int i = 0; i < soft->elements.count; i++)
    for (int k = 0; k < corner_count(soft) && !soft->elements.items[i].torn; k++)
      kinds[soft->elements.items[i].nodes[k]] = INNER;
  for (int i = 0; i < soft->outline.count; i++) kinds[soft->outline.items[i]] = OUTER;
  bool listed = true;
  for (int i = 0; listed && i < soft->rest.count; i++)
    listed = kinds[i] == INNER ||
             (PUSH(soft->outer_nodes, i) && (kinds[i] == OUTER || add_facet(soft, i, i, i, 1)));
  free(kinds);
  return listed;
}

// ---- The tree

static inline PackedBox facet_box(const SoftBody *soft, int facet, const PackedBox *node_boxes) {
  const int *nodes = soft->facets.items[facet].nodes;
  if (node_boxes)
    return packed_union(node_boxes[nodes[0]],
                        packed_union(node_boxes[nodes[1]], node_boxes[nodes[2]]));
  const vec3s *points = soft->positions.items;
  Float4 a = float4_from_vec3(points[nodes[0]]), b = float4_from_vec3(points[nodes[1]]),
         c = float4_from_vec3(points[nodes[2]]);
  return (PackedBox){simd_min(a, simd_min(b, c)), simd_max(a, simd_max(b, c))};
}

static PackedBox refit_branch(SoftBody *soft, int index, const PackedBox *node_boxes) {
  TreeNode *branch = &soft->tree.nodes.items[index];
  PackedBox all = NO_BOX, boxes[TREE_WIDTH];
#pragma GCC unroll 4
  for (int slot = 0; slot < TREE_WIDTH; slot++) {
    int child = branch->children[slot];
    boxes[slot] = slot >= branch->count ? NO_BOX
                  : is_leaf(child)      ? facet_box(soft, ~child, node_boxes)
                                        : refit_branch(soft, child, node_boxes);
    all = packed_union(all, boxes[slot]);
  }
  // A node keeps each coordinate of its four boxes together.
  FourFields lower =
      simd_transpose((FourFields){boxes[0].lower, boxes[1].lower, boxes[2].lower, boxes[3].lower});
  FourFields upper =
      simd_transpose((FourFields){boxes[0].upper, boxes[1].upper, boxes[2].upper, boxes[3].upper});
  memcpy(branch->lower, &lower, sizeof branch->lower);
  memcpy(branch->upper, &upper, sizeof branch->upper);
  return all;
}

PackedBox refit_facets(SoftBody *soft, const PackedBox *node_boxes) {
  return refit_branch(soft, 0, node_boxes);
}

// Facets that are near each other at rest stay so, and the tree is never rebuilt as they move.
static bool build_facet_tree(SoftBody *soft) {
  tp_aabb *boxes = malloc((size_t)larger_int(soft->facets.count, 1) * sizeof *boxes);
  if (!boxes) return false;
  for (int i = 0; i < soft->facets.count; i++) {
    const int *nodes = soft->facets.items[i].nodes;
    vec3s a = soft->rest.items[nodes[0]], b = soft->rest.items[nodes[1]];
    vec3s c = soft->rest.items[nodes[2]];
    boxes[i] = aabb_union((tp_aabb){a, a}, aabb_union((tp_aabb){b, b}, (tp_aabb){c, c}));
    boxes[i] = aabb_grown(boxes[i], soft->cell / 2);
  }
  tree_free(&soft->tree);
  soft->tree = (Tree){0};
  bool built = tree_build(&soft->tree, boxes, soft->facets.count);
  free(boxes);
  return built;
}

bool find_soft_surface(SoftBody *soft) {
  SideArray sides = {0};
  soft->facets.count = soft->outline.count = soft->outer_nodes.count = 0;
  bool found =
      soft->def.type == TP_SOLID ? add_outer_faces(soft, &sides) : add_whole_elements(soft);
  found = found && (soft->def.type == TP_CABLE || link_triangles(soft, &sides));
  FREE_ARRAY(sides);

  soft->version = 0xcbf29ce484222325 + (uint64_t)corner_count(soft); // the FNV-1a hash
  for (int i = 0; i < soft->outline.count; i++)
    soft->version = (soft->version ^ (uint64_t)soft->outline.items[i]) * 0x100000001b3;
  return found && list_outer_nodes(soft) && build_facet_tree(soft);
}
