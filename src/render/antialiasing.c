// Most of a picture is ground and sky, which have no edges. So shaders/antialias.frag runs only on
// the tiles of the screen that a solid may cover.
#include "render/antialiasing.h"

#include "base/lists.h"

#include <string.h>

#define TILE_SIZE 16 // pixels: small enough to follow a body, and large enough to keep tiles few
#define BLUR_REACH 2 // pixels beyond an edge that the blur may change

bool init_antialias_pass(AntialiasPass *pass) {
  *pass = (AntialiasPass){.program = build_program((ProgramSource){
                              {"flat.vert"}, {"antialias.frag"}, "#define ON_SCREEN\n"}),
                          .stream = make_flat_stream()};
  return pass->program != 0;
}

void free_antialias_pass(AntialiasPass *pass) {
  glDeleteProgram(pass->program);
  free_stream(pass->stream);
  arrfree(pass->tiles);
  arrfree(pass->corners);
}

static void add_rectangle(AntialiasPass *pass, float left, float top, float right, float bottom) {
  for (int i = 0; i < 6; i++) {
    int corner = rectangle_corners[i];
    vec3s at = {{corner & 1 ? right : left, corner & 2 ? bottom : top, 0}};
    arrput(pass->corners, (FlatVertex){.position = at});
  }
}

static void add_tiles(AntialiasPass *pass, const Instances *instances, const Camera *camera) {
  int columns = camera->width / TILE_SIZE + 1, rows = camera->height / TILE_SIZE + 1;
  size_t count = (size_t)columns * rows;
  arrsetlen(pass->tiles, count);
  memset(pass->tiles, 0, count * sizeof *pass->tiles);
  for (int i = 0; i < instances->solid_count; i++) {
    vec2s lower, upper;
    camera_project_box(camera, instances->solid_bounds[i], BLUR_REACH, &lower, &upper);
    for (int row = lower.y / TILE_SIZE; row <= (int)upper.y / TILE_SIZE; row++)
      for (int column = lower.x / TILE_SIZE; column <= (int)upper.x / TILE_SIZE; column++)
        pass->tiles[row * columns + column] = true;
  }
  // Each run of marked tiles in a row becomes one rectangle.
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++) {
      int first = column;
      while (column < columns && pass->tiles[row * columns + column]) column++;
      if (column > first)
        add_rectangle(pass, first * TILE_SIZE, row * TILE_SIZE, column * TILE_SIZE,
                      (row + 1) * TILE_SIZE);
    }
}

void draw_antialias_pass(AntialiasPass *pass, const Instances *instances, const Camera *camera,
                         GLuint picture) {
  arrclear(pass->corners);
  if (instances->solid_count > MAX_BOUNDED_SOLIDS)
    add_rectangle(pass, 0, 0, camera->width, camera->height);
  else
    add_tiles(pass, instances, camera);
  bind_texture(PICTURE_UNIT, picture);
  glUseProgram(pass->program);
  fill_stream(pass->stream, pass->corners, arrlenu(pass->corners) * sizeof(FlatVertex));
  glDrawArrays(GL_TRIANGLES, 0, arrlen(pass->corners));
}
