#include "ui/actions.h"

#include "ui/editor.h"

// Each key press scales the text by this factor, so six presses double it.
#define TEXT_STEP 1.125f
#define TURN_STEP 15 // degrees for each key press, so that six make a right angle

// An action takes an argument from its row of the table, so that one function can serve several
// rows.
#define ACTION(name) static void name(Sandbox *sandbox, __attribute__((unused)) int argument)

ACTION(new_file) { request_new_scene(sandbox); }
ACTION(open_file) { browse_for_scene(sandbox); }
ACTION(save_file) { request_save(sandbox, argument); }
ACTION(quit) { request_quit(sandbox); }
ACTION(screenshot) { sandbox->editor->screenshot_asked = true; }
ACTION(film) { sandbox->editor->filming = sandbox->editor->filming ? NOT_A_FILM : argument; }

ACTION(step_through_edits) {
  Document *document = &sandbox->editor->document;
  end_gesture(sandbox);
  const char *name = argument < 0 ? undo_edit(document) : redo_edit(document);
  if (name) sandbox_notify(sandbox, GUI_TEXT, "%s: %s", argument < 0 ? "Undone" : "Redone", name);
}

ACTION(duplicate_bodies) { duplicate_selection(sandbox); }
ACTION(delete_bodies) { delete_selection(sandbox); }
ACTION(freeze) { freeze_selection(sandbox); }
ACTION(pin_or_freeze) {
  if (toggle_pin(sandbox)) return;
  if (sandbox->selected_body)
    freeze_selection(sandbox);
  else
    sandbox_notify(sandbox, GUI_TEXT, "Click a body first, to select it.");
}

ACTION(combine) { combine_selection(sandbox); }
ACTION(select_everything) { select_all(sandbox); }

ACTION(start_from_here) {
  document_start_from_here(&sandbox->editor->document);
  sandbox_notify(sandbox, GUI_TEXT, "A restart now comes back to this.");
}

ACTION(toggle_snap) {
  Tools *tools = &sandbox->editor->tools;
  tools->snap = !tools->snap;
  if (tools->snap)
    sandbox_notify(sandbox, GUI_TEXT, "Snapping to a grid of %g m.", tools->grid);
  else
    sandbox_notify(sandbox, GUI_TEXT, "Not snapping to the grid.");
}

ACTION(frame) { frame_selection(sandbox); }
ACTION(home) {
  animate_camera_to(sandbox, scene_camera(sandbox, &sandbox->scene->camera));
  sandbox->editor->tools.followed = 0;
}

ACTION(look_from) { choose_viewpoint(sandbox, argument); }
ACTION(toggle_flat) { set_flat(sandbox, !is_flat(sandbox)); }
ACTION(follow) { toggle_following(sandbox); }
ACTION(use_stopwatch) { start_or_stop(&sandbox->editor->tools.instruments.stopwatch); }
ACTION(turn_page) { turn_lesson_page(sandbox, argument); }
ACTION(toggle_full_screen) { sandbox->editor->full_screen = !sandbox->editor->full_screen; }
ACTION(toggle_help) { sandbox->editor->help = !sandbox->editor->help; }
ACTION(set_quality) { sandbox->editor->quality = argument; }

ACTION(toggle_panels) {
  sandbox->editor->panels_hidden = !sandbox->editor->panels_hidden;
  if (sandbox->editor->panels_hidden)
    sandbox_notify(sandbox, GUI_TEXT, "Tab brings the panels back.");
}

ACTION(scale_text) {
  float *scale = &sandbox->editor->text_scale;
  *scale = argument ? glm_clamp(*scale * powf(TEXT_STEP, argument), 0.7f, 3) : 1;
}

ACTION(use_tool) { choose_tool(sandbox, argument); }
ACTION(use_shape) { choose_shape(sandbox, argument); }
ACTION(use_preset) { choose_preset(sandbox, argument); }
ACTION(use_soft) { choose_soft_type(sandbox, argument); }
ACTION(throw) { throw_ball(sandbox); }

ACTION(turn_preview) {
  if (sandbox->editor->tools.tool == TOOL_PLACE) turn_placer(sandbox, argument);
  if (sandbox->editor->tools.tool == TOOL_PLACE_SOFT) turn_soft_model(sandbox, argument);
}

// Each press of Escape closes or cancels one thing.
ACTION(escape) {
  Editor *editor = sandbox->editor;
  if (editor->help)
    editor->help = false;
  else if (editor->enlarged)
    editor->enlarged = NULL;
  else if (editor->tools.joiner.first)
    editor->tools.joiner.first = 0;
  else if (editor->tools.tool != TOOL_DRAG)
    choose_tool(sandbox, TOOL_DRAG);
  else if (!sandbox->selected_body && !sandbox->selected_joint && !sandbox->selected_force)
    editor->full_screen = editor->panels_hidden = false;
  else
    sandbox_select(sandbox, 0, 0);
}

ACTION(toggle_pause) { sim_set_paused(sandbox->sim, !sim_pacing(sandbox->sim).paused); }
ACTION(restart) { sandbox_restart(sandbox); }
ACTION(step) { (argument < 0 ? sim_step_back : sim_step)(sandbox->sim); }

ACTION(change_speed) {
  Pacing pacing = sim_pacing(sandbox->sim);
  pacing.speed = glm_clamp(ldexpf(pacing.speed, argument), 1.0f / 64, 1);
  sim_set_pacing(sandbox->sim, pacing);
}

typedef enum Condition { ALWAYS, CAN_UNDO, CAN_REDO, HAS_BODIES, HAS_SELECTION } Condition;

typedef enum Platform { EVERYWHERE, ON_DESKTOP, IN_BROWSER } Platform;

typedef struct Action {
  Menu menu;
  const char *label, *shortcut;
  int mods, key;
  void (*run)(Sandbox *sandbox, int argument);
  int argument;
  Condition needs;
  Platform platform;
  bool repeats;   // it repeats while its key is held
  bool new_group; // a separator is drawn above it
  const char *help;
} Action;

enum { CTRL = GLFW_MOD_CONTROL, SHIFT = GLFW_MOD_SHIFT };

#define ITEM(in, text, keys) .menu = (in), .label = (text), .shortcut = (keys)
#define KEY(modifiers, name) .mods = (modifiers), .key = GLFW_KEY_##name
#define DOES(function, with) .run = (function), .argument = (with)

// clang-format off
static const Action actions[] = {
  {ITEM(MENU_FILE, "New", "Ctrl+N"), KEY(CTRL, N), DOES(new_file, 0), .platform = ON_DESKTOP},
  {ITEM(MENU_FILE, "New", NULL), DOES(new_file, 0), .platform = IN_BROWSER}, // it keeps Ctrl+N
  {ITEM(MENU_FILE, "Open…", "Ctrl+O"), KEY(CTRL, O), DOES(open_file, 0),
   .help = "Or drop a scene file on the window."},
  {ITEM(MENU_FILE, "Save", "Ctrl+S"), KEY(CTRL, S), DOES(save_file, 0), .new_group = true,
   .help = "Saves what you see: every body where it is now."},
  {ITEM(MENU_FILE, "Save as…", "Ctrl+Shift+S"), KEY(CTRL | SHIFT, S), DOES(save_file, SAVE_AS)},
  {ITEM(MENU_FILE, "Save the start", NULL), DOES(save_file, SAVE_START),
   .help = "Saves the scene as a restart finds it, before anything has fallen."},
  {ITEM(MENU_FILE, "Screenshot", "F12"), KEY(0, F12), DOES(screenshot, 0), .new_group = true},
  {ITEM(MENU_FILE, "Start or stop a film", "F9"), KEY(0, F9), DOES(film, FILM_MP4),
   .help = "Records the whole window. Tab hides the panels."},
  {ITEM(MENU_FILE, "Start or stop a GIF", "Shift+F9"), KEY(SHIFT, F9), DOES(film, FILM_GIF),
   .platform = ON_DESKTOP},
  {ITEM(MENU_FILE, "Quit", "Ctrl+Q"), KEY(CTRL, Q), DOES(quit, 0), .platform = ON_DESKTOP},

  {ITEM(MENU_EDIT, "Undo", "Ctrl+Z"), KEY(CTRL, Z), DOES(step_through_edits, -1),
   .needs = CAN_UNDO, .repeats = true},
  {ITEM(MENU_EDIT, "Redo", "Ctrl+Shift+Z"), KEY(CTRL | SHIFT, Z), DOES(step_through_edits, 1),
   .needs = CAN_REDO, .repeats = true},
  {KEY(CTRL, Y), DOES(step_through_edits, 1), .repeats = true},
  {ITEM(MENU_EDIT, "Duplicate", "Ctrl+D"), KEY(CTRL, D), DOES(duplicate_bodies, 0),
   .needs = HAS_BODIES, .new_group = true},
  {ITEM(MENU_EDIT, "Delete", "Delete"), DOES(delete_bodies, 0), .needs = HAS_SELECTION},
  {KEY(0, DELETE), DOES(delete_bodies, 0)},
  {KEY(0, BACKSPACE), DOES(delete_bodies, 0)},
  {KEY(0, X), DOES(delete_bodies, 0)},
  {ITEM(MENU_EDIT, "Freeze or unfreeze", "P"), DOES(freeze, 0), .needs = HAS_BODIES,
   .help = "Pins the selection where it is, as a static body."},
  {KEY(0, P), DOES(pin_or_freeze, 0)},
  {ITEM(MENU_EDIT, "Combine", "Ctrl+G"), KEY(CTRL, G), DOES(combine, 0), .needs = HAS_BODIES,
   .help = "Makes the selected bodies into one compound body."},
  {ITEM(MENU_EDIT, "Select all", "Ctrl+A"), KEY(CTRL, A), DOES(select_everything, 0)},
  {ITEM(MENU_EDIT, "Snap to the grid", "G"), KEY(0, G), DOES(toggle_snap, 0), .new_group = true,
   .help = "For placing, and for moving and turning while paused."},
  {ITEM(MENU_EDIT, "Start from here", NULL), DOES(start_from_here, 0),
   .help = "Makes the present moment the one that a restart returns to."},

  {ITEM(MENU_VIEW, "Frame the selection", "F"), KEY(0, F), DOES(frame, 0),
   .help = "Or the whole scene, if nothing is selected."},
  {ITEM(MENU_VIEW, "The scene's own view", "Home"), KEY(0, HOME), DOES(home, 0)},
  {ITEM(MENU_VIEW, "Follow the selection", NULL), DOES(follow, 0)},
  {ITEM(MENU_VIEW, "In perspective", NULL), DOES(look_from, VIEW_PERSPECTIVE), .new_group = true},
  {ITEM(MENU_VIEW, "From the side", NULL), DOES(look_from, VIEW_SIDE)},
  {ITEM(MENU_VIEW, "From the front", NULL), DOES(look_from, VIEW_FRONT)},
  {ITEM(MENU_VIEW, "From the top", NULL), DOES(look_from, VIEW_TOP)},
  {ITEM(MENU_VIEW, "Flat mode", NULL), DOES(toggle_flat, 0),
   .help = "Keeps placing, joining and motion in the plane of the view."},
  {ITEM(MENU_VIEW, "Hide the panels", "Tab"), KEY(0, TAB), DOES(toggle_panels, 0), .new_group = true},
  {ITEM(MENU_VIEW, "Full screen", "F11"), KEY(0, F11), DOES(toggle_full_screen, 0)},
  {ITEM(MENU_VIEW, "Larger text", "Ctrl +"), KEY(CTRL, EQUAL), DOES(scale_text, 1),
   .new_group = true},
  {KEY(CTRL | SHIFT, EQUAL), DOES(scale_text, 1)},
  {KEY(CTRL, KP_ADD), DOES(scale_text, 1)},
  {ITEM(MENU_VIEW, "Smaller text", "Ctrl −"), KEY(CTRL, MINUS), DOES(scale_text, -1)},
  {KEY(CTRL, KP_SUBTRACT), DOES(scale_text, -1)},
  {ITEM(MENU_VIEW, "Default text size", "Ctrl 0"), KEY(CTRL, 0), DOES(scale_text, 0)},
  {ITEM(MENU_VIEW, "Low quality", NULL), DOES(set_quality, QUALITY_LOW), .new_group = true},
  {ITEM(MENU_VIEW, "Medium quality", NULL), DOES(set_quality, QUALITY_MEDIUM)},
  {ITEM(MENU_VIEW, "High quality", NULL), DOES(set_quality, QUALITY_HIGH)},

  {KEY(0, 1), DOES(use_shape, TP_BOX)},
  {KEY(0, 2), DOES(use_shape, TP_SPHERE)},
  {ITEM(MENU_SHAPES, "Capsule", "3"), KEY(0, 3), DOES(use_shape, TP_CAPSULE)},
  {ITEM(MENU_SHAPES, "Cylinder", "4"), KEY(0, 4), DOES(use_shape, TP_CYLINDER)},
  {ITEM(MENU_SHAPES, "Convex hull", "5"), KEY(0, 5), DOES(use_shape, TP_HULL),
   .help = "A wedge, or the hull of a mesh file."},
  {ITEM(MENU_SHAPES, "Compound", "6"), KEY(0, 6), DOES(use_shape, TP_COMPOUND),
   .help = "A bench. To make your own, select its parts and combine them (Ctrl+G)."},
  {ITEM(MENU_SHAPES, "Mesh", "7"), KEY(0, 7), DOES(use_shape, TP_MESH),
   .help = "A static dish, or the triangles of a mesh file."},
  {ITEM(MENU_SHAPES, "Plane", "8"), KEY(0, 8), DOES(use_shape, TP_PLANE),
   .help = "Endless static ground, or a wall if you turn it."},
  {ITEM(MENU_SHAPES, "Cone", "9"), KEY(0, 9), DOES(use_shape, TP_CONE)},
  {ITEM(MENU_SHAPES, "Heightfield", "0"), KEY(0, 0), DOES(use_shape, SCENE_HEIGHTFIELD),
   .help = "Static hills, or terrain from a grey picture."},
  {ITEM(MENU_SHAPES, "Sensor", NULL), DOES(use_preset, PRESET_SENSOR), .new_group = true,
   .help = "A photogate, which times what passes through it."},
  {ITEM(MENU_SHAPES, "Conveyor", NULL), DOES(use_preset, PRESET_CONVEYOR),
   .help = "A belt, whose surface moves."},
  {ITEM(MENU_SHAPES, "Character", NULL), DOES(use_preset, PRESET_CHARACTER),
   .help = "A capsule that walks, climbs steps and jumps."},

  {ITEM(MENU_SOFT, "Cable", "Shift+1"), KEY(SHIFT, 1), DOES(use_soft, TP_CABLE), .new_group = true,
   .help = "A string, a rope or a beam."},
  {ITEM(MENU_SOFT, "Cloth", "Shift+2"), KEY(SHIFT, 2), DOES(use_soft, TP_CLOTH)},
  {ITEM(MENU_SOFT, "Soft solid", "Shift+3"), KEY(SHIFT, 3), DOES(use_soft, TP_SOLID), .help = "Jelly or rubber."},
  {ITEM(MENU_SOFT, "Balloon", "Shift+4"), KEY(SHIFT, 4), DOES(use_soft, TP_BALLOON)},
  {KEY(0, C), DOES(use_tool, TOOL_DRAG)},
  {KEY(0, V), DOES(use_tool, TOOL_SELECT)},
  {KEY(0, J), DOES(use_tool, TOOL_JOIN)},
  {KEY(0, ESCAPE), DOES(escape, 0)},
  {KEY(0, B), DOES(throw, 0)},
  {KEY(0, Q), DOES(turn_preview, TURN_STEP), .repeats = true},
  {KEY(0, E), DOES(turn_preview, -TURN_STEP), .repeats = true},
  {KEY(0, SPACE), DOES(toggle_pause, 0)},
  {KEY(0, PERIOD), DOES(step, 1), .repeats = true},
  {KEY(0, COMMA), DOES(step, -1), .repeats = true},
  {KEY(0, R), DOES(restart, 0)},
  {KEY(0, LEFT_BRACKET), DOES(change_speed, -1)},
  {KEY(0, RIGHT_BRACKET), DOES(change_speed, 1)},
  {KEY(0, T), DOES(use_stopwatch, 0)},
  {KEY(0, PAGE_DOWN), DOES(turn_page, 1)},
  {KEY(0, PAGE_UP), DOES(turn_page, -1)},
  {KEY(0, H), DOES(toggle_help, 0)},
  {KEY(0, F1), DOES(toggle_help, 0)},
};
// clang-format on

#define FOR_EACH_ACTION(action)                                                                    \
  for (const Action *action = actions; (action) < actions + sizeof actions / sizeof *actions;      \
       (action)++)

static bool is_offered(const Sandbox *sandbox, const Action *action) {
  return action->platform != (sandbox->editor->page ? ON_DESKTOP : IN_BROWSER);
}

static bool is_possible(const Sandbox *sandbox, const Action *action) {
  const UndoList *undo = &sandbox->editor->document.undo;
  const bool holds[] = {[ALWAYS] = true,
                        [CAN_UNDO] = undo->done > 0,
                        [CAN_REDO] = undo->done < arrlen(undo->edits),
                        [HAS_BODIES] = sandbox->selected_body,
                        [HAS_SELECTION] = sandbox->selected_body || sandbox->selected_joint ||
                                          sandbox->selected_force};
  return holds[action->needs];
}

static bool is_chosen(const Sandbox *sandbox, const Action *action) {
  const Editor *editor = sandbox->editor;
  if (action->run == use_shape)
    return editor->tools.tool == TOOL_PLACE && (int)editor->tools.placer.shape == action->argument;
  if (action->run == use_soft)
    return editor->tools.tool == TOOL_PLACE_SOFT &&
           (int)editor->tools.soft_placer.type == action->argument;
  if (action->run == set_quality) return (int)editor->quality == action->argument;
  if (action->run == look_from) return (int)present_viewpoint(sandbox) == action->argument;
  if (action->run == toggle_flat) return is_flat(sandbox);
  if (action->run == follow) return editor->tools.followed;
  return action->run == toggle_snap && editor->tools.snap;
}

void use_shortcuts(Sandbox *sandbox) {
  const Input *input = &sandbox->editor->input;
  // S and Q move a dragged body. During a Ctrl-drag they must not save or quit.
  bool dragging = sandbox->editor->tools.gesture.drag == DRAG_BODY;
  if (!input->key || (dragging && (input->key == GLFW_KEY_S || input->key == GLFW_KEY_Q))) return;
  FOR_EACH_ACTION(action) {
    if (action->key != input->key || action->mods != input->mods) continue;
    if ((input->repeated && !action->repeats) || !is_offered(sandbox, action)) continue;
    if (is_possible(sandbox, action))
      action->run(sandbox, action->argument);
    else if (action->needs == HAS_BODIES)
      sandbox_notify(sandbox, GUI_TEXT, "Click a body first, to select it.");
  }
}

static bool has_row(tp_shape_type type) {
  FOR_EACH_ACTION(action)
  if (action->run == use_shape && action->argument == (int)type) return true;
  return false;
}

// A shape type needs no row in the table. Without one, the menu lists it as the engine describes
// it.
static void draw_other_shapes(Sandbox *sandbox) {
  for (int type = 0; type < TP_SHAPE_TYPES; type++) {
    if (has_row(type)) continue;
    const tp_shape_info *shape = tp_describe_shape(type);
    const Action action = {DOES(use_shape, type)};
    if (gui_item(shape->name, NULL, is_chosen(sandbox, &action))) choose_shape(sandbox, type);
    gui_tooltip(shape->help);
  }
}

void draw_menu_items(Sandbox *sandbox, Menu menu) {
  FOR_EACH_ACTION(action) {
    if (action->menu != menu || !is_offered(sandbox, action)) continue;
    if (action->new_group) gui_separator();
    gui_begin_disabled(!is_possible(sandbox, action));
    bool chosen = gui_item(action->label, action->shortcut, is_chosen(sandbox, action));
    gui_end_disabled();
    gui_tooltip(action->help);
    if (chosen) action->run(sandbox, action->argument);
  }
  if (menu != MENU_SHAPES) return;
  draw_other_shapes(sandbox);
  draw_menu_items(sandbox, MENU_SOFT);
  gui_separator();
  if (gui_item("Forces…", NULL, false)) open_panel(sandbox, &forces_panel, true);
  gui_tooltip(forces_panel.help);
}
