// The gizmo is three arrows and three rings on the selection, which move and rotate it exactly
// while paused. It has a constant size on screen, and is picked in screen space.
#include "ui/editor.h"

#define ARROW_LENGTH 6.5f // ems
#define RING_RADIUS 4.2f
// The cursor picks a part within this many ems, because a thin line is hard to hit.
#define REACH 0.55f
#define RING_PIECES 48
#define TURN_STEP 15 // degrees while snapping, so that six make a right angle
// If the cosine between the ray and a ring's axis is below this, the ring is seen edge on and its
// plane gives no useful point.
#define EDGE_ON 0.15f

static const uint32_t axis_colors[3] = {0xe5484d, 0x3fae5a, 0x3b82f6};

void remember_origins(Sandbox *sandbox) {
  Editor *editor = sandbox->editor;
  arrclear(editor->tools.origins);
  for (int i = 0; i < arrlen(editor->selection.bodies); i++) {
    SceneBody body;
    if (shown_body(&editor->document, editor->selection.bodies[i], &body))
      arrput(editor->tools.origins, ((Origin){body.id, pose_of(&body.def)}));
  }
}

void move_origins(Sandbox *sandbox, vec3s pivot, versors turn, vec3s shift) {
  const Origin *origins = sandbox->editor->tools.origins;
  for (int i = 0; i < arrlen(origins); i++) {
    tp_pose pose = origins[i].pose;
    // Without a rotation we skip this, because rounding would spoil the exact numbers of the scene
    // file.
    if (turn.w != 1) {
      pose.position = world_point((tp_pose){pivot, turn}, glms_vec3_sub(pose.position, pivot));
      pose.rotation = turned(pose.rotation, turn);
    }
    pose.position = glms_vec3_add(pose.position, shift);
    document_move_body(&sandbox->editor->document, "Move", origins[i].id, pose);
  }
}

// One body rotates about its origin, and several about the centre of their bounds.
static bool find_pivot(const Sandbox *sandbox, vec3s *pivot) {
  const Editor *editor = sandbox->editor;
  Tool tool = editor->tools.tool;
  tp_aabb bounds;
  if (editor->tools.handles.withheld || !sim_pacing(sandbox->sim).paused ||
      (tool != TOOL_CARRY && tool != TOOL_SELECT) || editor->tools.gesture.drag == DRAG_CARRY ||
      !selection_bounds(sandbox, &bounds))
    return false;
  // Between two bodies, the gizmo would cover the contact that is being inspected.
  if (sandbox->paired_body && panel_is_open(sandbox, &inspection_panel)) return false;
  bool alone = arrlen(editor->selection.bodies) == 1;
  *pivot = alone ? sandbox->view->poses[sandbox_slot(sandbox, sandbox->selected_body)].position
                 : box_middle(bounds);
  return true;
}

static float metres_per_em(const Sandbox *sandbox, vec3s at) {
  return gui_em() * camera_pixel_size(&sandbox->camera, at);
}

// Returns the point a fraction of the way along an arrow or around a ring.
static vec3s handle_point(const Sandbox *sandbox, vec3s pivot, int handle, float fraction) {
  float em = metres_per_em(sandbox, pivot), angle = 2 * GLM_PIf * fraction;
  if (handle < FIRST_RING)
    return moved_along(pivot, unit_axis(handle), glm_lerp(1, ARROW_LENGTH, fraction) * em);
  vec3s point = moved_along(pivot, unit_axis((handle + 1) % 3), RING_RADIUS * em * cosf(angle));
  return moved_along(point, unit_axis((handle + 2) % 3), RING_RADIUS * em * sinf(angle));
}

// Only the near half of each ring is shown, which makes the three easier to tell apart.
static bool is_hidden(const Sandbox *sandbox, vec3s pivot, int handle, vec3s point) {
  vec3s away = glms_vec3_normalize(glms_vec3_sub(pivot, camera_eye(&sandbox->camera)));
  vec3s out = glms_vec3_normalize(glms_vec3_sub(point, pivot));
  return handle >= FIRST_RING && glms_vec3_dot(out, away) > 0.2f;
}

void find_hovered_handle(Sandbox *sandbox) {
  Handles *handles = &sandbox->editor->tools.handles;
  handles->hovered = NO_HANDLE;
  if (!sandbox->pointer.in_scene || !find_pivot(sandbox, &handles->pivot)) return;
  float nearest = REACH * gui_em();
  for (int handle = 0; handle < HANDLES; handle++) {
    // Where a ring crosses an arrow, the arrow wins.
    if (handle == FIRST_RING && handles->hovered != NO_HANDLE) return;
    for (int i = 0; i <= 2 * RING_PIECES; i++) {
      vec3s point = handle_point(sandbox, handles->pivot, handle, i / (2.0f * RING_PIECES));
      vec2s pixel;
      if (is_hidden(sandbox, handles->pivot, handle, point) ||
          !camera_project(&sandbox->camera, point, &pixel) ||
          glms_vec2_distance(pixel, sandbox->pointer.pixel) >= nearest)
        continue;
      nearest = glms_vec2_distance(pixel, sandbox->pointer.pixel);
      handles->hovered = handle;
      handles->grip = point;
    }
  }
}

void start_handle(Sandbox *sandbox) {
  remember_origins(sandbox);
  sandbox->editor->tools.handles.amount = 0;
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

static float dragged_degrees(const Sandbox *sandbox, const Handles *handles, vec3s axis) {
  tp_ray ray = sandbox->pointer.ray, start = sandbox->editor->tools.gesture.start.ray;
  if (fabsf(glms_vec3_dot(start.direction, axis)) < EDGE_ON) {
    vec3s spoke = glms_vec3_sub(handles->grip, handles->pivot);
    vec3s tangent = glms_vec3_normalize(glms_vec3_cross(axis, spoke));
    return glm_deg(dragged_along(sandbox, handles->grip, tangent) / glms_vec3_norm(spoke));
  }
  float distance = ray_to_plane(ray, handles->pivot, axis);
  if (!(distance > 0)) return NAN;
  vec3s from =
      glms_vec3_sub(ray_point(start, ray_to_plane(start, handles->pivot, axis)), handles->pivot);
  vec3s to = glms_vec3_sub(ray_point(ray, distance), handles->pivot);
  return glm_deg(atan2f(glms_vec3_dot(glms_vec3_cross(from, to), axis), glms_vec3_dot(from, to)));
}

void drag_handle(Sandbox *sandbox) {
  Handles *handles = &sandbox->editor->tools.handles;
  bool turns = handles->hovered >= FIRST_RING;
  vec3s axis = unit_axis(handles->hovered % 3);
  float step = grid_step(sandbox), amount;
  if (turns) {
    amount = snapped(dragged_degrees(sandbox, handles, axis), step > 0 ? TURN_STEP : 1);
  } else {
    float from = glms_vec3_dot(handles->pivot, axis);
    amount = snapped(from + dragged_along(sandbox, handles->pivot, axis), step) - from;
  }
  if (!(fabsf(amount) < TP_MAX_LENGTH) || amount == handles->amount) return;
  handles->amount = amount;
  move_origins(sandbox, handles->pivot, glms_quatv(turns ? glm_rad(amount) : 0, axis),
               glms_vec3_scale(axis, turns ? 0 : amount));
}

static void mark_handle(Sandbox *sandbox, vec3s pivot, int handle, bool lit) {
  Pen pen = {lit ? 0xffd23f : axis_colors[handle % 3], handle < FIRST_RING ? 4 : 2.5f, true};
  if (handle < FIRST_RING) {
    mark_arrow(&sandbox->marks, handle_point(sandbox, pivot, handle, 0),
               handle_point(sandbox, pivot, handle, 1), pen);
    return;
  }
  for (int i = 0; i < RING_PIECES; i++) {
    vec3s from = handle_point(sandbox, pivot, handle, (float)i / RING_PIECES);
    vec3s to = handle_point(sandbox, pivot, handle, (i + 1.0f) / RING_PIECES);
    if (lit || !is_hidden(sandbox, pivot, handle, from)) mark_line(&sandbox->marks, from, to, pen);
  }
}

void mark_handles(Sandbox *sandbox) {
  const Handles *handles = &sandbox->editor->tools.handles;
  bool dragging = sandbox->editor->tools.gesture.drag == DRAG_HANDLE;
  vec3s pivot;
  if (!find_pivot(sandbox, &pivot)) return;
  bool turns = handles->hovered >= FIRST_RING;
  if (dragging && turns) pivot = handles->pivot;
  for (int handle = HANDLES - 1; handle >= 0; handle--)
    if (!dragging || handle == handles->hovered)
      mark_handle(sandbox, pivot, handle, handle == handles->hovered);
  if (!dragging) return;
  char text[48];
  snprintf(text, sizeof text, "%+.4g%s %c", handles->amount, turns ? "° about" : " m along",
           "xyz"[handles->hovered % 3]);
  mark_label(&sandbox->marks, pivot, text, GUI_TEXT);
}
