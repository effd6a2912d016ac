// The joints that need more of the Join tool than two anchors: pulleys, paths, gears and wheels.
#include "render/extents.h"
#include "scene/model/poses.h"
#include "ui/tools/join.h"

// A pulley that was not placed goes this many sizes of its body above the higher anchor.
#define PULLEY_HEIGHT 4
// A wheel's spring sinks by this fraction of its radius under a quarter of the chassis.
#define SAG_FRACTION 0.2f
#define SUSPENSION_DAMPING_RATIO 0.4f // usual for a car

// The radius of a wheel, or half the size of anything else.
static float radius_of(const Sandbox *sandbox, uint32_t body) {
  int slot = sandbox_slot(sandbox, body);
  return slot < 0 ? 0 : middle_extent(half_extents(&sandbox->view->snapshot.bodies[slot].shape));
}

static void add_and_select(Sandbox *sandbox, const SceneJoint *joint) {
  sandbox_select_joint(sandbox, document_set_joint(&sandbox->editor->document, "Join", joint));
  offer_inspector(sandbox);
}

// ---- Pulleys and wheels

void fit_pulley(const Sandbox *sandbox, const JointEnd *a, const JointEnd *b, SceneJoint *joint) {
  const Joiner *joiner = &sandbox->editor->tools.joiner;
  float height = fmaxf(a->point.y, b->point.y) + 2 * PULLEY_HEIGHT * radius_of(sandbox, a->body);
  for (int side = 0; side < 2; side++) {
    const JointEnd *end = side ? b : a;
    bool is_first = end->body == joiner->first;
    joint->spec.via[side] = joiner->point_count == 0
                                ? (vec3s){{end->point.x, height, end->point.z}}
                                : joiner->points[is_first ? 0 : joiner->point_count - 1];
  }
  joint->def.length = tp_measure_joint(&joint->spec, (tp_pose){a->point, a->pose.rotation},
                                       (tp_pose){b->point, b->pose.rotation});
}

// A wheel spins about its own centre, and its suspension is upright.
void fit_wheel(const Sandbox *sandbox, const JointEnd *a, const JointEnd *b, SceneJoint *joint) {
  tp_pose frame = {a->pose.position, turned(joint->def.frame_a.rotation, a->pose.rotation)};
  turn_y_towards(&frame.rotation, UP);
  joint->def.frame_a = pose_in_frame(a->pose, frame);
  joint->def.frame_b = pose_in_frame(b->pose, frame);
  float radius = radius_of(sandbox, a->body), gravity = -tp_default_settings().gravity.y;
  float load = b->dynamic ? sandbox_mass(sandbox, b->body) / 4 : sandbox_mass(sandbox, a->body);
  float stiffness = load * gravity / (SAG_FRACTION * radius);
  joint->spec.spring = (tp_joint_spring){
      .stiffness = stiffness, .damping = 2 * SUSPENSION_DAMPING_RATIO * sqrtf(stiffness * load)};
  joint->def.limits = (tp_range){-radius / 2, radius / 2};
}

// ---- Paths

static bool points_at(const Sandbox *sandbox, vec3s point) {
  vec2s pixel;
  return camera_project(&sandbox->camera, point, &pixel) &&
         glms_vec2_distance(pixel, sandbox->pointer.pixel) < gui_em();
}

static void finish_path(Sandbox *sandbox, const JointEnd *bead, bool closed) {
  Joiner *joiner = &sandbox->editor->tools.joiner;
  vec3s points[1 + MAX_JOIN_POINTS] = {bead->point};
  memcpy(points + 1, joiner->points, joiner->point_count * sizeof *points);
  SceneJoint joint = default_scene_joint(joiner->type);
  joint.a = bead->body;
  joint.def.frame_a.position = local_point(bead->pose, bead->point);
  joint.spec.closed = closed;
  tp_status status = tp_create_path(points, 1 + joiner->point_count, &joint.spec.path);
  if (!status) status = tp_check_joint_spec(&joint.spec);
  if (status) {
    sandbox_notify(sandbox, GUI_WARNING, "Not joined yet: %s.", tp_status_text(status));
  } else {
    joiner->first = 0;
    document_move_body(&sandbox->editor->document, "Join", bead->body, bead->pose);
    add_and_select(sandbox, &joint);
  }
  free_scene_joint(&joint);
}

static void click_for_path(Sandbox *sandbox, const JointEnd *bead, const JointEnd *clicked) {
  Joiner *joiner = &sandbox->editor->tools.joiner;
  int count = joiner->point_count;
  if (!bead->dynamic) {
    joiner->first = 0;
    sandbox_notify(sandbox, GUI_WARNING, "Not joined: begin with a body that is free to move.");
  } else if (clicked->body == bead->body) {
    finish_path(sandbox, bead, true);
  } else if (count == MAX_JOIN_POINTS || (count && points_at(sandbox, joiner->points[count - 1]))) {
    finish_path(sandbox, bead, false);
  } else {
    joiner->points[joiner->point_count++] = clicked->point;
  }
}

// ---- Gears

// The joint by which a clicked body can be geared, as seen from that body.
typedef struct Gearable {
  uint32_t id; // 0 if it has none
  bool turns;
  vec3s anchor,
      forward; // The body turns about `forward`, or moves along it, as the joint advances.
  float radius;
} Gearable;

// A joint of which the body is `a` is preferred, because a carrier is `b` of all that it carries.
static Gearable find_gearable(const Sandbox *sandbox, const JointEnd *end, uint32_t taken) {
  for (int side = 0; side < 2 && end->body; side++)
    for (int i = sandbox->scene->joint_count - 1; i >= 0; i--) {
      const SceneJoint *joint = &sandbox->scene->joints[i];
      const tp_joint_info *info = tp_describe_joint(joint->def.type);
      if (!info->is_gearable || joint->id == taken || (side ? joint->b : joint->a) != end->body)
        continue;
      tp_pose frame = pose_from_frame(end->pose, side ? joint->def.frame_b : joint->def.frame_a);
      return (Gearable){joint->id, info->coordinate == TP_COORDINATE_ANGLE, frame.position,
                        glms_quat_rotatev(frame.rotation, (vec3s){{side ? -1 : 1, 0, 0}}),
                        radius_of(sandbox, end->body)};
    }
  return (Gearable){0};
}

// How far the part of `own` that faces `other` moves in a direction, for each unit of its joint.
static float surface_travel(const Gearable *own, const Gearable *other, vec3s direction) {
  vec3s motion = own->turns
                     ? glms_vec3_cross(own->forward, glms_vec3_sub(other->anchor, own->anchor))
                     : own->forward;
  return copysignf(own->turns ? own->radius : 1, glms_vec3_dot(motion, direction));
}

// This is the ratio at which the two would roll on each other.
static float rolling_ratio(const Gearable *a, const Gearable *b) {
  if (!a->turns && !b->turns) return 1;
  vec3s tangent = !a->turns   ? a->forward
                  : !b->turns ? b->forward
                              : glms_vec3_cross(a->forward, glms_vec3_sub(b->anchor, a->anchor));
  return -surface_travel(b, a, tangent) / surface_travel(a, b, tangent);
}

// Only a world can tell whether the joints' bodies allow a gear, so one is built to try it.
static bool can_build_with(const Scene *scene, const SceneJoint *gear) {
  Scene *trial = copy_scene(scene);
  add_scene_joint(trial, gear);
  tp_world *world = build_world(trial, NULL, NULL);
  bool built = world != NULL;
  tp_destroy_world(world);
  free_scene(trial);
  return built;
}

static void click_for_gear(Sandbox *sandbox, const JointEnd *first, const JointEnd *second) {
  Joiner *joiner = &sandbox->editor->tools.joiner;
  joiner->first = 0;
  Gearable a = find_gearable(sandbox, first, 0), b = find_gearable(sandbox, second, a.id);
  if (!a.id || !b.id) {
    sandbox_notify(sandbox, GUI_WARNING, "Not geared: first give each body a hinge or a slider.");
    return;
  }
  SceneJoint gear = default_scene_joint(joiner->type);
  gear.geared[0] = a.id;
  gear.geared[1] = b.id;
  gear.spec.ratio = rolling_ratio(&a, &b);
  if (tp_check_joint_spec(&gear.spec) != TP_OK) gear.spec.ratio = 1;
  if (can_build_with(sandbox->scene, &gear))
    add_and_select(sandbox, &gear);
  else
    sandbox_notify(sandbox, GUI_WARNING, "Not geared: %s.", tp_status_text(TP_BAD_GEAR_LAYOUT));
}

// ---- Any of them

bool click_for_machine(Sandbox *sandbox, const JointEnd *first, const JointEnd *second) {
  Joiner *joiner = &sandbox->editor->tools.joiner;
  const tp_joint_info *info = tp_describe_joint(joiner->type);
  bool places_pulley = info->has_via && !second->dynamic && joiner->point_count < 2;
  if (places_pulley) joiner->points[joiner->point_count++] = second->point;
  if (info->has_path) click_for_path(sandbox, first, second);
  if (info->is_gear) click_for_gear(sandbox, first, second);
  return places_pulley || info->has_path || info->is_gear;
}

const char *join_hint(const Joiner *joiner) {
  const tp_joint_info *info = tp_describe_joint(joiner->type);
  if (info->is_gear)
    return joiner->first ? "Click the body to gear it to"
                         : "Click a body that has a hinge or a slider   ·   Esc: done";
  if (!joiner->first)
    return info->has_up_axis ? "Click the side of a wheel   ·   Esc: done"
                             : "Click a body where the joint should be   ·   Esc: done";
  if (info->has_path)
    return "Click the points of the curve   ·   The last again: finish   ·   The body: close it";
  if (info->has_via && joiner->point_count < 2)
    return "Click where a pulley goes, or the other body";
  return info->has_up_axis ? "Click the chassis"
                           : "Click the other body, or the sky to join it to the world";
}
