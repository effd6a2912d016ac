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

// The scene reader locates an override's errors at "--set KEY=VALUE". This moves those of the swept
// value to "--sweep KEY=VALUE", which is the option that the user typed.
static void attribute_to_sweep(Diagnostics *diagnostics, const char *assignment) {
  char *label = format_text("--set %s:", excerpt(assignment).text);
  for (int i = 0; i < diagnostics->count; i++) {
    char *text = diagnostics->items[i].text;
    if (strncmp(text, label, strlen(label)) != 0) continue;
    diagnostics->items[i].text = format_text("--sweep%s", text + strlen("--set"));
    free(text);
  }
  free(label);
}

static Scene *load_with_overrides(const char *name, const TextList *set, bool last_is_swept,
                                  Diagnostics *diagnostics) {
  Scene *scene = load_scene(name, &(LoadOptions){.set = *set}, diagnostics);
  if (last_is_swept) attribute_to_sweep(diagnostics, set->items[set->count - 1]);
  return scene;
}

// Returns whether the scene loads with this value, and prints nothing.
static bool scene_loads(const Options *options, const char *sweep_value, Diagnostics *diagnostics) {
  TextList set = chosen_overrides(options, sweep_value);
  Scene *scene = load_with_overrides(options->scene, &set, sweep_value != NULL, diagnostics);
  bool loaded = scene != NULL;
  free_scene(scene);
  free_text_list(&set);
  return loaded;
}

bool check_sweep(const Options *options) {
  bool valid = true;
  for (int i = 0; valid && i < options->sweep_values.count; i++) {
    const char *value = options->sweep_values.items[i];
    Diagnostics diagnostics = {0}, unswept = {0};
    valid = scene_loads(options, value, &diagnostics);
    if (!valid) print_diagnostics(&diagnostics, stderr);
    // A bad value can also cause an error at a line of the file. It is to blame only if the scene
    // loads without it.
    if (!valid && scene_loads(options, NULL, &unswept))
      print_message("--sweep cannot use %s=%s, so nothing was run", options->sweep_key, value);
    free_diagnostics(&diagnostics);
    free_diagnostics(&unswept);
  }
  return valid;
}

Scene *read_chosen_scene(const Options *options, const char *name, const char *sweep_value,
                         Diagnostics *diagnostics) {
  TextList set = chosen_overrides(options, sweep_value);
  Scene *scene = load_with_overrides(name, &set, sweep_value != NULL, diagnostics);
  // A plugin check chooses the solver itself, and a sweep over solvers can use every key.
  bool one_solver = !(options->subcommand == SUBCOMMAND_CHECK && options->plugins.count) &&
                    !(sweep_value && same_word(options->sweep_key, "solver"));
  bool first = !sweep_value || same_text(sweep_value, options->sweep_values.items[0]);
  if (scene && one_solver && first) warn_of_unused_keys(&set, scene->settings.solver);
  free_text_list(&set);
  return scene;
}

Scene *load_chosen_scene(const Options *options, const char *name, const char *sweep_value) {
  Diagnostics diagnostics = {0};
  Scene *scene = read_chosen_scene(options, name, sweep_value, &diagnostics);
  print_diagnostics(&diagnostics, stderr);
  free_diagnostics(&diagnostics);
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
  Diagnostics diagnostics = {0};
  tp_world *world = build_world(scene, handles, &diagnostics);
  print_diagnostics(&diagnostics, stderr);
  free_diagnostics(&diagnostics);
  if (!world) return NULL;

  add_plugins(NULL, world);
  tp_set_callbacks(world, &(tp_callbacks){.context = (void *)scene, .warn = print_warning});
  tp_status status = tp_set_workers(world, chosen_workers(options));
  if (!status && options->lanes != TP_AUTO) status = tp_set_lanes(world, options->lanes);
  if (!status) status = tp_set_substep_budget(world, options->budget);
  if (!status) return world;
  print_message("%s", tp_status_text(status));
  tp_destroy_world(world);
  if (handles) free_scene_handles(handles);
  return NULL;
}
