// A scene as plain data: the contents of a scene file, with repeats expanded and names resolved.
//
// Each struct owns what it points to. Use the copy_ and free_ functions, which also count the
// references to shapes. A zeroed struct may be freed. Different values may be used on different
// threads. Running out of memory ends the program with a message.
#ifndef SCENE_MODEL_SCENE_DATA_H
#define SCENE_MODEL_SCENE_DATA_H

#include "base/diagnostics.h"
#include "base/hash_map.h"
#include "base/text.h"
#include "physics/topple_character.h"
#include "physics/topple_forces.h"
#include "physics/topple_joints.h"
#include "physics/topple_shapes.h"
#include "scene/model/controls.h"
#include "scene/model/expectation.h"
#include "scene/model/parameters.h"
#include "scene/yaml/size_limits.h"

#include <stdatomic.h>
#include <stdio.h>

#define SCENE_VERSION 1

#define NO_COLOR 0xffffffffu // the renderer picks one

// ---- Bodies and joints --------------------------------------------------------------------------

// The points, triangles or parts of a shape. Many bodies can share one: see geometry_asset.h.
typedef struct GeometryAsset GeometryAsset;

// A scene has one more type of shape than the engine, for which a heightfield is a mesh.
#define SCENE_HEIGHTFIELD TP_SHAPE_TYPES
enum { SCENE_SHAPE_TYPES = SCENE_HEIGHTFIELD + 1 };

// A shape as the file writes it, with its scale not yet applied. It starts with the same members as
// a tp_shape, so the offsets in tp_describe_shape()'s parameters apply to it too.
typedef struct SceneShape {
  tp_shape_type type;
  vec3s size;
  float radius, length;
  vec3s scale;
  GeometryAsset *asset; // of a hull, mesh, heightfield or compound
} SceneShape;

typedef struct SceneCharacter {
  tp_character_def def;
  vec3s walk; // how it is steered at the start
} SceneCharacter;

// What makes a body a conveyor, a sensor, sticky or a character. See build/roles.h.
typedef struct SceneRoles {
  vec3s surface_velocity;
  bool is_sensor, is_sticky, is_character;
  SceneCharacter character;
} SceneRoles;

static inline bool is_conveyor(const SceneRoles *roles) {
  vec3s velocity = roles->surface_velocity;
  return velocity.x != 0 || velocity.y != 0 || velocity.z != 0;
}

typedef struct SceneBody {
  // The id stays the same through edits. It is 0 until the body is in a scene, and loading sets it
  // to the body's index + 1.
  uint32_t id;
  char *name;      // NULL if it has none: see body_label()
  uint32_t color;  // 0xRRGGBB or NO_COLOR
  tp_body_def def; // ready for tp_add_body(); edit it freely, except for its shape
  tp_fluid_coefficients fluid;
  SceneShape shape;            // Call refresh_scene_body() after editing this or `visual_asset`.
  GeometryAsset *visual_asset; // or NULL
  tp_shape visual; // a scaled mesh to draw in place of def.shape, if its geometry is not NULL
  vec3s degrees;   // the rotation as written; ignored once def.rotation differs from it
  SceneRoles roles;
  // The index in Scene.entries that made this body (-1 for none), and which of its copies this is.
  int entry, copy;
  int line, column; // its location in the file; 0 if it was not loaded from one
} SceneBody;

typedef struct SceneJoint {
  uint32_t id;        // like a body's id, but numbered separately
  char *name;         // may be NULL
  uint32_t a, b;      // ids of bodies; b is 0 for the world, and both are 0 for a gear
  uint32_t geared[2]; // ids of the joints that a gear couples
  // Its frames and length are already computed. build_world() fills in the handles.
  union {
    tp_joint_spec spec; // It holds a reference to its path.
    tp_joint_def def;   // short for spec.def
  };
  int line, column; // as for a body
} SceneJoint;

// A hull, mesh or compound has no asset yet, and the caller must give it one.
SceneBody default_scene_body(tp_shape_type type);
SceneBody copy_scene_body(const SceneBody *body);
void free_scene_body(SceneBody *body);
// Rebuilds def.shape and `visual` from `shape` and `visual_asset`, and validates the whole body.
tp_status refresh_scene_body(SceneBody *body);

SceneJoint default_scene_joint(tp_joint_type type);
SceneJoint copy_scene_joint(const SceneJoint *joint);
void free_scene_joint(SceneJoint *joint);
static inline bool is_gear_on(const SceneJoint *gear, uint32_t joint) {
  return gear->geared[0] == joint || gear->geared[1] == joint;
}

// These convert Euler angles: degrees about the fixed x, then y, then z axes.
versors rotation_from_degrees(vec3s degrees);
vec3s degrees_from_rotation(versors rotation);

// ---- Forces -------------------------------------------------------------------------------------

typedef struct SceneForce {
  uint32_t id;      // like a body's id, but numbered separately
  char *name;       // may be NULL
  uint32_t body;    // the id of the only body that it acts on, or 0
  tp_force_def def; // build_world() fills in def.body.
  // These two are set only in a list that is kept beside a world.
  tp_force handle;
  float running_scale; // of a push, which tp_scale_push() may have changed
} SceneForce;

// A scene has few forces, so they are copied and edited as one list. It is in order of id.
typedef struct ForceList {
  SceneForce *items;
  int count;
  uint32_t last_id; // the highest so far
} ForceList;

ForceList copy_forces(const ForceList *forces);
void free_forces(ForceList *forces);
// Inserts a copy and returns its index, as add_scene_body() does.
int add_force(ForceList *forces, const SceneForce *force);
void remove_force(ForceList *forces, uint32_t id);
int force_index(const ForceList *forces, uint32_t id); // -1 if there is none

// ---- View, camera and lesson --------------------------------------------------------------------

typedef struct SceneCamera {
  bool given; // otherwise the view frames the scene
  vec3s position, target;
  bool orthographic;
} SceneCamera;

// A value that the file leaves out is TP_AUTO, NULL, or a list whose `given` is false.
typedef struct SceneView {
  TextList panels, overlays, plots; // words of panel_names, overlay_names and plot_names
  char *select, *pair;              // names: the selected body, and one to inspect it against
  char *follow;                     // the name of a body that the camera moves with
  TextList graphs;                  // see measure/graph_request.h
  float strobe;                     // s between flashes
  TextList compare;                 // KEY=VALUE: world settings of a second run, drawn translucent
  int paused;                       // 0 or 1
  float speed;                      // 1 is real time
  float load_ms;                    // as --load-ms
  int loop, smoothing;              // indices of loop_names and smoothing_names
  int fps;                          // as --fps
  int catch_up;                     // the most steps run at once to catch up; 0 for no limit
} SceneView;

typedef struct LessonStep {
  char *title, *text; // either may be NULL
  char *predict;      // the label of an expectation whose result the student guesses, or NULL
  TextList set;       // KEY=VALUE, as for --set: the scene restarts with these
  bool restart;       // restarts the scene even if `set` is empty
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
  char *path;   // as given to load_scene(), or a bundled scene's name; NULL for a new one
  bool bundled; // A bundled scene has no file to watch or to overwrite.
  // The text that it was read from, if that has more than values: comments, templates or
  // expressions. Saving changes this text, whose mesh paths start from `source_folder`.
  char *source, *source_folder;
  char *title, *notes; // either may be NULL
  tp_settings settings;
  SceneCamera camera;
  SceneView view;
  Lesson lesson;
  Parameters parameters;
  Controls controls;
  TextList locked; // keys, as for --set, that a file marked against this one may not change

  SceneBody *bodies; // both in order of id
  SceneJoint *joints;
  ForceList forces;
  Expectation *expectations;
  int body_count, joint_count, expectation_count;
  uint32_t last_body_id, last_joint_id; // the highest so far

  // The entries of `bodies` that use `repeat` or `relative_to`. Saving writes such an entry again
  // if expanding it still gives exactly the bodies that refer to it.
  struct BodyEntry *entries;
  int entry_count;

  struct SceneSoft *soft; // see soft.h
} Scene;

Scene *create_scene(void);          // empty, with default settings
SceneView default_scene_view(void); // changes nothing in the window
void clear_scene(Scene *scene);     // removes its bodies, joints and forces

// These insert a copy and return its index. The copy replaces any item that has the same id, and an
// id of 0 is given the next unused one. No other code may grow those two arrays.
int add_scene_body(Scene *scene, const SceneBody *body);
int add_scene_joint(Scene *scene, const SceneJoint *joint);
void remove_scene_body(Scene *scene, uint32_t id);     // and its joints and forces
void remove_scene_joint(Scene *scene, uint32_t id);    // and its gears
int scene_body_index(const Scene *scene, uint32_t id); // -1 if there is none
int scene_joint_index(const Scene *scene, uint32_t id);

// The body's name, or "#INDEX" written into the buffer.
#define BODY_LABEL_SIZE 16
const char *body_label(const SceneBody *body, int index, char buffer[BODY_LABEL_SIZE]);
const char *label_for(const char *name, int index, char buffer[BODY_LABEL_SIZE]);
int find_scene_body(const Scene *scene, const char *label);    // -1 if there is none
int unnamed_body_index(const Scene *scene, const char *label); // for "#INDEX"; -1 if there is none
int find_scene_joint(const Scene *scene, const char *name);
int find_scene_force(const Scene *scene, const char *name);
int unnamed_joint_index(const Scene *scene, const char *label);
// To find many bodies quickly, index the names once. Free the index with free_hash_map().
HashMap index_body_names(const Scene *scene);
int look_up_body(const Scene *scene, const HashMap *names, const char *label);

#endif
