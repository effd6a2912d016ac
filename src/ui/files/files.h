// These functions open and save scenes, and never lose work without asking.
#ifndef UI_FILES_FILES_H
#define UI_FILES_FILES_H

#include "ui/gui.h"
#include "ui/sandbox.h"

#include <limits.h>
#include <pthread.h>
#include <sys/stat.h>

// A pending action is the reason why the present scene is about to be closed.
typedef enum Intent {
  INTENT_NONE,
  INTENT_NEW,
  INTENT_OPEN,
  INTENT_RECOVER,
  INTENT_RELOAD, // read the same file again, because it has changed
  INTENT_STEP, // read the same file again, with a lesson step's overrides
  INTENT_QUIT
} Intent;

typedef enum Question {
  ASK_NOTHING,
  ASK_UNSAVED,
  ASK_JSON,
  ASK_COMMENTS,
  ASK_CHANGED,
  ASK_STEP,
  ASK_MOVED,
  ASK_REPLACE
} Question;

typedef void PathTaker(Sandbox *sandbox, const char *path);

typedef struct Browse {
  const char *title, *verb;
  // These are the extensions to list, ending with NULL. A new file gets the first.
  const char *const *endings;
  bool creates; // The file need not exist, and the browser asks before replacing one.
  PathTaker *take;
} Browse;

typedef struct Browser {
  Browse job;
  bool open, refocus;
  char folder[PATH_MAX], name[PATH_MAX];
  TextList folders, files;
  char *complaint;
} Browser;

// An autosave is two files: the scene, and an origin file that says where the scene came from. The
// window keeps the origin file locked.
typedef struct Stash {
  char *scene_path, *note_path; // NULL if there is none
  int note; // the origin file, open and locked
} Stash;

typedef struct Autosave {
  Stash own, lost; // `lost` was left by a window that has ended.
  char lost_origin[PATH_MAX + 1];
  uint64_t revision; // the document's revision at the latest write
  double earliest; // the earliest time for the next write
  bool complained;

  // While `writing` is set, the thread owns `scene` and `problems`.
  pthread_t thread;
  bool writing;
  atomic_bool written;
  Scene *scene;
  Problems problems;
} Autosave;

typedef struct Files {
  Intent intent; // It is waiting for an answer or a save.
  char *intent_path;
  int step;

  Intent loading;
  double loading_since;
  TextList launch_set; // the --set list, which applies until another scene is opened
  bool arriving; // The document has a new scene, which the view does not show yet.
  // These are states of the scene's file: when it was read or written (source), when a change was
  // last handled (known), at the latest poll (seen), and when the present load began (next).
  struct stat source, known, seen, next;
  double next_look;
  bool changed_on_disk; // It changed while there were unsaved edits.

  Question question;
  char *chosen_path; // the file that the question is about
  PathTaker *take; // It is called if the answer is yes.
  unsigned save_flags;
  unsigned agreed; // a bit for each question that this save has already asked
  uint32_t last_saved_id; // bodies with later ids are not in the file
  bool start_replaced; // The file already holds a later state than the start.
  bool dropping_edits; // the user has agreed to drop them
  FileWriter *export;
  void *export_context;

  const char *trouble; // the title shown above `problems`
  Problems problems;
  Browser browser;
  Autosave autosave;
} Files;

// ---- open.c -------------------------------------------------------------------------------------

// It takes ownership of the scene.
void start_files(Sandbox *sandbox, Scene *scene, const TextList *set);
void stop_files(Sandbox *sandbox);
void follow_loading(Sandbox *sandbox); // Call this in every frame, after sim_frame().
// Call this in every frame, and regularly while the window sleeps.
void tend_files(Sandbox *sandbox);

// Each asks first if there are unsaved edits.
void request_new_scene(Sandbox *sandbox);
void request_recovery(Sandbox *sandbox);
void request_quit(Sandbox *sandbox);
void browse_for_scene(Sandbox *sandbox);
void open_dropped_file(Sandbox *sandbox, const char *path);
void reload_scene(Sandbox *sandbox); // It does not ask about unsaved edits.
void carry_out_intent(Sandbox *sandbox); // Call this once the question is answered.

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

bool is_unsaved(const Sandbox *sandbox);
bool has_own_file(const Scene *scene);
const char *file_name(const char *path);
const char *scene_title(const Sandbox *sandbox);
char *window_title(const Sandbox *sandbox); // The caller frees the result.
void request_save(Sandbox *sandbox, unsigned flags);

// ---- autosave.c ---------------------------------------------------------------------------------

void tend_autosave(Sandbox *sandbox);
// Unsaved work stays on disk, unless the user chose to drop it.
void finish_autosave(Sandbox *sandbox);
void look_for_lost_work(Sandbox *sandbox);
const char *lost_work_name(const Autosave *autosave);
// Gives a recovered scene its original path.
void claim_lost_work(Sandbox *sandbox, Scene *scene);
void release_lost_work(Sandbox *sandbox, bool discard);

// ---- browser.c ----------------------------------------------------------------------------------

void open_browser(Sandbox *sandbox, Browse job, const char *name);
void draw_browser(Sandbox *sandbox);
void free_browser(Browser *browser);
bool has_ending(const char *name, const char *const *endings);

// ---- dialogs.c ----------------------------------------------------------------------------------

void ask(Sandbox *sandbox, Question question, const char *path, PathTaker *take);
// It takes ownership of `problems`.
void show_problems(Sandbox *sandbox, const char *title, Problems problems);
void draw_file_cards(Sandbox *sandbox, GuiRect room);
void draw_file_dialogs(Sandbox *sandbox);

#endif
