// Contacts between a soft body and rigid ones, one convex piece at a time.
//
// Each node is a small sphere. Those are enough on a flat face, but a corner or a small ball can
// pass between them. So a facet gets contacts of its own wherever it is nearer to the piece than
// its corners would suggest. The distance to a convex shape is a convex function, which lies above
// each of its tangent planes, and so the corners alone show that most facets need no test.
#include "physics/collision/concave/pieces.h"
#include "physics/collision/pairs/pairs.h"
#include "physics/shapes/kind.h"
#include "physics/soft_bodies/step/island.h"

// A node may graze an edge by this many times the tolerance. A body that lies on the facets has
// sunk by about one, and the nodes must be able to slide in under it.
#define MAX_GRAZE 4
#define SAME_DIRECTION 0.999f // a cosine
#define ON_EDGE 0.01f // A point is on an edge if the opposite corner's weight is below this.
// cells: a node that is further than this behind a mesh's triangle has not come through it.
#define MAX_MESH_DEPTH 0.1f

typedef struct PieceSearch {
  const SoftIsland *island;
  Member *member;
  int proxy;
  const tp_shape *shape;
  tp_pose pose;
  int index;                    // of the piece in the shape
  Convex piece;                 // in the world
  const MeshTriangle *triangle; // if it is one of a mesh's
  Convex node;                  // a sphere of the soft body's radius
  float tolerance;              // m
} PieceSearch;

static Axis axis_at(PieceSearch *search, vec3s point) {
  search->node.origin = point;
  return best_axis(&search->piece, &search->node, INFINITY);
}

// How far a node will move, relative to the rigid body, before the next search.
static vec3s travel_of(const PieceSearch *search, int node) {
  const SoftIsland *island = search->island;
  const Proxy *proxy = &island->proxies.items[search->proxy];
  vec3s surface =
      proxy_velocity(proxy, sub(search->member->points.items[node], proxy_center(proxy)));
  vec3s velocity = add(vec3_of(search->member->nodes.velocity[node]), island->frame_velocity);
  return scale(sub(velocity, surface), island->span);
}

// ---- Nodes

static vec3s mesh_normal(const PieceSearch *search) {
  return direction_out(&search->piece, search->triangle->normal);
}

static bool is_smooth(const MeshTriangle *triangle) {
  return !triangle->sharp_edges && !triangle->sharp_corners;
}

// A mesh has one side. Returns false for a point that is behind it, unless it has just come
// through.
static bool face_forwards(const PieceSearch *search, const SoftBody *soft, Axis *axis) {
  if (!search->triangle) return true;
  float facing = dot(axis->normal, mesh_normal(search));
  if (facing > -SAME_DIRECTION || axis->separation > MAX_MESH_DEPTH * soft->cell)
    return facing >= 0;
  axis->normal = mesh_normal(search);
  axis->separation = -axis->separation - 2 * search->node.radius;
  return true;
}

static void collide_node(PieceSearch *search, int node, Axis axis) {
  Member *member = search->member;
  if (!face_forwards(search, member->soft, &axis)) return;
  bool is_flat = search->piece.core == CORE_PLANE;
  if (search->triangle) {
    is_flat = dot(axis.normal, mesh_normal(search)) > SAME_DIRECTION;
    // Beside a smooth triangle it has the next one's contact, unless it may land on this one.
    if (!is_flat && is_smooth(search->triangle) &&
        axis.separation > length(travel_of(search, node)))
      return;
  }
  add_rigid_contact(search->island, member, search->proxy,
                    &(Meeting){1,
                               {member->first + node},
                               {1},
                               axis.normal,
                               axis.separation,
                               node,
                               search->index,
                               !is_flat});
}

// Each node is tested once for a piece, however many facets it has.
static const NodeProbe *probe_node(PieceSearch *search, int node) {
  Member *member = search->member;
  NodeProbe *probe = &member->probes.items[node];
  if (probe->piece == member->piece) return probe;
  Axis axis = axis_at(search, member->points.items[node]);
  *probe =
      (NodeProbe){member->piece, axis.separation, axis.normal, length(travel_of(search, node))};
  if (axis.separation <= member->reach + probe->travel || search->triangle)
    collide_node(search, node, axis);
  return probe;
}

// ---- Facets

// It needs none if a corner's tangent plane keeps it beyond the margin, or fits all its corners.
static bool needs_test(const PieceSearch *search, const Facet *facet,
                       const NodeProbe *const probes[3], float margin) {
  const vec3s *points = search->member->points.items;
  for (int i = 0; i < 3; i++) {
    float lowest = INFINITY, error = 0;
    for (int j = 0; j < 3; j++) {
      float tangent = probes[i]->separation +
                      dot(probes[i]->normal, sub(points[facet->nodes[j]], points[facet->nodes[i]]));
      lowest = glm_min(lowest, tangent);
      error = glm_max(error, probes[j]->separation - tangent);
    }
    if (error < search->tolerance || lowest >= margin) return false;
  }
  return true;
}

// A segment is a capsule. A triangle has no radius of its own.
static Convex convex_of_facet(const PieceSearch *search, const Facet *facet) {
  const vec3s *points = search->member->points.items;
  vec3s a = points[facet->nodes[0]], u = sub(points[facet->nodes[1]], a);
  vec3s v = sub(points[facet->nodes[2]], a);
  float size = glm_max(glm_max(length(u), length(v)), search->tolerance);
  Convex convex = {.kind = &mesh_kind,
                   .core = CORE_TRIANGLE,
                   .axes = diagonal_matrix(vec(1, 1, 1)),
                   .origin = a,
                   .min_extent = size,
                   .max_extent = size,
                   .corners = {ZERO, u, v}};
  if (facet->corners == 3) return convex;
  tp_shape capsule = tp_capsule(search->node.radius, size);
  versors rotation = rotation_between(vec(0, 1, 0), direction_or(u, vec(0, 1, 0)));
  make_convex(&convex, &capsule, &(tp_pose){add_scaled(a, u, 0.5f), rotation});
  return convex;
}

// A ball is nearest to the point that is nearest to its centre.
static bool facet_manifold(const PieceSearch *search, const Facet *facet, float margin,
                           tp_manifold *manifold) {
  const Convex *piece = &search->piece;
  if (piece->core == CORE_POINT && facet->corners == 3) {
    float weights[3];
    vec3s point = nearest_on_facet(search->member->points.items, facet, piece->origin, weights);
    vec3s offset = sub(point, piece->origin), normal = direction_or(offset, vec(0, 1, 0));
    float separation = length(offset) - piece->radius;
    return point_manifold((Axis){normal, separation, add_scaled(point, normal, -separation / 2)},
                          margin, manifold);
  }
  Convex convex = convex_of_facet(search, facet);
  tp_narrowphase method = facet->corners == 3 ? TP_GJK : TP_BEST_FIT; // No formula has a triangle.
  return convex_manifold(piece, &convex, margin, method, &(PairCache){0}, manifold);
}

// A point on an edge belongs to the next triangle if that one comes still nearer. That does not
// hold for a corner that lies in the crease between them, which faces both or has entered both.
static bool is_ghost(const vec3s *points, const Facet *facet, const Meeting *meeting, vec3s point) {
  vec3s face = direction_or(facet_normal(points, facet), ZERO);
  if (meeting->gap < 0 || fabsf(dot(face, meeting->normal)) > SAME_DIRECTION) return false;
  for (int i = 0; i < 3 && facet->corners == 3; i++)
    if (meeting->weights[(i + 2) % 3] < ON_EDGE &&
        !falls_away(points, facet->beyond[i], point, meeting->normal))
      return true;
  return false;
}

// Both triangles find a point on their common edge. It is given to the first, and so is kept once.
static int owner_of(const Facet *facet, int index, const float weights[3]) {
  for (int i = 0; i < 3; i++)
    if (weights[(i + 2) % 3] < ON_EDGE && facet->neighbors[i] != NONE)
      index = smaller_int(index, facet->neighbors[i]);
  return index;
}

// A facet may come nearer than a node by the tolerance. Its contact then appears just where those
// of its corners stop being enough, with no jump that would make a resting cloth tremble.
static void collide_facet(PieceSearch *search, int index, const NodeProbe *const probes[3],
                          float margin) {
  Member *member = search->member;
  const Facet *facet = &member->soft->facets.items[index];
  const vec3s *points = member->points.items;
  float radius = facet->corners == 3 ? search->node.radius : 0;
  tp_manifold manifold;
  if (!facet_manifold(search, facet, margin + radius, &manifold)) return;
  vec3s n = manifold.normal;
  if (search->triangle && dot(n, mesh_normal(search)) < 0) return;
  if (member->soft->def.type == TP_SOLID && dot(n, member->facet_normals.items[index]) > 0) return;

  for (int i = 0; i < manifold.point_count; i++) {
    tp_manifold_point found = manifold.points[i];
    Meeting meeting = {.count = 3,
                       .normal = n,
                       .gap = found.separation - radius + search->tolerance,
                       .facet = search->index};
    vec3s point = nearest_on_facet(
        points, facet, add_scaled(found.position, n, found.separation / 2), meeting.weights);
    if (facet->corners == 2) { // Its last node is listed twice.
      meeting.weights[1] += meeting.weights[2];
      meeting.weights[2] = 0;
    }
    meeting.feature = node_count(member->soft) + owner_of(facet, index, meeting.weights);
    float suggested = 0;
    for (int k = 0; k < 3; k++) {
      meeting.nodes[k] = member->first + facet->nodes[k];
      suggested += meeting.weights[k] * probes[k]->separation;
    }
    if (meeting.gap < suggested && !is_ghost(points, facet, &meeting, point))
      add_rigid_contact(search->island, member, search->proxy, &meeting);
  }
}

static bool visit_facet(void *context, int index) {
  PieceSearch *search = context;
  const Facet *facet = &search->member->soft->facets.items[index];
  const NodeProbe *probes[3];
  for (int i = 0; i < 3; i++) probes[i] = probe_node(search, facet->nodes[i]);
  if (facet->corners == 1 || (search->triangle && is_smooth(search->triangle))) return true;
  float margin = search->member->reach +
                 glm_max(probes[0]->travel, glm_max(probes[1]->travel, probes[2]->travel));
  if (needs_test(search, facet, probes, margin)) collide_facet(search, index, probes, margin);
  return true;
}

// ---- Pieces

// Grows a box by the motion of the rigid body in the island's frame, forwards or backwards in time.
static tp_aabb swept_box(const PieceSearch *search, tp_aabb box, float direction) {
  const SoftIsland *island = search->island;
  const Proxy *proxy = &island->proxies.items[search->proxy];
  vec3s travel = scale(sub(proxy->now.velocity, island->frame_velocity), direction * island->span);
  float turn = glm_min(length(proxy->now.angular_velocity) * island->span, 2);
  float arc = turn > 0 ? turn * body_of_proxy(island, proxy)->sweep_radius : 0;
  box = aabb_union(box, (tp_aabb){add(box.lower, travel), add(box.upper, travel)});
  return aabb_grown(box, search->node.radius + search->member->reach + arc);
}

static PieceSearch begin_search(const SoftIsland *island, const SoftBody *soft, int index) {
  const Proxy *proxy = &island->proxies.items[index];
  const Body *body = body_of_proxy(island, proxy);
  versors rotation = quat_normalize(compose(proxy->now.rotation, body->pose.rotation));
  PieceSearch search = {
      .island = island,
      .proxy = index,
      .shape = &body->def.shape,
      .pose = {sub(proxy_center(proxy), rotate(rotation, body->local_center)), rotation},
      .tolerance = tolerance_of(soft)};
  tp_shape sphere = tp_sphere(skin_radius(soft, RIGID_CLEARANCE));
  make_convex(&search.node, &sphere, &IDENTITY_POSE);
  return search;
}

static void choose_piece(PieceSearch *search, int index) {
  Convex local;
  make_piece(&local, search->shape, index);
  move_convex(&search->piece, &local, &search->pose);
  search->index = index;
  if (search->shape->type == TP_MESH)
    search->triangle = &search->shape->geometry->mesh.triangles[index];
}

// A box acts as a plane if the whole soft body stays over one of its faces, as over a floor.
static void reduce_box_to_face(PieceSearch *search) {
  Convex *box = &search->piece;
  tp_aabb swept = swept_box(search, unpack_box(search->member->bounds), -1);
  vec3s center = point_in(box, scale(add(swept.lower, swept.upper), 0.5f));
  vec3s half = scale(sub(swept.upper, swept.lower), 0.5f);
  int face = NONE;
  for (int k = 0; k < 3; k++) {
    float extent = dot(absolute(box->axes.col[k]), half), offset = fabsf(center.raw[k]);
    if (offset + extent < box->half.raw[k]) continue;
    if (face != NONE || offset - extent < 0) return;
    face = k;
  }
  if (face == NONE || fabsf(center.raw[face]) < box->half.raw[face]) return;
  vec3s normal = scale(box->axes.col[face], copysignf(1, center.raw[face]));
  tp_pose pose = {add_scaled(box->origin, normal, box->half.raw[face] + box->radius),
                  rotation_between(vec(0, 1, 0), normal)};
  tp_shape plane = tp_plane();
  make_convex(box, &plane, &pose);
  box->axes.col[1] = normal; // without the rotation's rounding error
}

static void collide_with_plane(PieceSearch *search) {
  const Member *member = search->member;
  const Convex *plane = &search->piece;
  float most = member->reach + 2 * search->island->travel; // The node and the plane may both move.
  for (int i = 0; i < member->soft->outer_nodes.count; i++) {
    int node = member->soft->outer_nodes.items[i];
    Axis axis = {.normal = plane->axes.col[1]};
    axis.separation =
        dot(axis.normal, sub(member->points.items[node], plane->origin)) - search->node.radius;
    if (axis.separation <= most) collide_node(search, node, axis);
  }
}

static bool visit_piece(void *context, int index) {
  PieceSearch *search = context;
  const SoftBody *soft = search->member->soft;
  choose_piece(search, index);
  search->member->piece++;
  if (search->piece.core == CORE_BOX) reduce_box_to_face(search);
  if (search->piece.core != CORE_PLANE)
    return tree_query(&soft->tree, swept_box(search, convex_bounds(&search->piece), 1), visit_facet,
                      search);
  collide_with_plane(search);
  return true;
}

void find_rigid_contacts(const SoftIsland *island, Member *member) {
  const SoftBody *soft = member->soft;
  member->piece = 0;
  memset(member->probes.items, 0, ARRAY_BYTES(member->probes));
  for (int i = 0; i < member->proxies.count; i++) {
    const Proxy *proxy = &island->proxies.items[member->proxies.items[i]];
    const Body *body = body_of_proxy(island, proxy);
    if (!touches_body(soft, body)) continue; // It is only pinned to it.
    PieceSearch search = begin_search(island, soft, member->proxies.items[i]);
    search.member = member;
    if (has_pieces(search.shape)) {
      tp_aabb box = swept_box(&search, unpack_box(member->bounds), -1);
      tree_query(&search.shape->geometry->tree,
                 aabb_to_world(pose_to_local(search.pose, IDENTITY_POSE), box), visit_piece,
                 &search);
    } else {
      visit_piece(&search, 0);
    }
  }
}

// A node that reaches the tangent plane at an edge may yet pass that edge by, as a tablecloth
// passes under a dish. So this measures the real distance at the place where the sub-step would
// take it.
bool confirm_contact(const SoftIsland *island, const Member *member, SoftContact *contact) {
  const Proxy *proxy = &island->proxies.items[contact->obstacle];
  PieceSearch search = begin_search(island, member->soft, contact->obstacle);
  choose_piece(&search, contact->piece);
  int node = contact->nodes[0];
  vec3s point = add_scaled(vec3_of(island->nodes.start[node] + island->nodes.displacement[node]),
                           island->frame_velocity, island->time);
  vec3s velocity = add(vec3_of(island->nodes.velocity[node]), island->frame_velocity);
  vec3s travel =
      scale(sub(velocity, proxy_velocity(proxy, sub(point, proxy_center(proxy)))), island->h);
  Axis now = axis_at(&search, point), next = axis_at(&search, add(point, travel));
  bool is_straight = dot(next.normal, vec3_of(contact->normal)) > SAME_DIRECTION;
  // A node that goes right through a thin piece in one sub-step finds the opposite normal.
  bool hits = is_straight || next.separation < -MAX_GRAZE * search.tolerance ||
              dot(next.normal, now.normal) < -GLM_SQRT1_2f;

  if (!is_straight) {
    Axis axis = hits ? now : next;
    if (!hits) axis.separation = glm_max(next.separation - dot(next.normal, travel), 0);
    if (hits && !face_forwards(&search, member->soft, &axis))
      hits = false, axis.separation = member->reach;
    contact->normal = float4_from_vec3(axis.normal);
    aim_at_proxy(island, member, search.proxy,
                 add_scaled(point, axis.normal, -axis.separation - search.node.radius), contact);
    contact->gap += axis.separation - contact_gap(island, contact);
  }
  if (hits) contact->obstacle = NONE;
  return hits;
}
