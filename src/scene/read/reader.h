// Declarations that the files of the scene reader share. An error never stops the reader. It
// reports the error, keeps the default value and continues, so that one pass finds everything that
// is wrong with a file.
//
//   text --document.c--> tree --overrides.c--> tree --read_*.c--> Scene
#ifndef SCENE_READER_H
#define SCENE_READER_H

#include "base/hash_map.h"
#include "scene/import/mesh_file.h"
#include "scene/keys/format.h"
#include "scene/measure/expectation.h"
#include "scene/yaml/document.h"

// A spelling suggestion considers at most this many names, so that it is quick in a huge scene.
#define MAX_NAMES_COMPARED 5000

typedef struct Reader {
  Document document;
  Scene *scene;
  const char *path, *folder; // The folder is a prefix for mesh paths, and may be empty.
  Diagnostics *diagnostics;
  const atomic_bool *cancel;
  TextList overrides; // "--set KEY=VALUE" for each override, to locate its errors

  HashMap body_names, joint_names; // from a name to its index in the scene
  // After an invalid `repeat` some bodies are missing, so an unknown name may not be an error.
  bool names_incomplete;
  int earlier_errors;     // those that `diagnostics` held before this scene
  bool parameters_failed; // so no expression can be evaluated
  HashMap asset_keys;     // from a key to an index in `assets`, so that equal shapes are built once
  GeometryAsset **assets;
  int asset_count;
} Reader;

SourceLocation node_location(const Reader *reader, const Node *node);
// Adds an error at the node's location, and returns false.
bool report_error(Reader *reader, const Node *node, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool should_stop(const Reader *reader);
bool has_errors(const Reader *reader);

// ---- Keys (read_keys.c) -------------------------------------------------------------------------

// The keys that the file gives for one record, indexed by their rows in its table. A key can come
// from several layers: an override replaces the record's own key, which replaces a key merged in
// with `<<`. `rank` is the layer that each key came from, and 0 has the highest priority.
typedef struct Keys {
  const FieldTable *table;
  const Node *map;
  const Node *keys[MAX_FIELDS]; // NULL where absent; the value is the key's `next`
  int rank[MAX_FIELDS];
  int kind; // as read_kind() found it, or -1
} Keys;

bool gather_keys(Reader *reader, const Node *map, const FieldTable *table, Keys *keys);
const Node *given(const Keys *keys, const char *name); // the value, or NULL
// Reads the shape or joint type, and drops the keys that this type lacks. Returns -1 on an error.
int read_kind(Reader *reader, Keys *keys, const char *name);
// Of two keys that exclude each other, keeps the one with higher priority. A tie is an error.
void keep_one_of(Reader *reader, Keys *keys, const char *first, const char *second);
// Reads every key into `record`, except for lists of records, points, triangles and files.
void read_keys(Reader *reader, Keys *keys, void *record);
bool read_record(Reader *reader, const Node *map, const FieldTable *table, void *record);
const Node *first_item(Reader *reader, const Node *list, const char *name); // NULL if it has none

// ---- Values (read_numbers.c, read_values.c) -----------------------------------------------------

bool read_number(Reader *reader, const Node *node, const Field *field, double *number);
// Reads a list of exactly `count` numbers. A NODE_UNCHANGED item leaves its number as it is.
bool read_numbers(Reader *reader, const Node *node, const Field *field, int count, double *numbers);
// Adds an error and returns true if the node lacks a space after its colon, as in `mass:1`.
bool explain_missing_space(Reader *reader, const Node *node);
bool read_value(Reader *reader, const Node *node, const Field *field, void *record);
int read_word(Reader *reader, const Node *node, const char *key, const char *const *words);

// ---- Expressions (read_parameters.c) ------------------------------------------------------------

const char *expression_of(const Node *node); // what follows its '=', or NULL if it has none
bool read_expression(Reader *reader, const Node *node, double *value);
bool report_expression_error(Reader *reader, const Node *node, char *cause); // frees `cause`

// ---- The parts of a scene -----------------------------------------------------------------------

void apply_override(Reader *reader, Node *root, const char *assignment);
// Reads the geometry asset of a hull, mesh, heightfield or compound. Other shapes have none.
void read_geometry(Reader *reader, Keys *keys, SceneShape *shape);
// Takes a heightfield's `size` from the keys if it is written as [x, z].
void read_flat_size(Reader *reader, Keys *keys, SceneShape *shape);
// The caller releases the asset. Returns NULL on an error.
GeometryAsset *read_mesh_file(Reader *reader, const Node *node, tp_shape_type type);
void read_parameters(Reader *reader, const Node *map);
void read_bodies(Reader *reader, const Node *list);
void read_joints(Reader *reader, const Node *list);
void read_forces(Reader *reader, const Node *list);
// Joins each of the last `count` bodies to the one before it, as the keys of a `join` say.
void read_join(Reader *reader, const Node *map, int count);
void read_controls(Reader *reader, const Node *list);
void read_expectations(Reader *reader, const Node *list);
void check_locked_keys(Reader *reader, const Node *list);

void read_soft_bodies(Reader *reader, const Node *list);
const SceneSoft *find_named_soft(const Reader *reader, const char *name); // NULL if there is none
// Checks an expectation's `node`, and what else differs if its body is soft.
void check_soft_subject(Reader *reader, const Keys *keys, const Expectation *entry);
// Returns the body's index in the scene, or -1 on an error.
int find_named_body(Reader *reader, const Node *name);
int find_named_joint(Reader *reader, const Node *name); // likewise

#endif
