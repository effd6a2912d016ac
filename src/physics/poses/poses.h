// The poses stage moves each body by the motion that the solver found for it.
#ifndef POSES_POSES_H
#define POSES_POSES_H

#include "physics/bodies/bounds.h"
#include "physics/islands/islands.h"
#include "physics/pairs/pair_set.h"

// A body that must leave the awake list on its own, and not as part of an island.
typedef struct Departure {
  int body;
  bool out_of_bounds; // it must be removed. Otherwise it is a kinematic body that has stopped
} Departure;

typedef struct MoveSet {
  HandleArray moved;         // the bodies that the latest step moved
  HandleArray out_of_bounds; // the bodies that left the world in the latest step

  // ---- Scratch
  ARRAY(Departure) departures; // for the caller of update_poses() to act on
  ARRAY(uint8_t) outcomes;     // in the order of BodySet.awake
  ARRAY(bool) has_moved;       // likewise
  NarrowScratch narrow;
} MoveSet;

// These serve world/copy.c and tp_destroy_world().
bool move_set_reserve_copy(MoveSet *to, const MoveSet *from);
void move_set_copy(MoveSet *to, const MoveSet *from);
size_t move_set_bytes(const MoveSet *moves);
void move_set_free(MoveSet *moves);

void move_body(Body *body); // by its `delta_position` and `delta_rotation`
// Sets those two for a kinematic body, which moves at constant velocities.
void set_kinematic_motion(const StepContext *context, Body *body);
bool is_in_bounds(const Body *body); // is it inside the world, with usable velocities?

// This also refits the bodies' boxes, and marks the islands that are not ready to sleep.
void update_poses(const StepContext *context, const PairSet *pairs, const JointSet *joints,
                  BodySet *bodies, BoundsSet *bounds, BroadPhase *broad, IslandSet *islands,
                  MoveSet *moves);

#endif
