// Autosave in a browser hands the scene to page/storage.js whenever it changes. A reload brings it
// back without a question, and the unsaved work of a tab that was closed is offered as lost work.
#include "base/os/clock.h"
#include "web/bridge.h"

// Writing holds up the frame. So the next write waits this many times as long as the last one took,
// which keeps a large scene's share of the time to 2%.
#define WAIT_FACTOR 50

// This is what the page was last told, besides the revision in Autosave.
static struct {
  char *path;
  bool unsaved;
} kept;

// This describes the lost work that is on offer. Its path is empty for a new scene.
static struct {
  char *path; // NULL if there is no offer
  bool bundled;
} lost;

bool write_work_file(Sandbox *sandbox) {
  FILE *file = fopen(WORK_FILE, "w");
  if (file) {
    Scene *scene = copy_scene(sandbox->scene);
    scene->camera = present_camera(sandbox);
    write_scene(scene, ".", file);
    free_scene(scene);
  }
  if (file && fclose(file) == 0) return true;
  sandbox_notify(sandbox, GUI_BAD, "The browser has no memory left for a copy of the scene.");
  return false;
}

static void keep_work(Sandbox *sandbox) {
  const Document *document = &sandbox->editor->document;
  const Scene *scene = sandbox->scene;
  Autosave *autosave = &sandbox->editor->files.autosave;
  double start = os_now();
  autosave->revision = document->revision;
  free(kept.path);
  kept.path = copy_text(scene->path);
  kept.unsaved = is_unsaved(sandbox);
  bool overridden = sandbox->editor->files.launch_set.count > 0;
  if (scene->bundled && !overridden && !has_unsaved_edits(&document->undo, true))
    page_keep_name(scene->path);
  else if (write_work_file(sandbox))
    page_keep_work(scene->path, scene->bundled, kept.unsaved);
  autosave->earliest = os_now() + WAIT_FACTOR * (os_now() - start);
}

static bool has_changed(const Sandbox *sandbox) {
  const Editor *editor = sandbox->editor;
  return editor->files.autosave.revision != editor->document.revision ||
         kept.unsaved != is_unsaved(sandbox) || !same_text(kept.path, sandbox->scene->path);
}

void update_autosave(Sandbox *sandbox) {
  const Editor *editor = sandbox->editor;
  // Until the view shows a new scene, the camera is still that of the old one.
  if (has_changed(sandbox) && !editor->document.undo.open && !editor->files.awaiting_view &&
      os_now() >= editor->files.autosave.earliest)
    keep_work(sandbox);
}

void finish_autosave(Sandbox *sandbox) {
  if (has_changed(sandbox)) keep_work(sandbox);
}

void web_keep_work(void) {
  if (page_sandbox.editor) finish_autosave(&page_sandbox);
}

// ---- Recovering ---------------------------------------------------------------------------------

static void set_origin(Scene *scene, const char *path, bool bundled) {
  free(scene->path);
  scene->path = *path ? copy_text(path) : NULL;
  scene->bundled = bundled;
}

// The first scene was read from WORK_FILE after a reload. This makes it what it was before.
// Returns false if it could not be read, so that the default scene is open instead.
bool web_set_origin(const char *path, bool bundled, bool unsaved) {
  Editor *editor = page_sandbox.editor;
  if (editor->document.scene->bundled) return false;
  set_origin(editor->document.scene, path, bundled);
  editor->files.source = editor->files.known = os_file_info(path);
  if (unsaved) editor->document.undo.saved = -1;
  return true;
}

void look_for_lost_work(Sandbox *sandbox) {
  (void)sandbox;
  page_find_lost_work();
}

void web_offer_lost_work(const char *path, bool bundled) {
  free(lost.path);
  lost.path = copy_text(path);
  lost.bundled = bundled;
  sandbox_keep_awake(&page_sandbox);
}

const char *lost_work_name(const Autosave *autosave) {
  (void)autosave;
  return !lost.path ? NULL : *lost.path ? os_file_name(lost.path) : "a new scene";
}

const char *lost_work_file(Autosave *autosave) {
  (void)autosave;
  page_unpack_lost_work();
  return LOST_WORK_FILE;
}

void claim_lost_work(Sandbox *sandbox, Scene *scene) {
  if (!lost.path) return;
  set_origin(scene, lost.path, lost.bundled);
  release_lost_work(sandbox, true);
}

void release_lost_work(Sandbox *sandbox, bool discard) {
  free(lost.path);
  lost.path = NULL;
  page_release_lost_work(discard);
  if (discard) look_for_lost_work(sandbox);
}
