// A scene as plain data: what a scene file says, with repeats written out and names resolved.
//
//   file --load_scene--> Scene --build_world--> tp_world
//   file <--save_scene-- Scene <-capture_world- tp_world
//
// Every pointer in these structs is owned: use the copy_ and free_ functions, which also count the
// references to shapes. A zeroed struct may be freed. Separate values may be used on separate
// threads. Running out of memory ends the program with a message.
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "base/diagnostics.h"
#include "base/hash_map.h"
#include "base/text.h"
#include "physics/topple.h"
#include "scene/measure/expectation.h"

#include <stdatomic.h>
#include <stdio.h>

#define SCENE_VERSION 1
#define SCENE_MAX_BODIES 1000000
#define SCENE_MAX_BYTES (256u << 20)
#define SCENE_MAX_DEPTH 32

#define NO_COLOR 0xffffffffu // the renderer picks one

// ---- Bodies and joints --------------------------------------------------------------------------

// The points, triangles or parts of a shape and the file that they came from. Shared: see model.h.
typedef struct Model Model;

// A shape as it is written, before scaling.
typedef struct SceneShape {
  tp_shape_type type;
  vec3s size;
  float radius, length;
  vec3s scale;
  Model *model; // of a hull, mesh or compound
} SceneShape;

typedef struct SceneBody {
  uint32_t id;         // lasts through edits; 0 until it is in a scene, and index + 1 when loaded
  char *name;          // NULL if it has none: see body_label()
  uint32_t color;      // 0xRRGGBB or NO_COLOR
  tp_body_def def;     // ready for tp_add_body(); edit it freely, except for its shape
  SceneShape shape;    // after editing this or `visual_model`, call refresh_scene_body()
  Model *visual_model; // or NULL
  tp_shape visual;     // a scaled mesh to draw in place of def.shape, if its geometry is not NULL
  vec3s degrees;       // the rotation as written; ignored once def.rotation differs from it
  int entry, copy;     // which copy of which of Scene.entries it began as; entry is -1 for none
  int line, column;    // in the file; 0 if it came from none
} SceneBody;

typedef struct SceneJoint {
  uint32_t id;      // as a body's; joints are counted apart
  char *name;       // may be NULL
  uint32_t a, b;    // ids of bodies; b is 0 for the world
  tp_joint_def def; // with frames and length worked out; build_world() fills in def.a and def.b
} SceneJoint;

SceneBody default_scene_body(tp_shape_type type); // a hull, mesh or compound still needs its model
SceneBody copy_scene_body(const SceneBody *body);
void free_scene_body(SceneBody *body);
// Makes def.shape and `visual` from what is written, and checks the whole body.
tp_status refresh_scene_body(SceneBody *body);

SceneJoint default_scene_joint(tp_joint_type type);
SceneJoint copy_scene_joint(const SceneJoint *joint);
void free_scene_joint(SceneJoint *joint);

// Degrees about the fixed x, then y, then z axes.
versors rotation_from_degrees(vec3s degrees);
vec3s degrees_from_rotation(versors rotation);

// ---- What a scene asks of the window ------------------------------------------------------------

typedef struct SceneCamera {
  bool given; // otherwise the view frames the scene
  vec3s position, target;
} SceneCamera;

// Each value is TP_AUTO, NULL or not given where the file leaves it alone.
typedef struct SceneView {
  TextList panels, overlays, plots; // words of panel_names, overlay_names and plot_names
  char *select, *pair;              // names: the selected body, and one to inspect it against
  TextList compare;                 // KEY=VALUE: world settings of a second run, drawn as ghosts
  int paused;                       // 0 or 1
  float speed;                      // 1 is real time
  float load_ms;                    // as --load-ms
  int loop, smoothing;              // indices of loop_names and smoothing_names
  int fps;                          // as --fps
  int catch_up;                     // the most steps made up at once; 0 for no limit
} SceneView;

typedef struct LessonStep {
  char *title, *text; // either may be NULL
  TextList set;       // KEY=VALUE, as for --set: the scene restarts with these
  bool restart;       // also when nothing is set
  SceneView view;
  SceneCamera camera;
} LessonStep;

typedef struct Lesson {
  LessonStep *steps;
  int step_count;
  char *source; // the file of Topple's source to read next, or NULL
} Lesson;

// ---- Scenes -------------------------------------------------------------------------------------

typedef struct Scene {
  char *path;          // as given to load_scene(), or a bundled scene's name; NULL for a new one
  bool bundled;        // so there is no file to watch or to save over
  bool has_comments;   // which saving would lose
  char *title, *notes; // either may be NULL
  tp_settings settings;
  SceneCamera camera;
  SceneView view;
  Lesson lesson;

  SceneBody *bodies; // both in order of id
  SceneJoint *joints;
  Expectation *expectations;
  int body_count, joint_count, expectation_count;
  uint32_t last_body_id, last_joint_id; // the highest so far

  // Entries of the file with `repeat` or `relative_to`. Saving writes one again if it still gives
  // exactly the bodies that name it.
  struct SceneEntry *entries;
  int entry_count;
} Scene;

Scene *create_scene(void); // empty, with default settings
Scene *copy_scene(const Scene *scene);
Scene *copy_scene_without_bodies(const Scene *scene); // or joints: add the edited ones to it
void clear_scene(Scene *scene);                       // of its bodies and joints
void free_scene(Scene *scene);                        // accepts NULL

// These put in a copy, in place of the one with its id if there is one, and return its index. An id
// of 0 takes the next that is free. Nothing else may grow those arrays.
int add_scene_body(Scene *scene, const SceneBody *body);
int add_scene_joint(Scene *scene, const SceneJoint *joint);
void remove_scene_body(Scene *scene, uint32_t id); // and its joints
void remove_scene_joint(Scene *scene, uint32_t id);
int scene_body_index(const Scene *scene, uint32_t id); // -1 if there is none
int scene_joint_index(const Scene *scene, uint32_t id);

// The body's name, or "#INDEX" written into the buffer.
#define BODY_LABEL_SIZE 16
const char *body_label(const SceneBody *body, int index, char buffer[BODY_LABEL_SIZE]);
const char *label_for(const char *name, int index, char buffer[BODY_LABEL_SIZE]); // likewise
int find_scene_body(const Scene *scene, const char *label); // -1 if there is none
int find_scene_joint(const Scene *scene, const char *name);
// For finding many bodies: index the names once, and free_lookup() the index afterwards.
Lookup index_body_names(const Scene *scene);
int look_up_body(const Scene *scene, const Lookup *names, const char *label);

// ---- Reading ------------------------------------------------------------------------------------

typedef struct LoadOptions {
  TextList set;              // KEY=VALUE overrides, in order (borrowed)
  const atomic_bool *cancel; // loading fails soon after this becomes true; may be NULL
} LoadOptions;

// From a file, or else a bundled scene of that name. Returns NULL after adding at least one error
// to `problems`; warnings may be added either way. `options` may be NULL.
Scene *load_scene(const char *path_or_name, const LoadOptions *options, Problems *problems);
Scene *load_bundled_scene(const char *name, const LoadOptions *options, Problems *problems);
// From memory. `path` is for messages, and mesh files are looked for beside it.
Scene *parse_scene(const char *text, size_t size, const char *path, const LoadOptions *options,
                   Problems *problems);

// Applies one KEY=VALUE of a `world` key. False, with nothing changed, for anything else.
bool set_world_key(tp_settings *settings, const char *assignment, Problems *problems);

// Bundled scenes are named by their path under scenes/, such as "stack" or "lessons/01-bounce".
TextList bundled_scene_names(void); // in order, "default" first and lessons last

// ---- Worlds -------------------------------------------------------------------------------------

// Which body and joint of a world each one of a scene became.
typedef struct SceneHandles {
  tp_body *bodies;
  tp_joint *joints;
} SceneHandles;

// In the new world, body i and joint i of the scene are in slot i. `handles` may be NULL.
// Returns NULL after adding an error to `problems`.
tp_world *build_world(const Scene *scene, SceneHandles *handles, Problems *problems);
void free_scene_handles(SceneHandles *handles);

// Takes a body's pose and velocities from the world. One that has not moved keeps what was written.
void capture_body(SceneBody *body, const tp_world *world, tp_body handle);
// The same for every body, and the settings. Bodies that are gone are dropped, with their joints.
void capture_world(Scene *scene, const tp_world *world, const SceneHandles *handles);

// Warns of bodies that start deep inside one another, in a world that has just been built.
void warn_of_overlaps(const Scene *scene, const tp_world *world, Problems *problems);

// ---- Writing ------------------------------------------------------------------------------------

// Replaces the file in one move or, after adding an error to `problems`, leaves it as it was.
bool save_scene(const Scene *scene, const char *path, Problems *problems);
// Mesh paths are written relative to `folder`.
void write_scene(const Scene *scene, const char *folder, FILE *out);
void write_scene_schema(FILE *out); // the JSON Schema of scene files

#endif
