// Writing a tp_trace.
#ifndef NARROWPHASE_TRACER_H
#define NARROWPHASE_TRACER_H

#include "physics/collision/convex/polytope.h"
#include "physics/topple_trace.h"

typedef struct Tracer {
  tp_trace *trace;
  Convex a, b; // the traced pieces, in the world
} Tracer;

// Begins a step, to which the following marks belong. If the trace is full, an axis replaces the
// last one if it is better, and otherwise this returns false.
bool add_trace_step(tp_trace *trace, tp_trace_step step);
void trace_line(tp_trace *trace, tp_trace_role role, vec3s from, vec3s to);
void trace_point(tp_trace *trace, tp_trace_role role, vec3s at);
void trace_outline(tp_trace *trace, tp_trace_role role, const vec3s *corners, int count);

// Every axis that the separating axis test has to consider.
void trace_sat(Tracer *tracer);

// Runs GJK, and EPA if the pieces overlap, and records a step for each iteration.
void trace_gjk(Tracer *tracer);

#endif
