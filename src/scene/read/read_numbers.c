// Reads numbers, and explains the common ways of mistyping one.
#include "scene/read/reader.h"
#include "scene/yaml/syntax.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool explain_missing_space(Reader *reader, const Node *node) {
  const char *colon = node->kind == NODE_TEXT ? find_colon_without_space(node->text) : NULL;
  if (colon)
    report_error(reader, node, "a key needs a space after its colon: write '%.*s: %s'",
                 (int)strcspn(excerpt(node->text).text, ":"), node->text, excerpt(colon + 1).text);
  return colon;
}

// Reads the decimal at the start of a text, and returns what follows it. strtod() alone would also
// take hexadecimal, and words such as "nan".
static const char *scan_decimal(const char *text, double *number) {
  char *end;
  *number = strtod(text, &end);
  size_t decimal = strspn(text, " \t" DIGITS "+-.eE");
  if (end > text + decimal) return text;
  return end == text ? text : end + strspn(end, " \t\n");
}

// 1 or -1 for the ways of writing infinity; otherwise 0.
static int infinity_sign(const char *text) {
  const char *word = text + (*text == '-' || *text == '+');
  word += *word == '.';
  if (!same_word(word, "inf") && !same_word(word, "infinity")) return 0;
  return *text == '-' ? -1 : 1;
}

static bool explain_non_number(Reader *reader, const Node *node, const Field *field,
                               const char *rest) {
  const char *text = node->text, *name = field->name;
  Excerpt shown = excerpt(text);
  if (is_blank(node))
    return report_error(reader, node, "'%s' has no value; it needs a number", name);
  if (infinity_sign(text) || same_word(text + (*text == '.'), "nan"))
    return report_error(reader, node, "'%s' must be a finite number, not %s", name, shown.text);
  if (strncmp(text, "−", strlen("−")) == 0 || strncmp(text, "–", strlen("–")) == 0)
    return report_error(reader, node, "'%s' starts with a typographic dash; use the keyboard's -",
                        shown.text);
  if (rest == text)
    return report_error(reader, node, "'%s' needs a number%s, not '%s'", name,
                        field->flags & FIELD_AUTO ? " or auto" : "", shown.text);
  if (rest[0] == ',' && is_digit(rest[1]))
    return report_error(
        reader, node,
        "'%s' has a comma in it; write a decimal point for a decimal comma, and nothing "
        "between thousands",
        shown.text);
  if (*rest == '%')
    return report_error(reader, node, "'%s' is a percentage; '%s' needs a plain number%s%s",
                        shown.text, name, field->unit ? ", in " : "",
                        field->unit ? field->unit : "");
  if (strchr("*/+-^.,_':;x" DIGITS, *rest))
    return report_error(reader, node, "'%s' needs one plain number, not '%s'%s", name, shown.text,
                        strchr("*/+-^", *rest) ? "; an expression starts with =" : "");
  return report_error(reader, node, "'%s' has a unit after the number; write the number alone%s%s",
                      shown.text, field->unit ? ", in " : "", field->unit ? field->unit : "");
}

// Quotes a number as it was written, followed by its value if it is an expression.
static Excerpt quote_number(const Node *node, double value) {
  Excerpt shown = excerpt(node->text);
  char *text = format_text("%.10g (%s)", value, shown.text);
  if (expression_of(node)) shown = excerpt(text);
  free(text);
  return shown;
}

static bool explain_range(Reader *reader, const Node *node, const Field *field, double value) {
  const char *unit = field->unit ? field->unit : "", *space = field->unit ? " " : "";
  const char *limit = "";
  if (field->high == SCENE_MAX_BODIES && field->type == FIELD_COUNTS)
    limit = " (the limit is 1,000,000 bodies)";
  if (same_text(unit, "m") && field->high == TP_MAX_COORDINATE)
    limit = " (the limit on coordinates is 100 km)";
  if (same_text(unit, "m") && field->high == TP_MAX_LENGTH && field->low > 0)
    limit = " (the limits on lengths are 1 mm and 10 km)";
  if (same_text(field->name, "scale") && *node->text == '-')
    limit = " (a scale cannot mirror a shape; mirror its points or its mesh file instead)";
  return report_error(reader, node, "%s is out of range: '%s' must be from %.10g to %.10g%s%s%s",
                      quote_number(node, value).text, field->name, field->low, field->high, space,
                      unit, limit);
}

// True if a comma stands directly between two whole numbers, as the first does in `[0,5, 1, 0]`.
static bool has_decimal_comma(const Node *list) {
  int suspects = 0;
  for (const Node *item = list->first; item && item->next; item = item->next) {
    const Node *next = item->next;
    suspects +=
        item->kind == NODE_TEXT && next->kind == NODE_TEXT && !strchr(item->text, '.') &&
        is_digit(*next->text) && !strchr(next->text, '.') && next->line == item->line &&
        (next->line == FROM_OVERRIDE || next->column == item->column + (int)strlen(item->text) + 1);
  }
  return suspects > 0;
}

static const char *comma_advice(const Node *list, int wanted) {
  for (const Node *item = list->kind == NODE_LIST ? list->first : NULL; item; item = item->next)
    if (expression_of(item) && strchr(item->text, '(') && !strchr(item->text, ')'))
      return "; put an expression in quotes if it has a comma";
  return list->kind == NODE_LIST && list->count > wanted && has_decimal_comma(list)
             ? "; if one has a decimal comma, write a point instead"
             : "";
}

bool read_number(Reader *reader, const Node *node, const Field *field, double *number) {
  if (node->kind != NODE_TEXT)
    return report_error(reader, node, "'%s' needs one number here, not %s%s", field->name,
                        node->kind == NODE_LIST ? "a list" : "keys", comma_advice(node, 1));
  if (field->type == FIELD_RANGE && infinity_sign(node->text)) {
    *number = infinity_sign(node->text) * HUGE_VAL;
    return true;
  }
  double value;
  if (expression_of(node)) {
    if (!read_expression(reader, node, &value)) return false;
  } else {
    const char *rest = scan_decimal(node->text, &value);
    if (rest == node->text || *rest) return explain_non_number(reader, node, field, rest);
  }
  if (!isfinite(value))
    return report_error(reader, node, "'%s' must be a finite number, and %s is too large",
                        field->name, excerpt(node->text).text);
  if (value < field->low || value > field->high) return explain_range(reader, node, field, value);
  bool whole =
      field->type == FIELD_INTEGER || field->type == FIELD_COUNTS || field->type == FIELD_TRIANGLES;
  if (whole && value != floor(value))
    return report_error(reader, node, "'%s' needs a whole number, not %s", field->name,
                        quote_number(node, value).text);
  *number = value;
  return true;
}

bool read_numbers(Reader *reader, const Node *node, const Field *field, int count,
                  double *numbers) {
  const char *form = count == 2 ? "[low, high]" : count == 4 ? "[x, y, z, w]" : "[x, y, z]";
  if (field->type == FIELD_TRIANGLES) form = "[first, second, third]";
  if (field->flags & FIELD_X_AND_Z) form = "[x, z]";
  if (node->kind == NODE_TEXT && field->flags & FIELD_ONE_OR_THREE &&
      (expression_of(node) || !strstr(node->text, ", "))) {
    if (!read_number(reader, node, field, numbers)) return false;
    numbers[1] = numbers[2] = numbers[0];
    return true;
  }
  if (node->kind != NODE_LIST)
    return report_error(reader, node, "'%s' needs %d numbers in square brackets, as %s",
                        field->name, count, form);
  if (node->count != count)
    return report_error(reader, node,
                        "'%s' needs %d numbers with commas between, as %s, but has %d%s",
                        field->name, count, form, node->count, comma_advice(node, count));
  bool good = true;
  for (const Node *item = node->first; item; item = item->next, numbers++)
    if (item->kind != NODE_UNCHANGED) good &= read_number(reader, item, field, numbers);
  return good;
}
