// Choosing the two bodies that a gear acts on, from the four ends of its two joints. joints/gear.c
// explains the layouts. The choice depends on which bodies are static and where those are, so it is
// checked before every step.
#include "physics/joints/parts.h"
#include "physics/world/world.h"

// On a carrier, two axes are parallel if the sine of their angle is below this, and two parallel
// hinges are on one line if they are nearer than the least length of a shape. The sine is the least
// at which a bearing is exact.
#define PARALLEL_SINE (1.1f / MAX_ANGLE_GEARING)

// One end of a joint.
typedef struct End {
  int body;      // NONE if it cannot move
  tp_pose frame; // in that body, or else in the world
} End;

static End end_of(const tp_world *world, const Joint *joint, int side) {
  int index = joint->ends[side].body;
  tp_pose frame = side ? joint->def.frame_b : joint->def.frame_a;
  if (index == NONE) return (End){NONE, frame};
  const Body *body = &world->bodies.items[index];
  return body->def.type == TP_STATIC ? (End){NONE, pose_to_world(body->pose, frame)}
                                     : (End){index, frame};
}

// Returns false if more than two bodies move. `chosen` are the gear's own ends.
static bool lay_out_directly(const End ends[4], End chosen[2], Gearing *gearing) {
  chosen[0] = chosen[1] = (End){NONE, IDENTITY_POSE};
  for (int i = 0; i < 4; i++) {
    GearedJoint *joint = &gearing->joints[i / 2];
    joint->owners[i % 2] = ON_WORLD;
    joint->frames[i % 2] = ends[i].frame;
    if (ends[i].body == NONE) continue;
    int side = chosen[0].body != NONE && chosen[0].body != ends[i].body;
    if (chosen[side].body == NONE) chosen[side] = ends[i];
    if (chosen[side].body != ends[i].body) return false;
    joint->owners[i % 2] = side ? ON_B : ON_A;
    joint->frames[i % 2] = pose_to_local(chosen[side].frame, ends[i].frame);
  }
  return true;
}

// Chooses what a joint measures itself against, given both joints' frames in the carrier. Returns
// false if the two move along or about one line, so that neither can see the other's support.
static bool choose_landmark(GearedJoint *joint, tp_pose own, tp_pose other, bool other_is_hinge) {
  vec3s axis = frame_axis(own, 0);
  bool parallel = length(cross(axis, frame_axis(other, 0))) < PARALLEL_SINE;
  if (!parallel) return true;
  if (!joint->is_hinge) return other_is_hinge;
  joint->watched = other_is_hinge ? WATCH_ORIGIN : 1;
  return !other_is_hinge || length(cross(axis, sub(other.position, own.position))) >= TP_MIN_LENGTH;
}

static bool lay_out_on_carrier(const End ends[4], End chosen[2], Gearing *gearing) {
  for (int i = 0; i < 2; i++)
    for (int k = 2; k < 4; k++) {
      if (ends[i].body == NONE || ends[i].body != ends[k].body) continue;
      GearedJoint *joints = gearing->joints;
      chosen[0] = ends[i ^ 1];
      chosen[1] = ends[k ^ 1];
      joints[0].is_reversed = i == 0;
      joints[1].is_reversed = k == 2;
      return choose_landmark(&joints[0], ends[i].frame, ends[k].frame, joints[1].is_hinge) &&
             choose_landmark(&joints[1], ends[k].frame, ends[i].frame, joints[0].is_hinge);
    }
  return false;
}

tp_status lay_out_gear(const tp_world *world, tp_joint_spec *spec, Gearing *gearing) {
  const Joint *joints[2] = {find_joint(world, spec->joint_a), find_joint(world, spec->joint_b)};
  if (!joints[0] || !joints[1]) return TP_NO_SUCH_JOINT;
  *gearing = (Gearing){.layout = GEAR_IDLE};
  spec->def.a = joints[0]->def.a; // An idle gear still needs a body.
  spec->def.b = (tp_body){0};
  spec->def.frame_a = spec->def.frame_b = IDENTITY_POSE;

  End ends[4], chosen[2];
  Gearing found = {0};
  for (int i = 0; i < 2; i++) {
    const tp_joint_info *info = &joint_kind(&joints[i]->def)->info;
    if (!info->is_gearable || joints[0] == joints[1]) return TP_NOT_GEARABLE;
    found.joints[i].is_hinge = info->coordinate == TP_COORDINATE_ANGLE;
    for (int side = 0; side < 2; side++) ends[2 * i + side] = end_of(world, joints[i], side);
  }
  if (is_suspended(world, joints[0]) || is_suspended(world, joints[1])) return TP_OK;
  if (lay_out_directly(ends, chosen, &found))
    found.layout = GEAR_DIRECT;
  else if (lay_out_on_carrier(ends, chosen, &found))
    found.layout = GEAR_ON_CARRIER;
  else
    return TP_BAD_GEAR_LAYOUT;
  if (chosen[0].body == NONE) return TP_OK;

  *gearing = found;
  spec->def.a = body_handle(&world->bodies, chosen[0].body);
  spec->def.frame_a = chosen[0].frame;
  if (chosen[1].body == NONE) return TP_OK;
  spec->def.b = body_handle(&world->bodies, chosen[1].body);
  spec->def.frame_b = chosen[1].frame;
  return TP_OK;
}

tp_status check_gear(const tp_world *world, const tp_joint_spec *spec) {
  tp_joint_spec copy = *spec;
  Gearing gearing;
  return lay_out_gear(world, &copy, &gearing);
}

// ---- Following changes

static bool are_laid_out_alike(const GearedJoint *a, const GearedJoint *b) {
  for (int side = 0; side < 2; side++)
    if (a->owners[side] != b->owners[side] || !poses_are_equal(a->frames[side], b->frames[side]))
      return false;
  return a->is_hinge == b->is_hinge && a->is_reversed == b->is_reversed && a->watched == b->watched;
}

tp_status refit_gear(tp_world *world, int gear) {
  const Joint *joint = &world->graph.joints.items[gear];
  const Gearing *old = &joint->cache.gearing;
  tp_joint_spec spec = joint->spec;
  Gearing fresh = {0};
  tp_status status = lay_out_gear(world, &spec, &fresh);
  if (fresh.layout == old->layout && are_laid_out_alike(&fresh.joints[0], &old->joints[0]) &&
      are_laid_out_alike(&fresh.joints[1], &old->joints[1]) &&
      (int)spec.def.a.index == joint->ends[0].body &&
      (spec.def.b.generation ? (int)spec.def.b.index : NONE) == joint->ends[1].body &&
      poses_are_equal(spec.def.frame_a, joint->def.frame_a) &&
      poses_are_equal(spec.def.frame_b, joint->def.frame_b))
    return TP_OK;
  redefine_joint(world, gear, spec);
  return status;
}

static bool is_gear_of(const Joint *gear, int joint) {
  return gear->generation & 1 && joint_kind(&gear->def)->info.is_gear &&
         ((int)gear->spec.joint_a.index == joint || (int)gear->spec.joint_b.index == joint);
}

void refit_gears_of(tp_world *world, int joint) {
  const JointSet *joints = &world->graph.joints;
  for (int i = 0; joints->gear_count > 0 && i < joints->count; i++)
    if (is_gear_of(&joints->items[i], joint)) (void)refit_gear(world, i);
}

void remove_gears_of(tp_world *world, int joint) {
  const JointSet *joints = &world->graph.joints;
  for (int i = 0; joints->gear_count > 0 && i < joints->count; i++)
    if (is_gear_of(&joints->items[i], joint)) remove_joint(world, i);
}
