#include "render/solids.h"

#include "render/lists.h"

#include <stdio.h>

#define BOX_INDICES 18

void init_solids(Solids *solids) {
  *solids = (Solids){.stream = make_stream()};
  set_attribute(0, 3, GL_FLOAT, sizeof(Instance), offsetof(Instance, position), true);
  set_attribute(1, 4, GL_FLOAT, sizeof(Instance), offsetof(Instance, rotation), true);
  set_attribute(2, 3, GL_FLOAT, sizeof(Instance), offsetof(Instance, size), true);
  set_attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(Instance), offsetof(Instance, paint), true);
  set_attribute(4, 2, GL_INT, sizeof(Instance), offsetof(Instance, first_vertex), true);

  static const uint16_t faces[BOX_INDICES] = {0, 1, 2, 2, 1, 3,  4,  5, 6,
                                              6, 5, 7, 8, 9, 10, 10, 9, 11};
  glGenBuffers(1, &solids->box_indices);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, solids->box_indices);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof faces, faces, GL_STATIC_DRAW);
  glGenBuffers(1, &solids->vertex_buffer);
  glGenTextures(1, &solids->vertex_texture);
}

void free_solids(Solids *solids) {
  for (int quality = 0; quality < QUALITIES; quality++)
    for (int layer = 0; layer < LAYERS; layer++)
      for (int form = 0; form < FORMS; form++)
        glDeleteProgram(solids->programs[quality][layer][form]);
  free_stream(solids->stream);
  glDeleteBuffers(1, &solids->box_indices);
  glDeleteBuffers(1, &solids->vertex_buffer);
  glDeleteTextures(1, &solids->vertex_texture);
}

void upload_models(Solids *solids, Models *models) {
  glActiveTexture(GL_TEXTURE0 + VERTICES_UNIT);
  glBindTexture(GL_TEXTURE_BUFFER, solids->vertex_texture);
  if (!models->changed) return;
  glBindBuffer(GL_TEXTURE_BUFFER, solids->vertex_buffer);
  glBufferData(GL_TEXTURE_BUFFER, arrlenu(models->vertices) * sizeof(ModelVertex), models->vertices,
               GL_STATIC_DRAW);
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, solids->vertex_buffer);
  models->changed = false;
}

static GLuint program_for(Solids *solids, Quality quality, Layer layer, Form form) {
  static const char *const vertex[FORMS] = {"box.vert", "model.vert", "sphere.vert"};
  static const char *const pass[LAYERS] = {"SHADOW_PASS", "SOLID_PASS", "GROUND", "GLASS_PASS",
                                           "MASK_PASS"};
  static const int shadow_taps[QUALITIES] = {0, 1, 9};
  GLuint *program = &solids->programs[quality][layer][form];
  if (*program) return *program;

  char defines[128];
  bool multisample = quality == QUALITY_HIGH && layer != LAYER_MASK;
  snprintf(defines, sizeof defines, "#define %s\n#define SHADOW_TAPS %d\n%s", pass[layer],
           shadow_taps[quality], multisample ? "#define MULTISAMPLE\n" : "");
  const char *fragment = form == FORM_SPHERE ? "sphere.frag" : "surface.frag";
  *program = build_program(
      (ProgramSource){{"instance.glsl", vertex[form]}, {"light.glsl", fragment}, defines});
  return *program;
}

void draw_layer(Solids *solids, const Instances *instances, Layer layer, Quality quality,
                RenderStats *stats) {
  for (int i = 0; i < BATCHES; i++) {
    const Batch *batch = &instances->batches[layer][i];
    int count = arrlen(batch->instances);
    if (count == 0) continue;
    Form form = i == BATCH_BOXES ? FORM_BOX : i == BATCH_SPHERES ? FORM_SPHERE : FORM_MODEL;
    glUseProgram(program_for(solids, quality, layer, form));
    fill_stream(solids->stream, batch->instances, count * sizeof(Instance));
    if (i < BATCH_OPEN_MODELS) glEnable(GL_CULL_FACE);

    if (form == FORM_BOX)
      glDrawElementsInstanced(GL_TRIANGLES, BOX_INDICES, GL_UNSIGNED_SHORT, NULL, count);
    else if (form == FORM_SPHERE)
      glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    else
      glDrawArraysInstanced(GL_TRIANGLES, 0, batch->vertex_count, count);
    glDisable(GL_CULL_FACE);
    stats->draw_calls++;
    stats->instances += count;
  }
}
