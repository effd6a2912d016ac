// Reads `parameters`, and evaluates the expressions that use them.
#include "base/expression.h"
#include "base/lists.h"
#include "scene/read/reader.h"

#include <math.h>
#include <stdlib.h>

const char *expression_of(const Node *node) {
  if (node->kind != NODE_TEXT) return NULL;
  const char *text = node->text + strspn(node->text, " ");
  return *text == '=' ? text + 1 : NULL;
}

bool report_expression_error(Reader *reader, const Node *node, char *cause) {
  report_error(reader, node, "in '%s', %s", excerpt(node->text).text, cause);
  free(cause);
  return false;
}

bool read_expression(Reader *reader, const Node *node, double *value) {
  if (reader->parameters_failed) { // Its error would only repeat that of the parameter.
    reader->diagnostics->errors++;
    return false;
  }
  Parameters none = {0};
  char *cause = evaluate_with_parameters(reader->scene ? &reader->scene->parameters : &none,
                                         expression_of(node), value);
  if (!cause && !isfinite(*value)) cause = copy_text("the result is not a finite number");
  return !cause || report_expression_error(reader, node, cause);
}

// The nodes of a parameter, which are needed again once every value is known.
typedef struct Declaration {
  const Node *value;
  const Node *map; // NULL if the parameter is only a value
} Declaration;

static void read_declaration(Reader *reader, Declaration *declaration, Parameter *parameter) {
  const Node *value = declaration->value;
  if (value->kind == NODE_MAP) {
    Keys keys;
    declaration->map = value;
    gather_keys(reader, value, &parameter_fields, &keys);
    declaration->value = value = given(&keys, "value");
    if (!value) report_error(reader, declaration->map, "a parameter needs 'value'");
  }
  Field field = parameter_fields.fields[0];
  field.name = parameter->name;
  if (value && expression_of(value))
    parameter->expression = copy_text(expression_of(value));
  else if (value)
    read_number(reader, value, &field, &parameter->value);
}

static void declare_all(Reader *reader, const Node *map, Declaration **declarations) {
  for (const Node *key = map->first; key && !should_stop(reader); key = key->next->next) {
    Parameter *parameter = add_parameter(&reader->scene->parameters, key->text);
    if (!parameter) {
      report_error(reader, key, "duplicate parameter '%s'; remove one", excerpt(key->text).text);
      continue;
    }
    arrput(*declarations, ((Declaration){.value = key->next}));
    if (is_simple_name(key->text))
      read_declaration(reader, &arrlast(*declarations), parameter);
    else if (!explain_missing_space(reader, key))
      report_error(reader, key,
                   "'%s' cannot name a parameter; a name has letters, digits and _, starts with a "
                   "letter, and is not 'pi'",
                   excerpt(key->text).text);
  }
}

static void read_slider(Reader *reader, const Declaration *declaration, Parameter *parameter) {
  if (!read_record(reader, declaration->map, &parameter_fields, parameter)) return;
  float value = (float)parameter->value;
  if (parameter->min > parameter->max)
    report_error(reader, declaration->map, "'min' must not be more than 'max'");
  else if (value < parameter->min || value > parameter->max)
    report_error(reader, declaration->value, "%g is out of range: '%s' must be at %s %g",
                 parameter->value, excerpt(parameter->name).text,
                 value < parameter->min ? "least" : "most",
                 value < parameter->min ? parameter->min : parameter->max);
}

void read_parameters(Reader *reader, const Node *map) {
  if (!map) return;
  int errors = reader->diagnostics->errors, culprit = 0;
  Parameters *parameters = &reader->scene->parameters;
  Declaration *declarations = NULL;
  if (map->kind == NODE_MAP)
    declare_all(reader, map, &declarations);
  else if (!explain_missing_space(reader, map))
    report_error(reader, map, "'parameters' is written as names with values, such as 'h: 5'");
  char *cause =
      reader->diagnostics->errors == errors ? compute_parameters(parameters, &culprit) : NULL;
  if (cause && declarations) report_expression_error(reader, declarations[culprit].value, cause);
  reader->parameters_failed = reader->diagnostics->errors > errors;
  for (int i = 0; i < arrlen(declarations) && !reader->parameters_failed; i++)
    if (declarations[i].map && !should_stop(reader))
      read_slider(reader, &declarations[i], &parameters->items[i]);
  arrfree(declarations);
}
