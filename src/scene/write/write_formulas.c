// Writes `parameters`, `expect` and `locked`. What would stop the file from loading, such as an
// expectation whose body is gone, is written as a comment.
#include "base/memory.h"
#include "scene/measure/formulas.h"
#include "scene/write/writer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Writes the shortest decimal that reads back as the same double.
static void write_double(FILE *out, double value) {
  char digits[32];
  for (int count = 15; count <= 17; count++) {
    snprintf(digits, sizeof digits, "%.*g", count, value);
    if (strtod(digits, NULL) == value) break;
  }
  write_decimal(out, digits);
}

void write_parameters(Writer *writer, const Parameters *parameters) {
  if (parameters->count) fputs("parameters:\n", writer->out);
  for (int i = 0; i < parameters->count; i++) {
    const Parameter *parameter = &parameters->items[i];
    // NaN differs from itself, so a number that is left out is set to 0 on both sides.
    Parameter keys = *parameter, defaults = {.min = NAN, .max = NAN, .step = NAN};
    if (isnan(keys.min)) keys.min = defaults.min = 0;
    if (isnan(keys.max)) keys.max = defaults.max = 0;
    if (isnan(keys.step)) keys.step = defaults.step = 0;
    bool only_value = same_keys(&parameter_fields, -1, &keys, &defaults);
    fputs("  ", writer->out);
    write_text(writer->out, parameter->name);
    fputs(only_value ? ": " : ": {value: ", writer->out);
    if (parameter->expression)
      write_expression(writer->out, parameter->expression);
    else
      write_double(writer->out, parameter->value);
    writer->first = false;
    write_keys(writer, &parameter_fields, -1, &keys, &defaults);
    fputs(only_value ? "\n" : "}\n", writer->out);
  }
}

// ---- Expectations

static void write_number(Writer *writer, const Expectation *expectation, ExpectationNumber number) {
  if (expectation->expressions[number])
    write_expression(writer->out, expectation->expressions[number]);
  else
    write_field(writer, &expectation_numbers[number], expectation, NULL);
}

static void write_unless_default(Writer *writer, const Expectation *expectation,
                                 ExpectationNumber number) {
  const Field *field = &expectation_numbers[number];
  Expectation defaults = default_expectation();
  if (!expectation->expressions[number] && number != NUMBER_AT &&
      same_field(field, expectation, &defaults))
    return;
  write_key(writer, field->name);
  write_number(writer, expectation, number);
}

static void write_moment(Writer *writer, const Expectation *expectation, ExpectationNumber time) {
  const Impact *impact = time == NUMBER_AT ? &expectation->at_impact : &expectation->from_impact;
  if (!impact->number) {
    write_unless_default(writer, expectation, time);
    return;
  }
  write_key(writer, expectation_numbers[time].name);
  open_braces(writer);
  write_unless_default(writer, expectation,
                       time == NUMBER_AT ? NUMBER_AT_IMPACT : NUMBER_FROM_IMPACT);
  write_keys(writer, &impact_fields, -1, impact, &(Impact){0});
  close_braces(writer);
}

// Two bounds on one quantity share its key.
static void write_targets(Writer *writer, const Expectation *entry, int count) {
  for (int i = 0; i < count; i++) {
    bool is_bound = entry[i].comparison != COMPARE_NEAR;
    if (i == 0 || entry[i].quantity != entry[i - 1].quantity) {
      write_key(writer, quantities[entry[i].quantity].name);
      if (is_bound) open_braces(writer);
    }
    if (is_bound)
      write_key(writer, entry[i].comparison == COMPARE_AT_MOST ? "at_most" : "at_least");
    write_number(writer, &entry[i], NUMBER_EXPECTED);
    if (is_bound && (i + 1 == count || entry[i].quantity != entry[i + 1].quantity))
      close_braces(writer);
  }
}

// Writes the `count` expectations that came from one entry of a file.
static void write_entry(Writer *writer, const Expectation *entry, int count) {
  Expectation none = default_expectation(), subject = *entry, rest = none;
  subject.set = none.set;
  subject.otherwise = NULL;
  rest.set = entry->set;
  open_braces(writer);
  write_keys(writer, &expectation_fields, -1, &subject, &none);
  write_moment(writer, entry, NUMBER_FROM);
  write_moment(writer, entry, NUMBER_AT);
  write_unless_default(writer, entry, NUMBER_TIMEOUT);
  write_keys(writer, &expectation_fields, -1, &rest, &none);
  write_targets(writer, entry, count);
  write_unless_default(writer, entry, NUMBER_WITHIN);
  write_unless_default(writer, entry, NUMBER_VALID_IF);
  if (entry->otherwise) {
    write_key(writer, "otherwise");
    write_text(writer->out, entry->otherwise);
  }
  fputs("}\n", writer->out);
}

static bool has_names(const SceneIndex *index, const Expectation *expectation) {
  int soft = find_scene_soft(index->scene, expectation->body);
  if (soft >= 0) return expectation->node < soft_node_count(&index->scene->soft[soft]);
  const char *bodies[] = {expectation->body, expectation->from_impact.with,
                          expectation->at_impact.with};
  for (int i = 0; i < 3; i++)
    if (bodies[i] && look_up_body(index->scene, &index->bodies, bodies[i]) < 0) return false;
  const char *joint = expectation->joint;
  return !joint || hash_map_find(&index->joints, joint, strlen(joint)) >= 0;
}

static bool can_load(const SceneIndex *index, Expectation expectation) {
  if (expectation.set.count > 0) return true; // Its overrides may change which bodies exist.
  char *problem = compute_expectation(index, &expectation);
  bool computed = !problem;
  free(problem);
  return computed && has_names(index, &expectation);
}

// A formula that names a key of `repeat` loses its meaning when the copies are written one by one,
// so its present value is written in its place.
static void freeze_repeats(const Writer *writer, Expectation *expectation) {
  Expectation computed = *expectation;
  char *problem = compute_expectation(&writer->index, &computed);
  for (int i = 0; !problem && i < EXPECTATION_NUMBERS; i++) {
    const char *key = computed.expressions[i] ? strstr(computed.expressions[i], ".repeat.") : NULL;
    if (key) computed.expressions[i] = NULL;
  }
  if (!problem) *expectation = computed;
  free(problem);
}

static bool has_split_repeat(const Writer *writer, const Scene *scene) {
  for (int i = 0; i < scene->entry_count; i++)
    if (writer->split[i] && scene->entries[i].repeat.given) return true;
  return false;
}

void write_expectations(Writer *writer, const Scene *scene, TextList *labels) {
  int total = scene->expectation_count;
  Expectation *all = duplicate(scene->expectations, total, sizeof *all);
  for (int i = has_split_repeat(writer, scene) ? 0 : total; i < total; i++)
    freeze_repeats(writer, &all[i]);
  if (total) fputs("expect:\n", writer->out);
  for (int first = 0, end; first < total; first = end) {
    const Expectation *entry = &all[first];
    bool loads = can_load(&writer->index, *entry);
    for (end = first + 1; end < total && entry->line > 0 && all[end].line == entry->line &&
                          all[end].column == entry->column;
         end++)
      loads &= can_load(&writer->index, all[end]);
    fputs(loads ? "  - " : "# - ", writer->out);
    write_entry(writer, entry, end - first);
    if (loads && entry->label) add_text(labels, entry->label);
  }
  free(all);
}

void write_locked_keys(Writer *writer, const Scene *scene) {
  if (scene->locked.count) fputs("locked:\n", writer->out);
  for (int i = 0; i < scene->locked.count; i++) {
    char *value = describe_key(&writer->index, scene->locked.items[i]);
    fputs(value ? "  - " : "# - ", writer->out);
    write_text(writer->out, scene->locked.items[i]);
    fputc('\n', writer->out);
    free(value);
  }
}
