#include "render/tile_pass.h"

#include "base/lists.h"

#include <cglm/struct.h>

#define LOOKUP_REACH 4 // pixels: shaders/antialias.frag reads this far beyond its tiles

static GLuint tile_program(const char *fragment) {
  return build_program((ProgramSource){{"tile.glsl", "tile.vert"}, {fragment}, NULL});
}

bool init_tile_pass(TilePass *pass) {
  *pass = (TilePass){tile_program("sky.frag"), tile_program("copy.frag"),
                     tile_program("antialias.frag"), .stream = make_stream()};
  set_attribute(0, 4, GL_FLOAT, sizeof(PixelRectangle), 0, true);
  return pass->sky && pass->copy && pass->antialias;
}

void free_tile_pass(TilePass *pass) {
  glDeleteProgram(pass->sky);
  glDeleteProgram(pass->copy);
  glDeleteProgram(pass->antialias);
  for (int quality = 0; quality < QUALITIES; quality++) glDeleteProgram(pass->floors[quality].id);
  free_stream(pass->stream);
  arrfree(pass->clipped);
}

// Draws the listed rectangles, each grown by `margin`, between two heights. All are in pixels.
static void draw_rectangles(TilePass *pass, const Tiles *tiles, float margin, float bottom,
                            float top, RenderStats *stats) {
  arrclear(pass->clipped);
  for (int i = 0; i < arrlen(tiles->rectangles); i++) {
    PixelRectangle r = tiles->rectangles[i];
    r = (PixelRectangle){fmaxf(r.left - margin, 0), fmaxf(r.bottom - margin, bottom),
                         fminf(r.right + margin, tiles->screen.x), fminf(r.top + margin, top)};
    if (r.bottom < r.top) arrput(pass->clipped, r);
  }
  fill_stream(pass->stream, pass->clipped, arrlenu(pass->clipped) * sizeof *pass->clipped);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, arrlen(pass->clipped));
  stats->draw_calls++;
}

// Returns the number of rows of pixels that show the floor. They end a little below the horizon,
// which is infinitely far away.
static float floor_rows(const Instances *instances) {
  const FrameUniforms *frame = &instances->frame;
  if (!instances->has_floor) return 0;
  float height = frame->screen[1], rise = fmaxf(frame->view_up.y, FLT_MIN);
  return glm_clamp(floorf(height / 2 * (1 - frame->view_forward.y / rise) - 0.25f), 0, height);
}

static bool use_floor_program(TilePass *pass, const Instances *instances, Quality quality) {
  static const Shaders shaders = {
      {"tile.glsl", "face.glsl", "floor.vert"}, "face.frag", "#define FLOOR\n"};
  GLuint program = layer_program(&pass->floors[quality], quality, LAYER_GROUND, shaders);
  if (!program) return false;
  const Instance *floor = &instances->floor;
  float bytes[4]; // blue, green, red and the edge tag
  for (int i = 0; i < 4; i++) bytes[i] = (float)(floor->packed_color >> 8 * i & 255) / 255;
  glUseProgram(program);
  glUniform1f(glGetUniformLocation(program, "floor_depth"),
              instances->frame.eye.y - floor->position.y);
  glUniform4fv(glGetUniformLocation(program, "floor_rotation"), 1, floor->rotation);
  glUniform4f(glGetUniformLocation(program, "floor_color"), bytes[2], bytes[1], bytes[0], bytes[3]);
  return true;
}

static bool draw_floor(TilePass *pass, const Instances *instances, Quality quality, float margin,
                       RenderStats *stats) {
  if (!instances->has_floor) return true;
  if (!use_floor_program(pass, instances, quality)) return false;
  draw_rectangles(pass, &instances->tiles, margin, 0, floor_rows(instances), stats);
  return true;
}

static void draw_sky(TilePass *pass, const Instances *instances, float margin, RenderStats *stats) {
  glUseProgram(pass->sky);
  draw_rectangles(pass, &instances->tiles, margin, floor_rows(instances), instances->tiles.screen.y,
                  stats);
}

bool draw_backdrop(TilePass *pass, Instances *instances, Quality quality, RenderStats *stats) {
  list_rectangles(&instances->tiles, TILE_COVERED, TILE_EDGED);
  // Where the grown rectangles overlap, the floor is drawn only once.
  glDepthFunc(GL_LESS);
  bool complete = draw_floor(pass, instances, quality, LOOKUP_REACH, stats);
  glDepthFunc(GL_LEQUAL);
  draw_sky(pass, instances, LOOKUP_REACH, stats);
  return complete;
}

bool draw_output(TilePass *pass, Instances *instances, Quality quality, GLuint picture,
                 RenderStats *stats) {
  Tiles *tiles = &instances->tiles;
  bind_texture(PICTURE_UNIT, picture);
  for (TileKind kind = TILE_COVERED; kind <= tiles->highest; kind++) {
    list_rectangles(tiles, kind, kind);
    glUseProgram(kind == TILE_EDGED ? pass->antialias : pass->copy);
    draw_rectangles(pass, tiles, 0, 0, tiles->screen.y, stats);
  }
  if (quality == QUALITY_HIGH) return true; // Every tile was covered.
  list_rectangles(tiles, TILE_OPEN, TILE_SHADOWED);
  draw_sky(pass, instances, 0, stats);
  list_rectangles(tiles, TILE_SHADOWED, TILE_SHADOWED);
  bool complete = draw_floor(pass, instances, quality, 0, stats);
  list_rectangles(tiles, TILE_OPEN, TILE_OPEN);
  return draw_floor(pass, instances, QUALITY_LOW, 0, stats) && complete;
}
