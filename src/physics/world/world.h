// The inside of a world, and the stages that work on it.
//
// Everything refers to everything else by index, so a world is copied by copying its arrays.
// A step visits only `awake`, `active_pairs` and `links`: what sleeps costs nothing.
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "physics/broadphase/broadphase.h"
#include "physics/contacts/contact.h"
#include "physics/joints/rows.h"
#include "physics/topple_plugin.h"

#include <stdatomic.h>

typedef struct Bounds {
  _Alignas(64) tp_aabb swept; // holds the body throughout the step, and its skin
  tp_aabb fat;                // holds `swept` for several steps; this is what the broad phase sees
  float skin;                 // m: two bodies get a contact when their skins meet
  bool restless;              // it has moved enough for its manifolds to be looked at
  bool strayed;               // in the latest step, too far from `rest`
  bool turned;                // and from `heading`
  bool outgrown;              // or out of `fat`
  bool reoffered;             // the broad phase will offer pairs that it has already
  tp_aabb tight;              // holds the body at `rest`
  tp_pose rest;               // its centre and rotation when it last strayed
  versors heading;            // its rotation when it last turned
} Bounds;

typedef struct Joint {
  End ends[2];                  // b's body is NONE for the world
  float forces[MAX_JOINT_ROWS]; // N or N m along each row, in the latest step
  tp_joint_def def;
  float angle;         // joint_position() after the latest step
  uint32_t generation; // odd while the slot holds a joint
  int link;            // in world->links, or NONE while asleep. Free: the next free slot
  int color;
} Joint;

// An angle is known only up to whole turns, so each step's is the one nearest to the last.
static inline bool joint_counts_turns(const Joint *joint) {
  return joint->def.type == TP_HINGE || joint->def.type == TP_CONE_TWIST ||
         joint->def.type == TP_SIX_DOF;
}

// What became of an active pair. Workers note these, and one thread then acts on them in order.
typedef struct Verdict {
  int active;       // in world->active_pairs
  int first, count; // its new contacts, in that worker's scratch; `first` is NONE if it has parted
} Verdict;

// Where the verdicts on a run of active pairs are.
typedef struct Docket {
  int worker, first, end;
} Docket;

// What the islands stage needs of a body, noted by whichever worker has it in its cache.
typedef struct Member {
  float height; // m against gravity
  float mass;   // kg; zero unless it is dynamic
  float calm_time, firmness;
  uint16_t substeps; // that it had
  uint8_t needed;    // the sub-steps that its spin calls for
  bool in_flight;
} Member;

typedef struct IslandNote {
  int island;
  Island figures; // of some of its bodies and links
} IslandNote;

typedef struct Scratch {
  _Alignas(64) NarrowScratch narrow;
  ManifoldArray patches; // measured from b's centre of mass
  ARRAY(vec3s) offsets;  // of each: from a's centre to b's
  ARRAY(Contact) contacts;
  ARRAY(Verdict) verdicts;
  ARRAY(IslandNote) island_notes;
  uint64_t colors;  // a bit for each that it has seen in use
  IntArray touched; // pairs with a contact that began or ceased to touch
  float deepest_overlap;
  bool out_of_memory;
} Scratch;

typedef ARRAY(tp_body) HandleArray;
typedef ARRAY(tp_contact_event) EventArray;

// The arrays that make up a world's state, for copying, measuring and freeing them all.
// clang-format off
#define STATE_ARRAYS(DO)                                                                           \
  DO(bodies) DO(bounds) DO(orders) DO(joints) DO(pairs) DO(contacts) DO(awake) DO(active_pairs)    \
  DO(links) DO(islands) DO(reoffered) DO(events) DO(edit_events) DO(moved) DO(retired)
// clang-format on

// The rest of its state.
typedef struct Ledger {
  int free_body, free_joint, free_pair, free_contact;
  int grab; // the hand's joint, or NONE
  int springs;
  double sleeping_potential; // J: so that totals need not visit the sleepers
  tp_stats stats;
  tp_plugin plugins[TP_ALGORITHM_KINDS]; // without a name where there is none
} Ledger;

// How much of a step the call under way is to take.
typedef enum Pace { WHOLE_STEPS, BY_STAGES, BY_ROUNDS } Pace;

struct tp_world {
  tp_settings settings;
  Ledger ledger;

  ARRAY(Body) bodies;
  ARRAY(Bounds) bounds; // of each body
  ARRAY(Orders) orders; // likewise
  ARRAY(Joint) joints;
  ARRAY(Pair) pairs;
  ARRAY(Contact) contacts;
  BroadPhase *broad;

  IntArray awake; // dynamic bodies that are awake, and kinematic ones that move
  ARRAY(ActivePair) active_pairs;
  ARRAY(Link) links;
  ARRAY(Island) islands;
  IntArray reoffered; // bodies with Bounds.reoffered set

  EventArray events, edit_events; // of the latest step, and of the edits since
  HandleArray moved, retired;

  // ---- Not part of a copy
  int stage;          // the next to run; TP_STAGE_FORCES between steps
  int round;          // within the impulses stage, when it is taken a round at a time
  bool out_of_memory; // set by any stage that could not grow an array
  bool plugin_failed; // in the call under way
  bool records_residuals;
  Pace pace;
  tp_status last_error;
  tp_callbacks callbacks;
  Pool *pool;
  struct tp_worker_times *worker_ms; // the caller's, or NULL
  int lanes;
  ARRAY(Scratch) scratch; // of each worker
  BodyPairArray new_pairs;
  ARRAY(Docket) dockets;     // of the manifolds stage
  ARRAY(Member) members;     // of each body in `awake`
  ARRAY(atomic_int) parents; // likewise: see islands.c
  IntArray member_of;        // by body slot: a compact copy of Body.awake_index
  IntArray roots;            // of each island: its first body's place in `awake`
  IntArray keys, places;     // for order.c
  ARRAY(uint64_t) touched;   // a bit for each pair whose touch may have changed
  IntArray island_of;        // by body slot; holds only for dynamic bodies that are awake
  ARRAY(uint8_t) outcomes;   // of each body in `awake`, from the poses stage
  struct SoftStep *soft_step;
  struct Solver *solver;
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

static inline double potential_energy(const tp_world *world, const Body *body) {
  return -(double)body->mass * dot(gravity_on(world, body), body->center);
}

// Notes a failure to grow an array, for the call under way to report. Returns `grown`.
static inline bool grew(tp_world *world, bool grown) {
  world->out_of_memory |= !grown;
  return grown;
}

static inline bool mid_step(const tp_world *world) { return world->stage != 0; }

static inline int index_of(const tp_world *world, const Body *body) {
  return (int)(body - world->bodies.items);
}

static inline Orders *orders_for(const tp_world *world, const Body *body) {
  return &world->orders.items[index_of(world, body)];
}

// For a loop over `awake` that reads the first `bytes` of each body, and perhaps its shape and
// bounds.
enum { ITS_SHAPE = 1, ITS_BOUNDS = 2 };
static inline Body *visit_awake(const tp_world *world, int i, size_t bytes, int also) {
  if (i + AHEAD < world->awake.count) {
    int later = world->awake.items[i + AHEAD];
    prefetch(&world->bodies.items[later], bytes);
    if (also & ITS_SHAPE) prefetch(&world->bodies.items[later].def, 1);
    if (also & ITS_BOUNDS) prefetch(&world->bounds.items[later], sizeof(Bounds));
  }
  return &world->bodies.items[world->awake.items[i]];
}

// The dynamic body of a link, or one of the two.
static inline int linked_body(const Link *link) { return link->a_is_dynamic ? link->a : link->b; }

// Of a link with one dynamic body: the other body if that moves, and otherwise NONE.
static inline int moving_anchor(const tp_world *world, const Link *link) {
  int anchor = link->a_is_dynamic ? link->b : link->a;
  return anchor != NONE && is_awake(&world->bodies.items[anchor]) ? anchor : NONE;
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

// ---- world.c

void warn(const tp_world *world, int body, const char *message);
tp_status edit_status(const tp_world *world); // at the end of an edit: did memory last?

// ---- body.c

void remove_body(tp_world *world, int index);
tp_status check_pose(tp_pose pose);
versors unit_rotation(versors rotation);

// The body for an edit. If there is none, or a step is under way, NULL and the reason.
Body *body_to_edit(tp_world *world, tp_body handle, tp_status *status);
bool is_usable(vec3s vector); // finite, and small enough to square

// ---- motion.c

void set_pose(Body *body, tp_pose pose);
int steps_for(float seconds, float rate); // to reach a target: at least one
void disturb(tp_world *world, int index); // before an edit: wakes it and its neighbours

// ---- forces.c

void expect_motion(const tp_world *world, Body *body);

// ---- bounds.c

void place_bounds(tp_world *world,
                  int index); // fits its boxes anew; the caller tells the broad phase
void follow_body(const Body *body, Bounds *bounds); // after it has moved
// Is a pair that has a contact still placed as it was when that was found, wherever it has gone?
bool move_as_one(const tp_world *world, const ActivePair *pair);

// ---- order.c

void order_by_place(tp_world *world);

// ---- safety_sweep.c

bool is_off_course(const Body *body); // fast, and going where nothing may have looked
typedef bool MoveTest(const tp_world *world, const Body *body); // has it taken this step's motion?
typedef struct SafeShare {
  float motion, travel; // of the whole of its motion, and of its centre's travel alone
} SafeShare;
// This may ask the user's filter, so it is for the thread that steps.
SafeShare safe_share(const tp_world *world, int index, MoveTest *has_moved);

// ---- joint.c

Joint *find_joint(const tp_world *world, tp_joint handle);
void remove_joint(tp_world *world, int index);
void refit_hand(tp_world *world, int body, float old_mass); // if it holds that body
// Positions are relative to a's centre of mass.
JointFrames joint_frames(const tp_world *world, const Joint *joint);

// ---- contacts/pairs.c

void remove_pair(tp_world *world, int index);
void forget_pairs(tp_world *world, int body);  // removes them, to be found and filtered again
void reoffer_pairs(tp_world *world, int body); // those that were turned down
bool may_collide(const tp_world *world, int a, int b);  // by their types, groups and joints
bool user_accepts(const tp_world *world, int a, int b); // asks the callback, if there is one
int pair_between(const tp_world *world, int a, int b);  // or NONE
void activate_pair(tp_world *world, int index, bool stale);
void deactivate_pair(tp_world *world, int index);
void overwrite_contact(tp_world *world, int index, const Contact *fresh); // keeps its place
void replace_contacts(tp_world *world, int pair, const Contact *contacts, int count);

// ---- contacts/speculate.c

// Fills scratch->patches with the manifolds that may matter in this step.
bool find_patches(tp_world *world, const ActivePair *active, Scratch *scratch);

// ---- contacts/census.c

void take_census(tp_world *world); // fills in the islands, once they are numbered

// ---- contacts/substeps.c

Member describe_member(const tp_world *world, const Body *body, vec3s up);
void choose_substeps(const tp_world *world, Island *island);

// ---- contacts/graph.c

void attach_pair(tp_world *world, int index); // to its bodies' lists
void detach_pair(tp_world *world, int index);
void attach_joint(tp_world *world, int index);
void detach_joint(tp_world *world, int index);
int take_color(tp_world *world, int a, int b);
void return_color(tp_world *world, int a, int b, int color);
void link_contact(tp_world *world, int index);
void link_joint(tp_world *world, int index);
void plug_joint(tp_world *world, int index); // gives it a colour, and a link if it is awake
void unplug_joint(tp_world *world, int index);
void plug_joints(tp_world *world, int body);
void unplug_joints(tp_world *world, int body);
void reweigh_links(tp_world *world, int body, float share); // after a change of its mass or size
int *link_index(tp_world *world, const Link *link);         // its contact's or joint's note of it
void remove_link(tp_world *world, int index);

// ---- contacts/sleep.c

void wake_body(tp_world *world, int index);
void wake_neighbors(tp_world *world, int index); // those that it touches or is joined to
void wake_everything(tp_world *world);
bool note_rest(const tp_world *world, Body *body); // after it has moved: may it sleep?
void sleep_rested_islands(tp_world *world);
void put_to_sleep(tp_world *world, int index, int ring); // ring: a body that it joins, or NONE
void leave_awake_list(tp_world *world, int index);

// ---- contacts/events.c

void begin_events(tp_world *world); // drops those of the step before
void tell_touch(tp_world *world, int pair, bool touching);
void review_contact(Contact *contact, Scratch *scratch); // once it is solved
void review_links(tp_world *world);                      // after the poses: errors and touches
vec3s contact_center(const Contact *contact);            // of pressure, from b's centre
vec3s contact_point(const tp_world *world, const Contact *contact, vec3s arm); // in the world
bool contact_slips(const tp_world *world, const Contact *contact);

#endif
