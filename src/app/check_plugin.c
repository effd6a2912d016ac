// `topple check --plugin` runs a scene once for each stage that is replaced, under a validator.
#include "app/plugins.h"
#include "app/validator.h"
#include "base/os/library.h"
#include "physics/topple_shapes.h"
#include "scene/keys/fields.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A check runs this many steps. At 60 Hz that is 10 s, in which a heap falls and comes to rest.
enum { CHECKED_STEPS = 600 };

typedef struct ValidationRun {
  tp_algorithm_kind kind;
  Validator validator;
  // This is the world's latest warning, which gives the cause if a step fails.
  char *warning;
  uint64_t steps;
  int64_t tests, tests_of_all_pairs;
} ValidationRun;

static void keep_warning(void *context, tp_body body, const char *message) {
  ValidationRun *validation = context;
  char label[BODY_LABEL_SIZE];
  free(validation->warning);
  validation->warning =
      body.generation ? format_text("%s, at '%s'", message,
                                    body_label(&validation->validator.scene->bodies[body.index],
                                               (int)body.index, label))
                      : copy_text(message);
}

static tp_status install_validator(tp_world *world, ValidationRun *validation) {
  tp_algorithm_kind kind = validation->kind;
  tp_settings settings = tp_get_settings(world);
  if (kind == TP_KIND_BROADPHASE) settings.broadphase = TP_PLUGIN_BROADPHASE;
  if (kind == TP_KIND_NARROWPHASE) settings.narrowphase = TP_PLUGIN_NARROWPHASE;
  if (kind == TP_KIND_SOLVER) settings.solver = TP_PLUGIN_SOLVER;
  if (kind == TP_KIND_INTEGRATOR) {
    settings.integrator = TP_PLUGIN_INTEGRATOR;
    settings.solver = TP_SEQUENTIAL_IMPULSE;
  }
  tp_set_callbacks(world, &(tp_callbacks){.context = validation, .warn = keep_warning});
  tp_plugin validating = validating_plugin(&validation->validator, kind);
  tp_status status = tp_add_plugin(world, &validating);
  return status ? status : tp_set_settings(world, &settings);
}

static const char *built_in_name(const ValidationRun *validation) {
  if (validation->kind == TP_KIND_SOLVER) return "sequential impulses";
  if (validation->kind != TP_KIND_INTEGRATOR) return "the built-in one";
  tp_integrator integrator = validation->validator.scene->settings.integrator;
  return integrator == TP_RK4        ? "RK4"
         : integrator == TP_EXPLICIT ? "explicit Euler"
                                     : "semi-implicit Euler";
}

// Describes what the scene must contain for this kind of plugin to be called.
static char *subject_of(const ValidationRun *validation) {
  const tp_shape_type *shapes = validation->validator.plugin->shapes;
  if (validation->kind == TP_KIND_INTEGRATOR) return copy_text("a body that moves");
  if (validation->kind == TP_KIND_BROADPHASE)
    return copy_text("two bodies that come near each other");
  if (validation->kind == TP_KIND_SOLVER) return copy_text("a contact or a joint");
  return format_text("a %s that meets a %s", tp_describe_shape(shapes[0])->name,
                     tp_describe_shape(shapes[1])->name);
}

static char *describe_agreement(const ValidationRun *validation) {
  static const char *const things[] = {"moves", "pairs", "manifolds", "rows"};
  char *tests = validation->tests == 0
                    ? copy_text("")
                    : format_text(", by %" PRId64 " box tests where all pairs would take %" PRId64,
                                  validation->tests, validation->tests_of_all_pairs);
  char *text =
      format_text("agrees with %s on %ld %s in %" PRIu64 " %s%s", built_in_name(validation),
                  validation->validator.compared, things[validation->kind], validation->steps,
                  validation->steps == 1 ? "step" : "steps", tests);
  free(tests);
  return text;
}

static int print_result(const ValidationRun *validation, const char *scene_name) {
  const Validator *validator = &validation->validator;
  bool passed = !validator->difference && validator->compared > 0;
  char *subject = subject_of(validation);
  char *result =
      passed ? describe_agreement(validation)
      : validator->difference
          ? format_text("differs from %s in step %" PRIu64 ": %s", built_in_name(validation),
                        validation->steps, validator->difference)
          : format_text("was not put to the test: use a scene with %s", subject);
  char *line =
      format_text("%s %s: the %s '%s' %s", passed ? "ok  " : "FAIL", scene_name,
                  tp_algorithm_kind_name(validation->kind), validator->plugin->name, result);
  print_text(stdout, line);
  putchar('\n');
  free(line);
  free(result);
  free(subject);
  return passed ? EXIT_SUCCESS : EXIT_CHECK_FAILED;
}

static int validate_stage(const Options *options, const Scene *scene, const char *name,
                          ValidationRun *validation) {
  tp_world *world = build_chosen_world(options, scene, NULL);
  if (!world) return EXIT_BAD_INPUT;
  tp_status status = install_validator(world, validation);
  while (!status && validation->steps < CHECKED_STEPS && !validation->validator.difference) {
    status = tp_step(world);
    validation->steps++;
    if (validation->kind != TP_KIND_BROADPHASE) continue;
    tp_stats stats = tp_get_stats(world);
    validation->tests += stats.bounds_tests;
    validation->tests_of_all_pairs += (int64_t)stats.bodies * (stats.bodies - 1) / 2;
  }
  tp_destroy_world(world);
  if (!status) return print_result(validation, name);

  fflush(stdout);
  print_message("%s: %s", name,
                status == TP_BAD_PLUGIN && validation->warning ? validation->warning
                                                               : tp_status_text(status));
  return status == TP_BAD_PLUGIN ? EXIT_CHECK_FAILED : EXIT_BAD_INPUT;
}

// A shared library holds the name of every function that it calls in the program, followed by a
// zero byte. This is so in the formats of Linux, macOS and Windows alike.
static bool mentions_function(const char *path, const char *name) {
  FILE *file = fopen(path, "rb");
  size_t matched = 0, length = strlen(name) + 1;
  for (int byte; file && matched < length && (byte = getc(file)) != EOF;)
    matched = byte == name[matched] ? matched + 1 : byte == name[0];
  if (file) fclose(file);
  return matched == length;
}

// A plugin that calls the built-in stage agrees with it, but its author has solved nothing.
static bool calls_built_in_stage(const Options *options, tp_algorithm_kind kind) {
  static const char *const stages[TP_ALGORITHM_KINDS] = {[TP_KIND_INTEGRATOR] = "tp_integrate",
                                                         [TP_KIND_BROADPHASE] = "tp_search_pairs",
                                                         [TP_KIND_NARROWPHASE] = "tp_collide",
                                                         [TP_KIND_SOLVER] = "tp_solve_rows"};
  for (int i = 0; i < options->plugins.count; i++) {
    const char *path = options->plugins.items[i];
    char *reason = NULL;
    OsLibrary *library = os_open_library(path, &reason); // It is open already, so this finds it.
    bool is_its_file = library && os_find_symbol(library, "topple_plugin") == loaded_plugin(kind);
    if (library) os_close_library(library);
    free(reason);
    if (!is_its_file || !mentions_function(path, stages[kind])) continue;
    char *line =
        format_text("FAIL %s: the %s '%s' calls %s(), which is the built-in one; write "
                    "the stage yourself",
                    path, tp_algorithm_kind_name(kind), loaded_plugin(kind)->name, stages[kind]);
    print_text(stdout, line);
    putchar('\n');
    free(line);
    return true;
  }
  return false;
}

int check_plugins(const Options *options) {
  int worst = EXIT_SUCCESS;
  bool copied[TP_ALGORITHM_KINDS];
  for (tp_algorithm_kind kind = 0; kind < TP_ALGORITHM_KINDS; kind++) {
    copied[kind] = loaded_plugin(kind) && calls_built_in_stage(options, kind);
    if (copied[kind]) worst = EXIT_CHECK_FAILED;
  }
  for (int i = 0; i < options->scenes.count; i++) {
    const char *name = options->scenes.items[i];
    Scene *scene = load_chosen_scene(options, name, NULL);
    if (!scene) worst = EXIT_BAD_INPUT;
    for (tp_algorithm_kind kind = 0; scene && kind < TP_ALGORITHM_KINDS; kind++) {
      if (!loaded_plugin(kind) || copied[kind]) continue;
      ValidationRun validation = {.kind = kind,
                                  .validator = {.plugin = loaded_plugin(kind), .scene = scene}};
      int status = validate_stage(options, scene, name, &validation);
      if (status > worst) worst = status;
      free(validation.warning);
      free(validation.validator.difference);
    }
    free_scene(scene);
  }
  return worst;
}
