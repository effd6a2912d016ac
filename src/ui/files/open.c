// Opening a scene: this file asks about unsaved edits, loads the scene, and watches its file. A
// scene is read on another thread, and the old one keeps running until the new one has loaded
// without error.
#include "base/os/clock.h"
#include "ui/editor.h"

// The file is polled every this many seconds, so that a save in a text editor shows almost at once.
#define POLL_INTERVAL 0.15
// A load is announced after this many seconds, so that a quick one shows no message.
#define SLOW_LOAD 0.4

bool file_has_changed(const Sandbox *sandbox) {
  OsFileInfo now = os_file_info(sandbox->scene->path);
  return now.kind == OS_ORDINARY_FILE &&
         !os_file_is_unchanged(&now, &sandbox->editor->files.source);
}

// ---- Taking a scene in --------------------------------------------------------------------------

static void show_step(Sandbox *sandbox, int index) {
  if (index >= sandbox->scene->lesson.step_count) return;
  const LessonStep *step = &sandbox->scene->lesson.steps[index];
  apply_scene_view(sandbox, &step->view);
  if (step->camera.given) animate_camera_to(sandbox, scene_camera(sandbox, &step->camera));
}

// Makes a scene the open one. The simulation has already been told to play it.
static void take_scene(Sandbox *sandbox, Scene *scene, PendingAction pending) {
  Editor *editor = sandbox->editor;
  Files *files = &editor->files;
  bool same = pending == PENDING_RELOAD || pending == PENDING_STEP;
  end_gesture(sandbox);
  if (pending == PENDING_RECOVER) claim_lost_work(sandbox, scene);
  // Ids follow the order in the file, so the selection is found again by name.
  int selected = same ? scene_body_index(sandbox->scene, sandbox->selected_body) : -1;
  const char *name = selected < 0 ? NULL : sandbox->scene->bodies[selected].name;
  selected = name ? find_scene_body(scene, name) : -1;
  bool hidden = editor->tools.gizmo.hidden;
  uint32_t id = selected < 0 ? 0 : scene->bodies[selected].id;
  int soft = same ? scene_soft_index(sandbox->scene, sandbox->selected_body) : -1;
  if (soft >= 0) soft = find_scene_soft(scene, sandbox->scene->soft[soft].name);
  sandbox_select(sandbox, soft < 0 ? id : scene->soft[soft].id, 0);
  editor->tools.gizmo.hidden = hidden;

  adopt_scene(&editor->document, scene);
  sandbox->scene = scene;
  editor->tools.joiner.first = 0;
  files->changed_on_disk = files->dropping_edits = files->start_replaced = false;
  files->last_saved_id = scene->last_body_id;
  files->source = files->known = files->next;
  if (pending == PENDING_RECOVER) {
    editor->document.undo.saved = -1;
    if (scene->path) files->known = os_file_info(scene->path);
    // If the file is newer than the recovered work, saving must ask before replacing it.
    if (files->known.modified <= files->next.modified) files->source = files->known;
  }
  if (pending == PENDING_RELOAD) sandbox_notify(sandbox, GUI_TEXT, "Read %s again.", scene->path);
  if (pending == PENDING_STEP) show_step(sandbox, files->step);
  if (pending == PENDING_RELOAD && scene->lesson.step_count == 0)
    apply_scene_view(sandbox, &scene->view);
  if (same) return;

  files->awaiting_view = true;
  editor->tools.camera_animating = false;
  free_text_list(&files->launch_set);
  free_text_list(&sandbox->step_set);
  reset_default_bodies(sandbox);
  reset_pacing(sandbox);
  notify_panels_of_scene(sandbox);
  apply_scene_view(sandbox, &scene->view);
  apply_pacing(sandbox, &editor->launch);
}

void start_files(Sandbox *sandbox, Scene *scene, const TextList *set) {
  Files *files = &sandbox->editor->files;
  if (has_own_file(scene)) files->next = os_file_info(scene->path);
  sim_play(sandbox->sim, copy_scene(scene));
  take_scene(sandbox, scene, PENDING_OPEN);
  files->launch_set = copy_text_list(set);
  // The other command-line pacing applies to every scene.
  sandbox->editor->launch.paused = TP_AUTO;
}

void stop_files(Sandbox *sandbox) {
  Files *files = &sandbox->editor->files;
  finish_autosave(sandbox);
  free_browser(&files->browser);
  free_diagnostics(&files->diagnostics);
  free_text_list(&files->launch_set);
  free_text_list(&sandbox->step_set);
  free(files->pending_path);
  free(files->chosen_path);
}

static void play_empty_scene(Sandbox *sandbox) {
  Scene *scene = create_scene();
  SceneBody ground = default_scene_body(TP_PLANE);
  ground.name = copy_text("ground");
  add_scene_body(scene, &ground);
  free_scene_body(&ground);
  Camera camera = default_camera();
  scene->camera = (SceneCamera){true, camera_eye(&camera), camera.target, false};
  sim_play(sandbox->sim, copy_scene(scene));
  take_scene(sandbox, scene, PENDING_NEW);
}

static void poll_load(Sandbox *sandbox) {
  Files *files = &sandbox->editor->files;
  Scene *scene = NULL;
  Diagnostics diagnostics = {0};
  LoadState state = sim_poll_load(sandbox->sim, &scene, &diagnostics);
  if (state == LOAD_BUSY && os_now() - files->loading_since > SLOW_LOAD)
    sandbox_notify(sandbox, GUI_TEXT, "Reading the scene…");
  if (state == LOAD_BUSY) return;
  PendingAction pending = files->loading;
  files->loading = PENDING_NONE;
  print_diagnostics(&diagnostics, stderr);
  if (state == LOAD_DONE) {
    take_scene(sandbox, scene, pending);
    show_problems(sandbox, "The scene was read, with warnings", diagnostics);
    return;
  }
  free_scene(scene);
  files->dropping_edits = false;
  // We do not try again until the file changes.
  if (pending == PENDING_RELOAD) files->known = files->next;
  show_problems(sandbox, "The file cannot be read, so this scene keeps running", diagnostics);
}

void follow_loading(Sandbox *sandbox) {
  Editor *editor = sandbox->editor;
  Files *files = &editor->files;
  if (files->awaiting_view && view_shows_edits(&editor->document)) {
    files->awaiting_view = false;
    // A lesson may have started to animate the camera towards its first step's view.
    if (!editor->tools.camera_animating)
      sandbox->camera = scene_camera(sandbox, &sandbox->scene->camera);
    else
      sandbox->camera = editor->tools.goal;
    update_flat(sandbox, true);
    editor->tools.followed_from = followed_start(sandbox);
  }
  if (files->loading || files->awaiting_view) sandbox_keep_awake(sandbox);
  if (files->loading == PENDING_NEW) {
    files->loading = PENDING_NONE;
    play_empty_scene(sandbox);
    show_problems(sandbox, NULL, (Diagnostics){0});
  } else if (files->loading) {
    poll_load(sandbox);
  }
}

// ---- Asking for another -------------------------------------------------------------------------

static void start_load(Sandbox *sandbox, PendingAction pending, const char *path) {
  Files *files = &sandbox->editor->files;
  TextList set = {0};
  if (pending == PENDING_RELOAD || pending == PENDING_STEP) {
    set = copy_text_list(&files->launch_set);
    for (int i = 0; i < sandbox->step_set.count; i++) add_text(&set, sandbox->step_set.items[i]);
  }
  files->loading = pending;
  files->loading_since = os_now();
  files->next = os_file_info(path);
  sim_load(sandbox->sim, path, set);
  free_text_list(&set);
  sandbox_keep_awake(sandbox);
}

void reload_scene(Sandbox *sandbox) {
  sandbox->editor->files.changed_on_disk = false;
  start_load(sandbox, PENDING_RELOAD, sandbox->scene->path);
}

void run_pending_action(Sandbox *sandbox) {
  Files *files = &sandbox->editor->files;
  PendingAction pending = files->pending;
  files->pending = PENDING_NONE;
  sandbox_keep_awake(sandbox);
  if (pending == PENDING_QUIT) sandbox->editor->quit = true;
  // The new scene starts between frames, as a loaded one does.
  if (pending == PENDING_NEW) files->loading = PENDING_NEW;
  if (pending == PENDING_OPEN || pending == PENDING_RECOVER)
    start_load(sandbox, pending, files->pending_path);
  if (pending == PENDING_STEP && files->step < sandbox->scene->lesson.step_count) {
    free_text_list(&sandbox->step_set);
    sandbox->step_set = copy_text_list(&sandbox->scene->lesson.steps[files->step].set);
    start_load(sandbox, pending, sandbox->scene->path);
  }
}

static void request(Sandbox *sandbox, PendingAction pending, const char *path) {
  Files *files = &sandbox->editor->files;
  end_gesture(sandbox);
  files->pending = pending;
  free(files->pending_path);
  files->pending_path = copy_text(path);
  // Experiments in a bundled lesson are not work that the student means to keep.
  if (is_unsaved(sandbox) && !(pending == PENDING_STEP && sandbox->scene->bundled))
    ask(sandbox, ASK_UNSAVED, NULL, NULL);
  else
    run_pending_action(sandbox);
}

void request_new_scene(Sandbox *sandbox) { request(sandbox, PENDING_NEW, NULL); }
void request_quit(Sandbox *sandbox) { request(sandbox, PENDING_QUIT, NULL); }
void sandbox_open(Sandbox *sandbox, const char *path) { request(sandbox, PENDING_OPEN, path); }

void request_recovery(Sandbox *sandbox) {
  request(sandbox, PENDING_RECOVER, lost_work_file(&sandbox->editor->files.autosave));
}

void browse_for_scene(Sandbox *sandbox) {
  open_browser(sandbox,
               (BrowserOptions){"Open a scene", "Open", scene_endings, false, sandbox_open}, "");
}

void open_dropped_file(Sandbox *sandbox, const char *path) {
  if (sandbox->editor->files.question) return;
  if (has_ending(path, mesh_endings) || has_ending(path, picture_endings))
    place_mesh_file(sandbox, path);
  else
    sandbox_open(sandbox, path);
}

void sandbox_follow_step(Sandbox *sandbox, int index) {
  if (index < 0 || index >= sandbox->scene->lesson.step_count) return;
  const LessonStep *step = &sandbox->scene->lesson.steps[index];
  sandbox->editor->files.step = index;
  if (step->set.count > 0 || step->restart)
    request(sandbox, PENDING_STEP, NULL);
  else
    show_step(sandbox, index);
}

// ---- Watching the file --------------------------------------------------------------------------

// The file is looked up by name each time, because many editors save by replacing it with a new
// file.
static void watch_file(Sandbox *sandbox) {
  Files *files = &sandbox->editor->files;
  if (!has_own_file(sandbox->scene) || files->loading || files->question || files->browser.open ||
      os_now() < files->next_poll)
    return;
  files->next_poll = os_now() + POLL_INTERVAL;
  OsFileInfo now = os_file_info(sandbox->scene->path);
  // A file that changed since the last poll may be half written.
  bool settled = os_file_is_unchanged(&now, &files->seen);
  files->seen = now;
  if (!settled || now.kind != OS_ORDINARY_FILE || os_file_is_unchanged(&now, &files->known)) return;
  if (is_unsaved(sandbox)) {
    files->known = now;
    files->changed_on_disk = true;
    sandbox_keep_awake(sandbox);
  } else {
    reload_scene(sandbox);
  }
}

void update_files(Sandbox *sandbox) {
  watch_file(sandbox);
  update_autosave(sandbox);
}
