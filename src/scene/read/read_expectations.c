// Reads the `expect` list. An entry gives one expectation for each quantity that it names.
#include "base/memory.h"
#include "physics/topple_joints.h"
#include "scene/read/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void add_expectation(Scene *scene, const Expectation *entry, Comparison comparison,
                            float expected) {
  Expectation expectation = *entry;
  expectation.label = copy_text(entry->label);
  expectation.formula = copy_text(entry->formula);
  expectation.body = copy_text(entry->body);
  expectation.joint = copy_text(entry->joint);
  expectation.set = copy_text_list(&entry->set);
  expectation.comparison = comparison;
  expectation.expected = expected;
  if (expectation.within == TP_AUTO) expectation.within = default_tolerance(expected);
  scene->expectations =
      make_room(scene->expectations, scene->expectation_count, sizeof expectation);
  scene->expectations[scene->expectation_count++] = expectation;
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

static void read_target(Reader *reader, const Node *value, const Expectation *entry) {
  check_quantity(reader, value, entry);
  if (value->kind == NODE_MAP) {
    Bounds bounds = {NAN, NAN};
    if (!read_record(reader, value, &bounds_fields, &bounds)) return;
    if (isnan(bounds.at_least) && isnan(bounds.at_most))
      report_error(reader, value, "a bound needs 'at_least' or 'at_most'");
    if (!isnan(bounds.at_least))
      add_expectation(reader->scene, entry, COMPARE_AT_LEAST, bounds.at_least);
    if (!isnan(bounds.at_most))
      add_expectation(reader->scene, entry, COMPARE_AT_MOST, bounds.at_most);
    return;
  }
  Field field = bounds_fields.fields[0];
  field.name = quantities[entry->quantity].name;
  field.unit = *expectation_unit(entry) ? expectation_unit(entry) : NULL;
  double expected;
  if (read_number(reader, value, &field, &expected))
    add_expectation(reader->scene, entry, COMPARE_NEAR, (float)expected);
}

// Overrides can change which bodies exist. When there are any, `topple check` tests the names
// later.
static void check_subject(Reader *reader, const Keys *keys, const Expectation *entry) {
  if (entry->set.count > 0 || reader->overrides.count > 0) return;
  if (entry->body) find_named_body(reader, given(keys, "body"));
  if (entry->joint && hash_map_find(&reader->joint_names, entry->joint, strlen(entry->joint)) < 0)
    report_error(reader, given(keys, "joint"), "no joint is named '%s'; give one that name",
                 excerpt(entry->joint).text);
}

static void read_entry(Reader *reader, const Node *map, const FieldTable *table) {
  int errors = reader->diagnostics->errors, targets = 0;
  Keys keys;
  if (!gather_keys(reader, map, table, &keys)) return;
  Expectation entry = {.within = TP_AUTO, .line = map->line, .column = map->column};
  keep_one_of(reader, &keys, "body", "joint");
  read_keys(reader, &keys, &entry);
  if (reader->diagnostics->errors == errors && entry.from > entry.at)
    report_error(reader, given(&keys, "from"), "'from' must not be later than 'at'");
  check_subject(reader, &keys, &entry);

  for (; entry.quantity < quantity_count; entry.quantity++) {
    const Node *key = keys.keys[expectation_fields.count + entry.quantity];
    if (key) read_target(reader, key->next, &entry);
    targets += key != NULL;
  }
  if (targets == 0 && reader->diagnostics->errors == errors)
    report_error(reader, map, "an expectation needs a quantity and its value, such as 'y: 4.5'");
  free(entry.label);
  free(entry.formula);
  free(entry.body);
  free(entry.joint);
  free_text_list(&entry.set);
}

void read_expectations(Reader *reader, const Node *list) {
  Field rows[MAX_FIELDS];
  FieldTable table = {expectation_fields.noun, rows, expectation_fields.count};
  memcpy(rows, expectation_fields.fields, table.count * sizeof *rows);
  for (int i = 0; i < quantity_count && table.count < MAX_FIELDS; i++)
    rows[table.count++] = (Field){.name = quantities[i].name, .type = FIELD_ANYTHING};

  const Node *item = first_item(reader, list, "expect");
  for (; item && !should_stop(reader); item = item->next)
    if (!is_blank(item)) read_entry(reader, item, &table);
}
