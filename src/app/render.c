// `topple render` steps a scene and writes one picture of it, with no display.
#include "app/options.h"
#include "app/plugins.h"
#include "render/headless.h"
#include "render/overlays.h"
#include "render/renderer.h"
#include "sim/run.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The default picture has as many pixels as the default window.
#define DEFAULT_WIDTH 1280
#define DEFAULT_HEIGHT 720

static Run *start_run(const Options *options, Scene *scene) {
  SimOptions wanted = sim_default_options();
  wanted.workers = chosen_workers(options);
  if (options->lanes != TP_AUTO) wanted.lanes = options->lanes;
  wanted.history_bytes = 0;
  wanted.prepare_world = add_plugins;
  Diagnostics diagnostics = {0};
  Run *run = run_create(scene, &wanted, &diagnostics);
  print_diagnostics(&diagnostics, stderr);
  free_diagnostics(&diagnostics);
  return run;
}

static tp_status take_steps(Run *run, int steps, Overlays *overlays, View *view) {
  tp_status status = TP_OK;
  for (int step = 0; step < steps && status == TP_OK; step++) {
    if (shows_overlay(overlays, OVERLAY_TRAILS)) {
      run_view(run, view);
      extend_trails(&overlays->trails, view);
    }
    status = run_step(run);
  }
  run_set_subscription(run, &(Subscription){.request.categories = engine_categories(overlays)});
  run_view(run, view);
  return status;
}

// There is no cursor, so the picking ray goes through the middle of the picture.
static void draw_middle_ray(DebugDrawList *marks, const Camera *camera, const tp_world *world) {
  tp_ray ray = camera_ray(camera, camera->width / 2, camera->height / 2);
  tp_hit hit;
  add_picking_ray(marks, ray, tp_cast_ray(world, ray, NULL, &hit) ? &hit : NULL);
}

static bool draw_scene(const Options *options, Scene *scene, Renderer *renderer,
                       FrameInput picture) {
  SceneCamera requested = scene->camera;
  Overlays overlays = {
      .shown = overlays_named(options->show.count > 0 ? &options->show : &scene->view.overlays)};
  Run *run = start_run(options, scene);
  if (!run) return false;
  View view = {0};
  tp_status status = take_steps(run, options->steps, &overlays, &view);
  if (requested.given)
    camera_look_at(&picture.camera, requested.position, requested.target);
  else
    camera_frame(&picture.camera,
                 bounds_with_trails(scene_bounds(&view.snapshot, view.poses), &overlays.trails));

  DebugDrawList marks = {0};
  picture.snapshot = &view.snapshot;
  picture.poses = view.poses;
  picture.debug_draw = &marks;
  picture.tints = add_overlays(&marks, &overlays, &view);
  if (shows_overlay(&overlays, OVERLAY_RAY))
    draw_middle_ray(&marks, &picture.camera, run_world(run));
  if (view.snapshot.debug && view.snapshot.debug->overlays.truncated)
    print_message("only the first %d lines and points of the overlays are drawn",
                  MAX_DEBUG_PRIMITIVES);
  bool drawn = renderer_draw(renderer, &picture); // It prints the reason for a failure.

  free_debug_draw_list(&marks);
  free_overlays(&overlays);
  view_free(&view);
  run_destroy(run);
  if (status != TP_OK) print_message("%s", tp_status_text(status));
  return drawn && status == TP_OK;
}

static bool write_picture(const Options *options, Scene *scene, int width, int height) {
  Renderer *renderer = renderer_create();
  if (!renderer) {
    free_scene(scene);
    return false;
  }
  FrameInput picture = {.camera = default_camera(),
                        .width = width,
                        .height = height,
                        .scale = fmaxf(1, (float)height / DEFAULT_HEIGHT),
                        .quality = QUALITY_HIGH};
  picture.camera.width = width;
  picture.camera.height = height;
  bool done = draw_scene(options, scene, renderer, picture);
  if (done && !save_screenshot(options->output, width, height)) {
    print_message("cannot write %s: %s", options->output, strerror(errno));
    done = false;
  }
  renderer_destroy(renderer);
  return done;
}

int render_main(const Options *options) {
  Scene *scene = load_chosen_scene(options, options->scene, NULL);
  if (!scene) return EXIT_BAD_INPUT;
  int width = options->width == TP_AUTO ? DEFAULT_WIDTH : options->width;
  int height = options->height == TP_AUTO ? DEFAULT_HEIGHT : options->height;
  Headless headless;
  const char *problem = open_headless(&headless, width, height);
  if (problem) {
    print_message("cannot render: %s. `topple run` needs no OpenGL", problem);
    free_scene(scene);
  }
  bool done = !problem && write_picture(options, scene, width, height);
  close_headless(&headless);
  return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
