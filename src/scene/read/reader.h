// What the parts of the scene reader share. A fault never stops it: it adds an error, leaves the
// default in place and goes on, so that one pass finds everything that is wrong with a file.
//
//   text --document.c--> tree --overrides.c--> tree --read_*.c--> Scene
#ifndef SCENE_READER_H
#define SCENE_READER_H

#include "base/hash_map.h"
#include "scene/keys/format.h"
#include "scene/model/model.h"
#include "scene/yaml/document.h"

typedef struct Reader {
  Document document;
  Scene *scene;
  const char *path, *folder; // the folder is empty, or ends with / or :
  Problems *problems;
  const atomic_bool *cancel;
  TextList overrides; // each as a place for messages: "--set KEY=VALUE"

  Lookup body_names, joint_names; // to indices in the scene
  bool names_in_doubt;            // after a faulty `repeat`, an unknown name may not be a fault
  Lookup model_keys;              // to indices of `models`, so that equal shapes are made once
  Model **models;
  int model_count;
} Reader;

Place place_of_node(const Reader *reader, const Node *node);
// Adds an error, and returns false.
bool fault(Reader *reader, const Node *node, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool should_stop(const Reader *reader);

// ---- Keys (read_keys.c) -------------------------------------------------------------------------

// The keys of one record, by row of its table. An override hides what the file says, which hides
// what it merges in; `rank` counts those layers from the top.
typedef struct Keys {
  const FieldTable *table;
  const Node *map;
  const Node *keys[MOST_FIELDS]; // NULL where absent; the value is the key's `next`
  int rank[MOST_FIELDS];
} Keys;

bool gather_keys(Reader *reader, const Node *map, const FieldTable *table, Keys *keys);
const Node *given(const Keys *keys, const char *name); // the value, or NULL
// Reads the shape or joint type, and drops the keys that it does not have. -1 after a fault.
int read_kind(Reader *reader, Keys *keys, const char *name);
void keep_one_of(Reader *reader, Keys *keys, const char *first, const char *second);
// Reads every key but those for lists of records, points, triangles and files.
void read_keys(Reader *reader, Keys *keys, void *record);
bool read_record(Reader *reader, const Node *map, const FieldTable *table, void *record);
const Node *first_item(Reader *reader, const Node *list, const char *name); // NULL if it has none

// ---- Values (read_numbers.c, read_values.c) -----------------------------------------------------

bool read_number(Reader *reader, const Node *node, const Field *field, double *number);
// A list of exactly `count`. Those that an override leaves alone keep their values.
bool read_numbers(Reader *reader, const Node *node, const Field *field, int count, double *numbers);
// Adds an error and returns true if the node is a key that runs into its value, as in `mass:1`.
bool explain_tight_colon(Reader *reader, const Node *node);
bool read_value(Reader *reader, const Node *node, const Field *field, void *record);
int read_word(Reader *reader, const Node *node, const char *key, const char *const *words);

// ---- The parts of a scene -----------------------------------------------------------------------

void apply_override(Reader *reader, Node *root, const char *assignment);
void read_model(Reader *reader, Keys *keys, SceneShape *shape);              // if its type has one
Model *read_mesh_file(Reader *reader, const Node *node, tp_shape_type type); // gives a reference
void read_bodies(Reader *reader, const Node *list);
void read_joints(Reader *reader, const Node *list);
void read_expectations(Reader *reader, const Node *list);

// An index in the scene, or -1 after a fault.
int find_named_body(Reader *reader, const Node *name);

#endif
