// Joints, in the situations in which engines are known to fail. Bodies are of 1 kg unless stated.
#include "accuracy/lab.h"

static const tp_body the_world;

static void a_slow_platform_carries_its_rider_and_its_load(void) {
  tp_world *world = open_world(DOWN, true);
  tp_body_def def = body_of(tp_box(4, 0.2f, 4), vec(0, -0.1f, 0));
  def.type = TP_KINEMATIC;
  def.velocity.x = 0.01f;
  tp_body bodies[] = {put(world, def), put(world, cube(0, 0.5f, 0)), put(world, cube(0, -1.2f, 0))};
  join(world, joint_at(world, TP_BALL, bodies[2], bodies[0], vec(0, -0.2f, 0), vec(1, 0, 0)));
  run_steps(world, 30 * RATE);
  Trials trials = {.limit = 0.02}; // the load swings by v / omega, which is 3 mm
  for (int i = 0; i < COUNT(bodies); i++)
    trial(&trials, relative(0.3, position_of(world, bodies[i]).x), "body %d", i);
  tp_destroy_world(world);
  record_trials("Platform at 1 cm/s, rider and hanging load, after 30 s (m)", "v t", trials);
}

// Builds a world that uses every quantity whose unit includes a mass.
static tp_world *machine(float unit) {
  tp_world *world = open_world(DOWN, true);
  put(world, ground());
  tp_body parts[8];
  for (int i = 0; i < COUNT(parts); i++) {
    tp_body_def def = body_of(shape_of(movable_shapes[i % 6], 1),
                              vec((i - i % 2) * 0.65f, 0.6f + i % 2 * 1.2f, 0));
    def.mass = unit * (1 + i);
    def.restitution = i % 3 * 0.3f;
    def.rolling_friction = 0.02f;
    def.velocity.z = 0.3f * i;
    parts[i] = put(world, def);
  }
  tp_joint_def spring = tether(TP_SPRING, parts[1], the_world, vec(0, 4, 1));
  spring.stiffness = 50 * unit;
  spring.damping = unit;
  join(world, spring);
  tp_joint_def motor = joint_at(world, TP_HINGE, parts[3], parts[2], vec(1.3f, 1.2f, 0), DOWN);
  motor.motor_speed = 5;
  motor.motor_max_force = 2 * unit;
  join(world, motor);
  join(world, joint_at(world, TP_FIXED, parts[5], parts[7], vec(3, 2, 0), vec(1, 0, 0)));
  return world;
}

static void scaling_every_mass_leaves_the_motion_alone(void) {
  const int powers[] = {-30, -10, 10, 30};
  tp_world *plain = machine(1);
  run_steps(plain, 3 * RATE);
  Trials trials = {.limit = 0};
  for (int p = 0; p < COUNT(powers); p++) {
    tp_world *scaled = machine(ldexpf(1, powers[p]));
    run_steps(scaled, 3 * RATE);
    float furthest = 0;
    for (int i = 0; i < tp_body_slots(plain); i++)
      furthest = fmaxf(furthest, length(sub(position_of(plain, tp_body_at(plain, i)),
                                            position_of(scaled, tp_body_at(scaled, i)))));
    trial(&trials, absolute(0, furthest), "2^%d", powers[p]);
    tp_destroy_world(scaled);
  }
  tp_destroy_world(plain);
  record_trials("Change of motion with masses and forces scaled by 2^±30 (m)", "0", trials);
}

// Balls of 2 cm on 15 cm ropes. The first `raised` start at 30 degrees.
static void swing_desk_cradle(int raised, Trials *far, Trials *middle) {
  tp_world *world = open_world(DOWN, true);
  for (int i = 0; i < 5; i++) {
    float angle = i < raised ? glm_rad(-30) : 0;
    vec3s hook = vec(0.02f * i, 0.15f, 0);
    tp_body_def def =
        body_of(tp_sphere(0.01f), add_scaled(hook, vec(sinf(angle), -cosf(angle), 0), 0.15f));
    def.restitution = 1;
    join(world, tether(TP_ROPE, put(world, def), the_world, hook));
  }
  // The blow comes after 0.2 s, the far balls turn at 0.4 s, and they are back at 0.6 s.
  float widest[5] = {0};
  for (int step = 0; step < 0.55f * RATE; step++) {
    run_steps(world, 1);
    for (int i = 0; i < 5 && step > 0.25f * RATE; i++) {
      vec3s at = position_of(world, tp_body_at(world, i));
      widest[i] = fmaxf(widest[i], glm_deg(fabsf(atan2f(at.x - 0.02f * i, 0.15f - at.y))));
    }
  }
  tp_destroy_world(world);
  for (int i = 0; i < 5; i++) {
    bool flies = i >= 5 - raised;
    trial(flies ? far : middle, absolute(flies ? 30 : 0, widest[i]), "%d raised, ball %d", raised,
          i);
  }
}

static void a_desk_cradle_sends_out_as_many_balls_as_were_raised(void) {
  Trials far = {.limit = 2}, middle = {.limit = 0.2};
  swing_desk_cradle(1, &far, &middle);
  swing_desk_cradle(2, &far, &middle);
  record_trials("Desk cradle, one or two raised to 30°: the far balls (°)", "30", far);
  record_trials("The other balls (°)", "0", middle);
}

static void a_spring_keeps_its_period_and_amplitude(void) {
  tp_world *world = open_world(DOWN, true);
  tp_body weight = put(world, cube(0, -2, 0));
  tp_joint_def spring = tether(TP_SPRING, weight, the_world, ZERO);
  spring.stiffness = 4 * GLM_PIf * GLM_PIf;
  join(world, spring);

  // Let go at the spring's own length, it swings by m g / k about a point that far down.
  float sag = G / spring.stiffness, before = sag, amplitude = 0, first = 0, last = 0;
  int crossings = 0;
  for (int step = 1; step <= 30 * RATE; step++) {
    run_steps(world, 1);
    float now = position_of(world, weight).y + 2 + sag;
    if (before > 0 && now <= 0) {
      last = (step + now / (before - now)) / RATE;
      if (crossings++ == 0) first = last;
    }
    if (step > 29 * RATE) amplitude = fmaxf(amplitude, fabsf(now));
    before = now;
  }
  tp_destroy_world(world);
  // A second-order method errs in the period by (w h)^2 / 24, which is 4.6e-4 for a whole step h.
  record("Period of a spring (s)", "2π √(m / k)", relative(1, (last - first) / (crossings - 1)),
         5e-4);
  // A peak that falls between two steps is missed by up to 1 - cos(w h / 2) = 0.0014.
  record("Its amplitude after 30 s (m)", "m g / k", relative(sag, amplitude), 0.002);
}

static void a_hinge_stops_at_a_half_turn_limit(void) {
  // A limit that was noticed a sub-step late would be passed by more than a degree.
  Trials stop = {.limit = 0.1}, energy = {.limit = 0.001};
  for (int i = 0; i < 8; i++) {
    float arm = i % 2, sense = i / 2 % 2 ? -1 : 1, slack = i >= 4;
    tp_world *world = open_world(ZERO, true);
    tp_body_def def = cube(arm, 0, 0);
    def.angular_velocity.z = 5 * sense;
    def.velocity.y = 5 * sense * arm;
    tp_body door = put(world, def);
    tp_joint_def hinge = joint_at(world, TP_HINGE, door, the_world, ZERO, vec(0, 0, 1));
    hinge.limits =
        sense > 0 ? (tp_range){-slack * GLM_PIf, GLM_PIf} : (tp_range){-GLM_PIf, slack * GLM_PIf};
    join(world, hinge);

    double start = motion_of(world).energy, most = 0, angle = 0, furthest = 0;
    for (int step = 0; step < 2 * RATE; step++) {
      run_steps(world, 1);
      tp_body_state state = state_of(world, door);
      angle += sense * turn_of(compose(state.pose.rotation, conjugate(state.previous.rotation))).z;
      furthest = fmax(furthest, angle);
      most = fmax(most, motion_of(world).energy);
    }
    tp_destroy_world(world);
    trial(&stop, worse(absolute(180, glm_deg(furthest)), absolute(180, glm_deg(angle))),
          "arm %g, limits %g to %g, sense %g", arm, hinge.limits.low, hinge.limits.high, sense);
    trial(&energy, at_most(start, most), "energy with arm %g", arm);
  }
  record_trials("Where a hinge at 5 rad/s stops at a 180° limit (°)", "180", stop);
  record_trials("Its greatest energy (J)", "at most I ω² / 2", energy);
}

static void joining_two_bodies_ends_their_contact(void) {
  tp_world *world = open_world(DOWN, true);
  put(world, ground());
  tp_body lower = put(world, cube(0, 0.5f, 0)), upper = put(world, cube(0, 1.5f, 0));
  run_steps(world, 10);
  assert_int_equal(tp_get_contacts(world, upper, NULL, 0), 1);
  join(world, joint_at(world, TP_FIXED, upper, lower, vec(0, 1, 0), vec(1, 0, 0)));
  run_steps(world, 1);
  record("Contacts between two bodies, a step after they are joined", "0",
         absolute(0, tp_get_contacts(world, upper, NULL, 0)), 0);
  tp_destroy_world(world);
}

static void a_joint_pulled_apart_closes_calmly(void) {
  const tp_joint_type types[] = {TP_BALL, TP_HINGE, TP_CONE_TWIST, TP_SIX_DOF, TP_FIXED};
  // A joint as soft as a 30 Hz spring would sag by g / w^2 = 0.3 mm.
  Trials gap = {.limit = 5e-4}, speed = {.limit = 0};
  for (int i = 0; i < 2 * COUNT(types); i++) {
    bool teleport = i % 2;
    tp_world *world = open_world(ZERO, true);
    tp_body a = put(world, cube(0.6f, 0, 0)), b = put(world, cube(-0.6f, 0, 0));
    tp_joint_def def = joint_at(world, types[i / 2], a, b, ZERO, vec(0, 0, 1));
    if (teleport) {
      join(world, def);
      run_steps(world, 10);
    }
    OK(tp_set_pose(world, a, (tp_pose){vec(3.6f, 4, 0), NO_ROTATION}));
    if (!teleport) join(world, def);

    float fastest = 0;
    for (int step = 0; step < 5 * RATE; step++) {
      run_steps(world, 1);
      fastest = fmaxf(fastest, fmaxf(length(velocity_of(world, a)), length(velocity_of(world, b))));
    }
    vec3s left = sub(to_world(tp_get_pose(world, a), def.frame_a.position),
                     to_world(tp_get_pose(world, b), def.frame_b.position));
    tp_destroy_world(world);
    trial(&gap, absolute(0, length(left)), "gap of type %d, teleport %d", def.type, teleport);
    trial(&speed, at_most(sqrtf(2 * G * 5), fastest), "speed of type %d, teleport %d", def.type,
          teleport);
  }
  record_trials("Gap in a joint 5 s after it was 5 m (m)", "0", gap);
  record_trials("Speed while it closes, beside a fall of 5 m (m/s)", "at most √(2 g h)", speed);
}

static void a_joint_with_six_free_axes_holds_nothing(void) {
  tp_world *world = open_world(DOWN, false);
  tp_body body = put(world, cube(0, 0, 0));
  tp_joint_def def = joint_at(world, TP_SIX_DOF, body, the_world, ZERO, vec(1, 0, 0));
  for (int i = 0; i < 6; i++) def.axes[i] = (tp_range){-INFINITY, INFINITY};
  join(world, def);
  run_steps(world, RATE);
  record("Fall in 1 s on a joint with six free axes (m)", "g t² / 2",
         relative(G / 2, -def_of(world, body).position.y), 0.005);
  tp_destroy_world(world);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(a_slow_platform_carries_its_rider_and_its_load),
      EXPERIMENT(scaling_every_mass_leaves_the_motion_alone),
      EXPERIMENT(a_desk_cradle_sends_out_as_many_balls_as_were_raised),
      EXPERIMENT(a_spring_keeps_its_period_and_amplitude),
      EXPERIMENT(a_hinge_stops_at_a_half_turn_limit),
      EXPERIMENT(joining_two_bodies_ends_their_contact),
      EXPERIMENT(a_joint_pulled_apart_closes_calmly),
      EXPERIMENT(a_joint_with_six_free_axes_holds_nothing),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
