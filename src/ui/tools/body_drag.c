// These tools drag bodies and throw balls.
//
// A cursor has two coordinates and a body has three. So the held point moves in a vertical plane
// that faces the camera, and the wheel or W and S move the plane itself. The point is the target of
// the engine's mouse joint. That joint's force is bounded, so a dragged body still collides.
#include "ui/editor.h"

// Beyond this pitch in radians, a vertical plane is seen too nearly edge on, so the drag plane
// tilts to face the camera.
#define STEEP_VIEW 0.9f
// A notch of the wheel moves the point by this fraction of its distance from the eye, so it feels
// the same at any zoom.
#define PUSH_PER_NOTCH 0.04f
#define NOTCHES_A_SECOND 12 // Holding W or S acts like this many notches a second.
#define TURN_RATE 2.0f      // rad/s while Q or E is held
// A thrown ball takes this many seconds to fly FLIGHT_DISTANCE, which is slow enough to watch.
#define FLIGHT_TIME 0.45f
#define FLIGHT_DISTANCE 14 // m
// A thrown ball has this many times the scene's density, so that it topples things.
#define THROWN_DENSITY 6

static bool is_jointed(const Scene *scene, uint32_t body) {
  for (int i = 0; i < scene->joint_count; i++)
    if (scene->joints[i].a == body || scene->joints[i].b == body) return true;
  return false;
}

// Finds the pose of what is dragged: a rigid body, or the node of a soft body that was pressed.
static bool find_held_pose(const Sandbox *sandbox, tp_pose *pose) {
  const Pointer *pressed = &sandbox->editor->tools.gesture.start;
  int slot = sandbox_slot(sandbox, pressed->body);
  *pose = slot < 0 ? (tp_pose){.rotation = glms_quat_identity()} : sandbox->view->poses[slot];
  return slot >= 0 || find_node(sandbox, pressed->body, pressed->node, &pose->position);
}

bool start_body_drag(Sandbox *sandbox) {
  Tools *tools = &sandbox->editor->tools;
  const Gesture *gesture = &tools->gesture;
  int slot = sandbox_slot(sandbox, gesture->start.body);
  tp_pose pose;
  if (!find_held_pose(sandbox, &pose) ||
      (slot >= 0 && sandbox->view->snapshot.bodies[slot].type != TP_DYNAMIC))
    return false;
  vec3s point = world_point(pose, gesture->start_point), normal = camera_forward(&sandbox->camera);
  if (fabsf(sandbox->camera.pitch) < STEEP_VIEW) normal.y = 0;
  if (is_flat(sandbox)) normal = flat_normal(sandbox);
  BodyDrag *body_drag = &tools->body_drag;
  *body_drag = (BodyDrag){.body = gesture->start.body,
                          .editing = sim_pacing(sandbox->sim).paused,
                          .local = gesture->start_point,
                          .start = point,
                          .point = point,
                          .normal = glms_vec3_normalize(normal),
                          .rotation = pose.rotation,
                          .turn = glms_quat_identity()};
  if (body_drag->editing) {
    if (!is_selected(sandbox, body_drag->body)) sandbox_select(sandbox, body_drag->body, 0);
    record_start_poses(sandbox);
  } else if (slot < 0) {
    body_drag->free_to_rotate = true;
    sim_grab_node(sandbox->sim, body_drag->body, gesture->start.node);
  } else {
    // A jointed body must be free to rotate, or a door could not be opened.
    body_drag->free_to_rotate =
        gesture->mods & GLFW_MOD_CONTROL || is_jointed(sandbox->scene, body_drag->body);
    sim_grab(sandbox->sim, body_drag->body, body_drag->local, !body_drag->free_to_rotate);
  }
  return true;
}

// Returns how far along the ray the held point can go before its body sinks into a plane. So
// dragging down slides a body towards the viewer, and does not press it into the ground.
static float distance_to_ground(const Sandbox *sandbox, int dragged, tp_ray ray) {
  const BodyDrag *body_drag = &sandbox->editor->tools.body_drag;
  const View *view = sandbox->view;
  versors rotation = turned(body_drag->rotation, body_drag->turn);
  float nearest = INFINITY;
  for (int slot = 0; slot < view->snapshot.body_slots; slot++) {
    if (!snapshot_has_slot(&view->snapshot, slot)) continue;
    if (!is_unbounded(&view->snapshot.bodies[slot].shape)) continue;
    vec3s normal = glms_quat_rotatev(view->poses[slot].rotation, UP);
    float clearance = dragged < 0
                          ? 0
                          : glms_vec3_dot(glms_quat_rotatev(rotation, body_drag->local), normal) +
                                extent_along(&view->snapshot.bodies[dragged].shape, rotation,
                                             glms_vec3_negate(normal));
    vec3s level =
        moved_along(view->poses[slot].position, normal, body_drag->free_to_rotate ? 0 : clearance);
    float distance = ray_to_plane(ray, level, normal);
    if (distance > 0 && glms_vec3_dot(ray.direction, normal) < 0)
      nearest = fminf(nearest, distance);
  }
  return nearest;
}

bool update_body_drag(Sandbox *sandbox) {
  const Input *input = &sandbox->editor->input;
  BodyDrag *body_drag = &sandbox->editor->tools.body_drag;
  int slot = sandbox_slot(sandbox, body_drag->body);
  bool held = sandbox->view->snapshot.info.grabbed_id == body_drag->body;
  if (!find_held_pose(sandbox, &(tp_pose){0}) || (body_drag->confirmed && !held)) return false;
  body_drag->confirmed = held && !body_drag->editing;

  float elapsed = sandbox->editor->elapsed;
  float push = input->wheel +
               (input->held[GLFW_KEY_W] - input->held[GLFW_KEY_S]) * NOTCHES_A_SECOND * elapsed;
  float turn = (input->held[GLFW_KEY_Q] - input->held[GLFW_KEY_E]) * TURN_RATE * elapsed;
  if (turn != 0)
    body_drag->turn =
        turned(body_drag->turn, glms_quatv(turn, is_flat(sandbox) ? body_drag->normal : UP));
  tp_ray ray = sandbox->pointer.ray;
  float distance = ray_to_plane(ray, body_drag->point, body_drag->normal);
  if (!is_flat(sandbox)) {
    float from_eye = sandbox->camera.orthographic ? sandbox->camera.distance : distance;
    distance += from_eye * (powf(1 + PUSH_PER_NOTCH, push) - 1);
    distance = fminf(distance, distance_to_ground(sandbox, slot, ray));
  }
  vec3s before = body_drag->point;
  if (distance > 0 && distance < TP_MAX_LENGTH) body_drag->point = ray_point(ray, distance);

  if (!body_drag->editing) {
    sim_move_grab(sandbox->sim,
                  (tp_pose){body_drag->point, turned(body_drag->rotation, body_drag->turn)});
  } else if (turn != 0 || glms_vec3_distance(before, body_drag->point) > distance * 1e-5f) {
    vec3s shift = glms_vec3_sub(body_drag->point, body_drag->start);
    for (int i = 0; i < 3; i++) shift.raw[i] = snapped(shift.raw[i], grid_step(sandbox));
    move_from_start_poses(sandbox, body_drag->start, body_drag->turn, shift);
  }
  sandbox_keep_awake(sandbox);
  return true;
}

void end_body_drag(Sandbox *sandbox) {
  if (!sandbox->editor->tools.body_drag.editing) sim_release_grab(sandbox->sim);
}

// Draws a line from the mouse joint's target to the body, and a vertical line that shows what is
// below it.
void draw_body_drag(Sandbox *sandbox) {
  const BodyDrag *body_drag = &sandbox->editor->tools.body_drag;
  tp_pose pose;
  if (!find_held_pose(sandbox, &pose)) return;
  vec3s held = world_point(pose, body_drag->local);
  add_debug_line(&sandbox->debug_draw, held, body_drag->point, (LineStyle){0xffffff, 1.5f, true});
  add_debug_point(&sandbox->debug_draw, held, (LineStyle){0xffffff, 7, true});
  tp_hit below;
  tp_ray down = {pose.position, glms_vec3_negate(UP), INFINITY};
  if (pick_slot(sandbox->view, NULL, down, &below) < 0) return;
  LineStyle style = {TOOL_COLOR, 1.5f, false};
  add_debug_line(&sandbox->debug_draw, pose.position, below.point, style);
  add_debug_circle(&sandbox->debug_draw, below.point, below.normal,
                   sandbox->editor->tools.scene_scale.size / 6, style);
}

// Returns the distance to what the ray hits. It skips balls thrown earlier, because they fly along
// the same ray.
static float distance_to_target(const Sandbox *sandbox, tp_ray ray) {
  float farthest = 2 * sandbox->camera.distance, distance = 0;
  tp_hit hit;
  for (tp_ray rest = ray; distance < farthest; rest.origin = ray_point(ray, distance)) {
    int slot = pick_slot(sandbox->view, sandbox->renderer, rest, &hit);
    if (slot < 0) break;
    const SnapshotBody *body = &sandbox->view->snapshot.bodies[slot];
    distance += hit.distance;
    if (scene_body_index(sandbox->scene, body->id) >= 0) return fminf(distance, farthest);
    distance += bounding_radius(&body->shape) / 2;
  }
  return farthest;
}

// The ball arrives at the point under the cursor, because from = to - v t - g t^2 / 2.
void throw_ball(Sandbox *sandbox) {
  const Camera *camera = &sandbox->camera;
  SceneScale scene_scale = sandbox->editor->tools.scene_scale;
  tp_ray ray = sandbox->pointer.in_scene
                   ? sandbox->pointer.ray
                   : camera_ray(camera, camera->width / 2, camera->height / 2);
  // An orthographic ray starts far behind the eye.
  if (camera->orthographic)
    ray.origin = ray_point(ray, (ORTHOGRAPHIC_DEPTH - 1) * camera->distance);
  float distance = distance_to_target(sandbox, ray);

  SceneBody ball = default_body_for_scale(TP_SPHERE, scene_scale);
  ball.shape.radius = fmaxf(0.4f * scene_scale.size, TP_MIN_LENGTH);
  ball.def.mass = TP_AUTO;
  ball.def.density = THROWN_DENSITY * scene_scale.density;
  ball.def.restitution = 0.3f;
  ball.def.rolling_friction = 0.02f;
  ball.color = 0x3d4454;
  vec3s from = ray_point(ray, distance / 4), to = ray_point(ray, distance);
  // In flat mode it comes from the left, within the plane.
  if (is_flat(sandbox) && point_in_flat_plane(sandbox, ray, &to)) {
    from = flattened(sandbox, moved_along(to, camera_right(camera), -camera->distance / 2));
    ball.def.lock = flat_locks(sandbox);
  }
  // Like a pendulum's period, a natural-looking flight time grows with the square root of the
  // distance.
  float time = FLIGHT_TIME * sqrtf(distance / FLIGHT_DISTANCE);
  ball.def.position = from;
  ball.def.velocity = moved_along(glms_vec3_divs(glms_vec3_sub(to, from), time),
                                  sandbox->scene->settings.gravity, -time / 2);
  tp_status status = refresh_scene_body(&ball);
  if (status == TP_OK) document_add_temporary_body(&sandbox->editor->document, &ball);
  report_edit(sandbox, status);
  free_scene_body(&ball);
}
