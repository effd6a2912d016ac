// The mid-phase: the pieces of one shape that are near another are looked up in its tree.
#include "physics/collision/concave/pieces.h"

tp_aabb convex_bounds(const Convex *convex) {
  tp_aabb box = {convex->origin, convex->origin};
  for (int i = 0; i < 3; i++) {
    vec3s axis = vec(i == 0, i == 1, i == 2);
    box.lower.raw[i] -= support_distance(convex, negate(axis));
    box.upper.raw[i] += support_distance(convex, axis);
  }
  return box;
}

bool visit_near_parts(const tp_shape *compound, const tp_shape *other, tp_pose pose, float margin,
                      ItemVisitor *visit, void *context) {
  const Tree *tree = &compound->geometry->tree;
  if (!has_pieces(other))
    return tree_query(tree, aabb_grown(tp_shape_bounds(other, pose), margin), visit, context);
  margin += CONTACT_ROUNDING * (length(pose.position) + compound->geometry->max_extent);
  return tree_query_tree(tree, pose_to_local(pose, IDENTITY_POSE), &other->geometry->tree, margin,
                         visit, context);
}

typedef struct Search {
  Collider searched;
  bool swapped; // the searched shape is b
  Convex probe; // in its frame
  PiecesVisitor *visit;
  void *context;
} Search;

static bool visit_piece(void *context, int index) {
  const Search *search = context;
  Convex piece;
  make_piece(&piece, search->searched.shape, index);
  const Convex *a = search->swapped ? &search->probe : &piece;
  const Convex *b = search->swapped ? &piece : &search->probe;
  return search->visit(search->context, a, b, &search->searched.pose);
}

// A plane has no bounds to search with, and of two trees it pays to search the larger.
static bool is_better_searched(const tp_shape *shape, const tp_shape *other) {
  if (shape->type == TP_PLANE || other->type == TP_PLANE) return shape->type == TP_PLANE;
  return piece_count(shape) > piece_count(other);
}

bool visit_near_pieces(Collider a, Collider b, float margin, PiecesVisitor *visit, void *context) {
  bool swapped = is_better_searched(b.shape, a.shape);
  Search search = {
      .searched = swapped ? b : a, .swapped = swapped, .visit = visit, .context = context};
  const tp_shape *searched = search.searched.shape, *other = swapped ? a.shape : b.shape;
  tp_pose pose = pose_to_local(search.searched.pose, swapped ? a.pose : b.pose);
  for (int i = 0; i < piece_count(other) && other->type != TP_PLANE; i++) {
    Convex piece;
    make_piece(&piece, other, i);
    move_convex(&search.probe, &piece, &pose);
    bool going = has_pieces(searched) ? tree_query(&searched->geometry->tree,
                                                   aabb_grown(convex_bounds(&search.probe), margin),
                                                   visit_piece, &search)
                                      : visit_piece(&search, 0);
    if (!going) return false;
  }
  return true;
}
