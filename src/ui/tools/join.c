// The Join tool makes a joint from one click on each of two bodies. A second click on the sky joins
// the first body to the world.
#include "ui/tools/join.h"

#include "physics/topple_joints.h"

// A click snaps to a body's centre within this many ems, or this fraction of its bounding radius.
#define SNAP_RADIUS 0.8f
#define SNAP_FRACTION 0.3f

static JointEnd end_on(const Sandbox *sandbox, uint32_t body) {
  int slot = sandbox_slot(sandbox, body);
  if (slot < 0) return (JointEnd){.pose.rotation = glms_quat_identity()};
  return (JointEnd){.body = body,
                    .pose = sandbox->view->poses[slot],
                    .dynamic = sandbox->view->snapshot.bodies[slot].type == TP_DYNAMIC};
}

// Returns where a joint would hold the body under the cursor. A rope, rod or spring always takes a
// sphere by its centre, which makes it a simple pendulum. Alt turns the snapping off.
static vec3s pointed_anchor(const Sandbox *sandbox, int slot) {
  const Joiner *joiner = &sandbox->editor->tools.joiner;
  const SnapshotBody *body = &sandbox->view->snapshot.bodies[slot];
  vec3s center = world_point(sandbox->view->poses[slot], local_center_of(body));
  float reach = fmaxf(SNAP_RADIUS * gui_em(), SNAP_FRACTION * bounding_radius(&body->shape) /
                                                  camera_pixel_size(&sandbox->camera, center));
  vec2s pixel;
  bool is_near = !is_unbounded(&body->shape) && body->type != TP_STATIC &&
                 camera_project(&sandbox->camera, center, &pixel) &&
                 glms_vec2_distance(pixel, sandbox->pointer.pixel) < reach;
  bool is_bob = body->shape.type == TP_SPHERE && tp_describe_joint(joiner->type)->has_length;
  bool snaps = (is_near || is_bob) && !(sandbox->editor->input.mods & GLFW_MOD_ALT);
  return snaps || joiner->anchor == ANCHOR_CENTER ? center
                                                  : flattened(sandbox, sandbox->pointer.hit.point);
}

static JointEnd first_end(const Sandbox *sandbox) {
  const Joiner *joiner = &sandbox->editor->tools.joiner;
  JointEnd end = end_on(sandbox, joiner->first);
  end.point = world_point(end.pose, joiner->point);
  return end;
}

// A click on the ground or on the sky means the world. The point is taken in the vertical plane
// through the first end, so that a body can hang from mid-air, unless the ground is nearer.
static JointEnd second_end(const Sandbox *sandbox, const JointEnd *first) {
  const Pointer *pointer = &sandbox->pointer;
  int slot = sandbox_slot(sandbox, pointer->body);
  bool on_body = slot >= 0 && sandbox->view->snapshot.bodies[slot].shape.type != TP_PLANE;
  JointEnd end = end_on(sandbox, on_body ? pointer->body : 0);
  vec3s facing = camera_forward(&sandbox->camera);
  if (!sandbox->camera.orthographic) facing.y = 0;
  float distance = fabsf(ray_to_plane(pointer->ray, first->point, facing));
  if (slot >= 0 && (on_body || !(distance < pointer->hit.distance)))
    distance = pointer->hit.distance;
  end.point = ray_point(pointer->ray, fminf(distance, TP_MAX_LENGTH));
  if (on_body) {
    end.point = pointed_anchor(sandbox, slot);
    return end;
  }
  if (is_flat(sandbox)) point_in_flat_plane(sandbox, pointer->ray, &end.point);
  for (int i = 0; i < 3; i++) end.point.raw[i] = snapped(end.point.raw[i], grid_step(sandbox));
  end.point = flattened(sandbox, end.point);
  return end;
}

static tp_pose joint_frame(const Sandbox *sandbox, const JointEnd *first, const JointEnd *second) {
  const Joiner *joiner = &sandbox->editor->tools.joiner;
  vec3s axis = joiner->axis < 3 ? unit_axis(joiner->axis)
                                : glms_quat_rotatev(first->pose.rotation, joiner->normal);
  // In a plane, a slider runs along the line between the clicks, and a hinge turns about the
  // normal.
  if (is_flat(sandbox) && joiner->axis == 3) {
    vec3s span = glms_vec3_sub(second->point, first->point);
    bool slides = tp_describe_joint(joiner->type)->coordinate == TP_COORDINATE_TRAVEL;
    axis = slides && glms_vec3_norm2(span) > 0 ? span : flat_normal(sandbox);
  }
  bool between = joiner->anchor == ANCHOR_BETWEEN;
  return (tp_pose){between ? glms_vec3_center(first->point, second->point) : first->point,
                   glms_quat_from_vecs(unit_axis(0), glms_vec3_normalize(axis))};
}

static tp_pose frame_in(const JointEnd *end, tp_pose frame) {
  return (tp_pose){local_point(end->pose, frame.position),
                   turned(frame.rotation, glms_quat_conjugate(end->pose.rotation))};
}

// With k = 40 m / L, the body's weight stretches the spring by g / 40, or a quarter, of its length.
// The damping is a twentieth of the critical 2 sqrt(k m), so the motion dies away in a few swings.
static void tune_spring(const Sandbox *sandbox, uint32_t body, tp_joint_def *spring) {
  float mass = sandbox_mass(sandbox, body);
  spring->stiffness = 40 * mass / fmaxf(spring->length, TP_MIN_LENGTH);
  spring->damping = 0.1f * sqrtf(spring->stiffness * mass);
}

static SceneJoint make_joint(const Sandbox *sandbox, const JointEnd *first,
                             const JointEnd *second) {
  SceneJoint joint = default_scene_joint(sandbox->editor->tools.joiner.type);
  const JointEnd *a = first->dynamic ? first : second, *b = first->dynamic ? second : first;
  joint.a = a->body;
  joint.b = b->body;
  const tp_joint_info *info = tp_describe_joint(joint.def.type);
  if (!info->has_length) {
    joint.def.frame_a = frame_in(a, joint_frame(sandbox, first, second));
    joint.def.frame_b = frame_in(b, joint_frame(sandbox, first, second));
    if (info->has_up_axis) fit_wheel(sandbox, a, b, &joint);
    return joint;
  }
  joint.def.frame_a.position = local_point(a->pose, a->point);
  joint.def.frame_b.position = local_point(b->pose, b->point);
  joint.def.length = glms_vec3_distance(a->point, b->point);
  joint.def.collide = true;
  if (info->has_via) fit_pulley(sandbox, a, b, &joint);
  if (info->is_spring) tune_spring(sandbox, a->body, &joint.def);
  return joint;
}

void click_to_join(Sandbox *sandbox) {
  Document *document = &sandbox->editor->document;
  Joiner *joiner = &sandbox->editor->tools.joiner;
  JointEnd first = first_end(sandbox);
  if (!first.body) {
    JointEnd clicked = end_on(sandbox, sandbox->pointer.body);
    joiner->first = clicked.body;
    joiner->point_count = 0;
    if (!clicked.body) return;
    joiner->point =
        local_point(clicked.pose, pointed_anchor(sandbox, sandbox_slot(sandbox, clicked.body)));
    joiner->normal =
        glms_quat_rotatev(glms_quat_conjugate(clicked.pose.rotation), sandbox->pointer.hit.normal);
    return;
  }
  JointEnd second = second_end(sandbox, &first);
  if (click_for_machine(sandbox, &first, &second)) return;
  if (second.body == first.body) {
    sandbox_notify(sandbox, GUI_WARNING,
                   "Click another body, or the sky to join this to the world.");
    return;
  }
  if (!first.dynamic && !second.dynamic) {
    joiner->first = 0;
    sandbox_notify(sandbox, GUI_WARNING, "Not joined: one of the two must be free to move.");
    return;
  }
  SceneJoint joint = make_joint(sandbox, &first, &second);
  joiner->first = 0;
  // The joint fits the bodies as they are now, so this is also how they must start.
  document_move_body(document, "Join", first.body, first.pose);
  if (second.body) document_move_body(document, "Join", second.body, second.pose);
  sandbox_select_joint(sandbox, document_set_joint(document, "Join", &joint));
  offer_inspector(sandbox);
}

void draw_join_preview(Sandbox *sandbox) {
  const Joiner *joiner = &sandbox->editor->tools.joiner;
  const Pointer *pointer = &sandbox->pointer;
  DebugDrawList *marks = &sandbox->debug_draw;
  LineStyle dot = {TOOL_COLOR, 10, true}, line = {TOOL_COLOR, 2, true};
  JointEnd first = first_end(sandbox);
  if (!first.body) {
    int slot = pointer->in_scene ? sandbox_slot(sandbox, pointer->body) : -1;
    if (slot >= 0) add_debug_point(marks, pointed_anchor(sandbox, slot), dot);
    return;
  }
  JointEnd second = pointer->in_scene ? second_end(sandbox, &first) : first;
  add_debug_point(marks, first.point, dot);
  vec3s last = first.point;
  for (int i = 0; i <= joiner->point_count; i++) {
    vec3s next = i < joiner->point_count ? joiner->points[i] : second.point;
    add_debug_point(marks, next, dot);
    add_debug_line(marks, last, next, line);
    last = next;
  }
  const tp_joint_info *info = tp_describe_joint(joiner->type);
  char text[64];
  snprintf(text, sizeof text, info->has_length && !info->has_via ? "%s, %.3f m" : "%s",
           second.body || info->has_via || info->has_path ? info->name : "to the world",
           glms_vec3_distance(first.point, second.point));
  add_debug_label(marks, second.point, text, GUI_TEXT);
  if (!info->has_axis) return;
  tp_pose frame = joint_frame(sandbox, &first, &second);
  vec3s half = {{sandbox->editor->tools.scene_scale.size, 0, 0}};
  add_debug_arrow(marks, world_point(frame, glms_vec3_negate(half)), world_point(frame, half),
                  (LineStyle){0xe5484d, 3, true});
}
