// Continuous collision detection keeps fast bodies from passing through each other (tunnelling).
#ifndef CCD_CCD_H
#define CCD_CCD_H

#include "physics/bodies/bounds.h"
#include "physics/pairs/pair_set.h"
#include "physics/plugins/plugins.h"

// A body cannot tunnel if it moves less than this fraction of its smallest extent in a step.
#define TUNNELLING_FRACTION 0.5f

// ---- speculative.c

typedef struct SpeculativeInput {
  const StepContext *context;
  const BodySet *bodies;
  const BoundsSet *bounds;
  const ContactSet *contacts;
  PluginSet *plugins;
} SpeculativeInput;

typedef struct StruckPart {
  int index;  // in its compound
  float when; // as a fraction of the step
} StruckPart;

// The manifolds of one pair, and the memory of the worker that finds them.
typedef struct PairManifolds {
  NarrowScratch narrow;
  ManifoldArray manifolds;        // their points are relative to b's centre of mass
  ARRAY(vec3s) offsets;           // for each manifold, the vector from a's centre to b's
  ARRAY(StruckPart) struck_parts; // scratch for impacts.c
} PairManifolds;

// Finds the manifolds of a pair that may matter in this step. False when memory runs out.
bool find_manifolds(const SpeculativeInput *input, const ActivePair *pair, PairCache *cache,
                    PairManifolds *found);

// ---- motion_clamping.c

typedef struct ClampingInput {
  const StepContext *context;
  const BodySet *bodies;
  const PairSet *pairs;
  const JointSet *joints;
  const BroadPhase *broad;
  // In the order of BodySet.awake, whether each body has its new pose already. NULL if none has.
  const bool *has_moved;
  bool in_collision_step; // this is one of the several parts of an island's step
} ClampingInput;

// Returns whether the body is fast and is going where no speculative contact may have looked.
bool needs_clamping(const Body *body);
// Shortens the solver's motion for a body so that it ends at its first impact, if it has one. Only
// the stepping thread may call this, because it may call the user's filter.
void clamp_motion(const ClampingInput *input, Body *body, NarrowScratch *scratch);

#endif
