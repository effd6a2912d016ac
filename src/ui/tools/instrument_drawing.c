// Draws the ruler, the protractor and the stopwatch over the picture.
#include "render/screen_draw.h"
#include "ui/editor.h"

// In ems.
#define RULER_WIDTH 1.9f
#define MIN_TICK_GAP 0.45f
#define DIAL_RADIUS 6.0f
#define READING_HEIGHT 1.45f
#define MAX_TICKS 400 // A ruler that runs far off the screen gets fewer ticks.

enum { RULER_COLOR = 0xffe38a, DIAL_COLOR = 0x8ec5ff, HOVERED_COLOR = 0xff8f0d };

static void draw_handle(Sandbox *sandbox, Handle handle, vec2s at) {
  const Instruments *instruments = &sandbox->editor->tools.instruments;
  // A pin is filled while it is on a body.
  bool is_held = handle < PINS && instruments->pins[handle].body;
  uint32_t color = instruments->hovered == handle ? HOVERED_COLOR : INK_COLOR;
  add_screen_disc(&sandbox->debug_draw, at, 0.42f * gui_em(), color);
  add_screen_disc(&sandbox->debug_draw, at, (is_held ? 0.1f : 0.28f) * gui_em(), PAPER_COLOR);
}

static void draw_ruler(Sandbox *sandbox) {
  DebugDrawList *list = &sandbox->debug_draw;
  vec3s start = pin_position(sandbox, RULER_START), end = pin_position(sandbox, RULER_END);
  vec2s from, to, middle;
  if (!camera_project(&sandbox->camera, start, &from) ||
      !camera_project(&sandbox->camera, end, &to) ||
      !camera_project(&sandbox->camera, glms_vec3_center(start, end), &middle))
    return;
  float em = gui_em(), length = ruler_length(sandbox), pixels = glms_vec2_distance(from, to);
  vec2s across = quarter_turn(glms_vec2_normalize(glms_vec2_sub(to, from)));
  vec2s corners[] = {from, to, step_along(to, across, RULER_WIDTH * em),
                     step_along(from, across, RULER_WIDTH * em)};
  add_screen_polygon(list, corners, 4, RULER_COLOR, 0.8f);
  add_screen_line(list, from, to, 0.1f * em, INK_COLOR);

  // Ticks are a power of ten apart, and every fifth and tenth is longer.
  double step = pow(10, ceil(log10(length * fmax(MIN_TICK_GAP * em / pixels, 1.0 / MAX_TICKS))));
  for (int i = 0; length > 0 && pixels > 1 && i * step <= length; i++) {
    vec2s at;
    camera_project(&sandbox->camera, glms_vec3_lerp(start, end, i * step / length), &at);
    float tick = i % 10 == 0 ? 0.7f : i % 5 == 0 ? 0.45f : 0.28f;
    add_screen_line(list, at, step_along(at, across, tick * RULER_WIDTH * em), 1, INK_COLOR);
  }
  char text[32];
  snprintf(text, sizeof text, length < 0.1f ? "%.1f mm" : "%.3f m",
           length < 0.1f ? 1000 * length : length);
  vec2s size = screen_tag_size(text, READING_HEIGHT * em);
  float clear = (fabsf(across.x) * size.x + fabsf(across.y) * size.y) / 2;
  add_screen_tag(list, step_along(middle, across, (RULER_WIDTH + 0.2f) * em + clear),
                 READING_HEIGHT * em, text, INK_COLOR);
  draw_handle(sandbox, RULER_START, from);
  draw_handle(sandbox, RULER_END, to);
  draw_handle(sandbox, RULER_MIDDLE, middle);
}

// The dial lies in the plane of the two arms, so in perspective it is foreshortened with them.
typedef struct Dial {
  const Camera *camera;
  vec3s center, u, v; // u is along the first arm. Both are as long as the radius.
} Dial;

static vec2s dial_point(const Dial *dial, float degrees, float fraction) {
  vec3s point = moved_along(dial->center, dial->u, fraction * cosf(glm_rad(degrees)));
  vec2s pixel = glms_vec2_zero();
  camera_project(dial->camera, moved_along(point, dial->v, fraction * sinf(glm_rad(degrees))),
                 &pixel);
  return pixel;
}

static void draw_protractor(Sandbox *sandbox) {
  enum { ARC_PIECES = 20 };
  DebugDrawList *list = &sandbox->debug_draw;
  const Camera *camera = &sandbox->camera;
  vec2s pins[3];
  for (int i = 0; i < 3; i++)
    if (!camera_project(camera, pin_position(sandbox, PROTRACTOR_CORNER + i), &pins[i])) return;
  vec3s center = pin_position(sandbox, PROTRACTOR_CORNER);
  vec3s first = span_between(sandbox, PROTRACTOR_CORNER, PROTRACTOR_FIRST_ARM);
  vec3s normal =
      glms_vec3_cross(first, span_between(sandbox, PROTRACTOR_CORNER, PROTRACTOR_SECOND_ARM));
  float em = gui_em(), radius = DIAL_RADIUS * em * camera_pixel_size(camera, center);
  Dial dial = {camera, center, glms_vec3_scale_as(first, radius),
               glms_vec3_scale_as(glms_vec3_cross(normal, first), radius)};

  float angle = protractor_angle(sandbox);
  vec2s sector[ARC_PIECES + 2] = {pins[0]};
  for (int i = 0; i <= ARC_PIECES; i++)
    sector[i + 1] = dial_point(&dial, angle * i / ARC_PIECES, 1);
  add_screen_polygon(list, sector, ARC_PIECES + 2, DIAL_COLOR, 0.55f);
  for (int degrees = 5; degrees < angle; degrees += 5)
    add_screen_line(list, dial_point(&dial, degrees, degrees % 10 ? 0.92f : 0.84f),
                    dial_point(&dial, degrees, 1), 1, INK_COLOR);
  for (int i = 1; i < 3; i++) add_screen_line(list, pins[0], pins[i], 0.12f * em, INK_COLOR);
  char text[16];
  snprintf(text, sizeof text, "%.1f°", angle);
  add_screen_tag(list, dial_point(&dial, angle / 2, 1.4f), READING_HEIGHT * em, text, INK_COLOR);
  for (int i = 0; i < 3; i++) draw_handle(sandbox, PROTRACTOR_CORNER + i, pins[i]);
}

// It is at the top left of the scene, since the cards of the diagrams are at the top right.
static void draw_stopwatch(Sandbox *sandbox, const Stopwatch *stopwatch) {
  DebugDrawList *list = &sandbox->debug_draw;
  float em = gui_em();
  vec2s corner = {{sandbox->room.x + 0.8f * em, sandbox->room.y + 0.8f * em}};
  vec2s size = {{13 * em, (stopwatch->laps ? 7.4f : 4) * em}};
  add_screen_plate(list, (ScreenRect){corner, glms_vec2_add(corner, size)}, em / 2);
  vec2s at = glms_vec2_adds(corner, 0.8f * em);
  char text[64];
  snprintf(text, sizeof text, "%.3f s", stopwatch->time);
  add_screen_text(list, at, 2.4f * em, text, stopwatch->running ? 0x0f7b45 : INK_COLOR);
  if (stopwatch->laps == 0) return;
  snprintf(text, sizeof text, "lap %d: %.3f s", stopwatch->laps, stopwatch->last_lap);
  add_screen_text(list, (vec2s){{at.x, at.y + 2.9f * em}}, 1.3f * em, text, INK_COLOR);
  snprintf(text, sizeof text, "mean: %.3f s", stopwatch->lap_time / stopwatch->laps);
  add_screen_text(list, (vec2s){{at.x, at.y + 4.5f * em}}, 1.3f * em, text, INK_COLOR);
}

void draw_instruments(Sandbox *sandbox) {
  const Instruments *instruments = &sandbox->editor->tools.instruments;
  draw_spring_scale(sandbox);
  vec2s ring;
  if (find_scale_ring(sandbox, &ring)) draw_handle(sandbox, SCALE_RING, ring);
  if (instruments->ruler) draw_ruler(sandbox);
  if (instruments->protractor) draw_protractor(sandbox);
  if (instruments->stopwatch.shown) draw_stopwatch(sandbox, &instruments->stopwatch);
}
