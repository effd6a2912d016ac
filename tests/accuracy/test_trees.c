// A small tree of joints is solved in a SIMD lane. It must move as it does when its matrix is
// factored, which is how a tree with a breakable joint is solved.
#include "accuracy/everyday.h"

enum { MAX_LINKS = 9 };

typedef struct Figure {
  int count;
  tp_body bodies[MAX_LINKS];
  tp_joint joints[MAX_LINKS]; // The first holds it to the world, if any does.
} Figure;

static tp_joint_spec any_limits(tp_joint_def def, Random *random) {
  tp_joint_spec spec = tp_default_joint_spec(def.type);
  spec.def = def;
  if (def.type == TP_CONE_TWIST) spec.def.swing = one_in(random, 5) ? 0 : uniform(random, 0.2f, 1);
  if (def.type == TP_BALL || one_in(random, 5)) return spec;
  spec.def.limits.low = one_in(random, 5) ? -INFINITY : uniform(random, -0.6f, -0.1f);
  spec.def.limits.high = uniform(random, 0.1f, 0.6f);
  if (one_in(random, 6)) spec.def.limits = (tp_range){0, 0};
  return spec;
}

// The shape of the tree comes from `shape`, and everything else from `random`.
static Figure add_figure(tp_world *world, uint64_t shape, Random random, vec3s at, bool breakable) {
  static const tp_joint_type types[] = {TP_BALL, TP_HINGE, TP_CONE_TWIST, TP_CONE_TWIST};
  Random branching = {shape};
  Figure figure = {.count = 2 + below(&branching, MAX_LINKS - 1)};
  bool hangs = one_in(&branching, 2);
  for (int i = 0; i < figure.count; i++) {
    tp_body parent = i == 0 ? WORLD : figure.bodies[below(&branching, i)];
    vec3s from = i == 0 ? at : position_of(world, parent), step = any_direction(&random);
    tp_body_def def =
        solid_box(vec(0.3f, 0.2f, i == 0 ? 0.5f : 0.25f), add_scaled(from, step, 0.3f));
    def.mask = 0;
    def.rotation = any_rotation(&random);
    def.angular_velocity = any_point(&random, 3);
    tp_body body = figure.bodies[i] = put(world, def);
    if (i == 0 && !hangs) continue;
    bool swapped = one_in(&random, 2) && i > 0;
    tp_joint_type type = types[below(&random, COUNT(types))];
    tp_joint_def placed = joint_at(world, type, swapped ? parent : body, swapped ? body : parent,
                                   add_scaled(from, step, 0.15f), any_direction(&random));
    tp_joint_spec spec = any_limits(placed, &random);
    if (breakable) spec.break_force = 1e12f;
    figure.joints[i] = join_spec(world, spec);
  }
  return figure;
}

typedef struct Comparison {
  Trials spins, loads;
  int differing; // steps that did not end in the very same bits
} Comparison;

// Their motion is chaotic, so after each step both figures are put where the first is.
static void compare_one_step(tp_world *worlds[2], const Figure figures[2], int seed,
                             Comparison *result) {
  for (int i = 0; i < 2; i++) run_steps(worlds[i], 1);
  float weight = (float)motion_of(worlds[0]).mass * G;
  for (int k = 1; k < figures[0].count; k++) {
    tp_joint_state joints[2];
    for (int i = 0; i < 2; i++) OK(tp_get_joint_state(worlds[i], figures[i].joints[k], &joints[i]));
    float unlike = length(sub(joints[0].force, joints[1].force)) +
                   length(sub(joints[0].torque, joints[1].torque));
    trial(&result->loads, absolute(0, unlike / (weight + length(joints[1].force))),
          "seed %d, joint %d", seed, k);
  }
  for (int k = 0; k < figures[0].count; k++) {
    tp_body_state own = state_of(worlds[0], figures[0].bodies[k]);
    tp_body_state other = state_of(worlds[1], figures[1].bodies[k]);
    result->differing += k == 0 && !same_state(own, other);
    trial(&result->spins, absolute(0, length(sub(own.angular_velocity, other.angular_velocity))),
          "seed %d, link %d", seed, k);
    for (int i = 0; i < 2; i++) {
      OK(tp_set_pose(worlds[i], figures[i].bodies[k], own.pose));
      OK(tp_set_velocity(worlds[i], figures[i].bodies[k], own.velocity, own.angular_velocity));
    }
  }
}

static void a_tree_moves_and_pulls_as_its_factored_matrix_would_have_it(void) {
  enum { SEEDS = 60, STEPS = 30 };
  Comparison result = {.spins.limit = 0.002, .loads.limit = 0.005};
  for (int seed = 1; seed <= SEEDS; seed++) {
    tp_world *worlds[2] = {open_world(DOWN, false), open_world(DOWN, false)};
    Figure figures[2];
    for (int i = 0; i < 2; i++)
      figures[i] = add_figure(worlds[i], seed * 977u, (Random){seed}, ZERO, i == 1);
    for (int step = 0; step < STEPS; step++) compare_one_step(worlds, figures, seed, &result);
    for (int i = 0; i < 2; i++) tp_destroy_world(worlds[i]);
  }
  assert_true(result.differing > SEEDS * STEPS / 2); // The two really are solved in different ways.
  record_trials("A step of a tree of joints, in a lane and factored (rad/s apart)", "0",
                result.spins);
  record_trials("The loads on its joints (difference / load and weight)", "0", result.loads);
}

static void a_tree_takes_no_notice_of_those_in_the_other_lanes(void) {
  enum { FIGURES = 40 };
  for (int lanes = 4; lanes <= 16; lanes *= 2) {
    tp_world *crowd = open_world(DOWN, false);
    OK(tp_set_lanes(crowd, lanes));
    Figure figures[FIGURES];
    for (int i = 0; i < FIGURES; i++)
      figures[i] = add_figure(crowd, i % 2 * 977 + 5000, (Random){i + 1}, vec(i, 0, 0), false);
    run_steps(crowd, 20);
    for (int i = 0; i < FIGURES; i += 3) {
      tp_world *alone = open_world(DOWN, false);
      Figure own = add_figure(alone, i % 2 * 977 + 5000, (Random){i + 1}, vec(i, 0, 0), false);
      run_steps(alone, 20);
      for (int k = 0; k < own.count; k++)
        assert_true(
            same_state(state_of(alone, own.bodies[k]), state_of(crowd, figures[i].bodies[k])));
      tp_destroy_world(alone);
    }
    tp_destroy_world(crowd);
  }
}

static void a_free_tree_keeps_its_momentum_and_gains_no_energy(void) {
  Trials momentum = {.limit = 1e-4}, spin = {.limit = 1e-4}, energy = {.limit = 1e-3};
  for (int seed = 1; seed <= 20; seed++) {
    tp_world *world = open_world(ZERO, false);
    Figure figure = add_figure(world, seed * 977u, (Random){seed}, ZERO, false);
    if (figure.joints[0].generation) OK(tp_remove_joint(world, figure.joints[0]));
    run_steps(world, 1);
    Motion first = motion_of(world);
    run_steps(world, 120);
    Motion last = motion_of(world);
    double scale = sqrt(2 * first.mass * first.kinetic); // kg m/s
    trial(&momentum, absolute(0, length(sub(last.momentum, first.momentum)) / scale), "seed %d",
          seed);
    trial(&spin,
          absolute(0, length(sub(last.angular_momentum, first.angular_momentum)) / (0.3 * scale)),
          "seed %d", seed);
    trial(&energy, at_most(first.kinetic, last.kinetic), "seed %d", seed);
    tp_destroy_world(world);
  }
  record_trials("Tumbling trees of joints (change of momentum / its scale)", "0", momentum);
  record_trials("Their angular momentum, likewise", "0", spin);
  record_trials("Their kinetic energy, as they strike their limits (J)", "at most the first",
                energy);
}

// Far enough from its hinge, a bob has too little inertia of its own to be solved in a lane.
static void a_small_bob_on_a_long_lever_keeps_its_energy(void) {
  Trials trials = {.limit = 0.01};
  for (int seed = 1; seed <= 60; seed++) {
    Random random = {seed};
    float lever = log_uniform(&random, 0.5f, 8);
    tp_world *world = open_world(DOWN, false);
    tp_body_def def = body_of(tp_box(0.1f, 0.1f, 0.15f), scale(any_direction(&random), lever));
    def.rotation = any_rotation(&random);
    join(world, joint_at(world, TP_HINGE, put(world, def), WORLD, ZERO, any_direction(&random)));
    double start = motion_of(world).energy;
    run_steps(world, RATE);
    trial(&trials, absolute(0, (motion_of(world).energy - start) / (G * lever)), "%g m", lever);
    tp_destroy_world(world);
  }
  record_trials("A bob of 10 cm, up to 8 m from its hinge (change of energy / m g L)", "0", trials);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(a_tree_moves_and_pulls_as_its_factored_matrix_would_have_it),
      EXPERIMENT(a_tree_takes_no_notice_of_those_in_the_other_lanes),
      EXPERIMENT(a_free_tree_keeps_its_momentum_and_gains_no_energy),
      EXPERIMENT(a_small_bob_on_a_long_lever_keeps_its_energy),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
