// The apparatus for experiments on everyday things, at any size from 5 mm to 10 m.
//
// Rigid bodies under gravity have no size of their own. A copy that is k times as large does the
// same things, and takes sqrt(k) times as long. So these experiments give their lengths in sizes,
// and their times in units of sqrt(size / g).
#ifndef ACCURACY_EVERYDAY_H
#define ACCURACY_EVERYDAY_H

#include "accuracy/lab.h"
#include "support/random.h"

#define X_AXIS vec(1, 0, 0)
#define Y_AXIS vec(0, 1, 0)
#define Z_AXIS vec(0, 0, 1)
#define WORLD ((tp_body){0})           // as the second body of a joint
#define BRICK vec(0.21f, 0.065f, 0.1f) // m: a house brick

// The size for trial n, in metres. The first two are 5 mm and 10 m, and the rest are log-uniform.
float trial_size(int n, Random *random);
float time_unit(float size); // sqrt(size / g)
// So many time units, but at least 2 s, which gives a small body the time to fall asleep.
float long_enough(float units, float size);
int steps_in(float seconds);
float buildable(float length); // raises a length to the least that a shape may have

Reading at_least(double expected, double measured); // relative, and only a shortfall is an error

versors turn_about(vec3s axis, float angle);
vec3s tilted_gravity(float slope, vec3s downhill); // as on a slope of that angle

tp_body_def solid(tp_shape shape, vec3s position); // of the default density
tp_body_def solid_box(vec3s size, vec3s position);
tp_body_def with_friction(tp_body_def def, float friction);
// A square bar from p to q in the plane z = 0, which touches nothing.
tp_body_def bar(vec3s p, vec3s q, float thickness);
tp_joint pin(tp_world *world, tp_body a, tp_body b, vec3s point); // a hinge along z
// Adds a hinge between a body and the world, with a motor.
tp_joint add_motor(tp_world *world, tp_body body, vec3s point, vec3s axis, float speed,
                   float max_torque);

// A wall in running bond along x, one brick thick, on y = 0. Returns the middle brick of its top.
tp_body build_wall(tp_world *world, int rows, int bricks_in_row, float brick_length);
// A disc on a short stem with a round tip. The tip is at the origin.
tp_shape top_shape(float diameter);
// A hull of random points on an ellipsoid with these half axes.
tp_shape pebble_shape(vec3s half_axes, int point_count, Random *random);

bool is_asleep(const tp_world *world); // every body is, so no further step will change anything
// Runs the world, and returns the greatest distance that any body has been from its start. It stops
// early once that distance is over `enough`.
float greatest_move(tp_world *world, float seconds, float enough);

#endif
