// A Field is a property descriptor: it gives the name, type, unit, range and help text of one key
// of a scene file, and the offset of its value in a struct (a "record"). Tables of fields drive the
// reader, the writer, --set, the JSON Schema and the inspector. A key's default is its value in a
// default record.
#ifndef SCENE_FIELDS_H
#define SCENE_FIELDS_H

#include "base/keywords.h"
#include "scene/model/soft.h"

typedef enum FieldType {
  // get_field() and set_field() handle these types, in the file's units. Each comment says what
  // FieldValue.numbers holds.
  FIELD_NUMBER,     // [0]
  FIELD_INTEGER,    // [0]
  FIELD_BOOL,       // [0]: 0 or 1
  FIELD_CHOICE,     // [0]: an index of `words`
  FIELD_FLAGS,      // [0]: a bit for each of `words`
  FIELD_GROUPS,     // [0]: a bit for each group, 0 to 31
  FIELD_COLOR,      // [0]: 0xRRGGBB
  FIELD_VECTOR,     // [0..2]
  FIELD_COUNTS,     // [0..2], whole
  FIELD_ROTATION,   // [0..2]: degrees about x, y, z
  FIELD_QUATERNION, // [0..3]
  FIELD_RANGE,      // [0..1]: low and high; infinite where free
  // These types have no FieldValue.
  FIELD_TEXT,        // char *
  FIELD_WORDS,       // TextList of `words`
  FIELD_ASSIGNMENTS, // TextList of KEY=VALUE
  FIELD_TEXTS,       // TextList
  FIELD_MOMENT,      // a time in seconds, or the keys of `table`
  FIELD_NAMED,       // names, each with a number or the keys of `table`
  FIELD_RECORD,      // the keys of `table`, at `offset`
  FIELD_RECORDS,     // a list of records
  FIELD_POINTS,
  FIELD_TRIANGLES,
  FIELD_GRID,       // rows of numbers
  FIELD_POINT_PAIR, // two vec3s
  FIELD_PATH,       // tp_path *
  FIELD_FILE,
  FIELD_ANYTHING
} FieldType;

enum {
  FIELD_AUTO = 1,         // may be unset, which a file writes as `auto` or leaves out
  FIELD_ANGLE = 2,        // degrees in a file, radians in the record
  FIELD_ONE_OR_THREE = 4, // one number stands for all three
  FIELD_FILE_ONLY = 8,    // not for an inspector
  FIELD_REQUIRED = 16,
  FIELD_COMMON = 512,    // nearly every kind has it, so it is not listed among a kind's own keys
  FIELD_SWITCHED = 1024, // a record that is on or off, by its `other`; it may be `true` or `false`
  FIELD_X_AND_Z = 2048,  // a file gives only the first and the last of the three numbers
  FIELD_UNSAVED = 32,    // an alternative to another key; the writer never uses it
  FIELD_CUSTOM = 64      // read and written by code of its own, and skipped by the code for tables
};

typedef struct Field {
  const char *name;
  FieldType type;
  size_t offset;           // in the record
  const char *unit, *help; // the unit may be NULL
  double low, high;        // the range of each number
  unsigned flags;
  unsigned kinds;           // a bit for each shape or joint type that has it; 0 for all
  const char *const *words; // ends with NULL
  const struct FieldTable *table;
  // The offset of a related member, or 0: a has_ flag, or a rotation's angles as written.
  size_t other;
} Field;

typedef struct FieldTable {
  const char *noun; // "a body"
  const Field *fields;
  int count;
} FieldTable;

// The tables that are not const are filled in before main() starts, and never change afterwards.
extern const FieldTable world_fields;   // of a tp_settings
extern FieldTable body_fields;          // of a SceneBody, whose kind is shape.type
extern const FieldTable soft_fields;    // of a SceneSoft, whose kind is def.type
extern FieldTable joint_fields;         // of a SceneJoint, whose kind is def.type
extern const FieldTable force_fields;   // of a SceneForce, whose kind is def.type
extern const FieldTable control_fields; // of a Control

// The inspector shows the fields for which this is true, including those inside a FIELD_RECORD.
// `kind` is a shape type or a joint type. Two rows for different kinds may have the same name: for
// example, `limits` is in degrees for a hinge and in metres for a slider.
bool field_is_editable(const Field *field, int kind);
bool field_applies(const Field *field, int kind);

typedef struct FieldValue {
  double numbers[4];
  bool unset; // only with FIELD_AUTO
} FieldValue;

int field_number_count(const Field *field); // 0 if it does not pass through FieldValue
FieldValue get_field(const Field *field, const void *record);
// Clamps the value to the field's range. Call refresh_scene_body() after editing a body.
void set_field(const Field *field, void *record, FieldValue value);

// Each ends with NULL. The first two are indexed by tp_shape_type and tp_joint_type.
extern const char *shape_names[], *joint_names[];
extern const char *const force_names[]; // by tp_force_type; a file cannot hold a user's force
extern const char *const panel_names[], *const overlay_names[], *const plot_names[];
extern const char *const soft_names[];      // by tp_soft_type
extern const char *const loop_names[];      // threaded, coupled
extern const char *const smoothing_names[]; // interpolate, extrapolate, none

#endif
