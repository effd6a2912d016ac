// This is the output of `run` and `check`: a summary for people, and JSON and CSV for programs.
#include "app/trial.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static double mean_stage_ms(const Trial *trial, int stage) {
  return trial->steps ? trial->stage_ms[stage] / (double)trial->steps : 0;
}

// We count again here, because the engine's count is from during the latest step.
static int count_awake(const Trial *trial) {
  int awake = 0;
  for (int i = 0; i < trial->body_count; i++) {
    tp_body_state state;
    awake += !trial->bodies[i].is_static &&
             tp_get_state(trial->world, trial->handles.bodies[i], &state) == TP_OK && !state.asleep;
  }
  return awake;
}

static double simulated_time(const Trial *trial) {
  return (double)trial->steps / trial->scene->settings.rate;
}

// ---- For people ---------------------------------------------------------------------------------

bool print_verdict(const Gauge *gauge) {
  const Expectation *expectation = gauge->expectation;
  double measured = gauge->meter.done ? gauge->meter.value : NAN;
  bool holds = expectation_holds(expectation, measured);
  const char *unit = expectation_unit(expectation), *space = *unit ? " " : "";
  static const char *const leads[] = {"", "at least ", "at most "};

  char *line = describe_expectation(expectation);
  for (int i = 0; i < expectation->set.count; i++)
    append_text(&line, "%s%s", i ? ", " : ", with ", expectation->set.items[i]);
  append_text(&line, ": expected %s%g", leads[expectation->comparison], expectation->expected);
  if (expectation->comparison == COMPARE_NEAR) append_text(&line, " ± %g", expectation->within);
  append_text(&line, "%s%s", space, unit);
  if (expectation->formula) append_text(&line, " (%s)", expectation->formula);
  if (gauge->lost)
    append_text(&line, ", but nothing in the scene has its subject's name");
  else if (!isnan(measured))
    append_text(&line, ", measured %.6g%s%s", measured, space, unit);
  else if (expectation->measure == MEASURE_PERIOD)
    append_text(&line, ", but it did not peak twice");
  else
    append_text(&line, ", but it had no value");
  fputs(holds ? "  ok    " : "  MISS  ", stdout);
  print_text(stdout, line);
  putchar('\n');
  free(line);
  return holds;
}

void print_summary(const Trial *trial) {
  const Scene *scene = trial->scene;
  tp_stats stats = tp_get_stats(trial->world);
  tp_totals totals = tp_get_totals(trial->world);
  const Spread *times = &trial->step_ms;
  print_text(stdout, scene->title ? scene->title : scene->path);
  printf("\n  steps    %" PRIu64 " (%g s)\n", trial->steps, simulated_time(trial));
  printf("  bodies   %d (%d awake)\n", stats.bodies, count_awake(trial));
  if (stats.joints) printf("  joints   %d\n", stats.joints);
  printf("  energy   %.6g J kinetic, %.6g J potential\n", totals.kinetic, totals.potential);
  if (trial->steps)
    printf("  step ms  mean %.3f, median %.3f, p99 %.3f, max %.3f (workers %d, lanes %d)\n",
           spread_mean(times), spread_percentile(times, 50), spread_percentile(times, 99),
           times->max, tp_get_workers(trial->world), tp_get_lanes(trial->world));
  printf("  hash     %016" PRIx64 "\n", tp_hash(trial->world));
  for (int i = 0; i < trial->gauge_count; i++)
    if (trial->gauges[i].meter.done) print_verdict(&trial->gauges[i]);
}

// ---- JSON ---------------------------------------------------------------------------------------

// JSON has no way to write a number that is not finite.
static void print_json_number(const char *before, double number) {
  printf(isfinite(number) ? "%s%.17g" : "%snull", before, number);
}

static void print_json_floats(const char *key, const float *values, int count) {
  printf(", \"%s\": [", key);
  for (int i = 0; i < count; i++)
    printf("%s%s", i ? ", " : "", isfinite(values[i]) ? float_text(values[i]).text : "null");
  putchar(']');
}

static void print_json_body(const Trial *trial, int index) {
  char label[BODY_LABEL_SIZE];
  fputs("    {\"name\": ", stdout);
  print_json_text(stdout, label_for(trial->bodies[index].name, index, label));
  tp_body_state state;
  if (tp_get_state(trial->world, trial->handles.bodies[index], &state) != TP_OK) {
    fputs(", \"position\": null, \"quaternion\": null, \"velocity\": null, "
          "\"angular_velocity\": null, \"asleep\": false, \"retired\": true}",
          stdout);
    return;
  }
  print_json_floats("position", state.pose.position.raw, 3);
  print_json_floats("quaternion", state.pose.rotation.raw, 4);
  print_json_floats("velocity", state.velocity.raw, 3);
  print_json_floats("angular_velocity", state.angular_velocity.raw, 3);
  printf(", \"asleep\": %s}", state.asleep ? "true" : "false");
}

void print_json(const Trial *trial) {
  const Spread *times = &trial->step_ms;
  printf("{\n  \"steps\": %" PRIu64 ",\n  \"time\": %.15g,\n  \"hash\": \"%016" PRIx64 "\",\n",
         trial->steps, simulated_time(trial), tp_hash(trial->world));
  printf("  \"step_ms\": {\"mean\": %.6g, \"p50\": %.6g, \"p99\": %.6g, \"max\": %.6g},\n",
         spread_mean(times), spread_percentile(times, 50), spread_percentile(times, 99),
         times->max);
  for (int stage = 0; stage < TP_STAGES; stage++)
    printf("%s\"%s\": %.6g", stage ? ", " : "  \"stage_ms\": {", tp_stage_name(stage),
           mean_stage_ms(trial, stage));
  tp_totals totals = tp_get_totals(trial->world);
  print_json_number("},\n  \"energy\": {\"kinetic\": ", totals.kinetic);
  print_json_number(", \"potential\": ", totals.potential);
  fputs("},\n  \"bodies\": [", stdout);
  for (int i = 0; i < trial->body_count; i++) {
    fputs(i ? ",\n" : "\n", stdout);
    print_json_body(trial, i);
  }
  fputs("\n  ]\n}\n", stdout);
}

// ---- CSV ----------------------------------------------------------------------------------------

void print_csv_header(FILE *out) {
  fputs("step,time,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n", out);
}

static void print_cells(FILE *out, const float *values, int count) {
  for (int i = 0; i < count; i++) {
    fputc(',', out);
    fputs(float_text(values[i]).text, out);
  }
}

void print_csv_rows(FILE *out, const Trial *trial) {
  for (int i = 0; i < trial->body_count; i++) {
    const TrialBody *body = &trial->bodies[i];
    tp_body_state state;
    if (body->is_static || tp_get_state(trial->world, trial->handles.bodies[i], &state)) continue;
    char label[BODY_LABEL_SIZE];
    fprintf(out, "%" PRIu64 ",%.15g,", trial->steps, simulated_time(trial));
    print_csv_text(out, label_for(body->name, i, label));
    print_cells(out, state.pose.position.raw, 3);
    print_cells(out, state.pose.rotation.raw, 4);
    print_cells(out, state.velocity.raw, 3);
    print_cells(out, state.angular_velocity.raw, 3);
    fputc('\n', out);
  }
}

void print_sweep_header(const Trial *trial, const char *key) {
  print_csv_text(stdout, key);
  fputs(",bodies,awake,step_ms,energy", stdout);
  for (int i = 0; i < trial->gauge_count; i++) {
    char *heading = describe_expectation(trial->gauges[i].expectation);
    putchar(',');
    print_csv_text(stdout, heading);
    free(heading);
  }
  putchar('\n');
}

void print_sweep_row(const Trial *trial, const char *value) {
  tp_totals totals = tp_get_totals(trial->world);
  print_csv_text(stdout, value);
  printf(",%d,%d,%.6g,%.9g", tp_get_stats(trial->world).bodies, count_awake(trial),
         spread_mean(&trial->step_ms), totals.kinetic + totals.potential);
  for (int i = 0; i < trial->gauge_count; i++) {
    const Meter *meter = &trial->gauges[i].meter;
    printf(meter->done && !isnan(meter->value) ? ",%.9g" : ",", meter->value);
  }
  putchar('\n');
}
