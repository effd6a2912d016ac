// The Force tool adds a force with the mouse. One click places an attractor or sets the level of
// water. A push takes two: one on the body, and one on the side towards which it is pushed.
#include "ui/editor.h"

// A push that is aimed within 15 degrees of an axis of the world is taken to be along it.
#define AXIS_SNAP_COSINE 0.966f
#define USUAL_GRAVITY 10.0f // m/s²: a new force gives a typical body about this acceleration

// A new force is as strong as a power of ten, so that a class can reckon with it.
static float round_strength(double value) { return (float)pow(10, round(log10(value))); }

static void add_and_select(Sandbox *sandbox, const SceneForce *force) {
  if (sandbox->scene->forces.count >= TP_MAX_FORCES) {
    report_edit(sandbox, TP_TOO_MANY_FORCES);
    return;
  }
  uint32_t id = document_set_force(&sandbox->editor->document, "Add a force", force);
  choose_tool(sandbox, TOOL_DRAG);
  sandbox_select_force(sandbox, id);
  open_panel(sandbox, &inspector_panel, true);
}

SceneForce default_force_for_scale(tp_force_type type, SceneScale scale) {
  SceneForce force = {.def = tp_default_force(type)};
  if (type == TP_ATTRACTOR) force.def.gm = round_strength(USUAL_GRAVITY * glm_pow2(3 * scale.size));
  // The true constant would move nothing that fits in the window.
  if (type == TP_GRAVITATION) force.def.g = round_strength(USUAL_GRAVITY / scale.density);
  return force;
}

void choose_force(Sandbox *sandbox, tp_force_type type) {
  Tools *tools = &sandbox->editor->tools;
  if (type == TP_AIR || type == TP_GRAVITATION) { // These have no place.
    SceneForce force = default_force_for_scale(type, tools->scene_scale);
    add_and_select(sandbox, &force);
    return;
  }
  choose_tool(sandbox, TOOL_FORCE);
  sandbox_select(sandbox, 0, 0);
  tools->force.type = type;
  tools->force.body = 0;
}

// Where the cursor meets the upright plane through a point. From high above, it is the level plane.
static vec3s pointed_beside(const Sandbox *sandbox, vec3s point) {
  vec3s facing = camera_forward(&sandbox->camera);
  facing = fabsf(facing.y) > 0.8f ? UP : (vec3s){{facing.x, 0, facing.z}};
  float distance = fabsf(ray_to_plane(sandbox->pointer.ray, point, facing));
  return ray_point(sandbox->pointer.ray, fminf(distance, TP_MAX_LENGTH));
}

static vec3s pointed_place(const Sandbox *sandbox) {
  vec3s place = pointed_body(sandbox) ? sandbox->pointer.hit.point
                                      : pointed_beside(sandbox, sandbox->camera.target);
  float step = sandbox->editor->tools.snap ? grid_step(sandbox)
                                           : round_strength(sandbox->camera.distance / 200);
  for (int i = 0; i < 3; i++) place.raw[i] = snapped(place.raw[i], step);
  return place;
}

// ---- Pushes

typedef struct Aim {
  vec3s from, direction; // in the world; the direction is zero if the cursor is on the point
  float distance, mass;
} Aim;

static Aim aim_push(const Sandbox *sandbox, int slot) {
  const ForceTool *tool = &sandbox->editor->tools.force;
  const tp_body_def *def = &sandbox->view->snapshot.bodies[slot].description->def;
  tp_mass mass = tp_shape_mass(&def->shape, def->density);
  vec3s center = def->has_center_of_mass ? def->center_of_mass : mass.center;
  Aim aim = {world_point(sandbox->view->poses[slot], tool->at_click ? tool->point : center),
             .mass = def->mass == TP_AUTO ? mass.mass : def->mass};
  vec3s offset = glms_vec3_sub(pointed_beside(sandbox, aim.from), aim.from);
  aim.distance = glms_vec3_norm(offset);
  aim.direction = glms_vec3_normalize(offset);
  // The test is made on the screen, since an axis seldom lies in the plane that the cursor is in.
  vec2s start, end;
  if (!camera_project(&sandbox->camera, aim.from, &start)) return aim;
  vec2s wanted = glms_vec2_normalize(glms_vec2_sub(sandbox->pointer.pixel, start));
  float best = AXIS_SNAP_COSINE;
  for (int i = 0; i < 6; i++) {
    vec3s axis = (vec3s){0};
    axis.raw[i / 2] = i % 2 ? -1 : 1;
    if (fabsf(glms_vec3_dot(axis, camera_forward(&sandbox->camera))) > 0.75f ||
        !camera_project(&sandbox->camera, moved_along(aim.from, axis, aim.distance), &end))
      continue;
    float cosine = glms_vec2_dot(wanted, glms_vec2_normalize(glms_vec2_sub(end, start)));
    if (cosine > best) aim.direction = axis;
    best = fmaxf(best, cosine);
  }
  return aim;
}

static void click_to_push(Sandbox *sandbox) {
  ForceTool *tool = &sandbox->editor->tools.force;
  int slot = sandbox_slot(sandbox, tool->body);
  if (slot >= 0) {
    Aim aim = aim_push(sandbox, slot);
    SceneForce push = {.body = tool->body, .def = tp_default_force(TP_PUSH)};
    push.def.force = glms_vec3_scale(aim.direction, round_strength(USUAL_GRAVITY * aim.mass));
    push.def.has_at = tool->at_click;
    if (tool->at_click) push.def.at = tool->point;
    // A thrown ball has no start state until it is edited.
    if (scene_body_index(sandbox->scene, tool->body) < 0)
      document_move_body(&sandbox->editor->document, "Add a force", tool->body,
                         sandbox->view->poses[slot]);
    add_and_select(sandbox, &push);
    return;
  }
  slot = sandbox_slot(sandbox, sandbox->pointer.body);
  if (slot < 0 || sandbox->view->snapshot.bodies[slot].type != TP_DYNAMIC) {
    sandbox_notify(sandbox, GUI_WARNING, "Click a body that is free to move.");
    return;
  }
  tool->body = sandbox->pointer.body;
  tool->point = local_point(sandbox->view->poses[slot], sandbox->pointer.hit.point);
}

// ---- Any force

void click_to_add_force(Sandbox *sandbox) {
  const Tools *tools = &sandbox->editor->tools;
  if (tools->force.type == TP_PUSH) {
    click_to_push(sandbox);
    return;
  }
  SceneForce force = default_force_for_scale(tools->force.type, tools->scene_scale);
  if (force.def.type == TP_WATER) force.def.level = pointed_place(sandbox).y;
  if (force.def.type == TP_ATTRACTOR) force.def.position = pointed_place(sandbox);
  add_and_select(sandbox, &force);
}

void draw_force_preview(Sandbox *sandbox) {
  const ForceTool *tool = &sandbox->editor->tools.force;
  DebugDrawList *marks = &sandbox->debug_draw;
  if (!sandbox->pointer.in_scene) return;
  if (tool->type == TP_PUSH) {
    int slot = sandbox_slot(sandbox, tool->body);
    if (slot < 0) return;
    Aim aim = aim_push(sandbox, slot);
    add_debug_arrow(marks, aim.from, moved_along(aim.from, aim.direction, aim.distance),
                    (LineStyle){TOOL_COLOR, 3, true});
    return;
  }
  vec3s place = pointed_place(sandbox);
  add_debug_point(marks, place, (LineStyle){TOOL_COLOR, 10, true});
  if (tool->type != TP_WATER) return;
  add_debug_circle(marks, place, UP, sandbox->camera.distance / 5,
                   (LineStyle){TOOL_COLOR, 2, false});
  char text[32];
  snprintf(text, sizeof text, "level %g m", place.y);
  add_debug_label(marks, place, text, GUI_TEXT);
}

const char *force_tool_hint(const Sandbox *sandbox) {
  const ForceTool *tool = &sandbox->editor->tools.force;
  if (tool->type == TP_WATER) return "Click at the height of the water's surface   ·   Esc: cancel";
  if (tool->type == TP_ATTRACTOR) return "Click where the attractor should be   ·   Esc: cancel";
  return tool->body ? "Click on the side towards which it is pushed   ·   Esc: cancel"
                    : "Click the body to push   ·   Esc: cancel";
}
