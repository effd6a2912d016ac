// A trace of the narrow phase: what a collision test tries, step by step, for one pair.
//
//   tp_trace *trace = malloc(sizeof *trace);
//   tp_trace_pair(&a, pose_a, &b, pose_b, 0.02f, TP_GJK, TP_AUTO, trace);
//   for (int i = 0; i < trace->step_count; i++) ...
//
// It runs the test afresh on the shapes that it is given, so a world's steps pay nothing for it.
#ifndef TOPPLE_TRACE_H
#define TOPPLE_TRACE_H

#include "topple.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TP_TRACE_STEPS 256
#define TP_TRACE_MARKS 4096

typedef enum tp_trace_kind {
  TP_TRACE_MID_PHASE, // the triangles or parts that are near enough to test
  TP_TRACE_FORMULA,   // the nearest points, in closed form
  TP_TRACE_FACE_A,    // SAT: the normal of a face of a
  TP_TRACE_FACE_B,    // SAT: the normal of a face of b
  TP_TRACE_EDGES,     // SAT: the cross product of an edge of each
  TP_TRACE_SIMPLEX,   // an iteration of GJK
  TP_TRACE_POLYTOPE,  // an iteration of EPA
  TP_TRACE_CLIP,      // one face cut by the sides of the other
  TP_TRACE_MANIFOLD,  // the points that are kept; always the last step
  TP_TRACE_KINDS
} tp_trace_kind;

const char *tp_trace_kind_name(tp_trace_kind kind); // "mid-phase", "formula", "face of a", ...
const char *tp_trace_kind_text(tp_trace_kind kind); // a sentence or two on what such a step shows

// What a mark stands for, so that a renderer can choose its colour.
typedef enum tp_trace_role {
  TP_MARK_A,      // a face, an edge, a support point or the projection of shape a
  TP_MARK_B,      // the same of b
  TP_MARK_GUIDE,  // background: an axis, a piece that is not the chosen one, an origin
  TP_MARK_SEARCH, // the simplex or the polytope
  TP_MARK_RESULT, // what the step finds: a gap, a nearest point, a clipped face, a contact point
  TP_MARK_ROLES
} tp_trace_role;

// A line in the world, or a point if its ends are equal.
typedef struct tp_trace_mark {
  tp_vec3 from, to;
  tp_trace_role role;
} tp_trace_mark;

// Each step's marks are a whole picture: draw those of one step at a time.
typedef struct tp_trace_step {
  tp_trace_kind kind;
  tp_vec3 normal;   // the axis that it tries, from a towards b
  float separation; // m between the shapes' projections onto it; negative in an overlap
  float bound;      // m: GJK's or EPA's upper bound on the separation. Otherwise `separation`
  int count;        // of the pairs of pieces, or the corners of the simplex, polytope or patch
  bool chosen;      // this axis is the answer
  int first_mark, mark_count;
} tp_trace_step;

// Plain data of about 130 KB, which may be copied.
typedef struct tp_trace {
  tp_narrowphase method;  // TP_SAT, TP_GJK, or TP_BEST_FIT for a closed form
  int piece, piece_count; // the pair of convex pieces that is traced, and how many are near
  tp_vec3 origin;         // where the origin of the Minkowski difference is drawn: above the shapes
  bool truncated;         // steps or marks were left out for want of room; the answer never is
  int step_count, mark_count;
  tp_trace_step steps[TP_TRACE_STEPS];
  tp_trace_mark marks[TP_TRACE_MARKS];
} tp_trace;

// Traces the test that a world would use under `method`, without the short cuts that skip axes.
// A plugin cannot be traced, so TP_BEST_FIT stands in for it.
// For a mesh or a compound, `piece` picks one of the pairs of convex pieces that the mid-phase
// finds, counting from 0 and wrapping round; TP_AUTO picks the nearest.
tp_status tp_trace_pair(const tp_shape *a, tp_pose pose_a, const tp_shape *b, tp_pose pose_b,
                        float margin, tp_narrowphase method, int piece, tp_trace *trace);

#ifdef __cplusplus
}
#endif
#endif
