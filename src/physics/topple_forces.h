// Forces that last: attraction, gravitation, air, water, pushes, and laws of your own.
//
//   tp_force_def lake = tp_default_force(TP_WATER);
//   lake.level = 2;
//   tp_force id = tp_add_force(world, &lake);
//
// The solver evaluates them in every sub-step. They are part of a copy of the world.
#ifndef TOPPLE_FORCES_H
#define TOPPLE_FORCES_H

#include "topple.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TP_MAX_FORCES 1000 // in one world

// A handle, like tp_body. Until a force is removed, indices count up from 0.
typedef struct tp_force {
  uint32_t index, generation;
} tp_force;

typedef enum tp_force_type {
  TP_ATTRACTOR,   // a = gm / r^2, towards a fixed point
  TP_GRAVITATION, // F = g m1 m2 / r^2, between all pairs of dynamic bodies
  TP_AIR,         // buoyancy, drag and lift, everywhere above the water
  TP_WATER,       // the same, on the part of a body that is below a level
  TP_PUSH,        // a force and a torque, which may be timed or periodic
  TP_USER_FORCE,  // whatever a callback returns
  TP_FORCE_TYPES
} tp_force_type;

// A force through a body's centre of mass and a torque about it, both in world axes.
typedef struct tp_wrench {
  tp_vec3 force, torque;
} tp_wrench;

// A body at one moment within a step.
typedef struct tp_force_input {
  tp_body body;
  double time; // s, as in tp_stats
  tp_pose pose;
  tp_vec3 center, velocity, angular_velocity;
  float mass;
} tp_force_input;

// Each type reads `body` and its own group of members.
typedef struct tp_force_def {
  tp_force_type type;
  tp_body body; // the only body that it acts on; zeroed for every dynamic body

  // ---- An attractor, and gravitation. Inside a body's radius the pull falls linearly to zero.
  tp_vec3 position;
  float gm; // m^3/s^2: G times the attractor's mass; it repels if negative (100)
  float g;  // N m^2/kg^2: the constant of gravitation (6.674e-11)

  // ---- Air and water. Each fills the space down to the next lower level of water.
  float density; // kg/m^3 (1.2 for air, 1000 for water)
  float level;   // m: the y of the water's surface
  tp_vec3 flow;  // m/s: the wind or the current

  // ---- A push: scale x cos(2 pi frequency t + phase) times these, while from <= t < until
  tp_vec3 force, torque;
  tp_vec3 at;      // the point that is pushed, in the body's frame
  bool has_at;     // Otherwise the centre of mass is pushed.
  bool local;      // The force and the torque are in the body's axes, and turn with it.
  float frequency; // Hz
  float phase;     // rad
  float from;      // s
  float until;     // s, or TP_AUTO for ever (TP_AUTO)
  float scale;     // (1)

  // ---- A user's force. `law` is called for each body several times in a step, by any worker and
  // in any order. It must depend only on its arguments, and must not call the world. A result that
  // is not finite counts as zero. `potential` may be NULL; tp_get_totals() adds its joules.
  tp_wrench (*law)(void *context, const tp_force_input *input);
  double (*potential)(void *context, const tp_force_input *input);
  void *context;
} tp_force_def;

tp_force_def tp_default_force(tp_force_type type);
tp_status tp_check_force(const tp_force_def *def);

// Each of these edits wakes the bodies that the force acts on. Removing a body also removes the
// forces that name it.
tp_force tp_add_force(tp_world *world, const tp_force_def *def); // see tp_last_error()
tp_status tp_set_force(tp_world *world, tp_force force, const tp_force_def *def);
tp_status tp_remove_force(tp_world *world, tp_force force);
// Sets a push's `scale`, as a key or a throttle would. An unchanged scale wakes nothing.
tp_status tp_scale_push(tp_world *world, tp_force push, float scale);

tp_status tp_get_force(const tp_world *world, tp_force force, tp_force_def *def);
bool tp_force_exists(const tp_world *world, tp_force force);
// To visit every force: for i below tp_force_slots(), tp_force_at() gives one or a zeroed handle.
int tp_force_slots(const tp_world *world);
tp_force tp_force_at(const tp_world *world, int index);

// Returns the factor by which a push's force and torque are multiplied at a time.
float tp_push_factor(const tp_force_def *push, double time);

// ---- Bodies in air and water

// With u the velocity through the fluid, A the area seen from the flow and r the inner radius:
//   drag = -1/2 density `drag` A |u| u        lift = 1/2 density `lift` A r (w x u)
typedef struct tp_fluid_coefficients {
  float drag; // or TP_AUTO for tp_shape_drag() (TP_AUTO)
  float lift; // (0)
} tp_fluid_coefficients;

tp_status tp_set_fluid_coefficients(tp_world *world, tp_body body, tp_fluid_coefficients values);
tp_fluid_coefficients tp_get_fluid_coefficients(const tp_world *world, tp_body body);
float tp_shape_drag(const tp_shape *shape); // the usual coefficient: 0.47 for a sphere

typedef struct tp_submerged {
  float volume;     // m^3
  tp_vec3 centroid; // in the world
  float area;       // m^2, as seen along `direction`
} tp_submerged;

// Measures the part of a shape that is below y = `level`, which may be INFINITY. Where the parts of
// a compound overlap, each counts, as for its mass. A shape without a volume gives zeros.
tp_submerged tp_shape_below(const tp_shape *shape, tp_pose pose, float level, tp_vec3 direction);

// ---- What the forces did

typedef enum tp_force_effect {
  TP_EFFECT_ATTRACTION, // of an attractor or of gravitation
  TP_EFFECT_BUOYANCY,
  TP_EFFECT_DRAG,
  TP_EFFECT_LIFT,
  TP_EFFECT_PUSH,
  TP_EFFECT_USER
} tp_force_effect;

typedef struct tp_body_force {
  tp_force source;
  tp_force_effect effect;
  tp_vec3 force;  // N: the mean over the body's latest step
  tp_vec3 torque; // N m about the centre of mass, likewise; it includes the moment of `force`
  tp_vec3 point;  // where it acts now, in the world
} tp_body_force;

// Lists what each force did to a body in the latest step for which the body was awake, and leaves
// out effects that were zero. With gravity, damping, contacts, joints, locks and tp_apply_force(),
// these sum to m a. Returns their number, and writes the first `capacity` of them.
int tp_body_forces(const tp_world *world, tp_body body, tp_body_force *forces, int capacity);

// Returns a body's potential energy in joules due to attractors, gravitation, buoyancy and users'
// forces. A pair shares its energy of gravitation equally. tp_get_totals() includes the sum.
double tp_force_potential(const tp_world *world, tp_body body);

#ifdef __cplusplus
}
#endif
#endif
