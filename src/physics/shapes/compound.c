// The compound: convex parts fixed to one another, which is how a moving body gets to be concave.
//
// Masses add, and so do inertias once they are in the same axes and about the same point. A part of
// mass m, turned by R, whose centre is at d from the whole's, adds
//
//   R I R^T + m (d . d 1 - d d^T)              the second term is the parallel-axis theorem
#include "physics/base/double_vector.h"
#include "physics/shapes/hull.h"
#include "physics/shapes/kind.h"

// radians: if scaling turns a part's axes by less than this, the change is rounding and not shear.
#define STRETCH_SHEAR 1e-5f

static tp_mass sum_masses(const Compound *compound) {
  double volume = 0, inertia[3][3] = {{0}};
  Vec3d moment = {0};
  for (int p = 0; p < compound->part_count; p++) {
    tp_mass own = tp_shape_mass(&compound->parts[p].shape, 1);
    volume += own.mass;
    moment = vec3d_add(
        moment, vec3d_scale(to_vec3d(to_world(compound->parts[p].pose, own.center)), own.mass));
  }
  tp_mass whole = {.mass = (float)volume, .center = to_vec3(vec3d_scale(moment, 1 / volume))};
  for (int p = 0; p < compound->part_count; p++) {
    const tp_part *part = &compound->parts[p];
    tp_mass own = tp_shape_mass(&part->shape, 1);
    mat3s axes = rotation_axes(part->pose.rotation);
    mat3s rotated = matrix_product(matrix_product(axes, own.inertia), glms_mat3_transpose(axes));
    vec3s d = sub(to_world(part->pose, own.center), whole.center);
    double squared = vec3d_dot(to_vec3d(d), to_vec3d(d));
    for (int i = 0; i < 3; i++)
      for (int j = 0; j <= i; j++) {
        inertia[i][j] +=
            rotated.raw[i][j] + own.mass * ((i == j ? squared : 0) - (double)d.raw[i] * d.raw[j]);
        whole.inertia.raw[i][j] = whole.inertia.raw[j][i] = (float)inertia[i][j];
      }
  }
  return whole;
}

// The box starts around the parts' centres. Only a part whose sphere then sticks out is measured.
static tp_aabb compound_bounds(const tp_shape *shape, tp_pose pose) {
  const Compound *compound = &shape->geometry->compound;
  const BoundingSphere *spheres = compound->part_spheres;
  Convex frame;
  frame.axes = rotation_axes(pose.rotation);
  frame.origin = pose.position;
  tp_aabb box = {glms_vec3_broadcast(INFINITY), glms_vec3_broadcast(-INFINITY)};
  for (int p = 0; p < compound->part_count; p++)
    box = aabb_union(box, aabb_around(point_out(&frame, spheres[p].center), ZERO));
  for (int p = 0; p < compound->part_count; p++) {
    vec3s center = point_out(&frame, spheres[p].center);
    if (aabb_contains(box, aabb_around(center, glms_vec3_broadcast(spheres[p].radius)))) continue;
    const tp_part *part = &compound->parts[p];
    box = aabb_union(box, tp_shape_bounds(&part->shape, pose_to_world(pose, part->pose)));
  }
  return box;
}

static ShapeExtent compound_extent(const tp_shape *shape, vec3s center) {
  const Compound *compound = &shape->geometry->compound;
  ShapeExtent whole = {INFINITY, 0};
  for (int p = 0; p < compound->part_count; p++) {
    const tp_part *part = &compound->parts[p];
    ShapeExtent own = shape_extent(&part->shape, to_local(part->pose, center));
    whole = (ShapeExtent){fminf(whole.min_extent, own.min_extent),
                          fmaxf(whole.max_extent, own.max_extent)};
  }
  return whole;
}

static tp_status build_compound(Geometry *geometry, const tp_part *parts, int count) {
  Compound *compound = &geometry->compound;
  compound->parts = calloc((size_t)count, sizeof *compound->parts);
  compound->part_bounds = calloc((size_t)count, sizeof *compound->part_bounds);
  compound->part_spheres = calloc((size_t)count, sizeof *compound->part_spheres);
  if (!compound->parts || !compound->part_bounds || !compound->part_spheres)
    return TP_OUT_OF_MEMORY;
  for (int p = 0; p < count; p++) {
    tp_part part = parts[p];
    normalize_pose(&part.pose);
    tp_retain_shape(&part.shape);
    compound->parts[compound->part_count++] = part;
    compound->part_bounds[p] = tp_shape_bounds(&part.shape, part.pose);
    vec3s center = tp_shape_mass(&part.shape, 1).center;
    compound->part_spheres[p] =
        (BoundingSphere){to_world(part.pose, center), shape_extent(&part.shape, center).max_extent};
  }
  tp_shape shape = {.type = TP_COMPOUND, .geometry = geometry};
  geometry->bounds = compound_bounds(&shape, IDENTITY_POSE);
  geometry->unit_mass = sum_masses(compound);
  ShapeExtent extent = compound_extent(&shape, geometry->unit_mass.center);
  geometry->min_extent = extent.min_extent;
  geometry->max_extent = extent.max_extent;
  return tree_build(&geometry->tree, compound->part_bounds, count) ? TP_OK : TP_OUT_OF_MEMORY;
}

static tp_status check_part(const tp_part *part) {
  tp_status status = tp_check_shape(&part->shape);
  if (status != TP_OK) return status;
  if (!shape_is_convex(&part->shape)) return TP_PART_NOT_CONVEX;
  status = check_points(&part->pose.position, 1);
  if (status != TP_OK) return status;
  if (!isfinite(quat_dot(part->pose.rotation, part->pose.rotation))) return TP_NOT_FINITE;
  return pose_is_usable(part->pose) ? TP_OK : TP_BAD_ROTATION;
}

tp_status tp_compound(const tp_part *parts, int count, tp_shape *shape) {
  if (!shape || !parts || count <= 0) return TP_EMPTY_SHAPE;
  for (int p = 0; p < count; p++) {
    tp_status status = check_part(&parts[p]);
    if (status != TP_OK) return status;
  }
  Geometry *geometry = create_geometry(TP_COMPOUND);
  if (!geometry) return TP_OUT_OF_MEMORY;
  return finish_geometry(geometry, build_compound(geometry, parts, count), shape);
}

typedef struct PartSearch {
  const tp_part *parts;
  BoxCast cast;
  tp_hit *hit;
  bool found;
} PartSearch;

static bool is_outside_part(void *context, int p) {
  const PartSearch *search = context;
  const tp_part *part = &search->parts[p];
  return !shape_contains(&part->shape, to_local(part->pose, search->cast.origin));
}

static bool compound_contains(const tp_shape *shape, vec3s point) {
  PartSearch search = {.parts = shape->geometry->compound.parts, .cast.origin = point};
  return !tree_query(&shape->geometry->tree, (tp_aabb){point, point}, is_outside_part, &search);
}

static bool try_part(void *context, int p) {
  PartSearch *search = context;
  tp_ray ray = {search->cast.origin, search->cast.direction, search->cast.limit};
  if (shape_ray(&search->parts[p].shape, search->parts[p].pose, ray, search->hit)) {
    search->cast.limit = search->hit->distance;
    search->found = true;
  }
  return true;
}

static bool compound_ray(const tp_shape *shape, tp_ray ray, tp_hit *hit) {
  PartSearch search = {
      shape->geometry->compound.parts, {ray.origin, ray.direction, ZERO, ray.length}, hit, false};
  tree_cast(&shape->geometry->tree, &search.cast, try_part, &search);
  return search.found;
}

// Scaling along axes that are not a part's own shears the part. A hull can be sheared exactly, so
// any polyhedron becomes a hull. A curved part keeps its type, and is rotated to follow its y axis.
static tp_status stretch_part(const tp_part *part, vec3s factors, tp_part *stretched) {
  const tp_shape *shape = &part->shape;
  mat3s axes = rotation_axes(part->pose.rotation);
  mat3s stretch = matrix_product(diagonal_matrix(factors), axes);
  vec3s own_factors;
  bool sheared = false;
  for (int i = 0; i < 3; i++) {
    own_factors.raw[i] = length(stretch.col[i]) / length(axes.col[i]);
    sheared |= length(cross(stretch.col[i], axes.col[i])) > STRETCH_SHEAR * own_factors.raw[i];
  }
  stretched->pose = (tp_pose){glms_vec3_mul(part->pose.position, factors), part->pose.rotation};
  if (shape->type == TP_SPHERE) return tp_scale_shape(shape, factors, &stretched->shape);
  if (!sheared) return tp_scale_shape(shape, own_factors, &stretched->shape);
  if (shape_has_flag(shape, TP_SHAPE_CURVED)) {
    versors turn = rotation_between(axes.col[1], direction_or(stretch.col[1], axes.col[1]));
    stretched->pose.rotation = compose(turn, part->pose.rotation);
    return tp_scale_shape(shape, own_factors, &stretched->shape);
  }
  stretched->pose.rotation = NO_ROTATION;
  if (shape->type == TP_BOX) {
    vec3s corners[8];
    for (int i = 0; i < 8; i++)
      corners[i] = shape_support(shape, vec(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
    return stretched_hull(corners, 8, stretch, &stretched->shape);
  }
  tp_shape polyhedron;
  tp_status status = tp_triangulate_shape(shape, TP_MAX_SEGMENTS, &polyhedron);
  if (status != TP_OK) return status;
  const Hull *hull = &polyhedron.geometry->hull;
  status = stretched_hull(hull->vertices, hull->vertex_count, stretch, &stretched->shape);
  tp_release_shape(&polyhedron);
  return status;
}

static tp_status scale_compound(const tp_shape *shape, vec3s factors, tp_shape *scaled) {
  const Compound *compound = &shape->geometry->compound;
  tp_part *parts = calloc((size_t)compound->part_count, sizeof *parts);
  if (!parts) return TP_OUT_OF_MEMORY;
  tp_status status = TP_OK;
  for (int p = 0; p < compound->part_count && status == TP_OK; p++)
    status = stretch_part(&compound->parts[p], factors, &parts[p]);
  if (status == TP_OK) status = tp_compound(parts, compound->part_count, scaled);
  for (int p = 0; p < compound->part_count; p++) tp_release_shape(&parts[p].shape);
  free(parts);
  return status;
}

static void free_compound(Geometry *geometry) {
  const Compound *compound = &geometry->compound;
  for (int i = 0; i < compound->part_count; i++) tp_release_shape(&compound->parts[i].shape);
  free(compound->parts);
  free(compound->part_bounds);
  free(compound->part_spheres);
}

const ShapeKind compound_kind = {
    .info = {.name = "compound",
             .help = "Convex parts that are fixed to one another.",
             .flags = TP_SHAPE_HAS_GEOMETRY | TP_SHAPE_HAS_VOLUME},
    .check = check_geometry,
    .bounds = compound_bounds,
    .unit_mass = geometry_mass,
    .extent = compound_extent,
    .contains = compound_contains,
    .ray = compound_ray,
    .scale = scale_compound,
    .free_geometry = free_compound,
};
