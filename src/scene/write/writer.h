// Writing records as YAML, from their tables.
#ifndef SCENE_WRITER_H
#define SCENE_WRITER_H

#include "scene/keys/format.h"
#include "scene/keys/lookup.h"

typedef struct Writer {
  FILE *out;
  const char *folder; // absolute: mesh paths are written from here
  SceneIndex index;   // of the scene
  bool *split;        // for each of the scene's entries, whether its bodies are written one by one
  bool first;         // true until a key is written inside the current braces
} Writer;

void open_braces(Writer *writer);
void close_braces(Writer *writer);
void write_key(Writer *writer, const char *name);
void write_text(FILE *out, const char *text);             // in quotes only if it needs them
void write_decimal(FILE *out, const char *digits);        // as every YAML reader takes a number
void write_expression(FILE *out, const char *expression); // It adds the '='.

// Writes the keys whose values differ from those in `defaults`, and every required key. The caller
// writes lists of records and geometry assets.
void write_keys(Writer *writer, const FieldTable *table, int kind, const void *record,
                const void *defaults);
void write_field(Writer *writer, const Field *field, const void *record, const void *defaults);
bool same_field(const Field *field, const void *a, const void *b);
bool same_keys(const FieldTable *table, int kind, const void *a, const void *b);

// Returns a relative path for free(). Both arguments come from os_real_path(), so on every system
// their separator is '/'.
char *path_from_folder(const char *folder, const char *path);
void write_controls(Writer *writer, const Scene *scene);
void write_path(const Writer *writer, const char *path); // of a mesh file
void write_points(FILE *out, const vec3s *points, int count);
void write_bodies(Writer *writer, const Scene *scene);
void write_soft_bodies(Writer *writer, const Scene *scene);

// These are in write_formulas.c. The last two come after write_bodies().
void write_parameters(Writer *writer, const Parameters *parameters);
// Adds the label of each expectation that it does not turn into a comment to `labels`.
void write_expectations(Writer *writer, const Scene *scene, TextList *labels);
void write_locked_keys(Writer *writer, const Scene *scene);

#endif
