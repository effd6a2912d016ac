// The functions that an expression may call. Each gives the same bits on every platform.
#ifndef BASE_EXPRESSION_FUNCTIONS_H
#define BASE_EXPRESSION_FUNCTIONS_H

#include <stdbool.h>

typedef struct MathFunction {
  const char *name;
  double (*of_one)(double); // Exactly one of these two is not NULL.
  double (*of_two)(double, double);
  bool takes_more; // f(a, b, c) is f(f(a, b), c)
} MathFunction;

const MathFunction *find_math_function(const char *name); // NULL if there is none
char *suggest_math_function(const char *name);            // advice for a message, for free()

#endif
