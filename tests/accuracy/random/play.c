// Plays a script, and judges the world after every step.
#include "accuracy/random/script.h"

#define ENERGY_SHARE 0.01 // of the energy in play, which a scene may gain, as a landing body may
#define RESTING_RISE 0.01 // m: contacts give by about this, so all the weight may rise by it
#define SQUASH 0.3        // m: a hard landing may sink by this, and then be pushed back up
#define FLOOR_DEPTH 0.05f // m: a centre of mass this far under the floor has gone through

const char *verdict_text(Verdict verdict) {
  static const char *const texts[VERDICTS] = {
      "sound",
      "a state that is not finite",
      "a quaternion that is not of unit length",
      "energy from nowhere",
      "a body through the floor",
      "another result with other lanes, workers or a copy",
      "a crash, a hang or a refused call",
  };
  return texts[verdict];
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

static void act(Stage *stage, int action, Random *random) {
  if (action < SCRIPT_BODIES)
    add_any_body(stage, random, action);
  else if (action < SCRIPT_BODIES + SCRIPT_JOINTS)
    add_any_joint(stage, random, action - SCRIPT_BODIES);
  else
    make_any_edit(stage, random);
}

static Verdict judge_state(tp_body_state state, Temper temper) {
  if (!is_finite(state.center) || !is_finite(state.velocity) || !is_finite(state.angular_velocity))
    return NOT_FINITE;
  if (!(fabsf(glms_quat_norm(state.pose.rotation) - 1) < 1e-3f)) return NOT_A_ROTATION;
  return temper != WILD && state.center.y < -FLOOR_DEPTH ? THROUGH_THE_FLOOR : SOUND;
}

static Verdict judge_bodies(const Stage *stage) {
  for (int i = 0; i < SCRIPT_BODIES; i++) {
    tp_body_state state;
    if (tp_get_state(stage->world, stage->bodies[i], &state) != TP_OK) continue;
    Verdict verdict = judge_state(state, stage->temper);
    if (verdict == SOUND) continue;
    tp_body_def def = def_of(stage->world, stage->bodies[i]);
    tell_body(stage, "see", i, &def);
    return verdict;
  }
  // Only a wild body can leave the world. Any other was removed for a state that is not finite.
  int removed;
  tp_retired_bodies(stage->world, &removed);
  return removed && stage->temper != WILD ? NOT_FINITE : SOUND;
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

static Verdict judge_energy(const Stage *stage, Budget *budget) {
  double energy = motion_of(stage->world).energy;
  budget->ceiling = fmin(budget->ceiling, energy + budget->weight * SQUASH);
  double allowed = budget->ceiling + ENERGY_SHARE * budget->in_play + budget->weight * RESTING_RISE;
  if (energy <= allowed) return SOUND;
  tell(stage, "the energy is %g J, and at most %g J is accounted for", energy, allowed);
  return ENERGY_FROM_NOWHERE;
}

static void move_to_a_copy(Stage *stage, Random *random) {
  tp_world *copy = tp_create_world();
  OK(tp_set_lanes(copy, 4 << below(random, 3)));
  OK(tp_set_workers(copy, 1 + below(random, 3)));
  OK(tp_copy_world(copy, stage->world));
  tp_destroy_world(stage->world);
  stage->world = copy;
}

static Verdict perform(Script script, bool through_copies, uint64_t *hash) {
  Random scene = random_for(script.seed, SCRIPT_ACTIONS), randoms[SCRIPT_ACTIONS];
  const Temper tempers[] = {CALM, CALM, ROUGH, WILD};
  Stage stage = {.world = open_world(DOWN, true),
                 .temper = tempers[script.seed % COUNT(tempers)],
                 .narrate = script.narrate && !through_copies};
  OK(tp_set_lanes(stage.world, 4)); // the quickest for so few bodies; the copies try the others
  lay_floor(&stage, &scene);
  int steps[SCRIPT_ACTIONS];
  for (int i = 0; i < SCRIPT_ACTIONS; i++) {
    randoms[i] = random_for(script.seed, i);
    steps[i] = script.left_out >> i & 1 ? -1 : step_of(i, &randoms[i]);
  }

  Budget budget = {0};
  Verdict verdict = SOUND;
  for (int step = 0; step < SCRIPT_STEPS && verdict == SOUND; step++) {
    for (int i = 0; i < SCRIPT_ACTIONS; i++) {
      if (steps[i] != step) continue;
      Motion before = motion_of(stage.world);
      act(&stage, i, &randoms[i]);
      allow_for_edit(&budget, before, motion_of(stage.world));
    }
    if (through_copies && step % 25 == 0) move_to_a_copy(&stage, &scene);
    run_steps(stage.world, 1);
    verdict = judge_bodies(&stage);
    if (verdict == SOUND && stage.temper == CALM) verdict = judge_energy(&stage, &budget);
  }
  *hash = tp_hash(stage.world);
  tp_destroy_world(stage.world);
  return verdict;
}

Verdict play(Script script) {
  uint64_t hash, again;
  Verdict verdict = perform(script, false, &hash);
  if (verdict != SOUND || script.seed % REPLAY_EVERY != 0) return verdict;
  perform(script, true, &again);
  return again == hash ? SOUND : NOT_REPEATABLE;
}
