// Plays a script, and checks the world after every step.
#include "accuracy/random/script.h"

#define ENERGY_FRACTION 0.01 // of the energy in play, which a scene may gain, as a landing body may
#define RESTING_RISE 0.01    // m: contacts give by about this, so all the weight may rise by it
#define LANDING_DEPTH 0.3    // m: a hard landing may sink by this, and then be pushed back up
// A small scene has no RESTING_RISE, so ENERGY_FRACTION is all that it may gain over its start.
#define SMALL_LANDING_DEPTH 0.05 // sizes: its LANDING_DEPTH

const char *outcome_text(Outcome outcome) {
  static const char *const texts[OUTCOMES] = {
      "sound",
      "a state that is not finite",
      "a quaternion that is not of unit length",
      "energy from nowhere",
      "a body through the floor",
      "another result with other lanes, workers or a copy",
      "a crash, a hang or a refused call",
  };
  return texts[outcome];
}

// Neighbouring seeds of a linear generator give related numbers, so they are scrambled first.
static Random random_for(uint32_t seed, int action) {
  Random random = {(uint64_t)seed << 8 | (uint8_t)action};
  for (int i = 0; i < 3; i++) random.state ^= random_bits(&random);
  return random;
}

// Most bodies and joints are there from the start.
static int step_of(int action, Random *random) {
  int later = below(random, SCRIPT_STEPS - 20);
  return action < SCRIPT_BODIES + SCRIPT_JOINTS && !one_in(random, 4) ? 0 : later;
}

static void act(RunningScript *running, int action, Random *random) {
  if (action >= SCRIPT_ACTIONS + SCRIPT_FORCES)
    change_any_soft(running, random);
  else if (action >= SCRIPT_ACTIONS)
    change_any_force(running, random);
  else if (action >= SCRIPT_BODIES + SCRIPT_JOINTS)
    make_any_edit(running, random);
  else if (action >= SCRIPT_BODIES)
    (running->has_mechanisms ? add_any_mechanism : add_any_joint)(running, random,
                                                                  action - SCRIPT_BODIES);
  else if (action < running->body_count)
    add_any_body(running, random, action);
}

static Outcome check_state(const RunningScript *running, tp_body_state state) {
  if (!is_finite(state.center) || !is_finite(state.velocity) || !is_finite(state.angular_velocity))
    return NOT_FINITE;
  if (!(fabsf(glms_quat_norm(state.pose.rotation) - 1) < 1e-3f)) return NOT_A_ROTATION;
  bool under = state.center.y < -FLOOR_DEPTH * running->size;
  return running->difficulty != WILD && under ? THROUGH_THE_FLOOR : PASSED;
}

static Outcome check_bodies(const RunningScript *running) {
  for (int i = 0; i < SCRIPT_BODIES; i++) {
    tp_body_state state;
    if (tp_get_state(running->world, running->bodies[i], &state) != TP_OK) continue;
    Outcome outcome = check_state(running, state);
    if (outcome == PASSED) continue;
    tp_body_def def = def_of(running->world, running->bodies[i]);
    log_body(running, "see", i, &def);
    return outcome;
  }
  // Only a wild body can leave the world. Any other was removed for a state that is not finite.
  int removed;
  tp_retired_bodies(running->world, &removed);
  return removed && running->difficulty != WILD ? NOT_FINITE : PASSED;
}

// The most energy that a calm scene may have. Edits move it by the energy that they put in or take
// out, and it follows the scene down as friction does its work.
typedef struct Budget {
  double ceiling, in_play; // J
  double weight;           // N, the most so far
} Budget;

static void allow_for_edit(Budget *budget, Motion before, Motion after) {
  budget->ceiling += after.energy - before.energy;
  budget->in_play = fmax(budget->in_play, after.kinetic + fabs(after.energy - after.kinetic));
  budget->weight = fmax(budget->weight, after.mass * G);
}

static Outcome check_energy(const RunningScript *running, Budget *budget) {
  double energy = motion_of(running->world).energy;
  double landing = running->small ? SMALL_LANDING_DEPTH * running->size : LANDING_DEPTH;
  double rise = running->small ? 0 : RESTING_RISE;
  budget->ceiling = fmin(budget->ceiling, energy + budget->weight * landing);
  double allowed = budget->ceiling + ENERGY_FRACTION * budget->in_play + budget->weight * rise;
  if (energy <= allowed) return PASSED;
  log_action(running, "the energy is %g J, and at most %g J is accounted for", energy, allowed);
  return GAINED_ENERGY;
}

static void move_to_a_copy(RunningScript *running, Random *random) {
  tp_world *copy = tp_create_world();
  OK(tp_set_lanes(copy, 4 << below(random, 3)));
  OK(tp_set_workers(copy, 1 + below(random, 3)));
  OK(tp_copy_world(copy, running->world));
  tp_destroy_world(running->world);
  running->world = copy;
}

static Outcome perform(Script script, bool through_copies, uint64_t *hash) {
  Random scene = random_for(script.seed, SCRIPT_ACTIONS), randoms[ALL_ACTIONS];
  const Difficulty difficulties[] = {CALM, CALM, ROUGH, WILD};
  bool small = script.seed >= FIRST_SMALL_SEED && script.seed < FIRST_ROLE_SEED;
  RunningScript running = {
      .world = open_world(DOWN, true),
      .difficulty = small ? CALM : difficulties[script.seed % COUNT(difficulties)],
      .small = small,
      .has_mechanisms = script.seed >= FIRST_MECHANISM_SEED,
      .has_roles = script.seed >= FIRST_ROLE_SEED && script.seed < FIRST_MECHANISM_SEED,
      .size = small ? log_uniform(&scene, 0.005f, 0.3f) : 1,
      .body_count = small ? SMALL_BODIES : SCRIPT_BODIES,
      .verbose = script.verbose && !through_copies};
  bool has_softs = script.seed >= FIRST_SOFT_SEED;
  if (has_softs && running.difficulty == CALM) running.difficulty = ROUGH;
  OK(tp_set_lanes(running.world, 4)); // the quickest for so few bodies; the copies try the others
  add_floor(&running, &scene);
  int steps[ALL_ACTIONS];
  int actions =
      has_softs ? ALL_ACTIONS : SCRIPT_ACTIONS + SCRIPT_FORCES * (script.seed >= FIRST_FORCE_SEED);
  for (int i = 0; i < actions; i++) {
    randoms[i] = random_for(script.seed, i + (i >= SCRIPT_ACTIONS)); // The scene has one number.
    steps[i] = script.left_out >> i & 1 ? -1 : step_of(i, &randoms[i]);
  }

  Budget budget = {0};
  Outcome outcome = PASSED;
  for (int step = 0; step < SCRIPT_STEPS && outcome == PASSED; step++) {
    for (int i = 0; i < actions; i++) {
      if (steps[i] != step) continue;
      Motion before = motion_of(running.world);
      act(&running, i, &randoms[i]);
      allow_for_edit(&budget, before, motion_of(running.world));
    }
    if (through_copies && step % 25 == 0) move_to_a_copy(&running, &scene);
    int softs = count_softs(running.world);
    run_steps(running.world, 1);
    outcome = check_bodies(&running);
    if (outcome == PASSED) outcome = check_softs(&running, softs);
    if (outcome == PASSED && running.difficulty == CALM) outcome = check_energy(&running, &budget);
  }
  *hash = tp_hash(running.world);
  tp_destroy_world(running.world);
  return outcome;
}

Outcome play(Script script) {
  uint64_t hash, again;
  Outcome outcome = perform(script, false, &hash);
  if (outcome != PASSED || script.seed % REPLAY_EVERY != 0) return outcome;
  perform(script, true, &again);
  return again == hash ? PASSED : NOT_REPEATABLE;
}
