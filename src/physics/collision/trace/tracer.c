// The steps and marks of a trace, and the words that go with them.
#include "physics/collision/trace/tracer.h"

// This room is reserved for the best axis and for the steps that end a trace.
enum { SPARE_STEPS = 2, SPARE_MARKS = 1024 };

typedef struct KindWords {
  const char *name, *text;
} KindWords;

static const KindWords words[TP_TRACE_KINDS] = {
    [TP_TRACE_MID_PHASE] = {"mid-phase", "A tree of boxes picks out the triangles or parts near "
                                         "the other shape. Only these get a real test."},
    [TP_TRACE_FORMULA] = {"formula", "These shapes need no search: a formula gives their nearest "
                                     "points, and the normal joins them."},
    [TP_TRACE_FACE_A] = {"face of a", "Both shapes are projected onto the normal of a face of a. A "
                                      "gap between the projections proves that they are apart."},
    [TP_TRACE_FACE_B] =
        {"face of b", "Both shapes are projected onto the normal of a face of b. If no axis has a "
                      "gap, the one with the least overlap is the contact normal."},
    [TP_TRACE_EDGES] = {"edge pair",
                        "The axis is perpendicular to an edge of each shape. It finds the "
                        "gap when two edges cross and no face shows it."},
    [TP_TRACE_SIMPLEX] = {"GJK", "Every point of b minus every point of a is a convex shape, which "
                                 "holds the origin if they overlap. The simplex moves through it "
                                 "towards the origin, one support point at a time."},
    [TP_TRACE_POLYTOPE] =
        {"EPA", "The origin is inside, so the shapes overlap. The polytope pushes out its nearest "
                "facet until that lies on the surface: its distance is the depth."},
    [TP_TRACE_CLIP] = {"clip", "One face is cut by the sides of the other. What is left is the "
                               "patch where they can touch."},
    [TP_TRACE_MANIFOLD] = {"manifold", "Up to four points of each patch go to the solver: the "
                                       "deepest, and those that span the most area."},
};

const char *tp_trace_kind_name(tp_trace_kind kind) {
  return (unsigned)kind < TP_TRACE_KINDS ? words[kind].name : "";
}

const char *tp_trace_kind_text(tp_trace_kind kind) {
  return (unsigned)kind < TP_TRACE_KINDS ? words[kind].text : "";
}

bool add_trace_step(tp_trace *trace, tp_trace_step step) {
  bool full = trace->step_count >= TP_TRACE_STEPS - SPARE_STEPS ||
              trace->mark_count >= TP_TRACE_MARKS - SPARE_MARKS;
  const tp_trace_step *last = &trace->steps[full ? trace->step_count - 1 : 0];
  if (full && step.kind < TP_TRACE_CLIP && last->kind != TP_TRACE_MID_PHASE) {
    trace->truncated = true;
    if (step.separation < last->separation) return false;
    trace->mark_count = last->first_mark;
    trace->step_count--;
  }
  step.first_mark = trace->mark_count;
  trace->steps[trace->step_count++] = step;
  return true;
}

void trace_line(tp_trace *trace, tp_trace_role role, vec3s from, vec3s to) {
  tp_trace_step *step = &trace->steps[trace->step_count - 1];
  int room = step->kind == TP_TRACE_MID_PHASE ? TP_TRACE_MARKS / 2 : TP_TRACE_MARKS;
  if (trace->mark_count >= room) {
    trace->truncated = true;
    return;
  }
  trace->marks[trace->mark_count++] = (tp_trace_mark){from, to, role};
  step->mark_count++;
}

void trace_point(tp_trace *trace, tp_trace_role role, vec3s at) { trace_line(trace, role, at, at); }

void trace_outline(tp_trace *trace, tp_trace_role role, const vec3s *corners, int count) {
  for (int i = 0; i < (count == 2 ? 1 : count); i++)
    trace_line(trace, role, corners[i], corners[(i + 1) % count]);
}
