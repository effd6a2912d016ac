// This file declares the parsed command line, and the subcommands that act on it.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "scene/scene.h"

// These are the exit statuses besides 0. A shell also reports 130 for a program that Ctrl+C ended.
enum { EXIT_CHECK_FAILED = 1, EXIT_BAD_INPUT = 2, EXIT_INTERRUPTED = 130 };

typedef enum Subcommand {
  SUBCOMMAND_WINDOW,
  SUBCOMMAND_RUN,
  SUBCOMMAND_RENDER,
  SUBCOMMAND_CHECK,
  SUBCOMMAND_LIST,
  SUBCOMMAND_SCHEMA,
  SUBCOMMANDS
} Subcommand;

// If an option was not given and has no default here, its text is NULL or its number is TP_AUTO.
typedef struct Options {
  Subcommand subcommand;
  bool help, version;
  TextList scenes;   // as typed; empty for a window that was given none
  const char *scene; // the first of them, or "default"

  TextList set;          // KEY=VALUE
  char *sweep_key;       // of --sweep KEY=V1,V2
  TextList sweep_values; // each is a VALUE for --set
  int workers, lanes, budget;
  TextList plugins;

  // These options are for the window.
  double seconds, load_ms; // `seconds` and `fps` are also for a film
  const char *report, *frames, *track, *trace;
  int loop, smoothing; // indices of loop_names and smoothing_names (scene/fields.h)
  int fps;
  bool paused;
  int width, height; // also for render

  // These options are for run and render.
  int steps; // by default 600 for run, and 0 for render
  bool steps_given;
  int every; // by default 1
  bool json;
  const char *csv, *nodes, *timings, *save;
  const char *output; // -o
  int strobe;         // steps between exposures, or 0
  TextList show;      // words of overlay_names (scene/fields.h)

  const char *against; // for check: the scene whose expectations replace each file's own
} Options;

// On failure it prints the reason on stderr.
bool parse_options(int argc, char **argv, Options *options);
void free_options(Options *options);
void print_help(Subcommand subcommand);

// Each returns the exit status.
int window_main(const Options *options);
int run_main(const Options *options);
int render_main(const Options *options);
int check_main(const Options *options);
int list_main(const Options *options);

// ---- What they share (setup.c) ------------------------------------------------------------------

// Prints "topple: MESSAGE" on stderr.
void print_message(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Returns the --set list, followed by the swept key with `sweep_value` unless that is NULL. The
// caller frees it.
TextList chosen_overrides(const Options *options, const char *sweep_value);
// Loads a scene with those overrides, and prints its errors and warnings. Returns NULL on failure.
Scene *load_chosen_scene(const Options *options, const char *name, const char *sweep_value);
// Does the same, but adds the errors and warnings to `diagnostics`.
Scene *read_chosen_scene(const Options *options, const char *name, const char *sweep_value,
                         Diagnostics *diagnostics);
// Loads the scene with every value of --sweep, so that a bad one is found before any run starts.
// On failure it prints the errors and returns false.
bool check_sweep(const Options *options);

// Returns --workers, or else one worker for each core. A window leaves one core to the renderer.
int chosen_workers(const Options *options);
// Builds a world with the chosen workers and lanes. Its warnings go to stderr, so `scene` must
// outlive it. On failure it prints the reason and returns NULL. `handles` may be NULL.
tp_world *build_chosen_world(const Options *options, const Scene *scene, SceneHandles *handles);
void warn_of_body(tp_body body, const char *name, const char *message); // `name` may be NULL

#endif
