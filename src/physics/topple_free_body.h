// Free-body diagrams: every force that acted on a body during a step, listed by its source.
//
//   tp_log_forces(world, &crate, 1);
//   tp_step(world);
//   tp_free_body diagram;
//   if (tp_get_free_body(world, crate, &diagram)) draw(diagram.forces, diagram.force_count);
//
// Each force is the impulse that its source gave, divided by the time step. The acceleration is
// measured separately, from the change of velocity. So their agreement is a test of Newton's second
// law in the solver, and it holds through an impact too.
#ifndef TOPPLE_FREE_BODY_H
#define TOPPLE_FREE_BODY_H

#include "topple.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TP_MAX_LOGGED_BODIES 8
#define TP_MAX_LOGGED_FORCES 64

typedef enum tp_force_origin {
  TP_FROM_GRAVITY,
  TP_FROM_NORMAL,   // `index` is the slot of the other body
  TP_FROM_FRICTION, // likewise
  TP_FROM_JOINT,    // `index` is the slot of the joint
  TP_FROM_GRAB,     // the mouse joint
  TP_FROM_APPLIED,  // tp_apply_force()
  TP_FROM_DAMPING,
  TP_FROM_LOCK,      // It cancels the other forces along the body's locked axes.
  TP_FROM_CLAMPING,  // the speed that continuous collision takes when it cuts a fall short
  TP_FROM_SOFT_BODY, // all its contacts with soft bodies, friction included
  TP_FROM_PIN,       // all the nodes of soft bodies that are pinned to it
  TP_FROM_DRAG,      // For this and the rest, `index` is the slot of one of the world's forces.
  TP_FROM_LIFT,
  TP_FROM_BUOYANCY,
  TP_FROM_PUSH,
  TP_FROM_ATTRACTION,
  TP_FROM_CALLBACK,
  TP_FORCE_ORIGINS
} tp_force_origin;

typedef struct tp_logged_force {
  tp_force_origin origin;
  // It is -1 for an origin without slots. When the list is nearly full, further sources of one
  // origin share an entry, which also has -1.
  int index;
  tp_vec3 force; // N: the mean over the step
  tp_vec3 arm;   // m: from the centre of mass to the mean point at which it acted
} tp_logged_force;

typedef struct tp_free_body {
  tp_body body;
  float mass;           // kg
  tp_vec3 acceleration; // m/s^2: the change of velocity, divided by the time step
  int force_count;
  tp_logged_force forces[TP_MAX_LOGGED_FORCES];
} tp_free_body;

// Chooses the bodies whose forces each step logs from now on; a count of 0 ends the logging. It
// changes no result. The choice is not part of a copy of the world.
tp_status tp_log_forces(tp_world *world, const tp_body *bodies, int count);

// Returns false unless the body was logged, dynamic and awake throughout the latest whole step.
bool tp_get_free_body(const tp_world *world, tp_body body, tp_free_body *diagram);

#ifdef __cplusplus
}
#endif
#endif
