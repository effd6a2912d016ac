#include "ui/panels/fields.h"

#include "ui/gui.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// There is one collision group for each bit of a mask.
#define GROUPS 32
// A limit beyond this is only a sanity check, so the tooltip leaves it out.
#define WIDE_RANGE 1e5
#define DEFAULT_COLOR 0x4f9ddb

// The key "angular_velocity" gets the label "Angular velocity".
static void write_label(const Field *field, char *label, size_t size) {
  snprintf(label, size, "%s", field->name);
  for (char *letter = label; *letter; letter++)
    if (*letter == '_') *letter = ' ';
  if (strlen(label) > 2) label[0] = toupper(label[0]);
  if (strcmp(label, "Ccd") == 0) snprintf(label, size, "CCD");
}

static const char *unit_of(const Field *field) {
  if (field->type == FIELD_ROTATION) return "°";
  return field->unit && strcmp(field->unit, "degrees") == 0 ? "°" : field->unit;
}

static void explain(const Field *field) {
  char text[400];
  bool ranged =
      field->type == FIELD_NUMBER || field->type == FIELD_INTEGER || field->type == FIELD_VECTOR;
  if (ranged && field->low > -WIDE_RANGE && field->high < WIDE_RANGE)
    snprintf(text, sizeof text, "%s\nFrom %g to %g. Drag, or click to type.", field->help,
             field->low, field->high);
  else
    snprintf(text, sizeof text, "%s%s", field->help, ranged ? "\nDrag, or click to type." : "");
  gui_tooltip(text);
}

// Dragging changes a positive quantity by a fraction of its value, so it works at any scale.
static float drag_speed(const Field *field, const FieldValue *value, int count) {
  if (field->type == FIELD_INTEGER || field->type == FIELD_COUNTS) return 0.1f;
  if (field->type == FIELD_ROTATION || field->flags & FIELD_ANGLE) return 0.5f;
  double largest = 0;
  for (int i = 0; i < count; i++) largest = fmax(largest, fabs(value->numbers[i]));
  if (field->low > 0) return largest / 200;
  return fmax(largest, 0.4) / 200;
}

static bool edit_numbers(const char *label, const Field *field, FieldValue *value) {
  int count = field_number_count(field);
  float numbers[4];
  for (int i = 0; i < count; i++) numbers[i] = value->numbers[i];
  GuiNumbers kind = {.speed = drag_speed(field, value, count),
                     .low = field->low,
                     .high = field->high,
                     .unit = unit_of(field),
                     .whole = field->type == FIELD_INTEGER || field->type == FIELD_COUNTS};
  if (!gui_numbers(label, numbers, count, kind)) return false;
  for (int i = 0; i < count; i++) value->numbers[i] = numbers[i];
  return true;
}

static bool edit_choice(const char *label, const Field *field, FieldValue *value) {
  int count = 0, chosen = value->numbers[0];
  while (field->words[count]) count++;
  // Only the Algorithms panel knows whether there is a plugin to choose.
  if (strcmp(field->words[count - 1], "plugin") == 0 && chosen != count - 1) count--;
  if (!gui_choice(label, &chosen, field->words, count)) return false;
  value->numbers[0] = chosen;
  return true;
}

static bool edit_flags(const char *label, const Field *field, FieldValue *value) {
  uint32_t before = value->numbers[0], bits = before;
  gui_label(label);
  gui_begin_group();
  for (int bit = 0; field->words[bit]; bit++) {
    if (bit) gui_same_line();
    if (gui_wide_toggle(field->words[bit], bits >> bit & 1, 1.45f * gui_em())) bits ^= 1u << bit;
  }
  gui_end_group();
  value->numbers[0] = bits;
  return bits != before;
}

// The groups are edited as text: "all", "none", or numbers with any separators.
static bool edit_groups(const char *label, FieldValue *value) {
  uint32_t bits = value->numbers[0];
  char text[4 * GROUPS + 1] = "";
  for (int group = 0; group < GROUPS; group++)
    if (bits >> group & 1)
      snprintf(text + strlen(text), sizeof text - strlen(text), "%s%d", *text ? ", " : "", group);
  if (bits == 0 || bits == UINT32_MAX) snprintf(text, sizeof text, "%s", bits ? "all" : "none");
  if (!gui_input(label, text, sizeof text)) return false;
  bits = same_word(text, "all") ? UINT32_MAX : 0;
  for (char *at = text; *at;) {
    if (!isdigit((unsigned char)*at++)) continue;
    long group = strtol(at - 1, &at, 10);
    if (group >= GROUPS) return false;
    bits |= 1u << group;
  }
  value->numbers[0] = bits;
  return bits != 0 || same_word(text, "none");
}

static bool edit_range(const char *label, const Field *field, FieldValue *value) {
  static const char *const modes[] = {"free", "limited", "locked"};
  enum { FREE, LIMITED, LOCKED };
  double *ends = value->numbers, usual = field->flags & FIELD_ANGLE ? 45 : 0.5;
  int mode = isinf(ends[0]) && isinf(ends[1]) ? FREE
             : ends[0] == 0 && ends[1] == 0   ? LOCKED
                                              : LIMITED;
  if (gui_choice(label, &mode, modes, 3)) {
    ends[1] = mode == FREE ? INFINITY : mode == LIMITED ? usual : 0;
    ends[0] = -ends[1];
    return true;
  }
  if (mode != LIMITED) return false;
  explain(field);
  return edit_numbers("From, to", field, value);
}

static bool edit_value(const char *label, const Field *field, FieldValue *value) {
  bool on = value->numbers[0] != 0, changed;
  uint32_t color = field->type == FIELD_COLOR ? value->numbers[0] : 0;
  switch (field->type) {
  case FIELD_BOOL:
    changed = gui_switch(label, &on);
    value->numbers[0] = on;
    return changed;
  case FIELD_COLOR:
    changed = gui_color(label, &color);
    value->numbers[0] = color;
    return changed;
  case FIELD_CHOICE:
    return edit_choice(label, field, value);
  case FIELD_FLAGS:
    return edit_flags(label, field, value);
  case FIELD_GROUPS:
    return edit_groups(label, value);
  case FIELD_RANGE:
    return edit_range(label, field, value);
  default:
    return edit_numbers(label, field, value);
  }
}

// A key that can be `auto` has a switch, and shows its value only while that is off.
static bool edit_optional(const char *label, const Field *field, FieldValue *value) {
  gui_label(label);
  bool switched = gui_toggle("auto", value->unset);
  if (switched && value->unset && field->type != FIELD_VECTOR)
    value->numbers[0] = field->type == FIELD_COLOR ? DEFAULT_COLOR : fmax(field->low, 1);
  value->unset ^= switched;
  if (switched || value->unset) return switched;
  explain(field);
  if (field->type == FIELD_VECTOR) return edit_value("", field, value);
  gui_same_line();
  gui_next_width(gui_width());
  char hidden[64];
  snprintf(hidden, sizeof hidden, " %s", label);
  return edit_value(hidden, field, value);
}

static void draw_row(const Field *field, const void *record, size_t offset, FieldEdit *edit) {
  char label[48];
  write_label(field, label, sizeof label);
  gui_push_id((int)(offset + field->offset));
  if (field->flags & FIELD_SWITCHED) {
    bool on = get_field(field, (const char *)record + offset).numbers[0] != 0;
    if (gui_switch(label, &on)) *edit = (FieldEdit){field, offset, {.numbers = {on}}, false};
    gui_tooltip(field->help);
    for (int i = 0; on && i < field->table->count; i++)
      draw_row(&field->table->fields[i], record, offset + field->offset, edit);
  } else if (field->type == FIELD_RECORD) {
    bool open = gui_fold(label, strncmp(field->name, "frame", 5) != 0);
    gui_tooltip(field->help);
    for (int i = 0; open && i < field->table->count; i++)
      if (field_is_editable(&field->table->fields[i], -1))
        draw_row(&field->table->fields[i], record, offset + field->offset, edit);
    if (open) gui_separator();
  } else {
    FieldValue value = get_field(field, (const char *)record + offset);
    bool was_auto = value.unset;
    if ((field->flags & FIELD_AUTO ? edit_optional : edit_value)(label, field, &value))
      *edit = (FieldEdit){field, offset, value, was_auto};
    explain(field);
  }
  gui_pop_id();
}

void field_row(const Field *field, const void *record, FieldEdit *edit) {
  draw_row(field, record, 0, edit);
}

void field_rows(const FieldTable *table, const char *const *names, int kind, const void *record,
                FieldEdit *edit) {
  for (const Field *field = table->fields; field < table->fields + table->count; field++)
    if (field_is_editable(field, kind) && field->type != FIELD_TEXT &&
        (!names || find_word(names, field->name) >= 0))
      field_row(field, record, edit);
}

void apply_field_edit(const FieldEdit *edit, void *record) {
  set_field(edit->field, (char *)record + edit->offset, edit->value);
}

bool edit_fields(const FieldTable *table, int kind, void *record) {
  FieldEdit edit = {0};
  field_rows(table, NULL, kind, record, &edit);
  if (edit.field) apply_field_edit(&edit, record);
  return edit.field;
}
