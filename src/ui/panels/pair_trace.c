// The collision test is run again here, on the snapshot's shapes and poses, so it costs the step
// nothing.
#include "ui/panels/pair_trace.h"

#include "ui/panels/step_widgets.h"

#include <cglm/struct.h>

#define MARGIN 0.02f // m: nearer shapes get contact points, as they would in a step
// The list shows this many lines and then scrolls, so that the picture below it stays in view.
#define LISTED_STEPS 7

static const LineStyle styles[TP_MARK_ROLES] = {[TP_MARK_A] = {BODY_A_COLOR, 4, true},
                                                [TP_MARK_B] = {BODY_B_COLOR, 4, true},
                                                [TP_MARK_GUIDE] = {0x59616e, 1.4f, false},
                                                [TP_MARK_SEARCH] = {0x8a3cf0, 2.2f, true},
                                                [TP_MARK_RESULT] = {0x12a84a, 3.2f, true}};

static bool is_search(const tp_trace_step *step) {
  return step->kind == TP_TRACE_SIMPLEX || step->kind == TP_TRACE_POLYTOPE;
}

static int best_step(const tp_trace *trace) {
  for (int i = 0; i < trace->step_count; i++)
    if (trace->steps[i].chosen) return i;
  return 0;
}

static void trace_again(PairTrace *pair, const Snapshot *snapshot, int a, int b) {
  const tp_shape *shape_a = &snapshot->bodies[a].shape, *shape_b = &snapshot->bodies[b].shape;
  tp_narrowphase method = snapshot->info.settings.narrowphase;
  pair->serial = snapshot->serial;
  pair->valid =
      tp_trace_pair(shape_a, snapshot->motions[a].current, shape_b, snapshot->motions[b].current,
                    MARGIN, method == TP_PLUGIN_NARROWPHASE ? TP_BEST_FIT : method,
                    pair->piece_picked ? pair->piece : TP_AUTO, &pair->trace) == TP_OK;
  if (!pair->valid) return;
  pair->piece = pair->trace.piece;
  if (!pair->step_picked) pair->step = best_step(&pair->trace);
  if (pair->step >= pair->trace.step_count) pair->step = pair->trace.step_count - 1;
}

// Returns whether a mark lies in the Minkowski difference b - a. In a GJK or EPA step, all marks do
// but the two support points and the line between them.
static bool is_in_difference(const tp_trace *trace, const tp_trace_step *step, int index) {
  const tp_trace_mark *marks = &trace->marks[step->first_mark];
  if (marks[index].role == TP_MARK_A || marks[index].role == TP_MARK_B) return false;
  return marks[0].role != TP_MARK_A || !glms_vec3_eqv(marks[index].from, marks[0].from);
}

static bool is_on_screen(const Camera *camera, vec3s point) {
  vec2s at;
  return camera_project(camera, point, &at) && at.x > 0 && at.x < camera->width && at.y > 0 &&
         at.y < camera->height;
}

// The simplex is drawn only if its origin is in view. Otherwise it would look like stray lines.
static void draw_trace_step(Sandbox *sandbox, const tp_trace *trace, const tp_trace_step *step) {
  bool whole = !is_search(step) || is_on_screen(&sandbox->camera, trace->origin);
  for (int i = 0; i < step->mark_count; i++) {
    tp_trace_mark mark = trace->marks[step->first_mark + i];
    LineStyle style = styles[mark.role];
    if (glms_vec3_eqv(mark.from, mark.to)) style = (LineStyle){style.color, 9, true};
    if (whole || !is_in_difference(trace, step, i))
      add_debug_line(&sandbox->debug_draw, mark.from, mark.to, style);
  }
  if (is_search(step))
    add_debug_label(&sandbox->debug_draw, trace->origin, "origin of b - a", GUI_TEXT);
}

void update_pair_trace(Sandbox *sandbox, PairTrace *pair, uint32_t a, uint32_t b) {
  const Snapshot *snapshot = &sandbox->view->snapshot;
  if (a != pair->a || b != pair->b) {
    pair->step_picked = pair->piece_picked = false;
    pair->serial = 0;
  }
  pair->a = a;
  pair->b = b;
  int slot_a = sandbox_slot(sandbox, a), slot_b = sandbox_slot(sandbox, b);
  if (slot_a < 0 || slot_b < 0) {
    pair->valid = false;
    pair->serial = 0;
  } else if (pair->serial != snapshot->serial) {
    trace_again(pair, snapshot, slot_a, slot_b);
  }
  if (pair->valid) draw_trace_step(sandbox, &pair->trace, &pair->trace.steps[pair->step]);
}

// ---- Widgets ------------------------------------------------------------------------------------

static void pick_step(PairTrace *pair, int step) {
  pair->step_picked = true;
  pair->step = (step + pair->trace.step_count) % pair->trace.step_count;
}

static void draw_result(const tp_trace *trace) {
  static const char *const methods[] = {
      [TP_BEST_FIT] = "A formula", [TP_SAT] = "SAT", [TP_GJK] = "GJK"};
  const tp_trace_step *last = &trace->steps[trace->step_count - 1];
  const char *method = methods[trace->method];
  if (trace->method == TP_GJK && trace->steps[best_step(trace)].kind == TP_TRACE_POLYTOPE)
    method = "GJK with EPA";
  if (trace->piece_count == 0)
    gui_text("No triangle or part of one is near the other.");
  else
    gui_text("%s finds %s of %s.", method, last->separation > 0 ? "a gap" : "an overlap",
             length_text(fabsf(last->separation)).text);
}

static void draw_step_line(PairTrace *pair, int index) {
  const tp_trace_step *step = &pair->trace.steps[index];
  bool counted = is_search(step) || step->kind == TP_TRACE_CLIP || step->kind == TP_TRACE_MANIFOLD;
  char text[80];
  int used = snprintf(text, sizeof text, "%d. %s", index + 1, tp_trace_kind_name(step->kind));
  if (counted)
    used += snprintf(text + used, sizeof text - used, ", %d point%s", step->count,
                     step->count == 1 ? "" : "s");
  if (step->chosen) snprintf(text + used, sizeof text - used, " (best)");
  if (gui_item(text, length_text(step->separation).text, index == pair->step))
    pick_step(pair, index);
  if (index == pair->step && pair->scrolled_to != index + 1) {
    pair->scrolled_to = index + 1;
    gui_scroll_into_view();
  }
}

// Projects a point as the camera sees it, with y downwards.
static vec2s flatten(const tp_trace *trace, const Camera *camera, vec3s point) {
  vec3s offset = glms_vec3_sub(point, trace->origin);
  return (vec2s){
      {glms_vec3_dot(offset, camera_right(camera)), -glms_vec3_dot(offset, camera_up(camera))}};
}

// The bounds cover all iterations, so that the picture does not jump from one to the next.
static void bound_difference(const tp_trace *trace, const Camera *camera, vec2s *low, vec2s *high) {
  *low = *high = glms_vec2_zero();
  for (const tp_trace_step *step = trace->steps; step < trace->steps + trace->step_count; step++)
    for (int i = 0; is_search(step) && i < step->mark_count; i++) {
      if (!is_in_difference(trace, step, i)) continue;
      vec2s at = flatten(trace, camera, trace->marks[step->first_mark + i].to);
      *low = glms_vec2_minv(*low, at);
      *high = glms_vec2_maxv(*high, at);
    }
}

// Draws the simplex or polytope in the panel too, because in the scene it is often out of view.
static void draw_difference(const tp_trace *trace, int index, const Camera *camera) {
  const tp_trace_step *step = &trace->steps[index];
  float em = gui_em();
  vec2s low, high;
  bound_difference(trace, camera, &low, &high);
  GuiCanvas box = gui_begin_canvas("difference", 0, 11 * em);
  float zoom = fminf((box.width - 2 * em) / fmaxf(high.x - low.x, TP_MIN_LENGTH),
                     (box.height - 2 * em) / fmaxf(high.y - low.y, TP_MIN_LENGTH));
  vec2s origin = {{box.x + (box.width - zoom * (low.x + high.x)) / 2,
                   box.y + (box.height - zoom * (low.y + high.y)) / 2}};
  gui_draw_rect(box.x, box.y, box.x + box.width, box.y + box.height, GUI_INSET, 1);
  for (int i = 0; i < step->mark_count; i++) {
    if (!is_in_difference(trace, step, i)) continue;
    tp_trace_mark mark = trace->marks[step->first_mark + i];
    uint32_t color = blend_colors(styles[mark.role].color, 0xffffff, 0.3F);
    vec2s from = glms_vec2_add(origin, glms_vec2_scale(flatten(trace, camera, mark.from), zoom));
    vec2s to = glms_vec2_add(origin, glms_vec2_scale(flatten(trace, camera, mark.to), zoom));
    if (glms_vec3_eqv(mark.from, mark.to))
      gui_draw_dot(to.x, to.y, em / 4, color);
    else
      gui_draw_line(from.x, from.y, to.x, to.y, color, 0.65F * styles[mark.role].width);
  }
  gui_draw_text(origin.x + em / 3, origin.y - em, GUI_TEXT, "0");
  gui_draw_text(box.x + em / 3, box.y + em / 4, GUI_DIM, "b - a");
  gui_end_canvas();
  gui_tooltip(
      "Violet: the simplex or polytope so far. Green: the way to its nearest point, and the "
      "support point that is found next. Orbit the scene to turn it.");
}

static void describe_step(const tp_trace_step *step) {
  gui_value("Axis", "%.3f  %.3f  %.3f", step->normal.x + 0.0, step->normal.y + 0.0,
            step->normal.z + 0.0);
  if (is_search(step)) {
    gui_value("Answer within", "%s to %s", length_text(step->separation).text,
              length_text(step->bound).text);
    gui_tooltip("The search ends when the two meet. Below zero is overlap.");
  }
  gui_dim("%s", tp_trace_kind_text(step->kind));
}

void draw_pair_trace(PairTrace *pair, const Camera *camera) {
  if (!pair->valid) return;
  const tp_trace *trace = &pair->trace;
  draw_result(trace);
  int piece = pair->piece + 1;
  if (trace->piece_count > 1 && gui_int_slider("Child pair", &piece, 1, trace->piece_count, "%d")) {
    pair->piece_picked = true;
    pair->piece = piece - 1;
    pair->serial = 0;
  }
  if (gui_button("First")) pick_step(pair, 0);
  gui_same_line();
  if (gui_button("Earlier")) pick_step(pair, pair->step - 1);
  gui_same_line();
  if (gui_button("Later")) pick_step(pair, pair->step + 1);
  gui_same_line();
  if (gui_toggle("Best", !pair->step_picked)) {
    pair->step_picked = false;
    pair->step = best_step(trace);
  }
  gui_tooltip("Keeps to the axis that separates the shapes most, as they move.");

  int lines = trace->step_count < LISTED_STEPS ? trace->step_count : LISTED_STEPS;
  gui_begin_box("steps", 0, lines * gui_line_height());
  for (int i = 0; i < trace->step_count; i++) draw_step_line(pair, i);
  gui_end_box();
  if (trace->truncated) gui_colored(GUI_WARNING, "There are too many steps to list them all.");
  if (is_search(&trace->steps[pair->step])) draw_difference(trace, pair->step, camera);
  describe_step(&trace->steps[pair->step]);
}
