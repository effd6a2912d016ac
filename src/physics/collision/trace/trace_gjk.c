// Pictures of GJK and EPA: the support points on the two shapes, and above them their difference.
#include "physics/collision/trace/tracer.h"

static vec3s drawn(const tp_trace *trace, Vec3d point) {
  return add(trace->origin, to_vec3(point));
}

// The algorithms measure between the cores, so the radii are subtracted to describe the whole
// shapes.
static bool begin_iteration(Tracer *tracer, tp_trace_step step, const SimplexVertex *found) {
  tp_trace *trace = tracer->trace;
  float radii = tracer->a.radius + tracer->b.radius;
  step.separation = (float)vec3d_dot(found->point, to_vec3d(step.normal)) - radii;
  step.bound -= radii;
  if (!add_trace_step(trace, step)) return false;
  vec3s on_a = to_vec3(found->on_a), on_b = to_vec3(vec3d_add(found->on_a, found->point));
  trace_point(trace, TP_MARK_A, on_a);
  trace_point(trace, TP_MARK_B, on_b);
  trace_line(trace, TP_MARK_GUIDE, on_a, on_b);
  trace_point(trace, TP_MARK_GUIDE, trace->origin);
  trace_point(trace, TP_MARK_RESULT, drawn(trace, found->point));
  return true;
}

static void trace_simplex(void *context, const Simplex *simplex, const SimplexVertex *found,
                          Vec3d normal) {
  Tracer *tracer = context;
  tp_trace *trace = tracer->trace;
  Vec3d nearest = simplex->count > 0 ? simplex->nearest : found->point;
  tp_trace_step step = {.kind = TP_TRACE_SIMPLEX,
                        .normal = to_vec3(normal),
                        .bound = (float)vec3d_length(nearest),
                        .count = simplex->count + 1};
  if (!begin_iteration(tracer, step, found)) return;
  trace_line(trace, TP_MARK_RESULT, trace->origin, drawn(trace, nearest));
  for (int i = 0; i < simplex->count; i++) {
    vec3s corner = drawn(trace, simplex->corners[i].point);
    trace_point(trace, TP_MARK_SEARCH, corner);
    trace_line(trace, TP_MARK_GUIDE, corner, drawn(trace, found->point));
    for (int j = 0; j < i; j++)
      trace_line(trace, TP_MARK_SEARCH, corner, drawn(trace, simplex->corners[j].point));
  }
}

static void trace_polytope(void *context, const Polytope *polytope, const Facet *nearest,
                           const SimplexVertex *found) {
  Tracer *tracer = context;
  tp_trace *trace = tracer->trace;
  tp_trace_step step = {.kind = TP_TRACE_POLYTOPE,
                        .normal = negate(to_vec3(nearest->normal)),
                        .bound = (float)-nearest->distance,
                        .count = polytope->corner_count};
  if (!begin_iteration(tracer, step, found)) return;
  for (const Facet *f = polytope->facets; f < polytope->facets + polytope->facet_count; f++)
    for (int i = 0; i < 3; i++) {
      int from = f->corners[i], to = f->corners[(i + 1) % 3];
      if (from < to)
        trace_line(trace, TP_MARK_SEARCH, drawn(trace, polytope->corners[from].point),
                   drawn(trace, polytope->corners[to].point));
    }
  vec3s corners[3];
  for (int i = 0; i < 3; i++)
    corners[i] = drawn(trace, polytope->corners[nearest->corners[i]].point);
  trace_outline(trace, TP_MARK_RESULT, corners, 3);
  trace_line(trace, TP_MARK_RESULT, trace->origin,
             drawn(trace, vec3d_scale(nearest->normal, nearest->distance)));
}

void trace_gjk(Tracer *tracer) {
  const Convex *a = &tracer->a, *b = &tracer->b;
  SearchObserver observer = {trace_simplex, trace_polytope, tracer};
  gjk_axis(a, b, sub(convex_center(b), convex_center(a)), INFINITY, &observer);
}
