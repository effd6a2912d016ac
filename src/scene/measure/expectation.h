// What a scene says should happen, and the meter that measures whether it did.
#ifndef SCENE_EXPECTATION_H
#define SCENE_EXPECTATION_H

#include "base/text.h"
#include "physics/topple.h"

// ---- Quantities ---------------------------------------------------------------------------------

// What is measured: a body, a joint or, with both handles zeroed, the whole world.
typedef struct Subject {
  tp_body body;
  tp_joint joint;
} Subject;

enum { OF_BODY = 1, OF_JOINT = 2, OF_WORLD = 4 };

typedef struct Quantity {
  const char *name, *unit, *help;
  unsigned of; // OF_ bits: the subjects that have it
} Quantity;

extern const Quantity quantities[]; // the columns of --csv come first
extern const int quantity_count;

int find_quantity(const char *name);                                           // an index, or -1
double measure_quantity(const tp_world *world, Subject subject, int quantity); // NaN if it is gone
// The first `count` quantities of the whole world, for the cost of one.
void measure_world(const tp_world *world, float *values, int count);

// ---- Expectations -------------------------------------------------------------------------------

// How the samples between `from` and `at` become one number.
typedef enum Measure {
  MEASURE_LAST,
  MEASURE_MAX,
  MEASURE_MIN,
  MEASURE_MEAN,
  MEASURE_CHANGE, // last - first
  MEASURE_RATIO,  // last / first
  MEASURE_RATE,   // change a second
  MEASURE_PERIOD  // mean time from one peak to the next
} Measure;

typedef enum Comparison { COMPARE_NEAR, COMPARE_AT_LEAST, COMPARE_AT_MOST } Comparison;

typedef struct Expectation {
  char *label, *formula; // for people; either may be NULL
  char *body, *joint;    // the subject's name; both are NULL for the world
  int quantity;
  Measure measure;
  float from, at; // s
  Comparison comparison;
  float expected, within;
  TextList set; // KEY=VALUE: it holds for a run with these overrides
  int line, column;
} Expectation;

char *describe_expectation(const Expectation *expectation); // its label, or one made up; free() it
const char *expectation_unit(const Expectation *expectation);
bool expectation_holds(const Expectation *expectation, double measured);
uint64_t expectation_steps(const Expectation *expectation, float rate); // until it is decided

// A plain value that starts zeroed. Read the world once before the first step and after every step.
typedef struct Meter {
  bool done;    // `at` has been reached
  double value; // so far; meaningless while samples is 0
  int samples, peaks;
  double first, first_time, sum, recent[2], first_peak;
} Meter;

void read_meter(Meter *meter, const Expectation *expectation, const tp_world *world,
                Subject subject);

#endif
