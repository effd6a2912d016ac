#include "scene/measure/graph_request.h"

#include "base/expression.h"
#include "base/keywords.h"

#include <stdlib.h>
#include <string.h>

// A name stands for the selected body's quantity if a body has it, or else for the selected
// joint's, or the world's. "world." before it asks for the world's.
static char *read_quantity(const char *word, PlottedQuantity *plotted) {
  const char *prefix = "world.";
  bool of_world = strncmp(word, prefix, strlen(prefix)) == 0;
  int quantity = find_quantity(of_world ? word + strlen(prefix) : word);
  unsigned of = quantity >= 0 && quantity < quantity_count ? quantities[quantity].of : 0;
  if (of_world) of &= OF_WORLD;
  *plotted = (PlottedQuantity){quantity, of & -of}; // the lowest bit that is set
  return of ? NULL
            : format_text("'%s' is not a quantity that can be plotted, such as x, vy, speed or "
                          "world.energy",
                          excerpt(word).text);
}

char *parse_graph_request(const char *text, GraphRequest *request) {
  *request = (GraphRequest){.x.quantity = -1};
  size_t length = strcspn(text, "=");
  char *names = format_text("%.*s", (int)length, text), words[4][64];
  int count = sscanf(names, "%63s %63s %63s %63s", words[0], words[1], words[2], words[3]);
  free(names);
  if (count != 1 && (count != 3 || strcmp(words[1], "against") != 0))
    return copy_text("write a quantity, then perhaps 'against' and another, then perhaps '=' and a "
                     "formula");
  char *problem = read_quantity(words[0], &request->y);
  if (!problem && count == 3 && strcmp(words[2], "time") != 0)
    problem = read_quantity(words[2], &request->x);
  if (problem || !text[length]) return problem;

  const char *formula = text + length + 1;
  formula += strspn(formula, " ");
  if (strlen(formula) >= sizeof request->formula)
    return format_text("a formula may have at most %d characters", MAX_FORMULA_SIZE - 1);
  snprintf(request->formula, sizeof request->formula, "%s", formula);
  double value;
  return evaluate_expression(formula, NULL, NULL, &value);
}

typedef struct Variables {
  const SceneIndex *index;
  const char *x_name;
  double time, x;
} Variables;

static bool look_up_variable(void *context, const char *name, double *value, char **advice) {
  const Variables *variables = context;
  bool is_time = strcmp(name, "t") == 0;
  *value = is_time ? variables->time : variables->x;
  return is_time || same_text(name, variables->x_name) ||
         look_up_number((void *)variables->index, name, value, advice);
}

char *evaluate_graph_formula(const SceneIndex *index, const char *formula, int x_quantity,
                             double time, double x, double *value) {
  Variables variables = {index, x_quantity < 0 ? NULL : quantities[x_quantity].name, time, x};
  return evaluate_expression(formula, look_up_variable, &variables, value);
}
