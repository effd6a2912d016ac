// The portion of a solid of revolution that lies below a plane, by integrating along its axis.
//
// A slice across the axis is a disc of radius r. The plane leaves a circular segment of it, which
// spans an angle 2 s about the direction that points most steeply down:
//
//   area = r^2 (s - sin s cos s)        moment about the axis = 2/3 r^3 sin^3 s
//
// These are smooth except where the plane just touches a slice's rim. Each band is split at those
// places, and each piece is integrated by Gauss-Legendre quadrature.
#include "physics/shapes/portion.h"

enum { NODES = 8 };
// The nodes on [-1, 1] come in pairs, x and -x, which share a weight.
static const double nodes[NODES / 2] = {0.1834346424956498, 0.5255324099163290, 0.7966664774136267,
                                        0.9602898564975363};
static const double weights[NODES / 2] = {0.3626837833783620, 0.3137066458778873,
                                          0.2223810344533745, 0.1012285362903763};

Band conical_band(double low, double high, double low_radius, double high_radius) {
  double slope = (high_radius - low_radius) / (high - low), at_zero = low_radius - slope * low;
  return (Band){low, high, at_zero * at_zero, 2 * at_zero * slope, slope * slope};
}

Band spherical_band(double low, double high, double center, double radius) {
  return (Band){low, high, radius * radius - center * center, 2 * center, -1};
}

static double radius_at(const Band *band, double y) {
  return sqrt(fmax(0, band->a + (band->b + band->c * y) * y));
}

typedef struct Slices {
  Cut cut;
  double tilt;        // the length of the part of `up` that is across the axis
  double view_across; // likewise for `view`
  double view_angle;  // about the axis, from the direction that points most steeply down
  double volume, axial_moment, downward_moment;
  Silhouette silhouette;
} Slices;

typedef struct Segment {
  double half_angle, area, moment;
} Segment;

static Segment segment_at(const Slices *slices, double y, double r) {
  double depth = slices->cut.level - slices->cut.up.y * y, reach = slices->tilt * r;
  if (depth <= -reach) return (Segment){0};
  if (depth >= reach) return (Segment){GLM_PI, GLM_PI * r * r, 0};
  double cosine = -depth / reach, sine = sqrt(1 - cosine * cosine), angle = tp_acos(cosine);
  return (Segment){angle, r * r * (angle - sine * cosine), 2 * r * r * r * sine * sine * sine / 3};
}

// ---- The silhouette. Around a slice's rim, view . dA = (a cos t + b) dt dy.

typedef struct Rim {
  double a, b;
  double edge, to_edge; // the angle at which a cos t + b changes sign, and its integral up to there
} Rim;

static double signed_integral(const Rim *rim, double t) { return rim->a * tp_sin(t) + rim->b * t; }

// The integral of |a cos t + b| from 0 to t.
static double absolute_integral(const Rim *rim, double t) {
  double turns = round(t / (2 * GLM_PI)), rest = t - 2 * GLM_PI * turns;
  double plain = signed_integral(rim, fabs(rest));
  return turns * 2 * (2 * rim->to_edge - rim->b * GLM_PI) +
         copysign(1, rest) * (fabs(rest) < rim->edge ? plain : 2 * rim->to_edge - plain);
}

static void add_rim(Slices *slices, double a, double b, double half_angle, double dy) {
  double cosine = fabs(b) < a ? -b / a : b > 0 ? -1 : 1;
  Rim rim = {a, b, .edge = tp_acos(cosine)};
  rim.to_edge = a * sqrt(1 - cosine * cosine) + b * rim.edge;
  Silhouette *sums = &slices->silhouette;
  if (half_angle == GLM_PI) { // The whole rim needs no sines.
    sums->signed_sum += dy * 2 * GLM_PI * b;
    sums->absolute_sum += dy * 2 * (2 * rim.to_edge - b * GLM_PI);
    return;
  }
  double from = slices->view_angle - half_angle, to = slices->view_angle + half_angle;
  sums->signed_sum += dy * (signed_integral(&rim, to) - signed_integral(&rim, from));
  sums->absolute_sum += dy * (absolute_integral(&rim, to) - absolute_integral(&rim, from));
}

// ---- Integrating

// The integrands behave as square roots at the ends of a piece. The substitution
// y = middle + half (3 x - x^3) / 2 makes them smooth there.
static void add_piece(Slices *slices, const Band *band, double low, double high) {
  double middle = (low + high) / 2, half = (high - low) / 2;
  for (int i = 0; i < NODES && half > 0; i++) {
    double x = i % 2 ? nodes[i / 2] : -nodes[i / 2];
    double y = middle + half * (3 - x * x) * x / 2, dy = weights[i / 2] * half * 1.5 * (1 - x * x);
    double r = radius_at(band, y), r_times_slope = band->b / 2 + band->c * y;
    Segment segment = segment_at(slices, y, r);
    if (segment.half_angle == 0) continue;
    slices->volume += dy * segment.area;
    slices->axial_moment += dy * segment.area * y;
    slices->downward_moment += dy * segment.moment;
    add_rim(slices, r * slices->view_across, -r_times_slope * slices->cut.view.y,
            segment.half_angle, dy);
  }
}

static double within(const Band *band, double numerator, double denominator) {
  return denominator == 0 ? band->low : fmin(fmax(numerator / denominator, band->low), band->high);
}

// The plane touches a rim where depth^2 = (tilt r)^2, which is a quadratic in y. If that has no
// root, the band is split at two places that do no harm.
static void add_band(Slices *slices, const Band *band) {
  double up = slices->cut.up.y, level = slices->cut.level, tilt = slices->tilt * slices->tilt;
  double a = up * up - tilt * band->c, b = -2 * level * up - tilt * band->b;
  double c = level * level - tilt * band->a;
  double q = -(b + copysign(sqrt(fmax(0, b * b - 4 * a * c)), b)) / 2;
  double first = within(band, q, a), second = within(band, c, q);
  add_piece(slices, band, band->low, fmin(first, second));
  add_piece(slices, band, fmin(first, second), fmax(first, second));
  add_piece(slices, band, fmax(first, second), band->high);
}

static void add_end(Slices *slices, const Band *band, double y, double normal) {
  add_facet(&slices->silhouette,
            normal * slices->cut.view.y * segment_at(slices, y, radius_at(band, y)).area);
}

Portion revolution_portion(const Band *bands, int count, Cut cut) {
  vec3s down = direction_or(vec(-cut.up.x, 0, -cut.up.z), vec(1, 0, 0));
  Slices slices = {cut, portable_hypotf(cut.up.x, cut.up.z),
                   portable_hypotf(cut.view.x, cut.view.z),
                   .view_angle = tp_atan2(cross(down, cut.view).y, dot(down, cut.view))};
  for (int i = 0; i < count; i++) add_band(&slices, &bands[i]);
  add_end(&slices, bands, bands->low, -1);
  add_end(&slices, &bands[count - 1], bands[count - 1].high, 1);
  if (!(slices.volume > 0)) return (Portion){0};
  vec3s centroid = scale(down, (float)(slices.downward_moment / slices.volume));
  centroid.y = (float)(slices.axial_moment / slices.volume);
  return (Portion){(float)slices.volume, centroid, silhouette_area(slices.silhouette)};
}
