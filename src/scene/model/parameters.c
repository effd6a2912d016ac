#include "scene/model/parameters.h"

#include "base/expression.h"
#include "base/keywords.h"
#include "base/lists.h"
#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

#define MAX_NAMES_SUGGESTED 100 // A suggestion considers only these, so that it is always quick.

Parameter *add_parameter(Parameters *parameters, const char *name) {
  int *index = hash_map_insert(&parameters->names, name, strlen(name));
  if (*index >= 0) return NULL;
  parameters->items = make_room(parameters->items, parameters->count, sizeof(Parameter));
  *index = parameters->count++;
  parameters->items[*index] =
      (Parameter){.name = copy_text(name), .min = NAN, .max = NAN, .step = NAN};
  return &parameters->items[*index];
}

Parameter *find_parameter(const Parameters *parameters, const char *name) {
  int index = hash_map_find(&parameters->names, name, strlen(name));
  return index < 0 ? NULL : &parameters->items[index];
}

Parameters copy_parameters(const Parameters *parameters) {
  Parameters copy = {0};
  for (int i = 0; i < parameters->count; i++) {
    Parameter item = parameters->items[i], *added = add_parameter(&copy, item.name);
    if (!added) continue;
    item.name = added->name;
    item.expression = copy_text(item.expression);
    item.label = copy_text(item.label);
    item.unit = copy_text(item.unit);
    *added = item;
  }
  return copy;
}

void free_parameters(Parameters *parameters) {
  for (int i = 0; i < parameters->count; i++) {
    free(parameters->items[i].name);
    free(parameters->items[i].expression);
    free(parameters->items[i].label);
    free(parameters->items[i].unit);
  }
  free(parameters->items);
  free_hash_map(&parameters->names);
  *parameters = (Parameters){0};
}

bool has_slider(const Parameter *parameter) { return parameter->min < parameter->max; }

char *suggest_parameter(const Parameters *parameters, const char *name) {
  if (!parameters->items) return copy_text("define it under 'parameters'");
  const char *names[MAX_NAMES_SUGGESTED + 1] = {0};
  for (int i = 0; i < parameters->count && i < MAX_NAMES_SUGGESTED; i++)
    names[i] = parameters->items[i].name;
  return suggest_word(names, name);
}

// ---- Parameters that depend on one another
//
// They are computed in a depth-first search of their dependencies. The search keeps its own stack,
// so a long chain of parameters cannot overflow the call stack.

typedef enum Progress { UNSEEN, WAITING, COMPUTED } Progress;

typedef struct Search {
  Parameters *parameters;
  Progress *progress; // for each parameter
  int *stack;         // an stb_ds array
  const char *cycle;  // the name of a parameter that depends on itself
} Search;

static const Parameter *find_or_advise(const Search *search, const char *name, char **advice) {
  const Parameter *parameter = find_parameter(search->parameters, name);
  if (!parameter)
    *advice = strchr(name, '.') ? copy_text("only an expression in 'expect' may name a key")
                                : suggest_parameter(search->parameters, name);
  return parameter;
}

static bool push_if_not_computed(void *context, const char *name, double *value, char **advice) {
  Search *search = context;
  const Parameter *parameter = find_or_advise(search, name, advice);
  if (!parameter) return false;
  int index = (int)(parameter - search->parameters->items);
  if (search->progress[index] == WAITING) search->cycle = parameter->name;
  if (search->progress[index] == UNSEEN) arrput(search->stack, index);
  *value = parameter->value;
  return true;
}

// If the parameter on top of the stack needs others, they are pushed above it, and it is evaluated
// a second time when they are done.
static char *compute_top(Search *search) {
  ptrdiff_t height = arrlen(search->stack);
  int index = search->stack[height - 1];
  Parameter *parameter = &search->parameters->items[index];
  if (parameter->expression && search->progress[index] != COMPUTED) {
    search->progress[index] = WAITING;
    char *error =
        evaluate_expression(parameter->expression, push_if_not_computed, search, &parameter->value);
    if (error) return error;
    if (search->cycle)
      return format_text("there is a cycle: '%s' depends on itself", excerpt(search->cycle).text);
    if (arrlen(search->stack) > height) return NULL;
    if (!isfinite(parameter->value)) return copy_text("the result is not a finite number");
  }
  search->progress[index] = COMPUTED;
  (void)arrpop(search->stack);
  return NULL;
}

char *compute_parameters(Parameters *parameters, int *culprit) {
  Search search = {parameters, .progress = allocate(parameters->count, sizeof(Progress))};
  for (int i = parameters->count - 1; i >= 0; i--) arrput(search.stack, i);
  char *error = NULL;
  while (arrlen(search.stack) > 0 && !error) {
    *culprit = arrlast(search.stack);
    error = compute_top(&search);
  }
  arrfree(search.stack);
  free(search.progress);
  return error;
}

static bool push_if_not_marked(void *context, const char *name, double *value, char **advice) {
  Search *search = context;
  const Parameter *parameter = find_or_advise(search, name, advice);
  if (!parameter) return false;
  int index = (int)(parameter - search->parameters->items);
  if (!parameter->shapes_scene && parameter->expression) arrput(search->stack, index);
  search->parameters->items[index].shapes_scene = true;
  *value = parameter->value;
  return true;
}

char *evaluate_with_parameters(Parameters *parameters, const char *expression, double *value) {
  Search search = {.parameters = parameters};
  char *error = evaluate_expression(expression, push_if_not_marked, &search, value);
  while (arrlen(search.stack) > 0) {
    const Parameter *used = &parameters->items[arrpop(search.stack)];
    free(evaluate_expression(used->expression, push_if_not_marked, &search, &(double){0}));
  }
  arrfree(search.stack);
  return error;
}
