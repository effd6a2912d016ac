// A character is a dynamic body that walks. It stands along its own y axis and never turns. A
// capsule suits it best.
//
//   tp_character_def walker = tp_default_character();
//   tp_set_character(world, hero, &walker);
//   tp_steer_character(world, hero, (tp_vec3){{1, 0, 0}}, false);
//
// Friction with the ground moves it. So it rides on whatever it stands on, slips on ice, and pushes
// a crate with no more force than its feet can grip with.
#ifndef TOPPLE_CHARACTER_H
#define TOPPLE_CHARACTER_H

#include "topple.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tp_character_def {
  float speed;            // m/s along the ground (3)
  float jump_speed;       // m/s upwards as it leaves the ground (4.5)
  float max_slope;        // radians: it slides off anything steeper (pi / 4)
  float step_height;      // m: it climbs a step that is no higher (0.35)
  float grip;             // multiplies its friction with the ground (2.5)
  float air_acceleration; // m/s^2 with which it steers in the air (5)
} tp_character_def;

tp_character_def tp_default_character(void);
// NULL makes it an ordinary body again. A body that is not dynamic keeps the values, and stands
// still.
tp_status tp_set_character(tp_world *world, tp_body body, const tp_character_def *def);
tp_status tp_get_character(const tp_world *world, tp_body body, tp_character_def *def);

// `walk` is a direction in the world, whose length is the fraction of its speed, up to 1. Its
// upward part is ignored. Both values hold until the next call, so with `jump` it jumps whenever it
// lands.
tp_status tp_steer_character(tp_world *world, tp_body body, tp_vec3 walk, bool jump);

typedef struct tp_character_state {
  tp_vec3 walk; // as it was steered
  bool jump;
  tp_body ground;        // what it stands on; zeroed in the air, or on too steep a slope
  tp_vec3 ground_normal; // out of the ground; zero without one
} tp_character_state;

tp_status tp_get_character_state(const tp_world *world, tp_body body, tp_character_state *state);

#ifdef __cplusplus
}
#endif
#endif
