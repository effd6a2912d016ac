// What the mouse does in the scene.
#ifndef UI_TOOLS_TOOLS_H
#define UI_TOOLS_TOOLS_H

#include "ui/sandbox.h"

typedef enum Tool { TOOL_CARRY, TOOL_SELECT, TOOL_PLACE, TOOL_JOIN } Tool;

// What the button that is down is doing.
typedef enum Drag {
  DRAG_NONE,
  DRAG_UNDECIDED, // the cursor has barely moved, so it may yet be a click
  DRAG_SPENT,     // nothing more
  DRAG_ORBIT,
  DRAG_PAN,
  DRAG_CARRY,
  DRAG_HANDLE,
  DRAG_BAND
} Drag;

typedef struct Gesture {
  Drag drag;
  int button, mods;
  Pointer start;
  vec3s start_point; // that was hit, in the frame of its body
} Gesture;

// The size and weight that suit new and thrown bodies to the scene.
typedef struct Yardstick {
  float size;    // m: of a typical body, rounded
  float density; // kg/m^3
} Yardstick;

// A body that is being moved while paused, as it was when the drag began.
typedef struct Origin {
  uint32_t id;
  tp_pose pose;
} Origin;

typedef struct Carry {
  uint32_t body;
  bool editing;           // it is moved directly, because time stands still
  bool dangling;          // it is free to turn about the point that is held
  bool confirmed;         // the simulation has been seen to hold it
  vec3s local;            // the point that is held, in the body's frame
  vec3s start, point;     // and in the world
  vec3s normal;           // of the plane through `point` in which the cursor moves it
  versors rotation, turn; // the body's at the start, and what has been added since
} Carry;

// Handles 0 to 2 move along x, y and z; 3 to 5 turn about them.
enum { NO_HANDLE = -1, FIRST_RING = 3, HANDLES = 6 };

typedef struct Handles {
  bool withheld; // the scene made the selection, to show something that handles would cover
  int hovered;   // or being dragged
  vec3s pivot;   // as the drag began
  vec3s grip;    // the point of the handle that was taken
  float amount;  // m or degrees so far
} Handles;

typedef struct Placer {
  SceneBody models[TP_SHAPE_TYPES]; // what each key places; its rotation is the turn
  tp_shape_type shape;
  bool stack, align; // centre on the top of a stack; lie flat on a sloping face
  bool possible;     // in this frame, at `pose`
  tp_pose pose;
} Placer;

typedef enum AnchorChoice { ANCHOR_CLICK, ANCHOR_CENTER, ANCHOR_BETWEEN } AnchorChoice;

typedef struct Joiner {
  int type;            // a tp_joint_type
  int anchor;          // an AnchorChoice
  int axis;            // 0 to 2 for the world's, or 3 for the normal of the face first clicked
  uint32_t first;      // the body that was clicked first, or 0
  vec3s point, normal; // of that click, in that body's frame
} Joiner;

typedef struct Tools {
  Tool tool;
  Gesture gesture;
  Yardstick yardstick;
  bool snap;       // to the grid
  float grid;      // m
  Origin *origins; // an stb_ds array
  Carry carry;
  Handles handles;
  Placer placer;
  Joiner joiner;
  Camera goal; // that the camera glides to
  bool gliding;
} Tools;

// ---- gestures.c ---------------------------------------------------------------------------------

void start_tools(Sandbox *sandbox);
void stop_tools(Sandbox *sandbox);
void choose_tool(Sandbox *sandbox, Tool tool);
void use_tools(Sandbox *sandbox);   // acts on this frame's mouse
void mark_tools(Sandbox *sandbox);  // previews and handles
void end_gesture(Sandbox *sandbox); // whatever the button was doing, it does no more
// The body under the cursor, unless it is static and far larger than the rest: ground or a wall.
uint32_t pointed_piece(const Sandbox *sandbox);
float grid_step(const Sandbox *sandbox); // 0 while snapping is off

// ---- navigation.c -------------------------------------------------------------------------------

void glide_to(Sandbox *sandbox, Camera goal);
void glide_camera(Sandbox *sandbox);
Camera scene_camera(const Sandbox *sandbox, const SceneCamera *wish); // or one that frames it all
void frame_selection(Sandbox *sandbox);
// Backs away until a point is in view, in such a way that the cursor stays on what it points at.
void keep_in_view(Sandbox *sandbox, vec3s point);

// ---- carry.c ------------------------------------------------------------------------------------

bool start_carry(Sandbox *sandbox);  // of the body that was pressed; false if it cannot be moved
bool update_carry(Sandbox *sandbox); // false once the body is gone
void end_carry(Sandbox *sandbox);
void mark_carry(Sandbox *sandbox);
void throw_ball(Sandbox *sandbox);

// ---- handles.c ----------------------------------------------------------------------------------

void remember_origins(Sandbox *sandbox); // of the selection
// Puts them where they were, turned about a pivot and then shifted.
void move_origins(Sandbox *sandbox, vec3s pivot, versors turn, vec3s shift);
void find_hovered_handle(Sandbox *sandbox);
void start_handle(Sandbox *sandbox);
void drag_handle(Sandbox *sandbox);
void mark_handles(Sandbox *sandbox);

// ---- stock.c: the bodies that can be placed. ----------------------------------------------------

Yardstick measure_scene(const Scene *scene);
SceneBody stock_body(tp_shape_type type, Yardstick yardstick);
void restock(Sandbox *sandbox); // after a scene is opened

extern const char *const mesh_endings[];
void browse_for_mesh(Sandbox *sandbox);
void place_mesh_file(Sandbox *sandbox,
                     const char *path); // as a hull, unless a mesh is being placed

// ---- place.c ------------------------------------------------------------------------------------

void choose_shape(Sandbox *sandbox, tp_shape_type shape);
void aim_placer(Sandbox *sandbox);
void place_body(Sandbox *sandbox);
void turn_placer(Sandbox *sandbox, float degrees);
void mark_placer(Sandbox *sandbox);

// ---- join.c -------------------------------------------------------------------------------------

bool joins_by_length(tp_joint_type type); // a rod, rope or spring has an anchor at each end
void click_to_join(Sandbox *sandbox);
void mark_joiner(Sandbox *sandbox);

#endif
