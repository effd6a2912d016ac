// What joint_visuals.c shares with mechanism_visuals.c.
#ifndef RENDER_JOINT_VISUALS_H
#define RENDER_JOINT_VISUALS_H

#include "render/instance_builder.h"

#include <cglm/struct.h>

#define STEEL 0x59616eu
#define BRASS 0xd9a441u
#define HEMP 0x8a6a45u
// A rod's radius is this fraction of its body's, which is thin enough not to hide the body.
#define THICKNESS_FRACTION 0.09f

// One side of a joint.
typedef struct JointEnd {
  vec3s anchor, axis;
  versors rotation; // of its frame
  vec3s origin;     // of its body
  bool moves;
  float radius; // of its body, roughly; infinite if that does not move
} JointEnd;

JointEnd drawn_end(const FrameInput *picture, tp_body body, tp_pose frame);

static inline vec3s along(vec3s from, vec3s axis, float distance) {
  return glms_vec3_add(from, glms_vec3_scale(axis, distance));
}

void add_joint_ball(Instances *instances, vec3s at, float radius, uint32_t color);
void add_rope(Instances *instances, vec3s from, vec3s to, float length, float radius);

// ---- mechanism_visuals.c

void add_pulleys(Instances *instances, const SnapshotJoint *joint, JointEnd a, JointEnd b,
                 float thickness);
void add_wire(Instances *instances, const tp_joint_spec *spec, JointEnd b, float thickness);
void add_gears(Instances *instances, const FrameInput *picture, const SceneJoint *gear);

#endif
