// The docks decide which panels are open and where they go. See the diagram in panel.h.
#include "base/keywords.h"
#include "ui/editor.h"

#define LEFT_WIDTH 17 // ems, as in the diagram in panel.h
#define RIGHT_WIDTH 21
#define MARGIN 0.6f   // ems around a floating column
#define SPLITTER 0.5f // ems: the thickness of the strip by which a dock is resized
#define MIN_SIZE 8    // ems: the smallest that the user can make a dock
// In a window narrower than this many screen coordinates, panels do not open by themselves, because
// they would cover the scene.
#define NARROW_WINDOW 900

typedef struct PanelSlot {
  const Panel *panel;
  void *state;
  bool open;
  bool fresh; // It has just been opened, so it must be unfolded and scrolled into view.
} PanelSlot;

typedef struct Docks {
  PanelSlot *slots; // an stb_ds array, in the order of panel_table
  float bottom_height;
  float sizes[DOCKS];     // ems: the widths and the height that the user has set, or 0
  bool inspector_offered; // The inspector is open only because something is selected.
  bool inspector_refused;
} Docks;

#define FOR_EACH_PANEL_SLOT(panel_slot, sandbox)                                                   \
  for (PanelSlot *panel_slot = (sandbox)->docks->slots;                                            \
       (panel_slot) < (sandbox)->docks->slots + arrlen((sandbox)->docks->slots); (panel_slot)++)

static PanelSlot *panel_slot_of(const Sandbox *sandbox, const Panel *panel) {
  PanelSlot *panel_slot = sandbox->docks->slots;
  while (panel_slot->panel != panel) panel_slot++;
  return panel_slot;
}

static bool is_wide(const Sandbox *sandbox) { return sandbox->camera.width >= NARROW_WINDOW; }

const Panel *find_panel(const char *name) {
  for (const Panel *const *panel = panel_table; *panel; panel++)
    if ((*panel)->name && same_word((*panel)->name, name)) return *panel;
  return NULL;
}

void *panel_state(const Sandbox *sandbox, const Panel *panel) {
  return panel_slot_of(sandbox, panel)->state;
}

bool panel_is_open(const Sandbox *sandbox, const Panel *panel) {
  return panel_slot_of(sandbox, panel)->open;
}

bool panel_has_set_height(const Sandbox *sandbox, const Panel *panel) {
  return sandbox->editor->enlarged == panel ||
         (panel->dock == DOCK_BOTTOM && sandbox->docks->sizes[DOCK_BOTTOM] > 0);
}

void open_panel(Sandbox *sandbox, const Panel *panel, bool open) {
  PanelSlot *panel_slot = panel_slot_of(sandbox, panel);
  panel_slot->fresh |= open && !panel_slot->open;
  panel_slot->open = open;
  if (open) sandbox->editor->help = false;
  if (panel == &inspector_panel) sandbox->docks->inspector_offered = false;
  if (panel == &inspector_panel && open) sandbox->docks->inspector_refused = false;
  sandbox_keep_awake(sandbox);
}

void offer_inspector(Sandbox *sandbox) {
  if (!is_wide(sandbox) || sandbox->docks->inspector_refused ||
      panel_is_open(sandbox, &inspector_panel))
    return;
  // The inspector would push the Inspection panel out of sight.
  if (panel_is_open(sandbox, &inspection_panel)) return;
  open_panel(sandbox, &inspector_panel, true);
  sandbox->docks->inspector_offered = true;
  // The inspector must not scroll away the panel for which the user made the selection.
  panel_slot_of(sandbox, &inspector_panel)->fresh = false;
}

void start_panels(Sandbox *sandbox) {
  sandbox->docks = allocate(1, sizeof(Docks));
  for (const Panel *const *panel = panel_table; *panel; panel++)
    arrput(sandbox->docks->slots,
           ((PanelSlot){.panel = *panel, .state = allocate(1, (*panel)->state_size)}));
  FOR_EACH_PANEL_SLOT(panel_slot, sandbox)
  if (panel_slot->panel->start) panel_slot->panel->start(sandbox, panel_slot->state);
}

void stop_panels(Sandbox *sandbox) {
  FOR_EACH_PANEL_SLOT(panel_slot, sandbox)
  if (panel_slot->panel->stop) panel_slot->panel->stop(sandbox, panel_slot->state);
  FOR_EACH_PANEL_SLOT(panel_slot, sandbox) free(panel_slot->state);
  arrfree(sandbox->docks->slots);
  free(sandbox->docks);
}

void update_panels(Sandbox *sandbox) {
  if (sandbox->docks->inspector_offered && !sandbox->selected_body && !sandbox->selected_joint &&
      !sandbox->selected_force)
    open_panel(sandbox, &inspector_panel, false);
  FOR_EACH_PANEL_SLOT(panel_slot, sandbox) {
    if (panel_slot->panel->update)
      panel_slot->panel->update(sandbox, panel_slot->state, panel_slot->open);
  }
}

void notify_panels_of_scene(Sandbox *sandbox) {
  const Scene *scene = sandbox->scene;
  const Panel *lesson = find_panel("lesson");
  bool teaches = lesson && scene->lesson.step_count > 0;
  if (lesson) open_panel(sandbox, lesson, teaches);
  open_panel(sandbox, &scene_panel, !teaches && is_wide(sandbox) && (scene->title || scene->notes));
  if (teaches) open_panel(sandbox, &scenes_panel, false);
  FOR_EACH_PANEL_SLOT(panel_slot, sandbox) {
    if (panel_slot->panel->scene_opened)
      panel_slot->panel->scene_opened(sandbox, panel_slot->state);
  }
}

void apply_view_to_panels(Sandbox *sandbox, const SceneView *view) {
  FOR_EACH_PANEL_SLOT(panel_slot, sandbox) {
    const Panel *panel = panel_slot->panel;
    if (!view->panels.given || !panel->name) continue;
    bool wanted = false;
    for (int i = 0; i < view->panels.count; i++)
      wanted |= same_word(view->panels.items[i], panel->name);
    // The left dock describes the scene, so its panels stay open even if the view does not list
    // them.
    if (wanted || panel->dock != DOCK_LEFT) open_panel(sandbox, panel, wanted);
    panel_slot->fresh = false;
  }
  FOR_EACH_PANEL_SLOT(panel_slot, sandbox) {
    if (panel_slot->panel->apply_view)
      panel_slot->panel->apply_view(sandbox, panel_slot->state, view);
  }
}

static bool is_in_use(const Sandbox *sandbox, Dock dock) {
  FOR_EACH_PANEL_SLOT(panel_slot, sandbox)
  if (panel_slot->open && panel_slot->panel->dock == dock) return true;
  return false;
}

static void draw_panel(Sandbox *sandbox, PanelSlot *panel_slot) {
  const Panel *panel = panel_slot->panel;
  // A scene's own title says more than the word "Scene".
  const char *title = panel == &scene_panel ? scene_title(sandbox) : panel->title;
  // A tool's options open automatically, so in a narrow window they start folded.
  GuiFolding folding = panel->name || is_wide(sandbox) ? GUI_UNFOLD : GUI_FOLD;
  bool unfolded =
      gui_section(title, &panel_slot->open, panel_slot->fresh ? folding : GUI_AS_IT_WAS);
  const Panel **enlarged = &sandbox->editor->enlarged;
  if (gui_enlarge_button(*enlarged == panel)) *enlarged = *enlarged == panel ? NULL : panel;
  if (panel_slot->fresh) gui_scroll_here();
  panel_slot->fresh = false;
  if (panel == &inspector_panel && !panel_slot->open) sandbox->docks->inspector_refused = true;
  if (unfolded) panel->draw(sandbox, panel_slot->state);
}

static GuiRect draw_dock(Sandbox *sandbox, Dock dock, GuiRect place, GuiArea kind) {
  static const char *const ids[DOCKS] = {"left dock", "right dock", "bottom dock"};
  gui_begin_area(ids[dock], place, kind);
  bool first = true;
  FOR_EACH_PANEL_SLOT(panel_slot, sandbox) {
    if (!panel_slot->open || panel_slot->panel->dock != dock) continue;
    if (!first) gui_gap();
    first = false;
    gui_push_id(panel_slot - sandbox->docks->slots);
    draw_panel(sandbox, panel_slot);
    gui_pop_id();
  }
  return gui_end_area();
}

// Lets the user drag the inner edge of a dock, whose rectangle is `area`.
static void offer_resizing(Sandbox *sandbox, Dock dock, GuiRect area) {
  static const char *const ids[DOCKS] = {"left edge", "right edge", "bottom edge"};
  float thickness = roundf(SPLITTER * gui_em()), right = area.x + area.width, position = 0;
  const GuiRect strips[DOCKS] = {{right, area.y, thickness, area.height},
                                 {area.x - thickness, area.y, thickness, area.height},
                                 {area.x, area.y - thickness, area.width, thickness}};
  GuiSplit split = gui_splitter(ids[dock], strips[dock], &position);
  const float sizes[DOCKS] = {position - area.x, right - position, area.y + area.height - position};
  if (split == GUI_SPLIT_RESET) sandbox->docks->sizes[dock] = 0;
  if (split == GUI_SPLIT_DRAGGED)
    sandbox->docks->sizes[dock] = fmaxf((sizes[dock] - thickness / 2) / gui_em(), MIN_SIZE);
}

// Returns the size that the user has set, or else the usual one. Its splitter always stays in
// reach.
static float dock_size(const Sandbox *sandbox, Dock dock, float usual, float space) {
  float ems = sandbox->docks->sizes[dock];
  return roundf(ems > 0 ? fmaxf(fminf(ems * gui_em(), space - 2 * gui_em()), 1) : usual);
}

// Draws a side dock, and returns the width that it takes. It floats over the scene and is only as
// tall as its panels, unless the bottom dock is open. It then has the full height.
static float draw_column(Sandbox *sandbox, Dock dock, GuiRect room, float space, bool full_height) {
  if (!is_in_use(sandbox, dock)) return 0;
  float margin = full_height ? 0 : roundf(MARGIN * gui_em());
  float ems = dock == DOCK_LEFT ? LEFT_WIDTH : RIGHT_WIDTH;
  float width = dock_size(sandbox, dock, fminf(ems * gui_em(), 0.45f * room.width), space);
  float x = dock == DOCK_LEFT ? margin : room.width - width - margin;
  GuiRect area =
      draw_dock(sandbox, dock, (GuiRect){x, room.y + margin, width, room.height - 2 * margin},
                full_height ? GUI_COLUMN : GUI_FLOATING);
  offer_resizing(sandbox, dock, area);
  return width + margin;
}

static void draw_enlarged(Sandbox *sandbox, PanelSlot *panel_slot, GuiRect room) {
  gui_begin_area("enlarged", room, GUI_COLUMN);
  gui_push_id(panel_slot - sandbox->docks->slots);
  draw_panel(sandbox, panel_slot);
  gui_pop_id();
  gui_end_area();
}

GuiRect draw_docks(Sandbox *sandbox, GuiRect room) {
  Editor *editor = sandbox->editor;
  if (editor->enlarged && !panel_is_open(sandbox, editor->enlarged)) editor->enlarged = NULL;
  if (editor->enlarged) {
    draw_enlarged(sandbox, panel_slot_of(sandbox, editor->enlarged), room);
    return room;
  }
  bool bottom = is_in_use(sandbox, DOCK_BOTTOM);
  float reserved = is_in_use(sandbox, DOCK_RIGHT) ? MIN_SIZE * gui_em() : 0;
  float left = draw_column(sandbox, DOCK_LEFT, room, room.width - reserved, bottom);
  float right = draw_column(sandbox, DOCK_RIGHT, room, room.width - left, bottom);
  room.x += left;
  room.width = fmaxf(room.width - left - right, 1);
  float height = 0;
  if (bottom) {
    float most = dock_size(sandbox, DOCK_BOTTOM, room.height / 2, room.height);
    GuiRect area = {room.x, room.y + room.height - most, room.width, most};
    area = draw_dock(sandbox, DOCK_BOTTOM, area,
                     sandbox->docks->sizes[DOCK_BOTTOM] > 0 ? GUI_COLUMN : GUI_STRIP);
    offer_resizing(sandbox, DOCK_BOTTOM, area);
    height = area.height;
  }
  if (height != sandbox->docks->bottom_height) sandbox_keep_awake(sandbox);
  sandbox->docks->bottom_height = height;
  room.height -= height;
  return room;
}

float bottom_dock_height(const Sandbox *sandbox) { return sandbox->docks->bottom_height; }
