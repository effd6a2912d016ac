// Plugins as a library's user adds them. Those here wrap the built-in stages, and then spoil them.
#include "physics/topple_plugin.h"
#include "physics/topple_stages.h"
#include "support/worlds.h"

#include <stdio.h>
#include <string.h>

typedef struct Probe {
  int calls, fault; // a fault of 0 is none
  char warning[400];
} Probe;

static void integrate(void *context, tp_motion *motion) {
  Probe *probe = context;
  probe->calls++;
  tp_integrate(TP_RK4, motion);
  if (probe->fault == 1) motion->positions[2].x = NAN;
  if (probe->fault == 2) motion->velocities[3].z = INFINITY;
}

static void find_pairs(void *context, tp_pair_search *search) {
  Probe *probe = context;
  probe->calls++;
  if (probe->fault == 3) return;
  OK(tp_search_pairs(search));
  OK(tp_search_pairs(search)); // every pair twice
  if (probe->fault == 1) search->report(search, 0, search->count);
  if (probe->fault == 2) search->report(search, 1, 1);
}

static void collide(void *context, const tp_shape_pair *pair, tp_manifold *manifold) {
  Probe *probe = context;
  probe->calls++;
  assert_true(pair->a.type == TP_BOX && pair->b.type == TP_PLANE);
  tp_collide(&pair->a, pair->pose_a, &pair->b, pair->pose_b, pair->margin, manifold, 1);
  if (probe->fault == 1) manifold->point_count = 5;
  if (probe->fault == 2) *manifold = (tp_manifold){vec(0, 1, 0), 1, {{ZERO, NAN}}};
}

static void solve(void *context, tp_system *system) {
  Probe *probe = context;
  probe->calls++;
  tp_solve_rows(system);
  if (probe->fault == 1) system->rows[0].impulse = NAN;
  if (probe->fault == 2) system->bodies[1].velocity.y = INFINITY;
  system->rows[0].a = -7; // only impulses and velocities are taken back
}

static void note_warning(void *context, tp_body body, const char *message) {
  (void)body;
  Probe *probe = context;
  snprintf(probe->warning, sizeof probe->warning, "%s", message);
}

static void choose_plugin(tp_world *world, tp_algorithm_kind kind, Probe *probe) {
  tp_set_callbacks(world, &(tp_callbacks){probe, .warn = note_warning});
  if (kind == TP_KIND_INTEGRATOR) SET(world, integrator, TP_PLUGIN_INTEGRATOR);
  if (kind == TP_KIND_BROADPHASE) SET(world, broadphase, TP_PLUGIN_BROADPHASE);
  if (kind == TP_KIND_NARROWPHASE) SET(world, narrowphase, TP_PLUGIN_NARROWPHASE);
  if (kind == TP_KIND_SOLVER) SET(world, solver, TP_PLUGIN_SOLVER);
}

static void plug_in(tp_world *world, tp_algorithm_kind kind, Probe *probe) {
  tp_plugin plugin = {TP_PLUGIN_VERSION,  "Probe", probe, integrate, find_pairs,
                      {TP_BOX, TP_PLANE}, collide, solve};
  OK(tp_add_plugin(world, &plugin));
  choose_plugin(world, kind, probe);
}

static tp_world *cubes_on_a_plane(void) {
  tp_world *world = world_with(TP_SEQUENTIAL_IMPULSE, DOWN);
  put(world, fixed(tp_plane(), ZERO));
  put(world, cube(0, 0.5f, 0));
  put(world, cube(0, 1.5f, 0));
  return world;
}

static void assert_says(const char *message, const char *part) {
  if (!message || !strstr(message, part)) fail_msg("'%s' does not say '%s'", message, part);
}

TEST(a_plugin_that_wraps_a_built_in_stage_gives_its_hash_also_in_a_copy_and_by_rounds) {
  const tp_algorithm_kind kinds[] = {TP_KIND_INTEGRATOR, TP_KIND_BROADPHASE, TP_KIND_SOLVER};
  tp_world *plain = busy_world(TP_SEQUENTIAL_IMPULSE, 7), *start = tp_create_world();
  SET(plain, integrator, TP_RK4);
  run_steps(plain, 30);
  OK(tp_copy_world(start, plain));
  run_steps(plain, 40);
  for (int i = 0; i < COUNT(kinds); i++) {
    Probe probe = {0};
    tp_world *world = tp_create_world(), *copy = tp_create_world();
    OK(tp_copy_world(world, start));
    plug_in(world, kinds[i], &probe);
    run_steps(world, 20);
    OK(tp_copy_world(copy, world));
    while (tp_get_stats(copy).steps < 70) OK(tp_step_round(copy));
    assert_true(probe.calls >= 40);
    assert_int_equal(tp_hash(copy), tp_hash(plain));
    tp_destroy_world(world);
    tp_destroy_world(copy);
  }
  tp_destroy_world(plain);
  tp_destroy_world(start);
}

TEST(a_pair_of_shapes_is_handed_over_in_the_plugins_order) {
  Probe probe = {0};
  tp_world *world = cubes_on_a_plane();
  plug_in(world, TP_KIND_NARROWPHASE, &probe);
  run_steps(world, RATE);
  assert_true(probe.calls >= RATE);
  assert_near(position_of(world, tp_body_at(world, 2)).y, 1.5, 0.01);
  assert_string_equal(tp_describe_stage(world, TP_STAGE_MANIFOLDS).algorithm, "Probe");
  tp_destroy_world(world);
}

TEST(a_bad_answer_is_named_and_the_built_in_stage_takes_over) {
  const char *says[TP_ALGORITHM_KINDS][2] = {
      {"integrator 'Probe' gave a position that is not finite", "an angular velocity"},
      {"the pair (0, 3), which should be two different indices from 0 to 2", "the pair (1, 1)"},
      {"a point_count of 5", "not finite"},
      {"row 0 an impulse that is not finite", "velocities that are not finite"}};
  for (int i = 0; i < 2 * TP_ALGORITHM_KINDS; i++) {
    Probe probe = {0};
    tp_world *world = cubes_on_a_plane();
    plug_in(world, i / 2, &probe);
    run_steps(world, 2);
    probe.fault = 1 + i % 2;
    assert_int_equal(tp_step(world), TP_BAD_PLUGIN);
    assert_says(probe.warning, "in step 3 ");
    assert_says(probe.warning, says[i / 2][i % 2]);
    int calls = probe.calls;
    run_steps(world, RATE);
    assert_int_equal(probe.calls, calls);
    assert_int_equal(tp_get_stats(world).pairs, 2);
    assert_near_vector(position_of(world, tp_body_at(world, 2)), vec(0, 1.5f, 0), 0.01);
    tp_destroy_world(world);
  }
}

TEST(pairs_that_a_plugin_missed_are_found_when_the_tree_takes_over) {
  Probe probe = {.fault = 3};
  tp_world *world = cubes_on_a_plane();
  plug_in(world, TP_KIND_BROADPHASE, &probe);
  run_steps(world, 3);
  assert_int_equal(tp_get_stats(world).pairs, 0);
  SET(world, broadphase, TP_TREE);
  run_steps(world, 1);
  assert_int_equal(tp_get_stats(world).pairs, 2);
  tp_destroy_world(world);
}

TEST(choosing_a_plugin_that_is_not_there_is_an_error) {
  for (tp_algorithm_kind kind = 0; kind < TP_ALGORITHM_KINDS; kind++) {
    Probe probe = {0};
    tp_world *world = cubes_on_a_plane();
    choose_plugin(world, kind, &probe);
    assert_int_equal(tp_step(world), TP_BAD_PLUGIN);
    assert_says(probe.warning, tp_algorithm_kind_name(kind));
    run_steps(world, 1);
    tp_destroy_world(world);
  }
}

TEST(a_malformed_plugin_is_refused_with_the_reason) {
  const tp_plugin plugins[] = {
      {0, "Old", .solve = solve},
      {TP_PLUGIN_VERSION, .solve = solve},
      {TP_PLUGIN_VERSION, .name = "Idle"},
      {TP_PLUGIN_VERSION, "Mesh", .shapes = {TP_MESH}, .collide = collide}};
  const char *reasons[] = {"version", "no name", "replaces nothing", ".shapes"};
  tp_world *world = tp_create_world();
  for (int i = 0; i < COUNT(plugins); i++) {
    assert_says(tp_check_plugin(&plugins[i]), reasons[i]);
    assert_int_equal(tp_add_plugin(world, &plugins[i]), TP_BAD_PLUGIN);
  }
  assert_null(tp_plugin_name(world, TP_KIND_SOLVER));
  tp_destroy_world(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(
          a_plugin_that_wraps_a_built_in_stage_gives_its_hash_also_in_a_copy_and_by_rounds),
      cmocka_unit_test(a_pair_of_shapes_is_handed_over_in_the_plugins_order),
      cmocka_unit_test(a_bad_answer_is_named_and_the_built_in_stage_takes_over),
      cmocka_unit_test(pairs_that_a_plugin_missed_are_found_when_the_tree_takes_over),
      cmocka_unit_test(choosing_a_plugin_that_is_not_there_is_an_error),
      cmocka_unit_test(a_malformed_plugin_is_refused_with_the_reason),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
