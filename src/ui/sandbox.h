// What the tools and panels of the window share, and what they may ask of it.
// Bodies and joints are named by the scene's ids, where 0 is none.
#ifndef UI_SANDBOX_H
#define UI_SANDBOX_H

#include "render/renderer.h"
#include "sim/recorder.h"

// What panels ask of the frame loop.
typedef struct FrameControls {
  int fps;       // the cap; 0 for none and no vsync; TP_AUTO for the screen's own rate
  float load_ms; // busy_work() to add to every frame
} FrameControls;

// What is under the cursor.
typedef struct Pointer {
  bool in_scene; // rather than over a panel or outside the window; if not, the rest is stale
  vec2s pixel;
  tp_ray ray;
  uint32_t body; // the nearest that the ray meets
  tp_hit hit;    // on that body
} Pointer;

typedef struct Sandbox {
  Sim *sim;
  Recorder *recorder;
  Renderer *renderer;
  const View *view;   // of this frame
  const Scene *scene; // as edited, which is how a restart finds it; keep no pointer into it
  Camera camera;      // sized in the window's coordinates
  Pointer pointer;
  FrameControls frames;

  // Read only. With several bodies selected, these are the latest and the one before it. The
  // simulation is already told to watch the first and the joint.
  uint32_t selected_body, paired_body, selected_joint;

  TextList step_set; // the overrides of the lesson's step that are in force; read only

  // For this frame's picture. The first two are cleared before the panels' updates.
  Marks marks;
  const uint32_t *tints; // as in Picture
  bool x_ray;            // likewise

  // The rest is the window's own.
  struct Docks *docks;
  struct Editor *editor;
} Sandbox;

int sandbox_slot(const Sandbox *sandbox, uint32_t body); // in the view, at once; -1 if it is gone
// In place of what was selected. `paired` may be 0.
void sandbox_select(Sandbox *sandbox, uint32_t body, uint32_t paired);
void sandbox_select_joint(Sandbox *sandbox, uint32_t joint);

// Changes the running world and the scene, as an edit that can be undone. Start from
// sandbox->scene->settings. Changes made during one drag of a widget are undone together.
void sandbox_set_settings(Sandbox *sandbox, const tp_settings *settings);

void sandbox_restart(Sandbox *sandbox);
void sandbox_open(Sandbox *sandbox, const char *path_or_name); // asks before edits are lost
// Does what a step of the scene's lesson says: its `set` or `restart`, then its view and camera.
// A `set` reads the scene again, so that it and the rest take effect some frames later.
void sandbox_follow_step(Sandbox *sandbox, int index);

// A line over the scene for a few seconds. The colour is GUI_TEXT, GUI_WARNING or GUI_BAD.
void sandbox_notify(Sandbox *sandbox, uint32_t color, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Shows the file browser, with `name` suggested, and asks before a file is replaced. If the user
// goes on, `write` is called with the open file in a later frame; failures are reported for it.
typedef void FileWriter(Sandbox *sandbox, void *context, FILE *file);
void sandbox_export(Sandbox *sandbox, const char *name, FileWriter *write, void *context);

// A paused window sleeps until there is input or a new snapshot. This asks for one more frame.
void sandbox_keep_awake(Sandbox *sandbox);

#endif
