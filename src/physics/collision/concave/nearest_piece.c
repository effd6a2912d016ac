// Finding the piece of a mesh or a compound at a point of its surface.
//
// A manifold may be merged from many pieces, and the step does not record which. So the few callers
// that need to know look the piece up afterwards. The search starts with a small box around the
// point, and enlarges it until it holds the nearest piece.
#include "physics/collision/concave/pieces.h"
#include "physics/collision/convex/axis.h"

// m: pieces whose distances differ by less than this are told apart by the way that they face.
#define TIE_DISTANCE 1e-4f
#define BOX_GROWTH 8 // Any factor gives the same answer. A large one needs fewer searches.

typedef struct NearestSearch {
  const tp_shape *shape;
  Convex point;
  vec3s normal;
  float tie;
  float cost; // m: the distance to the best piece so far, plus up to two ties if it faces away
  int piece;
} NearestSearch;

static bool try_piece(void *context, int index) {
  NearestSearch *search = context;
  Convex piece;
  make_piece(&piece, search->shape, index);
  float cost = fabsf(best_axis(&piece, &search->point, INFINITY).separation);
  if (piece.core == CORE_TRIANGLE)
    cost += search->tie * (1 - dot(triangle_normal(&piece), search->normal));
  if (cost < search->cost || (cost == search->cost && index < search->piece)) {
    search->cost = cost;
    search->piece = index;
  }
  return true;
}

int nearest_piece(const tp_shape *shape, vec3s point, vec3s normal) {
  if (!has_pieces(shape)) return 0;
  NearestSearch search = {.shape = shape, .normal = normal, .cost = INFINITY};
  search.tie = TIE_DISTANCE + CONTACT_ROUNDING * length(point);
  tp_shape speck = tp_sphere(0);
  make_convex(&search.point, &speck, &(tp_pose){point, NO_ROTATION});
  float reach = search.tie, whole_shape = aabb_max_extent(shape->geometry->bounds, point);
  do {
    reach *= BOX_GROWTH;
    tree_query(&shape->geometry->tree, aabb_grown((tp_aabb){point, point}, reach), try_piece,
               &search);
  } while (search.cost > reach && reach < whole_shape);
  return search.piece;
}
