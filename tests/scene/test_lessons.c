// Every step of every lesson must load. `topple check` does not run the steps.
#include "scene/scene.h"
#include "support/check.h"

#include <string.h>

static bool same_overrides(const TextList *a, const TextList *b) {
  for (int i = 0; i < a->count; i++)
    if (!has_text(b, a->items[i])) return false;
  return a->count == b->count;
}

static Scene *load_cleanly(const char *name, TextList set) {
  Diagnostics diagnostics = {0};
  Scene *scene = load_scene(name, &(LoadOptions){.set = set}, &diagnostics);
  if (!scene || diagnostics.count) fail_msg("%s: %s", name, diagnostics.items[0].text);
  free_diagnostics(&diagnostics);
  return scene;
}

static void check_lesson(const char *name) {
  Scene *scene = load_cleanly(name, (TextList){0});
  const Lesson *lesson = &scene->lesson;
  assert_true(lesson->step_count >= 3 && scene->expectation_count > 0);
  for (int i = 0; i < lesson->step_count; i++) free_scene(load_cleanly(name, lesson->steps[i].set));
  for (int e = 0; e < scene->expectation_count; e++) {
    const Expectation *expectation = &scene->expectations[e];
    bool is_shown = false;
    for (int i = 0; i < lesson->step_count; i++)
      is_shown |= same_overrides(&expectation->set, &lesson->steps[i].set);
    if (!is_shown || !expectation->formula)
      fail_msg("%s:%d needs a formula and a step", name, expectation->line);
  }
  free_scene(scene);
}

TEST(every_step_loads_and_every_formula_is_shown_in_one) {
  TextList names = bundled_scene_names();
  int lessons = 0;
  for (int i = 0; i < names.count; i++) {
    if (strncmp(names.items[i], "lessons/", strlen("lessons/")) != 0) continue;
    check_lesson(names.items[i]);
    lessons++;
  }
  assert_true(lessons >= 16);
  free_text_list(&names);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_step_loads_and_every_formula_is_shown_in_one),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
