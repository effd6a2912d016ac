// `topple render` steps a scene and writes a picture, a strobe picture or a film of it, with no
// display.
#include "app/options.h"
#include "app/plugins.h"
#include "app/strobe.h"
#include "base/memory.h"
#include "render/film.h"
#include "render/headless.h"
#include "render/overlays.h"
#include "render/renderer.h"
#include "render/screenshot.h"
#include "sim/run.h"

#include <cglm/struct.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The default picture has as many pixels as the default window.
#define DEFAULT_WIDTH 1280
#define DEFAULT_HEIGHT 720
#define EM_FRACTION (15.0f / DEFAULT_HEIGHT) // of the height: text is as large as in that window
#define DEFAULT_FILM_SECONDS 5

static Run *start_run(const Options *options, Scene *scene) {
  SimOptions wanted = sim_default_options();
  wanted.workers = chosen_workers(options);
  if (options->lanes != TP_AUTO) wanted.lanes = options->lanes;
  wanted.budget = options->budget;
  wanted.history_bytes = 0;
  wanted.prepare_world = add_plugins;
  Diagnostics diagnostics = {0};
  Run *run = run_create(scene, &wanted, &diagnostics);
  print_diagnostics(&diagnostics, stderr);
  free_diagnostics(&diagnostics);
  return run;
}

// A run that is being drawn.
typedef struct Shoot {
  Run *run;
  Overlays overlays;
  DebugRequest request;
  View view;
  double rate;       // steps per second
  bool warned;       // of too many overlays
  uint32_t followed; // the id of the body that the camera moves with, or 0
  vec3s followed_start;
  bool is_film;
} Shoot;

// Returns the id of the body with this name, or 0.
static uint32_t id_named(const Scene *scene, const char *name) {
  int index = name ? find_scene_body(scene, name) : -1;
  return index < 0 ? 0 : scene->bodies[index].id;
}

// Nobody can click here, so a scene that selects nothing gets the diagram of its first dynamic
// body.
static uint32_t selected_id(const Scene *scene) {
  if (scene->view.select) return id_named(scene, scene->view.select);
  for (int i = 0; i < scene->body_count; i++)
    if (scene->bodies[i].def.type == TP_DYNAMIC) return scene->bodies[i].id;
  return 0;
}

// Takes ownership of the scene. On failure it prints the reason and returns false.
static bool start_shoot(Shoot *shoot, const Options *options, Scene *scene) {
  const TextList *shown = options->show.count > 0 ? &options->show : &scene->view.overlays;
  *shoot = (Shoot){.overlays.shown = overlays_named(shown), .rate = scene->settings.rate};
  shoot->is_film = film_format(options->output);
  shoot->overlays.strobe_interval = fmaxf(scene->view.strobe, 0);
  // A strobe picture needs a camera that stands still.
  shoot->followed = options->strobe ? 0 : id_named(scene, scene->view.follow);
  if (shoot->followed)
    shoot->followed_start = scene->bodies[scene_body_index(scene, shoot->followed)].def.position;
  shoot->request =
      overlay_request(&shoot->overlays, selected_id(scene), id_named(scene, scene->view.pair));
  shoot->run = start_run(options, scene);
  return shoot->run;
}

static void end_shoot(Shoot *shoot) {
  free_overlays(&shoot->overlays);
  view_free(&shoot->view);
  run_destroy(shoot->run);
}

// Brings the view to a time that is counted in steps. Between two steps, poses are interpolated.
static bool advance_to(Shoot *shoot, double steps) {
  // The overlays' lines are asked for only at the end, because trails look at every step.
  Subscription on_the_way = {.request = shoot->request};
  on_the_way.request.categories = 0;
  run_set_subscription(shoot->run, &on_the_way);
  tp_status status = TP_OK;
  while ((double)run_steps(shoot->run) < steps && status == TP_OK) {
    if (shows_overlay(&shoot->overlays, OVERLAY_TRAILS)) {
      run_view(shoot->run, &shoot->view);
      extend_trails(&shoot->overlays.trails, &shoot->view);
    }
    status = run_step(shoot->run);
  }
  run_set_subscription(shoot->run, &(Subscription){.request = shoot->request});
  run_view(shoot->run, &shoot->view);
  if (steps != floor(steps))
    view_follow(&shoot->view, &(View){.render_time.time = steps / shoot->rate});
  if (status != TP_OK) print_message("%s", tp_status_text(status));
  return status == TP_OK;
}

// There is no cursor, so the picking ray goes through the middle of the picture.
static void draw_middle_ray(DebugDrawList *marks, const Camera *camera, const tp_world *world) {
  tp_ray ray = camera_ray(camera, camera->width / 2, camera->height / 2);
  tp_hit hit;
  add_picking_ray(marks, ray, tp_cast_ray(world, ray, NULL, &hit) ? &hit : NULL);
}

// Returns the pixels for free(). On failure it prints the reason and returns NULL.
static unsigned char *draw_view(Shoot *shoot, Renderer *renderer, FrameInput picture) {
  const View *view = &shoot->view;
  DebugDrawList marks = {0};
  picture.snapshot = &view->snapshot;
  picture.poses = view->poses;
  picture.soft = view->soft;
  picture.debug_draw = &marks;
  picture.tints = add_overlays(&marks, &shoot->overlays, view);
  Sheet sheet = {&picture.camera,
                 {.upper = {{picture.width, picture.height}}},
                 EM_FRACTION * fminf(picture.height, 0.75f * picture.width),
                 !shoot->is_film};
  add_diagram_overlays(&marks, &shoot->overlays, view, &sheet);
  if (shows_overlay(&shoot->overlays, OVERLAY_RAY))
    draw_middle_ray(&marks, &picture.camera, run_world(shoot->run));
  if (view->snapshot.debug && view->snapshot.debug->overlays.truncated && !shoot->warned) {
    print_message("only the first %d lines and points of the overlays are drawn",
                  MAX_DEBUG_PRIMITIVES);
    shoot->warned = true;
  }
  bool drawn = renderer_draw(renderer, &picture); // It prints the reason for a failure.
  free_debug_draw_list(&marks);
  unsigned char *pixels = drawn ? read_screen_pixels(picture.width, picture.height) : NULL;
  if (drawn && !pixels) print_message("cannot read the picture: %s", strerror(errno));
  return pixels;
}

// ---- What to draw

// The times of the frames, counted in steps.
typedef struct Schedule {
  double first, interval;
  int frames, fps;
} Schedule;

static Schedule plan_frames(const Options *options, const Scene *scene) {
  FilmFormat format = film_format(options->output);
  if (options->strobe)
    return (Schedule){.interval = options->strobe, .frames = options->steps / options->strobe + 1};
  if (!format) return (Schedule){.first = options->steps, .frames = 1};
  int fps = options->fps == TP_AUTO ? default_film_fps(format) : options->fps;
  double seconds = options->seconds == TP_AUTO ? DEFAULT_FILM_SECONDS : options->seconds;
  double speed = scene->view.speed == TP_AUTO ? 1 : scene->view.speed;
  return (Schedule){options->steps, speed * scene->settings.rate / fps,
                    (int)fmax(1, round(seconds * fps)), fps};
}

static double time_of_frame(Schedule schedule, int frame) {
  return schedule.first + frame * schedule.interval;
}

static tp_aabb bounds_of_view(const Shoot *shoot) {
  return bounds_with_trails(scene_bounds(&shoot->view.snapshot, shoot->view.poses),
                            &shoot->overlays.trails);
}

// The camera stands still, so it must take in every frame. A trial run finds where the bodies go.
static bool frame_whole_motion(const Options *options, const Scene *scene, Schedule schedule,
                               Camera *camera) {
  Shoot trial;
  bool ran = start_shoot(&trial, options, copy_scene(scene));
  tp_aabb all = {0};
  if (trial.followed) schedule = (Schedule){.frames = 1}; // The camera will move along.
  for (int frame = 0; frame < schedule.frames && ran; frame++) {
    ran = advance_to(&trial, time_of_frame(schedule, frame));
    tp_aabb bounds = bounds_of_view(&trial);
    all.lower = frame ? glms_vec3_minv(all.lower, bounds.lower) : bounds.lower;
    all.upper = frame ? glms_vec3_maxv(all.upper, bounds.upper) : bounds.upper;
  }
  end_shoot(&trial);
  camera_frame(camera, all);
  return ran;
}

static unsigned char *draw_static_bodies(const Options *options, const Scene *scene,
                                         Renderer *renderer, FrameInput picture) {
  Scene *background = copy_scene_without_bodies(scene);
  for (int i = 0; i < scene->body_count; i++)
    if (scene->bodies[i].def.type == TP_STATIC) add_scene_body(background, &scene->bodies[i]);
  for (int i = 0; i < scene->forces.count; i++) {
    SceneForce force = scene->forces.items[i];
    force.body = 0;
    if (force.def.type != TP_PUSH) add_force(&background->forces, &force);
  }
  Shoot shoot;
  bool started = start_shoot(&shoot, options, background) && advance_to(&shoot, 0);
  unsigned char *pixels = started ? draw_view(&shoot, renderer, picture) : NULL;
  end_shoot(&shoot);
  return pixels;
}

// ---- Writing it

static bool save_pixels(const char *path, const unsigned char *pixels, FrameInput picture) {
  if (write_png(path, pixels, picture.width, picture.height)) return true;
  print_message("cannot write %s: %s", path, strerror(errno));
  return false;
}

// What the three kinds of output have in common.
typedef struct RenderJob {
  const char *path;
  Renderer *renderer;
  FrameInput picture;
  Schedule schedule;
  Shoot shoot;
  bool has_camera;
} RenderJob;

static unsigned char *draw_frame(RenderJob *job, int frame) {
  if (!advance_to(&job->shoot, time_of_frame(job->schedule, frame))) return NULL;
  if (!job->has_camera) camera_frame(&job->picture.camera, bounds_of_view(&job->shoot));
  FrameInput picture = job->picture;
  const Shoot *shoot = &job->shoot;
  int slot = shoot->followed ? snapshot_find_body(&shoot->view.snapshot, shoot->followed) : -1;
  if (slot >= 0 && job->has_camera)
    picture.camera.target =
        glms_vec3_add(picture.camera.target,
                      glms_vec3_sub(shoot->view.poses[slot].position, shoot->followed_start));
  return draw_view(&job->shoot, job->renderer, picture);
}

static bool write_still(RenderJob *job) {
  unsigned char *pixels = draw_frame(job, 0);
  bool done = pixels && save_pixels(job->path, pixels, job->picture);
  free(pixels);
  return done;
}

static bool write_strobe(RenderJob *job, const unsigned char *background) {
  size_t count = (size_t)job->picture.width * job->picture.height;
  Strobe strobe = {count, background, duplicate(background, count, 3)};
  bool done = true;
  for (int frame = 0; frame < job->schedule.frames && done; frame++) {
    unsigned char *pixels = draw_frame(job, frame);
    if (pixels) add_exposure(&strobe, pixels);
    done = pixels;
    free(pixels);
  }
  done = done && save_pixels(job->path, strobe.picture, job->picture);
  free(strobe.picture);
  return done;
}

static bool write_film(RenderJob *job) {
  int width = job->picture.width, height = job->picture.height;
  FILE *film = start_film(job->path, width, height, job->schedule.fps, job->schedule.frames);
  if (!film) {
    print_message("cannot start ffmpeg: %s", strerror(errno));
    return false;
  }
  bool done = true;
  for (int frame = 0; frame < job->schedule.frames && done && !ferror(film); frame++) {
    unsigned char *pixels = draw_frame(job, frame);
    if (pixels) fwrite(pixels, 3, (size_t)width * height, film);
    done = pixels;
    free(pixels);
  }
  if (finish_film(film)) return done;
  print_message("cannot write %s, because " FFMPEG_FAILED, job->path);
  return false;
}

// Takes ownership of the scene.
static bool write_output(const Options *options, Scene *scene, int width, int height) {
  RenderJob job = {.path = options->output,
                   .renderer = renderer_create(),
                   .picture = {.camera = default_camera(),
                               .width = width,
                               .height = height,
                               .scale = fmaxf(1, (float)height / DEFAULT_HEIGHT),
                               .quality = QUALITY_HIGH},
                   .schedule = plan_frames(options, scene)};
  Camera *camera = &job.picture.camera;
  camera->width = width;
  camera->height = height;
  camera->orthographic = scene->camera.orthographic;
  bool ready = job.renderer, is_film = film_format(job.path);
  job.has_camera = scene->camera.given || is_film || options->strobe;
  if (scene->camera.given)
    camera_look_at(camera, scene->camera.position, scene->camera.target);
  else if (job.has_camera)
    ready = ready && frame_whole_motion(options, scene, job.schedule, camera);
  unsigned char *background = ready && options->strobe
                                  ? draw_static_bodies(options, scene, job.renderer, job.picture)
                                  : NULL;
  ready = ready && (background || !options->strobe);
  if (!ready) free_scene(scene);

  bool done = ready && start_shoot(&job.shoot, options, scene) &&
              (is_film      ? write_film(&job)
               : background ? write_strobe(&job, background)
                            : write_still(&job));
  end_shoot(&job.shoot);
  free(background);
  if (job.renderer) renderer_destroy(job.renderer);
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
  bool done = !problem && write_output(options, scene, width, height);
  close_headless(&headless);
  return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
