#include "ui/panels/row_table.h"

#include "base/lists.h"
#include "ui/panels/step_widgets.h"

#include <cglm/struct.h>

#define LISTED_ROWS 12 // enough for four contact points of three rows; more will scroll
// The arrow has this length on screen, so that it is visible at any zoom.
#define ARROW_PIXELS 70
#define ROW_COLOR 0xd6249fu

static const float columns[] = {1.3F, 1.25F, 0.85F, 1};

static int chosen_index(const RowTable *table, const tp_row_facts *rows) {
  return table->chosen < arrlen(rows) ? table->chosen : 0;
}

// Draws the direction in which a positive impulse pushes or turns body a, or body b if that is
// selected.
void draw_chosen_row(Sandbox *sandbox, const RowTable *table, const tp_row_facts *rows) {
  if (arrlen(rows) == 0) return;
  const tp_row_facts *row = &rows[chosen_index(table, rows)];
  const Snapshot *snapshot = &sandbox->view->snapshot;
  int b = snapshot_slot_of(snapshot, row->b);
  bool on_b = b >= 0 && snapshot->bodies[b].id == sandbox->selected_body;
  vec3s axis = row->is_angle ? (on_b ? row->angular_b : row->angular_a)
                             : (on_b ? row->linear_b : row->linear_a);
  float length = ARROW_PIXELS * camera_pixel_size(&sandbox->camera, row->point);
  vec3s tip = glms_vec3_add(row->point, glms_vec3_scale_as(axis, length));
  LineStyle style = {ROW_COLOR, 2.6F, true};
  add_debug_arrow(&sandbox->debug_draw, row->point, tip, style);
  if (row->is_angle) add_debug_circle(&sandbox->debug_draw, row->point, axis, length / 3, style);
  add_debug_point(&sandbox->debug_draw, row->point, (LineStyle){ROW_COLOR, 9, true});
  add_debug_label(&sandbox->debug_draw, tip, row->name, ROW_COLOR);
}

static ShortText error_text(const tp_row_facts *row) {
  if (!row->is_angle) return length_text(row->error);
  ShortText result;
  snprintf(result.text, sizeof result.text, "%.3f°", glm_deg(row->error) + 0.0);
  return result;
}

static void draw_lines(RowTable *table, const tp_row_facts *rows) {
  if (!gui_begin_table("rows", 4, columns)) return;
  gui_next_cell();
  gui_dim("Row");
  number_cell(GUI_DIM, "error");
  number_cell(GUI_DIM, "mass");
  number_cell(GUI_DIM, "impulse");
  for (int i = 0; i < arrlen(rows); i++) {
    bool clamped =
        rows[i].impulse != 0 && (rows[i].impulse <= rows[i].low || rows[i].impulse >= rows[i].high);
    gui_push_id(i);
    gui_next_cell();
    if (gui_item(rows[i].name, NULL, i == chosen_index(table, rows))) table->chosen = i;
    number_cell(GUI_TEXT, error_text(&rows[i]).text);
    number_cell(GUI_TEXT, number_text(rows[i].effective_mass).text);
    number_cell(clamped ? GUI_WARNING : GUI_TEXT, number_text(rows[i].impulse).text);
    gui_pop_id();
  }
  gui_end_table();
}

static void draw_jacobian_part(const Sandbox *sandbox, const char *symbol, tp_body body,
                               vec3s part) {
  const Snapshot *snapshot = &sandbox->view->snapshot;
  int slot = snapshot_slot_of(snapshot, body);
  if (slot < 0) return; // The world has no velocity, so it has no part in the Jacobian.
  gui_next_cell();
  gui_dim("%s of %s", symbol, body_text(sandbox, snapshot->bodies[slot].id).text);
  for (int i = 0; i < 3; i++) {
    char text[32];
    snprintf(text, sizeof text, "%.3f", fabsf(part.raw[i]) < 0.0005F ? 0 : part.raw[i]);
    number_cell(fabsf(part.raw[i]) < 0.0005F ? GUI_DIM : GUI_TEXT, text);
  }
}

static void draw_details(const Sandbox *sandbox, const tp_row_facts *row) {
  if (gui_begin_table("jacobian", 4, (const float[]){2.2F, 1, 1, 1})) {
    gui_next_cell();
    gui_colored(GUI_ACCENT, "Jacobian J");
    gui_tooltip("Each number multiplies one component of a velocity v or an angular velocity ω. "
                "Their sum, J v, "
                "is how fast the error changes.");
    for (const char *const *axis = (const char *const[]){"x", "y", "z", NULL}; *axis; axis++)
      number_cell(GUI_DIM, *axis);
    draw_jacobian_part(sandbox, "v", row->a, row->linear_a);
    draw_jacobian_part(sandbox, "ω", row->a, row->angular_a);
    draw_jacobian_part(sandbox, "v", row->b, row->linear_b);
    draw_jacobian_part(sandbox, "ω", row->b, row->angular_b);
    gui_end_table();
  }
  const char *impulse_unit = row->is_angle ? "N m s" : "N s";
  gui_value("Rate J v", "%s %s", number_text(row->rate).text, row->is_angle ? "rad/s" : "m/s");
  gui_value("Effective mass", "%s %s", number_text(row->effective_mass).text,
            row->is_angle ? "kg m²" : "kg");
  gui_tooltip("The impulse that changes the rate by 1: one over J, times the inverse masses, times "
              "J transposed.");
  gui_value("Impulse", "%s %s", number_text(row->impulse).text, impulse_unit);
  gui_tooltip("Accumulated over the step so far. In the table it is yellow while it is clamped.");
  gui_value("Clamped to", "%s to %s", number_text(row->low).text, number_text(row->high).text);
}

void draw_row_table(const Sandbox *sandbox, RowTable *table, const tp_row_facts *rows) {
  if (arrlen(rows) == 0) return;
  bool scrolls = arrlen(rows) > LISTED_ROWS;
  if (scrolls) gui_begin_box("rows", 0, LISTED_ROWS * gui_line_height());
  draw_lines(table, rows);
  if (scrolls) gui_end_box();
  gui_separator();
  draw_details(sandbox, &rows[chosen_index(table, rows)]);
}
