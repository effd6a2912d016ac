// Readings, and the rows of the table that `make accuracy` prints.
#include "accuracy/lab.h"

#include <stdio.h>

static int misses;

Reading absolute(double expected, double measured) {
  return (Reading){expected, measured, fabs(measured - expected)};
}

Reading relative(double expected, double measured) {
  return (Reading){expected, measured, fabs(measured / expected - 1)};
}

Reading at_most(double expected, double measured) {
  return (Reading){expected, measured, measured <= expected ? 0 : measured / expected - 1};
}

Reading worse(Reading a, Reading b) { return isnan(a.error) || a.error > b.error ? a : b; }

void record(const char *what, const char *formula, Reading reading, double limit) {
  bool within = reading.error <= limit;
  misses += !within;
  printf("| %s | %s | %.5g | %.5g | %.2g%s | %g |\n", what, formula, reading.expected,
         reading.measured, reading.error, within ? "" : " MISS", limit);
}

void trial(Trials *trials, Reading reading, const char *description, ...) {
  trials->worst = worse(trials->worst, reading);
  if (reading.error <= trials->limit) return;
  printf("  expected %.5g, measured %.5g, error %.2g: ", reading.expected, reading.measured,
         reading.error);
  va_list values;
  va_start(values, description);
  vprintf(description, values);
  va_end(values);
  putchar('\n');
}

void record_trials(const char *what, const char *formula, Trials trials) {
  record(what, formula, trials.worst, trials.limit);
}

void run_experiment(void **state) {
  misses = 0;
  ((void (*)(void)) * state)();
  fflush(stdout);
  assert_int_equal(misses, 0);
}
