// Overlays as marks, before any of them becomes a pixel.
#include "base/lists.h"
#include "render/overlays.h"
#include "scene/keys/fields.h"
#include "sim/scenes.h"

#define THROW "bodies: [{shape: box, velocity: [3, 4, 0]}]"

typedef struct Show {
  Run *run;
  View view;
  Overlays overlays;
  DebugDrawList marks;
  const uint32_t *tints;
} Show;

static Show start_show(const char *scene, int overlay) {
  Show show = {.run = run_of(scene), .overlays.shown = 1u << overlay};
  run_set_subscription(show.run, &(Subscription){.request = overlay_request(&show.overlays, 1, 0)});
  return show;
}

static void mark_again(Show *show) {
  clear_debug_draw_list(&show->marks);
  show->tints = add_overlays(&show->marks, &show->overlays, &show->view);
}

static void show_steps(Show *show, int steps) {
  for (int i = 0; i <= steps; i++) {
    if (i > 0) take_steps(show->run, 1);
    run_view(show->run, &show->view);
    mark_again(show);
  }
}

static void end_show(Show *show) {
  free_debug_draw_list(&show->marks);
  free_overlays(&show->overlays);
  view_free(&show->view);
  run_destroy(show->run);
}

TEST(the_words_for_overlays_are_in_the_engines_order) {
  for (int i = 0; i < TP_DRAW_CATEGORIES; i++)
    assert_string_equal(overlay_names[i], tp_draw_category_name(i));
  assert_string_equal(overlay_names[OVERLAY_TRAILS], "trails");
  assert_string_equal(overlay_names[OVERLAY_NAMES], "names");
  assert_string_equal(overlay_names[OVERLAY_RAY], "ray");
  assert_string_equal(overlay_names[OVERLAY_FREE_BODY], "free-body");
  assert_string_equal(overlay_names[OVERLAY_STROBE], "strobe");
  assert_null(overlay_names[OVERLAYS]);
}

TEST(an_outline_follows_the_pose_on_screen) {
  Show show = start_show(THROW, TP_DRAW_SHAPES);
  show_steps(&show, 5);
  tp_pose shown = show.view.poses[0] = (tp_pose){vec(7, 8, 9), glms_quat(1, 0.6f, 0, 0.8f)};
  mark_again(&show);
  assert_int_equal(arrlen(show.marks.lines), 12);
  for (int i = 0; i < 12; i++)
    assert_near_vector(glms_vec3_abs(to_local(shown, show.marks.lines[i].from)),
                       vec(0.5f, 0.5f, 0.5f), 1e-4);
  end_show(&show);
}

TEST(an_arrow_moves_with_its_body_but_does_not_turn) {
  Show show = start_show(THROW, TP_DRAW_VELOCITIES);
  show_steps(&show, 0);
  show.view.poses[0] = (tp_pose){vec(7, 8, 9), glms_quat(1, 0, 0, 1)};
  mark_again(&show);
  DebugLine shaft = show.marks.lines[0];
  assert_near_vector(shaft.from, vec(7, 8, 9), 1e-5);
  assert_near_vector(direction_or(sub(shaft.to, shaft.from), ZERO), vec(0.6f, 0.8f, 0), 1e-5);
  end_show(&show);
}

TEST(a_trail_is_the_parabola_and_a_rewind_takes_it_back) {
  Show show = start_show(THROW, OVERLAY_TRAILS);
  show_steps(&show, 60);
  assert_int_equal(arrlen(show.marks.lines), 60);
  for (int i = 0; i < 60; i++) {
    vec3s at = show.marks.lines[i].from;
    float time = at.x / 3;
    assert_near(at.y, 4 * time - 9.81 / 2 * time * time, 9.81 * time / 120 + 1e-4); // g t dt / 2
  }
  run_seek(show.run, 20, NULL);
  show_steps(&show, 0);
  assert_int_equal(arrlen(show.marks.lines), 20);
  run_edit(show.run, (Edit){.kind = EDIT_REMOVE_BODY, .id = 1});
  show_steps(&show, 0);
  assert_int_equal(arrlen(show.marks.lines), 0);
  end_show(&show);
}

TEST(trails_are_bounded_in_number_and_length) {
  Show show = start_show("bodies: [{shape: box, repeat: {count: [100, 1, 1], step: [2, 0, 0]}}]",
                         OVERLAY_TRAILS);
  show_steps(&show, TRAIL_POINTS + 20);
  assert_int_equal(arrlen(show.marks.lines), MAX_TRAILS * (TRAIL_POINTS - 1));
  end_show(&show);
}

TEST(bodies_of_one_island_share_a_tint) {
  Show show = start_show("bodies:\n- {shape: plane}\n- {shape: box, position: [0, 0.5, 0], "
                         "repeat: {count: [2, 2, 1], step: [3, 1, 0]}}",
                         TP_DRAW_ISLANDS);
  show_steps(&show, 2);
  assert_int_equal(show.tints[0], NO_COLOR);
  assert_int_equal(show.tints[1], show.tints[3]);
  assert_int_equal(show.tints[2], show.tints[4]);
  assert_int_not_equal(show.tints[1], show.tints[2]);
  end_show(&show);
}

TEST(names_are_those_of_the_scene_file) {
  Show show = start_show(SKITTLES, OVERLAY_NAMES);
  show_steps(&show, 0);
  assert_int_equal(arrlen(show.marks.labels), BALL);
  assert_string_equal(show.marks.letters + show.marks.labels[0].text, "#0");
  assert_string_equal(show.marks.letters + show.marks.labels[BALL - 1].text, "ball");
  assert_near_vector(show.marks.labels[BALL - 1].at, vec(0.7f, 2, 6), 0);
  assert_null(show.view.snapshot.debug); // the engine was not asked for anything
  end_show(&show);
}

TEST(a_strobe_flashes_at_equal_times_and_a_rewind_takes_it_back) {
  Show show = start_show(THROW, OVERLAY_STROBE);
  take_steps(show.run, 59); // It needs no frames.
  show_steps(&show, 0);
  assert_int_equal(arrlen(show.marks.shapes), 10);
  for (int i = 0; i < 10; i++) {
    float time = i * DEFAULT_STROBE_INTERVAL;
    assert_near_vector(show.marks.shapes[i].pose.position,
                       vec(3 * time, 4 * time - 9.81f / 2 * time * time, 0), 1e-4);
  }
  run_seek(show.run, 20, NULL);
  show_steps(&show, 0);
  assert_int_equal(arrlen(show.marks.shapes), 4);
  end_show(&show);
}

TEST(each_face_of_a_box_has_its_own_colour_and_turns_with_it) {
  Show show =
      start_show("bodies: [{shape: box, size: [2, 1, 1], rotation: [0, 0, 90]}]", OVERLAY_FACES);
  show_steps(&show, 0);
  assert_int_equal(arrlen(show.marks.shapes), 6);
  assert_near_vector(show.marks.shapes[0].pose.position, vec(0, 1, 0), 1e-5);
  for (int i = 0; i < 6; i++)
    for (int k = 0; k < i; k++)
      assert_int_not_equal(show.marks.shapes[i].color, show.marks.shapes[k].color);
  end_show(&show);
}

// Nine ropes pull in nearly the same direction, and each also has components.
TEST(the_labels_of_a_crowded_diagram_stay_apart_and_in_view) {
  char text[1024] = "bodies: [{name: load, shape: sphere, mass: 10}]\njoints:\n";
  for (int i = 0; i < 9; i++)
    snprintf(text + strlen(text), sizeof text - strlen(text),
             "- {type: spring, a: load, anchor_b: [%g, 3, 0], length: 2.9}\n", 0.2 * (i - 4));
  Show show = start_show(text, OVERLAY_FREE_BODY);
  show.overlays.shown |= 1u << OVERLAY_XYZ_COMPONENTS;
  show_steps(&show, 2);
  for (int turn = 0; turn < 12; turn++) {
    Camera camera = default_camera();
    camera.yaw = 0.3f * turn;
    camera.target.x = 0.7f * turn;
    clear_debug_draw_list(&show.marks);
    add_diagram_overlays(&show.marks, &show.overlays, &show.view,
                         &(Sheet){&camera, {.upper = {{1280, 720}}}, 15, true});
    const ScreenText *texts = show.marks.screen_texts;
    int named = 0;
    for (int i = 0; i < arrlen(texts); i++) {
      const char *own = show.marks.letters + texts[i].text;
      vec2s end = {{texts[i].at.x + screen_text_width(own, texts[i].height),
                    texts[i].at.y + texts[i].height}};
      named += strncmp(own, "spring", 6) == 0 && own[8] == '=';
      assert_true(texts[i].at.x >= 0 && texts[i].at.y >= 0 && end.x <= 1280 && end.y <= 720);
      for (int k = 0; k < arrlen(texts); k++) {
        float width = screen_text_width(show.marks.letters + texts[k].text, texts[k].height);
        assert_true(k == i || texts[k].at.x >= end.x || texts[k].at.x + width <= texts[i].at.x ||
                    texts[k].at.y >= end.y || texts[k].at.y + texts[k].height <= texts[i].at.y);
      }
    }
    assert_int_equal(named, 9);
  }
  end_show(&show);
}

TEST(measures_have_three_figures_and_a_prefix) {
  assert_string_equal(measure_text(4.9, "N").text, "4.90 N");
  assert_string_equal(measure_text(999.9, "N").text, "1.00 kN");
  assert_string_equal(measure_text(0.0123, "N").text, "12.3 mN");
  assert_string_equal(measure_text(1500, "kg").text, "1500 kg");
  assert_string_equal(measure_text(0, "N").text, "0 N");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_words_for_overlays_are_in_the_engines_order),
      cmocka_unit_test(an_outline_follows_the_pose_on_screen),
      cmocka_unit_test(an_arrow_moves_with_its_body_but_does_not_turn),
      cmocka_unit_test(a_trail_is_the_parabola_and_a_rewind_takes_it_back),
      cmocka_unit_test(trails_are_bounded_in_number_and_length),
      cmocka_unit_test(bodies_of_one_island_share_a_tint),
      cmocka_unit_test(names_are_those_of_the_scene_file),
      cmocka_unit_test(a_strobe_flashes_at_equal_times_and_a_rewind_takes_it_back),
      cmocka_unit_test(each_face_of_a_box_has_its_own_colour_and_turns_with_it),
      cmocka_unit_test(the_labels_of_a_crowded_diagram_stay_apart_and_in_view),
      cmocka_unit_test(measures_have_three_figures_and_a_prefix),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
