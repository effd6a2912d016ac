// Long compounds on hills. They touch in several places at once, their ends move much faster than
// their middles, and they roll about their length.
#include "accuracy/everyday.h"

enum { LINKS = 10, SIDE = 41 };

static tp_shape hills(float size) {
  float heights[SIDE * SIDE];
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      heights[row * SIDE + column] = sinf(0.9f * (float)column) * cosf(0.7f * (float)row);
  tp_shape shape;
  OK(tp_heightfield(heights, SIDE, SIDE, vec(60 * size, 0.3f * size, 60 * size), &shape));
  return shape;
}

// The parts stand end to end along y. The odd ones are `other`.
static tp_shape rod_of(tp_shape part, tp_shape other, float part_length) {
  tp_part parts[LINKS];
  for (int i = 0; i < LINKS; i++)
    parts[i] =
        (tp_part){i % 2 ? other : part, {vec(0, part_length * ((float)i - 4.5f), 0), NO_ROTATION}};
  tp_shape shape;
  OK(tp_compound(parts, LINKS, &shape));
  return shape;
}

static float overlap(const tp_shape *land, const tp_shape *rod, tp_pose pose) {
  tp_manifold manifolds[4 * LINKS];
  int count = tp_collide(land, IDENTITY_POSE, rod, pose, 0, manifolds, COUNT(manifolds));
  float deepest = 0;
  for (int m = 0; m < count && m < COUNT(manifolds); m++)
    for (int i = 0; i < manifolds[m].point_count; i++)
      deepest = fmaxf(deepest, -manifolds[m].points[i].separation);
  return deepest;
}

// Lets the rod topple from nearly upright, and returns its deepest overlap with the hills.
static float deepest_overlap(tp_shape rod, float size, Random *random) {
  tp_world *world = open_world(DOWN, true);
  tp_shape land = hills(size);
  tp_body_def def = solid(rod, vec(uniform(random, -5, 5) * size, 5.5f * size, 0));
  def.rotation = turn_about(vec(uniform(random, -1, 1), 0, 1), 0.2f);
  put(world, fixed(land, ZERO));
  tp_body body = put(world, def);
  float deepest = 0;
  for (int i = 0; i < steps_in(25 * time_unit(size)); i++) {
    run_steps(world, 1);
    deepest = fmaxf(deepest, overlap(&land, &rod, state_of(world, body).pose));
  }
  tp_destroy_world(world);
  return deepest;
}

static void try_rods(const char *what, bool is_round, float other_thickness, int seeds) {
  Trials trials = {.limit = 0.25};
  for (int seed = 1; seed <= seeds; seed++) {
    Random random = {(uint64_t)seed};
    float size = log_uniform(&random, 0.1f, 2), thickness = 0.15f * size;
    tp_shape parts[2];
    for (int k = 0; k < 2; k++) {
      float across = thickness * (k ? other_thickness : 1);
      parts[k] = is_round ? tp_capsule(across / 2, size - across) : tp_box(across, size, across);
    }
    float depth = deepest_overlap(rod_of(parts[0], parts[1], size), size, &random);
    trial(&trials, absolute(0, depth / thickness), "seed %d", seed);
  }
  record_trials(what, "0", trials);
}

static void the_tip_of_a_toppling_pole_stays_above_the_ground(void) {
  try_rods("Deepest overlap of a pole of 10 boxes that topples on hills (thicknesses)", false, 1,
           12);
}

// Its points of contact may be four, as those of a flat face are, yet they move over its surface.
static void a_rolling_rod_stays_above_the_ground(void) {
  try_rods("The same for a rod of 10 capsules, which then rolls", true, 1, 12);
  try_rods("The same with capsules of two thicknesses", true, 1.05f, 80);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(the_tip_of_a_toppling_pole_stays_above_the_ground),
      EXPERIMENT(a_rolling_rod_stays_above_the_ground),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
