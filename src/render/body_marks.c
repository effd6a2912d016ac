#include "render/body_marks.h"

#include "base/lists.h"
#include "render/renderer.h"
#include "sim/debug_data.h"

#include <cglm/struct.h>

enum { MAX_MARKED_BODIES = 200 }; // In a larger crowd no flip could be followed.
#define FACE_FRACTION 0.72f       // of the edges of a box's face
#define SPOT_FRACTION 0.22f       // of a body's width: the radius of a spot on any other shape
#define MARK_THICKNESS 0.012f     // of a body's size
#define STROBE_OPACITY 0.4f

// For +x, -x, +y, -y, +z and -z. Opposite sides are dark and pale.
static const uint32_t side_colors[6] = {0xd62828, 0xffe45c, 0x14803c, 0xffffff, 0x1d4ed8, 0x9ff0ff};

// A box gets a plate on its face. Any other shape gets a spot where the axis leaves it.
static bool make_mark(const tp_shape *shape, int side, tp_shape *mark, tp_pose *local) {
  const tp_pose unmoved = {.rotation = glms_quat_identity()};
  tp_aabb box = tp_shape_bounds(shape, unmoved);
  vec3s size = glms_vec3_sub(box.upper, box.lower), outward = glms_vec3_zero();
  int axis = side / 2;
  outward.raw[axis] = side % 2 ? -1 : 1;
  vec3s outside =
      glms_vec3_add(glms_vec3_center(box.lower, box.upper), glms_vec3_mul(outward, size));
  tp_hit hit;
  if (!tp_shape_ray(shape, unmoved, (tp_ray){outside, glms_vec3_negate(outward), INFINITY}, &hit))
    return false;

  *local = (tp_pose){hit.point, unmoved.rotation};
  float thickness = MARK_THICKNESS * glms_vec3_max(size);
  if (shape->type == TP_BOX) {
    *mark = (tp_shape){.type = TP_BOX, .size = glms_vec3_scale(size, FACE_FRACTION)};
    mark->size.raw[axis] = thickness;
  } else {
    float width = fminf(size.raw[(axis + 1) % 3], size.raw[(axis + 2) % 3]);
    *mark = (tp_shape){.type = TP_CYLINDER, .radius = SPOT_FRACTION * width, .length = thickness};
    local->rotation = glms_quat_from_vecs((vec3s){{0, 1, 0}}, hit.normal);
  }
  return true;
}

void add_face_marks(DebugDrawList *list, const View *view) {
  const Snapshot *snapshot = &view->snapshot;
  for (int slot = 0, count = 0; slot < snapshot->body_slots && count < MAX_MARKED_BODIES; slot++) {
    if (!snapshot_has_slot(snapshot, slot) || snapshot->bodies[slot].type != TP_DYNAMIC) continue;
    count++;
    tp_pose pose = view->poses[slot], local;
    tp_shape mark;
    for (int side = 0; side < 6; side++) {
      if (!make_mark(&snapshot->bodies[slot].shape, side, &mark, &local)) continue;
      vec3s at = glms_vec3_add(pose.position, glms_quat_rotatev(pose.rotation, local.position));
      add_debug_shape(list, &mark, (tp_pose){at, glms_quat_mul(pose.rotation, local.rotation)},
                      side_colors[side], 1);
    }
  }
}

void add_strobe_images(DebugDrawList *list, const View *view) {
  const Snapshot *snapshot = &view->snapshot;
  const Flash *flashes = snapshot->debug ? snapshot->debug->flashes : NULL;
  for (int i = 0; i < arrlen(flashes); i++) {
    int slot = snapshot_slot_of(snapshot, flashes[i].body);
    // The body itself is shown up to a step late, and its newest image must not run ahead of it.
    if (slot < 0 || flashes[i].step >= snapshot->info.stats.steps) continue;
    const SnapshotBody *body = &snapshot->bodies[slot];
    add_debug_shape(list, &body->shape, flashes[i].pose, body_color(body->description),
                    STROBE_OPACITY);
  }
}
