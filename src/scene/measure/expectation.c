#include "scene/measure/expectation.h"

#include "scene/keys/format.h"

#include <math.h>
#include <string.h>

// A float such as 0.1 is not quite the time that was meant, so times this close are the same.
#define SAME_TIME 1e-7

#define USUAL_SHARE 0.01f  // of the expected value, where `within` is left out
#define LEAST_ERROR 0.001f // allowed there

float usual_tolerance(float expected) { return fmaxf(USUAL_SHARE * fabsf(expected), LEAST_ERROR); }

char *describe_expectation(const Expectation *expectation) {
  if (expectation->label) return copy_text(expectation->label);
  static const char *const leads[] = {"",           "highest ",  "lowest ",  "mean ",
                                      "change of ", "ratio of ", "rate of ", "period of "};
  const char *subject = expectation->body ? expectation->body : expectation->joint;
  char *text =
      format_text("%s%s", leads[expectation->measure], quantities[expectation->quantity].name);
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
  float value = (float)measured; // as precise as what it is compared with
  if (expectation->comparison == COMPARE_AT_LEAST) return value >= expectation->expected;
  if (expectation->comparison == COMPARE_AT_MOST) return value <= expectation->expected;
  return fabsf(value - expectation->expected) <= expectation->within;
}

uint64_t expectation_steps(const Expectation *expectation, float rate) {
  return (uint64_t)ceil((double)expectation->at * rate * (1 - SAME_TIME));
}

// The time of a peak lies between samples: it is that of the parabola through the three around it.
static void watch_for_peak(Meter *meter, double sample, double time) {
  double before = meter->recent[0], top = meter->recent[1];
  if (meter->samples < 2 || !(top > before && top >= sample)) return;
  double step = (time - meter->first_time) / meter->samples;
  double peak = time - step + step * (before - sample) / (2 * (before - 2 * top + sample));
  if (meter->peaks++ == 0)
    meter->first_peak = peak;
  else
    meter->value = (peak - meter->first_peak) / (meter->peaks - 1);
}

static void add_sample(Meter *meter, Measure measure, double sample, double time) {
  if (meter->samples == 0) {
    meter->first = sample;
    meter->first_time = time;
    meter->value = measure == MEASURE_PERIOD ? NAN : sample;
  }
  meter->sum += sample;
  double change = sample - meter->first;
  if (measure == MEASURE_LAST) meter->value = sample;
  if (measure == MEASURE_MAX) meter->value = fmax(meter->value, sample);
  if (measure == MEASURE_MIN) meter->value = fmin(meter->value, sample);
  if (measure == MEASURE_MEAN) meter->value = meter->sum / (meter->samples + 1);
  if (measure == MEASURE_CHANGE) meter->value = change;
  if (measure == MEASURE_RATIO) meter->value = meter->first != 0 ? sample / meter->first : NAN;
  if (measure == MEASURE_RATE)
    meter->value = meter->samples ? change / (time - meter->first_time) : NAN;
  if (measure == MEASURE_PERIOD) watch_for_peak(meter, sample, time);
  if (isnan(sample)) meter->value = NAN;
  meter->recent[0] = meter->recent[1];
  meter->recent[1] = sample;
  meter->samples++;
}

void read_meter(Meter *meter, const Expectation *expectation, const tp_world *world,
                Subject subject) {
  if (meter->done) return;
  double time = tp_get_stats(world).time, reached = time * (1 + 2 * SAME_TIME);
  if (reached < expectation->from) return;
  add_sample(meter, expectation->measure, measure_quantity(world, subject, expectation->quantity),
             time);
  meter->done = reached >= expectation->at;
}
