// The portion of a polyhedron, of a compound, or of any convex shape that lies below a plane.
//
// Each triangle of the surface is clipped to the plane, and what remains is joined to one apex. The
// tetrahedra add up to the portion, as in hull_mass.c. The apex is in the plane, so the flat face
// that the cut makes adds no volume.
//
// Catto, "Exact Buoyancy for Polyhedra", Game Programming Gems 6, 2006.
#include "physics/base/double_vector.h"
#include "physics/shapes/kind.h"

enum { SEGMENTS = 32 }; // directions in a full circle, where a support function is sampled

// The sine of 2 pi i / SEGMENTS, for any i from 0 up.
static float segment_sine(int i) {
  static const float quarter[SEGMENTS / 4 + 1] = {0,           0.19509032f, 0.38268343f,
                                                  0.55557023f, 0.70710678f, 0.83146961f,
                                                  0.92387953f, 0.98078528f, 1};
  int within = i % (SEGMENTS / 2);
  float sine = quarter[within <= SEGMENTS / 4 ? within : SEGMENTS / 2 - within];
  return i % SEGMENTS < SEGMENTS / 2 ? sine : -sine;
}

static float segment_cosine(int i) { return segment_sine(i + SEGMENTS / 4); }

// ---- Polyhedra

typedef struct Sums {
  Cut cut;
  vec3s apex;
  double volume;
  Vec3d moment; // about the apex
  Silhouette silhouette;
} Sums;

static Sums start_sums(Cut cut, vec3s near) {
  return (Sums){cut, .apex = add_scaled(near, cut.up, cut.level - dot(cut.up, near))};
}

static void add_tetrahedron(Sums *sums, Vec3d a, Vec3d b, Vec3d c) {
  Vec3d twice_area = vec3d_cross(vec3d_sub(b, a), vec3d_sub(c, a));
  double volume = vec3d_dot(a, twice_area) / 6;
  sums->volume += volume;
  sums->moment = vec3d_add(sums->moment, vec3d_scale(vec3d_add(a, vec3d_add(b, c)), volume / 4));
  add_facet(&sums->silhouette, vec3d_dot(twice_area, to_vec3d(sums->cut.view)) / 2);
}

static void add_triangle(Sums *sums, vec3s a, vec3s b, vec3s c) {
  Vec3d corners[3] = {vec3d_between(sums->apex, a), vec3d_between(sums->apex, b),
                      vec3d_between(sums->apex, c)};
  Vec3d up = to_vec3d(sums->cut.up), kept[4];
  int count = 0;
  for (int i = 0; i < 3; i++) {
    Vec3d from = corners[i], to = corners[(i + 1) % 3];
    double height = vec3d_dot(up, from), next_height = vec3d_dot(up, to);
    if (height <= 0) kept[count++] = from;
    if ((height <= 0) != (next_height <= 0))
      kept[count++] =
          vec3d_add(from, vec3d_scale(vec3d_sub(to, from), height / (height - next_height)));
  }
  for (int i = 2; i < count; i++) add_tetrahedron(sums, kept[0], kept[i - 1], kept[i]);
}

static Portion finish_sums(const Sums *sums) {
  if (!(sums->volume > 0)) return (Portion){0};
  return (Portion){(float)sums->volume,
                   add(sums->apex, to_vec3(vec3d_scale(sums->moment, 1 / sums->volume))),
                   silhouette_area(sums->silhouette)};
}

Portion polyhedron_portion(tp_triangles surface, Cut cut) {
  const vec3s *points = surface.vertices;
  Sums sums = start_sums(cut, points[0]);
  for (const int *i = surface.indices; i < surface.indices + 3 * surface.triangle_count; i += 3)
    add_triangle(&sums, points[i[0]], points[i[1]], points[i[2]]);
  return finish_sums(&sums);
}

// ---- Any convex shape, as a polyhedron of support points like that of triangulate.c

// The parallels run from the south pole to the north pole. The equator comes twice, with y = -0
// and +0, to find both ends of a straight side. A parallel just beside each pole finds the rim of
// a flat end.
enum { PARALLELS = SEGMENTS / 2 + 4 };

static void sample_parallel(const tp_shape *shape, int parallel, vec3s points[SEGMENTS]) {
  bool south = parallel < PARALLELS / 2;
  int latitude = south ? PARALLELS / 2 - 1 - parallel : parallel - PARALLELS / 2;
  float y = copysignf(latitude > SEGMENTS / 4 ? 1 : segment_sine(latitude), south ? -1 : 1);
  float across = latitude == SEGMENTS / 4 ? POLE_TILT : segment_cosine(latitude);
  for (int i = 0; i < SEGMENTS; i++)
    points[i] = shape_support(
        shape,
        across > 0 ? vec(across * segment_cosine(i), y, across * segment_sine(i)) : vec(0, y, 0));
}

Portion sampled_portion(const tp_shape *shape, Cut cut) {
  tp_mass whole = tp_shape_mass(shape, 1);
  Sums sums = start_sums(cut, whole.center);
  double sampled_volume = 0;
  vec3s rings[2][SEGMENTS];
  sample_parallel(shape, 0, rings[0]);
  for (int parallel = 1; parallel < PARALLELS; parallel++) {
    vec3s *lower = rings[(parallel + 1) % 2], *upper = rings[parallel % 2];
    sample_parallel(shape, parallel, upper);
    for (int i = 0; i < 2 * SEGMENTS; i++) {
      int here = i / 2, next = (here + 1) % SEGMENTS;
      vec3s a = lower[here], b = i % 2 ? upper[next] : upper[here];
      vec3s c = i % 2 ? lower[next] : upper[next];
      add_triangle(&sums, a, b, c);
      sampled_volume +=
          vec3d_dot(vec3d_between(whole.center, a), triangle_area_vector(a, b, c)) / 6;
    }
  }
  // The polyhedron is a little smaller than the shape, and so is its portion.
  Portion portion = finish_sums(&sums);
  portion.volume *= (float)(whole.mass / sampled_volume);
  return portion;
}

static Portion convex_portion(const tp_shape *shape, Cut cut) {
  float bottom = dot(cut.up, shape_support(shape, negate(cut.up)));
  float top = dot(cut.up, shape_support(shape, cut.up));
  if (cut.level <= bottom) return (Portion){0};
  bool is_whole = cut.level >= top;
  if (is_whole) cut.level = top + (top - bottom);
  const ShapeKind *kind = shape_kind(shape);
  Portion portion = kind->portion ? kind->portion(shape, cut) : sampled_portion(shape, cut);
  if (!is_whole) return portion;
  // With exactly the shape's own centroid, a uniform body that is covered feels no torque.
  tp_mass whole = kind->unit_mass(shape);
  return (Portion){whole.mass, whole.center, portion.area};
}

// ---- Compounds

static vec3s compound_support(const Compound *compound, vec3s direction) {
  vec3s best = ZERO;
  for (int i = 0; i < compound->part_count; i++) {
    const tp_part *part = &compound->parts[i];
    vec3s point =
        to_world(part->pose, shape_support(&part->shape, unrotate(part->pose.rotation, direction)));
    if (i == 0 || dot(point, direction) > dot(best, direction)) best = point;
  }
  return best;
}

// The area of the convex polygon around a compound's silhouette.
static float outline_area(const Compound *compound, vec3s view) {
  vec3s x = perpendicular(view), y = cross(view, x);
  vec3s first = compound_support(compound, x), last = ZERO;
  float area = 0;
  for (int i = 1; i < SEGMENTS; i++) {
    vec3s direction = add_scaled(scale(x, segment_cosine(i)), y, segment_sine(i));
    vec3s point = sub(compound_support(compound, direction), first);
    area += dot(view, cross(last, point)) / 2;
    last = point;
  }
  return area;
}

// Parts hide one another from the flow. So if their silhouettes add up to more than the outline of
// them all, each is reduced in proportion.
static Portion compound_portion(const tp_shape *shape, Cut cut) {
  const Compound *compound = &shape->geometry->compound;
  Portion sum = {0};
  vec3s center = shape->geometry->unit_mass.center, moment = ZERO;
  float whole_area = 0;
  for (const tp_part *part = compound->parts; part < compound->parts + compound->part_count;
       part++) {
    Cut own = {unrotate(part->pose.rotation, cut.up), cut.level - dot(cut.up, part->pose.position),
               unrotate(part->pose.rotation, cut.view)};
    Portion portion = convex_portion(&part->shape, own);
    sum.volume += portion.volume;
    sum.area += portion.area;
    moment =
        add_scaled(moment, sub(to_world(part->pose, portion.centroid), center), portion.volume);
    own.level = INFINITY;
    whole_area += isinf(cut.level) ? portion.area : convex_portion(&part->shape, own).area;
  }
  if (!(sum.volume > 0)) return (Portion){0};
  sum.centroid = add_scaled(center, moment, 1 / sum.volume);
  sum.area *= glm_min(1, outline_area(compound, cut.view) / whole_area);
  return sum;
}

Portion shape_portion(const tp_shape *shape, Cut cut) {
  if (shape->type == TP_COMPOUND) return compound_portion(shape, cut);
  return shape_is_convex(shape) ? convex_portion(shape, cut) : (Portion){0};
}
