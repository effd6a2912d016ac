#include "render/strokes.h"

#include "render/lists.h"

void init_strokes(Strokes *strokes) {
  *strokes = (Strokes){
      .line_program = build_program((ProgramSource){{"line.vert"}, {"line.frag"}, NULL}),
      .halo_program =
          build_program((ProgramSource){{"line.vert"}, {"line.frag"}, "#define HALO\n"}),
      .triangle_program = build_program((ProgramSource){{"flat.vert"}, {"flat.frag"}, NULL}),
      .triangles = make_flat_stream(),
  };
  strokes->lines = make_stream();
  set_attribute(0, 3, GL_FLOAT, sizeof(MarkLine), offsetof(MarkLine, from), true);
  set_attribute(1, 3, GL_FLOAT, sizeof(MarkLine), offsetof(MarkLine, to), true);
  set_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(MarkLine), offsetof(MarkLine, pen.color), true);
  set_attribute(3, 1, GL_FLOAT, sizeof(MarkLine), offsetof(MarkLine, pen.width), true);
  set_attribute(4, 1, GL_UNSIGNED_BYTE, sizeof(MarkLine), offsetof(MarkLine, pen.on_top), true);
}

void free_strokes(Strokes *strokes) {
  glDeleteProgram(strokes->line_program);
  glDeleteProgram(strokes->halo_program);
  glDeleteProgram(strokes->triangle_program);
  free_stream(strokes->lines);
  free_stream(strokes->triangles);
  arrfree(strokes->corners);
}

static void draw_triangles(Strokes *strokes, const MarkTriangle *triangles) {
  arrclear(strokes->corners);
  for (int i = 0; i < 3 * arrlen(triangles); i++) {
    const MarkTriangle *triangle = &triangles[i / 3];
    FlatVertex corner = {.position = triangle->corners[i % 3],
                         .paint = with_opacity(triangle->color, triangle->opacity)};
    arrput(strokes->corners, corner);
  }
  glUseProgram(strokes->triangle_program);
  fill_stream(strokes->triangles, strokes->corners, arrlenu(strokes->corners) * sizeof(FlatVertex));
  glDrawArrays(GL_TRIANGLES, 0, arrlen(strokes->corners));
}

static int draw_lines(const Strokes *strokes, const MarkLine *lines, GLuint depth) {
  bool halos = false;
  for (int i = 0; i < arrlen(lines) && !halos; i++) halos = lines[i].pen.on_top;
  bind_texture(PICTURE_UNIT, depth);
  fill_stream(strokes->lines, lines, arrlenu(lines) * sizeof(MarkLine));
  if (halos) {
    glUseProgram(strokes->halo_program);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, arrlen(lines));
  }
  glUseProgram(strokes->line_program);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, arrlen(lines));
  return 1 + halos;
}

int draw_strokes(Strokes *strokes, const Marks *marks, GLuint depth) {
  bool triangles = arrlen(marks->triangles) > 0;
  if (triangles) draw_triangles(strokes, marks->triangles);
  return triangles + (arrlen(marks->lines) > 0 ? draw_lines(strokes, marks->lines, depth) : 0);
}
