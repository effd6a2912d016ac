// Chooses the part of a scene that a camera should frame.
#include "base/lists.h"
#include "render/renderer.h"
#include "render/static_bodies.h"

#include <cglm/struct.h>

// In units of the longest edge of the box around the moving bodies. Framing a static body beyond
// these limits would make the moving bodies too small to see.
#define MAX_FRAMED_SIZE 3.0f        // of any static body
#define MAX_FRAMED_SLAB_HEIGHT 2.0f // of a wall or a ramp
#define MAX_FRAMED_DROP 100.0f      // from the moving bodies down to the ground

static void grow_bounds(tp_aabb *bounds, tp_aabb more) {
  bounds->lower = glms_vec3_minv(bounds->lower, more.lower);
  bounds->upper = glms_vec3_maxv(bounds->upper, more.upper);
}

// Adds the points at which a joint holds on to the world.
static void add_fixed_points(tp_aabb *bounds, const SnapshotJoint *joint) {
  const tp_joint_info *info = tp_describe_joint(joint->def.type);
  const tp_joint_spec *spec = &joint->description->spec;
  for (int i = 0; i < 2 && info->has_via; i++)
    grow_bounds(bounds, (tp_aabb){spec->via[i], spec->via[i]});
  if (joint->def.b.generation || info->is_gear) return;
  int count = 1;
  const vec3s *points = info->has_path ? tp_path_points(spec->path, &count) : &(vec3s){{0, 0, 0}};
  tp_pose frame = joint->def.frame_b;
  for (int i = 0; i < count; i++) {
    vec3s point = glms_vec3_add(frame.position, glms_quat_rotatev(frame.rotation, points[i]));
    grow_bounds(bounds, (tp_aabb){point, point});
  }
}

static float longest_edge(tp_aabb box) {
  return glms_vec3_max(glms_vec3_sub(box.upper, box.lower));
}

tp_aabb scene_bounds(const Snapshot *snapshot, const tp_pose *poses) {
  tp_aabb bounds = {glms_vec3_broadcast(INFINITY), glms_vec3_broadcast(-INFINITY)};
  for (int slot = 0; slot < snapshot->body_slots; slot++)
    if (snapshot_has_slot(snapshot, slot) && snapshot->bodies[slot].type != TP_STATIC)
      grow_bounds(&bounds, tp_shape_bounds(&snapshot->bodies[slot].shape, poses[slot]));
  for (int slot = 0; slot < snapshot->joint_slots; slot++)
    if (snapshot->joints[slot].handle.generation)
      add_fixed_points(&bounds, &snapshot->joints[slot]);
  ForceList forces = snapshot_forces(snapshot);
  for (int i = 0; i < forces.count; i++) {
    const tp_force_def *def = &forces.items[i].def;
    if (def->type == TP_ATTRACTOR) grow_bounds(&bounds, (tp_aabb){def->position, def->position});
  }

  for (int i = 0; i < arrlen(snapshot->soft); i++)
    grow_bounds(&bounds, snapshot->soft[i].nodes->bounds);
  tp_aabb moving = bounds;
  bool any_move = longest_edge(moving) > 0;
  for (int slot = 0; slot < snapshot->body_slots; slot++) {
    const SnapshotBody *body = &snapshot->bodies[slot];
    if (!snapshot_has_slot(snapshot, slot) || body->type != TP_STATIC) continue;
    bool ground = is_ground(body, poses[slot]);
    if (!(ground && body->shape.type != TP_MESH)) {
      tp_aabb box = tp_shape_bounds(&body->shape, poses[slot]);
      bool too_tall = is_slab(&body->shape) &&
                      box.upper.y - box.lower.y > MAX_FRAMED_SLAB_HEIGHT * longest_edge(moving);
      if (!any_move || (!too_tall && longest_edge(box) < MAX_FRAMED_SIZE * longest_edge(moving)))
        grow_bounds(&bounds, box);
    }
    // Include the height of the ground, so that a falling body is seen to land.
    if (ground && any_move &&
        ground_height(body, poses[slot]) > moving.lower.y - MAX_FRAMED_DROP * longest_edge(moving))
      bounds.lower.y = fminf(bounds.lower.y, ground_height(body, poses[slot]));
  }
  // An empty scene is framed as a box 6 m wide and 3 m high, which suits bodies of the default
  // size.
  return longest_edge(bounds) > 0 ? bounds : (tp_aabb){{{-3, 0, -3}}, {{3, 3, 3}}};
}
