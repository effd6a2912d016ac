// Saving, opening, reloading and recovering must never lose work without asking.
#include "base/os/clock.h"
#include "base/os/pipe.h"
#include "window/desk.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define STAGE                                                                                      \
  "title: Yard\nnotes: Mind the crate.\ncamera: {position: [0, 5, 14], target: [0, 1, 0]}\n"       \
  "bodies:\n  - {name: ground, shape: plane}\n"
#define YARD STAGE "  - {name: crate, shape: box, position: [-3, 0.5, 0]}\n"

static void open_paused(const char *text) {
  open_sandbox(write_desk_file("yard.yaml", text), true);
}
static const Files *files(void) { return &sandbox->editor->files; }
static void place_a_box(void) { xdotool("key 1 mousemove 550 480 click 1 key Escape"); }

static void give_name(const char *name) {
  type_text(name);
  xdotool("key Return");
}

static bool file_has(const char *name, const char *text) {
  char *whole = read_desk_file(name);
  bool found = strstr(whole, text);
  free(whole);
  return found;
}

TEST(a_scene_saved_under_a_new_name_opens_again_with_its_notes_and_camera) {
  open_paused(YARD "expect:\n  - {body: crate, at: 1, y: 0.5, within: 0.01}\n");
  place_a_box();
  vec3s placed = position_of("box1");
  drag((vec2s){{500, 100}}, (vec2s){{600, 100}});
  float yaw = sandbox->camera.yaw;
  xdotool("key ctrl+shift+s");
  give_name("my work");
  assert_false(is_unsaved(sandbox));
  assert_false(file_has("yard.yaml", "box1"));
  assert_false(file_has("my work.yaml", "friction")); // a default

  xdotool("key ctrl+n");
  assert_int_equal(bodies_shown(), 1);
  xdotool("key space ctrl+o");
  click_widget("my work.yaml");
  click_widget("Open");
  WAIT_UNTIL(id_named("box1") && !files()->awaiting_view);
  assert_near_vector(position_of("box1"), placed, 0.01);
  assert_string_equal(sandbox->scene->notes, "Mind the crate.");
  assert_int_equal(sandbox->scene->expectation_count, 1);
  assert_near(sandbox->camera.yaw, yaw, 0.01);
}

// xdotool cannot drag between programs, so this calls what GLFW would.
static void drop(const char *path) {
  GLFWwindow *window = glfwGetCurrentContext();
  GLFWdropfun on_drop = glfwSetDropCallback(window, NULL);
  glfwSetDropCallback(window, on_drop);
  on_drop(window, 1, &path);
  settle();
}

TEST(a_dropped_scene_opens_and_a_dropped_mesh_is_placed_and_found_from_another_folder) {
  open_paused(STAGE);
  drop(write_desk_file("other.yaml", YARD));
  assert_int_not_equal(id_named("crate"), 0);
  drop(write_desk_file("tetra.obj",
                       "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"));
  assert_int_equal(mkdir(desk_path("handed in"), 0700), 0);
  xdotool("mousemove 550 480 click 1 key ctrl+shift+s");
  click_widget("handed in/");
  give_name("work");
  assert_true(file_has("handed in/work.yaml", "../tetra.obj"));
  free_scene(load_desk_scene("handed in/work.yaml"));
}

TEST(a_save_asks_before_fallen_bodies_replace_their_start) {
  open_sandbox(
      write_desk_file("yard.yaml", STAGE "  - {name: crate, shape: box, position: [0, 1, 0]}\n"),
      false);
  WAIT_UNTIL(all_asleep());
  xdotool("key ctrl+s Return");
  assert_true(file_has("yard.yaml", "position: [0, 1, 0]"));
  xdotool("key ctrl+s");
  click_widget("As it stands");
  assert_false(file_has("yard.yaml", "position: [0, 1, 0]"));
  click_widget("File");
  click_widget("Save the start");
  assert_true(file_has("yard.yaml", "position: [0, 1, 0]"));
}

static void place_a_box_in_the_sky(void) { xdotool("key 1 mousemove 550 70 click 1 key Escape"); }

static void let_it_fall(void) {
  assert_true(position_of("box1").y > 3);
  xdotool("key space");
  WAIT_UNTIL(position_of("box1").y < 1);
}

static void assert_box_starts_in_the_sky(const char *name) {
  Scene *scene = load_desk_scene(name);
  assert_true(scene->bodies[find_scene_body(scene, "box1")].def.position.y > 3);
  free_scene(scene);
}

TEST(a_save_asks_too_about_bodies_that_were_placed_and_then_saved) {
  open_paused(STAGE);
  place_a_box_in_the_sky();
  xdotool("key ctrl+s");
  let_it_fall();
  xdotool("key ctrl+s");
  click_widget("The start");
  assert_box_starts_in_the_sky("yard.yaml");
}

TEST(a_first_save_on_the_way_out_asks_which_moment) {
  open_paused(STAGE);
  xdotool("key ctrl+n");
  WAIT_UNTIL(!sandbox->scene->path);
  xdotool("key space");
  vec3s target = sandbox->camera.target;
  place_a_box_in_the_sky();
  WAIT_UNTIL(!sandbox->editor->tools.camera_animating);
  assert_near_vector(sandbox->camera.target, target, 1); // the horizon behind it is no stack
  let_it_fall();
  xdotool("key ctrl+q Return");
  click_widget("The start");
  give_name(desk_path("new"));
  assert_true(has_quit());
  assert_box_starts_in_the_sky("new.yaml");
}

TEST(a_lesson_steps_settings_are_not_saved_unasked) {
  open_paused(
      YARD "lesson:\n  steps:\n    - {text: One.}\n    - {text: Two., set: [crate.damping=1]}\n");
  sandbox_follow_step(sandbox, 1);
  settle();
  xdotool("key ctrl+s");
  click_widget("Cancel");
  assert_false(file_has("yard.yaml", "damping: 1"));
}

TEST(a_json_file_does_not_turn_into_yaml_unasked) {
  open_sandbox(write_desk_file("made.json", "{\"bodies\": [{\"shape\": \"plane\"}]}"), true);
  xdotool("key ctrl+s");
  click_widget("Save as…");
  xdotool("key Return");
  assert_true(file_has("made.json", "{\"bodies\"") && file_has("made.yaml", "shape: plane"));
}

TEST(comments_are_kept_and_other_files_are_replaced_only_when_the_user_agrees) {
  write_desk_file("other.yaml", "# precious\n");
  open_paused("# keep me\n" YARD);
  place_a_box();
  xdotool("key ctrl+shift+s");
  give_name("other");
  click_widget("Cancel");
  assert_true(file_has("other.yaml", "# precious") && file_has("yard.yaml", "# keep me"));
  assert_true(is_unsaved(sandbox));
  xdotool("key ctrl+s");
  assert_true(file_has("yard.yaml", "box1") && file_has("yard.yaml", "# keep me"));
}

TEST(unsaved_edits_are_asked_about_and_a_failed_save_goes_no_further) {
  open_paused(YARD);
  place_a_box();
  xdotool("key ctrl+q Escape");
  assert_false(has_quit());
  xdotool("key ctrl+shift+s");
  give_name("no such folder/yard");
  assert_true(files()->diagnostics.errors > 0 && is_unsaved(sandbox));

  xdotool("key ctrl+n");
  click_widget("Don't save");
  assert_int_equal(bodies_shown(), 1);
  place_a_box();
  xdotool("key ctrl+q Return");
  give_name("no such folder/new");
  assert_false(has_quit());
  xdotool("key ctrl+q Return");
  give_name("new");
  assert_true(has_quit() && file_has("new.yaml", "box1"));
  close_sandbox();
  assert_int_equal(count_autosaves(), 0);
}

TEST(a_changed_file_is_read_again_and_a_broken_one_leaves_the_scene_running) {
  open_sandbox(write_desk_file("yard.yaml", YARD), false);
  drag((vec2s){{500, 100}}, (vec2s){{600, 100}});
  Camera camera = sandbox->camera;
  write_desk_file("yard.yaml", YARD "  - {name: ball, shape: sphere, position: [0, 0.5, 0]}\n");
  WAIT_UNTIL(id_named("ball"));

  write_desk_file("yard.yaml", YARD "  - {name: ball, shape: spere}\n");
  WAIT_UNTIL(files()->diagnostics.errors > 0);
  assert_non_null(strstr(files()->diagnostics.items[0].text, "yard.yaml:7:"));
  uint64_t step = sandbox->view->render_time.step;
  WAIT_UNTIL(sandbox->view->render_time.step > step);
  assert_int_not_equal(id_named("ball"), 0);

  // The broken edit is someone's work too.
  xdotool("key ctrl+s");
  click_widget("Cancel");
  assert_true(file_has("yard.yaml", "spere"));

  // As many editors save.
  const char *fresh = write_desk_file("yard.tmp", STAGE);
  assert_int_equal(rename(fresh, desk_path("yard.yaml")), 0);
  WAIT_UNTIL(bodies_shown() == 1);
  assert_int_equal(files()->diagnostics.count, 0);
  assert_near_vector(camera_eye(&sandbox->camera), camera_eye(&camera), 0);
}

TEST(a_changed_file_does_not_take_the_place_of_unsaved_edits) {
  open_paused(YARD);
  place_a_box();
  write_desk_file("yard.yaml", STAGE);
  WAIT_UNTIL(is_on_show("Keep my edits"));
  assert_int_equal(bodies_shown(), 3);
  click_widget("Read it again");
  WAIT_UNTIL(bodies_shown() == 1);
}

static void edit_in_another_process(int signal) {
  pid_t process = start_topple(
      (const char *[]){write_desk_file("yard.yaml", YARD), "--paused", "--size", "1100x700", NULL});
  wait_for_title("^yard.yaml - Topple");
  place_a_box();
  wait_for_title("^yard.yaml\\* - Topple");
  for (double limit = wait_limit(); signal == SIGKILL && count_autosaves() == 0;) {
    assert_true(os_now() < limit);
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
  }
  kill(process, signal);
  int status = wait_for_exit(process);
  assert_true(signal == SIGKILL ? WIFSIGNALED(status) : status == 0);
}

TEST(work_is_recovered_after_a_kill) {
  edit_in_another_process(SIGKILL);
  open_sandbox(write_desk_file("other.yaml", STAGE), true);
  click_widget("Recover");
  WAIT_UNTIL(id_named("box1") && id_named("crate"));
  assert_true(is_unsaved(sandbox));
  xdotool("key ctrl+s");
  assert_true(file_has("yard.yaml", "box1"));
  WAIT_UNTIL(count_autosaves() == 0);
}

TEST(work_is_kept_at_a_termination_until_it_is_discarded) {
  edit_in_another_process(SIGTERM);
  open_paused(YARD);
  click_widget("Later");
  close_sandbox();
  assert_int_equal(count_autosaves(), 1);
  open_paused(YARD);
  click_widget("Discard");
  assert_int_equal(count_autosaves(), 0);
}

// A film is written into the current folder.
TEST(a_film_of_the_window_lasts_as_long_as_it_was_recorded) {
  open_paused(YARD);
  char *top = os_real_path(".");
  assert_int_equal(chdir(desk_path(".")), 0);
  double start = os_now();
  xdotool("key F9");
  double recording = os_now();
  WAIT_UNTIL(os_now() > recording + 0.6);
  xdotool("key F9");
  double longest = os_now() - start;
  assert_null(sandbox->editor->film);

  FILE *probe = os_open_pipe("ffprobe -v error -show_entries format=duration -of csv=p=0 > seconds",
                             "topple-001.mp4");
  assert_true(probe && os_close_pipe(probe));
  assert_int_equal(chdir(top), 0);
  char *seconds = read_desk_file("seconds");
  assert_in_range(1000 * strtod(seconds, NULL), 300, 1000 * longest + 100);
  free(seconds);
  free(top);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DESK_TEST(a_scene_saved_under_a_new_name_opens_again_with_its_notes_and_camera),
      DESK_TEST(a_dropped_scene_opens_and_a_dropped_mesh_is_placed_and_found_from_another_folder),
      DESK_TEST(a_save_asks_before_fallen_bodies_replace_their_start),
      DESK_TEST(a_save_asks_too_about_bodies_that_were_placed_and_then_saved),
      DESK_TEST(a_first_save_on_the_way_out_asks_which_moment),
      DESK_TEST(a_lesson_steps_settings_are_not_saved_unasked),
      DESK_TEST(a_json_file_does_not_turn_into_yaml_unasked),
      DESK_TEST(comments_are_kept_and_other_files_are_replaced_only_when_the_user_agrees),
      DESK_TEST(unsaved_edits_are_asked_about_and_a_failed_save_goes_no_further),
      DESK_TEST(a_changed_file_is_read_again_and_a_broken_one_leaves_the_scene_running),
      DESK_TEST(a_changed_file_does_not_take_the_place_of_unsaved_edits),
      DESK_TEST(a_film_of_the_window_lasts_as_long_as_it_was_recorded),
      DESK_TEST(work_is_recovered_after_a_kill),
      DESK_TEST(work_is_kept_at_a_termination_until_it_is_discarded),
  };
  return cmocka_run_group_tests(tests, start_desk, stop_desk);
}
