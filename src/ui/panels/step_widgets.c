#include "ui/panels/step_widgets.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define MAX_NAME_LENGTH 24 // bytes, so that a name fits its column

ShortText count_text(int64_t count) {
  ShortText result = {0};
  char digits[24], *end = result.text;
  int length = snprintf(digits, sizeof digits, "%" PRId64, count);
  for (int i = 0; i < length; i++) {
    if (i > 0 && (length - i) % 3 == 0) *end++ = ',';
    *end++ = digits[i];
  }
  return result;
}

ShortText number_text(double value) {
  ShortText result;
  double size = fabs(value);
  if (isinf(value))
    snprintf(result.text, sizeof result.text, "%s∞", value < 0 ? "-" : "");
  else if (size >= 100 && size < 1e6)
    snprintf(result.text, sizeof result.text, "%.0f", value);
  else
    snprintf(result.text, sizeof result.text, "%.*g", size < 0.01 ? 2 : 3, value + 0.0);
  return result;
}

ShortText length_text(double metres) {
  double size = fabs(metres), factor = size >= 1 ? 1 : size >= 1e-4 ? 1e3 : 1e6;
  ShortText result = number_text(size < 1e-8 ? 0 : metres * factor);
  size_t used = strlen(result.text);
  snprintf(result.text + used, sizeof result.text - used, " %s",
           factor == 1 || size < 1e-8 ? "m"
           : factor == 1e3            ? "mm"
                                      : "µm");
  return result;
}

ShortText name_text(const char *name) {
  ShortText result;
  int length = strnlen(name, MAX_NAME_LENGTH);
  // We must not cut in the middle of a UTF-8 character.
  while (length > 0 && (name[length] & 0xc0) == 0x80) length--;
  snprintf(result.text, sizeof result.text, "%.*s%s", length, name, name[length] ? "…" : "");
  return result;
}

ShortText body_text(const Sandbox *sandbox, uint32_t id) {
  int index = scene_body_index(sandbox->scene, id);
  char buffer[BODY_LABEL_SIZE];
  return name_text(index < 0 ? "" : body_label(&sandbox->scene->bodies[index], index, buffer));
}

void number_cell(uint32_t color, const char *text) {
  gui_next_cell();
  float width = gui_text_width(text);
  GuiCanvas cell = gui_begin_canvas(text, 0, gui_em());
  gui_draw_text(cell.x + fmaxf(cell.width - width, 0), cell.y, color, text);
  gui_end_canvas();
}

const DebugResult *debug_result_of(const Sandbox *sandbox) {
  static const DebugResult none;
  return sandbox->view->snapshot.debug ? sandbox->view->snapshot.debug : &none;
}
