// Measuring quantities in a world, and testing a scene's expectations against them.
#ifndef SCENE_EXPECTATION_H
#define SCENE_EXPECTATION_H

#include "physics/topple_soft.h"
#include "scene/model/expectation.h"

// ---- Quantities ---------------------------------------------------------------------------------

// What is measured: a body, a joint or, with both handles zeroed, the whole world.
typedef struct Subject {
  tp_body body;
  tp_joint joint;
  tp_body from_with, at_with; // the other bodies of an expectation's impacts; zeroed for any
  bool missing;               // there is nothing to measure
  // A soft body stands in place of `body`. With `has_node`, one of its nodes is measured.
  tp_soft soft;
  int node;
  bool has_node;
} Subject;

enum { OF_BODY = 1, OF_JOINT = 2, OF_WORLD = 4 };

typedef struct Quantity {
  const char *name, *unit, *help;
  unsigned of; // OF_ bits: the subjects that have it
} Quantity;

extern const Quantity quantities[]; // the columns of --csv come first
extern const int quantity_count;    // of those that measure_quantity() can find from one state

// These follow in quantities[]. Only expectations have them.
typedef enum TimedQuantity {
  TIMED_TIME,
  TIMED_AX,
  TIMED_AY,
  TIMED_AZ,
  TIMED_QUANTITIES
} TimedQuantity;

int find_quantity(const char *name);                                           // an index, or -1
double measure_quantity(const tp_world *world, Subject subject, int quantity); // NaN if it is gone
// Measures the first `count` quantities of the whole world. It sums over the bodies only once.
void measure_world(const tp_world *world, float *values, int count);
// Likewise for the quantities of a whole soft body. It leaves the other values alone.
void measure_soft_body(const tp_world *world, tp_soft soft, float *values, int count);

// The subjects that OF_BODY covers. Each has only some of a body's quantities.
typedef enum BodyPart { RIGID_BODY, SOFT_BODY, SOFT_NODE } BodyPart;
bool body_has_quantity(BodyPart part, int quantity);

// ---- Expectations -------------------------------------------------------------------------------

// Returns its label or, if it has none, a description of what it measures. The caller frees it.
char *describe_expectation(const Expectation *expectation);
const char *expectation_unit(const Expectation *expectation);
float default_tolerance(float expected); // used where `within` is left out
bool expectation_holds(const Expectation *expectation, double measured);
bool formula_applies(const Expectation *expectation); // false outside its `valid_if`
Expectation default_expectation(void);
// Returns "2 s", "impact 1" or the like, for the end of its sampling. The caller frees it.
char *describe_end(const Expectation *expectation);
// The number of steps after which the result is known. An impact may give it sooner.
uint64_t expectation_steps(const Expectation *expectation, float rate);

// Reduces the samples of one expectation to a single value. It starts zeroed and may be copied.
// Call accumulate_sample() once before the first step and again after every step.
typedef struct SampleAccumulator {
  bool done;    // `at` has been reached
  double value; // the result so far; not defined while `samples` is 0
  int samples, peaks;
  double first, first_time, sum, recent[2], first_peak;
  int from_impacts, at_impacts;            // the touches so far that count for `from` and for `at`
  bool missed_impact;                      // it is done because an impact did not come
  double previous_velocity, previous_time; // at the previous call, for an acceleration
} SampleAccumulator;

void accumulate_sample(SampleAccumulator *accumulator, const Expectation *expectation,
                       const tp_world *world, Subject subject);

#endif
