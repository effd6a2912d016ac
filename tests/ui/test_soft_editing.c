// Soft bodies in the sandbox, with no window: snapshots, rewinding, picking, editing and undoing.
#include "base/lists.h"
#include "physics/topple_math.h"
#include "sim/scenes.h"
#include "ui/edit/soft_edits.h"
#include "ui/picking.h"

#include <stdlib.h>

// The pole has id 1, the flag 2 and the rope 3.
#define FLAG_AND_ROPE                                                                              \
  "bodies: [{name: pole, type: static, shape: box, size: 0.1, position: [-0.7, 0, 0]}]\n"          \
  "soft:\n"                                                                                        \
  "- {name: flag, type: cloth, cells: 4, pins: [{within: [[-1, -1, -1], [-0.4, 1, 1]], body: "     \
  "pole}]}\n"                                                                                      \
  "- {name: rope, type: cable, from: [2, 0, 0], to: [3, 0, 0], segments: 4}\n"
enum { POLE = 1, FLAG, ROPE };

TEST(nodes_are_interpolated_at_the_same_time_as_rigid_bodies) {
  Run *run =
      run_of("bodies: [{shape: sphere, position: [9, 0, 0]}]\nsoft: [{type: cloth, cells: 2}]");
  View view = {0};
  take_steps(run, 10);
  run_view(run, &view);
  take_steps(run, 3); // The view misses two snapshots.
  run_view(run, &view);
  for (int quarter = 4 * 9; quarter <= 4 * 13; quarter++) {
    double time = quarter / 4.0 / 60;
    view_follow(&view, &(View){.render_time.time = time});
    assert_near(view.soft[0].positions[4].y, view.poses[0].position.y, 1e-4);
    assert_near(view.soft[0].positions[4].y, -9.81 * time * time / 2, 0.002);
  }
  view_free(&view);
  run_destroy(run);
}

TEST(a_rewind_repeats_a_drag_of_a_node_exactly) {
  Run *run = run_of(FLAG_AND_ROPE);
  View view = {0};
  run_edit(run, (Edit){.kind = EDIT_GRAB, .id = ROPE, .node = 4});
  run_edit(run, (Edit){.kind = EDIT_MOVE_GRAB, .target = {{{3, 1, 0}}, {{0, 0, 0, 1}}}});
  take_steps(run, 70);
  run_view(run, &view);
  assert_int_equal(view.snapshot.info.grabbed_id, ROPE);
  vec3s held = find_shown_soft(view.soft, ROPE)->positions[4];
  assert_near_vector(held, vec(3, 1, 0), 0.1);
  uint64_t hash = tp_hash(run_world(run));

  run_seek(run, 0, NULL);
  run_view(run, &view);
  assert_near_vector(find_shown_soft(view.soft, ROPE)->positions[4], vec(3, 0, 0), 0);
  run_seek(run, 70, NULL);
  run_view(run, &view);
  assert_true(tp_hash(run_world(run)) == hash);
  assert_near_vector(find_shown_soft(view.soft, ROPE)->positions[4], held, 0);
  view_free(&view);
  run_destroy(run);
}

TEST(a_ray_picks_the_nearest_node_from_either_side) {
  Run *run = run_of(FLAG_AND_ROPE);
  View view = {0};
  run_view(run, &view);
  Camera camera = default_camera();
  camera.width = camera.height = 1000;
  SoftHit hit;
  for (int side = -1; side <= 1; side += 2) {
    tp_ray ray = {vec(0.23, 2 * side, -0.27), vec(0, -side, 0), INFINITY};
    assert_true(pick_soft(&view, &camera, ray, &hit) && hit.id == FLAG);
    assert_near(hit.distance, 2, 1e-5);
    assert_near_vector(hit.normal, vec(0, side, 0), 1e-5);
    assert_near_vector(view.soft[0].positions[hit.node], vec(0.25, 0, -0.25), 1e-6);
  }
  assert_true(
      pick_soft(&view, &camera, (tp_ray){vec(2.7, 2, 0.005), vec(0, -1, 0), INFINITY}, &hit));
  assert_true(hit.id == ROPE && hit.node == 3);
  assert_false(pick_soft(&view, &camera, (tp_ray){vec(1.2, 2, 0), vec(0, -1, 0), INFINITY}, &hit));
  assert_false(pick_soft(&view, &camera, (tp_ray){vec(0.1, 2, 0), vec(0, -1, 0), 1.9f}, &hit));
  view_free(&view);
  run_destroy(run);
}

// ---- The document

// With no threads, a frame carries out every command that has been sent.
static void catch_up(Document *document) {
  close_edit(&document->undo);
  do {
    sim_frame(document->sim);
    follow_view(document);
  } while (!view_shows_edits(document) ||
           sim_view(document->sim)->snapshot.info.commands < sim_commands_sent(document->sim));
  Notice notice;
  if (sim_next_notice(document->sim, &notice)) fail_msg("%s", notice.text);
}

static Document open_document(void) {
  SimOptions options = one_worker();
  options.pacing.paused = options.no_threads = true;
  Document document = {.sim = sim_create(&options)};
  Scene *scene = scene_of(FLAG_AND_ROPE);
  sim_play(document.sim, copy_scene(scene));
  adopt_scene(&document, scene);
  catch_up(&document);
  return document;
}

static void end_document(Document *document) {
  close_document(document);
  assert_true(sim_destroy(document->sim));
}

static const ShownSoft *on_screen(const Document *document, uint32_t id) {
  return find_shown_soft(sim_view(document->sim)->soft, id);
}

static void set_young(SceneSoft *soft, const void *how) { soft->def.young = *(const float *)how; }

static void set_cells(SceneSoft *soft, const void *how) {
  soft->def.cells[0] = soft->def.cells[2] = soft->def.segments = *(const int *)how;
}

TEST(a_new_material_keeps_the_motion_and_a_new_mesh_keeps_the_pins) {
  Document document = open_document();
  for (int i = 0; i < 10; i++) sim_step(document.sim);
  catch_up(&document);
  float lowest = on_screen(&document, FLAG)->body.nodes->bounds.lower.y;
  assert_true(lowest < -0.1 && has_moved_from_start(&document, UINT32_MAX));
  assert_null(document_edit_soft(&document, "Change", FLAG, set_young, &(float){1e6f}, false));
  catch_up(&document);
  assert_near(on_screen(&document, FLAG)->body.nodes->bounds.lower.y, lowest, 0);
  assert_null(document.scene->soft[0].motion.positions);

  assert_null(document_edit_soft(&document, "Change", FLAG, set_cells, &(int){6}, true));
  catch_up(&document);
  assert_near(on_screen(&document, FLAG)->bounds.lower.y, 0, 0);
  assert_int_equal(arrlen(on_screen(&document, FLAG)->body.nodes->pinned), 7);
  assert_non_null(document_edit_soft(&document, "Change", FLAG, set_cells, &(int){1000}, true));
  end_document(&document);
}

TEST(pins_hold_the_same_nodes_after_a_turn_and_return_with_their_body) {
  Document document = open_document();
  tp_pose pose = {vec(5, 1, 0), rotation_from_degrees(vec(20, 40, 0))};
  assert_null(document_move_soft(&document, "Move", FLAG, pose));
  catch_up(&document);
  document_remove_body(&document, "Delete", POLE);
  catch_up(&document);
  assert_int_equal(arrlen(on_screen(&document, FLAG)->body.nodes->pinned), 0);
  undo_edit(&document);
  catch_up(&document);
  const ShownSoft *flag = on_screen(&document, FLAG);
  assert_int_equal(arrlen(flag->body.nodes->pinned), 5);
  for (int i = 0; i < 5; i++) {
    vec3s offset = sub(flag->positions[flag->body.nodes->pinned[i]], pose.position);
    assert_near(tp_quat_unrotate(pose.rotation, offset).x, -0.5, 1e-5);
  }
  end_document(&document);
}

// Frees the scene.
static char *text_of(Scene *scene) {
  char *text = NULL;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  write_scene(scene, ".", out);
  fclose(out);
  free_scene(scene);
  return text;
}

static void make_edit(Document *document, int number) {
  uint32_t id = number % 2 ? FLAG : ROPE;
  tp_pose pose = {vec(number, 1, 0), rotation_from_degrees(vec(0, 10 * number, 0))};
  SceneSoft balloon = default_scene_soft(TP_BALLOON);
  balloon.def.position.z = 3 * number;
  if (number % 7 == 0) assert_null(document_pin_node(document, id, 2, number % 2 ? POLE : 0));
  if (number % 7 == 1) assert_null(document_move_soft(document, "Move", id, pose));
  if (number % 7 == 2)
    assert_null(
        document_edit_soft(document, "Change", id, set_young, &(float){1e5f * number}, false));
  if (number % 7 == 3)
    assert_null(document_edit_soft(document, "Change", id, set_cells, &number, true));
  if (number % 7 == 4) document_start_from_here(document);
  if (number % 7 == 5)
    assert_true(!refresh_scene_soft(&balloon) && !document_add_soft(document, "Place", &balloon));
  if (number % 7 == 6) document_remove_body(document, "Delete", document->scene->last_body_id);
  free_scene_soft(&balloon);
}

TEST(every_edit_in_mid_run_can_be_saved_undone_and_redone) {
  enum { EDITS = 14 };
  Document document = open_document();
  char *starts[EDITS + 1] = {text_of(copy_scene(document.scene))};
  for (int i = 0; i < EDITS; i++) {
    sim_step(document.sim);
    catch_up(&document);
    make_edit(&document, i);
    catch_up(&document);
    starts[i + 1] = text_of(copy_scene(document.scene));
    char *shown = text_of(shown_scene(&document)), *again = text_of(scene_of(shown));
    assert_string_equal(shown, again);
    free(shown);
    free(again);
  }
  for (int turn = 1; turn <= 2 * EDITS; turn++) {
    assert_non_null((turn <= EDITS ? undo_edit : redo_edit)(&document));
    catch_up(&document);
    char *start = text_of(copy_scene(document.scene));
    assert_string_equal(start, starts[abs(EDITS - turn)]);
    assert_int_equal(arrlen(sim_view(document.sim)->soft), scene_soft_count(document.scene));
    free(start);
  }
  for (int i = 0; i <= EDITS; i++) free(starts[i]);
  end_document(&document);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nodes_are_interpolated_at_the_same_time_as_rigid_bodies),
      cmocka_unit_test(a_rewind_repeats_a_drag_of_a_node_exactly),
      cmocka_unit_test(a_ray_picks_the_nearest_node_from_either_side),
      cmocka_unit_test(a_new_material_keeps_the_motion_and_a_new_mesh_keeps_the_pins),
      cmocka_unit_test(pins_hold_the_same_nodes_after_a_turn_and_return_with_their_body),
      cmocka_unit_test(every_edit_in_mid_run_can_be_saved_undone_and_redone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
