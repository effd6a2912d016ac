// Whether two shapes overlap at all, which is so if any two of their convex pieces do.
#include "physics/narrowphase/axis.h"
#include "physics/narrowphase/narrowphase.h"
#include "physics/narrowphase/pieces.h"

// In the frame of the shape that is searched.
typedef struct Search {
  const tp_shape *shape;
  Convex probe;
} Search;

static bool piece_is_apart(void *context, int index) {
  const Search *search = context;
  Convex piece;
  make_piece(&piece, search->shape, index);
  float touching = OVERLAP_SLACK * glm_min(piece.inner, glm_min(piece.outer, search->probe.inner));
  return best_axis(&piece, &search->probe, touching).separation > touching;
}

// Two half spaces meet somewhere, unless they face each other across a gap.
static bool planes_overlap(tp_pose b_in_a) {
  vec3s normal = rotate(b_in_a.rotation, vec(0, 1, 0));
  return length(add(normal, vec(0, 1, 0))) > PARALLEL_AXES_SINE || b_in_a.position.y <= 0;
}

// A plane has no bounds to search with, and of two trees it pays to search the larger.
static bool is_better_searched(const tp_shape *shape, const tp_shape *other) {
  if (shape->type == TP_PLANE || other->type == TP_PLANE) return shape->type == TP_PLANE;
  return piece_count(shape) >= piece_count(other);
}

bool shapes_overlap(Collider a, Collider b) {
  if (!is_better_searched(a.shape, b.shape)) {
    Collider first = a;
    a = b, b = first;
  }
  tp_pose b_in_a = pose_to_local(a.pose, b.pose);
  if (b.shape->type == TP_PLANE) return planes_overlap(b_in_a);
  Search search = {.shape = a.shape};
  for (int i = 0; i < piece_count(b.shape); i++) {
    Convex piece;
    make_piece(&piece, b.shape, i);
    move_convex(&search.probe, &piece, &b_in_a);
    bool apart = has_pieces(a.shape)
                     ? tree_query(&a.shape->geometry->tree, convex_bounds(&search.probe),
                                  piece_is_apart, &search)
                     : piece_is_apart(&search, 0);
    if (!apart) return true;
  }
  return false;
}
