// A renderer with no display, and the pixels of its latest picture, for the tests of this folder.
#ifndef RENDER_CANVAS_H
#define RENDER_CANVAS_H

#include "render/frame_uniforms.h"
#include "render/headless.h"
#include "render/renderer.h"
#include "sim/scenes.h"

#include <stdlib.h>

enum { WIDTH = 240, HEIGHT = 160 };

#define RED_BODY "color: '#ff0000', "
#define GROUND "bodies:\n- {shape: plane}\n"

static Headless headless;
static Renderer *renderer;
static View view;
static FrameInput picture;
static unsigned char pixels[HEIGHT][WIDTH][4];

static inline int start_drawing(void **state) {
  (void)state;
  unsetenv("DISPLAY");
  unsetenv("WAYLAND_DISPLAY");
  const char *problem = open_headless(&headless, WIDTH, HEIGHT);
  if (problem) print_error("%s\n", problem);
  renderer = problem ? NULL : renderer_create();
  return renderer == NULL;
}

static inline int stop_drawing(void **state) {
  (void)state;
  view_free(&view);
  view = (View){0};
  renderer_destroy(renderer);
  close_headless(&headless);
  return 0;
}

static inline void set_up(const char *scene, vec3s eye, vec3s target) {
  Run *run = run_of(scene);
  view_free(&view);
  view = (View){0};
  run_view(run, &view);
  run_destroy(run);
  picture = (FrameInput){&view.snapshot, view.poses, default_camera(),         WIDTH,
                         HEIGHT,         .scale = 1, .quality = QUALITY_MEDIUM};
  picture.soft = view.soft;
  picture.camera.width = WIDTH;
  picture.camera.height = HEIGHT;
  camera_look_at(&picture.camera, eye, target);
}

static inline void draw(void) {
  assert_true(renderer_draw(renderer, &picture));
  glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  assert_int_equal(glGetError(), GL_NO_ERROR);
}

static inline vec3s pixel(int x, int y) {
  const unsigned char *color = pixels[HEIGHT - 1 - y][x];
  return vec(color[0], color[1], color[2]);
}

static inline vec3s color_at(vec3s point) {
  vec2s at;
  assert_true(camera_project(&picture.camera, point, &at));
  assert_true(at.x >= 0 && at.x < WIDTH && at.y >= 0 && at.y < HEIGHT);
  return pixel(at.x, at.y);
}

static inline bool is_red(vec3s color) { return color.x > color.y + 40 && color.x > color.z + 40; }

static inline int count_pixels(bool (*passes)(vec3s color)) {
  int count = 0;
  for (int i = 0; i < WIDTH * HEIGHT; i++) count += passes(pixel(i % WIDTH, i / WIDTH));
  return count;
}

// Of a pixel and the four that are two away: how many of their rays hit the first body.
static inline int rays_that_hit(int x, int y) {
  static const int around[5][2] = {{0, 0}, {2, 2}, {2, -2}, {-2, 2}, {-2, -2}};
  int count = 0;
  for (int i = 0; i < 5; i++) {
    tp_ray ray = camera_ray(&picture.camera, x + around[i][0] + 0.5f, y + around[i][1] + 0.5f);
    count += tp_shape_ray(&view.snapshot.bodies[0].shape, view.poses[0], ray, &(tp_hit){0});
  }
  return count;
}

// The first body must be red, and must cover just the pixels whose picking rays hit it.
static inline void assert_silhouette(const char *shape) {
  int inside = 0, wrong = 0;
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) {
      int hits = rays_that_hit(x, y);
      inside += hits == 5;
      wrong += is_red(pixel(x, y)) ? hits == 0 : hits == 5;
    }
  // The tip of a sharp corner can slip between the five rays.
  if (inside < 1000 || wrong > 6) fail_msg("%s: %d pixels inside, %d wrong", shape, inside, wrong);
}

static inline bool is_orange(vec3s color) { return color.x > 240 && color.y < 170 && color.z < 60; }

#endif
