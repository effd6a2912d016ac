// From a cloud of points to the polygons around it, with Qhull.
//
// Points are rounded, so the four corners of a turned cube's side are never quite in one plane.
// Qhull merges faces that are coplanar within a tolerance. No one length suits both a plank's
// thickness and its length, so the cloud is first turned and stretched to fill a unit cube, which
// changes nothing about which points make which faces.
//
// Barber, Dobkin and Huhdanpaa, "The Quickhull Algorithm for Convex Hulls", 1996.
#include "physics/base/double_vector.h"
#include "physics/base/os.h"
#include "physics/shapes/hull.h"

#include <libqhull_r/qhull_ra.h>

// m: a thinner cloud is refused as flat. A tetrahedron with the shortest allowed edges, 1 mm,
// passes.
#define HULL_MIN_THICKNESS 0.00025
// Faces that are within this fraction of the hull's size from one plane are merged. It is about 30
// float roundings.
#define HULL_COPLANAR 4e-6
// Points far from the origin are rounded more coarsely, and raise that fraction up to this limit.
#define HULL_MAX_COPLANAR 1e-3
// radians: if a polygon's own normal differs more from Qhull's, the polygon is too thin to trust.
#define HULL_NORMAL_AGREEMENT 1e-4
// Each coordinate is moved by up to this fraction of the hull's size before Qhull sees it. That is
// far less than HULL_COPLANAR, and far more than the rounding of a double.
#define HULL_PERTURBATION 1e-9

// The map that takes the cloud to a unit size: coordinate i is axes[i] . (point - origin).
typedef struct CloudFrame {
  vec3s origin;
  Vec3d axes[3];
  double tolerance; // after the map
} CloudFrame;

// The longest offset from `origin` to a point, leaving out its parts along some unit axes.
static Vec3d longest_offset(const vec3s *points, int count, vec3s origin, const Vec3d *axes,
                            int axis_count) {
  Vec3d longest = {0};
  for (int i = 0; i < count; i++) {
    Vec3d offset = vec3d_between(origin, points[i]);
    for (int k = 0; k < axis_count; k++)
      offset = vec3d_add(offset, vec3d_scale(axes[k], -vec3d_dot(offset, axes[k])));
    if (vec3d_dot(offset, offset) > vec3d_dot(longest, longest)) longest = offset;
  }
  return longest;
}

// How far the rounding of coordinates up to `largest` can move a point along a unit axis.
static double rounding_along(Vec3d axis, vec3s largest) {
  Vec3d size = {fabs(axis.x), fabs(axis.y), fabs(axis.z)};
  return FLT_EPSILON * vec3d_dot(size, to_vec3d(largest));
}

// Finds the cloud's longest, middle and thinnest directions, each perpendicular to the earlier
// ones.
static tp_status fit_frame(const vec3s *points, int count, CloudFrame *frame) {
  tp_aabb box = {points[0], points[0]};
  for (int i = 1; i < count; i++) box = aabb_union(box, (tp_aabb){points[i], points[i]});
  if (glms_vec3_max(sub(box.upper, box.lower)) > TP_MAX_LENGTH) return TP_BAD_LENGTH;
  vec3s largest = glms_vec3_maxv(negate(box.lower), box.upper);

  *frame = (CloudFrame){.origin = points[0], .tolerance = HULL_COPLANAR};
  Vec3d units[3];
  for (int k = 0; k < 3; k++) {
    Vec3d offset = longest_offset(points, count, frame->origin, units, k);
    units[k] = vec3d_normalize(offset);
    double size = vec3d_length(offset), rounding = rounding_along(units[k], largest);
    if (size < HULL_MIN_THICKNESS || size < 4 * rounding) return TP_FLAT_HULL;
    frame->axes[k] = vec3d_scale(units[k], 1 / size);
    frame->tolerance = fmin(fmax(frame->tolerance, rounding / size), HULL_MAX_COPLANAR);
  }
  return TP_OK;
}

// A symmetric cloud has many ties, such as two points that are equally far from a face. Rounding
// would decide them, and Qhull rounds differently where it was compiled with fused multiply-add, as
// it is for ARM. A small perturbation decides them in the same way everywhere.
static void map_points(const vec3s *points, int count, const CloudFrame *frame, coordT *mapped) {
  uint64_t random = 1;
  for (size_t i = 0; i < (size_t)count; i++)
    for (size_t k = 0; k < 3; k++) {
      random = random * 6364136223846793005u + 1; // the generator of Knuth's MMIX
      mapped[3 * i + k] = vec3d_dot(frame->axes[k], vec3d_between(frame->origin, points[i])) +
                          HULL_PERTURBATION * (double)(random >> 32) * 0x1p-32;
    }
}

static void reverse_corners(int *corners, int count) {
  for (int i = 0, j = count - 1; i < j; i++, j--) {
    int corner = corners[i];
    corners[i] = corners[j];
    corners[j] = corner;
  }
}

// Sets the plane of a face whose corners are known, and turns them counter-clockwise.
static void fit_plane(Hull *hull, HullFace *face, Vec3d outwards) {
  int *corners = &hull->corners[face->first];
  const vec3s *vertices = hull->vertices;
  Vec3d area = {0};
  for (int i = 2; i < face->count; i++)
    area = vec3d_add(area, triangle_area_vector(vertices[corners[0]], vertices[corners[i - 1]],
                                                vertices[corners[i]]));
  if (vec3d_dot(area, outwards) < 0) {
    reverse_corners(corners, face->count);
    area = vec3d_scale(area, -1);
  }
  // The polygon's own normal is more accurate, and is exact for a level face. Qhull's is used only
  // if the polygon is thin and not quite planar.
  Vec3d normal = vec3d_normalize(area);
  double disagreement = vec3d_length(vec3d_add(normal, vec3d_scale(outwards, -1)));
  face->normal = to_vec3(disagreement < HULL_NORMAL_AGREEMENT ? normal : outwards);
  face->offset = -INFINITY;
  for (int i = 0; i < face->count; i++)
    face->offset = fmaxf(face->offset, dot(face->normal, vertices[corners[i]]));
}

static Vec3d facet_normal(const facetT *facet, const CloudFrame *frame) {
  Vec3d normal = {0};
  for (int k = 0; k < 3; k++)
    normal = vec3d_add(normal, vec3d_scale(frame->axes[k], facet->normal[k]));
  return vec3d_normalize(normal);
}

// `numbers` has a zero for each point, and is left with 1 + its index among the vertices.
static void read_facets(qhT *qh, const vec3s *points, const CloudFrame *frame, int *numbers,
                        Hull *hull) {
  int corner_count = 0;
  for (facetT *facet = qh->facet_list; facet->next; facet = facet->next) {
    setT *ring = qh_facet3vertex(qh, facet);
    HullFace *face = &hull->faces[hull->face_count++];
    *face = (HullFace){.first = corner_count, .count = qh_setsize(qh, ring)};
    for (int i = 0; i < face->count; i++) {
      int point = qh_pointid(qh, SETelemt_(ring, i, vertexT)->point);
      if (!numbers[point]) {
        hull->vertices[hull->vertex_count] = points[point];
        numbers[point] = ++hull->vertex_count;
      }
      hull->corners[corner_count++] = numbers[point] - 1;
    }
    qh_settempfree(qh, &ring);
    fit_plane(hull, face, facet_normal(facet, frame));
  }
}

static tp_status read_hull(qhT *qh, const vec3s *points, const CloudFrame *frame, int *numbers,
                           Hull *hull) {
  size_t corner_count = 0;
  for (facetT *facet = qh->facet_list; facet->next; facet = facet->next)
    corner_count += (size_t)qh_setsize(qh, facet->vertices);
  if (corner_count == 0) return TP_FLAT_HULL;
  hull->vertices = calloc((size_t)qh->num_vertices, sizeof *hull->vertices);
  hull->faces = calloc((size_t)qh->num_facets, sizeof *hull->faces);
  hull->corners = calloc(corner_count, sizeof *hull->corners);
  if (!hull->vertices || !hull->faces || !hull->corners) return TP_OUT_OF_MEMORY;

  // Qhull reports a failure by jumping here; with nowhere to jump, it would end the program.
  if (setjmp(qh->errexit)) return TP_OUT_OF_MEMORY;
  qh->NOerrexit = False;
  read_facets(qh, points, frame, numbers, hull);
  return TP_OK;
}

tp_status find_hull_faces(const vec3s *points, int count, Hull *hull) {
  CloudFrame frame;
  tp_status status = fit_frame(points, count, &frame);
  if (status != TP_OK) return status;

  coordT *mapped = calloc((size_t)count, 3 * sizeof *mapped);
  int *numbers = calloc((size_t)count, sizeof *numbers);
  FILE *messages = open_null_stream(); // Qhull would otherwise write to stderr.
  status = TP_OUT_OF_MEMORY;
  if (mapped && numbers && messages) {
    map_points(points, count, &frame, mapped);

    // C-n: merge faces within n of coplanar. Q12: even if they grow thick. Q5: skip a last check.
    char options[64];
    (void)snprintf(options, sizeof options, "qhull Pp Q5 Q12 C-%.0e", frame.tolerance);
    qhT qh;
    qh_zero(&qh, messages);
    int error = qh_new_qhull(&qh, 3, count, mapped, False, options, NULL, messages);
    if (error == qh_ERRnone)
      status = read_hull(&qh, points, &frame, numbers, hull);
    else if (error != qh_ERRmem)
      status = TP_FLAT_HULL;
    qh_freeqhull(&qh, !qh_ALL);
    int leaked_blocks, leaked_bytes;
    qh_memfreeshort(&qh, &leaked_blocks, &leaked_bytes);
  }
  if (messages) (void)fclose(messages);
  free(numbers);
  free(mapped);
  return status;
}
