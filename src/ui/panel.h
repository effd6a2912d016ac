// A panel is one titled block of widgets (gui.h). It can also draw over the scene.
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
// The bottom dock is as tall as its panels, and scrolls if they need more than half the window (22
// em). So give a graph its height in ems, and keep a panel there under 12 em.
//
// The user can drag the inner edge of a dock, and can enlarge one panel to fill the window.
//
// To add one, define a Panel in a file of its own and list it in panels.c.
#ifndef UI_PANEL_H
#define UI_PANEL_H

#include "ui/gui.h"
#include "ui/sandbox.h"

typedef enum Dock { DOCK_LEFT, DOCK_RIGHT, DOCK_BOTTOM, DOCKS } Dock;

// Every function but `draw` may be NULL. All but `draw` are called for closed panels too.
typedef struct Panel {
  const char *name;  // the word of panel_names by which a scene file opens it
  const char *title; // shown in its header and in the Panels menu
  const char *help;  // a sentence for the tooltip in that menu
  Dock dock;

  size_t state_size; // the size of `state`, which starts zeroed
  // It is called once, before there is a scene.
  void (*start)(Sandbox *sandbox, void *state);
  // It is called once, while the simulation still exists.
  void (*stop)(Sandbox *sandbox, void *state);

  // It is called when a different scene is opened, and not for a restart or a reload.
  void (*scene_opened)(Sandbox *sandbox, void *state);
  // It is called when a scene or a lesson's step asks for overlays, plots and so on. The sandbox
  // itself applies `panels`, `select`, `pair`, `fps` and the pacing.
  void (*apply_view)(Sandbox *sandbox, void *state, const SceneView *view);

  // It is called in every frame before the scene is drawn. It may add debug drawing, or set
  // sandbox->tints.
  void (*update)(Sandbox *sandbox, void *state, bool open);
  // It is called to make the widgets, in every frame in which the panel is open and unfolded.
  void (*draw)(Sandbox *sandbox, void *state);
} Panel;

// These let one panel work with another.
void *panel_state(const Sandbox *sandbox, const Panel *panel);
bool panel_is_open(const Sandbox *sandbox, const Panel *panel);
// Returns whether the user has enlarged the panel or set its dock's height. A graph should then
// fill gui_height().
bool panel_has_set_height(const Sandbox *sandbox, const Panel *panel);
void open_panel(Sandbox *sandbox, const Panel *panel, bool open);

#endif
