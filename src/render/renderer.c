// The passes of a picture, in order:
//
//   instances -> shadow map -> solids, ground, sky, glass -> smoothing -> outlines -> marks
#include "render/renderer.h"

#include "render/frame.h"
#include "render/labels.h"
#include "render/lists.h"
#include "render/scenery.h"
#include "render/smoothing.h"
#include "render/solids.h"
#include "render/strokes.h"
#include "render/targets.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SAMPLES 4       // the most that every OpenGL 3.3 driver has
#define OUTLINE_REACH 5 // pixels that shaders/outline.frag may look aside, at a scale of 1

struct Renderer {
  Instances instances;
  Scenery scenery;
  Solids solids;
  Smoother smoother;
  Strokes strokes;
  Labels *labels;
  Targets targets;
  GLuint frame_buffer, no_vertices;
  GLuint sky, outline;
  int largest_texture;
  bool software;
  RenderStats stats;
};

static GLuint screen_program(const char *fragment) {
  return build_program((ProgramSource){{"screen.vert"}, {fragment}, NULL});
}

Renderer *renderer_create(void) {
  Renderer *renderer = calloc(1, sizeof *renderer);
  if (!renderer) {
    perror("topple");
    return NULL;
  }
  init_instances(&renderer->instances);
  init_solids(&renderer->solids);
  init_smoother(&renderer->smoother);
  init_strokes(&renderer->strokes);
  renderer->labels = create_labels();
  glGenBuffers(1, &renderer->frame_buffer);
  glGenVertexArrays(1, &renderer->no_vertices);
  renderer->sky = screen_program("sky.frag");
  renderer->outline = screen_program("outline.frag");
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &renderer->largest_texture);
  const char *name = (const char *)glGetString(GL_RENDERER);
  renderer->software =
      strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "Software");
  if (renderer->labels && renderer->sky && renderer->smoother.program && renderer->outline)
    return renderer;
  renderer_destroy(renderer);
  return NULL;
}

void renderer_destroy(Renderer *renderer) {
  if (!renderer) return;
  free_instances(&renderer->instances);
  free_scenery(&renderer->scenery);
  free_solids(&renderer->solids);
  free_smoother(&renderer->smoother);
  free_strokes(&renderer->strokes);
  destroy_labels(renderer->labels);
  free_targets(&renderer->targets);
  glDeleteBuffers(1, &renderer->frame_buffer);
  glDeleteVertexArrays(1, &renderer->no_vertices);
  glDeleteProgram(renderer->sky);
  glDeleteProgram(renderer->outline);
  free(renderer);
}

Quality renderer_default_quality(const Renderer *renderer) {
  return renderer->software ? QUALITY_MEDIUM : QUALITY_HIGH;
}

RenderStats renderer_stats(const Renderer *renderer) { return renderer->stats; }

bool renderer_sees_through(const Renderer *renderer, tp_body body) {
  return is_see_through(&renderer->scenery, body);
}

static void cover_screen(Renderer *renderer, GLuint program) {
  glUseProgram(program);
  glBindVertexArray(renderer->no_vertices);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  renderer->stats.draw_calls++;
}

static void draw(Renderer *renderer, Layer layer, Quality quality) {
  draw_layer(&renderer->solids, &renderer->instances, layer, quality, &renderer->stats);
}

static void draw_shadows(Renderer *renderer, Quality quality) {
  const Targets *targets = &renderer->targets;
  bind_texture(SHADOW_UNIT, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, targets->shadow.framebuffer);
  glViewport(0, 0, targets->shadow_size, targets->shadow_size);
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_CLAMP); // what is nearer the sun than the map reaches still casts a shadow
  draw(renderer, LAYER_SHADOW, quality);
  glDisable(GL_DEPTH_CLAMP);
  bind_texture(SHADOW_UNIT, targets->shadow.depth);
}

// From near to far, so that hidden ground and sky fail the depth test before they are shaded.
static void draw_scene(Renderer *renderer, Quality quality) {
  const Targets *targets = &renderer->targets;
  glBindFramebuffer(GL_FRAMEBUFFER,
                    targets->samples ? targets->multisampled : targets->scene.framebuffer);
  glViewport(0, 0, targets->width, targets->height);
  glClear(GL_DEPTH_BUFFER_BIT);
  if (targets->samples) glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE); // for the rims of spheres
  draw(renderer, LAYER_SOLID, quality);
  draw(renderer, LAYER_GROUND, quality);
  glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
  glDepthMask(GL_FALSE);
  cover_screen(renderer, renderer->sky);
  glEnable(GL_BLEND);
  draw(renderer, LAYER_GLASS, quality);
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
}

static void copy_picture(const Targets *targets, GLuint from, GLuint to, GLbitfield buffers) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, targets->width, targets->height, 0, 0, targets->width, targets->height,
                    buffers, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, to);
}

static void present_scene(Renderer *renderer, const Camera *camera, Quality quality,
                          bool needs_depth, GLuint output) {
  const Targets *targets = &renderer->targets;
  if (targets->samples)
    copy_picture(targets, targets->multisampled, targets->scene.framebuffer,
                 GL_COLOR_BUFFER_BIT | (needs_depth ? GL_DEPTH_BUFFER_BIT : 0));
  copy_picture(targets, targets->scene.framebuffer, output, GL_COLOR_BUFFER_BIT);
  if (quality != QUALITY_MEDIUM) return;
  smooth_edges(&renderer->smoother, &renderer->instances, camera, targets->scene.color);
  renderer->stats.draw_calls++;
}

// Limits drawing to a margin of pixels round a box.
static void scissor_round(const Camera *camera, tp_aabb box, float margin) {
  vec2s lower, upper;
  camera_cover(camera, box, margin, &lower, &upper);
  glScissor(lower.x, camera->height - upper.y, fmaxf(upper.x - lower.x, 0),
            fmaxf(upper.y - lower.y, 0));
}

static void draw_outlines(Renderer *renderer, const Camera *camera, const Picture *picture,
                          GLuint output) {
  tp_aabb bounds = renderer->instances.mask_bounds;
  if (bounds.lower.x > bounds.upper.x) return;
  glEnable(GL_SCISSOR_TEST);
  scissor_round(camera, bounds, 2 * OUTLINE_REACH * picture->scale);
  glBindFramebuffer(GL_FRAMEBUFFER, renderer->targets.mask.framebuffer);
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  glBlendEquation(GL_MAX);
  draw(renderer, LAYER_MASK, picture->quality);
  glBlendEquation(GL_FUNC_ADD);

  glBindFramebuffer(GL_FRAMEBUFFER, output);
  scissor_round(camera, bounds, OUTLINE_REACH * picture->scale);
  bind_texture(PICTURE_UNIT, renderer->targets.mask.color);
  cover_screen(renderer, renderer->outline);
  glDisable(GL_SCISSOR_TEST);
}

static double thread_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e3 + now.tv_nsec * 1e-6;
}

static void prepare(Renderer *renderer, const Picture *picture, FrameBlock *frame) {
  double start = thread_ms();
  begin_instances(&renderer->instances, frame);
  add_scenery(&renderer->scenery, &renderer->instances, picture);
  narrow_shadow(frame, renderer->instances.casters_lower, renderer->instances.casters_upper);
  renderer->stats.prepare_ms = thread_ms() - start;

  upload_models(&renderer->solids, &renderer->instances.models);
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->frame_buffer);
  glBufferData(GL_UNIFORM_BUFFER, sizeof *frame, frame, GL_STREAM_DRAW);
  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
  glDepthFunc(GL_LEQUAL);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

void renderer_draw(Renderer *renderer, const Picture *picture) {
  static const int shadow_sizes[QUALITIES] = {1, 1280, 4096};
  renderer->stats = (RenderStats){0};
  if (picture->width < 1 || picture->height < 1) return;
  GLint output;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &output);
  Quality quality = picture->quality;
  Camera camera = picture->camera;
  camera.width = picture->width;
  camera.height = picture->height;
  int shadow_size = fmin(shadow_sizes[quality], renderer->largest_texture);
  FrameBlock frame = describe_frame(&camera, picture->scale, shadow_size);
  fit_targets(&renderer->targets, picture->width, picture->height,
              quality == QUALITY_HIGH ? SAMPLES : 0, shadow_size);
  prepare(renderer, picture, &frame);

  glEnable(GL_DEPTH_TEST);
  if (quality != QUALITY_LOW) draw_shadows(renderer, quality);
  draw_scene(renderer, quality);
  glDisable(GL_DEPTH_TEST);
  const Marks *marks = picture->marks;
  present_scene(renderer, &camera, quality, marks && arrlen(marks->lines) > 0, output);

  glEnable(GL_BLEND);
  draw_outlines(renderer, &camera, picture, output);
  if (marks) {
    renderer->stats.draw_calls +=
        draw_strokes(&renderer->strokes, marks, renderer->targets.scene.depth);
    renderer->stats.draw_calls += draw_labels(renderer->labels, marks, &camera, picture->scale);
  }
  glDisable(GL_BLEND);
}
