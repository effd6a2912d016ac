// This file saves scenes, and exports data from panels.
#include "ui/editor.h"

#include <errno.h>
#include <strings.h>

const char *const scene_endings[] = {".yaml", ".yml", ".json", NULL};

bool has_ending(const char *name, const char *const *endings) {
  const char *dot = strrchr(name, '.');
  for (; dot && *endings; endings++)
    if (strcasecmp(dot, *endings) == 0) return true;
  return false;
}

// Changing the settings of a bundled scene does not count as unsaved work.
bool is_unsaved(const Sandbox *sandbox) {
  return has_unsaved_edits(&sandbox->editor->document.undo, !sandbox->scene->bundled);
}

bool has_own_file(const Scene *scene) { return scene->path && !scene->bundled; }

static bool is_json(const char *path) {
  return has_ending(path, (const char *const[]){".json", NULL});
}

static const char *scene_name(const Scene *scene) {
  return scene->path ? os_file_name(scene->path) : "untitled";
}

const char *scene_title(const Sandbox *sandbox) {
  return sandbox->scene->title ? sandbox->scene->title : scene_name(sandbox->scene);
}

char *window_title(const Sandbox *sandbox) {
  char *name = printable_text(scene_name(sandbox->scene));
  char *title =
      format_text("%s%s%s - Topple", sandbox->editor->filming ? "Recording (F9 stops): " : "", name,
                  is_unsaved(sandbox) ? "*" : "");
  free(name);
  return title;
}

void deliver_file(const Sandbox *sandbox, const char *path) {
  if (sandbox->editor->page) sandbox->editor->page->download(path);
}

void announce_file(Sandbox *sandbox, const char *name) {
  deliver_file(sandbox, name);
  char *path = sandbox->editor->page ? NULL : os_real_path(name);
  sandbox_notify(sandbox, GUI_TEXT, "Saved %s", path ? path : name);
  free(path);
}

char *unused_file_name(const char *ending) {
  for (int number = 1;; number++) {
    char *name = format_text("topple-%03d.%s", number, ending);
    if (!os_file_exists(name)) return name;
    free(name);
  }
}

static void note_saved(Sandbox *sandbox, const char *path, SceneCamera camera) {
  Document *document = &sandbox->editor->document;
  Files *files = &sandbox->editor->files;
  close_edit(&document->undo);
  document->undo.saved = document->undo.done;
  char *kept = copy_text(path);
  free(document->scene->path);
  document->scene->path = kept;
  document->scene->bundled = false;
  document->scene->camera = camera;
  files->source = os_file_info(kept);
  files->known = files->source;
  files->changed_on_disk = false;
  files->last_saved_id = document->scene->last_body_id;
  // The overrides are in the file now.
  free_text_list(&files->launch_set);
  free_text_list(&sandbox->step_set);
}

static void write_scene_to(Sandbox *sandbox, const char *path) {
  Files *files = &sandbox->editor->files;
  Document *document = &sandbox->editor->document;
  // Until the view has caught up, the shown state would lack the latest edits.
  bool start = files->save_flags & SAVE_START || !view_shows_edits(document);
  Scene *scene = start ? copy_scene(document->scene) : shown_scene(document);
  scene->camera = present_camera(sandbox);
  Diagnostics diagnostics = {0};
  bool saved = save_scene(scene, path, &diagnostics);
  if (saved) note_saved(sandbox, path, scene->camera);
  if (saved) files->start_replaced = !start && has_moved_from_start(document, files->last_saved_id);
  free_scene(scene);
  show_problems(sandbox, saved ? "Saved, with warnings" : "Not saved. Any old file is unchanged",
                diagnostics);
  if (!saved) {
    files->pending = PENDING_NONE;
    return;
  }
  deliver_file(sandbox, path);
  bool has_run = !start && sandbox->view->snapshot.info.stats.steps > 0;
  sandbox_notify(sandbox, GUI_TEXT, "Saved %s%s.", scene_name(sandbox->scene),
                 start     ? " as it starts"
                 : has_run ? " as it stands now"
                           : "");
  run_pending_action(sandbox);
}

// Returns whether saving the shown state would lose a body's start state. A body that is in no file
// yet keeps its start state in the window, unless the scene is closed after this save.
static bool loses_start(Sandbox *sandbox, bool in_place) {
  const Files *files = &sandbox->editor->files;
  if (files->save_flags & SAVE_START || files->start_replaced) return false;
  uint32_t last_id = files->pending != PENDING_NONE ? UINT32_MAX
                     : in_place                     ? files->last_saved_id
                                                    : 0;
  return has_moved_from_start(&sandbox->editor->document, last_id);
}

// Overwrites the scene's own file, once the user has agreed to everything that this would lose.
static void save_in_place(Sandbox *sandbox, const char *unused) {
  (void)unused;
  Files *files = &sandbox->editor->files;
  const Scene *scene = sandbox->scene;
  const bool applies[ASK_REPLACE] = {[ASK_CHANGED] = file_has_changed(sandbox),
                                     [ASK_JSON] = is_json(scene->path),
                                     [ASK_STEP] = sandbox->step_set.count > 0,
                                     [ASK_MOVED] = loses_start(sandbox, true)};
  for (int question = 0; question < ASK_REPLACE; question++) {
    if (!applies[question] || files->agreed >> question & 1) continue;
    files->agreed |= 1u << question;
    ask(sandbox, question, scene->path, save_in_place);
    return;
  }
  write_scene_to(sandbox, scene->path);
}

static void save_under_new_name(Sandbox *sandbox, const char *unused) {
  (void)unused;
  const Scene *scene = sandbox->scene;
  char *name = copy_text(scene_name(scene));
  if (is_json(name)) *strrchr(name, '.') = 0;
  if (!has_ending(name, scene_endings)) append_text(&name, ".yaml");
  open_browser(sandbox,
               (BrowserOptions){"Save the scene", "Save", scene_endings, true, write_scene_to},
               name);
  free(name);
}

void request_save(Sandbox *sandbox, unsigned flags) {
  sandbox->editor->files.save_flags = flags;
  sandbox->editor->files.agreed = 0;
  if (!(flags & SAVE_AS) && has_own_file(sandbox->scene))
    save_in_place(sandbox, NULL);
  else if (loses_start(sandbox, false))
    ask(sandbox, ASK_MOVED, NULL, save_under_new_name);
  else
    save_under_new_name(sandbox, NULL);
}

static void export_to(Sandbox *sandbox, const char *path) {
  const Files *files = &sandbox->editor->files;
  FILE *file = fopen(path, "w");
  if (file) files->export(sandbox, files->export_context, file);
  bool written = file && !ferror(file);
  if (file && fclose(file) == 0 && written) {
    deliver_file(sandbox, path);
    sandbox_notify(sandbox, GUI_TEXT, "Saved %s.", path);
  } else {
    sandbox_notify(sandbox, GUI_BAD, "Cannot write %s: %s.", path, strerror(errno));
  }
}

void sandbox_export(Sandbox *sandbox, const char *name, FileWriter *write, void *context) {
  static const char *const endings[] = {".csv", ".json", NULL};
  Files *files = &sandbox->editor->files;
  files->export = write;
  files->export_context = context;
  bool table = has_ending(name, (const char *const[]){".csv", NULL});
  open_browser(sandbox, (BrowserOptions){"Export", "Save", endings + !table, true, export_to},
               name);
}
