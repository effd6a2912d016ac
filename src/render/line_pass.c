#include "render/line_pass.h"

#include "base/lists.h"

bool init_line_pass(LinePass *pass) {
  *pass = (LinePass){
      .line_program = build_program((ProgramSource){{"line.vert"}, {"line.frag"}, NULL}),
      .halo_program =
          build_program((ProgramSource){{"line.vert"}, {"line.frag"}, "#define HALO\n"}),
      .triangle_program = build_program((ProgramSource){{"flat.vert"}, {"flat.frag"}, NULL}),
      .triangles = make_flat_stream(),
  };
  pass->lines = make_stream();
  set_attribute(0, 3, GL_FLOAT, sizeof(DebugLine), offsetof(DebugLine, from), true);
  set_attribute(1, 3, GL_FLOAT, sizeof(DebugLine), offsetof(DebugLine, to), true);
  set_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(DebugLine), offsetof(DebugLine, style.color), true);
  set_attribute(3, 1, GL_FLOAT, sizeof(DebugLine), offsetof(DebugLine, style.width), true);
  set_attribute(4, 1, GL_UNSIGNED_BYTE, sizeof(DebugLine), offsetof(DebugLine, style.on_top), true);
  return pass->line_program && pass->halo_program && pass->triangle_program;
}

void free_line_pass(LinePass *pass) {
  glDeleteProgram(pass->line_program);
  glDeleteProgram(pass->halo_program);
  glDeleteProgram(pass->triangle_program);
  free_stream(pass->lines);
  free_stream(pass->triangles);
  arrfree(pass->corners);
}

static void draw_triangles(LinePass *pass, const DebugTriangle *triangles) {
  arrclear(pass->corners);
  for (int i = 0; i < 3 * arrlen(triangles); i++) {
    const DebugTriangle *triangle = &triangles[i / 3];
    FlatVertex corner = {.position = triangle->corners[i % 3],
                         .packed_color = with_opacity(triangle->color, triangle->opacity)};
    arrput(pass->corners, corner);
  }
  glUseProgram(pass->triangle_program);
  fill_stream(pass->triangles, pass->corners, arrlenu(pass->corners) * sizeof(FlatVertex));
  glDrawArrays(GL_TRIANGLES, 0, arrlen(pass->corners));
}

static int draw_lines(const LinePass *pass, const DebugLine *lines, GLuint depth) {
  bool halos = false;
  for (int i = 0; i < arrlen(lines) && !halos; i++) halos = lines[i].style.on_top;
  bind_texture(PICTURE_UNIT, depth);
  fill_stream(pass->lines, lines, arrlenu(lines) * sizeof(DebugLine));
  if (halos) {
    glUseProgram(pass->halo_program);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, arrlen(lines));
  }
  glUseProgram(pass->line_program);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, arrlen(lines));
  return 1 + halos;
}

int draw_line_pass(LinePass *pass, const DebugDrawList *list, GLuint depth) {
  bool triangles = arrlen(list->triangles) > 0;
  if (triangles) draw_triangles(pass, list->triangles);
  return triangles + (arrlen(list->lines) > 0 ? draw_lines(pass, list->lines, depth) : 0);
}
