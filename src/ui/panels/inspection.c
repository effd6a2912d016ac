// The Inspection panel shows one pair's collision test, the rows of one contact or joint, and how
// fast the solver converges.
#include "base/lists.h"
#include "physics/topple_joints.h"
#include "scene/keys/fields.h"
#include "ui/panels.h"
#include "ui/panels/graph.h"
#include "ui/panels/pair_trace.h"
#include "ui/panels/row_table.h"
#include "ui/panels/step_widgets.h"

#include <math.h>

#define MIN_RESIDUAL 1e-7 // m/s: anything less is rounding error
// A menu offers this many bodies or joints, which is as many contacts as a snapshot holds.
#define MAX_NEIGHBOURS 32

typedef enum Page { PAGE_COLLISION, PAGE_CONTACT, PAGE_JOINT, PAGE_RESIDUAL, PAGES } Page;

typedef struct InspectionState {
  Page page;
  bool page_is_due; // The page will be chosen to suit the next selection.
  // This is the pair. b is kept when the two separate, so that the user can follow their gap.
  uint32_t a, b;
  uint32_t joint;
  uint32_t paired_body, selected_joint; // the sandbox's values in the previous frame
  PairTrace pair;
  RowTable rows;
} InspectionState;

// ---- What is inspected --------------------------------------------------------------------------

typedef struct Neighbours {
  uint32_t ids[MAX_NEIGHBOURS];
  int count;
} Neighbours;

static int add_neighbour(Neighbours *list, uint32_t id) {
  for (int i = 0; i < list->count; i++)
    if (list->ids[i] == id) return i;
  if (!id || list->count == MAX_NEIGHBOURS) return -1;
  list->ids[list->count] = id;
  return list->count++;
}

static void add_touching_bodies(Neighbours *list, const Snapshot *snapshot, uint32_t body) {
  const Watched *watched = &snapshot->info.watched;
  if (watched->body_id != body) return;
  for (int i = 0; i < watched->contact_count && i < WATCHED_CONTACTS; i++)
    for (int side = 0; side < 2; side++) {
      int slot = snapshot_slot_of(snapshot, side ? watched->contacts[i].b : watched->contacts[i].a);
      if (slot >= 0 && snapshot->bodies[slot].id != body)
        add_neighbour(list, snapshot->bodies[slot].id);
    }
}

static void add_joints_of(Neighbours *list, const Scene *scene, uint32_t body) {
  for (int i = 0; body && i < scene->joint_count; i++)
    if (scene->joints[i].a == body || scene->joints[i].b == body)
      add_neighbour(list, scene->joints[i].id);
}

static void follow_selection(const Sandbox *sandbox, InspectionState *state) {
  bool fresh = sandbox->selected_body != state->a || sandbox->paired_body != state->paired_body ||
               sandbox->selected_joint != state->selected_joint;
  if (fresh) {
    // Selecting one body of the pair keeps the pair, so that the user can move it and watch the
    // test.
    uint32_t body = sandbox->selected_body;
    uint32_t partner = !body ? 0 : body == state->a ? state->b : body == state->b ? state->a : 0;
    state->a = body;
    state->paired_body = sandbox->paired_body;
    state->b = sandbox->paired_body ? sandbox->paired_body : partner;
    state->joint = state->selected_joint = sandbox->selected_joint;
    state->rows = (RowTable){0};
  }
  Neighbours bodies = {0}, joints = {0};
  if (sandbox_slot(sandbox, state->b) < 0) {
    add_touching_bodies(&bodies, &sandbox->view->snapshot, state->a);
    state->b = bodies.ids[0];
  }
  if (scene_joint_index(sandbox->scene, state->joint) < 0) {
    add_joints_of(&joints, sandbox->scene, state->a);
    state->joint = joints.ids[0];
  }
  if (state->page_is_due && (state->a || state->joint)) {
    state->page = state->joint && !state->paired_body ? PAGE_JOINT : PAGE_COLLISION;
    state->page_is_due = false;
  } else if (fresh && state->selected_joint && state->page != PAGE_RESIDUAL) {
    state->page = PAGE_JOINT;
  }
}

void add_inspection_request(const Sandbox *sandbox, DebugRequest *request) {
  const InspectionState *state = panel_state(sandbox, &inspection_panel);
  if (!panel_is_open(sandbox, &inspection_panel)) return;
  request->residuals = state->page == PAGE_RESIDUAL;
  request->rows = state->page == PAGE_CONTACT || state->page == PAGE_JOINT;
  if (state->page == PAGE_JOINT) request->joint = state->joint;
  if (state->page == PAGE_CONTACT && state->b) {
    request->a = state->a;
    request->b = state->b;
  }
}

static const tp_row_facts *rows_on_page(const Sandbox *sandbox, Page page) {
  const DebugResult *debug = debug_result_of(sandbox);
  return page == PAGE_CONTACT ? debug->contact_rows : debug->joint_rows;
}

static void update_inspection(Sandbox *sandbox, void *memory, bool open) {
  InspectionState *state = memory;
  if (!open) return;
  follow_selection(sandbox, state);
  if (state->page == PAGE_COLLISION)
    update_pair_trace(sandbox, &state->pair, state->a, state->b);
  else if (state->page != PAGE_RESIDUAL)
    draw_chosen_row(sandbox, &state->rows, rows_on_page(sandbox, state->page));
}

// ---- Pages --------------------------------------------------------------------------------------

static ShortText joint_text(const Sandbox *sandbox, uint32_t id) {
  const SceneJoint *joint = &sandbox->scene->joints[scene_joint_index(sandbox->scene, id)];
  ShortText result;
  snprintf(result.text, sizeof result.text, "%s %d", tp_describe_joint(joint->def.type)->name,
           (int)id);
  return joint->name ? name_text(joint->name) : result;
}

typedef ShortText Naming(const Sandbox *sandbox, uint32_t id);

static void choose_neighbour(const Sandbox *sandbox, const char *label, Neighbours *list,
                             Naming *name, uint32_t *id) {
  int chosen = add_neighbour(list, *id);
  ShortText texts[MAX_NEIGHBOURS];
  const char *names[MAX_NEIGHBOURS];
  for (int i = 0; i < list->count; i++) {
    texts[i] = name(sandbox, list->ids[i]);
    names[i] = texts[i].text;
  }
  if (gui_choice(label, &chosen, names, list->count)) *id = list->ids[chosen];
}

// If there is no pair, it explains how to choose one and returns false.
static bool draw_pair_choice(const Sandbox *sandbox, InspectionState *state) {
  if (!state->a || !state->b) {
    gui_dim(state->a ? "The selected body touches nothing. Shift-click another to pair them."
                     : "Click a body that touches another, or click one and Shift-click another.");
    return false;
  }
  Neighbours bodies = {0};
  add_touching_bodies(&bodies, &sandbox->view->snapshot, state->a);
  gui_inline_text(BODY_A_COLOR, "a");
  gui_same_line();
  gui_inline_text(GUI_TEXT, "%s ", body_text(sandbox, state->a).text);
  gui_same_line_if_fits("b and room for its name");
  gui_inline_text(BODY_B_COLOR, "b");
  gui_same_line();
  gui_next_width(gui_width());
  choose_neighbour(sandbox, " Body b", &bodies, body_text, &state->b);
  return true;
}

static void draw_joint_page(const Sandbox *sandbox, InspectionState *state) {
  if (scene_joint_index(sandbox->scene, state->joint) < 0) {
    gui_dim("Click a joint, or a body that has one.");
    return;
  }
  Neighbours joints = {0};
  add_joints_of(&joints, sandbox->scene, state->a);
  choose_neighbour(sandbox, "Which joint", &joints, joint_text, &state->joint);
  const tp_row_facts *rows = rows_on_page(sandbox, PAGE_JOINT);
  if (arrlen(rows) == 0) gui_dim("It holds nothing at the moment, so it has no rows.");
  draw_row_table(sandbox, &state->rows, rows);
}

static void draw_residual_graph(const float *residuals, const char *round) {
  int count = arrlen(residuals);
  double least = INFINITY, most = -INFINITY;
  for (int i = 0; i < count; i++) {
    least = fmin(least, log10(fmax(residuals[i], MIN_RESIDUAL)));
    most = fmax(most, log10(fmax(residuals[i], MIN_RESIDUAL)));
  }
  if (!isfinite(most)) return;
  // The range is rounded so that it seldom changes, and the curves of successive steps can be
  // compared.
  Axis y = {fmin(floor(least), -5), fmax(ceil(most), 1), ""};
  Graph graph =
      begin_graph("residual", 0, 13 * gui_em(), 0, (Axis){0, 1.03 * fmax(count - 1, 4), ""}, y);
  add_caption(&graph, GUI_TEXT, "log₁₀ of the residual, by %s", round);
  float last_x = 0, last_y = 0;
  for (int i = 0; i < count; i++) {
    float x = graph_x(&graph, i), at = graph_y(&graph, log10(fmax(residuals[i], MIN_RESIDUAL)));
    if (i > 0) gui_draw_line(last_x, last_y, x, at, GUI_ACCENT, 1.5F);
    if (count <= 40) gui_draw_dot(x, at, gui_em() / 6, GUI_ACCENT);
    last_x = x;
    last_y = at;
  }
  end_graph();
}

static void draw_residual_page(const Sandbox *sandbox) {
  const float *residuals = debug_result_of(sandbox)->residuals;
  bool soft = sandbox->view->snapshot.info.settings.solver == TP_SOFT_STEP;
  if (arrlen(residuals) > 0) {
    draw_residual_graph(residuals, soft ? "sub-step" : "iteration");
    gui_value("At the start", "%s m/s", number_text(residuals[0]).text);
    gui_value("At the end", "%s m/s", number_text(arrlast(residuals)).text);
  } else {
    gui_text("Take a step while something is awake, to measure it.");
  }
  gui_dim("The residual is the largest speed by which any contact or joint still misses its "
          "target. Measuring it slows the step.");
}

static void draw_inspection(Sandbox *sandbox, void *memory) {
  static const char *const titles[PAGES] = {"Collision", "Contact", "Joint", "Residual"};
  InspectionState *state = memory;
  for (int page = 0; page < PAGES; page++) {
    if (page > 0) gui_same_line_if_fits(titles[page]);
    if (!gui_toggle(titles[page], (int)state->page == page)) continue;
    state->page = page;
    state->page_is_due = false;
    state->rows = (RowTable){0};
  }
  if (state->page == PAGE_RESIDUAL) {
    draw_residual_page(sandbox);
  } else if (state->page == PAGE_JOINT) {
    draw_joint_page(sandbox, state);
  } else if (!draw_pair_choice(sandbox, state)) {
    return;
  } else if (state->page == PAGE_COLLISION) {
    draw_pair_trace(&state->pair, &sandbox->camera);
  } else {
    const tp_row_facts *rows = rows_on_page(sandbox, PAGE_CONTACT);
    if (arrlen(rows) == 0)
      gui_dim("They have no contact. One is made when a step finds them touching.");
    draw_row_table(sandbox, &state->rows, rows);
  }
}

static void apply_inspection(Sandbox *sandbox, void *memory, const SceneView *view) {
  InspectionState *state = memory;
  bool residual = false;
  for (int i = 0; i < view->plots.count; i++)
    residual |= same_word(view->plots.items[i], "residual");
  state->page_is_due = !residual && view->select;
  if (!residual) return;
  state->page = PAGE_RESIDUAL;
  open_panel(sandbox, &inspection_panel, true);
}

static void reset_inspection(Sandbox *sandbox, void *memory) {
  (void)sandbox;
  InspectionState *state = memory;
  state->a = state->b = state->joint = state->paired_body = state->selected_joint = 0;
  state->page_is_due = state->page != PAGE_RESIDUAL;
}

const Panel inspection_panel = {
    .name = "inspection",
    .title = "Inspection",
    .help = "Follow one pair's collision test, a constraint's rows, and the solver's residual.",
    .dock = DOCK_RIGHT,
    .state_size = sizeof(InspectionState),
    .scene_opened = reset_inspection,
    .apply_view = apply_inspection,
    .update = update_inspection,
    .draw = draw_inspection};
