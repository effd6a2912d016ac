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

typedef struct Expectation {
  char *label, *formula; // These are only displayed. Either may be NULL.
  char *body, *joint;    // the subject's name; both are NULL for the world
  int quantity;
  Measure measure;
  float from, at; // s
  Comparison comparison;
  float expected, within;
  TextList set; // KEY=VALUE overrides for the run that tests it
  int line, column;
} Expectation;

#endif
