// Reads the `expect` list. An entry gives one expectation for each quantity that it names.
#include "base/expression.h"
#include "base/memory.h"
#include "physics/topple_joints.h"
#include "scene/keys/copy.h"
#include "scene/measure/formulas.h"
#include "scene/read/reader.h"

#include <stdlib.h>
#include <string.h>

// Overrides can change which bodies exist, and which formulas have a value. When there are any,
// the run that tests the expectation finds such errors.
static bool names_are_final(const Reader *reader, const Expectation *entry) {
  return entry->set.count == 0 && reader->overrides.count == 0;
}

// An expression is only kept here. It is computed once the whole entry has been read.
static bool read_formula(Reader *reader, const Node *node, const Field *field,
                         ExpectationNumber number, Expectation *entry) {
  free(entry->expressions[number]);
  entry->expressions[number] = node ? copy_text(expression_of(node)) : NULL;
  if (!entry->expressions[number]) return !node || read_value(reader, node, field, entry);
  char *cause = evaluate_expression(entry->expressions[number], NULL, NULL, &(double){0});
  return !cause || report_expression_error(reader, node, cause);
}

static void read_key(Reader *reader, const Keys *keys, ExpectationNumber number,
                     Expectation *entry) {
  const Field *field = &expectation_numbers[number];
  read_formula(reader, given(keys, field->name), field, number, entry);
}

// Reads `from` or `at`, which is a time or an impact.
static void read_moment(Reader *reader, const Keys *keys, ExpectationNumber time,
                        Expectation *entry) {
  const Node *node = given(keys, expectation_numbers[time].name), *with = given(keys, "with");
  Keys own;
  if (!node || node->kind != NODE_MAP || !gather_keys(reader, node, &impact_fields, &own)) {
    read_key(reader, keys, time, entry);
    return;
  }
  Impact *impact = time == NUMBER_AT ? &entry->at_impact : &entry->from_impact;
  if (with) read_value(reader, with, find_field(&impact_fields, "with"), impact);
  read_keys(reader, &own, impact);
  impact->number = 1; // This stands in for an expression until that is computed.
  read_key(reader, &own, time == NUMBER_AT ? NUMBER_AT_IMPACT : NUMBER_FROM_IMPACT, entry);
  if (!entry->body) report_error(reader, node, "an impact is that of a body; name one with 'body'");
  if (impact->with && names_are_final(reader, entry))
    find_named_body(reader, given(&own, "with") ? given(&own, "with") : with);
}

static void read_times(Reader *reader, const Keys *keys, Expectation *entry) {
  int errors = reader->diagnostics->errors;
  read_moment(reader, keys, NUMBER_FROM, entry);
  read_moment(reader, keys, NUMBER_AT, entry);
  read_key(reader, keys, NUMBER_TIMEOUT, entry);
  if (reader->diagnostics->errors > errors || !given(keys, "at")) return;
  Impact from = entry->from_impact, at = entry->at_impact;
  bool in_seconds = !at.number && !entry->expressions[NUMBER_AT];
  bool in_impacts =
      at.number && !entry->expressions[NUMBER_AT_IMPACT] && same_text(from.with, at.with);
  if ((in_seconds && entry->from > entry->at) || (in_impacts && from.number > at.number))
    report_error(reader, given(keys, "from"), "'from' must not be later than 'at'");
  if (given(keys, "with") && !from.number && !at.number)
    report_error(reader, given(keys, "with"),
                 "'with' names the other body of an impact, so it needs a time such as "
                 "'at: {impact: 1}'");
}

static void add_expectation(Reader *reader, const Node *value, const Field *field,
                            Expectation *entry, Comparison comparison) {
  entry->comparison = comparison;
  if (!read_formula(reader, value, field, NUMBER_EXPECTED, entry)) return;
  Scene *scene = reader->scene;
  scene->expectations = make_room(scene->expectations, scene->expectation_count, sizeof *entry);
  scene->expectations[scene->expectation_count++] = copy_expectation(entry);
}

static void check_quantity(Reader *reader, const Node *value, const Expectation *entry) {
  const Quantity *quantity = &quantities[entry->quantity];
  unsigned subject = entry->body ? OF_BODY : entry->joint ? OF_JOINT : OF_WORLD;
  if (!(quantity->of & subject)) {
    report_error(reader, value, "'%s' is measured of %s", quantity->name,
                 quantity->of & OF_BODY    ? "a body; name one with 'body'"
                 : quantity->of & OF_JOINT ? "a joint; name one with 'joint'"
                                           : "the whole world; leave out 'body' and 'joint'");
    return;
  }
  bool is_soft = find_named_soft(reader, entry->body);
  BodyPart part = !is_soft ? RIGID_BODY : entry->node == TP_AUTO ? SOFT_BODY : SOFT_NODE;
  if (entry->body && (is_soft || names_are_final(reader, entry)) &&
      !body_has_quantity(part, entry->quantity))
    report_error(reader, value, "'%s' is not measured of %s", quantity->name,
                 part == RIGID_BODY  ? "a rigid body"
                 : part == SOFT_BODY ? "a soft body"
                                     : "a single node");
  int joint =
      entry->joint ? hash_map_find(&reader->joint_names, entry->joint, strlen(entry->joint)) : -1;
  if (joint < 0) return;
  tp_joint_type type = reader->scene->joints[joint].def.type;
  const tp_joint_info *info = tp_describe_joint(type);
  if (!info) return; // The unknown type has already been reported.
  bool has_angle = info->coordinate == TP_COORDINATE_ANGLE;
  bool has_length =
      info->coordinate == TP_COORDINATE_TRAVEL || info->coordinate == TP_COORDINATE_DISTANCE;
  if ((same_text(quantity->name, "angle") && !has_angle) ||
      (same_text(quantity->name, "length") && !has_length))
    report_error(reader, value, "a %s joint has no '%s', which is that %s", info->name,
                 quantity->name, quantity->help);
}

static void read_target(Reader *reader, const Node *value, Expectation *entry) {
  check_quantity(reader, value, entry);
  Field field = expectation_numbers[NUMBER_EXPECTED];
  field.name = quantities[entry->quantity].name;
  field.unit = *expectation_unit(entry) ? expectation_unit(entry) : NULL;
  if (value->kind != NODE_MAP) {
    add_expectation(reader, value, &field, entry, COMPARE_NEAR);
    return;
  }
  int errors = reader->diagnostics->errors;
  Keys keys;
  gather_keys(reader, value, &bounds_fields, &keys);
  if (!keys.keys[0] && !keys.keys[1] && reader->diagnostics->errors == errors)
    report_error(reader, value, "a bound needs 'at_least' or 'at_most'");
  for (int row = 0; row < bounds_fields.count; row++) {
    field.name = bounds_fields.fields[row].name;
    if (keys.keys[row])
      add_expectation(reader, keys.keys[row]->next, &field, entry, COMPARE_AT_LEAST + row);
  }
}

static void check_subject(Reader *reader, const Keys *keys, const Expectation *entry) {
  if (!names_are_final(reader, entry)) return;
  if (entry->body && !find_named_soft(reader, entry->body))
    find_named_body(reader, given(keys, "body"));
  check_soft_subject(reader, keys, entry);
  if (entry->joint && hash_map_find(&reader->joint_names, entry->joint, strlen(entry->joint)) < 0)
    report_error(reader, given(keys, "joint"), "no joint is named '%s'; give one that name",
                 excerpt(entry->joint).text);
}

static void read_entry(Reader *reader, const Node *map, const FieldTable *table) {
  int errors = reader->diagnostics->errors, targets = 0;
  Keys keys;
  if (!gather_keys(reader, map, table, &keys)) return;
  Expectation entry = default_expectation();
  entry.line = map->line;
  entry.column = map->column;
  keep_one_of(reader, &keys, "body", "joint");
  read_keys(reader, &keys, &entry);
  read_times(reader, &keys, &entry);
  read_key(reader, &keys, NUMBER_WITHIN, &entry);
  read_key(reader, &keys, NUMBER_VALID_IF, &entry);
  check_subject(reader, &keys, &entry);

  for (; entry.quantity < quantity_count + TIMED_QUANTITIES; entry.quantity++) {
    const Node *key = keys.keys[expectation_fields.count + entry.quantity];
    if (key) read_target(reader, key->next, &entry);
    targets += key != NULL;
  }
  if (targets == 0 && reader->diagnostics->errors == errors)
    report_error(reader, map, "an expectation needs a quantity and its value, such as 'y: 4.5'");
  free_expectation(&entry);
}

static void compute_expectations(Reader *reader) {
  Scene *scene = reader->scene;
  SceneIndex index = index_scene(scene);
  for (int i = 0; i < scene->expectation_count && !should_stop(reader); i++) {
    Expectation *expectation = &scene->expectations[i];
    char *problem = compute_expectation(&index, expectation);
    if (problem && names_are_final(reader, expectation))
      add_error(reader->diagnostics,
                (SourceLocation){reader->path, expectation->line, expectation->column}, "%s",
                problem);
    free(problem);
  }
  free_scene_index(&index);
}

void read_expectations(Reader *reader, const Node *list) {
  Field rows[MAX_FIELDS];
  FieldTable table = {expectation_fields.noun, rows, expectation_fields.count};
  memcpy(rows, expectation_fields.fields, table.count * sizeof *rows);
  for (int i = 0; i < quantity_count + TIMED_QUANTITIES && table.count < MAX_FIELDS; i++)
    rows[table.count++] = (Field){.name = quantities[i].name, .type = FIELD_ANYTHING};

  const Node *item = first_item(reader, list, "expect");
  for (; item && !should_stop(reader); item = item->next)
    if (!is_blank(item)) read_entry(reader, item, &table);
  // After an error the scene is incomplete, so its formulas would give misleading errors.
  if (reader->scene->expectation_count > 0 && !has_errors(reader)) compute_expectations(reader);
}

void check_locked_keys(Reader *reader, const Node *list) {
  const TextList *locked = &reader->scene->locked;
  if (locked->count == 0 || reader->overrides.count > 0 || has_errors(reader)) return;
  SceneIndex index = index_scene(reader->scene);
  for (int i = 0; i < locked->count && !should_stop(reader); i++) {
    char *value = describe_key(&index, locked->items[i]);
    if (!value)
      report_error(reader, list,
                   "in 'locked', the scene has no key '%s'; write it as for --set, such as "
                   "ball.mass or parameters.h",
                   excerpt(locked->items[i]).text);
    free(value);
  }
  free_scene_index(&index);
}
