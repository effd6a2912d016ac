// Autosave writes unsaved edits to the user's state folder, on its own thread.
//
//   unsaved-XXXXXX        a letter for the kind of scene, then its path
//   unsaved-XXXXXX.yaml   the scene
//
// A window holds a lock on its origin file, and the system releases the lock however the window
// ends. So an origin file that can be locked marks lost work, and one that cannot belongs to an
// open window.
#include "sim/clock.h"
#include "ui/editor.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

// Writes are at least this many seconds apart, so that a large scene is not written all the time.
#define INTERVAL 1.0

enum { NEW_SCENE = 'n', BUNDLED_SCENE = 'b', PLAIN_FILE = 'f', COMMENTED_FILE = 'c' };

static char *state_folder(void) {
  const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
  if (state && *state == '/') return format_text("%s/topple", state);
  return format_text("%s/.local/state/topple", home ? home : "");
}

static void make_folders(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = 0;
    mkdir(path, 0700); // a failure shows when the file is made
    *slash = '/';
  }
}

static bool lock(int file) {
  return fcntl(file, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET}) == 0;
}

static Stash stash_at(const char *note_path, int note) {
  return (Stash){format_text("%s.yaml", note_path), copy_text(note_path), note};
}

static void close_stash(Stash *stash, bool discard) {
  if (!stash->note_path) return;
  if (discard) unlink(stash->scene_path), unlink(stash->note_path);
  close(stash->note);
  free(stash->scene_path);
  free(stash->note_path);
  *stash = (Stash){0};
}

// ---- Writing ------------------------------------------------------------------------------------

static bool open_own_stash(Stash *stash) {
  char *folder = state_folder(), *path = format_text("%s/unsaved-XXXXXX", folder);
  make_folders(path);
  int note = mkstemp(path);
  if (note >= 0) lock(note), *stash = stash_at(path, note);
  free(folder);
  free(path);
  return note >= 0;
}

static bool write_note(int note, const Scene *scene) {
  char folder[PATH_MAX] = "";
  bool relative = has_own_file(scene) && scene->path[0] != '/' && getcwd(folder, sizeof folder);
  int kind = scene->bundled ? BUNDLED_SCENE : scene->has_comments ? COMMENTED_FILE : PLAIN_FILE;
  return ftruncate(note, 0) == 0 && lseek(note, 0, SEEK_SET) == 0 &&
         dprintf(note, "%c%s%s%s", scene->path ? kind : NEW_SCENE, folder, relative ? "/" : "",
                 scene->path ? scene->path : "") > 0;
}

static void *write_stash(void *argument) {
  Autosave *autosave = argument;
  save_scene(autosave->scene, autosave->own.scene_path, &autosave->problems);
  free_scene(autosave->scene);
  atomic_store(&autosave->written, true);
  return NULL;
}

static void complain_once(Sandbox *sandbox, const char *reason) {
  Autosave *autosave = &sandbox->editor->files.autosave;
  if (!autosave->complained)
    sandbox_notify(sandbox, GUI_WARNING, "Edits cannot be kept against a crash: %s", reason);
  autosave->complained = true;
}

static void start_writing(Sandbox *sandbox) {
  Autosave *autosave = &sandbox->editor->files.autosave;
  autosave->revision = sandbox->editor->document.revision;
  if ((!autosave->own.note_path && !open_own_stash(&autosave->own)) ||
      !write_note(autosave->own.note, sandbox->scene)) {
    complain_once(sandbox, strerror(errno));
    return;
  }
  autosave->scene = copy_scene(sandbox->scene);
  autosave->scene->camera = present_camera(sandbox);
  atomic_store(&autosave->written, false);
  autosave->writing = pthread_create(&autosave->thread, NULL, write_stash, autosave) == 0;
  if (!autosave->writing) write_stash(autosave);
}

static void finish_writing(Sandbox *sandbox) {
  Autosave *autosave = &sandbox->editor->files.autosave;
  if (autosave->writing) {
    pthread_join(autosave->thread, NULL);
    autosave->earliest = clock_now() + INTERVAL;
  }
  autosave->writing = false;
  if (autosave->problems.errors) complain_once(sandbox, autosave->problems.items[0].text);
  free_problems(&autosave->problems);
}

void tend_autosave(Sandbox *sandbox) {
  const Document *document = &sandbox->editor->document;
  Autosave *autosave = &sandbox->editor->files.autosave;
  if (autosave->writing && !atomic_load(&autosave->written)) return;
  finish_writing(sandbox);
  if (!is_unsaved(sandbox))
    close_stash(&autosave->own, true);
  else if (autosave->revision != document->revision && !document->undo.open &&
           clock_now() >= autosave->earliest)
    start_writing(sandbox);
}

void finish_autosave(Sandbox *sandbox) {
  Files *files = &sandbox->editor->files;
  bool keep = is_unsaved(sandbox) && !files->dropping_edits;
  finish_writing(sandbox);
  if (keep && files->autosave.revision != sandbox->editor->document.revision) {
    start_writing(sandbox);
    finish_writing(sandbox);
  }
  close_stash(&files->autosave.own, !keep);
  close_stash(&files->autosave.lost, false);
}

// ---- Recovering ---------------------------------------------------------------------------------

void look_for_lost_work(Sandbox *sandbox) {
  Autosave *autosave = &sandbox->editor->files.autosave;
  char *folder = state_folder(), *pattern = format_text("%s/unsaved-??????", folder);
  glob_t notes = {0};
  glob(pattern, 0, NULL, &notes);
  time_t newest = 0;
  for (size_t i = 0; i < notes.gl_pathc; i++) {
    const char *path = notes.gl_pathv[i];
    // A process never blocks its own lock, and would lose it by closing the file a second time.
    if (autosave->own.note_path && strcmp(path, autosave->own.note_path) == 0) continue;
    int note = open(path, O_RDWR);
    if (note < 0) continue;
    Stash stash = stash_at(path, note);
    struct stat scene;
    bool lost = lock(note), has_scene = stat(stash.scene_path, &scene) == 0;
    if (lost && has_scene && scene.st_mtime > newest) {
      newest = scene.st_mtime;
      close_stash(&autosave->lost, false);
      autosave->lost = stash;
      ssize_t size = read(note, autosave->lost_origin, sizeof autosave->lost_origin - 1);
      autosave->lost_origin[size > 0 ? size : 0] = 0;
    } else {
      close_stash(&stash, lost && !has_scene);
    }
  }
  globfree(&notes);
  free(folder);
  free(pattern);
}

static const char *lost_path(const Autosave *autosave) {
  return strlen(autosave->lost_origin) > 1 ? autosave->lost_origin + 1 : NULL;
}

const char *lost_work_name(const Autosave *autosave) {
  return lost_path(autosave) ? file_name(lost_path(autosave)) : "a new scene";
}

void claim_lost_work(Sandbox *sandbox, Scene *scene) {
  Autosave *autosave = &sandbox->editor->files.autosave;
  free(scene->path);
  scene->path = copy_text(lost_path(autosave));
  scene->bundled = autosave->lost_origin[0] == BUNDLED_SCENE;
  scene->has_comments = autosave->lost_origin[0] == COMMENTED_FILE;
  finish_writing(sandbox);
  close_stash(&autosave->own, true);
  // Taking over the old files means that the work is on disk at every moment.
  autosave->own = autosave->lost;
  autosave->lost = (Stash){0};
}

void release_lost_work(Sandbox *sandbox, bool discard) {
  close_stash(&sandbox->editor->files.autosave.lost, discard);
  if (discard) look_for_lost_work(sandbox);
}
