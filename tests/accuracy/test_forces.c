// Orbits, drag, buoyancy and pushes against their closed forms, with values drawn from fixed seeds.
#include "accuracy/everyday.h"
#include "physics/topple_forces.h"

static tp_force add_force(tp_world *world, tp_force_def def) {
  tp_force force = tp_add_force(world, &def);
  OK(tp_last_error(world));
  return force;
}

static tp_force_def attractor(float gm) {
  tp_force_def def = tp_default_force(TP_ATTRACTOR);
  def.gm = gm;
  return def;
}

static tp_force_def gravitation(float g) {
  tp_force_def def = tp_default_force(TP_GRAVITATION);
  def.g = g;
  return def;
}

static tp_force_def fluid(tp_force_type type, float density, vec3s flow) {
  tp_force_def def = tp_default_force(type);
  def.density = density;
  def.flow = flow;
  return def;
}

static tp_force_def push_on(tp_body body, vec3s force) {
  tp_force_def def = tp_default_force(TP_PUSH);
  def.body = body;
  def.force = force;
  return def;
}

static tp_body put_moving(tp_world *world, float radius, float mass, vec3s at, vec3s velocity) {
  tp_body_def def = body_of(tp_sphere(radius), at);
  def.mass = mass;
  def.velocity = velocity;
  return put(world, def);
}

static void set_coefficients(tp_world *world, tp_body body, float drag, float lift) {
  OK(tp_set_fluid_coefficients(world, body, (tp_fluid_coefficients){drag, lift}));
}

static void use_solver(tp_world *world, tp_solver solver, tp_integrator integrator) {
  tp_settings settings = tp_get_settings(world);
  settings.solver = solver;
  settings.integrator = integrator;
  OK(tp_set_settings(world, &settings));
}

static double energy_of(const tp_world *world) {
  tp_totals totals = tp_get_totals(world);
  return totals.kinetic + totals.potential;
}

// The mean time between the body's passes upwards through a plane.
static double period_of(tp_world *world, tp_body body, vec3s normal, float offset, double seconds) {
  double first = 0, last = 0, before = dot(position_of(world, body), normal) - offset;
  int passes = 0;
  for (int step = 0; step < seconds * RATE; step++) {
    run_steps(world, 1);
    double now = dot(position_of(world, body), normal) - offset;
    if (before < 0 && now >= 0 && step > 0) {
      last = (step + before / (before - now)) / RATE;
      if (passes++ == 0) first = last;
    }
    before = now;
  }
  return (last - first) / (passes - 1);
}

// ---- Attraction

// With `mutual`, two stars orbit their centre of mass, and gm is G times their masses together.
static void orbit(Trials *periods, Trials *energies, Random *r, bool mutual, tp_solver solver) {
  float far = log_uniform(r, 0.1f, 1000), year = uniform(r, 2, 8);
  float share = solver == TP_SOFT_STEP ? uniform(r, 0.5f, 1) : 0.9f;
  float axis = far / (2 - share * share), gm = powf(axis, 3) * glm_pow2(2 * GLM_PIf / year);
  float mass = log_uniform(r, 0.01f, 1e6f), part = mutual ? uniform(r, 0.1f, 0.9f) : 1;
  vec3s out = any_direction(r), along = perpendicular(out);
  vec3s at = scale(out, far), velocity = scale(along, share * sqrtf(gm / far));
  tp_world *world = open_world(ZERO, true);
  use_solver(world, solver, solver == TP_PGS ? TP_RK4 : TP_SEMI_IMPLICIT);
  tp_body planet = put_moving(world, far / 50, mutual ? mass * (1 - part) : mass, scale(at, part),
                              scale(velocity, part));
  if (mutual)
    put_moving(world, far / 50, mass * part, scale(at, part - 1), scale(velocity, part - 1));
  add_force(world, mutual ? gravitation(gm / mass) : attractor(gm));
  double energy = -gm * mass * (mutual ? part * (1 - part) : 1) / (2 * axis);
  trial(periods, relative(year, period_of(world, planet, along, 0, 5.5 * year)),
        "%g m, %g s, share %g, solver %d", far, year, share, solver);
  trial(energies, relative(energy, energy_of(world)), "share %g, solver %d", share, solver);
  tp_destroy_world(world);
}

static void orbits_obey_keplers_third_law(void) {
  Random random = {1};
  for (int mutual = 0; mutual < 2; mutual++) {
    Trials periods = {.limit = 2e-4}, energies = {.limit = 2e-4};
    for (int n = 0; n < 6; n++) orbit(&periods, &energies, &random, mutual, TP_SOFT_STEP);
    record_trials(mutual ? "Binary stars: 0.1 m to 1 km, eccentricity to 0.75 (s)"
                         : "Orbits of an attractor: 0.1 m to 1 km, eccentricity to 0.75 (s)",
                  "2π √(a³ / GM)", periods);
    record_trials("Their energy after five orbits (J)", "−G M m / 2a", energies);
  }
}

static void the_reference_solvers_keep_an_orbit(void) {
  Trials periods = {.limit = 0.005}, energies = {.limit = 0.02};
  Random random = {2};
  for (int n = 0; n < 4; n++)
    orbit(&periods, &energies, &random, n % 2, n < 2 ? TP_SEQUENTIAL_IMPULSE : TP_PGS);
  record_trials("Orbits under the reference solvers (s)", "2π √(a³ / GM)", periods);
  record_trials("Their energy after five orbits (J)", "−G M m / 2a", energies);
}

// A ball, a flat disc with a heavy middle, or a few clumps, of bodies that pass through each other.
static vec3s star_position(Random *r, int layout, int index) {
  vec3s point = scale(any_direction(r), 100 * cbrtf(uniform(r, 0, 1)));
  if (layout == 1) point.y /= 50;
  if (layout == 2)
    point = add(scale(point, length(point) / 500), vec(index % 3 * 60, 0, index % 2 * 90));
  return point;
}

static void the_tree_agrees_with_the_direct_sum(void) {
  enum { STARS = 2000 };
  static vec3s at[STARS];
  static float masses[STARS];
  const float radius = 0.001f, g = 1e-9f;
  Trials forces = {.limit = 0.01}, energies = {.limit = 1e-3};
  Random random = {3};
  for (int layout = 0; layout < 3; layout++) {
    tp_world *world = open_world(ZERO, false);
    for (int i = 0; i < STARS; i++) {
      at[i] = star_position(&random, layout, i);
      masses[i] = layout == 1 && i == 0 ? 5000 : log_uniform(&random, 0.1f, 10);
      put_moving(world, radius, masses[i], at[i], ZERO);
    }
    add_force(world, gravitation(g));
    double found = tp_get_totals(world).potential, energy = 0;
    run_steps(world, 1);
    for (int i = 0; i < STARS; i++) {
      vec3s sum = ZERO;
      for (int k = 0; k < STARS; k++) {
        float distance = k == i ? INFINITY : length(sub(at[k], at[i]));
        sum = add_scaled(sum, sub(at[k], at[i]), g * masses[k] / (distance * distance * distance));
        energy -= (double)g * masses[i] * masses[k] / distance / 2;
      }
      vec3s gained = scale(velocity_of(world, tp_body_at(world, i)), RATE);
      trial(&forces, (Reading){length(sum), length(gained), length(sub(gained, sum)) / length(sum)},
            "layout %d, star %d", layout, i);
    }
    trial(&energies, relative(energy, found), "layout %d", layout);
    tp_destroy_world(world);
  }
  record_trials("Worst pull among 2,000 stars: ball, disc, clumps (m/s²)", "direct sum", forces);
  record_trials("Their potential energy (J)", "direct sum", energies);
}

// ---- Air

static void a_falling_ball_nears_its_terminal_velocity(void) {
  Trials trials = {.limit = 1e-3};
  Random random = {4}, *r = &random;
  for (int n = 0; n < 12; n++) {
    float radius = log_uniform(r, 0.005f, 1), air = log_uniform(r, 0.5f, 1000);
    float volume = 4 * GLM_PIf / 3 * powf(radius, 3), mass = air * volume * log_uniform(r, 2, 1000);
    float g = G * (1 - air * volume / mass);
    float terminal = sqrtf(2 * mass * g / (air * 0.47f * GLM_PIf * radius * radius));
    tp_world *world = open_world(DOWN, true);
    tp_body ball = put_moving(world, radius, mass, ZERO, ZERO);
    add_force(world, fluid(n % 2 ? TP_AIR : TP_WATER, air, ZERO));
    OK(tp_set_pose(world, ball, (tp_pose){vec(0, -2, 0), NO_ROTATION}));
    for (int step = 1; step <= 2 * RATE; step++) {
      run_steps(world, 1);
      trial(&trials,
            relative(terminal * tanhf(g * step / RATE / terminal), -velocity_of(world, ball).y),
            "radius %g, mass %g, fluid %g, step %d", radius, mass, air, step);
    }
    tp_destroy_world(world);
  }
  record_trials("Falling through a fluid: 5 mm to 1 m (m/s)", "v tanh(g t / v)", trials);
}

// Buoyancy and drag cancel only to a float's precision, which is what limits the ratio of
// densities.
static void stiff_drag_is_stable_under_every_solver(void) {
  Trials trials = {.limit = 1e-3};
  Random random = {5}, *r = &random;
  for (int n = 0; n < 18; n++) {
    tp_world *world = open_world(DOWN, true);
    use_solver(world, n % 3, TP_SEMI_IMPLICIT);
    float edge = log_uniform(r, 0.01f, 1), density = log_uniform(r, 0.1f, 10);
    tp_body_def foam = solid_box(vec(edge, edge, edge), vec(0, -1000, 0));
    foam.density = density;
    foam.velocity.y = uniform(r, -100, 100);
    tp_body body = put(world, foam);
    add_force(world, tp_default_force(TP_WATER));
    run_steps(world, RATE);
    trial(&trials,
          relative(sqrt(2 * G * edge * (1 - density / 1000) / 1.05), velocity_of(world, body).y),
          "edge %g, density %g, solver %d", edge, density, n % 3);
    tp_destroy_world(world);
  }
  record_trials("Foam rising in water: up to 10,000 times lighter (m/s)", "√(2 g V / C A)", trials);
}

static void wind_holds_a_hanging_ball_aside(void) {
  Trials trials = {.limit = 2e-3};
  Random random = {6}, *r = &random;
  for (int n = 0; n < 6; n++) {
    float radius = log_uniform(r, 0.02f, 0.3f), wind = uniform(r, 2, 20),
          slope = uniform(r, 0.2f, 3);
    float drag = 0.5f * 1.2f * 0.47f * GLM_PIf * radius * radius * wind * wind;
    float mass = drag / slope / G + 1.2f * 4 * GLM_PIf / 3 * powf(radius, 3);
    tp_world *world = open_world(DOWN, false);
    tp_body_def def = body_of(tp_sphere(radius), vec(0, -1, 0));
    def.mass = mass;
    def.damping = 4;
    tp_body ball = put(world, def);
    join(world, tether(TP_DISTANCE, ball, WORLD, ZERO));
    add_force(world, fluid(TP_AIR, 1.2f, vec(wind, 0, 0)));
    run_steps(world, 8 * RATE);
    vec3s at = position_of(world, ball);
    trial(&trials, relative(slope, at.x / -at.y), "radius %g, wind %g", radius, wind);
    tp_destroy_world(world);
  }
  record_trials("A hanging ball in wind: tangent of its angle", "drag / weight", trials);
}

static void a_spinning_ball_flies_in_a_circle(void) {
  Trials trials = {.limit = 1e-3};
  Random random = {7}, *r = &random;
  for (int n = 0; n < 6; n++) {
    float radius = log_uniform(r, 0.02f, 0.2f), spin = uniform(r, 10, 100),
          lift = uniform(r, 0.2f, 2);
    float turning = uniform(r, 0.2f, 3), speed = uniform(r, 1, 40);
    float mass = 0.5f * 1.2f * lift * GLM_PIf * powf(radius, 3) * spin / turning;
    tp_world *world = open_world(ZERO, true);
    tp_body ball = put_moving(world, radius, mass, ZERO, ZERO);
    OK(tp_set_velocity(world, ball, vec(speed, 0, 0), vec(0, 0, spin)));
    set_coefficients(world, ball, 0, lift);
    add_force(world, tp_default_force(TP_AIR));
    run_steps(world, RATE);
    trial(&trials, relative(speed / turning * (1 - cosf(turning)), position_of(world, ball).y),
          "radius %g, spin %g", radius, spin);
    tp_destroy_world(world);
  }
  record_trials("Magnus effect: how far a ball curves (m)", "R (1 − cos Ω t)", trials);
}

// ---- Water

static void every_shape_displaces_its_weight(void) {
  Trials trials = {.limit = 2e-3};
  Random random = {8}, *r = &random;
  for (int n = 0; n < 12; n++) {
    float size = trial_size(n + 2, r);
    tp_world *world = open_world(DOWN, true);
    tp_body_def def = solid(shape_of(movable_shapes[n % 6], buildable(size / 10) * 10), ZERO);
    def.density = uniform(r, 50, 950);
    def.rotation = any_rotation(r);
    def.damping = def.angular_damping = 1.5f / time_unit(size);
    tp_body body = put(world, def);
    add_force(world, tp_default_force(TP_WATER));
    run_steps(world, steps_in(25 * time_unit(size)));
    def = def_of(world, body);
    tp_submerged wet = tp_shape_below(&def.shape, tp_get_pose(world, body), 0, Y_AXIS);
    trial(&trials, relative(tp_shape_mass(&def.shape, def.density).mass, 1000 * wet.volume),
          "%s of %g m, density %g", shape_name(def.shape.type), size, def.density);
    tp_destroy_world(world);
  }
  record_trials("Water displaced by each floating shape (kg)", "its mass", trials);
}

static void a_raft_bobs_and_keeps_its_energy(void) {
  Trials periods = {.limit = 2e-3}, energies = {.limit = 5e-3};
  Random random = {9}, *r = &random;
  for (int n = 0; n < 6; n++) {
    float height = log_uniform(r, 0.05f, 2), share = uniform(r, 0.3f, 0.7f);
    float rest = height * (0.5f - share), amplitude = height / 5;
    tp_world *world = open_world(DOWN, true);
    tp_body_def def =
        solid(n % 2 ? tp_box(4 * height, height, 4 * height) : tp_cylinder(2 * height, height),
              vec(0, rest + amplitude, 0));
    def.density = 1000 * share;
    tp_body raft = put(world, def);
    set_coefficients(world, raft, 0, 0);
    add_force(world, tp_default_force(TP_WATER));
    double period = 2 * GLM_PI * sqrtf(share * height / G), before = energy_of(world);
    double in_play = tp_shape_mass(&def.shape, 1000).mass / height * G * amplitude * amplitude / 2;
    trial(&periods, relative(period, period_of(world, raft, Y_AXIS, rest, 5 * period)), "%g m",
          height);
    trial(&energies, relative(in_play, in_play + energy_of(world) - before), "%g m", height);
    tp_destroy_world(world);
  }
  record_trials("Period of a bobbing raft (s)", "2π √(draught / g)", periods);
  record_trials("Its energy, with that of the water (J)", "constant", energies);
}

// A long box of relative density s floats level if (width / height)^2 > 6 s (1 - s).
static void a_beam_rights_itself_or_capsizes(void) {
  Trials trials = {.limit = 0};
  Random random = {10}, *r = &random;
  for (int n = 0; n < 8; n++) {
    bool stable = n % 2;
    float height = log_uniform(r, 0.05f, 3), s = uniform(r, 0.2f, 0.8f);
    float width = height * sqrtf(6 * s * (1 - s)) * (stable ? 1.05f : 0.95f);
    tp_world *world = open_world(DOWN, true);
    tp_body_def def = solid_box(vec(width, height, 5 * height), vec(0, height * (0.5f - s), 0));
    def.density = 1000 * s;
    def.rotation = turn_about(Z_AXIS, 0.03f);
    def.angular_damping = def.damping = 0.3f / time_unit(height);
    tp_body beam = put(world, def);
    add_force(world, tp_default_force(TP_WATER));
    run_steps(world, steps_in(30 * time_unit(height)));
    float heel = length(turn_of(tp_get_pose(world, beam).rotation));
    trial(&trials, absolute(stable, heel < 0.03f), "%g m, density %g, heel %g", height, s, heel);
    tp_destroy_world(world);
  }
  record_trials("A beam 5% too wide to capsize, or 5% too narrow", "b² > 6 s (1 − s) h²", trials);
}

// ---- Pushes

static void a_timed_push_gives_its_exact_impulse(void) {
  Trials trials = {.limit = 1e-4};
  Random random = {11}, *r = &random;
  for (int n = 0; n < 9; n++) {
    tp_world *world = open_world(ZERO, true);
    use_solver(world, n % 3, TP_SEMI_IMPLICIT);
    tp_body ball = put_moving(world, 0.5f, 2, ZERO, ZERO);
    tp_force_def push = push_on(ball, vec(10, 0, 0));
    push.from = uniform(r, 1, 2); // by when the ball is asleep
    push.until = push.from + log_uniform(r, 0.002f, 1);
    add_force(world, push);
    run_steps(world, 4 * RATE);
    trial(&trials, relative(10 * ((double)push.until - push.from) / 2, velocity_of(world, ball).x),
          "from %g until %g, solver %d", push.from, push.until, n % 3);
    tp_destroy_world(world);
  }
  record_trials("A push of 2 ms to 1 s on a sleeping body (m/s)", "F t / m", trials);
}

static void a_pushed_block_slides_only_above_its_friction(void) {
  Trials trials = {.limit = 2e-3};
  Random random = {12}, *r = &random;
  for (int n = 0; n < 8; n++) {
    float friction = uniform(r, 0.2f, 0.8f), share = n % 2 ? uniform(r, 1.05f, 2) : 0.95f;
    tp_world *world = open_world(DOWN, true);
    put(world, with_friction(ground(), friction));
    tp_body block =
        put(world, with_friction(body_of(tp_box(1, 0.2f, 1), vec(0, 0.1f, 0)), friction));
    tp_force_def push = push_on(block, vec(friction * G, 0, 0));
    push.scale = 0;
    tp_force hand = add_force(world, push);
    run_steps(world, 2 * RATE);
    OK(tp_scale_push(world, hand, share));
    run_steps(world, RATE);
    trial(&trials, absolute(fmax(0, share - 1), velocity_of(world, block).x / (friction * G)),
          "friction %g, share %g", friction, share);
    tp_destroy_world(world);
  }
  record_trials("A block that is pushed: acceleration over μ g", "F / μ m g − 1, or 0", trials);
}

static void a_driven_spring_resonates(void) {
  Trials trials = {.limit = 5e-3};
  Random random = {13}, *r = &random;
  for (int n = 0; n < 6; n++) {
    float mass = log_uniform(r, 0.1f, 100), natural = uniform(r, 4, 15);
    float w = natural * (n % 2 ? 1 : uniform(r, 0.5f, 1.5f)), force = 0.02f * mass * w * w;
    tp_world *world = open_world(ZERO, true);
    tp_body ball = put_moving(world, 0.1f, mass, vec(5, 0, 0), ZERO);
    tp_joint_def spring = tether(TP_SPRING, ball, WORLD, ZERO);
    spring.stiffness = mass * natural * natural;
    spring.damping = mass * natural * uniform(r, 0.2f, 0.5f);
    join(world, spring);
    tp_force_def push = push_on(ball, vec(force, 0, 0));
    push.frequency = w / (2 * GLM_PIf);
    add_force(world, push);
    run_steps(world, steps_in(80 / natural));
    double amplitude = 0;
    for (int step = 0; step < 4 * RATE; step++) {
      run_steps(world, 1);
      amplitude = fmax(amplitude, fabsf(position_of(world, ball).x - 5));
    }
    trial(&trials,
          relative(force / hypotf(spring.stiffness - mass * w * w, spring.damping * w), amplitude),
          "driven at %g rad/s, natural %g", w, natural);
    tp_destroy_world(world);
  }
  record_trials("Amplitude of a driven spring (m)", "F / √((k − m ω²)² + c² ω²)", trials);
}

// ---- A user's force

static tp_wrench magnetic_force(void *field, const tp_force_input *input) {
  return (tp_wrench){cross(input->velocity, *(vec3s *)field), ZERO};
}

static void a_charge_circles_in_a_users_magnetic_field(void) {
  vec3s field = vec(0, 0, 3);
  tp_world *world = open_world(ZERO, true);
  tp_body charge = put_moving(world, 0.1f, 1, ZERO, vec(0, 2, 0));
  tp_force_def def = tp_default_force(TP_USER_FORCE);
  def.law = magnetic_force;
  def.context = &field;
  add_force(world, def);
  record("Period of a charge in a magnetic field, by callback (s)", "2π m / q B",
         relative(2 * GLM_PI / 3, period_of(world, charge, Y_AXIS, 0, 10)), 1e-4);
  record("Its speed after 10 s (m/s)", "constant", relative(2, length(velocity_of(world, charge))),
         1e-4);
  tp_destroy_world(world);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(orbits_obey_keplers_third_law),
      EXPERIMENT(the_reference_solvers_keep_an_orbit),
      EXPERIMENT(the_tree_agrees_with_the_direct_sum),
      EXPERIMENT(a_falling_ball_nears_its_terminal_velocity),
      EXPERIMENT(stiff_drag_is_stable_under_every_solver),
      EXPERIMENT(wind_holds_a_hanging_ball_aside),
      EXPERIMENT(a_spinning_ball_flies_in_a_circle),
      EXPERIMENT(every_shape_displaces_its_weight),
      EXPERIMENT(a_raft_bobs_and_keeps_its_energy),
      EXPERIMENT(a_beam_rights_itself_or_capsizes),
      EXPERIMENT(a_timed_push_gives_its_exact_impulse),
      EXPERIMENT(a_pushed_block_slides_only_above_its_friction),
      EXPERIMENT(a_driven_spring_resonates),
      EXPERIMENT(a_charge_circles_in_a_users_magnetic_field),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
