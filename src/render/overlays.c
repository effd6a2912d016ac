#include "render/overlays.h"

#include "render/lists.h"
#include "scene/keys/fields.h"

#include <cglm/struct.h>

#define POINT_WIDTH 6.5f
#define MOST_NAMES 2000 // more than fit on a screen
#define ASLEEP_COLOR 0x8fa6c9u
#define AWAKE_COLOR 0xf2b061u
#define NO_ISLAND_COLOR 0xc9ccd2u
#define NAME_COLOR 0xffffffu
#define RAY_COLOR 0xe9479du
#define MISSED_RAY 1000.0f // m that are drawn of a ray that hits nothing

// The engine draws a body where the latest step left it, and the screen shows it a moment earlier.
typedef enum Following {
  STAYS,  // what belongs to the step itself, as a box round the whole motion does
  SHIFTS, // what keeps its direction while the body turns, as a force does
  TURNS,  // what is fixed to the body
} Following;

typedef struct Style {
  float width;
  bool on_top;
  Following following;
} Style;

static const Style styles[TP_DRAW_CATEGORIES] = {
    [TP_DRAW_SHAPES] = {1.4f, false, TURNS},   [TP_DRAW_AABBS] = {1.6f, false, STAYS},
    [TP_DRAW_TREE] = {1.4f, false, STAYS},     [TP_DRAW_PAIRS] = {2.2f, true, STAYS},
    [TP_DRAW_CONTACTS] = {1.8f, true, SHIFTS}, [TP_DRAW_FORCES] = {2.2f, true, SHIFTS},
    [TP_DRAW_FRICTION] = {1.4f, true, SHIFTS}, [TP_DRAW_VELOCITIES] = {2.2f, true, SHIFTS},
    [TP_DRAW_CENTERS] = {2, true, TURNS},      [TP_DRAW_JOINTS] = {1.8f, true, TURNS},
    [TP_DRAW_ISLANDS] = {1.8f, false, SHIFTS}, [TP_DRAW_COLORS] = {3, true, SHIFTS},
    [TP_DRAW_SLEEP] = {1.4f, false, TURNS},    [TP_DRAW_TRIANGLES] = {1.6f, true, STAYS}};

// A stage's output is drawn like the overlay that it resembles.
static Style style_of(const View *view, const Stroke *stroke) {
  static const tp_draw_category like[TP_STAGES] = {
      [TP_STAGE_FORCES] = TP_DRAW_FORCES,   [TP_STAGE_BOUNDS] = TP_DRAW_AABBS,
      [TP_STAGE_PAIRS] = TP_DRAW_PAIRS,     [TP_STAGE_MANIFOLDS] = TP_DRAW_CONTACTS,
      [TP_STAGE_ISLANDS] = TP_DRAW_ISLANDS, [TP_STAGE_IMPULSES] = TP_DRAW_FORCES,
      [TP_STAGE_POSES] = TP_DRAW_SHAPES};
  if (stroke->category < TP_DRAW_CATEGORIES) return styles[stroke->category];
  tp_stage stage = view->snapshot.findings->progress.latest;
  bool coming_pose = stage == TP_STAGE_IMPULSES && !stroke->body.generation;
  return styles[coming_pose ? TP_DRAW_SHAPES : like[stage]];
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

void free_overlays(Overlays *overlays) {
  free_trails(&overlays->trails);
  arrfree(overlays->tints);
}

static vec3s carried(const View *view, const Stroke *stroke, vec3s point) {
  Following following = style_of(view, stroke).following;
  int slot = following == STAYS ? -1 : snapshot_slot_of(&view->snapshot, stroke->body);
  if (slot < 0) return point;
  tp_pose drawn = view->snapshot.motions[slot].current, shown = view->poses[slot];
  vec3s arm = glms_vec3_sub(point, drawn.position);
  if (following == TURNS)
    arm =
        glms_quat_rotatev(glms_quat_mul(shown.rotation, glms_quat_conjugate(drawn.rotation)), arm);
  return glms_vec3_add(shown.position, arm);
}

void mark_drawing(Marks *marks, const Drawing *drawing, const View *view) {
  for (int i = 0; i < arrlen(drawing->lines); i++) {
    const Stroke *line = &drawing->lines[i];
    Style style = style_of(view, line);
    mark_line(marks, carried(view, line, line->from), carried(view, line, line->to),
              (Pen){line->color, style.width, style.on_top});
  }
  for (int i = 0; i < arrlen(drawing->points); i++) {
    const Stroke *point = &drawing->points[i];
    mark_point(marks, carried(view, point, point->from), (Pen){point->color, POINT_WIDTH, true});
  }
  for (int i = 0; i < arrlen(drawing->labels); i++) {
    const Stroke *label = &drawing->labels[i];
    mark_label(marks, carried(view, label, label->from), drawing->letters + label->text,
               label->color);
  }
}

static void mark_names(Marks *marks, const View *view) {
  const Snapshot *snapshot = &view->snapshot;
  for (int slot = 0, count = 0; slot < snapshot->body_slots && count < MOST_NAMES; slot++) {
    if (!snapshot_has_slot(snapshot, slot)) continue;
    const SnapshotBody *body = &snapshot->bodies[slot];
    char buffer[BODY_LABEL_SIZE];
    mark_label(marks, view->poses[slot].position,
               body_label(body->description, body->id - 1, buffer), NAME_COLOR);
    count++;
  }
}

// The engine marks each body of an island with a point of the island's colour.
static void tint_islands(uint32_t *tints, const Snapshot *snapshot) {
  const Stroke *points = snapshot->findings ? snapshot->findings->overlays.points : NULL;
  for (int i = 0; i < arrlen(points); i++) {
    int slot = snapshot_slot_of(snapshot, points[i].body);
    if (slot >= 0 && points[i].category == TP_DRAW_ISLANDS)
      tints[slot] = blend_colors(points[i].color, 0xffffff, 0.4f);
  }
}

static const uint32_t *tint_bodies(Overlays *overlays, const Snapshot *snapshot) {
  bool sleep = shows_overlay(overlays, TP_DRAW_SLEEP);
  bool islands = shows_overlay(overlays, TP_DRAW_ISLANDS);
  // Bodies are made plain under the graph, whose colours would be lost among theirs.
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

const uint32_t *mark_overlays(Marks *marks, Overlays *overlays, const View *view) {
  if (shows_overlay(overlays, OVERLAY_TRAILS)) {
    extend_trails(&overlays->trails, view);
    mark_trails(marks, &overlays->trails, view);
  } else {
    free_trails(&overlays->trails);
  }
  if (view->snapshot.findings) mark_drawing(marks, &view->snapshot.findings->overlays, view);
  if (shows_overlay(overlays, OVERLAY_NAMES)) mark_names(marks, view);
  return tint_bodies(overlays, &view->snapshot);
}

void mark_ray(Marks *marks, tp_ray ray, const tp_hit *hit) {
  Pen pen = {RAY_COLOR, 2, false}, dot = {RAY_COLOR, POINT_WIDTH, true};
  vec3s end = glms_vec3_add(ray.origin, glms_vec3_scale_as(ray.direction, MISSED_RAY));
  mark_line(marks, ray.origin, hit ? hit->point : end, pen);
  mark_point(marks, ray.origin, dot);
  if (!hit) return;
  // In proportion to the distance, the normal is as long on the screen wherever the ray lands.
  vec3s tip = glms_vec3_add(hit->point, glms_vec3_scale(hit->normal, hit->distance / 16));
  mark_circle(marks, hit->point, hit->normal, hit->distance / 70, pen);
  mark_arrow(marks, hit->point, tip, pen);
  mark_point(marks, hit->point, dot);
  char text[32];
  snprintf(text, sizeof text, "hit at %.3g m", hit->distance);
  mark_label(marks, tip, text, RAY_COLOR);
}
