// `topple check --plugin` runs a scene once for each stage that is replaced, under a validator.
#include "app/judge.h"
#include "app/plugins.h"
#include "scene/keys/fields.h"

#include <inttypes.h>
#include <stdlib.h>

enum { CHECKED_STEPS = 600 };

typedef struct Hearing {
  tp_algorithm_kind kind;
  Judge judge;
  // This is the world's latest warning, which gives the cause if a step fails.
  char *warning;
  uint64_t steps;
  int64_t tests, tests_of_all_pairs;
} Hearing;

static void keep_warning(void *context, tp_body body, const char *message) {
  Hearing *hearing = context;
  char label[BODY_LABEL_SIZE];
  free(hearing->warning);
  hearing->warning = body.generation
                         ? format_text("%s, at '%s'", message,
                                       body_label(&hearing->judge.scene->bodies[body.index],
                                                  (int)body.index, label))
                         : copy_text(message);
}

static tp_status call_judge(tp_world *world, Hearing *hearing) {
  tp_algorithm_kind kind = hearing->kind;
  tp_settings settings = tp_get_settings(world);
  if (kind == TP_KIND_BROADPHASE) settings.broadphase = TP_PLUGIN_BROADPHASE;
  if (kind == TP_KIND_NARROWPHASE) settings.narrowphase = TP_PLUGIN_NARROWPHASE;
  if (kind == TP_KIND_SOLVER) settings.solver = TP_PLUGIN_SOLVER;
  if (kind == TP_KIND_INTEGRATOR) {
    settings.integrator = TP_PLUGIN_INTEGRATOR;
    settings.solver = TP_SEQUENTIAL_IMPULSE;
  }
  tp_set_callbacks(world, &(tp_callbacks){.context = hearing, .warn = keep_warning});
  tp_plugin judging = judging_plugin(&hearing->judge, kind);
  tp_status status = tp_add_plugin(world, &judging);
  return status ? status : tp_set_settings(world, &settings);
}

static const char *built_in_name(const Hearing *hearing) {
  if (hearing->kind == TP_KIND_SOLVER) return "sequential impulses";
  if (hearing->kind != TP_KIND_INTEGRATOR) return "the built-in one";
  tp_integrator integrator = hearing->judge.scene->settings.integrator;
  return integrator == TP_RK4        ? "RK4"
         : integrator == TP_EXPLICIT ? "explicit Euler"
                                     : "semi-implicit Euler";
}

// Describes what the scene must contain for this kind of plugin to be called.
static char *subject_of(const Hearing *hearing) {
  const tp_shape_type *shapes = hearing->judge.plugin->shapes;
  if (hearing->kind == TP_KIND_INTEGRATOR) return copy_text("a body that moves");
  if (hearing->kind == TP_KIND_BROADPHASE) return copy_text("two bodies that come near each other");
  if (hearing->kind == TP_KIND_SOLVER) return copy_text("a contact or a joint");
  return format_text("a %s that meets a %s", shape_names[shapes[0]], shape_names[shapes[1]]);
}

static char *describe_agreement(const Hearing *hearing) {
  static const char *const things[] = {"moves", "pairs", "manifolds", "rows"};
  char *tests = hearing->tests == 0
                    ? copy_text("")
                    : format_text(", by %" PRId64 " box tests where all pairs would take %" PRId64,
                                  hearing->tests, hearing->tests_of_all_pairs);
  char *text = format_text("agrees with %s on %ld %s in %" PRIu64 " %s%s", built_in_name(hearing),
                           hearing->judge.compared, things[hearing->kind], hearing->steps,
                           hearing->steps == 1 ? "step" : "steps", tests);
  free(tests);
  return text;
}

static int give_verdict(const Hearing *hearing, const char *scene_name) {
  const Judge *judge = &hearing->judge;
  bool passed = !judge->difference && judge->compared > 0;
  char *subject = subject_of(hearing);
  char *verdict = passed ? describe_agreement(hearing)
                  : judge->difference
                      ? format_text("differs from %s in step %" PRIu64 ": %s",
                                    built_in_name(hearing), hearing->steps, judge->difference)
                      : format_text("was not put to the test: use a scene with %s", subject);
  char *line = format_text("%s %s: the %s '%s' %s", passed ? "ok  " : "FAIL", scene_name,
                           tp_algorithm_kind_name(hearing->kind), judge->plugin->name, verdict);
  print_text(stdout, line);
  putchar('\n');
  free(line);
  free(verdict);
  free(subject);
  return passed ? EXIT_SUCCESS : EXIT_CHECK_FAILED;
}

static int hear(const Options *options, const Scene *scene, const char *name, Hearing *hearing) {
  tp_world *world = build_chosen_world(options, scene, NULL);
  if (!world) return EXIT_BAD_INPUT;
  tp_status status = call_judge(world, hearing);
  while (!status && hearing->steps < CHECKED_STEPS && !hearing->judge.difference) {
    status = tp_step(world);
    hearing->steps++;
    if (hearing->kind != TP_KIND_BROADPHASE) continue;
    tp_stats stats = tp_get_stats(world);
    hearing->tests += stats.bounds_tests;
    hearing->tests_of_all_pairs += (int64_t)stats.bodies * (stats.bodies - 1) / 2;
  }
  tp_destroy_world(world);
  if (!status) return give_verdict(hearing, name);

  fflush(stdout);
  complain("%s: %s", name,
           status == TP_BAD_PLUGIN && hearing->warning ? hearing->warning : tp_status_text(status));
  return status == TP_BAD_PLUGIN ? EXIT_CHECK_FAILED : EXIT_BAD_INPUT;
}

int check_plugins(const Options *options) {
  int worst = EXIT_SUCCESS;
  for (int i = 0; i < options->scenes.count; i++) {
    const char *name = options->scenes.items[i];
    Scene *scene = load_chosen_scene(options, name, NULL);
    if (!scene) worst = EXIT_BAD_INPUT;
    for (tp_algorithm_kind kind = 0; scene && kind < TP_ALGORITHM_KINDS; kind++) {
      if (!loaded_plugin(kind)) continue;
      Hearing hearing = {.kind = kind, .judge = {.plugin = loaded_plugin(kind), .scene = scene}};
      int status = hear(options, scene, name, &hearing);
      if (status > worst) worst = status;
      free(hearing.warning);
      free(hearing.judge.difference);
    }
    free_scene(scene);
  }
  return worst;
}
