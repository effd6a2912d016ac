// The passes that make a picture, in order:
//
//   build instances -> shadow map -> solids, ground, floor, sky, water, glass -> output
//   -> outlines -> debug draw list
#include "render/renderer.h"

#include "base/lists.h"
#include "base/memory.h"
#include "base/os/clock.h"
#include "render/frame_uniforms.h"
#include "render/instance_builder.h"
#include "render/labels.h"
#include "render/line_pass.h"
#include "render/mesh_pass.h"
#include "render/render_targets.h"
#include "render/soft_pass.h"
#include "render/tile_pass.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MSAA_SAMPLES 4  // samples a pixel: the most that every driver must support
#define OUTLINE_REACH 5 // pixels at a scale of 1: beyond any lookup of shaders/outline.frag

struct Renderer {
  Instances instances;
  InstanceBuilder builder;
  MeshPass mesh_pass;
  SoftPass soft_pass;
  TilePass tile_pass;
  LinePass line_pass;
  Labels *labels;
  RenderTargets targets;
  GLuint uniform_buffer, empty_vertex_array;
  GLuint outline;
  LazyProgram water;
  int max_texture_size;
  bool software;
  RenderStats stats;
  const char *problem; // why the latest picture is incomplete, or NULL
};

static GLuint screen_program(const char *fragment) {
  return build_program((ProgramSource){{"screen.vert"}, {fragment}, NULL});
}

static bool is_software_renderer(void) {
  const char *name = (const char *)glGetString(RENDERER_NAME);
  if (!name) return false;
  return strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader") ||
         strstr(name, "Software");
}

Renderer *renderer_create(void) {
  Renderer *renderer = allocate(1, sizeof *renderer);
  renderer->max_texture_size = max_texture_size();
  renderer->software = is_software_renderer();
  init_instances(&renderer->instances, renderer->max_texture_size * VERTICES_PER_ROW);
  init_mesh_pass(&renderer->mesh_pass);
  init_soft_pass(&renderer->soft_pass);
  bool has_tiles = init_tile_pass(&renderer->tile_pass);
  bool can_draw_lines = init_line_pass(&renderer->line_pass);
  renderer->labels = create_labels();
  glGenBuffers(1, &renderer->uniform_buffer);
  glGenVertexArrays(1, &renderer->empty_vertex_array);
  renderer->outline = screen_program("outline.frag");
  if (has_tiles && can_draw_lines && renderer->labels && renderer->outline) return renderer;
  renderer_destroy(renderer);
  return NULL;
}

void renderer_destroy(Renderer *renderer) {
  if (!renderer) return;
  free_instances(&renderer->instances);
  free_instance_builder(&renderer->builder);
  free_mesh_pass(&renderer->mesh_pass);
  free_soft_pass(&renderer->soft_pass);
  free_tile_pass(&renderer->tile_pass);
  free_line_pass(&renderer->line_pass);
  destroy_labels(renderer->labels);
  free_render_targets(&renderer->targets);
  glDeleteBuffers(1, &renderer->uniform_buffer);
  glDeleteVertexArrays(1, &renderer->empty_vertex_array);
  glDeleteProgram(renderer->water.id);
  glDeleteProgram(renderer->outline);
  free(renderer);
}

Quality renderer_default_quality(const Renderer *renderer) {
  return renderer->software ? QUALITY_MEDIUM : QUALITY_HIGH;
}

RenderStats renderer_stats(const Renderer *renderer) { return renderer->stats; }

bool renderer_sees_through(const Renderer *renderer, tp_body body) {
  return is_see_through(&renderer->builder, body);
}

static void draw_full_screen(Renderer *renderer, GLuint program) {
  glUseProgram(program);
  glBindVertexArray(renderer->empty_vertex_array);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  renderer->stats.draw_calls++;
}

static void check_drawn(Renderer *renderer, bool complete) {
  if (!complete)
    renderer->problem = "the OpenGL driver rejected a shader, so some bodies are not drawn";
}

static void draw(Renderer *renderer, Layer layer, Quality quality) {
  RenderStats *stats = &renderer->stats;
  check_drawn(renderer, draw_soft_layer(&renderer->soft_pass, layer, quality, stats));
  check_drawn(renderer,
              draw_layer(&renderer->mesh_pass, &renderer->instances, layer, quality, stats));
}

static void draw_shadows(Renderer *renderer, Quality quality) {
  const RenderTargets *targets = &renderer->targets;
  bind_texture(SHADOW_UNIT, 0); // a texture may not be read while it is drawn into
  glBindFramebuffer(GL_FRAMEBUFFER, targets->shadow.framebuffer);
  glViewport(0, 0, targets->shadow_size, targets->shadow_size);
  glClear(GL_DEPTH_BUFFER_BIT);
  draw(renderer, LAYER_SHADOW, quality);
  draw(renderer, LAYER_CLAMPED_SHADOW, quality);
  bind_texture(SHADOW_UNIT, targets->shadow.depth);
}

static void draw_water(Renderer *renderer, float level) {
  LazyProgram *program = &renderer->water;
  if (!program->attempted) program->id = screen_program("water.frag");
  program->attempted = true;
  if (!program->id) {
    renderer->problem = "the OpenGL driver rejected a shader, so the water is not drawn";
    return;
  }
  glUseProgram(program->id);
  glUniform1f(glGetUniformLocation(program->id, "level"), level - renderer->instances.frame.eye.y);
  draw_full_screen(renderer, program->id);
}

// Layers are drawn from near to far, so hidden ground and sky fail the depth test before shading.
static void draw_scene(Renderer *renderer, Quality quality, ForceList forces) {
  const RenderTargets *targets = &renderer->targets;
  glBindFramebuffer(GL_FRAMEBUFFER,
                    targets->samples ? targets->multisampled : targets->scene.framebuffer);
  glViewport(0, 0, targets->width, targets->height);
  glClear(GL_DEPTH_BUFFER_BIT);
  if (targets->samples) glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE); // anti-aliases the rims of spheres
  draw(renderer, LAYER_SOLID, quality);
  draw(renderer, LAYER_GROUND, quality);
  glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
  check_drawn(renderer,
              draw_backdrop(&renderer->tile_pass, &renderer->instances, quality, &renderer->stats));
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  for (int i = 0; i < forces.count; i++)
    if (forces.items[i].def.type == TP_WATER) draw_water(renderer, forces.items[i].def.level);
  draw(renderer, LAYER_GLASS, quality);
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
}

// Resolves multisampling, and fills the output.
static void present_scene(Renderer *renderer, Quality quality, bool needs_depth, GLuint output) {
  const RenderTargets *targets = &renderer->targets;
  if (targets->samples) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets->scene.framebuffer);
    glBlitFramebuffer(0, 0, targets->width, targets->height, 0, 0, targets->width, targets->height,
                      GL_COLOR_BUFFER_BIT | (needs_depth ? GL_DEPTH_BUFFER_BIT : 0), GL_NEAREST);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, output);
  check_drawn(renderer, draw_output(&renderer->tile_pass, &renderer->instances, quality,
                                    targets->scene.color, &renderer->stats));
}

// Limits drawing to a box's rectangle on the screen, widened by `margin` pixels.
static void scissor_around(const Camera *camera, tp_aabb box, float margin) {
  vec2s lower, upper;
  camera_project_box(camera, box, margin, &lower, &upper);
  glScissor(lower.x, camera->height - upper.y, fmaxf(upper.x - lower.x, 0),
            fmaxf(upper.y - lower.y, 0));
}

// Draws the outlined bodies into a mask, and then a band along the edge of that mask.
static void draw_outlines(Renderer *renderer, const Camera *camera, const FrameInput *picture,
                          GLuint output) {
  tp_aabb bounds = renderer->instances.mask_bounds;
  if (bounds.lower.x > bounds.upper.x) return;
  glEnable(GL_SCISSOR_TEST);
  scissor_around(camera, bounds, 2 * OUTLINE_REACH * picture->scale);
  glBindFramebuffer(GL_FRAMEBUFFER, renderer->targets.mask.framebuffer);
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  glBlendEquation(GL_MAX);
  draw(renderer, LAYER_MASK, picture->quality);
  glBlendEquation(GL_FUNC_ADD);

  glBindFramebuffer(GL_FRAMEBUFFER, output);
  scissor_around(camera, bounds, OUTLINE_REACH * picture->scale);
  bind_texture(PICTURE_UNIT, renderer->targets.mask.color);
  draw_full_screen(renderer, renderer->outline);
  glDisable(GL_SCISSOR_TEST);
}

static bool has_lines(const FrameInput *picture) {
  return picture->debug_draw && arrlen(picture->debug_draw->lines) > 0;
}

static bool has_water(const FrameInput *picture) {
  ForceList forces = snapshot_forces(picture->snapshot);
  for (int i = 0; i < forces.count; i++)
    if (forces.items[i].def.type == TP_WATER) return true;
  return false;
}

static void prepare(Renderer *renderer, const FrameInput *picture, FrameUniforms *frame) {
  double start = os_thread_time();
  // Lines and water are tested against the depth of any pixel at all.
  bool needs_depth = has_lines(picture) || has_water(picture);
  begin_instances(&renderer->instances, frame,
                  needs_depth || picture->quality == QUALITY_HIGH ? TILE_COVERED : TILE_OPEN,
                  picture->quality == QUALITY_MEDIUM ? TILE_EDGED : TILE_COVERED);
  build_instances(&renderer->builder, &renderer->instances, picture);
  build_soft_mesh(&renderer->soft_pass.mesh, &renderer->instances, picture);
  renderer->instances.may_overlap |=
      needs_depth || picture->snapshot->joint_slots > 0 || arrlen(picture->soft) > 0;
  end_instances(&renderer->instances);
  fit_shadow_map_to_casters(frame, renderer->instances.casters_lower,
                            renderer->instances.casters_upper);
  renderer->stats.prepare_ms = 1000 * (os_thread_time() - start);

  upload_soft_mesh(&renderer->soft_pass);
  upload_models(&renderer->mesh_pass, &renderer->instances.models);
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->uniform_buffer);
  glBufferData(GL_UNIFORM_BUFFER, sizeof *frame, frame, GL_STREAM_DRAW);
  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
  glDepthFunc(GL_LEQUAL);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

static void draw_passes(Renderer *renderer, const FrameInput *picture, GLuint output) {
  // Texels along a side of the shadow map. A software renderer can fill the medium one in a frame.
  static const int shadow_sizes[QUALITIES] = {1, 1280, 4096};
  Quality quality = picture->quality;
  Camera camera = picture->camera;
  camera.width = picture->width;
  camera.height = picture->height;
  int shadow_size = fmin(shadow_sizes[quality], renderer->max_texture_size);
  FrameUniforms frame = make_frame_uniforms(&camera, picture->scale, shadow_size);
  if (!resize_render_targets(&renderer->targets, picture->width, picture->height,
                             quality == QUALITY_HIGH ? MSAA_SAMPLES : 0, shadow_size)) {
    renderer->problem = "the OpenGL driver cannot make framebuffers for a picture of this size";
    return;
  }
  prepare(renderer, picture, &frame);
  if (renderer->instances.models.overflowed)
    renderer->problem = "the scene has more triangles than the OpenGL driver's largest texture "
                        "holds, so some bodies are not drawn";

  glEnable(GL_DEPTH_TEST);
  if (quality != QUALITY_LOW) draw_shadows(renderer, quality);
  draw_scene(renderer, quality, snapshot_forces(picture->snapshot));
  glDisable(GL_DEPTH_TEST);
  const DebugDrawList *list = picture->debug_draw;
  present_scene(renderer, quality, has_lines(picture), output);

  glEnable(GL_BLEND);
  draw_outlines(renderer, &camera, picture, output);
  if (list) {
    renderer->stats.draw_calls +=
        draw_line_pass(&renderer->line_pass, list, renderer->targets.scene.depth);
    renderer->stats.draw_calls += draw_labels(renderer->labels, list, &camera, picture->scale,
                                              picture->width / fmaxf(picture->camera.width, 1));
  }
  glDisable(GL_BLEND);
}

bool renderer_draw(Renderer *renderer, const FrameInput *picture) {
  renderer->stats = (RenderStats){0};
  if (picture->width < 1 || picture->height < 1) return true;
  const char *previous_problem = renderer->problem;
  renderer->problem = NULL;
  GLint output;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &output);
  if (picture->width > renderer->max_texture_size || picture->height > renderer->max_texture_size)
    renderer->problem = "the picture is wider or taller than the OpenGL driver's largest texture";
  else
    draw_passes(renderer, picture, output);
  glBindFramebuffer(GL_FRAMEBUFFER, output);

  // A problem that lasts for many frames is reported once.
  if (renderer->problem && renderer->problem != previous_problem)
    fprintf(stderr, "topple: %s\n", renderer->problem);
  return !renderer->problem;
}
