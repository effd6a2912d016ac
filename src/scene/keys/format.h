// The rest of the scene format: the tables and records that only reading and writing need.
#ifndef SCENE_FORMAT_H
#define SCENE_FORMAT_H

#include "scene/keys/fields.h"
#include "scene/model/entry.h"

#define MOST_FIELDS 64 // in one table

// A joint as a file may write it.
typedef struct JointEntry {
  SceneJoint joint; // first, so that its fields' offsets hold
  char *a, *b;
  vec3s anchor, anchor_b, axis;
} JointEntry;

// The value of a quantity's key in an expectation, where it is not a plain number.
typedef struct Bounds {
  float at_least, at_most;
} Bounds;

extern const FieldTable scene_fields;       // of a Scene
extern const FieldTable part_fields;        // of a ScenePart, whose kind is shape.type
extern const FieldTable step_fields;        // of a LessonStep
extern const FieldTable lesson_fields;      // of a Lesson
extern const FieldTable expectation_fields; // of an Expectation; each quantity is a key as well
extern const FieldTable bounds_fields;      // of a Bounds

extern const char *const measure_names[]; // by Measure

const Field *find_field(const FieldTable *table, const char *name); // the first of that name
static inline void *field_place(const Field *field, const void *record) {
  return (char *)record + field->offset;
}

SceneView default_scene_view(void);
float usual_tolerance(float expected);                         // where `within` is left out
int unnamed_body_index(const Scene *scene, const char *label); // of "#INDEX", or -1

// Colours by their common names. Both lists are in the same order.
extern const char *const color_names[];
extern const uint32_t color_values[];

#endif
