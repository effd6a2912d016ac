// Kinds of contact that engines are known to get wrong. Bodies are of 1 kg unless stated.
#include "accuracy/textbook.h"

// Adds a column of cubes of 1 kg, and returns the top one.
static tp_body stack(tp_world *world, int count, float edge, vec3s base) {
  tp_body top = {0};
  for (int i = 0; i < count; i++)
    top = put(world, body_of(tp_box(edge, edge, edge), add(base, vec(0, (i + 0.5f) * edge, 0))));
  return top;
}

static void five_cubes_stay_put_and_weigh_on_the_ground(void) {
  tp_world *world = open_world(DOWN, false);
  tp_body floor = put(world, ground());
  float drift = distance_moved(world, stack(world, 5, 1, ZERO), 60 * RATE), weight = 0;
  tp_contact contact;
  assert_int_equal(tp_get_contacts(world, floor, &contact, 1), 1);
  for (int i = 0; i < contact.manifold.point_count; i++) weight += contact.normal_force[i];
  tp_destroy_world(world);
  record("Top of five cubes, moved in 60 s (m)", "0", absolute(0, drift), 0.01);
  // The stack is at rest, so the force differs from its weight only by rounding.
  record("Their force on the ground (N)", "5 m g", relative(5 * G, weight), 1e-4);
}

// A wall of cubes, one thick, each on two. Returns one from the middle of the top row.
static tp_body brick_wall(tp_world *world, int rows, int width) {
  tp_body middle = {0};
  put(world, ground());
  for (int row = 0; row < rows; row++)
    for (int i = 0; i < width - row % 2; i++) {
      tp_body brick = put(world, cube(i + (row % 2 ? 0.5f : 0), row + 0.5f, 0));
      if (i == width / 2) middle = brick;
    }
  return middle;
}

// The ground's force spreads up a few rows in each pass, and the first impulses to arrive are tiny.
static void a_very_tall_wall_loses_no_body(void) {
  tp_world *world = open_world(DOWN, false);
  brick_wall(world, 200, 12);
  run_steps(world, 10);
  assert_int_equal(tp_get_stats(world).bodies, 1 + 100 * (12 + 11));
  tp_destroy_world(world);
}

static void a_tall_wall_stays_upright(void) {
  tp_world *world = open_world(DOWN, false);
  tp_body top = brick_wall(world, 60, 14);
  run_steps(world, 10 * RATE);
  tp_body_state state = state_of(world, top);
  tp_destroy_world(world);
  record("Lean of a brick wall 60 high and one thick, after 10 s (m)", "0",
         absolute(0, state.pose.position.z), 0.03);
}

static void a_budget_limits_the_substeps_and_says_so(void) {
  tp_world *world = open_world(DOWN, false), *copy = open_world(DOWN, false);
  tp_body top = brick_wall(world, 30, 6);
  run_steps(world, 5);
  int needed = state_of(world, top).substeps;
  assert_true(needed > 8);
  assert_int_equal(tp_get_budget_report(world).limited_islands, 0);

  assert_int_equal(tp_set_substep_budget(world, -1), TP_BAD_CHOICE);
  OK(tp_set_substep_budget(world, 1));
  run_steps(world, 1);
  assert_int_equal(state_of(world, top).substeps, 4);
  assert_int_equal(tp_get_budget_report(world).limited_islands, 1);
  assert_true(tp_get_budget_report(world).needed_substeps > 8);
  OK(tp_copy_world(copy, world));
  assert_int_equal(tp_get_substep_budget(copy), 1);

  OK(tp_set_substep_budget(world, 0));
  run_steps(world, 1);
  assert_true(state_of(world, top).substeps > 8);
  assert_int_equal(tp_get_budget_report(world).limited_islands, 0);
  tp_destroy_world(copy);
  tp_destroy_world(world);
}

static tp_body cube_on_slope(tp_world *world, float degrees) {
  versors tilt = rotation_by(vec(0, 0, glm_rad(degrees)));
  tp_body_def slope = ground(), block = cube(0, 0.5f, 0);
  slope.friction = block.friction = 0.5f;
  put_turned(world, slope, tilt);
  return put_turned(world, block, tilt);
}

static void a_cube_holds_on_a_gentle_slope_and_slides_down_a_steep_one(void) {
  tp_world *world = open_world(DOWN, false);
  float crept = distance_moved(world, cube_on_slope(world, 20), 60 * RATE);
  tp_destroy_world(world);
  record("Creep in 60 s at 20°, μ = 0.5 (m)", "0", absolute(0, crept), 0.001);

  world = open_world(DOWN, true);
  tp_body block = cube_on_slope(world, 30);
  run_steps(world, 3 * RATE);
  record("Acceleration at 30° (m/s²)", "g (sin θ − μ cos θ)",
         relative(G * (0.5 - 0.5 * sqrt(0.75)), length(velocity_of(world, block)) / 3), 0.01);
  tp_destroy_world(world);
}

static void no_landing_gains_energy(void) {
  const vec3s turns[] = {{{0, 0, 0}},
                         {{GLM_PI_2f, 0, 0}},
                         {{0, 0, GLM_PI_4f}},
                         {{0.02f, 0, 0.01f}},
                         {{0.7f, 0.3f, 0.5f}}};
  const float restitutions[] = {0.5f, 0.9f, 1};
  Trials trials = {.limit = 5e-4}; // as if undoing an overlap lifted the body by 1.5 mm
  for (int s = 0; s < COUNT(movable_shapes); s++)
    for (int t = 0; t < COUNT(turns); t++)
      for (int e = 0; e < COUNT(restitutions); e++) {
        tp_world *world = open_world(DOWN, true);
        put(world, ground());
        tp_body_def def = body_of(shape_of(movable_shapes[s], 1), vec(0, 3, 0));
        def.rotation = rotation_by(turns[t]);
        def.restitution = restitutions[e];
        put(world, def);
        double start = motion_of(world).energy, most = 0;
        for (int i = 0; i < 10 * RATE; i++) {
          run_steps(world, 1);
          most = fmax(most, motion_of(world).energy);
        }
        tp_destroy_world(world);
        trial(&trials, at_most(start, most), "%s, turn %d, e %g", shape_name(movable_shapes[s]), t,
              restitutions[e]);
      }
  record_trials("Most energy in 10 s of bouncing, every shape, e up to 1 (J)", "at most m g h",
                trials);
}

static void unequal_balls_part_as_the_closed_form_says(void) {
  Collision result = oblique_collision(1, 3, 4, 0.5f, 0.8f, NO_ROTATION);
  record("Velocity after 1 kg hits 3 kg off centre (m/s)", "j = (1 + e) m v·n", result.velocity,
         0.01);
  // The two impulses are equal and opposite, so momentum changes only by rounding.
  record("Their momentum (kg m/s)", "constant", result.momentum, 1e-5);
  record("Their angular momentum (kg m²/s)", "constant", result.angular_momentum, 0.001);
}

static float highest_hop(tp_shape_type type, float size, float friction, bool mesh) {
  tp_world *world = open_world(DOWN, true);
  if (mesh) put(world, fixed(flat_mesh(-2, 0.5f, 30), ZERO));
  for (int i = -2; i < 13 && !mesh; i++)
    for (int k = -1; k < 4; k++) put(world, fixed(tp_box(1, 1, 1), vec(i, -0.5f, k + 0.5f)));
  tp_body_def def = body_of(shape_of(type, size), vec(0, size / 2, 0));
  def.velocity = vec(4.8f, 0, 1.4f);
  def.friction = friction;
  tp_body body = put(world, def);
  float hop = 0;
  for (int i = 0; i < 2 * RATE; i++) {
    run_steps(world, 1);
    hop = fmaxf(hop, fabsf(velocity_of(world, body).y));
  }
  tp_destroy_world(world);
  return hop;
}

static void nothing_hops_at_a_seam(void) {
  Trials trials = {.limit = 0.05};
  for (int i = 0; i < 12; i++) {
    tp_shape_type type = i % 3 ? TP_BOX : TP_SPHERE;
    float size = i % 3 == 2 ? 1 : 0.1f, friction = i / 3 % 2 ? 0.6f : 0;
    trial(&trials, absolute(0, highest_hop(type, size, friction, i / 6)),
          "%s of %g m, friction %g, over %s", shape_name(type), size, friction,
          i / 6 ? "a mesh" : "boxes");
  }
  record_trials("Vertical speed at 5 m/s over abutting boxes or a mesh (m/s)", "0", trials);
}

static void a_near_miss_changes_nothing(void) {
  Trials trials = {.limit = 0};
  for (int i = 0; i < 6 * 6 * 2; i++) {
    tp_shape_type still = movable_shapes[i % 6], fast = movable_shapes[i / 6 % 6];
    tp_world *world = open_world(ZERO, true);
    tp_body_def post = body_of(shape_of(still, 1), ZERO);
    post.type = i < 36 ? TP_STATIC : TP_DYNAMIC;
    put(world, post);
    tp_body_def def = body_of(shape_of(fast, 0.2f), vec(-5 - 0.03f * i, 0.61f, 0));
    def.velocity = vec(100, 0, 0);
    tp_body body = put(world, def);
    run_steps(world, 10);
    trial(&trials, absolute(0, length(sub(velocity_of(world, body), def.velocity))),
          "%s past a %s %s", shape_name(fast), i < 36 ? "static" : "dynamic", shape_name(still));
    tp_destroy_world(world);
  }
  record_trials("Change of velocity in a miss by 1 cm at 100 m/s (m/s)", "0", trials);
}

static void fast_balls_never_swap_sides(void) {
  int swaps = 0;
  for (int phase = 0; phase < 20; phase++) {
    tp_world *world = open_world(ZERO, true);
    tp_body balls[2];
    for (int i = 0; i < 2; i++) {
      float side = i ? 1 : -1;
      tp_body_def def = body_of(tp_sphere(0.05f), vec(side * (2 + phase / 12.0f), 0, 0));
      def.velocity.x = -100 * side;
      def.restitution = phase % 2;
      balls[i] = put(world, def);
    }
    for (int i = 0; i < 20; i++) {
      run_steps(world, 1);
      swaps += position_of(world, balls[0]).x >= position_of(world, balls[1]).x;
    }
    tp_destroy_world(world);
  }
  record("Steps with sides swapped: 10 cm balls head-on at 100 m/s", "0", absolute(0, swaps), 0);
}

static void a_fast_paddle_strikes_on_the_first_pass(void) {
  Trials trials = {.limit = 0};
  for (int i = 0; i < 20; i++) {
    tp_world *world = open_world(ZERO, true);
    tp_body_def paddle = body_of(tp_box(2, 0.05f, 0.3f), ZERO);
    paddle.type = i % 2 ? TP_KINEMATIC : TP_DYNAMIC;
    paddle.angular_velocity.z = 40;
    put(world, paddle);
    float angle = 0.3f + 0.11f * i, reach = 0.9f - 0.02f * i;
    vec3s out = vec(cosf(angle), sinf(angle), 0), ahead = vec(-out.y, out.x, 0);
    tp_body_def def = body_of(tp_sphere(0.025f), scale(out, reach));
    def.mass = 0.01f;
    tp_body ball = put(world, def);
    run_steps(world, (int)(RATE * angle / 40) + 2);
    float speed = dot(velocity_of(world, ball), ahead);
    trial(&trials, absolute(0, speed < 0.5f * 40 * reach), "%s, ball at %g rad leaves at %g m/s",
          i % 2 ? "kinematic" : "dynamic", angle, speed);
    tp_destroy_world(world);
  }
  record_trials("A 5 cm ball missed by a paddle at 40 rad/s", "0", trials);
}

static void sleepers_wake_when_their_world_changes(void) {
  const char *const edits[] = {"support removed", "support moved", "support shrunk", "gravity"};
  Trials trials = {.limit = 0};
  for (int edit = 0; edit < COUNT(edits); edit++) {
    tp_world *world = open_world(DOWN, true);
    tp_body_def table = ground();
    tp_body support = put(world, table), top = stack(world, 3, 1, ZERO);
    run_steps(world, 3 * RATE);
    assert_true(state_of(world, top).asleep);

    tp_settings settings = tp_get_settings(world);
    settings.gravity.y = G;
    table.shape.size.y = 1;
    OK(edit == 0   ? tp_remove_body(world, support)
       : edit == 1 ? tp_set_pose(world, support, (tp_pose){vec(0, -50, 0), NO_ROTATION})
       : edit == 2 ? tp_set_body(world, support, &table)
                   : tp_set_settings(world, &settings));
    run_steps(world, 1);
    int still = 0;
    for (int i = 1; i <= 3; i++) {
      tp_body_state state = state_of(world, tp_body_at(world, i));
      still += state.asleep || length(state.velocity) == 0;
    }
    trial(&trials, absolute(0, still), "%s", edits[edit]);
    tp_destroy_world(world);
  }
  record_trials("Cubes still asleep a step after their support or gravity changes", "0", trials);
}

static void shapes_at_one_pose_part_gently(void) {
  Trials trials = {.limit = 0};
  for (int type = 0; type < TP_SHAPE_TYPES; type++)
    for (int s = 0; s < COUNT(movable_shapes); s++) {
      tp_body_def a = body_of(shape_of(type, 1), ZERO);
      tp_body_def b = body_of(shape_of(movable_shapes[s], 1), ZERO);
      if (type == TP_PLANE || type == TP_MESH) a.type = TP_STATIC;
      tp_manifold found[32];
      int count = tp_collide(&a.shape, IDENTITY_POSE, &b.shape, IDENTITY_POSE, 0, found, 32);
      // A mesh has only a front, and may ignore a body whose centre is behind it.
      if ((count == 0 && type != TP_MESH) || count > 32)
        fail_msg("%d manifolds of %s and %s", count, shape_name(type), shape_name(b.shape.type));
      for (int i = 0; i < count; i++) assert_true(fabsf(length(found[i].normal) - 1) < 1e-4f);

      tp_world *world = open_world(ZERO, true);
      tp_body first = put(world, a), second = put(world, b);
      float fastest = 0;
      for (int i = 0; i < 2 * RATE; i++) {
        run_steps(world, 1);
        fastest =
            fmaxf(fastest, length(sub(velocity_of(world, first), velocity_of(world, second))));
      }
      trial(&trials, at_most(3, fastest), "%s and %s", shape_name(type),
            shape_name(movable_shapes[s]));
      tp_destroy_world(world);
    }
  record_trials("Parting speed of any two shapes at one pose (m/s)", "at most 3", trials);
}

static void a_capsule_through_a_triangle_leaves_gently(void) {
  const vec3s corners[] = {{{-3, 0, -2}}, {{0, 0, 4}}, {{3, 0, -2}}};
  tp_shape triangle;
  OK(tp_mesh(corners, 3, (int[]){0, 1, 2}, 1, &triangle));
  tp_body_def def = body_of(tp_capsule(0.2f, 2), vec(0, 0.1f, 0));
  def.rotation = rotation_by(vec(0.3f, 0, 0.2f));
  tp_manifold found;
  assert_int_equal(tp_collide(&triangle, IDENTITY_POSE, &def.shape,
                              (tp_pose){def.position, def.rotation}, 0, &found, 1),
                   1);
  assert_true(fabsf(length(found.normal) - 1) < 1e-4f);

  tp_world *world = open_world(ZERO, true);
  put(world, fixed(triangle, ZERO));
  tp_body capsule = put(world, def);
  float fastest = 0;
  for (int i = 0; i < 2 * RATE; i++) {
    run_steps(world, 1);
    fastest = fmaxf(fastest, length(velocity_of(world, capsule)));
  }
  tp_destroy_world(world);
  record("Parting speed of a capsule through a triangle (m/s)", "at most 3", at_most(3, fastest),
         0);
}

// The top may move by a tenth of a block's height.
static void stands_and_sleeps(const char *what, tp_world *world, tp_body top, float block) {
  record(what, "0", absolute(0, distance_moved(world, top, 20 * RATE) / block), TOWER_LIMIT);
  record("Its bodies that are awake after 20 s", "0", absolute(0, tp_get_stats(world).awake), 0);
  tp_destroy_world(world);
}

static void a_jenga_tower_stands_and_sleeps(void) {
  tp_world *world = open_world(DOWN, true);
  tp_body top = put(world, ground());
  for (int layer = 0; layer < 18; layer++)
    for (int i = -1; i <= 1; i++) {
      tp_body_def def =
          body_of(tp_box(0.075f, 0.015f, 0.025f), vec(0, 0.015f * (layer + 0.5f), 0.025f * i));
      def.mass = TP_AUTO;
      top = put_turned(world, def, rotation_by(vec(0, layer % 2 * GLM_PI_2f, 0)));
    }
  stands_and_sleeps("Top of an 18-layer Jenga tower, moved (block heights)", world, top, 0.015f);
}

static void huge_blocks_stand_and_sleep(void) {
  tp_world *world = open_world(DOWN, true);
  put(world, ground());
  stands_and_sleeps("Top of ten 10 m blocks, moved (edges)", world, stack(world, 10, 10, ZERO), 10);
}

static void a_distant_stack_stands_and_sleeps(void) {
  tp_world *world = open_world(DOWN, true);
  put(world, fixed(tp_plane(), ZERO));
  stands_and_sleeps("Top of ten cubes 1 km from the origin, moved (m)", world,
                    stack(world, 10, 1, vec(600, 0, 800)), 1);
}

static void count_warning(void *count, tp_body body, const char *message) {
  (void)body;
  *(int *)count += message[0] != 0;
}

static void a_body_that_falls_for_an_hour_is_removed(void) {
  tp_world *world = open_world(DOWN, true), *control = open_world(DOWN, true);
  put(world, ground());
  put(control, ground());
  tp_body top = stack(world, 2, 1, ZERO), control_top = stack(control, 2, 1, ZERO);
  tp_body lost = put(world, cube(150, 0, 0));
  int warnings = 0, removed = 0;
  tp_set_callbacks(world, &(tp_callbacks){.context = &warnings, .warn = count_warning});
  for (int i = 0, count; i < 3600 * RATE; i++, removed += count) {
    run_steps(world, 1);
    tp_retired_bodies(world, &count);
  }
  run_steps(control, 10 * RATE);
  assert_false(tp_body_exists(world, lost));
  assert_true(same_state(state_of(world, top), state_of(control, control_top)));
  tp_destroy_world(world);
  tp_destroy_world(control);
  record("Notices that a falling body left the world, in an hour", "1",
         worse(absolute(1, removed), absolute(1, warnings)), 0);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(five_cubes_stay_put_and_weigh_on_the_ground),
      EXPERIMENT(a_cube_holds_on_a_gentle_slope_and_slides_down_a_steep_one),
      EXPERIMENT(a_very_tall_wall_loses_no_body),
      EXPERIMENT(a_tall_wall_stays_upright),
      EXPERIMENT(a_budget_limits_the_substeps_and_says_so),
      EXPERIMENT(no_landing_gains_energy),
      EXPERIMENT(unequal_balls_part_as_the_closed_form_says),
      EXPERIMENT(nothing_hops_at_a_seam),
      EXPERIMENT(a_near_miss_changes_nothing),
      EXPERIMENT(fast_balls_never_swap_sides),
      EXPERIMENT(a_fast_paddle_strikes_on_the_first_pass),
      EXPERIMENT(sleepers_wake_when_their_world_changes),
      EXPERIMENT(shapes_at_one_pose_part_gently),
      EXPERIMENT(a_capsule_through_a_triangle_leaves_gently),
      EXPERIMENT(a_jenga_tower_stands_and_sleeps),
      EXPERIMENT(huge_blocks_stand_and_sleep),
      EXPERIMENT(a_distant_stack_stands_and_sleeps),
      EXPERIMENT(a_body_that_falls_for_an_hour_is_removed),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
