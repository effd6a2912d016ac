// One entry of `expect`: an assertion about a quantity that is measured while the scene runs.
#ifndef SCENE_MODEL_EXPECTATION_H
#define SCENE_MODEL_EXPECTATION_H

#include "base/text.h"

// How the samples between `from` and `at` become one number.
typedef enum Measure {
  MEASURE_LAST,
  MEASURE_MAX,
  MEASURE_MIN,
  MEASURE_MEAN,
  MEASURE_CHANGE, // last - first
  MEASURE_RATIO,  // last / first
  MEASURE_RATE,   // change per second
  MEASURE_PERIOD  // mean time from one peak to the next
} Measure;

typedef enum Comparison { COMPARE_NEAR, COMPARE_AT_LEAST, COMPARE_AT_MOST } Comparison;

// A time that is given as the start of a body's Nth touch.
typedef struct Impact {
  int number; // N, or 0 if the time is given in seconds
  char *with; // Only touches with the body of this name count. NULL stands for any body.
} Impact;

// The numbers of an expectation that may be written as expressions.
typedef enum ExpectationNumber {
  NUMBER_EXPECTED,
  NUMBER_WITHIN,
  NUMBER_FROM,
  NUMBER_AT,
  NUMBER_FROM_IMPACT,
  NUMBER_AT_IMPACT,
  NUMBER_TIMEOUT,
  NUMBER_VALID_IF, // This must be the last.
  EXPECTATION_NUMBERS
} ExpectationNumber;

typedef struct Expectation {
  char *label, *formula; // These are only displayed. Either may be NULL.
  char *body, *joint;    // the subject's name; both are NULL for the world
  int quantity;
  int node; // the node of a soft body that is measured, or TP_AUTO for the whole body
  Measure measure;
  float from, at; // s
  Impact from_impact, at_impact;
  float timeout; // s; when to stop waiting for `at_impact`
  Comparison comparison;
  float expected, within;
  float given_within; // TP_AUTO if `within` is the default
  float valid_if;     // 0 if the scene is outside the range in which the formula holds
  char *otherwise;    // what to say then; may be NULL
  // Each is without its '=', or NULL for a plain number. See compute_expectation().
  char *expressions[EXPECTATION_NUMBERS];
  TextList set; // KEY=VALUE overrides for the run that tests it
  int line, column;
} Expectation;

#endif
