// These are the camera's automatic moves. They are animated, so that the viewer does not lose track
// of the scene.
#include "ui/editor.h"

// The distance to the goal shrinks by a factor e in this many seconds, so a move takes about half a
// second.
#define ANIMATION_TIME 0.11f
// The animation ends within this fraction of the camera's distance, or this many radians, which is
// about a pixel.
#define ARRIVED 0.002f
// This fraction of the view's height is kept clear at the top, for the toolbar.
#define TOP_MARGIN 0.12f
// keep_in_view() grows the distance by this factor at a time, so it overshoots by at most 3%.
#define BACK_OFF 1.03f

void animate_camera_to(Sandbox *sandbox, Camera goal) {
  sandbox->editor->tools.goal = goal;
  sandbox->camera.orthographic = goal.orthographic;
  sandbox->editor->tools.camera_animating = true;
}

vec3s followed_start(const Sandbox *sandbox) {
  int soft = scene_soft_index(sandbox->scene, sandbox->editor->tools.followed);
  if (soft >= 0) {
    const SceneSoft *start = &sandbox->scene->soft[soft];
    return box_middle(bounds_of_points(soft_positions(start), soft_node_count(start)));
  }
  int index = scene_body_index(sandbox->scene, sandbox->editor->tools.followed);
  return index < 0 ? glms_vec3_zero() : sandbox->scene->bodies[index].def.position;
}

void follow_body(Sandbox *sandbox, uint32_t body) {
  Tools *tools = &sandbox->editor->tools;
  if (tools->followed == body) return;
  tools->followed = body;
  tools->followed_from = followed_start(sandbox);
}

// Finds the origin of a rigid body, or the middle of a soft one.
static bool find_position(const Sandbox *sandbox, uint32_t body, vec3s *position) {
  int slot = sandbox_slot(sandbox, body);
  const ShownSoft *soft = find_shown_soft(sandbox->view->soft, body);
  if (slot >= 0) *position = sandbox->view->poses[slot].position;
  if (soft) *position = box_middle(soft->bounds);
  return slot >= 0 || soft;
}

void toggle_following(Sandbox *sandbox) {
  Tools *tools = &sandbox->editor->tools;
  bool starts =
      !tools->followed && find_position(sandbox, sandbox->selected_body, &tools->followed_from);
  if (!starts && !tools->followed)
    sandbox_notify(sandbox, GUI_TEXT, "Click a body first, to select it.");
  tools->followed = starts ? sandbox->selected_body : 0;
  if (!starts) return;
  Camera goal = sandbox->camera;
  goal.target = tools->followed_from;
  animate_camera_to(sandbox, goal);
}

// The camera waits while the user moves a body, which would otherwise run away from the cursor.
static void move_with_followed_body(Sandbox *sandbox) {
  Tools *tools = &sandbox->editor->tools;
  vec3s position;
  if (!find_position(sandbox, tools->followed, &position) || tools->gesture.drag == DRAG_BODY ||
      tools->gesture.drag == DRAG_GIZMO)
    return;
  vec3s moved = glms_vec3_sub(position, tools->followed_from);
  tools->followed_from = position;
  sandbox->camera.target = glms_vec3_add(sandbox->camera.target, moved);
  tools->goal.target = glms_vec3_add(tools->goal.target, moved);
}

void animate_camera(Sandbox *sandbox) {
  Tools *tools = &sandbox->editor->tools;
  move_with_followed_body(sandbox);
  if (!tools->camera_animating) return;
  Camera *camera = &sandbox->camera;
  const Camera *goal = &tools->goal;
  float turn = remainderf(goal->yaw - camera->yaw, 2 * GLM_PIf), tilt = goal->pitch - camera->pitch;
  float way =
      glms_vec3_distance(camera->target, goal->target) + fabsf(goal->distance - camera->distance);
  tools->camera_animating = way / goal->distance + fabsf(turn) + fabsf(tilt) > ARRIVED;
  float fraction =
      tools->camera_animating ? 1 - expf(-sandbox->editor->elapsed / ANIMATION_TIME) : 1;
  camera->target = glms_vec3_lerp(camera->target, goal->target, fraction);
  camera->distance = glm_lerp(camera->distance, goal->distance, fraction);
  camera->yaw += fraction * turn;
  camera->pitch += fraction * tilt;
  sandbox_keep_awake(sandbox);
}

Camera scene_camera(const Sandbox *sandbox, const SceneCamera *requested) {
  Camera camera = default_camera();
  camera.width = sandbox->camera.width;
  camera.height = sandbox->camera.height;
  camera.orthographic = requested->orthographic;
  if (requested->given)
    camera_look_at(&camera, requested->position, requested->target);
  else
    camera_frame(&camera, scene_bounds(&sandbox->view->snapshot, sandbox->view->poses));
  return camera;
}

void frame_selection(Sandbox *sandbox) {
  tp_aabb bounds;
  if (selection_bounds(sandbox, &bounds)) {
    // We leave room around the selection, to show where it is.
    float room =
        fmaxf(glms_vec3_max(box_size(bounds)) / 4, sandbox->editor->tools.scene_scale.size);
    bounds = (tp_aabb){glms_vec3_subs(bounds.lower, room), glms_vec3_adds(bounds.upper, room)};
  } else {
    bounds = scene_bounds(&sandbox->view->snapshot, sandbox->view->poses);
  }
  Camera goal = sandbox->camera;
  camera_frame(&goal, bounds);
  animate_camera_to(sandbox, goal);
}

// Scaling the eye and the target about a point on the cursor's ray moves the eye back along that
// ray. The picture shrinks towards the cursor, so the user need not aim again for the next click.
void keep_in_view(Sandbox *sandbox, vec3s point) {
  const Tools *tools = &sandbox->editor->tools;
  const Pointer *pointer = &sandbox->pointer;
  if (!pointer->body) return;
  Camera goal = sandbox->camera;
  if (tools->camera_animating)
    goal.target = tools->goal.target, goal.distance = tools->goal.distance;
  float highest = fminf(TOP_MARGIN * goal.height, pointer->pixel.y / 2);
  vec3s fixed = pointer->hit.point;
  // Behind a body that is placed in the air, the cursor may point at very distant ground.
  if (hypotf(fixed.x - point.x, fixed.z - point.z) > goal.distance) return;
  vec2s pixel;
  for (int i = 0; i < 200 && !(camera_project(&goal, point, &pixel) && pixel.y >= highest); i++) {
    goal.target = moved_along(fixed, glms_vec3_sub(goal.target, fixed), BACK_OFF);
    goal.distance *= BACK_OFF;
    animate_camera_to(sandbox, goal);
  }
}
