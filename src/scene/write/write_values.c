#include "scene/keys/point_lists.h"
#include "scene/model/colors.h"
#include "scene/model/poses.h"
#include "scene/write/writer.h"

#include <stdlib.h>
#include <string.h>

void open_braces(Writer *writer) {
  fputc('{', writer->out);
  writer->first = true;
}

void close_braces(Writer *writer) {
  fputc('}', writer->out);
  writer->first = false;
}

void write_key(Writer *writer, const char *name) {
  fprintf(writer->out, "%s%s: ", writer->first ? "" : ", ", name);
  writer->first = false;
}

// Other YAML readers take some unquoted words for a boolean or for null, so those get quotes.
void write_text(FILE *out, const char *text) {
  static const char *const special[] = {"null", "true", "false", "yes", "no", "on", "off", NULL};
  const char *letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  bool plain = strspn(text, letters) > 0 && find_word(special, text) < 0;
  for (const char *c = text; *c && plain; c++)
    plain = strchr(letters, *c) || strchr("0123456789_-./=", *c) || (*c == ' ' && c[1]);
  if (plain)
    fputs(text, out);
  else
    print_json_text(out, text);
}

static bool same_lists(const TextList *a, const TextList *b) {
  return a->given == b->given && same_texts(a, b);
}

static bool is_marked_given(const Field *field, const void *record) {
  return field->other && *((const bool *)record + field->other);
}

static bool same_points(const Field *field, const void *a, const void *b) {
  int count, other_count;
  const vec3s *points = get_points(field, a, &count), *others = get_points(field, b, &other_count);
  for (int i = 0; i < count && count == other_count; i++)
    if (!same_floats(points[i].raw, others[i].raw, 3)) return false;
  return count == other_count;
}

bool same_field(const Field *field, const void *a, const void *b) {
  const void *in_a = field_address(field, a), *in_b = field_address(field, b);
  if (field->flags & FIELD_CUSTOM) return true;
  if (is_point_list(field)) return same_points(field, a, b);
  switch (field->type) {
  case FIELD_TEXT:
    return same_text(*(char *const *)in_a, *(char *const *)in_b);
  case FIELD_WORDS:
  case FIELD_TEXTS:
  case FIELD_ASSIGNMENTS:
    return same_lists(in_a, in_b);
  case FIELD_RECORD:
    if (field->flags & FIELD_SWITCHED && !is_marked_given(field, a))
      return !is_marked_given(field, b);
    return is_marked_given(field, a) == is_marked_given(field, b) &&
           same_keys(field->table, -1, in_a, in_b);
  case FIELD_ROTATION:
    return same_floats(in_a, in_b, 4);
  default:
    break;
  }
  if (field_number_count(field) == 0) return true;
  FieldValue first = get_field(field, a), second = get_field(field, b);
  if (first.unset || second.unset) return first.unset == second.unset;
  for (int i = 0; i < 4; i++)
    if (first.numbers[i] != second.numbers[i] ||
        !signbit(first.numbers[i]) != !signbit(second.numbers[i]))
      return false;
  return true;
}

bool same_keys(const FieldTable *table, int kind, const void *a, const void *b) {
  for (const Field *field = table->fields; field < table->fields + table->count; field++)
    if (field_applies(field, kind) && !same_field(field, a, b)) return false;
  return true;
}

// YAML 1.1 takes 1e-05 for a text, because its numbers need a decimal point before an exponent.
void write_decimal(FILE *out, const char *digits) {
  int mantissa = (int)strcspn(digits, "e");
  bool needs_point = digits[mantissa] && !strchr(digits, '.');
  fprintf(out, "%.*s%s%s", mantissa, digits, needs_point ? ".0" : "", digits + mantissa);
}

void write_expression(FILE *out, const char *expression) {
  size_t length = strlen(expression);
  bool plain = length > 0 && expression[length - 1] != ' ';
  for (const char *c = expression; *c && plain; c++)
    plain = *c >= ' ' && *c <= 'z' && !strchr(",:#[]?", *c);
  char *text = format_text("=%s", expression);
  if (plain)
    fputs(text, out);
  else
    print_json_text(out, text);
  free(text);
}

static void write_number(FILE *out, const Field *field, double number) {
  double unit = field->flags & FIELD_ANGLE ? DEGREE : 1;
  if (field->type == FIELD_INTEGER || field->type == FIELD_COUNTS)
    fprintf(out, "%d", (int)number);
  else if (isinf(number))
    fputs(number < 0 ? "-.inf" : ".inf", out);
  else
    write_decimal(out, scaled_float_text((float)(number * unit), unit).text);
}

static void write_numbers(FILE *out, const Field *field, const double *numbers) {
  int count = field_number_count(field);
  if (field->type == FIELD_RANGE && numbers[0] == -INFINITY && numbers[1] == INFINITY) {
    fputs("free", out);
    return;
  }
  // Three equal numbers are shortened to one, except for `size` and `step`, where a single number
  // is easily misread.
  bool may_shorten = field->flags & FIELD_ONE_OR_THREE && !same_text(field->name, "size") &&
                     !same_text(field->name, "step");
  if (may_shorten && numbers[0] == numbers[1] && numbers[1] == numbers[2]) count = 1;
  for (int i = 0; i < count; i++) {
    fputs(i > 0 ? ", " : count > 1 ? "[" : "", out);
    write_number(out, field, numbers[i]);
  }
  if (count > 1) fputc(']', out);
}

static void write_bits(FILE *out, const Field *field, uint32_t bits) {
  const char *separator = "";
  fputc('[', out);
  for (int bit = 0; bit < 32 && (!field->words || field->words[bit]); bit++) {
    if (!(bits >> bit & 1)) continue;
    if (field->words)
      fprintf(out, "%s%s", separator, field->words[bit]);
    else
      fprintf(out, "%s%d", separator, bit);
    separator = ", ";
  }
  fputc(']', out);
}

static void write_color(FILE *out, uint32_t color) {
  int index = 0;
  while (color_names[index] && color_values[index] != color) index++;
  if (color_names[index])
    fputs(color_names[index], out);
  else
    fprintf(out, "\"#%06x\"", color);
}

static void write_list(FILE *out, const TextList *list) {
  fputc('[', out);
  for (int i = 0; i < list->count; i++) {
    if (i > 0) fputs(", ", out);
    write_text(out, list->items[i]);
  }
  fputc(']', out);
}

static void write_point_list(FILE *out, const Field *field, const void *record) {
  int count;
  const vec3s *points = get_points(field, record, &count);
  fputc('[', out);
  for (int i = 0; i < count; i++) {
    if (i > 0) fputs(", ", out);
    FieldValue point = {.numbers = {points[i].x, points[i].y, points[i].z}};
    write_numbers(out, &(Field){.type = FIELD_VECTOR}, point.numbers);
  }
  fputc(']', out);
}

void write_field(Writer *writer, const Field *field, const void *record, const void *defaults) {
  FILE *out = writer->out;
  const void *address = field_address(field, record);
  FieldValue value = field_number_count(field) ? get_field(field, record) : (FieldValue){0};
  if (value.unset) {
    fputs("auto", out);
  } else if (field->type == FIELD_TEXT) {
    write_text(out, *(char *const *)address);
  } else if (is_point_list(field)) {
    write_point_list(out, field, record);
  } else if (is_text_list(field)) {
    write_list(out, address);
  } else if (field->type == FIELD_RECORD) {
    open_braces(writer);
    write_keys(writer, field->table, -1, address, field_address(field, defaults));
    close_braces(writer);
  } else if (field->type == FIELD_BOOL) {
    fputs(value.numbers[0] != 0 ? "true" : "false", out);
  } else if (field->type == FIELD_CHOICE) {
    fputs(field->words[(int)value.numbers[0]], out);
  } else if (field->type == FIELD_FLAGS || field->type == FIELD_GROUPS) {
    write_bits(out, field, (uint32_t)value.numbers[0]);
  } else if (field->type == FIELD_COLOR) {
    write_color(out, (uint32_t)value.numbers[0]);
  } else {
    write_numbers(out, field, value.numbers);
  }
}

// Degrees are easier to read than a quaternion, so they are written if they reproduce it exactly.
static bool degrees_are_exact(const Field *rotation, const void *record) {
  FieldValue value = get_field(rotation, record);
  vec3s degrees = {{value.numbers[0], value.numbers[1], value.numbers[2]}};
  return same_floats(rotation_from_degrees(degrees).raw, field_address(rotation, record), 4);
}

static bool should_write(const Field *field, const void *record, const void *defaults) {
  if (field->flags & (FIELD_UNSAVED | FIELD_CUSTOM)) return false;
  if (field->flags & FIELD_REQUIRED) return true;
  if (same_field(field, record, defaults)) return false;
  if (field->type == FIELD_ROTATION) return degrees_are_exact(field, record);
  if (field->type == FIELD_QUATERNION) return !degrees_are_exact(field - 1, record);
  // A scene file never depends on a plugin.
  return field->type != FIELD_CHOICE ||
         !same_text(field->words[(int)get_field(field, record).numbers[0]], "plugin");
}

void write_keys(Writer *writer, const FieldTable *table, int kind, const void *record,
                const void *defaults) {
  for (const Field *field = table->fields; field < table->fields + table->count; field++) {
    if (!field_applies(field, kind) || !should_write(field, record, defaults)) continue;
    write_key(writer, field->name);
    write_field(writer, field, record, defaults);
  }
}
