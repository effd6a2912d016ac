// The trace of the separating axis test. It is written as in the textbook, without optimisations:
// both shapes are projected onto every axis.
#include "physics/collision/convex/sat.h"
#include "physics/collision/tolerances.h"
#include "physics/collision/trace/tracer.h"

static vec3s support_point(const Convex *convex, vec3s direction) {
  return point_out(convex, core_support(convex, direction_in(convex, direction)));
}

// The axis is drawn beside the smaller shape. Each projection is offset from it, so that both show.
static bool trace_axis(Tracer *tracer, tp_trace_kind kind, vec3s normal) {
  tp_trace *trace = tracer->trace;
  const Convex *a = &tracer->a, *b = &tracer->b, *smaller = a->max_extent < b->max_extent ? a : b;
  float separation = separation_along(a, b, normal);
  tp_trace_step step = {
      .kind = kind, .normal = normal, .separation = separation, .bound = separation};
  if (!add_trace_step(trace, step)) return false;

  vec3s side = scale(perpendicular(normal), smaller->max_extent);
  vec3s base = add_scaled(convex_center(smaller), side, 1.6f), facing[2];
  trace_line(trace, TP_MARK_GUIDE, add_scaled(base, normal, -3 * smaller->max_extent),
             add_scaled(base, normal, 3 * smaller->max_extent));
  for (int i = 0; i < 2; i++) {
    const Convex *convex = i ? b : a;
    vec3s towards = i ? negate(normal) : normal, front = support_point(convex, towards);
    vec3s back = support_point(convex, negate(towards)), off = scale(side, i ? 0.06f : -0.06f);
    facing[i] = add_scaled(base, normal, dot(normal, sub(front, base)));
    trace_line(trace, i ? TP_MARK_B : TP_MARK_A, add(facing[i], off),
               add(add_scaled(base, normal, dot(normal, sub(back, base))), off));
    trace_line(trace, TP_MARK_GUIDE, front, facing[i]);
  }
  trace_line(trace, TP_MARK_RESULT, facing[0], facing[1]);
  return true;
}

static vec3s towards_b(const Tracer *tracer, vec3s axis) {
  return dot(axis, sub(tracer->b.origin, tracer->a.origin)) < 0 ? negate(axis) : axis;
}

// A box's opposite faces share an axis.
static void trace_faces(Tracer *tracer, const Convex *convex) {
  bool is_a = convex == &tracer->a, is_box = convex->core == CORE_BOX;
  for (int f = 0; f < (is_box ? 3 : convex->geometry->hull.face_count); f++) {
    Face face;
    if (is_box)
      convex_face(convex, scale(towards_b(tracer, convex->axes.col[f]), is_a ? 1 : -1), &face);
    else
      hull_face(convex, f, &face);
    if (trace_axis(tracer, is_a ? TP_TRACE_FACE_A : TP_TRACE_FACE_B,
                   is_a ? face.normal : negate(face.normal)))
      trace_outline(tracer->trace, is_a ? TP_MARK_A : TP_MARK_B, face.corners, face.count);
  }
}

typedef struct Edge {
  vec3s tail, head;
  vec3s left, right; // the normals of its faces
} Edge;

static void trace_edges(Tracer *tracer, vec3s normal, Edge a, Edge b) {
  if (!trace_axis(tracer, TP_TRACE_EDGES, normal)) return;
  trace_line(tracer->trace, TP_MARK_A, a.tail, a.head);
  trace_line(tracer->trace, TP_MARK_B, b.tail, b.head);
}

// The unit vector perpendicular to both, or false if they are parallel.
static bool unit_cross(vec3s u, vec3s v, vec3s *normal) {
  vec3s across = cross(direction_or(u, ZERO), direction_or(v, ZERO));
  *normal = direction_or(across, ZERO);
  return length(across) > PARALLEL_EDGES_SINE;
}

static Edge leading_box_edge(const Convex *box, int axis, vec3s direction) {
  vec3s tail = core_support(box, direction_in(box, direction)), head = tail;
  head.raw[axis] = -tail.raw[axis];
  return (Edge){.tail = point_out(box, tail), .head = point_out(box, head)};
}

static void trace_box_edges(Tracer *tracer) {
  const Convex *a = &tracer->a, *b = &tracer->b;
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++) {
      vec3s normal;
      if (!unit_cross(a->axes.col[i], b->axes.col[j], &normal)) continue;
      normal = towards_b(tracer, normal);
      trace_edges(tracer, normal, leading_box_edge(a, i, normal),
                  leading_box_edge(b, j, negate(normal)));
    }
}

static Edge hull_edge(const Convex *convex, int index) {
  const Hull *hull = &convex->geometry->hull;
  const HullEdge *edge = &hull->edges[index];
  return (Edge){point_out(convex, hull->vertices[edge->tail]),
                point_out(convex, hull->vertices[edge->head]),
                direction_out(convex, hull->faces[edge->left].normal),
                direction_out(convex, hull->faces[edge->right].normal)};
}

// Is the direction, which is perpendicular to the edge, between the normals of its two faces?
static bool is_on_arc(Edge edge, vec3s direction) {
  vec3s along = sub(edge.head, edge.tail);
  return dot(cross(edge.left, direction), along) > 0 &&
         dot(cross(direction, edge.right), along) > 0;
}

static void trace_hull_edges(Tracer *tracer) {
  BoxHull room_a, room_b;
  const Convex *a = as_hull(&tracer->a, &room_a), *b = as_hull(&tracer->b, &room_b);
  for (int i = 0; i < a->geometry->hull.edge_count; i++) {
    Edge on_a = hull_edge(a, i);
    for (int j = 0; j < b->geometry->hull.edge_count; j++) {
      Edge on_b = hull_edge(b, j);
      vec3s normal;
      if (!unit_cross(sub(on_a.head, on_a.tail), sub(on_b.head, on_b.tail), &normal)) continue;
      if (!is_on_arc(on_a, normal)) normal = negate(normal);
      if (is_on_arc(on_a, normal) && is_on_arc(on_b, negate(normal)))
        trace_edges(tracer, normal, on_a, on_b);
    }
  }
}

void trace_sat(Tracer *tracer) {
  trace_faces(tracer, &tracer->a);
  trace_faces(tracer, &tracer->b);
  if (tracer->a.core == CORE_BOX && tracer->b.core == CORE_BOX)
    trace_box_edges(tracer);
  else
    trace_hull_edges(tracer);
}
