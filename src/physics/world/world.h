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
#include "physics/soft_bodies/soft_set.h"
#include "physics/solver/solver.h"
#include "physics/world/roles.h"

#include <stdatomic.h>

// See overrides.c.
typedef struct BodyOverride {
  bool disabled, has_inertia;
  tp_body_type type; // This and the next four are from the definition of a disabled body.
  uint32_t group, mask;
  vec3s velocity, angular_velocity;
  mat3s unit_inertia; // m^2: the inertia for each kilogram
} BodyOverride;

// The callback that accepted the pairs that the world has.
typedef struct PairFilterState {
  bool (*should_collide)(void *context, tp_body a, tp_body b);
  void *context;
  bool is_stale; // its answers may have changed since
} PairFilterState;

typedef ARRAY(uint32_t) GenerationArray; // by slot; see restore.c

typedef struct StepTimes {
  double simulated;                    // s, since the world was created
  double step_ms, stage_ms[TP_STAGES]; // the real time that the latest step took
} StepTimes;

// A body as the step began, and its motion over the collision steps that it has taken since.
typedef struct BodyStart {
  Bounds bounds;
  tp_pose pose;
  vec3s center, predicted_displacement;
  float predicted_arc;
  vec3s delta_position;
  versors delta_rotation;
} BodyStart;

// The working memory of collision_steps.c.
typedef struct CollisionSteps {
  SolverSubset subset;
  ARRAY(BodyStart) starts; // in the order of the subset's bodies
  IntArray pairs;          // in PairSet.active
} CollisionSteps;

struct tp_world {
  StepContext context; // a copy of the world takes its settings and its count of steps

  // ---- The state of the simulation
  BodySet bodies;
  ForceSet forces;
  BoundsSet bounds;
  BroadPhase *broad;
  PairSet pairs;
  ConstraintGraph graph;
  IslandSet islands;
  ContactEvents events;
  MoveSet moves;
  SoftSet softs;
  PluginSet plugins;
  Roles roles;
  StepTimes times;
  ARRAY(BodyOverride) overrides;       // by slot, up to the last body that has needed one
  IntArray suspended_joints;           // those that have a disabled body
  ARRAY(tp_joint_break) broken_joints; // in the latest step
  PairFilterState pair_filter;
  bool has_unread_failure; // of tp_add_body(): see tp_add_joint()

  // ---- Not part of a copy
  GenerationArray body_generations, joint_generations;
  ARRAY(uint64_t) displaced; // a bit for each body slot: see moved.c
  atomic_int locks;          // the calls under way that may run a callback
  atomic_int query_error;    // a tp_status
  SortScratch sort_scratch;
  ContactUpdates contact_updates;
  Solver solver;
  CollisionSteps collision_steps;
  struct tp_worker_times *worker_ms; // the caller's, or NULL
  tp_status last_error;
  bool out_of_memory; // context.out_of_memory points here
};

// Returns NULL if the world is NULL or the handle names no body.
static inline Body *body_of(const tp_world *world, tp_body handle) {
  return world ? find_body(&world->bodies, handle) : NULL;
}

// Returns NULL if the body, which may be NONE, has no override.
static inline BodyOverride *override_of(const tp_world *world, int body) {
  return body >= 0 && body < world->overrides.count ? &world->overrides.items[body] : NULL;
}

static inline bool is_disabled(const tp_world *world, int body) {
  return override_of(world, body) && override_of(world, body)->disabled;
}

static inline bool is_suspended(const tp_world *world, const Joint *joint) {
  return is_disabled(world, joint->ends[0].body) || is_disabled(world, joint->ends[1].body);
}

// ---- callbacks.c

// A call that may run a callback locks the world meanwhile.
void lock_world(const tp_world *world);
void unlock_world(const tp_world *world);
tp_status check_unlocked(const tp_world *world); // The world may be NULL.
tp_status check_editable(const tp_world *world); // This also refuses a world in mid-step.
void apply_changed_filter(tp_world *world);      // before a step

// ---- restore.c

// Returns the generation for a new item in a free slot whose generation is `current`.
uint32_t next_generation(const GenerationArray *used, int slot, uint32_t current);
bool prepare_restore(tp_world *to, const tp_world *from); // false when memory runs out

// ---- moved.c

bool mark_displaced(tp_world *world, int index); // false when memory runs out
void list_displaced_bodies(tp_world *world);     // at the end of a step

// ---- overrides.c

// These convert between the user's definition of a disabled body and the one that the step sees.
tp_body_def disable_definition(BodyOverride *override, tp_body_def def);
tp_body_def enable_definition(const BodyOverride *override, tp_body_def def);

// ---- world.c

void use_settings(StepContext *context, const tp_settings *settings);
tp_status edit_status(const tp_world *world); // the result of an edit, which may run out of memory

// ---- collision_steps.c

// Solves the islands that take more than one collision step. The solver then leaves them alone.
void take_collision_steps(tp_world *world);
void collision_steps_free(CollisionSteps *steps);

// ---- body.c

// Returns the body for an edit. If there is none, or the world may not be edited now, it returns
// NULL and sets the status.
Body *body_to_edit(tp_world *world, tp_body handle, tp_status *status);
// Returns the body for a call that writes to `result`, in the same way.
const Body *body_to_read(const tp_world *world, tp_body handle, const void *result,
                         tp_status *status);
void remove_body(tp_world *world, int index);
void remove_pairs_of(tp_world *world, int body);
tp_body_def definition_of(const tp_world *world, int index);       // as tp_get_body()
void redefine_body(tp_world *world, int index, tp_body_def given); // as tp_set_body(), unchecked
float mass_of_definition(const tp_body_def *def);

// ---- motion.c

void set_pose(Body *body, tp_pose pose);
bool poses_are_equal(tp_pose a, tp_pose b);
void cancel_target(Body *body);           // stops a kinematic body that is on its way to a target
int steps_for(float seconds, float rate); // the steps in which to reach a target; at least one

// ---- sleep.c

void wake(tp_world *world, int index);
void wake_neighbors(tp_world *world, int index); // the bodies that it touches or is joined to
void wake_everything(tp_world *world);
// Wakes a body and its neighbours, and marks its manifolds as stale.
void wake_for_edit(tp_world *world, int index);

// ---- joint.c

Joint *find_joint(const tp_world *world, tp_joint handle); // NULL if the handle names no joint
// As tp_add_joint(), for a valid definition and at any time. It is zeroed when memory runs out.
tp_joint add_checked_joint(tp_world *world, const tp_joint_spec *spec);
void remove_joint(tp_world *world, int index);
void redefine_joint(tp_world *world, int index, tp_joint_spec spec); // unchecked
void remove_joints_of(tp_world *world, int body);
void suspend_joints(tp_world *world, int body); // before it is disabled
void resume_joints(tp_world *world);            // those whose bodies are all enabled again
// If the mouse joint holds this body, this adapts its strength to the body's new mass.
void refit_mouse_joint(tp_world *world, int body, float old_mass);

// ---- forces.c

void prepare_forces(tp_world *world); // in the forces stage; it wakes the bodies that they disturb
void remove_forces_of(tp_world *world, int body);
double potential_of_forces(const tp_world *world);

// ---- gears.c

tp_status check_gear(const tp_world *world, const tp_joint_spec *spec);
// Fills in a gear's bodies, frames and gearing. If that fails, the gear is idle.
tp_status lay_out_gear(const tp_world *world, tp_joint_spec *spec, Gearing *gearing);
// Lays a gear out again if its joints or their bodies have changed. It reports a failure once.
tp_status refit_gear(tp_world *world, int gear);
void refit_gears_of(tp_world *world, int joint);  // after an edit of that joint
void remove_gears_of(tp_world *world, int joint); // before its removal

// ---- joint_upkeep.c

void prepare_joints(tp_world *world);          // as a step begins
void break_overloaded_joints(tp_world *world); // as it ends

// ---- free_body.c

void log_lasting_forces(const tp_world *world); // after the solver
// ---- soft.c

// Returns NULL if the world is NULL or the handle names no soft body.
static inline SoftBody *soft_of(const tp_world *world, tp_soft handle) {
  return world ? find_soft(&world->softs, handle) : NULL;
}

SoftBody *soft_to_edit(tp_world *world, tp_soft handle, tp_status *status); // as body_to_edit()
SoftSurroundings soft_surroundings(tp_world *world);
void wake_for_soft_edit(tp_world *world, const SoftBody *soft); // it, and what may rest on it
void remove_departed_softs(tp_world *world);                    // those that have left the world
void add_soft_totals(const tp_world *world, tp_totals *totals);

// ---- contacts.c

vec3s contact_point(const tp_world *world, const Contact *contact, vec3s arm); // in the world
bool contact_slips(const tp_world *world, const Contact *contact);

#endif
