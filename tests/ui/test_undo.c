// Undo and redo, with no window: any run of edits can be taken back and made again exactly.
#include "base/os/clock.h"
#include "support/check.h"
#include "support/random.h"
#include "ui/edit/document.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { EDITS = 40 };

static const char yard[] =
    "title: Yard\n"
    "bodies:\n"
    "  - {name: ground, shape: plane}\n"
    "  - {name: bob, shape: sphere, position: [0, 3, 0]}\n"
    "  - {name: crate, shape: box, position: [3, 0.5, 0],\n"
    "     repeat: {count: [4, 1, 1], step: 2}}\n"
    "joints:\n  - {type: rope, a: bob, anchor_b: [0, 5, 0]}\n"
    "expect:\n  - {body: bob, at: 1, y: 3, within: 0.1, set: [bob.mass=2]}\n";

static void catch_up(Document *document) {
  close_edit(&document->undo);
  for (double limit = os_now() + 60;; nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL)) {
    const View *view = sim_frame(document->sim);
    follow_view(document);
    if (view->snapshot.serial && view->snapshot.info.commands == sim_commands_sent(document->sim))
      return;
    assert_true(os_now() < limit);
  }
}

static Document open_yard(void) {
  SimOptions options = sim_default_options();
  options.pacing.paused = true;
  options.workers = 1;
  Document document = {.sim = sim_create(&options)};
  Scene *scene = parse_scene(yard, strlen(yard), "yard.yaml", NULL, NULL);
  assert_non_null(scene);
  sim_play(document.sim, copy_scene(scene));
  adopt_scene(&document, scene);
  catch_up(&document);
  return document;
}

static void close_yard(Document *document) {
  close_document(document);
  while (!sim_destroy(document->sim)) continue;
}

static char *text_of(const Scene *scene) {
  char *text;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  write_scene(scene, ".", out);
  fclose(out);
  return text;
}

// Until a step is taken, the running world must be the scene itself.
static void assert_scene_is(Document *document, const char *expected) {
  catch_up(document);
  Scene *running = shown_scene(document);
  char *start = text_of(document->scene), *shown = text_of(running);
  assert_string_equal(start, expected);
  assert_string_equal(shown, expected);
  free(start);
  free(shown);
  free_scene(running);
}

static void set_friction(SceneBody *body, const void *how) {
  body->def.friction = *(const float *)how;
}

static void set_name(SceneBody *body, const void *how) {
  free(body->name);
  body->name = copy_text(how);
}

static void edit_at_random(Document *document, Random *random, int number) {
  const Scene *scene = document->scene;
  uint32_t id = scene->bodies[1 + below(random, scene->body_count - 1)].id;
  float value = uniform(random, 0.1f, 1);
  char word[16];
  snprintf(word, sizeof word, "w%d", number);
  SceneBody body = default_scene_body(TP_CAPSULE);
  SceneJoint joint = default_scene_joint(TP_BALL);
  tp_settings settings = scene->settings;
  joint.a = id;
  settings.gravity.y = -value;
  switch (below(random, scene->body_count > 3 ? 8 : 7)) {
  case 0:
    document_add_body(document, "Place", &body);
    break;
  case 1:
    assert_ok(document_edit_body(document, "Change", id, set_friction, &value, false));
    break;
  case 2:
    assert_ok(document_edit_body(document, "Change", id, set_name, word, false));
    break;
  case 3: // as in a drag
    for (int i = 0; i < 3; i++)
      assert_ok(document_move_body(document, "Move", id,
                                   (tp_pose){any_point(random, 5), any_rotation(random)}));
    break;
  case 4:
    document_set_joint(document, "Join", &joint);
    break;
  case 5:
    document_set_settings(document, &settings);
    break;
  case 6:
    document_set_texts(document, word, scene->title);
    break;
  default:
    document_remove_body(document, "Delete", id);
  }
  free_scene_body(&body);
}

TEST(undo_and_redo_pass_through_every_state_that_the_edits_did) {
  for (uint64_t seed = 1; seed <= 6; seed++) {
    Random random = {seed};
    Document document = open_yard();
    char *states[EDITS + 1] = {text_of(document.scene)};
    for (int i = 1; i <= EDITS; i++) {
      edit_at_random(&document, &random, i);
      if (one_in(&random, 8)) restart_document(&document);
      states[i] = text_of(document.scene);
      assert_scene_is(&document, states[i]);
    }
    for (int i = EDITS - 1; i >= 0; i--) {
      assert_non_null(undo_edit(&document));
      assert_scene_is(&document, states[i]);
    }
    assert_null(undo_edit(&document));
    assert_false(has_unsaved_edits(&document.undo, true));
    for (int i = 1; i <= EDITS; i++) {
      assert_non_null(redo_edit(&document));
      assert_scene_is(&document, states[i]);
    }
    for (int i = 0; i <= EDITS; i++) free(states[i]);
    close_yard(&document);
  }
}

TEST(an_edit_leaves_a_moving_body_on_its_way_and_its_start_where_it_was) {
  Document document = open_yard();
  uint32_t id = document.scene->bodies[2].id;
  document_move_body(&document, "Move", id, (tp_pose){vec(3, 9, 0), {{0, 0, 0, 1}}});
  for (int i = 0; i < 30; i++) sim_step(document.sim);
  catch_up(&document);
  document_edit_body(&document, "Change", id, set_friction, &(float){0.125f}, false);
  catch_up(&document);
  SceneBody shown;
  assert_true(shown_body(&document, id, &shown));
  assert_near(shown.def.velocity.y, -9.81 / 2, 1e-3);
  assert_near(shown.def.friction, 0.125, 0);
  assert_near(document.scene->bodies[2].def.position.y, 9, 0);
  assert_near(document.scene->bodies[2].def.friction, 0.125, 0);

  document_start_from_here(&document);
  assert_near(document.scene->bodies[2].def.position.y, shown.def.position.y, 0);
  close_yard(&document);
}

TEST(an_expectation_follows_its_body_to_a_new_name) {
  Document document = open_yard();
  document_edit_body(&document, "Change", document.scene->bodies[1].id, set_name, "weight", false);
  assert_string_equal(document.scene->expectations[0].body, "weight");
  assert_string_equal(document.scene->expectations[0].set.items[0], "weight.mass=2");
  undo_edit(&document);
  assert_string_equal(document.scene->expectations[0].body, "bob");
  close_yard(&document);
}

TEST(a_scene_is_unsaved_once_the_saved_state_is_out_of_reach) {
  Document document = open_yard();
  document_set_texts(&document, "One", NULL);
  document.undo.saved = document.undo.done;
  undo_edit(&document);
  document_set_texts(&document, "Two", NULL);
  assert_true(has_unsaved_edits(&document.undo, true));
  close_yard(&document);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(undo_and_redo_pass_through_every_state_that_the_edits_did),
      cmocka_unit_test(an_edit_leaves_a_moving_body_on_its_way_and_its_start_where_it_was),
      cmocka_unit_test(an_expectation_follows_its_body_to_a_new_name),
      cmocka_unit_test(a_scene_is_unsaved_once_the_saved_state_is_out_of_reach),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
