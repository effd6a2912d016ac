#include "scene/measure/expectation.h"

#include <math.h>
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

char *describe_expectation(const Expectation *expectation) {
  if (expectation->label) return copy_text(expectation->label);
  static const char *const prefixes[] = {"",           "highest ",  "lowest ",  "mean ",
                                         "change of ", "ratio of ", "rate of ", "period of "};
  const char *subject = expectation->body ? expectation->body : expectation->joint;
  char *text =
      format_text("%s%s", prefixes[expectation->measure], quantities[expectation->quantity].name);
  if (subject) append_text(&text, " of %s", subject);
  if (expectation->measure == MEASURE_LAST)
    append_text(&text, " at %g s", expectation->at);
  else
    append_text(&text, " from %g to %g s", expectation->from, expectation->at);
  return text;
}

const char *expectation_unit(const Expectation *expectation) {
  static const char *const rates[][2] = {{"m", "m/s"}, {"m/s", "m/s²"},  {"rad/s", "rad/s²"},
                                         {"J", "W"},   {"kg m/s", "N"},  {"kg m²/s", "N m"},
                                         {"N", "N/s"}, {"N m", "N m/s"}, {"degrees", "degrees/s"}};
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

uint64_t expectation_steps(const Expectation *expectation, float rate) {
  return (uint64_t)ceil((double)expectation->at * rate * (1 - TIME_TOLERANCE));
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

void accumulate_sample(SampleAccumulator *accumulator, const Expectation *expectation,
                       const tp_world *world, Subject subject) {
  if (accumulator->done) return;
  double time = tp_get_stats(world).time, reached = time * (1 + 2 * TIME_TOLERANCE);
  if (reached < expectation->from) return;
  add_sample(accumulator, expectation->measure,
             measure_quantity(world, subject, expectation->quantity), time);
  accumulator->done = reached >= expectation->at;
}
