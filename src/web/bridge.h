// The sandbox in a web page. The C files of this folder take the place of their namesakes under
// ui/, and the scripts in page/ do what only a script can. This file lists the calls between them.
// page/topple.d.ts gives the scripts' view of the same calls.
//
// Files live in memory, in the current folder. The scripts put there what the user picks, and
// download what the sandbox writes.
#ifndef WEB_BRIDGE_H
#define WEB_BRIDGE_H

#include "ui/editor.h"

#include <emscripten/emscripten.h>

// A scene passes between the program and the scripts in these files. They are in the current
// folder, because the paths of the scene's meshes are relative to that.
#define WORK_FILE ".work.yaml"
#define LOST_WORK_FILE ".lost.yaml"

// The page has one sandbox, which lasts until the page is closed.
extern Sandbox page_sandbox;

// ---- The scripts call these. --------------------------------------------------------------------

#define EXPORTED EMSCRIPTEN_KEEPALIVE

// window.c
EXPORTED bool web_start(const char *path, bool bundled, int width, int height, int workers);
EXPORTED void web_frame(int width, int height, int pixel_width, int pixel_height);
EXPORTED void web_set_hidden(bool hidden);
EXPORTED void web_set_full_screen(bool full_screen);
EXPORTED void web_notify(const char *text, bool warning);
EXPORTED void web_show_problem(const char *title, const char *text);

// events.c
EXPORTED void web_move(float x, float y);
EXPORTED void web_leave(void);
EXPORTED void web_button(int button, bool down, int mods);
EXPORTED void web_wheel(float right, float up);
EXPORTED void web_key(int key, int action, int mods);
EXPORTED void web_character(int code_point);
EXPORTED void web_drop(const char *path);
EXPORTED void web_redraw(void);
EXPORTED bool web_is_over_panel(void);
EXPORTED bool web_is_typing(void);

// browser.c
EXPORTED void web_take_picked_file(const char *path);

// autosave.c
EXPORTED bool web_set_origin(const char *path, bool bundled, bool unsaved);
EXPORTED void web_keep_work(void);
EXPORTED void web_offer_lost_work(const char *path, bool bundled);

// filming.c
EXPORTED void web_end_film(void);

// description.c
EXPORTED const char *web_describe(void);

// ---- The program calls these (bridge.c). Each calls its namesake in page/services.js. -----------

void page_download(const char *path);
void page_pick_file(const char *endings);
void page_copy_text(const char *text);
void page_set_full_screen(bool full_screen);
void page_set_filming(bool filming);
void page_open_chapter(const char *name);

// For these two the scene is in WORK_FILE. `path` is the scene's own, or NULL for a new scene.
void page_share(const char *path);
void page_keep_work(const char *path, bool bundled, bool unsaved);
void page_keep_name(const char *name); // The scene is a bundled one with no edits.

void page_find_lost_work(void);   // If there is any, web_offer_lost_work() is called later.
void page_unpack_lost_work(void); // into LOST_WORK_FILE
void page_release_lost_work(bool discard);

// ---- The C files share these. -------------------------------------------------------------------

void forget_widgets(void); // Call this before each frame, for web_describe().

// Writes the scene as it starts to WORK_FILE. On failure it tells the user and returns false.
bool write_work_file(Sandbox *sandbox);

#endif
