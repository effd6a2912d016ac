// Contacts between two soft bodies, or of one with itself: a node against a triangle, or an edge
// against an edge.
//
// A solid has an inside, so a node that is in it is pushed out through the nearest face. A sheet
// has two sides, and a node must stay on the side where it was.
//
// Bridson, Fedkiw and Anderson, "Robust Treatment of Collisions, Contact and Friction for Cloth
// Animation", 2002.
#include "physics/collision/convex/axis.h"
#include "physics/soft_bodies/step/island.h"

#define MAX_DEPTH                                                                                  \
  0.7f // cells: a node that is further behind a solid's face belongs to another face
// cells: a node this little beside a solid's face still rests on that face, so cubes stack.
#define FACE_OVERHANG 0.1f
// cells: parts of one body that are this close at rest are neighbours, and do not collide.
#define NEIGHBORHOOD 1.1f
#define OPPOSED_COSINE                                                                             \
  (-0.2f)                  // Two solids touch only where their normals are at least this opposed.
#define BENT_COSINE 0.9f   // An edge is bent if its triangles differ by over 25 degrees.
#define CROSSING_SINE 0.2f // The nodes of edges that are more nearly parallel keep them apart.
#define SIMPLE_COSINE 0.3f // see may_touch_itself()

// How much an edge stands out. Two edges collide only if theirs add up to two; otherwise the nodes
// of one meet the faces of the other first, or nearly so.
enum { NO_EDGE = -1, FLAT_EDGE, BENT_EDGE, FREE_EDGE };

typedef struct Edge {
  int facet, id, prominence;
  int ends[2];
  int beyond[2]; // the far corners of its triangles, or the next nodes of a cable
} Edge;

typedef struct MeshSearch {
  const SoftIsland *island;
  Member *member;
  const Member *other;
  float radii;        // m: the distance that their surfaces keep
  float neighborhood; // m^2; zero for two different bodies
  int node;
  Meeting nearest[2]; // on each side of the node
  float distances[2];
  Edge edge;
} MeshSearch;

static bool is_solid(const Member *member) { return member->soft->def.type == TP_SOLID; }

static bool are_neighbors(const MeshSearch *search, int node, const int *others, int count) {
  const vec3s *rest = search->member->soft->rest.items;
  for (int i = 0; i < count && search->neighborhood > 0; i++)
    if (length_squared(sub(rest[node], rest[others[i]])) < search->neighborhood) return true;
  return false;
}

// ---- Nodes against triangles

// Did the node touch this facet, or one next to it, from the side that `normal` points away from?
static bool has_crossed(const MeshSearch *search, const Facet *facet, vec3s normal) {
  const SoftBody *soft = search->member->soft, *other = search->other->soft;
  for (int i = search->member->sides.items[search->node]; i != NONE;
       i = soft->touches.items[i].next) {
    const Touch *touch = &soft->touches.items[i];
    if (touch->other != 2 * search->other->slot + 1 || touch->facet >= other->facets.count ||
        dot(touch->normal, normal) > -BENT_COSINE / 2)
      continue;
    for (int k = 0; k < 9; k++)
      if (other->facets.items[touch->facet].nodes[k / 3] == facet->nodes[k % 3]) return true;
  }
  return false;
}

static bool visit_triangle(void *context, int index) {
  MeshSearch *search = context;
  const Member *member = search->member, *other = search->other;
  const Facet *facet = &other->soft->facets.items[index];
  if (facet->corners < 3 || are_neighbors(search, search->node, facet->nodes, 3)) return true;
  vec3s point = member->points.items[search->node], face = other->facet_normals.items[index];
  vec3s outward = member->normals.items[search->node];
  if (is_solid(member) && is_solid(other) && dot(outward, face) > OPPOSED_COSINE * length(outward))
    return true;

  float above = dot(face, sub(point, other->points.items[facet->nodes[0]]));
  if (is_solid(other) && fabsf(above) >= search->distances[0]) return true;
  float weights[3], cell = other->soft->cell;
  vec3s offset = sub(point, nearest_on_facet(other->points.items, facet, point, weights));
  float distance = length(offset), height = dot(offset, face), separation = distance;
  vec3s normal = direction_or(offset, face);
  bool is_over = distance * distance - height * height < glm_pow2(FACE_OVERHANG * cell);
  if (is_solid(other)) {
    if (height < 0 && (!is_over || height < -MAX_DEPTH * cell)) return true;
    if (is_over) normal = face, separation = height;
  } else if (is_over && has_crossed(search, facet, normal)) {
    normal = height > 0 ? negate(face) : face;
    separation = -fabsf(height);
  }
  if (length_squared(normal) == 0) return true;

  int side = !is_solid(other) && search->nearest[0].count > 0 &&
             dot(normal, search->nearest[0].normal) < BENT_COSINE / 2;
  if (distance >= search->distances[side]) return true;
  const int *nodes = facet->nodes, first = other->first;
  search->distances[side] = distance;
  search->nearest[side] = (Meeting){
      4,
      {member->first + search->node, first + nodes[0], first + nodes[1], first + nodes[2]},
      {1, -weights[0], -weights[1], -weights[2]},
      normal,
      separation - search->radii,
      search->node,
      index,
      false};
  return true;
}

static void collide_nodes(MeshSearch *search, float margin) {
  Member *member = search->member;
  const IntArray *nodes = &member->soft->outer_nodes;
  Float4 grown = float4_from_vec3(glms_vec3_fill(margin));
  for (int i = 0; i < nodes->count; i++) {
    PackedBox box = member->boxes.items[nodes->items[i]];
    box = (PackedBox){box.lower - grown, box.upper + grown};
    if (!packed_overlap(box, search->other->bounds)) continue;
    search->node = nodes->items[i];
    search->nearest[0].count = search->nearest[1].count = 0;
    search->distances[0] = search->distances[1] = INFINITY;
    tree_query(&search->other->soft->tree, unpack_box(box), visit_triangle, search);
    for (int side = 0; side < 2; side++)
      if (search->nearest[side].count > 0)
        add_soft_contact(search->island, member, search->other, &search->nearest[side]);
  }
}

// ---- Edges against edges

// Of two triangles, the first owns their edge.
static int prominence_of(const Member *member, int index, int i) {
  const Facet *facet = &member->soft->facets.items[index];
  int across = facet->neighbors[i];
  if (facet->corners < 2 + (i > 0) || (across != NONE && across < index)) return NO_EDGE;
  if (across == NONE) return FREE_EDGE;
  const vec3s *normals = member->facet_normals.items;
  return dot(normals[index], normals[across]) < BENT_COSINE ? BENT_EDGE : FLAT_EDGE;
}

static Edge edge_at(const Member *member, int id) {
  const Facet *facet = &member->soft->facets.items[id / 3];
  int i = id % 3;
  return (Edge){
      id / 3,
      id,
      member->prominences.items[id],
      {facet->nodes[i], facet->nodes[(i + 1) % 3]},
      {facet->beyond[i], facet->corners == 2 ? facet->beyond[1] : facet->nodes[(i + 2) % 3]}};
}

// Is the point, at `along` from -1 to 1, where this body comes nearest to the other?
static bool is_nearest(const Member *member, const Edge *edge, float along, vec3s point,
                       vec3s away) {
  const vec3s *points = member->points.items;
  bool at_end = fabsf(along) == 1;
  if (member->soft->def.type == TP_CABLE)
    return !at_end || falls_away(points, edge->beyond[along > 0], point, away);
  return !at_end && falls_away(points, edge->beyond[0], point, away) &&
         falls_away(points, edge->beyond[1], point, away);
}

static void collide_edge_pair(const MeshSearch *search, const Edge *a, const Edge *b) {
  Member *member = search->member;
  const Member *other = search->other;
  vec3s a0 = member->points.items[a->ends[0]], b0 = other->points.items[b->ends[0]];
  vec3s u = scale(sub(member->points.items[a->ends[1]], a0), 0.5f);
  vec3s v = scale(sub(other->points.items[b->ends[1]], b0), 0.5f), across = cross(u, v);
  bool has_cable = member->soft->def.type == TP_CABLE || other->soft->def.type == TP_CABLE;
  if (!has_cable &&
      length_squared(across) <= glm_pow2(CROSSING_SINE) * length_squared(u) * length_squared(v))
    return;
  float s, t;
  nearest_on_segments(add(a0, u), u, add(b0, v), v, &s, &t);
  vec3s p = add_scaled(a0, u, s + 1), q = add_scaled(b0, v, t + 1), offset = sub(p, q);
  vec3s normal = direction_or(offset, direction_or(across, vec(0, 1, 0)));
  if (is_solid(member) ||
      is_solid(other)) { // The edges may have crossed, but a solid knows its side.
    const Member *solid = is_solid(other) ? other : member;
    const int *ends = is_solid(other) ? b->ends : a->ends;
    vec3s outward = add(solid->normals.items[ends[0]], solid->normals.items[ends[1]]);
    if ((dot(normal, outward) < 0) == is_solid(other)) normal = negate(normal);
    if (dot(normal, offset) < -MAX_DEPTH / 2 * solid->soft->cell) return;
  }
  if (!is_nearest(member, a, s, p, normal) || !is_nearest(other, b, t, q, negate(normal))) return;
  add_soft_contact(search->island, member, other,
                   &(Meeting){4,
                              {member->first + a->ends[0], member->first + a->ends[1],
                               other->first + b->ends[0], other->first + b->ends[1]},
                              {(1 - s) / 2, (1 + s) / 2, (t - 1) / 2, (-1 - t) / 2},
                              normal,
                              dot(normal, offset) - search->radii,
                              node_count(member->soft) + a->facet,
                              b->facet,
                              false});
}

// Each pair is found from the more prominent edge, or else from the earlier.
static bool visit_edges(void *context, int index) {
  const MeshSearch *search = context;
  const Edge *a = &search->edge;
  for (int i = 0; i < 3; i++) {
    if (a->prominence + search->other->prominences.items[3 * index + i] < 2) continue;
    Edge b = edge_at(search->other, 3 * index + i);
    int order = search->member->slot - search->other->slot;
    if (order == 0) order = a->id - b.id;
    if (b.prominence > a->prominence || (b.prominence == a->prominence && order >= 0)) continue;
    if (!are_neighbors(search, a->ends[0], b.ends, 2) &&
        !are_neighbors(search, a->ends[1], b.ends, 2))
      collide_edge_pair(search, a, &b);
  }
  return true;
}

static void collide_edges(MeshSearch *search, float margin) {
  const Member *member = search->member;
  Float4 grown = float4_from_vec3(glms_vec3_fill(margin));
  for (int i = 0; i < member->edges.count; i++) {
    int id = member->edges.items[i];
    const int *nodes = member->soft->facets.items[id / 3].nodes;
    PackedBox box =
        packed_union(member->boxes.items[nodes[id % 3]], member->boxes.items[nodes[(id + 1) % 3]]);
    box = (PackedBox){box.lower - grown, box.upper + grown};
    if (!packed_overlap(box, search->other->bounds)) continue;
    search->edge = edge_at(member, id);
    tree_query(&search->other->soft->tree, unpack_box(box), visit_edges, search);
  }
}

// ---- Pairs of bodies

// A sheet cannot touch itself while all of it faces one way, and neither can a closed surface while
// all of it faces away from its centre. A crushed solid must be free to pass back through itself.
static bool may_touch_itself(const Member *member) {
  const SoftBody *soft = member->soft;
  if (!soft->def.self_collision || soft->def.type == TP_CABLE) return soft->def.self_collision;
  vec3s center = vec3_of((member->bounds.lower + member->bounds.upper) / 2), mean = ZERO;
  for (int i = 0; i < member->normals.count && soft->def.type == TP_CLOTH; i++)
    mean = add(mean, member->normals.items[i]);
  bool is_simple = true;
  for (int i = 0; i < soft->facets.count && is_simple; i++) {
    vec3s out = soft->def.type == TP_CLOTH
                    ? mean
                    : sub(member->points.items[soft->facets.items[i].nodes[0]], center);
    is_simple = dot(member->facet_normals.items[i], out) > SIMPLE_COSINE * length(out);
  }
  for (int i = 0; i < soft->elements.count && is_solid(member) && !is_simple; i++)
    if (!soft->elements.items[i].torn && volume_ratio(soft, i) < CRUSHED_VOLUME / 4) return false;
  return !is_simple;
}

void prepare_mesh_contacts(const SoftIsland *island, Member *member) {
  SoftBody *soft = member->soft;
  member->touches_itself = may_touch_itself(member);
  if (!member->touches_itself && island->members.count == 1) return;
  member->edges.count = 0;
  for (int index = 0; index < soft->facets.count; index++)
    for (int i = 0; i < 3; i++) {
      int id = 3 * index + i, prominence = prominence_of(member, index, i);
      member->prominences.items[id] = (int8_t)prominence;
      if (prominence > FLAT_EDGE) member->edges.items[member->edges.count++] = id;
    }
  for (int i = 0; i < node_count(soft); i++) member->sides.items[i] = NONE;
  for (int i = 0; i < soft->touches.count; i++) {
    Touch *touch = &soft->touches.items[i];
    if (touch->feature >= node_count(soft)) continue;
    touch->next = member->sides.items[touch->feature];
    member->sides.items[touch->feature] = i;
  }
}

void find_mesh_contacts(const SoftIsland *island, Member *member) {
  const SoftBody *soft = member->soft;

  for (int i = 0; i < island->members.count; i++) {
    const Member *other = island->members.items[i];
    float radii = skin_radius(soft, SOFT_CLEARANCE) + skin_radius(other->soft, SOFT_CLEARANCE);
    float margin = radii + glm_min(member->reach, other->reach);
    if (!aabbs_overlap(aabb_grown(unpack_box(member->bounds), margin), unpack_box(other->bounds)) ||
        !(other == member
              ? member->touches_itself
              : groups_agree(&soft->def, other->soft->def.group, other->soft->def.mask)))
      continue;

    MeshSearch search = {.island = island, .member = member, .other = other, .radii = radii};
    if (other == member) search.neighborhood = glm_pow2(NEIGHBORHOOD * soft->cell + 1.5f * radii);
    if (other->soft->def.type != TP_CABLE) collide_nodes(&search, margin);
    collide_edges(&search, margin);
  }
}
