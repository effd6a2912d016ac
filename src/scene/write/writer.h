// Writing records as YAML, from their tables.
#ifndef SCENE_WRITER_H
#define SCENE_WRITER_H

#include "scene/keys/format.h"

typedef struct Writer {
  FILE *out;
  const char *folder; // absolute: mesh paths are written from here
  HashMap names;      // of the scene's bodies
  bool first;         // true until a key is written inside the current braces
} Writer;

void open_braces(Writer *writer);
void close_braces(Writer *writer);
void write_key(Writer *writer, const char *name);
void write_text(FILE *out, const char *text); // in quotes only if it needs them

// Writes the keys whose values differ from those in `defaults`, and every required key. The caller
// writes lists of records and geometry assets.
void write_keys(Writer *writer, const FieldTable *table, int kind, const void *record,
                const void *defaults);
void write_field(Writer *writer, const Field *field, const void *record, const void *defaults);
bool same_field(const Field *field, const void *a, const void *b);
bool same_keys(const FieldTable *table, int kind, const void *a, const void *b);

void write_bodies(Writer *writer, const Scene *scene);

#endif
