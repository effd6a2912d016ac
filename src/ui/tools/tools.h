// The tools decide what the mouse does in the scene.
#ifndef UI_TOOLS_TOOLS_H
#define UI_TOOLS_TOOLS_H

#include "physics/topple_shapes.h"
#include "ui/sandbox.h"
#include "ui/tools/flat.h"
#include "ui/tools/instruments.h"
#include "ui/tools/soft_tools.h"

typedef enum Tool {
  TOOL_DRAG,
  TOOL_SELECT,
  TOOL_PLACE,
  TOOL_PLACE_SOFT,
  TOOL_JOIN,
  TOOL_FORCE
} Tool;

// This is what the mouse button that is held down is doing.
typedef enum Drag {
  DRAG_NONE,
  DRAG_UNDECIDED, // the cursor has barely moved, so it may yet be a click
  DRAG_ENDED,     // the gesture has ended, though the button is still down
  DRAG_ORBIT,
  DRAG_PAN,
  DRAG_BODY,
  DRAG_GIZMO,
  DRAG_INSTRUMENT,
  DRAG_BOX_SELECT
} Drag;

typedef struct Gesture {
  Drag drag;
  int button, mods;
  Pointer start;
  vec3s start_point; // the point that was hit, in its body's frame
} Gesture;

// The scene scale is a typical size, density and mass. New and thrown bodies are made to match it.
typedef struct SceneScale {
  float size;    // m, rounded
  float density; // kg/m^3
  float mass;    // kg, rounded
} SceneScale;

// This is a body's pose at the start of a drag while paused.
typedef struct StartPose {
  uint32_t id;
  tp_pose pose;
} StartPose;

typedef struct BodyDrag {
  uint32_t body;
  // The simulation is paused, so the body is moved directly and not by the mouse joint.
  bool editing;
  bool free_to_rotate;    // about the point that is held
  bool confirmed;         // a snapshot has shown that the mouse joint holds it
  vec3s local;            // the point that is held, in the body's frame
  vec3s start, point;     // that point in the world, at the start and now
  vec3s normal;           // of the plane through `point` in which the cursor moves it
  versors rotation, turn; // the body's rotation at the start, and the rotation added since
} BodyDrag;

// Parts 0 to 2 of the gizmo move along x, y and z. Parts 3 to 5 rotate about them.
enum { NO_GIZMO_PART = -1, FIRST_RING = 3, GIZMO_PARTS = 6 };

typedef struct Gizmo {
  // The scene made the selection, to show something that the gizmo would cover.
  bool hidden;
  int hovered;  // the part that is under the cursor or being dragged
  vec3s pivot;  // where it was when the drag began
  vec3s grip;   // the point of the gizmo that the user pressed
  float amount; // m or degrees so far
} Gizmo;

// A preset is a body with a role, which takes the place of the model for its shape.
typedef enum Preset { PRESET_SENSOR, PRESET_CONVEYOR, PRESET_CHARACTER } Preset;

typedef struct Placer {
  SceneBody models[SCENE_SHAPE_TYPES]; // the body that is placed for each shape type
  tp_shape_type shape;
  // These centre a new body on top of a stack, and lay it flat on a sloping face.
  bool stack, align;
  bool possible; // in this frame, a body can be placed at `pose`
  tp_pose pose;
} Placer;

typedef enum AnchorChoice { ANCHOR_CLICK, ANCHOR_CENTER, ANCHOR_BETWEEN } AnchorChoice;

enum { MAX_JOIN_POINTS = 64 };

typedef struct Joiner {
  int type;            // a tp_joint_type
  int anchor;          // an AnchorChoice
  int axis;            // 0 to 2 for the world's, or 3 for the normal of the face first clicked
  uint32_t first;      // the body that was clicked first, or 0
  vec3s point, normal; // of that click, in that body's frame
  int node;            // the node that was clicked, if that body is soft
  vec3s points[MAX_JOIN_POINTS]; // the pulleys, or the points of a path, that were clicked since
  int point_count;
} Joiner;

typedef struct ForceTool {
  int type;      // a tp_force_type
  bool at_click; // a push acts where the body is clicked, and not at its centre of mass
  uint32_t body; // that is to be pushed, or 0 before it is clicked
  vec3s point;   // of that click, in the body's frame
} ForceTool;

typedef struct Tools {
  Tool tool;
  Gesture gesture;
  SceneScale scene_scale;
  bool snap;              // moves snap to the grid
  float grid;             // m
  StartPose *start_poses; // an stb_ds array
  BodyDrag body_drag;
  Gizmo gizmo;
  Placer placer;
  SoftPlacer soft_placer;
  Joiner joiner;
  ForceTool force;
  FlatMode flat;
  Instruments instruments;
  Camera goal; // where the camera animation ends
  bool camera_animating;
  uint32_t followed;   // the body that the camera moves with, or 0
  vec3s followed_from; // where that body was when the camera last moved with it
} Tools;

// ---- gestures.c ---------------------------------------------------------------------------------

void start_tools(Sandbox *sandbox);
void stop_tools(Sandbox *sandbox);
void choose_tool(Sandbox *sandbox, Tool tool);
void use_tools(Sandbox *sandbox);          // acts on this frame's mouse
void draw_tool_overlays(Sandbox *sandbox); // draws previews and the gizmo
void end_gesture(Sandbox *sandbox);        // Ends whatever the held button was doing.
// Returns the body under the cursor, or 0 if that is the ground or a wall: a static body that is
// far larger than the rest.
uint32_t pointed_body(const Sandbox *sandbox);
float grid_step(const Sandbox *sandbox); // 0 while snapping is off

// ---- navigation.c -------------------------------------------------------------------------------

void animate_camera_to(Sandbox *sandbox, Camera goal);
void animate_camera(Sandbox *sandbox);
// Returns the requested camera, or else one that frames the whole scene.
Camera scene_camera(const Sandbox *sandbox, const SceneCamera *requested);
// The camera keeps the place beside the body that it has when the body is at its start.
void follow_body(Sandbox *sandbox, uint32_t body);
vec3s followed_start(const Sandbox *sandbox);
void toggle_following(Sandbox *sandbox); // Centres the selected body and follows it, or stops.
void frame_selection(Sandbox *sandbox);
// Moves the camera back until a point is in view, while the cursor stays on what it points at.
void keep_in_view(Sandbox *sandbox, vec3s point);

// ---- body_drag.c --------------------------------------------------------------------------------

// Starts to drag the body that was pressed. Returns false if it cannot be moved.
bool start_body_drag(Sandbox *sandbox);
bool update_body_drag(Sandbox *sandbox); // false once the body is gone
void end_body_drag(Sandbox *sandbox);
void draw_body_drag(Sandbox *sandbox);
void throw_ball(Sandbox *sandbox);

// ---- gizmo.c ------------------------------------------------------------------------------------

void record_start_poses(Sandbox *sandbox); // Records the poses of the selection.
// Sets those bodies to their recorded poses, rotated about a pivot and then shifted.
void move_from_start_poses(Sandbox *sandbox, vec3s pivot, versors turn, vec3s shift);
bool shows_gizmo(const Sandbox *sandbox);
void find_hovered_gizmo_part(Sandbox *sandbox);
void start_gizmo_drag(Sandbox *sandbox);
void update_gizmo_drag(Sandbox *sandbox);
void draw_gizmo(Sandbox *sandbox);

// ---- default_bodies.c ---------------------------------------------------------------------------

SceneScale measure_scene(const Scene *scene);
SceneBody default_body_for_scale(tp_shape_type type, SceneScale scene_scale);
SceneBody preset_body(Preset preset, SceneScale scene_scale);
const char *preset_name(const SceneBody *body); // such as "sensor"; NULL for an ordinary body
void reset_default_bodies(Sandbox *sandbox);    // Call this after a scene is opened.

extern const char *const mesh_endings[], *const picture_endings[];
void browse_for_mesh(Sandbox *sandbox);
// A PNG file becomes a heightfield. Any other becomes a hull, unless the Place tool is set to
// meshes.
void place_mesh_file(Sandbox *sandbox, const char *path);

// ---- place.c ------------------------------------------------------------------------------------

// A hit beyond this many times the camera's distance is ignored, so that no body is placed at the
// horizon.
#define MAX_PLACE_DISTANCE 6

// Raises an unrotated shape until it overlaps no rigid body. Returns false if it finds no room.
bool find_room_above(const View *view, const tp_shape *shape, vec3s *position);
void choose_shape(Sandbox *sandbox, tp_shape_type shape);
void choose_preset(Sandbox *sandbox, Preset preset);
void update_placer(Sandbox *sandbox);
void place_body(Sandbox *sandbox);
void turn_placer(Sandbox *sandbox, float degrees);
void draw_place_preview(Sandbox *sandbox);

// ---- add_force.c --------------------------------------------------------------------------------

SceneForce default_force_for_scale(tp_force_type type, SceneScale scale);
void choose_force(Sandbox *sandbox, tp_force_type type); // One that has no place is added at once.
void click_to_add_force(Sandbox *sandbox);
void draw_force_preview(Sandbox *sandbox);
const char *force_tool_hint(const Sandbox *sandbox);

// ---- join.c -------------------------------------------------------------------------------------

void click_to_join(Sandbox *sandbox);
void draw_join_preview(Sandbox *sandbox);
const char *join_hint(const Joiner *joiner); // what to click next

#endif
