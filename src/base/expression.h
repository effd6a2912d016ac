// Arithmetic expressions, such as "2 * pi * sqrt(L / g)". An expression has no loops and no
// effects, and evaluating one takes time in proportion to its length.
#ifndef BASE_EXPRESSION_H
#define BASE_EXPRESSION_H

#include <stdbool.h>

#define MAX_EXPRESSION_DEPTH 64 // nested brackets, signs and powers; this bounds the recursion
#define MAX_NAME_LENGTH 200     // bytes

// Finds the value of a name. For a name that it does not know, it returns false and may store
// advice in `*advice`, which the evaluator frees.
typedef bool NameLookup(void *context, const char *name, double *value, char **advice);

// Returns NULL, or a message for free() that says what is wrong. The value may be infinite or NaN.
// If `look_up` is NULL, every name stands for 1, so that only the syntax is checked.
char *evaluate_expression(const char *text, NameLookup *look_up, void *context, double *value);

// True for letters, digits and underscores that do not start with a digit, except for "pi".
bool is_simple_name(const char *text);

// Returns a copy in which every name that starts with "FROM." starts with "TO." instead.
char *rename_in_expression(const char *text, const char *from, const char *to);

#endif
