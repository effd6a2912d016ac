#include "render/overlays.h"

#include "base/lists.h"
#include "render/body_marks.h"
#include "render/role_visuals.h"
#include "render/soft_marks.h"
#include "scene/keys/fields.h"

#include <cglm/struct.h>

#define POINT_WIDTH 6.5f // pixels at a scale of 1: about three times as wide as a line
#define MAX_NAMES 2000   // more labels than this cannot fit on a screen
#define ASLEEP_COLOR 0x8fa6c9u
#define AWAKE_COLOR 0xf2b061u
#define NO_ISLAND_COLOR 0xc9ccd2u
#define NAME_COLOR 0xffffffu
#define SOFT_WIRE_COLOR 0x30343cu
#define RAY_COLOR 0xe9479du
#define MISSED_RAY_LENGTH 1000.0f // m drawn of a ray that hits nothing: it runs out of sight

// The engine's debug primitives belong to a body's pose after the latest step, but the screen shows
// an interpolated pose. The attachment says how a primitive is moved from the one to the other.
typedef enum Attachment {
  IN_WORLD,        // it belongs to the whole step, as a swept bounding box does
  MOVES_WITH_BODY, // it keeps its direction while the body rotates, as a force does
  FIXED_TO_BODY,   // it also rotates with the body, as a wireframe does
} Attachment;

typedef struct OverlayStyle {
  float width; // pixels at a scale of 1
  bool on_top;
  Attachment attachment;
} OverlayStyle;

static const OverlayStyle styles[TP_DRAW_CATEGORIES] = {
    [TP_DRAW_SHAPES] = {1.4f, false, FIXED_TO_BODY},
    [TP_DRAW_AABBS] = {1.6f, false, IN_WORLD},
    [TP_DRAW_TREE] = {1.4f, false, IN_WORLD},
    [TP_DRAW_PAIRS] = {2.2f, true, IN_WORLD},
    [TP_DRAW_CONTACTS] = {1.8f, true, MOVES_WITH_BODY},
    [TP_DRAW_FORCES] = {2.2f, true, MOVES_WITH_BODY},
    [TP_DRAW_FRICTION] = {1.4f, true, MOVES_WITH_BODY},
    [TP_DRAW_VELOCITIES] = {2.2f, true, MOVES_WITH_BODY},
    [TP_DRAW_CENTERS] = {2, true, FIXED_TO_BODY},
    [TP_DRAW_JOINTS] = {1.8f, true, FIXED_TO_BODY},
    [TP_DRAW_ISLANDS] = {1.8f, false, MOVES_WITH_BODY},
    [TP_DRAW_COLORS] = {3, true, MOVES_WITH_BODY},
    [TP_DRAW_SLEEP] = {1.4f, false, FIXED_TO_BODY},
    [TP_DRAW_TRIANGLES] = {1.6f, true, IN_WORLD}};

// A stage's output is drawn like the overlay that it resembles.
static OverlayStyle style_of(const View *view, const DebugPrimitive *primitive) {
  static const tp_draw_category like[TP_STAGES] = {
      [TP_STAGE_FORCES] = TP_DRAW_FORCES,   [TP_STAGE_BOUNDS] = TP_DRAW_AABBS,
      [TP_STAGE_PAIRS] = TP_DRAW_PAIRS,     [TP_STAGE_MANIFOLDS] = TP_DRAW_CONTACTS,
      [TP_STAGE_ISLANDS] = TP_DRAW_ISLANDS, [TP_STAGE_IMPULSES] = TP_DRAW_FORCES,
      [TP_STAGE_POSES] = TP_DRAW_SHAPES};
  if (primitive->category < TP_DRAW_CATEGORIES) return styles[primitive->category];
  tp_stage stage = view->snapshot.debug->progress.latest;
  bool predicted_pose = stage == TP_STAGE_IMPULSES && !primitive->body.generation;
  return styles[predicted_pose ? TP_DRAW_SHAPES : like[stage]];
}

uint32_t overlays_named(const TextList *names) {
  uint32_t shown = 0;
  for (int i = 0; i < names->count; i++) {
    int overlay = find_word(overlay_names, names->items[i]);
    if (overlay >= 0) shown |= 1u << overlay;
  }
  return shown;
}

bool shows_overlay(const Overlays *overlays, int overlay) { return overlays->shown >> overlay & 1; }

uint32_t engine_categories(const Overlays *overlays) {
  return overlays->shown & ((1u << TP_DRAW_CATEGORIES) - 1);
}

static DiagramOptions diagram_options(const Overlays *overlays) {
  return (DiagramOptions){.forces = shows_overlay(overlays, OVERLAY_FREE_BODY),
                          .acceleration = shows_overlay(overlays, OVERLAY_ACCELERATION),
                          .spin = shows_overlay(overlays, OVERLAY_SPIN),
                          .at_points = shows_overlay(overlays, OVERLAY_POINTS_OF_ACTION),
                          .components =
                              shows_overlay(overlays, OVERLAY_XYZ_COMPONENTS) ? WORLD_COMPONENTS
                              : shows_overlay(overlays, OVERLAY_COMPONENTS)   ? SLOPE_COMPONENTS
                                                                              : NO_COMPONENTS};
}

DebugRequest overlay_request(const Overlays *overlays, uint32_t selected, uint32_t paired) {
  DebugRequest request = {.categories = engine_categories(overlays),
                          .strains = shows_overlay(overlays, OVERLAY_STRAIN)};
  DiagramOptions options = diagram_options(overlays);
  if (options.forces || options.acceleration || options.spin) {
    request.diagrams[0] = selected;
    request.diagrams[1] = paired == selected ? 0 : paired;
  }
  if (shows_overlay(overlays, OVERLAY_STROBE))
    request.strobe =
        overlays->strobe_interval > 0 ? overlays->strobe_interval : DEFAULT_STROBE_INTERVAL;
  return request;
}

void free_overlays(Overlays *overlays) {
  free_trails(&overlays->trails);
  arrfree(overlays->tints);
}

static vec3s to_drawn_pose(const View *view, const DebugPrimitive *primitive, vec3s point) {
  Attachment attachment = style_of(view, primitive).attachment;
  int slot = attachment == IN_WORLD ? -1 : snapshot_slot_of(&view->snapshot, primitive->body);
  if (slot < 0) return point;
  tp_pose stepped = view->snapshot.motions[slot].current, shown = view->poses[slot];
  vec3s offset = glms_vec3_sub(point, stepped.position);
  if (attachment == FIXED_TO_BODY)
    offset = glms_quat_rotatev(glms_quat_mul(shown.rotation, glms_quat_conjugate(stepped.rotation)),
                               offset);
  return glms_vec3_add(shown.position, offset);
}

void add_engine_drawing(DebugDrawList *list, const DebugDrawing *drawing, const View *view) {
  for (int i = 0; i < arrlen(drawing->lines); i++) {
    const DebugPrimitive *line = &drawing->lines[i];
    OverlayStyle style = style_of(view, line);
    add_debug_line(list, to_drawn_pose(view, line, line->from), to_drawn_pose(view, line, line->to),
                   (LineStyle){line->color, style.width, style.on_top});
  }
  for (int i = 0; i < arrlen(drawing->points); i++) {
    const DebugPrimitive *point = &drawing->points[i];
    add_debug_point(list, to_drawn_pose(view, point, point->from),
                    (LineStyle){point->color, POINT_WIDTH, true});
  }
  for (int i = 0; i < arrlen(drawing->labels); i++) {
    const DebugPrimitive *label = &drawing->labels[i];
    add_debug_label(list, to_drawn_pose(view, label, label->from), drawing->texts + label->text,
                    label->color);
  }
}

static void add_names(DebugDrawList *list, const View *view) {
  add_soft_names(list, view);
  const Snapshot *snapshot = &view->snapshot;
  for (int slot = 0, count = 0; slot < snapshot->body_slots && count < MAX_NAMES; slot++) {
    if (!snapshot_has_slot(snapshot, slot)) continue;
    const SnapshotBody *body = &snapshot->bodies[slot];
    char buffer[BODY_LABEL_SIZE];
    add_debug_label(list, view->poses[slot].position,
                    body_label(body->description, body->id - 1, buffer), NAME_COLOR);
    count++;
  }
}

// The engine marks each body of an island with a point of the island's colour.
static void tint_islands(uint32_t *tints, const Snapshot *snapshot) {
  const DebugPrimitive *points = snapshot->debug ? snapshot->debug->overlays.points : NULL;
  for (int i = 0; i < arrlen(points); i++) {
    int slot = snapshot_slot_of(snapshot, points[i].body);
    if (slot >= 0 && points[i].category == TP_DRAW_ISLANDS)
      tints[slot] = blend_colors(points[i].color, 0xffffff, 0.4f);
  }
}

static const uint32_t *tint_bodies(Overlays *overlays, const Snapshot *snapshot) {
  bool sleep = shows_overlay(overlays, TP_DRAW_SLEEP);
  bool islands = shows_overlay(overlays, TP_DRAW_ISLANDS);
  // Bodies are grey under the graph colouring, so that its colours are not confused with theirs.
  if (!sleep && !islands && !shows_overlay(overlays, TP_DRAW_COLORS)) return NULL;
  arrsetlen(overlays->tints, (size_t)snapshot->body_slots);
  for (int slot = 0; slot < snapshot->body_slots; slot++) {
    uint32_t by_sleep = snapshot->motions[slot].asleep ? ASLEEP_COLOR : AWAKE_COLOR;
    bool dynamic = snapshot->bodies[slot].type == TP_DYNAMIC;
    overlays->tints[slot] = !dynamic ? NO_COLOR : sleep ? by_sleep : NO_ISLAND_COLOR;
  }
  if (islands) tint_islands(overlays->tints, snapshot);
  return overlays->tints;
}

const uint32_t *add_overlays(DebugDrawList *list, Overlays *overlays, const View *view) {
  if (shows_overlay(overlays, OVERLAY_TRAILS)) {
    extend_trails(&overlays->trails, view);
    add_trails(list, &overlays->trails, view);
  } else {
    free_trails(&overlays->trails);
  }
  add_role_visuals(list, view);
  if (view->snapshot.debug) add_engine_drawing(list, &view->snapshot.debug->overlays, view);
  if (shows_overlay(overlays, OVERLAY_NAMES)) add_names(list, view);
  if (shows_overlay(overlays, OVERLAY_FACES)) add_face_marks(list, view);
  add_strobe_images(list, view);
  for (int i = 0; shows_overlay(overlays, TP_DRAW_SHAPES) && i < arrlen(view->soft); i++)
    add_soft_wireframe(list, &view->soft[i], (LineStyle){SOFT_WIRE_COLOR, 1, false});
  add_strain_labels(list, view);
  return tint_bodies(overlays, &view->snapshot);
}

void add_diagram_overlays(DebugDrawList *list, Overlays *overlays, const View *view,
                          const Sheet *sheet) {
  add_free_body_diagrams(list, &overlays->scales, diagram_options(overlays), view, sheet);
}

void add_picking_ray(DebugDrawList *list, tp_ray ray, const tp_hit *hit) {
  LineStyle line_style = {RAY_COLOR, 2, false}, dot = {RAY_COLOR, POINT_WIDTH, true};
  vec3s end = glms_vec3_add(ray.origin, glms_vec3_scale_as(ray.direction, MISSED_RAY_LENGTH));
  add_debug_line(list, ray.origin, hit ? hit->point : end, line_style);
  add_debug_point(list, ray.origin, dot);
  if (!hit) return;
  // The arrow and the circle grow with the distance, so they have the same size on the screen
  // wherever the ray lands.
  vec3s tip = glms_vec3_add(hit->point, glms_vec3_scale(hit->normal, hit->distance / 16));
  add_debug_circle(list, hit->point, hit->normal, hit->distance / 70, line_style);
  add_debug_arrow(list, hit->point, tip, line_style);
  add_debug_point(list, hit->point, dot);
  char text[32];
  snprintf(text, sizeof text, "hit at %.3g m", hit->distance);
  add_debug_label(list, tip, text, RAY_COLOR);
}
