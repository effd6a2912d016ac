// The inside of a world, and the stages that work on it.
//
// Everything refers to everything else by index, so a world is copied by copying its arrays.
// A step visits only `awake`, `active_pairs` and `links`: what sleeps costs nothing.
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "physics/broadphase/broadphase.h"
#include "physics/contacts/contact.h"
#include "physics/joints/rows.h"

typedef struct Bounds {
  tp_aabb swept; // holds the body throughout the step
  tp_aabb fat;   // holds `swept` for several steps; this is what the broad phase sees
  bool restless; // it has moved enough for its manifolds to be found anew
  bool outgrown; // `fat` changed in this step
  tp_pose rest;  // where the body was when it was last restless
} Bounds;

typedef struct Joint {
  tp_joint_def def;
  End ends[2];                  // b's body is NONE for the world
  float forces[MAX_JOINT_ROWS]; // N or N m along each row, in the latest step
  float angle;                  // joint_position() after the latest step
  uint32_t generation;          // odd while the slot holds a joint
  int link;                     // in world->links, or NONE while asleep. Free: the next free slot
  int color;
} Joint;

// A pair whose manifolds came or went. Workers note these, and one thread then acts on them.
typedef struct PairChange {
  int a, b, pair;
  int worker, first, count; // the new contacts, in that worker's scratch; count is NONE to part
} PairChange;

typedef struct Scratch {
  _Alignas(64) NarrowScratch narrow;
  ARRAY(Contact) contacts;
  ARRAY(PairChange) changes;
  bool out_of_memory;
} Scratch;

typedef ARRAY(tp_body) HandleArray;

// The arrays that make up a world's state, for copying, measuring and freeing them all.
#define STATE_ARRAYS(DO)                                                                           \
  DO(bodies)                                                                                       \
  DO(bounds) DO(joints) DO(pairs) DO(contacts) DO(awake) DO(active_pairs) DO(links) DO(islands)    \
      DO(refitted) DO(events) DO(moved) DO(retired)

// The rest of its state.
typedef struct Ledger {
  int free_body, free_joint, free_pair, free_contact;
  int grab;        // the hand's joint, or NONE
  int events_told; // events that belong to the latest step; later ones come from edits
  tp_stats stats;
} Ledger;

struct tp_world {
  tp_settings settings;
  Ledger ledger;

  ARRAY(Body) bodies;
  ARRAY(Bounds) bounds; // of each body
  ARRAY(Joint) joints;
  ARRAY(Pair) pairs;
  ARRAY(Contact) contacts;
  BroadPhase *broad;

  IntArray awake; // dynamic bodies that are awake, and kinematic ones that move
  ARRAY(ActivePair) active_pairs;
  ARRAY(Link) links;
  ARRAY(Island) islands;
  IntArray refitted; // bodies whose fat box has changed since the last search for pairs

  ARRAY(tp_contact_event) events;
  HandleArray moved, retired;

  // ---- Not part of a copy
  int stage;          // the next to run; TP_STAGE_FORCES between steps
  int round;          // within the impulses stage, when it is taken a round at a time
  bool out_of_memory; // set by any stage that could not grow an array
  tp_status last_error;
  tp_callbacks callbacks;
  Pool *pool;
  int lanes;
  ARRAY(Scratch) scratch; // of each worker
  BodyPairArray new_pairs;
  IntArray island_of; // of each body slot in `awake`; NONE for other bodies
  struct SoftStep *soft_step;
};

static inline float step_time(const tp_world *world) { return 1 / world->settings.rate; }

static inline tp_body body_handle(const tp_world *world, int index) {
  return index == NONE ? (tp_body){0}
                       : (tp_body){(uint32_t)index, world->bodies.items[index].generation};
}

// NULL if the handle names nothing.
static inline Body *find_body(const tp_world *world, tp_body handle) {
  if (handle.index >= (uint32_t)world->bodies.count) return NULL;
  Body *body = &world->bodies.items[handle.index];
  return is_live(body) && body->generation == handle.generation ? body : NULL;
}

static inline vec3s gravity_on(const tp_world *world, const Body *body) {
  return body->def.has_gravity ? body->def.gravity : world->settings.gravity;
}

// Notes a failure to grow an array, for the call under way to report. Returns `grown`.
static inline bool grew(tp_world *world, bool grown) {
  world->out_of_memory |= !grown;
  return grown;
}

// ---- The stages, in the order of step.c

void apply_forces(tp_world *world);     // forces.c
void update_bounds(tp_world *world);    // bounds.c
void find_pairs(tp_world *world);       // contacts/pairs.c
void update_manifolds(tp_world *world); // contacts/manifolds.c
void build_islands(tp_world *world);    // contacts/islands.c
// Between these, a solver reads `links` and the awake dynamic bodies' accelerations. It leaves
// each such body's velocities, `travel`, `turned` and `in_flight`, and each constraint's forces.
void update_poses(tp_world *world); // poses.c

// ---- step.c

void run_stage(tp_world *world); // world->stage, and moves the cursor on

// ---- world.c

void warn(const tp_world *world, int body, const char *message);

// ---- body.c

void remove_body(tp_world *world, int index);
tp_status check_pose(tp_pose pose);
versors unit_rotation(versors rotation);

// ---- forces.c

void expect_motion(const tp_world *world, Body *body);

// ---- bounds.c

void place_bounds(tp_world *world, int index); // fits its boxes anew, after an edit

// ---- joint.c

Joint *find_joint(const tp_world *world, tp_joint handle);
void remove_joint(tp_world *world, int index);
// Positions are relative to a's centre of mass.
JointFrames joint_frames(const tp_world *world, const Joint *joint);

// ---- contacts/pairs.c

void remove_pair(tp_world *world, int index);
void forget_pairs(tp_world *world, int body); // removes them, to be found and filtered again
void activate_pair(tp_world *world, int index, bool stale);
void deactivate_pair(tp_world *world, int index);
void replace_contacts(tp_world *world, int pair, const Contact *contacts, int count);

// ---- contacts/graph.c

void attach_pair(tp_world *world, int index); // to its bodies' lists
void detach_pair(tp_world *world, int index);
void attach_joint(tp_world *world, int index);
void detach_joint(tp_world *world, int index);
int take_color(tp_world *world, int a, int b);
void return_color(tp_world *world, int a, int b, int color);
void link_contact(tp_world *world, int index);
void link_joint(tp_world *world, int index);
void remove_link(tp_world *world, int index);

// ---- contacts/sleep.c

void wake_body(tp_world *world, int index);
void wake_neighbors(tp_world *world, int index); // those that it touches or is joined to
void wake_everything(tp_world *world);
void sleep_rested_islands(tp_world *world);

// ---- contacts/events.c

void tell_touch(tp_world *world, int pair, bool touching);
void review_links(tp_world *world); // after the poses: errors and touches
bool contact_slips(const tp_world *world, const Contact *contact);

#endif
