#include "scene/measure/formulas.h"

#include "base/expression.h"
#include "scene/keys/format.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static char *compute_number(const SceneIndex *index, Expectation *expectation,
                            ExpectationNumber number) {
  const char *expression = expectation->expressions[number];
  if (!expression) return NULL;
  const Field *field = &expectation_numbers[number];
  double value;
  char *cause = evaluate_expression(expression, look_up_number, (void *)index, &value);
  if (!cause && !isfinite(value)) cause = copy_text("the result is not a finite number");
  if (!cause && (value < field->low || value > field->high))
    cause = format_text("the result is %g, but '%s' must be from %g to %g", value, field->name,
                        field->low, field->high);
  if (!cause && field->type == FIELD_INTEGER && value != floor(value))
    cause = format_text("the result is %g, but '%s' needs a whole number", value, field->name);
  set_field(field, expectation, (FieldValue){.numbers = {cause ? 0 : value}});
  char *message = cause ? format_text("in '=%s', %s", excerpt(expression).text, cause) : NULL;
  free(cause);
  return message;
}

char *compute_expectation(const SceneIndex *index, Expectation *expectation) {
  char *problem = compute_number(index, expectation, NUMBER_VALID_IF);
  for (ExpectationNumber number = 0; number < NUMBER_VALID_IF; number++) {
    char *message = compute_number(index, expectation, number);
    if (!problem && formula_applies(expectation))
      problem = message;
    else
      free(message);
  }
  expectation->within = expectation->given_within == TP_AUTO
                            ? default_tolerance(expectation->expected)
                            : expectation->given_within;
  if (!problem && formula_applies(expectation) && !expectation->at_impact.number &&
      expectation->from > expectation->at)
    problem = copy_text("'from' must not be later than 'at'");
  return problem;
}

// Returns false if there is a name, but no body has it.
static bool find_handle(const SceneIndex *index, const tp_world *world, const char *name,
                        tp_body *handle) {
  int body = name ? look_up_body(index->scene, &index->bodies, name) : -1;
  if (body >= 0) *handle = tp_body_at(world, body);
  return !name || body >= 0;
}

char *start_measuring(const SceneIndex *index, const tp_world *world, Expectation *expectation,
                      Subject *subject) {
  *subject = (Subject){0};
  const char *name = expectation->joint;
  int joint = name ? hash_map_find(&index->joints, name, strlen(name)) : -1;
  if (joint >= 0) subject->joint = tp_joint_at(world, joint);
  int soft = find_scene_soft(index->scene, expectation->body);
  if (soft >= 0) subject->soft = tp_soft_at(world, soft);
  subject->node = expectation->node;
  subject->has_node = expectation->node != TP_AUTO;
  subject->missing =
      (name && joint < 0) ||
      (soft < 0 && !find_handle(index, world, expectation->body, &subject->body)) ||
      !find_handle(index, world, expectation->from_impact.with, &subject->from_with) ||
      !find_handle(index, world, expectation->at_impact.with, &subject->at_with);
  char *problem = compute_expectation(index, expectation);
  if (subject->missing) {
    free(problem);
    return NULL;
  }
  subject->missing = problem;
  return problem;
}

static void replace_text(char **text, char *replacement) {
  free(*text);
  *text = replacement;
}

void rename_in_formulas(Scene *scene, const char *from, const char *to) {
  for (int i = 0; i < scene->expectation_count; i++) {
    Expectation *expectation = &scene->expectations[i];
    for (char **text = expectation->expressions;
         text < expectation->expressions + EXPECTATION_NUMBERS; text++)
      if (*text) replace_text(text, rename_in_expression(*text, from, to));
    char **partners[] = {&expectation->from_impact.with, &expectation->at_impact.with};
    for (int k = 0; k < 2; k++)
      if (same_text(*partners[k], from)) replace_text(partners[k], copy_text(to));
  }
  size_t length = strlen(from);
  for (int i = 0; i < scene->locked.count; i++) {
    char **key = &scene->locked.items[i];
    if (strncmp(*key, from, length) == 0 && (*key)[length] == '.')
      replace_text(key, format_text("%s%s", to, *key + length));
  }
}
