// Pulleys, gears, paths and wheels; springs, friction, servos and breaking. Masses, sizes and
// directions are drawn at random from a fixed seed.
#include "accuracy/lab.h"
#include "physics/topple_joints.h"
#include "physics/topple_plugin.h"
#include "support/random.h"

#define LIMIT 0.005
#define WORLD ((tp_body){0})
#define BALL_MOMENT 0.1f // kg m^2 for each kilogram of a ball of radius 0.5 m

// A solver plugin that knows only the rows of version 1.
static void solve_as_plugin(void *context, tp_system *system) {
  (void)context;
  tp_solve_rows(system);
}

// Trial n takes each solver in turn, and then a plugin.
static tp_world *open_for(int n, vec3s gravity) {
  static const tp_plugin plugin = {TP_PLUGIN_VERSION, "rows", .solve = solve_as_plugin};
  tp_world *world = open_world(gravity, true);
  tp_settings settings = tp_get_settings(world);
  settings.solver = (tp_solver)(n % 4);
  OK(tp_add_plugin(world, &plugin));
  OK(tp_set_settings(world, &settings));
  return world;
}

static tp_body put_ball(tp_world *world, vec3s at, float mass) {
  tp_body_def def = body_of(tp_sphere(0.5f), at);
  def.mass = mass;
  def.mask = 0;
  return put(world, def);
}

static tp_joint_spec gear_of(tp_joint a, tp_joint b, float ratio) {
  tp_joint_spec gear = tp_default_joint_spec(TP_GEAR);
  gear.joint_a = a;
  gear.joint_b = b;
  gear.ratio = ratio;
  return gear;
}

static tp_joint_state joint_state(const tp_world *world, tp_joint joint) {
  tp_joint_state state;
  OK(tp_get_joint_state(world, joint, &state));
  return state;
}

// The mean time between the moments at which a joint's position rises through `level`.
static double period_of(tp_world *world, tp_joint joint, float level, int cycles) {
  double first = 0, before = joint_state(world, joint).position;
  for (int step = 0, rises = 0; step < 100 * RATE; step++) {
    run_steps(world, 1);
    double now = joint_state(world, joint).position;
    double time = (step + (level - before) / (now - before)) / RATE;
    if (before < level && now >= level && rises++ == 0) first = time;
    if (rises > cycles) return (time - first) / cycles;
    before = now;
  }
  return INFINITY;
}

// ---- Pulleys and gears

static void atwood_machine_of_any_masses_and_ratio(void) {
  Trials acceleration = {.limit = LIMIT}, tension = {.limit = LIMIT};
  Random random = {1}, *r = &random;
  for (int n = 0; n < 24; n++) {
    float m1 = log_uniform(r, 0.01f, 1000), ratio = n < 4 ? 1 : log_uniform(r, 0.3f, 6);
    float m2 = m1 * ratio * (n % 3 ? uniform(r, 0.05f, 0.9f) : uniform(r, 1.2f, 3));
    tp_world *world = open_for(n, DOWN);
    tp_body a = put_ball(world, vec(-1, 0, 0), m1), b = put_ball(world, vec(1, 0, 0), m2);
    tp_joint_spec spec = tp_default_joint_spec(TP_PULLEY);
    spec.def = tether(TP_PULLEY, a, b, ZERO);
    spec.via[0] = vec(-1, 30, 0);
    spec.via[1] = vec(1, 30, 0);
    spec.ratio = ratio;
    tp_joint rope = join_spec(world, spec);
    run_steps(world, RATE);
    double falls = G * (m1 - m2 / ratio) / (m1 + m2 / (ratio * ratio));
    tp_joint_load loads[2];
    OK(tp_get_joint_loads(world, rope, loads));
    trial(&acceleration, relative(falls, -velocity_of(world, a).y), "trial %d", n);
    trial(&tension,
          worse(relative(m1 * (G - falls), loads[0].force.y),
                relative(ratio * m1 * (G - falls), loads[1].force.y)),
          "trial %d", n);
    tp_destroy_world(world);
  }
  record_trials("Atwood: 10 g to 1 t, ratio n to 6, every solver (m/s²)",
                "g (m - M/n) / (m + M/n²)", acceleration);
  record_trials("Atwood: the pull on each body (N)", "m (g - a), and n times that", tension);
}

// The second joint is a hinge or a rack, along any axis.
static void gears_of_any_ratio_and_axes(void) {
  Trials trials = {.limit = LIMIT};
  Random random = {2}, *r = &random;
  for (int n = 0; n < 32; n++) {
    bool rack = n / 4 % 2;
    float ratio = log_uniform(r, 0.1f, 20) * (n % 3 ? 1 : -1), m1 = log_uniform(r, 0.1f, 100);
    float m2 = m1 * log_uniform(r, 0.1f, 10), torque = m1 * uniform(r, 0.1f, 0.5f);
    vec3s axis = any_direction(r);
    tp_world *world = open_for(n, ZERO);
    tp_body a = put_ball(world, ZERO, m1), b = put_ball(world, vec(2, 0, 0), m2);
    tp_joint first = join_spec(world, spec_at(world, TP_HINGE, a, WORLD, axis));
    tp_joint second =
        join_spec(world, spec_at(world, rack ? TP_SLIDER : TP_HINGE, b, WORLD, any_direction(r)));
    join_spec(world, gear_of(first, second, ratio));
    for (int i = 0; i < 2 * RATE; i++) {
      OK(tp_apply_torque(world, a, scale(axis, torque)));
      run_steps(world, 1);
    }
    double speed =
        2 * torque / (BALL_MOMENT * m1 + (rack ? 1 : BALL_MOMENT) * m2 / (ratio * ratio));
    tp_joint_state driver = joint_state(world, first), driven = joint_state(world, second);
    trial(&trials,
          worse(worse(relative(speed, driver.speed), relative(speed, -ratio * driven.speed)),
                relative(driver.position, -ratio * driven.position)),
          "trial %d, ratio %g", n, ratio);
    tp_destroy_world(world);
  }
  record_trials("Gears and racks: ratio n to 20, every solver (rad/s)", "τ t / (I + J/n²)", trials);
}

// A motor turns one of two coupled joints on a body that floats freely. Each pairing of hinges and
// sliders is tried, with parallel axes and skew ones, and with the carrier as body a and as body b.
static void gears_on_a_free_carrier_keep_its_momentum(void) {
  Trials coupling = {.limit = LIMIT}, momentum = {.limit = LIMIT};
  Random random = {3}, *r = &random;
  for (int n = 0; n < 14; n++) {
    tp_world *world = open_world(ZERO, true);
    tp_body carrier = put_ball(world, ZERO, 20);
    OK(tp_set_velocity(world, carrier, ZERO, vec(0, 5, 0)));
    vec3s axis = any_direction(r);
    tp_joint joints[2];
    for (int i = 0; i < 2; i++) {
      tp_body part = put_ball(world, vec(i ? 0.6f : -0.6f, 0.2f, 0), uniform(r, 1, 3));
      tp_joint_spec spec = tp_default_joint_spec(n / 2 % 4 >> i & 1 ? TP_SLIDER : TP_HINGE);
      bool reversed = n % 2 == i;
      spec.def =
          joint_at(world, spec.def.type, reversed ? carrier : part, reversed ? part : carrier,
                   position_of(world, part), n < 8 ? any_direction(r) : axis);
      spec.def.motor_speed = 0.4f;
      spec.def.motor_max_force = i ? 0 : 500;
      joints[i] = join_spec(world, spec);
    }
    float ratio = uniform(r, 0.5f, 3) * (n % 3 ? 1 : -1);
    join_spec(world, gear_of(joints[0], joints[1], ratio));
    vec3s before = motion_of(world).angular_momentum;
    run_steps(world, 2 * RATE);
    float driven = joint_state(world, joints[0]).position;
    assert_near(driven, 0.4 * 2, 0.05);
    trial(&coupling, relative(driven, -ratio * joint_state(world, joints[1]).position), "trial %d",
          n);
    trial(&momentum, relative(before.y, motion_of(world).angular_momentum.y), "trial %d", n);
    tp_destroy_world(world);
  }
  record_trials("Gears and racks on a spinning carrier (rad or m)", "a = -n b", coupling);
  record_trials("The same: angular momentum (kg m²/s)", "constant", momentum);
}

// ---- Paths

static void bead_on_a_cycloid_from_any_height(void) {
  Trials period = {.limit = LIMIT}, energy = {.limit = LIMIT};
  Random random = {4}, *r = &random;
  for (int n = 0; n < 8; n++) {
    float size = log_uniform(r, 0.05f, 3);
    versors heading = rotation_by(vec(0, uniform(r, 0, 6), 0));
    vec3s points[57];
    for (int i = 0; i < COUNT(points); i++) {
      float t = (float)(i - 28) / 10;
      points[i] = rotate(heading, scale(vec(t + sinf(t), 1 - cosf(t), 0), size));
    }
    tp_world *world = open_world(DOWN, true);
    tp_joint_spec spec = tp_default_joint_spec(TP_PATH);
    spec.def.a = put_ball(world, points[2 + below(r, 20)], log_uniform(r, 0.01f, 100));
    OK(tp_create_path(points, COUNT(points), &spec.path));
    float middle = tp_path_length(spec.path, false) / 2;
    tp_joint bead = join_spec(world, spec);
    double before = motion_of(world).energy;
    trial(&period, relative(4 * GLM_PI * sqrtf(size / G), period_of(world, bead, middle, 3)),
          "size %g", size);
    trial(&energy, relative(before, motion_of(world).energy), "size %g", size);
    tp_destroy_world(world);
  }
  record_trials("Bead on a cycloid: 5 cm to 3 m, any height (s)", "4π √(a/g)", period);
  record_trials("The same: energy after three swings (J)", "m g h", energy);
}

// The hoop is a closed path on a kinematic body that spins about its vertical diameter.
static void bead_on_a_spinning_hoop_settles_at_an_angle(void) {
  Trials trials = {.limit = LIMIT};
  for (int n = 0; n < 3; n++) {
    const float spin = 6;
    vec3s points[24];
    for (int i = 0; i < COUNT(points); i++)
      points[i] = vec(sinf(GLM_PIf * (float)i / 12), -cosf(GLM_PIf * (float)i / 12), 0);
    tp_world *world = open_for(n, DOWN);
    tp_settings settings = tp_get_settings(world);
    settings.rate = n ? 10 * RATE : RATE; // The reference solvers are only of first order.
    OK(tp_set_settings(world, &settings));
    tp_body_def hoop = body_of(tp_sphere(0.1f), ZERO);
    hoop.type = TP_KINEMATIC;
    hoop.angular_velocity.y = spin;
    tp_joint_spec spec = tp_default_joint_spec(TP_PATH);
    spec.def.b = put(world, hoop);
    spec.def.a = put_ball(world, points[3], 1);
    tp_body_def bead = def_of(world, spec.def.a);
    bead.damping = 2;
    OK(tp_set_body(world, spec.def.a, &bead));
    spec.closed = true;
    OK(tp_create_path(points, COUNT(points), &spec.path));
    join_spec(world, spec);
    run_steps(world, 8 * (int)settings.rate);
    trial(&trials, absolute(-G / (spin * spin), position_of(world, spec.def.a).y), "solver %d", n);
    tp_destroy_world(world);
  }
  record_trials("Bead on a spinning hoop of 1 m, every solver (m)", "-g / ω²", trials);
}

// ---- Springs, friction and servos

static void spring_on_a_hinge_or_a_slider(void) {
  Trials period = {.limit = LIMIT}, swing = {.limit = 0.01};
  Random random = {5}, *r = &random;
  for (int n = 0; n < 16; n++) {
    bool slides = n / 4 % 2;
    float mass = log_uniform(r, 0.01f, 1000), frequency = uniform(r, 1, 8);
    tp_world *world = open_for(n, ZERO);
    tp_joint_spec spec = spec_at(world, slides ? TP_SLIDER : TP_HINGE, put_ball(world, ZERO, mass),
                                 WORLD, any_direction(r));
    spec.spring.stiffness = frequency * frequency * mass * (slides ? 1 : BALL_MOMENT);
    spec.spring.rest = uniform(r, 0.2f, 4);
    tp_joint joint = join_spec(world, spec);
    trial(&period, relative(2 * GLM_PI / frequency, period_of(world, joint, spec.spring.rest, 3)),
          "trial %d", n);
    float furthest = 0;
    for (int i = 0; i < RATE * GLM_PIf / frequency; i++) {
      run_steps(world, 1);
      furthest = fmaxf(furthest, joint_state(world, joint).position - spec.spring.rest);
    }
    trial(&swing, relative(spec.spring.rest, furthest), "trial %d", n);
    tp_destroy_world(world);
  }
  record_trials("Spring on a hinge or slider, every solver (s)", "2π √(I/k)", period);
  record_trials("The same: amplitude after four swings (rad or m)", "constant", swing);
}

static void friction_stops_a_hinge_a_slider_or_a_ball_joint(void) {
  Trials trials = {.limit = LIMIT};
  Random random = {6}, *r = &random;
  const tp_joint_type types[] = {TP_HINGE, TP_SLIDER, TP_BALL};
  for (int n = 0; n < 12; n++) {
    tp_joint_type type = types[n / 4];
    float mass = log_uniform(r, 0.01f, 1000), speed = uniform(r, 1, 20), time = uniform(r, 0.5f, 2);
    vec3s axis = any_direction(r), start = scale(axis, speed);
    tp_world *world = open_for(n, ZERO);
    tp_body body = put_ball(world, ZERO, mass);
    OK(tp_set_velocity(world, body, type == TP_SLIDER ? start : ZERO,
                       type == TP_SLIDER ? ZERO : start));
    tp_joint_spec spec = spec_at(world, type, body, WORLD, axis);
    spec.friction = mass * (type == TP_SLIDER ? 1 : BALL_MOMENT) * speed / time;
    join_spec(world, spec);
    for (int step = 1; step <= 3 * RATE; step++) {
      run_steps(world, 1);
      tp_body_state state = state_of(world, body);
      float left = length(add(state.velocity, state.angular_velocity)) / speed;
      trial(&trials, absolute(fmax(0, 1 - step / (RATE * time)), left), "trial %d", n);
    }
    tp_destroy_world(world);
  }
  record_trials("Friction in a hinge, slider or ball, every solver (ω/ω₀)", "1 - τ t / (I ω₀)",
                trials);
}

// A level arm is held by friction that is 10% more than its weight's torque, and not by 10% less.
static void friction_in_a_ball_joint_is_the_same_in_every_direction(void) {
  Random random = {7};
  for (int n = 0; n < 12; n++) {
    tp_world *world = open_world(DOWN, true);
    vec3s arm = rotate(rotation_by(vec(0, uniform(&random, 0, 6), 0)), vec(1, 0, 0));
    tp_joint_spec spec = tp_default_joint_spec(TP_BALL);
    spec.def = joint_at(world, TP_BALL, put_ball(world, arm, 2), WORLD, ZERO, arm);
    spec.friction = (n % 2 ? 1.1f : 0.9f) * 2 * G;
    join_spec(world, spec);
    float moved = distance_moved(world, spec.def.a, RATE);
    if (n % 2 ? moved > 0.01f : moved < 0.3f) fail_msg("trial %d moved %g m", n, moved);
    tp_destroy_world(world);
  }
}

static void servo_holds_a_load_at_its_target(void) {
  Trials trials = {.limit = 0.001};
  Random random = {8}, *r = &random;
  for (int n = 0; n < 16; n++) {
    bool slides = n / 4 % 2;
    float mass = log_uniform(r, 0.1f, 100);
    tp_world *world = open_for(n, DOWN);
    tp_joint_spec spec = tp_default_joint_spec(slides ? TP_SLIDER : TP_HINGE);
    spec.def = joint_at(world, spec.def.type, put_ball(world, vec(0.3f, 0, 0), mass), WORLD, ZERO,
                        slides ? vec(0, 1, 0) : vec(0, 0, 1));
    spec.has_target = true;
    spec.target = uniform(r, -4, 4);
    spec.def.motor_max_force = mass * G * log_uniform(r, 2.5f, 100);
    spec.def.motor_speed = n < 8 ? 0 : 2;
    tp_joint joint = join_spec(world, spec);
    run_steps(world, RATE / 2);
    if (n >= 8) assert_true(fabsf(joint_state(world, joint).position) < 1.01f);
    run_steps(world, 4 * RATE);
    trial(&trials, absolute(spec.target, joint_state(world, joint).position), "trial %d", n);
    tp_destroy_world(world);
  }
  record_trials("Servo under load, every solver (rad or m)", "its target", trials);
}

// ---- Breaking

static int breaks_within(tp_world *world, int steps, tp_joint_break *last) {
  int total = 0;
  for (int i = 0; i < steps; i++) {
    run_steps(world, 1);
    int count;
    const tp_joint_break *breaks = tp_broken_joints(world, &count);
    if (count) *last = breaks[count - 1];
    total += count;
  }
  return total;
}

static void a_joint_two_percent_too_weak_breaks_and_no_other(void) {
  Random random = {9};
  const tp_joint_type types[] = {TP_ROPE, TP_BALL, TP_SPRING, TP_HINGE, TP_FIXED};
  int wrong = 0;
  for (int n = 0; n < 50; n++) {
    tp_joint_type type = types[n / 10];
    bool weak = n % 2;
    float mass = log_uniform(&random, 0.01f, 1000), strength = (weak ? 0.98f : 1.02f) * mass * G;
    tp_world *world = open_for(n % 10 / 2, DOWN);
    tp_settings settings = tp_get_settings(world);
    if (n % 10 >= 8) settings.substeps = 16; // so that there are no articulations
    OK(tp_set_settings(world, &settings));
    tp_body body = put_ball(world, ZERO, mass);
    tp_joint_spec spec = spec_at(world, type, body, WORLD, vec(1, 0, 0));
    if (type == TP_ROPE || type == TP_SPRING) spec.def = tether(type, body, WORLD, vec(0, 2, 0));
    spec.def.stiffness = 30 * mass;
    spec.def.user_data = &spec;
    // A spring that is loaded suddenly stretches twice as far. The weld is a short cantilever.
    spec.break_force = type == TP_FIXED ? TP_AUTO : type == TP_SPRING ? 2 * strength : strength;
    if (type == TP_FIXED) {
      spec.def = joint_at(world, type, body, WORLD, vec(0.2f, 0, 0), vec(1, 0, 0));
      spec.break_torque = 0.2f * strength;
    }
    tp_joint joint = join_spec(world, spec);
    tp_joint_break event = {0};
    int breaks = breaks_within(world, 2 * RATE, &event);
    bool is_right = breaks == weak && tp_joint_exists(world, joint) != weak &&
                    (position_of(world, body).y < -1) == weak;
    if (!is_right) print_message("trial %d: %d breaks\n", n, breaks);
    wrong += !is_right;
    if (breaks) assert_true(event.a.index == body.index && event.user_data == spec.def.user_data);
    tp_destroy_world(world);
  }
  record("Joints 2% too weak or too strong, every solver: wrong outcomes", "breaks if m g > F",
         absolute(0, wrong), 0);
}

// The rope comes taut at a different moment of the step in each trial.
static void a_thread_does_not_stop_a_cannonball(void) {
  Trials trials = {.limit = LIMIT};
  for (int n = 0; n < 16; n++) {
    tp_world *world = open_for(n, ZERO);
    tp_body ball = put_ball(world, vec(1 + 0.011f * (float)n, 0, 0), 100);
    OK(tp_set_velocity(world, ball, vec(10, 0, 0), ZERO));
    tp_joint_spec spec = tp_default_joint_spec(TP_ROPE);
    spec.def = tether(TP_ROPE, ball, WORLD, ZERO);
    spec.def.length = 2;
    spec.break_force = 50;
    join_spec(world, spec);
    tp_joint_break event;
    assert_int_equal(breaks_within(world, RATE, &event), 1);
    trial(&trials, relative(10, velocity_of(world, ball).x), "trial %d", n);
    tp_destroy_world(world);
  }
  record_trials("100 kg at 10 m/s snaps a thread of 50 N (m/s)", "v", trials);
}

// ---- Wheels

static void car_sinks_on_its_springs_and_follows_its_steering(void) {
  const float mass = 800, stiffness = 20000, radius = 0.4f, wheelbase = 2.5f, turn_radius = 12;
  tp_world *world = open_world(DOWN, true);
  put(world, fixed(tp_plane(), ZERO));
  tp_body_def body = body_of(tp_box(3, 0.3f, 1.2f), vec(0, 0.6f, 0));
  body.mass = mass;
  tp_body chassis = put(world, body);
  tp_joint wheels[4];
  for (int i = 0; i < 4; i++) {
    float z = i % 2 ? 0.8f : -0.8f;
    tp_body_def wheel =
        body_of(tp_sphere(radius), vec((i < 2 ? 0.5f : -0.5f) * wheelbase, radius, z));
    wheel.mass = 20;
    tp_joint_spec spec = spec_at(world, TP_WHEEL, put(world, wheel), chassis, vec(0, 0, -1));
    spec.spring = (tp_joint_spring){stiffness, 2000, 0};
    spec.steering =
        (tp_steering){i < 2 ? atanf(wheelbase / (turn_radius + z)) : 0, 0, i ? 5000 : 0};
    wheels[i] = join_spec(world, spec);
  }
  run_steps(world, 3 * RATE);
  tp_joint_state strut = joint_state(world, wheels[0]);
  float sunk = strut.frame_a.position.y - strut.frame_b.position.y;
  record("Car: it sinks on its springs (m)", "m g / 4k", relative(mass * G / (4 * stiffness), sunk),
         LIMIT);

  tp_joint_spec drive;
  OK(tp_get_joint_spec(world, wheels[3], &drive));
  drive.def.motor_speed = 8;
  drive.def.motor_max_force = 400;
  OK(tp_set_joint_spec(world, wheels[3], &drive));
  run_steps(world, 6 * RATE);
  record("Car: its rate of turn (rad/s)", "ω r / R",
         relative(8 * radius / (turn_radius + 0.8f), state_of(world, chassis).angular_velocity.y),
         0.01);
  tp_destroy_world(world);
}

// ---- Edits

static void a_gear_follows_its_joints(void) {
  tp_world *world = open_world(ZERO, false);
  tp_body bodies[4];
  for (int i = 0; i < 4; i++) bodies[i] = put_ball(world, vec((float)i, 0, 0), 1);
  tp_joint first = join_spec(world, spec_at(world, TP_HINGE, bodies[0], WORLD, vec(0, 0, 1)));
  tp_joint ball = join_spec(world, spec_at(world, TP_BALL, bodies[3], WORLD, vec(0, 0, 1)));
  tp_joint second = join_spec(world, spec_at(world, TP_HINGE, bodies[1], bodies[2], vec(0, 0, 1)));
  const struct {
    tp_joint_spec spec;
    tp_status status;
  } refused[] = {{gear_of(first, ball, 1), TP_NOT_GEARABLE},
                 {gear_of(first, first, 1), TP_NOT_GEARABLE},
                 {gear_of(first, (tp_joint){0}, 1), TP_NO_SUCH_JOINT},
                 {gear_of(first, second, 1), TP_BAD_GEAR_LAYOUT}};
  for (int i = 0; i < COUNT(refused); i++) {
    assert_int_equal(tp_add_joint_spec(world, &refused[i].spec).generation, 0);
    assert_int_equal(tp_last_error(world), refused[i].status);
  }

  tp_body_def base = def_of(world, bodies[2]);
  base.type = TP_STATIC;
  OK(tp_set_body(world, bodies[2], &base));
  tp_joint gear = join_spec(world, gear_of(first, second, 2));
  // The first wheel turns by more than half a turn in each step.
  OK(tp_set_velocity(world, bodies[0], ZERO, vec(0, 0, 300)));
  OK(tp_set_velocity(world, bodies[1], ZERO, vec(0, 0, -150)));
  OK(tp_set_pose(world, bodies[2], (tp_pose){vec(2, 0.5f, 0), NO_ROTATION}));
  run_steps(world, RATE);
  assert_near(joint_state(world, first).speed, 300, 0.1);
  assert_near(joint_state(world, second).position, -150, 0.1);

  OK(tp_remove_body(world, bodies[2]));
  assert_false(tp_joint_exists(world, gear));
  assert_int_equal(tp_get_stats(world).joints, 2);
  tp_destroy_world(world);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(atwood_machine_of_any_masses_and_ratio),
      EXPERIMENT(gears_of_any_ratio_and_axes),
      EXPERIMENT(gears_on_a_free_carrier_keep_its_momentum),
      EXPERIMENT(bead_on_a_cycloid_from_any_height),
      EXPERIMENT(bead_on_a_spinning_hoop_settles_at_an_angle),
      EXPERIMENT(spring_on_a_hinge_or_a_slider),
      EXPERIMENT(friction_stops_a_hinge_a_slider_or_a_ball_joint),
      EXPERIMENT(friction_in_a_ball_joint_is_the_same_in_every_direction),
      EXPERIMENT(servo_holds_a_load_at_its_target),
      EXPERIMENT(a_joint_two_percent_too_weak_breaks_and_no_other),
      EXPERIMENT(a_thread_does_not_stop_a_cannonball),
      EXPERIMENT(car_sinks_on_its_springs_and_follows_its_steering),
      EXPERIMENT(a_gear_follows_its_joints),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
