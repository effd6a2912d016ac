// A panel: one titled block of widgets (gui.h), and what it does to the scene's picture.
//
// Panels do not place themselves. Each names a dock, where the open ones are stacked in the order
// of the table in panels.c, so no two can overlap. At 1280 x 720, where an em is 15 pixels:
//
//   +------------------------------------------------------+
//   | toolbar                                              |
//   +-----------+-----------------------------+------------+
//   | DOCK_LEFT |          the scene          | DOCK_RIGHT |   a column scrolls, and is there
//   |  17 em    +-----------------------------+   21 em    |   only while it has an open panel
//   |           | DOCK_BOTTOM: 44 em or more  |            |
//   +-----------+-----------------------------+------------+
//
// The bottom dock is as high as its panels, and scrolls beyond half the window: 22 em. So give a
// graph its height in ems, and keep a panel there under 12 em.
//
// To add one, define a Panel in a file of its own and list it in panels.c.
#ifndef UI_PANEL_H
#define UI_PANEL_H

#include "ui/gui.h"
#include "ui/sandbox.h"

typedef enum Dock { DOCK_LEFT, DOCK_RIGHT, DOCK_BOTTOM, DOCKS } Dock;

// Every function but `draw` may be NULL. All but `draw` are called for closed panels too.
typedef struct Panel {
  const char *name;  // by which a scene file opens it: a word of panel_names
  const char *title; // in its header and in the Panels menu
  const char *help;  // a sentence, for that menu
  Dock dock;

  size_t state_size; // of the `state` that the functions get, which starts zeroed
  void (*start)(Sandbox *sandbox, void *state); // once, before there is a scene
  void (*stop)(Sandbox *sandbox, void *state);  // once, while the simulation still exists

  // A scene was opened in place of another. Not for a restart, or for the same scene read again.
  void (*scene_opened)(Sandbox *sandbox, void *state);
  // A scene or a lesson's step asks for these overlays, plots and so on. The sandbox itself sees to
  // `panels`, `select`, `pair`, `fps` and the pacing.
  void (*apply_view)(Sandbox *sandbox, void *state, const SceneView *view);

  // Every frame, before the scene is drawn: add to sandbox->marks, or set sandbox->tints.
  void (*update)(Sandbox *sandbox, void *state, bool open);
  // Every frame in which it is open and unfolded: make its widgets.
  void (*draw)(Sandbox *sandbox, void *state);
} Panel;

// For panels that work together.
void *panel_state(const Sandbox *sandbox, const Panel *panel);
bool panel_is_open(const Sandbox *sandbox, const Panel *panel);
void open_panel(Sandbox *sandbox, const Panel *panel, bool open);

#endif
