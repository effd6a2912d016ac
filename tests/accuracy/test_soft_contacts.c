// Soft bodies against rigid ones, each other and themselves; pins; and sleep.
#include "accuracy/soft_lab.h"

static void an_impact_keeps_momentum(void) {
  Random random = {1};
  Trials momentum = {.limit = 1e-4}, energy = {.limit = 0.001};
  for (int n = 0; n < COUNT(movable_shapes); n++) {
    tp_world *world = open_world(ZERO, true);
    tp_soft_def def = jelly_at(ZERO, 0.5f, 3, log_uniform(&random, 3e4f, 1e6f));
    def.mass = 10;
    def.velocity.x = uniform(&random, 2, 8);
    put_soft(world, def);
    tp_body_def target = body_of(shape_of(movable_shapes[n], 0.5f), vec(1, 0.1f, 0));
    target.mass = log_uniform(&random, 0.5f, 100);
    target.rotation = any_rotation(&random);
    tp_body body = put(world, target);
    double before = total_energy(world);
    run_for(world, 1);
    assert_true(target.mass * velocity_of(world, body).x >
                0.5 * def.velocity.x * fminf(target.mass, 5));
    trial(&momentum, relative(10 * def.velocity.x, tp_get_totals(world).momentum.x), "%s",
          shape_name(movable_shapes[n]));
    trial(&energy, at_most(before, total_energy(world)), "%s", shape_name(movable_shapes[n]));
    tp_destroy_world(world);
  }
  record_trials("Momentum after jelly hits a body of each shape (N s)", "constant", momentum);
  record_trials("Their energy (J)", "no more than before", energy);
}

static tp_body_def floor_of(int kind) {
  return kind == 0 ? ground() : fixed(kind == 1 ? tp_plane() : flat_mesh(-8, 0.5f, 32), ZERO);
}

static void each_kind_slides_as_far_as_coulomb_says(void) {
  Trials trials = {.limit = 0.03};
  for (int n = 0; n < 9; n++) {
    tp_world *world = open_world(DOWN, true);
    put(world, floor_of(n / 3));
    tp_soft_def def = n % 3 == 0 ? cable_between(vec(0, 0.01f, 0), vec(1, 0.01f, 0), 8, 0.01f, 1e7f)
                      : n % 3 == 1 ? cloth_at(vec(0, 0.002f, 0), 1, 5, 1e6f)
                                   : jelly_at(vec(0, 0.052f, 0), 0.6f, 2, 1e6f);
    def.size.y = 0.1f;
    def.velocity = vec(3, 0, 0);
    def.friction = 0.15f;
    tp_soft soft = put_soft(world, def);
    float start = soft_state(world, soft).center.x;
    run_for(world, 1.3f);
    trial(&trials, relative(9 / (2 * 0.3 * G), soft_state(world, soft).center.x - start),
          "trial %d", n);
    tp_destroy_world(world);
  }
  record_trials("Slide of a cable, cloth or solid on a box, plane or mesh (m)", "v² / 2 μ g",
                trials);
}

static void a_cloth_catches_what_fits_between_its_nodes(void) {
  Random random = {2};
  Trials trials = {.limit = 0.01};
  for (int n = 0; n < 10 * COUNT(movable_shapes); n++) {
    tp_world *world = open_world(DOWN, true);
    tp_soft_def def = cloth_at(ZERO, 2, 5, 1e7f);
    def.damping = 2;
    tp_soft cloth = put_soft(world, def);
    pin_rim(world, cloth, 1);
    tp_body_def thing = body_of(shape_of(movable_shapes[n / 10], 0.2f),
                                add(any_point(&random, 0.2f), vec(0, 0.5f, 0)));
    thing.mass = n % 2 ? 10 : 0.1f;
    thing.rotation = any_rotation(&random);
    thing.velocity.y = -uniform(&random, 0, 10);
    tp_body body = put(world, thing);
    float deepest = 0;
    for (int step = 0; step < 40; step++) {
      run_steps(world, 1);
      vec3s at = state_of(world, body).center;
      tp_soft_hit hit;
      if (tp_cast_soft_ray(world, (tp_ray){at, Y_AXIS, 9}, 1, 0, &hit))
        deepest = fmaxf(deepest, hit.distance);
    }
    trial(&trials, absolute(0, deepest), "%s, trial %d", shape_name(movable_shapes[n / 10]), n);
    tp_destroy_world(world);
  }
  record_trials("Depth of a small body's centre below a coarse cloth (m)", "0", trials);
}

static void a_rope_holds_on_a_post_by_the_capstan_equation(void) {
  for (int n = 0; n < 2; n++) {
    enum { SEGMENTS = 40 };
    const float radius = 0.2f, rope = 0.005f, drop = 0.4f, arc = GLM_PIf * (radius + rope);
    tp_world *world = open_world(DOWN, true);
    tp_body_def post = with_friction(fixed(tp_cylinder(radius, 1), ZERO), 0.3f);
    post.rotation = turn_about(X_AXIS, GLM_PI_2f);
    put(world, post);
    tp_soft_def def = cable_between(ZERO, vec(arc + 2 * drop, 0, 0), SEGMENTS, rope, 1e8f);
    def.bending = false;
    def.friction = 0.3f;
    tp_soft cable = put_soft(world, def);
    vec3s points[SEGMENTS + 1];
    for (int i = 0; i <= SEGMENTS; i++) {
      float along = def.to.x * (float)i / SEGMENTS - drop, on_post = glm_clamp(along, 0, arc);
      float angle = on_post / (radius + rope);
      points[i] = vec(-(radius + rope) * cosf(angle),
                      (radius + rope) * sinf(angle) - fabsf(along - on_post), 0);
    }
    OK(tp_set_soft_nodes(world, cable, points, NULL, SEGMENTS + 1));
    tp_body loads[2];
    for (int end = 0; end < 2; end++) {
      tp_body_def load = body_of(tp_sphere(0.03f), points[end ? SEGMENTS : 0]);
      load.mass = end ? 3 * expf(0.3f * GLM_PIf) * (n ? 1.1f : 0.9f) : 3;
      load.damping = 40;
      loads[end] = put(world, load);
      pin_at(world, cable, end ? def.to : def.from, loads[end]);
    }
    run_for(world, 1.5f);
    record(n ? "Does a rope slip over a post at 110% of the limit?" : "And at 90%?",
           "T₂ / T₁ = exp(μ θ)", absolute(n, velocity_of(world, loads[1]).y < -0.003f), 0);
    tp_destroy_world(world);
  }
}

// The dish has friction μ g for as long as the cloth is under it.
static void a_tablecloth_slides_from_under_a_dish(void) {
  tp_world *world = open_world(DOWN, true);
  put(world, with_friction(ground(), 0.2f));
  tp_soft_def def = cloth_at(vec(0, 0.001f, 0), 1, 12, 1e8f);
  def.friction = 0.2f;
  tp_soft cloth = put_soft(world, def);
  tp_body_def plate = with_friction(body_of(tp_cylinder(0.1f, 0.02f), vec(0, 0.012f, 0)), 0.2f);
  tp_body dish = put(world, plate);
  tp_body_def grip = body_of(tp_sphere(0.01f), vec(1, 1, 0));
  grip.type = TP_KINEMATIC;
  tp_body hand = put(world, grip);
  OK(tp_pin_soft(world, cloth, (tp_aabb){vec(0.499f, -1, -1), vec(1, 1, 1)}, hand));
  run_for(world, 0.3f);
  // A jerk on its edge alone would leave it vibrating, and at times no faster than the dish.
  vec3s velocities[13 * 13];
  for (int i = 0; i < COUNT(velocities); i++) velocities[i] = vec(4, 0, 0);
  OK(tp_set_soft_nodes(world, cloth, NULL, velocities, COUNT(velocities)));
  OK(tp_set_velocity(world, hand, velocities[0], ZERO));
  run_for(world, 0.1f);
  record("Speed of a dish after 0.1 s on a moving cloth (m/s)", "μ g t",
         relative(0.2 * G * 0.1, velocity_of(world, dish).x), 0.08);
  run_for(world, 0.5f);
  assert_near_vector(position_of(world, dish), vec(0.04f, 0.01f, 0), 0.03);
  tp_destroy_world(world);
}

static void a_load_on_a_stiff_cable_swings_as_a_pendulum(void) {
  tp_world *world = open_world(DOWN, true);
  const float angle = 0.3f;
  vec3s end = vec(sinf(angle), -cosf(angle), 0);
  tp_body_def bob = body_of(tp_box(0.05f, 0.05f, 0.05f), end);
  bob.mass = 5;
  tp_body body = put(world, bob);
  tp_soft_def def = cable_between(ZERO, end, 8, 0.001f, 2e9f);
  def.bending = false;
  tp_soft cable = put_soft(world, def);
  pin_at(world, cable, ZERO, WORLD);
  pin_at(world, cable, end, body);
  double before = total_energy(world), swing = 5 * G * (1 - cosf(angle));
  double period = 2 * GLM_PI * sqrt(1.008 / G) * (1 + angle * angle / 16); // It stretches by 8 mm.
  run_for(world, (float)(2.25 * period));
  record("Its angle after 2¼ periods, on a cable (rad)", "0",
         absolute(0, position_of(world, body).x), 0.015);
  record("Its energy then, over that of its swing", "constant",
         absolute(0, (total_energy(world) - before) / swing), 0.02);
  tp_destroy_world(world);
}

static void a_light_plate_passes_on_the_weight_of_heavy_jelly(void) {
  tp_world *world = open_world(DOWN, true);
  put(world, ground());
  tp_body plate = put(world, body_of(tp_box(0.8f, 0.05f, 0.8f), vec(0, 0.025f, 0)));
  tp_soft_def def = jelly_at(vec(0, 0.4f, 0), 0.5f, 3, 3e5f);
  def.damping = 3;
  tp_soft jelly = put_soft(world, def);
  run_for(world, 6);
  tp_contact contact;
  assert_int_equal(tp_get_contacts(world, plate, &contact, 1), 1);
  const float *force = contact.normal_force;
  record("Force under a 1 kg plate that bears 125 kg of jelly (N)", "(M + m) g",
         relative(126 * G, force[0] + force[1] + force[2] + force[3]), 0.01);
  assert_near(node_bounds(world, jelly).lower.y, 0.05, 0.004);
  assert_true(tp_soft_is_asleep(world, jelly) && state_of(world, plate).asleep);

  OK(tp_remove_body(world, plate));
  run_for(world, 1);
  assert_near(node_bounds(world, jelly).lower.y, 0, 0.004);
  tp_destroy_world(world);
}

static void jelly_cubes_stack(void) {
  enum { CUBES = 3 };
  tp_world *world = open_world(DOWN, true);
  put(world, ground());
  tp_soft top = {0};
  for (int i = 0; i < CUBES; i++) {
    tp_soft_def def = jelly_at(vec(0, 0.21f + 0.42f * (float)i, 0), 0.4f, 3, 3e5f);
    def.poisson = 0;
    def.damping = 4;
    top = put_soft(world, def);
  }
  run_for(world, 5);
  record("Height of a stack of three jelly cubes (m)", "H − ρ g H² / 2 E",
         relative(1.2 - 1000 * G * 1.44 / 6e5, node_bounds(world, top).upper.y), 0.01);
  assert_true(tp_soft_is_asleep(world, top));
  tp_destroy_world(world);
}

// Neither has a node near the crossing.
static void edges_rest_on_edges(void) {
  for (int n = 0; n < 3; n++) {
    tp_world *world = open_world(DOWN, true);
    tp_soft_def lower = n == 1 ? jelly_at(vec(0, -0.7071f, 0), 1, 1, 1e6f)
                               : cable_between(vec(0, 0, -1), vec(0, 0, 1), 1, 0.01f, 1e8f);
    lower.rotation = turn_about(Z_AXIS, GLM_PI_4f);
    if (n < 2)
      pin_above(world, put_soft(world, lower), -9);
    else
      put(world, fixed(tp_box(0.02f, 0.02f, 2), ZERO));
    tp_soft_def upper = cable_between(vec(-1.5f, 0.2f, 0), vec(1.5f, 0.2f, 0), 3, 0.01f, 1e8f);
    upper.damping = 2;
    tp_soft cable = put_soft(world, upper);
    run_for(world, 1.5f);
    assert_near((node_at(world, cable, 1).y + node_at(world, cable, 2).y) / 2, 0.02, 0.005);
    tp_destroy_world(world);
  }
}

static void sheets_keep_their_order(void) {
  enum { SHEETS = 3, CELLS = 12 };
  tp_world *world = open_world(DOWN, true);
  put(world, fixed(tp_sphere(0.5f), vec(0, -0.5f, 0)));
  tp_soft sheets[SHEETS];
  for (int i = 0; i < SHEETS; i++) {
    tp_soft_def def = cloth_at(vec(0, 0.1f + 0.2f * (float)i, 0), 1.4f, CELLS, 1e6f);
    def.rotation = turn_about(Y_AXIS, 0.5f * (float)i);
    def.damping = 1;
    def.group = 2u << i | 1;
    sheets[i] = put_soft(world, def);
  }
  run_for(world, 2);
  int crossed = 0, tested = 0;
  for (int i = 1; i < SHEETS; i++)
    for (int node = 0; node < (CELLS + 1) * (CELLS + 1); node++) {
      vec3s at = node_at(world, sheets[i], node), outward = sub(at, vec(0, -0.5f, 0));
      if (at.y < -0.2f) continue; // Lower down, the folds overhang.
      tested++;
      crossed += tp_cast_soft_ray(world, (tp_ray){at, outward, 1}, 1u << i, 0, NULL);
    }
  assert_true(tested > 50);
  record("Nodes under the sheet that was dropped before theirs", "0", absolute(0, crossed), 0);
  tp_destroy_world(world);
}

static void a_folded_cloth_rests_on_itself(void) {
  for (int collides = 0; collides < 2; collides++) {
    enum { CELLS = 16, NODES = (CELLS + 1) * (CELLS + 1) };
    tp_world *world = open_world(DOWN, true);
    put(world, ground());
    tp_soft_def def = cloth_at(ZERO, 1.6f, CELLS, 1e6f);
    def.self_collision = collides;
    def.damping = 2;
    tp_soft cloth = put_soft(world, def);
    vec3s points[NODES];
    for (int i = 0; i < NODES; i++) {
      vec3s at = node_at(world, cloth, i);
      points[i] = at.x < 0.05f ? vec(at.x, 0.002f, at.z) : vec(0.1f - at.x, 0.102f, at.z);
    }
    OK(tp_set_soft_nodes(world, cloth, points, NULL, NODES));
    run_for(world, 1.5f);
    int row = CELLS / 2 * (CELLS + 1);
    float gap = node_at(world, cloth, row + CELLS - 2).y - node_at(world, cloth, row + 3).y;
    assert_near(gap, collides ? 2 * 0.04 * 0.1 : 0, 0.001); // twice the clearance
    tp_destroy_world(world);
  }
}

static void a_sleeping_hammock_wakes_when_it_must(void) {
  tp_world *world = open_world(DOWN, true);
  tp_soft_def def = cloth_at(ZERO, 1, 6, 1e6f);
  def.damping = 8;
  tp_soft cloth = put_soft(world, def);
  pin_rim(world, cloth, 0.5f);
  run_for(world, 3);
  assert_true(tp_soft_is_asleep(world, cloth));
  float empty = node_bounds(world, cloth).lower.y;

  tp_body_def load = body_of(tp_box(0.3f, 0.1f, 0.3f), vec(0, 0.5f, 0));
  load.damping = load.angular_damping = 5;
  tp_body box = put(world, load);
  run_for(world, 6);
  assert_true(tp_soft_is_asleep(world, cloth) && state_of(world, box).asleep);
  assert_true(node_bounds(world, cloth).lower.y < empty - 0.01f);

  OK(tp_remove_soft(world, cloth));
  run_for(world, 1);
  assert_true(position_of(world, box).y < -1);
  tp_destroy_world(world);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(an_impact_keeps_momentum),
      EXPERIMENT(each_kind_slides_as_far_as_coulomb_says),
      EXPERIMENT(a_cloth_catches_what_fits_between_its_nodes),
      EXPERIMENT(a_rope_holds_on_a_post_by_the_capstan_equation),
      EXPERIMENT(a_tablecloth_slides_from_under_a_dish),
      EXPERIMENT(a_load_on_a_stiff_cable_swings_as_a_pendulum),
      EXPERIMENT(a_light_plate_passes_on_the_weight_of_heavy_jelly),
      EXPERIMENT(jelly_cubes_stack),
      EXPERIMENT(edges_rest_on_edges),
      EXPERIMENT(sheets_keep_their_order),
      EXPERIMENT(a_folded_cloth_rests_on_itself),
      EXPERIMENT(a_sleeping_hammock_wakes_when_it_must),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
