// This file has the window's private state, and the functions that its parts share. Panels need
// only sandbox.h.
#ifndef UI_EDITOR_H
#define UI_EDITOR_H

#include "base/lists.h"
#include "base/memory.h"
#include "render/film.h"
#include "render/soft_marks.h"
#include "ui/edit/document.h"
#include "ui/edit/selection.h"
#include "ui/edit/soft_edits.h"
#include "ui/files/files.h"
#include "ui/input.h"
#include "ui/panels.h"
#include "ui/picking.h"
#include "ui/space.h"
#include "ui/tools/tools.h"
#include "ui/window.h"

#include <stdlib.h>
#include <string.h>

#define TOOL_COLOR 0x1d6fe0 // the colour of what the tools draw in the scene

// More messages than this would hide too much of the scene.
enum { MAX_STATUS_MESSAGES = 3 };

typedef struct StatusMessage {
  char *text; // NULL for none
  uint32_t color;
  double until; // when it expires, in s from os_now()
} StatusMessage;

// A web page offers these services to the sandbox that runs in it.
typedef struct Page {
  void (*download)(const char *path); // A file that the sandbox writes is otherwise only in memory.
  void (*share)(Sandbox *sandbox);
} Page;

typedef struct Editor {
  const Page *page; // NULL on a desktop
  Input input;
  Document document;
  Selection selection;
  Tools tools;
  Files files;
  StatusMessage messages[MAX_STATUS_MESSAGES]; // The newest is last.

  KeySet sent_keys;  // the keys of the scene's controls that the simulation knows to be held
  uint64_t keys_run; // the run that was told

  SceneView launch; // pacing from the command line
  Quality quality;
  float text_scale; // multiplies the screen's own scale
  bool panels_hidden;
  const Panel *enlarged; // the panel that fills the window, or NULL
  bool help, full_screen, screenshot_asked, quit;
  int hold_frames;    // Input waits this many frames, while a dialog takes the keyboard focus.
  int awake_frames;   // frames still to draw before the window may sleep
  double frame_time;  // s, from os_now()
  double shown_time;  // when the view last showed every edit
  float elapsed;      // s since the previous frame, up to a limit
  FilmFormat filming; // what the user has asked to record
  struct Film *film;
  struct Viewport *viewport;
  bool drawing_failed; // in the previous frame, so the user has been told
} Editor;

// ---- sandbox.c ----------------------------------------------------------------------------------

typedef struct Screen {
  int width, height;             // in the window's coordinates
  int pixel_width, pixel_height; // of the framebuffer; 0 while the window is minimised
  float content_scale;           // the system's scale for text, in pixels per point
} Screen;

void start_sandbox(Sandbox *sandbox, GLFWwindow *window, Scene *scene, const Launch *launch);
void stop_sandbox(Sandbox *sandbox);
bool sandbox_needs_frame(const Sandbox *sandbox);
// Returns false if the window has no area to draw in.
bool sandbox_frame(Sandbox *sandbox, Screen screen);

// ---- viewport.c ---------------------------------------------------------------------------------

void draw_viewport(Sandbox *sandbox, Screen screen, float scale);
void free_viewport(struct Viewport *viewport);
void take_screenshot(Sandbox *sandbox, Screen screen);

// ---- docks.c ------------------------------------------------------------------------------------

void start_panels(Sandbox *sandbox);
void stop_panels(Sandbox *sandbox);
void update_panels(Sandbox *sandbox);
void notify_panels_of_scene(Sandbox *sandbox);
void apply_view_to_panels(Sandbox *sandbox, const SceneView *view);
const Panel *find_panel(const char *name); // or NULL
// Opens the inspector for this selection, unless the user has closed it.
void offer_inspector(Sandbox *sandbox);
GuiRect draw_docks(Sandbox *sandbox, GuiRect room); // returns the area that is left free
float bottom_dock_height(const Sandbox *sandbox);   // as last drawn

// ---- driving.c ----------------------------------------------------------------------------------

void send_held_keys(Sandbox *sandbox);
char *describe_controls(const Controls *controls); // The caller frees the text.

// ---- toolbar.c, help.c and status_line.c --------------------------------------------------------

float draw_toolbar(Sandbox *sandbox, float width); // returns its height
void draw_help(Sandbox *sandbox, GuiRect room);
// It also draws the hint below the messages.
void draw_status_line(Sandbox *sandbox, GuiRect room);
bool status_has_expired(const Sandbox *sandbox);
void free_status_messages(Sandbox *sandbox);

#endif
