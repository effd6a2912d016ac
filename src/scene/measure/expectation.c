#include "scene/measure/expectation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Times that differ by less than this fraction are equal. It is about one float epsilon, because a
// float cannot hold a time such as 0.1 s exactly.
#define TIME_TOLERANCE 1e-7

// Where `within` is left out, the tolerance is this fraction of the expected value.
#define DEFAULT_TOLERANCE_FRACTION 0.01f
// The minimum, in the quantity's own unit, gives an expected value of 0 some tolerance too.
#define MIN_DEFAULT_TOLERANCE 0.001f

float default_tolerance(float expected) {
  return fmaxf(DEFAULT_TOLERANCE_FRACTION * fabsf(expected), MIN_DEFAULT_TOLERANCE);
}

// An impact that has not come after this many seconds is taken to be one that never comes.
#define DEFAULT_TIMEOUT 60

Expectation default_expectation(void) {
  return (Expectation){
      .node = TP_AUTO, .given_within = TP_AUTO, .timeout = DEFAULT_TIMEOUT, .valid_if = 1};
}

bool formula_applies(const Expectation *expectation) { return expectation->valid_if != 0; }

static char *describe_moment(float time, Impact impact, const char *unit) {
  if (!impact.number) return format_text("%g%s", time, unit);
  return format_text("impact %d%s%s", impact.number, impact.with ? " with " : "",
                     impact.with ? impact.with : "");
}

char *describe_end(const Expectation *expectation) {
  return describe_moment(expectation->at, expectation->at_impact, " s");
}

char *describe_expectation(const Expectation *expectation) {
  if (expectation->label) return copy_text(expectation->label);
  static const char *const prefixes[] = {"",           "highest ",  "lowest ",  "mean ",
                                         "change of ", "ratio of ", "rate of ", "period of "};
  const char *subject = expectation->body ? expectation->body : expectation->joint;
  char *text =
      format_text("%s%s", prefixes[expectation->measure], quantities[expectation->quantity].name);
  if (expectation->node != TP_AUTO) append_text(&text, " of node %d", expectation->node);
  if (subject) append_text(&text, " of %s", subject);
  char *end = describe_end(expectation);
  char *start = describe_moment(expectation->from, expectation->from_impact,
                                expectation->at_impact.number ? " s" : "");
  if (expectation->measure == MEASURE_LAST)
    append_text(&text, " at %s", end);
  else
    append_text(&text, " from %s to %s", start, end);
  free(start);
  free(end);
  return text;
}

const char *expectation_unit(const Expectation *expectation) {
  static const char *const rates[][2] = {
      {"m", "m/s"},     {"m/s", "m/s²"},         {"rad/s", "rad/s²"},
      {"J", "W"},       {"kg m/s", "N"},         {"kg m²/s", "N m"},
      {"N", "N/s"},     {"m/s²", "m/s³"},        {"s", ""},
      {"N m", "N m/s"}, {"degrees", "degrees/s"}};
  const char *unit = quantities[expectation->quantity].unit;
  if (expectation->measure == MEASURE_RATIO) return "";
  if (expectation->measure == MEASURE_PERIOD) return "s";
  if (expectation->measure != MEASURE_RATE) return unit;
  for (size_t i = 0; i < sizeof rates / sizeof *rates; i++)
    if (strcmp(rates[i][0], unit) == 0) return rates[i][1];
  return "1/s";
}

bool expectation_holds(const Expectation *expectation, double measured) {
  float value = (float)measured; // Round to the precision of the expected value.
  if (expectation->comparison == COMPARE_AT_LEAST) return value >= expectation->expected;
  if (expectation->comparison == COMPARE_AT_MOST) return value <= expectation->expected;
  return fabsf(value - expectation->expected) <= expectation->within;
}

static float latest_end(const Expectation *expectation) {
  return expectation->at_impact.number ? expectation->timeout : expectation->at;
}

uint64_t expectation_steps(const Expectation *expectation, float rate) {
  return (uint64_t)ceil((double)latest_end(expectation) * rate * (1 - TIME_TOLERANCE));
}

// A peak usually falls between samples. Its time is estimated from the parabola through the three
// samples around it.
static void detect_peak(SampleAccumulator *accumulator, double sample, double time) {
  double before = accumulator->recent[0], top = accumulator->recent[1];
  if (accumulator->samples < 2 || !(top > before && top >= sample)) return;
  double step = (time - accumulator->first_time) / accumulator->samples;
  double peak = time - step + step * (before - sample) / (2 * (before - 2 * top + sample));
  if (accumulator->peaks++ == 0)
    accumulator->first_peak = peak;
  else
    accumulator->value = (peak - accumulator->first_peak) / (accumulator->peaks - 1);
}

static void add_sample(SampleAccumulator *accumulator, Measure measure, double sample,
                       double time) {
  if (accumulator->samples == 0) {
    accumulator->first = sample;
    accumulator->first_time = time;
    accumulator->value = measure == MEASURE_PERIOD ? NAN : sample;
  }
  accumulator->sum += sample;
  double change = sample - accumulator->first;
  if (measure == MEASURE_LAST) accumulator->value = sample;
  if (measure == MEASURE_MAX) accumulator->value = fmax(accumulator->value, sample);
  if (measure == MEASURE_MIN) accumulator->value = fmin(accumulator->value, sample);
  if (measure == MEASURE_MEAN) accumulator->value = accumulator->sum / (accumulator->samples + 1);
  if (measure == MEASURE_CHANGE) accumulator->value = change;
  if (measure == MEASURE_RATIO)
    accumulator->value = accumulator->first != 0 ? sample / accumulator->first : NAN;
  if (measure == MEASURE_RATE)
    accumulator->value = accumulator->samples ? change / (time - accumulator->first_time) : NAN;
  if (measure == MEASURE_PERIOD) detect_peak(accumulator, sample, time);
  if (isnan(sample)) accumulator->value = NAN;
  accumulator->recent[0] = accumulator->recent[1];
  accumulator->recent[1] = sample;
  accumulator->samples++;
}

static bool is_same_body(tp_body a, tp_body b) {
  return a.index == b.index && a.generation == b.generation;
}

// Counts the touches that a body began in the latest step. `with` is zeroed for any other body.
static int count_impacts(const tp_world *world, tp_body body, tp_body with) {
  int count, impacts = 0;
  const tp_contact_event *events = tp_contact_events(world, &count);
  for (int i = 0; i < count; i++) {
    bool is_a = is_same_body(events[i].a, body);
    if (!events[i].began || !(is_a || is_same_body(events[i].b, body))) continue;
    impacts += !with.generation || is_same_body(is_a ? events[i].b : events[i].a, with);
  }
  return impacts;
}

// An acceleration is the change of velocity since the previous call, over the time between them.
static double measure_acceleration(SampleAccumulator *accumulator, const tp_world *world,
                                   Subject subject, int axis, double time) {
  double velocity = measure_quantity(world, subject, find_quantity("vx") + axis);
  double change = velocity - accumulator->previous_velocity;
  double duration = time - accumulator->previous_time;
  accumulator->previous_velocity = velocity;
  accumulator->previous_time = time;
  return duration > 0 ? change / duration : NAN;
}

void accumulate_sample(SampleAccumulator *accumulator, const Expectation *expectation,
                       const tp_world *world, Subject subject) {
  if (accumulator->done) return;
  if (subject.missing) {
    *accumulator = (SampleAccumulator){.done = true, .value = NAN};
    return;
  }
  tp_stats stats = tp_get_stats(world);
  double reached = stats.time * (1 + 2 * TIME_TOLERANCE);
  int from_impact = expectation->from_impact.number, at_impact = expectation->at_impact.number;
  if (from_impact)
    accumulator->from_impacts += count_impacts(world, subject.body, subject.from_with);
  if (at_impact) accumulator->at_impacts += count_impacts(world, subject.body, subject.at_with);

  int timed = expectation->quantity - quantity_count;
  bool started = reached >= expectation->from && accumulator->from_impacts >= from_impact;
  double sample = stats.time;
  if (timed >= TIMED_AX) {
    sample = measure_acceleration(accumulator, world, subject, timed - TIMED_AX, stats.time);
    started &= stats.steps > 0; // There is no acceleration before the first step.
  } else if (started && timed != TIMED_TIME) {
    sample = measure_quantity(world, subject, expectation->quantity);
  }
  if (started) add_sample(accumulator, expectation->measure, sample, stats.time);

  accumulator->done =
      reached >= latest_end(expectation) || (at_impact && accumulator->at_impacts >= at_impact);
  accumulator->missed_impact = accumulator->done && (accumulator->from_impacts < from_impact ||
                                                     accumulator->at_impacts < at_impact);
  if (accumulator->missed_impact || accumulator->samples == 0) accumulator->value = NAN;
}
