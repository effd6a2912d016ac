// A character on slopes, steps and platforms, and against crates.
#include "accuracy/lab.h"
#include "physics/topple_character.h"
#include "support/random.h"

#define HALF_HEIGHT 0.9f
#define MASS 70.0f
#define EAST vec(1, 0, 0)

static tp_body put_character(tp_world *world, vec3s feet, tp_character_def def) {
  tp_body_def body = body_of(tp_capsule(0.3f, 1.2f), add(feet, vec(0, HALF_HEIGHT, 0)));
  body.mass = MASS;
  tp_body character = put(world, body);
  OK(tp_set_character(world, character, &def));
  return character;
}

static bool stands(const tp_world *world, tp_body character) {
  tp_character_state state;
  OK(tp_get_character_state(world, character, &state));
  return state.ground.generation;
}

// The slope rises towards +x. The character first stands for 2 s, and then walks for 2 s.
static void try_slope(float angle, tp_character_def def, tp_solver solver, vec3s heading,
                      float *slid, vec3s *velocity) {
  tp_world *world = open_world(DOWN, true);
  tp_settings settings = tp_get_settings(world);
  settings.solver = solver;
  OK(tp_set_settings(world, &settings));
  put_turned(world, ground(), rotation_by(vec(0, 0, angle)));
  tp_body character = put_character(world, vec(0, 0.3f / cosf(angle) - 0.3f, 0), def);
  *slid = distance_moved(world, character, 2 * RATE);
  OK(tp_steer_character(world, character, heading, false));
  run_steps(world, 2 * RATE);
  *velocity = velocity_of(world, character);
  tp_destroy_world(world);
}

static void it_walks_a_slope_up_to_its_limit_and_slides_beyond(void) {
  Random random = {1};
  Trials speeds = {.limit = 1e-4}, standing = {.limit = 0.001}, sliding = {.limit = 1e-4};
  for (int n = 0; n < 12; n++) {
    tp_character_def def = tp_default_character();
    def.speed = uniform(&random, 0.5f, 4);
    def.max_slope = uniform(&random, 0.3f, 0.8f);
    tp_solver solver = (tp_solver)(n % 3);
    float bearing = uniform(&random, 0, 6.28f), slid;
    vec3s heading = vec(cosf(bearing), 0, sinf(bearing)), velocity;
    try_slope(0.95f * def.max_slope, def, solver, heading, &slid, &velocity);
    trial(&speeds, relative(def.speed, length(velocity)), "trial %d", n);
    trial(&standing, absolute(0, slid), "trial %d", n);
    assert_near_vector(direction_or(vec(velocity.x, 0, velocity.z), ZERO), heading, 0.01);
    try_slope(1.05f * def.max_slope, def, solver, EAST, &slid, &velocity);
    trial(&sliding, relative(4 * G * sinf(1.05f * def.max_slope), length(velocity)), "trial %d", n);
  }
  record_trials("Character at 95% of its steepest slope: speed (m/s)", "its speed", speeds);
  record_trials("Standing there for 2 s (m)", "0", standing);
  record_trials("At 105%, trying to walk up: speed down the slope (m/s)", "g t sin θ", sliding);
}

// Returns where its feet end up, after walking at a flight of four steps that starts at x = 1.
static vec3s try_stairs(tp_character_def def, float riser, float tread, float bearing,
                        float *highest) {
  tp_world *world = open_world(DOWN, true);
  put(world, ground());
  for (int i = 0; i < 4; i++)
    put(world, fixed(tp_box(60, riser, 60), vec(31 + i * tread, (i + 0.5f) * riser, 0)));
  tp_body character = put_character(world, ZERO, def);
  OK(tp_steer_character(world, character, vec(cosf(bearing), 0, sinf(bearing)), false));
  *highest = 0;
  for (int step = 0; step < (2 + 1.5f * (2 + 4 * tread) / def.speed) * RATE; step++) {
    run_steps(world, 1);
    *highest = fmaxf(*highest, position_of(world, character).y - HALF_HEIGHT);
  }
  vec3s feet = sub(position_of(world, character), vec(0, HALF_HEIGHT, 0));
  tp_destroy_world(world);
  return feet;
}

static void it_climbs_steps_up_to_its_limit(void) {
  Random random = {2};
  Trials climbed = {.limit = 0.002}, blocked = {.limit = 0.005}, overshoot = {.limit = 0.1};
  for (int n = 0; n < 16; n++) {
    tp_character_def def = tp_default_character();
    def.speed = log_uniform(&random, 0.5f, 5);
    def.step_height = uniform(&random, 0.3f, 0.6f);
    float riser = def.step_height * (n % 2 ? 0.95f : uniform(&random, 0.1f, 0.9f)), highest;
    float tread = uniform(&random, 0.28f, 1), bearing = uniform(&random, -0.7f, 0.7f);
    vec3s feet = try_stairs(def, riser, tread, bearing, &highest);
    trial(&climbed, absolute(4 * riser, feet.y), "%g m at %g m/s", riser, def.speed);
    trial(&overshoot, absolute(4 * riser, highest), "%g m at %g m/s", riser, def.speed);
    try_stairs(def, 1.05f * def.step_height, tread, bearing, &highest);
    trial(&blocked, absolute(0, highest), "%g m at %g m/s", 1.05f * def.step_height, def.speed);
  }
  record_trials("Character on four steps of up to 95% of its limit: height (m)", "4 h", climbed);
  record_trials("The highest that its feet go (m)", "4 h", overshoot);
  record_trials("At a step of 105%: the highest that its feet go (m)", "0", blocked);
}

static void it_does_not_climb_a_wall_of_low_bricks(void) {
  tp_world *world = open_world(DOWN, true);
  put(world, ground());
  for (int i = 0; i < 6; i++)
    put(world, fixed(tp_box(1, 0.33f, 4), vec(1.5f, 0.165f + 0.33f * i, 0)));
  tp_body character = put_character(world, ZERO, tp_default_character());
  OK(tp_steer_character(world, character, EAST, false));
  run_steps(world, 3 * RATE);
  assert_near_vector(position_of(world, character), vec(0.7f, HALF_HEIGHT, 0), 0.01);
  tp_destroy_world(world);
}

static void it_rides_a_platform_and_jumps_from_it(void) {
  Random random = {3};
  Trials heights = {.limit = 0.005}, landings = {.limit = 0.001};
  for (int n = 0; n < 6; n++) {
    tp_world *world = open_world(DOWN, true);
    tp_body_def def = ground();
    def.type = TP_KINEMATIC;
    def.velocity = any_point(&random, 2);
    tp_body platform = put(world, def);
    tp_character_def jumper = tp_default_character();
    jumper.jump_speed = uniform(&random, 2, 7);
    tp_body character = put_character(world, ZERO, jumper);
    run_steps(world, 90);
    assert_true(stands(world, character));
    vec3s seat = sub(position_of(world, character), position_of(world, platform)), shift = ZERO;
    float highest = 0;
    for (int step = 0; step < 2 * RATE; step++) {
      OK(tp_steer_character(world, character, ZERO, step < 10)); // It cannot jump again in the air.
      run_steps(world, 1);
      if (step == 10) assert_false(stands(world, character));
      shift = sub(sub(position_of(world, character), position_of(world, platform)), seat);
      highest = fmaxf(highest, shift.y);
    }
    trial(&heights, relative(glm_pow2(jumper.jump_speed) / (2 * G), highest), "trial %d", n);
    trial(&landings, absolute(0, length(shift)), "trial %d", n);
    tp_destroy_world(world);
  }
  record_trials("Character's jump from a moving platform: height (m)", "v² / 2 g", heights);
  record_trials("Where it lands, from where it stood (m)", "0", landings);
}

// It can push a crate of up to `grip` times its own mass, since both have the same friction.
static void it_pushes_a_crate_that_its_feet_can_grip_against(void) {
  tp_character_def def = tp_default_character();
  def.speed = 1;
  for (int heavy = 0; heavy < 2; heavy++) {
    tp_world *world = open_world(DOWN, true);
    put(world, ground());
    tp_body_def crate_def = body_of(tp_box(2, 1, 2), vec(1.3f, 0.5f, 0));
    crate_def.mass = (heavy ? 1.05f : 0.95f) * def.grip * MASS;
    tp_body crate = put(world, crate_def), character = put_character(world, ZERO, def);
    OK(tp_steer_character(world, character, EAST, false));
    run_steps(world, 8 * RATE);
    record(heavy ? "At 105% of that weight (m/s)"
                 : "Crate pushed by a character, at 95% of what it can move (m/s)",
           heavy ? "0" : "its speed", absolute(!heavy, velocity_of(world, crate).x), 1e-4);
    tp_destroy_world(world);
  }
}

static void walking_on_a_raft_keeps_the_momentum(void) {
  tp_world *world = open_world(DOWN, true);
  tp_body_def ice = ground(), raft_def = body_of(tp_box(20, 0.2f, 4), vec(0, 0.1f, 0));
  ice.friction = 0;
  raft_def.mass = 2 * MASS;
  put(world, ice);
  tp_body raft = put(world, raft_def);
  tp_body character = put_character(world, vec(0, 0.2f, 0), tp_default_character());
  run_steps(world, 5);
  OK(tp_steer_character(world, character, scale(EAST, 10), false));
  run_steps(world, RATE);
  record("Recoil of a raft that a character walks on (m/s)", "m v / (m + M)",
         relative(-1, velocity_of(world, raft).x), 0.001);
  tp_destroy_world(world);
}

static void it_sleeps_when_idle_and_can_be_an_ordinary_body_again(void) {
  tp_world *world = open_world(DOWN, true);
  tp_body floor = put(world, ground());
  tp_character_def def = tp_default_character();
  tp_body character = put_character(world, ZERO, def);
  tp_body_def own = def_of(world, character);
  OK(tp_set_body(world, character, &own));
  OK(tp_apply_angular_impulse(world, character, vec(50, 0, 0)));
  run_steps(world, 2 * RATE);
  assert_true(state_of(world, character).asleep && stands(world, character));

  def.max_slope = GLM_PI_2f;
  assert_int_equal(tp_set_character(world, character, &def), TP_BAD_CHARACTER);
  assert_int_equal(tp_steer_character(world, floor, EAST, false), TP_NOT_CHARACTER);
  OK(tp_set_character(world, character, NULL));
  OK(tp_apply_angular_impulse(world, character, vec(50, 0, 0)));
  run_steps(world, 3 * RATE);
  assert_near(position_of(world, character).y, 0.3, 0.02);
  tp_destroy_world(world);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(it_walks_a_slope_up_to_its_limit_and_slides_beyond),
      EXPERIMENT(it_climbs_steps_up_to_its_limit),
      EXPERIMENT(it_does_not_climb_a_wall_of_low_bricks),
      EXPERIMENT(it_rides_a_platform_and_jumps_from_it),
      EXPERIMENT(it_pushes_a_crate_that_its_feet_can_grip_against),
      EXPERIMENT(walking_on_a_raft_keeps_the_momentum),
      EXPERIMENT(it_sleeps_when_idle_and_can_be_an_ordinary_body_again),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
