// These are the dialogs about files. A question is modal: it blocks everything until it is
// answered. The other dialogs are non-modal, so the scene stays usable behind them.
#include "ui/editor.h"

// These widths are in ems. A non-modal dialog is wider, because it shows errors with their paths.
#define DIALOG_WIDTH 30
#define NON_MODAL_WIDTH 40
// The dialog lists this many errors, so that it does not cover the scene.
#define PROBLEMS_SHOWN 5

void ask(Sandbox *sandbox, Question question, const char *path, PathCallback *take) {
  Files *files = &sandbox->editor->files;
  end_gesture(sandbox);
  files->browser.open = false;
  files->question = question;
  files->take = take;
  free(files->chosen_path);
  files->chosen_path = copy_text(path);
  sandbox_keep_awake(sandbox);
}

void show_problems(Sandbox *sandbox, const char *title, Diagnostics diagnostics) {
  Files *files = &sandbox->editor->files;
  free_diagnostics(&files->diagnostics);
  files->diagnostics = diagnostics;
  files->error_title = title;
  sandbox_keep_awake(sandbox);
}

// ---- Questions ----------------------------------------------------------------------------------

typedef enum Answer { UNANSWERED, YES, OTHERWISE, CANCEL } Answer;

typedef struct Wording {
  const char *title, *text; // the text follows the file's name
  const char *yes, *otherwise;
} Wording;

static const Wording wordings[] = {
    [ASK_UNSAVED] = {"Save your edits?", "has edits that are not saved.", "Save", "Don't save"},
    [ASK_JSON] = {"Replace JSON with YAML?",
                  "would be saved as YAML, which Topple reads but a JSON parser does not.",
                  "Replace", "Save as…"},
    [ASK_CHANGED] = {"Replace the newer file?",
                     "has been changed by another program. Saving would lose that change.",
                     "Replace", "Save as…"},
    [ASK_STEP] = {"Keep this step's settings?",
                  "is open with the settings of a lesson's step. Saving would make them those of "
                  "every step.",
                  "Replace", "Save as…"},
    [ASK_MOVED] = {"Which moment to save?", "has bodies that have moved since its start.",
                   "The start", "As it stands"},
    [ASK_REPLACE] = {"Replace the file?", "exists. All that it holds, comments too, would be lost.",
                     "Replace", NULL},
};

static Answer draw_question(const Sandbox *sandbox) {
  const Files *files = &sandbox->editor->files;
  const Wording *wording = &wordings[files->question];
  int key = sandbox->editor->input.widget_key;
  if (!gui_begin_dialog(wording->title, DIALOG_WIDTH * gui_em())) return UNANSWERED;
  gui_text("“%s” %s", files->chosen_path ? os_file_name(files->chosen_path) : scene_title(sandbox),
           wording->text);
  gui_gap();
  Answer answer = UNANSWERED;
  if (gui_wide_toggle(wording->yes, true, 6 * gui_em()) || key == GLFW_KEY_ENTER) answer = YES;
  gui_tooltip("Enter");
  gui_same_line();
  if (wording->otherwise) {
    bool has_key = files->question == ASK_UNSAVED;
    if (gui_button(wording->otherwise) || (has_key && key == GLFW_KEY_D)) answer = OTHERWISE;
    gui_tooltip(has_key ? "D" : NULL);
    gui_same_line();
  }
  if (gui_button("Cancel") || key == GLFW_KEY_ESCAPE) answer = CANCEL;
  gui_tooltip("Esc");
  if (answer) gui_close_dialog();
  gui_end_dialog();
  return answer;
}

static void act_on(Sandbox *sandbox, Question question, Answer answer) {
  Files *files = &sandbox->editor->files;
  if (answer == CANCEL) {
    files->pending = PENDING_NONE;
  } else if (question == ASK_UNSAVED && answer == YES) {
    request_save(sandbox, 0);
  } else if (question == ASK_UNSAVED) {
    files->dropping_edits = true;
    run_pending_action(sandbox);
  } else if (question == ASK_MOVED || answer == YES) {
    if (question == ASK_MOVED && answer == YES) files->save_flags |= SAVE_START;
    files->take(sandbox, files->chosen_path);
  } else {
    request_save(sandbox, files->save_flags | SAVE_AS);
  }
}

void draw_file_dialogs(Sandbox *sandbox) {
  Files *files = &sandbox->editor->files;
  Question question = files->question;
  Answer answer = question ? draw_question(sandbox) : UNANSWERED;
  if (answer) files->question = ASK_NOTHING;
  if (answer) act_on(sandbox, question, answer);
  if (!question && files->browser.open) draw_browser(sandbox);
}

// ---- Non-modal dialogs --------------------------------------------------------------------------

static void draw_problems(Sandbox *sandbox) {
  Diagnostics *diagnostics = &sandbox->editor->files.diagnostics;
  gui_colored(diagnostics->errors ? GUI_BAD : GUI_WARNING, "%s",
              sandbox->editor->files.error_title);
  for (int i = 0; i < diagnostics->count && i < PROBLEMS_SHOWN; i++)
    gui_text("%s", diagnostics->items[i].text);
  if (diagnostics->count > PROBLEMS_SHOWN)
    gui_dim("And %d more: `topple check` lists them all.", diagnostics->count - PROBLEMS_SHOWN);
  if (gui_button("Close")) free_diagnostics(diagnostics);
}

static void draw_conflict(Sandbox *sandbox) {
  gui_colored(GUI_WARNING, "The file has changed on disk");
  gui_text("You also have edits to “%s” here that are not saved.",
           os_file_name(sandbox->scene->path));
  if (gui_button("Read it again")) reload_scene(sandbox);
  gui_tooltip("Drops the edits that you made here");
  gui_same_line();
  if (gui_button("Keep my edits")) sandbox->editor->files.changed_on_disk = false;
}

static void draw_lost_work(Sandbox *sandbox) {
  gui_colored(GUI_WARNING, "Unsaved work was found");
  gui_text("Topple closed before your edits to “%s” were saved.",
           lost_work_name(&sandbox->editor->files.autosave));
  if (gui_toggle("Recover", true)) request_recovery(sandbox);
  gui_same_line();
  if (gui_button("Later")) release_lost_work(sandbox, false);
  gui_tooltip("It is offered again at the next start");
  gui_same_line();
  if (gui_button("Discard")) release_lost_work(sandbox, true);
}

static void draw_non_modal(Sandbox *sandbox, const char *id, void (*draw)(Sandbox *),
                           GuiRect *room) {
  float margin = roundf(0.6f * gui_em());
  float width = roundf(fminf(NON_MODAL_WIDTH * gui_em(), room->width - 2 * margin));
  GuiRect place = {roundf(room->x + (room->width - width) / 2), room->y + margin, width,
                   0.7f * room->height};
  gui_begin_area(id, place, GUI_FLOATING);
  draw(sandbox);
  float taken = gui_end_area().height + margin;
  room->y += taken;
  room->height -= taken;
}

void draw_non_modal_dialogs(Sandbox *sandbox, GuiRect room) {
  const Files *files = &sandbox->editor->files;
  if (files->diagnostics.count > 0) draw_non_modal(sandbox, "problems", draw_problems, &room);
  if (files->changed_on_disk) draw_non_modal(sandbox, "conflict", draw_conflict, &room);
  if (lost_work_name(&files->autosave) && files->loading != PENDING_RECOVER)
    draw_non_modal(sandbox, "lost work", draw_lost_work, &room);
}
