// The apparatus of the accuracy tests: worlds at default settings, bodies, measurements, and the
// table of results.
#ifndef ACCURACY_LAB_H
#define ACCURACY_LAB_H

#include "physics/topple_joints.h"
#include "support/check.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define G 9.81f
#define DOWN vec(0, -G, 0)
#define OK(call) assert_string_equal(tp_status_text(call), tp_status_text(TP_OK))
enum { RATE = 60 };

// ---- Results

typedef struct Reading {
  double expected, measured, error;
} Reading;

Reading absolute(double expected, double measured);
Reading relative(double expected, double measured);
Reading at_most(double expected, double measured); // relative, and only an excess is an error
Reading worse(Reading a, Reading b);

// Prints a row of the table. A miss fails the test once it ends, so that every row is printed.
void record(const char *what, const char *formula, Reading reading, double limit);

// For an experiment that is repeated: keeps the worst reading, and describes each one that misses.
typedef struct Trials {
  double limit;
  Reading worst;
} Trials;

__attribute__((format(printf, 3, 4))) void trial(Trials *trials, Reading reading,
                                                 const char *description, ...);
void record_trials(const char *what, const char *formula, Trials trials);

void run_experiment(void **state);
#define EXPERIMENT(function)                                                                       \
  { #function, run_experiment, NULL, NULL, (void *)(function) }
// A test program's one argument, such as 'a_tower*', picks tests by name.
#define RUN_EXPERIMENTS(tests, argc, argv)                                                         \
  (cmocka_set_test_filter((argc) > 1 ? (argv)[1] : NULL), cmocka_run_group_tests(tests, NULL, NULL))

// ---- Worlds and bodies

tp_world *open_world(vec3s gravity, bool sleep);
void run_steps(tp_world *world, int steps);

tp_body_def body_of(tp_shape shape, vec3s position); // of 1 kg
tp_body_def cube(float x, float y, float z);         // of 1 m and 1 kg
tp_body_def fixed(tp_shape shape, vec3s position);
tp_body_def ground(void); // a slab whose top is y = 0

// A shape that is `size` across at most. Release it, or hand it to put().
tp_shape shape_of(tp_shape_type type, float size);
const char *shape_name(tp_shape_type type);
extern const tp_shape_type movable_shapes[6];
// Level squares of two triangles each, from (corner, 0, corner) towards +x and +z.
tp_shape flat_mesh(float corner, float cell, int cells);

tp_body put(tp_world *world, tp_body_def def); // takes over the reference to the shape
tp_body put_turned(tp_world *world, tp_body_def def, versors frame); // about the origin
tp_body_def def_of(const tp_world *world, tp_body body);

// A joint as the bodies stand now. A zeroed b is the world.
tp_joint_def joint_at(const tp_world *world, tp_joint_type type, tp_body a, tp_body b, vec3s anchor,
                      vec3s axis);
// A rod, rope or spring from a's origin to a point in b's frame.
tp_joint_def tether(tp_joint_type type, tp_body a, tp_body b, vec3s point);
tp_joint join(tp_world *world, tp_joint_def def);
// Its anchor is at the origin of a.
tp_joint_spec spec_at(const tp_world *world, tp_joint_type type, tp_body a, tp_body b, vec3s axis);
tp_joint join_spec(tp_world *world, tp_joint_spec spec); // takes over the reference to its path

// ---- Measurements

tp_body_state state_of(const tp_world *world, tp_body body); // fails unless it is finite
vec3s position_of(const tp_world *world, tp_body body);
vec3s velocity_of(const tp_world *world, tp_body body);
float distance_moved(tp_world *world, tp_body body, int steps);
bool same_state(tp_body_state a, tp_body_state b);

// Summed here from each body's mass and state, not taken from the engine's own totals.
typedef struct Motion {
  double mass, kinetic, energy; // energy includes gravity's, from the origin, springs' and forces'
  vec3s momentum, angular_momentum; // the second about the origin
} Motion;

Motion motion_of(const tp_world *world);

#endif
