// The sandbox is the state that the window's tools and panels share, with the functions that they
// may call. Bodies and joints are named by the scene's ids, where 0 is none.
#ifndef UI_SANDBOX_H
#define UI_SANDBOX_H

#include "render/renderer.h"
#include "sim/recorder.h"
#include "ui/gui.h"

// Panels set these to control the frame loop.
typedef struct FrameControls {
  int fps;       // the cap; 0 for none and no vsync; TP_AUTO for the screen's own rate
  float load_ms; // busy_work() to add to every frame
} FrameControls;

// The pointer describes what is under the cursor.
typedef struct Pointer {
  // It is false over a panel or outside the window, and the other members are then stale.
  bool in_scene;
  vec2s pixel;
  tp_ray ray;
  uint32_t body; // the nearest body that the ray hits
  tp_hit hit;    // where it hits that body
  int node;      // the nearest node, if that body is soft
} Pointer;

typedef struct Sandbox {
  Sim *sim;
  Recorder *recorder;
  Renderer *renderer;
  const View *view;   // of this frame
  const Scene *scene; // This is the edited scene at its start. Keep no pointer into it.
  Camera camera;      // Its size is in the window's coordinates.
  Pointer pointer;
  GuiRect room; // the part of the window that no panel covered in the previous frame
  FrameControls frames;

  // These are read-only. If several bodies are selected, the first two are the latest and the one
  // before it. The simulation already watches `selected_body` and `selected_joint`.
  uint32_t selected_body, paired_body, selected_joint, selected_force;

  TextList step_set; // the overrides of the present lesson step; read-only

  // These are drawn in this frame. The first two are cleared before the panels' updates.
  DebugDrawList debug_draw;
  const uint32_t *tints; // a colour for each body, or NULL
  bool x_ray;            // moving bodies are drawn see-through

  // The remaining members are private to the window.
  struct Docks *docks;
  struct Editor *editor;
} Sandbox;

// Returns the body's slot in the view, in constant time, or -1 if it is gone or is soft.
int sandbox_slot(const Sandbox *sandbox, uint32_t body);
float sandbox_mass(const Sandbox *sandbox, uint32_t body); // 0 if it has no slot
// These replace the selection. `paired` may be 0.
void sandbox_select(Sandbox *sandbox, uint32_t body, uint32_t paired);
void sandbox_select_joint(Sandbox *sandbox, uint32_t joint);
void sandbox_select_force(Sandbox *sandbox, uint32_t force);

// Changes the running world and the scene, as an edit that can be undone. Start from
// sandbox->scene->settings. Changes made during one drag of a widget are undone together.
void sandbox_set_settings(Sandbox *sandbox, const tp_settings *settings);

void sandbox_restart(Sandbox *sandbox);
// It asks before edits are lost.
void sandbox_open(Sandbox *sandbox, const char *path_or_name);
// Applies a step of the scene's lesson: its `set` or `restart`, then its view and camera. A `set`
// reads the scene again, so the step takes effect some frames later.
void sandbox_follow_step(Sandbox *sandbox, int index);

// Shows a message in the status line for a few seconds. The colour is GUI_TEXT, GUI_WARNING or
// GUI_BAD.
void sandbox_notify(Sandbox *sandbox, uint32_t color, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Shows the file browser with `name` suggested, and asks before a file is replaced. If the user
// confirms, `write` is called with the open file in a later frame. The sandbox reports any write
// error.
typedef void FileWriter(Sandbox *sandbox, void *context, FILE *file);
void sandbox_export(Sandbox *sandbox, const char *name, FileWriter *write, void *context);

// A paused window sleeps until there is input or a new snapshot. This asks for one more frame.
void sandbox_keep_awake(Sandbox *sandbox);

#endif
