// Scenes and bodies for the tests of sim/.
#ifndef TESTS_SIM_SCENES_H
#define TESTS_SIM_SCENES_H

#include "sim/run.h"
#include "support/check.h"

#include <string.h>

// The ground has id 1, the crates 2 to 13, and the ball, which knocks them over, 14.
#define SKITTLES                                                                                   \
  "bodies:\n"                                                                                      \
  "- {shape: plane}\n"                                                                             \
  "- {name: crate, shape: box, position: [0, 0.5, 0], repeat: {count: [3, 4, 1], step: [1.1, 1, "  \
  "0]}}\n"                                                                                         \
  "- {name: ball, shape: sphere, radius: 0.6, position: [0.7, 2, 6], velocity: [0, 2, -9]}\n"
enum { FIRST_CRATE = 2, BALL = 14, NEW_ID };

static inline Scene *scene_of(const char *text) {
  Diagnostics diagnostics = {0};
  Scene *scene = parse_scene(text, strlen(text), "test.yaml", NULL, &diagnostics);
  if (!scene) print_diagnostics(&diagnostics, stderr);
  free_diagnostics(&diagnostics);
  assert_non_null(scene);
  return scene;
}

static inline SimOptions one_worker(void) {
  SimOptions options = sim_default_options();
  options.workers = 1;
  return options;
}

static inline Run *run_of(const char *text) {
  SimOptions options = one_worker();
  Run *run = run_create(scene_of(text), &options, NULL);
  assert_non_null(run);
  return run;
}

static inline void take_steps(Run *run, int steps) {
  for (int i = 0; i < steps; i++) assert_ok(run_step(run));
}

static inline SceneBody cube_at(uint32_t id, float x, float y, float z) {
  SceneBody body = default_scene_body(TP_BOX);
  body.id = id;
  body.def.position = vec(x, y, z);
  assert_ok(refresh_scene_body(&body));
  return body;
}

static inline Edit cube_edit(uint32_t id, float x, float y, float z) {
  return (Edit){.kind = EDIT_SET_BODY, .body = ref_counted_body(cube_at(id, x, y, z))};
}

#endif
