// Worlds for the tests of the algorithms, which are built with the apparatus of accuracy/lab.h.
#ifndef SUPPORT_WORLDS_H
#define SUPPORT_WORLDS_H

#include "accuracy/lab.h"

#define NO_BODY ((tp_body){0})

// Changes one setting: SET(world, iterations, 50).
#define SET(world, field, value)                                                                   \
  do {                                                                                             \
    tp_settings changed = tp_get_settings(world);                                                  \
    changed.field = (value);                                                                       \
    OK(tp_set_settings(world, &changed));                                                          \
  } while (0)

// A test that runs once under each solver, which it reads with SOLVER.
#define UNDER(solver, name, test)                                                                  \
  {                                                                                                \
    name, test, NULL, NULL, (tp_solver[]) { solver }                                               \
  }
#define UNDER_EACH_SOLVER(test)                                                                    \
  UNDER(TP_SOFT_STEP, #test " (soft step)", test),                                                 \
      UNDER(TP_SEQUENTIAL_IMPULSE, #test " (sequential impulses)", test),                          \
      UNDER(TP_PGS, #test " (PGS)", test)
#define SOLVER (*(const tp_solver *)*state)

tp_world *world_with(tp_solver solver, vec3s gravity); // in which nothing sleeps

// A ground and a column of cubes of 1 m and 1 kg. Returns the top one.
tp_body add_stack(tp_world *world, int cubes);

// Every shape falling on a mesh and a plane, with a joint of every type and a kinematic paddle.
tp_world *busy_world(tp_solver solver, uint64_t seed);

#endif
