// This file decides where a new body goes. It never starts inside another.
//
//        +---+
//        :   :  <- the preview      Pointing at a body of about its own size means "on this stack":
//        +---+                      the new one starts there, and climbs on to whatever it overlaps
//        |   |                      until it overlaps nothing.
//        +---+
//   ---> |   |                      Pointing at anything else means "here": it rests on that face,
//   -----+---+-----                 and is pushed clear of its neighbours.
#include "scene/keys/fields.h"
#include "ui/editor.h"

// A body whose bounding radius is over this many times the new body's is a platform, and not a
// stack.
#define MAX_STACK_RADIUS 2.5f
// A new body may overlap a neighbour by this fraction of its bounding radius, so that touching does
// not count.
#define OVERLAP_TOLERANCE 0.01f
// A face is a floor if its normal's y is at least this, which is a slope of up to 60 degrees.
#define MIN_FLOOR_NORMAL_Y 0.5f
// These limits bound the work of one frame: manifolds read for a pair, sideways pushes before the
// body climbs instead, and bodies in a stack that it climbs.
#define MAX_MANIFOLDS 8
#define MAX_PUSHES 8
#define MAX_CLIMBS 500

typedef struct PlacementQuery {
  const View *view;
  const tp_shape *shape;
  float radius;
  tp_pose pose;
  // This stb_ds array has the slots of the bodies that it could meet on its way up.
  int *near;
} PlacementQuery;

static void gather_neighbours(PlacementQuery *query) {
  const Snapshot *snapshot = &query->view->snapshot;
  for (int slot = 0; slot < snapshot->body_slots; slot++) {
    if (!snapshot_has_slot(snapshot, slot) || snapshot->bodies[slot].is_sensor) continue;
    vec3s apart = glms_vec3_sub(query->view->poses[slot].position, query->pose.position);
    float radius = 4 * query->radius + bounding_radius(&snapshot->bodies[slot].shape);
    if (apart.x * apart.x + apart.z * apart.z <= radius * radius) arrput(query->near, slot);
  }
}

// Returns the slot of a body that the new one overlaps, or -1, and gives the shortest move out of
// that body.
static int find_overlap(const PlacementQuery *query, vec3s *way_out) {
  for (int i = 0; i < arrlen(query->near); i++) {
    int slot = query->near[i];
    const tp_shape *other = &query->view->snapshot.bodies[slot].shape;
    tp_pose pose = query->view->poses[slot];
    if (glms_vec3_distance(pose.position, query->pose.position) >
        query->radius + bounding_radius(other))
      continue;
    tp_manifold manifolds[MAX_MANIFOLDS];
    int count = tp_collide(other, pose, query->shape, query->pose, 0, manifolds, MAX_MANIFOLDS);
    if (count > MAX_MANIFOLDS) count = MAX_MANIFOLDS;
    float deepest = 0;
    for (const tp_manifold *found = manifolds; found < manifolds + count; found++)
      for (int point = 0; point < found->point_count; point++)
        if (-found->points[point].separation > deepest) {
          deepest = -found->points[point].separation;
          *way_out = glms_vec3_scale(found->normal, deepest);
        }
    if (deepest > OVERLAP_TOLERANCE * query->radius) return slot;
  }
  return -1;
}

static bool is_stackable(const PlacementQuery *query, int slot) {
  const tp_shape *other = &query->view->snapshot.bodies[slot].shape;
  if (query->view->snapshot.bodies[slot].is_sensor) return false;
  return other->type != TP_MESH && bounding_radius(other) <= MAX_STACK_RADIUS * query->radius;
}

// Lowers the new body on to another from above. If `centred` is set, it goes over that body's
// centre.
static void climb_on(PlacementQuery *query, int slot, bool centred) {
  const tp_shape *other = &query->view->snapshot.bodies[slot].shape;
  tp_pose pose = query->view->poses[slot];
  tp_aabb box = tp_shape_bounds(other, pose);
  vec3s *position = &query->pose.position, down = glms_vec3_negate(UP);
  if (centred && is_stackable(query, slot)) {
    position->x = other->geometry ? box_middle(box).x : pose.position.x;
    position->z = other->geometry ? box_middle(box).z : pose.position.z;
  }
  float lowest = position->y;
  float level = box.upper.y + extent_along(query->shape, query->pose.rotation, down);
  position->y = level + query->radius;
  tp_hit hit;
  vec3s travel = glms_vec3_scale(down, position->y - lowest);
  bool sinks = tp_shape_sweep(query->shape, query->pose, travel, other, pose, &hit) &&
               hit.distance > (1 + OVERLAP_TOLERANCE) * query->radius;
  position->y = sinks ? position->y - hit.distance : level;
}

static bool climb(PlacementQuery *query, bool centred) {
  vec3s way_out;
  for (int i = 0; i < MAX_CLIMBS; i++) {
    int slot = find_overlap(query, &way_out);
    if (slot < 0) return true;
    if (is_unbounded(&query->view->snapshot.bodies[slot].shape))
      query->pose.position = glms_vec3_add(query->pose.position, way_out);
    else
      climb_on(query, slot, centred);
  }
  return false;
}

bool find_room_above(const View *view, const tp_shape *shape, vec3s *position) {
  PlacementQuery query = {
      view, shape, bounding_radius(shape), {*position, glms_quat_identity()}, NULL};
  gather_neighbours(&query);
  bool found = climb(&query, false);
  *position = query.pose.position;
  arrfree(query.near);
  return found;
}

static bool push_clear(PlacementQuery *query) {
  vec3s wanted = query->pose.position, way_out;
  for (int i = 0; i < MAX_PUSHES; i++) {
    if (find_overlap(query, &way_out) < 0) return true;
    query->pose.position = glms_vec3_add(query->pose.position, way_out);
  }
  query->pose.position = wanted;
  return climb(query, false);
}

static void rest_on_face(const Sandbox *sandbox, PlacementQuery *query, vec3s point, vec3s normal) {
  float step = grid_step(sandbox);
  if (normal.y >= MIN_FLOOR_NORMAL_Y) {
    // We snap to the grid as seen from above, and then move up or down to the face again.
    vec3s on_grid = {{snapped(point.x, step), point.y, snapped(point.z, step)}};
    on_grid.y += glms_vec3_dot(glms_vec3_sub(point, on_grid), normal) / normal.y;
    point = on_grid;
    if (sandbox->editor->tools.placer.align && normal.y < 0.9999f)
      query->pose.rotation = turned(query->pose.rotation, glms_quat_from_vecs(UP, normal));
  }
  float height = extent_along(query->shape, query->pose.rotation, glms_vec3_negate(normal));
  query->pose.position = moved_along(point, normal, height);
}

// ---- In an upright flat plane, where every floor and ramp is seen edge on

// Finds the top of a body, straight above or below a point.
static bool find_top(const View *view, int slot, vec3s point, tp_hit *top) {
  const tp_shape *shape = &view->snapshot.bodies[slot].shape;
  tp_pose pose = view->poses[slot];
  point.y = is_unbounded(shape) ? fmaxf(point.y, pose.position.y) + 1
                                : tp_shape_bounds(shape, pose).upper.y + 1;
  return tp_shape_ray(shape, pose, (tp_ray){point, glms_vec3_negate(UP), INFINITY}, top);
}

// The body rests on what the cursor points at or is just above. Otherwise it hangs in the air.
static void rest_in_plane(const Sandbox *sandbox, PlacementQuery *query, int slot, vec3s point) {
  tp_hit top;
  tp_ray down = {point, glms_vec3_negate(UP), query->radius};
  bool rests = slot >= 0 ? find_top(query->view, slot, point, &top)
                         : pick_slot(query->view, NULL, down, &top) >= 0;
  if (rests) {
    rest_on_face(sandbox, query, top.point, top.normal);
    return;
  }
  for (int i = 0; i < 3; i++)
    query->pose.position.raw[i] = snapped(point.raw[i], grid_step(sandbox));
}

void update_placer(Sandbox *sandbox) {
  Placer *placer = &sandbox->editor->tools.placer;
  const Pointer *pointer = &sandbox->pointer;
  Drag drag = sandbox->editor->tools.gesture.drag;
  placer->possible = pointer->in_scene && (drag == DRAG_NONE || drag == DRAG_UNDECIDED);
  if (!placer->possible) return;
  const tp_body_def *def = &placer->models[placer->shape].def;
  PlacementQuery query = {sandbox->view, &def->shape, bounding_radius(&def->shape), pose_of(def),
                          NULL};
  int slot = sandbox_slot(sandbox, pointer->body);
  const Camera *camera = &sandbox->camera;
  float to_target = glms_vec3_distance(camera_ray_origin(camera), camera->target);
  if (slot >= 0 && pointer->hit.distance - to_target > (MAX_PLACE_DISTANCE - 1) * camera->distance)
    slot = -1;
  bool from_the_side = is_flat(sandbox) ? sandbox->editor->tools.flat.axis != 1
                                        : camera->orthographic && fabsf(camera->pitch) < 0.01f;
  vec3s point = ray_point(pointer->ray, to_target);
  if (is_flat(sandbox)) placer->possible = point_in_flat_plane(sandbox, pointer->ray, &point);
  if (!placer->possible) return;
  bool stacking = slot >= 0 && placer->stack && !(sandbox->editor->input.mods & GLFW_MOD_ALT) &&
                  is_stackable(&query, slot);
  // A flat plane has no stacks when it is level, and a static body in it is a ramp or a table.
  if (stacking && is_flat(sandbox))
    stacking = from_the_side && sandbox->view->snapshot.bodies[slot].type == TP_DYNAMIC;

  if (from_the_side) {
    rest_in_plane(sandbox, &query, slot, point);
  } else if (slot >= 0 || find_shown_soft(sandbox->view->soft, pointer->body)) {
    rest_on_face(sandbox, &query, pointer->hit.point, pointer->hit.normal);
  } else {
    query.pose.position = point;
    for (int i = 0; i < 3; i++)
      query.pose.position.raw[i] = snapped(query.pose.position.raw[i], grid_step(sandbox));
  }
  if (!is_unbounded(&def->shape)) {
    if (stacking) query.pose = (tp_pose){sandbox->view->poses[slot].position, def->rotation};
    gather_neighbours(&query);
    if (stacking) climb_on(&query, slot, true);
    placer->possible = stacking ? climb(&query, true) : push_clear(&query);
  }
  if (from_the_side) query.pose.position = flattened(sandbox, query.pose.position);
  placer->pose = query.pose;
  arrfree(query.near);
}

// The placer takes the model over.
static void choose_model(Sandbox *sandbox, SceneBody model) {
  Placer *placer = &sandbox->editor->tools.placer;
  placer->shape = model.shape.type;
  free_scene_body(&placer->models[placer->shape]);
  placer->models[placer->shape] = model;
  choose_tool(sandbox, TOOL_PLACE);
  update_placer(sandbox);
}

void choose_shape(Sandbox *sandbox, tp_shape_type shape) {
  const Tools *tools = &sandbox->editor->tools;
  const SceneBody *model = &tools->placer.models[shape];
  choose_model(sandbox, preset_name(model) ? default_body_for_scale(shape, tools->scene_scale)
                                           : copy_scene_body(model));
}

void choose_preset(Sandbox *sandbox, Preset preset) {
  choose_model(sandbox, preset_body(preset, sandbox->editor->tools.scene_scale));
}

void turn_placer(Sandbox *sandbox, float degrees) {
  Placer *placer = &sandbox->editor->tools.placer;
  SceneBody *asset = &placer->models[placer->shape];
  float *angle = &asset->degrees.raw[is_flat(sandbox) ? sandbox->editor->tools.flat.axis : 1];
  *angle = remainderf(*angle + degrees, 360);
  asset->def.rotation = rotation_from_degrees(asset->degrees);
}

// Returns the next name in the series "box1", "box2" and so on.
static char *unused_name(const Scene *scene, const char *stem) {
  size_t length = strlen(stem);
  long highest = 0;
  for (int i = 0; i < scene->body_count; i++) {
    const char *name = scene->bodies[i].name;
    if (!name || strncmp(name, stem, length) != 0) continue;
    long number = strtol(name + length, NULL, 10);
    if (number > highest && number < INT32_MAX) highest = number;
  }
  return format_text("%s%ld", stem, highest + 1);
}

void place_body(Sandbox *sandbox) {
  const Placer *placer = &sandbox->editor->tools.placer;
  if (!placer->possible) return;
  SceneBody body = copy_scene_body(&placer->models[placer->shape]);
  const char *preset = preset_name(&body);
  body.name = unused_name(sandbox->scene, preset ? preset : shape_names[placer->shape]);
  body.def.rotation = placer->pose.rotation;
  body.def.lock |= is_unbounded(&body.def.shape) ? 0 : flat_locks(sandbox);
  if (body.def.type != TP_DYNAMIC) body.def.mass = TP_AUTO;
  // This rounding is far finer than any tolerance of the engine, and it keeps the saved numbers
  // short.
  float resolution = sandbox->editor->tools.scene_scale.size / 10000;
  for (int i = 0; i < 3; i++)
    body.def.position.raw[i] = snapped(placer->pose.position.raw[i], resolution);
  tp_status status = refresh_scene_body(&body);
  report_edit(sandbox, status);
  if (status == TP_OK) document_add_body(&sandbox->editor->document, "Place", &body);
  float top = extent_along(&body.def.shape, body.def.rotation, UP);
  if (status == TP_OK) // We keep room in view above it for the next body.
    keep_in_view(sandbox, moved_along(body.def.position, UP, 3 * top));
  free_scene_body(&body);
}

void draw_place_preview(Sandbox *sandbox) {
  const Placer *placer = &sandbox->editor->tools.placer;
  if (!placer->possible) return;
  SceneBody next = placer->models[placer->shape];
  next.id = next_body_id(&sandbox->editor->document);
  tp_shape shape = next.def.shape;
  float size = sandbox->editor->tools.scene_scale.size;
  if (is_unbounded(&shape)) shape = tp_box(6 * size, fmaxf(size / 50, TP_MIN_LENGTH), 6 * size);
  add_debug_shape(&sandbox->debug_draw, &shape, placer->pose, body_color(&next), 0.55f);
}
