// Manifold reduction cuts a patch down to four points: the deepest, the furthest from it, the
// furthest from the segment between those two, and the one that adds the most area to that
// triangle.
//
// The choice must not flicker, or the solver loses its warm start. On a level patch every point is
// the deepest, so the patch is given a slight slope in a fixed direction to settle the tie.
// Later ties, as on a regular polygon, go to the point that comes first.
//
// The four widest points represent the rest only if all lie in one plane. Under a plank on rough
// ground they do not, and then deep points are preferred to widely spaced ones.
#include "physics/collision/manifold/manifold.h"
#include "physics/collision/tolerances.h"

// radians: the slope that breaks ties in depth. It outweighs rounding but not a real tilt.
#define PATCH_TIE_SLOPE 0.001f
// A later point must beat the best score by this ratio, so that rounding cannot change the choice.
#define PATCH_TIE_RATIO 1.0003f
// A fraction of a patch's length. A point this far below the chosen points' plane makes it rough.
#define PATCH_BUMP 5e-5f
// radians: a point that rises more steeply from the deepest point carries no load yet.
#define UNLOADED_SLOPE 0.005f
// The factor on such a point's score, so that points which do carry load are preferred.
#define UNLOADED_WEIGHT 0.25f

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

// The points, projected along the normal and measured from the first one that was chosen.
typedef struct Projection {
  const tp_manifold_point *points;
  int count;
  vec3s origin, normal;
  float touching; // m: the separation up to which a point bears weight
  float bump;     // m: the height of a bump that matters, on a rough patch; otherwise 0
} Projection;

static inline vec3s projected(const Projection *projection, int i) {
  vec3s offset = sub(projection->points[i].position, projection->origin);
  return add_scaled(offset, projection->normal, -dot(offset, projection->normal));
}

// Returns a factor on a point's score, which is lower for a point that is not yet touching.
static inline float score_weight(const Projection *projection, int i, vec3s offset) {
  float gap = projection->points[i].separation - projection->touching;
  if (projection->bump > 0) return 1 / (1 + glm_pow2(glm_max(gap, 0) / projection->bump));
  bool separated = gap * fabsf(gap) > glm_pow2(UNLOADED_SLOPE) * length_squared(offset);
  return separated ? UNLOADED_WEIGHT : 1;
}

// The point that is furthest from the segment from the origin to `end`, or -1 if none is as far as
// the root of `least`.
static int furthest_from(const Projection *projection, vec3s end, float least) {
  float squared = length_squared(end), inverse = squared > 0 ? 1 / squared : 0;
  int best = -1;
  for (int i = 0; i < projection->count; i++) {
    vec3s p = projected(projection, i),
          off = add_scaled(p, end, -glm_clamp(dot(p, end) * inverse, 0, 1));
    float score = length_squared(off) * score_weight(projection, i, p);
    best = score > least ? i : best;
    least = score > least ? score * PATCH_TIE_RATIO : least;
  }
  return best;
}

// The point that adds the most area to the triangle of the origin, b and c, or -1. The triangles
// from a point to the three sides add up to the whole only if the point is inside.
static int widest_from(const Projection *projection, vec3s b, vec3s c, float least) {
  vec3s across_b = cross(projection->normal, b), across_c = cross(c, projection->normal);
  float whole = dot(across_b, c);
  int best = -1;
  for (int i = 0; i < projection->count; i++) {
    vec3s p = projected(projection, i);
    float on_b = dot(across_b, p), on_c = dot(across_c, p);
    float added = fabsf(on_b) + fabsf(on_c) + fabsf(whole - on_b - on_c) - fabsf(whole);
    float score = added * score_weight(projection, i, p);
    best = score > least ? i : best;
    least = score > least ? score * PATCH_TIE_RATIO : least;
  }
  return best;
}

static bool keep(const tp_manifold_point *points, int index, tp_manifold *manifold) {
  if (index >= 0) manifold->points[manifold->point_count++] = points[index];
  return index >= 0;
}

static void select_points(Projection *projection, tp_manifold *manifold) {
  const tp_manifold_point *points = projection->points;
  int first = deepest_point(points, projection->count, projection->normal,
                            projection->bump > 0 ? 0 : PATCH_TIE_SLOPE);
  projection->origin = points[first].position;
  projection->touching = glm_max(points[first].separation, 0);
  manifold->point_count = 0;
  keep(points, first, manifold);
  int second = furthest_from(projection, ZERO,
                             glm_pow2(CONTACT_ROUNDING) * length_squared(projection->origin));
  if (!keep(points, second, manifold) || projection->count == 2) return;
  vec3s b = projected(projection, second);
  float thinness = projection->bump > 0 ? glm_pow2(PATCH_THINNESS) : PATCH_THINNESS;
  int third = furthest_from(projection, b, thinness * thinness * length_squared(b));
  if (!keep(points, third, manifold) || projection->count == 3) return;
  keep(points,
       widest_from(projection, b, projected(projection, third), thinness * length_squared(b)),
       manifold);
}

// Sets `bump`, and returns true, if some point is well below the line or plane of the chosen
// points.
static bool find_bump(Projection *projection, const tp_manifold *manifold) {
  if (manifold->point_count < 2 || manifold->point_count == projection->count) return false;
  const tp_manifold_point *chosen = manifold->points;
  vec3s b = sub(chosen[1].position, projection->origin);
  vec3s gradient = scale(b, (chosen[1].separation - chosen[0].separation) / length_squared(b));
  if (manifold->point_count > 2) {
    vec3s c = sub(chosen[2].position, projection->origin), across = cross(projection->normal, b);
    float rise = chosen[2].separation - chosen[0].separation - dot(gradient, c);
    gradient = add_scaled(gradient, across, rise / dot(across, c));
  }
  float lowest = 0, bump = PATCH_BUMP * length(b);
  for (int i = 0; i < projection->count; i++)
    lowest =
        glm_min(lowest, projection->points[i].separation - chosen[0].separation -
                            dot(gradient, sub(projection->points[i].position, projection->origin)));
  projection->bump = lowest < -bump ? bump : 0;
  return projection->bump > 0;
}

void reduce_by_area(const tp_manifold_point *points, int count, tp_manifold *manifold) {
  select_points(&(Projection){.points = points, .count = count, .normal = manifold->normal},
                manifold);
}

bool reduce_by_depth(const tp_manifold_point *points, int count, const tp_manifold *widest,
                     tp_manifold *manifold) {
  Projection projection = {.points = points,
                           .count = count,
                           .normal = widest->normal,
                           .origin = widest->points[0].position};
  if (!find_bump(&projection, widest)) return false;
  manifold->normal = widest->normal;
  select_points(&projection, manifold);
  return true;
}

bool patch_manifold(const Patch *patch, vec3s normal, tp_manifold *manifold) {
  manifold->normal = normal;
  if (patch->count > TP_MANIFOLD_POINTS) {
    reduce_by_area(patch->points, patch->count, manifold);
  } else {
    manifold->point_count = patch->count;
    for (int i = 0; i < patch->count; i++) manifold->points[i] = patch->points[i];
  }
  return patch->count > 0;
}

// The four widest points may miss the vertices that carry the load, which makes a hull rock. So a
// hull prefers the deepest points.
bool corners_manifold(const Patch *patch, vec3s normal, const Convex *shape,
                      tp_manifold *manifold) {
  if (!patch_manifold(patch, normal, manifold)) return false;
  if (shape->core == CORE_HULL) {
    tp_manifold widest = *manifold;
    reduce_by_depth(patch->points, patch->count, &widest, manifold);
  }
  return true;
}
