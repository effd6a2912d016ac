// Joints as the hardware that they stand for: ropes that sag, coils, rods, pins and rails. Each is
// as thick as suits the smaller of its bodies.
#include "render/scenery.h"

#include <cglm/struct.h>

#define STEEL 0x59616eu
#define BRASS 0xd9a441u
#define HEMP 0x8a6a45u
#define ROPE_PIECES 14
#define GAUGE 0.09f     // a rod's radius, as a share of its body's
#define FAR_JOINT 24.0f // pixels between two bodies, below which a joint's parts cannot be made out

// One side of a joint.
typedef struct End {
  vec3s anchor, axis;
  vec3s origin; // of its body
  bool moves;
  float radius; // of its body, roughly; infinite if that does not move
} End;

static End end_of(const Picture *picture, tp_body body, tp_pose frame) {
  End end = {frame.position, glms_quat_rotatev(frame.rotation, (vec3s){{1, 0, 0}}),
             .radius = INFINITY};
  int slot = snapshot_slot_of(picture->snapshot, body);
  if (slot < 0) return end;
  tp_pose pose = picture->poses[slot];
  end.origin = pose.position;
  end.anchor = glms_vec3_add(pose.position, glms_quat_rotatev(pose.rotation, end.anchor));
  end.axis = glms_quat_rotatev(pose.rotation, end.axis);
  end.moves = picture->snapshot->bodies[slot].type != TP_STATIC;
  if (end.moves) {
    vec3s half = half_extents(&picture->snapshot->bodies[slot].shape);
    end.radius = fminf(middle_extent(half), 6 * glms_vec3_min(half));
  }
  return end;
}

static vec3s along(vec3s from, vec3s axis, float distance) {
  return glms_vec3_add(from, glms_vec3_scale(axis, distance));
}

static void add_knob(Instances *instances, vec3s at, float radius, uint32_t color) {
  tp_shape ball = {.type = TP_SPHERE, .radius = radius};
  add_shape_instance(instances, &ball, (tp_pose){at, glms_quat_identity()}, with_tag(color, 1),
                     1 << LAYER_SOLID | 1 << LAYER_SHADOW);
}

// A slack rope hangs as a parabola, whose length is about chord + 8 sag^2 / (3 chord). Ends that
// are close together let it hang in a fold, half its length deep.
static void add_rope(Instances *instances, vec3s from, vec3s to, float length, float radius) {
  float chord = glms_vec3_distance(from, to), slack = length - chord;
  if (slack < 0.002f * length) {
    add_rod_instance(instances, from, to, radius, with_tag(HEMP, 2));
    return;
  }
  float sag = sqrtf(3 * chord * slack / 8 + slack * slack / 4);
  vec3s last = from;
  for (int i = 1; i <= ROPE_PIECES; i++) {
    float t = (float)i / ROPE_PIECES;
    vec3s next = glms_vec3_lerp(from, to, t);
    next.y -= 4 * sag * t * (1 - t);
    add_rod_instance(instances, last, next, radius, with_tag(HEMP, 2));
    last = next;
  }
}

// The joints that hold two separate points at a distance.
static void add_link(Instances *instances, const tp_joint_def *def, End a, End b, float gauge) {
  if (def->type == TP_ROPE)
    add_rope(instances, a.anchor, b.anchor, def->length, 0.6f * gauge);
  else if (def->type == TP_SPRING)
    add_spring_instance(instances, a.anchor, b.anchor, 4.5f * gauge, with_tag(STEEL, 0));
  else
    add_rod_instance(instances, a.anchor, b.anchor, gauge, with_tag(STEEL, 0));
  add_knob(instances, a.anchor, 1.8f * gauge, BRASS);
  add_knob(instances, b.anchor, 1.8f * gauge, BRASS);
}

static void add_rail(Instances *instances, const tp_joint_def *def, End a, End b, float gauge) {
  float travel = glms_vec3_dot(glms_vec3_sub(a.anchor, b.anchor), b.axis),
        spare = 2 * gauge / GAUGE;
  float low = isfinite(def->limits.low) ? def->limits.low : fminf(travel, 0) - spare;
  float high = isfinite(def->limits.high) ? def->limits.high : fmaxf(travel, 0) + spare;
  vec3s ends[] = {along(b.anchor, b.axis, low), along(b.anchor, b.axis, high)};
  add_rod_instance(instances, ends[0], ends[1], gauge, with_tag(STEEL, 0));
  if (isfinite(def->limits.low)) add_knob(instances, ends[0], 1.8f * gauge, BRASS);
  if (isfinite(def->limits.high)) add_knob(instances, ends[1], 1.8f * gauge, BRASS);
}

static void add_joint(Instances *instances, const Picture *picture, const tp_joint_def *def) {
  End a = end_of(picture, def->a, def->frame_a), b = end_of(picture, def->b, def->frame_b);
  float gauge = GAUGE * fminf(a.radius, b.radius);
  if (!isfinite(gauge)) return;
  // An arm shows where an anchor lies outside its body, as a pendulum's does.
  if (a.moves) add_rod_instance(instances, a.origin, a.anchor, gauge, with_tag(STEEL, 0));
  if (b.moves) add_rod_instance(instances, b.origin, b.anchor, gauge, with_tag(STEEL, 0));

  switch (def->type) {
  case TP_DISTANCE:
  case TP_ROPE:
  case TP_SPRING:
    add_link(instances, def, a, b, gauge);
    break;
  case TP_HINGE:
    add_rod_instance(instances, along(a.anchor, a.axis, -8 * gauge),
                     along(a.anchor, a.axis, 8 * gauge), 2.2f * gauge, with_tag(BRASS, 1));
    break;
  case TP_SLIDER:
    add_rail(instances, def, a, b, gauge);
    break;
  default:
    add_knob(instances, a.anchor, 2.4f * gauge, def->type == TP_FIXED ? STEEL : BRASS);
  }
}

// From afar, a joint between two moving bodies is one thread. That keeps a large net cheap.
static bool add_far_joint(Instances *instances, const Picture *picture, const tp_joint_def *def) {
  const SnapshotBody *bodies = picture->snapshot->bodies;
  if (!def->b.generation || bodies[def->a.index].type == TP_STATIC ||
      bodies[def->b.index].type == TP_STATIC || def->type == TP_SLIDER)
    return false;
  vec3s from = picture->poses[def->a.index].position, to = picture->poses[def->b.index].position;
  float reach = FAR_JOINT / instances->focal_length;
  float squared_span = glms_vec3_distance2(from, to);
  // Two origins may be close together while the anchors are far from both.
  squared_span = glm_max(squared_span, glms_vec3_norm2(def->frame_a.position));
  if (squared_span > reach * reach * glms_vec3_distance2(from, instances->frame.eye)) return false;
  add_thread_instance(instances, from, to, with_tag(STEEL, 0));
  return true;
}

void add_joint_instances(Instances *instances, const Picture *picture) {
  const Snapshot *snapshot = picture->snapshot;
  for (int slot = 0; slot < snapshot->joint_slots; slot++)
    if (snapshot->joints[slot].handle.generation &&
        !add_far_joint(instances, picture, &snapshot->joints[slot].def))
      add_joint(instances, picture, &snapshot->joints[slot].def);
}
