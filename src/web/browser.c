// A page cannot look into the user's folders. So a file is opened with the web browser's own
// picker, and saving asks only for the name of the download.
#include "web/bridge.h"

#define DIALOG_WIDTH 28 // ems, which fit a long name
#define FOCUS_FRAMES 3  // frames until the name field has the keyboard focus

void open_browser(Sandbox *sandbox, BrowserOptions options, const char *name) {
  Browser *browser = &sandbox->editor->files.browser;
  end_gesture(sandbox);
  browser->options = options;
  browser->open = browser->refocus = options.creates;
  snprintf(browser->name, sizeof browser->name, "%s", name);
  if (options.creates) return;
  char *endings = NULL;
  for (const char *const *ending = options.endings; *ending; ending++)
    append_text(&endings, "%s%s", endings ? "," : "", *ending);
  page_pick_file(endings);
  free(endings);
}

void web_take_picked_file(const char *path) {
  const Files *files = &page_sandbox.editor->files;
  if (!files->question && !files->browser.options.creates)
    files->browser.options.take(&page_sandbox, path);
}

void free_browser(Browser *browser) { (void)browser; } // It allocates nothing.

// Returns the name of the download, which the caller frees. A download has no folder.
static char *complete_name(const Browser *browser) {
  const char *const *endings = browser->options.endings;
  char *name =
      format_text("%s%s", browser->name, has_ending(browser->name, endings) ? "" : endings[0]);
  for (char *slash; (slash = strchr(name, '/'));) *slash = '-';
  return name;
}

void draw_browser(Sandbox *sandbox) {
  Editor *editor = sandbox->editor;
  Browser *browser = &editor->files.browser;
  if (!gui_begin_dialog(browser->options.title, DIALOG_WIDTH * gui_em())) return;
  gui_dim("The file goes to your browser's downloads, under this name:");
  if (browser->refocus) gui_focus_next(), editor->hold_frames = FOCUS_FRAMES;
  browser->refocus = false;
  gui_next_width(gui_width());
  bool entered = gui_entry(" name", browser->name, sizeof browser->name);
  gui_gap();
  bool clicked = gui_wide_toggle(browser->options.verb, true, 6 * gui_em());
  gui_same_line();
  bool cancelled = gui_button("Cancel") || editor->input.widget_key == GLFW_KEY_ESCAPE;
  bool taken = (entered || clicked) && *browser->name && !cancelled;
  if (taken || cancelled) gui_close_dialog(), browser->open = false;
  gui_end_dialog();
  if (cancelled) editor->files.pending = PENDING_NONE;
  if (!taken) return;
  char *name = complete_name(browser);
  browser->options.take(sandbox, name);
  free(name);
}
