// A recursive descent parser, which computes the value as it reads. Each rule is one function:
//
//   condition  = comparison {"and" comparison}
//   comparison = sum [("<" | "<=" | ">" | ">=") sum]
//   sum        = product {("+" | "-") product}
//   product    = factor {("*" | "/") factor}
//   factor     = ("+" | "-") factor | operand ["^" factor]
//   operand    = number | name | name "(" condition {"," condition} ")" | "(" condition ")"
//
// So -2^2 is -4 and 2^3^2 is 512, as in mathematics. A true comparison is 1, and a false one is 0.
#include "base/expression.h"

#include "base/expression_functions.h"
#include "base/keywords.h"
#include "base/text.h"
#include "physics/topple_math.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_HYPHENS_IN_NAME 4 // Each costs one more look-up of a name that is not known.

typedef struct Parser {
  const char *next; // the text that has not been read
  NameLookup *look_up;
  void *context;
  int depth;
  char *error;
} Parser;

static double parse_condition(Parser *parser);

// Keeps the first error, and skips the rest of the text so that every rule returns at once.
__attribute__((format(printf, 2, 3))) static double fail(Parser *parser, const char *format, ...) {
  va_list values;
  va_start(values, format);
  if (!parser->error) parser->error = format_text_list(format, values);
  va_end(values);
  parser->next = "";
  return NAN;
}

// ---- Words and signs

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Every character outside ASCII counts as a letter, so that θ and μ are names.
static bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80);
}

static bool is_in_name(char c) { return is_letter(c) || is_digit(c) || c == '.'; }

static const char *end_of_name(const char *text) {
  while (is_in_name(*text)) text++;
  return text;
}

static void skip_spaces(Parser *parser) { parser->next += strspn(parser->next, " \t\r\n"); }

static bool take(Parser *parser, const char *token) {
  skip_spaces(parser);
  size_t length = strlen(token);
  if (strncmp(parser->next, token, length) != 0) return false;
  if (is_letter(*token) && is_in_name(parser->next[length])) return false;
  parser->next += length;
  return true;
}

// Some signs of printed mathematics would otherwise be read as part of a name.
static const char *advice_on_sign(const char *text) {
  static const char *const signs[][2] = {
      {"−", "write - for −"},        {"–", "write - for the dash –"},
      {"×", "write * for ×"},        {"·", "write * for ·"},
      {"÷", "write / for ÷"},        {"²", "write ^2 for ²"},
      {"³", "write ^3 for ³"},       {"π", "write pi for π"},
      {"√", "write sqrt(x) for √x"}, {"°", "write rad(30) for 30°"},
      {"**", "write ^ for a power"}};
  for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
    if (strstr(text, signs[i][0])) return signs[i][1];
  return NULL;
}

static double explain_unexpected(Parser *parser, const char *wanted) {
  skip_spaces(parser);
  if (!*parser->next) return fail(parser, "it ends where it needs %s", wanted);
  return fail(parser, "it needs %s before '%s'", wanted, excerpt(parser->next).text);
}

static void close_bracket(Parser *parser) {
  if (take(parser, ")")) return;
  if (*parser->next) explain_unexpected(parser, "an operator or ')'");
  fail(parser, "a '(' is not closed; put the whole expression in quotes if it has a comma");
}

// ---- Operands

static double parse_number(Parser *parser) {
  char *end;
  double value = strtod(parser->next, &end);
  if (parser->next[0] == '0' && (parser->next[1] == 'x' || parser->next[1] == 'X'))
    return fail(parser, "a number must be decimal");
  parser->next = end;
  return value;
}

static double parse_call(Parser *parser, const char *name) {
  const MathFunction *function = find_math_function(name);
  if (!function) {
    char *advice = suggest_math_function(name);
    fail(parser, "there is no function '%s'; %s", excerpt(name).text, advice);
    free(advice);
    return NAN;
  }
  double value = parse_condition(parser);
  int count = 1;
  for (; take(parser, ","); count++) {
    double next = parse_condition(parser);
    if (function->of_two) value = function->of_two(value, next);
  }
  close_bracket(parser);
  if (function->of_one && count != 1) return fail(parser, "%s() takes one number", name);
  if (function->of_two && (count < 2 || (count > 2 && !function->takes_more)))
    return fail(parser, "%s() takes two numbers%s", name, function->takes_more ? " or more" : "");
  return function->of_one ? function->of_one(value) : value;
}

static bool copy_name(Parser *parser, const char *start, const char *end, char *name) {
  if (end - start > MAX_NAME_LENGTH) return false;
  memcpy(name, start, end - start);
  name[end - start] = 0;
  parser->next = end;
  return true;
}

// A hyphen is a minus sign, unless the name before it is unknown and a longer one is known. So
// "upper-arm.mass" can be one name, while "h-r" is a difference.
static double value_of_name(Parser *parser, const char *start, char *name) {
  double value = 1;
  if (strcmp(name, "pi") == 0) return GLM_PI;
  char *advice = NULL;
  if (!parser->look_up || parser->look_up(parser->context, name, &value, &advice)) return value;
  Excerpt shown = excerpt(name);
  bool known = false;
  for (int i = 0; i < MAX_HYPHENS_IN_NAME && !known && *parser->next == '-'; i++) {
    if (!copy_name(parser, start, end_of_name(parser->next + 1), name)) break;
    char *ignored = NULL;
    known = parser->look_up(parser->context, name, &value, &ignored);
    free(ignored);
  }
  if (!known)
    fail(parser, "the name '%s' is unknown%s%s", shown.text, advice ? "; " : "",
         advice ? advice : "");
  free(advice);
  return value;
}

// A name with spaces or signs in it is written in single quotes.
static double parse_name(Parser *parser) {
  bool quoted = *parser->next == '\'';
  const char *start = parser->next + quoted;
  const char *end = quoted ? strchr(start, '\'') : end_of_name(start);
  char name[MAX_NAME_LENGTH + 1];
  if (!end) return fail(parser, "a quotation mark is not closed");
  if (!copy_name(parser, start, end, name))
    return fail(parser, "a name is past the limit of %d bytes", MAX_NAME_LENGTH);
  if (!quoted && take(parser, "(")) return parse_call(parser, name);
  parser->next = end;
  double value = value_of_name(parser, start, name);
  if (quoted && !parser->error) parser->next++;
  return value;
}

static double parse_operand(Parser *parser) {
  if (take(parser, "(")) {
    double value = parse_condition(parser);
    close_bracket(parser);
    return value;
  }
  const char *next = parser->next;
  if (is_digit(next[0]) || (next[0] == '.' && is_digit(next[1]))) return parse_number(parser);
  if (is_letter(next[0]) || next[0] == '\'') return parse_name(parser);
  return explain_unexpected(parser, "a number or a name");
}

// ---- Operators

// Every recursion passes through this rule, so it is the one that counts the depth.
static double parse_factor(Parser *parser) {
  if (parser->depth > MAX_EXPRESSION_DEPTH)
    return fail(parser, "it is nested past the limit of %d deep", MAX_EXPRESSION_DEPTH);
  parser->depth++;
  double value;
  if (take(parser, "-")) {
    value = -parse_factor(parser);
  } else if (take(parser, "+")) {
    value = parse_factor(parser);
  } else {
    value = parse_operand(parser);
    if (take(parser, "^")) value = tp_pow(value, parse_factor(parser));
  }
  parser->depth--;
  return value;
}

static double parse_product(Parser *parser) {
  for (double value = parse_factor(parser);;) {
    if (take(parser, "*"))
      value *= parse_factor(parser);
    else if (take(parser, "/"))
      value /= parse_factor(parser);
    else
      return value;
  }
}

static double parse_sum(Parser *parser) {
  for (double value = parse_product(parser);;) {
    if (take(parser, "+"))
      value += parse_product(parser);
    else if (take(parser, "-"))
      value -= parse_product(parser);
    else
      return value;
  }
}

static double parse_comparison(Parser *parser) {
  double left = parse_sum(parser);
  if (take(parser, "<=")) return left <= parse_sum(parser);
  if (take(parser, ">=")) return left >= parse_sum(parser);
  if (take(parser, "<")) return left < parse_sum(parser);
  if (take(parser, ">")) return left > parse_sum(parser);
  return left;
}

static double parse_condition(Parser *parser) {
  double value = parse_comparison(parser);
  while (take(parser, "and")) value = parse_comparison(parser) != 0 && value != 0;
  return value;
}

char *evaluate_expression(const char *text, NameLookup *look_up, void *context, double *value) {
  Parser parser = {.next = text, .look_up = look_up, .context = context};
  *value = parse_condition(&parser) + 0.0; // Adding 0 turns -0 into 0.
  if (*parser.next) explain_unexpected(&parser, "an operator, such as *,");
  const char *advice = parser.error ? advice_on_sign(text) : NULL;
  if (advice) append_text(&parser.error, "; %s", advice);
  return parser.error;
}

// ---- Names

bool is_simple_name(const char *text) {
  return is_letter(*text) && !*end_of_name(text) && !strchr(text, '.') &&
         strlen(text) <= MAX_NAME_LENGTH && strcmp(text, "pi") != 0;
}

char *rename_in_expression(const char *text, const char *from, const char *to) {
  char *renamed = copy_text("");
  size_t length = strlen(from);
  const char *copied = text;
  for (const char *at = text; length > 0 && (at = strstr(at, from)); at += length) {
    if (at < copied || (at > text && is_in_name(at[-1])) || at[length] != '.') continue;
    bool needs_quotes = (!is_letter(*to) || *end_of_name(to)) && (at == text || at[-1] != '\'');
    const char *quote = needs_quotes ? "'" : "", *key = at + length, *end = end_of_name(key);
    append_text(&renamed, "%.*s%s%s%.*s%s", (int)(at - copied), copied, quote, to, (int)(end - key),
                key, quote);
    copied = end;
  }
  append_text(&renamed, "%s", copied);
  return renamed;
}
