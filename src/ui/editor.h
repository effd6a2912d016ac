// The window's own state, and what its parts call in one another. Panels need only sandbox.h.
#ifndef UI_EDITOR_H
#define UI_EDITOR_H

#include "base/memory.h"
#include "render/lists.h"
#include "ui/edit/document.h"
#include "ui/edit/selection.h"
#include "ui/files/files.h"
#include "ui/input.h"
#include "ui/panels.h"
#include "ui/picking.h"
#include "ui/space.h"
#include "ui/tools/tools.h"
#include "ui/window.h"

#include <stdlib.h>
#include <string.h>

#define TOOL_COLOR 0x1d6fe0 // of marks that a tool draws in the scene

enum { MOST_NOTES = 3 };

typedef struct Note {
  char *text; // NULL for none
  uint32_t color;
  double until; // by clock_now()
} Note;

typedef struct Editor {
  Input input;
  Document document;
  Selection selection;
  Tools tools;
  Files files;
  Note notes[MOST_NOTES]; // the latest last

  SceneView launch; // pacing from the command line
  Quality quality;
  float text_scale; // on top of the screen's own
  bool bare;        // the panels are hidden
  bool help, full_screen, screenshot_asked, quit;
  int hold_frames;   // for which input waits, while a dialog takes the keyboard
  int awake_frames;  // still to draw before it may sleep
  double frame_time; // by clock_now()
  double shown_time; // when the view last showed every edit
  float elapsed;     // s since the previous frame, or a short while if that was long ago
  struct Backdrop *backdrop;
} Editor;

// ---- sandbox.c ----------------------------------------------------------------------------------

typedef struct Screen {
  int width, height;             // in the window's coordinates
  int pixel_width, pixel_height; // of the framebuffer; 0 while the window is minimised
  float content_scale;           // pixels that the system would give to one point of text
} Screen;

void start_sandbox(Sandbox *sandbox, GLFWwindow *window, Scene *scene, const Launch *launch);
void stop_sandbox(Sandbox *sandbox);
bool sandbox_needs_frame(const Sandbox *sandbox);
bool sandbox_frame(Sandbox *sandbox, Screen screen); // false if there was no room to draw

// ---- backdrop.c: the picture of the scene, behind the panels. -----------------------------------

void draw_backdrop(Sandbox *sandbox, Screen screen, float scale);
void free_backdrop(struct Backdrop *backdrop);
void take_screenshot(Sandbox *sandbox, Screen screen);

// ---- docks.c ------------------------------------------------------------------------------------

void start_panels(Sandbox *sandbox);
void stop_panels(Sandbox *sandbox);
void update_panels(Sandbox *sandbox);
void tell_panels_of_scene(Sandbox *sandbox);
void apply_view_to_panels(Sandbox *sandbox, const SceneView *view);
const Panel *find_panel(const char *name); // or NULL
void offer_inspector(Sandbox *sandbox);    // opens it for this selection, unless the user closed it
GuiRect draw_docks(Sandbox *sandbox, GuiRect room); // returns what they leave clear
float bottom_dock_height(const Sandbox *sandbox);   // as last drawn

// ---- toolbar.c, help.c and notes.c --------------------------------------------------------------

float draw_toolbar(Sandbox *sandbox, float width); // returns its height
void draw_help(Sandbox *sandbox, GuiRect room);
void draw_notes(Sandbox *sandbox, GuiRect room); // and the hint below them
bool notes_have_expired(const Sandbox *sandbox);
void free_notes(Sandbox *sandbox);

#endif
