// `topple [SCENE]` opens the sandbox in a window, once or for each value of a sweep.
#include "ui/window.h"
#include "app/options.h"
#include "app/plugins.h"
#include "base/os/process.h"

#include <stdlib.h>

static Launch describe_launch(const Options *options, const char *sweep_value) {
  return (Launch){.set = chosen_overrides(options, sweep_value),
                  .view = {.paused = options->paused ? 1 : TP_AUTO,
                           .speed = TP_AUTO,
                           .load_ms = options->load_ms,
                           .loop = options->loop,
                           .smoothing = options->smoothing,
                           .fps = options->fps,
                           .catch_up = TP_AUTO}};
}

static WindowOptions describe_window(const Options *options, Recorder *recorder) {
  bool timed = options->seconds != TP_AUTO;
  WindowOptions window = {.width = options->width,
                          .height = options->height,
                          .sim = sim_default_options(),
                          .recorder = recorder,
                          .measured = options->report || options->frames || options->trace ||
                                      options->sweep_key || (timed && options->fps != TP_AUTO),
                          .unattended = timed};
  window.sim.workers = chosen_workers(options);
  window.sim.lanes = options->lanes;
  window.sim.budget = options->budget;
  window.sim.prepare_world = add_plugins;
  return window;
}

static void print_results(const Options *options, const Window *window, const Recorder *recorder,
                          const char *sweep_value) {
  if (sweep_value) {
    print_csv_text(stdout, sweep_value);
    recorder_print_sweep_row(recorder, stdout);
  } else if (options->seconds != TP_AUTO) {
    recorder_print_summary(recorder, stdout);
    fflush(stdout);
    if (window_has_slept(window))
      print_message("a paused window sleeps between frames; add --fps 0 to time its drawing");
  }
  fflush(stdout);
}

// Sets `finished` if the window stayed open for all of --seconds.
static int run_window(const Options *options, const char *sweep_value, bool *finished) {
  Scene *scene = load_chosen_scene(options, options->scene, sweep_value);
  RecorderOptions records = {options->report, options->frames, options->trace, options->track};
  Recorder *recorder = scene ? recorder_create(&records, scene) : NULL;
  if (!recorder) {
    free_scene(scene);
    return EXIT_BAD_INPUT;
  }
  WindowOptions wanted = describe_window(options, recorder);
  Launch launch = describe_launch(options, sweep_value);
  char *problem;
  Window *window = open_window(&wanted, scene, &launch, &problem);
  free_text_list(&launch.set);
  if (!window) {
    print_message("%s", problem);
    print_message("`topple run SCENE` simulates with no window, and `topple render SCENE -o F.png` "
                  "draws with none");
    free(problem);
    recorder_destroy(recorder);
    return EXIT_BAD_INPUT;
  }

  // After Ctrl+C the window closes normally, so it keeps unsaved edits and completes its files.
  os_catch_interrupts();
  *finished = false;
  while (!*finished && !os_was_interrupted() && run_frame(window))
    *finished = options->seconds != TP_AUTO && recorder_seconds(recorder) >= options->seconds;
  int status = recorder_finish(recorder) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
  print_results(options, window, recorder, sweep_value);
  bool more = sweep_value && *finished;
  if (!close_window(window, more)) _Exit(status);
  recorder_destroy(recorder);
  return status;
}

static int run_sweep(const Options *options) {
  bool finished = true;
  print_csv_text(stdout, options->sweep_key);
  recorder_print_sweep_header(stdout);
  int status = EXIT_SUCCESS;
  for (int i = 0; i < options->sweep_values.count && finished && status == EXIT_SUCCESS; i++)
    status = run_window(options, options->sweep_values.items[i], &finished);
  return status;
}

int window_main(const Options *options) {
  bool finished;
  int status = options->sweep_key ? run_sweep(options) : run_window(options, NULL, &finished);
  close_display();
  return status;
}
