// A step visits three lists: the awake bodies, the active pairs and the graph's edges. This module
// moves a body into and out of them. islands/sleep.c decides when a body should leave.
#ifndef ACTIVATION_ACTIVATION_H
#define ACTIVATION_ACTIVATION_H

#include "physics/bodies/bounds.h"
#include "physics/pairs/pair_set.h"

// Wakes a body, and every body that fell asleep together with it.
void wake_body(const StepContext *context, BodySet *bodies, BoundsSet *bounds, PairSet *pairs,
               ConstraintGraph *graph, int index);
// `ring` is a sleeping body together with which this one will wake, or NONE.
void put_to_sleep(const StepContext *context, BodySet *bodies, BoundsSet *bounds, PairSet *pairs,
                  ConstraintGraph *graph, int index, int ring);
// Takes a body off the awake list, and leaves its pairs and edges to the caller.
void leave_awake_list(BodySet *bodies, int index);

// ---- order.c

typedef struct SortScratch {
  IntArray keys;      // of the items that are being sorted
  IntArray body_keys; // by body slot
} SortScratch;

void sort_scratch_free(SortScratch *scratch);

// Every few steps, this sorts the three lists by position so that loops over them run faster.
void sort_by_position(const StepContext *context, BodySet *bodies, PairSet *pairs,
                      ConstraintGraph *graph, SortScratch *scratch);

#endif
