#include "sim/findings.h"

#include "base/lists.h"
#include "sim/ref_count.h"
#include "sim/scene_instance.h"

static bool add_primitive(Drawing *drawing, Stroke **primitives, Stroke primitive) {
  bool fits = arrlen(*primitives) < MAX_DEBUG_PRIMITIVES;
  primitive.category = drawing->category;
  if (fits) arrput(*primitives, primitive);
  drawing->truncated |= !fits;
  return fits;
}

static void add_line(void *context, tp_body body, tp_vec3 from, tp_vec3 to, uint32_t color) {
  Drawing *drawing = context;
  add_primitive(drawing, &drawing->lines, (Stroke){body, from, to, .color = color});
}

static void add_point(void *context, tp_body body, tp_vec3 at, uint32_t color) {
  Drawing *drawing = context;
  add_primitive(drawing, &drawing->points, (Stroke){body, at, at, .color = color});
}

static void add_label(void *context, tp_body body, tp_vec3 at, const char *text, uint32_t color) {
  Drawing *drawing = context;
  Stroke label = {body, at, at, color, .text = (int)arrlen(drawing->letters)};
  size_t size = strlen(text) + 1;
  if (add_primitive(drawing, &drawing->labels, label))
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

static void free_debug_result(void *value) {
  DebugResult *findings = value;
  free_drawing(&findings->overlays);
  free_drawing(&findings->stage_output);
  arrfree(findings->residuals);
  arrfree(findings->contact_rows);
  arrfree(findings->joint_rows);
}

static void collect_stages(const tp_world *world, bool staged, DebugResult *findings) {
  for (int stage = 0; stage < TP_STAGES; stage++)
    findings->stages[stage] = tp_describe_stage(world, stage);
  tp_drawer drawer = drawer_into(&findings->stage_output, TP_DRAW_CATEGORIES);
  findings->staged = staged;
  if (staged) tp_draw_stage(world, &drawer);
}

static void collect_residuals(const tp_world *world, DebugResult *findings) {
  int count;
  const float *residuals = tp_residuals(world, &count);
  for (int i = 0; i < count; i++) arrput(findings->residuals, residuals[i]);
}

static void collect_rows(const SceneInstance *instance, const DebugRequest *inquiry,
                         DebugResult *findings) {
  tp_body a = instance_body(instance, inquiry->a), b = instance_body(instance, inquiry->b);
  int count = a.generation ? tp_contact_rows(instance->world, a, b, NULL, 0) : 0;
  if (count > 0)
    tp_contact_rows(instance->world, a, b, arraddnptr(findings->contact_rows, count), count);

  tp_joint joint = instance_joint(instance, inquiry->joint);
  count = joint.generation ? tp_joint_rows(instance->world, joint, NULL, 0) : 0;
  if (count > 0)
    tp_joint_rows(instance->world, joint, arraddnptr(findings->joint_rows, count), count);
}

bool same_debug_request(const DebugRequest *a, const DebugRequest *b) {
  return a->categories == b->categories && a->stages == b->stages && a->residuals == b->residuals &&
         a->rows == b->rows && a->a == b->a && a->b == b->b && a->joint == b->joint;
}

const DebugResult *make_debug_result(const SceneInstance *instance, const DebugRequest *inquiry,
                                     bool staged) {
  if (same_debug_request(inquiry, &(DebugRequest){0})) return NULL;
  DebugResult findings = {.inquiry = *inquiry, .progress = tp_get_progress(instance->world)};
  for (int category = 0; category < TP_DRAW_CATEGORIES; category++) {
    tp_drawer drawer = drawer_into(&findings.overlays, category);
    if (inquiry->categories & drawer.categories) tp_draw_world(instance->world, &drawer);
  }
  if (inquiry->stages) collect_stages(instance->world, staged, &findings);
  if (inquiry->residuals || (inquiry->stages && staged))
    collect_residuals(instance->world, &findings);
  if (inquiry->rows) collect_rows(instance, inquiry, &findings);
  return ref_create(&findings, sizeof findings, free_debug_result);
}
