// Free-body diagrams: each force against its formula, and their sum against m a.
#include "base/lists.h"
#include "render/force_arrows.h"
#include "scene/build/world.h"
#include "sim/scenes.h"

#define G 9.81f
#define GROUND "bodies:\n- {shape: plane}\n"

static vec3s force_from(const tp_free_body *diagram, tp_force_origin origin) {
  vec3s sum = ZERO;
  for (int i = 0; i < diagram->force_count; i++)
    if (diagram->forces[i].origin == origin) sum = add(sum, diagram->forces[i].force);
  return sum;
}

// Returns the diagram that the window would show for the body with this id.
static tp_free_body shown_diagram(Run *run, uint32_t id, int steps) {
  run_set_subscription(run, &(Subscription){.request.diagrams = {id}});
  take_steps(run, steps);
  View view = {0};
  run_view(run, &view);
  assert_int_equal(arrlen(view.snapshot.debug->diagrams), 1);
  tp_free_body diagram = view.snapshot.debug->diagrams[0].forces;
  view_free(&view);
  return diagram;
}

static tp_free_body diagram_after(const char *scene, uint32_t id, int steps) {
  Run *run = run_of(scene);
  tp_free_body diagram = shown_diagram(run, id, steps);
  run_destroy(run);
  return diagram;
}

// ---- The sum

// The change of momentum is measured here, apart from the engine's log. A velocity is a float, so
// its rounding alone is worth a small force, and that is allowed for besides the 1%.
static void check_sum(const char *name, const tp_world *world, tp_body body, vec3s before) {
  tp_free_body diagram;
  tp_body_state state;
  if (!tp_get_free_body(world, body, &diagram)) return;
  assert_ok(tp_get_state(world, body, &state));
  float per_time = diagram.mass * tp_get_settings(world).rate;
  vec3s m_a = scale(diagram.acceleration, diagram.mass);
  float rounding =
      4 * FLT_EPSILON * length(before) * per_time + ROUNDING_ACCELERATION * diagram.mass;
  // Falling asleep takes what little speed is left, after the step's forces have acted.
  if (!state.asleep)
    assert_near_vector(m_a, scale(sub(state.velocity, before), per_time),
                       1e-5 * length(m_a) + rounding);
  float error = length(sub(net_force(&diagram), m_a));
  if (!(error <= 0.01f * largest_force(&diagram) + rounding))
    fail_msg("%s, body %u, step %d: the forces miss m a by %g N, and the largest is %g N", name,
             body.index, (int)tp_get_stats(world).steps, error, largest_force(&diagram));
}

// Every step logs other bodies, so that a run of a few seconds covers a large scene too.
static void check_scene(const char *name, const Scene *scene, int steps) {
  tp_world *world = build_world(scene, NULL, NULL);
  assert_non_null(world);
  int next = 0;
  for (int step = 0; step < steps; step++) {
    tp_body bodies[TP_MAX_LOGGED_BODIES];
    vec3s before[TP_MAX_LOGGED_BODIES];
    int count = 0;
    for (int tried = 0; tried < tp_body_slots(world) && count < TP_MAX_LOGGED_BODIES; tried++) {
      tp_body body = tp_body_at(world, next++ % tp_body_slots(world));
      tp_body_def def;
      if (tp_get_body(world, body, &def) != TP_OK || def.type != TP_DYNAMIC) continue;
      before[count] = def.velocity;
      bodies[count++] = body;
    }
    assert_ok(tp_log_forces(world, bodies, count));
    assert_ok(tp_step(world));
    for (int i = 0; i < count; i++) check_sum(name, world, bodies[i], before[i]);
  }
  tp_destroy_world(world);
}

TEST(the_forces_sum_to_m_a_in_every_bundled_scene) {
  TextList names = bundled_scene_names();
  assert_true(names.count > 0);
  for (int i = 0; i < names.count; i++) {
    Diagnostics diagnostics = {0};
    Scene *scene = load_scene(names.items[i], NULL, &diagnostics);
    assert_non_null(scene);
    check_scene(names.items[i], scene,
                scene->body_count > 300  ? 20
                : scene->body_count > 60 ? 60
                                         : 180);
    free_scene(scene);
    free_diagnostics(&diagnostics);
  }
  free_text_list(&names);
}

#define MIXTURE                                                                                    \
  GROUND "- {name: a, shape: box, position: [0, 0.7, 0], velocity: [3, 0, 1], restitution: 0.5}\n" \
         "- {name: b, shape: sphere, position: [2, 0.5, 0], damping: 1, lock: [z]}\n"              \
         "- {name: c, shape: box, position: [2, 2, 0], velocity: [4, -2, 3]}\n"                    \
         "- {name: d, shape: box, position: [4, 2, 0], velocity: [0, 0, 5]}\n"                     \
         "forces:\n"                                                                               \
         "- {type: water, level: 0.6, density: 400}\n"                                             \
         "- {type: push, body: b, force: [900, 0, 0], frequency: 3}\n"                             \
         "joints:\n"                                                                               \
         "- {type: spring, a: c, b: b, stiffness: 20000}\n"                                        \
         "- {type: hinge, a: c, b: d, anchor: [3, 2, 0], axis: [0, 0, 1]}\n"                       \
         "- {type: ball, a: d, anchor: [5, 3, 0]}\n"

TEST(the_forces_sum_to_m_a_under_every_solver_and_change_no_result) {
  static const char *const worlds[] = {"{}", "{substeps: 3}", "{solver: pgs, integrator: rk4}",
                                       "{solver: sequential-impulse, integrator: explicit}"};
  for (size_t i = 0; i < sizeof worlds / sizeof *worlds; i++) {
    char text[1024];
    snprintf(text, sizeof text, "world: %s\n%s", worlds[i], MIXTURE);
    Scene *scene = scene_of(text);
    check_scene(worlds[i], scene, 90);
    free_scene(scene);

    Run *logged = run_of(text), *plain = run_of(text);
    shown_diagram(logged, 4, 90);
    take_steps(plain, 90);
    assert_true(tp_hash(run_world(logged)) == tp_hash(run_world(plain)));
    run_destroy(logged);
    run_destroy(plain);
  }
}

// ---- Each force

TEST(a_sliding_block_has_its_weight_a_normal_force_and_friction) {
  Diagnostics diagnostics = {0};
  SimOptions options = one_worker();
  Run *run = run_create(load_scene("incline", NULL, &diagnostics), &options, &diagnostics);
  tp_free_body diagram = shown_diagram(run, 3, 20);
  float angle = glm_rad(30), normal = 2 * G * cosf(angle);
  assert_near_vector(force_from(&diagram, TP_FROM_GRAVITY), vec(0, -2 * G, 0), 1e-4);
  assert_near_vector(force_from(&diagram, TP_FROM_NORMAL),
                     scale(vec(sinf(angle), cosf(angle), 0), normal), 0.02);
  assert_near_vector(force_from(&diagram, TP_FROM_FRICTION),
                     scale(vec(-cosf(angle), sinf(angle), 0), 0.3f * normal), 0.02);
  run_destroy(run);
  free_diagnostics(&diagnostics);
}

TEST(damping_balances_the_weight_at_terminal_velocity) {
  tp_free_body diagram = diagram_after("bodies: [{shape: sphere, mass: 3, damping: 4}]", 1, 240);
  assert_near_vector(force_from(&diagram, TP_FROM_DAMPING), vec(0, 3 * G, 0), 0.01);
  assert_near_vector(diagram.acceleration, ZERO, 0.01);
}

// At the bottom of its circle, a bob's tension is m (g + v^2 / L).
TEST(a_rope_carries_the_weight_and_the_centripetal_force) {
  tp_free_body diagram = diagram_after(
      "bodies: [{name: bob, shape: sphere, radius: 0.1, mass: 2, velocity: [3, 0, 0]}]\n"
      "joints: [{type: rope, a: bob, anchor_b: [0, 2, 0]}]",
      1, 2);
  assert_near(length(force_from(&diagram, TP_FROM_JOINT)), 2 * (G + 3 * 3 / 2.0f), 0.1);
}

TEST(a_floating_block_is_held_up_by_the_weight_of_the_water_that_it_displaces) {
  tp_free_body diagram = diagram_after(
      "bodies: [{shape: box, size: [2, 1, 2], position: [0, 0.25, 0], density: 250}]\n"
      "forces: [{type: water}]",
      1, 10);
  assert_near_vector(force_from(&diagram, TP_FROM_BUOYANCY), vec(0, 1000 * (2 * 0.25f * 2) * G, 0),
                     10);
}

TEST(a_sleeping_body_has_a_diagram_which_follows_an_edit) {
  Run *run = run_of(GROUND "- {shape: box, position: [0, 0.5, 0], mass: 5}");
  take_steps(run, 120);
  assert_int_equal(tp_get_stats(run_world(run)).awake, 0);
  tp_free_body diagram = shown_diagram(run, 2, 1);
  assert_near_vector(force_from(&diagram, TP_FROM_NORMAL), vec(0, 5 * G, 0), 0.05);
  assert_int_equal(tp_get_stats(run_world(run)).awake, 0);

  run_edit(run, cube_edit(2, 0, 3, 0));
  diagram = shown_diagram(run, 2, 0);
  assert_int_equal(diagram.force_count, 1);
  assert_near_vector(diagram.acceleration, vec(0, -G, 0), 1e-4);
  run_destroy(run);
}

TEST(the_hand_holds_up_a_dragged_body_and_a_lock_a_locked_one) {
  Run *run = run_of(
      "bodies: [{shape: box, mass: 4}, {shape: box, mass: 2, position: [3, 0, 0], lock: [y]}]");
  run_edit(run, (Edit){.kind = EDIT_GRAB, .id = 1, .hold_rotation = true});
  tp_free_body diagram = shown_diagram(run, 1, 25);
  assert_near_vector(force_from(&diagram, TP_FROM_GRAB), vec(0, 4 * G, 0), 0.05);
  diagram = shown_diagram(run, 2, 1);
  assert_near_vector(force_from(&diagram, TP_FROM_LOCK), vec(0, 2 * G, 0), 1e-3);
  run_destroy(run);
}

TEST(a_body_with_more_contacts_than_the_list_holds_loses_none) {
  Scene *scene =
      scene_of(GROUND "- {shape: box, size: [10, 1, 10], position: [4, 0.5, 4], mass: 100}\n"
                      "- {shape: box, size: 0.5, position: [0, 1.25, 0], mass: 1,"
                      "   repeat: {count: [9, 1, 9], step: [1, 0, 1]}}");
  check_scene("a loaded tray", scene, 12);
  free_scene(scene);
}

TEST(the_log_refuses_bad_arguments) {
  Run *run = run_of("bodies: [{shape: box}]");
  tp_world *world = run_world(run);
  tp_body body = tp_body_at(world, 0);
  tp_free_body diagram;
  assert_int_equal(tp_log_forces(NULL, &body, 1), TP_NULL_ARGUMENT);
  assert_int_equal(tp_log_forces(world, NULL, 1), TP_NULL_ARGUMENT);
  assert_int_equal(tp_log_forces(world, &body, TP_MAX_LOGGED_BODIES + 1), TP_BAD_CHOICE);
  assert_int_equal(tp_log_forces(world, &(tp_body){0}, 1), TP_NO_SUCH_BODY);
  assert_ok(tp_log_forces(world, &body, 1));
  assert_false(tp_get_free_body(world, body, &diagram));
  assert_ok(tp_apply_force(world, body, vec(7, 0, 0), ZERO));
  assert_ok(tp_step(world));
  assert_true(tp_get_free_body(world, body, &diagram));
  assert_near_vector(force_from(&diagram, TP_FROM_APPLIED), vec(7, 0, 0), 1e-5);
  run_destroy(run);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_forces_sum_to_m_a_in_every_bundled_scene),
      cmocka_unit_test(the_forces_sum_to_m_a_under_every_solver_and_change_no_result),
      cmocka_unit_test(a_sliding_block_has_its_weight_a_normal_force_and_friction),
      cmocka_unit_test(damping_balances_the_weight_at_terminal_velocity),
      cmocka_unit_test(a_rope_carries_the_weight_and_the_centripetal_force),
      cmocka_unit_test(a_floating_block_is_held_up_by_the_weight_of_the_water_that_it_displaces),
      cmocka_unit_test(a_sleeping_body_has_a_diagram_which_follows_an_edit),
      cmocka_unit_test(the_hand_holds_up_a_dragged_body_and_a_lock_a_locked_one),
      cmocka_unit_test(a_body_with_more_contacts_than_the_list_holds_loses_none),
      cmocka_unit_test(the_log_refuses_bad_arguments),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
