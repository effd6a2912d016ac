// `topple render`: steps a scene and writes one picture of it, with no display.
#include "app/options.h"
#include "app/plugins.h"
#include "render/headless.h"
#include "render/renderer.h"
#include "sim/run.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_WIDTH 1280
#define USUAL_HEIGHT 720

static Run *start_run(const Options *options, Scene *scene) {
  SimOptions wanted = sim_default_options();
  wanted.workers = chosen_workers(options);
  if (options->lanes != TP_AUTO) wanted.lanes = options->lanes;
  wanted.history_bytes = 0;
  wanted.prepare_world = add_plugins;
  Problems problems = {0};
  Run *run = run_create(scene, &wanted, &problems);
  print_problems(&problems, stderr);
  free_problems(&problems);
  return run;
}

static bool draw_scene(const Options *options, Scene *scene, Renderer *renderer, Picture picture) {
  SceneCamera wish = scene->camera;
  Run *run = start_run(options, scene);
  if (!run) return false;
  tp_status status = TP_OK;
  for (int step = 0; step < options->steps && status == TP_OK; step++) status = run_step(run);
  View view = {0};
  run_view(run, &view);

  picture.snapshot = &view.snapshot;
  picture.poses = view.poses;
  if (wish.given)
    camera_look_at(&picture.camera, wish.position, wish.target);
  else
    camera_frame(&picture.camera, scene_bounds(&view.snapshot, view.poses));
  renderer_draw(renderer, &picture);
  view_free(&view);
  run_destroy(run);
  if (status != TP_OK) complain("%s", tp_status_text(status));
  return status == TP_OK;
}

static bool write_picture(const Options *options, Scene *scene, int width, int height) {
  Renderer *renderer = renderer_create();
  if (!renderer) {
    free_scene(scene);
    return false;
  }
  Picture picture = {.camera = default_camera(),
                     .width = width,
                     .height = height,
                     .scale = fmaxf(1, (float)height / USUAL_HEIGHT),
                     .quality = QUALITY_HIGH};
  picture.camera.width = width;
  picture.camera.height = height;
  bool done = draw_scene(options, scene, renderer, picture);
  if (done && !save_screenshot(options->output, width, height)) {
    complain("cannot write %s: %s", options->output, strerror(errno));
    done = false;
  }
  renderer_destroy(renderer);
  return done;
}

int render_main(const Options *options) {
  Scene *scene = load_chosen_scene(options, options->scene, NULL);
  if (!scene) return EXIT_BAD_INPUT;
  int width = options->width == TP_AUTO ? USUAL_WIDTH : options->width;
  int height = options->height == TP_AUTO ? USUAL_HEIGHT : options->height;
  Headless headless;
  const char *problem = open_headless(&headless, width, height);
  if (problem) {
    complain("cannot render: %s. `topple run` needs no OpenGL", problem);
    free_scene(scene);
  }
  bool done = !problem && write_picture(options, scene, width, height);
  close_headless(&headless);
  return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
