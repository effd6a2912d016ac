// A contact is one manifold between two bodies, together with the forces that it last carried. It
// persists from step to step, so that those forces can be the solver's first guess (warm starting).
#ifndef GRAPH_CONTACT_H
#define GRAPH_CONTACT_H

#include "physics/bodies/body_set.h"

#define SAME_NORMAL 0.95f // cosine: manifolds whose normals differ by under 18 degrees are the same

#define MAX_SLOP 0.005f     // m: this keeps the slop of large bodies too small to see
#define SLOP_FRACTION 0.02f // of a body's smallest extent

// The slop is an overlap or a gap, in metres, that is too small to count for a body of this extent.
static inline float contact_slop(float min_extent) {
  return glm_min(MAX_SLOP, SLOP_FRACTION * min_extent);
}

typedef struct ContactPoint {
  vec3s arm;        // the lever arm from b's centre of mass to the point, in world axes
  float separation; // m, at the start of the step. The solver then brings it up to date
} ContactPoint;

// The body in which a contact is fixed while it moves over the other: see contacts/material.c.
typedef enum ContactHolder { HELD_BY_NEITHER, HELD_BY_A, HELD_BY_B } ContactHolder;

#define ON_RIM (-2.0f) // in place of a radius: it touches on a circle about the holder's y axis

// What a contact may need of the solver, beyond what every contact does.
enum {
  CONTACT_ANISOTROPIC = 1, // a body's mass or inertia differs from one direction to another
  CONTACT_RESISTS_ROLLING = 2,
  CONTACT_SURFACE_MOVES = 4,  // see surface_slip()
  CONTACT_FOLLOWS_BODIES = 8, // it has a holder
  CONTACT_BOUNCES = 16
};

// The forces act on b, and their opposites act on a. They are stored as forces and not as impulses,
// so that a warm start stays right when the time step changes.
// The soft step loads this struct in groups of four floats, so the order of the fields matters.
typedef struct Contact {
  _Alignas(64) vec3s normal; // points from a to b
  float friction;
  vec3s offset; // from a's centre to b's. A point's lever arm on a is its arm on b plus this
  float static_friction;
  vec3s friction_force;                   // N for the whole manifold, at right angles to the normal
  float twist_torque;                     // N m: the torque of friction about the normal
  float normal_force[TP_MANIFOLD_POINTS]; // N; zero for unused points

  ContactHolder holder;
  float rounding;       // m: the holder's radius at the contact, ON_RIM or MIXED_SURFACE
  float twist_fraction; // times a point's distance from the centre: its lever arm for twisting
  float slip_speed;     // m/s: if it slides faster than this, it has kinetic friction

  float restitution;
  float impulse; // N s along the normal in the latest step, including that of restitution
  int point_count;
  int pair;   // in the PairSet
  int next;   // the pair's next contact. Free: the next free slot
  int edge;   // in ConstraintGraph.edges, or NONE while the contact is asleep
  float size; // m: a copy of its edge's size
  uint8_t color;
  bool touching;
  bool is_open;                            // a copy of its edge's
  uint8_t traits;                          // CONTACT_ bits
  ContactPoint points[TP_MANIFOLD_POINTS]; // The first of them ends the second cache line.
  vec3s rolling_torque;                    // N m
  float rolling_resistance; // m: the rolling torque is at most this times the normal force
} Contact;

typedef struct ContactSet {
  ARRAY(Contact);
  int first_free;
} ContactSet;

static inline float total_normal_force(const Contact *contact) {
  const float *force = contact->normal_force;
  return force[0] + force[1] + force[2] + force[3];
}

// Returns the lever arm of the centre of pressure, or of the nearest point if there is no force.
vec3s contact_center(const Contact *contact);
// Returns where a lever arm of the contact between a and b is in the world.
vec3s arm_to_world(const Body *a, const Body *b, const Contact *contact, vec3s arm);
// Returns the velocity of b's surface over a's that is not due to the motion of the bodies: that of
// a conveyor's belt, or of a character's feet. Friction adds it to the slip.
vec3s surface_slip(const Body *a, const Body *b, const Contact *contact);
vec3s surface_velocity_of(const Body *body, vec3s normal); // The normal points into the body.
void scale_contact_forces(Contact *contact, float factor);

#endif
