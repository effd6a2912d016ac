#include "ui/panels/step_widgets.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define LONGEST_NAME 24 // bytes, so that a name fits its column

Amount count_text(int64_t count) {
  Amount amount = {0};
  char digits[24], *end = amount.text;
  int length = snprintf(digits, sizeof digits, "%" PRId64, count);
  for (int i = 0; i < length; i++) {
    if (i > 0 && (length - i) % 3 == 0) *end++ = ',';
    *end++ = digits[i];
  }
  return amount;
}

Amount number_text(double value) {
  Amount amount;
  double size = fabs(value);
  if (isinf(value))
    snprintf(amount.text, sizeof amount.text, "%s∞", value < 0 ? "-" : "");
  else if (size >= 100 && size < 1e6)
    snprintf(amount.text, sizeof amount.text, "%.0f", value);
  else
    snprintf(amount.text, sizeof amount.text, "%.*g", size < 0.01 ? 2 : 3, value + 0.0);
  return amount;
}

Amount length_text(double metres) {
  double size = fabs(metres), factor = size >= 1 ? 1 : size >= 1e-4 ? 1e3 : 1e6;
  Amount amount = number_text(size < 1e-8 ? 0 : metres * factor);
  size_t used = strlen(amount.text);
  snprintf(amount.text + used, sizeof amount.text - used, " %s",
           factor == 1 || size < 1e-8 ? "m"
           : factor == 1e3            ? "mm"
                                      : "µm");
  return amount;
}

Amount name_text(const char *name) {
  Amount amount;
  int length = strnlen(name, LONGEST_NAME);
  // We must not cut in the middle of a UTF-8 character.
  while (length > 0 && (name[length] & 0xc0) == 0x80) length--;
  snprintf(amount.text, sizeof amount.text, "%.*s%s", length, name, name[length] ? "…" : "");
  return amount;
}

Amount body_text(const Sandbox *sandbox, uint32_t id) {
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

const Findings *findings_of(const Sandbox *sandbox) {
  static const Findings none;
  return sandbox->view->snapshot.findings ? sandbox->view->snapshot.findings : &none;
}
