// What the overlays draw, measured against the scene that they show.
#include "physics/topple_stages.h"
#include "support/worlds.h"

#include <stdio.h>
#include <string.h>

typedef struct Drawing {
  int lines, points;
  tp_aabb extent; // of the lines
  vec3s last_point;
  char texts[1024];
} Drawing;

static void take_line(void *context, tp_body body, vec3s from, vec3s to, uint32_t color) {
  (void)body, (void)color;
  Drawing *drawing = context;
  assert_true(is_finite(from) && is_finite(to));
  tp_aabb box = aabb_union((tp_aabb){from, from}, (tp_aabb){to, to});
  drawing->extent = drawing->lines++ ? aabb_union(drawing->extent, box) : box;
}

static void take_point(void *context, tp_body body, vec3s at, uint32_t color) {
  (void)body, (void)color;
  Drawing *drawing = context;
  assert_true(is_finite(at));
  drawing->points++;
  drawing->last_point = at;
}

static void take_text(void *context, tp_body body, vec3s at, const char *text, uint32_t color) {
  (void)body, (void)at, (void)color;
  Drawing *drawing = context;
  size_t used = strlen(drawing->texts);
  snprintf(drawing->texts + used, sizeof drawing->texts - used, "%s;", text);
}

static Drawing draw(const tp_world *world, tp_draw_category category) {
  Drawing drawing = {0};
  tp_draw_world(world, &(tp_drawer){1u << category, &drawing, take_line, take_point, take_text});
  return drawing;
}

static void every_category_and_stage_draws_something_finite(void **state) {
  tp_world *world = busy_world(SOLVER, 6);
  run_steps(world, 45);
  OK(tp_remove_body(world, tp_body_at(world, 22)));
  do {
    Drawing stage = {0};
    OK(tp_step_round(world));
    tp_draw_stage(world, &(tp_drawer){0, &stage, take_line, take_point, take_text});
    assert_true(stage.lines > 0);
    for (tp_draw_category category = 0; category < TP_DRAW_CATEGORIES; category++)
      if (draw(world, category).lines == 0) fail_msg("no %s", tp_draw_category_name(category));
  } while (tp_get_progress(world).mid_step);
  tp_draw_world(world, &(tp_drawer){.categories = ~0u}); // with no functions
  tp_destroy_world(world);
}

TEST(a_wireframe_fills_its_shapes_bounds) {
  for (int i = 0; i < COUNT(movable_shapes); i++) {
    tp_world *world = tp_create_world();
    tp_body_def def =
        def_of(world, put(world, body_of(shape_of(movable_shapes[i], 2), vec(1, 2, 3))));
    tp_aabb drawn = draw(world, TP_DRAW_SHAPES).extent;
    tp_aabb bounds = tp_shape_bounds(&def.shape, (tp_pose){def.position, def.rotation});
    assert_near_vector(drawn.lower, bounds.lower, 1e-3);
    assert_near_vector(drawn.upper, bounds.upper, 1e-3);
    tp_destroy_world(world);
  }
}

TEST(a_resting_cube_shows_its_corners_weight_and_island) {
  tp_world *world = world_with(TP_SEQUENTIAL_IMPULSE, DOWN);
  add_stack(world, 1);
  run_steps(world, RATE);
  Drawing contacts = draw(world, TP_DRAW_CONTACTS);
  assert_int_equal(contacts.points, 4);
  assert_near_vector(glms_vec3_abs(contacts.last_point), vec(0.5f, 0, 0.5f), 1e-3);
  Drawing forces = draw(world, TP_DRAW_FORCES), islands = draw(world, TP_DRAW_ISLANDS);
  assert_string_equal(forces.texts, "9.81 N;9.81 N;");
  assert_string_equal(islands.texts, "1 body;");
  assert_int_equal(draw(world, TP_DRAW_VELOCITIES).lines, 0);
  tp_destroy_world(world);
}

static void a_friction_cone_says_slip_and_then_stick(void **state) {
  tp_world *world = world_with(SOLVER, DOWN);
  OK(tp_set_velocity(world, add_stack(world, 1), vec(2, 0, 0), ZERO));
  run_steps(world, 5);
  Drawing sliding = draw(world, TP_DRAW_FRICTION);
  run_steps(world, RATE);
  Drawing stopped = draw(world, TP_DRAW_FRICTION);
  assert_string_equal(sliding.texts, "slip;");
  assert_string_equal(stopped.texts, "stick;");
  tp_destroy_world(world);
}

// An impulse of 1.5 x 1 kg x 4 m/s, spread over a sixtieth of a second.
static void a_bounce_is_drawn_as_its_mean_force(void **state) {
  tp_world *world = world_with(SOLVER, ZERO);
  put(world, ground());
  tp_body_def def = body_of(tp_sphere(1), vec(0, 1.02f, 0));
  def.restitution = 0.5f;
  OK(tp_set_velocity(world, put(world, def), vec(0, -4, 0), ZERO));
  run_steps(world, 1);
  Drawing forces = draw(world, TP_DRAW_FORCES);
  assert_string_equal(forces.texts, "360 N;");
  tp_destroy_world(world);
}

TEST(only_the_triangles_under_a_ball_are_drawn) {
  tp_world *world = tp_create_world();
  put(world, fixed(flat_mesh(-5, 1, 10), ZERO));
  put(world, body_of(tp_sphere(0.2f), vec(2.5f, 0.2f, -1.5f)));
  run_steps(world, 2);
  Drawing drawing = draw(world, TP_DRAW_TRIANGLES);
  assert_int_equal(drawing.lines, 2 * 3);
  assert_near_vector(drawing.extent.lower, vec(2, 0, -2), 1e-6);
  assert_near_vector(drawing.extent.upper, vec(3, 0, -1), 1e-6);
  tp_destroy_world(world);
}

TEST(a_sliders_rail_runs_from_stop_to_stop) {
  tp_world *world = tp_create_world();
  tp_joint_def def =
      joint_at(world, TP_SLIDER, put(world, cube(0, 0, 0)), NO_BODY, ZERO, vec(1, 0, 0));
  def.limits = (tp_range){-2, 3};
  join(world, def);
  Drawing drawing = draw(world, TP_DRAW_JOINTS);
  assert_near(drawing.extent.lower.x, -2, 1e-6);
  assert_near(drawing.extent.upper.x, 3, 1e-6);
  tp_destroy_world(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      UNDER_EACH_SOLVER(every_category_and_stage_draws_something_finite),
      cmocka_unit_test(a_wireframe_fills_its_shapes_bounds),
      cmocka_unit_test(a_resting_cube_shows_its_corners_weight_and_island),
      UNDER_EACH_SOLVER(a_friction_cone_says_slip_and_then_stick),
      UNDER_EACH_SOLVER(a_bounce_is_drawn_as_its_mean_force),
      cmocka_unit_test(only_the_triangles_under_a_ball_are_drawn),
      cmocka_unit_test(a_sliders_rail_runs_from_stop_to_stop),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
