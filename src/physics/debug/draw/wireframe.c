// The edges and outlines of each shape.
#include "physics/debug/draw/pen.h"
#include "physics/shapes/geometry.h"

#define PLANE_REACH 5 // m each way: a plane is infinite, so only this much of it is drawn

// A sphere is a capsule of no length.
static void pen_round(Pen pen, const tp_shape *shape, tp_pose pose) {
  vec3s up = rotate(pose.rotation, vec(0, 1, 0));
  vec3s sides[2] = {rotate(pose.rotation, vec(shape->radius, 0, 0)),
                    rotate(pose.rotation, vec(0, 0, shape->radius))};
  float half = shape->type == TP_SPHERE ? 0 : shape->length / 2;
  for (int end = -1; end <= 1; end += 2) {
    vec3s center = add_scaled(pose.position, up, end * half);
    if (end > 0 || half > 0) pen_arc(pen, center, sides[0], sides[1], 0, 2 * GLM_PIf);
    for (int i = 0; i < 2; i++) {
      vec3s side = add_scaled(pose.position, sides[i], end);
      if (half > 0) pen_line(pen, add_scaled(side, up, -half), add_scaled(side, up, half));
      if (shape->type != TP_CYLINDER)
        pen_arc(pen, center, sides[i], scale(up, end * shape->radius), 0, GLM_PIf);
    }
  }
}

static void pen_hull(Pen pen, const Hull *hull, tp_pose pose) {
  for (int i = 0; i < hull->edge_count; i++)
    pen_line(pen, to_world(pose, hull->vertices[hull->edges[i].tail]),
             to_world(pose, hull->vertices[hull->edges[i].head]));
}

// Of two triangles that share an edge, the later draws it.
static void pen_mesh(Pen pen, const Mesh *mesh, tp_pose pose) {
  for (int i = 0; i < mesh->triangle_count; i++)
    for (int k = 0; k < 3; k++)
      if (mesh->triangles[i].neighbors[k] < i)
        pen_line(pen, to_world(pose, mesh_corner(mesh, i, k)),
                 to_world(pose, mesh_corner(mesh, i, (k + 1) % 3)));
}

static void pen_plane(Pen pen, tp_pose pose) {
  for (int i = -PLANE_REACH; i <= PLANE_REACH; i++) {
    pen_line(pen, to_world(pose, vec(i, 0, -PLANE_REACH)), to_world(pose, vec(i, 0, PLANE_REACH)));
    pen_line(pen, to_world(pose, vec(-PLANE_REACH, 0, i)), to_world(pose, vec(PLANE_REACH, 0, i)));
  }
}

// This serves any convex shape, so a new shape type needs no code in this file.
static void pen_triangulated(Pen pen, const tp_shape *shape, tp_pose pose) {
  tp_shape hull;
  if (tp_triangulate_shape(shape, TP_MIN_SEGMENTS, &hull) != TP_OK) return;
  pen_hull(pen, &hull.geometry->hull, pose);
  tp_release_shape(&hull);
}

void pen_shape(Pen pen, const tp_shape *shape, tp_pose pose) {
  switch (shape->type) {
  case TP_BOX:
    pen_box(pen, pose, scale(shape->size, 0.5f));
    break;
  case TP_HULL:
    pen_hull(pen, &shape->geometry->hull, pose);
    break;
  case TP_MESH:
    pen_mesh(pen, &shape->geometry->mesh, pose);
    break;
  case TP_PLANE:
    pen_plane(pen, pose);
    break;
  case TP_COMPOUND:
    for (int i = 0; i < shape->geometry->compound.part_count; i++) {
      const tp_part *part = &shape->geometry->compound.parts[i];
      pen_shape(pen, &part->shape, pose_to_world(pose, part->pose));
    }
    break;
  case TP_SPHERE:
  case TP_CAPSULE:
  case TP_CYLINDER:
    pen_round(pen, shape, pose);
    break;
  default:
    pen_triangulated(pen, shape, pose);
  }
}
