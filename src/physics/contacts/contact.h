// What persists between two bodies from step to step.
//
//   Pair      their fattened boxes overlap
//   Contact   one manifold of a pair, with the forces that it carried last
//   Link      an edge of the constraint graph: a contact or a joint whose bodies are awake
#ifndef CONTACTS_CONTACT_H
#define CONTACTS_CONTACT_H

#include "physics/bodies/body.h"
#include "physics/collision/narrowphase.h"

// Each body heads a list of its pairs and one of its joints. An entry is 2 x index + side, where
// the side (0 for a, 1 for b) says which of the two ends belongs to that body.
typedef struct End {
  int body;
  int previous, next; // entries
} End;

static inline int entry_index(int entry) { return entry >> 1; }
static inline int entry_side(int entry) { return entry & 1; }

typedef struct Pair {
  End ends[2]; // a is NONE in a free slot
  PairCache cache;
  int first_contact;
  signed active_index : 31; // in world->active_pairs, or NONE. Free: the next free slot
  bool touching : 1;        // as last told in an event
} Pair;

// The narrow phase's work list. It is small so that skipping a pair costs almost nothing.
typedef struct ActivePair {
  int a, b;
  int first_contact; // the pair's
  signed pair : 31;
  bool stale : 1; // new, or a body was edited
} ActivePair;

typedef struct ContactPoint {
  vec3s arm;        // from b's centre of mass, in world axes
  float separation; // m at the start of the step; the soft step then brings it up to date
} ContactPoint;

// Forces act on b, and their opposites on a. Solvers keep forces rather than impulses, so that a
// warm start stays right when the time step changes.
// The soft step loads this in groups of four floats, so the order of the fields matters.
typedef struct Contact {
  _Alignas(64) vec3s normal; // from a to b
  float friction;
  vec3s offset; // from a's centre to b's: a point's arm on a is its arm on b plus this
  float static_friction;
  vec3s friction_force; // N in all, across the normal
  float twist_torque;   // N m of friction about the normal
  vec3s rolling_torque; // N m
  float rolling_reach;  // m: the rolling torque is at most this times the normal force
  float normal_force[TP_MANIFOLD_POINTS]; // N; zero for unused points

  float restitution;
  float impulse; // N s along the normal in the latest step, bounces included
  int point_count;
  int pair, next; // the pair's next contact. Free: the next free slot
  int link;       // in world->links, or NONE while asleep
  float size;     // m: its link's
  uint8_t color;
  bool touching;
  bool plain; // each body's mass and inertia are the same in every direction
  ContactPoint points[TP_MANIFOLD_POINTS];
} Contact;

static inline float total_normal_force(const Contact *contact) {
  const float *force = contact->normal_force;
  return force[0] + force[1] + force[2] + force[3];
}

// Constraints of one colour share no dynamic body, so they can be solved at the same time.
// Those that find no colour free are solved one by one.
enum { COLORS = 64, NO_COLOR = COLORS };

typedef struct Link {
  int a, b;       // bodies; b is NONE for a joint to the world
  int id;         // of the contact or joint
  float error;    // m by which it gave way under its load, in the latest soft step
  float size;     // m: the scale of its bodies
  float response; // 1/kg: of a joint, the most speed that a unit impulse gives its anchors
  uint8_t color;
  uint8_t points; // of a contact; 0 for a joint
  uint8_t rows;   // of a joint; 0 for a contact and for a plain ball joint
  bool a_is_dynamic : 1, b_is_dynamic : 1;
  bool bouncy : 1, rolls : 1, plain : 1;
  bool driven : 1; // by a motor or the hand

} Link;

// Links share cache lines between workers, so one is written only when it changes.
static inline void describe_contact(Link *link, const Contact *contact) {
  bool bouncy = contact->restitution > 0, rolls = contact->rolling_reach > 0;
  if (link->points == contact->point_count && link->bouncy == bouncy && link->rolls == rolls &&
      link->plain == contact->plain)
    return;
  link->points = (uint8_t)contact->point_count;
  link->bouncy = bouncy;
  link->rolls = rolls;
  link->plain = contact->plain;
}

static inline bool is_joint(const Link *link) { return link->points == 0; }

// Bodies that are connected by links. Static and kinematic bodies connect nothing.
typedef struct Island {
  int body_count, link_count, joint_count, joint_rows;
  float response;           // the largest of its joints'
  float error;              // the largest of its links', as a share of the link's size
  float size;               // m: the smallest of its links'
  float top, bottom;        // m: of its bodies' centres, against gravity
  float lightest, heaviest; // kg
  float arriving;           // kg: the heaviest of those in flight
  float calm_time;          // the shortest of its bodies'
  float firmness;           // the greatest
  int substeps, needed;     // the most that any of its bodies had, and that their spins call for
  bool jointed, bouncy;
  bool direct;   // its joints are also solved outright
  bool adapts;   // its sub-steps follow its links' errors
  bool whirling; // its contacts must follow its bodies' inertia through the step
  bool towering; // too tall for the sub-steps that it can afford
  bool restless; // driven by a kinematic body, a motor or the hand; or a body has not rested enough
  int sleeper;   // a body of its ring, while it is being put to sleep
} Island;

#endif
