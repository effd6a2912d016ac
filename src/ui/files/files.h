// These functions open and save scenes, and never lose work without asking.
#ifndef UI_FILES_FILES_H
#define UI_FILES_FILES_H

#include "base/os/file.h"
#include "base/os/lock.h"
#include "base/os/path.h"
#include "ui/gui.h"
#include "ui/sandbox.h"

#include <pthread.h>

// A pending action is the reason why the present scene is about to be closed.
typedef enum PendingAction {
  PENDING_NONE,
  PENDING_NEW,
  PENDING_OPEN,
  PENDING_RECOVER,
  PENDING_RELOAD, // read the same file again, because it has changed
  PENDING_STEP,   // read the same file again, with a lesson step's overrides
  PENDING_QUIT
} PendingAction;

typedef enum Question {
  ASK_NOTHING,
  ASK_UNSAVED,
  ASK_JSON,
  ASK_CHANGED,
  ASK_STEP,
  ASK_MOVED,
  ASK_REPLACE
} Question;

typedef void PathCallback(Sandbox *sandbox, const char *path);

typedef struct BrowserOptions {
  const char *title, *verb;
  // These are the extensions to list, ending with NULL. A new file gets the first.
  const char *const *endings;
  bool creates; // The file need not exist, and the browser asks before replacing one.
  PathCallback *take;
} BrowserOptions;

typedef struct Browser {
  BrowserOptions options;
  bool open, refocus;
  char folder[OS_PATH_SIZE], name[OS_PATH_SIZE];
  TextList folders, files;
  char *error;
} Browser;

// An autosave is two files: the scene, and an origin file that says where the scene came from. The
// window keeps the origin file locked.
typedef struct AutosaveFile {
  char *scene_path, *origin_path; // NULL if there is none
  OsLockedFile *origin;
} AutosaveFile;

typedef struct Autosave {
  AutosaveFile own, lost; // `lost` was left by a window that has ended.
  char lost_origin[OS_PATH_SIZE + 1];
  uint64_t revision; // the document's revision at the latest write
  double earliest;   // the earliest time for the next write
  bool warned;

  // While `writing` is set, the thread owns `scene` and `problems`.
  pthread_t thread;
  bool writing;
  atomic_bool written;
  Scene *scene;
  Diagnostics diagnostics;
} Autosave;

typedef struct Files {
  PendingAction pending; // It is waiting for an answer or a save.
  char *pending_path;
  int step;

  PendingAction loading;
  double loading_since;
  TextList launch_set; // the --set list, which applies until another scene is opened
  bool awaiting_view;  // The document has a new scene, which the view does not show yet.
  // These are states of the scene's file: when it was read or written (source), when a change was
  // last handled (known), at the latest poll (seen), and when the present load began (next).
  OsFileInfo source, known, seen, next;
  double next_poll;
  bool changed_on_disk; // It changed while there were unsaved edits.

  Question question;
  char *chosen_path;  // the file that the question is about
  PathCallback *take; // It is called if the answer is yes.
  unsigned save_flags;
  unsigned agreed;        // a bit for each question that this save has already asked
  uint32_t last_saved_id; // bodies with later ids are not in the file
  bool start_replaced;    // The file already holds a later state than the start.
  bool dropping_edits;    // the user has agreed to drop them
  FileWriter *export;
  void *export_context;

  const char *error_title; // the title shown above `problems`
  Diagnostics diagnostics;
  Browser browser;
  Autosave autosave;
} Files;

// ---- open.c -------------------------------------------------------------------------------------

// It takes ownership of the scene.
void start_files(Sandbox *sandbox, Scene *scene, const TextList *set);
void stop_files(Sandbox *sandbox);
void follow_loading(Sandbox *sandbox); // Call this in every frame, after sim_frame().
// Call this in every frame, and regularly while the window sleeps.
void update_files(Sandbox *sandbox);

// Each asks first if there are unsaved edits.
void request_new_scene(Sandbox *sandbox);
void request_recovery(Sandbox *sandbox);
void request_quit(Sandbox *sandbox);
void browse_for_scene(Sandbox *sandbox);
void open_dropped_file(Sandbox *sandbox, const char *path);
void reload_scene(Sandbox *sandbox);       // It does not ask about unsaved edits.
void run_pending_action(Sandbox *sandbox); // Call this once the question is answered.

// Returns whether the file has changed since the scene was read or saved.
bool file_has_changed(const Sandbox *sandbox);

// ---- scene_view.c -------------------------------------------------------------------------------

void reset_pacing(Sandbox *sandbox); // Restores the default pacing.
void apply_pacing(Sandbox *sandbox, const SceneView *view);
// Applies the pacing, the panels and the selection.
void apply_scene_view(Sandbox *sandbox, const SceneView *view);
SceneCamera present_camera(const Sandbox *sandbox);

// ---- save.c -------------------------------------------------------------------------------------

enum { SAVE_AS = 1, SAVE_START = 2 };

extern const char *const scene_endings[];

bool has_ending(const char *name, const char *const *endings);

bool is_unsaved(const Sandbox *sandbox);
bool has_own_file(const Scene *scene);

const char *scene_title(const Sandbox *sandbox);
char *window_title(const Sandbox *sandbox); // The caller frees the result.
void request_save(Sandbox *sandbox, unsigned flags);
// Call this for each file that the user asked for, once it is written. A browser downloads it.
void deliver_file(const Sandbox *sandbox, const char *path);
// Delivers a file, and tells the user where it is.
void announce_file(Sandbox *sandbox, const char *name);
char *unused_file_name(const char *ending); // topple-001.ENDING or a later one, for free()

// ---- autosave.c ---------------------------------------------------------------------------------

void update_autosave(Sandbox *sandbox);
// Unsaved work stays on disk, unless the user chose to drop it.
void finish_autosave(Sandbox *sandbox);
void look_for_lost_work(Sandbox *sandbox);
const char *lost_work_name(const Autosave *autosave); // NULL if none was found
const char *lost_work_file(Autosave *autosave);       // the path to load it from
// Gives a recovered scene its original path.
void claim_lost_work(Sandbox *sandbox, Scene *scene);
void release_lost_work(Sandbox *sandbox, bool discard);

// ---- browser.c ----------------------------------------------------------------------------------

void open_browser(Sandbox *sandbox, BrowserOptions options, const char *name);
void draw_browser(Sandbox *sandbox);
void free_browser(Browser *browser);

// ---- dialogs.c ----------------------------------------------------------------------------------

void ask(Sandbox *sandbox, Question question, const char *path, PathCallback *take);
// It takes ownership of `problems`.
void show_problems(Sandbox *sandbox, const char *title, Diagnostics diagnostics);
void draw_non_modal_dialogs(Sandbox *sandbox, GuiRect room);
void draw_file_dialogs(Sandbox *sandbox);

#endif
