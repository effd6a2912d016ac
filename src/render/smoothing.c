// Most of a picture is ground and sky, which have no edges. So shaders/smooth.frag runs only on the
// tiles of the screen that a solid may reach into.
#include "render/smoothing.h"

#include "render/lists.h"

#include <string.h>

#define TILE 16      // pixels
#define BLUR_REACH 2 // pixels beyond an edge that may change

void init_smoother(Smoother *smoother) {
  *smoother = (Smoother){.program = build_program((ProgramSource){
                             {"flat.vert"}, {"smooth.frag"}, "#define ON_SCREEN\n"}),
                         .stream = make_flat_stream()};
}

void free_smoother(Smoother *smoother) {
  glDeleteProgram(smoother->program);
  free_stream(smoother->stream);
  arrfree(smoother->tiles);
  arrfree(smoother->corners);
}

static void add_rectangle(Smoother *smoother, float left, float top, float right, float bottom) {
  for (const char *corner = "021123"; *corner; corner++) {
    vec3s at = {{*corner & 1 ? right : left, *corner & 2 ? bottom : top, 0}};
    arrput(smoother->corners, (FlatVertex){.position = at});
  }
}

static void add_tiles(Smoother *smoother, const Instances *instances, const Camera *camera) {
  int columns = camera->width / TILE + 1, rows = camera->height / TILE + 1;
  size_t count = (size_t)columns * rows;
  arrsetlen(smoother->tiles, count);
  memset(smoother->tiles, 0, count * sizeof *smoother->tiles);
  for (int i = 0; i < instances->solid_count; i++) {
    vec2s lower, upper;
    camera_cover(camera, instances->solid_bounds[i], BLUR_REACH, &lower, &upper);
    for (int row = lower.y / TILE; row <= (int)upper.y / TILE; row++)
      for (int column = lower.x / TILE; column <= (int)upper.x / TILE; column++)
        smoother->tiles[row * columns + column] = true;
  }
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++) {
      int first = column;
      while (column < columns && smoother->tiles[row * columns + column]) column++;
      if (column > first)
        add_rectangle(smoother, first * TILE, row * TILE, column * TILE, (row + 1) * TILE);
    }
}

void smooth_edges(Smoother *smoother, const Instances *instances, const Camera *camera,
                  GLuint picture) {
  arrclear(smoother->corners);
  if (instances->solid_count > MOST_BOUNDED_SOLIDS)
    add_rectangle(smoother, 0, 0, camera->width, camera->height);
  else
    add_tiles(smoother, instances, camera);
  bind_texture(PICTURE_UNIT, picture);
  glUseProgram(smoother->program);
  fill_stream(smoother->stream, smoother->corners, arrlenu(smoother->corners) * sizeof(FlatVertex));
  glDrawArrays(GL_TRIANGLES, 0, arrlen(smoother->corners));
}
