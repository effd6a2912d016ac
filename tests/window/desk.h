// This fixture runs the real window on the test's own X server, and drives it with xdotool.
//
// The window runs in the test's process, a frame at a time. So a test can wait for the very thing
// that it expects, and find where a body or a button is on screen. Nothing here waits for a time.
#ifndef WINDOW_DESK_H
#define WINDOW_DESK_H

#include "support/check.h"
#include "ui/editor.h"

#include <sys/types.h>

enum { DESK_WIDTH = 1100, DESK_HEIGHT = 700 };

// For cmocka: a start and a stop around a group, and clear_desk() after each test.
int start_desk(void **state);
int start_desk_with_pixels(void **state); // for tests that read what was drawn
int stop_desk(void **state);
int clear_desk(void **state);
#define DESK_TEST(name) cmocka_unit_test_teardown(name, clear_desk)

// ---- Files, in a folder that is emptied after each test. ----------------------------------------

const char *desk_path(const char *name); // holds until the fourth call after
const char *write_desk_file(const char *name, const char *text); // returns its path
char *read_desk_file(const char *name);                          // for free()
Scene *load_desk_scene(const char *name);
int count_autosaves(void);

// ---- The window ---------------------------------------------------------------------------------

extern Sandbox *sandbox;

void open_sandbox(const char *path, bool paused);
void close_sandbox(void);
bool has_quit(void);
Window *desk_window(void);

double wait_limit(void);
void frame_within(double limit, const char *condition, const char *file, int line);

// Runs frames until the condition holds. It fails only after far longer than any machine needs.
#define WAIT_UNTIL(condition)                                                                      \
  for (double limit = wait_limit(); !(condition);)                                                 \
  frame_within(limit, #condition, __FILE__, __LINE__)

void settle(void); // until all input has been acted on, and the view shows the result

// ---- The user. Each returns once the window has settled. ----------------------------------------

void xdotool(const char *format, ...) __attribute__((format(printf, 1, 2))); // words as for a shell
void type_text(const char *text);
void point_at(vec2s pixel);
void click_at(vec2s pixel);
void drag(vec2s from, vec2s to);

bool is_on_show(const char *label);
GuiRect widget(const char *label); // waits for it
void click_widget(const char *label);
void enter_value(const char *label, const char *text); // in a row's last field

// ---- What is on screen --------------------------------------------------------------------------

uint32_t id_named(const char *name); // in the view; 0 if there is none
int bodies_shown(void);
bool all_asleep(void);
vec3s position_of(const char *name);
vec2s pixel_at(vec3s point);
vec2s pixel_of(const char *name);

// ---- The program itself, as another process. ----------------------------------------------------

// Its output goes to the desk file "output". The list ends with NULL.
pid_t start_topple(const char *const *arguments);
void wait_for_title(const char *pattern);
int wait_for_exit(pid_t process); // returns its status as waitpid() gives it

#endif
