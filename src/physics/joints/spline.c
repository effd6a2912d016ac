// A cubic spline through points: the smoothest curve that passes through them all.
//
// Each point is a knot, with a distance s along the curve and a second derivative M. Between two
// knots that are h apart, with B going from 0 to 1 and A = 1 - B,
//
//   c = A p0 + B p1 + ((A^3 - A) M0 + (B^3 - B) M1) h^2 / 6
//
// The curvature is then continuous, so a bead feels no jolt. The direction is continuous if
//
//   h0 M(i-1) + 2 (h0 + h1) M(i) + h1 M(i+1) = 6 ((p(i+1) - p(i)) / h1 - (p(i) - p(i-1)) / h0)
//
// at each knot. An end of an open curve takes the M of its neighbour, so it stays curved.
//
// de Boor, "A Practical Guide to Splines", 1978. The normals are carried along without twisting, as
// in Bishop, "There Is More than One Way to Frame a Curve", 1975.
#include "physics/joints/spline.h"
#include "physics/base/checks.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// Each Gauss-Seidel sweep at least halves the error in M, so this many reach a float's precision.
enum { SWEEPS = 24 };
// The knots begin a chord apart. Each refit moves them to the arc lengths of the previous fit.
enum { REFITS = 2 };
// A search takes at most this many steps. From a bead's last place it needs two or three.
enum { MAX_SEARCH_STEPS = 32 };
// A point repeats another if it is nearer than this fraction of the whole path's length, which
// keeps their distances several roundings apart.
#define REPEAT_FRACTION 1e-6f

typedef struct Knot {
  vec3s point, second_derivative, tangent, normal;
  float distance;
} Knot;

typedef struct Spline {
  Knot *knots; // one more than the segments. The last of a closed spline repeats the first
  int segments;
  bool closed;
  float twist; // rad/m about the tangent, which makes the normals of a closed spline meet
} Spline;

struct tp_path {
  atomic_int references;
  vec3s *points;
  int count;
  Spline open, closed;
};

static float length_of(const Spline *spline) { return spline->knots[spline->segments].distance; }

// ---- Evaluating

typedef struct Sample {
  const Knot *knot; // at the start of its segment
  float distance;   // within one lap
  vec3s point, derivative, second_derivative;
} Sample;

static Sample sample_segment(const Knot *knot, float fraction) {
  float h = knot[1].distance - knot->distance, a = 1 - fraction, b = fraction;
  vec3s m0 = knot->second_derivative, m1 = knot[1].second_derivative;
  vec3s chord = sub(knot[1].point, knot->point);
  vec3s bulge = add_scaled(scale(m0, a * a * a - a), m1, b * b * b - b);
  vec3s bend = add_scaled(scale(m0, 1 - 3 * a * a), m1, 3 * b * b - 1);
  return (Sample){knot, knot->distance + b * h,
                  add(knot->point, add_scaled(scale(chord, b), bulge, h * h / 6)),
                  add_scaled(scale(chord, 1 / h), bend, h / 6), add_scaled(scale(m0, a), m1, b)};
}

static Sample sample_at(const Spline *spline, float distance) {
  float whole = length_of(spline);
  if (spline->closed) distance -= whole * floorf(distance / whole);
  distance = fminf(fmaxf(distance, 0), whole);
  int low = 0, high = spline->segments - 1;
  while (low < high) {
    int middle = (low + high + 1) / 2;
    if (spline->knots[middle].distance <= distance)
      low = middle;
    else
      high = middle - 1;
  }
  const Knot *knot = &spline->knots[low];
  return sample_segment(knot, (distance - knot->distance) / (knot[1].distance - knot->distance));
}

// Turns a knot's normal by the smallest rotation that takes its tangent to this one.
static vec3s carried_normal(const Knot *knot, vec3s tangent) {
  vec3s bisector = direction_or(add(knot->tangent, tangent), knot->normal);
  vec3s normal = add_scaled(knot->normal, bisector, -2 * dot(knot->normal, bisector));
  return direction_or(add_scaled(normal, tangent, -dot(normal, tangent)), perpendicular(tangent));
}

// ---- Fitting

static void find_second_derivatives(Spline *spline) {
  Knot *knots = spline->knots;
  int last = spline->segments;
  for (int sweep = 0; sweep < SWEEPS; sweep++) {
    for (int i = spline->closed ? 0 : 1; i < last; i++) {
      const Knot *before = &knots[i > 0 ? i - 1 : last - 1], *after = &knots[i + 1];
      float h0 = before[1].distance - before->distance, h1 = after->distance - knots[i].distance;
      vec3s sum = sub(scale(sub(after->point, knots[i].point), 6 / h1),
                      scale(sub(knots[i].point, before->point), 6 / h0));
      sum = add_scaled(add_scaled(sum, before->second_derivative, -h0), after->second_derivative,
                       -h1);
      knots[i].second_derivative = scale(sum, 0.5f / (h0 + h1));
    }
    if (!spline->closed) knots[0].second_derivative = knots[1].second_derivative;
    knots[last].second_derivative = knots[spline->closed ? 0 : last - 1].second_derivative;
  }
}

// Simpson's rule gives each segment's length, which is never less than its chord.
static void space_by_arc_length(Spline *spline) {
  float distance = 0;
  for (Knot *knot = spline->knots; knot < spline->knots + spline->segments; knot++) {
    float speed = 0;
    for (int i = 0; i <= 2; i++)
      speed += length(sample_segment(knot, (float)i / 2).derivative) * (i == 1 ? 4 : 1) / 6;
    float arc = speed * (knot[1].distance - knot->distance);
    knot->distance = distance;
    distance += fmaxf(arc, length(sub(knot[1].point, knot->point)));
  }
  spline->knots[spline->segments].distance = distance;
}

static void find_normals(Spline *spline) {
  Knot *first = spline->knots, *last = first + spline->segments;
  for (Knot *knot = first; knot <= last; knot++) {
    Sample sample = knot < last ? sample_segment(knot, 0) : sample_segment(knot - 1, 1);
    knot->tangent = direction_or(sample.derivative, vec(1, 0, 0));
    knot->normal =
        knot == first ? perpendicular(knot->tangent) : carried_normal(knot - 1, knot->tangent);
  }
  if (!spline->closed) return;
  float mismatch = portable_atan2f(dot(cross(last->normal, first->normal), first->tangent),
                                   dot(last->normal, first->normal));
  spline->twist = mismatch / length_of(spline);
}

static void add_knot(Spline *spline, vec3s point, float least_gap) {
  Knot *last = &spline->knots[spline->segments];
  float gap = length(sub(point, last->point));
  if (gap <= least_gap) return;
  last[1] = (Knot){.point = point, .distance = last->distance + gap};
  spline->segments++;
}

// A spline that has too few points is left with no segments. False means that memory ran out.
static bool fit(Spline *spline, const vec3s *points, int count, bool closed) {
  *spline = (Spline){calloc((size_t)count + 1, sizeof(Knot)), .closed = closed};
  if (!spline->knots) return false;
  float least_gap = REPEAT_FRACTION * TP_MIN_LENGTH;
  for (int i = 1; i < count; i++)
    least_gap += REPEAT_FRACTION * length(sub(points[i], points[i - 1]));
  spline->knots[0].point = points[0];
  for (int i = 1; i < count; i++) add_knot(spline, points[i], least_gap);
  if (closed) add_knot(spline, points[0], least_gap);
  if (closed && spline->segments < 3) spline->segments = 0;
  if (spline->segments == 0) return true;

  find_second_derivatives(spline);
  for (int i = 0; i < REFITS; i++) {
    space_by_arc_length(spline);
    find_second_derivatives(spline);
  }
  find_normals(spline);
  return true;
}

// ---- Searching

static float nearest_of_samples(const Spline *spline, vec3s point) {
  enum { SAMPLES = 8 }; // in each segment
  float nearest = INFINITY, distance = 0;
  for (int i = 0; i < spline->segments * SAMPLES; i++) {
    Sample sample = sample_segment(&spline->knots[i / SAMPLES], (float)(i % SAMPLES) / SAMPLES);
    float squared = length_squared(sub(sample.point, point));
    if (squared < nearest) nearest = squared, distance = sample.distance;
  }
  return distance;
}

// Each step slides by the offset along the tangent, and is halved if it does not get nearer.
CurvePoint nearest_on_path(const tp_path *path, bool closed, vec3s point, float start) {
  const Spline *spline = closed ? &path->closed : &path->open;
  if (isnan(start)) start = nearest_of_samples(spline, point);
  Sample at = sample_at(spline, start);
  float laps = closed ? start - at.distance : 0, distance = at.distance, fraction = 1;
  for (int i = 0; i < MAX_SEARCH_STEPS; i++) {
    vec3s offset = sub(point, at.point);
    float step = fraction * dot(offset, direction_or(at.derivative, ZERO));
    float next = closed ? distance + step : fminf(fmaxf(distance + step, 0), length_of(spline));
    if (!(fabsf(next - distance) > FLT_EPSILON * length_of(spline))) break;
    Sample trial = sample_at(spline, next);
    if (length_squared(sub(point, trial.point)) <= length_squared(offset))
      at = trial, distance = next;
    else
      fraction /= 2;
  }

  vec3s tangent = direction_or(at.derivative, at.knot->tangent);
  vec3s normal = carried_normal(at.knot, tangent);
  if (closed) normal = rotate(rotation_by(scale(tangent, spline->twist * at.distance)), normal);
  return (CurvePoint){at.point,
                      tangent,
                      {normal, cross(tangent, normal)},
                      laps + distance,
                      length(cross(tangent, at.second_derivative))};
}

// ---- The public functions

tp_status tp_create_path(const tp_vec3 *points, int count, tp_path **path) {
  if (count < 2 || count > TP_MAX_PATH_POINTS) return TP_BAD_PATH;
  if (!points || !path) return TP_NULL_ARGUMENT;
  for (int i = 0; i < count; i++) {
    tp_status status = check_pose((tp_pose){points[i], NO_ROTATION});
    if (status) return status;
  }
  tp_path *made = calloc(1, sizeof *made);
  if (!made) return TP_OUT_OF_MEMORY;
  atomic_init(&made->references, 1);
  made->count = count;
  made->points = malloc((size_t)count * sizeof *points);
  if (made->points) memcpy(made->points, points, (size_t)count * sizeof *points);
  bool has_memory = made->points && fit(&made->open, points, count, false) &&
                    fit(&made->closed, points, count, true);
  tp_status status = !has_memory ? TP_OUT_OF_MEMORY : made->open.segments ? TP_OK : TP_BAD_PATH;
  if (status)
    tp_release_path(made);
  else
    *path = made;
  return status;
}

void tp_retain_path(tp_path *path) {
  if (path) atomic_fetch_add_explicit(&path->references, 1, memory_order_relaxed);
}

void tp_release_path(tp_path *path) {
  if (!path || atomic_fetch_sub_explicit(&path->references, 1, memory_order_acq_rel) > 1) return;
  free(path->points);
  free(path->open.knots);
  free(path->closed.knots);
  free(path);
}

const tp_vec3 *tp_path_points(const tp_path *path, int *count) {
  if (count) *count = path ? path->count : 0;
  return path ? path->points : NULL;
}

float tp_path_length(const tp_path *path, bool closed) {
  return path ? length_of(closed ? &path->closed : &path->open) : 0;
}

tp_vec3 tp_point_on_path(const tp_path *path, bool closed, float distance) {
  if (tp_path_length(path, closed) == 0) return ZERO;
  return sample_at(closed ? &path->closed : &path->open, distance).point;
}
