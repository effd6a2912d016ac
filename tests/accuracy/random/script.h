// A random scene is a script: a floor, then actions that add, join and edit bodies as time passes.
// Each action draws from a seed of its own, so any of them can be left out without changing the
// rest. That is how a failure is cut down to the few actions that cause it.
#ifndef ACCURACY_RANDOM_SCRIPT_H
#define ACCURACY_RANDOM_SCRIPT_H

#include "accuracy/everyday.h"
#include "support/random.h"

enum { SCRIPT_STEPS = 150, SCRIPT_BODIES = 14, SCRIPT_JOINTS = 6, SCRIPT_ACTIONS = 40 };
// From this seed on, a few more actions add and remove lasting forces.
enum { FIRST_FORCE_SEED = 2000000, SCRIPT_FORCES = 4 };
// From this seed on, still more add and edit soft bodies. They may overlap, so no scene is calm.
enum { FIRST_SOFT_SEED = 3000000, SCRIPT_SOFTS = 3, SOFT_ACTIONS = 10 };
enum { ALL_ACTIONS = SCRIPT_ACTIONS + SCRIPT_FORCES + SOFT_ACTIONS };
enum { REPLAY_EVERY = 5 }; // such seeds are played again, with other lanes and workers

// From this seed on, a scene is a small one: it is calm, and has a few bodies of one size from 5 mm
// to 30 cm, which are thin or round and spin fast. They are few so that a gain by one is noticed.
enum { FIRST_SMALL_SEED = 10000, SMALL_BODIES = 4 };

// From this seed on, scenes are of the usual size again, and their joints are those of
// mechanisms.c.
enum { FIRST_MECHANISM_SEED = 1000000 };
// From this seed up to that one, scenes are of the usual size, and some bodies have roles.
enum { FIRST_ROLE_SEED = 500000 };

// The more a scene may do, the less can be promised of it. No state may ever stop being finite.
typedef enum Difficulty {
  CALM,  // nothing overlaps or is driven, so energy must not rise and the floor must hold
  ROUGH, // overlaps, motors, forces and the mouse joint add energy; the floor must still hold
  WILD,  // any size, mass, lock and setting, and kinematic bodies that crush
} Difficulty;

typedef struct Script {
  uint32_t seed;
  uint64_t left_out; // a bit for each action
  bool verbose;      // print each action
} Script;

// What the actions of a running script share.
typedef struct RunningScript {
  tp_world *world;
  Difficulty difficulty;
  bool small, has_mechanisms;
  bool has_roles; // some of its bodies are cones, sensors, conveyors, sticky or characters
  float size;     // m: the unit of the scene's lengths, which is 1 unless it is small
  int body_count; // of `bodies` that it uses
  bool verbose;
  tp_body bodies[SCRIPT_BODIES]; // zeroed or stale where there is none
  tp_joint joints[SCRIPT_JOINTS];
} RunningScript;

void add_floor(RunningScript *running, Random *random);
void add_any_body(RunningScript *running, Random *random, int number);
void add_any_joint(RunningScript *running, Random *random, int number);
void add_any_mechanism(RunningScript *running, Random *random, int number);
void make_any_edit(RunningScript *running, Random *random);
void change_any_force(RunningScript *running, Random *random);
void change_any_soft(RunningScript *running, Random *random);

// Those functions use these.
tp_shape any_shape(const RunningScript *running, Random *random);
void give_any_attributes(const RunningScript *running, Random *random, tp_body_def *def);
vec3s any_place(const RunningScript *running, Random *random, const tp_shape *shape);
float inertial_mass(const tp_world *world, tp_body body); // infinite unless it is dynamic
bool has_room(const RunningScript *running, const tp_body_def *def, tp_body ignore);
__attribute__((format(printf, 2, 3))) void log_action(const RunningScript *running,
                                                      const char *format, ...);
void log_body(const RunningScript *running, const char *verb, int number, const tp_body_def *def);

typedef enum Outcome {
  PASSED,
  NOT_FINITE,
  NOT_A_ROTATION,
  GAINED_ENERGY,
  THROUGH_THE_FLOOR,
  NOT_REPEATABLE,
  CRASHED,
  OUTCOMES
} Outcome;

#define FLOOR_DEPTH 0.05f // sizes: a centre of mass this far under the floor has gone through

bool holds_a_pin(const tp_world *world, tp_body body);
int count_softs(const tp_world *world);
Outcome check_softs(const RunningScript *running, int count_before);
const char *outcome_text(Outcome outcome);
Outcome play(Script script);

#endif
