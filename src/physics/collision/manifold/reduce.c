// Cutting a patch down to four points: the deepest, the furthest from it, the furthest from the
// segment between those two, and the one that adds the most area to that triangle.
//
// The choice must not flicker, or the solver loses its warm start. On a level patch every point is
// the deepest, so the patch is given a slight slope in a fixed direction to settle the tie.
// Later ties, as on a regular polygon, go to the point that comes first.
//
// That outline speaks for all the points only if they lie in one plane. Under a plank on rough
// ground they do not, and then those that are nearest to touching come before those that are far
// apart.
#include "physics/collision/manifold/manifold.h"
#include "physics/collision/tolerances.h"

#define PATCH_TIE_SLOPE 0.001f  // radians: a patch that slopes less has no deepest point
#define PATCH_TIE_RATIO 1.0003f // areas that differ less are a tie
#define PATCH_BUMP 5e-5f // of a patch's length: points that stray more from a plane make it rough
#define SETTLING_MARGIN 0.03f       // m: a pair with a narrower margin is nearly at rest
#define PATCH_AIRBORNE_SLOPE 0.005f // radians above a patch's deepest point: not yet bearing weight
#define PATCH_AIRBORNE_WORTH 0.25f  // of the area that such a point adds

static int deepest_point(const tp_manifold_point *points, int count, vec3s normal,
                         float tie_slope) {
  vec3s u = perpendicular(normal);
  vec3s slope = scale(add_scaled(u, cross(normal, u), 0.3f), tie_slope);
  int best = 0;
  float least = INFINITY;
  for (int i = 0; i < count; i++) {
    float height = points[i].separation + dot(slope, points[i].position);
    best = height < least ? i : best;
    least = glm_min(height, least);
  }
  return best;
}

// The points as seen along the normal, from the first that was chosen.
typedef struct View {
  const tp_manifold_point *points;
  int count;
  vec3s origin, normal;
  float touching; // m: the separation up to which a point bears weight
  float bump;     // m: the height of a bump that matters, on a rough patch; otherwise 0
} View;

static inline vec3s seen(const View *view, int i) {
  vec3s offset = sub(view->points[i].position, view->origin);
  return add_scaled(offset, view->normal, -dot(offset, view->normal));
}

// A point that is still in the air is worth less than one that bears weight.
static inline float worth(const View *view, int i, vec3s offset) {
  float gap = view->points[i].separation - view->touching;
  if (view->bump > 0) return 1 / (1 + glm_pow2(glm_max(gap, 0) / view->bump));
  bool airborne = gap * fabsf(gap) > glm_pow2(PATCH_AIRBORNE_SLOPE) * length_squared(offset);
  return airborne ? PATCH_AIRBORNE_WORTH : 1;
}

// The point that is furthest from the segment from the origin to `end`, or -1 if none is as far as
// the root of `least`.
static int furthest_from(const View *view, vec3s end, float least) {
  float squared = length_squared(end), inverse = squared > 0 ? 1 / squared : 0;
  int best = -1;
  for (int i = 0; i < view->count; i++) {
    vec3s p = seen(view, i), off = add_scaled(p, end, -glm_clamp(dot(p, end) * inverse, 0, 1));
    float score = length_squared(off) * worth(view, i, p);
    best = score > least ? i : best;
    least = score > least ? score * PATCH_TIE_RATIO : least;
  }
  return best;
}

// The point that adds the most area to the triangle of the origin, b and c, or -1. The triangles
// from a point to the three sides add up to the whole only if the point is inside.
static int widest_from(const View *view, vec3s b, vec3s c, float least) {
  vec3s across_b = cross(view->normal, b), across_c = cross(c, view->normal);
  float whole = dot(across_b, c);
  int best = -1;
  for (int i = 0; i < view->count; i++) {
    vec3s p = seen(view, i);
    float on_b = dot(across_b, p), on_c = dot(across_c, p);
    float added = fabsf(on_b) + fabsf(on_c) + fabsf(whole - on_b - on_c) - fabsf(whole);
    float score = added * worth(view, i, p);
    best = score > least ? i : best;
    least = score > least ? score * PATCH_TIE_RATIO : least;
  }
  return best;
}

static bool keep(const tp_manifold_point *points, int index, tp_manifold *manifold) {
  if (index >= 0) manifold->points[manifold->point_count++] = points[index];
  return index >= 0;
}

static void span_patch(View *view, tp_manifold *manifold) {
  const tp_manifold_point *points = view->points;
  int first =
      deepest_point(points, view->count, view->normal, view->bump > 0 ? 0 : PATCH_TIE_SLOPE);
  view->origin = points[first].position;
  view->touching = glm_max(points[first].separation, 0);
  manifold->point_count = 0;
  keep(points, first, manifold);
  int second = furthest_from(view, ZERO, glm_pow2(CONTACT_ROUNDING) * length_squared(view->origin));
  if (!keep(points, second, manifold) || view->count == 2) return;
  vec3s b = seen(view, second);
  float thinness = view->bump > 0 ? glm_pow2(PATCH_THINNESS) : PATCH_THINNESS;
  int third = furthest_from(view, b, thinness * thinness * length_squared(b));
  if (!keep(points, third, manifold) || view->count == 3) return;
  keep(points, widest_from(view, b, seen(view, third), thinness * length_squared(b)), manifold);
}

// Sets the view's `bump` if a point is that far under the line or plane of those that were chosen.
static bool find_bump(View *view, const tp_manifold *manifold) {
  if (manifold->point_count < 2 || manifold->point_count == view->count) return false;
  const tp_manifold_point *chosen = manifold->points;
  vec3s b = sub(chosen[1].position, view->origin);
  vec3s gradient = scale(b, (chosen[1].separation - chosen[0].separation) / length_squared(b));
  if (manifold->point_count > 2) {
    vec3s c = sub(chosen[2].position, view->origin), across = cross(view->normal, b);
    float rise = chosen[2].separation - chosen[0].separation - dot(gradient, c);
    gradient = add_scaled(gradient, across, rise / dot(across, c));
  }
  float lowest = 0, bump = PATCH_BUMP * length(b);
  for (int i = 0; i < view->count; i++)
    lowest = glm_min(lowest, view->points[i].separation - chosen[0].separation -
                                 dot(gradient, sub(view->points[i].position, view->origin)));
  view->bump = lowest < -bump ? bump : 0;
  return view->bump > 0;
}

void choose_points(const tp_manifold_point *points, int count, tp_manifold *manifold) {
  span_patch(&(View){.points = points, .count = count, .normal = manifold->normal}, manifold);
}

bool choose_bearing_points(const tp_manifold_point *points, int count, const tp_manifold *outline,
                           tp_manifold *manifold) {
  View view = {.points = points,
               .count = count,
               .normal = outline->normal,
               .origin = outline->points[0].position};
  if (!find_bump(&view, outline)) return false;
  manifold->normal = outline->normal;
  span_patch(&view, manifold);
  return true;
}

bool patch_manifold(const Patch *patch, vec3s normal, tp_manifold *manifold) {
  manifold->normal = normal;
  if (patch->count > TP_MANIFOLD_POINTS) {
    choose_points(patch->points, patch->count, manifold);
  } else {
    manifold->point_count = patch->count;
    for (int i = 0; i < patch->count; i++) manifold->points[i] = patch->points[i];
  }
  return patch->count > 0;
}

// A hull with a rounded belly rests on corners that the outline leaves out, and would rock for
// ever. A fast one needs its outline more.
bool corners_manifold(const Patch *patch, vec3s normal, const Convex *shape, float margin,
                      tp_manifold *manifold) {
  if (!patch_manifold(patch, normal, manifold)) return false;
  if (shape->core == CORE_HULL && margin < SETTLING_MARGIN) {
    tp_manifold outline = *manifold;
    choose_bearing_points(patch->points, patch->count, &outline, manifold);
  }
  return true;
}
