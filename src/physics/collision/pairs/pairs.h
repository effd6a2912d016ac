// The whole test for each kind of convex pair: find the best axis, and then make the manifold.
// Each function that returns a bool says whether it found any point within the margin.
#ifndef COLLISION_PAIRS_H
#define COLLISION_PAIRS_H

#include "physics/collision/manifold/manifold.h"

bool sphere_sphere_manifold(const Collider *a, const Collider *b, float margin,
                            tp_manifold *manifold);
// The normal points from the box to the sphere, times `sign`.
bool box_sphere_manifold(const Collider *box, const Collider *ball, float sign, float margin,
                         tp_manifold *manifold);
bool plane_manifold(const Convex *plane, const Convex *b, float margin, tp_manifold *manifold);
bool box_box_manifold(const Convex *a, const Convex *b, float margin, PairCache *cache,
                      tp_manifold *manifold);
// The best of two boxes' 15 axes, without its point. If they overlap, no other axis is better.
Axis box_box_axis(const Convex *a, const Convex *b);
bool hull_hull_manifold(const Convex *a, const Convex *b, float margin, PairCache *cache,
                        tp_manifold *manifold);
bool gjk_manifold(const Convex *a, const Convex *b, float margin, PairCache *cache,
                  tp_manifold *manifold);

// Runs GJK without EPA, so the result is UNDECIDED if the cores overlap.
typedef enum PairResult { APART, TOUCHING, UNDECIDED } PairResult;
PairResult try_gjk(const Convex *a, const Convex *b, float margin, PairCache *cache,
                   tp_manifold *manifold);

// The test that a pair gets under the world's choice: TP_SAT, TP_GJK, or TP_BEST_FIT for a formula.
tp_narrowphase method_for(const Convex *a, const Convex *b, tp_narrowphase choice);
// Any two convex shapes, or a plane and one.
bool convex_manifold(const Convex *a, const Convex *b, float margin, tp_narrowphase choice,
                     PairCache *cache, tp_manifold *manifold);

#endif
