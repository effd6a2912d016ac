// Draws each joint as the mechanical parts that tp_describe_joint() lists for its type: ropes that
// sag, coils, rods, pins and rails. Their thickness follows the size of the smaller body.
#include "render/joint_visuals.h"

#define ROPE_SEGMENTS 14 // enough straight segments for a hanging rope to look curved
// When two bodies are fewer pixels apart than this, a joint's parts are too small to make out.
#define FAR_JOINT_PIXELS 24.0f

JointEnd drawn_end(const FrameInput *picture, tp_body body, tp_pose frame) {
  JointEnd end = {frame.position, glms_quat_rotatev(frame.rotation, (vec3s){{1, 0, 0}}),
                  frame.rotation, .radius = INFINITY};
  int slot = snapshot_slot_of(picture->snapshot, body);
  if (slot < 0) return end;
  tp_pose pose = picture->poses[slot];
  end.origin = pose.position;
  end.anchor = glms_vec3_add(pose.position, glms_quat_rotatev(pose.rotation, end.anchor));
  end.axis = glms_quat_rotatev(pose.rotation, end.axis);
  end.rotation = glms_quat_mul(pose.rotation, end.rotation);
  end.moves = picture->snapshot->bodies[slot].type != TP_STATIC;
  if (end.moves) {
    vec3s half = half_extents(&picture->snapshot->bodies[slot].shape);
    end.radius = fminf(middle_extent(half), 6 * glms_vec3_min(half));
  }
  return end;
}

static unsigned visuals_of(const tp_joint_def *def) {
  return tp_describe_joint(def->type)->visuals;
}

void add_joint_ball(Instances *instances, vec3s at, float radius, uint32_t color) {
  tp_shape ball = {.type = TP_SPHERE, .radius = radius};
  add_shape_instance(instances, &ball, (tp_pose){at, glms_quat_identity()}, with_edge_tag(color, 1),
                     1 << LAYER_SOLID | 1 << LAYER_SHADOW);
}

// A slack rope hangs as a parabola, whose length is about chord + 8 sag^2 / (3 chord). Ends that
// are close together let it hang in a fold, half its length deep.
void add_rope(Instances *instances, vec3s from, vec3s to, float length, float radius) {
  float chord = glms_vec3_distance(from, to), slack = length - chord;
  if (slack < 0.002f * length) {
    add_rod_instance(instances, from, to, radius, with_edge_tag(HEMP, 2));
    return;
  }
  float sag = sqrtf(3 * chord * slack / 8 + slack * slack / 4);
  vec3s last = from;
  for (int i = 1; i <= ROPE_SEGMENTS; i++) {
    float t = (float)i / ROPE_SEGMENTS;
    vec3s next = glms_vec3_lerp(from, to, t);
    next.y -= 4 * sag * t * (1 - t);
    add_rod_instance(instances, last, next, radius, with_edge_tag(HEMP, 2));
    last = next;
  }
}

// Adds the parts that run from one anchor to the other, with a ball at each end.
static void add_link(Instances *instances, const tp_joint_def *def, JointEnd a, JointEnd b,
                     float thickness) {
  unsigned visuals = visuals_of(def);
  if (visuals & TP_VISUAL_ROPE)
    add_rope(instances, a.anchor, b.anchor, def->length, 0.6f * thickness);
  if (visuals & TP_VISUAL_COIL)
    add_spring_instance(instances, a.anchor, b.anchor, 4.5f * thickness, with_edge_tag(STEEL, 0));
  if (visuals & TP_VISUAL_ROD)
    add_rod_instance(instances, a.anchor, b.anchor, thickness, with_edge_tag(STEEL, 0));
  add_joint_ball(instances, a.anchor, 1.8f * thickness, BRASS);
  add_joint_ball(instances, b.anchor, 1.8f * thickness, BRASS);
}

static void add_rail(Instances *instances, const tp_joint_def *def, JointEnd a, JointEnd b,
                     float thickness) {
  float travel = glms_vec3_dot(glms_vec3_sub(a.anchor, b.anchor), b.axis),
        spare = 2 * thickness / THICKNESS_FRACTION;
  float low = isfinite(def->limits.low) ? def->limits.low : fminf(travel, 0) - spare;
  float high = isfinite(def->limits.high) ? def->limits.high : fmaxf(travel, 0) + spare;
  vec3s ends[] = {along(b.anchor, b.axis, low), along(b.anchor, b.axis, high)};
  add_rod_instance(instances, ends[0], ends[1], thickness, with_edge_tag(STEEL, 0));
  if (isfinite(def->limits.low)) add_joint_ball(instances, ends[0], 1.8f * thickness, BRASS);
  if (isfinite(def->limits.high)) add_joint_ball(instances, ends[1], 1.8f * thickness, BRASS);
}

// A wheel's spring stands beside it, on the side of its chassis.
static void add_strut(Instances *instances, JointEnd wheel, JointEnd chassis, float thickness) {
  float inward = glms_vec3_dot(glms_vec3_sub(chassis.origin, chassis.anchor), chassis.axis);
  float offset = copysignf(fminf(8 * thickness, fabsf(inward)), inward);
  vec3s up = glms_quat_rotatev(chassis.rotation, (vec3s){{0, 1, 0}});
  add_spring_instance(instances, along(wheel.anchor, chassis.axis, offset),
                      along(along(chassis.anchor, chassis.axis, offset), up, 12 * thickness),
                      2.5f * thickness, with_edge_tag(STEEL, 0));
}

static void add_joint(Instances *instances, const FrameInput *picture, const SnapshotJoint *joint) {
  const tp_joint_def *def = &joint->def;
  unsigned visuals = visuals_of(def);
  if (visuals & TP_VISUAL_GEARS) {
    add_gears(instances, picture, joint->description);
    return;
  }
  JointEnd a = drawn_end(picture, def->a, def->frame_a),
           b = drawn_end(picture, def->b, def->frame_b);
  float thickness = THICKNESS_FRACTION * fminf(a.radius, b.radius);
  if (!isfinite(thickness)) return;
  // An arm shows where an anchor lies outside its body, as a pendulum's does.
  if (a.moves) add_rod_instance(instances, a.origin, a.anchor, thickness, with_edge_tag(STEEL, 0));
  if (b.moves && !(visuals & TP_VISUAL_WIRE))
    add_rod_instance(instances, b.origin, b.anchor, thickness, with_edge_tag(STEEL, 0));

  if (visuals & TP_VISUAL_PULLEYS) add_pulleys(instances, joint, a, b, thickness);
  if (visuals & TP_VISUAL_WIRE) add_wire(instances, &joint->description->spec, b, thickness);
  if (visuals & TP_VISUAL_STRUT && joint->description->spec.spring.stiffness > 0)
    add_strut(instances, a, b, thickness);
  if (visuals & (TP_VISUAL_ROD | TP_VISUAL_ROPE | TP_VISUAL_COIL))
    add_link(instances, def, a, b, thickness);
  if (visuals & TP_VISUAL_PIN)
    add_rod_instance(instances, along(a.anchor, a.axis, -8 * thickness),
                     along(a.anchor, a.axis, 8 * thickness), 2.2f * thickness,
                     with_edge_tag(BRASS, 1));
  if (visuals & TP_VISUAL_RAIL) add_rail(instances, def, a, b, thickness);
  if (visuals & TP_VISUAL_BALL) add_joint_ball(instances, a.anchor, 2.4f * thickness, BRASS);
  if (visuals & TP_VISUAL_WELD) add_joint_ball(instances, a.anchor, 2.4f * thickness, STEEL);
}

// A distant joint between two moving bodies is drawn as one thin line, to keep a large net cheap.
static bool add_far_joint(Instances *instances, const FrameInput *picture,
                          const tp_joint_def *def) {
  const SnapshotBody *bodies = picture->snapshot->bodies;
  const unsigned long_parts = TP_VISUAL_RAIL | TP_VISUAL_PULLEYS | TP_VISUAL_WIRE;
  if (!def->b.generation || bodies[def->a.index].type == TP_STATIC ||
      bodies[def->b.index].type == TP_STATIC || visuals_of(def) & long_parts)
    return false;
  vec3s from = picture->poses[def->a.index].position, to = picture->poses[def->b.index].position;
  float reach = FAR_JOINT_PIXELS / pixels_per_metre(instances, from);
  float squared_span = glms_vec3_distance2(from, to);
  // Two origins may be close together while the anchors are far from both.
  squared_span = glm_max(squared_span, glms_vec3_norm2(def->frame_a.position));
  if (squared_span > reach * reach) return false;
  add_hairline_instance(instances, from, to, with_edge_tag(STEEL, 0));
  return true;
}

void add_joint_instances(Instances *instances, const FrameInput *picture) {
  const Snapshot *snapshot = picture->snapshot;
  for (int slot = 0; slot < snapshot->joint_slots; slot++)
    if (snapshot->joints[slot].handle.generation &&
        !add_far_joint(instances, picture, &snapshot->joints[slot].def))
      add_joint(instances, picture, &snapshot->joints[slot]);
}
