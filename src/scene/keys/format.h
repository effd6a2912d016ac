// The key tables and records that only the reader and the writer use.
#ifndef SCENE_FORMAT_H
#define SCENE_FORMAT_H

#include "scene/keys/fields.h"
#include "scene/model/entry.h"

#define MAX_FIELDS 96 // rows in one table; this sizes the reader's arrays

// A joint as a file may write it.
typedef struct JointEntry {
  SceneJoint joint; // must be first, so that joint_fields applies to a SceneJoint as well
  char *a, *b, *geared[2];
  vec3s anchor, anchor_b, axis, up;
} JointEntry;

// A force as a file may write it.
typedef struct ForceEntry {
  SceneForce force; // must be first, as in JointEntry
  char *body;
} ForceEntry;

// A control as a file writes it.
typedef struct ControlEntry {
  Control control; // must be first, as in a JointEntry
  TextList joints;
  char *push, *character;
} ControlEntry;

// The value of a quantity's key in an expectation, where it is not a plain number.
typedef struct Bounds {
  float at_least, at_most;
} Bounds;

extern const FieldTable scene_fields;       // of a Scene
extern FieldTable part_fields;              // of a ScenePart, whose kind is shape.type
extern const FieldTable pin_fields;         // of a pin of a soft body
extern const FieldTable step_fields;        // of a LessonStep
extern const FieldTable lesson_fields;      // of a Lesson
extern const FieldTable expectation_fields; // of an Expectation; each quantity is a key as well
extern const FieldTable bounds_fields;      // of a Bounds
extern const FieldTable impact_fields;      // of an Impact
extern const FieldTable parameter_fields;   // of a Parameter
extern FieldTable join_fields;              // of a JointEntry, without its two bodies

extern const Field expectation_numbers[EXPECTATION_NUMBERS]; // of an Expectation

extern const char *const measure_names[]; // by Measure

// Returns the first row with that name, or NULL.
const Field *find_field(const FieldTable *table, const char *name);
// Returns the row with that name for one kind of record, or else the first with that name.
const Field *find_field_of_kind(const FieldTable *table, const char *name, int kind);
// Returns the index that a part such as "y", "high" or "2" has in a field's value, or -1.
int find_part(const Field *field, const char *name);
static inline bool is_text_list(const Field *field) {
  return field->type == FIELD_WORDS || field->type == FIELD_ASSIGNMENTS ||
         field->type == FIELD_TEXTS;
}
static inline void *field_address(const Field *field, const void *record) {
  return (char *)record + field->offset;
}

#endif
