// Places soft bodies. A new one starts above the point under the cursor, clear of everything else.
#include "ui/editor.h"

// A sheet or a cable starts this many scene sizes up, so that it has room to fall over things.
#define HOVER_HEIGHT 1.5f
// The modulus of a new solid is this many times density x size, in m/s^2. Its own weight then
// strains its base by about a tenth, whatever the scale of the scene.
#define JELLY_STIFFNESS 100
#define MODEL_DAMPING 0.5f // 1/s: enough for a new body to come to rest within seconds
#define MAX_CLIMBS 50      // over soft bodies; this bounds the work of one frame

void report_soft_edit(Sandbox *sandbox, const char *problem) {
  if (problem) sandbox_notify(sandbox, GUI_BAD, "Not changed: %s.", problem);
}

// The engine's default forms are about a metre across, so we scale each of their lengths.
static SceneSoft default_model(tp_soft_type type, SceneScale scale) {
  SceneSoft model = default_scene_soft(type);
  tp_soft_def *def = &model.def;
  def->radius *= type == TP_CABLE ? 2 * scale.size : scale.size;
  def->thickness *= scale.size;
  def->size = glms_vec3_scale(def->size, type == TP_CLOTH ? 2 * scale.size : scale.size);
  def->from.x = -scale.size;
  def->to.x = scale.size;
  def->damping = MODEL_DAMPING;
  if (type == TP_CABLE) def->bending = false;
  if (type == TP_SOLID) {
    def->density = scale.density;
    def->young = fmaxf(JELLY_STIFFNESS * scale.density * scale.size, 1);
  }
  refresh_scene_soft(&model);
  return model;
}

SceneSoft *chosen_soft_model(Sandbox *sandbox) {
  Tools *tools = &sandbox->editor->tools;
  SceneSoft *model = &tools->soft_placer.models[tools->soft_placer.type];
  if (!model->loaded) *model = default_model(tools->soft_placer.type, tools->scene_scale);
  return model;
}

void replace_soft_model(Sandbox *sandbox, SceneSoft model) {
  tp_status status = refresh_scene_soft(&model);
  report_edit(sandbox, status);
  SceneSoft *chosen = chosen_soft_model(sandbox);
  free_scene_soft(status ? &model : chosen);
  if (!status) *chosen = model;
}

void free_soft_models(SoftPlacer *placer) {
  for (int type = 0; type < TP_SOFT_TYPES; type++) free_scene_soft(&placer->models[type]);
}

void choose_soft_type(Sandbox *sandbox, tp_soft_type type) {
  sandbox->editor->tools.soft_placer.type = type;
  choose_tool(sandbox, TOOL_PLACE_SOFT);
  update_soft_placer(sandbox);
}

void turn_soft_model(Sandbox *sandbox, float degrees) {
  SceneSoft model = copy_scene_soft(chosen_soft_model(sandbox));
  model.degrees.y = remainderf(model.degrees.y + degrees, 360);
  model.def.rotation = rotation_from_degrees(model.degrees);
  replace_soft_model(sandbox, model);
}

// The box around a model, which is at the origin. It is never flat, so it can be a shape.
static tp_aabb model_bounds(const Sandbox *sandbox, const SceneSoft *model) {
  tp_aabb box = bounds_of_points(model->loaded, soft_node_count(model));
  float margin = fmaxf(sandbox->editor->tools.scene_scale.size / 50, TP_MIN_LENGTH);
  if (model->def.type == TP_CABLE) margin = fmaxf(margin, model->def.radius);
  return (tp_aabb){glms_vec3_subs(box.lower, margin), glms_vec3_adds(box.upper, margin)};
}

// Raises a box that is centred on `center` above any soft body whose bounds it overlaps.
static bool climb_soft_bodies(const View *view, vec3s size, vec3s *center) {
  vec3s half = glms_vec3_scale(size, 0.5f);
  for (int i = 0; i < arrlen(view->soft); i++) {
    tp_aabb other = view->soft[i].bounds;
    vec3s box[2] = {glms_vec3_sub(*center, half), glms_vec3_add(*center, half)};
    if (!glms_aabb_aabb(box, (vec3s[2]){other.lower, other.upper})) continue;
    center->y = other.upper.y + 1.1f * half.y;
    return true;
  }
  return false;
}

void update_soft_placer(Sandbox *sandbox) {
  Tools *tools = &sandbox->editor->tools;
  SoftPlacer *placer = &tools->soft_placer;
  const Pointer *pointer = &sandbox->pointer;
  const Camera *camera = &sandbox->camera;
  const SceneSoft *model = chosen_soft_model(sandbox);
  placer->possible = model->loaded && pointer->in_scene &&
                     (tools->gesture.drag == DRAG_NONE || tools->gesture.drag == DRAG_UNDECIDED);
  if (!placer->possible) return;

  tp_aabb box = model_bounds(sandbox, model);
  tp_shape shape = {.type = TP_BOX, .size = box_size(box)};
  float to_target = glms_vec3_distance(camera_ray_origin(camera), camera->target);
  bool on_body = pointer->body && !camera->orthographic &&
                 pointer->hit.distance < MAX_PLACE_DISTANCE * camera->distance;
  vec3s center = on_body ? pointer->hit.point : ray_point(pointer->ray, to_target);
  if (is_flat(sandbox)) point_in_flat_plane(sandbox, pointer->ray, &center);
  // This rounding keeps the saved numbers short.
  float step = tools->snap ? tools->grid : tools->scene_scale.size / 1000;
  for (int i = 0; i < 3; i++) center.raw[i] = snapped(center.raw[i], step);
  bool hovers = placer->type == TP_CABLE || placer->type == TP_CLOTH;
  if (on_body) center.y += shape.size.y / 2 + (hovers ? HOVER_HEIGHT * tools->scene_scale.size : 0);
  int climbs = 0;
  do placer->possible = climbs++ < MAX_CLIMBS && find_room_above(sandbox->view, &shape, &center);
  while (placer->possible && climb_soft_bodies(sandbox->view, shape.size, &center));
  placer->position = glms_vec3_sub(center, box_middle(box));
}

void draw_soft_preview(Sandbox *sandbox) {
  const SoftPlacer *placer = &sandbox->editor->tools.soft_placer;
  if (!placer->possible) return;
  SceneSoft next = *chosen_soft_model(sandbox);
  next.id = next_body_id(&sandbox->editor->document);
  const tp_soft_def *def = &next.def;
  if (def->type == TP_CABLE) {
    for (int i = 1; i < soft_node_count(&next); i++)
      add_debug_line(&sandbox->debug_draw, glms_vec3_add(placer->position, next.loaded[i - 1]),
                     glms_vec3_add(placer->position, next.loaded[i]),
                     (LineStyle){soft_color(&next), 4, false});
    return;
  }
  tp_shape shape = {.type = TP_BOX, .size = def->size};
  if (def->type == TP_CLOTH) shape.size.y = def->thickness;
  if (def->type != TP_CLOTH && def->radius > 0) shape = tp_sphere(def->radius);
  add_debug_shape(&sandbox->debug_draw, next.asset ? &def->mesh : &shape,
                  (tp_pose){placer->position, def->rotation}, soft_color(&next), 0.55f);
}

// Returns the next name in the series "cloth1", "cloth2" and so on.
static char *unused_name(const Scene *scene, const char *stem) {
  for (int number = 1;; number++) {
    char *name = format_text("%s%d", stem, number);
    if (find_scene_soft(scene, name) < 0 && find_scene_body(scene, name) < 0) return name;
    free(name);
  }
}

// Moves a body, names it and adds it. This takes ownership of it, and returns its id or 0.
static uint32_t add_at(Sandbox *sandbox, const char *edit, SceneSoft soft, vec3s position) {
  free(soft.name);
  soft.name = unused_name(sandbox->scene, soft_names[soft.def.type]);
  const char *problem = move_scene_soft(&soft, (tp_pose){position, soft.def.rotation});
  if (!problem) problem = document_add_soft(&sandbox->editor->document, edit, &soft);
  report_soft_edit(sandbox, problem);
  uint32_t id = problem ? 0 : soft.id;
  free_scene_soft(&soft);
  return id;
}

void place_soft(Sandbox *sandbox) {
  const SoftPlacer *placer = &sandbox->editor->tools.soft_placer;
  if (placer->possible)
    add_at(sandbox, "Place", copy_scene_soft(chosen_soft_model(sandbox)), placer->position);
}

uint32_t duplicate_soft(Sandbox *sandbox, uint32_t id, vec3s offset) {
  SceneSoft soft;
  if (!shown_soft(&sandbox->editor->document, id, &soft)) return 0;
  for (ptrdiff_t i = arrlen(soft.pins) - 1; i >= 0; i--)
    if (soft.pins[i].body) arrdel(soft.pins, i);
  return add_at(sandbox, "Duplicate", soft, glms_vec3_add(soft.def.position, offset));
}
