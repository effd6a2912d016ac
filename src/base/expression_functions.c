#include "base/expression_functions.h"

#include "base/keywords.h"
#include "base/text.h"
#include "physics/topple_math.h"

#include <math.h>
#include <string.h>

static double to_radians(double degrees) { return degrees * (GLM_PI / 180); }
static double to_degrees(double radians) { return radians / (GLM_PI / 180); }
static double sign(double x) { return x > 0 ? 1 : x < 0 ? -1 : x; }

// A power of the base has a whole logarithm, which dividing two rounded numbers can just miss.
static double logarithm(double x, double base) {
  double quotient = tp_log(x) / tp_log(base), whole = round(quotient);
  return tp_pow(base, whole) == x ? whole : quotient;
}

static double log_base_2(double x) { return logarithm(x, 2); }
static double log_base_10(double x) { return logarithm(x, 10); }

static double hyperbolic_sine(double x) { return (tp_exp(x) - tp_exp(-x)) / 2; }
static double hyperbolic_cosine(double x) { return (tp_exp(x) + tp_exp(-x)) / 2; }
static double hyperbolic_tangent(double x) { return 1 - 2 / (tp_exp(2 * x) + 1); }

// Unlike fmin() and fmax(), these keep a NaN, so that a mistake in an argument is reported.
static double minimum(double a, double b) { return a < b || isnan(a) ? a : b; }
static double maximum(double a, double b) { return a > b || isnan(a) ? a : b; }

// clang-format off
static const MathFunction functions[] = {
  {"sqrt", .of_one = sqrt},          {"abs", .of_one = fabs},              {"sign", .of_one = sign},
  {"sin", .of_one = tp_sin},         {"cos", .of_one = tp_cos},            {"tan", .of_one = tp_tan},
  {"asin", .of_one = tp_asin},       {"acos", .of_one = tp_acos},          {"atan", .of_one = tp_atan},
  {"sinh", .of_one = hyperbolic_sine}, {"cosh", .of_one = hyperbolic_cosine},
  {"tanh", .of_one = hyperbolic_tangent},
  {"exp", .of_one = tp_exp},         {"ln", .of_one = tp_log},             {"log", .of_one = tp_log},
  {"log2", .of_one = log_base_2},    {"log10", .of_one = log_base_10},
  {"floor", .of_one = floor},        {"ceil", .of_one = ceil},             {"round", .of_one = round},
  {"rad", .of_one = to_radians},     {"radians", .of_one = to_radians},
  {"deg", .of_one = to_degrees},     {"degrees", .of_one = to_degrees},
  {"atan2", .of_two = tp_atan2},     {"pow", .of_two = tp_pow},
  {"hypot", .of_two = tp_hypot, .takes_more = true},
  {"min", .of_two = minimum, .takes_more = true},
  {"max", .of_two = maximum, .takes_more = true},
};
// clang-format on
enum { FUNCTION_COUNT = sizeof functions / sizeof *functions };

const MathFunction *find_math_function(const char *name) {
  for (int i = 0; i < FUNCTION_COUNT; i++)
    if (strcmp(functions[i].name, name) == 0) return &functions[i];
  return NULL;
}

char *suggest_math_function(const char *name) {
  const char *names[FUNCTION_COUNT + 1] = {0};
  for (int i = 0; i < FUNCTION_COUNT; i++) names[i] = functions[i].name;
  int nearest = nearest_word(names, name);
  return nearest < 0 ? copy_text("to multiply, write * before the bracket")
                     : format_text("did you mean '%s'?", names[nearest]);
}
