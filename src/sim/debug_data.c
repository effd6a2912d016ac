#include "sim/debug_data.h"

#include "base/lists.h"
#include "sim/ref_count.h"
#include "sim/scene_instance.h"

static bool add_primitive(DebugDrawing *drawing, DebugPrimitive **primitives,
                          DebugPrimitive primitive) {
  bool fits = arrlen(*primitives) < MAX_DEBUG_PRIMITIVES;
  primitive.category = drawing->category;
  if (fits) arrput(*primitives, primitive);
  drawing->truncated |= !fits;
  return fits;
}

static void add_line(void *context, tp_body body, tp_vec3 from, tp_vec3 to, uint32_t color) {
  DebugDrawing *drawing = context;
  add_primitive(drawing, &drawing->lines, (DebugPrimitive){body, from, to, .color = color});
}

static void add_point(void *context, tp_body body, tp_vec3 at, uint32_t color) {
  DebugDrawing *drawing = context;
  add_primitive(drawing, &drawing->points, (DebugPrimitive){body, at, at, .color = color});
}

static void add_label(void *context, tp_body body, tp_vec3 at, const char *text, uint32_t color) {
  DebugDrawing *drawing = context;
  DebugPrimitive label = {body, at, at, color, .text = (int)arrlen(drawing->texts)};
  size_t size = strlen(text) + 1;
  if (add_primitive(drawing, &drawing->labels, label))
    memcpy(arraddnptr(drawing->texts, size), text, size);
}

static tp_drawer drawer_into(DebugDrawing *drawing, tp_draw_category category) {
  drawing->category = category;
  return (tp_drawer){.categories = 1u << category,
                     .context = drawing,
                     .line = add_line,
                     .point = add_point,
                     .text = add_label};
}

static void free_drawing(DebugDrawing *drawing) {
  arrfree(drawing->lines);
  arrfree(drawing->points);
  arrfree(drawing->labels);
  arrfree(drawing->texts);
}

static void free_debug_result(void *value) {
  DebugResult *debug = value;
  free_drawing(&debug->overlays);
  free_drawing(&debug->stage_output);
  arrfree(debug->residuals);
  arrfree(debug->contact_rows);
  arrfree(debug->joint_rows);
  arrfree(debug->diagrams);
  arrfree(debug->flashes);
}

static void collect_stages(const tp_world *world, bool staged, DebugResult *debug) {
  for (int stage = 0; stage < TP_STAGES; stage++)
    debug->stages[stage] = tp_describe_stage(world, stage);
  tp_drawer drawer = drawer_into(&debug->stage_output, TP_DRAW_CATEGORIES);
  debug->staged = staged;
  if (staged) tp_draw_stage(world, &drawer);
}

static void collect_residuals(const tp_world *world, DebugResult *debug) {
  int count;
  const float *residuals = tp_residuals(world, &count);
  for (int i = 0; i < count; i++) arrput(debug->residuals, residuals[i]);
}

static void collect_rows(const SceneInstance *instance, const DebugRequest *request,
                         DebugResult *debug) {
  tp_body a = instance_body(instance, request->a), b = instance_body(instance, request->b);
  int count = a.generation ? tp_contact_rows(instance->world, a, b, NULL, 0) : 0;
  if (count > 0)
    tp_contact_rows(instance->world, a, b, arraddnptr(debug->contact_rows, count), count);

  tp_joint joint = instance_joint(instance, request->joint);
  count = joint.generation ? tp_joint_rows(instance->world, joint, NULL, 0) : 0;
  if (count > 0) tp_joint_rows(instance->world, joint, arraddnptr(debug->joint_rows, count), count);
}

bool same_debug_request(const DebugRequest *a, const DebugRequest *b) {
  return a->categories == b->categories && a->stages == b->stages && a->strains == b->strains &&
         a->residuals == b->residuals && a->rows == b->rows && a->a == b->a && a->b == b->b &&
         a->joint == b->joint && a->strobe == b->strobe &&
         memcmp(a->diagrams, b->diagrams, sizeof a->diagrams) == 0;
}

const DebugResult *make_debug_result(const SceneInstance *instance, const DebugRequest *request,
                                     bool staged, BodyDiagram *diagrams, Flash *flashes) {
  if (same_debug_request(request, &(DebugRequest){0})) return NULL;
  DebugResult debug = {.request = *request,
                       .progress = tp_get_progress(instance->world),
                       .diagrams = diagrams,
                       .flashes = flashes};
  for (int category = 0; category < TP_DRAW_CATEGORIES; category++) {
    tp_drawer drawer = drawer_into(&debug.overlays, category);
    if (request->categories & drawer.categories) tp_draw_world(instance->world, &drawer);
  }
  if (request->stages) collect_stages(instance->world, staged, &debug);
  if (request->residuals || (request->stages && staged)) collect_residuals(instance->world, &debug);
  if (request->rows) collect_rows(instance, request, &debug);
  return ref_create(&debug, sizeof debug, free_debug_result);
}
