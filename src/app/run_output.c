// This is the output of `run` and `check`: a summary for people, and JSON and CSV for programs.
#include "app/headless_run.h"
#include "base/lists.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define SUMMARY_SENSOR_EVENTS 20 // The summary lists no more, so that it fits on a screen.

static double mean_stage_ms(const HeadlessRun *run, int stage) {
  return run->steps ? run->stage_ms[stage] / (double)run->steps : 0;
}

// We count again here, because the engine's count is from during the latest step.
static int count_awake(const HeadlessRun *run) {
  int awake = 0;
  for (int i = 0; i < run->body_count; i++) {
    tp_body_state state;
    awake += !run->bodies[i].is_static &&
             tp_get_state(run->world, run->handles.bodies[i], &state) == TP_OK && !state.asleep;
  }
  return awake;
}

double simulated_time(const HeadlessRun *run) {
  return (double)run->steps / run->scene->settings.rate;
}

static const char *label_of(const HeadlessRun *run, tp_body body, char buffer[BODY_LABEL_SIZE]) {
  return label_for(run->bodies[body.index].name, (int)body.index, buffer);
}

// ---- For people ---------------------------------------------------------------------------------

Outcome outcome_of(const ExpectationCheck *check) {
  if (check->subject.missing) return OUTCOME_MISSES;
  if (!formula_applies(&check->expectation)) return OUTCOME_OUT_OF_RANGE;
  bool holds =
      check->accumulator.done && expectation_holds(&check->expectation, check->accumulator.value);
  return holds ? OUTCOME_HOLDS : OUTCOME_MISSES;
}

static const char *explain_missing_value(const ExpectationCheck *check) {
  if (check->subject.missing) return "nothing in the scene has its subject's name";
  if (check->accumulator.missed_impact) return "the impact did not come";
  return check->expectation.measure == MEASURE_PERIOD ? "it did not peak twice" : "it had no value";
}

char *describe_result(const ExpectationCheck *check) {
  const Expectation *expectation = &check->expectation;
  double measured = check->accumulator.done ? check->accumulator.value : NAN;
  const char *unit = expectation_unit(expectation), *space = *unit ? " " : "";
  static const char *const leads[] = {"", "at least ", "at most "};

  char *line = describe_expectation(expectation);
  for (int i = 0; i < expectation->set.count; i++)
    append_text(&line, "%s%s", i ? ", " : ", with ", expectation->set.items[i]);
  if (check->problem) {
    append_text(&line, ": %s", check->problem);
    return line;
  }
  if (outcome_of(check) == OUTCOME_OUT_OF_RANGE) {
    append_text(&line, ": the formula does not apply%s%s", expectation->otherwise ? ": " : "",
                expectation->otherwise ? expectation->otherwise : "");
    return line;
  }
  append_text(&line, ": expected %s%g", leads[expectation->comparison], expectation->expected);
  if (expectation->comparison == COMPARE_NEAR) append_text(&line, " ± %g", expectation->within);
  append_text(&line, "%s%s", space, unit);
  if (expectation->formula) append_text(&line, " (%s)", expectation->formula);
  if (isnan(measured))
    append_text(&line, ", but %s", explain_missing_value(check));
  else
    append_text(&line, ", measured %.6g%s%s", measured, space, unit);
  return line;
}

void print_expectation_result(const ExpectationCheck *check) {
  static const char *const marks[] = {"  ok    ", "  MISS  ", "  n/a   "};
  char *line = describe_result(check);
  fputs(marks[outcome_of(check)], stdout);
  print_text(stdout, line);
  putchar('\n');
  free(line);
}

static void print_sensor_events(const HeadlessRun *run) {
  for (int i = 0; i < arrlen(run->sensor_events) && i < SUMMARY_SENSOR_EVENTS; i++) {
    const tp_sensor_event *event = &run->sensor_events[i];
    char buffer[BODY_LABEL_SIZE];
    printf("  %-8s %.6f s  ", i ? "" : "sensors", event->time);
    print_text(stdout, label_of(run, event->body, buffer));
    fputs(event->entered ? " enters " : " leaves ", stdout);
    print_text(stdout, label_of(run, event->sensor, buffer));
    if (!event->entered) printf(" after %.6g s", event->duration);
    putchar('\n');
  }
  if (run->sensor_event_count > SUMMARY_SENSOR_EVENTS)
    printf("           and %" PRIu64 " more; --json lists them\n",
           run->sensor_event_count - SUMMARY_SENSOR_EVENTS);
}

void print_summary(const HeadlessRun *run) {
  const Scene *scene = run->scene;
  tp_stats stats = tp_get_stats(run->world);
  tp_totals totals = tp_get_totals(run->world);
  const Histogram *times = &run->step_ms;
  print_text(stdout, scene->title ? scene->title : scene->path);
  printf("\n  steps    %" PRIu64 " (%g s)\n", run->steps, simulated_time(run));
  printf("  bodies   %d (%d awake)\n", stats.bodies, count_awake(run));
  print_soft_summary(run);
  if (stats.joints) printf("  joints   %d\n", stats.joints);
  if (stats.most_substeps) printf("  substeps up to %d in the last step\n", stats.most_substeps);
  printf("  energy   %.6g J kinetic, %.6g J potential\n", totals.kinetic, totals.potential);
  if (run->steps)
    printf("  step ms  mean %.3f, median %.3f, p99 %.3f, max %.3f (workers %d, lanes %d)\n",
           histogram_mean(times), histogram_percentile(times, 50), histogram_percentile(times, 99),
           times->max, tp_get_workers(run->world), tp_get_lanes(run->world));
  printf("  hash     %016" PRIx64 "\n", tp_hash(run->world));
  print_sensor_events(run);
  for (int i = 0; i < run->check_count; i++)
    if (run->checks[i].accumulator.done && !run->checks[i].subject.missing)
      print_expectation_result(&run->checks[i]);
}

// ---- JSON ---------------------------------------------------------------------------------------

// JSON has no way to write a number that is not finite.
void print_json_number(const char *before, double number) {
  printf(isfinite(number) ? "%s%.17g" : "%snull", before, number);
}

void print_json_floats(const char *key, const float *values, int count) {
  printf(", \"%s\": [", key);
  for (int i = 0; i < count; i++)
    printf("%s%s", i ? ", " : "", isfinite(values[i]) ? float_text(values[i]).text : "null");
  putchar(']');
}

void print_json_retired(void) {
  fputs(", \"position\": null, \"quaternion\": null, \"velocity\": null, "
        "\"angular_velocity\": null, \"asleep\": false, \"retired\": true}",
        stdout);
}

static void print_json_body(const HeadlessRun *run, int index) {
  char label[BODY_LABEL_SIZE];
  fputs("    {\"name\": ", stdout);
  print_json_text(stdout, label_for(run->bodies[index].name, index, label));
  tp_body_state state;
  if (tp_get_state(run->world, run->handles.bodies[index], &state) != TP_OK) {
    print_json_retired();
    return;
  }
  print_json_floats("position", state.pose.position.raw, 3);
  print_json_floats("quaternion", state.pose.rotation.raw, 4);
  print_json_floats("velocity", state.velocity.raw, 3);
  print_json_floats("angular_velocity", state.angular_velocity.raw, 3);
  printf(", \"asleep\": %s}", state.asleep ? "true" : "false");
}

static void print_json_sensor_events(const HeadlessRun *run) {
  printf("  \"sensor_event_count\": %" PRIu64 ",\n  \"sensor_events\": [", run->sensor_event_count);
  for (int i = 0; i < arrlen(run->sensor_events); i++) {
    const tp_sensor_event *event = &run->sensor_events[i];
    char buffer[BODY_LABEL_SIZE];
    printf("%s\n    {\"time\": %.15g, \"sensor\": ", i ? "," : "", event->time);
    print_json_text(stdout, label_of(run, event->sensor, buffer));
    fputs(", \"body\": ", stdout);
    print_json_text(stdout, label_of(run, event->body, buffer));
    printf(", \"entered\": %s, \"duration\": %.15g}", event->entered ? "true" : "false",
           event->duration);
  }
  fputs("],\n", stdout);
}

void print_json(const HeadlessRun *run) {
  const Histogram *times = &run->step_ms;
  printf("{\n  \"steps\": %" PRIu64 ",\n  \"time\": %.15g,\n  \"hash\": \"%016" PRIx64 "\",\n",
         run->steps, simulated_time(run), tp_hash(run->world));
  printf("  \"step_ms\": {\"mean\": %.6g, \"p50\": %.6g, \"p99\": %.6g, \"max\": %.6g},\n",
         histogram_mean(times), histogram_percentile(times, 50), histogram_percentile(times, 99),
         times->max);
  for (int stage = 0; stage < TP_STAGES; stage++)
    printf("%s\"%s\": %.6g", stage ? ", " : "  \"stage_ms\": {", tp_stage_name(stage),
           mean_stage_ms(run, stage));
  tp_totals totals = tp_get_totals(run->world);
  print_json_number("},\n  \"energy\": {\"kinetic\": ", totals.kinetic);
  print_json_number(", \"potential\": ", totals.potential);
  fputs("},\n", stdout);
  print_json_sensor_events(run);
  fputs("  \"bodies\": [", stdout);
  for (int i = 0; i < run->body_count; i++) {
    fputs(i ? ",\n" : "\n", stdout);
    print_json_body(run, i);
  }
  for (int i = 0; i < scene_soft_count(run->scene); i++) {
    fputs(run->body_count + i ? ",\n" : "\n", stdout);
    print_json_soft(run, i);
  }
  fputs("\n  ]\n}\n", stdout);
}

// ---- CSV ----------------------------------------------------------------------------------------

void print_csv_header(FILE *out) {
  fputs("step,time,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n", out);
}

void print_timing_header(FILE *out) {
  fputs("step,step_ms", out);
  for (int stage = 0; stage < TP_STAGES; stage++) fprintf(out, ",%s_ms", tp_stage_name(stage));
  fputs(",contacts,substeps\n", out);
}

void print_timing_row(FILE *out, const HeadlessRun *run) {
  if (run->steps == 0) return;
  tp_stats stats = tp_get_stats(run->world);
  fprintf(out, "%" PRIu64 ",%.6g", run->steps, stats.step_ms);
  for (int stage = 0; stage < TP_STAGES; stage++) fprintf(out, ",%.6g", stats.stage_ms[stage]);
  fprintf(out, ",%d,%d\n", stats.contacts, stats.most_substeps);
}

void print_cells(FILE *out, const float *values, int count) {
  for (int i = 0; i < count; i++) {
    fputc(',', out);
    fputs(float_text(values[i]).text, out);
  }
}

void print_csv_rows(FILE *out, const HeadlessRun *run) {
  for (int i = 0; i < run->body_count; i++) {
    const HeadlessBody *body = &run->bodies[i];
    tp_body_state state;
    if (body->is_static || tp_get_state(run->world, run->handles.bodies[i], &state)) continue;
    char label[BODY_LABEL_SIZE];
    fprintf(out, "%" PRIu64 ",%.15g,", run->steps, simulated_time(run));
    print_csv_text(out, label_for(body->name, i, label));
    print_cells(out, state.pose.position.raw, 3);
    print_cells(out, state.pose.rotation.raw, 4);
    print_cells(out, state.velocity.raw, 3);
    print_cells(out, state.angular_velocity.raw, 3);
    fputc('\n', out);
  }
  print_soft_csv_rows(out, run);
}

void print_sweep_header(const HeadlessRun *run, const char *key) {
  print_csv_text(stdout, key);
  fputs(",bodies,awake,step_ms,energy", stdout);
  for (int i = 0; i < run->check_count; i++) {
    char *heading = describe_expectation(&run->checks[i].expectation);
    putchar(',');
    print_csv_text(stdout, heading);
    free(heading);
  }
  putchar('\n');
}

void print_sweep_row(const HeadlessRun *run, const char *value) {
  tp_totals totals = tp_get_totals(run->world);
  print_csv_text(stdout, value);
  printf(",%d,%d,%.6g,%.9g", tp_get_stats(run->world).bodies, count_awake(run),
         histogram_mean(&run->step_ms), totals.kinetic + totals.potential);
  for (int i = 0; i < run->check_count; i++) {
    const SampleAccumulator *accumulator = &run->checks[i].accumulator;
    printf(accumulator->done && !isnan(accumulator->value) ? ",%.9g" : ",", accumulator->value);
  }
  putchar('\n');
}
