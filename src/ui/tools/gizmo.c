// The gizmo is three arrows and three rings on the selection, which move and rotate it exactly
// while paused. It has a constant size on screen, and is picked in screen space.
#include "ui/editor.h"

// These are in ems. The arrows reach beyond the rings, so that they are easy to pick.
#define ARROW_LENGTH 6.5f
#define RING_RADIUS 4.2f
// The cursor picks a part within this many ems, because a thin line is hard to hit.
#define PICK_RADIUS 0.55f
// A ring of this many lines looks round at that size.
#define RING_SEGMENTS 48
#define TURN_STEP 15 // degrees while snapping, so that six make a right angle
// If the cosine between the ray and a ring's axis is below this, the ring is seen edge on and its
// plane gives no useful point.
#define EDGE_ON 0.15f

static const uint32_t axis_colors[3] = {0xe5484d, 0x3fae5a, 0x3b82f6};

void record_start_poses(Sandbox *sandbox) {
  Editor *editor = sandbox->editor;
  arrclear(editor->tools.start_poses);
  for (int i = 0; i < arrlen(editor->selection.bodies); i++) {
    SceneBody body;
    if (shown_body(&editor->document, editor->selection.bodies[i], &body))
      arrput(editor->tools.start_poses, ((StartPose){body.id, pose_of(&body.def)}));
    const SceneSoft *soft = described_soft(&editor->document, editor->selection.bodies[i]);
    if (soft)
      arrput(editor->tools.start_poses,
             ((StartPose){soft->id, {soft->def.position, soft->def.rotation}}));
  }
}

void move_from_start_poses(Sandbox *sandbox, vec3s pivot, versors turn, vec3s shift) {
  const StartPose *start_poses = sandbox->editor->tools.start_poses;
  for (int i = 0; i < arrlen(start_poses); i++) {
    tp_pose pose = start_poses[i].pose;
    // Without a rotation we skip this, because rounding would spoil the exact numbers of the scene
    // file.
    if (turn.w != 1) {
      pose.position = world_point((tp_pose){pivot, turn}, glms_vec3_sub(pose.position, pivot));
      pose.rotation = turned(pose.rotation, turn);
    }
    pose.position = glms_vec3_add(pose.position, shift);
    Document *document = &sandbox->editor->document;
    if (described_soft(document, start_poses[i].id))
      report_soft_edit(sandbox, document_move_soft(document, "Move", start_poses[i].id, pose));
    else
      document_move_body(document, "Move", start_poses[i].id, pose);
  }
}

// One rigid body rotates about its origin, and anything else about the centre of its bounds.
static bool find_pivot(const Sandbox *sandbox, vec3s *pivot) {
  const Editor *editor = sandbox->editor;
  Tool tool = editor->tools.tool;
  tp_aabb bounds;
  if (editor->tools.gizmo.hidden || !sim_pacing(sandbox->sim).paused ||
      (tool != TOOL_DRAG && tool != TOOL_SELECT) || editor->tools.gesture.drag == DRAG_BODY ||
      !selection_bounds(sandbox, &bounds))
    return false;
  // It would also cover a free-body diagram.
  const DebugResult *debug = sandbox->view->snapshot.debug;
  if (debug && arrlen(debug->diagrams) > 0) return false;
  // Between two bodies, the gizmo would cover the contact that is being inspected.
  if (sandbox->paired_body && panel_is_open(sandbox, &inspection_panel)) return false;
  int slot = sandbox_slot(sandbox, sandbox->selected_body);
  bool alone = arrlen(editor->selection.bodies) == 1 && slot >= 0;
  *pivot = alone ? sandbox->view->poses[slot].position : box_middle(bounds);
  return true;
}

bool shows_gizmo(const Sandbox *sandbox) { return find_pivot(sandbox, &(vec3s){0}); }

static float metres_per_em(const Sandbox *sandbox, vec3s at) {
  return gui_em() * camera_pixel_size(&sandbox->camera, at);
}

// Returns the point a fraction of the way along an arrow or around a ring.
static vec3s gizmo_point(const Sandbox *sandbox, vec3s pivot, int part, float fraction) {
  float em = metres_per_em(sandbox, pivot), angle = 2 * GLM_PIf * fraction;
  if (part < FIRST_RING)
    return moved_along(pivot, unit_axis(part), glm_lerp(1, ARROW_LENGTH, fraction) * em);
  vec3s point = moved_along(pivot, unit_axis((part + 1) % 3), RING_RADIUS * em * cosf(angle));
  return moved_along(point, unit_axis((part + 2) % 3), RING_RADIUS * em * sinf(angle));
}

// In flat mode there are only the two arrows in the plane, and the ring about its normal.
static bool is_offered(const Sandbox *sandbox, int part) {
  return !(flat_locks(sandbox) & TP_LOCK_X << part);
}

// Only the near half of each ring is shown, which makes the three easier to tell apart.
static bool is_hidden(const Sandbox *sandbox, vec3s pivot, int part, vec3s point) {
  vec3s away = glms_vec3_normalize(glms_vec3_sub(pivot, camera_eye(&sandbox->camera)));
  if (sandbox->camera.orthographic) away = camera_forward(&sandbox->camera);
  vec3s out = glms_vec3_normalize(glms_vec3_sub(point, pivot));
  return part >= FIRST_RING && glms_vec3_dot(out, away) > 0.2f;
}

void find_hovered_gizmo_part(Sandbox *sandbox) {
  Gizmo *gizmo = &sandbox->editor->tools.gizmo;
  gizmo->hovered = NO_GIZMO_PART;
  if (!sandbox->pointer.in_scene || !find_pivot(sandbox, &gizmo->pivot)) return;
  float nearest = PICK_RADIUS * gui_em();
  for (int part = 0; part < GIZMO_PARTS; part++) {
    // Where a ring crosses an arrow, the arrow wins.
    if (part == FIRST_RING && gizmo->hovered != NO_GIZMO_PART) return;
    for (int i = 0; i <= 2 * RING_SEGMENTS && is_offered(sandbox, part); i++) {
      vec3s point = gizmo_point(sandbox, gizmo->pivot, part, i / (2.0f * RING_SEGMENTS));
      vec2s pixel;
      if (is_hidden(sandbox, gizmo->pivot, part, point) ||
          !camera_project(&sandbox->camera, point, &pixel) ||
          glms_vec2_distance(pixel, sandbox->pointer.pixel) >= nearest)
        continue;
      nearest = glms_vec2_distance(pixel, sandbox->pointer.pixel);
      gizmo->hovered = part;
      gizmo->grip = point;
    }
  }
}

void start_gizmo_drag(Sandbox *sandbox) {
  record_start_poses(sandbox);
  sandbox->editor->tools.gizmo.amount = 0;
}

// Returns where along a line the ray passes it. We intersect the ray with the plane that holds the
// line and faces the eye.
static float distance_along(tp_ray ray, vec3s point, vec3s direction) {
  vec3s sight = glms_vec3_sub(point, ray.origin);
  vec3s normal = moved_along(sight, direction, -glms_vec3_dot(sight, direction));
  float distance = ray_to_plane(ray, point, normal);
  if (!(distance > 0)) return NAN;
  return glms_vec3_dot(glms_vec3_sub(ray_point(ray, distance), point), direction);
}

static float dragged_along(const Sandbox *sandbox, vec3s point, vec3s direction) {
  return distance_along(sandbox->pointer.ray, point, direction) -
         distance_along(sandbox->editor->tools.gesture.start.ray, point, direction);
}

static float dragged_degrees(const Sandbox *sandbox, const Gizmo *gizmo, vec3s axis) {
  tp_ray ray = sandbox->pointer.ray, start = sandbox->editor->tools.gesture.start.ray;
  if (fabsf(glms_vec3_dot(start.direction, axis)) < EDGE_ON) {
    vec3s spoke = glms_vec3_sub(gizmo->grip, gizmo->pivot);
    vec3s tangent = glms_vec3_normalize(glms_vec3_cross(axis, spoke));
    return glm_deg(dragged_along(sandbox, gizmo->grip, tangent) / glms_vec3_norm(spoke));
  }
  float distance = ray_to_plane(ray, gizmo->pivot, axis);
  if (!(distance > 0)) return NAN;
  vec3s from =
      glms_vec3_sub(ray_point(start, ray_to_plane(start, gizmo->pivot, axis)), gizmo->pivot);
  vec3s to = glms_vec3_sub(ray_point(ray, distance), gizmo->pivot);
  return glm_deg(atan2f(glms_vec3_dot(glms_vec3_cross(from, to), axis), glms_vec3_dot(from, to)));
}

void update_gizmo_drag(Sandbox *sandbox) {
  Gizmo *gizmo = &sandbox->editor->tools.gizmo;
  bool turns = gizmo->hovered >= FIRST_RING;
  vec3s axis = unit_axis(gizmo->hovered % 3);
  float step = grid_step(sandbox), amount;
  if (turns) {
    amount = snapped(dragged_degrees(sandbox, gizmo, axis), step > 0 ? TURN_STEP : 1);
  } else {
    float from = glms_vec3_dot(gizmo->pivot, axis);
    amount = snapped(from + dragged_along(sandbox, gizmo->pivot, axis), step) - from;
  }
  if (!(fabsf(amount) < TP_MAX_LENGTH) || amount == gizmo->amount) return;
  gizmo->amount = amount;
  move_from_start_poses(sandbox, gizmo->pivot, glms_quatv(turns ? glm_rad(amount) : 0, axis),
                        glms_vec3_scale(axis, turns ? 0 : amount));
}

static void draw_gizmo_part(Sandbox *sandbox, vec3s pivot, int part, bool lit) {
  LineStyle style = {lit ? 0xffd23f : axis_colors[part % 3], part < FIRST_RING ? 4 : 2.5f, true};
  if (part < FIRST_RING) {
    add_debug_arrow(&sandbox->debug_draw, gizmo_point(sandbox, pivot, part, 0),
                    gizmo_point(sandbox, pivot, part, 1), style);
    return;
  }
  for (int i = 0; i < RING_SEGMENTS; i++) {
    vec3s from = gizmo_point(sandbox, pivot, part, (float)i / RING_SEGMENTS);
    vec3s to = gizmo_point(sandbox, pivot, part, (i + 1.0f) / RING_SEGMENTS);
    if (lit || !is_hidden(sandbox, pivot, part, from))
      add_debug_line(&sandbox->debug_draw, from, to, style);
  }
}

void draw_gizmo(Sandbox *sandbox) {
  const Gizmo *gizmo = &sandbox->editor->tools.gizmo;
  bool dragging = sandbox->editor->tools.gesture.drag == DRAG_GIZMO;
  vec3s pivot;
  if (!find_pivot(sandbox, &pivot)) return;
  bool turns = gizmo->hovered >= FIRST_RING;
  if (dragging && turns) pivot = gizmo->pivot;
  for (int part = GIZMO_PARTS - 1; part >= 0; part--)
    if (dragging ? part == gizmo->hovered : is_offered(sandbox, part))
      draw_gizmo_part(sandbox, pivot, part, part == gizmo->hovered);
  if (!dragging) return;
  char text[48];
  snprintf(text, sizeof text, "%+.4g%s %c", gizmo->amount, turns ? "° about" : " m along",
           "xyz"[gizmo->hovered % 3]);
  add_debug_label(&sandbox->debug_draw, pivot, text, GUI_TEXT);
}
