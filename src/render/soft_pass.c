#include "render/soft_pass.h"

#include "base/lists.h"

void init_soft_pass(SoftPass *pass) {
  *pass = (SoftPass){.stream = make_stream()};
  size_t stride = sizeof(SoftVertex);
  set_attribute(0, 3, GL_FLOAT, stride, offsetof(SoftVertex, position), false);
  set_attribute(3, 4, GL_UNSIGNED_BYTE, stride, offsetof(SoftVertex, packed_color), false);
  set_attribute(5, 3, GL_FLOAT, stride, offsetof(SoftVertex, normal), false);
  set_attribute(6, 4, GL_UNSIGNED_BYTE, stride, offsetof(SoftVertex, packed_albedo), false);
  glGenBuffers(1, &pass->index_buffer);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->index_buffer);
}

void free_soft_pass(SoftPass *pass) {
  for (int quality = 0; quality < QUALITIES; quality++)
    for (int layer = 0; layer < LAYERS; layer++) glDeleteProgram(pass->programs[quality][layer].id);
  free_stream(pass->stream);
  glDeleteBuffers(1, &pass->index_buffer);
  free_soft_mesh(&pass->mesh);
}

void upload_soft_mesh(const SoftPass *pass) {
  size_t count = arrlenu(pass->mesh.vertices);
  if (count > 0) fill_stream(pass->stream, pass->mesh.vertices, count * sizeof(SoftVertex));
}

bool draw_soft_layer(SoftPass *pass, Layer layer, Quality quality, RenderStats *stats) {
  const uint32_t *indices = pass->mesh.indices[layer];
  if (arrlen(indices) == 0) return true;
  GLuint program = layer_program(&pass->programs[quality][layer], quality, layer,
                                 (Shaders){{"instance.glsl", "soft.vert"}, "soft.frag", ""});
  if (!program) return false;
  glUseProgram(program);
  glBindVertexArray(pass->stream.array);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, arrlenu(indices) * sizeof *indices, indices,
               GL_STREAM_DRAW);
  glDrawElements(GL_TRIANGLES, arrlen(indices), GL_UNSIGNED_INT, NULL);
  stats->draw_calls++;
  return true;
}
