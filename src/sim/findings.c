#include "sim/findings.h"

#include "sim/lists.h"
#include "sim/live_scene.h"
#include "sim/shared.h"

static bool add_stroke(Drawing *drawing, Stroke **strokes, Stroke stroke) {
  bool fits = arrlen(*strokes) < MOST_STROKES;
  stroke.category = drawing->category;
  if (fits) arrput(*strokes, stroke);
  drawing->cut_short |= !fits;
  return fits;
}

static void add_line(void *context, tp_body body, tp_vec3 from, tp_vec3 to, uint32_t color) {
  Drawing *drawing = context;
  add_stroke(drawing, &drawing->lines, (Stroke){body, from, to, .color = color});
}

static void add_point(void *context, tp_body body, tp_vec3 at, uint32_t color) {
  Drawing *drawing = context;
  add_stroke(drawing, &drawing->points, (Stroke){body, at, at, .color = color});
}

static void add_label(void *context, tp_body body, tp_vec3 at, const char *text, uint32_t color) {
  Drawing *drawing = context;
  Stroke label = {body, at, at, color, .text = (int)arrlen(drawing->letters)};
  size_t size = strlen(text) + 1;
  if (add_stroke(drawing, &drawing->labels, label))
    memcpy(arraddnptr(drawing->letters, size), text, size);
}

static tp_drawer drawer_into(Drawing *drawing, tp_draw_category category) {
  drawing->category = category;
  return (tp_drawer){.categories = 1u << category,
                     .context = drawing,
                     .line = add_line,
                     .point = add_point,
                     .text = add_label};
}

static void free_drawing(Drawing *drawing) {
  arrfree(drawing->lines);
  arrfree(drawing->points);
  arrfree(drawing->labels);
  arrfree(drawing->letters);
}

static void drop_findings(void *value) {
  Findings *findings = value;
  free_drawing(&findings->overlays);
  free_drawing(&findings->stage_output);
  arrfree(findings->residuals);
  arrfree(findings->contact_rows);
  arrfree(findings->joint_rows);
}

static void find_stages(const tp_world *world, bool in_parts, Findings *findings) {
  for (int stage = 0; stage < TP_STAGES; stage++)
    findings->stages[stage] = tp_describe_stage(world, stage);
  tp_drawer drawer = drawer_into(&findings->stage_output, TP_DRAW_CATEGORIES);
  findings->in_parts = in_parts;
  if (in_parts) tp_draw_stage(world, &drawer);
}

static void find_residuals(const tp_world *world, Findings *findings) {
  int count;
  const float *residuals = tp_residuals(world, &count);
  for (int i = 0; i < count; i++) arrput(findings->residuals, residuals[i]);
}

static void find_rows(const LiveScene *live, const Inquiry *inquiry, Findings *findings) {
  tp_body a = live_body(live, inquiry->a), b = live_body(live, inquiry->b);
  int count = a.generation ? tp_contact_rows(live->world, a, b, NULL, 0) : 0;
  if (count > 0)
    tp_contact_rows(live->world, a, b, arraddnptr(findings->contact_rows, count), count);

  tp_joint joint = live_joint(live, inquiry->joint);
  count = joint.generation ? tp_joint_rows(live->world, joint, NULL, 0) : 0;
  if (count > 0) tp_joint_rows(live->world, joint, arraddnptr(findings->joint_rows, count), count);
}

bool same_inquiry(const Inquiry *a, const Inquiry *b) {
  return a->categories == b->categories && a->stages == b->stages && a->residuals == b->residuals &&
         a->rows == b->rows && a->a == b->a && a->b == b->b && a->joint == b->joint;
}

const Findings *make_findings(const LiveScene *live, const Inquiry *inquiry, bool in_parts) {
  if (same_inquiry(inquiry, &(Inquiry){0})) return NULL;
  Findings findings = {.inquiry = *inquiry, .progress = tp_get_progress(live->world)};
  for (int category = 0; category < TP_DRAW_CATEGORIES; category++) {
    tp_drawer drawer = drawer_into(&findings.overlays, category);
    if (inquiry->categories & drawer.categories) tp_draw_world(live->world, &drawer);
  }
  if (inquiry->stages) find_stages(live->world, in_parts, &findings);
  if (inquiry->residuals || (inquiry->stages && in_parts)) find_residuals(live->world, &findings);
  if (inquiry->rows) find_rows(live, inquiry, &findings);
  return shared_create(&findings, sizeof findings, drop_findings);
}
