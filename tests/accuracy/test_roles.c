// Sensors, conveyors and sticky bodies, in seeded variations.
#include "accuracy/lab.h"
#include "physics/topple_bodies.h"
#include "physics/topple_sensors.h"
#include "support/random.h"

enum { SOLVERS = TP_PGS + 1 };

static tp_world *open_with(tp_solver solver, vec3s gravity) {
  tp_world *world = open_world(gravity, true);
  tp_settings settings = tp_get_settings(world);
  settings.solver = solver;
  OK(tp_set_settings(world, &settings));
  return world;
}

// ---- Sensors

static tp_body put_sensor(tp_world *world, tp_shape shape, vec3s position) {
  tp_body sensor = put(world, fixed(shape, position));
  OK(tp_set_sensor(world, sensor, true));
  return sensor;
}

static tp_sensor_reading reading_of(const tp_world *world, tp_body sensor) {
  tp_sensor_reading reading;
  OK(tp_read_sensor(world, sensor, &reading));
  return reading;
}

static void a_photogate_times_a_fall(void) {
  Random random = {1};
  Trials entered = {.limit = 1e-4}, blocked = {.limit = 1e-4};
  for (int n = 0; n < 24; n++) {
    float size = log_uniform(&random, 0.02f, 5), drop = size * uniform(&random, 2, 30);
    tp_world *world = open_world(DOWN, true);
    tp_body gate = put_sensor(world, tp_box(3 * size, size / 10, 3 * size), vec(0, -size / 20, 0));
    tp_shape_type type = n % 7 == 6 ? TP_CONE : movable_shapes[n % 7];
    put(world, body_of(shape_of(type, size), vec(0, drop + size / 2, 0)));
    double first = sqrt(2.0 * drop / G), last = sqrt(2 * (drop + 1.1 * size) / G);
    run_steps(world, (int)(last * RATE) + 2);
    tp_sensor_reading reading = reading_of(world, gate);
    assert_int_equal(reading.entries, 1);
    assert_int_equal(reading.inside, 0);
    trial(&entered, relative(first, reading.entered), "%s of %g m", shape_name(type), size);
    trial(&blocked, relative(last - first, reading.blocked), "%s of %g m", shape_name(type), size);
    tp_destroy_world(world);
  }
  record_trials("Photogate: when a falling body of 2 cm to 5 m enters (s)", "√(2 h / g)", entered);
  record_trials("Photogate: how long it is blocked (s)", "t(h + d) − t(h)", blocked);
}

// In odd trials the gate moves and the ball sleeps.
static void a_photogate_misses_no_bullet(void) {
  Random random = {2};
  Trials trials = {.limit = 2e-3};
  for (int n = 0; n < 40; n++) {
    float speed = log_uniform(&random, 5, 1000), radius = log_uniform(&random, 0.005f, 0.1f);
    float distance = uniform(&random, 1, 5);
    versors frame = any_rotation(&random);
    tp_world *world = open_world(ZERO, true);
    tp_body_def gate_def = fixed(tp_box(0.002f, 1, 1), ZERO);
    tp_body_def ball = body_of(tp_sphere(radius), vec(-distance, 0.1f, 0));
    if (n % 2) gate_def.type = TP_KINEMATIC, gate_def.velocity.x = -speed;
    if (n % 2 == 0) ball.velocity.x = speed;
    tp_body gate = put_turned(world, gate_def, frame), bullet = put_turned(world, ball, frame);
    OK(tp_set_sensor(world, gate, true));
    if (n % 2) OK(tp_sleep(world, bullet));
    vec3s before = velocity_of(world, bullet);
    run_steps(world, (int)(1.2f * distance / speed * RATE) + 2);
    assert_true(glms_vec3_eqv(velocity_of(world, bullet), before));
    trial(&trials, relative((2 * radius + 0.002) / speed, reading_of(world, gate).blocked),
          "%g m/s, radius %g m", speed, radius);
    tp_destroy_world(world);
  }
  record_trials("Photogate of 2 mm, crossed at 5 to 1,000 m/s (s)", "d / v", trials);
}

static void a_bounce_within_one_step_is_seen_both_ways(void) {
  tp_world *world = open_world(ZERO, true);
  tp_body gate = put_sensor(world, tp_box(0.01f, 1, 1), ZERO);
  put(world, fixed(tp_box(1, 4, 4), vec(1, 0, 0)));
  tp_body_def ball = body_of(tp_sphere(0.05f), vec(-1, 0, 0));
  ball.velocity.x = 180;
  ball.restitution = 1;
  put(world, ball);
  run_steps(world, 1);
  int count;
  const tp_sensor_event *events = tp_sensor_events(world, &count);
  assert_int_equal(count, 4);
  for (int i = 0; i < count; i++) assert_int_equal(events[i].entered, i % 2 == 0);
  record("Photogate: there and back from a wall within one step (s)", "2 s / v",
         relative(0.9 / 180, reading_of(world, gate).interval), 1e-4);
  tp_destroy_world(world);
}

static void assert_one_event(tp_world *world, bool entered) {
  run_steps(world, 1);
  int count;
  const tp_sensor_event *events = tp_sensor_events(world, &count);
  assert_int_equal(count, 1);
  assert_int_equal(events[0].entered, entered);
}

static void a_sensor_follows_sleep_edits_and_copies(void) {
  tp_world *world = open_world(DOWN, true), *saved = tp_create_world();
  tp_body floor = put(world, ground()), box = put(world, cube(0, 0.5f, 0)), inside;
  tp_body zone = put_sensor(world, tp_sphere(2), ZERO);
  assert_one_event(world, true);
  run_steps(world, 120);
  assert_true(state_of(world, box).asleep);
  assert_int_equal(tp_sensor_contents(world, zone, &inside, 1), 1);
  assert_int_equal(inside.index, box.index);
  OK(tp_copy_world(saved, world));

  OK(tp_set_pose(world, zone, (tp_pose){vec(9, 0, 0), NO_ROTATION}));
  assert_one_event(world, false);
  OK(tp_copy_world(world, saved));
  assert_int_equal(reading_of(world, zone).inside, 1);
  OK(tp_remove_body(world, box));
  assert_one_event(world, false);
  OK(tp_copy_world(world, saved));
  OK(tp_set_sensor(world, zone, false));
  assert_one_event(world, false);
  assert_int_not_equal(tp_get_contacts(world, zone, NULL, 0), 0);
  assert_int_equal(tp_read_sensor(world, floor, &(tp_sensor_reading){0}), TP_NOT_SENSOR);
  tp_destroy_world(world);
  tp_destroy_world(saved);
}

// ---- Conveyors

// The belt is turned about y, so that its own axes are not the world's.
static vec3s ride(tp_solver solver, tp_shape shape, float height, float speed, float friction,
                  float heading, bool wants_velocity) {
  tp_world *world = open_with(solver, DOWN);
  versors frame = rotation_by(vec(0, heading, 0));
  tp_body_def belt = ground(), load = body_of(shape, vec(0, height, 0));
  belt.friction = load.friction = friction;
  OK(tp_set_surface_velocity(world, put_turned(world, belt, frame), vec(speed, 0, 0)));
  tp_body body = put(world, load);
  run_steps(world, 2 * RATE);
  vec3s result = wants_velocity ? velocity_of(world, body) : position_of(world, body);
  tp_destroy_world(world);
  return unrotate(frame, result);
}

static void a_belt_brings_its_load_up_to_speed(void) {
  Random random = {3};
  // A first-order solver is ahead by half a step at the belt's speed, which is 0.5% of the
  // distance.
  Trials boxes = {.limit = 0.002}, reference = {.limit = 0.007}, balls = {.limit = 0.002};
  for (int n = 0; n < 18; n++) {
    tp_solver solver = (tp_solver)(n % SOLVERS);
    float speed = uniform(&random, 0.3f, 3), mu = uniform(&random, 0.3f, 0.9f);
    float size = log_uniform(&random, solver == TP_SOFT_STEP ? 0.05f : 0.5f, 3);
    float heading = uniform(&random, 0, 6);
    vec3s end = ride(solver, tp_box(size, size / 4, size), size / 8, speed, mu, heading, false);
    trial(solver == TP_SOFT_STEP ? &boxes : &reference,
          relative(2 * speed - speed * speed / (2 * mu * G), end.x), "solver %d, %g m", solver,
          size);
    vec3s velocity = ride(solver, tp_sphere(size / 2), size / 2, speed, mu, heading, true);
    trial(&balls, relative(2 * speed / 7, velocity.x), "solver %d, %g m", solver, size);
  }
  record_trials("Box of 5 cm to 3 m set on a belt, after 2 s (m)", "v t − v² / (2 μ g)", boxes);
  record_trials("The same under the reference solvers (m)", "v t − v² / (2 μ g)", reference);
  record_trials("Ball set on a belt, under each solver (m/s)", "2 v / 7", balls);
}

static void a_belt_that_starts_wakes_its_load_and_a_tracked_vehicle_drives(void) {
  tp_world *world = open_world(DOWN, true);
  tp_body belt = put(world, ground()), box = put(world, cube(0, 0.5f, 0));
  run_steps(world, 120);
  assert_true(state_of(world, box).asleep);
  OK(tp_set_surface_velocity(world, belt, vec(1, 5, 0)));
  OK(tp_set_surface_velocity(world, box, vec(0, 0, 2)));
  run_steps(world, 120);
  assert_near_vector(velocity_of(world, box), vec(1, 0, -2), 0.01);
  assert_int_equal(tp_set_surface_velocity(world, box, vec(NAN, 0, 0)), TP_NOT_FINITE);
  tp_destroy_world(world);
}

// ---- Sticky bodies

static void a_ballistic_pendulum_keeps_momentum_and_then_energy(void) {
  Random random = {4};
  Trials trials = {.limit = 0.01};
  for (int n = 0; n < 12; n++) {
    float speed = log_uniform(&random, 10, 800), after = uniform(&random, 0.8f, 3);
    float mass = after / (speed - after), radius = log_uniform(&random, 0.005f, 0.03f);
    tp_world *world = open_world(DOWN, true);
    tp_body_def block_def = body_of(tp_box(0.3f, 0.2f, 0.2f), ZERO);
    block_def.restitution = 0.8f;
    block_def.lock = TP_LOCK_RX | TP_LOCK_RY | TP_LOCK_RZ; // as parallel cords would keep it level
    tp_body_def bullet_def = body_of(tp_sphere(radius), vec(-uniform(&random, 0.2f, 0.4f), 0, 0));
    bullet_def.mass = mass;
    bullet_def.velocity.x = speed;
    tp_body block = put(world, block_def), bullet = put(world, bullet_def);
    join(world, tether(TP_DISTANCE, block, (tp_body){0}, vec(0, 2, 0)));
    OK(tp_set_sticky(world, bullet, true));
    double highest = 0;
    for (int step = 0; step < RATE; step++) {
      run_steps(world, 1);
      highest = fmax(highest, (position_of(world, block).y + mass * position_of(world, bullet).y) /
                                  (1 + mass));
    }
    assert_near(length(sub(position_of(world, bullet), position_of(world, block))), 0.15 + radius,
                0.006);
    trial(&trials, relative(after * after / (2 * G), highest), "%g kg at %g m/s", mass, speed);
    tp_destroy_world(world);
  }
  record_trials("Ballistic pendulum, 10 to 800 m/s: height (m)", "(m v / (m + M))² / 2 g", trials);
}

static void a_glancing_hit_sticks_and_keeps_both_momenta(void) {
  Random random = {5};
  Trials linear = {.limit = 1e-4}, angular = {.limit = 0.02};
  for (int n = 0; n < 18; n++) {
    tp_world *world = open_with((tp_solver)(n % SOLVERS), ZERO);
    tp_body target = put(world, body_of(tp_box(0.4f, 3, 3), ZERO));
    tp_body_def def = body_of(tp_sphere(0.1f), vec(-1, uniform(&random, 0.5f, 0.9f), 0));
    def.mass = log_uniform(&random, 0.02f, 1);
    def.velocity = scale(vec(1, 0, uniform(&random, -1, 1)), log_uniform(&random, 2, 8));
    tp_body dart = put(world, def);
    OK(tp_set_sticky(world, dart, true));
    Motion before = motion_of(world);
    run_steps(world, 30);
    Motion after = motion_of(world);
    vec3s spin = state_of(world, target).angular_velocity;
    assert_near_vector(state_of(world, dart).angular_velocity, spin, 0.02 * length(spin));
    assert_true(after.kinetic < before.kinetic);
    trial(&linear, relative(before.momentum.x, after.momentum.x), "trial %d", n);
    trial(&angular, relative(before.angular_momentum.z, after.angular_momentum.z), "trial %d", n);
    tp_destroy_world(world);
  }
  record_trials("Sticky glancing hit, under each solver: momentum (kg m/s)", "constant", linear);
  record_trials("Its angular momentum (kg m²/s)", "constant", angular);
}

static void a_fast_body_sticks_where_it_strikes(void) {
  Random random = {6};
  Trials trials = {.limit = 1e-4};
  for (int n = 0; n < 18; n++) {
    tp_world *world = open_with((tp_solver)(n % SOLVERS), ZERO);
    put(world, ground());
    tp_body_def def = body_of(shape_of(movable_shapes[n / SOLVERS], 0.1f), vec(0, 2, 0));
    def.rotation = any_rotation(&random);
    vec3s way = vec(uniform(&random, -3, 3), -1, uniform(&random, -3, 3));
    def.velocity = scale(way, log_uniform(&random, 5, 300));
    float fall = tp_shape_bounds(&def.shape, (tp_pose){def.position, def.rotation}).lower.y;
    tp_body dart = put(world, def);
    OK(tp_set_sticky(world, dart, true));
    run_steps(world, RATE);
    trial(&trials,
          absolute(0, length(sub(position_of(world, dart), add_scaled(def.position, way, fall)))),
          "trial %d at %g m/s", n, length(def.velocity));
    tp_destroy_world(world);
  }
  record_trials("Sticky body at up to 1,000 m/s, from where its path meets a wall (m)", "0",
                trials);
}

static void a_weld_holds_until_the_body_is_no_longer_sticky_or_is_teleported(void) {
  for (int teleports = 0; teleports < 2; teleports++) {
    tp_world *world = open_world(DOWN, true);
    put(world, ground());
    tp_body box = put(world, cube(0, -2.5f, 0)); // against the underside
    OK(tp_set_sticky(world, box, true));
    assert_true(distance_moved(world, box, 120) < 1e-3f);
    assert_int_equal(tp_get_stats(world).joints, 1);
    OK(teleports ? tp_set_pose(world, box, (tp_pose){vec(0, -4, 0), NO_ROTATION})
                 : tp_set_sticky(world, box, false));
    assert_near(distance_moved(world, box, RATE), G / 2, 0.01);
    tp_destroy_world(world);
  }
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(a_photogate_times_a_fall),
      EXPERIMENT(a_photogate_misses_no_bullet),
      EXPERIMENT(a_bounce_within_one_step_is_seen_both_ways),
      EXPERIMENT(a_sensor_follows_sleep_edits_and_copies),
      EXPERIMENT(a_belt_brings_its_load_up_to_speed),
      EXPERIMENT(a_belt_that_starts_wakes_its_load_and_a_tracked_vehicle_drives),
      EXPERIMENT(a_ballistic_pendulum_keeps_momentum_and_then_energy),
      EXPERIMENT(a_glancing_hit_sticks_and_keeps_both_momenta),
      EXPERIMENT(a_fast_body_sticks_where_it_strikes),
      EXPERIMENT(a_weld_holds_until_the_body_is_no_longer_sticky_or_is_teleported),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
