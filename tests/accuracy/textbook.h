// Experiments with a closed-form answer. Each builds a world at default settings with sleep off,
// and returns what the formula gives, what the engine gave, and the error.
// Lengths are in metres and angles in radians. `frame` turns the whole experiment, gravity too.
#ifndef ACCURACY_TEXTBOOK_H
#define ACCURACY_TEXTBOOK_H

#include "accuracy/lab.h"

// The largest error allowed in each. A step is dt = 1/60 s, and a float is rounded by 6e-8 of
// itself.

// The method is exact, so only rounding remains: 1,200 additions can lose 7e-5 at worst.
#define FREE_FALL_LIMIT 1e-4
// A peak that falls between two steps is missed by up to g (dt / 2)^2 / 2 = 0.34 mm. That is 0.5%
// of the lowest rebound, and 0.17% of the lowest elastic ball's height.
#define BOUNCE_LIMIT 0.02
#define ELASTIC_LIMIT 0.005
// Equal elastic balls exchange their velocities exactly, so only rounding remains.
#define CRADLE_LIMIT 1e-4
// A contact may settle at a few mm/s, against the lowest speed of 4 m/s. A seam would cost far
// more.
#define SEAMS_LIMIT 0.001
// In these the error comes from the length of a sub-step, or from the softness of a constraint.
#define STICK_LIMIT 0.001
#define SLIDE_LIMIT 0.01
#define ROLL_LIMIT 0.005
#define TOWER_LIMIT 0.1
#define HEAVY_LIMIT 0.02
#define SPIN_LIMIT 0.01
#define PENDULUM_LIMIT 0.03
#define CHAIN_LIMIT 0.02

// The distance fallen.
Reading free_fall(vec3s gravity, int seconds);
// The height of the first rebound.
Reading first_rebound(float restitution, float height, float radius, float mass, versors frame);
// The peak height of a perfectly elastic ball after 30 s.
Reading elastic(float height, float radius, versors frame);
// The speed of the last `raised` of a row of touching balls, after the first `raised` strike it.
Reading cradle(int count, int raised, float speed, float radius, vec3s direction);
// The distance crept in 10 s on a slope one degree below the angle of friction.
Reading stick(tp_shape shape, float friction, float heading);
// Where a slab stops. The error is its distance from the right point, relative to the slide.
Reading slide(tp_shape shape, float friction, float speed, float heading);
// The final speed of a skidding sphere or cylinder.
Reading roll(tp_shape_type type, float speed, float radius, float heading);
// The edges by which the top of a tower has moved. Cubes stand `crooked` edges off its axis.
Reading tower(int count, float edge, float crooked, int seconds);
// The edges by which a heavy body on a light cube has moved after 10 s.
Reading heavy(tp_shape_type type, float ratio, float edge, float light_mass);
// Energy or angular momentum, whichever drifts more in 30 s of tumbling about the middle axis, y.
// The error is infinite if the box never flips.
Reading spin(vec3s size, float rate, versors frame);
// 1 if a shot passes through a wall, which faces along x, and otherwise 0.
int bullet(tp_shape shot, float speed, tp_body_def wall, versors frame);
// The height to which a pendulum swings after 30 s, from its lowest point.
Reading pendulum(float length, float angle, versors frame);
// The greatest length of a chain of 1 kg links that swings a heavy weight down from level.
Reading chain(int links, float ratio, float heading);
// The greatest change of velocity of a frictionless shape that glides over a flat mesh.
Reading seams(tp_shape_type type, float speed, float cell, float heading);
// Two smooth balls of 1 m across collide, b at rest and `offset` to the side of a's path. Gives
// the velocity that is further from the formula, and the drift of the two momenta.
typedef struct Collision {
  Reading velocity, momentum, angular_momentum;
} Collision;
Collision oblique_collision(float mass_a, float mass_b, float speed, float offset,
                            float restitution, versors frame);

#endif
