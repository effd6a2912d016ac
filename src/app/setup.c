// Every subcommand uses these functions to turn its options into a scene and a world.
#include "app/options.h"
#include "app/plugins.h"
#include "base/keywords.h"
#include "base/os/process.h"

#include <stdlib.h>
#include <string.h>

void print_message(const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *message = format_text_list(format, values), *shown = printable_text(message);
  va_end(values);
  fprintf(stderr, "topple: %s\n", shown);
  free(shown);
  free(message);
}

TextList chosen_overrides(const Options *options, const char *sweep_value) {
  TextList set = {0};
  // `check` selects each plugin itself, and needs the scene's integrator to compare with.
  if (options->subcommand != SUBCOMMAND_CHECK) add_plugin_overrides(&set);
  for (int i = 0; i < options->set.count; i++) add_text(&set, options->set.items[i]);
  if (sweep_value) {
    char *assignment = format_text("%s=%s", options->sweep_key, sweep_value);
    add_text(&set, assignment);
    free(assignment);
  }
  return set;
}

// Returns whether one of the overrides sets this world key.
static bool overrides(const TextList *set, const char *key) {
  bool found = false;
  for (int i = 0; i < set->count && !found; i++) {
    char *typed = format_text("%.*s", (int)strcspn(set->items[i], "="), set->items[i]);
    char *in_full = format_text("world.%s", key);
    found = same_word(typed, key) || same_word(typed, in_full);
    free(in_full);
    free(typed);
  }
  return found;
}

// A sweep of a key that the solver ignores prints equal rows, which could be mistaken for a
// physical result.
static void warn_of_unused_keys(const TextList *set, tp_solver solver) {
  const char *const simple_keys[] = {"iterations", "integrator", NULL};
  if (solver != TP_SOFT_STEP && overrides(set, "substeps"))
    print_message("warning: only the soft step uses 'substeps'; add --set solver=soft-step");
  for (const char *const *key = simple_keys; solver == TP_SOFT_STEP && *key; key++)
    if (overrides(set, *key))
      print_message("warning: the soft step does not use '%s'; add --set solver=sequential-impulse",
                    *key);
}

Scene *load_chosen_scene(const Options *options, const char *name, const char *sweep_value) {
  LoadOptions load = {.set = chosen_overrides(options, sweep_value)};
  Problems problems = {0};
  Scene *scene = load_scene(name, &load, &problems);
  print_problems(&problems, stderr);
  free_problems(&problems);
  // A plugin check chooses the solver itself, and a sweep over solvers can use every key.
  bool one_solver = !(options->subcommand == SUBCOMMAND_CHECK && options->plugins.count) &&
                    !(sweep_value && same_word(options->sweep_key, "solver"));
  bool first = !sweep_value || same_text(sweep_value, options->sweep_values.items[0]);
  if (scene && one_solver && first) warn_of_unused_keys(&load.set, scene->settings.solver);
  free_text_list(&load.set);
  return scene;
}

int chosen_workers(const Options *options) {
  if (options->workers != TP_AUTO) return options->workers;
  int workers = os_processor_count() - (options->subcommand == SUBCOMMAND_WINDOW);
  return workers < 1 ? 1 : workers > TP_MAX_WORKERS ? TP_MAX_WORKERS : workers;
}

void warn_of_body(tp_body body, const char *name, const char *message) {
  char label[BODY_LABEL_SIZE];
  if (body.generation)
    print_message("warning: %s: %s", label_for(name, (int)body.index, label), message);
  else
    print_message("warning: %s", message);
}

static void print_warning(void *context, tp_body body, const char *message) {
  const Scene *scene = context;
  bool known = body.index < (uint32_t)scene->body_count;
  warn_of_body(body, known ? scene->bodies[body.index].name : NULL, message);
}

tp_world *build_chosen_world(const Options *options, const Scene *scene, SceneHandles *handles) {
  Problems problems = {0};
  tp_world *world = build_world(scene, handles, &problems);
  print_problems(&problems, stderr);
  free_problems(&problems);
  if (!world) return NULL;

  add_plugins(NULL, world);
  tp_set_callbacks(world, &(tp_callbacks){.context = (void *)scene, .warn = print_warning});
  tp_status status = tp_set_workers(world, chosen_workers(options));
  if (!status && options->lanes != TP_AUTO) status = tp_set_lanes(world, options->lanes);
  if (!status) return world;
  print_message("%s", tp_status_text(status));
  tp_destroy_world(world);
  if (handles) free_scene_handles(handles);
  return NULL;
}
