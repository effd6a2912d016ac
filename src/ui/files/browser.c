// The file browser is a dialog in which the user clicks a name or types a whole path.
#include "base/os/folder.h"
#include "ui/editor.h"

#include <errno.h>

// These sizes are in ems. They fit a long path, and a window of 1280 x 720.
#define BROWSER_WIDTH 38
#define LIST_HEIGHT 17
#define FOCUS_FRAMES 3 // frames until the name field has the keyboard focus

static bool is_folder(const char *path) { return os_file_info(path).kind == OS_FOLDER; }

// Returns the full path of a name that the user typed. The caller frees it.
static char *path_of(const Browser *browser, const char *name) {
  bool from_home = name[0] == '~' && (!name[1] || os_is_separator(name[1]));
  char *home = from_home ? os_home_folder() : NULL;
  char *path = home ? format_text("%s%s", home, name + 1) : os_join_path(browser->folder, name);
  free(home);
  return path;
}

static void set_error(Browser *browser, const char *path) {
  const char *reason = strerror(errno);
  free(browser->error);
  browser->error = format_text("%s: %s.", path, reason);
}

void free_browser(Browser *browser) {
  free_text_list(&browser->folders);
  free_text_list(&browser->files);
  free(browser->error);
  browser->error = NULL;
}

static bool enter_folder(Browser *browser, const char *path) {
  char *resolved = os_real_path(path);
  TextList names = {0};
  if (!resolved || !os_list_folder(resolved, &names)) {
    set_error(browser, path);
    free(resolved);
    free_text_list(&names);
    return false;
  }
  free_browser(browser);
  snprintf(browser->folder, sizeof browser->folder, "%s", resolved);
  for (int i = 0; i < names.count; i++) {
    const char *name = names.items[i];
    char *whole = os_join_path(resolved, name);
    if (name[0] != '.' && is_folder(whole))
      add_text(&browser->folders, name);
    else if (name[0] != '.' && has_ending(name, browser->options.endings))
      add_text(&browser->files, name);
    free(whole);
  }
  free_text_list(&names);
  free(resolved);
  return true;
}

static void enter_named_folder(Browser *browser, const char *name) {
  char *path = path_of(browser, name);
  enter_folder(browser, path);
  free(path);
}

void open_browser(Sandbox *sandbox, BrowserOptions options, const char *name) {
  Browser *browser = &sandbox->editor->files.browser;
  end_gesture(sandbox);
  browser->options = options;
  browser->open = browser->refocus = true;
  snprintf(browser->name, sizeof browser->name, "%s", name);
  // The browser starts in the folder of the scene's file, or else where it was last.
  const char *own = has_own_file(sandbox->scene) ? sandbox->scene->path : NULL;
  char *folder = own ? os_folder_of(own) : copy_text(*browser->folder ? browser->folder : ".");
  if (!enter_folder(browser, folder) && !enter_folder(browser, ".")) enter_folder(browser, "/");
  free(folder);
}

// Returns the chosen path, which the caller frees, or NULL if the browser is to stay open.
static char *resolve_name(Browser *browser) {
  browser->refocus = true;
  if (!*browser->name) return NULL;
  char *path = path_of(browser, browser->name);
  if (is_folder(path)) {
    if (enter_folder(browser, path)) *browser->name = 0;
    free(path);
    return NULL;
  }
  bool exists = os_file_exists(path);
  if (!has_ending(path, browser->options.endings) && (browser->options.creates || !exists)) {
    char *longer = format_text("%s%s", path, browser->options.endings[0]);
    free(path);
    path = longer;
    exists = os_file_exists(path);
  }
  if (exists || browser->options.creates) return path;
  set_error(browser, path);
  free(path);
  return NULL;
}

// Returns true if a file was double-clicked.
static bool draw_list(Browser *browser) {
  bool taken = false;
  int entered = -1;
  gui_begin_inset_box("list", 0,
                      fminf(LIST_HEIGHT * gui_em(), gui_screen_height() - 12 * gui_em()));
  for (int i = 0; i < browser->folders.count; i++) {
    char *label = format_text("%s/", browser->folders.items[i]);
    if (gui_item(label, "folder", false)) entered = i;
    free(label);
  }
  for (int i = 0; i < browser->files.count; i++) {
    const char *name = browser->files.items[i];
    bool clicked = gui_item(name, NULL, strcmp(name, browser->name) == 0);
    if (clicked) snprintf(browser->name, sizeof browser->name, "%s", name);
    browser->refocus |= clicked;
    taken |= gui_double_clicked() && strcmp(name, browser->name) == 0;
  }
  if (browser->files.count == 0) gui_dim("No %s files here.", browser->options.endings[0]);
  gui_end_box();
  if (entered >= 0) {
    char *path = os_join_path(browser->folder, browser->folders.items[entered]);
    enter_folder(browser, path);
    browser->refocus = true;
    free(path);
  }
  return taken;
}

static void accept_path(Sandbox *sandbox, const char *path) {
  const BrowserOptions *options = &sandbox->editor->files.browser.options;
  if (options->creates && os_file_exists(path))
    ask(sandbox, ASK_REPLACE, path, options->take);
  else
    options->take(sandbox, path);
}

void draw_browser(Sandbox *sandbox) {
  Editor *editor = sandbox->editor;
  Browser *browser = &editor->files.browser;
  if (!gui_begin_dialog(browser->options.title, BROWSER_WIDTH * gui_em())) return;
  if (gui_button("↑ Up")) enter_named_folder(browser, "..");
  gui_same_line();
  if (gui_button("Home")) enter_named_folder(browser, "~");
  gui_same_line();
  gui_inline_text(GUI_DIM, "%s", browser->folder);
  bool taken = draw_list(browser);

  gui_inline_text(GUI_DIM, "Name");
  gui_same_line();
  if (browser->refocus) gui_focus_next(), editor->hold_frames = FOCUS_FRAMES;
  browser->refocus = false;
  gui_next_width(gui_width());
  taken |= gui_entry(" name", browser->name, sizeof browser->name);
  if (browser->error) gui_colored(GUI_BAD, "%s", browser->error);
  gui_gap();
  taken |= gui_wide_toggle(browser->options.verb, true, 6 * gui_em());
  gui_same_line();
  bool cancelled = gui_button("Cancel") || editor->input.widget_key == GLFW_KEY_ESCAPE;

  char *path = taken && !cancelled ? resolve_name(browser) : NULL;
  if (path || cancelled) gui_close_dialog(), browser->open = false;
  gui_end_dialog();
  if (cancelled) editor->files.pending = PENDING_NONE;
  if (path) accept_path(sandbox, path);
  free(path);
}
