// Draws the batches of one layer.
#ifndef RENDER_SOLIDS_H
#define RENDER_SOLIDS_H

#include "render/instances.h"
#include "render/renderer.h"

typedef enum Form { FORM_BOX, FORM_MODEL, FORM_SPHERE, FORMS } Form;

typedef struct Solids {
  GLuint programs[QUALITIES][LAYERS][FORMS]; // each is built when first needed
  Stream stream;
  GLuint box_indices, vertex_buffer, vertex_texture;
} Solids;

void init_solids(Solids *solids);
void free_solids(Solids *solids);
void upload_models(Solids *solids, Models *models); // if they have changed
void draw_layer(Solids *solids, const Instances *instances, Layer layer, Quality quality,
                RenderStats *stats);

#endif
