// A world is a list of modules, each of which owns its arrays. step.c passes them to the stages.
// Records refer to each other by index, so a world is copied by copying its arrays.
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "physics/activation/activation.h"
#include "physics/base/checks.h"
#include "physics/bodies/forces.h"
#include "physics/contacts/manifolds.h"
#include "physics/pairs/pairs.h"
#include "physics/poses/poses.h"
#include "physics/solver/solver.h"

typedef struct StepTimes {
  double simulated;                    // s, since the world was created
  double step_ms, stage_ms[TP_STAGES]; // the real time that the latest step took
} StepTimes;

struct tp_world {
  StepContext context; // a copy of the world takes its settings and its count of steps

  // ---- The state of the simulation
  BodySet bodies;
  BoundsSet bounds;
  BroadPhase *broad;
  PairSet pairs;
  ConstraintGraph graph;
  IslandSet islands;
  ContactEvents events;
  MoveSet moves;
  PluginSet plugins;
  StepTimes times;

  // ---- Not part of a copy
  SortScratch sort_scratch;
  ContactUpdates contact_updates;
  Solver solver;
  struct tp_worker_times *worker_ms; // the caller's, or NULL
  tp_status last_error;
  bool out_of_memory; // context.out_of_memory points here
};

// ---- world.c

void use_settings(StepContext *context, const tp_settings *settings);
tp_status edit_status(const tp_world *world); // the result of an edit, which may run out of memory

// ---- body.c

// Returns the body for an edit. If there is none, or a step is under way, it returns NULL and sets
// the status.
Body *body_to_edit(tp_world *world, tp_body handle, tp_status *status);
void remove_body(tp_world *world, int index);

// ---- motion.c

void set_pose(Body *body, tp_pose pose);
int steps_for(float seconds, float rate); // the steps in which to reach a target; at least one

// ---- sleep.c

void wake(tp_world *world, int index);
void wake_neighbors(tp_world *world, int index); // the bodies that it touches or is joined to
void wake_everything(tp_world *world);
// Wakes a body and its neighbours, and marks its manifolds as stale.
void wake_for_edit(tp_world *world, int index);

// ---- joint.c

Joint *find_joint(const tp_world *world, tp_joint handle); // NULL if the handle names no joint
void remove_joint(tp_world *world, int index);
// If the mouse joint holds this body, this adapts its strength to the body's new mass.
void refit_mouse_joint(tp_world *world, int body, float old_mass);

// ---- contacts.c

vec3s contact_point(const tp_world *world, const Contact *contact, vec3s arm); // in the world
bool contact_slips(const tp_world *world, const Contact *contact);

#endif
