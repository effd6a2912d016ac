// The spring scale pulls a body through its centre of mass, with a set force in a set direction. It
// is the scene's push that is named "scale", so it is undone, rewound and saved like any other.
#include "render/screen_draw.h"
#include "ui/editor.h"

#define SCALE_NAME "scale"
#define FIRST_ACCELERATION 2.0f // m/s^2: a new scale would give its body about this, on ice
#define AIM_STEP 5              // degrees

// In ems.
#define STRING_LENGTH 2.0f // beyond the body's bounding sphere
#define CASE_LENGTH 7.0f
#define CASE_HALF_WIDTH 0.85f
#define RING_GAP 0.9f

enum { CASE_COLOR = 0xffe9b0, POINTER_COLOR = 0xc92a2a, COILS = 12, MARKS = 10 };

const SceneForce *find_spring_scale(const Sandbox *sandbox) {
  int index = find_scene_force(sandbox->scene, SCALE_NAME);
  const SceneForce *force = index < 0 ? NULL : &sandbox->scene->forces.items[index];
  return force && force->def.type == TP_PUSH && force->body ? force : NULL;
}

void attach_spring_scale(Sandbox *sandbox) {
  int index = scene_body_index(sandbox->scene, sandbox->selected_body);
  const tp_body_def *def = index < 0 ? NULL : &sandbox->scene->bodies[index].def;
  if (!def || def->type != TP_DYNAMIC) {
    sandbox_notify(sandbox, GUI_WARNING, "First click the body that the scale should pull.");
  } else if (find_scene_force(sandbox->scene, SCALE_NAME) >= 0) {
    sandbox_notify(sandbox, GUI_WARNING,
                   "Another force is named '" SCALE_NAME "'. Rename it first.");
  } else if (sandbox->scene->forces.count >= TP_MAX_FORCES) {
    report_edit(sandbox, TP_TOO_MANY_FORCES);
  } else {
    char name[] = SCALE_NAME;
    SceneForce scale = {
        .name = name, .body = sandbox->selected_body, .def = tp_default_force(TP_PUSH)};
    float mass = sandbox_mass(sandbox, scale.body);
    // It starts along the level axis that points most nearly to the right.
    vec3s right = camera_right(&sandbox->camera);
    int axis = fabsf(right.x) >= fabsf(right.z) ? 0 : 2;
    scale.def.force.raw[axis] =
        copysignf(round_number_below(FIRST_ACCELERATION * mass), right.raw[axis]);
    document_set_force(&sandbox->editor->document, "Spring scale", &scale);
  }
}

static void set_pull(Sandbox *sandbox, vec3s direction, float newtons) {
  const SceneForce *present = find_spring_scale(sandbox);
  if (!present) return;
  SceneForce scale = *present;
  scale.def.force = glms_vec3_scale_as(direction, newtons);
  if (!glms_vec3_eqv(scale.def.force, present->def.force))
    document_set_force(&sandbox->editor->document, "Spring scale", &scale);
}

static vec3s pull_direction(const SceneForce *scale) {
  return glms_vec3_norm(scale->def.force) > 0 ? glms_vec3_normalize(scale->def.force)
                                              : unit_axis(0);
}

void set_scale_force(Sandbox *sandbox, float newtons) {
  const SceneForce *scale = find_spring_scale(sandbox);
  if (scale) set_pull(sandbox, pull_direction(scale), newtons);
}

// The scale as it lies on the screen.
typedef struct ScaleFigure {
  vec3s center;             // of the body, in the world
  vec2s hook, start, along; // the body's centre; the near end of the case; the unit direction
  float newtons;
} ScaleFigure;

static bool find_figure(const Sandbox *sandbox, ScaleFigure *figure) {
  const SceneForce *scale = find_spring_scale(sandbox);
  int slot = scale ? sandbox_slot(sandbox, scale->body) : -1;
  if (slot < 0) return false;
  const SnapshotBody *body = &sandbox->view->snapshot.bodies[slot];
  figure->center = world_point(sandbox->view->poses[slot], local_center_of(body));
  figure->newtons = glms_vec3_norm(scale->def.force);
  vec3s outside = moved_along(figure->center, pull_direction(scale), bounding_radius(&body->shape));
  if (!camera_project(&sandbox->camera, figure->center, &figure->hook) ||
      !camera_project(&sandbox->camera, outside, &figure->start))
    return false;
  figure->along = glms_vec2_normalize(glms_vec2_sub(figure->start, figure->hook));
  figure->start = step_along(figure->start, figure->along, STRING_LENGTH * gui_em());
  return true;
}

bool find_scale_ring(const Sandbox *sandbox, vec2s *pixel) {
  ScaleFigure figure;
  if (!find_figure(sandbox, &figure)) return false;
  *pixel = step_along(figure.start, figure.along, (CASE_LENGTH + RING_GAP) * gui_em());
  return true;
}

// The scale turns in the plane of two world axes that faces the camera best.
void aim_spring_scale(Sandbox *sandbox) {
  ScaleFigure figure;
  if (!find_figure(sandbox, &figure)) return;
  vec3s forward = glms_vec3_abs(camera_forward(&sandbox->camera));
  int normal = forward.z >= glms_vec3_max(forward) ? 2 : forward.x >= forward.y ? 0 : 1;
  tp_ray ray = sandbox->pointer.ray;
  vec3s offset = glms_vec3_sub(ray_point(ray, ray_to_plane(ray, figure.center, unit_axis(normal))),
                               figure.center);
  int u = (normal + 1) % 3, v = (normal + 2) % 3;
  float step = sandbox->editor->input.mods & GLFW_MOD_ALT ? 0 : AIM_STEP;
  float angle = glm_rad(snapped(glm_deg(atan2f(offset.raw[v], offset.raw[u])), step));
  if (!isfinite(angle)) return;
  // Rounding makes the cosine of a right angle exactly zero.
  vec3s direction = glms_vec3_zero();
  direction.raw[u] = snapped(cosf(angle), 1e-6f);
  direction.raw[v] = snapped(sinf(angle), 1e-6f);
  set_pull(sandbox, direction, figure.newtons);
}

void draw_spring_scale(Sandbox *sandbox) {
  ScaleFigure figure;
  if (!find_figure(sandbox, &figure)) return;
  DebugDrawList *list = &sandbox->debug_draw;
  float em = gui_em(), half = CASE_HALF_WIDTH * em;
  vec2s across = quarter_turn(figure.along),
        end = step_along(figure.start, figure.along, CASE_LENGTH * em);
  add_screen_line(list, figure.hook, step_along(end, figure.along, RING_GAP * em), 0.12f * em,
                  INK_COLOR);
  add_screen_line(list, step_along(figure.start, figure.along, -0.1f * em),
                  step_along(end, figure.along, 0.1f * em), 2 * half + 0.2f * em, INK_COLOR);
  add_screen_line(list, figure.start, end, 2 * half, CASE_COLOR);

  // The spring hangs from the far end, and is stretched in proportion to the force.
  float range = figure.newtons > 0 ? (float)round_number_below(2.5 * figure.newtons) : 1;
  vec2s zero = glms_vec2_lerp(end, figure.start, 0.2f),
        full = glms_vec2_lerp(end, figure.start, 0.95f);
  vec2s pointer = glms_vec2_lerp(zero, full, figure.newtons / range), last = end;
  for (int i = 1; i <= COILS; i++) {
    float side = i == COILS ? 0 : i % 2 ? 0.45f : -0.45f;
    vec2s next = step_along(glms_vec2_lerp(end, pointer, (float)i / COILS), across, side * half);
    add_screen_line(list, last, next, 0.1f * em, INK_COLOR);
    last = next;
  }
  for (int i = 0; i <= MARKS; i++) {
    vec2s edge = step_along(glms_vec2_lerp(zero, full, (float)i / MARKS), across, half);
    add_screen_line(list, edge, step_along(edge, across, (i % 5 ? -0.25f : -0.45f) * half), 1,
                    INK_COLOR);
  }
  add_screen_line(list, figure.start, pointer, 0.12f * em, INK_COLOR);
  add_screen_line(list, step_along(pointer, across, half), step_along(pointer, across, -half),
                  0.22f * em, POINTER_COLOR);

  char text[64];
  float rise = pull_direction(find_spring_scale(sandbox)).y;
  snprintf(text, sizeof text, rise == 0 ? "%s" : "%s at %.0f°",
           measure_text(figure.newtons, "N").text, glm_deg(asinf(glm_clamp(rise, -1, 1))));
  vec2s size = screen_tag_size(text, 1.2f * em);
  float clear = half + 0.3f * em + (fabsf(across.x) * size.x + fabsf(across.y) * size.y) / 2;
  add_screen_tag(
      list,
      step_along(glms_vec2_lerp(figure.start, end, 0.5f), across, across.y > 0 ? -clear : clear),
      1.2f * em, text, INK_COLOR);
}
