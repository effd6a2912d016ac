// Reads the value of one key, according to its field's type.
#include "base/memory.h"
#include "physics/topple_math.h"
#include "scene/keys/point_lists.h"
#include "scene/model/colors.h"
#include "scene/read/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_word(const Node *node, const char *word) {
  return node->kind == NODE_TEXT && same_word(node->text, word);
}

// Where a list is wanted, one word may stand for a list of one.
static const Node *first_of(const Node *node) {
  return node->kind == NODE_LIST ? node->first : node;
}
static const Node *next_of(const Node *node, const Node *item) {
  return item == node ? NULL : item->next;
}

int read_word(Reader *reader, const Node *node, const char *key, const char *const *words) {
  const char *text = node->kind == NODE_TEXT ? node->text : "";
  int index = find_word(words, text);
  if (index >= 0) return index;
  char *advice = suggest_word(words, text);
  if (*text)
    report_error(reader, node, "'%s' cannot be '%s'; %s", key, excerpt(text).text, advice);
  else
    report_error(reader, node, "'%s' needs one word here; %s", key, advice);
  free(advice);
  return -1;
}

static bool read_bool(Reader *reader, const Node *node, const Field *field, double *number) {
  static const char *const words[] = {"false", "true", "no", "yes", "off", "on",
                                      "n",     "y",    "0",  "1",   NULL};
  int index = node->kind == NODE_TEXT ? find_word(words, node->text) : -1;
  *number = index % 2;
  return index >= 0 ||
         report_error(reader, node, "'%s' must be true or false, not '%s'", field->name,
                      node->kind == NODE_TEXT ? excerpt(node->text).text : "a list");
}

// Reads words separated by spaces or commas, as in `lock: x z`. Returns 0 on an error.
static uint32_t read_flags(Reader *reader, const Node *node, const Field *field) {
  uint32_t bits = 0;
  const char *rest = node->kind == NODE_TEXT ? node->text : "";
  do {
    char *text = format_text("%.*s", (int)strcspn(rest, ", "), rest);
    Node word = {.kind = NODE_TEXT, .text = text, .line = node->line, .column = node->column};
    int bit = read_word(reader, &word, field->name, field->words);
    rest += strlen(text);
    rest += strspn(rest, ", ");
    free(text);
    if (bit < 0) return 0;
    bits |= 1u << bit;
  } while (*rest);
  return bits;
}

static uint32_t read_group(Reader *reader, const Node *node, const Field *field) {
  Field group = {.name = field->name, .type = FIELD_INTEGER, .high = 31};
  double bit;
  return read_number(reader, node, &group, &bit) ? 1u << (int)bit : 0;
}

static bool read_bits(Reader *reader, const Node *node, const Field *field, double *number) {
  bool groups = field->type == FIELD_GROUPS, good = true;
  if (is_blank(node))
    return report_error(reader, node, "'%s' has no value; write [] for an empty list", field->name);
  *number = groups && is_word(node, "all") ? UINT32_MAX : 0;
  if (*number > 0 || is_word(node, "none")) return true;

  uint32_t bits = 0;
  for (const Node *item = first_of(node); item; item = next_of(node, item)) {
    uint32_t more = (groups ? read_group : read_flags)(reader, item, field);
    bits |= more;
    good &= more != 0;
  }
  *number = bits;
  return good;
}

static bool read_color(Reader *reader, const Node *node, double *number) {
  if (is_blank(node))
    return report_error(
        reader, node,
        "'color' has no value: an unquoted # starts a comment, so write it in quotes, as "
        "\"#ff8800\"");
  const char *text = node->kind == NODE_TEXT ? node->text : "";
  const char *digits = text + (*text == '#');
  size_t length = strspn(digits, "0123456789abcdefABCDEF");
  if (!digits[length] && (length == 6 || (length == 3 && *text == '#'))) {
    unsigned long code = strtoul(digits, NULL, 16);
    if (length == 3) code = 17 * ((code & 0xf00) << 8 | (code & 0xf0) << 4 | (code & 0xf));
    *number = (double)code;
    return true;
  }
  int index = find_word(color_names, text);
  if (index >= 0) *number = color_values[index];
  int nearest = index < 0 ? nearest_word(color_names, text) : -1;
  if (nearest >= 0)
    return report_error(reader, node, "'color' cannot be '%s'; did you mean '%s'?",
                        excerpt(text).text, color_names[nearest]);
  return index >= 0 ||
         report_error(reader, node, "'color' must be \"#rrggbb\", or a common name such as orange");
}

static bool read_range(Reader *reader, const Node *node, const Field *field, double *ends) {
  if (is_word(node, "free") || is_word(node, "locked")) {
    ends[0] = is_word(node, "free") ? -INFINITY : 0;
    ends[1] = is_word(node, "free") ? INFINITY : 0;
    return true;
  }
  if (node->kind == NODE_TEXT)
    return report_error(reader, node, "'%s' must be [low, high], free or locked", field->name);
  if (!read_numbers(reader, node, field, 2, ends)) return false;
  return (ends[0] <= ends[1] && ends[0] < INFINITY && ends[1] > -INFINITY) ||
         report_error(reader, node, "'%s' is [low, high], but %g is not below %g", field->name,
                      ends[0], ends[1]);
}

static bool read_simple(Reader *reader, const Node *node, const Field *field, double *numbers) {
  switch (field->type) {
  case FIELD_NUMBER:
  case FIELD_INTEGER:
    return read_number(reader, node, field, numbers);
  case FIELD_BOOL:
    return read_bool(reader, node, field, numbers);
  case FIELD_CHOICE:
    *numbers = read_word(reader, node, field->name, field->words);
    return *numbers >= 0;
  case FIELD_FLAGS:
  case FIELD_GROUPS:
    return read_bits(reader, node, field, numbers);
  case FIELD_COLOR:
    return read_color(reader, node, numbers);
  case FIELD_RANGE:
    return read_range(reader, node, field, numbers);
  case FIELD_QUATERNION:
    if (!read_numbers(reader, node, field, 4, numbers)) return false;
    return tp_hypot(tp_hypot(numbers[0], numbers[1]), tp_hypot(numbers[2], numbers[3])) > 1e-3 ||
           report_error(reader, node,
                        "a quaternion of zeros is no rotation; the identity is [0, 0, 0, 1]");
  default:
    return read_numbers(reader, node, field, field_number_count(field), numbers);
  }
}

static bool read_text(Reader *reader, const Node *node, const Field *field, char **text) {
  if (node->kind != NODE_TEXT)
    return report_error(reader, node, "'%s' needs a text; put it in quotes", field->name);
  if (is_blank(node))
    return report_error(reader, node, "'%s' has no value; put a text that starts with # in quotes",
                        field->name);
  free(*text);
  *text = *node->text ? copy_text(node->text) : NULL;
  return true;
}

static bool read_words(Reader *reader, const Node *node, const Field *field, TextList *list) {
  bool good = list->given = true;
  for (const Node *item = first_of(node); item; item = next_of(node, item)) {
    int index = read_word(reader, item, field->name, field->words);
    if (index >= 0 && !has_text(list, field->words[index])) add_text(list, field->words[index]);
    good &= index >= 0;
  }
  return good;
}

// Turns `gravity: [0, -1, 0]` into "gravity=[0, -1, 0]".
static bool add_pair(Reader *reader, const Node *key, TextList *list) {
  const Node *value = key->next;
  bool many = value->kind == NODE_LIST, flat = value->count <= MAX_FIELDS;
  char *text = format_text("%s=%s", key->text, many ? "[" : "");
  for (const Node *item = first_of(value); item && flat; item = next_of(value, item)) {
    flat = item->kind == NODE_TEXT;
    if (flat) append_text(&text, "%s%s", item->text, many && item->next ? ", " : "");
  }
  if (many) append_text(&text, "]");
  if (flat) add_text(list, text);
  free(text);
  return flat || report_error(reader, value,
                              "a setting takes one value or a short list; reach a key "
                              "within a key with dots, as in crate.repeat.count.y");
}

static bool read_assignments(Reader *reader, const Node *node, const Field *field, TextList *list) {
  bool good = list->given = true;
  if (node->kind == NODE_MAP) {
    for (const Node *key = node->first; key; key = key->next->next)
      good &= add_pair(reader, key, list);
    return good;
  }
  for (const Node *item = first_of(node); item; item = next_of(node, item)) {
    if (item->kind == NODE_TEXT && strchr(item->text, '='))
      add_text(list, item->text);
    else
      good = report_error(reader, item,
                          "each entry of '%s' is KEY=VALUE, in quotes if it has commas or brackets",
                          field->name);
  }
  return good;
}

static bool read_texts(Reader *reader, const Node *node, const Field *field, TextList *list) {
  bool good = list->given = true;
  for (const Node *item = first_of(node); item; item = next_of(node, item)) {
    char *text = NULL;
    good &= read_text(reader, item, field, &text);
    if (text) add_text(list, text);
    free(text);
  }
  return good;
}

static bool read_point_list(Reader *reader, const Node *list, const Field *field, void *record) {
  bool is_pair = field->type == FIELD_POINT_PAIR;
  if (list->kind != NODE_LIST || (list->first && list->first->kind != NODE_LIST) ||
      (is_pair && list->count != 2))
    return report_error(reader, list, "'%s' is a list of %s points, such as [[0, 5, 0], [2, 5, 0]]",
                        field->name, is_pair ? "two" : "two or more");
  if (list->count > TP_MAX_PATH_POINTS)
    return report_error(reader, list, "%s", tp_status_text(TP_BAD_PATH));
  vec3s *points = allocate(list->count, sizeof *points), *point = points;
  bool good = true;
  for (const Node *item = list->first; item; item = item->next) {
    double numbers[3] = {0};
    good &= read_numbers(reader, item, field, 3, numbers);
    *point++ = (vec3s){{numbers[0], numbers[1], numbers[2]}};
  }
  tp_status status = good ? set_points(field, record, points, list->count) : TP_OK;
  free(points);
  return status ? report_error(reader, list, "%s", tp_status_text(status)) : good;
}

bool read_value(Reader *reader, const Node *node, const Field *field, void *record) {
  void *address = field_address(field, record);
  if (field->flags & FIELD_CUSTOM) return true;
  if (is_point_list(field)) return read_point_list(reader, node, field, record);
  if (field->type == FIELD_TEXTS) return read_texts(reader, node, field, address);
  if (field->type == FIELD_TEXT) return read_text(reader, node, field, address);
  if (field->type == FIELD_WORDS) return read_words(reader, node, field, address);
  if (field->type == FIELD_ASSIGNMENTS) return read_assignments(reader, node, field, address);
  if (field->flags & FIELD_SWITCHED && node->kind == NODE_TEXT) {
    double on = 0;
    bool good = read_bool(reader, node, field, &on);
    *((bool *)record + field->other) = good && on != 0;
    return good;
  }
  if (field->type == FIELD_RECORD) {
    if (field->other) *((bool *)record + field->other) = true;
    return read_record(reader, node, field->table, address);
  }
  if (field_number_count(field) == 0) return true;

  FieldValue value = get_field(field, record);
  value.unset = field->flags & FIELD_AUTO && is_word(node, "auto");
  if (!value.unset && !read_simple(reader, node, field, value.numbers)) return false;
  set_field(field, record, value);
  return true;
}
