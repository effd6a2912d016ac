// The lasting forces of a world, and what they need to know about each body.
#ifndef FORCES_FORCE_SET_H
#define FORCES_FORCE_SET_H

#include "physics/bodies/forces.h"
#include "physics/forces/gravity_tree.h"
#include "physics/topple_forces.h"

// A fluid has three effects, in the order of tp_force_effect. Any other force has only the first.
enum { BUOYANCY, DRAG, LIFT, EFFECTS };

// What one force did to one body: the mean over the body's latest step.
typedef struct ForceRecord {
  tp_wrench effects[EFFECTS];
  vec3s arm; // from the centre of mass to where it last acted, in world axes
} ForceRecord;

typedef struct Force {
  tp_force_def def;
  uint32_t generation; // 0 while the slot is free
  int next;            // the next force that acts on the same bodies: see first_force()
  int column;          // in ForceSet.records; NONE if it names a body
  ForceRecord record;  // if it names a body
  float floor;         // m: for a fluid, the next lower level of water, or -INFINITY
} Force;

// A zeroed one is right for a new body.
typedef struct BodyForceState {
  bool has_own_force, has_drag;
  int own_force;    // the first force that names it
  float drag, lift; // coefficients
  // The mean of the gravitational field over this step, for g = 1, and its first moment in time.
  vec3s field, field_moment;
  Acceleration unsteady; // due to gravitation and users' forces, when it was last awake
} BodyForceState;

// A body's part in the N-body integration of gravitation.c.
typedef struct Orbit {
  int body;
  float g; // the sum of the constants of the gravitations that act on it
  vec3s displacement, velocity;
  vec3s other; // the acceleration that is not due to gravitation
} Orbit;

// The orbits are in the order of the tree's masses.
typedef struct GravityScratch {
  ARRAY(Orbit) orbits;
  GravityTree tree;
} GravityScratch;

typedef struct ForceSet {
  ARRAY(Force); // by slot
  int live_count;
  int first_shared, shared_count; // of the forces that name no body
  bool has_gravitation, has_user_force;
  uint32_t last_generation;
  double time; // s: when this step began
  float dt;    // s: its length

  ARRAY(BodyForceState) states; // by body slot, up to the last body that has needed one
  ARRAY(ForceRecord) records;   // a row for each body slot, and a column for each shared force

  // ---- Not part of a copy
  IntArray disturbed; // the bodies whose forces change in this step, and which must be awake
  GravityScratch gravity;
} ForceSet;

static inline bool has_forces(const ForceSet *forces) { return forces->live_count > 0; }
static inline bool feels_forces(const Body *body) { return is_live(body) && is_dynamic(body); }

// The forces on a body form one list: those that name it, and then those that all bodies share.
static inline int first_force(const ForceSet *forces, int body) {
  if (!has_forces(forces)) return NONE;
  bool has_own = body < forces->states.count && forces->states.items[body].has_own_force;
  return has_own ? forces->states.items[body].own_force : forces->first_shared;
}

#define FOR_EACH_FORCE(force, forces, body)                                                        \
  for (Force *force = force_at(forces, first_force(forces, body)); force;                          \
       force = force_at(forces, force->next))

static inline Force *force_at(const ForceSet *forces, int slot) {
  return slot == NONE ? NULL : &forces->items[slot];
}

static inline ForceRecord *record_of(const ForceSet *forces, Force *force, int body) {
  return force->column == NONE
             ? &force->record
             : &forces->records.items[(size_t)body * forces->shared_count + force->column];
}

static inline bool is_fluid(const Force *force) {
  return force->def.type == TP_AIR || force->def.type == TP_WATER;
}

// ---- force_set.c

// Must be called after a force is added, changed or removed. A body that a force names must have a
// state already.
void link_forces(ForceSet *forces);
bool make_body_states(ForceSet *forces, int slots); // false when memory runs out

// These serve world/copy.c and tp_destroy_world().
bool force_set_reserve_copy(ForceSet *to, const ForceSet *from);
void force_set_copy(ForceSet *to, const ForceSet *from);
size_t force_set_bytes(const ForceSet *forces);
void force_set_free(ForceSet *forces);

#endif
