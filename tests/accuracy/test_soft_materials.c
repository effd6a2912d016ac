// Soft bodies against the closed forms of elasticity, with sizes, materials, meshes and rates drawn
// from fixed seeds.
#include "accuracy/soft_lab.h"
#include "physics/topple_forces.h"

#define DENSITY 1000.0

static tp_world *at_any_rate(Random *random, vec3s gravity) {
  tp_world *world = open_world(gravity, true);
  set_step_rate(world, (float[]){30, 60, 144, 240}[below(random, 4)]);
  return world;
}

static tp_soft hang_between(tp_world *world, tp_soft_def def) {
  tp_soft cable = put_soft(world, def);
  pin_at(world, cable, def.from, WORLD);
  pin_at(world, cable, def.to, WORLD);
  return cable;
}

static void a_slack_cable_hangs_in_a_catenary(void) {
  Random random = {1};
  Trials trials = {.limit = 0.005};
  for (int n = 0; n < 4; n++) {
    float span = log_uniform(&random, 0.5f, 8), a = span * uniform(&random, 0.25f, 1);
    tp_world *world = at_any_rate(&random, DOWN);
    tp_soft_def def =
        cable_between(ZERO, vec(span, 0, 0), 24 + 2 * below(&random, 12), 0.003f, 1e8f * span);
    def.length = 2 * a * sinhf(span / 2 / a);
    def.bending = false;
    def.damping = 4;
    tp_soft cable = hang_between(world, def);
    run_for(world, 5);
    trial(&trials, relative(a * (coshf(span / 2 / a) - 1), -node_bounds(world, cable).lower.y),
          "span %g", span);
    tp_destroy_world(world);
  }
  record_trials("Sag of a slack cable (m)", "a (cosh(L / 2a) − 1)", trials);
}

static void a_plucked_string_keeps_its_pitch_and_its_swing(void) {
  Random random = {2};
  Trials pitch = {.limit = 0.005}, swing = {.limit = 0.1};
  for (int n = 0; n < 4; n++) {
    enum { SEGMENTS = 32 };
    float span = uniform(&random, 3, 8), strain = log_uniform(&random, 0.003f, 0.02f);
    tp_world *world = at_any_rate(&random, ZERO);
    tp_soft_def def =
        cable_between(ZERO, vec(span, 0, 0), SEGMENTS, 0.01f, log_uniform(&random, 3e6f, 1e7f));
    def.length = span / (1 + strain);
    def.bending = false;
    tp_soft string = hang_between(world, def);
    vec3s points[SEGMENTS + 1];
    const float height = span / 1000;
    for (int i = 0; i <= SEGMENTS; i++)
      points[i] = vec(span * (float)i / SEGMENTS, height * sinf(GLM_PIf * (float)i / SEGMENTS), 0);
    OK(tp_set_soft_nodes(world, string, points, NULL, SEGMENTS + 1));

    double period = 2 * span / sqrt(def.young * strain * (1 + strain) / DENSITY), before = height;
    double dt = 1 / tp_get_settings(world).rate, crossing = 0, speed = 0;
    for (int step = 0, crossings = 0; crossings < 11 && step * dt < 12 * period; step++) {
      run_steps(world, 1);
      double now = node_at(world, string, SEGMENTS / 2).y;
      if (before > 0 && now <= 0) crossing = (step + before / (before - now)) * dt, crossings++;
      speed = tp_get_soft_nodes(world, string).velocities[SEGMENTS / 2].y;
      before = now;
    }
    trial(&pitch, relative(period, crossing / 10.25), "span %g", span);
    trial(&swing, relative(height, hypot(before, speed * period / 2 / GLM_PI)), "span %g", span);
    tp_destroy_world(world);
  }
  record_trials("Period of a taut string (s)", "2 L / √(T / μ)", pitch);
  record_trials("Its swing after ten periods (m)", "constant", swing);
}

static void beams_sag_as_euler_and_bernoulli_say(void) {
  Random random = {3};
  Trials pinned = {.limit = 0.02}, clamped = {.limit = 0.02};
  for (int n = 0; n < 6; n++) {
    bool is_cantilever = n % 2;
    int segments = 16 + 2 * below(&random, 5);
    float span = log_uniform(&random, 1, 4), radius = span * uniform(&random, 0.015f, 0.03f);
    float sag = is_cantilever ? span / 50 : radius / 10, cell = span / (float)segments;
    double young = (is_cantilever ? 1.0 / 8 : 5.0 / 384) * 4 * DENSITY * G * pow(span, 4) /
                   (radius * radius * sag);
    tp_world *world = at_any_rate(&random, DOWN);
    tp_soft_def def = cable_between(vec(is_cantilever ? -cell : 0, 0, 0), vec(span, 0, 0),
                                    segments + is_cantilever, radius, (float)young);
    def.damping = 2 * sqrtf(G / sag);
    tp_soft beam = put_soft(world, def);
    pin_at(world, beam, def.from, WORLD);
    pin_at(world, beam, is_cantilever ? ZERO : def.to, WORLD);
    run_for(world, 1);
    trial(is_cantilever ? &clamped : &pinned, relative(sag, -node_bounds(world, beam).lower.y),
          "span %g", span);
    tp_destroy_world(world);
  }
  record_trials("Sag of a beam on two pins (m)", "5 w L⁴ / 384 E I", pinned);
  record_trials("Sag of a cantilever (m)", "w L⁴ / 8 E I", clamped);
}

// A cloth or a bar hangs from its top, which is at y = 0.
static Reading own_weight_stretch(tp_world *world, tp_soft_def def, float height) {
  def.position.y = -height / 2;
  def.poisson = 0;
  def.damping = 3 * sqrtf(def.young / def.density) / height;
  tp_soft soft = put_soft(world, def);
  pin_above(world, soft, 0);
  run_for(world, fmaxf(30 / def.damping, 0.1f));
  tp_soft_nodes nodes = tp_get_soft_nodes(world, soft);
  double sum = 0, count = 0;
  for (int i = 0; i < nodes.count; i++)
    if (nodes.loaded[i].y < -0.999f * height)
      sum += nodes.loaded[i].y - nodes.positions[i].y, count++;
  tp_destroy_world(world);
  return relative(def.density * G * height * height / (2 * def.young), sum / count);
}

static void stiffness_depends_on_neither_the_mesh_nor_the_rate(void) {
  Random random = {4};
  Trials bars = {.limit = 0.02}, curtains = {.limit = 0.02};
  for (int n = 0; n < 6; n++) {
    float height = log_uniform(&random, 0.3f, 3), young = height * 1e5f * powf(10, (float)n * 0.7f);
    int cells = 1 + below(&random, 3);
    tp_soft_def bar = jelly_at(ZERO, height / 5, cells, young);
    bar.size.y = height;
    bar.cells[1] = 5 * cells;
    bar.density = log_uniform(&random, 500, 5000);
    trial(&bars, own_weight_stretch(at_any_rate(&random, DOWN), bar, height), "E = %g", young);
    tp_soft_def curtain = cloth_at(ZERO, height, 4 + below(&random, 14), young);
    curtain.rotation = turn_about(X_AXIS, GLM_PI_2f);
    trial(&curtains, own_weight_stretch(at_any_rate(&random, DOWN), curtain, height), "E = %g",
          young);
  }
  record_trials("Stretch of a hanging bar, E from 10⁵ to 10⁸ Pa (m)", "ρ g L² / 2 E", bars);
  record_trials("Stretch of a hanging cloth, likewise (m)", "ρ g L² / 2 E", curtains);
}

static void a_steel_wire_carries_a_load(void) {
  tp_world *world = open_world(DOWN, true);
  tp_body_def load = body_of(tp_sphere(0.1f), vec(0, -2, 0));
  load.mass = 50;
  load.damping = 60;
  tp_body ball = put(world, load);
  tp_soft_def def = cable_between(ZERO, load.position, 10, 0.0005f, 2e11f);
  def.density = 7800;
  tp_soft wire = put_soft(world, def);
  pin_at(world, wire, def.from, WORLD);
  pin_at(world, wire, def.to, ball);
  run_for(world, 0.5f);
  record("Stretch of a steel wire under 4,000 times its mass (m)", "m g L / E A",
         relative(50 * G * 2 / (2e11 * GLM_PI * 0.0005 * 0.0005), -2 - position_of(world, ball).y),
         0.01);
  tp_soft_pin pins[2];
  assert_int_equal(tp_get_soft_pins(world, wire, pins, 2), 2);
  record("The force of its pin on the load (N)", "m g", relative(50 * G, pins[1].force.y), 0.01);
  tp_destroy_world(world);
}

static void a_plate_squashes_a_block(void) {
  Random random = {5};
  Trials heights = {.limit = 0.03}, widths = {.limit = 0.05};
  for (int n = 0; n < 4; n++) {
    float edge = log_uniform(&random, 0.2f, 1), young = log_uniform(&random, 3e4f, 1e6f);
    float strain = uniform(&random, 0.01f, 0.04f);
    tp_world *world = at_any_rate(&random, DOWN);
    put(world, ground());
    tp_soft_def def = jelly_at(vec(0, edge / 2, 0), edge, 2 + n, young);
    def.density = young * strain / (10 * G * edge);
    def.poisson = 0.15f * (float)n;
    def.friction = 0;
    def.damping = 10;
    tp_soft block = put_soft(world, def);
    tp_body_def plate =
        body_of(tp_box(1.5f * edge, edge / 10, 1.5f * edge), vec(0, 1.07f * edge, 0));
    plate.mass = strain * young * edge * edge / G;
    plate.damping = 40;
    plate.lock = TP_LOCK_RX | TP_LOCK_RZ;
    put(world, plate);
    run_for(world, 1.5f);
    tp_aabb box = node_bounds(world, block);
    trial(&heights, relative(1.05 * strain * edge, edge - (box.upper.y - box.lower.y)), "trial %d",
          n);
    double lost = 1 - soft_state(world, block).volume / pow(edge, 3), e = 1.05 * strain;
    trial(&widths, absolute((1 - (1 - e) * pow(1 + def.poisson * e, 2)) / e, lost / e), "trial %d",
          n);
    tp_destroy_world(world);
  }
  record_trials("Squash of a block under a plate (m)", "F L / E A + ρ g L² / 2 E", heights);
  record_trials("Its loss of volume, over its strain", "about 1 − 2ν", widths);
}

static void a_balloon_swells_until_its_skin_holds_its_gas(void) {
  Random random = {6};
  Trials trials = {.limit = 0.04};
  for (int n = 0; n < 4; n++) {
    tp_world *world = at_any_rate(&random, ZERO);
    tp_soft_def def = tp_default_soft(TP_BALLOON);
    def.radius = log_uniform(&random, 0.2f, 1);
    def.thickness = log_uniform(&random, 5e-4f, 3e-3f);
    def.young = log_uniform(&random, 5e6f, 5e7f);
    def.pressure = uniform(&random, 500, 5000);
    def.poisson = uniform(&random, 0.1f, 0.45f);
    def.damping = 100;
    tp_soft balloon = put_soft(world, def);
    float volume = soft_state(world, balloon).volume;
    run_for(world, 0.2f);
    double skin = 2 * def.young * def.thickness / (def.radius * (1 - def.poisson));
    trial(&trials,
          relative(def.pressure / (skin + 3 * (TP_ATMOSPHERE + def.pressure)),
                   cbrtf(soft_state(world, balloon).volume / volume) - 1),
          "trial %d", n);
    tp_destroy_world(world);
  }
  record_trials("Strain of a balloon's skin", "p / (2 E t / r (1 − ν) + 3 P)", trials);
}

// ---- Faults that other engines have had

static void a_very_light_cloth_falls_freely(void) {
  tp_world *world = open_world(DOWN, true);
  tp_soft_def def = cloth_at(ZERO, 2, 24, 1e7f);
  def.mass = 1e-6f;
  def.rotation = turn_about(X_AXIS, 0.4f);
  tp_soft cloth = put_soft(world, def);
  run_for(world, 0.5f);
  tp_soft_nodes nodes = tp_get_soft_nodes(world, cloth);
  Reading worst = {0};
  for (int i = 0; i < nodes.count; i++)
    worst = worse(worst, absolute(0, length(sub(nodes.positions[i],
                                                add(nodes.loaded[i], vec(0, -G / 8, 0))))));
  record("A node of a 1 mg cloth, from free fall (m)", "g t² / 2", worst, 1e-4);
  tp_destroy_world(world);
}

static void a_fine_cloth_stops_trembling(void) {
  Trials trials = {.limit = 2e-3};
  for (int cells = 17; cells <= 32; cells += 15) {
    tp_world *world = open_world(DOWN, false);
    put(world, fixed(tp_box(0.5f, 0.5f, 0.5f), vec(0, -0.26f, 0)));
    tp_soft_def def = cloth_at(ZERO, 0.8f, cells, 1e6f);
    def.damping = 4;
    tp_soft cloth = put_soft(world, def);
    run_for(world, 6); // The folds at its corners stand out at first, and take 4 s to fall over.
    trial(&trials, absolute(0, fastest_node(world, cloth)), "%d cells", cells);
    tp_destroy_world(world);
  }
  record_trials("Fastest node of a draped cloth, kept awake (m/s)", "0", trials);
}

static void a_resting_solid_neither_creeps_nor_jitters(void) {
  tp_world *world = open_world(tilted_gravity(0.3f, X_AXIS), false);
  put(world, ground());
  tp_soft_def def = jelly_at(vec(0, 0.15f, 0), 0.3f, 4, 2e5f);
  def.size.x = 0.6f;
  def.damping = 8;
  tp_soft jelly = put_soft(world, def);
  run_for(world, 3);
  vec3s center = soft_state(world, jelly).center;
  run_for(world, 10);
  record("Creep of jelly on a slope in 10 s, kept awake (m)", "0",
         absolute(0, length(sub(soft_state(world, jelly).center, center))), 1e-5);
  record("Its fastest node (m/s)", "0", absolute(0, fastest_node(world, jelly)), 1e-4);
  tp_destroy_world(world);
}

static void soft_jelly_bears_its_own_weight(void) {
  tp_world *world = open_world(DOWN, true);
  put(world, ground());
  tp_soft_def def = jelly_at(vec(0, 0.25f, 0), 0.5f, 5, 1.2e4f);
  def.poisson = 0;
  def.damping = 5;
  tp_soft jelly = put_soft(world, def);
  run_for(world, 4);
  tp_aabb box = node_bounds(world, jelly);
  record("Slump of jelly whose base is strained by 40% (m)", "ρ g L² / 2 E",
         relative(DENSITY * G * 0.25 / 2.4e4, 0.5 - (box.upper.y - box.lower.y)), 0.05);
  tp_destroy_world(world);
}

static void a_solid_recovers_from_being_flat_or_inside_out(void) {
  Trials trials = {.limit = 0.01};
  for (int n = 0; n < 6; n++) {
    tp_world *world = open_world(ZERO, true);
    tp_soft_def def = jelly_at(ZERO, 0.5f, 4, 1e5f);
    def.radius = n < 3 ? 0 : 0.25f;
    def.damping = 8;
    tp_soft jelly = put_soft(world, def);
    float volume = soft_state(world, jelly).volume;
    vec3s points[125];
    for (int i = 0; i < COUNT(points); i++)
      points[i] = glms_vec3_mul(node_at(world, jelly, i), vec(1, -0.4f * (float)(n % 3), 1));
    OK(tp_set_soft_nodes(world, jelly, points, NULL, COUNT(points)));
    run_for(world, 3);
    trial(&trials, relative(volume, soft_state(world, jelly).volume), "trial %d", n);
    tp_destroy_world(world);
  }
  record_trials("Volume of a solid after it was crushed or inverted (m³)", "as at rest", trials);
}

static void a_spinning_solid_keeps_its_angular_momentum(void) {
  tp_world *world = open_world(ZERO, true);
  tp_soft_def def = jelly_at(vec(500, 0, 0), 0.4f, 3, 1e5f);
  def.angular_velocity = vec(3, 8, 1);
  tp_soft jelly = put_soft(world, def);
  vec3s before = soft_state(world, jelly).angular_momentum;
  run_for(world, 10);
  record(
      "Change in its angular momentum as jelly spins for 10 s, as a fraction", "0",
      absolute(0, length(sub(soft_state(world, jelly).angular_momentum, before)) / length(before)),
      0.005);
  tp_destroy_world(world);
}

static void a_cable_tears_at_its_breaking_load(void) {
  for (int n = 0; n < 2; n++) {
    tp_world *world = open_world(DOWN, true);
    tp_soft_def def = cable_between(ZERO, vec(0, -1, 0), 10, 0.005f, 1e7f);
    def.break_strain = 0.1f;
    tp_body_def load = body_of(tp_sphere(0.05f), def.to);
    load.mass = (n ? 1.05f : 0.95f) * def.break_strain * def.young * GLM_PIf * 25e-6f / G;
    load.damping = 25;
    tp_soft cable = put_soft(world, def);
    pin_at(world, cable, def.from, WORLD);
    pin_at(world, cable, def.to, put(world, load));
    run_for(world, 2);
    record(n ? "Segments torn by 105% of a cable's strength" : "Segments torn by 95% of it",
           "E A ε", absolute(n, soft_state(world, cable).torn), 0);
    tp_destroy_world(world);
  }
}

// ---- Air, water and attraction

static tp_world *filled_with(tp_force_type type) {
  tp_world *world = open_world(DOWN, true);
  tp_force_def fluid = tp_default_force(type);
  tp_add_force(world, &fluid);
  return world;
}

static void air_and_water_act_on_soft_bodies(void) {
  tp_world *world = filled_with(TP_AIR);
  tp_soft_def def = cloth_at(ZERO, 1, 6, 1e5f);
  def.mass = 0.05f;
  tp_soft soft = put_soft(world, def);
  run_for(world, 1);
  record("Terminal velocity of a level sheet (m/s)", "√(2 (m − ρ V) g / ρ Cd A)",
         relative(sqrt(2 * (0.05 - 1.2e-3) * G / (1.2 * 1.2)), -soft_state(world, soft).velocity.y),
         0.01);
  tp_destroy_world(world);

  world = filled_with(TP_WATER);
  def = jelly_at(ZERO, 1, 4, 1e6f);
  def.size.y = 0.4f;
  def.density = 300;
  def.damping = 5;
  soft = put_soft(world, def);
  run_for(world, 4);
  record("Draught of a floating slab (m)", "h ρ / ρw",
         relative(0.12, -node_bounds(world, soft).lower.y), 0.06);
  tp_destroy_world(world);

  world = filled_with(TP_AIR);
  def = tp_default_soft(TP_BALLOON);
  def.mass = 0.3f;
  def.young = 1e6f;
  def.pressure = 100;
  soft = put_soft(world, def);
  run_for(world, 2);
  tp_soft_state state = soft_state(world, soft);
  double area = GLM_PI * pow(3 * state.volume / 4 / GLM_PI, 2.0 / 3);
  record("Rising speed of a light balloon (m/s)", "√(2 (ρ V − m) g / ρ Cd A)",
         relative(sqrt(2 * (1.2 * state.volume - 0.3) * G / (1.2 * 0.47 * area)), state.velocity.y),
         0.02);
  tp_destroy_world(world);
}

static void a_flag_flies_in_the_wind(void) {
  tp_world *world = open_world(DOWN, true);
  tp_force_def air = tp_default_force(TP_AIR);
  air.flow = vec(15, 0, 1);
  tp_add_force(world, &air);
  tp_soft_def def = cloth_at(vec(0, -0.5f, 0), 1, 10, 1e6f);
  def.rotation = compose(turn_about(Y_AXIS, GLM_PI_2f), turn_about(X_AXIS, GLM_PI_2f));
  def.mass = 0.1f;
  tp_soft flag = put_soft(world, def);
  pin_above(world, flag, 0);
  run_for(world, 2);
  assert_true(soft_state(world, flag).center.x > 0.4f);
  tp_destroy_world(world);
}

static void jelly_orbits_an_attractor_or_a_planet(void) {
  Trials trials = {.limit = 0.01};
  for (int n = 0; n < 2; n++) {
    tp_world *world = open_world(ZERO, true);
    tp_force_def force = tp_default_force(n ? TP_GRAVITATION : TP_ATTRACTOR);
    force.g = 1e-6f;
    tp_add_force(world, &force);
    tp_body_def planet = body_of(tp_sphere(1), ZERO);
    planet.mass = force.gm / force.g;
    put(world, planet);
    tp_soft_def def = jelly_at(vec(4, 0, 0), 0.2f, 1, 1e5f);
    def.velocity.z = sqrtf(force.gm / 4);
    tp_soft jelly = put_soft(world, def);
    run_for(world, 5);
    float angle = 5 * def.velocity.z / 4;
    trial(&trials,
          absolute(0, length(sub(soft_state(world, jelly).center,
                                 vec(4 * cosf(angle), 0, 4 * sinf(angle))))),
          "trial %d", n);
    tp_destroy_world(world);
  }
  record_trials("Jelly's distance from its place after an orbit of 4 m (m)", "ω = √(GM / r³)",
                trials);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(a_slack_cable_hangs_in_a_catenary),
      EXPERIMENT(a_plucked_string_keeps_its_pitch_and_its_swing),
      EXPERIMENT(beams_sag_as_euler_and_bernoulli_say),
      EXPERIMENT(stiffness_depends_on_neither_the_mesh_nor_the_rate),
      EXPERIMENT(a_steel_wire_carries_a_load),
      EXPERIMENT(a_plate_squashes_a_block),
      EXPERIMENT(a_balloon_swells_until_its_skin_holds_its_gas),
      EXPERIMENT(a_very_light_cloth_falls_freely),
      EXPERIMENT(a_fine_cloth_stops_trembling),
      EXPERIMENT(a_resting_solid_neither_creeps_nor_jitters),
      EXPERIMENT(soft_jelly_bears_its_own_weight),
      EXPERIMENT(a_solid_recovers_from_being_flat_or_inside_out),
      EXPERIMENT(a_spinning_solid_keeps_its_angular_momentum),
      EXPERIMENT(a_cable_tears_at_its_breaking_load),
      EXPERIMENT(air_and_water_act_on_soft_bodies),
      EXPERIMENT(a_flag_flies_in_the_wind),
      EXPERIMENT(jelly_orbits_an_attractor_or_a_planet),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
