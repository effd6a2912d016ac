// Opening and saving, in such a way that work is never lost without a word.
#ifndef UI_FILES_FILES_H
#define UI_FILES_FILES_H

#include "ui/gui.h"
#include "ui/sandbox.h"

#include <limits.h>
#include <pthread.h>
#include <sys/stat.h>

// Why the scene is being given up.
typedef enum Intent {
  INTENT_NONE,
  INTENT_NEW,
  INTENT_OPEN,
  INTENT_RECOVER,
  INTENT_RELOAD, // the same file again: it has changed
  INTENT_STEP,   // the same file again: a lesson's step sets something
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
  const char *const *endings; // of the files to list; a new file gets the first. Ends with NULL
  bool creates;               // the file need not exist, and replacing one is asked about
  PathTaker *take;
} Browse;

typedef struct Browser {
  Browse job;
  bool open, refocus;
  char folder[PATH_MAX], name[PATH_MAX];
  TextList folders, files;
  char *complaint;
} Browser;

// Unsaved work on disk: a scene, and a note of where it came from, which its window keeps locked.
typedef struct Stash {
  char *scene_path, *note_path; // NULL if there is none
  int note;                     // the open file
} Stash;

typedef struct Autosave {
  Stash own, lost; // the second was left by a window that is gone
  char lost_origin[PATH_MAX + 1];
  uint64_t revision; // of the document, as last written
  double earliest;   // for the next writing
  bool complained;

  // While `writing`, the thread has the scene and the problems.
  pthread_t thread;
  bool writing;
  atomic_bool written;
  Scene *scene;
  Problems problems;
} Autosave;

typedef struct Files {
  Intent intent; // that waits for a question or a save
  char *intent_path;
  int step;

  Intent loading;
  double loading_since;
  TextList launch_set; // --set, which holds until another scene is opened
  bool arriving;       // the scene is adopted, and the view is yet to show it
  // The scene's file: as it was read or written, as last acted on, at the latest look, and as the
  // load under way found it.
  struct stat source, known, seen, next;
  double next_look;
  bool changed_on_disk; // while there are unsaved edits

  Question question;
  char *chosen_path; // that the question is about
  PathTaker *take;   // for when the answer is yes
  unsigned save_flags;
  unsigned agreed;        // a bit for each question that this save has been through
  uint32_t last_saved_id; // bodies with later ids are not in the file
  bool start_replaced;    // the file holds a later moment already
  bool dropping_edits;    // the user has said so
  FileWriter *export;
  void *export_context;

  const char *trouble; // the title over `problems`
  Problems problems;
  Browser browser;
  Autosave autosave;
} Files;

// ---- open.c -------------------------------------------------------------------------------------

void start_files(Sandbox *sandbox, Scene *scene, const TextList *set); // takes the scene over
void stop_files(Sandbox *sandbox);
void follow_loading(Sandbox *sandbox); // every frame, after the view is taken
void tend_files(Sandbox *sandbox);     // every frame, and now and then while the window sleeps

// Each asks first if there are unsaved edits.
void request_new_scene(Sandbox *sandbox);
void request_recovery(Sandbox *sandbox);
void request_quit(Sandbox *sandbox);
void browse_for_scene(Sandbox *sandbox);
void open_dropped_file(Sandbox *sandbox, const char *path);
void reload_scene(Sandbox *sandbox);     // but not this
void carry_out_intent(Sandbox *sandbox); // once the question is answered

bool file_has_changed(const Sandbox *sandbox); // since the scene was read from it or saved to it

// ---- scene_view.c -------------------------------------------------------------------------------

void reset_pacing(Sandbox *sandbox); // to what a scene that says nothing gets
void apply_pacing(Sandbox *sandbox, const SceneView *view);
void apply_scene_view(Sandbox *sandbox, const SceneView *view); // pacing, panels and selection
SceneCamera present_camera(const Sandbox *sandbox);

// ---- save.c -------------------------------------------------------------------------------------

enum { SAVE_AS = 1, SAVE_START = 2 };

extern const char *const scene_endings[];

bool is_unsaved(const Sandbox *sandbox);
bool has_own_file(const Scene *scene);
const char *file_name(const char *path);
const char *scene_title(const Sandbox *sandbox);
char *window_title(const Sandbox *sandbox); // for free()
void request_save(Sandbox *sandbox, unsigned flags);

// ---- autosave.c ---------------------------------------------------------------------------------

void tend_autosave(Sandbox *sandbox);
void finish_autosave(Sandbox *sandbox); // what is unsaved, and not given up, stays on disk
void look_for_lost_work(Sandbox *sandbox);
const char *lost_work_name(const Autosave *autosave);
void claim_lost_work(Sandbox *sandbox, Scene *scene); // gives a scene read from it its old path
void release_lost_work(Sandbox *sandbox, bool discard);

// ---- browser.c ----------------------------------------------------------------------------------

void open_browser(Sandbox *sandbox, Browse job, const char *name);
void draw_browser(Sandbox *sandbox);
void free_browser(Browser *browser);
bool has_ending(const char *name, const char *const *endings);

// ---- dialogs.c ----------------------------------------------------------------------------------

void ask(Sandbox *sandbox, Question question, const char *path, PathTaker *take);
void show_problems(Sandbox *sandbox, const char *title, Problems problems); // takes them over
void draw_file_cards(Sandbox *sandbox, GuiRect room);
void draw_file_dialogs(Sandbox *sandbox);

#endif
