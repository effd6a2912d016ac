// Bodies come to rest and fall asleep when they are in equilibrium, and not merely when slow.
#include "accuracy/everyday.h"

// The angle of a 10 kg beam on a central pivot, with a 5 g rider near one end. The beam is 20 sizes
// long. It turns by 9 degrees, over which the rider's torque is steady to within a few per cent,
// and the formula is right to 0.3%.
static Reading balance(float size) {
  const float beam_mass = 10, rider_mass = 0.005f, arm = 9 * size;
  tp_world *world = open_world(DOWN, true);
  tp_body_def beam_def = solid_box(scale(vec(20, 2, 2), size), ZERO);
  tp_body_def rider_def = solid_box(vec(size, size, size), vec(arm, 1.5f * size, 0));
  beam_def.mass = beam_mass;
  rider_def.mass = rider_mass;
  tp_body beam = put(world, beam_def);
  put(world, rider_def);
  pin(world, beam, WORLD, ZERO);
  int steps = steps_in(5 * sqrtf(size / 0.1f));
  run_steps(world, steps);
  double angle = -2 * asinf(state_of(world, beam).pose.rotation.z), time = (double)steps / RATE;
  double inertia = beam_mass * (20 * 20 + 2 * 2) * size * size / 12;
  tp_destroy_world(world);
  return relative(rider_mass * G * arm * time * time / (2 * inertia), angle);
}

// The amplitude of a pendulum that was let go from 0.3 degrees. One that sleeps has none.
static Reading slow_pendulum(float size) {
  const float angle = glm_rad(0.3f);
  tp_world *world = open_world(DOWN, true);
  tp_body_def def =
      solid(tp_sphere(buildable(0.015f * size)), scale(vec(sinf(angle), -cosf(angle), 0), size));
  tp_body bob = put(world, def);
  join(world, tether(TP_DISTANCE, bob, WORLD, ZERO));
  run_steps(world, steps_in(long_enough(30, size)));
  tp_body_state end = state_of(world, bob);
  tp_destroy_world(world);
  float amplitude = hypotf(end.center.x, end.velocity.x * time_unit(size));
  return relative(def.position.x, end.asleep ? 0 : amplitude);
}

// The distance that a ball rolls from rest down a slope of 0.2 degrees.
static Reading ball_on_slight_slope(float size) {
  const float slope = glm_rad(0.2f);
  versors frame = turn_about(X_AXIS, slope);
  tp_world *world = open_world(DOWN, true);
  put_turned(world, fixed(tp_plane(), ZERO), frame);
  tp_body ball = put_turned(world, solid(tp_sphere(size / 2), vec(0, size / 2, 0)), frame);
  int steps = steps_in(long_enough(30, size));
  double distance = distance_moved(world, ball, steps), time = (double)steps / RATE;
  tp_destroy_world(world);
  return relative(5 * G * sinf(slope) * time * time / 14, distance);
}

// The bodies that are still awake in a crooked stack of three cubes, which is in equilibrium.
static Reading stack_awake(float size) {
  tp_world *world = open_world(DOWN, true);
  put(world, ground());
  for (int i = 0; i < 3; i++)
    put(world, solid_box(vec(size, size, size), scale(vec(0.1f * i, i + 0.5f, 0), size)));
  run_steps(world, steps_in(long_enough(10, size)));
  int awake = tp_get_stats(world).awake;
  tp_destroy_world(world);
  return absolute(0, awake);
}

static Trials at_all_sizes(Reading (*experiment)(float size), double limit, Random random) {
  Trials trials = {.limit = limit};
  for (int n = 0; n < 5; n++) {
    float size = trial_size(n, &random);
    trial(&trials, experiment(size), "size %g", size);
  }
  return trials;
}

static void a_balance_feels_a_small_rider(void) {
  record("Balance of 10 kg with 5 g on one arm, after 5 s (rad)", "m g x t² / 2 I", balance(0.1f),
         0.03);
  record_trials("Balance with a rider of 5 mm to 10 m (rad)", "m g x t² / 2 I",
                at_all_sizes(balance, 0.03, (Random){1}));
}

static void a_slow_pendulum_keeps_swinging(void) {
  record_trials("Pendulum of 5 mm to 10 m from 0.3°: amplitude (m)", "L sin θ",
                at_all_sizes(slow_pendulum, 0.03, (Random){2}));
}

static void a_ball_rolls_down_a_slight_slope(void) {
  record_trials("Ball of 5 mm to 10 m on a slope of 0.2° (m)", "5 g t² sin θ / 14",
                at_all_sizes(ball_on_slight_slope, 0.02, (Random){3}));
}

static void a_stack_in_equilibrium_falls_asleep(void) {
  record_trials("Stack of three cubes of 5 mm to 10 m (bodies awake)", "0",
                at_all_sizes(stack_awake, 0, (Random){4}));
}

static float fastest_spin(tp_world *world, tp_body body, float seconds) {
  float fastest = 0;
  for (int step = 0; step < steps_in(seconds); step++) {
    run_steps(world, 1);
    fastest = fmaxf(fastest, length(state_of(world, body).angular_velocity));
  }
  return fastest;
}

// Each facet that lands takes energy, so a pebble with no bounce rocks less and less.
static void a_pebble_stops_rocking(void) {
  const float at_rest = 0.05f; // rad/s: this stands in for a first spin that is already smaller
  Trials trials = {.limit = 0.7};
  Random random = {5};
  for (int n = 0; n < 4; n++) {
    tp_world *world = open_world(DOWN, true);
    put(world, fixed(tp_plane(), ZERO));
    tp_body_def def =
        solid(pebble_shape(vec(0.25f, 0.12f, 0.18f), 1500, &random), vec(10.0f * n, 0.3f, 0));
    def.rotation = rotation_by(glms_vec3_adds(any_point(&random, glm_rad(20)), glm_rad(20)));
    tp_body pebble = put(world, def);
    run_steps(world, steps_in(5));
    float early = fmaxf(at_rest, fastest_spin(world, pebble, 5));
    run_steps(world, steps_in(45));
    trial(&trials, absolute(0, fastest_spin(world, pebble, 5) / early), "pebble %d", n);
    tp_destroy_world(world);
  }
  record_trials("Pebble of 1,500 points (spin at 55 s / spin at 5 s)", "tends to 0", trials);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(a_balance_feels_a_small_rider),    EXPERIMENT(a_slow_pendulum_keeps_swinging),
      EXPERIMENT(a_ball_rolls_down_a_slight_slope), EXPERIMENT(a_stack_in_equilibrium_falls_asleep),
      EXPERIMENT(a_pebble_stops_rocking),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
