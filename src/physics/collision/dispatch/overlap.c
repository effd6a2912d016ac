// Whether two shapes overlap at all, which is so if any two of their convex pieces do.
#include "physics/collision/concave/pieces.h"
#include "physics/collision/convex/axis.h"
#include "physics/collision/tolerances.h"

static bool are_apart(void *context, const Convex *a, const Convex *b, const tp_pose *frame) {
  (void)context, (void)frame;
  float touching = OVERLAP_SLACK * pair_size(a, b);
  return best_axis(a, b, touching).separation > touching;
}

// Two half spaces meet somewhere, unless they face each other across a gap.
static bool planes_overlap(tp_pose b_in_a) {
  vec3s normal = rotate(b_in_a.rotation, vec(0, 1, 0));
  return length(add(normal, vec(0, 1, 0))) > PARALLEL_AXES_SINE || b_in_a.position.y <= 0;
}

bool shapes_overlap(Collider a, Collider b) {
  if (a.shape->type == TP_PLANE && b.shape->type == TP_PLANE)
    return planes_overlap(pose_to_local(a.pose, b.pose));
  return !visit_near_pieces(a, b, 0, are_apart, NULL);
}
