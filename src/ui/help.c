// The help dialog lists the main controls. docs/controls.md has the whole list.
#include "ui/editor.h"

// This many ems fit two columns of controls.
#define HELP_WIDTH 58

// A row with no effect is a heading.
typedef struct Row {
  const char *input, *effect;
} Row;

static const Row playing[] = {
    {"Play", NULL},
    {"Drag a body", "move it; let go to throw it"},
    {"    wheel, W, S", "push it away, pull it near"},
    {"    Q, E", "turn it"},
    {"Ctrl + drag a body", "pull it by that point"},
    {"B", "throw a ball at the cursor"},
    {"Look", NULL},
    {"Drag elsewhere", "orbit (or right drag)"},
    {"Shift + drag", "pan (or middle drag)"},
    {"Wheel", "zoom"},
    {"F, Home", "frame the selection, the scene"},
    {"Tab, F11", "hide the panels, full screen"},
    {"Ctrl +, Ctrl −", "larger, smaller text"},
    {"Time", NULL},
    {"Space", "pause, play"},
    {". and ,", "one step on, one back"},
    {"[ and ]", "slower, faster"},
    {"R", "restart"},
    {"T", "start or stop the stopwatch"},
    {"Page Down, Page Up", "next, previous step of a lesson"},
    {NULL, NULL},
};

static const Row building[] = {
    {"Build", NULL},
    {"1 to 9 or 0, then click", "place a box, a sphere, …"},
    {"Shift + 1 to 4", "cable, cloth, jelly, balloon"},
    {"J, then two clicks", "join two bodies"},
    {"G", "snap to the grid"},
    {"Esc", "back to the Drag tool"},
    {"Edit", NULL},
    {"Click", "select; with Shift, add"},
    {"V, then drag", "select all in a box"},
    {"Pause and select", "a gizmo to move and turn"},
    {"Delete or X", "remove"},
    {"Ctrl+D", "duplicate"},
    {"P, Ctrl+G", "freeze or pin, combine"},
    {"Ctrl+Z, Ctrl+Shift+Z", "undo, redo"},
    {"Files", NULL},
    {"Ctrl+O, Ctrl+S", "open, save"},
    {"F12, F9", "screenshot, film"},
    {NULL, NULL},
};

static const Row on_desktop[] = {{"Ctrl+Q", "quit"}, {NULL, NULL}};

static const Row in_browser[] = {
    {"Touch", NULL},
    {"One finger", "as the mouse; scroll a panel"},
    {"Two fingers", "pan; pinch to zoom"},
    {"Three fingers", "hide or show the panels"},
    {NULL, NULL},
};

static void draw_rows(const Row *rows) {
  for (const Row *row = rows; row->input; row++) {
    if (row->effect)
      gui_value(row->input, "%s", row->effect);
    else
      gui_heading(row->input);
  }
}

void draw_help(Sandbox *sandbox, GuiRect room) {
  float margin = roundf(gui_em()), width = fminf(HELP_WIDTH * gui_em(), room.width - 2 * margin);
  GuiRect place = {roundf((room.width - width) / 2), room.y + margin, width,
                   room.height - 2 * margin};
  gui_begin_area("help", place, GUI_FLOATING);
  gui_section("Controls", &sandbox->editor->help, GUI_UNFOLD);
  if (gui_begin_table("controls", width > 40 * gui_em() ? 2 : 1, NULL)) {
    gui_next_cell();
    draw_rows(playing);
    gui_next_cell();
    draw_rows(building);
    draw_rows(sandbox->editor->page ? in_browser : on_desktop);
    gui_end_table();
  }
  gui_gap();
  gui_dim("The Panels menu looks inside a step: algorithms, overlays, stages, plots and timing.");
  gui_end_area();
  // The help hides the panels, so a click outside it closes it.
  if (sandbox->editor->input.pressed != NO_BUTTON && !gui_wants_mouse())
    sandbox->editor->help = false;
}
