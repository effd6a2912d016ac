// A diagram has a fixed size on the screen, whatever the size of its body. All its forces share one
// scale. A card at the side has that scale, and sets the net force beside m a.
//
//          N ^                  +--------------+
//            |                  | block, 2 kg  |
//      f <---o                  | SF  = 4.9 N  |
//            |                  | m a = 4.9 N  |
//            v mg               +--------------+
#include "render/free_body.h"

#include "base/lists.h"
#include "render/tag_layout.h"

#include <string.h>

#define STANDARD_LENGTH 0.25f // of the view's height
// In standard lengths. The scale changes when the largest arrow has been outside this range for a
// while. An impact is over sooner than that, and its arrow is cut short and marked with a break.
#define MIN_LENGTH 0.45f
#define MAX_LENGTH 1.4f
#define TOO_LONG_TIME 0.15 // s
#define TOO_SHORT_TIME 2.5 // s: longer than the swings of most pendulums
// In ems.
#define ARROW_WIDTH 0.32f
#define TEXT_HEIGHT 1.45f
#define SIDE_STEP 0.9f // between arrows that point the same way
#define CARD_WIDTH 14.0f
#define CARD_MARGIN 0.8f

#define SAME_DIRECTION 0.99f // cosine: 8 degrees
#define END_ON                                                                                     \
  0.2f // An arrow that is foreshortened to this fraction points into or out of the page.
#define BALANCED 0.002f // A net force below this fraction of the largest force is shown as zero.

enum {
  ACCELERATION_COLOR = 0x7a4b00,
  ANGULAR_VELOCITY_COLOR = 0x8b2fc9,
  ANGULAR_MOMENTUM_COLOR = 0x00786b,
  DIM_COLOR = 0x556070
};

typedef struct PlacedArrow {
  NamedArrow named;
  vec2s from, to;
  vec2s whole_tip; // of a component: where its whole force ends
  bool is_cut, is_end_on, points_at_viewer;
} PlacedArrow;

// One frame's drawing.
typedef struct Drawing {
  DebugDrawList *list;
  const Sheet *sheet;
  float standard_length; // pixels
  PlacedArrow *arrows;   // an stb_ds array
  TagLayout layout;
} Drawing;

// The projection is linear near a body, so the arrows on the screen add up as their vectors do.
typedef struct LocalProjection {
  vec3s center;
  vec2s pixel;
  vec2s axes[3]; // what becomes of the unit vectors along x, y and z; 1 long if seen side on
} LocalProjection;

static bool project_near(const Camera *camera, vec3s center, LocalProjection *projection) {
  projection->center = center;
  float pixels = camera->height / 20, step = pixels * camera_pixel_size(camera, center);
  for (int i = 0; i < 3; i++) {
    vec3s ahead = center, behind = center;
    ahead.raw[i] += step;
    behind.raw[i] -= step;
    vec2s to, from;
    if (!camera_project(camera, ahead, &to) || !camera_project(camera, behind, &from)) return false;
    projection->axes[i] = glms_vec2_divs(glms_vec2_sub(to, from), 2 * pixels);
  }
  vec2s *pixel = &projection->pixel;
  return camera_project(camera, center, pixel) && pixel->x >= 0 && pixel->x <= camera->width &&
         pixel->y >= 0 && pixel->y <= camera->height;
}

static vec2s on_screen(const Drawing *drawing, const LocalProjection *projection, vec3s vector,
                       float standard_value) {
  vec2s sum = glms_vec2_zero();
  for (int i = 0; i < 3; i++) sum = step_along(sum, projection->axes[i], vector.raw[i]);
  return glms_vec2_scale(sum, standard_value > 0 ? drawing->standard_length / standard_value : 0);
}

static void fit_scale(ArrowScale *scale, float largest, double time, bool at_once) {
  bool too_long = largest > MAX_LENGTH * scale->value;
  bool too_short = largest > 0 && largest < MIN_LENGTH * scale->value;
  double waited = fabs(time - scale->last_fitted);
  if (too_long || too_short) {
    if (!at_once && scale->value > 0 && waited < (too_long ? TOO_LONG_TIME : TOO_SHORT_TIME))
      return;
    scale->value = largest;
  }
  scale->last_fitted = time;
}

static void fit_scales(DiagramScales *scales, const BodyDiagram *diagrams, const View *view,
                       bool at_once) {
  if (memcmp(&scales->body, &diagrams[0].forces.body, sizeof scales->body) != 0)
    *scales = (DiagramScales){.body = diagrams[0].forces.body};
  float force = 0, acceleration = 0, velocity = 0, momentum = 0;
  for (int i = 0; i < arrlen(diagrams); i++) {
    const tp_free_body *body = &diagrams[i].forces;
    force = fmaxf(force, largest_force(body));
    // A body at rest must not have its rounding errors magnified into an acceleration.
    acceleration = fmaxf(acceleration, fmaxf(glms_vec3_norm(body->acceleration),
                                             largest_force(body) / body->mass / 10));
    velocity = fmaxf(velocity, glms_vec3_norm(diagrams[i].angular_velocity));
    momentum = fmaxf(momentum, glms_vec3_norm(diagrams[i].angular_momentum));
  }
  double time = view->render_time.time;
  fit_scale(&scales->force, force, time, at_once);
  fit_scale(&scales->acceleration, acceleration, time, at_once);
  fit_scale(&scales->angular_velocity, velocity, time, at_once);
  fit_scale(&scales->angular_momentum, momentum, time, at_once);
}

// ---- Arrows

// Returns whether the arrow was too long.
static bool cut_short(vec2s *along, float longest) {
  float length = glms_vec2_norm(*along);
  if (length > longest) *along = glms_vec2_scale(*along, longest / length);
  return length > longest;
}

// Arrows that leave one point in one direction would hide each other, so each later one is moved
// further to the side.
static vec2s step_aside(const Drawing *drawing, vec2s from, vec2s along) {
  vec2s direction = glms_vec2_normalize(along);
  float step = SIDE_STEP * drawing->sheet->em;
  int alike = 0;
  for (int i = 0; i < arrlen(drawing->arrows); i++) {
    const PlacedArrow *other = &drawing->arrows[i];
    vec2s its = glms_vec2_normalize(glms_vec2_sub(other->to, other->from));
    alike += glms_vec2_dot(direction, its) > SAME_DIRECTION &&
             glms_vec2_distance(other->from, from) < 2.5f * step;
  }
  int steps = (alike + 1) / 2;
  return step_along(from, quarter_turn(direction), step * (alike % 2 ? steps : -steps));
}

static void place_arrow(Drawing *drawing, const LocalProjection *projection, NamedArrow named,
                        float standard_value) {
  const Camera *camera = drawing->sheet->camera;
  PlacedArrow arrow = {.named = named};
  if (!camera_project(camera, glms_vec3_add(projection->center, named.arm), &arrow.from)) return;
  vec2s along = on_screen(drawing, projection, named.vector, standard_value);
  float side_on = glms_vec3_norm(named.vector) * drawing->standard_length / standard_value;
  arrow.is_end_on = glms_vec2_norm(along) < END_ON * side_on;
  arrow.points_at_viewer = glms_vec3_dot(named.vector, camera_forward(camera)) < 0;
  float longest = 1.1f * MAX_LENGTH * drawing->standard_length;
  arrow.is_cut = cut_short(&along, longest);
  vec2s whole = on_screen(drawing, projection, named.whole, standard_value);
  if (named.is_component && cut_short(&whole, longest)) return;
  arrow.whole_tip = glms_vec2_add(arrow.from, whole);
  arrow.from = step_aside(drawing, arrow.from, along);
  arrow.to = glms_vec2_add(arrow.from, along);
  arrput(drawing->arrows, arrow);
}

static void draw_break(const Drawing *drawing, vec2s from, vec2s to, uint32_t color) {
  float em = drawing->sheet->em;
  vec2s along = glms_vec2_normalize(glms_vec2_sub(to, from)), at = glms_vec2_lerp(from, to, 0.6f);
  vec2s slash = step_along(quarter_turn(along), along, 0.5f);
  for (int i = 0; i < 2; i++)
    add_screen_line(drawing->list, step_along(at, slash, -0.55f * em),
                    step_along(at, slash, 0.55f * em), (i ? 0.25f : 0.5f) * em,
                    i ? PAPER_COLOR : color);
}

static void draw_arrow(Drawing *drawing, const PlacedArrow *arrow) {
  const NamedArrow *named = &arrow->named;
  float width = ARROW_WIDTH * drawing->sheet->em * (named->is_component ? 0.65f : 1);
  if (named->is_component)
    add_dashed_line(drawing->list, arrow->to, arrow->whole_tip, 1, DIM_COLOR);
  add_screen_arrow(drawing->list, arrow->from, arrow->to, width, named->color, named->is_component);
  if (arrow->is_cut) draw_break(drawing, arrow->from, arrow->to, named->color);
  reserve_line(&drawing->layout, arrow->from, arrow->to);
  if (named->is_component) reserve_line(&drawing->layout, arrow->to, arrow->whole_tip);
}

static void draw_tag(Drawing *drawing, const PlacedArrow *arrow) {
  const NamedArrow *named = &arrow->named;
  char text[128];
  const char *end_on = !arrow->is_end_on ? "" : arrow->points_at_viewer ? " ⊙" : " ⊗";
  snprintf(text, sizeof text, "%s = %s%s", named->name,
           measure_text(glms_vec3_norm(named->vector), named->unit).text, end_on);
  float height = TEXT_HEIGHT * drawing->sheet->em * (named->is_component ? 0.85f : 1);
  vec2s along = glms_vec2_sub(arrow->to, arrow->from);
  vec2s ahead = glms_vec2_norm(along) > 1 ? glms_vec2_normalize(along) : (vec2s){{1, 0}};
  ScreenRect place;
  if (!place_tag(&drawing->layout, arrow->to, ahead, screen_tag_size(text, height), &place)) return;
  // A tag that had to move away is tied to its arrow by a thin line.
  vec2s nearest = glms_vec2_minv(glms_vec2_maxv(arrow->to, place.lower), place.upper);
  if (glms_vec2_distance(nearest, arrow->to) > height)
    add_screen_line(drawing->list, arrow->to, nearest, 1, named->color);
  add_screen_tag(drawing->list, glms_vec2_lerp(place.lower, place.upper, 0.5f), height, text,
                 named->color);
}

static void place_motion_arrow(Drawing *drawing, const LocalProjection *projection,
                               NamedArrow arrow, float standard_value) {
  if (glms_vec3_norm(arrow.vector) > BALANCED * standard_value)
    place_arrow(drawing, projection, arrow, standard_value);
}

static void place_arrows(Drawing *drawing, const LocalProjection *projection,
                         const BodyDiagram *diagram, const DiagramScales *scales,
                         DiagramOptions options, const Snapshot *snapshot) {
  NamedArrow *forces =
      options.forces ? name_forces(snapshot, &diagram->forces, options.components) : NULL;
  for (int i = 0; i < arrlen(forces); i++) {
    if (!options.at_points) forces[i].arm = glms_vec3_zero();
    place_arrow(drawing, projection, forces[i], scales->force.value);
  }
  arrfree(forces);
  // These arrows are shorter by different amounts, so that their tags fall apart.
  if (options.acceleration)
    place_motion_arrow(
        drawing, projection,
        (NamedArrow){"a", "m/s²", ACCELERATION_COLOR, .vector = diagram->forces.acceleration},
        scales->acceleration.value / 0.6f);
  if (!options.spin) return;
  place_motion_arrow(
      drawing, projection,
      (NamedArrow){"L", "kg m²/s", ANGULAR_MOMENTUM_COLOR, .vector = diagram->angular_momentum},
      scales->angular_momentum.value);
  place_motion_arrow(
      drawing, projection,
      (NamedArrow){"ω", "rad/s", ANGULAR_VELOCITY_COLOR, .vector = diagram->angular_velocity},
      scales->angular_velocity.value / 0.7f);
}

// ---- The card

// Draws a line of text at `at`, and moves that down to the next line.
static void write_line(const Drawing *drawing, vec2s *at, float ems, uint32_t color,
                       const char *name, MeasureText value) {
  char text[96];
  snprintf(text, sizeof text, "%s%s", name, value.text);
  add_screen_text(drawing->list, *at, ems * drawing->sheet->em, text, color);
  at->y += 1.25f * ems * drawing->sheet->em;
}

static void draw_scale_bar(const Drawing *drawing, vec2s at, float standard_value) {
  if (standard_value == 0) return;
  float em = drawing->sheet->em, pixels_per_newton = drawing->standard_length / standard_value;
  double newtons = round_number_below(0.55f * CARD_WIDTH * em / pixels_per_newton);
  vec2s left = {{at.x, at.y + em / 2}}, right = {{at.x + newtons * pixels_per_newton, left.y}};
  vec2s tick = {{0, 0.35f * em}};
  add_screen_line(drawing->list, left, right, 0.13f * em, DIM_COLOR);
  for (int i = 0; i < 2; i++)
    add_screen_line(drawing->list, glms_vec2_sub(i ? right : left, tick),
                    glms_vec2_add(i ? right : left, tick), 0.13f * em, DIM_COLOR);
  add_screen_text(drawing->list, (vec2s){{right.x + em / 2, at.y - 0.05f * em}}, 1.1f * em,
                  measure_text(newtons, "N").text, DIM_COLOR);
}

// Returns the bottom of the card, whose top right corner is given.
static float draw_card(Drawing *drawing, vec2s corner, const LocalProjection *projection,
                       const tp_free_body *body, const char *name, float standard_value) {
  float em = drawing->sheet->em, margin = CARD_MARGIN * em, width = CARD_WIDTH * em;
  vec3s vectors[2] = {net_force(body), glms_vec3_scale(body->acceleration, body->mass)};
  if (largest_force(body) == 0 || fmaxf(glms_vec3_norm(vectors[0]), glms_vec3_norm(vectors[1])) <
                                      BALANCED * largest_force(body))
    vectors[0] = vectors[1] = glms_vec3_zero();
  vec2s arrows[2];
  bool is_cut = false;
  for (int i = 0; i < 2; i++) {
    arrows[i] = on_screen(drawing, projection, vectors[i], standard_value);
    is_cut |= cut_short(&arrows[i], width - 2 * margin);
  }
  // The space for the arrows grows in large steps, so that the card does not tremble.
  float space =
      glms_vec2_norm(arrows[0]) < 1 ? 0 : 3 * em * ceilf(fabsf(arrows[0].y) / (3 * em) + 0.5f);
  ScreenRect card = {{{corner.x - width, corner.y}}, {{corner.x, corner.y + 10.1f * em + space}}};
  add_screen_plate(drawing->list, card, em / 2);
  reserve_rect(&drawing->layout, card);

  vec2s at = glms_vec2_adds(card.lower, margin);
  char title[48];
  snprintf(title, sizeof title, "%s, ",
           name && screen_text_width(name, em) < width / 2.2f ? name : "mass");
  write_line(drawing, &at, 1.15f, DIM_COLOR, title, measure_text(body->mass, "kg"));
  const uint32_t colors[2] = {INK_COLOR, ACCELERATION_COLOR};
  for (int i = 0; i < 2; i++)
    write_line(drawing, &at, TEXT_HEIGHT, colors[i],
               i ? "m a = " : "ΣF = ", measure_text(glms_vec3_norm(vectors[i]), "N"));
  write_line(drawing, &at, 1.15f, DIM_COLOR,
             "a = ", measure_text(glms_vec3_norm(vectors[1]) / body->mass, "m/s²"));
  draw_scale_bar(drawing, (vec2s){{at.x, at.y + em / 2}}, standard_value);

  vec2s middle = {{corner.x - width / 2, card.upper.y - margin / 2 - space / 2}};
  for (int i = 0; i < 2; i++) {
    vec2s side = quarter_turn(glms_vec2_normalize(arrows[0]));
    vec2s from = step_along(step_along(middle, side, (i - 0.5f) * 1.3f * em), arrows[i], -0.5f);
    vec2s to = glms_vec2_add(from, arrows[i]);
    add_screen_arrow(drawing->list, from, to, ARROW_WIDTH * em, colors[i], false);
    if (is_cut) draw_break(drawing, from, to, colors[i]);
  }
  return card.upper.y;
}

void add_free_body_diagrams(DebugDrawList *list, DiagramScales *scales, DiagramOptions options,
                            const View *view, const Sheet *sheet) {
  const Snapshot *snapshot = &view->snapshot;
  const BodyDiagram *diagrams = snapshot->debug ? snapshot->debug->diagrams : NULL;
  if (arrlen(diagrams) == 0) return;
  fit_scales(scales, diagrams, view, sheet->is_still);

  float margin = CARD_MARGIN * sheet->em;
  ScreenRect room = {glms_vec2_adds(sheet->room.lower, margin),
                     glms_vec2_subs(sheet->room.upper, margin)};
  Drawing drawing = {list, sheet, STANDARD_LENGTH * sheet->camera->height,
                     .layout = {.room = room, .gap = sheet->em / 4}};
  vec2s corner = {{room.upper.x, room.lower.y}}, centers[MAX_DIAGRAMS];
  int shown = 0;
  for (int i = 0; i < arrlen(diagrams); i++) {
    int slot = snapshot_slot_of(snapshot, diagrams[i].forces.body);
    if (slot < 0) continue;
    tp_pose pose = view->poses[slot];
    vec3s center =
        glms_vec3_add(pose.position, glms_quat_rotatev(pose.rotation, diagrams[i].local_center));
    LocalProjection projection;
    if (!project_near(sheet->camera, center, &projection)) continue;
    centers[shown++] = projection.pixel;
    place_arrows(&drawing, &projection, &diagrams[i], scales, options, snapshot);
    if (options.forces)
      corner.y = margin + draw_card(&drawing, corner, &projection, &diagrams[i].forces,
                                    snapshot->bodies[slot].description->name, scales->force.value);
  }

  // Components are listed last. So they are drawn under their forces, and their tags give way.
  for (int i = arrlen(drawing.arrows) - 1; i >= 0; i--) draw_arrow(&drawing, &drawing.arrows[i]);
  for (int i = 0; i < shown; i++) {
    add_screen_disc(list, centers[i], 0.4f * sheet->em, PAPER_COLOR);
    add_screen_disc(list, centers[i], 0.3f * sheet->em, INK_COLOR);
  }
  for (int i = 0; i < arrlen(drawing.arrows); i++) draw_tag(&drawing, &drawing.arrows[i]);
  arrfree(drawing.arrows);
  free_tag_layout(&drawing.layout);
}
