// The Overlays panel has a switch for each thing that can be drawn over the scene.
#include "ui/panels/overlays.h"

#include "ui/panels.h"
#include "ui/panels/step_widgets.h"

typedef struct OverlaysState {
  Overlays overlays;
  bool x_ray;

  // A ray from the eye looks like a dot, so we keep the last picking ray for the user to see from
  // the side.
  bool has_ray;
  Pointer picked;
  uint32_t selected_body;
} OverlaysState;

typedef struct Switch {
  int overlay;
  const char *label, *legend;
} Switch;

// The switches are in the order of the step's stages. Those from the free-body diagram on are in
// the Lab panel.
static const Switch switches[OVERLAYS] = {
    {TP_DRAW_SHAPES, "Shapes", "What collides, as a wire frame. It may differ from what is drawn."},
    {TP_DRAW_AABBS, "AABBs",
     "Yellow: the box round a body's motion in one step. Orange: the fatter box that the broad "
     "phase sees. Grey: asleep or static."},
    {TP_DRAW_TREE, "Tree", "The boxes of the AABB tree, with a colour for each depth."},
    {TP_DRAW_PAIRS, "Pairs", "What the broad phase found. Red: in contact. Blue: only near."},
    {TP_DRAW_TRIANGLES, "Triangles", "Those of a mesh that the mid-phase passes on to be tested."},
    {TP_DRAW_CONTACTS, "Contacts",
     "Points and normals. Red: touching. Yellow: still apart, so the contact is speculative."},
    {TP_DRAW_FORCES, "Forces",
     "All to one scale. Blue: weight. Red: normal force. Yellow: its share at each point. Orange: "
     "friction. Pink: applied. Joints show theirs too."},
    {TP_DRAW_FRICTION, "Friction cones",
     "The arrow is the contact's force. Green: inside the cone, it sticks. Red: on it, it slips."},
    {TP_DRAW_VELOCITIES, "Velocities",
     "Green: how far the body would go in a quarter of a second. Violet: its angular velocity."},
    {TP_DRAW_CENTERS, "Centres of mass",
     "With the principal axes of inertia. Red is the easiest to turn about, and blue the hardest."},
    {TP_DRAW_JOINTS, "Joints", "Anchors, axes and limits."},
    {TP_DRAW_ISLANDS, "Islands", "Bodies that are solved together share a colour and a box."},
    {TP_DRAW_COLORS, "Graph colours",
     "Each line is a contact or a joint. Those of one colour share no moving body, so they are "
     "solved at the same time."},
    {TP_DRAW_SLEEP, "Sleep", "Orange: awake. Blue: asleep. A ring closes while a body rests."},
    {OVERLAY_TRAILS, "Trails", "The paths that bodies have taken lately."},
    {OVERLAY_NAMES, "Names", "As many as there is room for."},
    {OVERLAY_RAY, "Picking ray",
     "Where the cursor's ray lands. Click a body and then orbit, to see that click's ray from the "
     "side."},
    {OVERLAY_STRAIN, "Strain",
     "Of soft bodies. Pale: under 0.01%. Yellow: stretched by 0.1%. Orange: 1%. Red: 10%. Blue: "
     "compressed. The label is at each body's largest."},
    {OVERLAY_FREE_BODY, "Free-body diagram",
     "Every force on the selected body, to one scale, and their sum beside m a. Shift + click adds "
     "a second body."},
    {OVERLAY_COMPONENTS, "Slope components",
     "Resolves the diagram's forces along and across the surface or the rope."},
    {OVERLAY_XYZ_COMPONENTS, "x, y, z components",
     "Resolves the diagram's forces along the world's axes."},
    {OVERLAY_POINTS_OF_ACTION, "Points of action",
     "Draws each force of the diagram from where it acts, and not from the centre of mass."},
    {OVERLAY_ACCELERATION, "Acceleration", "That of the selected body's centre of mass."},
    {OVERLAY_SPIN, "ω and L",
     "The selected body's angular velocity, and its angular momentum about its centre of mass."},
    {OVERLAY_FACES, "Marked faces",
     "Each side of a body gets a colour, so that a flip can be seen."},
    {OVERLAY_STROBE, "Strobe", "Images of the moving bodies at equal intervals of time."}};

Overlays *window_overlays(const Sandbox *sandbox) {
  return &((OverlaysState *)panel_state(sandbox, &overlays_panel))->overlays;
}

void draw_overlay_switch(Sandbox *sandbox, int overlay) {
  Overlays *overlays = window_overlays(sandbox);
  const Switch *entry = switches;
  while (entry->overlay != overlay) entry++;
  bool on = shows_overlay(overlays, overlay);
  if (gui_checkbox(entry->label, &on)) {
    overlays->shown ^= 1U << overlay;
    // Forces are resolved along one set of axes at a time.
    if (overlay == OVERLAY_COMPONENTS) overlays->shown &= ~(1U << OVERLAY_XYZ_COMPONENTS);
    if (overlay == OVERLAY_XYZ_COMPONENTS) overlays->shown &= ~(1U << OVERLAY_COMPONENTS);
  }
  gui_tooltip(entry->legend);
}

static void draw_overlays(Sandbox *sandbox, void *memory) {
  OverlaysState *state = memory;
  if (gui_begin_table("overlays", 2, NULL)) {
    for (const Switch *entry = switches; entry < switches + OVERLAY_FREE_BODY; entry++) {
      gui_next_cell();
      draw_overlay_switch(sandbox, entry->overlay);
    }
    gui_next_cell();
    gui_checkbox("See through", &state->x_ray);
    gui_tooltip("Draws moving bodies as glass, to show what is inside and behind them.");
    gui_end_table();
  }
  gui_begin_disabled(!state->overlays.shown && !state->x_ray);
  if (gui_button("Hide all")) state->overlays.shown = state->x_ray = false;
  gui_end_disabled();
  gui_same_line();
  gui_inline_text(GUI_DIM, "Point at one for its legend.");
  if (debug_result_of(sandbox)->overlays.truncated)
    gui_colored(GUI_WARNING, "Only the first %s lines are drawn.",
                count_text(MAX_DEBUG_PRIMITIVES).text);
}

static void draw_pointer_ray(DebugDrawList *marks, const Pointer *pointer) {
  add_picking_ray(marks, pointer->ray, pointer->body ? &pointer->hit : NULL);
}

static void update_ray(Sandbox *sandbox, OverlaysState *state) {
  const Pointer *pointer = &sandbox->pointer;
  if (sandbox->selected_body != state->selected_body && pointer->in_scene && pointer->body &&
      pointer->body == sandbox->selected_body) {
    state->has_ray = true;
    state->picked = *pointer;
  }
  state->selected_body = sandbox->selected_body;
  if (!shows_overlay(&state->overlays, OVERLAY_RAY)) return;
  if (state->has_ray) draw_pointer_ray(&sandbox->debug_draw, &state->picked);
  if (pointer->in_scene && pointer->body) draw_pointer_ray(&sandbox->debug_draw, pointer);
}

static void update_overlays(Sandbox *sandbox, void *memory, bool open) {
  (void)open;
  OverlaysState *state = memory;
  DebugRequest request =
      overlay_request(&state->overlays, sandbox->selected_body, sandbox->paired_body);
  request.stages = panel_is_open(sandbox, &stages_panel);
  add_inspection_request(sandbox, &request);
  sim_request_debug(sandbox->sim, &request);

  const uint32_t *tints = add_overlays(&sandbox->debug_draw, &state->overlays, sandbox->view);
  if (tints) sandbox->tints = tints;
  sandbox->x_ray = state->x_ray;
  update_ray(sandbox, state);

  GuiRect room = sandbox->room;
  Sheet sheet = {&sandbox->camera,
                 {{{room.x, room.y}}, {{room.x + room.width, room.y + room.height}}},
                 gui_em(),
                 sandbox->view->snapshot.info.timing.paused};
  add_diagram_overlays(&sandbox->debug_draw, &state->overlays, sandbox->view, &sheet);
}

static void apply_overlays(Sandbox *sandbox, void *memory, const SceneView *view) {
  (void)sandbox;
  OverlaysState *state = memory;
  if (view->overlays.given) state->overlays.shown = overlays_named(&view->overlays);
  if (view->strobe != TP_AUTO) state->overlays.strobe_interval = view->strobe;
}

static void reset_overlays(Sandbox *sandbox, void *memory) {
  (void)sandbox;
  OverlaysState *state = memory;
  free_overlays(&state->overlays);
  *state = (OverlaysState){0};
}

const Panel overlays_panel = {.name = "overlays",
                              .title = "Overlays",
                              .help = "Draw boxes, contacts, forces and more over the scene.",
                              .dock = DOCK_RIGHT,
                              .state_size = sizeof(OverlaysState),
                              .stop = reset_overlays,
                              .scene_opened = reset_overlays,
                              .apply_view = apply_overlays,
                              .update = update_overlays,
                              .draw = draw_overlays};
