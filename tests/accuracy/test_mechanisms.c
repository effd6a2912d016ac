// A mechanism with no friction keeps its energy, and gains just the work that a motor does on it.
#include "accuracy/everyday.h"

// The energy, above hanging still, of two bars that were let go level, as a share of the first.
static Reading double_pendulum(float size, float seconds) {
  tp_world *world = open_world(DOWN, true);
  vec3s elbow = vec(size, 0, 0);
  tp_body upper = put(world, bar(ZERO, elbow, size / 15));
  tp_body lower = put(world, bar(elbow, scale(elbow, 2), size / 15));
  pin(world, upper, WORLD, ZERO);
  pin(world, lower, upper, elbow);
  run_steps(world, steps_in(seconds));
  Motion end = motion_of(world);
  tp_destroy_world(world);
  return relative(1, 1 + end.energy / (end.mass * G * size));
}

// The energy of a linkage, above the least potential energy of its swing, as a share of the first.
static Reading four_bar(float crank, float seconds) {
  const vec3s corners[] = {ZERO, vec(0.6f, 0.8f, 0), vec(3.5f, 2.4f, 0), vec(3, 0, 0)};
  tp_world *world = open_world(DOWN, true);
  tp_body last = WORLD;
  for (int i = 0; i < 3; i++) {
    vec3s from = scale(corners[i], crank);
    tp_body next = put(world, bar(from, scale(corners[i + 1], crank), crank / 10));
    pin(world, next, last, from);
    last = next;
  }
  pin(world, last, WORLD, scale(corners[3], crank));
  Motion now = motion_of(world);
  double first = now.energy, least = first;
  for (int step = 0; step < steps_in(seconds); step++) {
    run_steps(world, 1);
    now = motion_of(world);
    least = fmin(least, now.energy - now.kinetic);
  }
  tp_destroy_world(world);
  return relative(1, (now.energy - least) / (first - least));
}

static Trials at_all_sizes(Reading (*mechanism)(float size, float seconds), Random random) {
  Trials trials = {.limit = 0.03};
  for (int n = 0; n < 5; n++) {
    float size = trial_size(n, &random);
    trial(&trials, mechanism(size, 100 * time_unit(size)), "size %g", size);
  }
  return trials;
}

static void a_double_pendulum_keeps_its_energy(void) {
  record("Double pendulum of 25 cm bars after 20 s (energy / first)", "1",
         double_pendulum(0.25f, 20), 0.03);
  record_trials("Double pendulum, 5 mm to 10 m (energy / first)", "1",
                at_all_sizes(double_pendulum, (Random){1}));
}

static void a_four_bar_linkage_keeps_its_energy(void) {
  record("Four-bar linkage with a 10 cm crank after 10 s (energy / first)", "1", four_bar(0.1f, 10),
         0.03);
  record_trials("Four-bar linkage, 5 mm to 10 m (energy / first)", "1",
                at_all_sizes(four_bar, (Random){2}));
}

// A pendulum's period at an amplitude is its least period over the arithmetic-geometric mean of 1
// and cos(amplitude / 2).
static double period_at(double least_period, double amplitude) {
  double a = 1, b = cos(amplitude / 2);
  for (int i = 0; i < 5; i++) {
    double mean = (a + b) / 2;
    b = sqrt(a * b);
    a = mean;
  }
  return least_period / a;
}

// The second hinge repeats the constraints of the first, and must not bind. The post leans, so the
// door swings as a pendulum does under the part of gravity that is across the post.
static void a_door_swings_freely_on_two_hinges(void) {
  const float lean = glm_rad(10), amplitude = glm_rad(60);
  Trials periods = {.limit = 0.01}, energies = {.limit = 0.03};
  Random random = {3};
  for (int n = 0; n < 5; n++) {
    float size = trial_size(n, &random), width = size / 2, thickness = buildable(size / 50);
    tp_world *world = open_world(tilted_gravity(lean, X_AXIS), true);
    tp_body_def def = solid_box(vec(width, size, thickness), vec(width / 2, 0, 0));
    tp_body door = put_turned(world, def, turn_about(Y_AXIS, amplitude));
    for (int side = -1; side <= 1; side += 2)
      join(world, joint_at(world, TP_HINGE, door, WORLD, vec(0, side * 0.4f * size, 0), Y_AXIS));

    // Both of these are for each kilogram.
    double inertia = width * width / 3 + thickness * thickness / 12;
    double torque = G * sinf(lean) * width / 2;
    double period = period_at(2 * GLM_PI * sqrt(inertia / torque), amplitude);
    // The door first passes its lowest point after a quarter of a period, and then once in each.
    double measured = 0;
    int passes = 0;
    for (int step = 0; step < steps_in(5 * period); step++) {
      float before = position_of(world, door).z;
      run_steps(world, 1);
      float after = position_of(world, door).z;
      if (before < 0 && after >= 0)
        measured = (step + before / (before - after)) / RATE / (passes++ + 0.25);
    }
    Motion end = motion_of(world);
    trial(&periods, relative(period, measured), "period, size %g", size);
    trial(&energies, relative(1, (end.energy / end.mass / torque + 1) / (1 - cosf(amplitude))),
          "energy, size %g", size);
    tp_destroy_world(world);
  }
  record_trials("Door of 5 mm to 10 m on two leaning hinges: period (s)",
                "2π √(I / m g d sin α) / AGM(1, cos ½θ)", periods);
  record_trials("Door of 5 mm to 10 m after five swings (energy / first)", "1", energies);
}

// Takes a step, and returns the angle through which a body turned about z.
static float step_and_turn(tp_world *world, tp_body body) {
  vec3s from = rotate(state_of(world, body).pose.rotation, X_AXIS);
  run_steps(world, 1);
  vec3s to = rotate(state_of(world, body).pose.rotation, X_AXIS);
  return atan2f(cross(from, to).z, dot(from, to));
}

// The motor never reaches its speed, so it gives its greatest torque throughout. It turns a wheel
// once round, and a bar swings from the wheel's rim.
static Reading work_at_full_torque(float size, float load) {
  tp_world *world = open_world(DOWN, true);
  tp_body_def wheel_def = body_of(tp_cylinder(size / 2, size / 4), ZERO);
  wheel_def.rotation = turn_about(X_AXIS, GLM_PI_2f);
  vec3s rim = vec(size / 2, 0, 0);
  tp_body_def bar_def = bar(rim, vec(size / 2, -size, 0), size / 10);
  bar_def.mass = load;
  tp_body wheel = put(world, wheel_def);
  pin(world, put(world, bar_def), wheel, rim);
  float torque = 1.5f * load * G * size / 2;
  add_motor(world, wheel, ZERO, Z_AXIS, 10 / time_unit(size), torque);

  double first = motion_of(world).energy, angle = 0;
  for (int step = 0; angle < 2 * GLM_PI && step < steps_in(50 * time_unit(size)); step++)
    angle += step_and_turn(world, wheel);
  Reading reading = relative(torque * fmax(angle, 2 * GLM_PI), motion_of(world).energy - first);
  tp_destroy_world(world);
  return reading;
}

// The motor has torque to spare, and raises an arm from hanging to upright at a steady speed. Its
// work is summed from the torque that the joint reports.
static Reading work_at_steady_speed(float size) {
  float seconds = long_enough(10, size), speed = GLM_PIf / seconds;
  tp_world *world = open_world(DOWN, true);
  tp_body_def def = bar(ZERO, vec(0, -size, 0), size / 10);
  def.mass = 1;
  def.angular_velocity.z = speed;
  def.velocity = cross(def.angular_velocity, def.position);
  tp_body arm = put(world, def);
  tp_joint motor = add_motor(world, arm, ZERO, Z_AXIS, speed, 2 * G * size);

  double first = motion_of(world).energy, work = 0;
  for (int step = 0; step < steps_in(seconds); step++) {
    float angle = step_and_turn(world, arm);
    tp_joint_state state;
    OK(tp_get_joint_state(world, motor, &state));
    work += state.torque.z * angle;
  }
  double gain = motion_of(world).energy - first;
  tp_destroy_world(world);
  return worse(relative(G * size, work), relative(work, gain));
}

static void a_motors_work_is_what_the_bodies_gain(void) {
  Trials full = {.limit = 0.01}, steady = {.limit = 0.01};
  Random random = {4};
  for (int n = 0; n < 6; n++) {
    float size = trial_size(n, &random), load = uniform(&random, 0.02f, 0.06f);
    trial(&full, work_at_full_torque(size, load), "full torque, size %g, load %g", size, load);
    trial(&steady, work_at_steady_speed(size), "steady speed, size %g", size);
  }
  record_trials("Motor at full torque, 5 mm to 10 m: energy gained (J)", "τ θ", full);
  record_trials("Motor that raises an arm of 5 mm to 10 m: work (J)", "∫ τ dθ = m g L", steady);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(a_double_pendulum_keeps_its_energy),
      EXPERIMENT(a_four_bar_linkage_keeps_its_energy),
      EXPERIMENT(a_door_swings_freely_on_two_hinges),
      EXPERIMENT(a_motors_work_is_what_the_bodies_gain),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
