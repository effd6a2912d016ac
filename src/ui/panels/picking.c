// The Picking panel shows how the cursor's pixel becomes a ray. It tests that ray against the
// selected body and against three bounding volumes around it.
#include "ui/picking.h"
#include "ui/panels.h"

#include <cglm/struct.h>

enum { SPHERE, AABB, ORIENTED_BOX, TRUE_SHAPE, TARGETS };

static const char *const target_names[TARGETS] = {"Sphere", "AABB", "Oriented box", "True shape"};
static const uint32_t target_colors[TARGETS] = {0x4a90ff, 0x2db55d, 0xf050c0, GUI_TEXT};

typedef struct Target {
  tp_shape shape;
  tp_pose pose;
  bool is_hit;
  tp_hit hit;
} Target;

typedef struct PickingState {
  bool has_targets;
  Target targets[TARGETS];
} PickingState;

static Target box_target(tp_aabb box, tp_pose frame) {
  vec3s size = glms_vec3_sub(box.upper, box.lower), center = glms_vec3_center(box.lower, box.upper);
  frame.position = glms_vec3_add(frame.position, glms_quat_rotatev(frame.rotation, center));
  return (Target){.shape = tp_box(size.x, size.y, size.z), .pose = frame};
}

static void fit_targets(Target targets[TARGETS], tp_shape shape, tp_pose pose) {
  tp_pose origin = {.rotation = glms_quat_identity()};
  targets[AABB] = box_target(tp_shape_bounds(&shape, pose), origin);
  targets[ORIENTED_BOX] = box_target(tp_shape_bounds(&shape, origin), pose);
  targets[SPHERE] = targets[ORIENTED_BOX];
  targets[SPHERE].shape =
      shape.type == TP_SPHERE ? shape : tp_sphere(glms_vec3_norm(targets[SPHERE].shape.size) / 2);
  targets[TRUE_SHAPE] = (Target){.shape = shape, .pose = pose};
}

static void draw_box_edges(DebugDrawList *marks, const Target *box, LineStyle style) {
  vec3s half = glms_vec3_scale(box->shape.size, 0.5f), corners[8];
  for (int i = 0; i < 8; i++) {
    vec3s local = box_corner((tp_aabb){glms_vec3_negate(half), half}, i);
    corners[i] = glms_vec3_add(box->pose.position, glms_quat_rotatev(box->pose.rotation, local));
    for (int bit = 1; bit < 8; bit *= 2)
      if (i & bit) add_debug_line(marks, corners[i], corners[i - bit], style);
  }
}

// A sphere's silhouette is the circle where tangents from the eye touch it. It is nearer and
// smaller than a great circle.
static void draw_silhouette(DebugDrawList *marks, const Target *sphere, vec3s eye,
                            LineStyle style) {
  vec3s to_eye = glms_vec3_sub(eye, sphere->pose.position);
  float radius = sphere->shape.radius, fraction = radius * radius / glms_vec3_norm2(to_eye);
  if (fraction < 1)
    add_debug_circle(marks, glms_vec3_lerp(sphere->pose.position, eye, fraction),
                     glms_vec3_normalize(to_eye), radius * sqrtf(1 - fraction), style);
}

static void update(Sandbox *sandbox, void *context, bool open) {
  PickingState *state = context;
  int slot = open ? sandbox_slot(sandbox, sandbox->selected_body) : -1;
  const SnapshotBody *bodies = sandbox->view->snapshot.bodies;
  state->has_targets = slot >= 0 && !is_unbounded(&bodies[slot].shape);
  if (!state->has_targets) return;
  fit_targets(state->targets, bodies[slot].shape, sandbox->view->poses[slot]);
  for (int i = 0; i < TARGETS; i++) {
    Target *target = &state->targets[i];
    target->is_hit = sandbox->pointer.in_scene &&
                     tp_shape_ray(&target->shape, target->pose, sandbox->pointer.ray, &target->hit);
    LineStyle style = {target_colors[i], target->is_hit ? 4.5f : 2, false};
    if (i == SPHERE)
      draw_silhouette(&sandbox->debug_draw, target, camera_eye(&sandbox->camera), style);
    if (i == AABB || i == ORIENTED_BOX) draw_box_edges(&sandbox->debug_draw, target, style);
  }
}

static void draw_ray(const Sandbox *sandbox) {
  const Pointer *pointer = &sandbox->pointer;
  vec3s origin = pointer->ray.origin, direction = pointer->ray.direction;
  versors to_camera = glms_quat_conjugate(camera_rotation(&sandbox->camera));
  vec3s seen = glms_quat_rotatev(to_camera, direction);
  gui_value("Pixel", "%.0f, %.0f", pointer->pixel.x, pointer->pixel.y);
  gui_value("Image plane", "%.2f, %.2f", seen.x / -seen.z, seen.y / -seen.z);
  gui_value("Ray from", "%.2f, %.2f, %.2f", origin.x, origin.y, origin.z);
  gui_value("Direction", "%.2f, %.2f, %.2f", direction.x, direction.y, direction.z);
  int slot = sandbox_slot(sandbox, pointer->body);
  const ShownSoft *soft = find_shown_soft(sandbox->view->soft, pointer->body);
  char buffer[BODY_LABEL_SIZE];
  gui_value("First body", "%s",
            soft ? soft_label(soft->body.description, (int)(soft - sandbox->view->soft), buffer)
            : slot < 0
                ? "none"
                : body_label(sandbox->view->snapshot.bodies[slot].description, slot, buffer));
  gui_dim("The image plane is 1 m in front of the eye, with 0, 0 straight ahead.");
}

static void draw_targets(const Target targets[TARGETS]) {
  if (!gui_begin_table("bounds", 3, NULL)) return;
  static const char *const headings[] = {"", "Volume", "The ray"};
  for (int i = 0; i < 3; i++) {
    gui_next_cell();
    gui_dim("%s", headings[i]);
  }
  for (int i = 0; i < TARGETS; i++) {
    gui_next_cell();
    gui_colored(target_colors[i], "%s", target_names[i]);
    gui_next_cell();
    gui_text("%.3g m³", tp_shape_mass(&targets[i].shape, 1).mass);
    gui_next_cell();
    if (targets[i].is_hit)
      gui_colored(GUI_GOOD, "hits, %.2f m", targets[i].hit.distance);
    else
      gui_dim("misses");
  }
  gui_end_table();
}

static void draw(Sandbox *sandbox, void *context) {
  const PickingState *state = context;
  gui_heading("Bounds of the selected body");
  if (state->has_targets)
    draw_targets(state->targets);
  else
    gui_dim("Click a body to see its bounds.");
  gui_heading("From pixel to ray");
  if (sandbox->pointer.in_scene)
    draw_ray(sandbox);
  else
    gui_dim("Move the cursor over the scene.");
}

const Panel picking_panel = {
    .name = "picking",
    .title = "Picking",
    .help = "From the cursor's pixel to a ray, and that ray against a body's bounds.",
    .dock = DOCK_RIGHT,
    .state_size = sizeof(PickingState),
    .update = update,
    .draw = draw,
};
