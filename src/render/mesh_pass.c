#include "render/mesh_pass.h"

#include "base/lists.h"

#include <stdio.h>

#define BOX_INDICES 18      // three visible faces, each of two triangles
#define TEXELS_PER_VERTEX 2 // a ModelVertex is eight floats, and a texel holds four

void init_mesh_pass(MeshPass *pass) {
  *pass = (MeshPass){.stream = make_stream()};
  set_attribute(0, 3, GL_FLOAT, sizeof(Instance), offsetof(Instance, position), true);
  set_attribute(1, 4, GL_FLOAT, sizeof(Instance), offsetof(Instance, rotation), true);
  set_attribute(2, 3, GL_FLOAT, sizeof(Instance), offsetof(Instance, size), true);
  set_attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(Instance), offsetof(Instance, packed_color), true);
  set_attribute(4, 2, GL_INT, sizeof(Instance), offsetof(Instance, first_vertex), true);

  static const uint16_t faces[BOX_INDICES] = {0, 1, 2, 2, 1, 3,  4,  5, 6,
                                              6, 5, 7, 8, 9, 10, 10, 9, 11};
  glGenBuffers(1, &pass->box_indices);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->box_indices);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof faces, faces, GL_STATIC_DRAW);
}

void free_mesh_pass(MeshPass *pass) {
  for (int quality = 0; quality < QUALITIES; quality++)
    for (int layer = 0; layer < LAYERS; layer++)
      for (int primitive = 0; primitive < PRIMITIVES; primitive++)
        glDeleteProgram(pass->programs[quality][layer][primitive].id);
  free_stream(pass->stream);
  glDeleteBuffers(1, &pass->box_indices);
  glDeleteTextures(1, &pass->vertex_texture);
}

static GLuint make_vertex_texture(const ModelVertex *vertices, int count) {
  static const TextureFormat format = {GL_RGBA32F, GL_RGBA, GL_FLOAT, GL_NEAREST};
  int width = TEXELS_PER_VERTEX * VERTICES_PER_ROW;
  int full_rows = count / VERTICES_PER_ROW, rest = count % VERTICES_PER_ROW;
  GLuint texture = make_texture(format, width, full_rows + (rest > 0));
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, full_rows, format.channels, format.type, vertices);
  if (rest > 0)
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, full_rows, TEXELS_PER_VERTEX * rest, 1, format.channels,
                    format.type, vertices + count - rest);
  return texture;
}

void upload_models(MeshPass *pass, ModelTable *models) {
  if (models->changed) {
    glDeleteTextures(1, &pass->vertex_texture);
    pass->vertex_texture = make_vertex_texture(models->vertices, arrlen(models->vertices));
    models->changed = false;
  }
  bind_texture(VERTICES_UNIT, pass->vertex_texture);
}

GLuint layer_program(LazyProgram *program, Quality quality, Layer layer, Shaders shaders) {
  static const char *const layer_defines[LAYERS] = {
      [LAYER_SHADOW] = "#define SHADOW_PASS\n",
      [LAYER_CLAMPED_SHADOW] = "#define SHADOW_PASS\n#define CLAMP_DEPTH\n",
      [LAYER_SOLID] = "",
      [LAYER_GROUND] = "#define GROUND\n",
      [LAYER_GLASS] = "#define GLASS_PASS\n",
      [LAYER_MASK] = "#define MASK_PASS\n"};
  static const int shadow_taps[QUALITIES] = {0, 1, 9}; // shadow map lookups for each pixel
  if (program->attempted) return program->id;

  char defines[160];
  bool multisample = quality == QUALITY_HIGH && layer != LAYER_MASK;
  snprintf(defines, sizeof defines, "%s%s#define SHADOW_TAPS %d\n%s", shaders.defines,
           layer_defines[layer], shadow_taps[quality], multisample ? "#define MULTISAMPLE\n" : "");
  program->attempted = true;
  program->id = build_program(
      (ProgramSource){{"light.glsl", shaders.vertex[0], shaders.vertex[1], shaders.vertex[2]},
                      {"light.glsl", "pixel.glsl", shaders.fragment},
                      defines});
  return program->id;
}

static GLuint program_for(MeshPass *pass, Quality quality, Layer layer, Primitive primitive) {
  static const Shaders shaders[PRIMITIVES] = {
      {{"instance.glsl", "face.glsl", "box.vert"}, "face.frag", ""},
      {{"instance.glsl", "box_shadow.vert"}, "shadow.frag", ""},
      {{"instance.glsl", "sphere.vert"}, "sphere.frag", ""},
      {{"instance.glsl", "sphere.vert"}, "sphere.frag", "#define DISC\n"},
      {{"instance.glsl", "model.vert"}, "surface.frag", ""}};
  return layer_program(&pass->programs[quality][layer][primitive], quality, layer,
                       shaders[primitive]);
}

static Primitive primitive_of(const Instances *instances, Layer layer, int batch) {
  bool is_shadow = layer == LAYER_SHADOW || layer == LAYER_CLAMPED_SHADOW;
  if (batch == BATCH_BOXES) return is_shadow ? PRIMITIVE_BOX_SHADOW : PRIMITIVE_BOX;
  if (batch != BATCH_SPHERES) return PRIMITIVE_MODEL;
  return layer == LAYER_SOLID && instances->spheres_are_discs ? PRIMITIVE_DISC : PRIMITIVE_SPHERE;
}

bool draw_layer(MeshPass *pass, const Instances *instances, Layer layer, Quality quality,
                RenderStats *stats) {
  bool complete = true;
  for (int i = 0; i < BATCHES; i++) {
    const Batch *batch = &instances->batches[layer][i];
    int count = arrlen(batch->instances);
    if (count == 0) continue;
    Primitive primitive = primitive_of(instances, layer, i);
    GLuint program = program_for(pass, quality, layer, primitive);
    if (!program) {
      complete = false;
      continue;
    }
    glUseProgram(program);
    fill_stream(pass->stream, batch->instances, count * sizeof(Instance));
    if (i < BATCH_OPEN_MODELS && primitive != PRIMITIVE_BOX_SHADOW) glEnable(GL_CULL_FACE);

    if (primitive == PRIMITIVE_BOX)
      glDrawElementsInstanced(GL_TRIANGLES, BOX_INDICES, GL_UNSIGNED_SHORT, NULL, count);
    else if (primitive == PRIMITIVE_BOX_SHADOW)
      glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 6, count);
    else if (primitive != PRIMITIVE_MODEL)
      glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    else
      glDrawArraysInstanced(GL_TRIANGLES, 0, batch->vertex_count, count);
    glDisable(GL_CULL_FACE);
    stats->draw_calls++;
    stats->instances += count;
  }
  return complete;
}
