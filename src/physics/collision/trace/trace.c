// A trace from end to end: the mid-phase, the search for an axis, clipping, and the manifolds.
#include "physics/collision/concave/pieces.h"
#include "physics/collision/pairs/pairs.h"
#include "physics/collision/tolerances.h"
#include "physics/collision/trace/tracer.h"

typedef struct Choice {
  Tracer tracer;
  int wanted; // or TP_AUTO for the nearest
  float least;
  bool outline;
} Choice;

// A triangle is drawn whole. Of a part, only the support face towards the other piece is drawn.
static void outline_piece(tp_trace *trace, tp_trace_role role, const Convex *piece, vec3s towards) {
  Face face;
  if (piece->core == CORE_PLANE) return;
  convex_face(piece, towards, &face);
  trace_outline(trace, role, face.corners, face.count);
}

static bool consider(void *context, const Convex *a, const Convex *b, const tp_pose *frame) {
  Choice *choice = context;
  tp_trace *trace = choice->tracer.trace;
  Convex placed_a, placed_b;
  move_convex(&placed_a, a, frame);
  move_convex(&placed_b, b, frame);
  Axis axis = best_axis(&placed_a, &placed_b, INFINITY);
  if (choice->wanted == TP_AUTO ? axis.separation < choice->least
                                : choice->wanted == trace->piece_count) {
    choice->least = axis.separation;
    choice->tracer = (Tracer){trace, placed_a, placed_b};
    trace->piece = trace->piece_count;
  }
  trace->piece_count++;
  if (!choice->outline) return true;
  if (b->core != CORE_TRIANGLE) outline_piece(trace, TP_MARK_GUIDE, &placed_a, axis.normal);
  if (a->core != CORE_TRIANGLE) outline_piece(trace, TP_MARK_GUIDE, &placed_b, negate(axis.normal));
  return true;
}

static void choose_pieces(Choice *choice, Collider a, Collider b, float margin) {
  tp_trace *trace = choice->tracer.trace;
  if (choice->wanted != TP_AUTO) { // count them first, to wrap round
    visit_near_pieces(a, b, margin, consider, choice);
    if (trace->piece_count > 0) choice->wanted %= trace->piece_count;
    trace->piece_count = 0;
  }
  choice->outline = has_pieces(a.shape) || has_pieces(b.shape);
  if (choice->outline) add_trace_step(trace, (tp_trace_step){.kind = TP_TRACE_MID_PHASE});
  visit_near_pieces(a, b, margin, consider, choice);
  if (!choice->outline || trace->piece_count == 0) return;

  const Tracer *tracer = &choice->tracer;
  Axis axis = best_axis(&tracer->a, &tracer->b, INFINITY);
  trace->steps[0].count = trace->piece_count;
  trace->steps[0].normal = axis.normal;
  trace->steps[0].separation = trace->steps[0].bound = axis.separation;
  outline_piece(trace, TP_MARK_A, &tracer->a, axis.normal);
  outline_piece(trace, TP_MARK_B, &tracer->b, negate(axis.normal));
}

static tp_trace_step step_on(tp_trace_kind kind, vec3s normal, float separation, int count) {
  return (tp_trace_step){.kind = kind,
                         .normal = normal,
                         .separation = separation,
                         .bound = separation,
                         .count = count};
}

static void trace_formula(Tracer *tracer) {
  tp_trace *trace = tracer->trace;
  Axis axis = best_axis(&tracer->a, &tracer->b, INFINITY);
  vec3s half_gap = scale(axis.normal, axis.separation / 2);
  add_trace_step(trace, step_on(TP_TRACE_FORMULA, axis.normal, axis.separation, 1));
  trace_point(trace, TP_MARK_A, sub(axis.point, half_gap));
  trace_point(trace, TP_MARK_B, add(axis.point, half_gap));
  trace_line(trace, TP_MARK_RESULT, sub(axis.point, half_gap), add(axis.point, half_gap));
}

// Returns the best step. As in the real test, an edge pair must beat a face by more than the slack.
static const tp_trace_step *trace_search(Tracer *tracer) {
  tp_trace *trace = tracer->trace;
  const Convex *a = &tracer->a, *b = &tracer->b, *smaller = a->max_extent < b->max_extent ? a : b;
  tp_trace_step *best = &trace->steps[trace->step_count];
  trace->origin = add(convex_center(smaller), vec(0, 3.5f * smaller->max_extent, 0));
  if (trace->method == TP_SAT)
    trace_sat(tracer);
  else if (trace->method == TP_GJK)
    trace_gjk(tracer);
  else
    trace_formula(tracer);
  for (tp_trace_step *step = best; step < trace->steps + trace->step_count; step++) {
    bool needs_slack = step->kind == TP_TRACE_EDGES && best->kind != TP_TRACE_EDGES;
    if (step->separation - (needs_slack ? pair_slack(a, b) : 0) >= best->separation) best = step;
  }
  best->chosen = true;
  return best;
}

static void trace_clip(Tracer *tracer, vec3s normal, float separation) {
  tp_trace *trace = tracer->trace;
  const Convex *a = &tracer->a, *b = &tracer->b;
  if (a->core == CORE_PLANE || b->core == CORE_PLANE) return;
  Face on_a, on_b;
  convex_face(a, normal, &on_a);
  convex_face(b, negate(normal), &on_b);
  float facing_a = dot(on_a.normal, normal), facing_b = -dot(on_b.normal, normal);
  if (glm_max(facing_a, facing_b) < ALIGNED_COSINE || on_a.count == 1 || on_b.count == 1) return;
  Patch patch;
  if (facing_a >= facing_b)
    clip_faces(&on_a, &on_b, b->radius, normal, INFINITY, &patch);
  else
    clip_faces(&on_b, &on_a, a->radius, negate(normal), INFINITY, &patch);

  vec3s corners[PATCH_POINTS]; // on the incident face, rather than midway
  for (int i = 0; i < patch.count; i++)
    corners[i] = add_scaled(patch.points[i].position, normal,
                            patch.points[i].separation / (facing_a >= facing_b ? 2 : -2));
  add_trace_step(trace, step_on(TP_TRACE_CLIP, normal, separation, patch.count));
  trace_outline(trace, TP_MARK_A, on_a.corners, on_a.count);
  trace_outline(trace, TP_MARK_B, on_b.corners, on_b.count);
  trace_outline(trace, TP_MARK_RESULT, corners, patch.count);
}

// With no manifold, the step repeats the axis that shows the shapes to be apart.
static void trace_manifolds(tp_trace *trace, const ManifoldArray *manifolds, tp_trace_step step,
                            float arrow) {
  step = step_on(TP_TRACE_MANIFOLD, step.normal, step.separation, 0);
  for (int m = 0; m < manifolds->count; m++) {
    const tp_manifold *manifold = &manifolds->items[m];
    if (m == 0 || min_separation(manifold) < step.separation)
      step = step_on(step.kind, manifold->normal, min_separation(manifold), step.count);
    step.count += manifold->point_count;
  }
  add_trace_step(trace, step);
  for (int m = 0; m < manifolds->count; m++)
    for (int i = 0; i < manifolds->items[m].point_count; i++) {
      vec3s at = manifolds->items[m].points[i].position;
      trace_point(trace, TP_MARK_RESULT, at);
      trace_line(trace, TP_MARK_RESULT, at, add_scaled(at, manifolds->items[m].normal, arrow));
    }
}

static tp_status check_collider(Collider *collider) {
  tp_status status = tp_check_shape(collider->shape);
  if (status != TP_OK) return status;
  if (!is_finite(collider->pose.position)) return TP_NOT_FINITE;
  return normalize_pose(&collider->pose) ? TP_OK : TP_BAD_ROTATION;
}

tp_status tp_trace_pair(const tp_shape *a, tp_pose pose_a, const tp_shape *b, tp_pose pose_b,
                        float margin, tp_narrowphase method, int piece, tp_trace *trace) {
  Collider first = {a, pose_a}, second = {b, pose_b};
  tp_status status = check_collider(&first);
  if (status == TP_OK) status = check_collider(&second);
  if (status != TP_OK) return status;
  if (!isfinite(margin)) return TP_NOT_FINITE;
  if (!trace || (unsigned)method > TP_PLUGIN_NARROWPHASE || piece < TP_AUTO) return TP_BAD_CHOICE;
  if (method == TP_PLUGIN_NARROWPHASE) method = TP_BEST_FIT;
  NarrowScratch scratch = {0};
  if (!collide(&first, &second, margin, method, &(PairCache){0}, &scratch)) {
    narrow_scratch_free(&scratch);
    return TP_OUT_OF_MEMORY;
  }

  trace->method = TP_BEST_FIT;
  trace->origin = ZERO;
  trace->truncated = false;
  trace->piece = trace->piece_count = trace->step_count = trace->mark_count = 0;
  Choice choice = {.tracer.trace = trace, .wanted = piece, .least = INFINITY};
  Tracer *tracer = &choice.tracer;
  choose_pieces(&choice, first, second, glm_max(margin, 0));
  tp_trace_step best = {0};
  if (trace->piece_count > 0) {
    trace->method = method_for(&tracer->a, &tracer->b, method);
    best = *trace_search(tracer);
    if (best.separation <= margin) trace_clip(tracer, best.normal, best.separation);
  }
  trace_manifolds(trace, &scratch.manifolds, best,
                  glm_min(tracer->a.max_extent, tracer->b.max_extent) / 2);
  narrow_scratch_free(&scratch);
  return TP_OK;
}
