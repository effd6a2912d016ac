// A slider acts as `--set parameters.NAME=VALUE` on the command line does: the scene is read again
// with that override, which then holds through a lesson's steps until another scene is opened.
#include "ui/panels/lesson_sliders.h"

#include "ui/editor.h"

#include <math.h>

// Without a `step`, a slider moves by a power of ten that gives it at least this many positions.
#define MIN_SLIDER_POSITIONS 100

// Returns the index of the override that sets this parameter last, or -1.
static int find_override(const TextList *set, const Parameter *parameter) {
  char *start = format_text("parameters.%s=", parameter->name);
  int index = set->count - 1;
  while (index >= 0 && strncmp(set->items[index], start, strlen(start)) != 0) index--;
  free(start);
  return index;
}

static void set_parameter(Sandbox *sandbox, const Parameter *parameter, float value) {
  TextList *set = &sandbox->editor->files.launch_set;
  char *assignment = format_text("parameters.%s=%s", parameter->name, float_text(value).text);
  int index = find_override(set, parameter);
  if (index < 0) {
    add_text(set, assignment);
    free(assignment);
  } else {
    free(set->items[index]);
    set->items[index] = assignment;
  }
  reload_scene(sandbox);
}

static float round_to_step(const Parameter *parameter, float value) {
  double step = parameter->step;
  if (isnan(step))
    step = pow(10, floor(log10(((double)parameter->max - parameter->min) / MIN_SLIDER_POSITIONS)));
  char digits[32]; // Six digits leave out the rounding error of the product.
  snprintf(digits, sizeof digits, "%.6g", round(value / step) * step);
  return fminf(fmaxf(strtof(digits, NULL), parameter->min), parameter->max);
}

static void draw_slider(const Sandbox *sandbox, SliderDrag *drag, int index) {
  const Parameter *parameter = &sandbox->scene->parameters.items[index];
  bool dragged = drag->active && drag->parameter == index;
  float value = dragged ? drag->value : (float)parameter->value;
  char *format = copy_text("%g "); // The unit is the user's text, so each % in it is doubled.
  Excerpt unit = excerpt(parameter->unit ? parameter->unit : "");
  for (const char *c = unit.text; *c; c++) append_text(&format, *c == '%' ? "%c%%" : "%c", *c);
  bool fixed = find_override(&sandbox->step_set, parameter) >= 0;
  gui_push_id(index);
  gui_begin_disabled(fixed);
  if (gui_slider(parameter->label ? parameter->label : parameter->name, &value, parameter->min,
                 parameter->max, format))
    *drag = (SliderDrag){true, index, round_to_step(parameter, value)};
  gui_end_disabled();
  gui_tooltip(fixed ? "This step of the lesson sets it." : "The scene restarts when you let go.");
  gui_pop_id();
  free(format);
}

void draw_sliders(Sandbox *sandbox, SliderDrag *drag) {
  const Parameters *parameters = &sandbox->scene->parameters;
  // As with a lesson's steps, experiments in a bundled scene are not work to be kept.
  bool would_lose_work = is_unsaved(sandbox) && !sandbox->scene->bundled;
  int shown = 0;
  gui_begin_disabled(would_lose_work);
  for (int i = 0; i < parameters->count; i++) {
    if (!has_slider(&parameters->items[i])) continue;
    if (shown++ == 0) gui_heading("Parameters");
    draw_slider(sandbox, drag, i);
  }
  gui_end_disabled();
  if (shown && would_lose_work) gui_dim("A slider reads the file again, so save your edits first.");
  if (shown) gui_gap();
  if (!drag->active || gui_in_use()) return;
  drag->active = false;
  if (drag->parameter < parameters->count)
    set_parameter(sandbox, &parameters->items[drag->parameter], drag->value);
}
